"""Having a model read past sessions: those in the store, and those that only the clients still have."""

from collections.abc import Callable
from typing import NamedTuple

from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace
from particles_mcp.domain.core.replies import Failure
from particles_mcp.domain.core.settings import overridden
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.service.capture.upkeep import catch_up
from particles_mcp.service.core.exclusions import sendable
from particles_mcp.service.core.memory import Memory, Progress
from particles_mcp.service.core.model_run import model_run
from particles_mcp.service.core.observer import observing
from particles_mcp.service.enrichment.estimate import Work, estimate
from particles_mcp.service.enrichment.learning import read_parts, reader_of
from particles_mcp.service.enrichment.passes import ModelReport, outcome
from particles_mcp.service.enrichment.proposing import no_counts
from particles_mcp.service.enrichment.session_parts import SessionPart, unread_parts
from particles_mcp.service.transfer.import_sessions import import_from_clients
from particles_mcp.service.transfer.importing import scratch_copy


class Past(NamedTuple):
    """Which sessions to read: a project's or all, those since a time, and the newest so many."""

    workspace: Workspace | None
    since: Instant = 0
    limit: int | None = None


class LearnReply(ModelReport):
    """The sessions that there are to read, with the estimate and, once they are read, the report."""

    sessions: int
    past_limit: int
    without_reader: int
    failed: list[Failure]


async def preview(memory: Memory, past: Past, progress: Progress) -> LearnReply:
    """Work out what `learn` would read, on a copy of the store."""
    async with scratch_copy(_through_clients(memory)) as scratch:
        return (await _gather(scratch, past, progress))[1]


async def learn(
    memory: Memory, past: Past, announce: Callable[[LearnReply], None], progress: Progress
) -> LearnReply:
    """Read the sessions, oldest first. To call this is to have the user's consent to their clients."""
    counts = no_counts()
    async with model_run(_through_clients(memory), "model extraction", progress) as run:
        parts, reading = await _gather(run.memory, past, progress)
        announce(reading)
        await read_parts(run, parts, counts)
    await catch_up(memory, progress)
    return {**reading, "model_extraction": counts, **outcome(run)}


def _through_clients(memory: Memory) -> Memory:
    return memory._replace(settings=overridden(memory.settings, {"learning": {"enabled": True}}))


async def _gather(memory: Memory, past: Past, progress: Progress) -> tuple[list[SessionPart], LearnReply]:
    """Bring in the clients' transcripts, and choose the parts to read."""
    imported = await import_from_clients(memory, past.workspace, past.since, progress)
    async with observing(memory, past.workspace) as (db, view):
        unread = [
            part
            for part in await unread_parts(db, await sendable(memory.settings, db, view))
            if part.source.type == "transcript"
            and part.turns[-1].date >= past.since
            and not (past.workspace and part.scope in (GLOBAL, UNBOUND))
        ]
    readable = [part for part in unread if reader_of(memory.settings, part.client)]
    newest_first = list(dict.fromkeys(part.session for part in reversed(readable)))
    chosen = set(newest_first[: past.limit])
    parts = [part for part in readable if part.session in chosen]
    return parts, {
        "sessions": len(chosen),
        "past_limit": len(newest_first) - len(chosen),
        "without_reader": len({part.session for part in unread}) - len(newest_first),
        "estimate": estimate(memory.settings, Work(parts, through_clients=True)),
        "failed": imported["failed"],
    }
