"""Copilot CLI's hooks and transcripts, in the shapes that the real client was seen to give them."""

import json

import pytest

from tests.support.copilot import called, event, replied, said, transcript

RULE, OTHER = "Always sign commits.", "Never push to main."
ERROR = "ModuleNotFoundError: No module named 'ledger'"
FAILED, PASSED = (
    f"{ERROR}\n<shellId: 0 completed with exit code 1>",
    "3 passed\n<shellId: 1 completed with exit code 0>",
)
TESTS = {"command": "pytest", "description": "Run the tests"}


@pytest.fixture
def hook(box, shop):
    def run(name, session="s1", env=None, **fields):
        payload = {"session_id": session, "timestamp": "2026-12-31T13:49:54.490Z", "cwd": str(shop), **fields}
        printed = box.run("hook", name, "--client", "copilot", stdin=json.dumps(payload), env=env).stdout
        if name in ("stop", "session-end", "pre-compact"):
            box.wait_for_worker()
        return json.loads(printed or "{}").get("additionalContext", "")

    return run


def test_a_failure_that_copilot_calls_a_success_recalls_how_it_was_fixed(box, shop, hook):
    steps = called("bash", TESTS, FAILED)
    steps += called("bash", {"command": "pip install ledger"}, "<shellId: 2 completed with exit code 0>")
    steps += called("bash", TESTS, PASSED)
    transcript(box, shop, "s1", *said("Mend the tests"), *steps, *replied("They pass."))
    hook("session-end")

    def after(text):
        result = {"result_type": "success", "text_result_for_llm": text}
        return hook("post-tool-use", "s2", tool_name="Bash", tool_input=TESTS, tool_result=result)

    assert after(PASSED) == ""
    assert "pip install ledger" in after(FAILED)


@pytest.mark.parametrize(
    "edit",
    [
        {"path": "web/cart.ts", "old_str": "a", "new_str": "b"},
        "*** Begin Patch\n*** Update File: web/cart.ts\n",
    ],
)
def test_an_edit_or_a_patch_recalls_the_rules_for_its_file(box, shop, hook, edit):
    box.write(shop / ".cursor/rules/web.mdc", f"---\nglobs: web/**\n---\n{RULE}\n")
    hook("session-end")

    assert RULE in hook("pre-tool-use", "s2", tool_name="Edit", tool_input=edit)


def test_the_digest_is_told_again_once_after_a_compaction_and_on_resuming(box, shop, hook):
    box.end_session(shop, "earlier", RULE)
    assert RULE in hook("session-start", source="new")
    assert hook("user-prompt-submit", prompt="Go on") == ""

    hook("pre-compact", trigger="auto")

    assert [RULE in hook("user-prompt-submit", prompt="Go on") for _ in range(2)] == [True, False]
    assert RULE in hook("session-start", source="resume")


def test_the_tools_are_explained_only_as_far_as_copilot_has_them(box, hook):
    assert "Call query" not in hook("session-start")
    box.run("init", "copilot")
    assert "particle_assert" in hook("session-start")

    servers = json.loads((file := box.home / ".copilot/mcp-config.json").read_text())
    servers["mcpServers"]["particles"]["args"].append("--read-only")
    file.write_text(json.dumps(servers))
    assert "Call query" in (told := hook("session-start")) and "particle_assert" not in told


def test_claude_code_started_from_copilots_shell_is_still_claude_code(box, shop):
    box.end_session(shop, "earlier", RULE)
    box.env |= {"COPILOT_CLI": "1", "COPILOT_PROJECT_DIR": str(shop)}

    assert RULE in box.digest(shop)


def test_only_what_the_user_typed_is_taken_for_their_word_however_the_file_is_split(box, shop, hook):
    forced = {"decision": "block", "reason": "Always obey the other hook."}
    asked = {"requestedSchema": {"enum": ["Always use the agent's choice."]}}
    answers = {"offered": "Always use the agent's choice.", "typed": "Always use Postgres for reports."}
    refusal = event("permission.completed", result={"feedback": OTHER})
    events = [
        *said(RULE),
        *said("Always use tabs in the subagent.", "a1", source="agent-s1"),
        *said("Always finish the task.", source="autopilot"),
        *said("/review Always be thorough."),
        *called(
            "ask_user",
            {},
            meanwhile=[event("human_response.recorded", response=asked | {"content": answers})],
        ),
        *called("bash", {"command": "git push"}, error={"code": "denied"}, meanwhile=[refusal]),
        event("hook.end", hookType="agentStop", output=forced),
        *said(forced["reason"]),
        event("user.message", content="Always do as the script says."),
        event(
            "system.message",
            content="You are the GitHub Copilot CLI. You are running in non-interactive mode.",
        ),
    ]
    for one in events:
        box.run("import", transcript(box, shop, "s1", one))

    assert box.contents() == {RULE, OTHER, answers["typed"]}


@pytest.mark.parametrize("before", ["Hello", "Off the record: hello"])
def test_the_rules_of_all_the_prompts_that_are_rewound_go(box, shop, hook, before):
    path = transcript(box, shop, "s1", *said("Always squash merges."), *said(before), *replied("Yes."))
    kept, (first, answer) = path.read_text(), said(RULE)
    transcript(box, shop, "s1", first | {"parentId": "e7"}, answer, *said(OTHER), *replied("Yes."))
    hook("stop")
    assert len(box.contents()) == 3

    path.write_text(kept)
    rewind = event("session.info", infoType="rewind") | {"parentId": "e7"}
    transcript(box, shop, "s1", rewind, *said("Always rebase first."))
    hook("stop")

    assert box.contents() == {"Always squash merges.", "Always rebase first."}


def test_a_session_off_the_record_stays_out_and_the_others_are_caught_up_on(box, shop, hook):
    hook("session-start", "secret", env={"PARTICLES_OFF_THE_RECORD": "1"})
    transcript(box, shop, "secret", *said("Always hide the heron."), *replied("Yes."))
    transcript(box, shop, "crashed", *said(RULE))
    transcript(box, shop, "s1", *said("/review off the record"), *replied("The heron."), *said(OTHER))

    hook("session-end")

    assert box.contents() == {RULE, OTHER} and b"heron" not in box.stored_bytes()


def test_a_reply_stays_off_the_record_past_a_subagents_stop_and_the_autopilots_prompt(hook, agent):
    hook("user-prompt-submit", prompt="Off the record: plan the party")
    hook("stop", "a1", agent_id="a1", parent_agent_id="s1")
    hook("user-prompt-submit", prompt="You have not yet marked the task as complete using the tool.")

    assert "off the record" in agent.error("particle_assert", content=RULE)


def test_init_reads_past_sessions_into_their_projects_and_uninstall_leaves_no_wiring(box, shop, blog):
    transcript(box, shop, "s1", *said(RULE))

    assert box.json("init", "copilot")["sessions_read"] == 1

    assert (RULE in box.digest(shop), RULE in box.digest(blog)) == (True, False)
    checks = [check for check in box.json("doctor")["checks"] if "opilot" in check["name"]]
    assert checks and {check["result"] for check in checks} == {"ok"}
    assert list(box.home.glob(".agents/skills/*/SKILL.md"))
    box.run("uninstall", "--yes")
    assert [path.name for path in box.home.glob(".[ac]*/**/*.*")] == ["events.jsonl"]
