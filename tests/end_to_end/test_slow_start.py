"""A server that starts after the real clients have given up on `server/discover`."""

import pytest

from tests.support import clients
from tests.support.copilot import offline
from tests.support.sandbox import PARTICLES
from tests.support.scripted_chat import chatting
from tests.support.scripted_codex import codex_session, last_output, tool

pytestmark = pytest.mark.usefixtures("real_clients")


@pytest.fixture
def slow(box):
    script = box.write("slow/particles", f'#!/bin/sh\n[ "$1" != mcp ] || sleep 15\nexec "{PARTICLES}" "$@"\n')
    script.chmod(0o755)
    return script


def test_codex_opens_and_has_the_tools(box, shop, slow):
    box.run("init", "codex", "--command", slow)

    assert "search_mode" in last_output(codex_session(box, shop, "Look.", tool("memory_status")))
    box.wait_for_worker()


def test_copilot_has_the_tools(box, shop, slow):
    box.run("init", "copilot", "--command", slow)

    with chatting(("particles-memory_status", {})) as (url, requests):
        clients.run(box, "copilot", "-p", "Look.", "--allow-all-tools", cwd=shop, env=offline(url))
    box.wait_for_worker()

    assert "search_mode" in requests[-1]["messages"][-1]["content"]
