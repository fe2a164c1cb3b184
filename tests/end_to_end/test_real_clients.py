"""The real Claude Code and MCP Inspector. Only the language model is scripted."""

import json
import subprocess

import pytest

from tests.support import clients
from tests.support.sandbox import PARTICLES
from tests.support.scripted_model import claude_session

pytestmark = pytest.mark.usefixtures("real_clients")

RULE = "Always run the schema linter before you commit a migration."
QUERY = ("mcp__particles__query", {"question": "What should happen before committing a migration?"})
# Under -p, Claude Code waits only two seconds for a server. A real model takes longer than that to reply.
PAUSE = ("Bash", {"command": "sleep 4"})


def tool_result(requests):
    blocks = [
        block
        for message in requests[-1]["messages"]
        for block in message["content"]
        if isinstance(block, dict)
    ]
    content = [block["content"] for block in blocks if block["type"] == "tool_result"][-1]
    return json.JSONDecoder().raw_decode(content if isinstance(content, str) else content[0]["text"])[0]


def test_a_rule_stated_in_one_session_reaches_the_next(box, model, shop, blog):
    box.run("init", "claude-code")

    first = claude_session(box, shop, f"Add a migration for the orders table. {RULE}")
    second = claude_session(box, shop, "Hello again", PAUSE, QUERY)
    elsewhere = claude_session(box, blog, "Hello")
    box.wait_for_worker()

    assert "<particles-memory>" not in json.dumps(first[0])
    assert f"- {RULE} [p-" in json.dumps(second[0])
    assert RULE not in json.dumps(elsewhere[0])
    best = tool_result(second)["results"][0]
    assert (best["content"], best["kind"]) == (RULE, "rule")
    with open(best["source"]["uri"].removeprefix("file://"), encoding="utf-8", newline="\n") as transcript:
        assert RULE in transcript.readlines()[best["source"]["line"] - 1]
    # The second session was shown the rule twice over, which is no new evidence for it.
    assert len(box.json("show", best["id"])["evidence"]) == 1
    assert box.contents() == {RULE}


def test_a_project_install_works_from_an_awkward_path(box):
    project = box.repository("Ana María/tools (x86)/订单 😀")
    (command := project.parent / "my particles").symlink_to(PARTICLES)
    box.env["CLAUDE_CONFIG_DIR"] = str(box.root / "claude config")
    box.run("init", "claude-code", "--project", "--store", "work", "--command", command, cwd=project)
    folder = box.json("doctor", "--store", "work", cwd=project)["checks"]
    memory = next(check["detail"] for check in folder if check["name"] == "memory directory")
    box.write(f"{memory}/notes.md", "Příliš žluťoučký kůň je maskot projektu.\n")

    first = claude_session(box, project, RULE)
    second = claude_session(box, project, "Hello again", PAUSE, QUERY)
    box.wait_for_worker()

    assert memory in json.dumps(first[0], ensure_ascii=False), (
        "Claude Code names its memory directory otherwise."
    )
    assert "Příliš žluťoučký kůň" in json.dumps(second[0], ensure_ascii=False)
    assert tool_result(second)["results"][0]["content"] == RULE
    assert box.git(project, "status", "--porcelain") == ""


def test_mcp_inspector_lists_and_calls_the_tools(box):
    def inspect(method, *options):
        command = [
            clients.BIN / "mcp-inspector",
            "--cli",
            PARTICLES,
            "mcp",
            "serve",
            "--method",
            method,
            *options,
        ]
        env = clients.with_node(box.env)
        result = subprocess.run(
            command, env=env, cwd=box.root, stdin=subprocess.DEVNULL, capture_output=True, timeout=120
        )
        assert result.returncode == 0, result
        return json.loads(result.stdout)

    assert {"query", "particle_assert"} <= {tool["name"] for tool in inspect("tools/list")["tools"]}
    inspect("tools/call", "--tool-name", "particle_assert", "--tool-arg", f"content={RULE}")
    found = inspect("tools/call", "--tool-name", "query", "--tool-arg", "question=schema linter", "top_k=3")
    assert [result["content"] for result in found["structuredContent"]["results"]] == [RULE]
