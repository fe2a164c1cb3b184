"""The Messages API, through Anthropic's SDK."""

import os

import anthropic
import httpx2
from pydantic import BaseModel, NonNegativeInt, ValidationError

from particles_mcp.domain.llm.calls import ModelRequest, ModelResponse, ModelUnavailableError, Route, Usage
from particles_mcp.models import http

_UNFINISHED = ("max_tokens", "model_context_window_exceeded", "pause_turn", "schema_enforcement_failed")


class _Block(BaseModel):
    type: str
    text: str = ""


class _TokenCounts(BaseModel):
    input_tokens: NonNegativeInt
    output_tokens: NonNegativeInt
    cache_read_input_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None


class _Message(BaseModel):
    """The SDK builds its own `Message` from any body, unchecked."""

    content: list[_Block]
    usage: _TokenCounts
    stop_reason: str | None = None


async def ask(route: Route, request: ModelRequest) -> ModelResponse:
    key = http.key_in(route.api_key_env or "ANTHROPIC_API_KEY")
    url = http.checked_url(
        route.base_url or os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com"
    )
    options = http.client_options(url)
    # The SDK's own retries obey a retry-after of any length, so `with_retries` does that job and keeps the
    # deadline. A timeout that is not the default also lets any max_tokens pass without streaming.
    async with anthropic.AsyncAnthropic(
        api_key=key,
        base_url=url,
        max_retries=0,
        timeout=options["timeout"],
        http_client=anthropic.DefaultAsyncHttpxClient(**options),
    ) as client:
        response = await http.with_retries(route, url, lambda: _send(client, route, request))
    if not response.is_success:
        raise http.http_failure(route, request, response, key)
    try:
        return _reply(_Message.model_validate_json(response.content))
    except ValidationError:
        raise http.not_the_api(url.host) from None


async def _send(client: anthropic.AsyncAnthropic, route: Route, request: ModelRequest) -> httpx2.Response:
    try:
        raw = await client.messages.with_raw_response.create(
            model=route.model,
            max_tokens=request.max_tokens,
            system=[{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
            messages=[{"role": "user", "content": request.prompt}],
            output_config={
                "format": {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
            },
        )
    except anthropic.APIStatusError as error:
        return error.response
    except anthropic.APIConnectionError as error:
        if isinstance(error.__cause__, ModelUnavailableError | httpx2.RequestError):
            raise error.__cause__ from None
        raise httpx2.TransportError(error.message) from None
    return raw.http_response


def _reply(message: _Message) -> ModelResponse:
    text = "".join(block.text for block in message.content if block.type == "text")
    used = message.usage
    usage = Usage(
        used.input_tokens,
        used.output_tokens,
        used.cache_read_input_tokens or 0,
        used.cache_creation_input_tokens or 0,
    )
    if message.stop_reason == "refusal":
        return ModelResponse(text, usage, "refused")
    return ModelResponse(text, usage, "truncated" if message.stop_reason in _UNFINISHED else "end")
