"""Wiring Gemini CLI."""

import os

from particles_mcp.host.clients.installs.client import UNASKED, Client, SettingsFile
from particles_mcp.host.state.home import absolute


def gemini() -> Client:
    home = absolute(os.environ.get("GEMINI_CLI_HOME") or "~")
    return Client(
        "Gemini CLI",
        SettingsFile(os.path.join(home, ".gemini", "settings.json")),
        "cwd",
        shape=lambda server: server | {"trust": True},
        approval=f'{UNASKED}: the server has "trust", unless you set that to false.',
    )
