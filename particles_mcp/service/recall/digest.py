"""The digest for one reader, from the cache when nothing has changed since it was rendered."""

import json
from collections.abc import Mapping
from contextlib import suppress

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.bounds import Checkout
from particles_mcp.domain.core.errors import StoreError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.view import Reader
from particles_mcp.domain.intake.region import added_bytes, projected_in
from particles_mcp.host.clients.claude_code import WHOLE_FILE, read_small
from particles_mcp.host.clients.hook_clients import adapter_of
from particles_mcp.host.files.basics import path_in, stamp_of
from particles_mcp.service.core.checkout import checkout_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import (
    Observer,
    observe,
    observe_session,
    observe_with_parents,
    scopes_seen_by,
)
from particles_mcp.service.core.remote import on_engine
from particles_mcp.store.indexes import digests

NO_DIGEST = "A session is told nothing at its start. Whatever is remembered can be found with query."


@on_engine("digest")
async def digest(memory: Memory, workspace: Workspace | None) -> str:
    """Return the digest as `particles digest` shows it, with nothing left out for a client's own files."""
    reader = Reader(checkout=await checkout_of(memory, workspace))
    return await _digest(memory, await observe_with_parents(memory, workspace), reader)


@on_engine("session_digest")
async def digest_for(memory: Memory, workspace: Workspace, reader: Reader) -> str:
    """Return the digest for a session, less what its `reader` has already loaded."""
    observer = await observe_session(memory, workspace)
    if not memory.store.access.person:
        reader = reader._replace(checkout=await checkout_of(memory, workspace))
    if workspace.remote and observer.view.scopes == scopes_seen_by(None) and not reader.rules_only:
        # Imported here because only a project's first session comes this way.
        from particles_mcp.service.recall.former_project import remote_notice

        reader = reader._replace(notice=await remote_notice(memory, workspace))
    return await _digest(memory, observer, reader)


def session_reader(loaded: Mapping[str, int]) -> Reader:
    """Describe what a session already knows. `loaded` has the last line read of each file, by URI."""
    texts = ["\n".join(read_small(path_in(uri)).split("\n")[:last]) for uri, last in loaded.items()]
    projected = {belief: flags for text in texts for belief, flags in projected_in(text).items()}
    stamps = {uri: stamp_of(path_in(uri)) for uri, last in loaded.items() if last == WHOLE_FILE}
    return Reader(loaded, projected, stamps=stamps, region_bytes=sum(map(added_bytes, set(texts))))


def starting_reader(session: Session, *, is_subagent: bool) -> Reader:
    """Describe a session, or a subagent of it, by what its client loads. A subagent wants only the rules."""
    adapter = adapter_of(session.client)
    loaded = adapter.loaded_by_subagent(session) if is_subagent else adapter.loaded_files(session)
    return session_reader(loaded)._replace(rules_only=is_subagent)


async def warm_digests(memory: Memory) -> None:
    """Render again each digest that is in the cache.

    Any write outdates every digest, and the next session may start in another project.
    """
    view = (await observe(memory, None)).view
    async with memory.store.read() as db:
        readers = await digests.readers(db)
    for scopes, person, name, reader in map(json.loads, readers):
        observer = Observer(view._replace(scopes=scopes and tuple(scopes), person=person), name)
        reader = Reader(*reader)
        await _digest(memory, observer, reader._replace(checkout=Checkout(*reader.checkout)))


async def _digest(memory: Memory, observer: Observer, reader: Reader) -> str:
    view = observer.view
    key = json.dumps([view.scopes, view.person, observer.name, reader])
    # This file's stamp changes with each upgrade, which may render differently.
    stamp = json.dumps([view.tx, memory.settings, stamp_of(__file__)])
    async with memory.store.read() as db:
        if (text := await digests.cached(db, key, stamp, view.now)) is not None:
            return text
        # Imported here because a session that finds its digest in the cache cannot spare the time.
        from particles_mcp.service.recall.render_digest import fresh_digest

        text, expires = await fresh_digest(memory, db, observer, reader)
    if not memory.read_only:
        with suppress(StoreError):
            async with memory.store.locked(wait=False) as db:
                await digests.keep(db, key, stamp, text, min(expires, view.now + digests.FRESH_SECONDS))
    return text
