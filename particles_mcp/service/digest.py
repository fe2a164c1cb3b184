"""The digest for one reader, from the cache when nothing has changed since it was rendered."""

import json
from collections.abc import Mapping
from contextlib import suppress

from particles_mcp.domain.errors import StoreError
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.vocabulary import DAY
from particles_mcp.harness.files import stamp_of
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import observe
from particles_mcp.store import digests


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
        # Imported here because a session that finds its digest in the cache cannot spare the time.
        from particles_mcp.service.fresh_digest import fresh_digest

        text, expires = await fresh_digest(memory, db, observer, loaded)
    if not memory.read_only:
        with suppress(StoreError):
            async with memory.store.locked(wait=False) as db:
                await digests.keep(db, reader, stamp, text, expires)
    return text
