"""The same hooks under other clients. The payloads of Cursor, Devin and VS Code are from their docs."""

import json

import pytest

from tests.support.played import FAILURE
from tests.support.sandbox import context_in

RULE = "Always sign commits."
FACT, QUESTION = "The ledger service listens on port 8443.", "Which port does the ledger service listen on?"


def hooks_of(box, project, client, *options):
    """Runs a hook as that client would, and gives what it printed."""
    transcript = box.home / ".config/Code/User/workspaceStorage/1f/GitHub.copilot-chat/transcripts/s1.jsonl"
    box.write_jsonl(transcript, [{"type": "user.message", "data": {"content": RULE}}])
    common = {
        "cursor": {"conversation_id": "s1", "cursor_version": "3.20", "workspace_roots": [str(project)]},
        "devin": {"session_id": "s1", "prompt_id": "p1"},
        "vscode": {
            "session_id": "s1",
            "timestamp": "now",
            "cwd": str(project),
            "transcript_path": str(transcript),
        },
    }[client]
    env = {"DEVIN_PROJECT_DIR": str(project)} if client == "devin" else {}

    def hook(event, **fields):
        printed = box.run("hook", event, *options, stdin=json.dumps(common | fields), env=env).stdout
        if event == "stop":
            box.wait_for_worker()
        return printed

    return hook


def test_codex_is_not_told_the_rule_file_that_it_loads_and_claude_code_is(box, shop):
    box.write(shop / "AGENTS.md", "Never push to main.\n")
    box.write(shop / "CLAUDE.md", f"{RULE}\n")
    box.end_session(shop)

    for_codex, for_claude = box.digest(shop, "--client", "codex"), box.digest(shop)

    assert [text in for_codex for text in (RULE, "push to main")] == [True, False]
    assert [text in for_claude for text in (RULE, "push to main")] == [False, True]


def test_cursor_is_answered_in_its_own_terms_and_only_by_one_set_of_hooks(box, shop):
    def hook(event, *options, **fields):
        payload = {"conversation_id": "c1", "cursor_version": "2.0", "workspace_roots": [str(shop)], **fields}
        return json.loads(box.run("hook", event, *options, stdin=json.dumps(payload)).stdout)

    assert hook("user-prompt-submit", prompt=RULE) == {"continue": True}
    assert hook("stop") == {}
    box.wait_for_worker()
    assert RULE in hook("session-start")["additional_context"]
    assert "through cursor" in box.run("show", box.json("list")["results"][0]["id"]).stdout

    box.run("init", "cursor")

    assert hook("session-start") == {}
    assert RULE in hook("session-start", "--client", "cursor")["additional_context"]


def test_cursor_is_reminded_at_a_prompt_and_its_replies_are_kept_unless_off_the_record(box, shop):
    box.run("remember", FACT, "--project", shop)
    hook = hooks_of(box, shop, "cursor")

    reminded = json.loads(hook("user-prompt-submit", prompt=QUESTION))
    assert hook("agent-response", text="The gateway forwards to it.") == "{}"
    hook("user-prompt-submit", prompt="Off the record, who wrote it?")
    hook("agent-response", text="A contractor named Quill did.")
    hook("stop", status="completed")

    assert reminded["continue"] and FACT in reminded["additional_context"]
    assert b"The gateway forwards" in box.stored_bytes() and b"Quill" not in box.stored_bytes()


@pytest.mark.parametrize(
    ("client", "shell", "edit", "response"),
    [
        (
            "devin",
            "exec",
            ("edit", "file_path"),
            lambda text: {"success": True, "output": text, "error": None},
        ),
        ("vscode", "run_in_terminal", ("replace_string_in_file", "filePath"), str),
    ],
)
def test_an_agent_that_borrows_claude_codes_hooks_teaches_and_is_told_under_its_own_name(
    box, shop, client, shell, edit, response
):
    hook = hooks_of(box, shop, client)

    def use(call, tool, output, **arguments):
        fields = {"tool_name": tool, "tool_input": arguments, "tool_response": response(output)}
        return hook("post-tool-use", tool_use_id=call, **fields)

    hook("user-prompt-submit", prompt=f"Fix the cart. {RULE}")
    use("1", shell, FAILURE, command="pytest")
    use("2", edit[0], "Edited.", **{edit[1]: str(box.write(shop / "cart.py", ""))})
    use("3", shell, "1 passed in 0.01s", command="pytest")
    hook("stop")

    beliefs = {belief["kind"]: belief for belief in box.json("list", "--project", shop)["results"]}
    assert "cart.py" in beliefs["lesson"]["content"]
    evidence = box.json("show", beliefs["rule"]["id"])["evidence"]
    assert [one["client"] for one in evidence] == [client]
    assert RULE in context_in(hook("session-start", source="new"))
    assert "It passed after changing" in context_in(use("4", shell, FAILURE, command="pytest"))


def test_claude_code_in_devins_terminal_is_still_claude_code(box, shop):
    box.env["DEVIN_PROJECT_DIR"] = str(box.home)
    box.end_session(shop, "s1", RULE)

    assert "through claude-code" in box.run("show", box.json("list")["results"][0]["id"]).stdout


def test_in_vs_code_a_subagents_task_and_a_terminals_output_are_not_the_users_words(box, shop):
    hook, task = hooks_of(box, shop, "vscode"), "Never edit the tests."

    hook("pre-tool-use", tool_name="runSubagent", tool_input={"prompt": task}, tool_use_id="1")
    for prompt in (task, "[Terminal 4f notification: command completed.]\nAlways use tabs.", RULE):
        hook("user-prompt-submit", prompt=prompt)
    hook("stop")

    assert box.contents() == {RULE}


def test_a_session_that_only_borrows_claude_codes_hooks_is_not_read_through_its_login(box, shop):
    sent = box.root / "sent"
    (claude := box.write("claude", f"#!/bin/sh\ncat >> '{sent}'\nexit 1\n")).chmod(0o700)
    box.configure(f"learning: {{enabled: true}}\nllm: {{claude_command: '{claude}', max_retries: 0}}")

    for client in ("devin", "vscode"):
        hook = hooks_of(box, shop, client)
        hook("user-prompt-submit", session_id=client, prompt=f"Always ask {client} before a release.")
        hook("session-end", session_id=client)
        box.wait_for_worker()
    assert len(box.contents()) == 2 and not sent.exists()

    box.end_session(shop, "s2", RULE)
    assert RULE in sent.read_text()


@pytest.mark.parametrize("client", ["cursor", "devin", "vscode"])
def test_borrowed_hooks_keep_a_project_with_its_own_store_out_of_the_users(box, shop, client):
    box.run("init", "claude-code", "--project", "--store", "work", cwd=shop)

    for store in ("memory", "work"):
        hook = hooks_of(box, shop, client, "--store", store)
        hook("user-prompt-submit", prompt=RULE)
        hook("stop")

    assert (box.contents(), box.contents("--store", "work")) == (set(), {RULE})


def test_vs_code_answers_only_copilots_hooks_when_it_runs_both_sets(box, shop):
    box.run("remember", RULE, "--project", shop)
    box.run("init", "copilot")

    assert hooks_of(box, shop, "vscode")("session-start") == ""
    assert RULE in context_in(hooks_of(box, shop, "vscode", "--client", "copilot")("session-start"))
