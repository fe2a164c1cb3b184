"""The detached worker. It drains the spool, does the upkeep that is due, and exits."""

import asyncio
import os
import sys
from contextlib import suppress

from filelock import FileLock, Timeout

from particles_mcp.host.state import failures, hook_log
from particles_mcp.host.state.home import find_home
from particles_mcp.host.state.spool import Spool
from particles_mcp.models.embedder import OnnxEmbedder
from particles_mcp.service.capture.harvest import drain_spool
from particles_mcp.service.capture.upkeep import tidy_if_due
from particles_mcp.service.core.config import load_settings
from particles_mcp.service.core.memory import Memory, open_memory
from particles_mcp.service.core.vectors import embed_backlog
from particles_mcp.service.sources.extract import reread_pending

_DOWNLOAD_SECONDS = 120


class Worker:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._spool = Spool(memory.home, memory.store.handle)
        self._tried: set[str] = set()
        self._ended = 0

    async def work(self) -> None:
        """Harvest and embed until nothing waits. Return at once if another worker has the lock."""
        path = self._memory.home.lock(self._memory.store.handle, "worker")
        lock = FileLock(path, blocking=False, mode=0o600)
        # A hook that spools just before the lock is released starts a worker that gives way, so look again.
        with suppress(Timeout):
            while self._is_needed() or (self._spool.waiting() and not self._tried):
                with lock:
                    await self._drain()
                    await tidy_if_due(self._memory)
                    while await self._slow_work_while_draining():
                        pass

    def _is_needed(self) -> bool:
        """Whether a turn has ended since the last harvest. The events of an unfinished turn wait."""
        return not self._tried.issuperset(self._spool.boundaries())

    async def _drain(self) -> None:
        new = (self._spool.read(name) for name in self._spool.boundaries() if name not in self._tried)
        self._ended += sum(bool(captured and captured.event == "session-end") for captured in new)
        self._tried.update(self._spool.waiting())
        await drain_spool(self._memory)

    async def _slow_work_while_draining(self) -> bool:
        """Do the slow work, and harvest new events meanwhile, since a starting session waits for them.

        Return whether any came in.
        """
        slow, before = asyncio.ensure_future(_slow_work(self._memory, self._ended)), len(self._tried)
        self._ended = 0
        while not slow.done():
            await asyncio.wait([slow], timeout=0.05)
            if self._is_needed():
                await self._drain()
        slow.result()
        return len(self._tried) > before


async def _slow_work(memory: Memory, ended: int) -> None:
    """Finish an upgrade, make the missing vectors and, if that is on, have a model read."""
    await reread_pending(memory)
    await embed_backlog(memory, wait=False)
    if memory.settings.learning.enabled or (ended and memory.settings.claude_code.harvest.extract_inline):
        # Imported here because the worker may run after every turn.
        from particles_mcp.service.capture.learning import learn_in_background

        await learn_in_background(memory, ended)


async def main(handle: str) -> None:
    home = find_home()
    try:
        settings, _ = load_settings(home)
        memory = open_memory(home, settings, handle, OnnxEmbedder(settings.embedding, _DOWNLOAD_SECONDS))
        try:
            await Worker(memory).work()
        finally:
            await memory.store.close()
    except Exception as error:
        hook_log.log_work(home, {"event": "harvest", "store": handle, "error": hook_log.cause_of(error)})
    else:
        failures.note(home, "harvest", "")


if __name__ == "__main__":
    # It must not hold on to the client's pipes, or to a folder that the user may want to remove.
    os.closerange(3, 1_024)
    os.chdir("/")
    asyncio.run(main(sys.argv[1]))
