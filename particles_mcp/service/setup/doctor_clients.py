"""Checking how each client is wired, and saying how to mend that."""

import os
import shutil
from collections.abc import Collection

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.jsonl import object_in
from particles_mcp.host.clients import claude_code
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.clients.claude_wiring import HOOKS, our_hooks, words_of
from particles_mcp.host.clients.installs.claude_code import claude
from particles_mcp.host.clients.installs.client import Client
from particles_mcp.host.clients.projections import Target, memory_target
from particles_mcp.host.clients.shared_file import require_writable
from particles_mcp.host.clients.wiring import our_server, server_words, store_in
from particles_mcp.host.files.basics import read_or_empty
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state import hook_log, off_record
from particles_mcp.service.core.file_edits import settings_in
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.projection import regions
from particles_mcp.service.setup import permission, wiring
from particles_mcp.service.setup.doctor import Check
from particles_mcp.service.setup.wiring import WiredCommands

_REPAIR = "Run: particles init {}"


def store_used_in(directory: str) -> str:
    """Return the store that a session started there would use, in the first client that is wired."""
    others = (wiring.installed_store(make()) for make in CLIENTS.values())
    return _claude_wiring(directory).store or next(filter(None, others), DEFAULT_STORE)


def check_clients(memory: Memory, directory: str) -> list[Check]:
    """Check how a session started in `directory` would be wired, in each client that is."""
    workspace, handle = identify(directory), memory.store.handle
    project = " ".join(filter(None, [workspace.path, workspace.remote and f"({workspace.remote})"]))
    others = [
        check
        for name, make in CLIENTS.items()
        if name != "claude-code"
        for check in _check_other(name, make(), handle, directory)
    ]
    found, plugin = _claude_wiring(directory), wiring.plugin_enabled(directory)
    checks = [Check("project", "ok", project)]
    if paused := off_record.notice(memory.home, None):
        checks.append(Check("paused", "warning", paused))
    if found.hooks or found.server or plugin or not others:
        checks.append(
            Check("memory directory", "ok", folder := claude_code.memory_folder(directory, workspace))
        )
        if refused := claude_code.refused_memory_folder(directory, workspace):
            cause = f"The project's settings name {refused}, which is outside it, and so is not read."
            checks.append(Check("autoMemoryDirectory", "warning", cause))
        checks.append(_check_region(memory, memory_target(folder, handle, workspace)))
        hooks = _check_hooks("hooks", "claude-code", found, HOOKS, handle)
        server = _check_server("MCP server", "claude-code", found, handle)
        for check, by_init in ((hooks, found.hooks), (server, found.server)):
            checks.append(Check(check.name, "ok", "from the plugin") if plugin and not by_init else check)
        if found.server and not permission.is_decided(directory):
            cause = f"no rule allows {permission.RULE}, so Claude Code asks before each use of a tool."
            checks.append(Check("permission", "warning", f"{cause} {_REPAIR.format('claude-code')}"))
    checks += others
    for entry in hook_log.tail(memory.home, memory.settings, 1):
        outcome = f"{entry.get('event')} at {entry.get('timestamp')}: {entry.get('error', 'ok')}"
        checks.append(Check("last hook", "warning" if "error" in entry else "ok", outcome))
    return checks


def _check_region(memory: Memory, target: Target) -> Check:
    if not (memory.settings.agent_memory.projection.enabled and regions.has_region(target)):
        return Check("projection", "ok", "none")
    try:
        regions.require_binding(memory.home, target)
        target = regions.as_asked(memory.home, target, "", "")
        # A dry run of seeding reads the manifest, the file and its sentinels.
        regions.seed_region(memory.home, target, dry_run=True)
        require_writable(target.file)
    except (InputError, OSError) as error:
        return Check("projection", "warning", str(error))
    return Check("projection", "ok", f'{target.file}, store "{target.store}"')


def _claude_wiring(directory: str) -> WiredCommands:
    """Return what is wired in Claude Code, for the project and the user together, strongest first."""
    state = claude_code.read_json_object(claude_code.state_file())
    own, shared = (
        our_server(state, client.place(state)) for client in (claude(identify(directory)), claude())
    )
    files = map(claude_code.read_json_object, claude_code.settings_files(directory))
    hooks = [(event, words_of(hook)) for settings in files for event, _, hook in our_hooks(settings)]
    return WiredCommands(server_words(own or shared), hooks)


def _check_other(name: str, client: Client, handle: str, directory: str) -> list[Check]:
    try:
        found = wiring.wired(client)
    except (InputError, OSError) as error:
        # A damaged file is our concern only if we are in it.
        ours = any("particles" in read_or_empty(file.path) for file in client.files)
        return [Check(client.title, "failed", str(error))] if ours else []
    codex = settings_in(client.servers) if name == "codex" else {}
    if not (found.server or found.hooks):
        return [Check(client.title, "ok", "from the plugin")] if wiring.codex_plugins(codex) else []
    checks = [_check_server(f"{client.title} MCP server", name, found, handle)]
    if checks[0].result == "ok" and wiring.former_server(client):
        checks = [Check(checks[0].name, "warning", f"in a retired agent's file. {_REPAIR.format(name)}")]
    if checks[0].result == "ok" and (shut_out := client.server_obstacle(directory)):
        checks = [Check(checks[0].name, "warning", shut_out)]
    if client.runs_hooks:
        hooks = client.hooks
        check = _check_hooks(
            f"{client.title} hooks", name, found, hooks.events if hooks else ["plugin"], handle
        )
        obstacle = client.obstacle or (_lack_of_trust(codex, hooks.file.path) if codex and hooks else "")
        checks.append(Check(check.name, "warning", obstacle) if obstacle and check.result == "ok" else check)
    return checks


def _lack_of_trust(codex: Json, hooks_file: str) -> str:
    """Return a warning if the user has not yet trusted our hooks in Codex, or "".

    Codex keeps its user's answers under FILE:EVENT:GROUP:HOOK. We only see that the file has some.
    """
    answered = {
        os.path.realpath(key.rsplit(":", 3)[0]) for key in object_in(object_in(codex, "hooks"), "state")
    }
    if os.path.realpath(hooks_file) in answered:
        return ""
    return "not trusted yet, so Codex skips them. It asks when it starts."


def _check_server(name: str, client: str, found: WiredCommands, handle: str) -> Check:
    if not found.server:
        return Check(name, "warning", f"not registered. {_REPAIR.format(client)}")
    check = _check_command(name, client, found.server, handle)
    if check.result == "ok" and not any(word.startswith("--project-observer") for word in found.server):
        cause = "bound to no project, so what it writes is in view for all."
        return Check(name, "warning", f"{cause} {_REPAIR.format(client)}")
    return check


def _check_hooks(name: str, client: str, found: WiredCommands, events: Collection[str], handle: str) -> Check:
    checks = [_check_command(name, client, words, handle) for _, words in found.hooks]
    installed = dict(found.hooks)
    if missing := [event for event in events if event not in installed]:
        which = f": {', '.join(missing)}" if installed else ""
        checks.append(Check(name, "warning", f"not installed{which}. {_REPAIR.format(client)}"))
    if len(found.hooks) > len(installed):
        checks.append(
            Check(name, "warning", "installed twice, as for the user and for this project, so both run.")
        )
    return min(checks, key=lambda check: ("failed", "warning", "ok").index(check.result))


def _check_command(name: str, client: str, words: list[str], handle: str) -> Check:
    if not words or not shutil.which(os.path.expanduser(words[0])):
        cause = f"the command {' '.join(words[:1])} is missing or not executable."
        return Check(name, "failed", f"{cause} {_REPAIR.format(client)}")
    store = store_in(words) or DEFAULT_STORE
    if store != handle:
        return Check(name, "warning", f'wired to the store "{store}", not to "{handle}".')
    return Check(name, "ok", f'{words[0]}, store "{store}"')
