"""One cycle for a file with a projected region: harvest it, render the region, fold, and save.

A line stays folded only while the region shows all that it says. Each cycle starts from the file with
every line put back, so one that the region has no room for returns by itself.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.ids import belief_id
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.view import Reader, View
from particles_mcp.domain.intake import region
from particles_mcp.formats.memory_files import folding
from particles_mcp.formats.memory_files.archive import ArchiveEntry
from particles_mcp.formats.memory_files.foldable import FoldablePiece
from particles_mcp.formats.memory_files.folding import Segment
from particles_mcp.formats.settings.manifest import Manifest
from particles_mcp.host.clients import claude_code, shared_file
from particles_mcp.host.clients.projections import Target
from particles_mcp.host.clients.shared_file import ATTEMPTS
from particles_mcp.host.files.basics import file_uri, modified_at, with_tilde
from particles_mcp.host.repository import committing
from particles_mcp.service.beliefs.corrections import supersede
from particles_mcp.service.beliefs.recording import Assertion
from particles_mcp.service.beliefs.requests import Request, grant, grant_requests
from particles_mcp.service.beliefs.retiring import retire_or_contest
from particles_mcp.service.core.checkout import checkout_of
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Caller, Memory
from particles_mcp.service.core.narrowing import narrowed
from particles_mcp.service.core.observer import (
    Observer,
    observe_session,
    project_of,
    recognise,
    scopes_seen_by,
    view_within,
)
from particles_mcp.service.projection.bullets import Layout, LoadLimit, Start, choose_bullets, lay_out
from particles_mcp.service.projection.folded_lines import EntryBeliefs, beliefs_of, find_folded_entries
from particles_mcp.service.projection.projected_file import (
    ProjectedFile,
    ProjectionReply,
    archive_states_all,
    harvest,
    purge_filter,
    read_projected,
    save,
)
from particles_mcp.service.projection.public_files import public_observer
from particles_mcp.service.recall.digest import session_reader
from particles_mcp.service.sources import materials
from particles_mcp.store.facts import evidence, model_proposals

_MEMORY_LIMIT = LoadLimit(claude_code.INDEX_LINES, 2 * claude_code.INDEX_CHARS, "utf-16-le")
_RULE_FILE_LIMIT = LoadLimit(10**6, 32_768, "utf-8")
"""Codex's, for AGENTS.md."""


class Cycle(NamedTuple):
    memory: Memory
    target: Target
    workspace: Workspace
    """That of the session, which for a shared memory directory is not always the target's."""
    manifest: Manifest
    folds: bool
    is_public: bool = False
    """Whether a repository tracks the file, or could."""


async def run_cycle(cycle: Cycle) -> ProjectionReply:
    """Bring the file's region up to date. Raise InputError if something stands in the way."""
    memory, target = cycle.memory, cycle.target
    with target.lock(memory.home):
        shared_file.rescue(target.file, target.backup(memory.home))
        for _ in range(ATTEMPTS):
            current = read_projected(memory, target)
            shared_file.require_writable(target.file)
            await harvest(memory, target._replace(workspace=cycle.workspace))
            await _take_rewordings(cycle, current)
            await _take_deletions(cycle, current)
            if reply := await _fold_and_save(cycle, current):
                return reply
    raise InputError(f"{target.file} was left untouched: it kept changing. The next cycle will try again.")


async def _take_rewordings(cycle: Cycle, current: ProjectedFile) -> None:
    """Let each bullet that was reworded replace its belief, as far as a memory file may."""
    memory, caller, reason = cycle.memory, Caller("agent", cycle.workspace), "Its bullet was reworded."
    for line, belief in current.split.edited.items():
        if not (content := current.notes.stated_on(line)) or (successor := belief_id(content)) == belief:
            continue
        async with memory.store.write("agent", "supersede") as tx:
            scope = await project_of(tx, cycle.workspace)
            both = await load_beliefs(
                memory, tx.db, await view_within(tx, caller, scope), [belief, successor]
            )
            if (statuses := [known.status for known in both]) == ["ACTIVE", "ACTIVE"]:
                await retire_or_contest(tx, caller, scope, both[0].standing, reason, successor)
        if statuses == ["ACTIVE", "SUPERSEDED"]:
            # It was changed back, which a harvest alone does not believe.
            with suppress(InputError):
                await supersede(memory, caller, belief, Assertion(content), reason)
        await grant_requests(memory, belief, cycle.workspace)


async def _take_deletions(cycle: Cycle, current: ProjectedFile) -> None:
    """Retract the belief of a deleted bullet if the user has spoken of it. Otherwise the bullet returns."""
    if not (deleted := region.deleted_from(current.file.text)):
        return
    async with cycle.memory.store.read() as db:
        project, _ = await recognise(db, cycle.workspace)
    edited_at = modified_at(current.file.path) / 1e9
    for belief in deleted if project else ():
        request = Request(belief, None, project or "", edited_at, may_be_unnamed=len(deleted) == 1)
        await grant(cycle.memory.as_owner(), request, cycle.workspace)


async def _fold_and_save(cycle: Cycle, current: ProjectedFile) -> ProjectionReply | None:
    """Render the region, fold what it shows, and save. None if the file has changed since it was read."""
    memory, target, file = cycle.memory, cycle.target, current.file
    observer = await _observer(cycle)
    absent = await find_folded_entries(
        memory, target, file.text, from_elsewhere=target.is_memory and not cycle.is_public
    )
    absent, pieces = _within_reach(current, absent), await _foldable_pieces(cycle, current)
    while True:
        segments = current.unfolded(absent, pieces)
        stated_by = {segment: absent[segment.entry] for segment in segments if segment.entry in absent}
        stated_by |= {folding.segment_of(current.split, piece): stated for piece, stated in pieces.items()}
        layout = await _layout(cycle, current, observer, segments, stated_by)
        left, entries = folding.fold(segments, layout.folded)
        new = [piece for piece in pieces if folding.segment_of(current.split, piece) in layout.folded]
        if not (staying := current.notes.needed_in_place(new) if archive_states_all(entries, new) else new):
            break
        pieces = {piece: stated for piece, stated in pieces.items() if piece not in staying}

    after = folding.text_of(left, _render(cycle, current, observer, layout), file.line_end)
    if not await save(memory, target._replace(workspace=cycle.workspace), current, after, entries):
        return None
    reply = ProjectionReply(file=file.path, observer=observer.as_json(), changed=after != file.text)
    reply |= {"beliefs": len(layout.bullets), "folded": sum(len(piece.lines) for piece in new)}
    git = memory.settings.agent_memory.projection.git
    if reply["changed"] and target.is_memory and git.enabled:
        message = region.describe_change(file.text, after, run=observer.view.tx)
        reply["committed"] = committing.commit(os.path.dirname(file.path), message, git)
    return reply


def _within_reach(
    current: ProjectedFile, absent: dict[ArchiveEntry, EntryBeliefs]
) -> dict[ArchiveEntry, EntryBeliefs]:
    """Leave out other machines' lines if they would push this file's own past what the client loads."""
    lines = region.lines_of(folding.text_of(current.unfolded(absent), [], current.file.line_end))
    if _MEMORY_LIMIT.reach(lines) == len(lines):
        return absent
    return {entry: stated for entry, stated in absent.items() if not stated.is_from_elsewhere}


async def _observer(cycle: Cycle) -> Observer:
    if cycle.is_public:
        return await public_observer(cycle.memory, cycle.workspace)
    observer = await observe_session(cycle.memory, cycle.workspace)
    if cycle.target.is_shared and observer.name:
        return Observer(observer.view._replace(scopes=scopes_seen_by(None)), None)
    return observer


async def _foldable_pieces(cycle: Cycle, current: ProjectedFile) -> dict[FoldablePiece, EntryBeliefs]:
    """Return the file's own pieces that could be folded now, with the beliefs that each states."""
    if not (cycle.folds and current.has_region):
        return {}
    without_purged = await purge_filter(cycle.memory, current.file)
    texts = {piece: folding.segment_of(current.split, piece).text for piece in current.notes.foldable()}
    async with cycle.memory.store.read() as db:
        proposals = await model_proposals.for_source(db, materials.memory_file_at(current.file.path))
        return {
            piece: EntryBeliefs(await beliefs_of(db, piece.statements, proposals))
            for piece, text in texts.items()
            if without_purged(text) == text
        }


async def _layout(
    cycle: Cycle,
    current: ProjectedFile,
    observer: Observer,
    segments: list[Segment],
    stated_by: dict[Segment, EntryBeliefs],
) -> Layout:
    may_fold = cycle.target.is_memory and not cycle.is_public
    needs = {
        segment: stated.beliefs
        for segment, stated in stated_by.items()
        if (may_fold and stated.can_be_shown) or (stated.retired and not stated.beliefs)
    }
    in_file = await _stated_in(cycle, observer, {file_uri(current.file.path): claude_code.WHOLE_FILE})
    in_file = in_file.union(
        map(belief_id, current.notes.statements), *(stated.beliefs for stated in stated_by.values())
    ).difference(*needs.values())
    beside = _loaded_beside(cycle)
    known = in_file.union(beside.projected, await _stated_in(cycle, observer, beside.loaded))
    # Putting these back would bring a retired sentence with them, or a heading that the user has deleted.
    pinned = {
        belief
        for segment in needs
        if stated_by[segment].retired or segment.is_homeless
        for belief in needs[segment]
    }
    asker = cycle.workspace if observer.name else None
    choices = []
    if current.has_region:
        own = {file_uri(file.path): claude_code.WHOLE_FILE for file in (current.file, current.archive)}
        start = Start(
            beside._replace(loaded={**beside.loaded, **own}),
            set().union(*needs.values()),
            cycle.target.is_memory,
        )
        choices = await choose_bullets(
            cycle.memory, await _view_for_region(cycle, observer), asker, cycle.manifest, known, pinned, start
        )
    limit = _MEMORY_LIMIT if cycle.target.is_memory else _RULE_FILE_LIMIT
    return lay_out(
        segments, needs, choices, cycle.manifest, limit, partial(_render, cycle, current, observer)
    )


async def _view_for_region(cycle: Cycle, observer: Observer) -> View:
    checkout = await checkout_of(cycle.memory, cycle.workspace)
    if cycle.target.is_memory:
        # Every worktree loads this one file, whatever branch it is on.
        checkout = checkout._replace(settled=[])
    async with cycle.memory.store.read() as db:
        return await narrowed(db, observer.view, checkout, at=[])


def _loaded_beside(cycle: Cycle) -> Reader:
    """Describe the rule files that Claude Code loads together with a MEMORY.md."""
    if not cycle.target.is_memory:
        return Reader()
    return session_reader(claude_code.loaded_rule_files(cycle.workspace.path, cycle.workspace))


async def _stated_in(cycle: Cycle, observer: Observer, files: Mapping[str, int]) -> set[str]:
    view = observer.view._replace(person="")
    async with cycle.memory.store.read() as db:
        return {item for uri, line in files.items() for item in await evidence.stated_in(db, view, uri, line)}


def _render(cycle: Cycle, current: ProjectedFile, observer: Observer, layout: Layout) -> list[str]:
    if not current.has_region:
        return []
    manifest = with_tilde(cycle.target.manifest_path(cycle.memory.home))
    lines = region.render_region(cycle.manifest.name, manifest, observer.description, layout.bullets)
    if layout.folded and not cycle.is_public:
        lines.append(region.pointer_to(with_tilde(current.archive.path)))
    return [line + current.file.line_end for line in lines]
