"""How a client is described to `init`, `doctor` and `uninstall`."""

import os
import sys
from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_wiring
from particles_mcp.host.clients.loaded_rules import xdg_config
from particles_mcp.host.clients.wiring import SERVER_NAME, Wiring
from particles_mcp.host.state.home import absolute

UNASKED = "It may use the memory's tools without asking"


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


class Plugin(NamedTuple):
    """A whole file of ours that runs the hooks, for a client that loads code instead of a list of them."""

    path: str
    text: Callable[[Wiring], str]
    words: Callable[[str], list[str]]
    """From the file's text to the command that it runs. Empty if the file is not ours."""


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
    server_obstacle: Callable[[str], str] = lambda _: ""
    """Why a session in a directory would not start our server, even once it is registered."""
    server_name: str = SERVER_NAME
    approval: str = "It may ask before it uses the memory's tools."
    needs_permission: bool = False
    """Whether it runs our tools unasked only with a rule in the file of its hooks."""
    plugin: Plugin | None = None
    skills: str = ""
    """The folder that it reads skills from."""
    latest_sessions: Callable[[int], list[str]] | None = None
    """Its newest transcripts, newest first, for `init` to read in."""
    former_servers: SettingsFile | None = None
    """Where it used to keep its servers. An entry of ours is moved from there."""

    @property
    def files(self) -> list[SettingsFile]:
        plugin, hooks = self.plugin and SettingsFile(self.plugin.path), self.hooks and self.hooks.file
        return list(dict.fromkeys(filter(None, (plugin, self.former_servers, self.servers, hooks))))

    @property
    def runs_hooks(self) -> bool:
        return bool(self.hooks or self.plugin)

    def commands(self, wiring: Wiring) -> dict[str, str]:
        """Return the command that each event runs."""
        entries = self.hooks.entries(wiring) if self.hooks else {}
        return {event: entry.get("hooks", [entry])[0]["command"] for event, entry in entries.items()}

    def entry(self, wiring: Wiring) -> Json:
        """Return our server's entry, in the client's own shape."""
        return self.shape(wiring.server(self.observer))


def grouped(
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


def shared_skills() -> str:
    """Return the folder of skills that most clients read."""
    return absolute("~/.agents/skills")


def by_system(*, macos: str, windows: str, linux: str) -> str:
    folders = {
        "darwin": absolute(macos),
        "win32": os.path.join(absolute(os.environ.get("APPDATA") or "~/AppData/Roaming"), windows),
    }
    return folders.get(sys.platform, os.path.join(xdg_config(), linux))
