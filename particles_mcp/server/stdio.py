"""Serving on stdio with a limit on a message's size. The SDK would read a line of any length."""

import asyncio
import io
import json
import os
import re
import select
import stat
import sys
from collections.abc import AsyncIterator
from typing import Any, NamedTuple, cast

import anyio
import mcp_types
from mcp.server.lowlevel import Server
from mcp.server.runner import serve_dual_era_loop
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from particles_mcp.server.stand_in import MAX_MESSAGE_BYTES

_TOO_LARGE = f"A message may have {MAX_MESSAGE_BYTES:,} bytes, and this one has more. Send it in parts."
_READ_BYTES = 65_536
_END_BYTES = 400
_ID = rb'"id"\s*:\s*(?:(\d{1,18})|"([\w.:-]{1,100})")\s*'
# Clients write the id before the params or after them. One inside the params is not the request's.
_FIRST_ID = re.compile(rb"\s*\{[^{\[]*?" + _ID + rb",")
_LAST_ID = re.compile(_ID + rb"(?:,[^{}\[\]]*)?\}\s*$")


class OnStdio(NamedTuple):
    server: Server[Any]

    def run(self) -> None:
        asyncio.run(_serve(self.server))


class _Wire:
    """Stdout. The SDK's own makes two trips to a thread for each message."""

    def __init__(self) -> None:
        self._descriptor = os.dup(1)
        # Whatever else is printed must not reach the client.
        os.dup2(2, 1)

    async def write(self, text: str) -> None:
        rest = memoryview(text.encode())
        while rest:
            if not select.select([], [self._descriptor], [], 0)[1]:
                await anyio.wait_writable(self._descriptor)
            # A pipe that is ready takes this much without blocking.
            rest = rest[os.write(self._descriptor, rest[: select.PIPE_BUF]) :]

    async def flush(self) -> None:
        """Nothing is held back."""


async def _serve(server: Server[Any]) -> None:
    """Serve until stdin ends.

    A client whose `server/discover` is not answered in time sends `initialize` on the same pipe. The SDK
    would refuse that, having settled on the newer protocol, so it gets a new connection to begin with.
    """
    lines, wire = _lines(), _Wire()
    held_over: list[str] = []

    async def messages() -> AsyncIterator[str]:
        if held_over:
            yield held_over.pop()
        was_probed = False
        async for start, end in lines:
            if not (text := start.decode(errors="replace")).strip():
                continue
            is_too_large = len(start) - start.endswith(b"\n") > MAX_MESSAGE_BYTES
            method = _refusal(start, end) if is_too_large else _method_of(text)
            if isinstance(method, mcp_types.JSONRPCError):
                await outgoing.send(SessionMessage(method))
            elif was_probed and method == "initialize":
                held_over.append(text)
                return
            else:
                was_probed = was_probed or method == "server/discover"
                yield text

    async with server.lifespan(server) as state:
        options = server.create_initialization_options()
        while True:
            # The SDK only iterates over one file, and writes and flushes the other.
            files = cast("tuple[anyio.AsyncFile[str], anyio.AsyncFile[str]]", (messages(), wire))
            async with stdio_server(*files) as (incoming, outgoing):
                await serve_dual_era_loop(
                    server, incoming, outgoing, lifespan_state=state, init_options=options
                )
            if not held_over:
                return


def _method_of(text: str) -> str | mcp_types.JSONRPCError:
    """Return a message's method, if it has one, or the error for a line that the SDK would not answer."""
    try:
        message = json.loads(text)
    except json.JSONDecodeError as error:
        return _error(mcp_types.PARSE_ERROR, f"This is not JSON: {error}. Send one message on each line.")
    except (ValueError, RecursionError):
        return ""
    if not isinstance(message, dict) or message.keys().isdisjoint(("id", "method", "error")):
        return _error(mcp_types.INVALID_REQUEST, "A message must be one JSON object, with a method.")
    return str(message.get("method", ""))


async def _lines() -> AsyncIterator[tuple[bytearray, bytes]]:
    """Yield each line of stdin, up to a little past the limit, and its last bytes."""
    start, end = bytearray(), b""
    while data := await _read():
        for part in io.BytesIO(data):
            if len(start) <= MAX_MESSAGE_BYTES:
                start += part
            end = (end + part)[-_END_BYTES:]
            if part.endswith(b"\n"):
                yield start, end
                start, end = bytearray(), b""
    if start:
        yield start, end


async def _read() -> bytes:
    """Read from stdin, on a thread unless it is a pipe or a socket, which the event loop can wait for."""
    if stat.S_IFMT(os.fstat(0).st_mode) not in (stat.S_IFIFO, stat.S_IFSOCK):
        return await asyncio.to_thread(os.read, 0, _READ_BYTES)
    await anyio.wait_readable(0)
    return os.read(0, _READ_BYTES)


def _refusal(start: bytearray, end: bytes) -> mcp_types.JSONRPCError:
    """Build the error for an oversized request, with its id, or the client would wait in vain."""
    print(_TOO_LARGE, file=sys.stderr, flush=True)
    found = _FIRST_ID.match(start[:_END_BYTES]) or _LAST_ID.search(end)
    request = (int(found[1]) if found[1] else found[2].decode()) if found else None
    return _error(mcp_types.INVALID_REQUEST, _TOO_LARGE, request)


def _error(code: int, message: str, request: int | str | None = None) -> mcp_types.JSONRPCError:
    return mcp_types.JSONRPCError(
        jsonrpc="2.0", id=request, error=mcp_types.ErrorData(code=code, message=message)
    )
