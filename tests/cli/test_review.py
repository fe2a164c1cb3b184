"""The user's tools: lint, review, curate, restore, events, widen and rescope."""

import os
import pty
import shutil
import subprocess

import pytest

from tests.support.sandbox import PARTICLES

OLD, NEW = "The orders API listens on port 3000.", "The orders API listens on port 4100."


@pytest.fixture
def conflict(box, agent):
    agent.says(OLD)
    agent.says(NEW)
    (finding,) = box.json("lint")["findings"]
    return finding


@pytest.mark.parametrize("side", [0, 1])
def test_preferring_either_side_supersedes_the_other_and_puts_it_beyond_an_agent(box, agent, conflict, side):
    winner = conflict["ids"][side]

    box.run("review", conflict["id"], "--prefer", winner)

    assert (agent.sees(), box.json("lint")["findings"]) == ({[OLD, NEW][side]}, [])
    assert agent.show(winner)["confidence"]["trust"] == 1
    assert agent.call("particle_retract", particle_id=winner, reason="No")["verdict"] == "HELD_FOR_REVIEW"


def test_both_valid_holds_when_a_side_is_stated_again(box, agent, conflict):
    box.run("review", *conflict["ids"], "--both-valid")
    assert f"KEPT BOTH  this and {conflict['ids'][1]}" in box.run("show", conflict["ids"][0]).stdout

    agent.says(NEW, source_excerpt="Again")

    assert (agent.sees(), agent.sees(flag="contested"), box.json("lint")["findings"]) == (
        {OLD, NEW},
        set(),
        [],
    )


def test_a_deferred_conflict_leaves_the_worklist_but_stays_flagged(box, agent, conflict):
    box.run("review", conflict["id"], "--defer")

    assert box.json("review")["total"] == box.json("curate")["total"] == 0
    assert (len(agent.sees(flag="contested")), box.json("lint")["counts"]) == (2, {"CONTRADICTION": 1})


def test_restoring_the_loser_brings_the_conflict_back(box, agent, conflict):
    old, new = conflict["ids"]
    box.run("review", conflict["id"], "--prefer", new)

    box.run("restore", old)

    assert agent.sees(flag="contested") == {OLD, NEW}
    assert "nothing to restore" in box.run("restore", old, code=2).stderr


def test_a_wrong_ruling_changes_nothing(box, agent, conflict):
    stranger = agent.says("Design reviews happen on Thursdays.")
    before = box.json("events")

    assert "neither side" in box.run("review", conflict["id"], "--prefer", stranger, code=2).stderr
    assert "needs one belief" in box.run("review", conflict["id"], "--keep", code=2).stderr
    assert "one of" in box.run("review", conflict["id"], code=2).stderr
    assert box.json("events") == before


def test_merging_keeps_one_duplicate_in_view_wherever_either_was(box, agent_in, shop, blog):
    kept = agent_in(shop).says("Invoices are stored in the ledger database.")
    agent_in(shop).says(same := "The invoices are stored in our ledger database.")
    agent_in(blog).says(same)
    (finding,) = box.json("lint")["findings"]
    assert (finding["kind"], box.json("links", "suggest")["total"]) == ("DUPLICATE", 1)

    box.run("review", *finding["ids"], "--merge", kept)

    assert agent_in(shop).sees() == agent_in(blog).sees() == {"Invoices are stored in the ledger database."}


def test_keeping_a_belief_refuses_an_agents_request_to_retract_it(box, agent):
    belief = box.json("remember", OLD)["id"]
    agent.call("particle_retract", particle_id=belief, reason="It moved")
    (finding,) = box.json("review")["findings"]

    box.run("review", finding["id"], "--keep")

    assert "It moved" in finding["message"]
    assert (agent.sees(), agent.sees(flag="contested")) == ({OLD}, set())


def test_review_asks_at_a_terminal(box, agent, conflict):
    keyboard, terminal = pty.openpty()
    with subprocess.Popen([PARTICLES, "review"], env=box.env, stdin=terminal, stdout=terminal) as review:
        os.write(keyboard, b"what?\n2\n")
        assert review.wait(60) == 0
    shown = os.read(keyboard, 65_536).decode()
    os.close(keyboard)
    os.close(terminal)

    assert ("port 3000" in shown, agent.sees()) == (True, {NEW})


def test_curate_is_short_and_starts_with_what_matters(box, conflict):
    old = ({"content": f"Shard {n} was resized.", "kind": "fact", "date": "2020-01-01"} for n in range(40))
    box.run("import", box.write_jsonl("claims.jsonl", old))

    worklist = box.json("curate")

    assert [one["kind"] for one in worklist["findings"]] == ["CONTRADICTION", *["STALE"] * 9]
    assert worklist["total"] == 41
    assert f"particles review {conflict['id']} --prefer" in box.run("curate").stdout
    box.run("review", worklist["findings"][1]["ids"][0], "--keep")
    assert box.json("lint")["counts"]["STALE"] == 39


def test_in_review_mode_harvested_beliefs_wait_while_recall_and_saves_go_on(box, shop, agent):
    box.configure("review: {harvested: true}")
    box.end_session(
        shop, "s1", "Always sign commits.", "Never push to main.", "The exporter crashed again today."
    )
    agent.says(OLD)

    assert (agent.sees(), len(agent.sees(status="PROPOSED"))) == ({OLD}, 2)
    assert agent.finds("exporter crashed") == ["The exporter crashed again today."]
    assert "sign" not in box.digest(shop)

    for finding in box.json("review")["findings"]:
        box.run(
            "review", *finding["ids"], "--keep" if "sign" in finding["beliefs"][0]["content"] else "--retract"
        )
    box.end_session(shop, "s1", "Always sign commits.", "Never push to main.", "Thanks")

    assert (agent.sees(), agent.sees(status="PROPOSED")) == ({OLD, "Always sign commits."}, set())


def test_events_tell_who_changed_what(box, agent):
    belief = agent.says(OLD)
    box.run("retract", belief, "--reason", "It moved")

    last, first = box.json("events")["events"]

    assert (first["by"], first["action"], last["by"]) == ("agent", "assert", "user")
    assert last["changes"] == [{"id": belief, "change": "RETRACTED", "reason": "It moved"}]
    assert box.json("events", "--since", "2100-01-01")["events"] == []


def test_routine_upkeep_is_only_in_the_json_of_events(box, shop):
    box.end_session(shop, "s1", "Always sign commits.")
    box.end_session(shop, "s2", "Why is the build slow?")

    [_, row, _] = box.run("events").stdout.splitlines()
    assert ("stated" in row, len(box.json("events")["events"]) > 2) == (True, True)


@pytest.mark.parametrize("by_source", [False, True])
def test_a_widened_belief_is_global_until_that_is_revoked(box, agent_in, shop, blog, by_source):
    in_shop, in_blog = agent_in(shop), agent_in(blog)
    source = in_shop.call("deposit_text", text=OLD)["corpus_entry_id"]
    belief = in_shop.call("particles_list")["results"][0]["id"]
    in_blog.says(NEW)
    widening = ("memory", "widen", *(("--entry", source) if by_source else (belief,)))

    box.run(*widening)
    assert in_blog.sees(flag="contested") == {OLD, NEW}
    assert in_shop.call("particle_retract", particle_id=belief, reason="No")["verdict"] == "HELD_FOR_REVIEW"

    box.run(*widening, "--revoke")
    assert (in_blog.sees(), in_blog.sees(flag="contested"), in_shop.sees()) == ({NEW}, set(), {OLD})


def test_rescope_gives_unattributed_sources_a_project(box, shop, blog):
    for name, fact in (("one", OLD), ("two", "Builds use Bazel.")):
        box.write(box.claude / f"projects/-gone-{name}/memory/notes.md", fact)
    box.run("init", "claude-code")
    first, _ = box.json("memory", "rescope")["unattributed"]

    assert len(box.json("memory", "rescope", "--default-key", blog, "--dry-run")["attributed"]) == 2
    assert box.contents("--project", blog) == set()
    box.run("memory", "rescope", "--assign", first["id"], shop, "--default-key", blog)

    assert (box.contents("--project", shop), box.contents("--project", blog)) == (
        {OLD},
        {"Builds use Bazel."},
    )


def test_rescope_lists_the_sources_of_a_project_that_is_gone_until_they_get_another(box, shop, blog):
    source = box.json("deposit", box.write("a.md", OLD), "--project", blog)["corpus_entry_id"]
    box.run("deposit", box.write("b.md", "Builds use Bazel."), "--project", shop)
    box.run("deposit", box.write("c.md", "The CDN is Fastly."))
    assert box.json("memory", "rescope")["stranded"] == []

    shutil.rmtree(blog)

    assert [(one["id"], one["project"]) for one in box.json("memory", "rescope")["stranded"]] == [
        (source, str(blog))
    ]
    assert "(gone)" in box.run("memory", "rescope").stdout
    box.run("memory", "rescope", "--assign", source, shop)
    assert box.json("memory", "rescope")["stranded"] == []
    assert OLD in box.contents("--project", shop)


def test_keeping_a_drifted_belief_waives_that_drift(box, shop, agent):
    file = box.write(shop / "src/cart.py", "")
    belief = agent.says("Cart logic lives in `src/cart.py`.")
    box.end_session(shop)
    file.unlink()
    box.end_session(shop)
    assert "drifted" in box.digest(shop)

    box.run("review", belief, "--keep")

    assert (box.json("lint")["findings"], agent.sees(flag="drifted")) == ([], set())


def test_a_ruling_in_one_project_leaves_anothers_belief_alone(box, agent_in, shop, blog):
    in_shop, in_blog = agent_in(shop), agent_in(blog)
    old, _, new = in_shop.says(OLD), in_blog.says(OLD), in_shop.says(NEW)

    box.run("review", old, new, "--prefer", new)

    assert box.json("lint")["findings"] == []
    for side in (old, new):
        assert "has been ruled on" in box.run("review", old, new, "--prefer", side, code=2).stderr
    assert (in_shop.sees(), in_blog.sees()) == ({NEW}, {OLD})


def test_projects_that_differ_are_in_lint_but_need_no_ruling(box, agent_in, shop, blog):
    agent_in(shop).says(OLD)
    agent_in(blog).says(NEW)

    assert "Nothing is wrong.\nProjects differ on 1 point" in box.run("lint").stdout
    assert box.json("review")["findings"] == []
    audit = box.json("audit")
    assert (audit["counts"]["CONTRADICTION"], audit["contradictions"]["between_projects"]) == (0, 1)
    assert len(audit["findings"]) == sum(audit["counts"].values())


def test_a_conflict_closes_when_its_own_project_drops_a_side(box, agent, shop, blog):
    for project in (shop, blog):
        box.run("deposit", box.write(project / "AGENTS.md", OLD), "--project", project)
    agent.says(NEW)
    assert box.json("status")["open_conflicts"] == 1

    box.run("deposit", box.write(shop / "AGENTS.md", NEW), "--project", shop)

    assert (box.json("status")["open_conflicts"], box.contents("--project", blog)) == (0, {OLD})


def test_a_restored_rule_outlives_the_next_edit_of_the_file_that_dropped_it(box):
    for text in ("- Always sign commits.\n", "- Never push to main.\n"):
        box.run("deposit", box.write("AGENTS.md", text))
    box.run("restore", box.json("list", "--status", "PROVENANCE_STALE")["results"][0]["id"])

    box.run("deposit", box.write("AGENTS.md", "- Use tabs in Makefiles.\n"))

    assert box.contents() == {"Always sign commits.", "Use tabs in Makefiles."}


def test_correcting_a_rule_file_clears_its_finding_at_once(box, shop, agent):
    file = box.write(shop / "AGENTS.md", OLD)
    box.run("rules", "sync", cwd=shop)
    agent.says(NEW)
    assert box.json("review")["total"] == 1

    box.write(file, f"{NEW}\n")

    assert box.json("review")["total"] == 0


def test_lint_points_out_the_rules_of_a_tracked_file_that_is_gone(box, shop):
    file = box.write(shop / "AGENTS.md", "Always sign commits.\n")
    box.run("rules", "sync", cwd=shop)
    file.unlink()

    (finding,) = box.json("lint")["findings"]

    assert (finding["kind"], "corpus retract s-" in finding["message"]) == ("STALE", True)


def test_lint_finds_what_has_ended_and_review_asks_only_about_what_still_stands(box):
    frozen, _, _ = (
        box.json("remember", text)["id"]
        for text in (
            "The merge freeze lasts until March 1, 2024.",
            "The lease runs until 2099-01-01.",
            "The queue was Redis until 2024-03-01.",
        )
    )
    box.run("deposit", box.write("memory/a.md", "---\nvalid_until: 2024-01-01\n---\nThe trial is free.\n"))
    [trial] = box.json("list", "--status", "PROVENANCE_STALE")["results"]

    found = box.json("lint")["findings"]

    assert [(one["kind"], one["expired"], one["ids"]) for one in found] == [
        ("STALE", True, [frozen]),
        ("STALE", True, [trial["id"]]),
    ]
    assert box.json("curate")["findings"] == found[:1]
    box.run("review", frozen, "--keep")
    assert box.json("lint")["findings"] == found[1:]
