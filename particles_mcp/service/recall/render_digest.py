"""Rendering a new digest: what is resident, and the handoff."""

from collections.abc import Collection

from particles_mcp.domain.core.settings import digest_room
from particles_mcp.domain.core.view import Reader, View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.recall.digest import render_digest
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.narrowing import narrowed
from particles_mcp.service.core.observer import Observer
from particles_mcp.service.recall.handoffs import latest_handoffs
from particles_mcp.service.recall.resident import Resident, resident_for
from particles_mcp.store.db.database import Connection
from particles_mcp.store.indexes import jobs


async def fresh_digest(
    memory: Memory, db: Connection, observer: Observer, reader: Reader, withheld: Collection[str] = ()
) -> tuple[str, Instant]:
    """Render a digest. Return its text, and the moment when the first of its beliefs runs out."""
    view, resident = await resident_at_start(memory, db, observer.view, reader, withheld)
    settings = memory.settings
    places, room = settings.mcp.recall.digest_max_beliefs, digest_room(settings, reader.region_bytes)
    sessions = 0 if reader.rules_only else settings.recall.session_context_recent_sessions
    text = render_digest(
        resident.entries + await latest_handoffs(db, view, sessions, room),
        outdated=resident.outdated,
        notice=reader.notice,
        unlisted=resident.unlisted,
        observer=observer.description,
        pending=0 if reader.rules_only else await jobs.pending_sources(db),
        max_bytes=room,
        places=places,
    )
    return text, resident.expires


async def resident_at_start(
    memory: Memory, db: Connection, view: View, reader: Reader, withheld: Collection[str] = ()
) -> tuple[View, Resident]:
    """Return the part of a view that holds before there is a task, and what is resident in it."""
    view, settings = await narrowed(db, view, reader.checkout, at=[]), memory.settings
    places = min(settings.mcp.recall.digest_max_beliefs, settings.recall.session_context_max_items)
    return view, await resident_for(memory, db, view, reader, places, withheld)
