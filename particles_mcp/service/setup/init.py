"""The store's side of `init`: making it, reading existing memory in, and removing it while it is unused."""

import os
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypedDict, cast

from particles_mcp.domain.core.errors import InputError, StoreError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import Failure, Noted, with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE, Settings, digest_room, left_out_of_capture
from particles_mcp.host.clients import claude_code, claude_projects, plugin
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import Home, database_url, store_path
from particles_mcp.host.state.spool import Spool
from particles_mcp.service.audit.audit import audit_after_install
from particles_mcp.service.audit.census import AuditReply
from particles_mcp.service.core.exclusions import less_excluded
from particles_mcp.service.core.file_edits import Edit, apply
from particles_mcp.service.core.memory import Memory, Progress, open_memory
from particles_mcp.service.core.vectors import embed_backlog, vector_backlog
from particles_mcp.service.projection.regions import project_each
from particles_mcp.service.projection.targets import RegionChange, seed_regions
from particles_mcp.service.recall.session_report import tokens_for
from particles_mcp.service.search.status import status
from particles_mcp.service.setup.doctor import check_engine
from particles_mcp.service.sharing.read import read_trees
from particles_mcp.service.sources import rule_files
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.service.sources.history import read_history
from particles_mcp.service.sources.memory_files import harvest_memory_folder
from particles_mcp.service.sources.opencode import with_latest_sessions
from particles_mcp.service.sources.rule_files import RegisteredReply, RuleSetReply
from particles_mcp.service.sources.transcripts import keep_transcripts
from particles_mcp.store.db.lens import last_transaction
from particles_mcp.store.facts import projects

_FIRST_SESSIONS = 50
TOOL_TOKENS, FIRST_TOOL_TOKENS = 2_000, 800
"""The server's instructions with all its tools, and with those that Claude Code loads. A test checks."""


class Setup(NamedTuple):
    client: str
    project: Workspace | None
    folders: Mapping[str, Workspace | None]
    """The client's memory directories."""
    edits: list[Edit]
    reads_in: bool


class MemoryCounts(TypedDict):
    directories: int
    files_read: int
    topics_read: int
    unattributed_files: int
    problems: list[str]


class SessionCost(TypedDict):
    """The most tokens that memory takes: at a session's start, at one prompt, and for the tools."""

    start: int
    prompt: int
    tools: int


class EngineCheck(TypedDict):
    ok: bool
    detail: str


class SetupReply(Noted, total=False):
    rules: RegisteredReply | Failure
    memory: MemoryCounts
    sessions_read: int
    commits_read: int
    projection: list[RegionChange]
    audit: AuditReply | Failure
    engine: EngineCheck
    beliefs: int
    search_mode: str


def choose_store(settings: Settings, named: str | None) -> str:
    writable = settings.mcp.write.enabled_stores or [DEFAULT_STORE]
    if not named and len(writable) > 1:
        raise InputError(f"mcp.write.enabled_stores names {', '.join(writable)}. Choose one with --store.")
    return named or writable[0]


def session_cost(settings: Settings, client: str) -> SessionCost:
    recall = settings.recall
    return {
        "start": tokens_for(digest_room(settings, 0) if recall.auto_session_context else 0),
        "prompt": tokens_for(recall.retrieve_max_chars if recall.auto_prompt_context else 0),
        "tools": FIRST_TOOL_TOKENS if client == "claude-code" else TOOL_TOKENS,
    }


def existing_memory(project: Workspace | None) -> Mapping[str, Workspace | None]:
    """Return the memory directories of one project, or of all, each with its project if known."""
    if not project:
        return claude_projects.memory_folders(os.getcwd())
    folder = claude_code.memory_folder(project.checkout, project)
    return {folder: project} if os.path.isdir(folder) else {}


def existing_rules(settings: Settings, project: Workspace | None) -> RuleSetReply:
    """List the rule files of one project, or those of the working directory and the user's own."""
    return rule_files.preview(settings, rule_files.resolve(settings, os.getcwd(), only=project))


async def set_up(memory: Memory, setup: Setup, progress: Progress) -> SetupReply:
    """Read existing memory in and wire the client, which happens only once the store is known to work."""
    setup = setup if setup.project else setup._replace(folders=_less_other_stores(memory, setup.folders))
    folders = setup.folders if setup.reads_in else {}
    # Such as the commit messages of an `init` just before, for another client.
    has_left_vectors = await vector_backlog(memory)
    reply: SetupReply = {"rules": await _sync_rules(memory, setup.project)}
    reply["memory"] = await _read_in(memory, folders, progress)
    if setup.reads_in and (latest := CLIENTS[setup.client]().latest_sessions):
        reply["sessions_read"], unread = await _harvest_sessions(memory, latest)
        reply["memory"]["problems"] += [f"Not all past sessions were read: {problem}" for problem in unread]
    apply(setup.edits)
    reply["projection"] = await _start_regions(memory, setup) if setup.client == "claude-code" else []
    if not has_left_vectors:
        await embed_backlog(memory, progress, wait=False)
    if folders:
        reply["audit"] = await audit_after_install(memory, folders, setup.project)
    if setup.reads_in:
        # Last, so that nobody waits here for their vectors. The first session's server or worker makes them.
        reply["commits_read"] = await read_history(memory, identify(os.getcwd()))
    counts = await status(memory, None)
    for check in await check_engine(memory):
        reply["engine"] = {"ok": check.result == "ok", "detail": check.detail}
    reply |= {"beliefs": counts["beliefs"], "search_mode": counts["search_mode"]}
    return with_note(reply, counts.get("note"))


def _less_other_stores(
    memory: Memory, folders: Mapping[str, Workspace | None]
) -> dict[str, Workspace | None]:
    return {
        folder: owner
        for folder, owner in folders.items()
        if not (owner and plugin.has_another_store(owner, memory.store.handle))
    }


async def _start_regions(memory: Memory, setup: Setup) -> list[RegionChange]:
    home, handle = memory.home, memory.store.handle
    targets, seeded = seed_regions(home, memory.settings, handle, setup.folders, dry_run=False)
    # Nothing is folded until a session has ended.
    rendered = await project_each(memory, targets if setup.reads_in else [], fold=False)
    return [*seeded, *(cast(RegionChange, reply) for reply in rendered if "error" in reply)]


async def _sync_rules(memory: Memory, project: Workspace | None) -> RegisteredReply | Failure:
    """Track the rule files, for `_read_in` to extract. A failure is reported, and the install goes on."""
    try:
        found = rule_files.resolve(memory.settings, os.getcwd(), only=project)
        return await rule_files.register(memory, found, asked=False)
    except Exception as error:
        return {"error": f"The rule files were not read: {error}. Retry with: particles rules sync"}


async def _read_in(
    memory: Memory, folders: Mapping[str, Workspace | None], progress: Progress
) -> MemoryCounts:
    """Harvest these memory directories. With none, this still makes the store."""
    changed = 0
    problems: list[str] = []
    folders = less_excluded(memory.settings, folders)
    for done, (folder, workspace) in enumerate(folders.items(), 1):
        files, unread = await harvest_memory_folder(memory, folder, workspace)
        changed, problems = changed + files, problems + unread
        progress("Reading", done, len(folders))
    topics, unread = await read_trees(memory, [*folders.values(), identify(os.getcwd())])
    problems += unread + (await extract_pending(memory, progress=progress)).problems
    async with memory.store.read() as db:
        waiting = await projects.count_unattributed_files(db)
    return {
        "directories": len(folders),
        "files_read": changed,
        "topics_read": topics,
        "unattributed_files": waiting,
        "problems": problems,
    }


async def _harvest_sessions(memory: Memory, latest: Callable[[int], list[str]]) -> tuple[int, list[str]]:
    """Read a client's latest sessions in, each for its project. Return how many were new, and the errors."""
    left_out = left_out_of_capture(memory.settings)
    if "transcripts" in left_out:
        return 0, []
    try:
        paths = with_latest_sessions(latest(_FIRST_SESSIONS))[:_FIRST_SESSIONS]
    except InputError as error:
        return 0, [str(error)]
    read, problems = await keep_transcripts(memory, dict.fromkeys(reversed(paths)), left_out)
    await extract_pending(memory)
    return read, list(dict.fromkeys(problems))


async def remove_if_unused(home: Home, settings: Settings, handle: str, *, dry_run: bool) -> bool:
    """Delete the store's file if nothing was ever written to it, or is about to be."""
    path = store_path(home, settings, handle)
    if database_url(settings, handle) or not os.path.exists(path) or Spool(home, handle).waiting():
        return False
    store = open_memory(home, settings, handle).store
    try:
        async with store.read() as db:
            used = await last_transaction(db)
    except StoreError:
        return False
    await store.close()
    # A write-ahead log that outlives our connection means that a server still has the store open.
    if used or os.path.exists(f"{path}-wal"):
        return False
    if not dry_run:
        os.unlink(path)
    return True
