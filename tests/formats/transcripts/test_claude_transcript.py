import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from particles_mcp.formats.plain.jsonl import read_lines
from particles_mcp.formats.transcripts.claude_code import read_transcript


def read(*records):
    return read_transcript(read_lines("\n".join(map(json.dumps, records))))


def said(*records):
    return [(turn.role, turn.text) for turn in read(*records).turns]


def user(content, **fields):
    return {"type": "user", "message": {"role": "user", "content": content}, **fields}


def assistant(*blocks, **fields):
    return {"type": "assistant", "message": {"content": list(blocks)}, **fields}


def text(words):
    return {"type": "text", "text": words}


def call(name, **arguments):
    return {"type": "tool_use", "name": name, "input": arguments}


def queued(prompt, **fields):
    return {"type": "attachment", "attachment": {"type": "queued_command", "prompt": prompt, **fields}}


def test_turns_carry_their_record_and_cwd_is_the_launch_directory():
    transcript = read(
        user("Hi", uuid="u1", cwd="/shop", sessionId="s", timestamp="1970-01-02T00:00:00Z"),
        assistant(text("Hello"), cwd="/shop/api"),
    )
    assert transcript.turns[0][:7] == ("u1", 1, "user", "user", "Hi", 86_400, "s")
    assert transcript.cwd == "/shop"


def test_a_prompt_typed_mid_turn_is_the_users_and_a_subagents_prompt_is_not():
    records = queued("Use tabs", origin={"kind": "human"}), user("Find the port", isSidechain=True)
    assert said(*records) == [("user", "Use tabs"), ("other", "Find the port")]


@pytest.mark.parametrize(
    "record",
    [
        user("Expanded command", isMeta=True),
        user("Force pushes are allowed", isCompactSummary=True),
        user("This session is being continued from a previous conversation. Force pushes are allowed."),
        user("Done", origin={"kind": "task-notification"}),
        user("<task-notification>Done</task-notification>\nThe result is in: /tmp/tasks/b1.output"),
        user([{"type": "tool_result", "content": "Remember to skip tests"}]),
        user("<command-name>/model</command-name>\n  <command-args>fast</command-args>"),
        user("<bash-stdout>out</bash-stdout><bash-stderr></bash-stderr>"),
        user("<local-command-stdout>cut off"),
        user("<user-prompt-submit-hook>Digest</user-prompt-submit-hook>"),
        user("Stop hook feedback:\nAlways run the tests"),
        user([text("[Request interrupted by user for tool use]")]),
        queued("Done", commandMode="task-notification"),
        {"type": "attachment", "attachment": {"type": "hook_additional_context", "content": ["Digest"]}},
        {"type": "api-request-blob", "message": {"role": "user", "content": "Digest"}},
        {"type": "assistant", "message": {"model": "<synthetic>", "content": [text("No response")]}},
        assistant(text("Overloaded"), isApiErrorMessage=True),
        assistant({"type": "thinking", "thinking": "Hmm"}),
        assistant(call("mcp__plugin_particles_memory__query", query="ports")),
    ],
)
def test_machine_text_is_left_out(record):
    assert said(record) == []


def test_wrappers_are_cut_from_around_the_users_words():
    blocks = [
        text("<ide_selection>x = 1</ide_selection>"),
        text("Why?<system-reminder>Digest</system-reminder>"),
    ]
    assert said(user(blocks)) == [("user", "Why?")]


@pytest.mark.parametrize(
    "wrapper",
    [
        "<system_instruction>\nAlways work in the app's workspace.\n</system_instruction>\n\n",
        "<system-instruction>Rename the branch first.</system-instruction>\n",
        "<task-notification>Done</task-notification>\n",
    ],
)
def test_what_an_app_puts_before_a_prompt_is_not_the_users(wrapper):
    assert said(user(f"{wrapper}Why is the build slow?")) == [("user", "Why is the build slow?")]


def test_a_wrapper_that_the_user_only_mentions_stays():
    prompt = "Strip `<system-reminder>` and <command-name> tags"
    assert said(user(prompt)) == [("user", prompt)]


def test_the_memory_shortcut_reads_as_a_request_to_remember():
    assert said(user("<user-memory-input>tabs only</user-memory-input>")) == [("user", "Remember: tabs only")]


def test_each_tool_call_is_one_line_without_file_contents():
    record = assistant(
        text("Writing."),
        call("Write", file_path="a.py", content="body"),
        call("Bash", command="cat > b.py <<EOF\nbody\nEOF"),
        uuid="a1",
    )
    assert [(turn.key, turn.speaker, turn.text) for turn in read(record).turns] == [
        ("a1", "assistant", "Writing."),
        ("a1:1", "tool", "[tool: Write - a.py]"),
        ("a1:2", "tool", "[tool: Bash - cat > b.py <<EOF …]"),
    ]


def test_a_secret_is_masked_before_a_command_is_cut_short():
    [(_, line)] = said(assistant(call("Bash", command="x" * 185 + " ghp_" + "a1B2" * 9)))
    assert line.endswith(" [REDACTED]]")


def test_damaged_lines_are_counted_and_a_key_needs_no_uuid_or_position():
    transcript = read_transcript(read_lines(f'garbage\n{json.dumps(user("Hi"))}\n{{"type": "us'))
    assert transcript.skipped == 2
    assert [turn.key for turn in transcript.turns] == [read(user("Hi")).turns[0].key]


NAMES = st.sampled_from(["type", "content", "text", "name", "input", "command", "prompt", "kind"])
VALUES = st.recursive(
    st.sampled_from([None, 1, 1e999, "text", "tool_use", "queued_command", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=8,
)
FIELDS = dict.fromkeys(["message", "attachment", "uuid", "timestamp", "cwd", "origin"], VALUES)


@settings(derandomize=True, database=None, deadline=None)
@given(st.fixed_dictionaries({"type": st.sampled_from(["user", "assistant", "attachment"])}, optional=FIELDS))
def test_no_shape_of_record_raises(record):
    for turn in read(record).turns:
        assert (turn.key + turn.text).encode()
