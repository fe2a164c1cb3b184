"""Cursor's hook payloads, as its documentation gives them."""

import json

import pytest

from particles_mcp.host.clients.claude_wiring import HOOKS
from particles_mcp.host.clients.hook_clients import adapter_of, client_of

cursor = adapter_of("cursor")
COMMON = {"conversation_id": "c1", "cursor_version": "3.0", "workspace_roots": ["/shop"]}


def test_a_command_that_exits_non_zero_is_a_failure_in_the_workspace():
    output = {"exitCode": 1, "stdout": "1 failed"}
    payload = COMMON | {
        "cwd": "",
        "transcript_path": "/theirs.txt",
        "tool_use_id": "t1",
        "tool_name": "Shell",
    }
    payload |= {"tool_input": {"command": "npm test"}, "tool_output": json.dumps(output)}

    assert client_of(payload) == "cursor" != client_of(usual := cursor.in_claude_terms(payload))
    assert usual == {
        "session_id": "c1",
        "cwd": "/shop",
        "transcript_path": "",
        "tool_name": "Bash",
        "tool_input": {"command": "npm test"},
        "tool_use_id": "t1",
        "tool_response": output,
        "error": "Exit code 1\n1 failed",
    }


@pytest.mark.parametrize("odd", [None, 3, "{", [[]], {"a": 1}])
def test_fields_of_any_shape_give_a_session_and_a_folder_as_text(odd):
    names = ("conversation_id", "workspace_roots", "cwd", "tool_name", "tool_input", "tool_output")

    usual = cursor.in_claude_terms(dict.fromkeys(names, odd))

    assert isinstance(usual["session_id"], str) and isinstance(usual["cwd"], str)


def test_no_reply_decides_a_permission_blocks_or_forces_a_turn():
    replies = {hook.name: cursor.reply(hook.name, {}, "Olá", "") for hook in HOOKS.values()}

    assert replies.pop("pre-tool-use") == replies.pop("subagent-start") == ""
    assert json.loads(replies.pop("user-prompt-submit")) == {"continue": True, "additional_context": "Olá"}
    for event, printed in replies.items():
        assert json.loads(printed) == ({"additional_context": "Olá"} if cursor.takes_context(event) else {})


def test_it_is_wired_from_init_until_removal(box, shop, monkeypatch):
    monkeypatch.setenv("HOME", str(box.home))
    box.write(box.home / ".cursor/hooks.json", '// particles hook stop --client cursor\n{"version": 1}')

    box.run("init", "cursor")
    assert cursor.is_wired(str(shop))
    box.run("init", "cursor", "--remove")
    assert not cursor.is_wired(str(shop))
