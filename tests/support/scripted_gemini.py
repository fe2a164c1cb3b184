"""A stand-in for the Gemini API on loopback. It records what the real Gemini CLI would send a model."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.support.web import serving

_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "model": {"name": "gemini-2.5-flash"},
}
_VARIABLES = {
    "GEMINI_API_KEY": "dummy",
    "GEMINI_CLI_TRUST_WORKSPACE": "true",
    # It would otherwise start a second time, with more memory.
    "GEMINI_CLI_NO_RELAUNCH": "true",
}


@contextmanager
def scripted_gemini(box, *script):
    """A model that says each text or makes each (name, arguments) call in turn, and then says "Done."

    Gives the variables to start Gemini CLI with, and the request bodies.
    """
    steps, requests = list(script), []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            body = json.dumps(_reply(steps.pop(0) if steps else "Done."))
            self.send_response(200)
            self.end_headers()
            self.wfile.write((f"data: {body}\n\n" if self.path.endswith("alt=sse") else body).encode())

    path = box.home / ".gemini/settings.json"
    box.write(path, json.dumps(json.loads(path.read_text()) | _SETTINGS))
    with serving(Model) as url:
        yield _VARIABLES | {"GOOGLE_GEMINI_BASE_URL": url}, requests


def _reply(step):
    part = {"text": step} if isinstance(step, str) else {"functionCall": {"name": step[0], "args": step[1]}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    # A history is compressed only if that makes it smaller.
    return {"candidates": [candidate], "usageMetadata": {"promptTokenCount": 50_000}}
