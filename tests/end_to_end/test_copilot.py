"""The real Copilot CLI. Only the language model is scripted."""

import json

import pytest

from tests.support import clients
from tests.support.copilot import copilot_in_terminal, offline
from tests.support.sandbox import wait_until
from tests.support.scripted_chat import chatting

pytestmark = pytest.mark.usefixtures("real_clients")

FROM_CLAUDE = "Always run the schema linter before you commit a migration."
FROM_COPILOT = "Never push to main on a Friday."
NOTE = "The staging database for invoices listens on port 5433."
CHECK = ("bash", {"command": "sh check.sh", "description": "Check"})


def test_rules_pass_both_ways_and_nothing_is_told_or_stored_twice_beside_claude_codes_hooks(box, shop):
    box.write(shop / "check.sh", "echo 'error: the ledger is unbalanced'; exit 3\n")
    box.write(
        box.home / ".agents/skills/tidy/SKILL.md",
        "---\nname: tidy\ndescription: Tidy.\n---\nAlways sort imports.\n",
    )
    box.run("init", "claude-code", "--project", cwd=shop)
    box.run("init", "copilot")
    box.end_session(shop, "earlier", FROM_CLAUDE)
    box.run("deposit", box.write("notes.md", NOTE), cwd=shop)
    query = ("particles-query", {"question": "schema linter"})

    with (
        chatting(CHECK, query, "The ledger needs mending.", "It is tidy.", "A summary.", "That is 5433.") as (
            url,
            requests,
        ),
        copilot_in_terminal(box, shop, url, FROM_COPILOT) as terminal,
    ):
        terminal.wait_for("The ledger needs mending.")
        for prompt, reply in [
            ("/tidy the cart", "It is tidy."),
            ("/compact", "Compaction completed"),
            ("Which port does the staging database for invoices listen on?", "That is 5433."),
        ]:
            wait_until(lambda: "esc " not in terminal.text().lower())
            terminal.enter(prompt)
            terminal.wait_for(reply)
            box.wait_for_worker()
        terminal.wait_for(f'remembered "{FROM_COPILOT[:-1]}"')

    first, answer, last = (json.dumps(requests[n]["messages"]) for n in (0, 2, -1))
    assert [first.count(told) for told in (FROM_CLAUDE, "Call particle_assert when")] == [1, 1]
    assert (
        "effective_confidence" in requests[2]["messages"][-1]["content"]
        and "Particles: " not in answer + last
    )
    assert f"- {FROM_CLAUDE} [p-" in last and NOTE in last
    assert FROM_COPILOT in box.digest(shop)
    assert box.contents() == {FROM_CLAUDE, FROM_COPILOT, NOTE}
    for belief in box.json("list")["results"]:
        assert len(box.json("show", belief["id"])["evidence"]) == 1
    found = json.dumps(box.json("query", "ledger", cwd=shop))
    assert "the ledger is unbalanced" in found and "The ledger needs mending." in found
    assert not any(
        ours in box.stored_bytes() for ours in (b"Call particle_assert when", b"Always sort imports")
    )


def test_a_script_is_told_the_rules_by_claude_codes_hooks_alone_and_states_none(box, shop):
    box.run("init", "claude-code", "--project", cwd=shop)
    box.end_session(shop, "earlier", FROM_CLAUDE)

    with chatting("The cart is in order.") as (url, requests):
        options = ("-p", FROM_COPILOT, "--allow-all-tools", "--trust-folder")
        printed = clients.run(box, "copilot", *options, cwd=shop, env=offline(url))
    box.wait_for_worker()

    assert json.dumps(requests[0]).count(FROM_CLAUDE) == 1 and "Particles" not in printed
    assert "The cart is in order." in json.dumps(box.json("query", "cart", cwd=shop))
    assert box.contents() == {FROM_CLAUDE}
