"""A change of mind: what each new turn of the user's does to their standing beliefs.

A plain reversal retires their own earlier words. Short of that, a remark that may change a belief is kept
with it until someone settles it. A question or a mere mention does nothing.
"""

from collections.abc import Sequence

from particles_mcp.domain.core.belief import USUAL_CONFIDENCE, Belief
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.feedback import REMARKS_TOLD
from particles_mcp.domain.core.lifecycle import yields_to_a_turn
from particles_mcp.domain.core.projects import UNATTRIBUTED
from particles_mcp.domain.core.sources import LOGS
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND
from particles_mcp.domain.remarks import judging
from particles_mcp.service.beliefs.bearings import Touched, last_word_on, touched_by, was_rewound
from particles_mcp.service.beliefs.recording import copy_as_citation
from particles_mcp.service.beliefs.requests import grant_requests, retire_for_user
from particles_mcp.service.beliefs.retiring import put_back
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing, scopes_seen_by
from particles_mcp.store.db.database import Connection, Transaction
from particles_mcp.store.facts import events, evidence, feedback, spellings, writes
from particles_mcp.store.indexes import hearing

_BATCH = 200
_MAX_BELIEFS = 2


async def hear_pending(memory: Memory) -> None:
    """Search each turn that waits against the beliefs that stood when it was said, oldest first."""
    memory, dates = memory.as_owner(), []
    while True:
        async with observing(memory, None) as (db, view):
            if not (waiting := await hearing.waiting(db, _BATCH)):
                break
            turns = await evidence.of_items(db, view, await hearing.opening_turns(db, waiting))
        for turn in sorted(turns, key=lambda turn: (turn.evidence.date, turn.id)):
            if turn.status == "ACTIVE" and turn.evidence.scope != UNATTRIBUTED:
                await _hear(memory, turn)
        async with memory.store.locked(durable=False) as db:
            await hearing.finish(db, waiting)
        dates += [turn.evidence.date for turn in turns]
    if dates:
        await grant_requests(memory, since=min(dates))


async def _hear(memory: Memory, turn: StoredEvidence) -> None:
    said = turn.evidence
    async with observing(memory, None) as (db, view):
        view = view._replace(scopes=scopes_seen_by(said.scope), person=turn.person)
        remarks = judging.remarks_in(await evidence.whole_turn(db, view, said.item))
        remarks = list(filter(judging.could_change_something, remarks))
        touched = await touched_by(memory, db, view, remarks, said.date)
        if touched := [found for found in touched if found.reversal or _is_worth_keeping(found)]:
            # "From now on" also opens a new rule, which seldom changes one that is only a little like it.
            rules = {stored.evidence.quote for stored in await evidence.found_in(db, view, [said.item])}
            touched = [
                found
                for found in touched
                if found.reversal or found.bearing.meant >= judging.ABOUT or found.bearing.remark not in rules
            ]
        if not touched or await was_rewound(db, turn):
            return
    for found in touched[:_MAX_BELIEFS]:
        is_plain = found.reversal and _may_retire(found.belief, turn) and not memory.settings.review.harvested
        actor, action = ("user", CHANGE_OF_MIND) if is_plain else ("particles", "remark")
        async with memory.store.write(actor, action) as tx:
            view = view._replace(tx=tx.number)
            # Another process may have heard the same turn meanwhile, or a purge have taken it.
            passage = await _passage_with(tx.db, view, turn, found.bearing.remark)
            beliefs = await load_beliefs(memory, tx.db, view, [found.belief.id])
            if not (
                passage and beliefs and beliefs[0].status == "ACTIVE" and last_word_on(beliefs[0]) < said.date
            ):
                continue
            # A retirement has its remark too, which says what turn to undo it with.
            await feedback.add_remark(tx, found.belief.id, passage.evidence.item, found.bearing.remark)
            if is_plain:
                await retire_for_user(tx, beliefs[0], await _successor(tx, view, passage, found))


async def unhear(tx: Transaction, view: View, passages: Sequence[str], session: str) -> None:
    """Undo what the passages of a rewound turn did: bring back what they retired, and drop their remarks."""
    reason = "The user rewound the turn that changed their mind."
    heard = await feedback.remarks_from(tx.db, passages)
    for stored in await evidence.of_items(tx.db, view, list({passage for _, passage, _ in heard})):
        if stored.evidence.session == session and stored.status == "ACTIVE":
            for number in (number for _, passage, number in heard if passage == stored.evidence.item):
                await put_back(tx, await events.changed_in(tx.db, number), reason)
            # A remark is told only while its passage is in view.
            await writes.change_status(tx, [stored.id], "PROVENANCE_STALE", reason)


def _is_worth_keeping(found: Touched) -> bool:
    """Only a belief's last remarks are told, and a doubtful one must not push out a true one."""
    has_room = len(found.belief.marks.remarks) < REMARKS_TOLD
    return found.bearing.may_change and (has_room or found.bearing.score >= judging.VERY_LIKELY)


def _may_retire(belief: Belief, turn: StoredEvidence) -> bool:
    """A file that the user keeps is theirs to edit, so only what they said themselves goes unasked."""
    own = [stored for stored in belief.standing if stored.evidence.origin == "user"]
    is_said = all(stored.source_type in (*LOGS, "assertion") for stored in own)
    return bool(own) and is_said and yields_to_a_turn(belief, turn.evidence.scope, turn.person)


async def _passage_with(
    db: Connection, view: View, turn: StoredEvidence, words: str
) -> StoredEvidence | None:
    passages = await evidence.of_items(db, view, await hearing.passages_of(db, turn.id))
    return next((passage for passage in passages if words in passage.content), None)


async def _successor(tx: Transaction, view: View, passage: StoredEvidence, found: Touched) -> str | None:
    """Return the belief that the reversal states. If it names a new value, that must not be lost."""
    sentence = found.reversal or ""
    for stored in await evidence.found_in(tx.db, view, [passage.evidence.item]):
        if stored.status == "ACTIVE" and stored.evidence.quote in found.bearing.remark:
            return stored.evidence.item
    if not judging.names_beyond(sentence, found.belief.content):
        return None
    item = await spellings.id_for(tx.db, sentence)
    stated = passage.evidence._replace(
        item=item, kind=found.belief.kind, confidence=USUAL_CONFIDENCE, quote=sentence, position=None
    )
    await copy_as_citation(tx, passage, sentence, stated)
    return item
