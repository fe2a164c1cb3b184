"""A running server recalls and harvests for the hooks, and they do without it whenever they must."""

import json
import os
import shutil
import signal
import stat
from contextlib import closing, contextmanager

import pytest

from particles_mcp.store.db.library import sqlite
from tests.support.played import Played
from tests.support.sandbox import CHECKOUT, Sandbox, context_in, wait_until

NOTE = "WAL mode corrupts the data on our NFS volumes, so the journal mode stays at delete."
PROMPT = "can we turn on WAL mode for the NFS volumes?"
RULE = "Always run the schema linter before you commit a migration."


def told(box, project, session="next", prompt=PROMPT):
    return context_in(box.hook("user-prompt-submit", project, session, prompt=prompt))


def last_call(box):
    return json.loads((box.state / "claude-code/hooks.jsonl").read_text().splitlines()[-1])


def was_by_server(box):
    return bool({"recall", "harvest"}.intersection(last_call(box).get("by_server", ())))


def sockets(box):
    return list(box.state.glob("live/*"))


def end_turn(box, project, session="s1", said=RULE):
    box.transcript(project, session, said)
    box.hook("stop", project, session, last_assistant_message="Noted.")


@contextmanager
def stopped(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@pytest.fixture
def taught(box, shop):
    """Ending a session also does the upkeep, which is the worker's alone."""
    box.run("remember", NOTE, cwd=shop)
    box.end_session(shop, "earlier")


def test_a_first_prompt_waits_for_the_model_and_is_answered_by_meaning(tmp_path):
    box = Sandbox(tmp_path / "with a model", embeddings=True, forks=True)
    shop = box.repository("shop")
    box.run("remember", "Passwords are hashed with bcrypt before they are stored in the database.", cwd=shop)
    box.run("extract", "--all-pending")
    prompt = "how should we encrypt and save a user's login credentials securely?"
    assert not told(box, shop, "alone", prompt)

    with box.server(project=shop):
        assert "bcrypt" in told(box, shop, "served", prompt)
        assert not told(box, shop, "served", prompt)


def test_a_tool_call_is_reminded_through_the_server(box, shop):
    for name in ("earliest", "earlier"):
        Played(box, shop, name, "transcript").fix().end()
    run = {"tool_name": "Bash", "tool_input": {"command": "pytest -q"}}
    alone = box.hook("pre-tool-use", shop, "alone", **run)

    with box.server(project=shop):
        assert box.hook("pre-tool-use", shop, "served", **run) == alone != ""
        assert was_by_server(box)


def test_the_server_harvests_a_turn_and_the_worker_a_session_s_end(box, shop, taught):
    with box.server(project=shop) as server:
        end_turn(box, shop)
        assert was_by_server(box)
        box.wait_for_worker()
        assert box.contents() == {NOTE, RULE}

        end_turn(box, shop, "s2", later := "Never log a customer's postal address.")
        box.hook("session-end", shop, "s2")
        server.process.kill()

    assert not was_by_server(box)
    box.wait_for_worker()
    assert box.contents() == {NOTE, RULE, later}


def test_the_server_learns_a_lesson_once_and_the_next_worker_the_playbook(box, shop, taught):
    commands = ("npm ci", "npm run build", "npm test")
    with box.server(project=shop):
        for session in (Played(box, shop, "first"), Played(box, shop, "second")):
            session.prompt("Get it ready.")
            for command in commands:
                session.passes(command)
            session.stop()
        session.prompt("Now fix the total.")
        session.fix().stop()
        session.passes("ls")
        session.stop()
        assert was_by_server(box)
        (lesson,) = box.contents("--kind", "lesson")
        session.end()

    assert box.contents("--kind", "lesson") == {lesson}
    (playbook,) = box.contents("--kind", "playbook")
    assert all(command in playbook for command in commands)


def test_a_harvest_that_is_stuck_holds_nothing_up_and_outlives_its_server(box, shop, taught):
    with box.server(project=shop) as server, closing(sqlite.connect(box.store)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        end_turn(box, shop)
        assert was_by_server(box)

        assert server.call("query", question=PROMPT)["results"][0]["content"] == NOTE
        assert NOTE in told(box, shop)
        assert was_by_server(box)
        server.process.kill()
        server.process.wait()

    box.digest(shop)
    box.wait_for_worker()
    assert box.contents() == {NOTE, RULE}


def test_upkeep_and_a_large_transcript_are_left_to_the_worker(box, shop):
    with box.server(project=shop):
        for session, said in (("upkeep", RULE), ("large", {"type": "mode", "filler": "x" * 2_100_000})):
            end_turn(box, shop, session, said)
            assert not was_by_server(box)
            box.wait_for_worker()

    assert box.contents() == {RULE}


def test_a_server_that_hangs_is_passed_over_until_it_wakes_and_nothing_is_told_twice(box, shop, taught):
    box.configure("claude_code: {hook_deadline_seconds: 5}")
    with box.server(project=shop) as server:
        with stopped(server):
            assert NOTE in told(box, shop)
            assert [path.stat().st_mtime for path in sockets(box)] == [0]
            end_turn(box, shop)
            box.wait_for_worker()
        wait_until(lambda: sockets(box)[0].stat().st_mtime)

        assert not told(box, shop)
        assert was_by_server(box)
    assert box.contents() == {NOTE, RULE}


def test_a_killed_server_s_socket_is_removed_and_another_server_answers(box, shop, blog, taught):
    with box.server(project=blog), box.server(project=shop) as killed:
        killed.process.kill()
        killed.process.wait()

        assert NOTE in told(box, shop)
        assert was_by_server(box)
        assert not told(box, blog, "elsewhere")
        with box.server(project=shop):
            assert len(sockets(box)) == 2


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_socket_is_private_and_ends_with_its_server(box, shop, ending):
    (box.state / "live").mkdir(mode=0o755)
    with box.server(project=shop) as server:
        (socket,) = sockets(box)
        assert [stat.S_IMODE(path.stat().st_mode) for path in (socket.parent, socket)] == [0o700, 0o600]
        if ending:
            server.process.send_signal(ending)
            assert server.process.wait(30) == -ending

    assert not sockets(box)


def test_a_prompt_is_not_sent_into_a_folder_that_others_can_enter(box, shop, taught):
    with box.server(project=shop):
        (box.state / "live").chmod(0o777)

        assert NOTE in told(box, shop)
        assert not was_by_server(box)


def test_a_home_too_long_for_a_socket_s_address_works(box, shop):
    box.env["PARTICLES_HOME"] = str(box.root / ("é" * 100))
    box.env["PARTICLES_CONFIG"] = str(box.state / "config.yaml")
    box.run("remember", NOTE, cwd=shop)

    with box.server(project=shop):
        assert NOTE in told(box, shop)
        assert box.json("hook", "log")["entries"][-1]["by_server"] == ["read", "recall", "news"]
    assert not os.listdir(box.root / ("é" * 100) / "live")


def test_a_read_only_server_recalls_and_leaves_the_harvest_to_the_worker(box, shop, taught):
    with box.server("--read-only", project=shop):
        assert NOTE in told(box, shop)
        assert was_by_server(box)
        end_turn(box, shop)
        assert not was_by_server(box)
        box.wait_for_worker()

    assert box.contents() == {NOTE, RULE}


def test_the_hook_s_variables_and_a_changed_config_are_honoured(box, shop, blog, taught):
    with box.server(project=shop):
        assert not told(box, blog, "before")
        box.configure("claude_code: {observer_scope: store}")
        assert NOTE in told(box, blog, "after")
        assert was_by_server(box)

        box.env["PARTICLES_RETRIEVE_MAX_CHARS"] = "100"
        assert not told(box, shop, "cramped")
        assert was_by_server(box)

        box.env["CLAUDE_CONFIG_DIR"] = str(box.root / "elsewhere")
        end_turn(box, shop)
        assert not was_by_server(box)
        box.wait_for_worker()


def test_a_server_of_another_store_is_not_asked(box, shop, taught):
    with box.server("--store", "work", project=shop):
        assert NOTE in told(box, shop)
        assert not was_by_server(box)


def test_a_server_whose_store_was_replaced_harvests_nothing_into_the_old_one(box, shop, taught):
    with box.server(project=shop):
        end_turn(box, shop, "before", "Never log a customer's postal address.")
        box.wait_for_worker()
        (box.state / "stores").rename(box.root / "old")

        end_turn(box, shop)
        box.wait_for_worker()

        assert not was_by_server(box)
        assert RULE in box.contents()


def test_a_server_of_another_install_is_not_asked(box, shop, taught):
    shutil.copytree(CHECKOUT / "particles_mcp", box.root / "other/particles_mcp", copy_function=shutil.copy)

    with box.server(project=shop, env={"PYTHONPATH": str(box.root / "other")}):
        assert NOTE in told(box, shop)
        assert sockets(box)
        assert not was_by_server(box)


def test_purge_and_doctor_are_not_troubled_by_a_socket(box, shop, taught):
    with box.server(project=shop):
        assert NOTE in told(box, shop)
        box.run("purge", "--text", "-", "--yes", stdin="NFS volumes")

        assert "NFS" not in told(box, shop, "later")
        assert was_by_server(box)
        box.run("doctor", cwd=shop)
