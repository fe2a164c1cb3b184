"""What was paused, private or off the record is in no file of ours, however it is read later."""

import json
import random
import time

import pytest

from particles_mcp.domain.core.dates import timestamp
from particles_mcp.domain.intake.admit import admit
from tests.support.played import WAYS, Played
from tests.support.scripted_codex import codex_session, shell
from tests.support.scripted_model import claude_session

RULE = "Always sign the release commits."
VARIABLE = "PARTICLES_OFF_THE_RECORD"


def read_all_again(box, shop, *folders):
    """A catch-up, then every command that reads transcripts, into this store and into new ones."""
    box.end_session(shop, "later", "Carry on.")
    for folder in folders or [box.claude]:
        box.run("import", folder)
        box.run("import", folder, "--store", "fresh")
        for transcript in folder.rglob("*.jsonl"):
            box.run("deposit", transcript, "--store", "other")
    return box.stored_bytes().lower()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a <private>b</private> c <PRIVATE>d</Private >", "a [REDACTED] c [REDACTED]"),
        ("a <private>b\nc</private> d", "a [REDACTED]\n d"),
        ("a <private>b\n\nc", "a [REDACTED]\n\n"),
        ("a <private>b <private>c</private> d</private> e", "a [REDACTED] e"),
        ("run `ssh <private>db7</private>` now", "run `ssh [REDACTED]` now"),
        ("it`s <private>b ` c</private> d", "it`s [REDACTED] d"),
        ("<private>b `</private>` c</private> d", "[REDACTED] d"),
        ("Use `<private>` so: <private>b</private>", "Use `<private>` so: [REDACTED]"),
        ("Use `<private>` and `</private>`, as in `<private>...</private>`.", None),
        ("private final PKey<Private> pair; // a <private key>", None),
    ],
)
def test_a_private_span_is_masked_and_a_mention_of_its_tag_is_not(text, kept):
    assert admit(text) == (kept or text) == admit(admit(text))


@pytest.mark.parametrize("seed", [0, 2, 10])
def test_in_any_order_of_events_just_what_is_on_the_record_is_kept(box, shop, seed):
    chance, session = random.Random(seed), Played(box, shop, way=WAYS[seed % 3])
    said, is_paused, is_off, background = {}, False, False, []

    def word(is_hidden):
        said[new := f"zq{len(said):03}x"] = is_hidden
        return new

    def subagent(name, is_hidden):
        session.agent = name
        session.passes(f"make {word(is_hidden)}")
        session.agent = None

    for number in range(9):
        kind = chance.choice(["plain", "plain", "off", "span"])
        is_off = is_paused or kind != "plain"
        opening = chance.choice(["Off the record: ", "(OFF-THE-RECORD) "]) if kind == "off" else ""
        span = f" <private>\n{word(True)}{chance.choice(['</private>', ''])}" if kind == "span" else ""
        session.prompt(f"{opening}Look at {word(is_paused or kind == 'off')}{span}")
        for step in chance.choices(["tool", "subagent", "background", "harvest", "switch"], k=3):
            if step == "tool":
                session.fails(f"make {word(is_off)}", f"Exit code 1\nError: no {word(is_off)}")
            elif step == "subagent":
                session.tool("Task", {"description": "Look around"})
                subagent(f"a{len(said)}", is_off)
                background += [f"a{len(said) - 1}"] * is_off
            elif step == "background" and background:
                subagent(chance.choice(background), True)
            elif step == "harvest":
                session.hook("pre-compact")
                box.wait_for_worker()
            elif step == "switch":
                box.run("resume" if is_paused else "pause", cwd=shop)
                is_paused, is_off = not is_paused, True
        session.stop(f"Reply {number} is {word(is_off)}.")
    box.run("resume", cwd=shop)
    session.end()
    harvested = box.stored_bytes()

    stored = harvested if session.way == "hooks" else read_all_again(box, shop)

    assert [word for word, is_hidden in said.items() if is_hidden and word.encode() in stored] == []
    assert [word for word, is_hidden in said.items() if not (is_hidden or word.encode() in harvested)] == []
    assert set(said.values()) == {True, False}


def test_an_answer_to_a_question_and_a_slash_command_keep_the_reply_out(box, shop):
    session = Played(box, shop)
    session.prompt("Off the record, which animal?")
    session.tool("AskUserQuestion", {}, details={"answers": {"Which?": "The zebra, always"}})
    session.stop("A zebra.")
    session.prompt(RULE)
    session.stop()
    session.record("user", "<command-name>/ask</command-name>\n<command-args>off the record</command-args>")
    session.hook("user-prompt-submit", prompt="/ask off the record")
    session.stop("A zebra again.")

    assert b"zebra" not in read_all_again(box, shop) and RULE in box.contents()


def test_a_pause_is_shown_refuses_writes_keeps_recall_and_spares_other_projects(box, shop, blog, agent):
    box.run("remember", RULE, cwd=shop)
    assert "particles resume" in box.run("pause", cwd=shop).stdout

    start = json.loads(box.hook("session-start", shop))
    box.end_session(shop, "s1", "Always feed the zebra first.")
    box.end_session(blog, "s2", "Always feed the okapi first.")

    assert RULE in start["hookSpecificOutput"]["additionalContext"] and RULE in agent.finds(
        "sign release commits zebra"
    )
    for shown in (start["systemMessage"], *(box.run(name, cwd=shop).stdout for name in ("status", "doctor"))):
        assert "Memory is paused" in shown and "particles resume" in " ".join(shown.split())
    assert "paused" in agent.error("particle_assert", content="The zebra is fed first.")
    assert "on again" in box.run("resume", cwd=shop).stdout
    agent.says("Prices are kept in cents.")
    assert b"zebra" not in (stored := read_all_again(box, shop)) and b"okapi" in stored


def test_a_pause_everywhere_is_not_ended_from_one_project(box, shop):
    box.run("pause")

    assert "resume --all-projects" in box.run("resume", cwd=shop, code=1).stdout
    assert not box.json("resume", "--all-projects", cwd=shop)["paused"]


def test_the_variable_keeps_one_session_out_with_its_forks(box, shop):
    session = Played(box, shop, env={VARIABLE: "1"})
    session.prompt("Always feed the zebra first.")
    session.stop("The zebra is fed.")
    box.write(session.transcript.with_name("fork.jsonl"), session.transcript.read_text())
    box.end_session(shop, "other", RULE)

    assert b"zebra" not in read_all_again(box, shop) and RULE in box.contents()


def test_an_agent_cannot_save_an_off_the_record_reply_by_a_tool_or_in_a_note(box, shop, agent):
    session, folder = Played(box, shop), box.sessions_folder(shop) / "memory"
    index = box.write(folder / "MEMORY.md", f"- {RULE}\n- Ask <private>the zebra</private> about tax.\n")
    box.run("init", "claude-code", cwd=shop)
    session.prompt("off the record: we keep a zebra")
    for path, text in {
        index: f"{index.read_text()}- Never wake the zebra.\n",
        folder / "zebra.md": "Shy.",
    }.items():
        session.tool("Write", {"file_path": str(path), "content": text})
        path.write_text(text)
    assert "paused" in agent.error("deposit_text", text="We keep a zebra.")
    session.stop()
    agent.says("Prices are kept in cents, says <private>the zebra</private>.")
    session.end()
    index.write_text(f"{index.read_text()}- Never push to main.\n")

    assert b"zebra" not in read_all_again(box, shop) and {RULE, "Never push to main."} <= box.contents()
    assert index.read_text().count("zebra") == 2


def test_deposit_says_when_it_keeps_nothing_of_a_transcript(box, shop):
    done = box.run("deposit", box.transcript(shop, "s1", "[Image #1] off the record, who is this?"))

    assert "Nothing was kept of 1 transcript" in done.stdout + done.stderr


def test_a_commit_made_during_a_pause_is_not_read(box, shop):
    why = "The old parser dropped the last line of each invoice, which broke the totals for the"
    box.git(shop, "commit", "--allow-empty", "--date=1 hour ago", "-m", f"Mend it\n\n{why} okapi.")
    box.run("pause", cwd=shop)
    box.git(shop, "commit", "--allow-empty", "-m", f"Mend it again\n\n{why} zebra.")
    box.run("resume", cwd=shop)
    box.end_session(shop)

    assert b"zebra" not in box.stored_bytes() and b"okapi" in box.stored_bytes()


def test_cursor_which_has_only_hooks_keeps_the_reply_out(box, shop):
    for prompt, reply in [("Off the record, who?", "The zebra."), ("And now?", "The okapi.")]:
        for event, fields in [("user-prompt-submit", {"prompt": prompt}), ("stop", {"text": reply})]:
            payload = {"conversation_id": "c1", "workspace_roots": [str(shop)], **fields}
            box.run("hook", event, stdin=json.dumps(payload))
    box.wait_for_worker()

    assert b"zebra" not in box.stored_bytes() and b"okapi" in box.stored_bytes()


def test_codex_keeps_out_a_subagent_and_a_fork_that_has_new_dates(box, shop):
    folder = box.home / ".codex/sessions"

    def write(thread, *messages, day="01", **meta):
        path = folder / f"2026/01/{day}/rollout-{thread}.jsonl"
        meta |= {"id": thread, "cwd": str(shop), "history_mode": "paginated"}
        records = [] if path.exists() else [("session_meta", meta)]
        for kind, text in messages:
            item = {"type": f"{kind}Message", "id": f"{len(text):020}", "message": text}
            records.append(("event_msg", {"type": "item_completed", "turn_id": item["id"], "item": item}))
        lines = (
            json.dumps({"timestamp": timestamp(time.time()), "type": kind, "payload": payload}) + "\n"
            for kind, payload in records
        )
        box.write(path, (path.read_text() if path.exists() else "") + "".join(lines))

    paused, after = [("User", "Feed the zebra."), ("Agent", "The zebra is fed.")], ("User", RULE)
    box.run("pause", cwd=shop)
    write("parent", *paused)
    box.run("resume", cwd=shop)
    write("parent", ("User", "Off the record: ask a helper."))
    write(
        "child",
        ("Agent", "It is a zebra."),
        day="02",
        source={"subagent": {"thread_spawn": {"parent_thread_id": "parent"}}},
    )
    write("parent", ("Agent", "It says zebra."), after)
    write("fork", *paused, after, ("Agent", "The okapi signs."))

    assert b"zebra" not in (stored := read_all_again(box, shop, folder)) and b"okapi" in stored


@pytest.mark.parametrize("client", ["claude-code", "codex"])
def test_a_real_client_leaves_nothing_of_a_private_prompt_or_a_pause(box, shop, real_clients, client):
    def session(prompt, command):
        if client == "codex":
            codex_session(box, shop, prompt, shell(command))
        else:
            claude_session(box, shop, prompt, ("Bash", {"command": command}))
        box.wait_for_worker()

    box.run("init", client)
    session("Feed the okapi, and <private>the zebra</private>.", "echo zebra")
    box.run("pause", cwd=shop)
    session("Feed the zebra.", "echo zebra")
    box.run("resume", cwd=shop)
    session("Go on.", "echo giraffe")

    stored = read_all_again(box, shop, box.home / ".codex/sessions" if client == "codex" else box.claude)
    assert b"zebra" not in stored and b"okapi" in stored and b"giraffe" in stored
