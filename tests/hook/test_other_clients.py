"""The same hooks under Codex and Cursor."""

import json

RULE = "Always sign commits."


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
