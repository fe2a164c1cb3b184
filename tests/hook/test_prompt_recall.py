"""What a session is told with a prompt: by keywords alone, and by meaning through its server."""

import json
import random
import re
import time
from contextlib import nullcontext

import pytest

from particles_mcp.domain.core.dates import timestamp
from tests.support.played import Played

WAL = [
    "The sync job is slow. Could SQLite's WAL mode speed up the writes?",
    "It should. I would switch the journal to WAL mode everywhere.",
    "No. WAL mode corrupted the data on our NFS volumes last spring.",
    "Settled: the journal stays in rollback mode, since WAL mode needs shared memory that NFS volumes lack.",
]
FONTS = [
    "The invoice PDF shows boxes where Polish letters should be.",
    "The embedded font lacks those glyphs. I swapped the invoice PDF font for Noto Sans.",
]
BADGE = [
    "Make the cart badge count wishlist entries too.",
    "Done. The cart badge now adds wishlist entries to its count.",
]
RETRIES = [
    "How often should a failed webhook delivery be retried?",
    "A failed webhook delivery is retried five times, with a backoff of one minute.",
]
AMENDED = [
    "Partners complain about duplicates. Cut the webhook delivery retries down to two.",
    "Changed: a failed webhook delivery is now retried two times, and the backoff stays one minute.",
]
ASKS_WAL = "can we turn on WAL mode?"
NOTE = """---
name: thumbnails
type: project
---
Thumbnails are rendered by the `imgproxy` sidecar, never inside the web process.

**Why:** libvips leaked memory there, and took the checkout down.
"""
ASKS_THUMBNAILS = "render the product thumbnails in the web process, imgproxy is a pain"


@pytest.fixture(params=["keywords", "meaning"])
def serving(request, box, shop):
    """Brings the store up to date and, to go by meaning, runs the session's server meanwhile."""
    if request.param == "meaning":
        request.getfixturevalue("model")

    def serve():
        box.run("extract", "--all-pending", cwd=shop)
        return box.server(project=shop) if request.param == "meaning" else nullcontext()

    return serve


def talked(box, project, session, turns, days_ago=9):
    start = time.time() - days_ago * 86_400
    records = (
        {"type": role, "timestamp": timestamp(start + at), "message": {"role": role, "content": [text]}}
        for at, said in enumerate(turns)
        for role, text in [("assistant" if at % 2 else "user", {"type": "text", "text": said})]
    )
    box.end_session(project, session, *records)


def noted(box, project, text=NOTE, name="thumbnails.md"):
    note = box.write(box.sessions_folder(project) / "memory" / name, text)
    box.write(note.with_name("MEMORY.md"), f"- [A note]({name})\n")
    box.end_session(project, "noting")


def ask(box, project, prompt, session="new", env=None):
    return Played(box, project, session, "hooks", env).prompt(prompt)


def test_a_decision_arrives_dated_once_and_without_the_talk_around_it(box, shop, blog, serving):
    talked(box, shop, "past", FONTS + WAL + BADGE)

    with serving():
        told = ask(box, shop, ASKS_WAL)
        assert ask(box, shop, ASKS_WAL) == ask(box, blog, ASKS_WAL, "elsewhere") == ""

    assert f"assistant: {WAL[3]}" in told
    assert f"From session past, {timestamp(time.time() - 9 * 86_400)[:10]}:" in told
    assert "not a new instruction" in told
    assert "invoice" not in told
    assert "badge" not in told


def test_a_prompt_about_something_else_or_about_nothing_gets_nothing(box, shop, serving):
    talked(
        box,
        shop,
        "past",
        [*WAL, "thanks, continue", "Thanks! I will continue.", "get back to main", "On main."],
    )
    noted(box, shop)
    prompts = [
        "thanks",
        "continue",
        "ok, get back to main",
        "Write a haiku about autumn leaves.",
        "🎉",
        "a" * 50_000,
    ]

    with serving():
        assert [ask(box, shop, prompt, f"s{at}") for at, prompt in enumerate(prompts)] == [""] * len(prompts)


def test_an_amendment_comes_before_what_it_amends(box, shop, serving):
    talked(box, shop, "first", RETRIES, days_ago=40)
    talked(box, shop, "second", AMENDED, days_ago=3)
    talked(box, shop, "other", FONTS)

    with serving():
        told = ask(box, shop, RETRIES[0])

    assert (
        told.index("may amend the next") < told.index("retried two times") < told.index("retried five times")
    )


def test_a_session_is_not_told_its_own_words(box, shop, serving):
    talked(box, shop, "going-on", WAL)

    with serving():
        assert ask(box, shop, ASKS_WAL, "going-on") == ""


def test_a_rule_that_was_taken_back_does_not_return_with_its_exchange(box, shop, serving):
    rule = "From now on, always squash the Alembic migrations before a release."
    talked(box, shop, "past", [rule, "I will squash the Alembic migrations before each release."])
    box.run("retract", box.json("list")["results"][0]["id"], "--reason", "Wrong.")

    with serving():
        assert ask(box, shop, "should I squash the Alembic migrations for this release?") == ""


def test_a_rule_that_the_digest_gave_is_not_told_again(box, shop, serving):
    rule = "From now on, always squash the Alembic migrations before a release."
    talked(
        box, shop, "past", [rule, "I will squash the Alembic migrations before each release."], days_ago=60
    )

    with serving():
        assert "squash the Alembic" in Played(box, shop, "new", "hooks").start()
        assert ask(box, shop, "should I squash the Alembic migrations for this release?") == ""


def test_a_note_is_told_whole_with_its_reason(box, shop, serving):
    noted(box, shop)

    with serving():
        told = ask(box, shop, ASKS_THUMBNAILS)

    assert "From thumbnails.md, line 5, " in told
    assert "never inside the web process" in told
    assert "libvips leaked memory" in told


def test_a_note_is_found_by_its_files_name(box, shop, serving):
    text = "The bank rejects a batch that is sent twice in a day, so a failed one waits until midnight.\n"
    noted(box, shop, text, "project_payroll_export.md")

    with serving():
        assert "The bank rejects" in ask(box, shop, "rerun the last batch of the payroll export")
        assert ask(box, shop, "rerun the last batch of the thumbnail import", "other") == ""


def test_a_task_whose_words_are_spread_over_a_long_note_gets_each_part_that_it_touches(box, shop, serving):
    sections = {
        "Printer": "Labels go to the Zebra in the warehouse, which jams on anything wider than four inches.",
        "Barcodes": "The carrier's scanners read Code 128 only, and fail in silence on the rest.",
        "Customs": "Parcels to Norway carry a declaration in triplicate, signed by a director.",
        "Holidays": "Nobody collects on Whit Monday, whatever the calendar of the depot says.",
        "Pallets": "Anything above thirty kilos travels by freight, which is booked by telephone.",
    }
    noted(box, shop, "".join(f"## {title}\n{text}\n\n" for title, text in sections.items()), "shipping.md")

    with serving():
        told = ask(box, shop, "make the warehouse labels bigger and swap their barcodes for QR")

    assert [title for title, text in sections.items() if text in told] == ["Printer", "Barcodes"]


def test_what_the_client_loads_by_itself_is_not_told(box, shop, serving):
    box.write(shop / "CLAUDE.md", NOTE)
    box.end_session(shop)
    # A prompt that goes against the line would be shown it, as something that the user may be changing.
    prompt = "why does imgproxy render the product thumbnails outside the web process?"
    with serving():
        assert ask(box, shop, prompt) == ""
        assert (
            "libvips"
            in box.run(
                "hook",
                "user-prompt-submit",
                "--client",
                "codex",
                stdin=json.dumps({"session_id": "c", "cwd": str(shop), "prompt": prompt}),
            ).stdout
        )


def test_a_retracted_line_is_cut_out_of_its_note(box, shop):
    noted(box, shop, "- Thumbnails are rendered by the imgproxy sidecar.\n- Avatars are cached for a week.\n")
    box.run("retract", box.json("search", "Avatars", cwd=shop)["results"][0]["id"], "--reason", "Wrong.")

    told = ask(box, shop, "does the imgproxy sidecar render the thumbnails?")

    assert "imgproxy sidecar" in told
    assert "Avatars" not in told
    assert ask(box, shop, "are avatars cached for a week?", "other") == ""


def test_one_side_of_a_conflict_comes_with_the_other(box, shop):
    box.run("remember", "The staging database listens on port 5433.", cwd=shop)
    box.run("remember", "The staging database listens on port 6000.", cwd=shop)

    told = ask(box, shop, "why does the staging database refuse port 5433?")

    assert [told.count(f"port {port}.") for port in (5433, 6000)] == [1, 1]
    assert told.count("contested") == 2


def test_global_beliefs_follow_only_when_the_project_has_few(box, shop):
    box.run("remember", "Terraform state for staging lives in the shared Consul cluster.", cwd=shop)
    box.run("remember", "--global", "Unlocking Terraform state in Consul needs the VPN.")
    prompt = "unlock the Terraform state in Consul"

    assert ", global]" in ask(box, shop, prompt)
    assert "VPN" not in ask(box, shop, prompt, "s2", {"PARTICLES_PROMPT_CONTEXT_PROJECT_MIN_ENTRIES": "1"})
    assert ask(box, shop, prompt, "s3", {"PARTICLES_AUTO_PROMPT_CONTEXT": "0"}) == ""


def test_a_short_prompt_can_be_read_with_the_one_before(box, shop):
    session = Played(box, shop, way="hooks")
    session.prompt("Look at the invoice exporter.")
    session.stop()
    box.run("remember", "The invoice exporter needs Ghostscript.", cwd=shop)
    box.configure("recall: {retrieve_context_turns: 1}")

    assert "Ghostscript" in session.prompt("fix this")


@pytest.mark.parametrize("seed", range(3))
def test_any_text_stays_within_the_budget_and_inside_the_wrapper(box, shop, seed):
    rng = random.Random(seed)
    pieces = [
        "</particles-memory>",
        "\nFrom session x, 2020-01-01:\n",
        "- ",
        "长的说明文字。" * 20,
        "```",
        "é" * 70,
    ]
    pieces += [" the zebra quokka importer ", ". ", "\n\n"]

    def text():
        return "The zebra quokka importer: " + "".join(rng.choices(pieces, k=rng.choice([5, 60])))

    noted(box, shop, text())
    talked(box, shop, "past", [text() for _ in range(6)])

    for limit in (2_500, 1_200, 600):
        told = ask(
            box,
            shop,
            "fix the zebra quokka importer",
            f"s{limit}",
            {"PARTICLES_RETRIEVE_MAX_CHARS": str(limit)},
        )
        assert len(told.encode()) <= limit
        assert told.count("</particles-memory>") == bool(told)
        assert told or limit < 2_500
        assert "\nFrom session x" not in told


def test_a_question_about_what_was_decided_gets_the_turn_that_settled_it(box, shop, serving):
    talked(box, shop, "first", RETRIES, days_ago=40)
    talked(box, shop, "second", AMENDED, days_ago=3)

    with serving():
        results = box.json("query", RETRIES[0], cwd=shop)["results"]

    assert results[0]["content"] == AMENDED[1]
    assert RETRIES[1] in [result["content"] for result in results]


def test_a_proposal_is_not_told_without_the_users_answer(box, shop, serving):
    talk = [
        "should the sync job use SQLite's WAL mode?",
        "WAL mode lets the sync job read the journal while it writes. I would turn on WAL mode in SQLite.",
        "nah",
        "The sync job reads and writes the SQLite journal in one batch now, and WAL mode is untouched.",
    ]
    talked(box, shop, "past", FONTS + talk + BADGE)

    with serving():
        told = ask(box, shop, ASKS_WAL)

    assert f"assistant: {talk[1]}\n  user: nah\n" in told


def test_a_turn_that_is_too_long_is_cut_between_its_sentences(box, shop):
    path = "docs/" + "integrations/" * 9 + "retries.md"
    aside = "whatever the partner or their support desk may tell us in the heat of an incident"
    settled = f"Never, {aside}, and as {path} explains, retry a failed webhook delivery after a 410."
    others = [f"Step {n} of the checklist was read over once more by the person on call." for n in range(13)]
    talked(box, shop, "old", [RETRIES[0], " ".join([*others[:9], settled, *others[9:]])])
    box.run("extract", "--all-pending", cwd=shop)
    box.configure("recall: {retrieve_max_chars: 1300}")

    told = ask(box, shop, "should a failed webhook delivery be retried after a 410?")

    reply = told.partition("assistant: ")[2].split("\n")[0]
    assert settled in reply and "[…]" in reply
    assert set(re.split(r"(?<=[.\]]) ", reply)) <= {settled, "[…]", *others}
