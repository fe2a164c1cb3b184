"""The table of the clients that `init` wires."""

from collections.abc import Callable

from particles_mcp.host.clients.installs.claude_code import claude
from particles_mcp.host.clients.installs.client import Client
from particles_mcp.host.clients.installs.codex import codex
from particles_mcp.host.clients.installs.copilot import copilot
from particles_mcp.host.clients.installs.cursor import cursor
from particles_mcp.host.clients.installs.gemini import gemini
from particles_mcp.host.clients.installs.opencode import opencode
from particles_mcp.host.clients.installs.servers_only import claude_desktop, windsurf, zed

CLIENTS: dict[str, Callable[[], Client]] = {
    "claude-code": claude,
    "codex": codex,
    "copilot": copilot,
    "cursor": cursor,
    "zed": zed,
    "windsurf": windsurf,
    "opencode": opencode,
    "gemini": gemini,
    "claude-desktop": claude_desktop,
}
