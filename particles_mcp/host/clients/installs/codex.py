"""Wiring Codex."""

import codecs
import os
from contextlib import suppress

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_wiring
from particles_mcp.host.clients.codex import codex_home, latest_rollouts
from particles_mcp.host.clients.installs.client import (
    UNASKED,
    Client,
    SettingsFile,
    grouped,
    shared_skills,
)
from particles_mcp.host.clients.wiring import Wiring

_HOOKS = {
    event: claude_wiring.HOOKS[event]
    for event in (
        "SessionStart",
        "UserPromptSubmit",
        "PreToolUse",
        "PostToolUse",
        "SubagentStart",
        "SubagentStop",
        "PreCompact",
        "Stop",
        "SessionEnd",
    )
} | {"PreToolUse": claude_wiring.Hook("pre-tool-use", matcher="Bash|apply_patch")}
# Codex gives its hooks every variable, and its servers only those that are listed.
_SERVER_VARIABLES = [
    *("PARTICLES_ENGINE_URL", "PARTICLES_ENGINE_TOKEN", "PARTICLES_DATABASE_URL"),
    *("HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy"),
]


def codex() -> Client:
    def entries(wiring: Wiring) -> dict[str, Json]:
        # SessionEnd gets one second unless it asks, and three at most.
        limits = {"SessionEnd": {"timeout": 3}}
        return {
            event: hook.group(wiring.hook_command(hook.name, "codex"), **limits.get(event, {}))
            for event, hook in _HOOKS.items()
        }

    def shape(server: Json) -> Json:
        # Without `required`, Codex sends its first request before the server is up. With it, Codex refuses
        # to open if the server is not up in time.
        start = {"required": True, "startup_timeout_sec": 120, "env_vars": _SERVER_VARIABLES}
        return {key: value for key, value in server.items() if value} | start

    hooks, obstacle = SettingsFile(os.path.join(codex_home(), "hooks.json"), "json"), ""
    with suppress(OSError), open(hooks.path, "rb") as file:
        if file.read(3) == codecs.BOM_UTF8:
            obstacle = f"Codex ignores {hooks.path} because it starts with a BOM. Save it as plain UTF-8."
    return Client(
        "Codex",
        SettingsFile(os.path.join(codex_home(), "config.toml"), "toml"),
        "cwd",
        place=lambda _: ("mcp_servers",),
        shape=shape,
        hooks=grouped(hooks, _HOOKS, entries),
        obstacle=obstacle,
        skills=shared_skills(),
        latest_sessions=latest_rollouts,
        # It goes by the tools' annotations.
        approval=f"{UNASKED}.",
        advice=(
            "Codex will ask whether you trust the new hooks. Until you do, it skips them.",
            "Codex will not start without this server. Before you remove it, run: particles uninstall",
        ),
    )
