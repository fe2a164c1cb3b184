"""Importing past sessions: each transcript as a harvest would have kept it, oldest first."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from particles_mcp.domain.core.errors import InputError, StoreError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import left_out_of_capture
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.foreign.linked import Omission, not_carried
from particles_mcp.domain.intake.admit import source_at
from particles_mcp.formats.interchange.any_transcript import transcript_in
from particles_mcp.formats.interchange.detect import detect
from particles_mcp.formats.plain.jsonl import read_lines
from particles_mcp.formats.plain.text import decode_transcript
from particles_mcp.formats.transcripts.claude_code import SessionHead, read_session_head
from particles_mcp.host.clients import claude_projects, plugin
from particles_mcp.host.clients.hook_clients import CLIENTS, adapter_of
from particles_mcp.host.files.basics import file_uri, read_input
from particles_mcp.host.files.reading import read_head
from particles_mcp.host.state import hook_log
from particles_mcp.service.core.memory import Caller, Memory, Progress
from particles_mcp.service.core.observer import observe, observing
from particles_mcp.service.sources import materials, opencode
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.service.sources.opencode import modified_at, stamp_of
from particles_mcp.service.sources.transcripts import TranscriptOutcome, keep_transcript
from particles_mcp.service.transfer.replies import ImportCounts
from particles_mcp.store.facts import corpus, evidence
from particles_mcp.store.whole import merging

_EXCLUDED = Omission(
    "transcripts of excluded projects",
    "They are, or were, in capture.exclude_projects, or ran with PARTICLES_OFF_THE_RECORD.",
)
_DAMAGED = Omission("damaged lines", "They are not JSON objects. The rest of their files was read.")
_UNREADABLE = Omission("unreadable files", "Each is named with its cause.")
_OTHER = Omission("other JSON Lines files", "They are empty, or not transcripts in a known format.")
_PACKED = Omission("compressed files", "Unpack them, then import again.")
_MEMORY = Omission("memory files", "They are not transcripts. Read them with: particles init claude-code")
_SWITCHED_OFF = {
    "transcripts": Omission("transcripts", "claude_code.harvest.transcripts is, or was, off for them."),
    "sidechains": Omission("transcripts' subagent turns", "capture.sidechains is, or was, off for them."),
    "tool_activity": Omission("transcripts' tool calls", "capture.tool_activity is, or was, off for them."),
}


class _Session(NamedTuple):
    began: Instant
    modified: int
    """A fork begins when its parent did, but was written later."""
    path: str
    workspace: Workspace | None


async def import_sessions(memory: Memory, caller: Caller, path: str, progress: Progress) -> ImportCounts:
    """Import a transcript, or all in a folder. A damaged one is refused alone, but reported in a folder."""
    omitted = Counter[Omission]()
    errors: list[str] = []
    if os.path.isdir(path):
        sessions = _sessions_in(path, omitted, errors, progress)
        if not (sessions or errors):
            raise InputError(
                f"{path} holds no transcripts of a coding agent, and is not a linkedparticles store. "
                "For a folder of notes, run: particles deposit"
            )
    elif opencode.is_database(path):
        sessions = _sessions_in_database(os.path.abspath(path))
    elif damage := _first_damage(path):
        raise InputError(f"{damage} To take its other lines, import its folder.")
    else:
        sessions = [_session(path, _head_text(path))]
    return await _import(memory, sessions, caller.workspace, omitted, errors, progress)


async def import_from_clients(
    memory: Memory, project: Workspace | None, since: Instant, progress: Progress
) -> ImportCounts:
    """Import what the clients have kept since then, for one project or all that use this store."""
    omitted = Counter[Omission]()
    errors: list[str] = []
    folders = filter(None, (adapter_of(client).sessions_folder() for client in CLIENTS))
    found = [session for folder in folders for session in _sessions_in(folder, omitted, errors, progress)]

    def is_wanted(place: Workspace | None) -> bool:
        if not project:
            return not (place and plugin.has_another_store(place, memory.store.handle))
        return bool(
            place and (place.path == project.path or (place.remote and place.remote == project.remote))
        )

    recent = (session for session in sorted(found) if session.modified / 1e9 >= since)
    sessions = [session for session in recent if is_wanted(session.workspace)]
    # A file that cannot be read names no project.
    return await _import(memory, sessions, None, omitted, [] if project else errors, progress)


async def _import(
    memory: Memory,
    sessions: Sequence[_Session],
    otherwise: Workspace | None,
    omitted: Counter[Omission],
    errors: list[str],
    progress: Progress,
) -> ImportCounts:
    """Keep each session for the project that it names, or `otherwise`."""
    before, changed, sources = (await observe(memory, None)).view.tx, 0, []
    for done, session in enumerate(sessions, 1):
        try:
            kept = await _keep(memory, session.path, session.workspace or otherwise, omitted)
            if kept.damaged_lines:
                errors.append(_first_damage(session.path) or f"{session.path} was still being written.")
        except StoreError:
            raise
        except Exception as error:
            omitted[_UNREADABLE] += 1
            errors.append(_with_path(session.path, hook_log.cause_of(error)))
        else:
            changed += kept.changed
            omitted.update({_EXCLUDED: int(kept.is_excluded), _DAMAGED: kept.damaged_lines})
            if not kept.is_excluded:
                source = source_at(file_uri(session.path), "transcript", "user")
                sources.append(source.of(memory.store.access.person).id)
        progress("Reading", done, len(sessions))
    errors += (await extract_pending(memory, progress=progress)).problems

    async with observing(memory, None) as (db, view):
        beliefs, new = await merging.count_beliefs(db, view, sources, before)
        passages = sum([(await evidence.count_in_source(db, view, source))[1] for source in sources])
    return {
        "beliefs": beliefs,
        "new_beliefs": new,
        "passages": passages,
        "transcripts": len(sources),
        "changed": changed,
        "not_carried": not_carried(omitted),
        "failed": [{"error": error} for error in errors],
    }


async def _keep(
    memory: Memory, path: str, workspace: Workspace | None, omitted: Counter[Omission]
) -> TranscriptOutcome:
    """Keep a transcript whatever its stamp says, since a harvest also stamps what it could not take."""
    stamp, uri = stamp_of(path), file_uri(path)
    async with memory.store.read() as db:
        left_out = {*left_out_of_capture(memory.settings), *(await corpus.bookmark(db, uri)).left_out.split()}
    if "transcripts" in left_out:
        omitted[_SWITCHED_OFF["transcripts"]] += 1
        return TranscriptOutcome(False)
    kept = await keep_transcript(memory, path, workspace, sorted(left_out))
    if not kept.is_excluded:
        omitted.update(omission for part, omission in _SWITCHED_OFF.items() if part in left_out)
        async with memory.store.locked() as db:
            await corpus.keep_file_stamp(db, uri, stamp)
    return kept


def _sessions_in(
    folder: str, omitted: Counter[Omission], errors: list[str], progress: Progress
) -> Sequence[_Session]:
    """Find a folder's transcripts, oldest first, and count its other files in `omitted`."""
    folder = os.path.abspath(folder)
    paths = [folder] if opencode.is_database(folder) else list(claude_projects.files_in(folder))
    omitted[_PACKED] = sum(path.endswith((".jsonl.zst", ".jsonl.gz")) for path in paths)
    omitted[_MEMORY] = sum(
        path.endswith(".md") and os.path.dirname(path).endswith("/memory") for path in paths
    )
    logs = [path for path in paths if path.lower().endswith(materials.LOG_SUFFIXES)]
    sessions = []
    for path in filter(opencode.is_database, paths):
        try:
            sessions += _sessions_in_database(path)
        except InputError as error:
            omitted[_UNREADABLE] += 1
            errors.append(str(error))
    for done, path in enumerate(logs, 1):
        try:
            if detect(text := _head_text(path)) == "transcript":
                sessions.append(_session(path, text))
            elif damage := _damage_in(text, path):
                raise InputError(damage)
            else:
                omitted[_OTHER] += 1
        except InputError as error:
            omitted[_UNREADABLE] += 1
            errors.append(str(error))
        progress("Looking", done, len(logs))
    return sorted(sessions)


def _sessions_in_database(database: str) -> list[_Session]:
    heads = ((path, opencode.head_of(path)) for path in opencode.sessions_in(database))
    return sorted(
        _Session(
            head["created"] / 1000, modified_at(path), path, claude_projects.workspace_of(head["directory"])
        )
        for path, head in heads
    )


def _session(path: str, text: str) -> _Session:
    own = place = _head_of(path, text)
    # A subagent may have run in a worktree or a subfolder, but it worked for its session.
    if os.path.isfile(parent := claude_projects.parent_transcript(path)):
        with suppress(InputError):
            place = theirs if (theirs := _head_of(parent, _head_text(parent))).cwd else own
    try:
        workspace = claude_projects.workspace_of(place.cwd, place.remote) if place.cwd else None
    except InputError as error:
        raise InputError(f'{path} is damaged in its "cwd". {error}') from error
    except (OSError, ValueError) as error:
        raise InputError(f'{path} is damaged: its "cwd" cannot be the path of a folder.') from error
    return _Session(own.began or modified_at(path) / 1e9, modified_at(path), path, workspace)


def _head_of(path: str, text: str) -> SessionHead:
    head = read_session_head(text)
    if not head.cwd:
        opening = transcript_in(read_lines(text))
        head = head._replace(cwd=adapter_of(opening.client).completed(opening, path).cwd or "")
    return head if head.cwd else read_session_head(_whole_text(path))


def _head_text(path: str) -> str:
    return decode_transcript(read_head(path).lstrip(b"\0"), path)


def _whole_text(path: str) -> str:
    return decode_transcript(read_input(path, materials.MAX_FILE_BYTES).lstrip(b"\0"), path)


def _first_damage(path: str) -> str:
    return _damage_in(_whole_text(path), path)


def _damage_in(text: str, path: str) -> str:
    return next(
        (f"{path}, line {number}: {problem}." for number, _, problem in read_lines(text) if problem), ""
    )


def _with_path(path: str, cause: str) -> str:
    return cause if path in cause else f"{path}: {cause}"
