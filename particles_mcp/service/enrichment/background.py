"""Reading the sessions that were queued while learning was on. What fails is tried again later."""

from particles_mcp.domain.learning.dialogue import PROMPTS_PER_CALL
from particles_mcp.domain.llm.calls import Route
from particles_mcp.service.beliefs.reconcile import reconcile_pending
from particles_mcp.service.core.model_run import ModelRun
from particles_mcp.service.core.observer import observing
from particles_mcp.service.enrichment.learning import read_part, reader_of
from particles_mcp.service.enrichment.proposing import ExtractionCounts, no_counts
from particles_mcp.service.enrichment.session_parts import parts_of
from particles_mcp.store.facts.model_proposals import Talk
from particles_mcp.store.indexes import unread_sessions
from particles_mcp.store.indexes.unread_sessions import UnreadSession

_RETRY_SECONDS = 900
_MAX_ATTEMPTS = 4
"""For a session that the model answers wrongly. An outage, a logout or a cap is waited out for good."""


async def read_queued(run: ModelRun, *, only_due: bool) -> ExtractionCounts:
    """Read the queued sessions, oldest first. One is due when it ends, is compacted or has long been idle."""
    store, counts = run.memory.store, no_counts()
    out_of_reach: dict[Route, str] = {}
    async with store.read() as db:
        waiting = await unread_sessions.waiting(db) if run.memory.settings.learning.enabled else []
    for queued in (queued for queued in waiting if queued.due <= store.clock() or not only_due):
        attempts = await _attempts_after_reading(run, queued, counts, out_of_reach)
        async with store.locked() as db:
            if attempts is None or attempts >= _MAX_ATTEMPTS:
                await unread_sessions.finish(db, queued)
            else:
                later = store.clock() + _RETRY_SECONDS * 4**attempts
                await unread_sessions.put_off(db, UnreadSession(queued.session, later, attempts))
    run.stopped = " ".join(dict.fromkeys(out_of_reach.values()))
    if counts["dropped"]:
        run.summary["dropped"] = counts["dropped"]
    await reconcile_pending(run.memory)
    return counts


async def _attempts_after_reading(
    run: ModelRun, queued: UnreadSession, counts: ExtractionCounts, out_of_reach: dict[Route, str]
) -> int | None:
    """Read a session. Return how often the model has now failed on it, or None if nothing is left to read."""
    async with observing(run.memory, None) as (db, view):
        # A model may have failed for want of room, so each attempt gives it less at once.
        parts = await parts_of(db, view, Talk(queued.session), PROMPTS_PER_CALL // 3**queued.attempts)
    if not (parts and (route := reader_of(run.memory.settings, parts[0].client))):
        return None
    # One client's logout or limit says nothing about another's.
    run.stopped = out_of_reach.get(route, "")
    for part in parts:
        if run.stopped or not await read_part(run, part, counts):
            out_of_reach |= {route: run.stopped} if run.stopped else {}
            return queued.attempts + (not run.stopped)
    return None
