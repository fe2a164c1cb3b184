"""The real Claude Code and Codex, each as both the session and its reader. Only the model is scripted."""

import json

import pytest

from particles_mcp.models.prompts import LEARN
from tests.support import clients
from tests.support.plugin import install_from_marketplace
from tests.support.sandbox import PARTICLES
from tests.support.scripted_api import scripted_api
from tests.support.scripted_codex import (
    AS_AN_EDITOR,
    UNATTENDED,
    codex_session,
    last_output,
    shell,
    use_model_at,
)
from tests.support.scripted_model import claude_run, claude_session, last_result
from tests.support.scripted_reader import data_of, learnt, name_of, reading

RULE = "Always use jotai for state."
LIFTED = "the atoms were a mistake, plain context will do"
OPTIONS = "First, poll the table. Second, use a Redis stream, which survives a restart of the worker."
CHOSEN = "Jobs go through a Redis stream, since that survives a restart of the worker."


@pytest.fixture(autouse=True)
def own_copies(box, real_clients):
    commands = {f"{name}_command": str(clients.BIN / name) for name in ("claude", "codex")}
    box.configure(f"llm: {json.dumps(commands)}")


def is_reading(call):
    return LEARN.instructions in call.system


def answer(call):
    if not is_reading(call):
        return OPTIONS if "export jobs" in call.prompt and "the second one" not in call.prompt else "Done."
    if LIFTED not in call.prompt:
        return reading()
    chosen = learnt("use a Redis stream", CHOSEN, "decision", assent="ok, the second one")
    return reading(chosen, lifted=[{"id": name_of(data_of(call), "jotai"), "quote": LIFTED, "assent": ""}])


def in_claude(box, project, url, prompt, resumes):
    env = {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_AUTH_TOKEN": "dummy",
        "CLAUDE_CODE_ENTRYPOINT": "claude-vscode",
    }
    options = ("--permission-mode", "default", *["--continue"] * resumes)
    clients.run(box, "claude", "-p", prompt, *options, cwd=project, env=env)


def in_codex(box, project, url, prompt, resumes):
    use_model_at(box, url)
    words = ("exec", *UNATTENDED, *["resume", "--last"] * resumes, prompt)
    clients.run(box, "codex", *words, cwd=project, env=AS_AN_EDITOR)


@pytest.mark.parametrize(("client", "talk"), [("claude-code", in_claude), ("codex", in_codex)])
def test_the_next_session_has_the_accepted_proposal_and_not_the_lifted_rule(box, shop, client, talk):
    with scripted_api(answer) as api:

        def say(prompt, resumes=False):
            """Returns the turn's first request."""
            before = len(api.calls)
            talk(box, shop, api.url, prompt, resumes)
            box.wait_for_worker()
            return json.dumps(api.calls[before].body)

        box.run("init", client, cwd=shop)
        say(f"Tidy the cart page. {RULE}")
        assert RULE in say("How should the export jobs be queued?")
        assert not any(map(is_reading, api.calls))

        box.run("init", "--learn")
        say(f"ok, the second one. And {LIFTED}", resumes=True)
        assert sum(map(is_reading, api.calls)) == 1
        first_request = say("hi")

    assert CHOSEN in first_request and RULE not in first_request
    transcripts = [*box.claude.glob("projects/*/*.jsonl"), *box.home.glob(".codex/sessions/**/*.jsonl")]
    assert len(transcripts) == len(box.json("sessions", "list")["sessions"]) == 3


def test_neither_clients_agent_can_consent(box, shop):
    command = f"{PARTICLES} init --learn; {PARTICLES} learn --yes"

    by_claude = last_result(claude_session(box, shop, "Hello", ("Bash", {"command": command})))
    by_codex = last_output(codex_session(box, shop, "Hello", shell(command)))

    assert by_claude.count("Only the user can consent") == by_codex.count("Only the user can consent") == 2
    assert not box.json("status")["learning"]["enabled"]


def test_the_plugins_option_switches_learning_on_and_only_the_user_is_told(box, clone, shop):
    install_from_marketplace(box, clone, options=("--config", "learn=true"))

    requests, events = claude_run(box, shop, "hi", lambda _: None)
    box.wait_for_worker()

    assert box.json("status")["learning"]["enabled"]
    assert "learning is now on" in json.dumps(events) and "learning is now on" not in json.dumps(requests)
