"""What must never arrive with a prompt, and what must not pass for something else."""

import json
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from tests.hook.test_prompt_recall import (
    ASKS_THUMBNAILS,
    ASKS_WAL,
    NOTE,
    RETRIES,
    WAL,
    ask,
    noted,
    serving,
    talked,
)
from tests.support.played import Played
from tests.support.web import serving as site_of

__all__ = ["serving"]
THUMBNAILS = NOTE.rpartition("---\n")[2]


@pytest.mark.parametrize("command", [["forget"], ["purge", "--yes"]])
def test_a_session_that_was_forgotten_or_purged_does_not_return(box, shop, serving, command):
    talked(box, shop, "past", WAL)

    with serving():
        assert "NFS" in ask(box, shop, ASKS_WAL, "before")
        box.run(*command, "--session", "past")
        assert "NFS" not in ask(box, shop, ASKS_WAL)


def test_a_note_whose_file_is_gone_is_not_told(box, shop):
    noted(box, shop)
    (box.sessions_folder(shop) / "memory/thumbnails.md").unlink()

    assert ask(box, shop, ASKS_THUMBNAILS) == ""


def test_a_fork_is_not_told_the_words_that_it_inherited(box, shop):
    talked(box, shop, "parent", WAL)
    talked(box, shop, "other", RETRIES)
    fork = Played(box, shop, "fork", "hooks")

    assert fork.start("fork") == fork.prompt(ASKS_WAL) == ""

    # Claude Code writes a fork's transcript only after its first prompt.
    box.write(fork.transcript, fork.transcript.with_stem("parent").read_text().replace('"parent"', '"fork"'))
    fork.stop()
    assert fork.prompt("so why is WAL mode bad for the journal on NFS volumes?") == ""
    assert "five times" in fork.prompt(RETRIES[0])


def test_the_same_request_with_no_answer_to_speak_of_is_not_told(box, shop):
    talked(box, shop, "past", [RETRIES[0], "Done."])

    assert "reported" not in box.digest(shop)
    assert ask(box, shop, RETRIES[0]) == ""


def test_a_compacted_session_is_told_a_note_again(box, shop):
    noted(box, shop)
    session = Played(box, shop, "long")
    assert "libvips" in session.prompt(ASKS_THUMBNAILS)
    session.stop()

    session.start("compact")

    assert "libvips" in session.prompt(ASKS_THUMBNAILS)


def test_turns_that_only_the_hooks_saw_are_told(box, shop):
    past = Played(box, shop, "past", "hooks")
    for prompt, reply in (WAL[:2], WAL[2:]):
        past.prompt(prompt)
        past.stop(reply)
    past.end()

    assert "NFS" in ask(box, shop, ASKS_WAL)


@pytest.mark.parametrize("prefix", ["", "> "])
@pytest.mark.parametrize("lines", [slice(None), slice(1, -1), slice(2, -1)], ids=["all", "bare", "body"])
def test_recalled_text_that_is_quoted_is_not_stored_again(box, shop, prefix, lines):
    talked(box, shop, "past", WAL)
    quoted = "\n".join(prefix + line for line in ask(box, shop, ASKS_WAL).split("\n")[lines])

    talked(box, shop, "quoting", [f"Who said this?\n{quoted}\nAsk the okapi.", f"I was told:\n{quoted}"], 1)
    box.run("forget", "--session", "past")

    found = str(box.json("query", "okapi WAL mode NFS volumes", cwd=shop)["results"])
    assert "okapi" in found
    assert "NFS" not in found


def test_a_page_is_not_told(box, shop):
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/markdown")
            self.end_headers()
            self.wfile.write(b"The imgproxy sidecar renders the product thumbnails outside the web process.")

    with site_of(Page) as url:
        box.run("deposit", f"{url}/thumbnails.md", cwd=shop)

    assert "imgproxy" in str(box.contents())
    assert ask(box, shop, ASKS_THUMBNAILS) == ""


def test_text_from_an_agent_does_not_pass_for_a_note_or_for_the_users_words(box, shop, agent):
    turns = [{"speaker": ("user", "assistant")[at % 2], "text": text} for at, text in enumerate(WAL)]
    agent.call("deposit_text", text=THUMBNAILS)
    agent.call("deposit_text", text="\n".join(map(json.dumps, turns)))

    for prompt in (ASKS_THUMBNAILS, ASKS_WAL):
        assert ask(box, shop, prompt, prompt[:3]).split("\n")[2].endswith(", deposited by an agent:")


@pytest.mark.parametrize(
    "noise", ["\ud83d \0", "word " * 20_000, "x" * 500_000], ids=["broken", "long", "solid"]
)
def test_a_huge_or_broken_prompt_is_read_by_its_start(box, shop, serving, noise):
    noted(box, shop)

    with serving():
        assert "libvips" in ask(box, shop, f"{ASKS_THUMBNAILS} {noise}")
    assert not [entry for entry in box.json("hook", "log")["entries"] if entry.get("error")]


def test_a_note_is_still_told_after_a_change_of_the_search_model(box, shop, model):
    noted(box, shop)
    box.run("extract", "--all-pending")
    elsewhere = next(Path(box.env["HF_HUB_CACHE"]).glob("*MiniLM*/snapshots/*"))
    box.configure(f"embedding: {{model: {elsewhere}}}")

    assert "libvips" in ask(box, shop, ASKS_THUMBNAILS)
    with box.server(project=shop):
        assert "libvips" in ask(box, shop, ASKS_THUMBNAILS, "served")


def test_an_excluded_sessions_words_are_not_told(box, shop):
    box.env["PARTICLES_CAPTURE_EXCLUDE_PROJECTS"] = str(shop)
    talked(box, shop, "private", WAL)
    del box.env["PARTICLES_CAPTURE_EXCLUDE_PROJECTS"]
    talked(box, shop, "later", RETRIES)

    assert ask(box, shop, ASKS_WAL) == ""


@pytest.mark.parametrize("way", ["hooks", "both"])
def test_a_compacted_session_is_told_the_turns_that_it_lost_and_not_those_since(box, shop, way):
    session = Played(box, shop, "long", way)
    for prompt, reply in (WAL[:2], WAL[2:]):
        session.prompt(prompt)
        session.stop(reply)
    session.hook("pre-compact", trigger="auto")
    session.start("compact")
    session.prompt(RETRIES[0])
    session.stop(RETRIES[1])

    assert session.prompt("so how often is a failed webhook delivery retried?") == ""
    assert "NFS" in session.prompt("can we turn on WAL mode for the journal on the NFS volumes?")


def test_a_chinese_prompt_recalls_by_its_subject_and_not_by_its_grammar(box, shop):
    noted(box, shop, "缩略图由独立的服务生成。\n\n**Why:** 这个库为什么会泄漏内存，我们还没有查到。\n")

    assert "独立的服务" in ask(box, shop, "缩略图是在哪里生成的")
    assert ask(box, shop, "我们这个按钮为什么还没有变红", "other") == ""
