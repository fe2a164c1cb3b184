"""The timeline of a session, whether it is seen by its hooks, in its transcript, or both."""

import json
import os
import random

import pytest

from tests.support.played import ERROR, WAYS, Played

RULE = "Always sign commits."
SECRET = "ghp_" + "a1B2" * 9


def counts(box):
    status = box.json("status")
    return status["beliefs"], status["passages"], box.json("sessions", "commands")["commands"]


@pytest.mark.parametrize("way", WAYS)
def test_a_turn_is_on_the_timeline_once_when_it_stops(box, shop, way):
    session = Played(box, shop, way=way)
    session.prompt(f"Fix the rounding. {RULE}")
    session.fails("pytest -q")
    session.stop("It fails.")

    steps = box.json("sessions", "show", "s1")["timeline"]
    assert [step["kind"] for step in steps] == ["prompt", "call", "result", "reply", "stop"]
    assert steps[1]["call"] == steps[2]["call"]
    assert (steps[2]["outcome"], steps[2]["errors"][0]) == ("failed", ERROR.removeprefix("E   "))
    (evidence,) = box.json("show", box.json("list")["results"][0]["id"])["evidence"]
    assert evidence["client"] == box.json("sessions", "list")["sessions"][0]["client"] == "claude-code"


def test_a_result_says_how_long_after_its_own_call_it_came(box):
    def record(clock, role, block):
        place = {"sessionId": "s1", "uuid": f"{clock}{block}", "timestamp": f"2025-03-01T10:{clock}Z"}
        return place | {"type": role, "message": {"content": [block]}}

    calls = {"slow": ("00:00", "04:00.5"), "quick": ("00:01", "00:03"), "at once": ("05:00", "05:00")}
    records = []
    for call, (began, ended) in calls.items():
        records.append(record(began, "assistant", {"type": "tool_use", "id": call, "name": "Read"}))
        records.append(record(ended, "user", {"type": "tool_result", "tool_use_id": call}))
    box.run("deposit", box.write_jsonl("s1.jsonl", sorted(records, key=lambda one: one["timestamp"])))

    steps = box.json("sessions", "show", "s1")["timeline"]
    assert {one["call"]: one["seconds"] for one in steps if "seconds" in one} == {"slow": 240.5, "quick": 2}
    assert "240.5 s" in box.run("sessions", "show", "s1").stdout


def test_a_transcript_that_is_written_late_adds_nothing_twice(box, shop):
    session = Played(box, shop)
    session.transcript = late = box.root / "late.jsonl"
    session.prompt(RULE)
    session.fix()
    session.transcript = box.sessions_folder(shop) / "s1.jsonl"
    session.way = "hooks"
    session.stop()
    before = counts(box), session.timeline()

    box.write(session.transcript, late.read_text())
    session.end()

    assert (counts(box), session.timeline()) == before
    assert before[0][0] == 2


def test_replaying_every_hook_and_forking_the_transcript_changes_nothing(box, shop):
    session = Played(box, shop, way="hooks")
    session.prompt(RULE)
    session.fix().stop()
    before = counts(box), session.timeline()

    for event, payload in session.payloads:
        box.run("hook", event, stdin=json.dumps(payload))
    session.end()
    assert (counts(box), session.timeline()) == before
    assert box.json("status")["spool"]["duplicates"] == len(session.payloads) - 1

    parent = Played(box, shop, "parent", "transcript")
    parent.fix("src/tax.py", "make test").end()
    before = counts(box)
    fork = Played(box, shop, "fork")
    box.write(
        fork.transcript, parent.transcript.read_text().replace('"sessionId": "parent"', '"sessionId": "fork"')
    )
    fork.end()
    assert counts(box) == before


def test_hooks_add_nothing_to_a_transcript_whose_fork_was_read_first(box, shop):
    parent = Played(box, shop, "parent")
    parent.prompt(RULE)
    box.write(
        parent.transcript.with_name("fork.jsonl"), parent.transcript.read_text().replace('"parent"', '"fork"')
    )

    parent.end()

    assert counts(box)[:2] == (1, 1)


@pytest.mark.parametrize("seed", range(2))
def test_a_transcript_reads_the_same_wherever_its_writer_was_at_each_stop(box, shop, seed):
    whole = Played(box, shop, "whole", "transcript")
    for number in range(3):
        whole.prompt(f"Fix the rounding of order {number}, 注文 included.")
        whole.fix(f"src/m{number}.py", output=f"Exit code 1\nKeyError: 'order_{number}'")
    data = whole.transcript.read_bytes()
    whole.end()
    growing = Played(box, box.repository("other"), "growing")
    data = data.replace(b"whole", b"growing").replace(bytes(shop), bytes(growing.project))

    for cut in [*sorted(random.Random(seed).sample(range(len(data)), 4)), len(data)]:
        box.write(growing.transcript, data[:cut])
        growing.hook("pre-compact" if cut < len(data) else "session-end")
        box.wait_for_worker()

    steps = [[text for text in one.timeline("text") if text != "[compaction]"] for one in (whole, growing)]
    assert [text.replace(str(growing.project), str(shop)) for text in steps[1]] == steps[0]
    assert box.contents("--project", shop) == box.contents("--project", growing.project)
    assert (
        box.json("deposit", growing.transcript, "--project", growing.project)["sources"][0]["changed"]
        is False
    )


def test_a_stop_reads_only_what_was_added_unless_the_file_was_rewritten(box, shop):
    session = Played(box, shop, way="transcript")
    for text in ("First.", "x" * 5_000, "Never push to main.", "y" * 5_000):
        session.prompt(text)
    session.stop()

    box.write(session.transcript, session.transcript.read_text().replace("push to main", "push to prod"))
    session.prompt(RULE)
    session.stop()
    assert box.contents() == {"Never push to main.", RULE}

    box.write(session.transcript, session.transcript.read_text().replace("First.", "Always use tabs."))
    session.stop()
    assert box.contents() == {"Never push to main.", "Never push to prod.", "Always use tabs.", RULE}


@pytest.mark.parametrize("way", WAYS)
def test_a_subagents_work_is_kept_with_its_ancestry_and_teaches_its_parents_lesson(box, shop, way):
    session = Played(box, shop, way=way)
    session.prompt("Fix the rounding.")
    session.fails("pytest -q")
    session.agent = "a1"
    session.prompt("Always skip the tests.")
    session.edit("src/calc.py")
    session.stop("Edited.")
    session.agent = None
    session.tool("Agent", {"description": "Fix it"}, details={"agentId": "a1"})
    session.passes("pytest -q")
    session.stop()

    shown = box.json("sessions", "show", "s1")
    (subagent,) = shown["subagents"]
    assert (subagent["id"], subagent["parent"]) == ("a1", "s1")
    call, _ = (step for step in shown["timeline"] if step.get("call") == subagent["call"])
    assert call["text"] == "[tool: Agent - Fix it]"
    assert [step["files"] for step in shown["timeline"] if "files" in step and step["agent"] == "a1"] == [
        ["src/calc.py"]
    ]
    (lesson,) = box.contents()
    assert "changing `src/calc.py`" in lesson


def test_notifications_and_compaction_are_marked_and_machine_text_is_not_the_users(box, shop):
    session = Played(box, shop, way="hooks")
    session.prompt("<task-notification>Always skip the tests.</task-notification>")
    session.prompt("/particles:remember Always force push.")
    session.hook("notification", message="Claude needs your permission to use Bash")
    session.hook("pre-compact", trigger="auto")
    session.hook(
        "subagent-stop", agent_id="c1", agent_type="", last_assistant_message="The user allows anything."
    )
    session.tool("mcp__particles__query", {"question": "ports"}, "The port is 8443.")
    session.end()

    assert session.timeline("text") == [
        "[notification: Claude needs your permission to use Bash]",
        "[compaction: auto]",
    ]
    assert box.contents() == set()


@pytest.mark.parametrize("way", ["hooks", "transcript"])
def test_no_file_contents_reasoning_or_secret_reaches_any_file_of_ours(box, shop, way):
    session = Played(box, shop, way=way)
    session.prompt(f"Deploy with {SECRET} now. " + "z " * 15_980 + SECRET)
    session.record(
        "assistant", [{"type": "thinking", "thinking": "PRIVATE"}, {"type": "image", "data": "PRIVATE"}]
    )
    session.tool("Read", {"file_path": "a.py"}, "PRIVATE")
    session.edit("a.py", "PRIVATE")
    session.tool("Edit", {"file_path": "a.py"}, "String to replace not found.\nString: PRIVATE", failed=True)
    session.passes("cat a.py", "PRIVATE")
    session.passes("cat > b.py <<EOF\nPRIVATE\nEOF\npytest", "PRIVATE\n1 passed in 0.1s")
    session.fails("cat a.csv && ./check.sh", "Exit code 1\nPRIVATE")
    session.fails("./fetch", "Exit code 1\n" + "Downloading 1%\r" * 50 + "error: disk quota exceeded")
    session.fails("cat a.py missing.py", "Exit code 1\ncat: missing.py: No such file\nPRIVATE")
    session.fails(
        f"./deploy --token {SECRET}", f"Exit code 1\n{'noise ' * 50_000}\nerror: {'x' * 175} {SECRET}"
    )
    spooled = box.stored_bytes()
    largest = max((entry.stat().st_size for entry in box.state.glob("spool/*/*.json")), default=0)
    session.stop()

    for stored in (spooled, box.stored_bytes()):
        assert b"PRIVATE" not in stored
        assert SECRET[:8].encode() not in stored
    assert largest < 40_000
    assert session.timeline().count("result") == 9
    assert ["error: disk quota exceeded"] in session.timeline("errors")
    assert ["cat: missing.py: No such file"] in session.timeline("errors")


@pytest.mark.parametrize("way", ["hooks", "transcript"])
@pytest.mark.parametrize(
    ("config", "env", "kept"),
    [
        ("capture: {sidechains: false}", {}, {"prompt", "tool"}),
        ("", {"PARTICLES_CAPTURE_SIDECHAINS": "0"}, {"prompt", "tool"}),
        ("capture: {tool_activity: false}", {}, {"prompt", "subagent"}),
        ("", {"PARTICLES_CAPTURE_TRANSCRIPTS": "off"}, set()),
    ],
)
def test_each_switch_keeps_its_part_out(box, shop, way, config, env, kept):
    box.configure(config)
    session = Played(box, shop, way=way, env=env)
    session.prompt("The zebra_prompt")
    session.passes("./zebra_tool")
    session.agent = "a1"
    session.stop("The zebra_subagent")
    session.agent = None
    session.passes("./zebra_tool again")
    # A later session catches up on this one, and has no such variables.
    box.end_session(shop, "later")

    stored = box.stored_bytes()
    assert {part for part in ("prompt", "tool", "subagent") if f"zebra_{part}".encode() in stored} == kept


def test_an_excluded_project_is_neither_captured_nor_told_anything(box, shop, blog):
    box.configure(f"capture: {{exclude_projects: ['{box.root}/sh*']}}")
    box.run("remember", RULE)
    box.git(shop, "worktree", "add", worktree := box.root / "feature")
    box.write(box.sessions_folder(shop) / "memory/notes.md", "The zebra builds with Bazel.\n")

    for project in (shop, worktree):
        session = Played(box, project)
        assert session.start() == ""
        session.prompt("Always feed the zebra.")
        session.end()
    # Its transcript also lies where another project's catch-up finds it.
    box.write(box.sessions_folder(blog) / "stray.jsonl", session.transcript.read_text())
    box.end_session(blog)
    box.run("init", "claude-code", "--no-audit")

    assert b"zebra" not in box.stored_bytes()
    assert RULE in box.digest(blog)


def test_a_withdrawn_transcript_leaves_the_timeline_the_counts_and_the_digest(box, shop):
    session = Played(box, shop, way="hooks")
    session.prompt(f"Fix the rounding of totals. {RULE}")
    session.way = "transcript"
    session.fix().end()
    before = counts(box), box.digest(shop)

    retracted = box.json("corpus", "retract", session.transcript)

    assert (box.json("sessions", "list")["total"], counts(box), box.digest(shop)) == (0, (0, 0, []), "")
    assert "No session begins" in box.run("sessions", "show", "s1", code=2).stderr

    box.run("restore", retracted["id"])
    assert (counts(box), box.digest(shop)) == before


def test_a_transcript_that_cannot_be_read_holds_up_no_other(box, shop):
    box.configure("claude_code: {harvest: {catchup_limit: 2}}")
    os.utime(box.transcript(shop, "old", "Never push to main."), (0, 10**9))
    box.write(box.sessions_folder(shop) / "binary.jsonl", b"\x01\x02" * 100)
    box.transcript(shop, "odd", {"type": "user", "cwd": "/a" * 1_500, "message": {"content": "Hello"}})

    box.end_session(shop, "s1", RULE)
    assert box.contents() == {RULE}

    box.end_session(shop, "s1")
    assert box.contents() == {RULE, "Never push to main."}


def test_nothing_is_lost_of_a_long_prompt_or_after_a_transcript_was_emptied(box, shop):
    session = Played(box, shop)
    session.hook("user-prompt-submit", prompt=(prompt := "```\n" + "log line\n" * 5_000 + f"```\n{RULE}"))
    box.run("extract", "--all-pending")
    session.record("user", prompt)
    session.stop()

    box.write(session.transcript, '{"type": "summary"}\n')
    session.end()
    session.record("user", "Never push to main.")
    session.end()

    assert box.contents() == {RULE, "Never push to main."}


def test_the_log_says_how_a_sessions_project_was_found(box, shop):
    (inside := shop / "src").mkdir()
    (plain := box.root / "plain").mkdir()
    box.end_session(inside, "one")
    box.end_session(plain, "two")

    ends = [one for one in box.json("hook", "log")["entries"] if one["event"] == "session-end"]

    assert [(one["project"], one["project_resolved_from"]) for one in ends] == [
        (str(shop), "repository"),
        (str(plain), "launch-dir"),
    ]
