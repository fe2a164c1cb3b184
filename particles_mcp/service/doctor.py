"""Checking that every part works, and saying how to mend what does not."""

import os
import shutil
from typing import Literal, NamedTuple

from particles_mcp.domain.errors import StoreError
from particles_mcp.domain.settings import DEFAULT_STORE
from particles_mcp.harness import claude_code, hook_log
from particles_mcp.harness.claude_wiring import HOOKS, SERVER_NAME, our_hooks, store_in, wired_store, words_of
from particles_mcp.harness.home import store_path
from particles_mcp.harness.workspace import identify
from particles_mcp.service.embed import embed_backlog
from particles_mcp.service.memory import Memory, Progress
from particles_mcp.service.status import status
from particles_mcp.store import derived, health

_REPAIR = "Run: particles init claude-code"


class Check(NamedTuple):
    name: str
    result: Literal["ok", "warning", "failed"]
    detail: str


def store_used_in(directory: str) -> str:
    """The store that a session started there would use."""
    files = map(claude_code.read_json_object, claude_code.settings_files(directory))
    return next(filter(None, map(wired_store, files)), DEFAULT_STORE)


async def rebuild_derived(memory: Memory, progress: Progress) -> None:
    async with memory.store.locked() as db:
        await derived.rebuild(db)
    await embed_backlog(memory, progress, wait=True)


async def check_store(memory: Memory) -> list[Check]:
    path = store_path(memory.home, memory.settings, memory.store.handle)
    try:
        async with memory.store.read() as db:
            damage, engine = await health.damage(db), await health.engine(db)
        if damage:
            return [Check("store", "failed", f"{path} is damaged: {damage[0]}. Restore it from a backup.")]
        counts = await status(memory, None)
    except StoreError as error:
        return [Check("store", "failed", str(error))]

    waiting = {"sessions": counts["spool"]["waiting"], "sources": counts["pending"]["extraction"]}
    waiting["vectors"] = counts["pending"]["vectors"] if counts["search_mode"] == "hybrid" else 0
    backlog = ", ".join(f"{name}: {count:,}" for name, count in waiting.items() if count)
    return [
        Check("store", "ok", f"{path}, {counts['beliefs']:,} beliefs"),
        Check("database", "ok", engine),
        Check("search", "warning", counts["note"])
        if "note" in counts
        else Check("search", "ok", f"keywords and {memory.settings.embedding.model}"),
        Check("pending work", "warning", f"{backlog}. Run: particles extract --all-pending")
        if backlog
        else Check("pending work", "ok", "none"),
    ]


def check_claude_code(memory: Memory, directory: str) -> list[Check]:
    """How a session started in `directory` would be wired."""
    workspace = identify(directory)
    state = claude_code.read_json_object(claude_code.state_file())
    own = state.get("projects", {}).get(workspace.path, {})
    server = own.get("mcpServers", {}).get(SERVER_NAME) or state.get("mcpServers", {}).get(SERVER_NAME)
    checks = [
        Check(
            "project",
            "ok",
            " ".join(filter(None, [workspace.path, workspace.remote and f"({workspace.remote})"])),
        ),
        Check("memory directory", "ok", claude_code.memory_folder(directory, workspace)),
        _check_hooks(directory, memory.store.handle),
        _check_command(
            "MCP server", [server.get("command", ""), *server.get("args", [])], memory.store.handle
        )
        if server
        else Check("MCP server", "warning", f"not registered with Claude Code. {_REPAIR}"),
    ]
    for entry in hook_log.tail(memory.home, memory.settings, 1):
        outcome = f"{entry.get('event')} at {entry.get('timestamp')}: {entry.get('error', 'ok')}"
        checks.append(Check("last hook", "warning" if "error" in entry else "ok", outcome))
    return checks


def _check_hooks(directory: str, handle: str) -> Check:
    files = map(claude_code.read_json_object, claude_code.settings_files(directory))
    installed = [(event, words_of(hook)) for settings in files for event, _, hook in our_hooks(settings)]
    if missing := [event for event in HOOKS if event not in dict(installed)]:
        return Check("hooks", "warning", f"not installed: {', '.join(missing)}. {_REPAIR}")
    checks = [_check_command("hooks", words, handle) for _, words in installed]
    if len(installed) > len(HOOKS):
        checks.append(Check("hooks", "warning", "installed for the user and for this project, so both run."))
    return next((check for check in checks if check.result != "ok"), checks[0])


def _check_command(name: str, words: list[str], handle: str) -> Check:
    if not words or not shutil.which(os.path.expanduser(words[0])):
        return Check(
            name, "failed", f"the command {' '.join(words[:1])} is missing or not executable. {_REPAIR}"
        )
    store = store_in(words) or DEFAULT_STORE
    if store != handle:
        return Check(name, "warning", f'wired to the store "{store}", not to "{handle}".')
    return Check(name, "ok", f'{words[0]}, store "{store}"')
