"""Reading a project's git history: one source, with a passage for each commit message that explains.

A commit is read once some checkout has it at HEAD, and stands while a local branch of any clone reaches it.
So switching branches retires nothing.
"""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.sources import HISTORY_TAG, HISTORY_URI, Details, Snapshot
from particles_mcp.domain.core.statements import Turn
from particles_mcp.domain.core.view import View
from particles_mcp.domain.extraction.commits import commit_draft, commit_record, explaining, reverted
from particles_mcp.domain.intake.admit import source_at
from particles_mcp.formats.interchange.snapshots import erased, read_turns, write_records
from particles_mcp.host.clients.plugin import has_another_store
from particles_mcp.host.repository import commits
from particles_mcp.host.repository.workspace import (
    branch_of,
    git_directory,
    identify,
    is_among,
    is_no_project,
)
from particles_mcp.host.state import off_record
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import project_of, recognise
from particles_mcp.store.db.database import Transaction, batches
from particles_mcp.store.db.lens import last_transaction
from particles_mcp.store.facts import corpus, erasures, evidence, projects, writes

_COMMITS_PER_WRITE = 200
"""This bounds how long other writers wait."""


async def read_history(memory: Memory, workspace: Workspace | None) -> int:
    """Follow a checkout's history, if a branch has moved. Return how many commit messages were new."""
    if workspace and _may_read(memory, workspace):
        # Without git, or in a damaged repository, what is stored stays as it is.
        with suppress(OSError, ValueError):
            return await _follow(memory, workspace)
    return 0


async def read_histories(memory: Memory, only: Sequence[Workspace | None]) -> int:
    """Follow these checkouts or, given none, the working directory's and each that the store knows."""
    async with memory.store.read() as db:
        known = [seen.checkout for _, seen in await projects.aliases(db)]
    workspaces = only or dict.fromkeys(map(identify, [*filter(git_directory, dict.fromkeys(known)), "."]))
    return sum([await read_history(memory, workspace) for workspace in workspaces])


def _may_read(memory: Memory, workspace: Workspace) -> bool:
    return bool(git_directory(workspace.checkout)) and not (
        memory.read_only
        or is_no_project(workspace.checkout)
        or is_among(memory.settings.capture.exclude_projects, workspace.path, workspace.worktree)
        or has_another_store(workspace, memory.store.handle)
    )


async def _follow(memory: Memory, workspace: Workspace) -> int:
    settings, root = memory.settings.git_history, workspace.checkout
    limit = settings.max_commits if settings.enabled else 0
    tips = await asyncio.to_thread(commits.tips, root) if limit else ""
    key, stamp = f"{HISTORY_URI}#{checksum(*workspace)[:24]}", checksum(tips, str(limit))
    async with memory.store.read() as db:
        if await corpus.file_stamp(db, key) == stamp:
            return 0
        project, _ = await recognise(db, workspace)
        view = View.of_the_record(await last_transaction(db), (project or "",))
        held = _of_commits(await evidence.labelled(db, view, "tag", [HISTORY_TAG]))
        others = {seen.checkout for owner, seen in await projects.aliases(db) if owner == project} - {root}
    hashes = {stored.evidence.session for stored in held}
    gone, records = await asyncio.to_thread(_compare, root, others, hashes, limit) if limit else (hashes, [])
    pauses = off_record.periods(memory.home, workspace.path)
    # Git counts in whole seconds.
    records = [
        new for new in records if not any(int(start) <= (new.date or 0) < end for start, end in pauses)
    ]
    if gone:
        reason = "Its commit was reverted, or is on no branch." if limit else "Git history was switched off."
        async with memory.store.write("particles", "history") as tx:
            numbers = (stored.id for stored in held if stored.evidence.session in gone)
            await writes.change_status(tx, numbers, "PROVENANCE_STALE", reason)
    added = 0
    for batch in batches(records, _COMMITS_PER_WRITE):
        async with memory.store.write("particles", "history") as tx:
            added += await _keep(tx, await project_of(tx, workspace), batch)
    async with memory.store.locked(durable=False) as db:
        await corpus.keep_file_stamp(db, key, stamp)
    return added


def _compare(root: str, others: Iterable[str], held: set[str], limit: int) -> tuple[set[str], list[Turn]]:
    """Return the `held` commits that no longer stand, and a record of each new one, oldest first."""
    latest = commits.latest(root, limit)
    checkouts = [root, *filter(_is_readable, others)]
    # A revert counts wherever it is, or a branch that lacks it would bring the commit back.
    clones = {git_directory(checkout): checkout for checkout in reversed(checkouts)}.values()
    undone = set().union(*(reverted(commits.latest(clone, limit, on_any_branch=True)) for clone in clones))
    gone = held - {commit.hash for commit in latest}
    for checkout in checkouts:
        gone -= commits.on_a_branch(checkout, gone) if gone else set()
    new = explaining([commit for commit in latest if commit.hash not in held and commit.hash not in undone])
    files, unmerged = (commits.files_of(root, new), commits.unmerged(root, limit)) if new else ({}, set())
    branch = branch_of(root)
    records = [
        commit_record(commit, files.get(commit.hash, ()), branch if commit.hash in unmerged else "")
        for commit in reversed(new)
    ]
    return gone | (held & undone), records


def _is_readable(checkout: str) -> bool:
    """Whether another checkout can have a say. One that is damaged must not hold up the rest."""
    try:
        return bool(git_directory(checkout) and commits.tips(checkout))
    except OSError:
        return False


async def _keep(tx: Transaction, project: str, records: Sequence[Turn]) -> int:
    """Store the messages that the project lacks. One that was forgotten or purged stays out."""
    source = source_at(f"{HISTORY_URI}{project}", "history", "inferred")
    eraser = await erasures.of_source(tx.db, source)
    new = {record.key: record for record in records if not eraser.drops(source, record)}
    for stored in await evidence.of_items(tx.db, View.of_the_record(tx.number, (project,)), list(new)):
        if stored.status != "PROVENANCE_STALE":
            new.pop(stored.evidence.item, None)
    _, _, last_line = await corpus.latest(tx.db, source.id)
    text = write_records(
        record._replace(line=line, date=min(record.date or tx.at, tx.at))
        for line, record in enumerate(new.values(), last_line + 1)
    )
    whole = Snapshot(checksum(*new), last_line + 1, last_line + len(new), tx.at, Details(), text)
    snapshot = erased(source, whole, eraser)
    drafts = eraser.allowed([commit_draft(source, project, record) for record in read_turns(snapshot.text)])
    if drafts:
        await corpus.add_source(tx, source)
        await corpus.add_scope(tx, source.id, project)
        await writes.add_evidence(tx, await corpus.add_snapshot(tx, source.id, snapshot), drafts)
    return len(drafts)


def _of_commits(tagged: Collection[StoredEvidence]) -> list[StoredEvidence]:
    return [stored for stored in tagged if stored.source_type == "history" and not stored.evidence.kind]
