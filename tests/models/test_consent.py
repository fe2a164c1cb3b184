"""A key in the shell sends nothing until the user consents."""

import os
import pty
import subprocess

import pytest

from tests.support.sandbox import PARTICLES

FACT = "Payroll runs on Fridays."
COMMANDS = [("audit",), ("extract",), ("memory", "consolidate"), ("query", "payroll", "--answer")]
UNUSED = "particles config consent yes"


@pytest.fixture
def calls(box, llm):
    """Those made to the model, on a machine that has a key and names no provider."""
    box.configure()
    box.env |= {"ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": llm.url}
    box.run("deposit", box.write("note.md", f"{FACT}\n"))
    return llm.calls


def at_a_terminal(box, typed, *arguments):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    try:
        command = [PARTICLES, *arguments]
        return subprocess.run(
            command, stdin=terminal, env=box.env, capture_output=True, text=True, timeout=120
        )
    finally:
        os.close(keyboard)
        os.close(terminal)


@pytest.mark.parametrize("command", [*COMMANDS, ("audit", "--judge"), ("links", "suggest", "--judge")])
def test_with_a_key_alone_a_command_runs_locally_and_says_so(box, calls, command):
    reply, printed = box.json(*command), box.run(*command).stdout

    assert not calls
    assert UNUSED in reply["note"] and UNUSED in " ".join(printed.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_yes_consents_and_is_remembered(box, calls, command):
    box.run(*command, "--yes")
    assert calls

    calls.clear()
    box.run("query", "payroll", "--answer")
    assert calls


@pytest.mark.parametrize("typed", ["y", "n"])
def test_a_person_is_asked_once(box, calls, typed):
    first = at_a_terminal(box, f"{typed}\n", "extract")
    second = at_a_terminal(box, "y\n", "query", "payroll", "--answer")

    assert (first.returncode, "[y/N]" in first.stderr, "[y/N]" in second.stderr) == (0, True, False)
    assert len(calls) == (2 if typed == "y" else 0)


def test_neither_local_nor_an_estimate_asks_or_consents(box, calls):
    asked = at_a_terminal(box, "y\n", "audit", "--estimate").stderr
    box.run("extract", "--local", "--yes")

    assert "[y/N]" not in asked and box.json("config", "consent") == {"consent": None} and not calls


def test_an_agent_gets_a_models_answer_only_while_the_user_consents(box, calls, shop):
    with box.server(project=shop) as server:
        reply = server.call("query", question="payroll", answer=True)
        assert not calls and FACT in reply["answer"] and UNUSED in reply["note"]

        for answer in ("yes", "no"):
            box.run("config", "consent", answer)
            server.call("query", question="payroll", answer=True)
            assert len(calls) == 1


def test_after_a_refusal_yes_holds_for_one_run(box, calls):
    box.run("config", "consent", "no")

    box.run("extract", "--yes")
    box.run("query", "payroll", "--answer")

    assert len(calls) == 1


def test_a_provider_for_one_purpose_is_no_consent_for_the_others(box, llm, calls):
    box.configure(f"llm: {{answers: {{provider: openai, model: small, base_url: '{llm.url}'}}}}")

    for command in COMMANDS:
        box.run(*command)

    assert [call.model for call in calls] == ["small"]


def test_consent_does_not_reach_init_or_the_worker_unless_config_says_so(box, calls, shop):
    box.run("config", "consent", "yes")
    box.write(box.sessions_folder(shop) / "memory/MEMORY.md", "- Invoices are numbered by year.\n")
    box.run("init", "claude-code", cwd=shop)
    box.end_session(shop, "s1", "Always sign the release commits.")
    assert not calls

    box.configure("claude_code: {harvest: {extract_inline: true}}")
    for answer in ("no", "yes"):
        box.run("config", "consent", answer)
        box.end_session(shop, answer, f"Never answer {answer} to a release.")
        assert bool(calls) == (answer == "yes")


def test_an_agent_cannot_consent_for_the_user(box, calls):
    shell = {"CLAUDE_CODE_SESSION_ID": "s1"}

    assert "Only the user" in box.run("config", "consent", "yes", env=shell, code=2).stderr
    for command in COMMANDS:
        assert UNUSED in box.json(*command, "--yes", env=shell)["note"]
    assert not calls and box.json("config", "consent") == {"consent": None}

    box.run("config", "consent", "yes")
    box.run("extract", "--yes", env=shell)
    assert calls
    box.run("config", "consent", "no", env=shell)
