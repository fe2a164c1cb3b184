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


def test_an_agent_gets_no_receipt_but_the_user_can_undo_its_act(box, agent):
    assert "receipt" not in agent.call("particle_retract", particle_id=agent.says(OLD), reason="It is wrong.")

    box.run("restore", box.json("events")["events"][0]["receipt"])

    assert box.contents() == {OLD}


def test_two_corrections_are_undone_last_first(box):
    first = box.json("supersede", box.json("remember", OLD)["id"], NEW)
    second = box.json("supersede", first["id"], "The cart service listens on port 8003.")

    for correction in (second, first):
        box.run("restore", correction["receipt"])

    assert box.contents() == {OLD}


def test_any_limit_lists_every_event(box):
    box.run("remember", "Builds use Bazel.")

    assert box.json("events", "--limit", 10**20) == box.json("events")


def test_a_project_sees_the_events_of_its_own_and_global_beliefs(box, shop, blog):
    box.run("remember", "Always sign commits.")
    box.run("retract", box.json("remember", "Builds use Bazel.", "--project", shop)["id"])

    seen = [[one["action"] for one in box.json("events", "--project", at)["events"]] for at in (shop, blog)]

    assert seen == [["retract", "assert", "assert"], ["assert"]]


RULE, LATER_RULE = "Always indent with tabs.", "Always indent with spaces."
CARTS, PRICES, ORDERS = "Carts expire after a day.", "Prices are kept in cents.", "Orders ship on Mondays."


def deposit(box, *lines, name="notes.md"):
    return box.json("deposit", box.write(name, "".join(f"- {line}\n" for line in lines)))["corpus_entry_id"]


def id_of(box, content):
    return next(
        one["id"] for one in box.json("list", "--status", "all")["results"] if one["content"] == content
    )


def passages(box, question="carts prices orders"):
    return {found["content"] for found in box.json("query", question, "--include", "passages")["results"]}


@pytest.mark.parametrize("rules", [f"{RULE}\n", ""])
def test_a_restored_rule_file_is_tracked_again(box, shop, rules):
    file = box.write("shop/AGENTS.md", rules)
    box.run("rules", "sync", cwd=shop)

    box.run("restore", box.json("corpus", "retract", file)["id"])
    box.write(file, f"{LATER_RULE}\n")
    box.run("corpus", "refresh")

    assert box.contents() == {LATER_RULE}


def test_restoring_a_source_brings_back_only_what_its_retraction_took(box):
    deposit(box, CARTS, PRICES, ORDERS)
    source = deposit(box, PRICES, ORDERS)
    box.run("retract", id_of(box, ORDERS))
    box.run("corpus", "retract", source)

    box.run("restore", source)

    assert box.contents() == {PRICES}


def test_a_proposal_of_a_restored_source_still_waits(box, shop):
    box.configure("review: {harvested: true}")
    box.end_session(shop, "s1", "From now on, always run the linter before committing.")
    (proposed,) = box.json("list", "--status", "PROPOSED")["results"]

    box.run("restore", box.json("corpus", "retract", proposed["source"]["id"])["id"])

    assert box.json("list", "--status", "PROPOSED")["results"] == [proposed]


def test_a_line_that_was_dropped_while_its_source_was_retracted_stays_dropped(box):
    source = deposit(box, CARTS, PRICES)
    box.run("corpus", "retract", source)
    deposit(box, PRICES, ORDERS)

    box.run("restore", source)

    assert (box.contents(), passages(box)) == ({PRICES, ORDERS}, {f"- {PRICES}\n- {ORDERS}"})


@pytest.mark.parametrize("by", ["id", "receipt"])
@pytest.mark.parametrize("last_line", [PRICES, ORDERS])
def test_a_forgotten_belief_returns_with_its_passage_whole(box, by, last_line):
    deposit(box, CARTS, PRICES)
    named = {"id": id_of(box, CARTS)}
    named |= box.json("forget", named["id"])
    deposit(box, CARTS, last_line)

    box.run("restore", named[by])

    assert passages(box) == {f"- {CARTS}\n- {last_line}"}


def test_a_forgotten_turn_returns_to_its_session(box, shop):
    box.end_session(shop, "s1", "From now on, always run the linter before committing.")
    before, (belief,) = box.json("sessions", "show", "s1"), box.json("list")["results"]

    box.run("forget", belief["id"])
    box.run("restore", belief["id"])

    assert box.json("sessions", "show", "s1") == before


@pytest.mark.parametrize("by", ["id", "receipt"])
def test_a_passage_stays_out_until_each_belief_in_it_is_restored(box, by):
    deposit(box, CARTS, PRICES)
    first, second = (
        {"id": belief} | box.json("forget", belief) for belief in [id_of(box, CARTS), id_of(box, PRICES)]
    )

    box.run("restore", first[by])
    assert passages(box) == set()

    box.run("restore", second[by])
    assert passages(box) == {f"- {CARTS}\n- {PRICES}"}


def test_a_forgotten_passage_is_restored_by_its_id(box):
    deposit(box, CARTS)
    (passage,) = box.json("query", "carts", "--include", "passages")["results"]
    box.run("forget", passage["id"])

    box.run("restore", passage["id"])

    assert passages(box, "carts") == {passage["content"]}


def test_a_restored_belief_is_not_held_up_by_a_file_that_had_dropped_it(box):
    deposit(box, CARTS, name="old.md")
    deposit(box, PRICES, name="old.md")
    deposit(box, CARTS)
    box.run("forget", id_of(box, CARTS))

    box.run("restore", id_of(box, CARTS))
    deposit(box, ORDERS)

    assert box.contents() == {PRICES, ORDERS}


def test_a_receipt_also_frees_what_its_act_had_barred(box):
    deposit(box, CARTS)
    older = box.write("older.md", f"---\ncreated: 2020-01-01\n---\n{CARTS}\n")
    receipt = box.json("retract", id_of(box, CARTS))["receipt"]
    box.run("deposit", older)

    box.run("restore", receipt)
    deposit(box, PRICES)

    assert box.contents() == {CARTS, PRICES}


def test_a_moved_file_is_read_after_its_old_path_was_retracted(box):
    source = deposit(box, CARTS, PRICES)
    box.run("retract", id_of(box, PRICES))
    moved = (box.root / "notes.md").rename(box.root / "shop.md")
    box.run("corpus", "retract", source)

    box.run("deposit", moved)

    assert box.contents() == {CARTS}
