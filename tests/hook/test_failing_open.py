"""No hook may exit non-zero, block a prompt or force a turn, whatever goes wrong."""

import json
import random
import resource
import subprocess
import sys

import pytest

from particles_mcp.domain.activity.hook_events import BOUNDARIES, EVENTS
from tests.support.played import FAILURE, Played
from tests.support.sandbox import PARTICLES, context_in

SILENT = (*BOUNDARIES, "notification", "agent-response")


def full_payload(project):
    """Every field that any event has."""
    return {
        "session_id": "s1",
        "cwd": str(project),
        "prompt": "Why does pytest fail on the total?",
        "tool_name": "Bash",
        "tool_input": {"command": "pytest -q"},
        "tool_use_id": "c1",
        "tool_response": {"stdout": "ok"},
        "error": FAILURE,
        "message": "Waiting",
        "agent_type": "Explore",
        "last_assistant_message": "Done.",
        "trigger": "auto",
        "source": "startup",
    }


def assert_harmless(event, result):
    assert (result.returncode, result.stderr) == (0, "")
    reply = json.loads(result.stdout or "{}")
    if reply := [value for key, value in reply.items() if key != "systemMessage"]:
        assert event not in SILENT
        (output,) = reply
        assert output.keys() == {"hookEventName", "additionalContext"}


def logged(box):
    return list(map(json.loads, (box.state / "claude-code/hooks.jsonl").read_text().splitlines()))


@pytest.fixture
def taught(box, shop):
    box.run("remember", "When pytest fails on the total, the exchange rates are stale.", cwd=shop)
    box.run("remember", "Always run pytest twice.")
    Played(box, shop, "earlier", "transcript").fix().end()


def test_no_hook_loads_anything_heavy(box, shop, taught):
    for event in EVENTS:
        command = [sys.executable, "-X", "importtime", PARTICLES, "hook", event]
        payload = json.dumps(full_payload(shop) | {"session_id": event})
        result = subprocess.run(command, input=payload, env=box.env, capture_output=True, text=True)
        loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}

        assert bool(result.stdout) == (event not in SILENT)
        assert "particles_mcp" in loaded
        assert not loaded & {"asyncio", "pydantic", "typer", "ruamel", "yaml", "numpy", "rich", "dataclasses"}
        assert "chardet" not in loaded
    box.wait_for_worker()


@pytest.mark.parametrize("event", EVENTS)
def test_a_field_of_any_other_shape_is_harmless(box, shop, taught, event):
    odd = [None, 7, True, "", "\ud800\x00", [], [[1]], {}, {"command": 7, "file_path": ["x"], "stdout": {}}]
    rng = random.Random(event)
    for _ in range(6):
        payload = full_payload(shop) | {"agent_id": "a1", "transcript_path": "/"}
        payload |= {field: rng.choice(odd) for field in rng.sample(sorted(payload.keys() - {"cwd"}), 4)}
        assert_harmless(event, box.run("hook", event, stdin=json.dumps(payload)))

    box.run("extract", "--all-pending")
    box.wait_for_worker()
    assert box.json("status")["spool"]["quarantined"] == 0


def test_a_disk_that_takes_no_more_bytes_is_harmless_and_loses_nothing(box, shop, taught):
    before = box.contents()
    for event in EVENTS:
        result = subprocess.run(
            [PARTICLES, "hook", event],
            input=json.dumps(full_payload(shop)),
            env=box.env,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        )
        assert_harmless(event, result)

    assert not list(box.state.glob("spool/*/*.*"))
    assert box.contents() == before


def test_a_broken_store_is_harmless(box, shop):
    box.write(box.store, b"This is not a database. " * 100)

    for event in EVENTS:
        assert context_in(box.run("hook", event, stdin=json.dumps(full_payload(shop))).stdout) == ""

    assert [entry["event"] for entry in logged(box)] == list(EVENTS)
    assert "pytest " not in str(logged(box))


def test_a_hook_with_no_event_or_a_closed_stdout_exits_0(box, shop, taught):
    assert box.run("hook").stdout == ""

    script = '"$0" hook session-start >&-'
    closed = subprocess.run(
        ["sh", "-c", script, PARTICLES], input=json.dumps(full_payload(shop)), env=box.env, text=True
    )
    assert closed.returncode == 0


@pytest.mark.parametrize(
    ("options", "payload"),
    [
        ([], ""),
        ([], '{"prompt": "PRIVATE'),
        ([], '["PRIVATE"]'),
        ([], '{"unknown": "PRIVATE"}'),
        ([], '{"cwd": 7, "prompt": "PRIVATE"}'),
        ([], '{"cwd": "/\\u0000PRIVATE"}'),
        ([], "[" * 100_000),
        (["--unknown"], '{"cwd": "/"}'),
        (["--client", "vim"], '{"cwd": "/"}'),
        (["--store"], '{"cwd": "/"}'),
        (["--store", "../escape"], '{"cwd": "/"}'),
        (["--store", "never-made"], '{"cwd": "/"}'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_call_exits_0_prints_nothing_and_logs_one_line(box, options, payload):
    box.configure("receipts: {enabled: false}" if "--store" in options else "")
    results = [box.run("hook", event, *options, stdin=payload) for event in EVENTS]

    assert {(result.stdout, result.stderr) for result in results} == {("", "")}
    assert [entry["event"] for entry in logged(box) if entry["error"]] == list(EVENTS)
    assert "PRIVATE" not in str(logged(box))


def test_an_unknown_hook_or_a_broken_config_is_logged(box, shop):
    assert box.hook("something-new", shop) == ""
    box.configure("claude_code: {digest_max_bytes: lots}")
    assert box.digest(shop) == ""
    box.configure()

    errors = [entry["error"] for entry in box.json("hook", "log")["entries"]]
    assert ["Unknown hook" in errors[0], "digest_max_bytes" in errors[1]] == [True, True]


def test_a_hook_gives_up_at_its_deadline(box):
    box.configure("claude_code: {hook_deadline_seconds: 0.2, hook_log_path: ~/hooks.log}")

    # Its stdin is never closed.
    with subprocess.Popen([PARTICLES, "hook", "session-start"], env=box.env, stdin=subprocess.PIPE) as hook:
        assert hook.wait(60) == 0

    assert "hook_deadline_seconds" in (box.home / "hooks.log").read_text()
