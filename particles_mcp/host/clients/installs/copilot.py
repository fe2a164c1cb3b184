"""Wiring GitHub Copilot CLI. Hooks that are written in Claude Code's shape get payloads in that shape."""

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_wiring
from particles_mcp.host.clients.adapters.copilot import (
    HOOKS_FILE,
    SERVERS_FILE,
    in_copilot_home,
    latest_transcripts,
)
from particles_mcp.host.clients.installs.client import Client, SettingsFile, grouped, shared_skills
from particles_mcp.host.clients.wiring import Wiring

_HOOKS = {event: hook for event, hook in claude_wiring.HOOKS.items() if event != "Notification"}


def copilot() -> Client:
    def entries(wiring: Wiring) -> dict[str, Json]:
        return {
            event: hook.group(wiring.hook_command(hook.name, "copilot")) for event, hook in _HOOKS.items()
        }

    return Client(
        "Copilot CLI",
        SettingsFile(in_copilot_home(SERVERS_FILE)),
        "cwd",
        shape=lambda server: {"type": "local", **server, "tools": ["*"]},
        hooks=grouped(SettingsFile(in_copilot_home(HOOKS_FILE), "json"), _HOOKS, entries),
        skills=shared_skills(),
        latest_sessions=latest_transcripts,
        approval="It asks before the memory's tools write, unless you start it with: --allow-tool particles",
    )
