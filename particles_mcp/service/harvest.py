"""Harvesting what sessions leave behind: their transcripts and their project's memory files."""

import os
from collections.abc import Iterable

from particles_mcp.domain.errors import InputError, StoreError
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.vocabulary import Json, SourceType
from particles_mcp.harness import claude_code, hook_log
from particles_mcp.harness.files import file_uri, modified_at, names_in, stamp_of
from particles_mcp.harness.spool import EndedSession, Spool
from particles_mcp.harness.workspace import git_directory, identify
from particles_mcp.service import materials, rules
from particles_mcp.service.absences import note_absences
from particles_mcp.service.adopt import adopt_memory_folder
from particles_mcp.service.deposit import keep
from particles_mcp.service.digest import session_digest
from particles_mcp.service.drift import check_drift
from particles_mcp.service.extract import extract_pending
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import project_of
from particles_mcp.service.refresh import refresh_if_enabled
from particles_mcp.store import corpus


async def drain_spool(memory: Memory) -> int:
    """Harvest each waiting session, and say how many. Two processes may do this at once, harmlessly.

    An entry stays in the spool until its beliefs are stored, so a harvest that is killed is done again.
    """
    spool = Spool(memory.home, memory.store.handle)
    drained = 0
    for name in spool.waiting():
        if not (ended := spool.read(name)):
            continue
        entry: Json = {"event": "harvest", "store": memory.store.handle, "session_id": ended.session}
        try:
            entry |= await _harvest(memory, ended, name)
            spool.finish(name)
            drained += 1
            # A session that is starting waits for the spool, and must not wait for git as well.
            await check_drift(memory, ended.workspace)
            await session_digest(memory, ended.workspace, ended.loaded_files)
        except StoreError:
            raise
        except Exception as error:
            entry["error"] = hook_log.cause_of(error)
            spool.quarantine(name)
        hook_log.append(hook_log.worker_log(memory.home), entry)
    return drained


async def harvest_memory_folder(
    memory: Memory, folder: str, workspace: Workspace | None
) -> tuple[int, list[str]]:
    """How many files had changed, and why some could not be read. With no workspace they are unattributed."""
    if workspace:
        await adopt_memory_folder(memory, folder, workspace)
    files = await _changed(memory, materials.files_under(folder, materials.MARKDOWN))
    # Which of its lines are index lines depends on the other files.
    if files and os.path.isfile(index := os.path.join(folder, claude_code.INDEX_FILE)):
        files = list(dict.fromkeys([*files, index]))
    return await _harvest_files(memory, dict.fromkeys(files, workspace), "memory_file")


async def _harvest(memory: Memory, ended: EndedSession, name: str) -> Json:
    # A directory with nothing left in it was wiped or is not mounted, and says nothing about any one file.
    if materials.files_under(ended.memory_folder, materials.MARKDOWN):
        await note_absences(memory, ended.memory_folder, name)
    memory_files, problems = await harvest_memory_folder(memory, ended.memory_folder, ended.workspace)
    transcripts = 0
    if memory.settings.claude_code.harvest.transcripts:
        own = dict.fromkeys(await _changed(memory, [ended.transcript]), ended.workspace)
        transcripts, unread = await _harvest_files(
            memory, dict.fromkeys(await _missed(memory, ended)) | own, "transcript"
        )
        problems += unread
    followed, unread = await _follow_files(memory, ended.workspace)
    problems += unread
    extraction = await extract_pending(memory)
    outcome: Json = {
        "project": ended.workspace.path,
        "transcripts": transcripts,
        "memory_files": memory_files,
        **followed,
    }
    if extraction.failed:
        problems.append(f"Extraction failed for {extraction.failed} snapshots, which stay queued.")
    return outcome | ({"error": " ".join(problems[:3])} if problems else {})


async def _follow_files(memory: Memory, workspace: Workspace) -> tuple[Json, list[str]]:
    """Sync this project's rule files and refresh all tracked ones. Gives the counts that are not 0."""
    checkout = next(filter(git_directory, (workspace.path, workspace.worktree or workspace.path)), "")
    found = rules.resolve(memory.settings, checkout or workspace.path, only=workspace)
    synced = await rules.register(memory, found, asked=False)
    checked = await refresh_if_enabled(memory)
    counts = {
        "rule_files": synced["registered"] + synced["changed"],
        "rule_files_truncated": synced["truncated"],
        "refreshed": checked["changed"],
    }
    errors = (one["error"] for one in (*synced["files"], *checked["sources"]) if "error" in one)
    return {key: count for key, count in counts.items() if count}, list(dict.fromkeys(errors))


async def _missed(memory: Memory, ended: EndedSession) -> list[str]:
    """This project's newest transcripts that changed unseen, as after a crash. Oldest first."""
    folders = {claude_code.project_folder(path) for path in (ended.directory, ended.workspace.path)}
    folders |= {os.path.dirname(ended.transcript)} - {""}
    others = {os.path.join(folder, name) for folder in folders for name in names_in(folder, ".jsonl")}
    newest_first = sorted(await _changed(memory, others - {ended.transcript}), key=modified_at, reverse=True)
    return newest_first[: memory.settings.claude_code.harvest.catchup_limit][::-1]


async def _changed(memory: Memory, paths: Iterable[str]) -> list[str]:
    async with memory.store.read() as db:
        stamps = {path: stamp_of(path) for path in paths}
        return [
            path
            for path, stamp in stamps.items()
            if stamp and stamp != await corpus.file_stamp(db, file_uri(path))
        ]


async def _harvest_files(
    memory: Memory, files: dict[str, Workspace | None], source_type: SourceType
) -> tuple[int, list[str]]:
    """A transcript with no workspace of its own gets the one that it records."""
    changed, problems = 0, []
    for path, workspace in files.items():
        try:
            material = materials.read_file(path, source_type)
            workspace = workspace or (identify(material.cwd) if material.cwd else None)
            async with memory.store.write("particles", "harvest") as tx:
                project = await project_of(tx, workspace) if workspace else None
                changed += await keep(tx, material, project)
        except InputError as error:
            problems.append(str(error))
    return changed, problems
