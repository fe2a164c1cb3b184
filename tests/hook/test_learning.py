"""What is drawn from tool activity: lessons, validators, playbooks, counts, captions and uses."""

import pytest

from particles_mcp.domain.activity.lessons import REACH
from tests.support.played import ERROR, FAILURE, WAYS, Played

LESSON = f'`pytest -q` failed with "{ERROR[4:]}". It passed after changing `src/calc.py`.'
RELEASE = ("make build", "./scripts/sign dist", "twine upload dist/*")


@pytest.fixture
def played(box, shop):
    return lambda session="s1", project=shop: Played(box, project, session, "transcript")


@pytest.mark.parametrize("way", WAYS)
def test_a_failure_an_edit_and_a_pass_make_one_lesson_even_across_turns(box, shop, blog, way):
    session = Played(box, shop, way=way)
    session.fails("pytest -q")
    session.stop()
    session.fails(f"cd {shop} && pytest -q 2>&1")
    session.edit("src/calc.py")
    session.edit("../elsewhere/notes.md")
    session.passes("pytest -q")
    session.stop()
    session.end()

    (lesson,) = box.json("list")["results"]
    assert (lesson["content"], lesson["kind"]) == (LESSON, "lesson")
    shown = box.json("show", lesson["id"])
    assert (shown["confidence"]["origin"], len(shown["evidence"])) == ("inferred", 1)
    assert set(shown["subjects"]) == {"src/calc.py", "pytest"}
    assert box.contents("--project", blog) == set()
    (tally,) = box.json("sessions", "commands")["commands"]
    assert (tally["command"], tally["passed"], tally["failed"]) == ("pytest -q", 1, 2)


def test_what_does_not_show_a_fix_is_no_lesson(box, played):
    session = played()
    session.fails("npm test")
    session.passes("npm test")
    session.fails("make check", "The user doesn't want to proceed with this tool use.")
    session.fails("grep -r TODO src", "Exit code 1")
    session.fails("pytest")
    session.edit("src/calc.py")
    for other in ("make check", "grep -r TODO src", "ruff check .", "pytest tests/test_other.py"):
        session.passes(other)
    session.passes("pytest 2>&1 | tail -3", "FAILED tests/test_calc.py::test_total\n1 failed in 0.1s")
    session.fails("cargo test | grep FAILED", "Exit code 1")
    session.edit("src/lib.rs")
    session.passes("cargo test")
    session.tool("Bash", {"command": "pytest", "run_in_background": True}, "Started.")
    session.end()
    later = played("s2")
    later.passes("pytest")
    later.end()

    assert box.contents() == set()


def test_an_install_can_be_the_fix_and_one_error_teaches_once(box, played):
    session = played()
    missing = "Exit code 1\nModuleNotFoundError: No module named 'yaml'"
    session.fails("pytest", missing)
    session.fails("pytest tests/test_config.py", missing)
    session.passes("pip install pyyaml")
    session.passes("pytest tests/test_config.py")
    session.passes("pytest")
    session.end()

    (lesson,) = box.contents()
    assert lesson.endswith("No module named 'yaml'\". It passed after running `pip install pyyaml`.")


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        ("E   TimeoutError: timed out after 30 seconds", ""),
        ("ModuleNotFoundError: No module named 'redis'", "`pip install redis==5.0`"),
    ],
)
def test_an_added_package_is_the_cause_only_of_an_error_that_it_can_explain(box, played, error, remedy):
    session = played()
    session.fails("pytest", f"Exit code 1\n{error}")
    for command in ("npm install left-pad", "pip install redis==5.0", "pytest"):
        session.passes(command)
    session.end()

    assert [lesson.partition("after running ")[2] for lesson in box.contents()] == [f"{remedy}."] * bool(
        remedy
    )


def test_lessons_that_read_alike_do_not_conflict_and_a_retracted_one_stays_gone(box, played):
    played().fix().end()
    played("s2").fix(output="Exit code 1\nE   ValueError: the total is off by 2 cents").end()
    listed = box.json("list")["results"]
    assert [one.get("flags") for one in listed] == [None, None]

    box.run("retract", next(one["id"] for one in listed if one["content"] == LESSON))
    played("s3").fix().end()

    assert LESSON not in box.contents()


def test_in_review_mode_a_lesson_waits(box, played):
    box.configure("review: {harvested: true}")

    played().fix().end()

    assert (box.contents(), box.contents("--status", "PROPOSED")) == (set(), {LESSON})


def test_a_lesson_from_a_worktree_names_the_file_as_the_project_does(box, shop, played):
    box.git(shop, "worktree", "add", worktree := box.root / "feature")

    played(project=worktree).fix().end()

    assert box.contents("--project", shop) == {LESSON}


def test_a_sequence_becomes_a_playbook_when_it_recurs_and_a_longer_one_replaces_it(box, blog, played):
    def run(session, *commands):
        session.prompt("Release it.")
        for command in commands:
            session.passes(command)
        session.end()
        return box.contents("--kind", "playbook")

    assert run(played("s1"), *RELEASE, "ls", *RELEASE, 'git tag v1 -m "One"') == set()
    assert run(played("other", blog), *RELEASE) == set()
    (playbook,) = run(played("s2"), "ls dist", *RELEASE)
    assert "`make build`, then `./scripts/sign dist`, then `twine upload dist/*`." in playbook

    (longer,) = run(played("s3"), *RELEASE, 'git tag v2 -m "Two"')
    assert longer.endswith("then `git tag`.")
    for session in ("s4", "s5", "s6"):
        assert run(played(session), "git add -A", f"git commit -m {session}", "git push") == {longer}


def test_the_checks_that_passed_after_a_file_changed_validate_it(box, shop, played):
    session = played()
    session.edit("src/calc.py")
    session.passes("pytest tests/test_calc.py")
    session.passes("git commit -m Round")
    session.edit("web/app.ts")
    session.fails("npm run lint")
    session.passes("npm test")
    session.end()

    def validators(file):
        return [
            one["command"] for one in box.json("sessions", "commands", "--file", file, cwd=shop)["commands"]
        ]

    assert (validators("src/calc.py"), validators(shop / "web/app.ts")) == (
        ["pytest tests/test_calc.py"],
        ["npm test"],
    )


def test_the_digest_continues_from_the_latest_captions_which_are_not_beliefs(box, shop, blog, played):
    for number in range(3):
        box.end_session(shop, f"old-{number}", f"Explain module {number} to me.")
    session = played()
    session.prompt("Fix the rounding of totals. Always sign commits.\n```\npasted log\n```")
    session.fix().fails("mypy src")
    session.prompt("ok")
    session.end()

    caption = 'Asked "Fix the rounding of totals"; changed `src/calc.py`.'
    assert box.json("sessions", "list")["sessions"][0]["caption"] == caption
    digest = box.digest(shop)
    assert [line for line in digest.split("\n") if line.startswith("## ")] == [
        "## Must follow",
        "## Continue from",
    ]
    assert [text in digest for text in (caption, "module 2", "module 1", "module 0")] == [
        True,
        True,
        True,
        False,
    ]
    assert box.contents() == {"Always sign commits.", LESSON}
    assert box.digest(blog) == ""


def test_a_session_from_weeks_ago_is_nothing_to_continue_from(box, shop, agent, clock):
    box.end_session(shop, "s1", "Explain the tax module to me.")
    assert "tax module" in agent.digest()

    clock.days_ahead = 31

    assert "tax module" not in agent.digest()


def test_citing_a_belief_or_running_its_command_lifts_it_in_the_digest(box, shop, played):
    rules = [
        "Always run `make lint` first.",
        "Keep functions short.",
        "Never run `make clean` here.",
        "Sign commits.",
    ]
    ids = [box.json("remember", rule, "--kind", "rule")["id"] for rule in rules]
    session = played()
    session.passes("make lint")
    session.passes("make clean")
    session.stop(f"I split it, as {ids[1]} asks.")

    digest = box.digest(shop)

    assert set(sorted(rules, key=digest.index)[:2]) == set(rules[:2])


def test_a_fix_teaches_once_however_long_the_session_goes_on(box, played):
    session = played()
    session.fails("pytest -q")
    session.edit("src/calc.py")
    session.fix(output="Exit code 1\nKeyError: 'currency'")
    for _ in range(REACH - 3):
        session.passes("ls")
    session.stop()

    session.passes("ls")
    session.stop()

    assert box.contents() == {LESSON.replace('". It', '", then with "KeyError: \'currency\'". It')}


@pytest.mark.parametrize(
    ("failed", "passed", "is_fixed"),
    [
        ("pytest", "pytest tests/test_tax.py", True),
        ("pytest tests/test_tax.py", "pytest -x tests/test_tax.py::test_vat", True),
        ("ruff check . && pytest -q", "pytest -q", True),
        ("cd api && make test", "make test", True),
        ("pytest", "pytest tests/test_tax.py::test_other", False),
        ("ruff check . && pytest -q", "ruff check .", False),
        ("cd api && make test", "cd ../web && make test", False),
        ("pytest", "pytest 2>&1 | head -1", False),
    ],
)
def test_a_pass_proves_a_fix_only_if_it_ran_what_failed(box, played, failed, passed, is_fixed):
    session = played()
    session.fails(
        failed, "Exit code 1\nE   assert 1 == 2\nFAILED tests/test_tax.py::test_vat - assert 1 == 2"
    )
    session.edit("src/tax.py")
    session.passes(passed, "running")
    box.run("deposit", session.transcript)

    assert ["test_vat - assert 1 == 2" in lesson for lesson in box.contents()] == [True] * is_fixed


MISSING = "Exit code 127\nbash: python: command not found"


@pytest.mark.parametrize(
    ("failed", "output", "passed"),
    [
        ("pytest -q", FAILURE, "TZ=UTC pytest -q"),
        ("pytest -q", FAILURE, "uv run pytest -q"),
        ("pytest -q", FAILURE, "source .venv/bin/activate && pytest -q"),
        ("pytest -q", FAILURE, "cd api && pytest -q"),
        ("python scripts/report.py", MISSING, "python3 scripts/report.py"),
        ("python -m pytest", MISSING, "python3 -m pytest"),
        ("wrap npm test", "Exit code 2\nerror: unrecognized subcommand 'npm'", "npm test"),
        ("pytest --timeout=9", "Exit code 4\npytest: error: unrecognized arguments: --timeout=9", "pytest"),
        ("yarn test", "Exit code 127\nzsh: command not found: yarn", "pnpm test"),
        (
            "npm install",
            "Exit code 1\nnpm error ERESOLVE could not resolve",
            "npm install --legacy-peer-deps",
        ),
    ],
)
def test_a_changed_command_that_worked_is_told_when_the_old_one_is_run(
    box, shop, played, failed, output, passed
):
    session = played()
    session.fails(failed, output)
    session.passes("ls")
    session.passes(passed)
    session.end()

    (lesson,) = box.contents()
    assert lesson.endswith(f"It passed as `{passed}`.")
    assert lesson in Played(box, shop, "next", "hooks").tool("Bash", {"command": failed})[0]


@pytest.mark.parametrize("later", ["HEADED=1 node check.js", "node check.js --headed"])
def test_a_setting_is_not_the_fix_if_the_command_had_already_passed_without_it(box, played, later):
    session = played()
    session.fails("NODE_PATH=lib node check.js")
    session.passes("node check.js")
    session.passes(later)
    session.end()

    assert box.contents() == set()


def test_an_edit_is_put_down_to_the_error_that_it_followed(box, played):
    session = played()
    session.fails("python -m pytest", "Exit code 1\nError: Failed to run pytest. Is it installed?")
    session.fails("uv run pytest")
    session.edit("src/calc.py")
    session.passes("uv run pytest")
    session.end()

    assert box.contents() == {LESSON.replace("pytest -q", "uv run pytest")}


def test_a_lesson_names_the_last_change_first(box, played):
    session = played()
    for file in ("src/a.py", "src/b.py", "src/c.py", "src/d.py", "src/calc.py"):
        session.fails("pytest -q")
        session.edit(file)
    session.passes("pytest -q")
    session.end()

    (lesson,) = box.contents()
    assert lesson.endswith("after changing `src/calc.py`, `src/a.py`, `src/b.py`, `src/c.py` and 1 more.")


def test_a_missing_program_is_not_put_down_to_an_edit(box, played):
    session = played()
    session.fails("python -m pytest", MISSING)
    session.edit("src/calc.py")
    session.passes("python3 -m pytest")
    session.end()

    (lesson,) = box.contents()
    assert lesson.endswith('command not found". It passed as `python3 -m pytest`.')


@pytest.mark.parametrize(
    ("failed", "output", "step", "passed", "summary"),
    [
        (
            "git push",
            "Exit code 128\nfatal: The current branch a has no upstream branch.",
            "a.md",
            "git push",
            "",
        ),
        ("pytest", FAILURE, "tests/test_calc.py", "pytest", "3 passed, 1 skipped in 0.1s"),
        ("pytest", FAILURE, "src/calc.py", "TZ=UTC pytest", ""),
        ("pytest", FAILURE, "", "pytest -k 'not total'", ""),
        ("pytest", FAILURE, "", "SKIP_SLOW=1 pytest", ""),
        ("pytest", FAILURE, "", "pytest -xv", ""),
        ("node app.js", FAILURE, "", "PORT=81 node app.js &", ""),
        ("node app.js", FAILURE, "app.js", "node app.js&", ""),
        ("ruff check", "Exit code 1\nsrc/a.py:1:1: I001 Imports are unsorted", "src/b.py", "ruff check", ""),
        ("pytest", "Exit code 1\nE   OSError: Connection refused", "src/calc.py", "pytest", ""),
        ("cargo test", "Exit code 101\nerror: could not find `Cargo.toml`", "src/lib.rs", "cargo test", ""),
    ],
)
def test_no_cause_is_given_that_the_session_does_not_show(box, played, failed, output, step, passed, summary):
    session = played()
    session.fails(failed, output)
    if step:
        session.edit(step)
    session.passes(passed, summary)
    session.end()

    assert box.contents() == set()


def test_an_ordinary_fix_waits_for_its_error_until_a_second_session_meets_it(box, shop, played):
    played().fix().end()
    session = Played(box, shop, "next", "hooks")
    assert "failed with" not in session.start() + session.edit("src/calc.py") + session.passes("pytest -q")
    assert LESSON in session.fails("make ci")

    played("s2").fix().end()

    assert LESSON in Played(box, shop, "last", "hooks").edit("src/calc.py")


def test_a_fix_in_the_configuration_is_a_trap(box, shop, played):
    played().fix("compose.yaml", output="Exit code 1\nE   OSError: Connection refused").end()

    assert "after changing `compose.yaml`" in Played(box, shop, "next", "hooks").passes("pytest -q")


def test_checks_in_a_row_are_no_playbook(box, played):
    for name in ("s1", "s2", "s3"):
        session = played(name)
        for command in ("ruff check .", "mypy src", "pytest", "git push"):
            session.passes(command)
        session.end()

    assert box.contents() == set()


def test_a_complaint_that_recurs_in_other_files_is_volunteered_once(box, played):
    for name in ("a", "b", "c"):
        output = f"Exit code 1\nsrc/{name}.py:3:1: DTZ005 `datetime.now()` called without a `tz` argument"
        played(name).fix(f"src/{name}.py", "ruff check", output).end()

    told = Played(box, played().project, "next", "hooks").passes("ruff check")

    assert (len(box.contents()), told.count("DTZ005")) == (3, 1)
