"""A stand-in on loopback for the Messages API, chat completions and Responses, with their faults."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

from tests.support.web import serving


class Call(NamedTuple):
    system: str
    prompt: str
    model: str
    max_tokens: int | None
    schema: dict | None
    body: dict
    headers: dict
    path: str


class Api(NamedTuple):
    url: str
    calls: list


class Raw(NamedTuple):
    """A response as it goes on the wire. A body that is not bytes is sent as JSON."""

    status: int
    body: object
    headers: tuple = ()


class Fault(NamedTuple):
    messages: Raw
    chat: Raw


class Stopped(NamedTuple):
    """A reply's text, and why it ended in the words of each API."""

    text: str
    stop_reason: str = "end_turn"
    finish_reason: str = "stop"


def messages_error(status, kind, message, headers=()):
    body = {"type": "error", "error": {"type": kind, "message": message}, "request_id": "req_scripted"}
    return Raw(status, body, headers)


def chat_error(status, kind, code, message, headers=()):
    return Raw(status, {"error": {"message": message, "type": kind, "param": None, "code": code}}, headers)


def rate_limited(retry_after):
    wait = (("retry-after", str(retry_after)),)
    return Fault(
        messages_error(429, "rate_limit_error", "This request would exceed your rate limit.", wait),
        chat_error(429, "requests", "rate_limit_exceeded", "Rate limit reached for requests.", wait),
    )


RATE_LIMITED = rate_limited(0)
# The real services need not send this header with an overload. It spares tests the backoff.
_AT_ONCE = (("retry-after", "0"),)
OVERLOADED = Fault(
    messages_error(529, "overloaded_error", "Overloaded", _AT_ONCE),
    chat_error(503, "server_error", None, "The engine is currently overloaded.", _AT_ONCE),
)
BAD_KEY = Fault(
    messages_error(401, "authentication_error", "invalid x-api-key"),
    chat_error(401, "invalid_request_error", "invalid_api_key", "Incorrect API key provided."),
)
NO_CREDIT = Fault(
    messages_error(
        400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."
    ),
    chat_error(429, "insufficient_quota", "insufficient_quota", "You exceeded your current quota."),
)
UNKNOWN_MODEL = Fault(
    messages_error(404, "not_found_error", "model: unknown"),
    chat_error(404, "invalid_request_error", "model_not_found", "The model does not exist."),
)
TOO_LONG = Fault(
    messages_error(400, "invalid_request_error", "prompt is too long: 250000 tokens > 200000 maximum"),
    chat_error(400, "invalid_request_error", "context_length_exceeded", "Please reduce the messages."),
)
TRUNCATED = Stopped('{"claims": [{"content": "The serv', "max_tokens", "length")
REFUSED = Stopped("I can't help with that.", "refusal")
HANGS_UP = Raw(0, b"")


@contextmanager
def scripted_api(answer):
    """`answer(call)` gives a dict or a str as the reply's text, or a `Fault`, `Stopped` or `Raw`.

    What `answer` raises is raised again when the block ends.
    """
    calls, raised = [], []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            headers = {name.lower(): value for name, value in self.headers.items()}
            calls.append(call := _call(body, headers, self.path))
            try:
                response = _response(call, answer(call))
            except Exception as error:
                raised.append(error)
                response = Raw(400, b"The script failed.")
            if response is HANGS_UP:
                return
            sent = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
            self.send_response(response.status)
            usual = {"content-type": "application/json", "content-length": len(sent)}
            for name, value in (usual | dict(response.headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(sent)

    with serving(Model) as url:
        try:
            yield Api(url, calls)
        finally:
            if raised:
                raise raised[0]


def _text(content):
    return content if isinstance(content, str) else "\n".join(block.get("text", "") for block in content)


def _call(body, headers, path):
    def said(role):
        messages = body.get("messages") or body["input"]
        return "\n".join(_text(one.get("content", [])) for one in messages if one.get("role") == role)

    form = body.get("output_config", {}).get("format") or body.get("response_format", {}).get("json_schema")
    form = form or body.get("text", {}).get("format") or _output_tool(body)
    system = _text(body.get("system") or body.get("instructions", "")) or said("system") or said("developer")
    limit = body.get("max_tokens", body.get("max_completion_tokens"))
    return Call(system, said("user"), body["model"], limit, form and form["schema"], body, headers, path)


def _output_tool(body):
    """Claude Code asks for structured output as the input of a tool."""
    tools = (tool for tool in body.get("tools", ()) if tool.get("name") == "StructuredOutput")
    return next(({"schema": tool["input_schema"]} for tool in tools), None)


def _response(call, answer):
    chat = "/messages" not in call.path
    uses_tool = isinstance(answer, dict) and _output_tool(call.body)
    if isinstance(answer, Raw):
        return answer
    if isinstance(answer, Fault):
        return answer.chat if chat else answer.messages
    if not isinstance(answer, Stopped):
        answer = Stopped(answer if isinstance(answer, str) else json.dumps(answer))
    tokens = len(call.system + call.prompt) // 4 + 1, len(answer.text) // 4 + 1
    if call.path.endswith("/responses"):
        return _events(_responses_events(answer, *tokens))
    if chat:
        return Raw(200, _completion(call, answer, *tokens))
    message = _message(call, answer, *tokens)
    return _streamed(call, message, uses_tool) if call.body.get("stream") else Raw(200, message)


def _completion(call, answer, sent, written):
    said = {"content": answer.text, "refusal": None}
    if answer.stop_reason == "refusal":
        said = {"content": None, "refusal": answer.text}
    return {
        "id": "chatcmpl-scripted",
        "object": "chat.completion",
        "model": call.model,
        "choices": [
            {"index": 0, "message": {"role": "assistant"} | said, "finish_reason": answer.finish_reason}
        ],
        "usage": {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written},
    }


def _message(call, answer, sent, written):
    uncached = {"cache_creation_input_tokens": 0, "cache_read_input_tokens": 0}
    return {
        "id": "msg_scripted",
        "type": "message",
        "role": "assistant",
        "model": call.model,
        "content": [{"type": "text", "text": answer.text}],
        "stop_reason": answer.stop_reason,
        "stop_sequence": None,
        "usage": {"input_tokens": sent, "output_tokens": written} | uncached,
    }


def _responses_events(answer, sent, written):
    if answer.stop_reason != "end_turn":
        reason = "content_filter" if answer.stop_reason == "refusal" else "max_output_tokens"
        return {"response.incomplete": {"response": {"id": "resp", "incomplete_details": {"reason": reason}}}}
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": answer.text}]}
    usage = {"input_tokens": sent, "output_tokens": written, "total_tokens": sent + written}
    return {
        "response.output_item.done": {"item": item},
        "response.completed": {"response": {"id": "resp", "usage": usage}},
    }


def _streamed(call, message, uses_tool):
    text = message["content"][0]["text"]
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": text}
    if uses_tool:
        block = {"type": "tool_use", "id": "toolu_scripted", "name": "StructuredOutput", "input": {}}
        delta, message["stop_reason"] = {"type": "input_json_delta", "partial_json": text}, "tool_use"
    if message["stop_reason"] == "max_tokens":
        message["usage"]["output_tokens"] = call.max_tokens
    events = {
        "message_start": {"message": message | {"content": [], "stop_reason": None}},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": message["stop_reason"]}, "usage": message["usage"]},
        "message_stop": {},
    }
    return _events(events)


def _events(events):
    lines = (f"event: {kind}\ndata: {json.dumps({'type': kind} | one)}\n\n" for kind, one in events.items())
    return Raw(200, "".join(lines).encode(), (("content-type", "text/event-stream"),))
