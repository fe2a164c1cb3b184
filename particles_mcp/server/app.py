"""The MCP server: tools, resources and prompts over one store."""

import asyncio
import importlib
import os
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from typing import Any

import mcp_types
from mcp import MCPError
from mcp.server.lowlevel.helper_types import ReadResourceContents
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ResourceError, ResourceNotFoundError, ToolError
from mcp.server.session import ServerSession
from pydantic import AnyUrl

from particles_mcp.domain.core.errors import InputError, ParticlesError
from particles_mcp.domain.core.replies import compact, with_note
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.recall.instructions import instructions
from particles_mcp.server import prompts, tools, wire
from particles_mcp.server.binding import Binding
from particles_mcp.server.live import Live
from particles_mcp.service.core.memory import Caller, Memory
from particles_mcp.service.core.vectors import embed_backlog
from particles_mcp.service.recall.digest import NO_DIGEST, digest

_CALLS_AT_ONCE = 4
"""Each has a connection and a thread of its own."""


class ParticlesServer(MCPServer[None]):
    def __init__(
        self, memory: Memory, caller: Caller, *, asks_client: bool = False, live: Live | None = None
    ) -> None:
        super().__init__(
            "particles",
            version=version("particles-mcp"),
            instructions=instructions(read_only=memory.read_only),
            log_level="WARNING",
            lifespan=lambda _: self._running(),
        )
        self._memory = memory
        self._live = live
        self._binding = Binding(caller, asks_client=asks_client)
        self._turns = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._upkeep_is_due = asyncio.Event()
        self._calls: set[asyncio.Task[Json]] = set()

        self.resource(f"particles://digest/{memory.store.handle}", name="digest", mime_type="text/markdown")(
            self._own_digest
        )
        self.resource("particles://digest/{store}", name="digest", mime_type="text/markdown")(self._digest)
        self.resource("particles://particle/{id}", name="particle", mime_type="application/json")(
            self._particle
        )
        self.prompt()(prompts.recall)
        self.prompt()(prompts.remember)

    def served(self) -> tuple[Memory, Caller]:
        """Return the memory and the caller of the request in hand."""
        return self._memory, self._binding.caller

    async def list_tools(self) -> list[mcp_types.Tool]:
        # The handshake is over once this reply is out, so the model may load.
        self._keep_up_after_reply()
        return [wire.describe(tool) for tool in self._offered().values()]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> mcp_types.CallToolResult | mcp_types.InputRequiredResult:
        if context and (question := await self._binding.update(context.request_context)):
            return question
        try:
            tool = wire.parse(self._tool_named(name), arguments)
            client = client_name(context.session) if context else ""
            reply = await self._to_the_end(self._call(tool, client))
        except ParticlesError as error:
            raise ToolError(str(error)) from None
        if unknown := [key[:40] for key in arguments if key not in type(tool).model_fields][:5]:
            reply = with_note(
                reply, f"Ignored {', '.join(unknown)}: {name} takes {wire.argument_names(type(tool))}."
            )
        # An assertion has made its own vector, and the upkeep would only slow the next one.
        if (tool.writes and not isinstance(tool, tools.AssertTool)) or "note" in reply:
            self._keep_up_after_reply()
        if note := self._binding.note:
            reply = with_note(reply, note)
        text = mcp_types.TextContent(type="text", text=compact(reply))
        return mcp_types.CallToolResult(content=[text], structured_content=reply)

    async def read_resource(
        self, uri: AnyUrl | str, context: Context[None, Any] | None = None
    ) -> Iterable[ReadResourceContents] | mcp_types.InputRequiredResult:
        if context and (question := await self._binding.update(context.request_context)):
            return question
        return await super().read_resource(uri, context)

    def _keep_up_after_reply(self) -> None:
        asyncio.get_running_loop().call_later(0.05, self._upkeep_is_due.set)

    def _offered(self) -> dict[str, type[tools.Tool]]:
        return {tool.name: tool for tool in tools.TOOLS if not (tool.writes and self.served()[0].read_only)}

    def _tool_named(self, name: str) -> type[tools.Tool]:
        if tool := self._offered().get(name):
            return tool
        if any(tool.name == name for tool in tools.TOOLS):
            raise InputError(
                f"{name} writes, and this server is read-only: it was started with --read-only, "
                "your token only reads, or its store is not in mcp.write.enabled_stores."
            )
        raise MCPError(mcp_types.INVALID_PARAMS, wire.no_such_tool(name, self._offered()))

    async def _call(self, tool: tools.Tool, client: str = "") -> Json:
        from particles_mcp.server.calls import call

        memory, caller = self.served()
        async with self._turns:
            return dict(await call(memory, caller._replace(client=client), tool))

    async def _to_the_end(self, call: Coroutine[Any, Any, Json]) -> Json:
        """Finish a call even if the client cancels it, so that it gives its connection back."""
        task = asyncio.ensure_future(call)
        self._calls.add(task)
        task.add_done_callback(self._calls.discard)
        return await asyncio.shield(task)

    async def _own_digest(self) -> str:
        """The standing rules, the handoff and what was stated outright, as a new session gets them."""
        memory, caller = self.served()
        try:
            return await digest(memory, caller.workspace) or NO_DIGEST
        except ParticlesError as error:
            raise ResourceError(str(error)) from None

    async def _digest(self, store: str) -> str:
        """The standing rules and the most useful facts in this server's store."""
        if store != self._memory.store.handle:
            raise ResourceNotFoundError(
                f"This server serves only particles://digest/{self._memory.store.handle}."
            )
        return await self._own_digest()

    async def _particle(self, id: str) -> str:
        """One belief with its evidence and history, as particle_show gives it."""
        try:
            return compact(await self._to_the_end(self._call(tools.ShowTool(particle_id=id))))
        except ParticlesError as error:
            raise (ResourceNotFoundError if isinstance(error, InputError) else ResourceError)(
                str(error)
            ) from None

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        background = [asyncio.ensure_future(self._keep_up())]
        if self._live:
            background.append(asyncio.ensure_future(self._live.serve(self._upkeep_is_due.set)))
        try:
            yield
        finally:
            for task in background:
                task.cancel()
            await asyncio.gather(*background, *self._calls, return_exceptions=True)
            await self._memory.store.close()

    async def _keep_up(self) -> None:
        """Get ready for the first call, then make the vectors that no call should have to wait for."""
        await self._upkeep_is_due.wait()
        await asyncio.to_thread(importlib.import_module, "particles_mcp.server.calls")
        if self._memory.embedder:
            await self._memory.embedder.unavailable()
        # Only Claude Code gives a server the variables that its hooks get, which may exclude the project.
        if self._live and "CLAUDE_PROJECT_DIR" in os.environ:
            from particles_mcp.service.sources.history import read_history

            with suppress(ParticlesError):
                await read_history(self._memory, self._binding.caller.workspace)
        while not self._memory.read_only:
            self._upkeep_is_due.clear()
            # A store that fails here fails in the next call too, where the error can be told.
            with suppress(ParticlesError):
                await embed_backlog(self._memory, wait=False)
            await self._upkeep_is_due.wait()


def client_name(session: ServerSession) -> str:
    """Return the client's name. An older one says it only in its handshake, which an engine forgets."""
    return session.client_params.client_info.name if session.client_params else ""
