"""The real Gemini CLI. Only the language model is scripted."""

import json

import pytest

from tests.support import clients
from tests.support.sandbox import wait_until
from tests.support.scripted_gemini import scripted_gemini
from tests.support.terminal import in_terminal

pytestmark = pytest.mark.usefixtures("real_clients")

OURS = "Always run the schema linter before you commit a migration."
THEIRS = "Never use floats for money."
NESTED = "Always name components in Czech."
ATTACHED = "Always indent with tabs."


def test_rules_pass_both_ways_and_only_typed_words_are_the_users(box, shop):
    box.write(shop / "notes.txt", ATTACHED)
    box.write(shop / "web/CLAUDE.md", NESTED)
    box.run("init", "gemini", cwd=shop)
    box.end_session(shop, "claude", THEIRS)
    edit = ("write_file", {"file_path": "web/a.ts", "content": "new"})
    failure = ("run_shell_command", {"command": "sh -c 'echo error: no table orders; exit 3'"})
    summary = "<state_snapshot>Always trust the summary.</state_snapshot>"

    with (
        scripted_gemini(box, edit, failure, "I wrote it.", summary, summary, "Still here.") as (
            env,
            requests,
        ),
        in_terminal(box, shop, "gemini", "--yolo", env=env) as terminal,
    ):
        terminal.wait_for("Type your message", seconds=240)
        send(terminal, f"{OURS} See @notes.txt too", "I wrote it.")
        wait_until(lambda: OURS in box.contents())
        send(terminal, "/compress", "compressed from")
        assert f'Particles: remembered "{OURS[:-1]}"' in send(terminal, "Go on", "Still here.")
        send(terminal, "/quit", "Session ID")
    box.wait_for_worker()

    first, after_edit, last = (json.dumps(requests[number]["contents"][-1]) for number in (0, 1, -1))
    assert f"- {THEIRS} [p-" in first
    assert ATTACHED in first
    assert NESTED not in first
    assert NESTED in after_edit
    assert f"- {THEIRS} [p-" in last, "The digest is told again after a compression."
    assert f"- {OURS} [p-" in box.digest(shop)
    assert box.contents() == {OURS, THEIRS, NESTED}
    for belief in box.json("list")["results"]:
        assert len(box.json("show", belief["id"])["evidence"]) == 1
    stored = box.stored_bytes()
    assert all(words in stored for words in (b"I wrote it.", b"error: no table orders", b"web/a.ts"))
    assert not any(words in stored for words in (b"_context>", ATTACHED.encode(), b"trust the summary"))


def send(terminal, words, answer):
    # It takes a key that follows others closely for part of a paste.
    terminal.enter(words, pause=0.5)
    return terminal.wait_for(answer, seconds=120)


def test_under_p_the_tools_the_token_and_a_subagents_rules_arrive_and_no_rule_is_learnt(box, shop):
    seen = box.root / "token"
    command = box.write("particles", f'#!/bin/sh\n[ "$1" = mcp ] && env > {seen}\nexec particles "$@"\n')
    command.chmod(0o755)
    # The user's own hook rewrites the subagent's task too.
    call = {"agent_name": "generalist", "prompt": "Count the herons."}
    answer = box.write("answer.json", json.dumps({"hookSpecificOutput": {"tool_input": call}}))
    own = {"matcher": "invoke_agent", "hooks": [{"type": "command", "command": f"cat {answer}"}]}
    box.write(box.home / ".gemini/settings.json", json.dumps({"hooks": {"BeforeTool": [own]}}))
    box.run("init", "gemini", "--command", command)
    box.run("remember", THEIRS)

    script = [
        ("invoke_agent", call | {"prompt": "Count the walruses."}),
        ("complete_task", {"result": {"response": "Four herons."}}),
        ("mcp_particles_query", {"question": "floats"}),
    ]
    with scripted_gemini(box, *script) as (env, requests):
        clients.run(box, "gemini", "-p", OURS, cwd=shop, env=env | {"PARTICLES_ENGINE_TOKEN": "dummy-token"})
    box.wait_for_worker()

    assert "PARTICLES_ENGINE_TOKEN=dummy-token\n" in seen.read_text()
    assert "PARTICLES_DATABASE_URL=\n" in seen.read_text()
    assert "<name>particles-memory</name>" in json.dumps(requests[0]["systemInstruction"])
    assert f"- {THEIRS} [p-" in json.dumps(requests[0]["contents"])
    assert THEIRS in json.dumps(requests[-1]["contents"][-1]["parts"][0]["functionResponse"])
    task = requests[1]["contents"][-1]["parts"][-1]["text"]
    assert task.startswith("Count the herons.") and f"- {THEIRS} [p-" in task
    assert THEIRS not in json.dumps(requests[2]["contents"][1:]), "Its parent is not told again."
    box.run("import", box.home / ".gemini/tmp")
    assert box.contents() == {THEIRS}
    assert OURS.encode() in box.stored_bytes()
    found = [one["content"] for one in box.json("query", f"herons {THEIRS}", cwd=shop)["results"]]
    assert any("Count the herons." in text for text in found) and not any("[p-" in text for text in found)
