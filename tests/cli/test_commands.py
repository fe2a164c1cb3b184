"""The command line: what it prints, and how it fails."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress

import pytest

from tests.support.sandbox import PARTICLES

MARKUP = "Never write [bold red]this[/] or :smile: in `a[0]`."


def test_commands_give_the_same_json_as_the_tools(box, agent_in):
    belief = box.json("remember", "The ledger uses Postgres.")["id"]
    agent = agent_in()

    assert box.json("query", "ledger") == agent.call("query", question="ledger")
    assert box.json("search", "ledger") == agent.call("particle_search", text="ledger")
    assert box.json("list") == agent.call("particles_list")
    assert box.json("show", belief) == agent.show(belief)
    assert box.json("digest")["digest"] == agent.digest()


def test_stored_text_is_printed_as_it_is(box):
    belief = box.json("remember", MARKUP + "\x1b[2J")["id"]

    for command in (["list"], ["query", "smile"], ["search", "smile"], ["show", belief], ["digest"]):
        printed = box.run(*command).stdout
        assert (MARKUP in printed, belief in printed, "\x1b" in printed) == (True, True, False)


def test_a_cp1252_console_loses_no_text(box):
    console = {"PYTHONIOENCODING": "cp1252"}
    box.run("remember", "Ana María 认为订单很重要。", env=console)

    assert box.json("list", env=console)["results"][0]["content"] == "Ana María 认为订单很重要。"
    assert "\\u8ba2" in box.run("list", env=console).stdout


def test_show_tells_the_story_of_a_corrected_belief(box):
    old = box.json("remember", "The API port is 3000.")["id"]
    new = box.json(
        "supersede", old[2:10], "The API port is 4100.", "--reason", "It clashed with the docs site"
    )["id"]

    printed = box.run("show", new).stdout

    assert all(text in printed for text in ("1.00 = stated 1 x trust 1", "SUPERSEDED", "3000", "It clashed"))


def test_stores_are_separate_and_a_mistyped_one_is_an_error(box):
    assert "new store" in box.run("remember", "Always sign commits.", "--store", "work").stderr

    refused = box.run("query", "commits", "--store", "wrok", "--json", code=2)

    assert 'No store named "wrok". Known stores: memory, work.' in refused.stderr
    assert json.loads(refused.stdout) == {"error": refused.stderr.strip()}
    assert (box.contents(), len(box.contents("--store", "work"))) == (set(), 1)


def test_a_store_can_live_elsewhere_and_database_url_is_never_read(box):
    box.configure("storage: {stores: {work: ~/client/work.db}}")

    box.run(
        "remember",
        "Always sign commits.",
        "--store",
        "work",
        env={"DATABASE_URL": f"sqlite:///{box.root}/app.db"},
    )

    assert [path.relative_to(box.root).as_posix() for path in box.root.rglob("*.db")] == [
        "home/client/work.db"
    ]


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (["deposit", "missing.md"], "missing.md cannot be read"),
        (["import", "."], "holds no transcripts"),
        (["remember", ""], "empty"),
        (["remember", "A fact.", "--project", "nowhere"], "not a folder"),
        (["list", "--store", "../x"], "cannot name a store"),
        (["retract", "00000000"], "No belief"),
    ],
)
def test_a_command_that_cannot_start_exits_2_with_the_cause(box, command, told):
    refused = box.run(*command, code=2)

    assert (told in refused.stderr, "Traceback" in refused.stderr, refused.stdout) == (True, False, "")


@pytest.mark.parametrize("words", ["init claude-code", "mcp serve --project-observer cwd"])
def test_a_command_in_a_deleted_folder_says_so(box, words):
    script = f'mkdir gone && cd gone && rmdir ../gone && exec "$0" {words}'
    assert "current folder has been deleted" in box.run("-c", script, PARTICLES, command="sh", code=2).stderr


def test_long_work_shows_a_progress_bar_on_a_terminal(box):
    claims = box.write_jsonl(
        "claims.jsonl", ({"content": f"Shard {n} is on host {n}."} for n in range(1_000))
    )
    screen, terminal = pty.openpty()
    shown = b""

    command = [PARTICLES, "import", claims, "--json"]
    with subprocess.Popen(
        command, env=box.env | {"TERM": "xterm"}, stdout=subprocess.PIPE, stderr=terminal
    ) as run:
        os.close(terminal)
        with suppress(OSError), open(screen, "rb", buffering=0) as output:
            while chunk := output.read(4096):
                shown += chunk
        assert json.load(run.stdout)["beliefs"] == 1_000

    assert b"Extracting" in shown


def test_remember_says_when_it_is_for_every_project(box, shop):
    assert "for every project" in box.run("remember", "Always sign commits.").stdout
    assert "every project" not in box.run("remember", "Prices are in cents.", "--project", shop).stdout


def test_help_leads_with_the_everyday_commands_and_cuts_nothing_off(box):
    printed = box.run("help").stdout
    everyday = printed.partition("Every day:\n")[2].partition("\n\n")[0]

    assert printed == box.run("--help").stdout and "...\n" not in printed.partition("\n")[2]
    assert len(re.findall(r"(?m)^  \w", everyday)) == 10 and "\nCommands:" not in printed
    for command in (["forget"], ["memory", "share"], ["ui"]):
        assert box.run("help", *command).stdout == box.run(*command, "--help").stdout


@pytest.mark.parametrize(
    ("typed", "suggested"), [("qurey", ["query"]), ("purg", []), ("frget", []), ("corpus retrac", [])]
)
def test_a_wrong_command_suggests_a_near_one_but_never_a_destructive_one(box, typed, suggested):
    assert re.findall(r"Did you mean '(\w+)", box.run(*typed.split(), code=2).stderr) == suggested


@pytest.mark.parametrize("indent", [None, 2])
def test_claims_in_a_json_array_are_refused_for_that(box, indent):
    file = box.write("claims.json", json.dumps([{"content": "The port is 80."}], indent=indent))

    assert "JSON array" in box.run("import", file, code=2).stderr
