"""Stating, correcting and inspecting beliefs."""

import pytest

from particles_mcp.domain.core.dates import day, timestamp
from particles_mcp.domain.core.ids import belief_id


def test_a_write_shows_the_client_that_made_it_and_keeps_no_secret_from_its_name(box, agent_in, shop):
    secret = "ghp_" + "a1B2c3D4" * 4
    codex, other = agent_in(shop, "codex-mcp-client"), agent_in(shop, f"my\x1b[2J\ntool {secret}")

    texts = {codex: "Refunds take a week.", other: "Prices are kept in cents."}
    sources = [agent.call("deposit_text", text=text)["corpus_entry_id"] for agent, text in texts.items()]

    clients = [codex.show(belief_id(text))["evidence"][0]["client"] for text in texts.values()]
    assert clients == ["codex", "my tool [REDACTED]"]
    assert box.json("corpus", "show", sources[0])["client"] == "codex"
    assert other.show(codex.says("Carts expire after a day."))["evidence"][0]["client"] == "codex"
    assert secret.encode() not in box.stored_bytes()


def test_an_assertion_comes_back_in_the_documented_shape(agent, clock):
    reply = agent.call("particle_assert", content="Every commit needs a sign-off.", kind="rule")

    (listed,) = agent.call("particles_list")["results"]
    source = listed.pop("source")
    assert reply == {"id": listed["id"], "verdict": "ASSERTED", "related": []}
    assert listed == {
        "id": reply["id"],
        "type": "belief",
        "content": "Every commit needs a sign-off.",
        "kind": "rule",
        "status": "ACTIVE",
        "effective_confidence": 0.81,
        "date": day(clock()),
    }
    assert agent.call("source_read", source_id=source["id"], line=source["line"])["text"] == listed["content"]


def test_the_same_text_adds_evidence_to_one_belief(agent):
    belief = agent.says("The ledger uses Postgres.")

    assert agent.call("particle_assert", content="the ledger  uses postgres")["verdict"] == "DUPLICATE"
    agent.call("deposit_text", text="The ledger uses Postgres.")
    agent.says("The ledger uses Postgres.")

    assert agent.sees() == {"The ledger uses Postgres."}
    assert len(agent.show(belief)["evidence"]) == 3


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Always run migrations first.", "Never run migrations first."),
        ("Billing uses Postgres.", "Billing uses Redis for rate limits."),
        ("Pass `-v` to the runner.", "Pass `-V` to the runner."),
        ("Settings are in src/Config.yaml.", "Settings are in src/config.yaml."),
    ],
)
def test_similar_texts_are_never_merged(agent, first, second):
    agent.says(first)

    assert agent.call("particle_assert", content=second)["verdict"] != "DUPLICATE"
    assert agent.sees() == {first, second}


@pytest.mark.parametrize("search", ["model", "box"])
def test_the_reply_lists_the_belief_that_a_new_one_may_replace(request, agent_in, search):
    request.getfixturevalue(search)
    agent = agent_in()
    old = agent.says("The orders API listens on port 3000.")
    agent.says("Design reviews happen on Thursdays.")

    reply = agent.call("particle_assert", content="The orders API listens on port 4100.")

    assert [one["id"] for one in reply["related"]] == [old]


def test_a_new_value_for_an_attribute_replaces_the_old_and_history_keeps_all(agent, clock):
    verdicts = []
    for port in (3000, 4100, 5200):
        reply = agent.call(
            "particle_assert", content=f"The API port is {port}.", subject_names=["API"], attribute="port"
        )
        verdicts.append(reply["verdict"])
        clock.days_ahead += 1
    agent.says("The admin port is 9000.", subject_names=["admin"], attribute="port")

    assert verdicts == ["ASSERTED", "SUPERSEDED_PRIOR", "SUPERSEDED_PRIOR"]
    assert agent.sees() == {"The API port is 5200.", "The admin port is 9000."}
    began = [one for one in agent.show(reply["id"])["history"] if one["status"] == "ACTIVE"]
    assert [one["content"][-5:-1] for one in began] == ["3000", "4100", "5200"]
    assert len({one["date"] for one in began}) == 3


def test_a_value_can_come_back(agent):
    for port in (3000, 4100, 3000):
        agent.says(f"The API port is {port}.", subject_names=["API"], attribute="port")

    assert agent.sees() == {"The API port is 3000."}
    assert agent.sees(status="SUPERSEDED") == {"The API port is 4100."}


def test_a_superseded_belief_points_at_its_successor_which_inherits_from_it(agent):
    old = agent.says(
        "The ledger uses MySQL.", kind="decision", tags=["db"], subject_names=["ledger"], attribute="database"
    )

    reply = agent.call(
        "particle_supersede", supersedes_id=old, content="The ledger uses Postgres.", reason="Moved"
    )

    assert (reply["verdict"], reply["superseded_id"]) == ("SUPERSEDED_PRIOR", old)
    before, after = agent.show(old), agent.show(reply["id"])
    assert (before["status"], before["superseded_by"]) == ("SUPERSEDED", reply["id"])
    assert before["history"][-1]["reason"] == "Moved"
    assert (after["kind"], after["tags"], after["attribute"]) == ("decision", ["db"], "database")
    assert set(after["subjects"]) == {"ledger", "Postgres"}
    assert reply["id"] in agent.error(
        "particle_supersede", supersedes_id=old, content="The ledger uses SQLite."
    )


def test_a_retracted_belief_leaves_every_view_but_keeps_its_id(agent):
    belief = agent.says("Deploys happen on Fridays.")

    for _ in range(2):
        assert agent.call("particle_retract", particle_id=belief, reason="Wrong")["verdict"] == "RETRACTED"

    assert agent.finds("When do deploys happen?") == []
    assert agent.call("particle_search", text="Fridays")["results"] == []
    assert "Fridays" not in agent.digest()
    assert agent.sees(status="RETRACTED") == agent.sees(status="all") == {"Deploys happen on Fridays."}
    assert [one["status"] for one in agent.show(belief)["history"]] == ["ACTIVE", "RETRACTED"]


def test_an_id_resolves_without_its_prefix_and_by_its_first_eight_digits(agent):
    belief = agent.says("Deploys happen on Fridays.")

    assert {agent.show(typed)["id"] for typed in (belief[2:], belief[:10], belief[2:10].upper())} == {belief}


def test_a_mistyped_id_changes_nothing(agent):
    belief = agent.says("Deploys happen on Fridays.")
    mistyped = belief[:-1] + ("0" if belief[-1] != "0" else "1")

    assert "No belief" in agent.error(
        "particle_supersede", supersedes_id=mistyped, content="Deploys are daily."
    )
    assert agent.sees(status="all") == agent.sees() == {"Deploys happen on Fridays."}


def test_an_ambiguous_id_is_an_error(agent):
    seen = {}
    twins = next(
        (seen[start], text) for text in map("Note {}".format, range(10**7))
        if seen.setdefault(start := belief_id(text)[:10], text) != text
    )  # fmt: skip
    ids = [agent.says(text) for text in twins]

    assert "ambiguous" in agent.error("particle_retract", particle_id=ids[0][:10], reason="Wrong")
    assert agent.sees() == set(twins)


def test_an_agents_change_to_the_users_belief_waits_for_the_user(box, shop, agent):
    users = box.json("remember", "Always squash before merging.", "--project", shop)["id"]

    reply = agent.call("particle_supersede", supersedes_id=users, content="Always rebase before merging.")

    assert reply["verdict"] == "HELD_FOR_REVIEW"
    assert len(agent.sees(flag="contested")) == 2
    assert agent.show(users)["contested_by"] == [reply["id"]]
    conflict = agent.show(agent.show(users)["conflicts"][0]["id"])
    assert ([side["id"] for side in conflict["sides"]], conflict["open"]) == ([users, reply["id"]], True)
    assert f"contested, see {users}" in agent.digest()

    box.run("retract", users)
    assert agent.sees() == {"Always rebase before merging."}
    assert agent.call("memory_status")["open_conflicts"] == 0


def test_confidence_is_stated_times_trust_times_recency(box, agent, clock):
    fact = agent.says("The cache holds 512 MB.", confidence=1, kind="fact")
    rule = box.json("remember", "Always sign commits.")["id"]
    assert agent.show(fact)["effective_confidence"] == 0.9

    clock.days_ahead = 180

    assert agent.show(fact)["confidence"] == {
        "stated": 1,
        "trust": 0.9,
        "recency": 0.5,
        "drift": 1,
        "origin": "agent",
        "half_life_days": 180,
    }
    assert (agent.show(fact)["effective_confidence"], agent.show(rule)["effective_confidence"]) == (0.45, 1)
    agent.says("The cache holds 512 MB.", confidence=1, kind="fact")
    assert agent.show(fact)["effective_confidence"] == 0.9


def test_an_old_status_is_flagged_and_left_out_of_the_digest(agent, clock):
    agent.says("PR 12 awaits review.")
    assert "PR 12" in agent.digest()

    clock.days_ahead = 60

    (found,) = agent.call("query", question="What about PR 12?")["results"]
    assert (found["kind"], found["flags"]) == ("event", ["aged"])
    assert "PR 12" not in agent.digest()


def test_a_belief_runs_out_at_valid_until(agent, clock):
    agent.says("Merges are frozen for the release.", valid_until=timestamp(clock() + 60))
    assert "frozen" in agent.digest()

    clock.days_ahead = 0.001

    assert "frozen" not in agent.digest()
    assert agent.finds("Are merges frozen?") == []
    assert len(agent.sees(status="PROVENANCE_STALE")) == 1


def test_a_kept_digest_follows_the_clock_though_nothing_is_written(agent, clock):
    agent.says("The release went out to the first shops.", kind="event")
    assert "aged" not in agent.digest()

    clock.days_ahead = 20
    assert "aged" in agent.digest()

    clock.days_ahead = 0
    assert "aged" not in agent.digest()


def test_as_of_shows_what_was_believed_then(agent, clock):
    before = day(clock() - 86_400)
    old = agent.says("The API port is 3000.")
    then = day(clock())
    clock.days_ahead = 2
    agent.call("particle_supersede", supersedes_id=old, content="The API port is 4100.")

    assert agent.finds("API port", as_of=before) == []
    assert agent.finds("API port", as_of=then) == ["The API port is 3000."]
    assert agent.finds("API port") == ["The API port is 4100."]


def test_an_assertion_that_cites_a_source_points_at_the_excerpts_line(agent):
    source = agent.call(
        "deposit_text", text="# Notes\n\nAfter a long debate we went with\nBazel for all builds."
    )

    cited = {"corpus_entry_id": source["corpus_entry_id"], "content": "Builds use Bazel."}
    belief = agent.says(**cited, source_excerpt="we went with Bazel")

    (evidence,) = agent.show(belief)["evidence"]
    assert (evidence["source_id"], evidence["line"], evidence["quote"]) == (
        source["corpus_entry_id"],
        3,
        "we went with Bazel",
    )
    assert "is not in" in agent.error("particle_assert", **cited, source_excerpt="we went with Buck")


def test_a_list_is_newest_first_and_says_how_to_get_the_rest(agent):
    for number in range(5):
        agent.says(f"Runner {number} has 8 cores.", subject_names=["CI" if number % 2 else "lab"])

    page = agent.call("particles_list", limit=2, offset=1)

    assert [one["content"][7] for one in page["results"]] == ["3", "2"]
    assert (page["total"], "offset 3" in page["note"]) == (5, True)
    assert agent.call("particles_list", subject="ci")["total"] == 2


def test_stating_a_belief_again_updates_its_confidence_and_expiry(agent):
    belief = agent.says("The freeze is on.", tags=["release"])

    agent.says("The freeze is on.", confidence=0.2)
    assert (agent.show(belief)["confidence"]["stated"], agent.show(belief)["tags"]) == (0.2, ["release"])

    assert (
        "already passed"
        in agent.call("particle_assert", content="The freeze is on.", valid_until="2020-01-01")["note"]
    )
    assert agent.sees() == set()


def test_only_the_user_brings_back_what_they_withdrew_and_its_old_conflict_stays_settled(box, agent):
    belief = box.json("remember", claim := "Deploys happen on Fridays.")["id"]
    agent.call("particle_retract", particle_id=belief, reason="Wrong")
    box.run("retract", belief)

    assert agent.call("particle_assert", content=claim)["verdict"] == "HELD_FOR_REVIEW"
    assert "withdrew" in agent.error(
        "particle_supersede", supersedes_id=agent.says("Deploys are daily."), content=claim
    )
    assert (agent.sees(status="PROPOSED"), agent.sees()) == ({claim}, {"Deploys are daily."})

    box.run("remember", claim)
    assert (claim in agent.sees(), agent.sees(flag="contested")) == (True, set())


def test_every_printed_id_can_be_shown(agent):
    source = agent.call("deposit_text", text="Deploys happen on Fridays.")["corpus_entry_id"]
    (passage,) = agent.call("query", question="deploys", include="passages")["results"]

    assert (agent.show(source)["beliefs"], agent.show(passage["id"])) == (1, passage | {"client": "mcp"})
    assert "not a belief's id" in agent.error("particle_retract", particle_id=passage["id"], reason="Wrong")
