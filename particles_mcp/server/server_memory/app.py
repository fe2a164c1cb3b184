"""`particles memory serve`: the tools and the resource of server-memory, over one store."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from typing import Any

import mcp_types
from mcp import MCPError
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ResourceUpdated

from particles_mcp.domain.core.errors import InputError, ParticlesError
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.state.off_record import require_on_record
from particles_mcp.server.app import client_name
from particles_mcp.server.binding import Binding
from particles_mcp.server.server_memory.tools import TOOLS, GraphTool
from particles_mcp.server.wire import no_such_tool
from particles_mcp.service.core.memory import Caller, Memory

RESOURCE = "memory://knowledge-graph"
_QUIET_SECONDS = 0.2
"""Writes come in bursts, and upkeep should not come between them."""

Request = ServerRequestContext[Any]


class GraphServer(Server[None]):
    def __init__(self, memory: Memory, caller: Caller, *, asks_client: bool = False) -> None:
        self._changes = InMemorySubscriptionBus()
        super().__init__(
            "particles-memory",
            version=version("particles-mcp"),
            lifespan=lambda _: self._running(),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=self._list_resources,
            on_list_resource_templates=self._list_templates,
            on_read_resource=self._read_resource,
            on_subscribe_resource=self._subscribe,
            on_unsubscribe_resource=self._unsubscribe,
            on_subscriptions_listen=ListenHandler(self._changes),
        )
        self._memory = memory
        self._binding = Binding(caller, asks_client=asks_client)
        self._offered = {tool.name: tool for tool in TOOLS if not (tool.writes and memory.read_only)}
        self._subscribed: set[str] = set()
        self._turn = asyncio.Lock()
        self._written = asyncio.Event()

    async def _list_tools(self, *_: object) -> mcp_types.ListToolsResult:
        return mcp_types.ListToolsResult(tools=[tool.describe() for tool in self._offered.values()])

    async def _call_tool(
        self, request: Request, params: mcp_types.CallToolRequestParams
    ) -> mcp_types.CallToolResult | mcp_types.InputRequiredResult:
        if question := await self._binding.update(request):
            return question
        try:
            tool = self._tool_named(params.name)
            tool.check(arguments := params.arguments or {})
            if tool.writes:
                require_on_record(self._memory.home, self._binding.caller.workspace)
            # A call that the client cancels still finishes, so that it gives its connection back in order.
            result = await asyncio.shield(self._call(tool.name, arguments, client_name(request.session)))
        except ParticlesError as error:
            text = mcp_types.TextContent(type="text", text=str(error))
            return mcp_types.CallToolResult(content=[text], is_error=True)
        if tool.writes:
            self._written.set()
            await self._changes.publish(ResourceUpdated(RESOURCE))
            if RESOURCE in self._subscribed:
                await request.session.send_resource_updated(RESOURCE)
        return result

    def _tool_named(self, name: str) -> GraphTool:
        if tool := self._offered.get(name):
            return tool
        if all(known.name != name for known in TOOLS):
            # As server-memory does, whose callers expect a result here and not the protocol's error.
            raise InputError(no_such_tool(name, self._offered))
        raise InputError(
            f"The tool {name!r} writes, and this server is read-only. "
            f"The tools are: {', '.join(self._offered)}."
        )

    async def _call(self, tool: str, arguments: Json, client: str = "") -> mcp_types.CallToolResult:
        from particles_mcp.server.server_memory.calls import call

        # One at a time, so that calls which are sent together take effect in the order of sending.
        async with self._turn:
            return await call(self._memory, self._binding.caller._replace(client=client), tool, arguments)

    async def _list_resources(self, *_: object) -> mcp_types.ListResourcesResult:
        graph = mcp_types.Resource(
            uri=RESOURCE,
            name="knowledge-graph",
            title="Knowledge Graph",
            description="What read_graph gives.",
            mime_type="application/json",
        )
        return mcp_types.ListResourcesResult(resources=[graph])

    async def _list_templates(self, *_: object) -> mcp_types.ListResourceTemplatesResult:
        return mcp_types.ListResourceTemplatesResult(resource_templates=[])

    async def _read_resource(
        self, request: Request, params: mcp_types.ReadResourceRequestParams
    ) -> mcp_types.ReadResourceResult | mcp_types.InputRequiredResult:
        if question := await self._binding.update(request):
            return question
        if params.uri != RESOURCE:
            raise MCPError(mcp_types.INVALID_PARAMS, f"This server's only resource is {RESOURCE}.")
        try:
            (graph,) = (await asyncio.shield(self._call("read_graph", {}))).content
        except ParticlesError as error:
            raise MCPError(mcp_types.INTERNAL_ERROR, str(error)) from None
        assert isinstance(graph, mcp_types.TextContent)
        contents = mcp_types.TextResourceContents(uri=RESOURCE, mime_type="application/json", text=graph.text)
        return mcp_types.ReadResourceResult(contents=[contents])

    async def _subscribe(self, _: Request, params: mcp_types.SubscribeRequestParams) -> mcp_types.EmptyResult:
        self._subscribed.add(params.uri)
        return mcp_types.EmptyResult()

    async def _unsubscribe(
        self, _: Request, params: mcp_types.UnsubscribeRequestParams
    ) -> mcp_types.EmptyResult:
        self._subscribed.discard(params.uri)
        return mcp_types.EmptyResult()

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        upkeep = asyncio.ensure_future(self._keep_up())
        try:
            yield
        finally:
            upkeep.cancel()
            await asyncio.gather(upkeep, return_exceptions=True)
            async with self._turn:
                await self._memory.store.close()

    async def _keep_up(self) -> None:
        """Reconcile and embed what was written. Both are queues, so stopping halfway loses nothing."""
        await self._written.wait()
        from particles_mcp.service.beliefs.reconcile import reconcile_pending
        from particles_mcp.service.core.vectors import embed_backlog

        while await self._written.wait():
            self._written.clear()
            await asyncio.sleep(_QUIET_SECONDS)
            if not self._written.is_set():
                # A store that fails here fails in the next call too, where the error can be told.
                with suppress(ParticlesError):
                    await reconcile_pending(self._memory)
                    await embed_backlog(self._memory, wait=False)
