"""Turning stored snapshots into beliefs and passages, with no model."""

from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain import drafts as drafting
from particles_mcp.domain.errors import StoreError
from particles_mcp.domain.evidence import Draft, Held
from particles_mcp.domain.lifecycle import Reading, revise
from particles_mcp.domain.projects import UNATTRIBUTED
from particles_mcp.domain.sources import LOGS, Snapshot, Source
from particles_mcp.domain.statements import Document
from particles_mcp.domain.view import View
from particles_mcp.formats.markdown import read_markdown
from particles_mcp.formats.records import read_statements, read_turns
from particles_mcp.service.conflicts import settle_by_users_words
from particles_mcp.service.memory import Memory, Progress, unreported
from particles_mcp.service.note_supersedes import apply_supersedes
from particles_mcp.service.reconcile import reconcile_pending
from particles_mcp.store import corpus, evidence, jobs, writes
from particles_mcp.store.database import Transaction


class Extraction(NamedTuple):
    """Counts of snapshots."""

    done: int
    failed: int


async def extract_pending(
    memory: Memory, source: str | None = None, progress: Progress = unreported
) -> Extraction:
    """Extract what waits, of one source or of all, and reconcile it. A snapshot that fails stays queued."""
    async with memory.store.read() as db:
        waiting = await jobs.waiting(db, source)
    failed = 0
    for done, snapshot in enumerate(waiting, 1):
        try:
            await _extract(memory, snapshot)
        except StoreError:
            raise
        except Exception as error:
            failed += 1
            async with memory.store.locked() as db:
                await jobs.record_failure(db, snapshot, f"{type(error).__name__}: {error}"[:200])
        progress("Extracting", done, len(waiting))
    await reconcile_pending(memory, progress=progress)
    if waiting:
        await settle_by_users_words(memory)
    return Extraction(len(waiting) - failed, failed)


async def _extract(memory: Memory, number: int) -> None:
    async with memory.store.read() as db:
        source, snapshot = await corpus.get_snapshot(db, number)
        outdated = source.type not in LOGS and (await corpus.latest(db, source.id))[0] != number
    drafts, document = ([], None) if outdated else _read(source, snapshot)

    async with memory.store.write("particles", "extract") as tx:
        job = await jobs.take(tx.db, number)
        if not job or (source.type not in LOGS and (await corpus.latest(tx.db, source.id))[0] != number):
            return
        scopes = [job.harvester] if job.harvester else await corpus.scopes_of(tx.db, source.id)
        reading = Reading(source, scopes or [UNATTRIBUTED], bool(job.harvester))
        propose = memory.settings.review.harvested and (reading.is_harvest or not scopes)
        await _record(tx, reading, number, drafts, propose=propose)
        if document:
            await apply_supersedes(tx, source, number, document)


def _read(source: Source, snapshot: Snapshot) -> tuple[list[Draft], Document | None]:
    text, details, date = snapshot.text, snapshot.details, snapshot.date
    if source.type == "claims":
        claims = read_statements(text)
        return [drafting.belief_draft(source, claim, date, details.tags) for claim in claims], None
    if source.type in LOGS:
        return list(drafting.turn_drafts(source, read_turns(text), details, date)), None
    document = read_markdown(text, details.indexed)
    return list(drafting.document_drafts(source, document, details, date)), document


async def _record(
    tx: Transaction, reading: Reading, snapshot: int, drafts: list[Draft], *, propose: bool
) -> None:
    source, view = reading.source, View.of_the_record(tx.number)
    items = {draft.evidence.item for draft in drafts}
    held = await evidence.of_items(tx.db, view, list(items))
    if source.type not in LOGS:
        own = await evidence.of_sources(tx.db, view, [source.id], status=None)
        held += [one for one in own if one.evidence.item not in items]
    elif source.type != "claims":
        start = await evidence.next_position(tx.db, source.id)
        drafts = _in_sequence(drafts, held, source.id, reading.scopes, start)

    revision = revise(reading, drafts, held)
    added = zip(await writes.add_evidence(tx, snapshot, revision.added), revision.added, strict=True)
    if propose:
        believed = {(one.evidence.item, one.evidence.scope) for one in held if one.status == "ACTIVE"}
        believed |= {(one.evidence.item, reading.scopes[0]) for one in revision.replaced}
        new = (
            n
            for n, draft in added
            if draft.evidence.kind and (draft.evidence.item, draft.evidence.scope) not in believed
        )
        await writes.change_status(tx, new, "PROPOSED", "Harvested beliefs wait for review.")
    for bar, draft in revision.barred:
        numbers = await writes.add_evidence(tx, snapshot, [draft])
        await writes.change_status(
            tx, numbers, bar.status, "It was retired before this was read.", bar.successor
        )
    await writes.move(tx, snapshot, revision.moved)
    await writes.add_labels(tx, revision.kept)
    await writes.change_status(tx, (one.id for one in revision.replaced), "REPLACED", "It was read anew.")
    reason = "A new version of its source dropped it."
    await writes.change_status(tx, (one.id for one in revision.dropped), "PROVENANCE_STALE", reason)


def _in_sequence(
    drafts: list[Draft], held: list[Held], source: str, scopes: Sequence[str], start: int
) -> list[Draft]:
    """Number the new passages, and leave out the turns that a fork copied from another transcript."""
    passages = [one.evidence for one in held if not one.evidence.kind]
    positions = {one.item: one.position for one in passages if one.source == source}
    copied = {one.item for one in passages if one.scope in scopes and one.item not in positions}
    numbered = []
    for draft in drafts:
        item, passage = draft.evidence.item, draft.evidence.passage
        if (passage or item) in copied:
            continue
        if not passage:
            if item not in positions:
                positions[item], start = start, start + 1
            draft = draft._replace(evidence=draft.evidence._replace(position=positions[item]))
        numbered.append(draft)
    return numbered
