"""A minimal MCP client over a real pipe. Any line on stdout that is not JSON-RPC fails the caller."""

import itertools
import json
import subprocess


def started(command, env, cwd, stderr=None):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr or subprocess.DEVNULL}
    return subprocess.Popen(command, env=env, cwd=cwd, start_new_session=True, **pipes)


class StdioClient:
    def __init__(self, command, env, cwd):
        self._greet(started(command, env, cwd))

    @classmethod
    def of(cls, process):
        (client := cls.__new__(cls))._greet(process)
        return client

    def _greet(self, process):
        self.process = process
        self._ids = itertools.count(1)
        hello = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "test", "version": "1"},
        }
        self.greeting = self.request("initialize", **hello)
        self.send({"method": "notifications/initialized"})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.process.communicate(timeout=30)
        except (subprocess.TimeoutExpired, ValueError):
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()

    def send(self, message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def receive(self):
        if not (line := self.process.stdout.readline()):
            raise ConnectionError("The server has gone.")
        message = json.loads(line)
        assert message["jsonrpc"] == "2.0"
        return message

    def request(self, method, **params):
        self.send({"id": (number := next(self._ids)), "method": method, "params": params})
        while (message := self.receive()).get("id") != number:
            pass
        return message.get("result") or message

    def raw_call(self, tool, **arguments):
        return self.request("tools/call", name=tool, arguments=arguments)

    def call(self, tool, **arguments):
        result = self.raw_call(tool, **arguments)
        assert "structuredContent" in result, result
        return result["structuredContent"]

    def error(self, tool, **arguments):
        result = self.raw_call(tool, **arguments)
        assert result.get("isError"), result
        return result["content"][0]["text"]
