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
