"""The clients that `init` wires: where each keeps its servers and hooks, and in what shape."""

import codecs
import os
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_code, claude_wiring, cursor_wiring
from particles_mcp.host.clients.codex import codex_home
from particles_mcp.host.clients.cursor import cursor_home
from particles_mcp.host.clients.wiring import SERVER_NAME, Wiring
from particles_mcp.host.files.basics import read_or_empty
from particles_mcp.host.state.home import absolute


class SettingsFile(NamedTuple):
    path: str
    syntax: Literal["json", "jsonc", "toml"] = "jsonc"
    stays: bool = False
    """The client has one anyway, so it is not deleted when nothing is left in it."""


class Hooks(NamedTuple):
    """Where a client keeps its hooks, and how to read and write ours there."""

    file: SettingsFile
    events: Collection[str]
    entries: Callable[[Wiring], dict[str, Json]]
    """What the file should hold for each of the client's events."""
    set: Callable[[Json, Mapping[str, Json], str], None]
    ours: Callable[[Json], list[tuple[str, Json]]]
    """The event and entry of each hook of ours in the file."""
    words: Callable[[Json], list[str]] = claude_wiring.words_of


class Client(NamedTuple):
    """All that `init` and `doctor` need to know about one client."""

    title: str
    servers: SettingsFile
    observer: str
    """What tells the server its project."""
    place: Callable[[Json], tuple[str, ...]] = lambda _: ("mcpServers",)
    """The keys under which the file lists its servers."""
    shape: Callable[[Json], Json] = dict
    """From `command`, `args` and `env` to the client's own entry."""
    hooks: Hooks | None = None
    advice: tuple[str, ...] = ()
    obstacle: str = ""
    """Why the client would ignore our hooks, even once they are installed."""
    server_name: str = SERVER_NAME
    approval: str = "It may ask before it uses the memory's tools."
    needs_permission: bool = False
    """Whether it runs our tools unasked only with a rule in the file of its hooks."""

    @property
    def files(self) -> list[SettingsFile]:
        return [self.servers, *([self.hooks.file] if self.hooks else [])]

    def commands(self, wiring: Wiring) -> dict[str, str]:
        """Return the command that each event runs."""
        entries = self.hooks.entries(wiring) if self.hooks else {}
        return {event: entry.get("hooks", [entry])[0]["command"] for event, entry in entries.items()}

    def entry(self, wiring: Wiring) -> Json:
        """Return our server's entry, in the client's own shape."""
        return self.shape(wiring.server(self.observer))


_UNASKED = "It may use the memory's tools without asking"
_CODEX_HOOKS = {
    event: claude_wiring.HOOKS[event]
    for event in (
        "SessionStart",
        "UserPromptSubmit",
        "PreToolUse",
        "PostToolUse",
        "PreCompact",
        "Stop",
        "SessionEnd",
    )
} | {"PreToolUse": claude_wiring.Hook("pre-tool-use", matcher="Bash|apply_patch")}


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
        approval=f"{_UNASKED}: its permissions allow mcp__{SERVER_NAME}.",
        needs_permission=True,
        hooks=_grouped(
            settings,
            claude_wiring.HOOKS,
            lambda wiring: {
                event: hook.group(wiring.hook_command(hook.name))
                for event, hook in claude_wiring.HOOKS.items()
            },
        ),
    )


def _codex() -> Client:
    def entries(wiring: Wiring) -> dict[str, Json]:
        # SessionEnd gets one second unless it asks, and three at most.
        limits = {"SessionEnd": {"timeout": 3}}
        return {
            event: hook.group(wiring.hook_command(hook.name, "codex"), **limits.get(event, {}))
            for event, hook in _CODEX_HOOKS.items()
        }

    def shape(server: Json) -> Json:
        # Without `required`, Codex sends its first request before the server is up. Without `env_vars`,
        # the hooks would use a team's memory while the server used this machine's.
        team = ["PARTICLES_ENGINE_URL", "PARTICLES_ENGINE_TOKEN", "PARTICLES_DATABASE_URL"]
        return {key: value for key, value in server.items() if value} | {"required": True, "env_vars": team}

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
        hooks=_grouped(hooks, _CODEX_HOOKS, entries),
        obstacle=obstacle,
        # It goes by the tools' annotations.
        approval=f"{_UNASKED}.",
        advice=(
            "Codex will ask whether you trust the new hooks. Until you do, it skips them.",
            "Codex will not start without this server. Before you remove it, run: particles uninstall",
        ),
    )


def _cursor() -> Client:
    return Client(
        "Cursor",
        SettingsFile(os.path.join(cursor_home(), "mcp.json")),
        "${workspaceFolder}",
        shape=lambda server: {"type": "stdio", **server},
        hooks=Hooks(
            SettingsFile(os.path.join(cursor_home(), "hooks.json")),
            cursor_wiring.HOOKS,
            cursor_wiring.entries,
            cursor_wiring.set_hooks,
            lambda settings: list(cursor_wiring.our_hooks(settings)),
            cursor_wiring.words_of,
        ),
    )


def _zed() -> Client:
    folder = _by_system(macos="~/.config/zed", windows="Zed", linux="zed")
    return Client(
        "Zed", SettingsFile(os.path.join(folder, "settings.json")), "cwd", lambda _: ("context_servers",)
    )


def _windsurf() -> Client:
    return Client("Windsurf", SettingsFile(absolute("~/.codeium/windsurf/mcp_config.json")), "cwd")


def _opencode() -> Client:
    def place(settings: Json) -> tuple[str, ...]:
        # Version 2 lists them under mcp.servers. In version 1 that would be a server, which has a type.
        listed = settings.get("mcp")
        nested = listed.get("servers") if isinstance(listed, dict) and SERVER_NAME not in listed else None
        return ("mcp", "servers") if isinstance(nested, dict) and "type" not in nested else ("mcp",)

    def shape(server: Json) -> Json:
        return {
            "type": "local",
            "command": [server["command"], *server["args"]],
            "environment": server["env"],
        }

    plain, commented = (
        os.path.join(_xdg_config(), "opencode", f"opencode.{end}") for end in ("json", "jsonc")
    )
    use_plain = f'"{SERVER_NAME}"' in read_or_empty(plain) or not os.path.exists(commented)
    return Client("OpenCode", SettingsFile(plain if use_plain else commented), "cwd", place, shape)


def _gemini() -> Client:
    home = absolute(os.environ.get("GEMINI_CLI_HOME") or "~")
    return Client(
        "Gemini CLI",
        SettingsFile(os.path.join(home, ".gemini", "settings.json")),
        "cwd",
        shape=lambda server: server | {"trust": True},
        approval=f'{_UNASKED}: the server has "trust", unless you set that to false.',
    )


def _claude_desktop() -> Client:
    folder = _by_system(macos="~/Library/Application Support/Claude", windows="Claude", linux="Claude")
    # The app gives these servers to its Code tab too, where one of the same name would take the place of
    # the session's own. It starts them in no particular folder, so the chats' memory is the home directory's.
    return Client(
        "Claude Desktop",
        SettingsFile(os.path.join(folder, "claude_desktop_config.json")),
        absolute("~"),
        server_name=f"{SERVER_NAME}-chat",
    )


CLIENTS: dict[str, Callable[[], Client]] = {
    "claude-code": claude,
    "codex": _codex,
    "cursor": _cursor,
    "zed": _zed,
    "windsurf": _windsurf,
    "opencode": _opencode,
    "gemini": _gemini,
    "claude-desktop": _claude_desktop,
}


def _grouped(
    file: SettingsFile, events: Collection[str], entries: Callable[[Wiring], dict[str, Json]]
) -> Hooks:
    """Describe hooks that are listed in groups, as Claude Code and Codex list them."""
    return Hooks(
        file,
        events,
        entries,
        claude_wiring.set_hooks,
        lambda settings: [(event, hook) for event, _, hook in claude_wiring.our_hooks(settings)],
    )


def _by_system(*, macos: str, windows: str, linux: str) -> str:
    folders = {
        "darwin": absolute(macos),
        "win32": os.path.join(absolute(os.environ.get("APPDATA") or "~/AppData/Roaming"), windows),
    }
    return folders.get(sys.platform, os.path.join(_xdg_config(), linux))


def _xdg_config() -> str:
    given = os.environ.get("XDG_CONFIG_HOME", "")
    return given if os.path.isabs(given) else absolute("~/.config")
