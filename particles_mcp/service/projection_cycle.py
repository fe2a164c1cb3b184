"""One cycle for a file with a projected region: harvest it, render the region, fold, and splice.

The steps are ordered so that a crash after any of them loses no line and retires no belief.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from particles_mcp.domain import region
from particles_mcp.domain.dates import day
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.ids import belief_id
from particles_mcp.domain.model_claims import as_worded
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.region import Split
from particles_mcp.domain.vocabulary import Json
from particles_mcp.formats import archive
from particles_mcp.formats.foldable import Notes, Piece
from particles_mcp.formats.manifest import Manifest
from particles_mcp.harness import claude_code, memory_git, shared_file
from particles_mcp.harness.files import with_tilde, write_atomically
from particles_mcp.harness.projections import Target
from particles_mcp.harness.shared_file import ATTEMPTS, SharedFile, read_shared
from particles_mcp.service import materials
from particles_mcp.service.beliefs import load_beliefs
from particles_mcp.service.corrections import supersede
from particles_mcp.service.digest import subagent_reader
from particles_mcp.service.extract import extract_pending
from particles_mcp.service.harvest_files import harvest_files, harvest_memory_folder
from particles_mcp.service.memory import Caller, Memory
from particles_mcp.service.observer import Observer, observe_session, project_of, scopes_seen_by, view_within
from particles_mcp.service.region_beliefs import choose
from particles_mcp.service.region_layout import Layout, LoadLimit, lay_out
from particles_mcp.service.stating import Assertion, retire
from particles_mcp.store import erasures, evidence, jobs, model_claims

_MEMORY_LIMIT = LoadLimit(claude_code.INDEX_LINES, 2 * claude_code.INDEX_CHARS, "utf-16-le")
_RULE_FILE_LIMIT = LoadLimit(10**6, 32_768, "utf-8")
"""Codex's, for AGENTS.md."""


class Cycle(NamedTuple):
    memory: Memory
    target: Target
    workspace: Workspace
    manifest: Manifest
    folds: bool


class _Page(NamedTuple):
    """The file and its archive, as one attempt found them."""

    file: SharedFile
    split: Split
    notes: Notes
    archived: SharedFile


async def run_cycle(cycle: Cycle) -> Json | None:
    """None when the file has no region. What stands in the way is an InputError."""
    target, home = cycle.target, cycle.memory.home
    with target.lock(home):
        shared_file.rescue(target.file, target.backup(home))
        for _ in range(ATTEMPTS):
            if not (page := _read(cycle)):
                return None
            shared_file.require_writable(target.file)
            await _harvest(cycle)
            await _take_rewordings(cycle, page)
            if reply := await _splice(cycle, page):
                return reply
    raise InputError(f"{target.file} was left untouched: it kept changing. The next cycle will try again.")


async def purged_from(memory: Memory, path: str) -> Callable[[str], str]:
    """The user's file may still hold what was purged, but our copies of its lines must not."""
    source = materials.memory_file_at(path)
    async with memory.store.read() as db:
        return partial((await erasures.of_source(db, source)).document, source)


def _read(cycle: Cycle) -> _Page | None:
    file, folder = read_shared(cycle.target.file), os.path.dirname(cycle.target.file)
    if not (split := region.split_at_region(file.text, file.path)):
        return None
    others = materials.files_under(folder, materials.MARKDOWN) if cycle.target.is_memory else []
    topics = [os.path.relpath(path, folder) for path in others if path != file.path]
    text = "".join(split.lines).replace("\r\n", "\n").replace("\r", " ")
    notes = Notes(materials.admitted_document(text), topics)
    return _Page(file, split, notes, read_shared(cycle.target.archive(cycle.memory.home)))


async def _harvest(cycle: Cycle) -> None:
    """The archive comes first, so that a folded belief is never without evidence."""
    memory, file, archived = cycle.memory, cycle.target.file, cycle.target.archive(cycle.memory.home)
    if not cycle.target.is_memory:
        return
    _, problems = await harvest_files(memory, [archived], cycle.workspace)
    _, unread = await harvest_memory_folder(memory, os.path.dirname(file), cycle.workspace)
    problems += [problem for problem in unread if file in problem]
    await extract_pending(memory)
    async with memory.store.read() as db:
        for path in (file, archived):
            if await jobs.waiting(db, materials.memory_file_at(path).id):
                problems.append(f"The extraction of {path} failed.")
    if problems:
        raise InputError(f"{file} could not be harvested, so its region stays as it is. {problems[0]}")


async def _take_rewordings(cycle: Cycle, page: _Page) -> None:
    """A bullet that was reworded replaces its belief, as far as a memory file may."""
    memory, caller, reason = cycle.memory, Caller("agent", cycle.workspace), "Its bullet was reworded."
    for line, belief in page.split.edited.items():
        if not (content := page.notes.stated_on(line)) or (successor := belief_id(content)) == belief:
            continue
        async with memory.store.write("agent", "supersede") as tx:
            scope = await project_of(tx, cycle.workspace)
            both = await load_beliefs(
                memory, tx.db, await view_within(tx, caller, scope), [belief, successor]
            )
            if (statuses := [one.status for one in both]) == ["ACTIVE", "ACTIVE"]:
                await retire(tx, caller, scope, both[0].standing, reason, successor)
        if statuses == ["ACTIVE", "SUPERSEDED"]:
            # It was changed back, which a harvest alone does not believe.
            with suppress(InputError):
                await supersede(memory, caller, belief, Assertion(content), reason)


async def _splice(cycle: Cycle, page: _Page) -> Json | None:
    """None when someone else has written to the file since it was read."""
    memory, target, (file, split, _, archived) = cycle.memory, cycle.target, page
    observer = await observe_session(memory, cycle.workspace)
    if target.is_shared and observer.name:
        observer = Observer(observer.view._replace(scopes=scopes_seen_by(None)), None)
    layout = await _safe_layout(cycle, page, observer)
    left, added = archive.fold(split.lines, layout.folded, archived.text, day(observer.view.now))
    at = left.index(split.lines[split.at])
    after = "".join([*left[:at], *_render(cycle, page, observer, layout), *left[at + 1 :]])
    reply = {"file": file.path, "observer": observer.as_json(), "changed": after != file.text}
    reply |= {"beliefs": len(layout.bullets), "folded": sum(len(piece.lines) for piece in layout.folded)}
    if after == file.text:
        return reply

    without_purged = await purged_from(memory, file.path)
    if added:
        write_atomically(
            archived.path, "\n".join(filter(None, [archived.text, without_purged(added)])).encode()
        )
        await _harvest(cycle)
    if layout.folded and not _archive_states(cycle, layout.folded):
        return await _splice(cycle._replace(folds=False), page._replace(archived=read_shared(archived.path)))
    if not shared_file.replace(file, after, target.backup(memory.home), without_purged):
        if added:
            # The file still has those lines, and the next attempt may find them in other company.
            write_atomically(archived.path, without_purged(archived.text).encode())
        return None
    await _harvest(cycle)
    shared_file.rescue(file.path, target.backup(memory.home))
    if target.is_memory and (git := memory.settings.agent_memory.projection.git).enabled:
        message = region.describe_change(file.text, after, run=observer.view.tx)
        reply["committed"] = memory_git.commit(os.path.dirname(file.path), message, git)
    return reply


def _archive_states(cycle: Cycle, pieces: list[Piece]) -> bool:
    """Otherwise taking the lines out would retire their beliefs."""
    archived = read_shared(cycle.target.archive(cycle.memory.home)).text.replace("\r\n", "\n")
    stated = Notes(materials.admitted_document(archived), ()).beliefs
    return all(piece.beliefs <= stated for piece in pieces)


async def _safe_layout(cycle: Cycle, page: _Page, observer: Observer) -> Layout:
    """One whose folding leaves the rest of the file reading as it did."""
    notes = page.notes
    source = materials.memory_file_at(page.file.path)
    async with cycle.memory.store.read() as db:
        claims = await model_claims.for_source(db, source)
        stated = set(await evidence.stated_in(db, observer.view, source.uri, claude_code.WHOLE_FILE))
    pieces = [
        piece._replace(shown_as=as_worded(piece.beliefs, claims))
        for piece in (notes.foldable() if cycle.folds else ())
    ]
    stated = notes.beliefs | stated.intersection(claim.id for claim in claims)
    while (layout := await _layout(cycle, page, observer, pieces, stated)).folded:
        if notes.reads_the_same_without(layout.folded):
            break
        harmful = [piece for piece in layout.folded if not notes.reads_the_same_without([piece])]
        pieces = [piece for piece in pieces if piece not in (harmful or layout.folded)]
    return layout


async def _layout(
    cycle: Cycle, page: _Page, observer: Observer, pieces: list[Piece], stated: set[str]
) -> Layout:
    known = stated - {belief for piece in pieces for belief in piece.shown_as}
    if cycle.target.is_memory:
        # Claude Code loads the rule files beside it.
        rules = subagent_reader(claude_code.loaded_files(cycle.workspace.path, cycle.workspace))
        known.update(rules.projected)
        async with cycle.memory.store.read() as db:
            for uri, line in rules.loaded.items():
                known.update(await evidence.stated_in(db, observer.view, uri, line))
    asker = cycle.workspace if observer.name else None
    choices = await choose(cycle.memory, observer.view, asker, cycle.manifest, known)
    limit = _MEMORY_LIMIT if cycle.target.is_memory else _RULE_FILE_LIMIT
    return lay_out(
        page.split, choices, pieces, cycle.manifest, limit, lambda one: _render(cycle, page, observer, one)
    )


def _render(cycle: Cycle, page: _Page, observer: Observer, layout: Layout) -> list[str]:
    manifest = with_tilde(cycle.target.manifest_path(cycle.memory.home))
    lines = region.render_region(cycle.manifest.name, manifest, observer.description, layout.bullets)
    if layout.folded or page.archived.text:
        lines.append(region.pointer_to(with_tilde(page.archived.path)))
    return [line + page.file.line_end for line in lines]
