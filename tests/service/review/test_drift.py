"""Beliefs are checked against real repositories."""

import asyncio
import json
import shutil
import subprocess

import pytest

from particles_mcp.domain.core.view import View
from particles_mcp.host.repository import code_search
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import find_home
from particles_mcp.service.core.config import load_settings
from particles_mcp.service.core.memory import open_memory
from particles_mcp.service.review.drift import check_drift
from particles_mcp.store.db.lens import last_transaction
from particles_mcp.store.facts.anchors import drifted

CODE = "def load_prices():\n    return 1\n\n\nclass Cart:\n    pass\n"


def with_memory(use):
    async def run():
        home = find_home()
        memory = open_memory(home, load_settings(home)[0], "memory")
        try:
            async with memory.store.read() as db:
                return await use(memory, db)
        finally:
            await memory.store.close()

    return asyncio.run(run())


def check(folder=None):
    return with_memory(lambda memory, _: check_drift(memory, folder and identify(str(folder))))


def transaction():
    return with_memory(lambda _, db: last_transaction(db))


def reasons_at(tx, scopes=None):
    return sorted(with_memory(lambda _, db: drifted(db, View(scopes, tx, 0))).values())


def reasons(folder=None):
    check(folder)
    return reasons_at(transaction())


@pytest.fixture
def commit(box, shop):
    """Commits these files, and any other change. None deletes one."""

    def commit(files=None):
        for name, text in (files or {}).items():
            (shop / name).unlink() if text is None else box.write(shop / name, text)
        box.git(shop, "add", "-A")
        box.git(shop, "commit", "-m", "Change")

    return commit


@pytest.fixture
def git_calls(monkeypatch):
    calls = []

    class Counted(subprocess.Popen):
        def __init__(self, command, **options):
            calls.append(command)
            super().__init__(command, **options)

    monkeypatch.setattr(subprocess, "Popen", Counted)
    return calls


def test_a_renamed_file_drifts_and_recovers_on_a_branch_switch(box, shop, agent, commit):
    commit({"src/old.py": CODE})
    agent.says("Prices are loaded in src/old.py.")
    assert check(shop) == 1
    before = transaction()
    box.git(shop, "switch", "-c", "tidy")
    box.git(shop, "mv", "src/old.py", "src/mid.py")
    assert reasons() == ["src/old.py was renamed to src/mid.py."]
    commit()
    assert check() == 0
    commit({"src/mid.py": None, "src/new.py": CODE})
    assert reasons() == ["src/old.py was renamed to src/new.py."]
    during = transaction()
    box.git(shop, "switch", "-")
    assert reasons() == reasons_at(before) == []
    assert reasons_at(during) == ["src/old.py was renamed to src/new.py."]
    assert reasons_at(during, scopes=("global",)) == []


def test_lint_gives_the_reason_and_the_belief_is_flagged(box, agent, commit):
    commit({"Makefile": "deploy:\n\ttrue\n"})
    belief = agent.says("Ship with `make deploy`.")
    commit({"Makefile": "ship:\n\ttrue\n"})
    [finding] = [one for one in box.json("lint")["findings"] if one["kind"] == "DRIFTED"]
    assert finding["ids"] == [belief]
    assert "The make target deploy is gone." in finding["message"]
    assert "drifted" in agent.show(belief)["flags"]


@pytest.mark.parametrize("seen_before", [True, False], ids=["seen", "older than the store"])
@pytest.mark.parametrize(
    ("belief", "before", "after", "reason"),
    [
        ("Totals are in cart.py.", {"a/cart.py": CODE}, {"a/cart.py": None}, "cart.py is gone."),
        (
            "Shared code is in `lib/`.",
            {"lib/a.py": CODE},
            {"lib/a.py": None, "core/a.py": CODE},
            "lib/ was renamed to core/.",
        ),
        (
            "Check with `pnpm jest`.",
            {"web/package.json": json.dumps({"scripts": {"jest": "jest"}})},
            {"web/package.json": json.dumps({"scripts": {"test": "jest"}})},
            "The package script jest is gone.",
        ),
        (
            "Ship with make deploy.",
            {"Makefile": "build deploy: x\n\ttrue\n"},
            {"Makefile": ".PHONY: deploy\ndeploy := 1\n"},
            "The make target deploy is gone.",
        ),
        (
            "Run `just fmt`.",
            {"justfile": "fmt a:\n  true\n"},
            {"justfile": ""},
            "The just recipe fmt is gone.",
        ),
        ("Run `task up`.", {"Taskfile.yml": "tasks:\n  up:\n"}, {"Taskfile.yml": ""}, "The task up is gone."),
        (
            "Call `load_prices` once.",
            {"a.py": CODE, "README.md": "load_prices"},
            {"a.py": "def load_prices_v2(): ..."},
            "The symbol load_prices is gone.",
        ),
        (
            "Call `AddTax` last.",
            {"a.cs": "  public void AddTax() {"},
            {"a.cs": ""},
            "The symbol AddTax is gone.",
        ),
        ("Set TAX_RATE first.", {"a.py": "TAX_RATE = 1"}, {"a.py": ""}, "The symbol TAX_RATE is gone."),
    ],
)
def test_each_type_of_anchor_drifts(agent, commit, seen_before, belief, before, after, reason):
    commit(before)
    agent.says(belief)
    if seen_before:
        assert reasons() == []
    commit(after)
    assert reasons() == [reason]


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("belief", "before", "after"),
    [
        ("Use src/never.py, `never_seen` and `make never`.", {"a.py": CODE}, {"a.py": None}),
        ("Ship with `./gradlew assembleRelease`.", {"ci.yml": "run: assembleRelease"}, {"ci.yml": ""}),
        ("Maps go in `map_tiles`.", {"a.py": "map_tiles = 1", "map_tiles/a.png": "1"}, {"a.py": ""}),
        ("2026-03-01: added a.py.", {"a.py": CODE}, {"a.py": None}),
        ("Each has `tagIds`.", {"a.js": "let tagIds"}, {"a.js": "tagId"}),
        ("Never use `FormEvent`.", {"a.ts": "let event: React.FormEvent"}, {"a.ts": ""}),
        ("Totals are in cart.py.", {"a/cart.py": CODE}, {"a/cart.py": None, "b/cart.py": CODE}),
        ("Call `load_prices` once.", {"a.py": CODE}, {"a.py": None, "b.py": CODE}),
        ("A `Cart` is immutable.", {"a.py": CODE}, {"a.py": "from shop import Cart"}),
        ("Reviews are on GitHub.", {"a.py": "# See GitHub"}, {"a.py": ""}),
        ("Serve dist/app.js.", {"dist/app.js": "1", ".env": "A=1"}, {"dist/app.js": None}),
        ("Keys are in `.env`.", {".env": "A=1"}, {".env": None}),
        ("See gen/api.ts in gen/.", {"gen/api.ts": "1"}, {"gen/api.ts": None, ".gitignore": "gen/"}),
        ("Run `npm run a`.", {"package.json": '{"scripts": {"a": "b"}}'}, {"package.json": "<<<<<<<"}),
    ],
)
def test_what_is_no_loss_does_not_drift(agent, commit, belief, before, after):
    commit(before)
    agent.says(belief)
    check()
    commit(after)
    assert reasons() == []


def test_a_note_does_not_keep_its_own_symbol_alive(box, shop, commit):
    commit({"a.py": CODE, "NOTES": "Always call `load_prices` before the first sale.\n"})
    box.run("deposit", shop / "NOTES", "--project", shop)
    commit({"a.py": ""})
    assert reasons() == ["The symbol load_prices is gone."]


def test_only_a_projects_own_beliefs_are_checked(box, blog, agent, agent_in, commit):
    commit({"a.py": CODE})
    agent.says("The shop sells hats.")
    agent_in(blog).says("Posts are rendered in a.py.")
    box.run("remember", "Scratch work goes in a.py.")
    commit({"a.py": None})
    assert reasons() == []


def test_a_retracted_belief_has_no_drift(agent, commit):
    commit({"a.py": CODE})
    belief = agent.says("Prices are in a.py.")
    commit({"a.py": None})
    assert reasons()
    agent.call("particle_retract", particle_id=belief, reason="Gone.")
    assert reasons() == []


@pytest.mark.parametrize("mishap", ["missing", "empty", "broken", "another repository", "no git"])
def test_a_repository_that_cannot_be_read_changes_nothing(box, shop, agent, commit, monkeypatch, mishap):
    commit({"a.py": CODE})
    agent.says("`load_prices` is in a.py.")
    check()
    (shop / "a.py").unlink()
    if mishap == "broken":
        (shop / ".git" / "index").write_text("broken")
    elif mishap == "no git":
        monkeypatch.setenv("PATH", str(box.home))
    else:
        shop.rename(box.root / "elsewhere")
    if mishap == "empty":
        shop.mkdir()
    elif mishap == "another repository":
        box.repository("shop", "git@example.com:other/thing.git")
    assert check() == 0


def test_a_moved_project_is_checked_where_it_was_last_seen(box, shop, agent, agent_in, commit):
    commit({"a.py": CODE})
    agent.says("Prices are in a.py.")
    clone = shutil.copytree(shop, box.root / "clone")
    agent_in(clone).says("The shop sells hats.")
    (clone / "a.py").unlink()
    assert reasons() == ["a.py is gone."]
    shutil.rmtree(clone)
    assert reasons() == []


def test_a_worktree_is_checked_only_when_the_repository_is_bare(box, shop, agent_in, commit):
    commit({"a.py": CODE})
    box.git(box.root, "clone", "--bare", shop, "bare.git")
    box.git(box.root / "bare.git", "remote", "remove", "origin")
    for repository, expected in ((shop, []), (box.root / "bare.git", ["a.py is gone."])):
        worktree = box.root / f"{repository.name}-work"
        box.git(repository, "worktree", "add", worktree)
        agent_in(worktree).says("Prices are in a.py.")
        (worktree / "a.py").unlink()
        assert reasons(worktree) == reasons() == expected


def test_outside_git_paths_and_targets_are_checked_on_disk(box, agent_in):
    files = [box.write("plain/a.py", CODE), box.write("plain/Makefile", "deploy:\n")]
    agent_in(box.root / "plain").says("Edit `load_prices` in a.py, then run `make deploy`.")
    assert check() == 2
    for file in files:
        file.unlink()
    assert reasons() == ["The make target deploy is gone. a.py is gone."]


def test_no_program_that_the_repository_configures_is_run(box, shop, agent, commit):
    commit({"a.py": CODE, "b.py": "1", ".gitattributes": "* diff=own filter=own"})
    agent.says("`load_prices` is in a.py.")
    commit({"a.py": None})
    program = box.write("program", f"#!/bin/sh\ntouch {box.root}/ran\n")
    program.chmod(0o700)
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv", "filter.own.clean"):
        box.git(shop, "config", key, program)
    (shop / "b.py").write_text("2")
    assert reasons() == ["a.py is gone. The symbol load_prices is gone."]
    assert not (box.root / "ran").exists()


def test_git_is_asked_a_fixed_few_questions_and_history_only_once(agent, commit, git_calls):
    commit({f"part{n}.py": f"def step_{n}(): ..." for n in range(12)})
    for n in range(12):
        agent.says(f"`step_{n}` in part{n}.py calls `never_{n}`.")
    commit({f"part{n}.py": None for n in range(12)})
    git_calls.clear()
    assert check() == 24
    assert len(git_calls) <= 6
    assert not any(word in str(git_calls) for word in ("part1", "step_1", "never_1"))
    git_calls.clear()
    before = transaction()
    assert check() == 0
    assert transaction() == before
    assert not any("log" in call or "cat-file" in call for call in git_calls)


def test_it_can_be_switched_off(box, agent, commit):
    commit({"a.py": CODE})
    agent.says("Prices are in a.py.")
    box.configure("drift: {enabled: false}")
    assert check() == 0


@pytest.fixture
def files_read(monkeypatch):
    files, read = [], code_search._read
    monkeypatch.setattr(code_search, "_read", lambda root, file: files.append(file) or read(root, file))
    return files


def test_upkeep_reads_only_what_changed_and_still_notices_it(box, shop, agent, commit, files_read):
    commit({"a.py": CODE} | {f"part{n}.py": "x = 1" for n in range(30)})
    agent.says("`load_prices` does not call `load_taxes`.")
    assert (check(), len(files_read)) == (1, 31)
    files_read.clear()
    assert (check(), files_read) == (0, [])

    box.write(shop / "part7.py", "def load_taxes(): ...")
    assert (check(), sorted(files_read)) == (1, ["a.py", "part7.py"])
    box.write(shop / "a.py", "")
    assert reasons() == ["The symbol load_prices is gone."]
    box.write(shop / "new/b.py", CODE)
    assert reasons() == []
    agent.says("A `Cart` holds the items.")
    assert check() == 1


def test_lint_does_not_go_by_what_upkeep_last_saw(box, agent, commit, monkeypatch):
    agent.says("Prices come from `load_prices`.")
    commit({"a.py": CODE})
    with monkeypatch.context() as patch:
        patch.setattr(code_search, "_read", lambda root, file: b"")
        check()
    assert check() == 0
    before = transaction()
    box.run("lint")
    assert transaction() > before


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_upkeep_has_found_all_that_a_fresh_check_would(box, shop, agent, commit, rng):
    symbols, files = (
        [f"load_{n}" for n in range(5)],
        [f"{folder}/{name}.py" for folder in "ab" for name in "xyz"],
    )
    commit({file: f"def {symbol}(): ..." for file, symbol in zip(files, symbols, strict=False)})
    for step in range(30):
        file, choice = shop / rng.choice(files), rng.random()
        if choice < 0.5:
            box.write(file, " ".join(rng.sample(symbols, rng.randrange(3))))
        elif choice < 0.65:
            file.unlink(missing_ok=True)
        elif choice < 0.75:
            commit({"log.txt": str(step)})
        elif choice < 0.85:
            box.write(shop / ".gitignore", rng.choice(["a/", "x.py", ""]))
        else:
            agent.says(f"Step {step} uses `{rng.choice(symbols)}` and {rng.choice(files)}.")
        check()
        assert with_memory(lambda memory, _: check_drift(memory, None, afresh=True)) == 0


def drift_in(box, project, code=0):
    """The messages of an audit's drift findings, by line."""
    reply = box.json("audit", "--project", project, code=code)
    found = [one for one in reply["findings"] if one["kind"] == "DRIFTED"]
    return {one.get("line") or one["beliefs"][0]["source"]["line"]: one["message"] for one in found}


def test_git_tells_a_line_that_was_overtaken_from_one_that_tells_of_the_change(box, shop, commit):
    stale = "- Цены загружает `load_prices`.\n"
    commit({"a.py": CODE, "CLAUDE.md": stale})
    commit({"a.py": None, "CLAUDE.md": (rules := stale + "- Файл a.py удалён из проекта.\n")})
    commit({"CLAUDE.md": None, "AGENTS.md": rules + "- 旧的 `Cart` 类已经删除了。\n"})
    box.git(box.root, "clone", shop, clone := box.root / "clone")

    box.run("deposit", clone / "AGENTS.md", "--project", clone)

    assert drift_in(box, clone) == {1: "The symbol load_prices is gone."}


@pytest.mark.parametrize("committed", ["before", "after", "never"])
def test_a_note_outside_git_on_what_was_just_removed_never_drifts(box, shop, agent, commit, committed):
    commit({"a.py": CODE})
    (shop / "a.py").unlink()
    if committed == "before":
        commit()
    agent.says("a.py und `load_prices` wurden entfernt.")
    if committed == "after":
        commit()
    assert reasons() == []
    box.write(shop / "b.py", "")
    assert drift_in(box, shop) == {}


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("belief", "manifest", "text", "reason"),
    [
        ("It needs Go 1.21.", "go.mod", "module shop\n\ngo 1.25\n", "go 1.25, not 1.21"),
        ("It uses gin v1.8.", "go.mod", "require (\n\tx.org/a/gin v1.9.1\n)\n", "gin 1.9.1, not 1.8"),
        (
            "The app is in Kotlin 1.8.0.",
            "build.gradle.kts",
            'plugins { kotlin("jvm") version "2.2.20" }',
            "kotlin 2.2.20, not 1.8.0",
        ),
        (
            "It is on Next.js 14.1.",
            "package.json",
            '{"dependencies": {"next": "^15.0"}}',
            "next 15.0, not 14.1",
        ),
        (
            "需要 Python 3.9+。",
            "pyproject.toml",
            '[project]\nrequires-python = ">=3.11"',
            "python 3.11, not 3.9",
        ),
        (
            "It has `tokio` 0.2.",
            "Cargo.toml",
            '[dependencies]\ntokio = {version = "1.4"}',
            "tokio 1.4, not 0.2",
        ),
        ("It runs on Rails 6.1.", "Gemfile", 'gem "rails", "~> 7.2"', "rails 7.2, not 6.1"),
        ("It needs npm 9.1.", "package.json", '{"engines":{"npm":"9"},"packageManager":"npm@10.2"}', None),
        ("It needs Go 1.25.", "go.mod", "go 1.25.3\n", None),
        ("We went from Go 1.21 to Go 1.25.", "go.mod", "go 1.25\n", None),
        ("We test on Python 3.13.", "pyproject.toml", '[project]\nrequires-python = ">=3.11"', None),
        ("Ship in the next 3 days.", "package.json", '{"dependencies": {"next": "15"}}', None),
        ("The shop uses React 17.", "package.json", '{"dependencies": {"react": "19"}}', "react 19, not 17"),
        ("React 17 is our base.", "package.json", '{"dependencies": {"react": "19"}}', "react 19, not 17"),
        ("React 18+ batches updates.", "package.json", '{"dependencies": {"react": "19"}}', None),
        ("Next 3 releases are small.", "package.json", '{"dependencies": {"next": "15"}}', None),
        ("It is made with Vue (2 apps).", "package.json", '{"dependencies": {"vue": "3"}}', None),
        ("It is on React 17.0.", "package.json", "<<<<<<<", None),
    ],
)
def test_a_stated_version_is_checked_against_the_manifest(agent, commit, belief, manifest, text, reason):
    commit({manifest: text})
    agent.says(belief)
    assert reasons() == ([f"{manifest} has {reason}."] if reason else [])


def test_a_version_follows_the_manifest(agent, commit):
    def react(version):
        commit({"package.json": json.dumps({"dependencies": {"react": version}})})

    react("^18.2.0")
    agent.says("The shop is built on React 18.")
    react("^19.1.0")
    assert reasons() == ["package.json has react 19.1.0, not 18."]
    react("^20.0.0")
    assert reasons() == ["package.json has react 20.0.0, not 18."]
    react("^18.3.0")
    assert reasons() == []


def test_an_audit_checks_the_files_in_a_tree(box, shop, commit):
    tree = "The code is small.\n\n```\nsrc/\n├── cart.py\n├── tax.py  # Rates\n└── planned.py\n```\n"
    commit({"src/cart.py": CODE, "src/tax.py": "1", "CLAUDE.md": tree})
    commit({"src/tax.py": None})
    box.run("deposit", shop / "CLAUDE.md", "--project", shop)

    assert drift_in(box, shop) == {6: "tax.py is gone."}
    assert "CLAUDE.md:6: tax.py is gone." in box.run("audit").stdout


def test_an_audit_of_a_shallow_clone_is_incomplete_until_the_history_is_fetched(box, shop, commit):
    commit({"a.py": CODE, "CLAUDE.md": "- Prices are loaded in a.py.\n"})
    commit({"a.py": None})
    box.git(box.root, "clone", "--depth=1", shop.as_uri(), clone := box.root / "clone")
    box.run("deposit", clone / "CLAUDE.md", "--project", clone)

    reply = box.json("audit", code=1)
    assert not reply["complete"] and "such as a.py" in reply["problems"][0]

    box.git(clone, "fetch", "--unshallow")
    assert drift_in(box, clone) == {1: "a.py is gone."}


def test_an_audit_says_what_a_lost_version_of_a_file_may_have_held(box, shop, commit):
    commit({"a.py": CODE, "CLAUDE.md": "- Call `load_prices` once, in a.py.\n"})
    blob = box.git(shop, "rev-parse", "HEAD:a.py").strip()
    commit({"a.py": None, "b.py": "x = 1\n" * 6})
    (shop / ".git/objects" / blob[:2] / blob[2:]).unlink()
    box.run("deposit", shop / "CLAUDE.md", "--project", shop)

    assert drift_in(box, shop, code=1) == {1: "a.py is gone."}
    assert "such as load_prices" in box.run("audit", code=1).stdout


def test_a_line_keeps_its_date_in_a_new_file_and_a_file_that_the_code_opens_is_not_lost(box, shop, commit):
    rules = "- Prices are loaded in a.py.\n- Taxes are read from rates.csv.\n"
    commit({"a.py": CODE, "b.py": "open('data/rates.csv')", "samples/rates.csv": "1", "CLAUDE.md": rules})
    commit({"a.py": None, "samples/rates.csv": None})
    commit({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": rules})
    box.run("deposit", shop / "AGENTS.md", "--project", shop)

    assert drift_in(box, shop) == {1: "a.py is gone."}


def test_a_folder_that_the_code_fills_is_not_lost_when_it_is_emptied(box, shop, commit):
    rules = "- Unsent mail waits in `outbox/`.\n- The templates are in `letters/`.\n"
    code = "send('outbox', 'newsletters', 'No new letters')"
    commit({"a.py": code, "outbox/1.eml": "1", "letters/a.html": "2", "CLAUDE.md": rules})
    commit({"outbox/1.eml": None, "letters/a.html": None})
    box.run("deposit", shop / "CLAUDE.md", "--project", shop)

    assert drift_in(box, shop) == {2: "letters/ is gone."}
