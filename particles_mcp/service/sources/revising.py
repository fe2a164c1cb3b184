"""Storing what a source was found to say, against what the store already holds."""

from particles_mcp.domain.core.evidence import OLD_WORDING, Draft, StoredEvidence
from particles_mcp.domain.core.lifecycle import RETIRED_ON_PURPOSE, Reading, Revision, dated_as_before, revise
from particles_mcp.domain.core.personal import with_privacy
from particles_mcp.domain.core.sources import LOGS
from particles_mcp.domain.core.view import View
from particles_mcp.domain.extraction.drafts import ending_as_before, without_forgotten
from particles_mcp.domain.llm.proposals import with_proposals
from particles_mcp.domain.secrets.redact import only_gave_a_secret
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lookup import person_of
from particles_mcp.store.facts import (
    corpus,
    elsewhere,
    erasures,
    events,
    evidence,
    model_proposals,
    spellings,
    writes,
)
from particles_mcp.store.whole import selecting
from particles_mcp.store.whole.personal import place_of


async def record_drafts(
    tx: Transaction, reading: Reading, snapshot: int, drafts: list[Draft], *, propose: bool
) -> None:
    """Store a snapshot's drafts as evidence, and retire what its source no longer says.

    With `propose`, new beliefs wait for review.
    """
    source, person = reading.source, await person_of(tx.db, reading.source.id)
    view = View.of_the_record(tx.number)._replace(person=person)
    if proposals := await model_proposals.for_source(tx.db, source, reading.scopes):
        drafts = with_proposals(drafts, proposals, is_log=source.type in LOGS)
    eraser = await erasures.of_source(tx.db, source)
    drafts = [
        draft
        for draft in eraser.allowed(await spellings.with_ids(tx.db, drafts))
        if not (draft.evidence.kind and only_gave_a_secret(draft.content))
    ]
    own = [] if source.type in LOGS else await evidence.of_sources(tx.db, view, [source.id], status=None)
    if own and (forgotten := await selecting.forgotten_in(tx.db, source.id)):
        drafts = without_forgotten(drafts, forgotten, {stored.evidence.item for stored in own})
    drafts = ending_as_before(drafts, own)
    items = {draft.evidence.item for draft in drafts}
    held = [
        stored
        for stored in await evidence.of_items(tx.db, view, list(items))
        # In a team, what one person's agent retired does not bar another's word.
        if stored.person == person or stored.by == "user" or stored.status not in RETIRED_ON_PURPOSE
    ]
    if source.type not in (*LOGS, "memory_file"):
        held = await _without_retracted_sources(tx, held, source.id)
    held += [stored for stored in own if stored.evidence.item not in items]
    if source.type in LOGS and source.type != "claims":
        start = await evidence.next_position(tx.db, source.id)
        drafts = _with_positions(drafts, held, source.id, start)

    if source.type == "memory_file" and reading.is_harvest:
        drafts = dated_as_before(
            source, drafts, (stored for stored in held if stored.evidence.scope in reading.scopes)
        )

    revision = revise(reading, with_privacy(await place_of(tx.db, source, snapshot), drafts), held)
    numbers = await writes.add_evidence(tx, snapshot, revision.added)
    added = zip(numbers, revision.added, strict=True)
    if propose:
        believed = {
            (stored.evidence.item, stored.evidence.scope) for stored in held if stored.status == "ACTIVE"
        }
        believed |= {(stored.evidence.item, reading.scopes[0]) for stored in revision.replaced}
        new = (
            n
            for n, draft in added
            if draft.evidence.kind and (draft.evidence.item, draft.evidence.scope) not in believed
        )
        await writes.change_status(tx, new, "PROPOSED", "Harvested beliefs wait for review.")
    for bar, draft in revision.barred:
        barred = await writes.add_evidence(tx, snapshot, [draft])
        await writes.change_status(
            tx, barred, bar.status, "It was retired before this was read.", bar.successor
        )
    await writes.move(tx, snapshot, revision.moved)
    await writes.add_labels(tx, revision.kept)
    await writes.change_status(
        tx, (stored.id for stored in revision.replaced), "REPLACED", "It was read anew."
    )
    reason = "A new version of its source dropped it."
    await writes.change_status(
        tx, await _dropped_here(tx, snapshot, revision, numbers), "PROVENANCE_STALE", reason
    )


async def _dropped_here(tx: Transaction, snapshot: int, revision: Revision, added: list[int]) -> set[int]:
    """Return the dropped evidence to retire: only what the same machine's file had said."""
    dropped = {stored.id for stored in revision.dropped} - await _still_quoted(tx, snapshot, revision.dropped)
    imported = await elsewhere.among(tx.db, dropped)
    if await elsewhere.has_snapshot(tx.db, snapshot):
        await elsewhere.mark(tx.db, added)
        return imported
    await elsewhere.unmark(tx.db, (stored.id for stored, _ in revision.kept))
    return dropped - imported


async def _still_quoted(tx: Transaction, snapshot: int, dropped: list[StoredEvidence]) -> set[int]:
    """Return the beliefs in an earlier release's wording whose lines the document still has."""
    if not (marked := await evidence.label_names(tx.db, dropped, OLD_WORDING.type)):
        return set()
    text = (await corpus.get_snapshot(tx.db, snapshot))[1].text
    return {stored.id for stored in dropped if stored.id in marked and stored.evidence.quote in text}


async def _without_retracted_sources(
    tx: Transaction, held: list[StoredEvidence], source: str
) -> list[StoredEvidence]:
    """Leave out what was retracted with another whole document, which may be this file before a move."""
    others = (
        stored.id
        for stored in held
        if stored.status == "RETRACTED"
        and stored.evidence.source != source
        and stored.source_type not in LOGS
    )
    changes = await events.last_changes(tx.db, others)
    harmless = {change.evidence for change in changes if change.action == "retract source"}
    return [stored for stored in held if stored.id not in harmless]


def _with_positions(drafts: list[Draft], held: list[StoredEvidence], source: str, start: int) -> list[Draft]:
    """Give each new passage its position in the source, counting from `start`."""
    own = (stored.evidence for stored in held if stored.evidence.source == source)
    positions = {own_evidence.item: own_evidence.position for own_evidence in own if not own_evidence.kind}
    numbered = []
    for draft in drafts:
        if not draft.evidence.kind:
            if (item := draft.evidence.item) not in positions:
                positions[item], start = start, start + 1
            draft = draft._replace(evidence=draft.evidence._replace(position=positions[item]))
        numbered.append(draft)
    return numbered
