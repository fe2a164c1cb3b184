"""Draining the spool: for each session its transcripts, then what only its hooks saw, then its files."""

import os
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from particles_mcp.domain.activity.captured import Captured
from particles_mcp.domain.activity.hook_events import BOUNDARIES, Session
from particles_mcp.domain.core.errors import EngineDownError, InputError, StoreError
from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_code, hook_clients, projections
from particles_mcp.host.clients.projections import Target
from particles_mcp.host.files.basics import modified_at, write_atomically
from particles_mcp.host.state import hook_log
from particles_mcp.host.state.spool import Spool
from particles_mcp.host.state.told import remove_old_ledgers
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.projection.regions import project_each, targets_of
from particles_mcp.service.recall.digest import digest_for, starting_reader, warm_digests
from particles_mcp.service.review.drift import check_drift
from particles_mcp.service.sharing.read import read_tree
from particles_mcp.service.sources import materials, opencode
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.service.sources.history import read_history
from particles_mcp.service.sources.memory_files import (
    changed_files,
    follow_rule_files,
    harvest_files,
    harvest_memory_folder,
)
from particles_mcp.service.sources.transcripts import keep_hook_turns, keep_transcripts
from particles_mcp.service.team.delivery import deliver, queue_for_delivery
from particles_mcp.service.team.retirements import follow_retirements
from particles_mcp.store.indexes import unread_sessions

_UPKEEP_SECONDS = 900
_IDLE_SECONDS = 7_200
"""After so long, a session that never said that it ended is read by a model all the same."""


async def drain_spool(memory: Memory) -> int:
    """Harvest each waiting session, and say how many. Two processes may do this at once, harmlessly.

    An entry stays in the spool until its beliefs are stored, so a harvest that is killed is done again.
    """
    spool = Spool(memory.home, memory.store.handle)
    return sum([await _drain(memory, spool, events) for events in _by_session(spool).values()])


async def drain_turns(memory: Memory, session: Session) -> None:
    """Harvest one session, unless it has ended: its client is then about to kill a server that does this."""
    spool = Spool(memory.home, memory.store.handle)
    events = _by_session(spool).get(_key_of(session))
    if events and all(captured.event != "session-end" for captured in events.values()):
        await _drain(memory._replace(leaves_upkeep=True), spool, events)


def is_upkeep_due(memory: Memory, session: Session) -> bool:
    """Whether the project's last thorough harvest is long ago. Some clients never say that a session ends."""
    return not 0 <= time.time() - modified_at(_upkeep_marker(memory, session)) / 1e9 < _UPKEEP_SECONDS


def _by_session(spool: Spool) -> dict[tuple[str, ...], dict[str, Captured]]:
    by_session: dict[tuple[str, ...], dict[str, Captured]] = defaultdict(dict)
    for name in spool.waiting():
        if captured := spool.read(name):
            by_session[_key_of(captured.session)][name] = captured
    return by_session


def _key_of(session: Session) -> tuple[str, ...]:
    return session.id, session.transcript, session.workspace.path


async def _drain(memory: Memory, spool: Spool, events: dict[str, Captured]) -> bool:
    """Harvest one session's events, log the outcome, and return whether that worked."""
    session = next(iter(events.values())).session
    entry: Json = {"event": "harvest", "store": memory.store.handle, "session_id": session.id}
    try:
        await _harvest(memory, spool, events, entry)
        is_done = True
    except StoreError:
        raise
    except Exception as error:
        entry["error"] = hook_log.cause_of(error)
        # A full disk passes, and then the entries are as good as before.
        for name in () if isinstance(error, OSError) else events:
            spool.quarantine(name)
        is_done = False
    hook_log.log_work(memory.home, entry)
    return is_done


async def _harvest(memory: Memory, spool: Spool, events: dict[str, Captured], outcome: Json) -> None:
    """Store one session's spooled events, update what depends on them, and note it in `outcome`."""
    boundary = next(
        (captured for captured in reversed(events.values()) if captured.event in BOUNDARIES), None
    )
    last = boundary or list(events.values())[-1]
    workspace = last.session.workspace
    ending = next((name for name in reversed(events) if events[name].event == "session-end"), None)
    with_upkeep = bool(boundary) and not memory.leaves_upkeep
    if thorough := with_upkeep and (bool(ending) or is_upkeep_due(memory, last.session)):
        with suppress(OSError):
            write_atomically(_upkeep_marker(memory, last.session), b"")
    outcome.update(project=workspace.path, events=len(events))

    problems = await _harvest_session(memory, spool, last, list(events.values()), outcome, thorough=thorough)
    if boundary:
        problems += await _harvest_memory(memory, last, ending, outcome)
        topics, unread = await read_tree(memory, workspace, ending)
        outcome.update({"topics": topics} if topics else {})
        problems += unread
    if thorough:
        followed, unread = await follow_rule_files(memory, workspace)
        outcome.update(followed)
        problems += unread
    problems += (await extract_pending(memory)).problems
    if problems:
        outcome["error"] = " ".join(problems[:3])
    # Not in the middle of a session, whose agent may be editing the file.
    targets = _targets(memory, last) if ending else []
    if projected := await project_each(memory, targets):
        outcome["projection"] = projected

    if memory.engine_url:
        queue_for_delivery(memory, last.session)
        outcome.update(delivery := await deliver(memory))
        if boundary and delivery.keys() == {"delivered"} and memory.settings.claude_code.harvest.allow_remote:
            # The next harvest tries again.
            with suppress(EngineDownError, InputError):
                if await follow_retirements(memory, workspace):
                    await project_each(memory, targets)
    if boundary and memory.settings.learning.enabled and not last.session.is_scripted:
        is_over = ending or any(captured.event == "pre-compact" for captured in events.values())
        async with memory.store.locked() as db:
            await unread_sessions.queue(
                db, last.session.id, memory.store.clock() + (0 if is_over else _IDLE_SECONDS)
            )
    for name in events:
        spool.finish(name)
    # A session that is starting waits for the spool, and must not wait for git as well.
    if thorough:
        if await check_drift(memory, workspace):
            await project_each(memory, targets)
        if commits := await read_history(memory, workspace):
            outcome["commits"] = commits
        remove_old_ledgers(memory.home)
    if with_upkeep:
        for is_subagent in (False, True):
            await digest_for(memory, workspace, starting_reader(last.session, is_subagent=is_subagent))
    if thorough:
        await warm_digests(memory)


async def _harvest_session(
    memory: Memory, spool: Spool, last: Captured, events: Sequence[Captured], outcome: Json, *, thorough: bool
) -> list[str]:
    """Store the session's transcripts, then the turns that only its hooks saw. Return the problems."""
    session = last.session
    files: dict[str, Workspace | None] = dict.fromkeys(with_subagents(session.transcript), session.workspace)
    if thorough and "transcripts" not in last.left_out:
        files |= {path: None for missed in await _missed(memory, session) for path in with_subagents(missed)}
    outcome["transcripts"], problems = await keep_transcripts(memory, files, last.left_out)
    if any(captured.turns for captured in events):
        # Only what has been extracted shows which turns the transcript has.
        await extract_pending(memory)
        spool.count(
            "duplicates", await keep_hook_turns(memory, session, [captured.turns for captured in events])
        )
    return problems


async def _harvest_memory(memory: Memory, last: Captured, ending: str | None, outcome: Json) -> list[str]:
    """Read in the project's memory directory and its archive of folded lines. Return the problems."""
    session, handle = last.session, memory.store.handle
    hooked = [store for _, store in projections.hooked_stores(session.directory)]
    if hooked and handle not in hooked:
        outcome["memory_skipped"] = f'The memory directory belongs to the store "{hooked[0]}".'
        return []
    archive = projections.memory_target(last.memory_folder, handle, session.workspace).archive(memory.home)
    _, problems = await harvest_files(memory, [archive], session.workspace)
    outcome["memory_files"], unread = await harvest_memory_folder(
        memory, last.memory_folder, session.workspace, ending
    )
    return problems + unread


def _targets(memory: Memory, last: Captured) -> list[Target]:
    """Return the project's MEMORY.md, and the other files that it is projected into."""
    workspace = last.session.workspace
    own = projections.memory_target(last.memory_folder, memory.store.handle, workspace)
    own = (projections.recorded(memory.home, own) or own)._replace(store=own.store, workspace=workspace)
    others = (
        target
        for target in targets_of(memory)
        if not target.is_memory and target.workspace and target.workspace.path == workspace.path
    )
    return [*others, own]


def _upkeep_marker(memory: Memory, session: Session) -> str:
    return memory.home.path("upkeep", checksum(memory.store.handle, session.workspace.path)[:24])


def with_subagents(transcript: str) -> list[str]:
    """Return the paths of a session's transcript and of its subagents'."""
    if not transcript:
        return []
    inner = materials.files_under(claude_code.subagent_folder(transcript), (".jsonl",))
    return [transcript, *(path for path in inner if os.path.basename(path).startswith("agent-"))]


async def _missed(memory: Memory, session: Session) -> list[str]:
    """Return the newest nearby transcripts that changed unseen, as after a crash. Oldest first."""
    others = hook_clients.adapter_of(session.client).nearby_transcripts(session)
    try:
        others = set(opencode.with_latest_sessions(others)) - {session.transcript}
    except InputError:
        return []
    changed = await changed_files(memory, others, opencode.stamp_of)
    newest_first = sorted(changed, key=opencode.modified_at, reverse=True)
    return newest_first[: memory.settings.claude_code.harvest.catchup_limit][::-1]
