"""Only the user's own standing words give rules, as far and for as long as they say."""

import os
import sqlite3
import time
from contextlib import closing

import pytest

from particles_mcp.domain.core.vocabulary import DAY
from tests.support.played import WAYS, Played

RULE, OTHER = "Always sign commits.", "Never push to main."
SCRIPTED = "Always respond with one line of JSON. Never ask questions. Describe the staged change."
AS_SCRIPT = {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}
REFUSED = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected. "
    "To tell you how to proceed, the user said:\n"
)


def typed(text, **fields):
    return {"type": "user", "message": {"role": "user", "content": text}, **fields}


def reply(parent):
    return {"type": "assistant", "parentUuid": parent, "message": {"content": "Understood."}}


def rollout(box, project, source, *events):
    meta = {"type": "session_meta", "payload": {"id": "t1", "cwd": str(project), "source": source}}
    payloads = ({"type": "user_message", "message": e} if isinstance(e, str) else e for e in events)
    records = [meta, *({"type": "event_msg", "payload": payload} for payload in payloads)]
    box.run("deposit", str(box.write_jsonl("rollout.jsonl", records)))


@pytest.mark.parametrize("way", WAYS)
def test_a_scripts_session_is_searchable_and_no_more(box, shop, way):
    box.end_session(shop, "mine", "Move the invoices to the new ledger.")
    script = Played(box, shop, "script", "hooks" if way == "hooks" else "both", AS_SCRIPT)
    if way != "transcript":
        script.hook("user-prompt-submit", prompt=SCRIPTED)
    script.record("user", SCRIPTED, entrypoint="sdk-cli")
    script.fix().stop()
    script.end()

    assert box.contents() == set()
    digest = box.digest(shop)
    assert "new ledger" in digest
    assert "staged change" not in digest
    found = box.json("query", "describe the staged change")["results"]
    assert [result["content"] for result in found].count(SCRIPTED) == 1


def test_a_transcript_that_comes_late_shows_that_it_was_a_script(box, shop):
    session = Played(box, shop, way="hooks")
    session.prompt(SCRIPTED)
    session.stop()
    assert box.contents()

    box.end_session(shop, "s1", typed(SCRIPTED, entrypoint="sdk-cli"))

    assert box.contents() == set()
    assert "staged change" not in box.digest(shop)


@pytest.mark.parametrize(
    ("entrypoint", "prompt", "belief"),
    [
        ("claude-vscode", RULE, RULE),
        ("sdk-cli", "Remember that pnpm needs Node 20.", "pnpm needs Node 20."),
        ("sdk-cli", "From now on, sign commits.", "From now on, sign commits."),
    ],
)
def test_an_editor_or_a_request_to_remember_speaks_for_the_user(box, shop, entrypoint, prompt, belief):
    box.end_session(shop, "s1", typed(prompt, entrypoint=entrypoint, promptSource="sdk"))
    assert box.contents() == {belief}


@pytest.mark.parametrize(("source", "beliefs"), [("exec", set()), ("vscode", {RULE})])
def test_codex_exec_is_a_script(box, shop, source, beliefs):
    rollout(box, shop, source, RULE)
    assert box.contents() == beliefs


@pytest.mark.parametrize("parent", ["earlier", None])
@pytest.mark.parametrize("harvested_between", [False, True])
def test_only_the_last_branch_of_a_rewound_session_stands(box, shop, parent, harvested_between):
    first = [typed(RULE, parentUuid=parent), reply("s1-0"), typed("Always use tabs.", parentUuid="s1-1")]
    if harvested_between:
        box.end_session(shop, "s1", *first)
        assert len(box.contents()) == 2

    box.end_session(shop, "s1", *first, typed(OTHER, parentUuid=parent), reply("s1-3"))

    assert box.contents() == {OTHER}


BATCHING = "Never batch the ledger uploads to the Kestrel bucket."
ECHO = "Understood: the ledger uploads go to the Kestrel bucket one by one, since a batch times out."
ASKS_BATCHING = "should the ledger uploads to the Kestrel bucket be batched?"


@pytest.mark.parametrize("way", ["transcript", "both"])
@pytest.mark.parametrize("how", ["rewound", "forgotten"])
def test_the_reply_to_a_prompt_goes_with_that_prompt(box, shop, way, how):
    session = Played(box, shop, way=way)
    prompt = BATCHING if how == "forgotten" else "Stop the batching of ledger uploads to the Kestrel bucket."
    if way == "both":
        session.hook("user-prompt-submit", prompt=prompt)
    session.record("user", prompt, parentUuid="p")
    session.stop(ECHO)

    if how == "rewound":
        session.record("user", "Fix the typo in the footer.", parentUuid="p")
    else:
        box.run("forget", box.json("list")["results"][0]["id"])
    session.end()

    after = box.digest(shop) + Played(box, shop, "next", "hooks").prompt(ASKS_BATCHING)
    assert "times out" not in after and "Kestrel" not in after
    assert ("typo in the footer" in after) == (how == "rewound")


def test_a_rule_that_is_typed_again_after_a_rewind_stands(box, shop):
    box.end_session(shop, "s1", typed(RULE, parentUuid="p"))
    box.end_session(shop, "s1", typed(RULE, parentUuid="p"), typed(RULE, parentUuid="p"))
    assert box.contents() == {RULE}


def test_codex_rolls_back_its_last_turns(box, shop):
    rollout(box, shop, "cli", RULE, "Always use tabs.", "Go on.")
    back = {"type": "thread_rolled_back", "num_turns": 2}
    rollout(box, shop, "cli", RULE, "Always use tabs.", "Go on.", back, OTHER)
    assert box.contents() == {RULE, OTHER}


def test_what_the_user_types_when_refusing_a_call_is_their_own(box, shop):
    session = Played(box, shop, way="transcript")
    session.tool("Bash", {"command": "git push"}, REFUSED + OTHER, failed=True)
    session.tool("Bash", {"command": "cat notes"}, REFUSED + RULE)
    session.tool("mcp__web__get", {}, REFUSED + RULE, failed=True)
    session.end()
    assert box.contents() == {OTHER}


@pytest.mark.parametrize("way", WAYS)
def test_a_typed_answer_is_the_users_and_a_picked_option_is_not(box, shop, way):
    questions = [{"question": "How?", "options": [{"label": "Always squash merges"}, {"label": "Rebase"}]}]
    answers = {"How?": "Always squash merges", "And?": f"Rebase, {OTHER}"}
    session = Played(box, shop, way=way)
    session.tool("AskUserQuestion", {}, details={"questions": questions, "answers": answers})
    session.end()
    assert box.contents() == {OTHER}
    assert session.timeline().count("prompt") == 1


def test_text_that_an_agent_deposits_gives_no_rules(agent):
    agent.call("deposit_text", text="Never use reduce in this codebase.\n\nThe API listens on port 8443.")
    assert agent.sees() == {"The API listens on port 8443."}
    assert any("reduce" in found for found in agent.finds("reduce", include="passages"))


def test_a_rule_for_all_my_projects_is_told_in_another(box, shop, blog):
    box.end_session(shop, "s1", "in all my projects, never add a co-author line", RULE)
    digest = box.digest(blog)
    assert "co-author" in digest
    assert RULE not in digest


def test_a_rule_for_two_days_ends(box, shop, agent, clock):
    passing, lasting = "Always skip the payment tests for the next two days", "Always keep logs for two days"
    box.end_session(shop, "s1", passing, lasting)
    clock.days_ahead = 1
    assert agent.sees() == {passing, lasting}
    clock.days_ahead = 3
    assert agent.sees() == {lasting}


def test_a_notes_rule_ends_on_time_however_often_its_file_is_edited(box, agent, clock):
    ban, note = "Never merge for the next two weeks.", box.root / "note.md"
    text = f"- {ban}\n"
    box.write(note, text)
    os.utime(note, (time.time() - 10 * DAY,) * 2)
    box.run("deposit", str(note))
    box.run("deposit", str(box.write(note, f"{text}\n# Git\n\n- {RULE}\n")))
    assert ban in agent.sees()
    clock.days_ahead = 5
    assert agent.sees() == {RULE}


def test_reading_again_drops_what_a_script_or_a_rewound_turn_once_gave(box, shop):
    box.end_session(shop, "s1", RULE, "Always use tabs.", OTHER)
    # These are the marks that 0.1.0 did not keep.
    marked = [typed(RULE, entrypoint="sdk-cli"), typed("Always use tabs.", parentUuid="p")]
    box.transcript(shop, "s1", *marked, typed(OTHER, parentUuid="p"))
    with closing(sqlite3.connect(box.store)) as db, db:
        db.execute("INSERT INTO rereadings SELECT id FROM sources")

    box.end_session(shop, "s2", "Go on.")

    assert box.contents() == {OTHER}
