"""The real OpenCode against a scripted model, driven through the server that its own interfaces talk to."""

import json
import os
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

from tests.support import clients

_SWITCHED_OFF = ("MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
_OPENER = build_opener(ProxyHandler({}))


def environment(box, project, model_url, **settings):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": model_url, "apiKey": "dummy"},
        "models": {"m": {"tool_call": True}},
    }
    config = {"share": "disabled", "snapshot": False, "model": "fake/m", "provider": {"fake": provider}}
    # It would otherwise spend long on fetching a package for the authors of plugins, which ours does not use.
    (box.home / ".config/opencode/node_modules").mkdir(parents=True, exist_ok=True)
    locked = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
    box.write(box.home / ".config/opencode/package-lock.json", json.dumps(locked))
    return box.env | {
        **{f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF},
        "OPENCODE_CONFIG_CONTENT": json.dumps(config | settings),
        "npm_config_offline": "true",
        "PWD": str(project),
    }


class OpenCode:
    def __init__(self, url):
        self.url, self.toasts = url, []

    def post(self, path, **body):
        request = Request(self.url + path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        with _OPENER.open(request, timeout=280) as response:
            return json.load(response)

    def say(self, session, text, *parts):
        """Send a prompt, and give the last message of the reply."""
        return self.post(f"/session/{session}/message", parts=[{"type": "text", "text": text}, *parts])[
            "info"
        ]

    def watch_toasts(self, stream):
        with stream, suppress(Exception):
            for line in stream:
                if b'"tui.toast.show"' in line:
                    self.toasts.append(json.loads(line.removeprefix(b"data:"))["properties"]["message"])


@contextmanager
def opencode_in(box, project, model_url, **settings):
    command = [clients.BIN / "opencode", "serve", "--hostname", "127.0.0.1", "--port", "0"]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    env = environment(box, project, model_url, **settings)
    with subprocess.Popen(command, cwd=project, env=env, start_new_session=True, **streams) as process:
        try:
            client = OpenCode(next(line for line in process.stdout if "listening on" in line).split()[-1])
            events = _OPENER.open(f"{client.url}/event", timeout=280)
            threading.Thread(target=client.watch_toasts, args=(events,), daemon=True).start()
            yield client
        finally:
            os.killpg(process.pid, signal.SIGKILL)
