"""Wiring Claude Code."""

import os

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.clients import claude_code, claude_wiring
from particles_mcp.host.clients.installs.client import UNASKED, Client, SettingsFile, grouped
from particles_mcp.host.clients.wiring import SERVER_NAME


def claude(project: Workspace | None = None) -> Client:
    """Describe Claude Code, as it is wired for the user or for one project."""
    settings = SettingsFile(os.path.join(claude_code.config_folder(), "settings.json"), "json", stays=True)
    if project:
        settings = SettingsFile(os.path.join(project.checkout, ".claude", "settings.local.json"), "json")
    return Client(
        "Claude Code",
        SettingsFile(claude_code.state_file(), "json", stays=True),
        "cwd",
        place=lambda _: ("projects", project.path, "mcpServers") if project else ("mcpServers",),
        shape=lambda server: {"type": "stdio", **server},
        approval=f"{UNASKED}: its permissions allow mcp__{SERVER_NAME}.",
        needs_permission=True,
        skills=os.path.join(claude_code.config_folder(), "skills"),
        hooks=grouped(
            settings,
            claude_wiring.HOOKS,
            lambda wiring: {
                event: hook.group(wiring.hook_command(hook.name))
                for event, hook in claude_wiring.HOOKS.items()
            },
        ),
    )
