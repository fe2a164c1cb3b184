"""Calling a team's engine. It uses only the standard library, which a hook can afford."""

import json
import os
import re
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import SplitResult, unquote_to_bytes, urlsplit

from particles_mcp.domain.core.errors import AccessError, EngineDownError, InputError
from particles_mcp.domain.core.loopback import is_loopback
from particles_mcp.domain.core.vocabulary import Json

if TYPE_CHECKING:
    from http.client import HTTPConnection

_TOKEN = "PARTICLES_ENGINE_TOKEN"
_CONNECT_SECONDS = 5
MAX_REPLY_BYTES = 100_000_000


class EngineClient:
    """Calls an engine's operations. Unless it is `threaded`, a call blocks and needs no event loop."""

    def __init__(self, url: str, *, patience: float = 120, threaded: bool = False) -> None:
        self.url = url.rstrip("/").removesuffix("/mcp")
        self._patience = patience
        self._threaded = threaded
        try:
            self._parts = urlsplit(self.url)
            is_sound = (
                self._parts.scheme in ("http", "https") and self._parts.hostname and self._parts.port != 0
            )
        except ValueError:
            is_sound = False
        if not is_sound or "@" in self._parts.netloc or self._parts.query:
            raise InputError(
                "engine.base_url (PARTICLES_ENGINE_URL) must be an address such as "
                f"https://memory.example.com, with no password in it. The token goes in {_TOKEN}."
            )
        if self._parts.scheme == "http" and not is_loopback(self._parts.hostname or ""):
            raise InputError(
                f"{self.url} is plain http to another machine, which would expose the token and the memory. "
                "Nothing was sent. Use https."
            )

    async def call(self, operation: str, arguments: Json) -> Any:
        if not self._threaded:
            return self._post(operation, arguments)
        import asyncio

        return await asyncio.to_thread(self._post, operation, arguments)

    def _post(self, operation: str, arguments: Json) -> Any:
        import http.client

        if not re.fullmatch(r"[!-~]+", token := os.environ.get(_TOKEN, "").strip()):
            raise AccessError(f"The engine at {self.url} needs your token. Set {_TOKEN}.")
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        proxy = _proxy_for(self._parts)
        try:
            with closing(self._connection(proxy)) as connection:
                connection.connect()
                connection.sock.settimeout(self._patience)
                # An engine that refuses a large request stops reading it, and has still answered.
                with suppress(BrokenPipeError, ConnectionResetError):
                    connection.request(
                        "POST", f"{self._parts.path}/v1/{operation}", json.dumps(arguments), headers
                    )
                response = connection.getresponse()
                status, body = response.status, response.read(MAX_REPLY_BYTES + 1)
        except (OSError, http.client.HTTPException) as error:
            route = " through HTTPS_PROXY, which NO_PROXY can bypass" if proxy else ""
            raise EngineDownError(f"The engine at {self.url} cannot be reached{route}: {error}.") from error
        return self._result(status, body)

    def _connection(self, proxy: SplitResult | None) -> "HTTPConnection":
        """It follows no redirect, and a proxy only tunnels, so the token goes to this host alone."""
        from base64 import b64encode
        from http.client import HTTPConnection, HTTPSConnection

        timeout = min(self._patience, _CONNECT_SECONDS)
        if not proxy:
            kind = HTTPSConnection if self._parts.scheme == "https" else HTTPConnection
            return kind(self._parts.netloc, timeout=timeout)
        connection = HTTPSConnection(proxy.hostname or "", proxy.port or 80, timeout=timeout)
        login = unquote_to_bytes(f"{proxy.username}:{proxy.password or ''}")
        headers = {"Proxy-Authorization": f"Basic {b64encode(login).decode()}"} if proxy.username else {}
        connection.set_tunnel(self._parts.netloc, headers=headers)
        return connection

    def _result(self, status: int, body: bytes) -> Any:
        if len(body) > MAX_REPLY_BYTES:
            raise EngineDownError(f"{self.url} answered with over {MAX_REPLY_BYTES:,} bytes. Ask for less.")
        try:
            reply = json.loads(body)
            if status == 200:
                return reply["result"]
            cause = str(reply["error"])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise EngineDownError(f"{self.url} answered {status}, and not as an engine does.") from None
        if status == 429 or status >= 500:
            raise EngineDownError(f"The engine at {self.url} cannot answer now. {cause}")
        raise (AccessError if status in (401, 403) else InputError)(cause)


def _proxy_for(engine: SplitResult) -> SplitResult | None:
    """Return the proxy that HTTPS_PROXY names, unless the engine is on this machine or in NO_PROXY."""
    address = os.environ.get("https_proxy", os.environ.get("HTTPS_PROXY"))
    if not address or is_loopback(engine.hostname or ""):
        return None
    # This is slow to import, so a hook does it only where there is a proxy.
    from urllib.request import proxy_bypass

    if proxy_bypass(engine.netloc):
        return None
    with suppress(ValueError):
        proxy = urlsplit(address if "://" in address else f"http://{address}")
        if proxy.scheme == "http" and proxy.hostname and proxy.port != 0:
            return proxy
    # The address may hold a password, so it is not quoted.
    raise EngineDownError(
        "To reach the engine, HTTPS_PROXY must be an address such as http://proxy.example.com:3128. "
        f"Change it, or add {engine.hostname} to NO_PROXY."
    )
