"""Reading the sessions that were queued while learning was on. What fails is tried again later."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.learning.dialogue import PROMPTS_PER_CALL
from particles_mcp.domain.llm.calls import Route
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.state import hook_log, notices
from particles_mcp.service.beliefs.reconcile import reconcile_pending
from particles_mcp.service.core.config import load_settings
from particles_mcp.service.core.exclusions import sendable
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.model_run import ModelRun
from particles_mcp.service.core.observer import observing
from particles_mcp.service.enrichment.learning import read_part, reader_of, trouble_key
from particles_mcp.service.enrichment.proposing import ExtractionCounts, no_counts
from particles_mcp.service.enrichment.session_parts import SessionPart, parts_of
from particles_mcp.store.facts import sessions
from particles_mcp.store.facts.model_proposals import Talk
from particles_mcp.store.indexes import unread_sessions
from particles_mcp.store.indexes.unread_sessions import UnreadSession

_HELD_UP = "Learning is held up, and will try again. Nothing is lost."
_RETRY_SECONDS = 900
_MAX_ATTEMPTS = 4
"""For a session whose calls are turned down, or paid for in vain. A logout or a cap is waited out."""


async def read_queued(run: ModelRun, *, only_due: bool) -> ExtractionCounts:
    """Read the queued sessions, oldest first. One is due when it ends, is compacted or has long been idle."""
    store, counts = run.memory.store, no_counts()
    out_of_reach: dict[Route, str] = {}
    for queued in await _to_read(run.memory, only_due=only_due):
        # A long queue takes minutes, in which the user may switch learning off.
        if not load_settings(run.memory.home)[0].learning.enabled:
            break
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


async def queued_parts(memory: Memory) -> list[SessionPart]:
    return [part for queued in await _queue(memory) for part in (await _left_of(memory, queued))[0]]


async def _to_read(memory: Memory, *, only_due: bool) -> list[UnreadSession]:
    """Return the sessions to read now, in the order of their last prompts.

    Those that wait out an outage go along with any that is due, which may lift a rule of theirs.
    """
    queue, now = await _queue(memory), memory.store.clock()
    if only_due:
        any_is_due = any(queued.due <= now for queued in queue)
        queue = [queued for queued in queue if any_is_due and queued.due <= now + _RETRY_SECONDS]
    async with observing(memory, None) as (db, view):
        last = {queued: await sessions.latest(db, view, queued.session, "prompt", 1) for queued in queue}
    return sorted(queue, key=lambda queued: [prompt.date for prompt in last[queued]])


async def _attempts_after_reading(
    run: ModelRun, queued: UnreadSession, counts: ExtractionCounts, out_of_reach: dict[Route, str]
) -> int | None:
    """Read a session. Return how often the model has now failed on it, or None if nothing is left to read."""
    parts, route = await _left_of(run.memory, queued)
    if not route:
        return None
    # One client's logout or limit says nothing about another's.
    run.stopped = out_of_reach.get(route, "")
    for part in parts:
        outcome = "held up" if run.stopped else await read_part(run, part, counts)
        if outcome != "read":
            out_of_reach |= {route: run.stopped} if run.stopped else {}
            attempts = queued.attempts + (outcome == "failed")
            _tell(run, route, queued.session, is_given_up=attempts >= _MAX_ATTEMPTS)
            return attempts
    return None


async def _left_of(memory: Memory, queued: UnreadSession) -> tuple[list[SessionPart], Route | None]:
    """Return a session's unread parts and, if there are any, who would read them."""
    async with observing(memory, None) as (db, view):
        view = await sendable(memory.settings, db, view)
        # A model may have failed for want of room, so each attempt gives it less at once.
        parts = await parts_of(db, view, Talk(queued.session), PROMPTS_PER_CALL // 3**queued.attempts)
    return parts, reader_of(memory.settings, parts[0].client) if parts else None


def _tell(run: ModelRun, route: Route, session: str, *, is_given_up: bool) -> None:
    """Leave the user a notice of why a session was not read."""
    memory, why = run.memory, run.stopped or f"A call failed: {run.last_failure}."
    if is_given_up:
        handle = memory.store.handle
        again = "particles learn" + ("" if handle == DEFAULT_STORE else f" --store {handle}")
        said = f"Learning gave up on session {session[:13]} after {_MAX_ATTEMPTS} tries. {why}"
        notices.leave(memory.home, f"given up {session}", f"{said} To try again, in its project: {again}")
    else:
        # After its first sentence a cause may quote a time or a request's id, which is new each time.
        notices.leave(
            memory.home, trouble_key(memory, route), f"{_HELD_UP} {why}", cause=why.partition(". ")[0]
        )


@contextmanager
def telling_errors(memory: Memory) -> Iterator[None]:
    """Tell the user of an error that is no reader's fault, such as a route that config leaves unfinished."""
    try:
        yield
    except Exception as error:
        why = hook_log.cause_of(error)
        notices.leave(memory.home, trouble_key(memory, None), f"{_HELD_UP} {why}", cause=why)
        raise
    notices.withdraw(memory.home, trouble_key(memory, None))


class LearningReply(TypedDict):
    enabled: bool
    waiting: int
    """Sessions."""
    troubles: list[str]


async def learning_status(memory: Memory) -> LearningReply:
    """Say whether learning is on, how many sessions wait, and what stands in their way."""
    enabled, queue = memory.settings.learning.enabled, await _queue(memory)
    try:
        routes = [route for queued in queue if (route := (await _left_of(memory, queued))[1])]
    except InputError as error:
        return {"enabled": enabled, "waiting": len(queue), "troubles": [str(error)]}
    troubles = {notices.standing(memory.home, trouble_key(memory, route)) for route in {None, *routes}}
    return {"enabled": enabled, "waiting": len(routes), "troubles": sorted(troubles - {""}) if routes else []}


def in_words(status: LearningReply) -> str:
    if not status["enabled"]:
        return "off. To have a model read each finished session: particles init --learn"
    if not status["waiting"]:
        return "on, and no session waits"
    why = " ".join(status["troubles"]) or "A session is read when it ends, or has long been idle."
    return f"on, with {counted(status['waiting'], 'session')} waiting. {why} To read now: particles extract"


async def _queue(memory: Memory) -> list[UnreadSession]:
    async with memory.store.read() as db:
        return await unread_sessions.waiting(db) if memory.settings.learning.enabled else []
