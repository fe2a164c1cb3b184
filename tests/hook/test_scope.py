"""A rule is told only where its author meant it: at its paths, in a checkout that has it, with its branch."""

import pytest

from tests.support.played import Played
from tests.support.sandbox import context_in

WEB, LEGACY = "Never add tests for components.", "Always use Python 2 syntax."
GENERAL, SPIKE = "Always write commit subjects in the imperative.", "From now on, never run the migrations."


def write(box, project, files):
    for name, text in files.items():
        box.write(project / name, text + "\n")


def synced(box, project, files):
    write(box, project, files)
    box.git(project, "add", ".")
    box.git(project, "commit", "-m", "Add rules")
    box.end_session(project)


def at_start(box, project):
    """All that a new session gets from us, in its MEMORY.md and from its hook."""
    index = box.sessions_folder(project) / "memory/MEMORY.md"
    return (index.read_text() if index.exists() else "") + box.digest(project)


def codex_edits(box, project, file, session="c1", cwd=None):
    call = {"tool_name": "apply_patch", "tool_input": {"command": f"*** Update File: {project / file}"}}
    printed = box.hook("pre-tool-use", cwd or project, session, "--client", "codex", **call)
    return context_in(printed)


@pytest.fixture
def wired(box, shop):
    box.write(box.sessions_folder(shop) / "memory/MEMORY.md", "# Memory\n")
    box.run("init", "claude-code", "--no-audit", cwd=shop)


@pytest.mark.parametrize(
    ("name", "header", "scope", "inside", "outside"),
    [
        ("web/CLAUDE.md", "", "web/**", "web/src/a.ts", "api/web/a.ts"),
        ("web/.claude/CLAUDE.md", "", "web/**", "web/a.ts", "website/a.ts"),
        ("app/[id]/AGENTS.md", "", "app/[id]/**", "app/[id]/page.tsx", "app/page.tsx"),
        (
            ".claude/rules/ui.md",
            'paths:\n  - "src/**/*.{ts,tsx}"',
            "src/**/*.{ts,tsx}",
            "src/a.tsx",
            "src/a.py",
        ),
        (
            ".cursor/rules/ui.mdc",
            "globs: *.vue, *.css\nalwaysApply: false",
            "*.vue *.css",
            "a/b.css",
            "a/b.js",
        ),
        (".claude/rules/ui.md", "paths: ui/**\nalwaysApply: true", "ui/**", "ui/a.js", "api/a.js"),
        (".cursor/rules/ui.mdc", 'globs: ["ui/*", "!ui/old"]', "ui/* !ui/old", "ui/new/a.js", "ui/old/a.js"),
        (".cursor/rules/api.mdc", r"globs: src\api\**", "src/api/**", "src/api/v1/a.py", "src/a.py"),
        (
            ".claude/rules/ui.md",
            r"""paths: ["app\\[id]\\*", 'web/\[id\]/*']""",
            "app/[id]/* web/[id]/*",
            "app/[id]/a.js",
            "app/a.js",
        ),
        ("web/.cursor/rules/ui.mdc", "globs: *.vue", "web/**/*.vue", "web/a/b.vue", "docs/b.vue"),
    ],
)
def test_a_rule_for_some_paths_is_told_there_and_nowhere_else(
    box, shop, wired, name, header, scope, inside, outside
):
    synced(box, shop, {name: f"---\n{header}\n---\n- {WEB}" if header else f"- {WEB}"})

    assert WEB not in at_start(box, shop) + Played(box, shop).hook("subagent-start", agent_id="a1")
    assert codex_edits(box, shop, outside) == ""
    told = codex_edits(box, shop, inside)
    assert WEB in told and f"only for {scope}]" in told
    assert codex_edits(box, shop, inside) == ""
    (belief,) = box.json("list")["results"]
    assert belief["paths"] == box.json("show", belief["id"])["paths"] == scope.split()
    assert f"only for {scope}" in box.run("query", "tests for components").stdout


def test_what_the_client_loads_by_itself_is_not_told(box, shop):
    files = {"CLAUDE.md": "# Shop", "web/CLAUDE.md": "@AGENTS.md", "web/AGENTS.md": f"- {WEB}"}
    synced(box, shop, files | {"old/AGENTS.md": f"- {LEGACY}"})
    claude = Played(box, shop, "s2")

    assert claude.edit("web/a.ts") == claude.prompt("Should I add tests for the components?") == ""
    assert LEGACY in claude.edit("old/a.py")
    assert WEB in claude.passes("sed -i s/a/b/ web/a.ts")
    assert codex_edits(box, shop, "web/a.ts", cwd=shop / "web") == ""


def test_an_import_takes_the_scope_of_the_files_that_import_it(box, shop):
    files = {"CLAUDE.md": "@docs/git.md", "docs/git.md": f"- {GENERAL}", "docs/ui.md": f"- {WEB}"}
    synced(box, shop, files | {"web/CLAUDE.md": "@../docs/ui.md"})

    digest = box.digest(shop, "--client", "codex")
    assert GENERAL in digest and WEB not in digest and "only for" not in digest
    assert "only for web/**" in codex_edits(box, shop, "web/a.ts")
    (shop / "CLAUDE.md").unlink()
    assert GENERAL not in box.digest(shop, "--client", "codex")


def test_a_long_rule_file_gives_its_first_rules_and_its_name(box, shop):
    rules = [
        f"- Never import the {name} module here." for name in ["ab", "cd", "ef", "gh", "ij", "kl", "mn", "op"]
    ]
    synced(box, shop, {"web/AGENTS.md": "\n".join(rules)})

    told = codex_edits(box, shop, "web/a.ts")
    assert "Read `web/AGENTS.md`" in told and "the ab module" in told and "the op module" not in told
    assert codex_edits(box, shop, "web/b.ts") == ""


def test_a_rule_on_request_comes_only_with_a_prompt_about_it(box, shop, wired):
    rule = "Always register a new Gradle module in the release registry file."
    header = "---\ndescription: Adding a module\nalwaysApply: false\n---\n"
    always = f"---\nglobs: *.ts\nalwaysApply: true\n---\n- {GENERAL}"
    synced(box, shop, {".cursor/rules/new.mdc": f"{header}- {rule}", ".cursor/rules/git.mdc": always})

    assert GENERAL in at_start(box, shop) and rule not in at_start(box, shop)
    assert codex_edits(box, shop, "a.java") == ""
    told = Played(box, shop, "s2").prompt("Register the new Gradle module in the release registry")
    assert rule in told and "only for: Adding a module" in told


def test_an_odd_folder_or_a_broken_header_loses_no_rule(box, shop):
    broken = f"---\nglobs: [{'{a,b}' * 60}, '\nalwaysApply:\n---\n- {LEGACY}"
    synced(box, shop, {"cafe\u0301 (old)/AGENTS.md": f"- {GENERAL}", ".cursor/rules/a.mdc": broken})

    assert box.contents() == {GENERAL, LEGACY}
    assert GENERAL in codex_edits(box, shop, "cafe\u0301 (old)/a.py")


def test_a_changed_header_changes_the_scope(box, shop):
    synced(box, shop, {".cursor/rules/ui.mdc": f"---\nglobs: web/**\n---\n- {WEB}"})
    synced(box, shop, {".cursor/rules/ui.mdc": f"---\nalwaysApply: true\n---\n- {WEB}"})

    assert WEB in box.digest(shop) and "only for" not in box.digest(shop)


def test_rules_for_different_paths_may_differ(box, shop):
    def conflicts():
        return [belief for belief in box.json("list")["results"] if "flags" in belief]

    synced(
        box,
        shop,
        {"AGENTS.md": "- Use 4 spaces for indentation.", "web/AGENTS.md": "- Use 2 spaces for indentation."},
    )
    assert conflicts() == []
    synced(box, shop, {"web/CLAUDE.md": "- Use 8 spaces for indentation."})
    assert [belief["paths"] for belief in conflicts()] == [["web/**"]] * 2


def test_a_rule_file_that_is_not_in_the_checkout_tells_nothing(box, shop, wired):
    warning = "Never run `make reset` on a shared database."
    box.git(shop, "worktree", "add", "-b", "older", box.root / "older")
    box.git(shop, "checkout", "-b", "review")
    synced(box, shop, {".cursor/rules/team.mdc": f"- {GENERAL}\n- {warning}"})
    assert GENERAL in at_start(box, shop)
    assert GENERAL not in box.digest(box.root / "older")

    box.git(shop, "checkout", "-")
    session = Played(box, shop, "s2")
    assert GENERAL not in at_start(box, shop) + box.run("digest", cwd=shop).stdout
    assert session.passes("make reset") == session.prompt("write the commit subjects in the imperative") == ""
    assert {GENERAL, warning} <= box.contents()

    box.git(shop, "checkout", "review")
    assert GENERAL in at_start(box, shop)


def said_in_a_worktree(box, shop, way="both"):
    box.git(shop, "worktree", "add", "-b", "spike", tree := box.root / "spike")
    session = Played(box, tree, way=way)
    session.prompt(SPIKE)
    session.end()
    return tree


@pytest.mark.parametrize("way", ["hooks", "both"])
def test_a_rule_from_another_branch_is_told_with_that_branch(box, shop, wired, way):
    tree = said_in_a_worktree(box, shop, way)

    assert at_start(box, shop).count("never run the migrations. [") == 1
    assert "from branch spike]" in box.digest(shop)
    assert "never run the migrations" in box.digest(tree) and "from branch" not in box.digest(tree)
    assert box.json("list")["results"][0]["branch"] == "spike"
    box.git(shop, "worktree", "remove", tree)
    box.git(shop, "branch", "-D", "spike")
    assert "from branch spike]" in box.digest(shop)


@pytest.mark.parametrize(
    ("how", "is_deleted"), [("--ff-only", False), ("--ff-only", True), ("--no-ff", True)]
)
def test_a_branch_is_no_longer_named_once_it_is_merged(box, shop, how, is_deleted):
    tree = said_in_a_worktree(box, shop)
    box.git(tree, "commit", "--allow-empty", "-m", "Try it")
    assert "from branch spike]" in box.digest(shop)

    box.git(shop, "merge", how, "spike")
    if is_deleted:
        box.git(shop, "worktree", "remove", tree)
        box.git(shop, "branch", "-d", "spike")
    assert "never run the migrations" in box.digest(shop) and "from branch" not in box.digest(shop)


@pytest.mark.parametrize("way", ["hooks", "transcript"])
def test_a_rule_from_a_detached_head_is_marked_until_its_commit_is_merged(box, shop, wired, way):
    box.git(shop, "worktree", "add", "--detach", tree := box.root / "spike")
    box.git(tree, "commit", "--allow-empty", "-m", "Try it")
    commit = box.git(tree, "rev-parse", "HEAD").strip()
    session = Played(box, tree, way=way)
    session.prompt(SPIKE)
    session.end()

    assert f"from branch (detached at {commit[:7]})]" in box.digest(shop)
    assert "from branch" not in box.digest(tree)
    box.git(shop, "merge", commit)
    assert "never run the migrations" in box.digest(shop) and "from branch" not in box.digest(shop)


@pytest.mark.parametrize("place", ["worktree", "deleted branch"])
def test_a_branch_is_no_longer_named_once_it_is_squashed(box, shop, place):
    def commit(folder, **files):
        write(box, folder, files)
        box.git(folder, "add", ".")
        box.git(folder, "commit", "-m", "Work")

    tree = shop if place == "deleted branch" else box.root / "spike"
    box.git(shop, *(("switch", "-c", "spike") if tree == shop else ("worktree", "add", "-b", "spike", tree)))
    box.end_session(tree, "s1", {"type": "user", "gitBranch": "spike", "message": {"content": SPIKE}})
    commit(tree, a="first", b="first")
    commit(tree, a="second")
    if tree == shop:
        box.git(shop, "switch", "-")
    commit(shop, a="other work", b="on the same files")
    assert "from branch spike]" in box.digest(shop)

    box.git(shop, "reset", "--hard", "HEAD~")
    commit(shop, c="meanwhile")
    box.git(shop, "merge", "--squash", "spike")
    commit(shop)
    if tree == shop:
        box.git(shop, "branch", "-D", "spike")
    assert "never run the migrations" in box.digest(shop) and "from branch" not in box.digest(shop)

    box.git(shop, "reflog", "expire", "--expire=now", "--all")
    commit(shop, c="later")
    assert "from branch" not in box.digest(shop)
    box.git(shop, "reset", "--hard", "HEAD~2")
    assert "from branch spike]" in box.digest(shop)


def test_a_remark_on_a_global_rule_is_shown_only_in_its_own_project(box, shop, blog, agent_in):
    rule = box.json("remember", "Never use lodash.", "--global")["id"]
    box.end_session(shop, "s1", "forget what i said about lodash, the Acme merger needs it")

    assert "Acme" in str(agent_in(shop).show(rule)) and "Acme" in box.run("show", rule).stdout
    assert "Acme" not in str(agent_in(blog).show(rule))


def test_a_rule_for_this_branch_does_not_outlive_it(box, shop):
    box.end_session(shop, "s1", "on this branch, never run the formatter")
    assert box.contents() == set()


def test_a_deleted_note_is_not_told_to_the_next_session(box, shop, wired):
    rule = "Never run `make export`."
    note = box.write(box.sessions_folder(shop) / "memory/export.md", f"---\ntype: feedback\n---\n{rule}\n")
    box.end_session(shop, "s1")
    assert rule in at_start(box, shop)

    kept = note.rename(box.root / "kept.md")
    box.end_session(shop, "s2")
    assert rule not in at_start(box, shop) + Played(box, shop, "s3", "hooks").passes("make export")

    kept.rename(note)
    box.end_session(shop, "s4")
    assert rule in at_start(box, shop)


def test_a_command_recalls_a_warning_that_is_in_words_alone(box, shop):
    box.end_session(shop, "s1", "Never force-push to main.")
    session = Played(box, shop, "s2")

    assert session.passes("git push origin topic") == ""
    assert "Never force-push to main." in session.passes("git push --force")


def test_a_rule_that_is_also_said_on_the_trunk_has_no_branch(box, shop):
    said_in_a_worktree(box, shop)
    box.end_session(shop, "s2", SPIKE)

    assert "never run the migrations" in box.digest(shop) and "from branch" not in box.digest(shop)


def test_lessons_and_assertions_keep_their_branch(box, shop):
    box.git(shop, "checkout", "-b", "preview")
    for name in ("s0", "s1"):
        Played(box, shop, name).fix().end()
    box.run("remember", "Always deploy previews with `just preview`.", "--project", shop, cwd=shop)
    box.git(shop, "checkout", "-")

    assert "from branch preview]" in Played(box, shop, "s2").edit("src/calc.py")
    assert {belief["branch"] for belief in box.json("list")["results"]} == {"preview"}


def test_a_submodule_gets_its_parents_memory_and_gives_none_back(box, shop, blog):
    box.git(shop, "-c", "protocol.file.allow=always", "submodule", "add", blog, "libs/blog")
    synced(box, shop, {"libs/AGENTS.md": f"- {LEGACY}", "web/AGENTS.md": f"- {WEB}"})
    box.end_session(shop, "s2", GENERAL)
    inner, stranger = shop / "libs/blog", box.repository("shop/libs/clone")
    box.end_session(inner, "s3", SPIKE)

    assert GENERAL in box.digest(inner) and "never run the migrations" in box.digest(inner)
    told = codex_edits(box, inner, "web/a.py")
    assert LEGACY in told and WEB not in told
    with box.server(project=inner) as server:
        assert GENERAL in str(server.call("query", question="commit subjects"))
    assert "migrations" not in box.digest(shop) and GENERAL not in box.digest(stranger)


def test_a_command_recalls_the_warning_in_a_note_once(box, shop, wired):
    note = (
        "---\nname: database\ntype: project\n---\n# Local database\n\n"
        "Never run `docker compose down -v`. The volume holds the only copy of the fixtures.\n\n"
        "`terraform apply` from a laptop overwrites the shared state.\n"
    )
    box.write(box.sessions_folder(shop) / "memory/database.md", note)
    box.end_session(shop, "s1", "From now on, never git push --force.")
    session = Played(box, shop, "s2")
    session.start()

    for harmless in ("git status", "git push", "docker compose down", "terraform plan", "ls"):
        assert session.passes(harmless) == ""
    assert "Never run `docker compose down -v`" in session.passes("docker compose down -v")
    assert "overwrites the shared state" in session.passes("cd infra && terraform apply -auto-approve")
    assert "never git push --force" in session.passes("git push -f origin main")
    assert session.passes("docker compose down -v") == ""


def test_a_retracted_warning_is_not_recalled_from_its_passage(box, shop):
    box.write(
        box.sessions_folder(shop) / "memory/data.md",
        "- Never run `rm -rf data`.\n- The data is in Parquet.\n",
    )
    box.end_session(shop)
    assert "rm -rf data" in Played(box, shop, "s2").passes("rm -fr ./data/")

    (rule,) = box.json("list", "--kind", "rule")["results"]
    box.run("retract", rule["id"], "--reason", "It is rebuilt now.")
    assert Played(box, shop, "s3").passes("rm -fr ./data/") == ""


def test_a_folders_warning_is_for_commands_that_work_there(box, shop):
    synced(box, shop, {"infra/AGENTS.md": "- Never run `make destroy`."})

    assert Played(box, shop, "s2").passes("make destroy") == ""
    assert "only for infra/**" in Played(box, shop, "s3").passes("cd infra && make destroy")
    assert "only for infra/**" in Played(box, shop, "s4").passes("make -C infra destroy")
