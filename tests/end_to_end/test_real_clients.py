"""The real Claude Code and MCP Inspector. Only the language model is scripted."""

import json
import subprocess

import pytest

from tests.support import clients
from tests.support.sandbox import PARTICLES
from tests.support.scripted_model import claude_run, claude_session, last_result, once_offered

pytestmark = pytest.mark.usefixtures("real_clients")

RULE = "Always run the schema linter before you commit a migration."
QUERY = ("mcp__particles__query", {"question": "What should happen before committing a migration?"})


def tool_result(requests):
    return json.JSONDecoder().raw_decode(last_result(requests))[0]


def test_a_rule_stated_in_one_session_reaches_the_next(box, model, shop, blog):
    box.run("init", "claude-code")

    first = claude_session(box, shop, f"Add a migration for the orders table. {RULE}")
    second, _ = claude_run(box, shop, "Hello again", once_offered(*QUERY))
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


def test_after_init_the_tools_need_no_permission_of_the_users(box, shop):
    def asked():
        requests, _ = claude_run(box, shop, "Hello", once_offered(*QUERY), allowed="Bash")
        box.wait_for_worker()
        return last_result(requests)

    box.run("init", "claude-code")
    box.run("remember", RULE)
    assert RULE in asked()

    settings = json.loads((file := box.claude / "settings.json").read_text())
    file.write_text(json.dumps(settings | {"permissions": {}}))
    assert "permission" in asked()


def test_a_project_install_works_from_an_awkward_path(box):
    project = box.repository("Ana María/tools (x86)/订单 😀")
    (command := project.parent / "my particles").symlink_to(PARTICLES)
    box.env["CLAUDE_CONFIG_DIR"] = str(box.root / "claude config")
    box.run("init", "claude-code", "--project", "--store", "work", "--command", command, cwd=project)
    folder = box.json("doctor", "--store", "work", cwd=project)["checks"]
    memory = next(check["detail"] for check in folder if check["name"] == "memory directory")
    box.write(f"{memory}/notes.md", "Příliš žluťoučký kůň je maskot projektu.\n")

    first = claude_session(box, project, RULE)
    second, _ = claude_run(box, project, "Je ten kůň pořád maskot projektu?", once_offered(*QUERY))
    box.wait_for_worker()

    assert memory in json.dumps(first[0], ensure_ascii=False), (
        "Claude Code names its memory directory otherwise."
    )
    assert "Příliš žluťoučký kůň" in json.dumps(second[0], ensure_ascii=False)
    assert tool_result(second)["results"][0]["content"] == RULE
    assert box.git(project, "status", "--porcelain") == ""


def test_each_nested_rule_reaches_the_model_once_from_the_client_or_from_us(box, shop):
    rules = {
        "web/CLAUDE.md": "Never use inline styles.",
        "web/AGENTS.md": "Always name components in Czech.",
        ".claude/rules/ts.md": "---\npaths: '*.ts'\n---\nNever use default exports.",
    }
    for name, text in {**rules, "CLAUDE.md": "# Shop", "api/CLAUDE.md": RULE, "web/a.ts": "old"}.items():
        box.write(shop / name, text)
    box.run("init", "claude-code", cwd=shop)
    file = {"file_path": str(shop / "web/a.ts")}

    edit = ("Edit", file | {"old_string": "old", "new_string": "new"})
    sent = json.dumps(claude_session(box, shop, "Hello", ("Read", file), edit)[-1])
    box.wait_for_worker()

    assert [sent.count(text.split("\n")[-1]) for text in (*rules.values(), RULE)] == [1, 1, 1, 0]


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
