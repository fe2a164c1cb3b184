"""Upkeep: the work that keeps a store current and calls no model. `_run` holds its steps, in order."""

from collections.abc import Collection, Sequence
from typing import Literal, TypedDict, cast, get_args

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import Noted, with_note
from particles_mcp.host.files.basics import modified_at, write_atomically
from particles_mcp.service.capture.harvest import drain_spool
from particles_mcp.service.core.memory import Memory, Progress, unreported
from particles_mcp.service.core.vectors import embed_backlog, search_note
from particles_mcp.service.projection.projected_file import ProjectionReply
from particles_mcp.service.projection.regions import project_each, targets_of
from particles_mcp.service.review.drift import check_drift
from particles_mcp.service.search.status import PendingReply, status
from particles_mcp.service.sharing.read import read_every_tree, read_trees
from particles_mcp.service.sources.extract import extract_pending, reread_pending
from particles_mcp.service.sources.history import read_histories
from particles_mcp.service.sources.refresh import refresh_if_enabled
from particles_mcp.service.team.delivery import deliver
from particles_mcp.store.indexes import jobs, vectors

UpkeepStep = Literal[
    "harvest", "refresh", "trees", "extract", "reread", "history", "drift", "embed", "project", "deliver"
]
_ALL_STEPS: frozenset[UpkeepStep] = frozenset(get_args(UpkeepStep))


class FailedExtraction(TypedDict):
    uri: str
    attempts: int
    error: str


class UpkeepCounts(TypedDict, total=False):
    """What upkeep did. The keys about delivery are there only for a member of a team."""

    sessions: int
    refreshed: int
    extracted: int
    commits: int
    embedded: int
    delivered: int
    not_delivered: str
    delivery_failed: str


class UpkeepReply(UpkeepCounts, Noted):
    not_refreshed: list[str]
    failures: list[FailedExtraction]
    projections: list[ProjectionReply]


class SyncReply(UpkeepCounts):
    beliefs: int
    pending: PendingReply
    spool: dict[str, int]


async def catch_up(memory: Memory, progress: Progress) -> UpkeepReply:
    """Finish all pending work, even what a worker has begun. For `extract` and consolidation."""
    # Only a loaded model knows its revision, and so which vectors are its own.
    embedder = memory.embedder if memory.embedder and not await memory.embedder.unavailable() else None
    reply = await _run(memory, _ALL_STEPS, progress, thorough=True)
    async with memory.store.read() as db:
        reply["failures"] = [
            {"uri": uri, "attempts": tries, "error": error} for uri, tries, error in await jobs.failures(db)
        ]
    if embedder:
        async with memory.store.locked() as db:
            await vectors.drop_other_models(db, embedder.model)
    return with_note(reply, await search_note(memory))


async def sync(memory: Memory, workspace: Workspace | None) -> SyncReply:
    """Catch up for an agent's `memory_sync`. It is told only counts, since the work is every project's."""
    counts = {}
    # An engine has no spool, and takes no part in its members' files.
    if not memory.store.access.person:
        done = await _run(memory.as_owner(), _ALL_STEPS - {"project"}, only=[workspace])
        counts = {key: value for key, value in done.items() if key in UpkeepCounts.__annotations__}
    now = await status(memory, workspace)
    return {
        **cast(UpkeepCounts, counts),
        "beliefs": now["beliefs"],
        "pending": now["pending"],
        "spool": now["spool"],
    }


async def read_in_pending(memory: Memory) -> None:
    """Store what sessions and tracked files have said, without the slow work."""
    await _run(memory, {"harvest", "refresh", "extract"})


async def tidy_if_due(memory: Memory) -> None:
    """Do the worker's periodic upkeep for every project, so that nobody needs cron."""
    marker = memory.home.path("upkeep", memory.store.handle)
    last = modified_at(marker) / 1e9
    if last and 0 <= memory.store.clock() - last < memory.settings.consolidation.min_interval_hours * 3_600:
        return
    write_atomically(marker, b"")
    # The first harvest has just done all there is to do.
    if last:
        # The worker takes these steps after every turn.
        await _run(memory, _ALL_STEPS - {"harvest", "reread", "embed", "deliver"})


async def _run(
    memory: Memory,
    steps: Collection[UpkeepStep],
    progress: Progress = unreported,
    *,
    only: Sequence[Workspace | None] = (),
    thorough: bool = False,
) -> UpkeepReply:
    """Take the chosen steps. `only` limits those that look at a checkout to these workspaces.

    Only a `thorough` run waits for another process's vectors, and folds lines out of MEMORY.md: an
    agent in another project may be editing that file.
    """
    done: UpkeepReply = {
        "sessions": 0,
        "refreshed": 0,
        "not_refreshed": [],
        "extracted": 0,
        "commits": 0,
        "embedded": 0,
        "failures": [],
        "projections": [],
    }
    if "harvest" in steps:
        done["sessions"] = await drain_spool(memory)
    if "refresh" in steps:
        checked = await refresh_if_enabled(memory)
        done["refreshed"] = checked["changed"]
        done["not_refreshed"] += [source["error"] for source in checked["sources"] if "error" in source]
    if "trees" in steps:
        _, unread = await (read_trees(memory, only) if only else read_every_tree(memory))
        done["not_refreshed"] += unread
    if "extract" in steps:
        done["extracted"] = (await extract_pending(memory, progress=progress)).done
    if "reread" in steps:
        await reread_pending(memory, progress=progress)
    if "history" in steps:
        done["commits"] = await read_histories(memory, only)
    if "drift" in steps:
        for workspace in only or [None]:
            await check_drift(memory, workspace)
    if "embed" in steps:
        done["embedded"] = await embed_backlog(memory, progress, wait=thorough)
    if "project" in steps:
        done["projections"] = await project_each(memory, targets_of(memory), fold=thorough)
        # Projecting a file also reads it in.
        if "embed" in steps and any(projection["changed"] for projection in done["projections"]):
            done["embedded"] += await embed_backlog(memory, progress, wait=thorough)
    if "deliver" in steps and memory.engine_url:
        done = {**done, **await deliver(memory)}
    return done
