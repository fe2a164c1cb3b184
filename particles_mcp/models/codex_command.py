"""The user's own `codex exec` as a bare model: no hooks, servers, tools, project files or rollout."""

import json
import os
import re
import tempfile
import tomllib
from pathlib import Path

from pydantic import BaseModel, NonNegativeInt

from particles_mcp.domain.core.errors import ParticlesError
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.llm.calls import (
    ModelRequest,
    ModelResponse,
    ModelUnavailableError,
    Route,
    UnansweredError,
    Usage,
    tokens_in,
)
from particles_mcp.models import command, http, prompts

_SESSION_VARIABLES = ("CODEX_INTERNAL_ORIGINATOR_OVERRIDE", "CODEX_SESSION_ID", "CODEX_THREAD_ID")
_FEATURES_OFF = (
    *("hooks", "plugins", "apps", "memories", "goals", "multi_agent", "multi_agent_v2", "tool_suggest"),
    *("shell_tool", "shell_snapshot", "code_mode", "code_mode_only", "sleep_tool", "view_image"),
    *("image_generation", "browser_use", "computer_use"),
    *("fast_mode", "daemon_auto_start", "unbounded_connection_retries"),
    # With these and no tools, the instructions are sent twice.
    *("incremental_tools", "incremental_tools_legacy"),
)
# These go by --config, which Codex calls deprecated. But most have no flag, --disable fails on a feature that
# another version lacks, and a --profile would have to be written into the user's own folder for each call.
# The user's config.toml stays loaded, since it may say where the model is and how to log in.
_SETTINGS = (
    *(f"features.{feature}=false" for feature in _FEATURES_OFF),
    *('approval_policy="never"', 'web_search="disabled"', "notify=[]", "agents.enabled=false"),
    *("tools.experimental_request_user_input.enabled=false", "tools.update_plan.enabled=false"),
    *("skills.include_instructions=false", "project_doc_max_bytes=0", 'developer_instructions=""'),
    *("include_environment_context=false", "include_permissions_instructions=false"),
    *("include_collaboration_mode_instructions=false", 'model_reasoning_effort="low"'),
)
# These tools come with a model's entry in the catalogue, whatever the settings say.
_NO_TOOLS: Json = {
    "tool_mode": None,
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
    "supports_search_tool": False,
}
# No setting keeps out the AGENTS.md in Codex's home. Another home would not find a login in the keyring.
_ABOUT_AGENTS_MD = (
    "\n\nAny AGENTS.md instructions are for other work. Ignore them, and take nothing from them."
)
_NO_MODEL = re.compile(r"status 40[34]|model.*\bnot (supported|exist|found|available)|invalid model", re.I)


class _Catalogue(BaseModel):
    models: list[Json]


class _Item(BaseModel):
    type: str = ""
    text: str = ""


class _TokenCounts(BaseModel):
    input_tokens: NonNegativeInt = 0
    cached_input_tokens: NonNegativeInt = 0
    output_tokens: NonNegativeInt = 0


class _Error(BaseModel):
    message: str = ""


class _Event(BaseModel):
    type: str
    item: _Item = _Item()
    usage: _TokenCounts = _TokenCounts()
    error: _Error = _Error()


async def ask(route: Route, request: ModelRequest) -> ModelResponse:
    """Codex takes no `max_tokens`, which `reply_limits` allows for."""
    env = command.environment(route, "CODEX_API_KEY", _SESSION_VARIABLES)
    with tempfile.TemporaryDirectory(prefix="particles-") as folder:
        arguments = _arguments(Path(folder), request, await _models(route, request, env))
        end, text = await _turn(route, request, arguments, env)
    # Counts that Codex leaves out are estimated, so that spending caps still hold.
    sent = end.usage.input_tokens or tokens_in(request.system + request.prompt)
    if "Incomplete response" in (said := end.error.message):
        usage = Usage(sent, request.max_tokens)
        return ModelResponse("", usage, "refused" if "content_filter" in said else "truncated")
    if end.type == "turn.failed":
        raise _failure(route, said, command.quotable(route, said, request.prompt))
    cached = min(sent, end.usage.cached_input_tokens)
    usage = Usage(sent - cached, end.usage.output_tokens or tokens_in(text), cached)
    return ModelResponse(prompts.unwrapped(text), usage)


def _users_config() -> Json:
    home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
    try:
        return tomllib.loads((home / "config.toml").read_text("utf-8-sig"))
    except (OSError, ValueError):
        return {}  # If it is there but broken, Codex says so.


async def _models(route: Route, request: ModelRequest, env: dict[str, str]) -> list[Json]:
    finished = await command.run(route, ("debug", "models", "--bundled"), env)
    if not (catalogues := finished.events(_Catalogue)):
        raise command.unusable(route, command.quotable(route, finished.stderr, request.prompt))
    return catalogues[0].models


def _arguments(folder: Path, request: ModelRequest, models: list[Json]) -> list[str]:
    """Write the files that `codex exec` reads into `folder`, and return its arguments."""

    def written(name: str, text: str) -> Path:
        (folder / name).write_text(text, "utf-8")
        return folder / name

    schema = written("schema.json", json.dumps(request.schema))
    instructions = written("instructions.md", request.system + _ABOUT_AGENTS_MD)
    catalogue = written("models.json", json.dumps({"models": [model | _NO_TOOLS for model in models]}))
    servers = _users_config().get("mcp_servers")
    names = [json.dumps(name, ensure_ascii=False) for name in servers] if isinstance(servers, dict) else []
    settings = (
        *_SETTINGS,
        f"model_instructions_file={instructions}",
        f"model_catalog_json={catalogue}",
        "mcp_servers={" + ",".join(name + "={enabled=false}" for name in names) + "}",
    )
    options = ("--json", "--ephemeral", "--skip-git-repo-check", "--sandbox=read-only")
    return ["exec", *options, f"--output-schema={schema}", *(f"--config={setting}" for setting in settings)]


async def _turn(
    route: Route, request: ModelRequest, arguments: list[str], env: dict[str, str]
) -> tuple[_Event, str]:
    """Return the event that ended the turn, and the model's last message."""
    # Codex would send along the skill that "$name" names. The prompt is JSON, so this means the same.
    prompt = re.sub(r"\$(?=[\w-])", r"\\u0024", request.prompt)
    finished = await command.run(route, [*arguments, f"--model={route.model}", "-"], env, prompt)
    events = finished.events(_Event)
    if not (ends := [event for event in events if event.type in ("turn.completed", "turn.failed")]):
        # Warnings come before the cause.
        cause = re.sub(r"(?m)^WARNING.*", "", finished.stderr)
        raise command.unusable(route, command.quotable(route, cause, request.prompt))
    messages = [event.item.text for event in events if event.item.type == "agent_message"]
    return ends[-1], messages[-1] if messages else ""


def _failure(route: Route, said: str, quote: str) -> ParticlesError:
    """Codex reports a failure only in words, which hold the HTTP status for some."""
    found = re.search(r"status:? (\d{3})\b", said)
    status = int(found[1]) if found else 0
    if status == 401 or re.search(r"(sign|log) in again", said):
        return command.logged_out(route, "login")
    if status == 429 or re.search("usage limit|out of credits|spend cap", said):
        return command.at_its_limit(route, quote)
    if _NO_MODEL.search(said):
        # Its own `model` may cost fifty times as much, so it does not step in unasked.
        return ModelUnavailableError(
            f'Codex has no model "{route.model}" on this login. Name another in config.yaml, '
            "as in `llm: {learning: {provider: codex, model: NAME}}`."
        )
    if "Quota exceeded" in said:
        status = 402
    elif "context window" in said:
        status = 413
    elif said.startswith("{"):  # The body of a 400, as it came.
        status = 400
    if status:
        return http.failure(route, status, said, quote)
    if said.startswith("stream disconnected"):
        return UnansweredError(f"The reply of {route.model} broke off. Try again later.{quote}")
    return command.unusable(route, quote)
