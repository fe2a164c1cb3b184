"""Wiring Gemini CLI."""

import os
import sys

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients.adapters.gemini import AGENT_TOOL, latest_chats
from particles_mcp.host.clients.claude_wiring import Hook
from particles_mcp.host.clients.installs.client import (
    UNASKED,
    Client,
    SettingsFile,
    grouped,
    shared_skills,
)
from particles_mcp.host.clients.loaded_rules import gemini_home, gemini_settings
from particles_mcp.host.clients.wiring import SERVER_NAME, Wiring

# The context that BeforeTool gives is lost, and PreCompress comes before every request.
_HOOKS = {
    "SessionStart": Hook("session-start"),
    "BeforeAgent": Hook("user-prompt-submit"),
    "BeforeTool": Hook("subagent-start", matcher=f"^{AGENT_TOOL}$"),
    "AfterTool": Hook("post-tool-use", matcher="^(run_shell_command|replace|write_file)$"),
    "AfterAgent": Hook("stop"),
    "SessionEnd": Hook("session-end"),
}


def gemini() -> Client:
    def entries(wiring: Wiring) -> dict[str, Json]:
        # The name is shown beside a receipt, in place of the whole command.
        groups = {
            event: hook.group(wiring.hook_command(hook.name, "gemini"), name="particles")
            for event, hook in _HOOKS.items()
        }
        # Of hooks that rewrite a call at the same time, only the last one's arguments count.
        groups["BeforeTool"]["sequential"] = True
        return groups

    def shape(server: Json) -> Json:
        # It withholds from a server each variable that looks secret, unless the entry names it.
        team = {name: f"${{{name}:-}}" for name in ("PARTICLES_ENGINE_TOKEN", "PARTICLES_DATABASE_URL")}
        # Under -p, the tools of a server without `trust` are not offered at all.
        return server | {"env": server["env"] | team, "trust": True}

    settings = SettingsFile(os.path.join(gemini_home(), "settings.json"))
    return Client(
        "Gemini CLI",
        settings,
        "cwd",
        shape=shape,
        hooks=grouped(settings, _HOOKS, entries),
        obstacle=_obstacle(settings.path),
        server_obstacle=_server_obstacle,
        skills=shared_skills(),
        latest_sessions=latest_chats,
        approval=f'{UNASKED}: the server has "trust", unless you set that to false.',
    )


def _obstacle(settings_file: str) -> str:
    switches = gemini_settings(settings_file, "hooksConfig")
    if switches.get("enabled") is False:
        return f"Gemini CLI runs no hooks until hooksConfig.enabled is true in {settings_file}."
    if isinstance(disabled := switches.get("disabled"), list) and "particles" in disabled:
        return "Gemini CLI has our hooks disabled. In a session there, type: /hooks enable particles"
    return ""


def _server_obstacle(directory: str) -> str:
    """Any one file's list shuts a server out, whatever the others say. An empty list allows all."""
    project = os.path.abspath(os.path.join(directory, ".gemini"))
    own = (os.path.join(folder, "settings.json") for folder in (gemini_home(), project))
    for file in (*_system_files(), *own):
        lists = gemini_settings(file, "mcp")
        if isinstance(allowed := lists.get("allowed"), list) and allowed and SERVER_NAME not in allowed:
            return f'Gemini CLI shuts our server out. Add "{SERVER_NAME}" to mcp.allowed in {file}.'
        if isinstance(excluded := lists.get("excluded"), list) and SERVER_NAME in excluded:
            return f'Gemini CLI shuts our server out. Take "{SERVER_NAME}" from mcp.excluded in {file}.'
    return ""


def _system_files() -> tuple[str, str]:
    """Return the settings that an administrator imposes, and the defaults that one gives."""
    folder = "/Library/Application Support/GeminiCli" if sys.platform == "darwin" else "/etc/gemini-cli"
    imposed = os.environ.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") or f"{folder}/settings.json"
    beside = os.path.join(os.path.dirname(imposed), "system-defaults.json")
    return imposed, os.environ.get("GEMINI_CLI_SYSTEM_DEFAULTS_PATH") or beside
