from particles_mcp.formats.interchange.any_transcript import transcript_in
from particles_mcp.formats.plain.jsonl import Line
from tests.support.copilot import called, event, replied, said, start

GUIDANCE = (
    '\n\nTool "read_bash" succeeded. Additional guidance from postToolUse hooks:\n<hint>error: ours</hint>'
)


def read(*events):
    return transcript_in(Line(n, one) for n, one in enumerate([start("s1", "/shop"), *events], 1))


def test_a_command_in_the_background_ends_when_its_output_is_read():
    started = called("bash", {"command": "make"}, "<command started in background with shellId: 1>")
    ended = called(
        "read_bash", {"shellId": "1"}, f"error: no rule\n<shellId: 1 completed with exit code 2>{GUIDANCE}"
    )

    assert read(*started).open_line == 2
    whole = read(*started, *ended)
    assert [turn.text for turn in whole.turns] == ["[tool: Bash - make]", "[failed: make]\nerror: no rule"]
    assert whole.open_line is None


def test_tools_keep_only_their_targets_and_ours_nothing():
    turns = read(
        *called("view", {"path": "a.py"}, "the file's text"),
        *called("apply_patch", "*** Begin Patch\n*** Update File: src/a.py\n"),
        *called("edit", {"path": "b.py"}, error={"message": "No match found", "code": "failure"}),
        *called("particles-query", {"question": "ports"}, "recalled"),
        event("session.task_complete", summary="All finished."),
    ).turns

    assert [turn.text for turn in turns] == [
        *("[tool: Read - a.py]", "[passed: Read]", "[tool: apply_patch - src/a.py]", "[passed: apply_patch]"),
        *("[tool: Edit - b.py]", "[failed: Edit]\nNo match found", "All finished.", "[stop]"),
    ]
    assert turns[3].step.files == ("/shop/src/a.py",)


def test_a_subagents_turns_are_its_own_and_its_call_names_it():
    work = [event("subagent.started", "a1"), *said("Look", "a1", source="agent-s1"), *replied("Seen.", "a1")]
    turns = read(*called("task", {"description": "Look"}, meanwhile=work)).turns

    assert [(turn.speaker, turn.agent) for turn in turns[1:3]] == [("agent", "a1"), ("assistant", "a1")]
    assert turns[-1].step.started == "a1"


def test_fields_of_the_wrong_type_are_passed_over():
    events = [*said("Hello"), *called("bash", {"command": "ls"}), *replied("Hi")]
    for wrong in (None, 7, [], [{}], {"x": {}}, "\ud800"):
        damaged = [one | {"data": one["data"] | {name: wrong}} for one in events for name in one["data"]]
        assert read(*damaged, *said("Still read")).turns[-1].text == "Still read"
