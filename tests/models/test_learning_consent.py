"""Switching learning on, having past sessions read, and being told when the reading is held up."""

import json
import sqlite3
import threading
from contextlib import closing

import pytest

from tests.models.test_consent import at_a_terminal
from tests.support import clients
from tests.support.scripted_api import BAD_KEY, NO_CREDIT, TRUNCATED
from tests.support.scripted_reader import prompts_in, reading, reworded

ASK = "Look into how the export jobs are queued."
ON = "learning: {enabled: true}"


def is_on(box):
    return box.json("config", "show")["learning"]["enabled"]


def told(box, project, event="session-start", **fields):
    reply = json.loads(box.hook(event, project, "next", prompt="hi", **fields) or "{}")
    assert "Learning" not in json.dumps(reply.get("hookSpecificOutput"))
    return reply.get("systemMessage", "")


def time_passes(box, project):
    with closing(sqlite3.connect(box.state / "stores/memory.db")) as store, store:
        store.execute("UPDATE unread_sessions SET due = 0")
    box.end_session(project, "idle", "hi")


def past(box, project, session, text, day="2026-03-01"):
    said = {"type": "user", "timestamp": f"{day}T10:00:00Z", "message": {"role": "user", "content": text}}
    box.transcript(project, session, said)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# mine", "# mine\nlearning:\n  enabled: true\n"),
        ("llm:\r\n    concurrency: 2\r\n", "llm:\r\n    concurrency: 2\r\nlearning:\r\n  enabled: true\r\n"),
        ("learning:  # é\n    enabled: no   # why\n", "learning:  # é\n    enabled: true   # why\n"),
        ("learning:\n   max_calls_per_day: 3\n", "learning:\n   enabled: true\n   max_calls_per_day: 3\n"),
        ("learning: {max_calls_per_day: 3}", "learning: {enabled: true, max_calls_per_day: 3}"),
        ("learning: # later\nllm: {}\n", "learning: {enabled: true} # later\nllm: {}\n"),
        ("learning: null\n", "learning: {enabled: true}\n"),
        ("{}", "{learning: {enabled: true}}"),
    ],
)
def test_the_switch_keeps_the_rest_of_the_config(box, before, after):
    config = box.write(box.state / "config.yaml", before)

    box.run("init", "--learn")

    assert config.read_bytes() == after.encode() and not box.claude.exists()
    box.run("init", "--no-learn")
    assert config.read_bytes() == after.replace("true", "false").encode()


def test_a_config_in_which_the_edit_would_change_more_is_left_alone(box):
    config = box.write(
        box.state / "config.yaml", text := "learning: &off {enabled: false}\nembedding: *off\n"
    )

    assert "Set learning.enabled to true" in box.run("init", "--learn", code=2).stderr
    assert config.read_text() == text


@pytest.mark.parametrize("typed", ["y", "n"])
def test_init_asks_once_and_says_the_terms(box, typed):
    first = at_a_terminal(box, f"{typed}\n", "init", "claude-code", "--no-audit").stderr
    second = at_a_terminal(box, "y\n", "init", "codex", "--no-audit").stderr

    assert all(words in first for words in ("Sent:", "own client", "plan's limits", "$0.002", "[y/N]"))
    assert "[y/N]" not in second and is_on(box) == (typed == "y")


def test_the_terms_name_the_file_that_codex_adds_to_each_call(box):
    assert "AGENTS" not in box.run("init", "--learn").stdout
    rules = box.write(box.home / ".codex/AGENTS.md", "Be brief.")
    assert f"{rules}, whole and unmasked" in box.run("init", "--learn").stdout

    box.configure("llm: {provider: claude}")
    assert "AGENTS" not in box.run("init", "--learn").stdout


def test_unasked_it_stays_off_and_names_the_flag(box):
    printed = box.run("init", "claude-code", stdin="y\n").stdout
    as_json = at_a_terminal(box, "y\n", "init", "claude-code", "--no-audit", "--json").stdout
    at_a_terminal(box, "y\n", "init", "claude-code", "--dry-run")
    for words in (["--learn", "--dry-run"], ["codex", "--learn", "--dry-run"]):
        assert "learning.enabled" in box.run("init", *words).stdout

    assert "init --learn" in printed and "init --learn" in as_json and not is_on(box)
    box.run("init", "--learn", "codex")
    assert is_on(box)


def test_the_later_of_the_plugins_option_and_the_flag_holds(box, shop):
    def start(option):
        configs = {"particles@particles": {"options": {"learn": option}}}
        box.write(box.claude / "settings.json", json.dumps({"pluginConfigs": configs}))
        box.hook("session-start", shop, "s1", "--via", "plugin")
        return is_on(box)

    # A repository's settings can set this.
    box.env["CLAUDE_PLUGIN_OPTION_LEARN"] = "true"
    assert [start(False), start(True), start(False), start(True)] == [False, True, False, True]
    box.run("init", "--no-learn")
    assert not start(True)


def test_learn_sends_and_stores_nothing_until_the_estimate_is_accepted(box, llm, shop):
    past(box, shop, "s1", ASK)

    estimate = box.json("learn", "--estimate", cwd=shop)
    declined = box.run("learn", cwd=shop, stdin="y\n", code=1)

    assert (estimate["sessions"], estimate["estimate"]["extraction_calls"]) == (1, 1)
    assert "Estimate:" in declined.stderr and "--yes" in declined.stdout
    assert not llm.calls and not box.json("status")["passages"]
    printed = at_a_terminal(box, "y\n", "learn", "--project", str(shop)).stdout
    assert f"Added: {reworded(ASK)} (To undo: particles retract p-" in printed
    assert box.json("learn", "--yes", cwd=shop)["sessions"] == 0 and len(llm.calls) == 1


def test_learn_keeps_to_the_project_the_date_and_the_limit(box, llm, shop, blog):
    for month in (1, 2, 3, 4):
        past(box, shop, f"s{month}", f"{ASK} Month {month}.", f"2026-0{month}-01")
    past(box, blog, "b1", f"{ASK} Month 5.", "2026-05-01")

    def months(*options):
        llm.calls.clear()
        box.run("learn", "--yes", *options, cwd=shop)
        return [int(prompts_in(data)[0][-2]) for data in llm.asked("learn")]

    assert months("--limit", 2) == [3, 4]
    assert months("--since", "2026-01-15") == [2]
    assert months("--all-projects") == [1, 5]


def test_learn_goes_through_each_sessions_client_and_says_when_one_cannot_read(box, llm, shop, real_clients):
    commands = {"claude_command": str(clients.BIN / "claude"), "codex_command": str(box.root / "no-codex")}
    box.configure(f"llm: {json.dumps(commands)}")
    box.env |= {"ANTHROPIC_BASE_URL": llm.url, "ANTHROPIC_AUTH_TOKEN": "dummy"} | clients.OFFLINE
    past(box, shop, "s1", ASK)
    records = {
        "session_meta": {"id": "c1", "cwd": str(shop)},
        "event_msg": {"type": "user_message", "message": "Look into how the invoices are numbered."},
    }
    lines = (
        {"timestamp": "2026-01-01T10:00:00Z", "type": kind, "payload": it} for kind, it in records.items()
    )
    box.write_jsonl(box.home / ".codex/sessions/2026/01/01/rollout-c1.jsonl", lines)

    reply = box.json("learn", "--yes", cwd=shop, code=1)

    assert (
        reply["estimate"]["models"] == ["gpt-6-luna", "claude-haiku-5-5"]
        and reply["estimate"]["dollars"]["high"]
    )
    assert not reply["complete"] and "llm.codex_command" in reply["semantic_skip_reason"]
    assert box.contents() == {reworded(ASK)} and not is_on(box)


def test_trouble_is_told_once_and_again_for_another_cause_or_after_it_has_worked(box, llm, shop):
    llm.configure(ON)

    def after(fault, session):
        llm.learn = lambda _: fault
        box.end_session(shop, session, f"{ASK} It is {session}.")
        return told(box, shop, "user-prompt-submit" if fault is NO_CREDIT else "session-start")

    assert "API key" in after(BAD_KEY, "s1")
    assert after(BAD_KEY, "s2") == ""
    assert "held up" in after(NO_CREDIT, "s3")
    assert after(reading(), "s4") == ""
    assert "held up" in after(NO_CREDIT, "s5")


def test_a_route_that_config_leaves_unfinished_is_told_too(box, shop):
    box.configure(f"{ON}\nllm: {{provider: openai, base_url: 'http://127.0.0.1:1'}}")
    box.end_session(shop, "s1", ASK)

    assert "Set llm.model" in told(box, shop) and "Set llm.model" in box.run("status").stdout
    time_passes(box, shop)
    assert told(box, shop) == ""


def test_a_notice_waits_for_a_session_that_a_person_reads(box, llm, shop):
    llm.configure("learning: {enabled: true, max_calls_per_day: 0}")
    box.end_session(shop, "s1", ASK)
    rollout = box.write_jsonl("rollout-1.jsonl", [{"type": "session_meta", "payload": {"source": "exec"}}])

    assert told(box, shop, transcript_path=str(rollout)) == told(box, shop, "pre-tool-use") == ""
    box.env["CLAUDE_CODE_ENTRYPOINT"] = "sdk-cli"
    assert told(box, shop) == ""
    assert "learning.max_calls_per_day" in told(box, shop, turn_id="1")


def test_a_session_that_is_given_up_is_told_and_learn_reads_it(box, llm, shop):
    llm.configure(ON)
    llm.learn = lambda _: "not JSON"
    box.end_session(shop, "s1", ASK)
    notices = []
    for _ in range(4):
        notices.append(told(box, shop))
        time_passes(box, shop)

    assert [bool(notice) for notice in notices] == [True, False, False, True] and len(llm.calls) == 4
    assert "gave up on session s1" in notices[-1] and "particles learn" in notices[-1]
    llm.learn = lambda _: reading()
    assert box.json("learn", "--yes", cwd=shop)["model_extraction"]["sessions"] == 1


@pytest.mark.parametrize("trouble", ["no reply", "a retry that is too dear"])
def test_a_session_that_is_paid_for_in_vain_does_not_hold_up_the_next(box, llm, shop, trouble):
    over = threading.Event()
    llm.configure(ON, **{"timeout_seconds": 0.2} if trouble == "no reply" else {"model": "unpriced"})
    llm.learn = lambda _: over.wait(60) and reading() if trouble == "no reply" else TRUNCATED
    box.end_session(shop, "s1", ASK)
    over.set()
    llm.configure(ON)
    llm.learn = lambda _: reading()

    box.end_session(shop, "s2", f"{ASK} It is s2.")

    assert prompts_in(llm.asked("learn")[-1]) == [f"{ASK} It is s2."]
    assert box.json("status")["learning"]["waiting"] == 1


def test_claudes_worst_case_allows_for_a_dearer_haiku_and_is_told_once(box, shop):
    box.configure("learning: {enabled: true, max_dollars_per_day: 0.01}")
    box.end_session(shop, "s1", ASK)
    assert "could pass learning.max_dollars_per_day (0.01). At worst it costs $0.0" in told(box, shop)

    box.end_session(shop, "s0", f"{ASK} " * 400)
    assert told(box, shop) == ""


def test_status_and_doctor_say_what_waits_and_why_until_extract_reads_it(box, llm, shop, real_clients):
    assert "init --learn" in box.run("status").stdout
    box.configure(f"{ON}\nllm: {{claude_command: {box.root / 'no-claude'}}}")
    box.end_session(shop, "s1", ASK)

    (check,) = [check for check in box.json("doctor")["checks"] if check["name"] == "learning"]
    assert check["result"] == "warning" and "1 session waiting" in check["detail"]
    assert "llm.claude_command" in check["detail"] and check["detail"] in box.run("status").stdout
    assert box.run("extract", code=1).stdout.startswith("INCOMPLETE")

    box.configure(f"{ON}\nllm: {{claude_command: {clients.BIN / 'claude'}}}")
    box.env |= {"ANTHROPIC_BASE_URL": llm.url, "ANTHROPIC_AUTH_TOKEN": "dummy"} | clients.OFFLINE
    extracted = box.run("extract")
    assert "Estimate: 1 " in extracted.stderr and f"Added: {reworded(ASK)} (To undo:" in extracted.stdout
    assert box.json("status")["learning"] == {"enabled": True, "waiting": 0, "troubles": []}
    assert told(box, shop).startswith("Particles: remembered ")


def test_an_agent_can_neither_switch_it_on_nor_have_past_sessions_sent(box, shop):
    shell = {"CODEX_THREAD_ID": "t1"}
    assert "Only the user" in box.run("init", "--learn", env=shell, code=2).stderr
    box.run("init", "--learn")

    assert "Only the user" in box.run("learn", "--yes", cwd=shop, env=shell, code=2).stderr
