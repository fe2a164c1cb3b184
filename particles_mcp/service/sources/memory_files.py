"""Harvesting a project's memory files and rule files, and noticing those that were deleted."""

import os
from collections.abc import Callable, Iterable

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.view import View
from particles_mcp.host.clients import claude_code
from particles_mcp.host.clients.confinement import leads_out
from particles_mcp.host.files.basics import file_uri, stamp_of
from particles_mcp.host.repository.workspace import git_directory
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import project_of
from particles_mcp.service.sources import materials, rule_files
from particles_mcp.service.sources.adopt import adopt_memory_folder
from particles_mcp.service.sources.deposit import keep
from particles_mcp.service.sources.off_record import is_withheld
from particles_mcp.service.sources.refresh import refresh_if_enabled
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.facts import corpus, elsewhere, evidence, tracking, writes
from particles_mcp.store.facts.tracking import Absence
from particles_mcp.store.indexes import jobs


async def harvest_memory_folder(
    memory: Memory, folder: str, workspace: Workspace | None, ending: str | None = None
) -> tuple[int, list[str]]:
    """Keep a folder's changed memory files. Return how many changed, and the errors of the unreadable.

    With no workspace they are unattributed. `ending` names the end of a session, when files that are gone
    count as missed.

    """
    if leads_out(folder):
        return 0, [f"{folder} was not read, since a link in a project leads it out of that project."]
    present = materials.files_under(folder, materials.MARKDOWN)
    # A directory with nothing left in it was wiped or is not mounted, and says nothing about any one file.
    if ending and present:
        await note_absences(memory, folder, ending)
    if workspace:
        await adopt_memory_folder(memory, folder, workspace)
    files = await changed_files(memory, present)
    # Which of its lines are index lines depends on the other files.
    if files and (index := os.path.join(folder, claude_code.INDEX_FILE)) in present:
        files = list(dict.fromkeys([*files, index]))
    return await _keep_files(memory, files, workspace)


async def harvest_files(memory: Memory, paths: Iterable[str], workspace: Workspace) -> tuple[int, list[str]]:
    """Keep these memory files if they have changed. Return how many had, and the errors."""
    return await _keep_files(memory, await changed_files(memory, paths), workspace)


async def _keep_files(
    memory: Memory, files: Iterable[str], workspace: Workspace | None
) -> tuple[int, list[str]]:
    changed, problems = 0, []
    for path in files:
        try:
            material = materials.read_file(path, "memory_file")
            # Even the name of a note that was written off the record may tell.
            if not material.text.strip() and is_withheld(memory.home, path):
                continue
            async with memory.store.write("particles", "harvest") as tx:
                changed += await keep(tx, material, await project_of(tx, workspace) if workspace else None)
        except InputError as error:
            problems.append(str(error))
    return changed, problems


async def follow_rule_files(memory: Memory, workspace: Workspace) -> tuple[dict[str, int], list[str]]:
    """Sync this project's rule files and refresh all tracked ones. Return nonzero counts, and errors."""
    checkout = next(filter(git_directory, (workspace.path, workspace.checkout)), "")
    found = rule_files.resolve(memory.settings, checkout or workspace.path, only=workspace)
    synced = await rule_files.register(memory, found, asked=False)
    checked = await refresh_if_enabled(memory)
    counts = {
        "rule_files": synced["registered"] + synced["changed"],
        "rule_files_truncated": synced["truncated"],
        "refreshed": checked["changed"],
    }
    errors = [file["error"] for file in synced["files"] if "error" in file]
    errors += [file["error"] for file in checked["sources"] if "error" in file]
    return {key: count for key, count in counts.items() if count}, list(dict.fromkeys(errors))


async def changed_files(
    memory: Memory, paths: Iterable[str], stamp: Callable[[str], str] = stamp_of
) -> list[str]:
    """Return the paths whose size or time differs from when they were last read."""
    uris = {path: file_uri(path) for path in paths}
    async with memory.store.read() as db:
        known = await corpus.file_stamps(db, uris.values())
    return [path for path, uri in uris.items() if stamp(path) not in ("", known.get(uri))]


async def note_absences(memory: Memory, folder: str, harvest: str) -> None:
    """Note which of a folder's files are gone. Repeating the same `harvest` does not count twice."""
    async with memory.store.write("particles", "harvest") as tx:
        for source in await tracking.memory_files_under(tx.db, file_uri(folder)):
            # One that came with an import may never have been on this machine.
            if await corpus.file_stamp(tx.db, source.uri) is not None:
                await note_presence(
                    tx, source.id, harvest, is_there=os.path.lexists(materials.path_of(source))
                )


async def note_presence(tx: Transaction, source: str, harvest: str, *, is_there: bool) -> None:
    """Retire a memory file's beliefs once two harvests have missed it, and restore them if it returns."""
    absence = await tracking.absence(tx.db, source)
    if is_there:
        if absence:
            await _bring_back(tx, source, absence)
            await tracking.note_presence(tx, source, "back", harvest)
    elif not absence:
        await tracking.note_presence(tx, source, "missed", harvest)
    # An extraction that waits would bring its beliefs back, so then a later harvest retires them.
    elif absence.state == "missed" and absence.harvest != harvest and not await jobs.waiting(tx.db, source):
        await _retire(tx, source)
        await tracking.note_presence(tx, source, "gone", harvest)


async def _retire(tx: Transaction, source: str) -> None:
    stated = await evidence.of_sources(tx.db, View.of_the_record(tx.number), [source])
    own = {stored.id for stored in stated if not stored.evidence.cited}
    own -= await elsewhere.among(tx.db, own)
    await writes.change_status(tx, own, "PROVENANCE_STALE", "Its memory file was deleted.")


async def _bring_back(tx: Transaction, source: str, absence: Absence) -> None:
    """Reactivate what was retired with the file, and not what an earlier edit had dropped."""
    stale = await evidence.of_sources(tx.db, View.of_the_record(tx.number), [source], "PROVENANCE_STALE")
    await writes.reactivate(
        tx, [stored for stored in stale if stored.since == absence.since], "Its memory file came back."
    )
