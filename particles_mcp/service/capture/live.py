"""The harvests that a running server takes over from the worker: those of ordinary turns."""

import asyncio
import os
from contextlib import suppress

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.settings import Settings, also_excluding
from particles_mcp.host.clients.exclusions import noted_projects
from particles_mcp.host.state import hook_log
from particles_mcp.service.capture.harvest import drain_turns, is_upkeep_due, with_subagents
from particles_mcp.service.core.memory import Memory, open_memory

_MAX_GROWTH_BYTES = 2_000_000
"""Reading more would leave the server larger for the rest of its life."""


class TurnHarvester:
    """It has a connection and an event loop of its own, so that on a thread it holds up no tool call."""

    def __init__(self, served: Memory) -> None:
        self._memory = open_memory(served.home, served.settings, served.store.handle, served.embedder)
        self._loop = asyncio.new_event_loop()
        self._sizes: dict[str, int] = {}

    def takes(self, session: Session, *, is_early: bool) -> bool:
        """Whether the session's harvest is a small one, with no upkeep due. That waits for a turn's end."""
        size, before = 0, self._sizes.get(session.transcript, 0)
        for path in with_subagents(session.transcript):
            with suppress(OSError):
                size += os.path.getsize(path)
        if is_early:
            return size - before <= _MAX_GROWTH_BYTES
        self._sizes[session.transcript] = size
        return size - before <= _MAX_GROWTH_BYTES and not is_upkeep_due(self._memory, session)

    def harvest(self, settings: Settings, session: Session) -> None:
        """Harvest the session's turns. If that fails, they stay in the spool for the next harvest."""
        home = self._memory.home
        try:
            memory = self._memory._replace(settings=also_excluding(settings, noted_projects(home)))
            self._loop.run_until_complete(drain_turns(memory, session))
        except Exception as error:
            entry = {"event": "harvest", "store": self._memory.store.handle}
            entry |= {"project": session.workspace.path, "error": hook_log.cause_of(error)}
            hook_log.log_work(home, entry)
