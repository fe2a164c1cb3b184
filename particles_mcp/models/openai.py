"""Any endpoint that speaks OpenAI's chat completions: OpenAI, Ollama, llama.cpp, vLLM, LM Studio."""

import re

import httpx2
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.llm.calls import (
    ModelRequest,
    ModelResponse,
    RequestRejectedError,
    Route,
    Usage,
    tokens_in,
)
from particles_mcp.models import http, prompts

_OPENAI = httpx2.URL("https://api.openai.com/v1")
# llama.cpp speaks of samplers when a model's template and the schema's grammar do not agree.
_ABOUT_THE_SCHEMA = re.compile(r"response.format|json.schema|structured.output|grammar|samplers", re.I)
_MOST_CHARACTERS_PER_TOKEN = 6


class _Part(BaseModel):
    type: str
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: NonNegativeInt | None = None


class _TokenCounts(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    prompt_tokens_details: _Details | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _TokenCounts | None = None
    system_fingerprint: str | None = None


async def ask(route: Route, request: ModelRequest) -> ModelResponse:
    base = http.checked_url(route.base_url) if route.base_url else _OPENAI
    url = base.copy_with(path=base.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions")
    at_openai = (url.scheme, url.netloc) == (_OPENAI.scheme, _OPENAI.netloc)
    variable = route.api_key_env or ("OPENAI_API_KEY" if at_openai else "")
    key = variable and http.key_in(variable)
    body: Json = {
        "model": route.model,
        # A local server turns the schema into a grammar, and never shows it to the model.
        "messages": [
            {"role": "system", "content": prompts.system_with_schema(request)},
            {"role": "user", "content": request.prompt},
        ],
        "max_completion_tokens" if at_openai else "max_tokens": request.max_tokens,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "reply", "strict": True, "schema": request.schema},
        },
    }
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    async with httpx2.AsyncClient(headers=headers, **http.client_options(url)) as client:
        while True:
            response = await http.with_retries(route, url, lambda: client.post(url, json=body))
            if response.is_success:
                break
            if not _drop_rejected_parameter(body, response):
                raise http.http_failure(route, request, response, key)
    try:
        completion = _Completion.model_validate_json(response.content)
    except ValidationError:
        raise http.not_the_api(url.host) from None
    if not at_openai and _was_cut(completion, request):
        raise RequestRejectedError(
            f"{route.model} read only part of the text. Give it more context: for Ollama, start the server "
            "with OLLAMA_CONTEXT_LENGTH=32768."
        )
    return _reply(completion, request)


def _was_cut(completion: _Completion, request: ModelRequest) -> bool:
    """Whether the server dropped input that did not fit, which only its count of tokens shows.

    Ollama keeps half of its context, so at most half of the text. Older versions keep all of the context.
    """
    read = (completion.usage or _TokenCounts()).prompt_tokens or 0
    # A run of one character, such as an indent or a rule, may be one token.
    length = len(re.sub(r"(.)\1+", r"\1", prompts.system_with_schema(request) + request.prompt))
    is_full = completion.system_fingerprint == "fp_ollama" and read.bit_count() == 1
    return read >= 1024 and (is_full or length > read * _MOST_CHARACTERS_PER_TOKEN)


def _drop_rejected_parameter(body: Json, response: httpx2.Response) -> bool:
    """Remove or rename the parameter that the server objects to, and say whether there was one."""
    if response.status_code not in (400, 422, 500, 501):
        return False
    if "response_format" in body and _ABOUT_THE_SCHEMA.search(response.text):
        del body["response_format"]
    elif "max_tokens" in body and re.search("max_(completion_)?tokens", response.text):
        limit = body.pop("max_tokens")
        # Either the name is out of date, or the limit is more than the model's context can hold.
        if re.search("unsupported|not supported", response.text, re.I):
            body["max_completion_tokens"] = limit
    else:
        return False
    return True


def _reply(completion: _Completion, request: ModelRequest) -> ModelResponse:
    choice = completion.choices[0]
    text = choice.message.content or ""
    if isinstance(text, list):
        text = "".join(part.text for part in text if part.type == "text")
    usage = _usage(completion.usage or _TokenCounts(), request, text)
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return ModelResponse(choice.message.refusal or text, usage, "refused")
    return ModelResponse(
        prompts.unwrapped(text), usage, "truncated" if choice.finish_reason == "length" else "end"
    )


def _usage(used: _TokenCounts, request: ModelRequest, text: str) -> Usage:
    """Counts that the server leaves out are estimated, so that spending caps still hold."""
    sent = used.prompt_tokens or tokens_in(request.system + request.prompt)
    written = used.completion_tokens or tokens_in(text)
    cached = min(sent, (used.prompt_tokens_details or _Details()).cached_tokens or 0)
    return Usage(sent - cached, written, cached)
