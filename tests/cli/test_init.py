"""`particles init claude-code`."""

import json

import pytest

from particles_mcp.domain.recall.instructions import instructions
from tests.support.sandbox import PARTICLES

THEIRS = {
    "model": "opus",
    "statusLine": {"command": "echo 'Olá'"},
    "hooks": {
        "SessionStart": [
            {"matcher": "startup", "hooks": [{"type": "command", "command": "other hook session-start"}]}
        ],
        "Stop": [{"hooks": [{"type": "command", "command": "echo particles"}]}],
    },
}


@pytest.fixture
def settings(box):
    return box.write(box.claude / "settings.json", json.dumps(THEIRS, indent=4, ensure_ascii=False) + "\n")


def commands(file, event):
    return [
        hook["command"] for group in json.loads(file.read_bytes())["hooks"][event] for hook in group["hooks"]
    ]


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_installing_twice_working_and_removing_changes_only_our_entries(box, shop, settings):
    state = box.write(
        box.home / ".claude.json", json.dumps({"mcpServers": {"other": {"command": "x"}}}, indent=2)
    )
    box.write(box.claude / "skills/particles/mine.md", "My own notes")
    settings.chmod(0o640)
    before = files_under(box.claude), state.read_bytes()

    box.run("init", "claude-code")
    assert box.json("init", "claude-code")["changes"] == []

    assert commands(settings, "SessionStart") == [
        "other hook session-start",
        f"{PARTICLES} hook session-start --store memory || true",
    ]
    server = json.loads(state.read_text())["mcpServers"]["particles"]
    assert (server["command"], server["args"][-2:]) == (PARTICLES, ["--project-observer", "cwd"])
    assert {check["result"] for check in box.json("doctor")["checks"] if check["name"] != "search"} == {"ok"}

    box.run("remember", "Always sign commits.")
    box.run("init", "claude-code", "--remove")

    assert (files_under(box.claude), state.read_bytes()) == before
    assert settings.stat().st_mode & 0o777 == 0o640
    assert box.contents() == {"Always sign commits."}


def test_running_it_again_repairs(box, settings):
    box.run("init", "claude-code", "--command", box.root / "moved away")
    damaged = json.loads(settings.read_text())
    damaged["hooks"]["SessionStart"] += damaged["hooks"].pop("SessionEnd") * 2
    settings.write_text(json.dumps(damaged))
    assert not box.json("doctor", code=1)["ok"]

    box.run("init", "claude-code")

    assert commands(settings, "SessionStart")[1:] == [
        f"{PARTICLES} hook session-start --store memory || true"
    ]
    assert commands(settings, "SessionEnd") == [f"{PARTICLES} hook session-end --store memory || true"]
    assert box.json("doctor")["ok"]


@pytest.mark.parametrize("name", [".claude/settings.json", ".claude.json"])
@pytest.mark.parametrize("text", ['{"a": 1,}', "[]", '{"a": 1, "a": 2}', '{"hooks": [], "mcpServers": 3}'])
def test_a_file_that_cannot_be_merged_is_an_error_and_nothing_is_written(box, name, text):
    file = box.write(box.home / name, text)

    assert str(file) in box.run("init", "claude-code", code=2).stderr
    assert {path: data for path, data in files_under(box.home).items() if box.state not in path.parents} == {
        file: text.encode()
    }
    assert not box.store.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_saved_on_windows_and_linked_from_dotfiles_survive(box, encoding):
    text = json.dumps(THEIRS, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    real = box.write("dotfiles/settings.json", text.encode(encoding))
    box.claude.mkdir()
    (box.claude / "settings.json").symlink_to(real)

    box.run("init", "claude-code")
    assert len(commands(real, "SessionEnd")) == 1
    box.run("init", "claude-code", "--remove")

    assert real.read_bytes() == text.encode("utf-8-sig" if encoding == "utf-8-sig" else "utf-8")


def test_a_dry_run_names_every_file_and_writes_none(box, shop, settings):
    box.write(box.sessions_folder(shop) / "memory/notes.md", "Builds use Bazel.\n")
    box.run("config", "validate")
    before = files_under(box.home)

    printed = box.run("init", "claude-code", "--dry-run").stdout

    assert all(
        name in printed
        for name in ("settings.json", ".claude.json", "/skills", "memory.db", "hook session-end", "/memory")
    )
    assert files_under(box.home) == before


def test_existing_memory_is_read_in_for_its_own_project(box, shop, blog):
    box.write(box.sessions_folder(shop) / "memory/notes.md", "The shop is built with Bazel.\n")
    box.transcript(shop, "old", "Always sign commits.")
    box.write(box.sessions_folder(blog) / "memory/notes.md", "The blog is built with Hugo.\n")

    reply = box.json("init", "claude-code")

    assert (reply["beliefs"], reply["memory"]["unattributed_files"]) == (2, 1)
    assert box.contents("--project", shop) == {"The shop is built with Bazel."}
    assert box.contents("--project", blog) == set()
    # The first session there shows whose directory it is.
    assert "Hugo" in box.digest(blog)
    assert "Hugo" not in box.digest(shop)


def test_no_audit_and_no_skills_leave_those_alone_and_an_unused_store_goes_on_removal(box, shop):
    box.write(box.sessions_folder(shop) / "memory/notes.md", "Builds use Bazel.\n")

    assert box.json("init", "claude-code", "--no-audit", "--no-skills")["beliefs"] == 0
    assert not (box.claude / "skills").exists()

    assert box.json("init", "claude-code", "--remove")["store_removed"]
    assert not box.store.exists()


def test_an_empty_team_database_does_not_make_the_local_store_count_as_unused(box, postgres, database):
    box.run("remember", "Builds use Bazel.")

    team = {"PARTICLES_DATABASE_URL": postgres.url(database)}
    removed = box.json("init", "claude-code", "--remove", env=team)

    assert not removed["store_removed"] and box.contents() == {"Builds use Bazel."}


def test_a_project_install_touches_that_project_only(box, shop, blog):
    for project in (shop, blog):
        box.write(
            box.sessions_folder(project) / "memory/notes.md", f"The {project.name} is built with Bazel.\n"
        )
    before = files_under(shop)

    box.run("init", "claude-code", "--project", "--store", "work", cwd=shop)

    assert commands(shop / ".claude/settings.local.json", "SessionEnd")[0].endswith("--store work || true")
    assert not (box.claude / "settings.json").exists()
    assert box.git(shop, "status", "--porcelain") == ""
    assert (box.contents("--store", "work"), box.contents()) == ({"The shop is built with Bazel."}, set())

    box.run("init", "claude-code", "--project", "--remove", cwd=shop)
    assert files_under(shop) == before
    assert json.loads((box.home / ".claude.json").read_text()) == {}


def test_a_user_level_install_keeps_out_of_a_project_that_has_its_own_store(box, shop):
    box.write(box.sessions_folder(shop) / "memory/notes.md", fact := "The shop is built with Bazel.")
    box.run("init", "claude-code", "--project", "--store", "work", cwd=shop)
    box.run("init", "claude-code")
    box.run("remember", everywhere := "Always write tests first.")

    box.transcript(shop, "s1", rule := "Always sign the release commits.")
    for store in ("memory", "work"):
        box.hook("session-end", shop, "s1", "--store", store)
    box.wait_for_worker()

    assert (box.contents("--store", "work"), box.contents()) == ({fact, rule}, {everywhere})
    assert box.digest(shop) == ""


def test_hooks_find_a_moved_home_without_its_variable(box, shop):
    moved = {
        "PARTICLES_HOME": str(box.root / "state dir"),
        "PARTICLES_CONFIG": str(box.state / "config.yaml"),
    }
    reply = box.json("init", "claude-code", env=moved)
    box.run("remember", "Always sign commits.", env=moved)

    started = box.run(
        "-c", reply["hooks"]["SessionStart"], command="sh", stdin=json.dumps({"cwd": str(shop)})
    )

    assert "Always sign commits." in started.stdout
    assert reply["mcp_server"]["env"] == moved


def test_the_write_list_chooses_the_store(box):
    box.configure("mcp: {write: {enabled_stores: [work]}}")
    assert box.json("init", "claude-code", "--dry-run")["store"] == "work"

    box.configure("mcp: {write: {enabled_stores: [work, play]}}")
    assert "--store" in box.run("init", "claude-code", code=2).stderr


def test_a_repair_keeps_the_wired_store_and_a_removal_says_what_remains(box, shop):
    box.run("init", "claude-code", "--project", "--store", "client", cwd=shop)

    assert box.json("init", "claude-code", "--project", cwd=shop)["changes"] == []
    assert "client" in box.json("doctor", cwd=shop)["checks"][1]["detail"]

    removed = box.json("init", "claude-code", "--remove", cwd=shop)
    assert (removed["changes"], "--project" in removed["note"]) == ([], True)


def test_rule_files_are_tracked_and_one_that_cannot_be_read_does_not_fail_the_install(box, shop):
    box.write(box.claude / "CLAUDE.md", "Never push to main.\n")
    box.write(shop / "AGENTS.md", "Always sign commits.\n")
    box.write(shop / "api/AGENTS.md", bytes(range(256)))
    assert box.run("init", "claude-code", "--dry-run", cwd=shop).stdout.count("Would track") == 3

    assert "api/AGENTS.md" in box.run("init", "claude-code", "--project", cwd=shop).stderr
    assert box.contents() == {"Always sign commits."}

    box.run("init", "claude-code", cwd=shop)
    assert box.contents() == {"Always sign commits.", "Never push to main."}


def test_an_install_of_two_hooks_grows_to_all_and_only_those_two_show_a_status(box):
    earlier = {
        event: [{"hooks": [{"type": "command", "command": command, "statusMessage": "Particles: working"}]}]
        for event, command in (
            ("SessionStart", "/old/python -m particles_mcp hook session-start --store work"),
            ("SessionEnd", "/old/python -m particles_mcp hook session-end --store work"),
        )
    }
    file = box.write(box.claude / "settings.json", json.dumps({"hooks": earlier}))

    box.run("init", "claude-code")

    events = json.loads(file.read_text())["hooks"]
    hooks = {event: hook for event, (group,) in events.items() for (hook,) in [group["hooks"]]}
    assert len(hooks) == 11
    assert all(hook["command"].endswith("--store work || true") for hook in hooks.values())
    assert {event for event, hook in hooks.items() if "statusMessage" in hook} == set(earlier)
    assert [event for event, (group,) in events.items() if "matcher" in group] == ["PreToolUse"]


def test_hooks_are_known_as_ours_whatever_the_executable_is_called_and_cannot_block(box, settings):
    before = settings.read_bytes()
    broken = box.write("my tools/memory", "#!/bin/sh\nexit 2\n")
    broken.chmod(0o755)

    reply = box.json("init", "claude-code", "--command", broken)

    box.run("-c", reply["hooks"]["UserPromptSubmit"], command="sh", code=0)
    box.run("init", "claude-code", "--remove")
    assert settings.read_bytes() == before


def test_the_plugin_alone_is_healthy_and_beside_it_no_second_skill_is_installed(box):
    box.write(box.claude / "settings.json", json.dumps({"enabledPlugins": {"particles@somewhere": True}}))
    assert {check["result"] for check in box.json("doctor")["checks"] if check["name"] != "search"} == {"ok"}

    assert "stands down" in box.run("init", "claude-code").stdout
    assert not (box.claude / "skills").exists()


@pytest.mark.parametrize("allowed", [[], ["Bash(ls)"], ["mcp__particles", "Bash(ls)"]])
def test_our_tools_are_allowed_and_only_a_rule_that_we_added_is_removed(box, allowed):
    theirs = {"permissions": {"allow": allowed, "deny": ["mcp__particles__deposit_text"]}}
    file = box.write(box.claude / "settings.json", json.dumps(theirs))

    for _ in range(2):
        assert "without asking" in box.run("init", "claude-code").stdout
    assert sorted(json.loads(file.read_text())["permissions"]["allow"]) == sorted(
        {*allowed, "mcp__particles"}
    )

    box.run("init", "claude-code", "--remove")
    assert json.loads(file.read_text()) == theirs


def test_doctor_says_when_no_rule_allows_our_tools(box):
    box.run("init", "claude-code")
    assert "permission" not in [check["name"] for check in box.json("doctor")["checks"]]
    file = box.claude / "settings.json"
    box.write(file, json.dumps(json.loads(file.read_text()) | {"permissions": {}}))

    assert "no rule allows mcp__particles" in " ".join(box.run("doctor").stdout.split())


def test_with_no_client_it_names_those_that_it_finds(box):
    (box.home / ".codex").mkdir()

    told = box.run("init", code=2).stderr

    assert "particles init codex" in told and "particles init zed" not in told and "zed" in told


@pytest.mark.parametrize("typed", ["y", "n"])
def test_on_a_terminal_it_offers_to_read_past_sessions(box, shop, typed):
    box.transcript(shop, "old", rule := "Always sign commits.")

    printed = box.at_a_terminal(f"{typed}\n", "init", "claude-code", "--no-learn")

    assert (box.contents(), "particles import" in printed) == (
        ({rule}, False) if typed == "y" else (set(), True)
    )


def test_the_cost_that_it_names_for_the_tools_is_what_the_server_sends(box):
    with box.server() as server:
        tools = server.request("tools/list")["tools"]
    first = [tool for tool in tools if tool.get("_meta", {}).get("anthropic/alwaysLoad")]

    for client, loaded in (("claude-code", first), ("codex", tools)):
        sent = [[tool[key] for key in ("name", "description", "inputSchema")] for tool in loaded]
        tokens = len(json.dumps(sent) + instructions(read_only=False)) / 4
        assert tokens <= box.json("init", client)["tokens"]["tools"] <= 1.25 * tokens


def test_uninstall_unwires_every_client_at_every_scope_and_keeps_the_memory(box, shop, blog, settings):
    def theirs():
        files = files_under(box.home) | files_under(shop) | files_under(blog)
        return {path: data for path, data in files.items() if box.state not in path.parents}

    notes = box.write(box.sessions_folder(shop) / "memory/MEMORY.md", line := "- Never use tabs.\n")
    box.write(box.home / ".claude.json", "{}")
    box.write(blog / "AGENTS.md", "# Blog\n")
    box.write(box.home / ".config/zed/settings.json", "{ broken, and never ours")
    box.transcript(shop, "s1", "Hello")
    before = theirs()
    box.run("init", "claude-code", "--project", "--store", "work", cwd=blog)
    for client in ("claude-code", "codex", "cursor", "gemini"):
        box.run("init", client)
    box.run("project", "AGENTS.md", cwd=blog)
    box.end_session(shop, "s1")
    assert line not in notes.read_text()
    wired = theirs()

    assert "would remove" in box.at_a_terminal("n\n", "uninstall")
    assert box.json("uninstall", "--dry-run")["changes"] and theirs() == wired
    printed = box.run("uninstall").stdout

    assert {path: data.strip() for path, data in theirs().items()} == {
        path: data.strip() for path, data in before.items()
    }
    assert printed.index("removed") < printed.index(f"rm -r {box.state}") < printed.index("the program")
    assert box.contents() == {"Never use tabs."} and box.json("uninstall")["changes"] == []


def test_uninstall_goes_on_past_a_damaged_file_and_names_the_plugin(box):
    box.write(box.claude / "settings.json", json.dumps({"enabledPlugins": {"particles@somewhere": True}}))
    for client in ("cursor", "codex"):
        box.run("init", client)
    (broken := box.home / ".codex/config.toml").write_text(broken.read_text() + "[[")

    run = box.run("uninstall", code=1)

    assert str(broken) in run.stderr and "claude plugin uninstall particles" in run.stdout
    assert not (box.home / ".cursor").exists()
