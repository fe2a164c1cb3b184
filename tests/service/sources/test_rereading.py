"""What 0.1.0 read is read again by today's rules, and what the user did to it holds."""

import json
from pathlib import Path

import pytest

from tests.releases import notes_story, sessions_story
from tests.releases.notes_story import RIVAL, id_of
from tests.releases.sessions_story import KEPT, RULED
from tests.support.played import FAILURE


@pytest.fixture
def old_ids(box):
    box.run("import", Path(notes_story.__file__).with_name("notes.jsonl"))
    return {words: id_of(box, words) for words in ("Search the table", "30 seconds", "40 tests")}


@pytest.fixture
def session_ids(box, shop):
    box.run("import", Path(sessions_story.__file__).with_name("sessions.jsonl"))
    words = ("pnpm", RULED, "reduce", "any here", "return types", "ValueError", "connection refused")
    return {word: id_of(box, word) for word in words}


@pytest.fixture
def old_note(box):
    """The same note, as if 0.1.0 had read it on this machine."""
    box.run("deposit", note := box.write("notes.md", notes_story.NOTE), "--store", "other")
    (now,) = box.json("corpus", "list", "--store", "other")["results"]
    box.store.with_name("other.db").unlink()
    export = Path(notes_story.__file__).with_name("notes.jsonl").read_text()
    then = next(fact for fact in map(json.loads, export.splitlines()) if fact.get("type") == "note")
    export = export.replace(then["id"], now["id"]).replace(then["uri"], now["uri"])
    box.run("import", box.write("old.jsonl", export))
    box.sql("DELETE FROM imported_evidence; DELETE FROM imported_snapshots")
    return note


def ruled_pairs(box):
    box.run("export", export := box.root / "now.jsonl")
    facts = map(json.loads, export.read_text().splitlines())
    return [{fact["first"], fact["second"]} for fact in facts if fact.get("fact") == "rulings"]


def test_the_worker_replaces_the_beliefs_and_keeps_a_retracted_step_out(box, shop, old_ids):
    box.end_session(shop)

    assert box.contents() == {
        "The router handles each request: (1) Search the table for the path (2) Return the first match",
        "The importer takes each file.",
        "Check the header of the file",
        "Staging only: The gateway timeout is 30 seconds.",
        RIVAL,
    }


def test_an_old_id_leads_to_what_took_its_place_which_keeps_its_ruling(box, old_ids):
    box.run("extract", "--all-pending")

    heir = id_of(box, "30 seconds")
    assert heir != old_ids["30 seconds"]
    assert heir in box.run("show", old_ids["30 seconds"], "--json").stdout
    assert {heir, id_of(box, RIVAL)} in ruled_pairs(box)


def test_the_steps_beside_a_purged_one_outlast_an_edit_of_their_file(box, old_note):
    box.run("purge", "--yes", id_of(box, "Return the first match"))
    box.run("extract", "--all-pending")

    box.run("deposit", box.write(old_note, f"The router has one worker.\n\n{notes_story.NOTE}"))

    assert "Search the table for the path" in box.contents()


def test_what_the_user_widened_or_kept_stays_for_as_long_as_its_file_says_it(box, old_note):
    """The details of each rule file change at its first sync after an upgrade."""
    box.run("memory", "widen", widened := id_of(box, "Search the table"))
    box.run("review", kept := id_of(box, "40 tests"), "--keep")
    box.run("extract", "--all-pending")

    box.run("deposit", old_note, "--tag", "routing")

    assert [box.json("show", belief)["status"] for belief in (widened, kept)] == ["ACTIVE", "ACTIVE"]

    box.run("deposit", box.write(old_note, "The router has one worker.\n"))

    assert {box.json("show", belief)["status"] for belief in (widened, kept)} == {"PROVENANCE_STALE"}


def test_what_is_no_longer_a_belief_is_still_found(box, old_ids):
    box.run("extract", "--all-pending")

    assert box.json("show", old_ids["40 tests"])["status"] == "PROVENANCE_STALE"
    assert "The suite has 40 tests." in box.json("query", "suite tests")["results"][0]["content"]


def test_a_sessions_junk_leaves_and_what_was_retracted_stays_out(box, shop, session_ids):
    box.end_session(shop, "later")

    assert box.contents() == {
        KEPT,
        RULED,
        sessions_story.RIVAL,
        "Always declare return types.",  # Pasted, but confirmed since.
        '`pytest -q` failed with "ValueError: the total is off by a cent". '
        "It passed after changing `src/calc.py`.",
    }
    digest = box.digest(shop)
    assert KEPT in digest
    assert "Never use reduce" not in digest


def test_a_sessions_old_ids_resolve_and_its_ruling_holds(box, shop, session_ids):
    box.run("extract", "--all-pending")

    statuses = {words: box.json("show", old)["status"] for words, old in session_ids.items()}
    gone = {words for words, status in statuses.items() if status != "ACTIVE"}
    assert gone == {"reduce", "any here", "connection refused"}
    assert {statuses[words] for words in gone} == {"PROVENANCE_STALE"}
    assert {session_ids[RULED], id_of(box, sessions_story.RIVAL)} in ruled_pairs(box)
    assert "CONTRADICTION" not in box.json("lint", cwd=shop)["counts"]
    assert "Never use reduce." in box.json("query", "reduce", cwd=shop)["results"][0]["content"]


def test_only_a_lesson_that_still_stands_is_told_at_its_error(box, shop, session_ids):
    def told(error):
        call = {"tool_name": "Bash", "tool_input": {"command": "tox"}, "error": error}
        return box.hook("post-tool-use-failure", shop, "next", **call)

    box.run("extract", "--all-pending")

    assert "src/calc.py" in told(FAILURE)
    assert told("Exit code 1\nE   OSError: connection refused") == ""
    assert told("Exit code 1\nE   KeyError: 'vat'") == ""
