"""`particles init` for the clients other than Claude Code."""

import json
import shlex
import sys
import tomllib

import pytest

from particles_mcp.formats.settings import jsonc
from tests.support.sandbox import PARTICLES
from tests.support.stdio import StdioClient

_DESKTOP = "Library/Application Support" if sys.platform == "darwin" else ".config"
JSON_CLIENTS = {
    "cursor": (".cursor/mcp.json", "mcpServers", "${workspaceFolder}"),
    "zed": (".config/zed/settings.json", "context_servers", "cwd"),
    "windsurf": (".config/devin/mcp_config.json", "mcpServers", "cwd"),
    "opencode": (".config/opencode/opencode.jsonc", "mcp", "cwd"),
    "gemini-cli": (".gemini/settings.json", "mcpServers", "cwd"),
    "claude-desktop": (f"{_DESKTOP}/Claude/claude_desktop_config.json", "mcpServers", "~"),
}
COMMENTED = """// My settings
{
\t"theme": "Café // dark", /* for now */
\t"SERVERS": {
\t\t"other": {"command": "x", "args": ["serve",],}, // keep this one
\t},
}
"""
CODEX = """# My settings
model = "big"  # for now

[mcp_servers.other]
command = 'x'

# About the next table
[tui]
theme = "Café"
"""


def files_in_home(box):
    found = (path for path in box.home.rglob("*") if path.is_file() and box.state not in path.parents)
    return {path: path.read_bytes() for path in found}


def results(box, **options):
    return {check["name"]: check["result"] for check in box.json("doctor", **options)["checks"]}


@pytest.mark.parametrize("client", JSON_CLIENTS)
def test_a_commented_linked_file_gains_only_our_server_and_gets_its_bytes_back(box, client):
    name, key, observer = JSON_CLIENTS[client]
    text = COMMENTED.replace("SERVERS", key).replace("\n", "\r\n")
    real = box.write("dotfiles/settings", text.encode("utf-8-sig"))
    real.chmod(0o640)
    (link := box.home / name).parent.mkdir(parents=True)
    link.symlink_to(real)
    before = files_in_home(box)

    box.run("init", client, "--no-audit")

    written, stamp = real.read_bytes().decode("utf-8-sig"), real.stat().st_mtime_ns
    assert set(text.split("\r\n")) < set(written.split("\r\n"))
    server = jsonc.loads(written)[key]["particles-chat" if client == "claude-desktop" else "particles"]
    words = server["command"] if client == "opencode" else [server["command"], *server["args"]]
    bound = ["--project-observer", observer.replace("~", str(box.home))]
    assert words == [PARTICLES, "mcp", "serve", "--store", "memory", *bound]
    assert (box.json("init", client)["changes"], real.stat().st_mtime_ns) == ([], stamp)

    box.run("init", client, "--remove")
    assert (files_in_home(box), link.is_symlink(), real.stat().st_mode & 0o777) == (before, True, 0o640)


@pytest.mark.parametrize("client", ["codex", "cursor", "opencode"])
def test_a_dry_run_prints_the_wiring_and_files_that_we_made_go_on_removal(box, client):
    printed = box.run("init", client, "--dry-run").stdout
    assert "would create" in printed and '"mcp", "serve"' in printed
    assert (files_in_home(box), box.store.exists()) == ({}, False)

    box.run("init", client)
    assert files_in_home(box)
    box.run("init", client, "--remove")
    assert files_in_home(box) == {}


@pytest.mark.parametrize(
    ("client", "files"),
    [
        ("cursor", {"mcp.json": '{\n  "mcpServers": {}\n}', "hooks.json": '{"version": 1, "hooks": {}}'}),
        (
            "cursor",
            {"mcp.json": "{}", "hooks.json": '{"hooks": {"stop": [\n  // none yet\n]}, "version": 1}'},
        ),
        ("codex", {"config.toml": "", "hooks.json": '{"hooks": {"Stop": []}}'}),
        ("codex", {"config.toml": "[mcp_servers]\n"}),
    ],
)
def test_empty_sections_and_files_that_were_there_before_stay(box, client, files):
    for name, text in files.items():
        box.write(box.home / f".{client}" / name, text)
    before = files_in_home(box)

    box.run("init", client)
    box.run("init", client, "--store", "work")
    box.run("init", client, "--remove")

    assert files_in_home(box) == before


@pytest.mark.parametrize(
    ("client", "name", "text", "cause"),
    [
        ("codex", ".codex/config.toml", "model = big\n", "line 1"),
        (
            "codex",
            ".codex/config.toml",
            '[mcp_servers.particles]\ncommand = "physics"\n',
            "another MCP server",
        ),
        ("codex", ".codex/hooks.json", "{} // Codex reads no comments", "not valid JSON"),
        ("cursor", ".cursor/hooks.json", '{"hooks": {"stop": {}}}', "should be a list"),
        ("cursor", ".cursor/mcp.json", '{"mcpServers": {"particles": {"args": ["serve"]}}}', "another MCP"),
        ("gemini", ".gemini/settings.json", '// one\n{"a": 1\n"b": 2}', "line 3"),
    ],
)
def test_what_cannot_be_merged_is_refused_and_nothing_is_written(box, client, name, text, cause):
    file = box.write(box.home / name, text)

    error = box.run("init", client, code=2).stderr

    assert str(file) in error and cause in error
    assert (files_in_home(box), box.store.exists()) == ({file: text.encode()}, False)


def test_an_unknown_client_is_told_the_known_ones(box):
    error = box.run("init", "emacs", code=2).stderr

    assert all(name in error for name in ("emacs", "claude-code", "codex", "zed", "claude-desktop"))


@pytest.mark.parametrize(
    ("client", "variable", "name"),
    [
        ("codex", "CODEX_HOME", "config.toml"),
        ("opencode", "XDG_CONFIG_HOME", "opencode/opencode.json"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
    ],
)
def test_a_moved_config_folder_is_followed(box, client, variable, name):
    reply = box.json("init", client, "--dry-run", env={variable: str(box.root / "moved")})

    assert str(box.root / "moved" / name) in [change["path"] for change in reply["changes"]]


def test_opencode_2_gets_the_server_beside_its_others(box):
    file = box.write(box.home / ".config/opencode/opencode.json", '{"mcp": {"servers": {}}}')

    box.run("init", "opencode")
    assert json.loads(file.read_text())["mcp"]["servers"]["particles"]["type"] == "local"

    box.run("init", "opencode", "--remove")
    assert file.read_text() == '{"mcp": {"servers": {}}}'


def test_codex_gets_a_required_server_that_finds_a_moved_home_and_hooks_that_it_must_trust(box, shop):
    config = box.write(box.home / ".codex/config.toml", CODEX)
    moved = {"PARTICLES_HOME": str(box.root / "state"), "PARTICLES_CONFIG": str(box.state / "config.yaml")}

    assert "trust" in box.run("init", "codex", env=moved).stdout

    assert config.read_text().startswith(CODEX)
    settings = tomllib.loads(config.read_text())
    server = settings["mcp_servers"]["particles"]
    assert (server["required"], server["startup_timeout_sec"], "hooks" in settings) == (True, 120, False)
    assert "HTTPS_PROXY" in server["env_vars"]
    box.run("remember", "Always sign commits.", env=moved)
    with StdioClient([server["command"], *server["args"]], box.env | server["env"], shop) as client:
        assert client.call("particles_list")["total"] == 1
    events = json.loads((box.home / ".codex/hooks.json").read_text())["hooks"]
    payload = json.dumps({"cwd": str(shop), "session_id": "one", "source": "startup"})
    started = box.run("-c", events["SessionStart"][0]["hooks"][0]["command"], command="sh", stdin=payload)
    assert "Always sign commits." in started.stdout

    assert results(box, env=moved)["Codex hooks"] == "warning"
    trust = (
        f'\n# By Codex\n[hooks.state."{box.home}/.codex/hooks.json:stop:0:0"]\ntrusted_hash = "sha256:1"\n'
    )
    config.write_text(config.read_text() + trust)
    assert results(box, env=moved)["Codex hooks"] == "ok"

    box.run("init", "codex", "--remove", env=moved)
    assert config.read_text() == CODEX + trust


def test_a_cursor_hook_gets_a_payload_that_is_appended_as_a_here_document(box, shop):
    theirs = {"version": 1, "hooks": {"sessionStart": [{"command": "./mine.sh"}]}}
    file = box.write(box.home / ".cursor/hooks.json", json.dumps(theirs))
    box.run("init", "cursor")
    box.run("remember", "Always sign commits.")
    mine, ours = json.loads(file.read_text())["hooks"]["sessionStart"]
    payload = {"conversation_id": "one", "hook_event_name": "sessionStart", "workspace_roots": [str(shop)]}

    started = box.run("-c", f"{ours['command']} <<'END'\n{json.dumps(payload)}\nEND", command="sh")

    assert "Always sign commits." in json.loads(started.stdout)["additional_context"]
    assert mine == {"command": "./mine.sh"}


def test_doctor_checks_the_clients_that_are_wired_and_no_others(box):
    box.write(box.home / ".gemini/settings.json", "{ damaged, and none of ours")
    box.run("init", "cursor", "--store", "work")
    wiring = {name: result for name, result in results(box).items() if "hooks" in name or "MCP" in name}
    assert wiring == {"Cursor hooks": "ok", "Cursor MCP server": "ok"}

    box.run("init", "windsurf", "--command", box.root / "gone")
    assert "particles init windsurf" in box.run("doctor", code=1).stdout


@pytest.mark.parametrize("command", ["init devin", "init windsurf --remove", "uninstall"])
def test_our_server_leaves_the_file_of_windsurfs_retired_agent(box, command):
    ours = {
        "command": PARTICLES,
        "args": ["mcp", "serve", "--store", "work", "--read-only"],
        "env": {"A": "1"},
    }
    servers = {"other": {"command": "x"}}
    old = box.write(
        box.home / ".codeium/windsurf/mcp_config.json",
        json.dumps({"mcpServers": servers | {"particles": ours}}),
    )

    box.run(*command.split())

    assert json.loads(old.read_text()) == {"mcpServers": servers}
    if command == "init devin":
        moved = json.loads((box.home / ".config/devin/mcp_config.json").read_text())["mcpServers"][
            "particles"
        ]
        assert moved == ours | {"args": [*ours["args"][:4], "--project-observer", "cwd", "--read-only"]}


def test_an_unused_store_stays_until_its_last_client_is_removed(box):
    for client in ("zed", "codex"):
        box.run("init", client)

    assert [box.json("init", one, "--remove")["store_removed"] for one in ("zed", "codex")] == [False, True]


def test_a_bom_that_makes_codex_ignore_its_hooks_is_pointed_out(box):
    box.write(box.home / ".codex/hooks.json", "{}".encode("utf-8-sig"))

    assert "BOM" in box.run("init", "codex").stdout
    assert "BOM" in box.run("doctor").stdout


def test_past_codex_sessions_are_read_in_once_for_their_own_project_unless_declined(box, shop, blog):
    said = {"type": "UserMessage", "id": "u1", "content": [{"type": "text", "text": "Always sign commits."}]}
    records = [
        {"type": "session_meta", "payload": {"id": "one", "cwd": str(shop)}},
        {"type": "event_msg", "payload": {"type": "item_completed", "item": said}},
    ]
    box.write_jsonl(box.home / ".codex/sessions/2026/05/27/rollout-2026-05-27T10-00-00-one.jsonl", records)

    assert box.json("init", "codex", "--no-audit")["beliefs"] == 0
    assert [box.json("init", "codex")["sessions_read"] for _ in range(2)] == [1, 0]

    assert box.contents("--project", shop) == {"Always sign commits."}
    assert box.contents("--project", blog) == set()


def test_codex_gets_the_skills_unless_they_are_declined_or_its_plugin_brings_them(box):
    def states():
        return {one["state"] for one in box.json("skills", "list", "--client", "codex")["skills"]}

    box.run("init", "codex", "--no-skills")
    assert states() == {"missing"}
    box.run("init", "codex")
    assert states() == {"installed"}

    config = box.home / ".codex/config.toml"
    config.write_text(config.read_text() + '\n[plugins."particles@particles"]\nenabled = true\n')
    box.run("init", "codex")
    assert states() == {"missing"}


def test_a_repair_keeps_the_variables_that_the_user_has_codex_pass_on(box):
    box.run("init", "codex")
    config = box.home / ".codex/config.toml"
    config.write_text(config.read_text().replace("PARTICLES_ENGINE_TOKEN", "OPENAI_API_KEY"))

    box.run("init", "codex")

    passed_on = tomllib.loads(config.read_text())["mcp_servers"]["particles"]["env_vars"]
    assert {"OPENAI_API_KEY", "PARTICLES_ENGINE_TOKEN"} < set(passed_on)
    assert box.json("init", "codex")["changes"] == []


@pytest.mark.parametrize("options", [(), ("--project", "--store", "work")])
def test_an_install_without_the_audit_names_the_command_that_makes_up_for_it(box, shop, options):
    box.transcript(shop, "one", "Hello")
    box.write(box.sessions_folder(shop) / "memory/notes.md", "Builds use Bazel.\n")
    steps = box.json("init", "claude-code", "--no-audit", *options, cwd=shop)["next_steps"]

    box.run(*shlex.split(steps[-1].partition("run: particles ")[2]), cwd=shop)

    assert box.contents("--project", shop, *options[1:]) == {"Builds use Bazel."}


@pytest.mark.parametrize("options", [(), ("--project", "--store", "work")])
def test_a_first_install_names_the_command_that_reads_past_sessions(box, shop, options):
    box.transcript(shop, "one", "From now on, always sign commits.")
    steps = box.json("init", "claude-code", *options, cwd=shop)["next_steps"]

    box.run(*shlex.split(steps[-1].partition("run: particles ")[2]), cwd=shop)

    assert "sign commits" in str(box.contents("--project", shop, *options[1:]))
    assert "past sessions" not in box.run("init", "claude-code", *options, cwd=shop).stdout
