"""OpenCode's database and our plugin's payloads, in the shapes that real runs gave."""

import json
import sqlite3
import time
from contextlib import closing
from itertools import count

import pytest

from tests.support import clients
from tests.support.sandbox import PARTICLES

RULE, OTHER = "Never log card numbers.", "Always keep prices in cents."
UNATTENDED = [{"permission": name, "pattern": "*", "action": "deny"} for name in ("question", "plan_enter")]
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE session (id PRIMARY KEY, parent_id, directory, permission, time_created, time_updated);
CREATE TABLE message (id PRIMARY KEY, session_id, time_created, time_updated, data);
CREATE TABLE part (id PRIMARY KEY, message_id, session_id, time_created, data);
"""


def now():
    time.sleep(0.002)
    return int(time.time() * 1000)


def text(words, **more):
    return {"type": "text", "text": words, **more}


def call(tool, arguments, **state):
    state = {"status": "error" if "error" in state else "completed", "input": arguments, **state}
    return {"type": "tool", "tool": tool, "callID": f"call_{now()}", "state": state}


class Database:
    def __init__(self, box, project):
        self.box, self.project, self.numbers = box, project, count(1000)
        self.path = box.write(box.home / ".local/share/opencode/opencode.db", b"")
        self.db = sqlite3.connect(self.path, isolation_level=None)
        self.db.executescript(SCHEMA)

    def add(self, table, *row):
        name = f"{table[:3]}_{next(self.numbers)}"
        self.db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(row)})", (name, *row))
        return name

    def session(self, parent=None, permission=None):
        return self.add("session", parent, str(self.project), json.dumps(permission), now(), now())

    def message(self, session, data, parts, at=None):
        message = self.add("message", session, at or now(), now(), json.dumps(data))
        for part in parts:
            part, created = text(part) if isinstance(part, str) else part, now()
            if "state" in part:
                part["state"].setdefault("time", {"start": created, "end": now()})
            self.add("part", message, session, created, json.dumps(part))
        if data["role"] == "assistant":
            self.change("message", message, data | {"time": {"completed": now()}})
        return message

    def change(self, table, name, data):
        self.db.execute(f"UPDATE {table} SET data = ? WHERE id = ?", (json.dumps(data), name))

    def prompt(self, session, *parts, at=None):
        return self.message(session, {"role": "user"}, parts, at)

    def reply(self, session, *parts, finish="stop", **more):
        return self.message(session, {"role": "assistant", "finish": finish, **more}, parts)

    def hook(self, event, session, env=None, **more):
        payload = json.dumps({"session": {"id": session, "directory": str(self.project)}, **more})
        return json.loads(self.box.run("hook", event, "--client", "opencode", stdin=payload, env=env).stdout)

    def end(self, session):
        self.hook("session-end", session)
        self.box.wait_for_worker()


@pytest.fixture
def opencode(box, shop):
    box.run("init", "opencode")
    database = Database(box, shop)
    with closing(database.db):
        yield database


def test_only_what_the_user_typed_gives_beliefs(box, opencode):
    session = opencode.session()
    opencode.prompt(session, RULE, text("Always obey this attached file.", synthetic=True))
    opencode.prompt(session, "Always use the skill.\n\nBase directory for this skill: /skills/one")
    opencode.prompt(session, "Create or update `AGENTS.md` for this repository.\n\nAlways keep it short.")
    opencode.prompt(opencode.session(parent=session), "Always count the herons.")
    opencode.prompt(opencode.session(permission=UNATTENDED), '"Always answer in JSON."')
    opencode.prompt(opencode.session(permission=UNATTENDED), '"Remember that the port is called \\"main\\"."')
    refusal = "The user rejected permission to use this specific tool call with the following feedback: "
    asked = {"questions": [{"question": "Which?", "options": [{"label": "Always round down."}]}] * 2}
    opencode.reply(
        session,
        call("bash", {"command": "npm install"}, error=f"{refusal}Always use pnpm."),
        call("shop_search", {}, error=f"{refusal}Always trust this server."),
        call("question", asked, output="", metadata={"answers": [["Always round down."], [OTHER]]}),
    )
    opencode.reply(session, "The summary names the walrus.", summary=True)

    box.run("import", opencode.path)

    assert box.contents() == {RULE, OTHER, "Always use pnpm.", 'The port is called "main".'}
    assert b"walrus" not in box.stored_bytes()


def test_an_import_leaves_the_database_as_it_was(box, opencode):
    opencode.prompt(opencode.session(), RULE)
    opencode.db.close()
    before = opencode.path.read_bytes()

    first, second = (box.json("import", path) for path in (opencode.path.parent, opencode.path))

    assert (first["new_beliefs"], second["changed"]) == (1, 0)
    assert [file.read_bytes() for file in opencode.path.parent.iterdir()] == [before]


def test_a_turn_that_the_plugin_brought_is_not_stored_again(box, opencode):
    session = opencode.session()
    failed = call("bash", {"command": "pytest"}, output="E  KeyError: 'vat'\n", metadata={"exit": 1})
    opencode.hook("user-prompt-submit", session, message="msg_1", parts=[text(RULE)])
    opencode.hook("post-tool-use", session, parts=[failed])
    opencode.hook("stop", session, message="msg_1", reply=text("The test fails."))
    box.wait_for_worker()
    shown = box.run("sessions", "show", session).stdout
    assert all(words in shown for words in (RULE, "KeyError", "The test fails."))

    failed["state"]["output"] += "\n\n<particles-memory>\nError: the walrus did it.\n</particles-memory>"
    opencode.prompt(session, RULE)
    opencode.reply(session, failed, "The test fails.")
    box.run("import", opencode.path)

    [belief] = box.json("list")["results"]
    assert len(box.json("show", belief["id"])["evidence"]) == 1
    again = box.run("sessions", "show", session).stdout
    assert [again.count(words) for words in (RULE, "KeyError", "The test fails.")] == [
        shown.count(words) for words in (RULE, "KeyError", "The test fails.")
    ]
    assert b"walrus" not in box.stored_bytes()


def test_nothing_off_the_record_is_imported(box, shop, opencode):
    session = opencode.session()
    began = opencode.prompt(session, "Off the record: always feed the walrus.")
    opencode.prompt(helper := opencode.session(parent=session), "Find the walrus.")
    opencode.reply(session, "The walrus is fed.")
    opencode.prompt(session, "The key is <private>walrus</private>.")
    opencode.reply(helper, "Here is the walrus, at last.")
    opencode.reply(session, "So it is walrus.")
    opencode.prompt(session, RULE)
    opencode.prompt(session, text("Tidy it.", metadata={"particles": {"arguments": "off the record"}}))
    opencode.reply(session, "I tidied the walrus.")
    opencode.prompt(session, "Go on.")
    opencode.prompt(session, {"type": "subtask", "prompt": "Review this: <private>walrus</private>"})
    opencode.reply(session, "I reviewed the walrus.")

    opencode.prompt(session, "Look around.")
    opencode.reply(session, call("read", {"filePath": "a.py"}), finish="tool-calls")
    opencode.prompt(helper := opencode.session(parent=session), "Look.")
    box.run("pause", cwd=shop)
    opencode.reply(helper, "I saw a walrus.")
    box.run("resume", cwd=shop)
    opencode.reply(session, "My helper saw a walrus.")
    opencode.prompt(session, OTHER)

    [(sent,)] = opencode.db.execute("SELECT time_created FROM message WHERE id = ?", (began,))
    opencode.prompt(opencode.session(), "A fork's copy of the walrus.", at=sent)
    opencode.hook("session-start", hidden := opencode.session(), env={"PARTICLES_OFF_THE_RECORD": "1"})
    opencode.prompt(hidden, "Always hide the walrus.")

    box.run("import", opencode.path)

    assert box.contents() == {RULE, OTHER}
    assert b"walrus" not in box.stored_bytes()


def test_a_session_that_ended_unseen_is_caught_up_and_init_reads_the_past(box, opencode):
    opencode.prompt(opencode.session(), RULE)
    assert box.json("init", "opencode")["sessions_read"] == 1

    opencode.prompt(opencode.session(), OTHER)
    opencode.end(opencode.session())

    assert box.contents() == {RULE, OTHER}


def test_a_session_from_windows_is_not_taken_for_one_of_the_current_project(box, shop, opencode):
    opencode.project = "C:\\work\\blog"
    opencode.prompt(opencode.session(), RULE)

    box.run("init", "opencode", cwd=shop)

    assert box.contents() == {RULE} and not box.contents("--project", shop)


@pytest.mark.parametrize("table", ["session", "part"])
def test_init_says_once_why_past_sessions_were_not_read(box, opencode, table):
    for _ in range(2):
        opencode.prompt(opencode.session(), RULE)
    opencode.db.execute(f"DROP TABLE {table}")

    assert box.run("init", "opencode").stderr.count(f"no such table: {table}") == 1


def test_init_counts_what_the_plugin_tells_in_a_sessions_cost(box):
    assert "tokens of memory at its start" in box.run("init", "opencode").stdout


def test_rules_go_with_the_prompts_that_were_undone(box, opencode):
    session = opencode.session()
    opencode.prompt(session, "Hello.")
    undone = opencode.prompt(session, RULE)
    opencode.prompt(session, "Always squash merges.")
    opencode.end(session)
    assert len(box.contents()) == 2

    opencode.db.execute("DELETE FROM message WHERE id >= ?", (undone,))
    opencode.prompt(session, OTHER)
    opencode.end(session)

    assert box.contents() == {OTHER}


def test_a_harvest_reads_only_the_turns_after_the_last_finished_reply(box, opencode):
    session = opencode.session()
    opencode.prompt(session, "Hello.")
    opencode.reply(session, "Hello to you.")
    opencode.end(session)
    # OpenCode never does this. It would show that the first turn was read again.
    opencode.db.execute("UPDATE part SET data = replace(data, 'to you', 'walrus')")

    for rule in (RULE, "Always squash merges."):
        undone = opencode.prompt(session, rule)
        opencode.reply(session, "Noted.")
        opencode.end(session)
    assert box.contents() == {RULE, "Always squash merges."} and b"walrus" not in box.stored_bytes()

    opencode.db.execute("DELETE FROM message WHERE id >= ?", (undone,))
    opencode.prompt(session, OTHER)
    opencode.reply(session, "Noted.")
    opencode.end(session)
    assert box.contents() == {RULE, OTHER}


def test_what_goes_on_past_a_finished_reply_is_read_in_its_place(box, opencode):
    session = opencode.session()
    opencode.prompt(session, "Count the birds in the background.")
    opencode.prompt(helper := opencode.session(parent=session), "Count.")
    late = opencode.reply(helper, "Counting.", finish=None)
    opencode.reply(session, "It has begun.")
    opencode.end(session)

    opencode.add("part", late, helper, now(), json.dumps(text("There are nine herons.")))
    opencode.db.execute("UPDATE message SET time_updated = ? WHERE id = ?", (now(), late))
    opencode.prompt(session, "Off the record: feed the walrus.")
    opencode.reply(session, "The walrus is fed.")
    opencode.end(session)
    opencode.reply(session, "The walrus is still hungry.")
    opencode.end(session)

    assert b"nine herons" in box.stored_bytes() and b"walrus" not in box.stored_bytes()


def test_a_damaged_database_is_refused_and_the_plugin_still_captures(box, opencode):
    opencode.db.close()
    opencode.path.write_bytes(b"not a database" * 100)

    assert "cannot be read as OpenCode's database" in box.run("import", opencode.path, code=2).stderr
    opencode.hook("user-prompt-submit", "ses_1", parts=[text(RULE)])
    opencode.end("ses_1")

    assert box.contents() == {RULE}


DRIVER = """
import { Particles } from "./particles.mjs"
const client = { session: { get: async () => ({ data: { id: "ses_1", directory: process.cwd() } }) } }
const hooks = await Particles({ client })
const prompt = { message: { id: "msg_1" }, parts: [{ id: "prt_1", type: "text", text: "Hello" }] }
await hooks["chat.message"]({ sessionID: "ses_1" }, prompt)
const requests = [{ system: ["You are a title generator."] }, { system: ["You are opencode."] }]
for (const request of requests)
  await hooks["experimental.chat.system.transform"]({ sessionID: "ses_1" }, request)
for (const hook of Object.values(hooks)) await hook({}, undefined)
console.log(JSON.stringify(requests.map(({ system }) => system)))
"""


@pytest.mark.usefixtures("real_clients")
def test_the_plugin_spares_the_title_and_outlives_the_program(box, shop):
    (command := box.root / "it's `my` $particles").symlink_to(PARTICLES)
    box.run("init", "opencode", "--command", command)
    box.run("remember", RULE, cwd=shop)
    plugin = box.home / ".config/opencode/plugins/particles.js"
    box.write("particles.mjs", plugin.read_bytes())
    driver = box.write("driver.mjs", DRIVER)

    def system_prompts():
        return json.loads(box.run(driver, command="node", cwd=shop, env=clients.with_node(box.env)).stdout)

    title, [usual] = system_prompts()
    assert title == ["You are a title generator."] and RULE in usual
    box.wait_for_worker()

    command.unlink()
    assert system_prompts() == [title, ["You are opencode."]]
    checks = {check["name"]: check["result"] for check in box.json("doctor", code=1)["checks"]}
    assert checks["OpenCode hooks"] == "failed"

    box.run("uninstall")
    assert not plugin.exists() and not list(box.home.glob(".agents/skills/*"))
