"""A receipt takes an act of the user's back whole."""

import pytest

OLD, NEW = "The cart service listens on port 8001.", "The cart service listens on port 8002."


@pytest.mark.parametrize(
    "act",
    [
        "review {old} {new} --prefer {new}",
        "review {old} {new} --merge {old}",
        "review {old} {new} --both-valid",
        "review {old} {new} --defer",
        "review {old} --keep",
        "review {old} --retract",
        "retract {old}",
        "supersede {old} Nobody-listens.",
    ],
)
def test_beliefs_confidence_and_conflicts_are_as_before(box, shop, agent, act):
    old, new = agent.says(OLD), box.json("remember", NEW)["id"]
    agent.call("particle_retract", particle_id=new, reason="It looks wrong.")

    def state():
        return box.json("list"), box.json("curate"), box.digest(shop)

    before = state()
    receipt = box.json(*act.format(old=old, new=new).split())["receipt"]
    assert state() != before

    box.run("restore", receipt)
    assert state() == before
    assert "nothing to restore" in box.run("restore", receipt, code=2).stderr


def test_an_accepted_proposal_waits_again(box, shop):
    box.configure("review: {harvested: true}")
    box.end_session(shop, "s1", "From now on, always run the linter before committing.")
    (proposed,) = box.json("list", "--status", "PROPOSED")["results"]

    box.run("restore", box.json("review", proposed["id"], "--keep")["receipt"])

    assert box.json("list", "--status", "PROPOSED")["results"] == [proposed]


def test_an_agent_gets_no_receipt_and_its_act_has_none(box, agent):
    assert "receipt" not in agent.call("particle_retract", particle_id=agent.says(OLD), reason="It is wrong.")
    number = box.json("events")["events"][0]["number"]

    assert "nothing to restore" in box.run("restore", f"r-{number:x}", code=2).stderr


def test_any_limit_lists_every_event(box):
    box.run("remember", "Builds use Bazel.")

    assert box.json("events", "--limit", 10**20) == box.json("events")


def test_a_project_sees_the_events_of_its_own_and_global_beliefs(box, shop, blog):
    box.run("remember", "Always sign commits.")
    box.run("retract", box.json("remember", "Builds use Bazel.", "--project", shop)["id"])

    seen = [[one["action"] for one in box.json("events", "--project", at)["events"]] for at in (shop, blog)]

    assert seen == [["retract", "assert", "assert"], ["assert"]]
