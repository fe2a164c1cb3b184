"""The user's own `claude` command as a bare model: no hooks, servers, tools, project files or transcript."""

import json
from typing import Literal

from pydantic import BaseModel, Field, NonNegativeInt

from particles_mcp.domain.core.errors import ParticlesError
from particles_mcp.domain.core.settings import Llm
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.llm.calls import ModelRequest, ModelResponse, Route, Usage, cost_of, has_price
from particles_mcp.models import command, http, prompts

# An alias is whichever such model the login has: on Bedrock, on Vertex or behind a gateway too.
_ALIASES = {Llm().model: "sonnet", Llm().small_model: "haiku"}
_SESSION_VARIABLES = (
    "CLAUDECODE",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_SSE_PORT",
)
_OPTIONS = (
    *("--print", "--output-format=stream-json", "--verbose", "--max-turns=1"),
    # Unlike --bare, this works with a subscription login.
    "--safe-mode",
    *("--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence"),
    *("--tools", "", "--permission-mode=dontAsk"),
)


class _Block(BaseModel):
    text: str = ""
    input: Json | None = None


class _Message(BaseModel):
    content: list[_Block]


class _Reply(BaseModel):
    type: Literal["assistant"]
    message: _Message


class _ModelUsage(BaseModel):
    input: NonNegativeInt = Field(0, alias="inputTokens")
    output: NonNegativeInt = Field(0, alias="outputTokens")
    cache_read: NonNegativeInt = Field(0, alias="cacheReadInputTokens")
    cache_write: NonNegativeInt = Field(0, alias="cacheCreationInputTokens")
    model: str = Field("", alias="canonicalModel")


class _Result(BaseModel):
    is_error: bool
    result: str = ""
    stop_reason: str | None = None
    terminal_reason: str | None = None
    api_error_status: int | None = None
    # Its `usage` is all zeros when the budget ends the run.
    by_model: dict[str, _ModelUsage] = Field({}, alias="modelUsage")


async def ask(route: Route, request: ModelRequest) -> ModelResponse:
    env = command.environment(route, "ANTHROPIC_API_KEY", _SESSION_VARIABLES)
    # A prompt that starts with a slash would be taken for a command.
    finished = await command.run(route, _arguments(route, request), env, f"Input:\n{request.prompt}")
    if not (results := finished.events(_Result)):
        quote = command.quotable(route, finished.stderr, request.prompt)
        raise command.unusable(route, quote) if finished.code else http.not_the_api(route.command)
    result = results[-1]
    used = result.by_model.values()
    usage = Usage(*(sum(getattr(part, name) for part in used) for name in Usage._fields))
    # A model that is newer than our prices counts as the default that it follows.
    model = next((part.model for part in used if has_price(Llm(), part.model)), "")
    model = model if route.model in _ALIASES else ""
    if result.stop_reason == "refusal":
        return ModelResponse("", usage, "refused", model)
    if result.stop_reason == "max_tokens" or usage.output >= request.max_tokens:
        return ModelResponse("", usage, "truncated", model)
    if not result.is_error:
        return ModelResponse(prompts.unwrapped(result.result), usage, "end", model)
    if result.terminal_reason in ("budget_exhausted", "max_turns"):
        return ModelResponse(_answer_in(finished.events(_Reply)), usage, "end", model)
    # Having written something and then failed with no HTTP error, it ran out of room.
    if usage.output and not result.api_error_status:
        return ModelResponse("", usage, "truncated", model)
    raise _failure(route, request, result)


def _arguments(route: Route, request: ModelRequest) -> list[str]:
    # At max_tokens the client goes on by itself, whatever --max-turns says. It checks its budget after each
    # request, so this is the least that a reply of that length can cost. A whole reply may pass it too.
    budget = cost_of(Llm(), Llm().small_model, Usage(output=request.max_tokens))
    # Set here, these outrank the shell's and the user's settings.
    variables = {
        # Even with no tools, "@path" in a prompt would send that file to the model.
        "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
        "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
        "CLAUDE_CODE_EFFORT_LEVEL": "medium",
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(request.max_tokens),
        "CLAUDE_CODE_MAX_RETRIES": str(route.max_retries),
    }
    return [
        *_OPTIONS,
        f"--model={_ALIASES.get(route.model, route.model)}",
        f"--max-budget-usd={budget:.7f}",
        f"--settings={json.dumps({'disableAllHooks': True, 'env': variables})}",
        f"--json-schema={json.dumps(request.schema)}",
        f"--system-prompt={request.system}",
    ]


def _answer_in(replies: list[_Reply]) -> str:
    """Return what the model gave the tool for structured output, or else what it wrote."""
    blocks = [block for reply in replies for block in reply.message.content]
    given = [block.input for block in blocks if block.input is not None]
    return json.dumps(given[0]) if given else prompts.unwrapped("".join(block.text for block in blocks))


def _failure(route: Route, request: ModelRequest, result: _Result) -> ParticlesError:
    status, quote = result.api_error_status, command.quotable(route, result.result, request.prompt)
    if status == 401 or "/login" in result.result:
        return command.logged_out(route, "auth login")
    if status == 429:
        return command.at_its_limit(route, quote)
    if status or result.terminal_reason == "prompt_too_long":
        return http.failure(route, status or 413, result.result, quote)
    return command.unusable(route, quote)
