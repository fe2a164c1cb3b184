"""The work that a running server does for hooks: reading a payload, recall, and a turn's harvest.

It only computes for a hook, which writes the spool and the ledger, and so can give up at any moment and do
the work itself. Each request carries the hook's settings, since Codex gives a server few variables and the
config may have changed. The socket's name stands for the machine, the install, the store and the search
model, so a server that differs in any of them is never asked.
"""

import asyncio
import atexit
import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import Settings, overridden
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients.claude_code import config_folder
from particles_mcp.host.state import hook_log
from particles_mcp.host.state.live import MAX_REQUEST_BYTES, Servers
from particles_mcp.models.embedder import OnnxEmbedder
from particles_mcp.service.core.memory import Memory

if TYPE_CHECKING:
    from particles_mcp.service.capture.live import TurnHarvester
    from particles_mcp.service.recall.remind import RemindReply

_FATAL_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_TRANSCRIPT_SECONDS = 0.7
"""By then the client has written a prompt to its transcript, which is the better source for it."""
_MODEL_SHARE = 0.8
"""Of a hook's patience, how much may go on waiting for the model to load."""


class Live:
    """A server's socket. It opens before the server is ready, so that a first prompt can wait in line."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        descriptor, self._path = Servers(memory.home, memory.settings, memory.store.handle).listen()
        self._listener = socket.socket(fileno=descriptor)
        atexit.register(self.close)
        self._signals = [number for number in _FATAL_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
        for number in self._signals:
            signal.signal(number, self._die)
        self._harvester: TurnHarvester | None = None
        self._thread = ThreadPoolExecutor(1, "harvest")
        self._inode: int | None = None
        self._store_was_replaced()

    def close(self) -> None:
        with suppress(OSError):
            os.unlink(self._path)

    async def serve(self, after_harvest: Callable[[], None]) -> None:
        """Answer hooks until cancelled."""
        self._after_harvest = after_harvest
        for number in self._signals:
            # This also wakes the loop when another thread gets the signal.
            asyncio.get_running_loop().add_signal_handler(number, self._die, number)
        server = await asyncio.start_unix_server(self._converse, sock=self._listener, limit=MAX_REQUEST_BYTES)
        try:
            await asyncio.Future()
        finally:
            self.close()
            server.close()

    def _die(self, number: int, _frame: object = None) -> None:
        self.close()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(OSError, ValueError):
                reply = await self._answer(json.loads(await reader.readline()))
                writer.write(json.dumps(reply).encode() + b"\n")
                # A hook that gives up marks the socket before it hangs up, so the touch comes after that.
                await reader.read(1)
            with suppress(OSError):
                os.utime(self._path)
        finally:
            writer.close()

    async def _answer(self, request: Json) -> object:
        """Do what a hook asks under its own settings, which may be newer or have other variables."""
        if self._store_was_replaced():
            return None
        try:
            memory = self._memory._replace(settings=overridden(Settings(), request["settings"]))
            session = Session(*request["session"])
            session = session._replace(workspace=Workspace(*session.workspace))
            if request["task"] == "read":
                return await _read(memory, session, request)
            if request["task"] == "recall":
                reply = await _recall(memory, session.workspace, request)
                # If the agent was asked to change a belief, that belief must still stand when it does.
                if request["cue"]["prompt"] and not any(key.startswith("changed:") for key in reply["told"]):
                    loop = asyncio.get_running_loop()
                    loop.call_later(_TRANSCRIPT_SECONDS, self._harvest_early, memory, session, request)
                return reply
            if request["task"] == "news":
                from particles_mcp.service.recall.news import news_for

                memory = memory._replace(store=memory.store.briefly())
                return await news_for(memory, session.workspace, request["bookmarks"])
            return self._take_harvest(memory, session, request["claude"])
        except Exception as error:
            entry = {"event": "live server", "store": self._memory.store.handle}
            hook_log.append(
                hook_log.worker_log(self._memory.home), entry | {"error": hook_log.cause_of(error)}
            )
            return None

    def _store_was_replaced(self) -> bool:
        """Whether another file has taken the store's place, so that open connections lead to the old one."""
        inode = None
        with suppress(OSError):
            inode = os.stat(self._memory.address).st_ino
        self._inode = self._inode or inode
        return inode != self._inode

    def _harvest_early(self, memory: Memory, session: Session, request: Json) -> None:
        """Store a prompt that states something lasting now, so that the end of its turn has the receipt."""
        from particles_mcp.domain.extraction.lasting import lasting_statements

        prompt = request["cue"]["prompt"]
        if memory.settings.receipts.enabled and not session.is_scripted and lasting_statements(prompt):
            self._take_harvest(memory, session, request["claude"], is_early=True)

    def _take_harvest(
        self, memory: Memory, session: Session, claude_folder: str, *, is_early: bool = False
    ) -> bool | None:
        """Start on a turn's harvest and return True, or return False if it is one for the worker."""
        # Codex does not pass CLAUDE_CONFIG_DIR on to a server, and a harvest reads that folder's settings.
        if memory.read_only or claude_folder != config_folder():
            return None
        from particles_mcp.service.capture.live import TurnHarvester

        self._harvester = self._harvester or TurnHarvester(memory)
        if not self._harvester.takes(session, is_early=is_early):
            return False
        harvest = self._thread.submit(self._harvester.harvest, memory.settings, session)
        asyncio.wrap_future(harvest).add_done_callback(lambda _: self._after_harvest())
        return True


def open_live(memory: Memory) -> Live | None:
    """Open the socket, unless a team's engine stands in for the store. Hooks do without if that fails."""
    try:
        return None if memory.engine else Live(memory)
    except OSError as error:
        print(f"Hooks cannot reach this server, and will recall by keywords: {error}", file=sys.stderr)
        return None


async def _read(memory: Memory, session: Session, request: Json) -> object:
    from particles_mcp.service.capture.payloads import read_event
    from particles_mcp.service.recall.at_prompt import EMBEDDED_CHARS

    reading = read_event(memory.settings, session, request["event"], request["payload"], request["now"])
    prompt = reading["cue"] and reading["cue"]["prompt"]
    if prompt and memory.embedder and await _has_model(memory, 0):
        # The hook is about to ask for recall, of which this is the longest step. The model keeps the vector.
        memory.embedder.embed([prompt[:EMBEDDED_CHARS]])
    return reading


async def _recall(memory: Memory, workspace: Workspace, request: Json) -> "RemindReply":
    from particles_mcp.domain.activity.cue import Cue
    from particles_mcp.service.recall.remind import reminders_beyond

    cue = Cue.from_json(request["cue"])
    if cue.prompt and not await _has_model(memory, _MODEL_SHARE * request["patience"]):
        memory = memory._replace(embedder=None)
    return await reminders_beyond(
        memory._replace(store=memory.store.briefly()), workspace, cue, request["told"]
    )


async def _has_model(memory: Memory, patience: float) -> bool:
    """Wait for a model that is loading, but not for its download."""
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            embedder = memory.embedder
            return isinstance(embedder, OnnxEmbedder) and not await embedder.unavailable(may_wait=False)
    return False
