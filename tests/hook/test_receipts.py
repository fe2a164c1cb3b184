"""The one line that the user sees, and the model does not."""

import asyncio
import json
import shlex

from particles_mcp.domain.core.ids import belief_id
from particles_mcp.hook import worker
from tests.support.sandbox import wait_until

RULE, JOTAI = "Always run the schema linter before a commit.", "Always use jotai for state."
PORT = "The dev server that the storefront and the admin pages share listens on port {}."


def shown(box, project, event="session-start", session="next", *options, prompt="hi"):
    reply = json.loads(box.hook(event, project, session, *options, prompt=prompt) or "{}")
    assert "Particles:" not in json.dumps(reply.get("hookSpecificOutput"))
    return reply.get("systemMessage", "")


def undo(box, project, receipt):
    for command in receipt.rpartition(": ")[2].split(" && "):
        box.run(*shlex.split(command)[1:], cwd=project)


def test_what_was_remembered_is_shown_once_in_its_own_project_and_can_be_undone(box, shop, blog):
    box.run("remember", "Never deploy on Fridays.", cwd=shop)
    box.end_session(shop, "s1", "Fix the cart", RULE)
    assert shown(box, blog) == ""

    receipt = shown(box, shop)
    assert receipt == f'Particles: remembered "{RULE[:-1]}". Undo: particles retract {belief_id(RULE)}'
    box.end_session(shop, "s2", RULE)
    assert shown(box, shop) == shown(box, shop, "user-prompt-submit") == ""
    undo(box, shop, receipt)
    assert RULE not in box.contents() and shown(box, shop) == ""


def test_a_change_of_mind_is_shown_and_can_be_undone(box, shop):
    box.end_session(shop, "s1", "Remember that the dev server is on port 3000.")
    before = box.contents()
    shown(box, shop)
    box.end_session(shop, "s2", "dev server is on 3500 now")

    receipt = shown(box, shop)
    assert "replaced" in receipt and 'port 3000" with "dev server is on 3500 now"' in receipt
    assert "&&" not in receipt
    undo(box, shop, receipt)
    assert box.contents() == before


def test_an_undo_leaves_the_same_rule_to_another_project(box, shop, blog):
    box.run("remember", RULE, cwd=blog)
    box.end_session(shop, "s1", RULE)

    undo(box, shop, shown(box, shop))
    assert [RULE in box.run("digest", cwd=project).stdout for project in (shop, blog)] == [False, True]


def test_what_a_prompt_keeps_out_is_said_in_case_that_was_not_meant(box, shop):
    box.run("remember", RULE, cwd=shop)
    for prompt, said in {
        "Off-the-record mode has a bug": "this prompt and its reply are not kept",
        "[Image #1] off the record, who is this?": "this prompt and its reply are not kept",
        "This is off the record: I am leaving": "this prompt and its reply are not kept",
        "Set <Private>true</Private> in the csproj": "words and the reply are not kept",
        "What does the <private> tag do?": "is not closed",
    }.items():
        assert said in shown(box, shop, "user-prompt-submit", prompt=prompt)
    for prompt in ("Add a record for the `<private>` tag", "Fix the off the record switch"):
        assert shown(box, shop, "user-prompt-submit", prompt=prompt) == ""


def test_an_agents_changes_are_shown_by_the_words_that_differ_and_without_escapes(box, shop, agent):
    old = agent.call("particle_assert", content=PORT.format(3000))["id"]
    assert "from the agent" in shown(box, shop)
    new = agent.call("particle_supersede", supersedes_id=old, content=PORT.format("3500\x1b[2J\u202e"))["id"]
    receipt = shown(box, shop)
    assert "&&" not in receipt
    assert 'port 3000" with "…' in receipt and "3500" in receipt and receipt.isprintable()

    agent.call("particle_retract", particle_id=new, reason="It is gone.")
    receipt = shown(box, shop)
    assert receipt.startswith("Particles: retired ")
    undo(box, shop, receipt)
    assert box.json("show", new)["status"] == "ACTIVE"


def test_a_new_conflict_is_shown_once(box, shop, agent):
    box.run("remember", RULE, cwd=shop)
    agent.call("particle_retract", particle_id=belief_id(RULE), reason="It is slow.")

    assert [shown(box, shop), shown(box, shop)] == [
        "Particles: 1 conflict waits. Decide: particles review",
        "",
    ]


def test_much_news_is_one_line_and_what_was_purged_is_none(box, shop):
    box.end_session(shop, "s1", RULE, JOTAI, "Never deploy on Fridays.")
    box.run("purge", "--text", "-", "--yes", stdin=JOTAI)
    box.run("remember", "When pytest fails on the total, the exchange rates are stale.", cwd=shop)

    assert shown(box, shop, "user-prompt-submit", prompt="Why does pytest fail on the total?") == (
        "Particles: remembered 2 beliefs; "
        'recalled "When pytest fails on the total, the exchange rates are stale". '
        "More: particles why --session s1"
    )
    assert RULE in box.run("why", "--session", "s1", cwd=shop).stdout


def test_a_switch_or_a_script_leaves_the_news_for_later(box, shop):
    box.end_session(shop, "s1", RULE)
    for variable in ({"PARTICLES_RECEIPTS": "off"}, {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}):
        payload = json.dumps({"session_id": "s2", "cwd": str(shop)})
        assert "systemMessage" not in box.run("hook", "session-start", stdin=payload, env=variable).stdout
    box.configure("receipts: {enabled: false}")
    assert shown(box, shop) == ""
    box.configure()
    assert "remembered" in shown(box, shop)


def test_with_a_server_the_turn_that_states_a_rule_ends_with_its_receipt(box, shop):
    with box.server(project=shop):
        wait_until(lambda: list(box.state.glob("live/*.socket")))
        box.transcript(shop, "s1", RULE)
        assert shown(box, shop, "user-prompt-submit", "s1", prompt=RULE) == ""
        wait_until(lambda: not list(box.state.glob("spool/*/*.json")))
        assert "remembered" in shown(box, shop, "stop", "s1")
    box.wait_for_worker()


def test_a_typo_in_the_config_is_told_once_and_again_if_it_comes_back(box, shop):
    for _ in range(2):
        box.configure("claude_code: {digest_max_bytes: lots}")
        told = shown(box, shop)
        assert "memory is off" in told and "line 1: claude_code.digest_max_bytes" in told
        assert shown(box, shop, "user-prompt-submit") == ""
        assert "Failed: " in box.run("hook", "log").stdout
        box.configure()
        assert shown(box, shop) == ""
    box.configure("recal: {auto_retrieve: false}")
    assert "The nearest known one is recall" in shown(box, shop) and shown(box, shop) == ""


def test_a_failure_is_told_when_it_lasts_and_only_once(box, shop):
    box.write(box.store, b"This is not a database. " * 100)

    told = [shown(box, shop, event) for event in ("session-start", "user-prompt-submit") * 2]
    assert list(map(bool, told)) == [False, True, False, False]
    assert "memory.db" in told[1] and "particles doctor" in told[1]


def test_an_unexpected_error_is_logged_with_its_place_and_not_its_text(box, shop, monkeypatch):
    monkeypatch.setattr(worker, "load_settings", lambda _: {}["PRIVATE"])
    for _ in range(2):
        asyncio.run(worker.main("memory"))

    for said in (" ".join(box.run("hook", "log").stdout.split()), shown(box, shop)):
        assert "Unexpected KeyError at particles_mcp/hook/worker.py:" in said and "PRIVATE" not in said


def test_a_hooks_help_lists_its_options(box):
    assert {"--store", "--client", "--home", "--config", "--via"} <= set(
        box.run("hook", "stop", "--help").stdout.split()
    )


def test_a_recalled_note_is_quoted_with_its_name(box, shop):
    box.write(
        "invoices.md",
        "# Invoices\n\nInvoice totals are rounded half-even, since the tax office rejects half-up.\n",
    )
    box.run("deposit", "invoices.md", "--project", shop)

    receipt = shown(box, shop, "user-prompt-submit", prompt="How are invoice totals rounded?")
    assert 'recalled "Invoice totals are rounded half-even' in receipt and "from invoices.md" in receipt


def test_news_is_read_from_postgresql_too(box, shop, postgres, database):
    box.env["PARTICLES_DATABASE_URL"] = postgres.url(database)
    box.end_session(shop, "s1", RULE)

    assert [RULE[:-1] in shown(box, shop) for _ in range(2)] == [True, False]


def test_a_rule_that_the_agent_is_only_asked_to_judge_has_no_receipt(box, shop):
    box.run("remember", "Never use lodash in this project.", cwd=shop)
    prompt = "these helpers are a pain, so lodash is fine wherever it helps. start with the parser"

    reply = json.loads(box.hook("user-prompt-submit", shop, prompt=prompt))

    assert "particle_supersede" in reply["hookSpecificOutput"]["additionalContext"]
    assert "systemMessage" not in reply
