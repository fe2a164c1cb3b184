"""A server that offers nothing, for a plugin that gives way to `init` or is still being installed.

Exiting or keeping the client waiting will not do: Claude Code reports a server that fails, and does not
start it in the next sessions either. `bin/plugin` runs this file before anything is installed, so it
imports only the standard library, and not the SDK.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from typing import IO, Any

MAX_MESSAGE_BYTES = 10_000_000
_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
_KINDS = ("tools", "prompts", "resources")
_RESULTS: dict[str, dict[str, Any]] = {
    "ping": {},
    "resources/templates/list": {"resourceTemplates": []},
    **{f"{kind}/list": {kind: []} for kind in _KINDS},
}


class StandIn:
    def __init__(self) -> None:
        self._handshake: list[bytes] = []
        self._greeted = threading.Event()
        self._turn = threading.Lock()
        self._successor: IO[bytes] | None = None

    def run(self) -> None:
        # A longer line comes in pieces: none parses here, and a successor gets them all and refuses it.
        while line := sys.stdin.buffer.readline(MAX_MESSAGE_BYTES):
            with self._turn:
                if self._successor:
                    _write(self._successor, line)
                else:
                    self._answer(line)

    def hand_over(self, ready: str, command: list[str]) -> None:
        """Once the file `ready` exists, start `command` and let it serve the same connection."""
        self._greeted.wait()
        while not os.path.exists(ready):
            time.sleep(0.25)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdin and server.stdout
            _write(server.stdin, self._handshake[0])
            if not server.stdout.readline():
                os._exit(1)
            _write(server.stdin, self._handshake[-1])
            with self._turn:
                self._successor = server.stdin
                for kind in _KINDS:
                    _send(method=f"notifications/{kind}/list_changed")
            for line in server.stdout:
                _write(sys.stdout.buffer, line)
        os._exit(server.returncode)

    def _answer(self, line: bytes) -> None:
        try:
            message = json.loads(line)
            method = str(message["method"])
        except (ValueError, TypeError, KeyError, RecursionError):
            return
        if method in ("initialize", "notifications/initialized"):
            self._handshake.append(line)
        if "id" not in message:
            if method == "notifications/initialized":
                self._greeted.set()
        elif method == "initialize":
            _send(id=message["id"], result=_greeting(message.get("params")))
        elif method in _RESULTS:
            _send(id=message["id"], result=_RESULTS[method])
        else:
            _send(id=message["id"], error={"code": -32601, "message": "Method not found"})


def _greeting(hello: object) -> dict[str, Any]:
    asked = hello.get("protocolVersion") if isinstance(hello, dict) else None
    return {
        "protocolVersion": asked if asked in _VERSIONS else _VERSIONS[-1],
        "capabilities": {kind: {"listChanged": True} for kind in _KINDS},
        "serverInfo": {"name": "particles", "version": "stand-in"},
    }


def _send(**message: object) -> None:
    _write(sys.stdout.buffer, json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")


def _write(stream: IO[bytes], line: bytes) -> None:
    stream.write(line)
    stream.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    stand_in = StandIn()
    threading.Thread(target=stand_in.hand_over, args=(sys.argv[1], sys.argv[2:]), daemon=True).start()
    stand_in.run()
    # The real server, if there is one by now, ends when its stdin closes.
    os._exit(0)
