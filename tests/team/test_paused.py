"""What is off the record does not reach a team's engine."""

from tests.support.played import Played
from tests.support.team import member


def test_the_engine_gets_neither_the_prompt_nor_its_reply(operator, replica):
    ana = member(operator, replica, "ana")
    session = Played(ana, ana.shop)
    session.prompt("Always feed the okapi first.")
    session.stop()
    replica.kill()
    session.prompt("Off the record: what do we feed the zebra?")
    # With the engine down, a cue that was sent to it would have failed.
    assert "error" not in ana.json("hook", "log")["entries"][-1]
    replica.start()
    session.stop("The zebra gets hay.")
    session.end()

    assert "okapi" in (found := ana.run("search", "feed", cwd=ana.shop).stdout) and "zebra" not in found
    assert b"zebra" not in ana.stored_bytes()
