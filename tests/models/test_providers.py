import asyncio
import json
import os
import socket
import sys
import threading
from contextlib import nullcontext
from typing import Literal

import httpx2
import pytest
from pydantic import BaseModel, Field

from particles_mcp.domain.llm.calls import (
    ModelRequest,
    ModelUnavailableError,
    RequestRejectedError,
    Route,
    UnansweredError,
    Usage,
)
from particles_mcp.models import openai
from particles_mcp.models.providers import complete
from tests.support import scripted_api as script
from tests.support.scripted_api import Raw, Stopped, chat_error, scripted_api

pytestmark = pytest.mark.usefixtures("box")


class Claim(BaseModel, extra="forbid"):
    content: str
    kind: Literal["fact", "rule"]
    confidence: float = Field(ge=0, le=1)


class Claims(BaseModel, extra="forbid"):
    claims: list[Claim]


KEY = "dummy-0123456789"
REQUEST = ModelRequest(
    "Find claims.", "The café's server listens on port 8080.", Claims.model_json_schema(), 32_000
)
FOUND = {"claims": [{"content": "Port 8080", "kind": "fact", "confidence": 1}]}


def route(provider, url, **changes):
    os.environ["MODEL_KEY"] = KEY
    base = url + "/v1" if provider == "openai" else url
    return Route(provider, "some-model", base, "MODEL_KEY", max_retries=2)._replace(**changes)


def ask(to, request=REQUEST):
    return asyncio.run(complete(to, request))


def in_turn(*answers):
    left = list(answers)
    return lambda _: left.pop(0)


def exchange(provider, *answers, **changes):
    with scripted_api(in_turn(*answers)) as api:
        return ask(route(provider, api.url, **changes)), api.calls


@pytest.fixture(params=["anthropic", "openai"])
def provider(request):
    return request.param


def test_a_reply_comes_back_with_its_usage(provider):
    reply, [call] = exchange(provider, FOUND)
    assert (json.loads(reply.text), reply.stop) == (FOUND, "end")
    assert reply.usage.input and reply.usage.output
    assert (call.prompt, call.model, call.max_tokens) == (REQUEST.prompt, "some-model", 32_000)
    assert call.system.startswith(REQUEST.system)
    assert call.schema["$defs"]["Claim"]["properties"]["kind"]["enum"] == ["fact", "rule"]
    assert KEY in call.headers.get("x-api-key", "") + call.headers.get("authorization", "")


def test_calls_run_at_once(provider):
    together = threading.Barrier(4, timeout=30)

    def answer(call):
        together.wait()
        return call.prompt

    async def several(to):
        return await asyncio.gather(*(complete(to, REQUEST._replace(prompt=one)) for one in "abcd"))

    with scripted_api(answer) as api:
        assert [reply.text for reply in asyncio.run(several(route(provider, api.url)))] == list("abcd")


def test_a_rate_limit_and_an_overload_that_pass_are_outlasted(provider):
    assert json.loads(exchange(provider, script.RATE_LIMITED, script.OVERLOADED, FOUND)[0].text) == FOUND


def test_the_wait_is_as_long_as_the_provider_asks(provider, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    exchange(provider, script.rate_limited(17), FOUND)
    assert list(filter(None, waits)) == [17]


@pytest.mark.parametrize(
    ("fault", "error", "cause", "calls"),
    [
        (script.RATE_LIMITED, ModelUnavailableError, "rate limit", 3),
        (script.rate_limited(7200), ModelUnavailableError, "rate limit", 1),
        (script.rate_limited("Fri, 01 Jan 2100 00:00:00 GMT"), ModelUnavailableError, "rate limit", 1),
        (script.OVERLOADED, ModelUnavailableError, "overloaded", 3),
        (script.BAD_KEY, ModelUnavailableError, "API key", 1),
        (script.NO_CREDIT, ModelUnavailableError, "no credit", 1),
        (Raw(402, b""), ModelUnavailableError, "no credit", 1),
        (script.UNKNOWN_MODEL, ModelUnavailableError, 'no model "some-model"', 1),
        (script.TOO_LONG, RequestRejectedError, "too long", 1),
        (Raw(413, b"<html>"), RequestRejectedError, "too long", 1),
        (Raw(400, {"error": {"message": "Odd role."}}), RequestRejectedError, "Odd role", 1),
        (Raw(400, {"error": {"message": f"Bad: {KEY}"}}), RequestRejectedError, "HTTP 400", 1),
        (Raw(422, {"error": f"Bad: {REQUEST.prompt}"}), RequestRejectedError, "HTTP 422", 1),
    ],
)
def test_a_fault_is_named_without_the_key_or_the_prompt(provider, fault, error, cause, calls):
    with scripted_api(lambda _: fault) as api, pytest.raises(error, match=cause) as raised:
        ask(route(provider, api.url))
    assert len(api.calls) == calls
    assert KEY not in str(raised.value) and "8080" not in str(raised.value)


@pytest.mark.parametrize("body", [b"", b"<html>", b'{"conte', b"\xff", [], {}, {"choices": [], "content": 3}])
def test_a_body_that_is_not_the_apis_is_rejected(provider, body):
    with pytest.raises(RequestRejectedError, match="format"):
        exchange(provider, Raw(200, body))


@pytest.mark.parametrize(
    ("answer", "stop"),
    [
        (script.TRUNCATED, "truncated"),
        (Stopped("{", "model_context_window_exceeded", "length"), "truncated"),
        (Stopped("{}", "schema_enforcement_failed", "length"), "truncated"),
        (script.REFUSED, "refused"),
    ],
)
def test_an_unfinished_reply_says_so_and_keeps_its_usage(provider, answer, stop):
    reply, _ = exchange(provider, answer)
    assert reply.stop == stop and reply.usage.input and reply.usage.output


def test_a_server_that_is_not_running_is_named(provider):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ModelUnavailableError, match=f"No connection to {address}") as raised:
            ask(route(provider, f"http://{address}", max_retries=0))
    assert not isinstance(raised.value, UnansweredError)


def test_a_request_whose_connection_is_lost_may_be_billed(provider):
    with pytest.raises(UnansweredError, match="was lost"):
        exchange(provider, script.HANGS_UP, FOUND)


def test_a_server_that_never_answers_is_given_up(provider):
    over = threading.Event()
    with scripted_api(lambda _: over.wait(30) and FOUND) as api:
        with pytest.raises(UnansweredError, match="no reply"):
            ask(route(provider, api.url, timeout_seconds=0.2))
        over.set()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"api_key_env": "UNSET_KEY"}, "no API key in UNSET_KEY"),
        ({"api_key_env": KEY}, "no API key in the variable named by api_key_env"),
        ({"base_url": "127.0.0.1/v1"}, "base_url"),
    ],
)
def test_a_wrong_setting_is_named(provider, changes, cause):
    with pytest.raises(ModelUnavailableError, match=cause):
        exchange(provider, **changes)


def test_half_a_surrogate_pair_does_not_stop_a_call(provider):
    with scripted_api(lambda call: call.prompt) as api:
        assert ask(route(provider, api.url), REQUEST._replace(prompt="cut \ud83d")).text == "cut ?"


def test_anthropic_caches_the_system_prompt_and_skips_thinking():
    blocks = [{"type": "thinking", "thinking": "Hm.", "signature": "x"}, {"type": "text", "text": "{}"}]
    usage = {
        "input_tokens": 1,
        "output_tokens": 2,
        "cache_read_input_tokens": 3,
        "cache_creation_input_tokens": 4,
    }
    with scripted_api(lambda _: Raw(200, {"content": blocks, "usage": usage})) as api:
        os.environ.update(ANTHROPIC_BASE_URL=api.url, ANTHROPIC_API_KEY=KEY)
        assert ask(Route("anthropic", "some-model")) == ("{}", Usage(1, 2, 3, 4), "end", "")
    [call] = api.calls
    assert call.body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert "maximum" not in call.schema["$defs"]["Claim"]["properties"]["confidence"]


def test_openais_key_goes_only_to_openai(monkeypatch):
    os.environ["OPENAI_API_KEY"] = "dummy-openai"
    with scripted_api(lambda _: FOUND) as api:
        ask(Route("openai", "some-model", api.url + "/v1/"))
        monkeypatch.setattr(openai, "_OPENAI", httpx2.URL(api.url + "/v1"))
        ask(Route("openai", "some-model"))
    assert [call.headers.get("authorization") for call in api.calls] == [None, "Bearer dummy-openai"]
    assert {call.path for call in api.calls} == {"/v1/chat/completions"}


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_a_local_model_is_not_reached_through_a_proxy(provider):
    with scripted_api(lambda _: FOUND) as proxy:
        os.environ["HTTP_PROXY"] = proxy.url
        assert exchange(provider, FOUND)[1] and not proxy.calls


NO_SCHEMA = chat_error(400, "invalid_request_error", None, "This response_format type is unavailable.")
OLD_NAME = chat_error(400, "invalid_request_error", None, "Unsupported parameter: 'max_tokens'.")


def test_parameters_that_a_server_rejects_are_changed_once():
    reply, calls = exchange("openai", NO_SCHEMA, OLD_NAME, FOUND)
    assert json.loads(reply.text) == FOUND
    assert calls[-1].body.keys() == {"model", "messages", "max_completion_tokens"}
    assert json.dumps(REQUEST.schema) in calls[-1].system
    with pytest.raises(RequestRejectedError):
        exchange("openai", NO_SCHEMA, NO_SCHEMA)


def test_a_limit_beyond_a_small_context_is_left_to_the_server():
    _, calls = exchange(
        "openai", chat_error(400, "BadRequestError", 400, "'max_tokens' is too large."), FOUND
    )
    assert [call.max_tokens for call in calls] == [32_000, None]


@pytest.mark.parametrize(
    "wrapping",
    ["%s", "```json\n%s\n```", "Here:\n```\n%s\n```\nDone.", "<think>{a}</think>\n%s", "Hm.</think>```%s```"],
)
def test_fences_and_reasoning_are_taken_off_a_reply(wrapping):
    text = json.dumps({"quote": "It prints </think> and ```json {}``` too."})
    assert exchange("openai", wrapping % text)[0].text == text


def test_chat_usage_counts_cached_tokens_apart_and_is_estimated_when_missing():
    body = {"choices": [{"message": {"content": json.dumps(FOUND)}, "finish_reason": "content_filter"}]}
    usage = {"prompt_tokens": 10, "completion_tokens": 2, "prompt_tokens_details": {"cached_tokens": 7}}
    assert exchange("openai", Raw(200, body | {"usage": usage}))[0][1:3] == (Usage(3, 2, 7), "refused")
    estimate = exchange("openai", Raw(200, body))[0].usage
    assert estimate.input and estimate.output


def test_the_sdk_is_imported_only_for_anthropic(box):
    code = (
        "import sys; from particles_mcp.models import providers, openai, claude_command, codex_command;"
        "assert 'anthropic' not in sys.modules"
    )
    box.run("-c", code, command=sys.executable)


def test_a_schema_that_llama_cpp_cannot_compile_is_left_to_the_prompt():
    failed = chat_error(400, "invalid_request_error", 400, "Failed to initialize samplers: std::exception")
    reply, calls = exchange("openai", failed, FOUND)
    assert json.loads(reply.text) == FOUND and not calls[-1].schema


@pytest.mark.parametrize(
    ("characters", "tokens_read", "is_cut"),
    [(17_000, 2_050, True), (18_000, 4_096, True), (40_000, 4_096, True), (18_000, 3_900, False)],
)
def test_a_reply_to_input_that_ollama_cut_is_not_taken(characters, tokens_read, is_cut):
    request = REQUEST._replace(prompt=(REQUEST.prompt * 1_000)[:characters] + " " * 20_000)
    body = {"choices": [{"message": {"content": "{}"}}], "system_fingerprint": "fp_ollama"}
    with (
        scripted_api(lambda _: Raw(200, body | {"usage": {"prompt_tokens": tokens_read}})) as api,
        pytest.raises(RequestRejectedError, match="OLLAMA_CONTEXT_LENGTH") if is_cut else nullcontext(),
    ):
        assert ask(route("openai", api.url), request).text == "{}"
