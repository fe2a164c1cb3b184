"""The digest for one reader, from the cache when nothing has changed since it was rendered."""

import json
from collections.abc import Mapping
from contextlib import suppress

from particles_mcp.domain.errors import StoreError
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.settings import MAX_DIGEST_BYTES
from particles_mcp.domain.vocabulary import DAY
from particles_mcp.harness.files import stamp_of
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import Observer, observe
from particles_mcp.store import digests
from particles_mcp.store.database import Connection


async def session_digest(memory: Memory, workspace: Workspace, loaded: Mapping[str, int]) -> str:
    whole_store = memory.settings.claude_code.observer_scope == "store"
    return await digest(memory, None if whole_store else workspace, loaded)


async def digest(memory: Memory, workspace: Workspace | None, loaded: Mapping[str, int]) -> str:
    """`loaded` gives the files that the client reads by itself, and how far. Their beliefs are left out."""
    observer = await observe(memory, workspace)
    view = observer.view
    reader = json.dumps([view.scopes, observer.name, loaded])
    # This file's stamp changes with each upgrade, which may render differently.
    stamp = json.dumps([view.tx, view.now // DAY, memory.settings, stamp_of(__file__)])
    async with memory.store.read() as db:
        if (text := await digests.cached(db, reader, stamp, view.now)) is not None:
            return text
        text, expires = await _render(memory, db, observer, loaded)
    if not memory.read_only:
        with suppress(StoreError):
            async with memory.store.locked(wait=False) as db:
                await digests.keep(db, reader, stamp, text, expires)
    return text


async def _render(
    memory: Memory, db: Connection, observer: Observer, loaded: Mapping[str, int]
) -> tuple[str, float]:
    """The text, and the moment when the first of its beliefs runs out."""
    # Imported here because a session that finds its digest in the cache cannot spare the time.
    from particles_mcp.domain.digest import render_digest
    from particles_mcp.service.beliefs import beliefs_from
    from particles_mcp.store import evidence, jobs

    held = await evidence.active_beliefs(db, observer.view)
    known = {one.evidence.item for one in held if one.evidence.line <= loaded.get(one.uri, 0)}
    beliefs = await beliefs_from(memory, db, observer.view, held)
    text = render_digest(
        # The client's own copy of a belief cannot say that it is contested.
        (belief for belief in beliefs.values() if belief.id not in known or belief.conflicts),
        f"the project {observer.name}" if observer.name else "all projects",
        await jobs.pending_sources(db),
        min(MAX_DIGEST_BYTES, memory.settings.claude_code.digest_max_bytes),
        memory.settings.mcp.recall.digest_max_beliefs,
    )
    deadlines = (one.evidence.valid_until for one in held if one.evidence.valid_until)
    return text, min(deadlines, default=observer.view.now + DAY)
