"""The plugin gives way to what `init` has wired, and the user's install to a project's own store."""

import os
from contextlib import suppress

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.host.clients.claude_code import (
    came_with_repository,
    config_folder,
    read_json_object,
    settings_files,
    state_file,
)
from particles_mcp.host.files.basics import read_or_empty
from particles_mcp.host.repository.workspace import identify


def stands_down(client: str, event: str, directory: str) -> bool:
    """Whether a session in `directory` runs a hook of `init`'s for `event`, such as "pre-tool-use"."""
    wired = (path for path in _hook_files(client, directory) if _commands(path, event))
    return any(client == "codex" or not came_with_repository(path) for path in wired)


def wants_learning() -> bool:
    """Whether the user has set the plugin's option `learn`.

    The client gives it to hooks as a variable too, but a repository's settings can set any variable.
    """
    configs = read_json_object(os.path.join(config_folder(), "settings.json")).get("pluginConfigs", {})
    with suppress(AttributeError):
        ours = (config for name, config in configs.items() if name.startswith("particles@"))
        return any(config.get("options", {}).get("learn") in (True, "true") for config in ours)
    return False


def has_another_store(workspace: Workspace, store: str) -> bool:
    """Whether `init --project` has wired the project to a store other than `store`."""
    files = (
        os.path.join(root, ".claude", "settings.local.json") for root in (workspace.checkout, workspace.path)
    )
    for path in dict.fromkeys(files):
        if " hook session-start" in (text := read_or_empty(path)):
            # The project's own hooks ask too, and have no time for more than this.
            if f" hook session-start --store {store} " in text:
                return False
            from particles_mcp.host.clients.wiring import store_in

            named = {store_in(words) or DEFAULT_STORE for words in _commands(path, "session-start")}
            return bool(named) and store not in named and not came_with_repository(path)
    return False


def server_stands_down(directory: str) -> bool:
    """Whether Claude Code starts a server of `init`'s for a session in `directory`."""
    from particles_mcp.host.clients.wiring import SERVER_NAME, our_server, server_words

    state, project = read_json_object(state_file()), identify(directory).path
    server = our_server(state, ("projects", project, "mcpServers")) or our_server(state, ("mcpServers",))
    try:
        switched_off = SERVER_NAME in state["projects"][project]["disabledMcpServers"]
    except (KeyError, TypeError):
        switched_off = False
    return bool(server) and not switched_off and _can_run(server_words(server)[0])


def _hook_files(client: str, directory: str) -> set[str]:
    if client == "codex":
        from particles_mcp.host.clients.codex import codex_home

        return {os.path.join(codex_home(), "hooks.json")}
    # Claude Code reads the main checkout's local settings from its subfolders and worktrees too.
    local = os.path.join(identify(directory).path, ".claude", "settings.local.json")
    return {*settings_files(directory), local}


def _commands(path: str, event: str) -> list[list[str]]:
    """Return our hook commands for `event` in a settings file, less those that cannot run."""
    # Most users of the plugin have no such hook, and then nothing is parsed or imported.
    if f" hook {event}" not in read_or_empty(path):
        return []
    from particles_mcp.host.clients.claude_wiring import our_hooks, words_of

    commands = (words_of(hook) for _, _, hook in our_hooks(read_json_object(path)))
    return [words for words in commands if event in words and _can_run(words[0])]


def _can_run(command: str) -> bool:
    """Whether the executable is there. An install that was deleted leaves its wiring behind."""
    command = os.path.expanduser(os.path.expandvars(command))
    folders = [""] if os.sep in command else os.get_exec_path()
    return any(os.access(os.path.join(folder, command), os.X_OK) for folder in folders)
