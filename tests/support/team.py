"""Engines on a real database, and the people who use them."""

import http.client
import json
from contextlib import closing

from tests.support.postgres import free_port
from tests.support.sandbox import Sandbox

SHOP, BLOG = "example.com/acme/shop", "example.com/acme/blog"


class Replica:
    """It keeps its port when it is started again."""

    def __init__(self, operator):
        self._operator = operator
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in (said := self.log()), said

    def start(self):
        with open(self._operator.root / f"{self.port}.log", "a") as log:
            self._process = self._operator.start("engine", "serve", "--port", self.port, stderr=log)
        assert self._process.stdout.readline().decode().strip() == self.url, self.log()

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdin.close()
        self._process.stdout.close()

    def log(self):
        return (self._operator.root / f"{self.port}.log").read_text()

    def request(self, path, token=None, body=None, method="POST", **headers):
        """The status and the text."""
        headers |= {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)) as connection:
            connection.request(
                method, path, body if isinstance(body, bytes | None) else json.dumps(body), headers
            )
            response = connection.getresponse()
            return response.status, response.read().decode()

    def rpc(self, token, method, project=None, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.request(f"/mcp?project={project}" if project else "/mcp", token, message)

    def call(self, token, tool, project=None, **arguments):
        status, text = self.rpc(token, "tools/call", project, name=tool, arguments=arguments)
        assert status == 200 and "structuredContent" in text, text
        return json.loads(text)["result"]["structuredContent"]


def operator_at(root, url, config="", embeddings=False):
    box = Sandbox(root, embeddings, forks=True)
    box.env["PARTICLES_DATABASE_URL"] = url
    box.configure(config)
    return box


def token_for(operator, person, *options):
    return operator.json("engine", "token", "create", person, *options)["token"]


def member(operator, replica, person, *options, shares=True):
    """Their machine, with clones of both projects."""
    box = Sandbox(operator.root / person / str(free_port()), forks=True)
    box.token = token_for(operator, person, *options)
    box.env |= {"PARTICLES_ENGINE_URL": replica.url, "PARTICLES_ENGINE_TOKEN": box.token}
    box.configure(f"claude_code: {{harvest: {{allow_remote: {shares}}}}}")
    box.shop, box.blog = (
        box.repository(name, f"git@example.com:acme/{name}.git") for name in ("shop", "blog")
    )
    return box
