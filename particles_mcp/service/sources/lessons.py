"""Drawing lessons, validations and playbooks from timelines, with no model."""

from collections.abc import Sequence

from particles_mcp.domain.activity import lessons, playbooks
from particles_mcp.domain.core.errors import StoreError
from particles_mcp.domain.core.evidence import Draft
from particles_mcp.domain.core.ids import belief_id
from particles_mcp.domain.core.lifecycle import RETIRED_ON_PURPOSE, Reading
from particles_mcp.domain.core.projects import UNATTRIBUTED
from particles_mcp.domain.core.timeline import TimelineEntry
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY, Instant
from particles_mcp.host.state import hook_log
from particles_mcp.service.beliefs.retiring import retire
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.sources.revising import record_drafts
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.facts import corpus, evidence, sessions, timeline

_RECENT_ACTIVITY = 2_000
_LEFT = "for upkeep: "
"""Marks a queued session whose playbooks are still to be found, which reads the whole project's activity."""


async def learn_pending(memory: Memory) -> None:
    """Learn from each queued session. Call it after extraction, since a lesson can span transcripts."""
    async with memory.store.read() as db:
        waiting = await timeline.unlearnt(db)
    for scope, session in waiting:
        if memory.leaves_upkeep and session.startswith(_LEFT):
            continue
        try:
            async with memory.store.write("particles", "learn") as tx:
                since = await timeline.take_unlearnt(tx.db, scope, session)
                if since is not None and scope != UNATTRIBUTED:
                    await _learn(memory, tx, scope, session.removeprefix(_LEFT), since)
        except StoreError:
            raise
        except Exception as error:
            # One session must not hold up all that comes after it. It stays queued.
            entry = {"event": "learn", "session_id": session[:64], "error": hook_log.cause_of(error)}
            hook_log.log_work(memory.home, entry)


async def _learn(memory: Memory, tx: Transaction, scope: str, session: str, since: Instant) -> None:
    view, propose = View.of_the_record(tx.number, (scope,)), memory.settings.review.harvested
    results = await sessions.results_since(tx.db, view, session, since, lessons.REACH)
    validations = lessons.validations_in(results)
    await timeline.add_validations(
        tx, (validation for validation in validations if validation.check.date >= since)
    )

    if any(result.command and result.outcome == "failed" for result in results):
        await _draw_lessons(tx, scope, results, since, propose=propose)
    if not any(result.command and result.date >= since for result in results):
        return
    if memory.leaves_upkeep:
        await timeline.queue_unlearnt(tx.db, scope, [(_LEFT + session, since)])
        return
    activity = await sessions.project_activity(tx.db, view, results[-1].date, _RECENT_ACTIVITY)
    for playbook in playbooks.playbooks_in(activity):
        if playbook.last_seen.session == session and playbook.last_seen.date >= since:
            draft = playbooks.playbook_draft(playbook)
            if await _infer(tx, scope, playbook.last_seen, draft, propose=propose) and not propose:
                await _replace_variants(tx, view, playbook, draft.evidence.item)


async def _draw_lessons(
    tx: Transaction, scope: str, results: Sequence[TimelineEntry], since: Instant, *, propose: bool
) -> None:
    """Store each lesson, unless its failure has already taught one, even in other words."""
    view = View.of_the_record(tx.number, (scope,))
    calls = await sessions.latest(tx.db, view, results[-1].session, "call", len(results) + lessons.REACH)
    texts = {call.call: call.text for call in await sessions.with_text(tx.db, calls)}
    drawn = {
        lesson.failure.passage or lesson.failure.id: lesson
        for lesson in lessons.lessons_in(results, texts, since)
    }
    held = await evidence.found_in(tx.db, view, list(drawn))
    # An upgrade makes the old lessons stale, so that they are drawn again.
    taught = {stored.evidence.passage for stored in held if stored.status != "PROVENANCE_STALE"}
    for lesson in (lesson for passage, lesson in drawn.items() if passage not in taught):
        met = await evidence.labelled(tx.db, view, "error", lessons.quoted_complaint(lesson))
        is_told = bool(await evidence.label_names(tx.db, met, "tag"))
        # One trap says it for all the files in which the error recurs.
        if not is_told and any(stored.evidence.session != lesson.failure.session for stored in met):
            lesson = lesson._replace(is_trap=True)
        await _infer(tx, scope, lesson.failure, lessons.lesson_draft(lesson), propose=propose)


async def _infer(tx: Transaction, scope: str, seen_in: TimelineEntry, draft: Draft, *, propose: bool) -> bool:
    """Store a lesson or a playbook and return True, unless it was once retired on purpose."""
    held = await evidence.of_items(tx.db, View.of_the_record(tx.number, (scope,)), [draft.evidence.item])
    if any(stored.status in RETIRED_ON_PURPOSE for stored in held):
        return False
    reading = Reading(await corpus.source(tx.db, seen_in.source), [scope], is_harvest=False)
    await record_drafts(tx, reading, seen_in.snapshot, [draft], propose=propose)
    return True


async def _replace_variants(
    tx: Transaction, view: View, playbook: playbooks.Playbook, successor: str
) -> None:
    variants = {belief_id(playbooks.playbook_text(commands)) for commands in playbook.replaces} - {successor}
    held = await evidence.of_items(tx.db, view, list(variants))
    replaced = (
        stored.id for stored in held if stored.status == "ACTIVE" and stored.evidence.author == OBSERVED_BY
    )
    await retire(tx, replaced, "Another routine does the same work.", successor)
