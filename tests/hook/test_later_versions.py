"""A later version ranks first and is told with the older, and nothing is flagged or retired for it."""

import os
import time

import pytest

from tests.hook.test_prompt_recall import ASKS_THUMBNAILS, NOTE, ask

OLD = "Publish a release with `make ship`, which builds the wheel and uploads it to the mirror."
NEW = "Publish a release with `make ship SIGN=1`, which builds a signed wheel and uploads it to the mirror."
COUNTS = {
    "b": "The project has 1567 tests, and all of them pass.",
    "c": "The suite has 1948+ tests with good coverage.",
    "a": "Run all 2129 tests with `npm test` before a release.",
}


def write_notes(box, project, notes):
    """Each note is a week newer than the one before, and gives no date itself."""
    for week, (name, text) in enumerate(notes.items(), -len(notes)):
        path = box.write(box.sessions_folder(project) / f"memory/{name}.md", f"{text}\n")
        os.utime(path, (time.time() + week * 604_800,) * 2)
    box.write(path.with_name("MEMORY.md"), "".join(f"- [Note]({name}.md)\n" for name in notes))
    box.end_session(project, "noting")


def answers(box, project, question):
    return box.json("query", question, "--include", "beliefs", cwd=project)["results"]


def test_the_later_version_ranks_first_and_both_stand_unflagged(box, shop):
    write_notes(box, shop, {"old": OLD, "new": NEW})

    found = answers(box, shop, "How do I publish a release?")

    assert [result["content"] for result in found] == [NEW, OLD]
    assert not any(result.get("flags") for result in found)
    assert box.json("lint", cwd=shop)["findings"] == []


def test_rules_that_share_only_their_frame_are_no_versions(box, shop):
    rules = {"old": "Always answer in British English.", "new": "From now on, always deploy on Fridays."}
    write_notes(box, shop, rules)

    assert box.json("links", "list", cwd=shop)["links"] == []


def test_a_question_in_the_words_of_an_older_neighbour_still_finds_it_first(box, shop):
    older, newer = "The SDK supports Kotlin 1.9.", "The SDK supports Kotlin 2.0."
    write_notes(box, shop, {"old": older, "new": newer})

    assert answers(box, shop, "Which Kotlin does the SDK support?")[0]["content"] == newer
    assert answers(box, shop, "Does the SDK support Kotlin 1.9?")[0]["content"] == older


def test_a_question_that_means_an_older_neighbour_still_finds_it_first(box, shop, model):
    older, newer = "Run server: `shop run app.py`", "Inspect server: `shop inspect app.py`"
    write_notes(box, shop, {"old": older, "new": newer})

    assert [found["content"] for found in answers(box, shop, "How do I start the server?")] == [older, newer]


def test_a_prompt_is_not_told_an_older_version_alone(box, shop):
    write_notes(box, shop, {"thumbnails": f"{NOTE}\n{OLD}", "new": NEW})

    told = ask(box, shop, ASKS_THUMBNAILS)

    assert told.index(OLD) < told.index(NEW) < told.index("may replace")


def test_the_newest_count_ranks_first_and_the_others_are_named_as_probably_outdated(box, shop):
    write_notes(box, shop, COUNTS)

    assert answers(box, shop, "How many tests does the suite have?")[0]["content"] == COUNTS["a"]
    for command in ("lint", "audit"):
        findings = box.json(command, cwd=shop)["findings"]
        stale = {
            found["beliefs"][0]["content"]: found["message"] for found in findings if found["kind"] == "STALE"
        }
        assert stale.keys() == {COUNTS["b"], COUNTS["c"]}
        assert all("probably outdated" in message and "2129" in message for message in stale.values())
        assert "CONTRADICTION" not in {found["kind"] for found in findings}


@pytest.mark.parametrize(
    "notes",
    [
        ("Billing has 412 tests.", "Search has 455 tests."),
        ("There are 412 tests in billing.", "There are 455 tests in search."),
        ("We have 113 repos.", "The letter was wrong (127 repos instead of 113)."),
        ("We have 113 repos.", 'The letter said "all 127 repos" by mistake.'),
        ("Tickets 311 312 fixes are live.", "Tickets 402 405 fixes need a review."),
        ("All 131 tests pass.", "We added 24 tests for mail, and ran 157 tests near it."),
        ("Keep a file under 400 lines.", "Split a pull request of 500 lines."),
    ],
)
def test_counts_of_different_things_limits_and_quoted_mistakes_outdate_nothing(box, shop, notes):
    write_notes(box, shop, dict(zip("ab", notes, strict=True)))

    assert "STALE" not in box.json("lint", cwd=shop)["counts"]


def test_a_later_count_is_told_without_the_rest_of_its_note(box, shop):
    write_notes(box, shop, {**COUNTS, "b": f"{NOTE}\n{COUNTS['b']}"})

    told = ask(box, shop, ASKS_THUMBNAILS)

    assert told.index("1567 tests") < told.index("A later note counts 2129 tests")
    assert ("before a release" in told, "1948" in told) == (False, False)
