"""Wiring Particles into a client, taking it out again, and seeing what is wired."""

import os
import shutil
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_code
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.clients.confinement import leads_out
from particles_mcp.host.clients.installs.claude_code import claude
from particles_mcp.host.clients.installs.client import Client, Hooks, Plugin, SettingsFile
from particles_mcp.host.clients.wiring import (
    SERVER_NAME,
    Wiring,
    laid_over,
    our_server,
    server_words,
    set_server,
    store_in,
)
from particles_mcp.host.files.basics import is_within, read_or_empty
from particles_mcp.host.repository.workspace import git_directory, identify
from particles_mcp.host.state.home import Home, find_home
from particles_mcp.service.core.file_edits import (
    Edit,
    SettingsChange,
    adding,
    content_of,
    removing,
    settings_in,
)
from particles_mcp.service.setup import permission
from particles_mcp.service.setup.skills import plan_skills

_GIT_EXCLUDE = b"# Added by particles init\n/.claude/settings.local.json\n"


class WiredCommands(NamedTuple):
    """The command lines of ours that a client's files hold."""

    server: list[str]
    hooks: list[tuple[str, list[str]]]

    @property
    def store(self) -> str | None:
        return next(filter(None, map(store_in, [*(words for _, words in self.hooks), self.server])), None)


def plan(home: Home, client: Client, wiring: Wiring | None) -> list[Edit]:
    """Return the edits that install `wiring` or, with None, remove ours."""

    def edits(file: SettingsFile, parts: dict[str, Callable[[Wiring | None], SettingsChange]]) -> list[Edit]:
        def change(given: Wiring | None, value: Json) -> None:
            for part_as in parts.values():
                part_as(given)(value)

        purpose, add, remove = " and ".join(parts), partial(change, wiring), partial(change, None)
        return adding(home, file, purpose, add, remove) if wiring else removing(home, file, purpose, remove)

    def hooks_as(hooks: Hooks, given: Wiring | None) -> SettingsChange:
        def change(value: Json) -> None:
            hooks.set(value, hooks.entries(given) if given else {}, hooks.file.path)
            if allowing:
                allowing.set(value, allow=bool(given))

        return change

    def server_as(given: Wiring | None) -> SettingsChange:
        entry = client.entry(given) if given else None
        if entry and former:
            entry = laid_over(former, entry, client.servers.path)
        return lambda value: set_server(
            value, client.place(value), entry, client.servers.path, client.server_name
        )

    planned, allowing, former = [], None, former_server(client)
    # Two edits of one file would undo each other, and a client may keep its hooks beside its servers.
    parts: dict[SettingsFile, dict[str, Callable[[Wiring | None], SettingsChange]]] = defaultdict(dict)
    if hooks := client.hooks:
        allowing = (
            permission.plan(home, hooks.file, install=bool(wiring)) if client.needs_permission else None
        )
        parts[hooks.file]["hooks"] = partial(hooks_as, hooks)
    parts[client.servers]["MCP server"] = server_as
    planned += _plugin_edits(client.plugin, wiring) if client.plugin else []
    planned += [edit for file, changes in parts.items() for edit in edits(file, changes)]
    if former and client.former_servers:
        planned += removing(home, client.former_servers, "MCP server", server_as(None))
    planned += [allowing.note] if allowing else []
    return [edit for edit in planned if edit.before != edit.after]


def _plugin_edits(plugin: Plugin, wiring: Wiring | None) -> list[Edit]:
    before = content_of(plugin.path)
    if before and not plugin.words(before.decode(errors="replace")):
        if wiring:
            raise InputError(f"{plugin.path} is not our plugin. Rename or remove it first.")
        return []
    return [Edit(plugin.path, "plugin", before, plugin.text(wiring).encode() if wiring else None)]


def plan_claude_extras(project: Workspace | None, *, install: bool, skills: bool) -> list[Edit]:
    """Return the edits for what Claude Code gets besides hooks and server: a git exclude, and skills."""
    edits = []
    checkout = project and project.checkout
    if checkout and (git := git_directory(checkout)):
        # The settings name this machine's paths, so git must not offer to commit them.
        path = os.path.join(git, "info", "exclude")
        if not is_within(os.path.realpath(path), git):
            raise InputError(f"{path} leads out of its repository, so nothing was changed. Remove the link.")
        before = content_of(path)
        if install and _GIT_EXCLUDE not in (before or b""):
            edits.append(Edit(path, "git exclude", before, _GIT_EXCLUDE + (before or b"")))
        elif before and not install:
            edits.append(Edit(path, "git exclude", before, before.replace(_GIT_EXCLUDE, b"")))
    if skills and install:
        # The plugin brings its own. An earlier copy of ours stays unless every project has the plugin.
        if not (brought := plugin_enabled(checkout)) or plugin_enabled(None):
            edits += _skill_edits(install=not brought)
    # Every install shares the skills, so they go only with the last one that can be seen from here.
    elif skills and not installed_store(claude(None if project else identify(os.getcwd()))):
        edits += _skill_edits(install=False)
    return [edit for edit in edits if edit.before != edit.after]


def plan_client_skills(client: Client, *, install: bool) -> list[Edit]:
    """Return the edits for a client's skills. None are installed beside Codex's plugin, which has its own."""
    wanted = install and not codex_plugins(settings_in(client.servers))
    # Clients share a folder, so its skills go only with the last of them.
    others = (other for make in CLIENTS.values() if (other := make()).title != client.title)
    if not wanted and any(other.skills == client.skills and installed_store(other) for other in others):
        return []
    return plan_skills(find_home(), client.skills, install=wanted)


def wired(client: Client) -> WiredCommands:
    """Read what is wired in a client. Raises InputError when one of its files cannot be parsed."""
    settings, hooks, plugin = settings_in(client.servers), client.hooks, client.plugin
    place = client.place(settings)
    commands = (
        [(event, hooks.words(hook)) for event, hook in hooks.ours(settings_in(hooks.file))] if hooks else []
    )
    if plugin and (words := plugin.words(read_or_empty(plugin.path))):
        commands.append(("plugin", words))
    server = our_server(settings, place, client.server_name) or our_server(settings, place)
    return WiredCommands(server_words(server or former_server(client)), commands)


def former_server(client: Client) -> Json:
    """Return our entry in the file that the client used to read, or an empty one."""
    file = client.former_servers
    # Damage to a file that we are not in is not our concern.
    settings = settings_in(file) if file and SERVER_NAME in read_or_empty(file.path) else {}
    return our_server(settings, client.place(settings))


def clients_found() -> list[str]:
    """Name the clients that seem to be installed: by their command, or by their folder of settings."""
    return [
        name
        for name, make in CLIENTS.items()
        if shutil.which(name.removesuffix("-code")) or os.path.isdir(os.path.dirname(make().files[-1].path))
    ]


def installed_store(client: Client) -> str | None:
    with suppress(InputError, OSError):
        return wired(client).store
    return None


def store_of_project(project: Workspace) -> str | None:
    """Return the store of an earlier `init --project`. Hooks that came with the clone do not count."""
    file = claude_code.settings_files(project.checkout)[0]
    if leads_out(file):
        raise InputError(f"{file} leads out of its repository, so nothing was changed. Remove the link.")
    found = wired(claude(project))
    return found.store if claude_code.is_users_own(file, project) else store_in(found.server)


def is_store_shared(handle: str, leaving: Client) -> bool:
    """Whether any install but `leaving`, of those that can be seen from here, uses the store."""
    clients = [claude(identify(os.getcwd())), *(make() for make in CLIENTS.values())]
    return any(installed_store(client) == handle for client in clients if client.files != leaving.files)


def plugin_enabled(directory: str | None) -> bool:
    """Whether Claude Code has our plugin on: in `directory` or, with None, in the user's settings."""
    own = os.path.join(claude_code.config_folder(), "settings.json")
    files = claude_code.settings_files(directory) if directory else [own]
    switches: Json = {}
    for settings in map(claude_code.read_json_object, reversed(files)):
        if isinstance(listed := settings.get("enabledPlugins"), dict):
            switches |= listed
    return any(on for plugin, on in switches.items() if is_our_plugin(plugin))


def codex_plugins(codex_config: Json) -> list[str]:
    """Return the names under which Codex has our plugin on."""
    plugins = codex_config.get("plugins")
    listed = plugins.items() if isinstance(plugins, dict) else ()
    return [
        name
        for name, plugin in listed
        if is_our_plugin(name) and isinstance(plugin, dict) and plugin.get("enabled")
    ]


def is_our_plugin(name: str) -> bool:
    """Whether `name`, which has the form PLUGIN@MARKETPLACE, is ours."""
    return name.partition("@")[0] == SERVER_NAME


def _skill_edits(*, install: bool) -> list[Edit]:
    return plan_skills(find_home(), claude().skills, install=install)
