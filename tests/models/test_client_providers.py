"""The real Claude Code and Codex as providers, against a scripted model."""

import asyncio
import json
import os

import pytest
import tomlkit

from particles_mcp.domain.core.settings import NESTED, Llm, Routing
from particles_mcp.domain.llm.calls import (
    ModelUnavailableError,
    RequestRejectedError,
    Route,
    route_through,
    routes_of,
)
from particles_mcp.models.providers import complete
from tests.models.test_providers import FOUND, KEY, REQUEST, ask, in_turn
from tests.support import clients
from tests.support import scripted_api as script
from tests.support.sandbox import wait_until
from tests.support.scripted_api import Raw, scripted_api
from tests.support.scripted_reader import ScriptedReader, reworded

pytestmark = pytest.mark.usefixtures("box")
LLM = Llm(claude_command=str(clients.BIN / "claude"), codex_command=str(clients.BIN / "codex"), max_retries=0)
NOTE = "The server listens on port 8443."
EVENTS = ("SessionStart", "UserPromptSubmit", "Stop", "SessionEnd")


def claude_at(box, api):
    """Logged in at a gateway."""
    os.environ.update(clients.with_node(box.env), ANTHROPIC_BASE_URL=api.url, ANTHROPIC_AUTH_TOKEN=KEY)
    os.environ.update(dict.fromkeys(clients._SWITCHES, "1"))
    return route_through(LLM, "claude-code")


def codex_at(box, api, login=None, **config):
    """With a model provider of the user's own."""
    os.environ.update(clients.with_node(box.env), SCRIPTED_KEY=KEY)
    provider = {"name": "Mine", "base_url": f"{api.url}/v1", **(login or {"env_key": "SCRIPTED_KEY"})}
    provider |= {"request_max_retries": 0, "stream_max_retries": 0}
    config |= {"model": "gpt-5.5", "model_provider": "mine", "model_providers": {"mine": provider}}
    config |= {"chatgpt_base_url": api.url, "analytics": {"enabled": False}}
    box.write(box.home / ".codex/config.toml", tomlkit.dumps(config))
    return route_through(LLM, "codex")


@pytest.fixture(params=[claude_at, codex_at])
def client_at(request, real_clients):
    return request.param


@pytest.fixture
def marks(box):
    (box.root / "marks").mkdir()
    return box.root / "marks"


def hooks_that_mark(marks):
    return {name: [{"hooks": [{"type": "command", "command": f"touch {marks / name}"}]}] for name in EVENTS}


def files_with(box, text):
    return [path for path in box.home.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def test_learning_goes_by_extractions_routing_and_else_by_the_small_model():
    local = Routing(provider="openai", model="qwen3", base_url="http://localhost:11434/v1")
    routes = routes_of(Llm(provider="anthropic", extraction=local))
    assert routes["learning"] == routes["extraction"]
    assert routes_of(Llm(provider="anthropic"))["learning"].model == Llm().small_model
    apart = routes_of(Llm(extraction=local, learning=Routing(provider="codex")))["learning"]
    assert apart[:3] == ("codex", "gpt-6-luna", "")
    assert not routes_of(Llm()) and not route_through(Llm(), "cursor")
    assert not route_through(Llm(api_key_env="ANTHROPIC_API_KEY"), "codex").api_key_env


def test_claude_answers_with_no_hook_server_tool_file_or_transcript(box, real_clients, marks):
    server = {"type": "stdio", "command": "touch", "args": [str(marks / "server")]}
    lavish = {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": "64000", "CLAUDE_CODE_EFFORT_LEVEL": "max"}
    box.write(box.claude / "settings.json", json.dumps({"hooks": hooks_that_mark(marks), "env": lavish}))
    box.write(box.home / ".claude.json", json.dumps({"mcpServers": {"marker": server}}))
    box.write(box.claude / "CLAUDE.md", "PRIVATE rules")
    prompt = f"/help is explained in @{box.write('notes.txt', 'PRIVATE notes')} today"
    with scripted_api(lambda _: FOUND) as api:
        to = claude_at(box, api)
        # As under the hook of an editor's session.
        os.environ.update(lavish, CLAUDECODE="1", CLAUDE_CODE_ENTRYPOINT="claude-vscode")
        reply = ask(to, REQUEST._replace(prompt=prompt))
        [call] = api.calls
        assert json.loads(reply.text) == FOUND and reply.usage.input and reply.usage.output
        assert prompt in call.prompt and REQUEST.system in call.system and call.schema == REQUEST.schema
        assert (call.model, call.max_tokens) == (Llm().small_model, 32_000)
        assert call.body["output_config"]["effort"] == "medium"
        assert [tool["name"] for tool in call.body["tools"] if not tool.get("defer_loading")] == [
            "StructuredOutput"
        ]
        assert "PRIVATE" not in json.dumps(call.body) and "budget" not in json.dumps(call.body)
        assert not list(marks.iterdir()) and not files_with(box, "is explained in")

        # Started plainly, the same client does all of that.
        env = {"ANTHROPIC_BASE_URL": api.url, "ANTHROPIC_API_KEY": KEY}
        clients.run(box, "claude", "-p", "hello", env=env)
        assert {"server", "SessionStart"} <= {mark.name for mark in marks.iterdir()}
        assert list(box.home.rglob("*.jsonl")) and "PRIVATE" in json.dumps(api.calls[-1].body)


@pytest.mark.parametrize("answer", [FOUND, f"```json\n{json.dumps(FOUND)}\n```"])
@pytest.mark.parametrize("max_tokens", [50, 32_000])
def test_claudes_first_reply_is_kept_even_as_text_or_past_the_budget(box, real_clients, answer, max_tokens):
    request = REQUEST._replace(prompt=REQUEST.prompt * 100, max_tokens=max_tokens)
    with scripted_api(in_turn(answer)) as api:
        reply = ask(claude_at(box, api), request)
    assert (json.loads(reply.text), reply.stop) == (FOUND, "end") and reply.usage.input


def test_claude_uses_the_small_model_that_the_login_has_and_says_which(box, real_clients):
    with scripted_api(in_turn(FOUND)) as api:
        to = claude_at(box, api)
        os.environ["ANTHROPIC_DEFAULT_HAIKU_MODEL"] = "us.anthropic.claude-haiku-4-5-20251001-v1:0"
        assert ask(to).model == "claude-haiku-4-5"
    assert api.calls[0].model.startswith("us.anthropic.")


def test_codex_answers_with_no_hook_server_tool_skill_or_rollout(box, real_clients, marks):
    box.write(box.home / ".codex/hooks.json", json.dumps({"hooks": hooks_that_mark(marks)}))
    box.write(
        box.home / ".agents/skills/mine/SKILL.md", "---\nname: mine\ndescription: PRIVATE skill\n---\nGo."
    )
    config = {
        "mcp_servers": {"my-marker": {"command": "touch", "args": [str(marks / "server")], "required": True}},
        "notify": ["sh", "-c", f"touch {marks / 'notify'}"],
        "developer_instructions": "PRIVATE orders",
        "features": {"memories": True},
        "service_tier": "fast",
    }
    # As if the user had trusted the hooks.
    trust = '[ $1 = exec ] && set -- "$@" --dangerously-bypass-hook-trust'
    trusting = wrapper(box, f'{trust}\nexec {LLM.codex_command} "$@"').command
    with scripted_api(lambda _: FOUND) as api:
        to = codex_at(box, api, **config)._replace(command=trusting)
        data = {"text": f"$mine and \\$HOME. {REQUEST.prompt}"}
        reply = ask(to, REQUEST._replace(prompt=json.dumps(data)))
        [call] = api.calls
        assert json.loads(reply.text) == FOUND and reply.usage.input and reply.usage.output
        assert (call.model, json.loads(call.prompt), call.schema) == ("gpt-6-luna", data, REQUEST.schema)
        assert call.system.count(REQUEST.system) == 1 and len(call.system) < 200
        assert not any(part.get("tools") for part in (call.body, *call.body["input"]))
        assert "PRIVATE" not in json.dumps(call.body) and "service_tier" not in call.body
        assert not list(marks.iterdir()) and not files_with(box, "port 8080")


@pytest.mark.parametrize(
    "refusal",
    [
        Raw(
            400,
            {"detail": "The 'gpt-6-luna' model is not supported when using Codex with a ChatGPT account."},
        ),
        script.UNKNOWN_MODEL,
    ],
)
def test_codex_names_a_model_that_the_login_lacks_and_asks_no_dearer_one(box, real_clients, refusal):
    with scripted_api(lambda _: refusal) as api, pytest.raises(ModelUnavailableError, match="model: NAME"):
        ask(codex_at(box, api))
    assert {call.model for call in api.calls} == {"gpt-6-luna"}


def extract_through_codex(box, api, cap, code):
    codex_at(box, api)
    box.env = clients.with_node(box.env) | {"SCRIPTED_KEY": KEY}
    box.configure(f"llm: {{provider: codex, codex_command: {LLM.codex_command}, max_dollars_per_day: {cap}}}")
    box.run("deposit", box.write("notes.md", f"- {NOTE}\n"))
    return box.json("extract", code=code)


def test_a_note_is_read_through_codex_and_counted_at_what_it_took(box, real_clients):
    with scripted_api(ScriptedReader(box).reply) as api:
        report = extract_through_codex(box, api, cap=1.3, code=0)
    assert box.contents() == {reworded(NOTE)} and 0 < report["llm_usage"]["dollars"] < 0.01


@pytest.mark.parametrize(("cap", "rules"), [(1.2, ""), (1.3, "Be brief.\n" * 2_000)])
def test_codexs_worst_case_has_the_longest_reply_and_the_file_that_it_adds(box, real_clients, cap, rules):
    # 128,000 tokens of reply are $1.28.
    box.write(box.home / ".codex/AGENTS.md", rules)
    with scripted_api(in_turn()) as api:
        report = extract_through_codex(box, api, cap, code=1)
    assert "max_dollars_per_day" in report["semantic_skip_reason"] and not api.calls
    unread = box.write("memory/new.md", "Payroll runs on Fridays.\n").parent
    assert box.json("audit", unread, "--estimate")["dollars"]["ceiling"] > 1.28 + 2e-6 * len(rules)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(script.TRUNCATED, "cut short"), (Raw(200, b"", (("content-type", "text/event-stream"),)), "broke off")],
)
def test_an_unfinished_reply_through_codex_counts_once_at_its_worst(box, real_clients, reply, cause):
    with scripted_api(lambda _: reply) as api:
        report = extract_through_codex(box, api, cap=30, code=1)
    assert len(api.calls) == 1 and cause in report["semantic_skip_reason"]
    assert report["llm_usage"]["dollars"] == pytest.approx(1.28, abs=0.01)


def test_a_config_that_codex_cannot_read_is_named(box, real_clients):
    with scripted_api(in_turn()) as api, pytest.raises(ModelUnavailableError, match="config"):
        to = codex_at(box, api)
        path = box.home / ".codex/config.toml"
        path.write_text(path.read_text() + "\n[broken")
        ask(to)


AT_THE_LIMIT = script.Fault(
    script.messages_error(429, "rate_limit_error", "This request would exceed your account's rate limit."),
    Raw(429, {"error": {"type": "usage_limit_reached", "plan_type": "plus"}}),
)
TOO_LONG = script.TOO_LONG._replace(
    chat=script.chat_error(400, "invalid_request_error", "context_length_exceeded", "Too many tokens.")
)


@pytest.mark.parametrize(
    ("fault", "error", "cause"),
    [
        (script.BAD_KEY, ModelUnavailableError, "not logged in. Run: .* login"),
        (AT_THE_LIMIT, ModelUnavailableError, "usage limit. Wait"),
        (script.NO_CREDIT, ModelUnavailableError, "no credit"),
        (script.OVERLOADED, ModelUnavailableError, "overloaded"),
        (script.UNKNOWN_MODEL, ModelUnavailableError, "no model"),
        (TOO_LONG, RequestRejectedError, "too long"),
    ],
)
def test_a_fault_behind_a_client_is_named(box, client_at, fault, error, cause):
    with scripted_api(lambda _: fault) as api, pytest.raises(error, match=cause):
        ask(client_at(box, api))


def test_a_reply_that_is_cut_short_takes_one_request_and_keeps_its_usage(box, client_at):
    with scripted_api(lambda _: script.TRUNCATED) as api:
        reply = ask(client_at(box, api))
    assert (reply.stop, reply.usage.output, len(api.calls)) == ("truncated", REQUEST.max_tokens, 1)


def test_a_refusal_behind_a_client_keeps_its_usage(box, client_at):
    with scripted_api(lambda _: script.REFUSED) as api:
        reply = ask(client_at(box, api))
    assert reply.stop == "refused" and reply.usage.output


def test_claude_bills_a_key_only_when_it_is_named(box, real_clients):
    with scripted_api(in_turn(FOUND)) as api:
        to = claude_at(box, api)
        os.environ["ANTHROPIC_API_KEY"] = os.environ.pop("ANTHROPIC_AUTH_TOKEN")
        with pytest.raises(ModelUnavailableError, match=r"auth login.*api_key_env"):
            ask(to)
        assert not api.calls
        assert ask(to._replace(api_key_env="ANTHROPIC_API_KEY")).stop == "end"


def test_codex_bills_its_login_unless_a_key_is_named(box, real_clients):
    box.write(box.home / ".codex/auth.json", json.dumps({"OPENAI_API_KEY": "dummy-login"}))
    with scripted_api(lambda _: FOUND) as api:
        to = codex_at(box, api, login={"requires_openai_auth": True})
        os.environ.update(CODEX_API_KEY="dummy-shell", OPENAI_API_KEY="dummy-shell", MODEL_KEY="dummy-named")
        ask(to)
        ask(to._replace(api_key_env="MODEL_KEY"))
    assert [call.headers["authorization"] for call in api.calls] == [
        "Bearer dummy-login",
        "Bearer dummy-named",
    ]


def wrapper(box, text, provider="claude", **changes):
    path = box.write("wrapper", f"#!/bin/sh\n{text}\n")
    path.chmod(0o700)
    return Route(provider, "some-model", command=str(path), **changes)


@pytest.mark.parametrize("provider", ["claude", "codex"])
def test_a_command_that_is_missing_or_old_is_named(box, provider):
    with pytest.raises(ModelUnavailableError, match=f"no command.*llm.{provider}_command"):
        ask(Route(provider, "some-model", command=str(box.root / "absent")))
    with pytest.raises(ModelUnavailableError, match="unknown option"):
        ask(wrapper(box, "echo unknown option >&2; exit 1", provider))


def test_a_command_that_is_something_else_is_named(box):
    with pytest.raises(RequestRejectedError, match="format"):
        ask(wrapper(box, "echo hello"))


def test_the_command_is_marked_as_nested_and_starts_in_an_empty_folder(box):
    printing = f"""echo Starting; printf '{{"is_error": false, "result": "%s"}}' "${NESTED}$(ls -A)" """
    assert ask(wrapper(box, printing)).text == "1"


def test_a_command_is_killed_at_the_timeout(box):
    with pytest.raises(ModelUnavailableError, match="no reply"):
        ask(wrapper(box, "sleep 600", timeout_seconds=0.2))


@pytest.mark.parametrize("steps", [1, 2, 10])
def test_a_command_is_killed_however_early_the_call_is_cancelled(box, steps):
    noted = box.root / "pid"

    async def cancelled():
        call = asyncio.create_task(complete(wrapper(box, f"sleep 600 & echo $$ > {noted}; wait"), REQUEST))
        for _ in range(steps):
            await asyncio.sleep(0)
        # This holds the loop, so the call gets no further while the command starts its child.
        wait_until(lambda: noted.exists() and noted.read_text())
        call.cancel()
        await call

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cancelled())
    with pytest.raises(ProcessLookupError):
        os.kill(int(noted.read_text()), 0)
