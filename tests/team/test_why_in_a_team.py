"""`why` with a team's engine, and on a store in PostgreSQL."""

from tests.support.played import Played
from tests.support.team import member

RULE = "Never push to main."


def test_a_teammates_rule_is_shown_as_told_and_explained(operator, replica):
    alice, bob = (member(operator, replica, name) for name in ("alice", "bob"))
    rule = alice.json("remember", RULE, "--project", alice.shop)["id"]
    Played(bob, bob.shop).start()

    (told,) = bob.json("why", cwd=bob.shop)["session"]["told"][0]["items"]
    assert (told["content"], told["origin"].split()[0]) == (RULE, "alice")
    assert bob.json("why", "push", cwd=bob.shop)["results"][0]["reason"] == "at_start"
    alice.run("retract", rule)
    assert bob.json("why", rule, cwd=bob.shop)["results"][0]["reason"] == "retired"


def test_what_a_session_taught_is_found_in_postgresql(operator):
    shop = operator.repository("shop")
    session = Played(operator, shop)
    session.prompt(RULE)
    session.stop()

    assert [each["content"] for each in operator.json("why", cwd=shop)["session"]["taught"]] == [RULE]
    assert operator.json("why", "push", cwd=shop)["results"][0]["reason"] == "at_start"
