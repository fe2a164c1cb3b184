"""Turning stored snapshots into beliefs and passages, with no model."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain import drafts as drafting
from particles_mcp.domain.belief import TRUST
from particles_mcp.domain.errors import StoreError
from particles_mcp.domain.evidence import Draft, Held
from particles_mcp.domain.lifecycle import revise
from particles_mcp.domain.projects import UNATTRIBUTED
from particles_mcp.domain.sources import LOGS, Snapshot, Source
from particles_mcp.domain.statements import Document
from particles_mcp.domain.subjects import fold
from particles_mcp.domain.view import View
from particles_mcp.formats.markdown import read_markdown
from particles_mcp.formats.records import read_statements, read_turns
from particles_mcp.service.memory import Memory, Progress, unreported
from particles_mcp.store import corpus, evidence, jobs, writes
from particles_mcp.store.database import Transaction


class Extraction(NamedTuple):
    """Counts of snapshots."""

    done: int
    failed: int


async def extract_pending(
    memory: Memory, source: str | None = None, progress: Progress = unreported
) -> Extraction:
    """Extract what waits, of one source or of all. A snapshot that fails stays queued for a retry."""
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
    return Extraction(len(waiting) - failed, failed)


async def _extract(memory: Memory, number: int) -> None:
    async with memory.store.read() as db:
        source, snapshot = await corpus.get_snapshot(db, number)
        outdated = source.type not in LOGS and (await corpus.latest(db, source.id))[0] != number
    drafts, document = ([], None) if outdated else _read(source, snapshot)

    async with memory.store.write("particles", "extract") as tx:
        if not await jobs.take(tx.db, number):
            return
        if source.type in LOGS:
            await _record(tx, source, number, drafts)
        elif document and (await corpus.latest(tx.db, source.id))[0] == number:
            await _record(tx, source, number, drafts)
            await _supersede_notes(tx, source, document)


def _read(source: Source, snapshot: Snapshot) -> tuple[list[Draft], Document | None]:
    text, details, date = snapshot.text, snapshot.details, snapshot.date
    if source.type == "claims":
        return [
            drafting.belief_draft(source, claim, date, details.tags) for claim in read_statements(text)
        ], None
    if source.type in LOGS:
        return list(drafting.turn_drafts(source, read_turns(text), details, date)), None
    document = read_markdown(text, details.indexed)
    return list(drafting.document_drafts(source, document, details, date)), document


async def _record(tx: Transaction, source: Source, snapshot: int, drafts: list[Draft]) -> None:
    whole = source.type not in LOGS
    scopes = await corpus.scopes_of(tx.db, source.id) or [UNATTRIBUTED]
    items = {draft.evidence.item for draft in drafts}
    held = await evidence.of_items(tx.db, _unexpired(tx), list(items))
    if whole:
        own = await evidence.of_sources(tx.db, _unexpired(tx), [source.id])
        held += [one for one in own if one.evidence.item not in items]
    elif source.type != "claims":
        drafts = _in_sequence(drafts, held, source.id, scopes, await evidence.next_position(tx.db, source.id))

    revision = revise(source.id, scopes, drafts, held, whole=whole)
    await writes.add_evidence(tx, snapshot, [*revision.added, *(draft for _, draft in revision.moved)])
    await writes.change_status(
        tx, [old for old, _ in revision.moved], "REPLACED", "Its source was edited around it."
    )
    await writes.change_status(
        tx, revision.dropped, "PROVENANCE_STALE", "A new version of its source dropped it."
    )
    await writes.add_labels(tx, revision.unchanged)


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


async def _supersede_notes(tx: Transaction, source: Source, document: Document) -> None:
    """Apply frontmatter `supersedes`, whichever of the two notes was read first."""
    names = [_slug(name) for name in (document.name, source.uri) if name]
    await corpus.add_names(tx, source.id, names, [_slug(name) for name in document.supersedes])
    for older, newer in await corpus.supersessions(tx.db, source.id):
        stated = await evidence.of_sources(tx.db, _unexpired(tx), [newer])
        trust = {one.evidence.scope: TRUST[one.evidence.origin] for one in stated}
        replaced = [
            one
            for one in await evidence.of_sources(tx.db, _unexpired(tx), [older])
            if trust.get(one.evidence.scope, 0) >= TRUST[one.evidence.origin]
            and (
                one.evidence.scope != UNATTRIBUTED
                or posixpath.dirname(one.uri) == posixpath.dirname(stated[0].uri)
            )
        ]
        await writes.change_status(tx, replaced, "SUPERSEDED", f"The note {newer} supersedes its note.")


def _slug(name: str) -> str:
    return fold(posixpath.basename(name.strip("[]")).removesuffix(".md")).replace("_", "-").replace(" ", "-")


def _unexpired(tx: Transaction) -> View:
    """Every scope, at a time when nothing has run out: expired evidence must not be stored anew."""
    return View(None, tx.number, now=0)
