"""Serving on stdio with a limit on a message's size. The SDK would read a line of any length."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator
from typing import Any, BinaryIO, NamedTuple, cast

import anyio
import mcp_types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from particles_mcp.server.stand_in import MAX_MESSAGE_BYTES

_TOO_LARGE = f"A message may have {MAX_MESSAGE_BYTES:,} bytes, and this one has more. Send it in parts."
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
    """Stdout, for the SDK, whose own takes two trips to a thread for each message."""

    def __init__(self) -> None:
        self._file = open(os.dup(1), "wb")  # noqa: SIM115
        # Whatever else is printed must not reach the client.
        os.dup2(2, 1)

    async def write(self, text: str) -> None:
        await asyncio.to_thread(self._send, text.encode())

    async def flush(self) -> None:
        """Each write has done so."""

    def _send(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()


async def _serve(server: Server[Any]) -> None:
    async def lines() -> AsyncIterator[str]:
        while line := await asyncio.to_thread(sys.stdin.buffer.readline, MAX_MESSAGE_BYTES + 1):
            if len(line) <= MAX_MESSAGE_BYTES or line.endswith(b"\n"):
                yield line.decode(errors="replace")
            else:
                refusal = await asyncio.to_thread(_refusal, line, sys.stdin.buffer)
                await outgoing.send(SessionMessage(refusal))

    # The SDK only iterates over one file, and writes and flushes the other.
    files = cast("tuple[anyio.AsyncFile[str], anyio.AsyncFile[str]]", (lines(), _Wire()))
    async with stdio_server(*files) as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _refusal(start: bytes, rest: BinaryIO) -> mcp_types.JSONRPCError:
    """Skips to the end of the line. Without its id, the client would wait for an answer in vain."""
    print(_TOO_LARGE, file=sys.stderr, flush=True)
    end = start[-_END_BYTES:]
    while not end.endswith(b"\n") and (part := rest.readline(1_000_000)):
        end = (end + part)[-_END_BYTES:]
    found = _FIRST_ID.match(start[:_END_BYTES]) or _LAST_ID.search(end)
    return mcp_types.JSONRPCError(
        jsonrpc="2.0",
        id=(int(found[1]) if found[1] else found[2].decode()) if found else None,
        error=mcp_types.ErrorData(code=mcp_types.INVALID_REQUEST, message=_TOO_LARGE),
    )
