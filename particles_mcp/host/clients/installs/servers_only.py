"""Wiring the clients that get the MCP server and no hooks."""

import os

from particles_mcp.host.clients.installs.client import Client, SettingsFile, by_system
from particles_mcp.host.clients.wiring import SERVER_NAME
from particles_mcp.host.state.home import absolute


def zed() -> Client:
    folder = by_system(macos="~/.config/zed", windows="Zed", linux="zed")
    return Client(
        "Zed", SettingsFile(os.path.join(folder, "settings.json")), "cwd", lambda _: ("context_servers",)
    )


def windsurf() -> Client:
    folder = by_system(macos="~/.config/devin", windows="devin", linux="devin")
    return Client(
        "Devin (Windsurf)",
        SettingsFile(os.path.join(folder, "mcp_config.json")),
        "cwd",
        former_servers=SettingsFile(absolute("~/.codeium/windsurf/mcp_config.json")),
        advice=("For capture and recall, Devin runs Claude Code's hooks: particles init claude-code",),
    )


def claude_desktop() -> Client:
    folder = by_system(macos="~/Library/Application Support/Claude", windows="Claude", linux="Claude")
    # The app gives these servers to its Code tab too, where one of the same name would take the place of
    # the session's own. It starts them in no particular folder, so the chats' memory is the home directory's.
    return Client(
        "Claude Desktop",
        SettingsFile(os.path.join(folder, "claude_desktop_config.json")),
        absolute("~"),
        server_name=f"{SERVER_NAME}-chat",
    )
