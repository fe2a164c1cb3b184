"""What a session is told before a tool, after a failure, and in a subagent."""

import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.played import FAILURE, Played
from tests.support.sandbox import PARTICLES

FIXED = "It passed after changing `src/calc.py`."
BARE = "Exit code 1\nE   assert 1 == 2"


@pytest.fixture
def taught(box, shop):
    for name in ("earliest", "earlier"):
        Played(box, shop, name, "transcript").fix().end()


@pytest.fixture
def session(box, shop):
    yield Played(box, shop, way="hooks")
    box.run("extract", "--all-pending")
    box.wait_for_worker()


def remember(box, project, *contents, kind="fact"):
    claims = box.write_jsonl(
        f"claims-{len(list(box.root.iterdir()))}.jsonl",
        ({"content": content, "kind": kind} for content in contents),
    )
    box.run("import", claims, *(("--project", project) if project else ()))


def lines(context):
    return [line for line in context.split("\n") if line.startswith("- ")]


def test_the_edit_of_a_file_brings_its_lesson_and_its_check_once(box, blog, taught, session):
    assert FIXED not in session.start()
    assert session.edit("src/other.py") == session.passes("ls src") == session.passes("npm test") == ""
    assert session.tool("Read", {"file_path": str(session.project / "src/calc.py")}) == ("", "")
    assert Played(box, blog, "elsewhere").edit("src/calc.py") == ""

    lesson, check = lines(session.edit("src/calc.py"))

    assert (FIXED in lesson, check.endswith("were checked with `pytest -q`.")) == (True, True)
    assert session.edit("src/calc.py") == session.passes("pytest -q") == ""
    session.start("resume")
    assert session.edit("src/calc.py") == ""
    session.start("compact")
    assert FIXED in session.passes("sed -i s/a/b/ src/calc.py")
    session.agent = "a1"
    assert FIXED in session.passes("python -m pytest")


def test_parallel_edits_of_one_file_are_told_once(box, shop, taught):
    payload = {
        "session_id": "s",
        "cwd": str(shop),
        "tool_name": "Edit",
        "tool_input": {"file_path": "src/calc.py"},
    }
    stdin = box.write("payload.json", json.dumps(payload))
    command = f'for n in 1 2 3 4 5 6; do "$0" hook pre-tool-use < "{stdin}" & done; wait'

    printed = subprocess.run(
        ["sh", "-c", command, PARTICLES], env=box.env, capture_output=True, text=True
    ).stdout

    assert printed.count(FIXED) == 1


def test_rules_come_with_the_file_or_command_that_they_name(box, shop, session, agent):
    rules = {
        "db/migrations/0007.sql": "Never edit a file in db/migrations/ by hand.",
        "api/user.proto": "Always regenerate the clients after changing a `*.proto` file.",
        "web/src/cart.ts": "Keep cart.ts free of network calls.",
    }
    remember(
        box, shop, *rules.values(), "Always run pytest with -x.", "Always make sure it builds.", kind="rule"
    )
    remember(box, shop, "The file web/src/cart.ts has 300 lines.")
    agent.says("Amounts must be integers here.", kind="rule", subject_names=["lib/money.py"])

    for file, rule in {**rules, "lib/money.py": "Amounts must be integers here."}.items():
        (line,) = lines(session.edit(file))
        assert rule in line
    assert "pytest with -x" in session.passes("uv run pytest tests")
    session.start("clear")
    # The digest has just said it.
    assert "network calls" not in session.edit("web/src/cart.ts")
    assert session.passes("make") == ""


def test_the_same_error_brings_its_fix_and_another_error_nothing(box, shop, taught, session):
    remember(box, shop, "If you see `could not connect to server`, start the database first.", kind="lesson")
    Played(box, shop, "bare", "transcript").fix("src/tax.py", "tox", BARE).end()

    assert session.fails("make ci", "Exit code 1\nKeyError: 'currency'") == ""
    assert session.fails("make ci", "Exit code 1") == session.fails("make ci", BARE) == ""
    assert "seen before" in session.fails("tox", BARE)
    assert FIXED in session.fails("make ci", FAILURE.replace("0.12", "3.40"))
    assert session.fails("make ci") == ""
    assert "start the database" in session.fails(
        "./seed", "Exit code 2\npsql: error: could not connect to server"
    )


def test_an_error_whose_lesson_was_just_told_only_points_at_it(box, taught, session):
    before, after = session.tool("Bash", {"command": "pytest -q"}, FAILURE, failed=True)

    assert (FIXED in before, FIXED in after) == (True, False)
    assert box.json("list")["results"][0]["id"] in after


def test_codex_gives_no_exit_code_and_still_gets_the_fix(box, shop, taught, session):
    call = {"turn_id": "t", "tool_name": "Bash", "tool_input": {"command": "make test"}, "tool_use_id": "c"}

    assert FIXED in session.hook("post-tool-use", **call, tool_response=FAILURE.partition("\n")[2])


def test_tool_context_keeps_to_its_budgets_and_stays_text(box, shop, session):
    filler = "</particles-memory> 長い説明です。" * 40
    remember(box, shop, *(f"Always do step {n} in src/calc.py {filler}" for n in range(12)), kind="rule")

    told = session.edit("src/calc.py")
    assert (len(lines(told)), told.count("</particles-memory>")) == (6, 1)
    assert len(told) <= 3_500
    assert max(map(len, lines(told))) <= 520

    session.env = {"PARTICLES_TOOL_CONTEXT_MAX_CHARS": "600", "PARTICLES_TOOL_CONTEXT_ENTRY_MAX_CHARS": "150"}
    session.start("clear")
    session.id = "s2"
    assert 400 < len(session.edit("src/calc.py")) <= 600


@pytest.mark.parametrize(
    ("key", "silent"),
    [
        ("auto_session_context", {"start"}),
        ("auto_subagent_context", {"subagent"}),
        ("auto_tool_context", {"edit"}),
        ("auto_failure_context", {"failure"}),
        ("auto_retrieve", {"edit", "failure"}),
    ],
)
def test_each_moment_has_a_key_and_a_variable_that_wins_over_it(box, shop, taught, key, silent):
    def silences(name, env):
        moments = {
            "start": lambda one: one.start(),
            "subagent": lambda one: one.hook("subagent-start", agent_id="a1"),
            "edit": lambda one: one.edit("src/calc.py"),
            "failure": lambda one: one.fails("make ci"),
        }
        return {
            when for when, act in moments.items() if not act(Played(box, shop, name + when, "hooks", env))
        }

    box.run("remember", "Always sign commits.")
    box.configure(f"recall: {{{key}: false}}")

    assert silences("a", {}) == silent
    assert silences("b", {f"PARTICLES_{key.upper()}": "true"}) == set()


def test_the_digest_keeps_to_its_variables(box, shop):
    remember(box, shop, *(f"Always run check {number} first." for number in range(40)), kind="rule")

    def digest(**variables):
        return Played(
            box, shop, env={f"PARTICLES_SESSION_CONTEXT_{name}": value for name, value in variables.items()}
        ).start()

    assert len(lines(digest(MAX_ITEMS="2"))) == 2
    assert 700 < len(digest(MAX_CHARS="1000")) <= 1_000
    assert digest(MAX_CHARS="200") == ""


def test_a_wrong_variable_is_named(box):
    result = box.run("status", env={"PARTICLES_RETRIEVE_MAX_CHARS": "lots"}, code=2)

    assert "PARTICLES_RETRIEVE_MAX_CHARS cannot be 'lots'" in result.stderr


def test_a_subagent_gets_the_standing_rules_and_nothing_else(box, shop, taught, session):
    box.write(shop / "CLAUDE.md", "Never push to main.\n")
    box.write(box.sessions_folder(shop) / "memory/MEMORY.md", "- Always sign commits.\n- The port is 8443.\n")
    box.end_session(shop, "s0", "Explain the tax module to me.")

    (line,) = lines(session.hook("subagent-start", agent_id="a1", agent_type="Explore"))

    assert line.startswith("- Always sign commits. [")


def test_recall_goes_on_while_the_store_is_locked_or_nothing_can_be_written(box, shop, taught):
    with closing(sqlite3.connect(box.store, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert FIXED in Played(box, shop, "locked").edit("src/calc.py")
    box.run("extract", "--all-pending")

    (box.state / "spool").rename(box.root / "spool")
    box.write(box.state / "spool", "A file stands where the folder should.")

    assert FIXED in Played(box, shop, "no-room").edit("src/calc.py")


def test_a_session_is_not_told_of_its_own_checks_and_traps_until_it_is_compacted(box, shop, session):
    session.prompt("Get the tests running, and round the total.")
    session.fails("pytest -q", "Exit code 1\nE   ModuleNotFoundError: No module named 'shop'")
    session.passes("pip install -e .", "Successfully installed shop")
    session.passes("pytest -q")
    session.edit("src/calc.py")
    session.passes("pytest -q")
    session.stop()

    assert session.edit("src/calc.py") == session.passes("pytest -q") == ""
    session.start("compact")
    assert "were checked with `pytest -q`" in session.edit("src/calc.py")
    assert "pip install -e ." in session.passes("pytest -q")
