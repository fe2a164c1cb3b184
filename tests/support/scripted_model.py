"""A stand-in for the Messages API on loopback. It records what the real Claude Code would send a model."""

import json
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.support import clients
from tests.support.web import serving

_ALLOWED = "mcp__particles,mcp__plugin_particles_particles,Bash,Edit,Read"


def claude_session(box, project, prompt, *tool_calls):
    """Run `claude -p`. The model makes each (name, input) call in turn. Returns the request bodies."""
    script = list(tool_calls)
    return claude_run(box, project, prompt, lambda _: script.pop(0) if script else None)[0]


def claude_run(box, project, prompt, next_call, allowed=_ALLOWED):
    """The model makes the call `next_call(request)`, or ends its turn. Returns the requests and events."""
    with streaming(lambda request: model_reply(next_call(request))) as (url, requests):
        options = ("--allowedTools", allowed, "--output-format", "stream-json", "--verbose")
        # An editor's session would otherwise start in auto mode, which the scripted server cannot serve.
        options += ("--permission-mode", "default")
        # As an editor starts it. A script's session would give no rules, lessons or handoff.
        env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_AUTH_TOKEN": "dummy"}
        env["CLAUDE_CODE_ENTRYPOINT"] = "claude-vscode"
        printed = clients.run(box, "claude", "-p", prompt, *options, cwd=project, env=env)
    return requests, [json.loads(line) for line in printed.split("\n") if line]


def once_offered(name, arguments):
    """A model that calls this MCP tool once, and idles until its server has connected."""
    script, idling = [(name, arguments)], [("Bash", {"command": "sleep 0.5"})] * 120

    def next_call(request):
        if not script or not idling:
            return None
        return script.pop() if name in json.dumps(request) else idling.pop()

    return next_call


def last_result(requests):
    """The text of the last tool result that the model was sent."""
    blocks = (block for message in requests[-1]["messages"] for block in message["content"])
    content = [one["content"] for one in blocks if isinstance(one, dict) and one["type"] == "tool_result"][-1]
    return content if isinstance(content, str) else content[0]["text"]


@contextmanager
def streaming(reply):
    """Answers each JSON request with the events of `reply(request)`. Gives its URL and the requests."""
    requests = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(request := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            events = reply(request)
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in events:
                self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    with serving(Model) as url:
        yield url, requests


def model_reply(tool_call):
    unique = uuid.uuid4().hex
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if tool_call:
        block = {"type": "tool_use", "id": f"toolu_{unique}", "name": tool_call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(tool_call[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{unique}", "type": "message", "role": "assistant", "model": "scripted"}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "tool_use" if tool_call else "end_turn"},
            "usage": usage,
        },
        {"type": "message_stop"},
    ]
