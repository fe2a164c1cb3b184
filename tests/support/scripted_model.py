"""A stand-in for the Messages API on loopback. It records what the real Claude Code would send a model."""

import json
import subprocess
from http.server import BaseHTTPRequestHandler

from tests.support import clients
from tests.support.web import serving


def claude_session(box, project, prompt, *tool_calls):
    """Run `claude -p`. The model makes each (name, input) call in turn. Returns the request bodies."""
    requests, script = [], list(tool_calls)

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in _reply(len(requests), script.pop(0) if script else None):
                self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    with serving(Model) as url:
        switched_off = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY")
        switched_off += ("DISABLE_AUTOUPDATER", "DISABLE_ERROR_REPORTING")
        env = clients.with_node(box.env) | dict.fromkeys(switched_off, "1")
        env |= {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "dummy"}
        command = [clients.BIN / "claude", "-p", prompt, "--allowedTools", "mcp__particles"]
        result = subprocess.run(
            command, cwd=project, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=180
        )
    assert result.returncode == 0, result
    return requests


def _reply(number, tool_call):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if tool_call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": tool_call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(tool_call[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted"}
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
