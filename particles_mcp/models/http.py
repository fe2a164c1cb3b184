"""What the providers share: keys, addresses, retries, and the error that each failure becomes."""

import asyncio
import os
import random
import re
import time
from collections.abc import Awaitable, Callable
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx2

from particles_mcp.domain.core.errors import ParticlesError
from particles_mcp.domain.core.loopback import is_loopback
from particles_mcp.domain.llm.calls import (
    ConnectionLostError,
    ModelRequest,
    ModelUnavailableError,
    RequestRejectedError,
    Route,
    UnansweredError,
)

LONGEST_WAIT_SECONDS = 90
MAX_REPLY_BYTES = 10_000_000
# Spent credit comes as 400, 402 or 429, so only the words tell it from a bad request or a rate limit.
_NO_CREDIT = re.compile(
    r"insufficient_quota|billing_error|billing_hard_limit|credit balance"
    r"|spend(ing)?[ _]limit|API usage limits",
    re.I,
)
_NO_MODEL = re.compile(r"model_not_found|invalid model|not a valid model|no models loaded", re.I)
_TOO_LONG = re.compile(
    r"too long|too large|context[ _](length|window|size)|maximum (context|model length)", re.I
)


def key_in(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    # The name is left out unless it looks like one: people put the key itself in api_key_env.
    name = variable if re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable) else "the variable named by api_key_env"
    if not key:
        raise ModelUnavailableError(f"There is no API key in {name}. Set it and run this again.")
    if not (key.isascii() and key.isprintable()):
        raise ModelUnavailableError(f"The API key in {name} has characters that no key has. Set it again.")
    return key


def checked_url(text: str) -> httpx2.URL:
    try:
        url = httpx2.URL(text)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url
    except httpx2.InvalidURL:
        pass
    raise ModelUnavailableError("The model's base_url is not an http:// or https:// address. Correct it.")


def client_options(url: httpx2.URL) -> dict[str, Any]:
    """Return the options of any provider's HTTP client. `with_retries` keeps the deadline."""
    return {
        "timeout": httpx2.Timeout(None, connect=10),
        "event_hooks": {"response": [_read_within_limit]},
        # What is meant for a model on this machine must not leave it through HTTP_PROXY.
        "trust_env": not is_loopback(url.host),
    }


async def with_retries(
    route: Route, url: httpx2.URL, send: Callable[[], Awaitable[httpx2.Response]]
) -> httpx2.Response:
    """Send until a response is not worth another try, or the route allows no more, and return it."""
    host, tries = url.netloc.decode(), 0
    advice = "Check the network, base_url, and that the server is running."
    while True:
        last, wait = tries >= route.max_retries, None
        try:
            async with asyncio.timeout(route.timeout_seconds):
                response = await send()
        except TimeoutError:
            # Not tried again: the provider may charge for a reply that never arrives.
            raise timed_out(route) from None
        except (httpx2.ReadError, httpx2.RemoteProtocolError):
            # It may be billed too, so the caller tries again, within its caps.
            raise ConnectionLostError(f"The connection to {host} was lost. {advice}") from None
        except httpx2.RequestError:
            if last:
                raise ModelUnavailableError(f"No connection to {host}. {advice}") from None
        else:
            wait = _retry_after(response)
            if last or not _is_transient(response) or (wait or 0) > LONGEST_WAIT_SECONDS:
                return response
        await asyncio.sleep(min(2**tries, 30) * random.uniform(0.5, 1) if wait is None else wait)
        tries += 1


async def _read_within_limit(response: httpx2.Response) -> None:
    """A response hook, which runs before the client reads a body of any size. It counts unpacked bytes."""
    body = bytearray()
    async for part in httpx2.Response(200, headers=response.headers, stream=response.stream).aiter_bytes():
        body += part
        if len(body) > MAX_REPLY_BYTES:
            raise too_large(response.url.host)
    response.headers.pop("content-encoding", None)
    response.stream = httpx2.ByteStream(bytes(body))


def too_large(who: str) -> UnansweredError:
    return UnansweredError(f"The reply of {who} is over {MAX_REPLY_BYTES:,} bytes. Check its settings.")


def timed_out(route: Route) -> UnansweredError:
    return UnansweredError(
        f"{route.model} gave no reply in {route.timeout_seconds:g} s. Try later, or raise timeout_seconds."
    )


def not_the_api(who: str) -> RequestRejectedError:
    return RequestRejectedError(f"The reply of {who} is not in the provider's format. Check its settings.")


def http_failure(route: Route, request: ModelRequest, response: httpx2.Response, key: str) -> ParticlesError:
    said = _message(response)
    return failure(route, response.status_code, response.text, quotable(said, key, request.prompt))


def failure(route: Route, status: int, body: str, quote: str) -> ParticlesError:
    """Make the error for an HTTP status. `body` is only searched, and `quote` may be shown."""
    if status == 402 or _NO_CREDIT.search(body):
        cause = "The account has no credit left, or is at its spending limit. Check its billing."
    elif status == 401:
        cause = "The API key is missing or was turned down. Check the key, and that api_key_env names it."
    elif status == 403:
        cause = f"The account may not use {route.model}. Check the key's permissions.{quote}"
    elif status in (404, 405) or status < 400 or _NO_MODEL.search(body):
        cause = f'The provider has no model "{route.model}" at that address. Check model and base_url.'
    elif status == 413 or _TOO_LONG.search(body):
        return RequestRejectedError(f"The text is too long for {route.model}. Use a model with more context.")
    elif status == 429:
        cause = f"The provider's rate limit did not lift in time. Try again later.{quote}"
    elif status >= 500 or status == 408:
        cause = f"The provider is overloaded or failing (HTTP {status}). Try again later.{quote}"
    else:
        return RequestRejectedError(f"The provider turned the request down (HTTP {status}).{quote}")
    return ModelUnavailableError(cause)


def quotable(said: str, key: str, prompt: str) -> str:
    """Quote the provider in a sentence, or not at all if its words echo part of the key or the prompt."""
    said = " ".join("".join(char if char.isprintable() else " " for char in said[:200]).split())
    for private, run in ((key, 8), (" ".join(prompt.split()), 20)):
        run = min(run, len(private))
        if run and any(said[at : at + run] in private for at in range(len(said) - run + 1)):
            return ""
    return said and f" It said: {said}"


def _message(response: httpx2.Response) -> str:
    try:
        found: Any = response.json()
    except (ValueError, RecursionError):
        return ""
    for name in ("error", "message"):
        found = found.get(name, found) if isinstance(found, dict) else found
    return found if isinstance(found, str) else ""


def _is_transient(response: httpx2.Response) -> bool:
    if response.headers.get("x-should-retry") == "false" or _NO_CREDIT.search(response.text):
        return False
    return response.status_code in (408, 409, 429) or response.status_code >= 500


def _retry_after(response: httpx2.Response) -> float | None:
    value = response.headers.get("retry-after", "")
    try:
        return max(0.0, float(value))
    except ValueError:
        date = parsedate_tz(value)
        return max(0.0, mktime_tz(date) - time.time()) if date else None
