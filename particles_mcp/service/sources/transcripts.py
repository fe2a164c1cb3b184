"""Keeping what is new in a session's transcript, and what only its hooks saw."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.activity.turns import without_parts
from particles_mcp.domain.core.errors import InputError, StoreError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.sources import Bookmark
from particles_mcp.domain.core.statements import Transcript, Turn
from particles_mcp.domain.core.timeline import HOOKS_URI, entry_of
from particles_mcp.domain.intake.admit import source_at
from particles_mcp.formats.interchange.any_transcript import reader_of, transcript_in
from particles_mcp.formats.plain.jsonl import Line, read_lines
from particles_mcp.formats.plain.text import decode_transcript
from particles_mcp.host.clients.claude_projects import workspace_of
from particles_mcp.host.clients.confinement import require_confined
from particles_mcp.host.clients.exclusions import was_excluded
from particles_mcp.host.files.basics import file_uri
from particles_mcp.host.files.reading import Growth, bookmark_in, read_growth
from particles_mcp.host.repository.workspace import DETACHED, branch_of, is_among
from particles_mcp.host.state import hook_log
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import project_of
from particles_mcp.service.sources import materials, opencode
from particles_mcp.service.sources.deposit import keep
from particles_mcp.service.sources.materials import Material
from particles_mcp.service.sources.memory_files import changed_files
from particles_mcp.service.sources.off_record import less_off_record, on_the_record
from particles_mcp.service.sources.opencode import modified_at, stamp_of
from particles_mcp.store.facts import corpus, timeline


class TranscriptOutcome(NamedTuple):
    changed: bool
    damaged_lines: int = 0
    is_excluded: bool = False


async def keep_transcripts(
    memory: Memory, files: Mapping[str, Workspace | None], left_out: Sequence[str]
) -> tuple[int, list[str]]:
    """Keep what is new in these transcripts. Return how many had any, and the errors.

    One with no workspace is not that of the session in hand. It belongs to the project that it records, and
    also keeps to the switches that its own session had.
    """
    changed, problems = 0, []
    for path in await changed_files(memory, files, stamp_of):
        stamp = stamp_of(path)
        branch = branch_of(workspace.checkout) if (workspace := files[path]) else ""
        try:
            changed += (await keep_transcript(memory, path, workspace, left_out, branch)).changed
        except StoreError:
            raise
        except Exception as error:
            problems.append(hook_log.cause_of(error))
        # Whatever came of it, it must not take another session's place in each catch-up.
        async with memory.store.locked() as db:
            await corpus.keep_file_stamp(db, file_uri(path), stamp)
    return changed, problems


async def keep_transcript(
    memory: Memory, path: str, workspace: Workspace | None, left_out: Sequence[str], branch: str = ""
) -> TranscriptOutcome:
    """Keep the turns after a transcript's bookmark, without the parts that are `left_out`.

    `branch` is theirs if the transcript names none, as it never does for a detached HEAD.
    """
    if was_excluded(memory.home, path):
        return TranscriptOutcome(False, is_excluded=True)
    require_confined(path)
    source = source_at(file_uri(path), "transcript", "user")
    async with memory.store.read() as db:
        last = await corpus.bookmark(db, source.uri)
    transcript, bookmark, continues = _read_from_bookmark(memory.home, path, last, workspace)
    source = source._replace(client=transcript.client)
    left_out = sorted({*left_out, *([] if workspace else last.left_out.split())})
    if branch.startswith(DETACHED) or (branch and not any(turn.branch for turn in transcript.turns)):
        placed = [turn._replace(branch=turn.branch or branch) for turn in transcript.turns]
        transcript = transcript._replace(turns=placed)
    # The two differ when the project has moved since.
    recorded = workspace_of(bookmark.cwd or "/")
    workspace = workspace or (recorded if bookmark.cwd else None)
    if workspace and is_among(
        memory.settings.capture.exclude_projects, workspace.path, os.path.realpath(bookmark.cwd or "/")
    ):
        return TranscriptOutcome(False, is_excluded=True)

    turns = materials.turns_within(
        [workspace or recorded, recorded], without_parts(transcript.turns, left_out)
    )
    if last.position and not (continues or turns):
        # It was rewritten, and its stored lines are out of date until a reading of the whole replaces them.
        bookmark = Bookmark()
    async with memory.store.write("particles", "harvest") as tx:
        if await corpus.bookmark(tx.db, source.uri) == last:
            await corpus.keep_bookmark(tx.db, source.uri, bookmark._replace(left_out=" ".join(left_out)))
            if "transcripts" in left_out:
                return TranscriptOutcome(False)
            material = Material(source, "", turns, modified_at(path) / 1e9, continues=continues)
            changed = await keep(tx, material, await project_of(tx, workspace) if workspace else None)
            return TranscriptOutcome(changed, transcript.skipped)
    # Another process has read on meanwhile.
    return await keep_transcript(memory, path, workspace, left_out, branch)


def _read_from_bookmark(
    home: Home, path: str, last: Bookmark, workspace: Workspace | None
) -> tuple[Transcript, Bookmark, bool]:
    """Return the added turns that may be kept, the next bookmark, and whether reading began at `last`."""
    if opencode.is_session(path):
        transcript, bookmark, continues = opencode.read_session(path, last)
        transcript = on_the_record(home, transcript, path, workspace.path if workspace else "")
        # What follows may still be off the record, which only a reading of the whole would know.
        bookmark = bookmark if transcript.open_line is None else Bookmark()
        return transcript, bookmark._replace(cwd=transcript.cwd or ""), continues
    if not os.path.isfile(path):
        raise InputError(f"{path} is not a regular file.")
    with open(path, "rb") as file:
        growth = read_growth(file, last, materials.MAX_FILE_BYTES)
        transcript = transcript_in(_lines(growth, path))
        transcript = on_the_record(
            home, transcript, path, growth.start.cwd, workspace.path if workspace else ""
        )
        bookmark = bookmark_in(file, growth, transcript.open_line)
    return (
        transcript,
        bookmark._replace(cwd=growth.start.cwd or transcript.cwd or ""),
        growth.start.position > 0,
    )


def _lines(growth: Growth, path: str) -> Iterator[Line]:
    # Except in Claude Code, only the first line says whose session it is.
    yield from (
        line for line in read_lines(decode_transcript(growth.first_line, path)) if reader_of(line.record)
    )
    for line in read_lines(decode_transcript(growth.data.lstrip(b"\0"), path)):
        yield line._replace(number=line.number + growth.start.line - 1)


async def keep_hook_turns(memory: Memory, session: Session, events: Sequence[Sequence[Turn]]) -> int:
    """Keep the turns that only the hooks saw. Return how many events merely repeated earlier ones."""
    source = source_at(HOOKS_URI + quote(session.id, safe=""), "transcript", "user", session.client)
    events = less_off_record(memory.home, session.transcript, events)
    told = [[(turn, entry_of(turn, source.id, 0, 0)) for turn in turns] for turns in events if turns]
    entries = [entry for pairs in told for _, entry in pairs]
    async with memory.store.write("particles", "harvest") as tx:
        project = await project_of(tx, session.workspace)
        in_transcript = await timeline.held_elsewhere(tx.db, source.id, [project], entries)
        seen = await timeline.held(tx.db, source.id, None, entries)
        repeats, new = 0, []
        for pairs in told:
            repeats += all(entry.id in seen for _, entry in pairs)
            new += [turn for turn, entry in pairs if entry.id not in seen and entry.id not in in_transcript]
            seen.update(entry.id for _, entry in pairs)
        if new:
            _, _, last_line = await corpus.latest(tx.db, source.id)
            turns = [turn._replace(line=line) for line, turn in enumerate(new, last_line + 1)]
            await keep(tx, Material(source, records=turns, continues=True), project)
    return repeats
