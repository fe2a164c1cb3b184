"""Putting what today's rules find in a stored text in the place of what an earlier release found there."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.evidence import OLD_WORDING, Draft, StoredEvidence
from particles_mcp.domain.core.lifecycle import RETIRED_ON_PURPOSE, Reading, in_scope
from particles_mcp.domain.core.sources import LOGS, Source
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY
from particles_mcp.domain.extraction.succession import predecessors
from particles_mcp.service.core.loading import marks_of
from particles_mcp.service.sources.revising import record_drafts
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lens import widened_by
from particles_mcp.store.db.lookup import person_of
from particles_mcp.store.facts import corpus, elsewhere, evidence, model_proposals, spellings, writes
from particles_mcp.store.indexes import rereadings

_STANDING = ("ACTIVE", "PROPOSED")


class Found(NamedTuple):
    """What today's rules find in one snapshot."""

    snapshot: int
    drafts: list[Draft]


class _Placed(NamedTuple):
    """A draft in one scope, and the old evidence of that scope whose words it has."""

    snapshot: int
    draft: Draft
    earlier: list[StoredEvidence]


async def record_again(tx: Transaction, source: Source, found: Sequence[Found], *, propose: bool) -> None:
    """Replace a source's beliefs, and leave its passages be. `propose` holds those that are wholly new."""
    view = View.of_the_record(tx.number)._replace(person=await person_of(tx.db, source.id))
    own = await evidence.of_sources(tx.db, view, [source.id], status=None)
    # Another program worded these beliefs, and the user chose to import them.
    if any(label.key.startswith("linkedparticles:") for label in await evidence.labels_of(tx.db, own)):
        return
    own = [stored for stored in own if stored.status != "PROVENANCE_STALE" and not stored.evidence.cited]
    # Playbooks stay, and lessons are drawn again from the timeline.
    inferred = [stored for stored in own if stored.evidence.kind and stored.evidence.author == OBSERVED_BY]
    old = [stored for stored in own if stored.evidence.kind and stored.evidence.author != OBSERVED_BY]
    widened = set(await widened_by(tx.db, tx.number))
    fixed = widened | await _fixed(tx, source, old, found[-1].snapshot)

    placed = [
        new
        for new in await _placed(tx, found, old, [stored for stored in own if not stored.evidence.kind])
        if fixed.isdisjoint([new.draft.evidence.item, *(stored.evidence.item for stored in new.earlier)])
    ]
    stands = await _store(tx, source, placed, propose=propose)
    heirs = {stored.id: new.draft.evidence.item for new in reversed(stands) for stored in new.earlier}
    for new in stands:
        for item in {stored.evidence.item for stored in new.earlier} - {new.draft.evidence.item}:
            await rereadings.bequeath(tx.db, item, new.draft.evidence.item)

    # What stood beside a retired or a fixed belief has no heir, and is still true.
    drafts = [draft for _, drafts in found for draft in drafts if draft.evidence.kind]
    still_said = {stored.id for earlier in predecessors(drafts, old) for stored in earlier}
    restated = {stored.id for new in placed for stored in new.earlier if _is_same(stored, new.draft)}
    vouched = await _vouched_for(tx, [*old, *inferred])
    for stored in [*old, *(stored for stored in inferred if stored.evidence.kind == "lesson")]:
        if stored.status not in _STANDING or stored.id in restated or stored.evidence.item in fixed:
            continue
        if heir := heirs.get(stored.id):
            await writes.change_status(tx, [stored.id], "PROVENANCE_STALE", "An upgrade reworded it.", heir)
        elif stored.id not in still_said and stored.evidence.item not in vouched:
            reason = "Its source was read again after an upgrade."
            await writes.change_status(tx, [stored.id], "PROVENANCE_STALE", reason)
    if source.type not in LOGS:
        # These have no heir to wait for, so the document's next version must not drop them.
        barred = {stored.evidence.item for new in placed for stored in new.earlier}
        lasting = (barred | vouched | widened) - {draft.evidence.item for draft in drafts}
        marked = [
            (stored, Draft(stored.content, stored.evidence, (OLD_WORDING,)))
            for stored in old
            if stored.status in _STANDING and stored.evidence.item in lasting and stored.id not in heirs
        ]
        await writes.add_labels(tx, marked)
    await rereadings.queue_lessons(tx.db, source.id)


async def _fixed(tx: Transaction, source: Source, old: Sequence[StoredEvidence], snapshot: int) -> set[str]:
    """Find the beliefs whose wording must stay: a model's, and another machine's."""
    proposals = await model_proposals.for_source(tx.db, source)
    fixed = {item for proposal in proposals for item in (proposal.id, *proposal.replaces)}
    if source.type not in LOGS:
        standing = [stored for stored in old if stored.status in _STANDING]
        text = (await corpus.get_snapshot(tx.db, snapshot))[1].text
        fixed |= {stored.evidence.item for stored in standing if stored.evidence.quote not in text}
        if await elsewhere.has_snapshot(tx.db, snapshot):
            imported = await elsewhere.among(tx.db, (stored.id for stored in standing))
            fixed |= {stored.evidence.item for stored in standing if stored.id not in imported}
    return fixed


async def _vouched_for(tx: Transaction, old: Sequence[StoredEvidence]) -> set[str]:
    items = [stored.evidence.item for stored in old]
    marks = await marks_of(tx.db, View(None, tx.number, tx.at), items)
    confirmed = {item for item, marked in marks.items() if marked.confirmations or marked.endorsed}
    return confirmed | await rereadings.ruled_on(tx.db, items)


async def _placed(
    tx: Transaction,
    found: Sequence[Found],
    old: Sequence[StoredEvidence],
    passages: Collection[StoredEvidence],
) -> list[_Placed]:
    """Give each belief the scope, date and passage of what it replaces, or else of its active passage."""
    active: dict[str | None, list[StoredEvidence]] = defaultdict(list)
    for passage in (passage for passage in passages if passage.status == "ACTIVE"):
        active[passage.evidence.item].append(passage)
    numbered = [(number, draft) for number, drafts in found for draft in drafts if draft.evidence.kind]
    drafts = await spellings.with_ids(tx.db, [draft for _, draft in numbered])
    placed = []
    for (number, _), draft, earlier in zip(numbered, drafts, predecessors(drafts, old), strict=True):
        said, like = draft.evidence, earlier or active[draft.evidence.passage]
        for scope, first in {stored.evidence.scope: stored.evidence for stored in reversed(like)}.items():
            stated = said._replace(date=min(said.date, first.date), passage=first.passage or said.passage)
            within = [stored for stored in earlier if stored.evidence.scope == scope]
            placed.append(_Placed(number, in_scope(draft._replace(evidence=stated), scope), within))
    return placed


async def _store(
    tx: Transaction, source: Source, placed: Sequence[_Placed], *, propose: bool
) -> list[_Placed]:
    """Store the drafts, each as retired or as waiting as its words were. Return those that stand."""
    batches: dict[tuple[int, str, bool], list[Draft]] = defaultdict(list)
    for snapshot, draft, earlier in placed:
        waits = any(stored.status == "PROPOSED" for stored in earlier) if earlier else propose
        batches[snapshot, draft.evidence.scope, waits].append(draft)
    bars = {
        new.draft.evidence.item: stored
        for new in placed
        for stored in new.earlier
        if stored.status in RETIRED_ON_PURPOSE
    }
    for (snapshot, scope, waits), drafts in batches.items():
        in_reach = {
            item: bar for item, bar in bars.items() if bar.evidence.scope == scope or bar.by == "user"
        }
        reading = Reading(source, [scope], is_harvest=False, is_partial=True, bars=in_reach)
        await record_drafts(tx, reading, snapshot, drafts, propose=waits)
    stored_now = await evidence.of_sources(tx.db, View.of_the_record(tx.number), [source.id], status=None)
    standing = {stored.evidence[:3] for stored in stored_now if stored.status in _STANDING}
    # One that has run out is as much an heir as one that stands.
    return [
        new
        for new in placed
        if new.draft.evidence[:3] in standing or (new.draft.evidence.valid_until or tx.at) < tx.at
    ]


def _is_same(stored: StoredEvidence, draft: Draft) -> bool:
    return stored.evidence.item == draft.evidence.item
