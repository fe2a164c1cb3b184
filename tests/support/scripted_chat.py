"""A stand-in on loopback for chat completions with tool calls. It records what a client sends its model."""

import json
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.support.web import serving


@contextmanager
def chatting(*script):
    """Gives the API's base URL, and the requests that offered tools. Others, as for a title, get "Done.".

    The model takes each step in turn: a (name, arguments) to call, a text to end its turn with, or a function
    of the request that gives either. After the last it says "Done.".
    """
    steps, requests = list(script), []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            step = "Done."
            if request.get("tools"):
                requests.append(request)
                step = steps.pop(0) if steps else step
            kind, body = _reply(request, step(request) if callable(step) else step)
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body.encode())

    with serving(Model) as url:
        yield f"{url}/v1", requests


def _reply(request, step):
    unique = uuid.uuid4().hex
    message, reason = {"role": "assistant", "content": step}, "stop"
    if not isinstance(step, str):
        function = {"name": step[0], "arguments": json.dumps(step[1])}
        call = {"index": 0, "id": f"call_{unique}", "type": "function", "function": function}
        message, reason = message | {"content": None, "tool_calls": [call]}, "tool_calls"
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    reply = {"id": f"chatcmpl-{unique}", "created": 1, "model": request["model"], "usage": usage}
    choice = {"index": 0, "finish_reason": reason}
    if not request.get("stream"):
        whole = reply | {"object": "chat.completion", "choices": [choice | {"message": message}]}
        return "application/json", json.dumps(whole)
    chunk = reply | {"object": "chat.completion.chunk", "choices": [choice | {"delta": message}]}
    return "text/event-stream", f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
