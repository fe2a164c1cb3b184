"""The plugin's own commands, run as a client runs them."""

import json
import re
import shutil
import tomllib

import pytest

from particles_mcp.server.tools import TOOLS
from tests.support.plugin import Plugin, without_particles
from tests.support.sandbox import CHECKOUT, PARTICLES, wait_until

RULE = "Always sign commits."


@pytest.fixture
def plugin(box, clone):
    return Plugin(box, clone)


def digest_in(reply):
    return reply.get("hookSpecificOutput", {}).get("additionalContext", "")


def tools_of(plugin, project):
    with plugin.server(project) as client:
        return {tool["name"] for tool in client.request("tools/list")["tools"]}


def test_the_plugin_has_the_hooks_that_init_writes(box):
    def shapes(events):
        return {
            event: [
                (group.get("matcher"), re.search(r" hook (\S+)", hook["command"])[1], hook.get("async"))
                for group in groups
                for hook in group["hooks"]
            ]
            for event, groups in events.items()
        }

    box.run("init", "claude-code")
    wired = json.loads((box.claude / "settings.json").read_text())["hooks"]

    assert shapes(Plugin(box, CHECKOUT).hooks) == shapes(wired)


def test_the_plugin_has_the_version_of_the_package(box):
    package = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]

    assert Plugin(box, CHECKOUT).manifest["version"] == package["version"]


def test_the_slash_commands_name_only_tools_that_exist():
    texts = " ".join(path.read_text() for path in CHECKOUT.glob("commands/*.md"))
    named = {*re.findall(r"mcp__\w+?__(\w+)", texts), *re.findall(r"`(\w+)`", texts)}

    assert named
    assert named <= {tool.name for tool in TOOLS}


def test_an_install_of_the_same_version_is_used_at_once(box, plugin, shop):
    box.run("remember", RULE)

    reply = plugin.hook("SessionStart", shop)

    assert RULE in digest_in(reply)
    assert "systemMessage" not in reply
    assert "query" in tools_of(plugin, shop)
    assert not plugin.files("lock")


def test_an_update_that_cannot_install_says_so_once_and_the_last_version_serves(box, plugin, shop):
    box.run("remember", RULE)
    plugin.hook("SessionStart", shop)
    project = plugin.root / "pyproject.toml"
    project.write_text(re.sub(r'(?m)^version = ".*"', 'version = "999.0"', project.read_text()))
    box.env["PIP_NO_INDEX"] = "1"

    during = plugin.hook("SessionStart", shop, session_id="s2")
    wait_until(lambda: plugin.files("failed"), 300)
    after, again = (plugin.hook("SessionStart", shop, session_id=session) for session in ("s3", "s4"))

    assert all(RULE in digest_in(reply) for reply in (during, after, again))
    assert "query" in tools_of(plugin, shop)
    (log,) = plugin.files("log")
    assert str(log) in after["systemMessage"]
    assert "No matching distribution" in log.read_text()
    assert "systemMessage" not in during | again
    plugin.wait_for_installer()


def test_with_no_python_the_user_is_told_once(box, plugin, shop):
    without_particles(box)
    for name in ("python", "python3", *(f"python3.{minor}" for minor in range(11, 16))):
        (box.root / "tools" / name).unlink(missing_ok=True)
        box.write(f"tools/{name}", "#!/bin/sh\nexit 1\n").chmod(0o755)

    assert "needs Python 3.11" in plugin.hook("SessionStart", shop)["systemMessage"]
    assert [plugin.hook(event, shop) for event in plugin.hooks] == [{}] * len(plugin.hooks)


@pytest.mark.parametrize("trouble", ["no plugin", "no data folder", "no PATH"])
def test_no_hook_fails_whatever_is_missing(box, plugin, shop, trouble):
    if trouble == "no plugin":
        shutil.rmtree(plugin.root)
    elif trouble == "no data folder":
        box.write(plugin.data, "A file is in its place.")
    else:
        box.env["PATH"] = str(box.root / "nothing")

    for event in plugin.hooks:
        assert set(plugin.hook(event, shop)) <= {"systemMessage"}


def test_a_client_that_leaves_the_root_unexpanded_runs_nothing_from_the_project(box, shop):
    entry = Plugin(box, CHECKOUT).manifest["mcpServers"]["particles"]
    box.write(shop / "${CLAUDE_PLUGIN_ROOT}/bin/plugin", "echo ran")

    result = box.run(*entry["args"], command=entry["command"], cwd=shop, code=1)

    assert result.stdout == ""
    assert "particles init" in result.stderr


def test_the_plugin_gives_way_only_where_init_applies(box, plugin, shop, blog):
    box.run("remember", RULE)
    box.run("init", "claude-code", "--project", cwd=shop)
    (subfolder := shop / "web").mkdir()
    box.git(shop, "worktree", "add", worktree := box.root / "shop-fix")

    for folder in (shop, subfolder, worktree):
        assert plugin.hook("SessionStart", folder) == {}
        assert tools_of(plugin, folder) == set()
    assert RULE in digest_in(plugin.hook("SessionStart", blog))
    assert "query" in tools_of(plugin, blog)


def test_the_plugin_takes_over_from_an_install_that_was_deleted(box, plugin, shop):
    box.run("remember", RULE)
    (command := box.root / "particles").symlink_to(PARTICLES)
    box.run("init", "claude-code", "--command", command)
    assert plugin.hook("SessionStart", shop) == {}

    command.unlink()

    assert RULE in digest_in(plugin.hook("SessionStart", shop))
    assert "query" in tools_of(plugin, shop)


def test_the_agents_particles_command_shares_the_plugins_environment(box, clone, shop):
    cached = shutil.copytree(clone, box.claude / "plugins/cache/particles/particles/0.1.0")
    Plugin(box, cached).hook("SessionStart", shop)
    without_particles(box)

    box.run("remember", RULE, command=cached / "bin/particles", env={"PIP_NO_INDEX": "1"})

    assert box.contents() == {RULE}
    assert not (cached / ".venv").exists()
