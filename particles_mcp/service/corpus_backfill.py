"""Finding evidence that is still active although the current version of its document does not state it."""

from particles_mcp.domain.evidence import Held
from particles_mcp.domain.model_claims import with_claims
from particles_mcp.domain.sources import LOGS, Source
from particles_mcp.domain.view import View
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.extract import read_snapshot
from particles_mcp.service.memory import Memory
from particles_mcp.store import catalogue, corpus, evidence, model_claims, writes
from particles_mcp.store.database import Connection


async def backfill(memory: Memory, *, apply: bool) -> Json:
    """A document that waits for extraction is skipped, or the store would be left with neither version."""
    async with memory.store.read() as db:
        documents = [source for source in await catalogue.sources(db) if source.type not in LOGS]
        histories = {source: await catalogue.versions(db, source.id) for source in documents}
    revised = {source: versions[-1] for source, versions in histories.items() if len(versions) > 1}
    found = []
    for source, last in revised.items():
        if not last.pending and (left := await _sweep(memory, source, last.snapshot, apply)):
            beliefs = len({one.evidence.item for one in left if one.evidence.kind})
            passages = len({one.evidence.item for one in left}) - beliefs
            found.append({"id": source.id, "uri": source.uri, "beliefs": beliefs, "passages": passages})
    return {
        "revised_sources": len(revised),
        "waiting_for_extraction": sum(last.pending for last in revised.values()),
        "beliefs": sum(one["beliefs"] for one in found),
        "sources": found,
        "applied": apply and bool(found),
    }


async def _sweep(memory: Memory, source: Source, snapshot: int, apply: bool) -> list[Held]:
    async with memory.store.read() as db:
        current = await _items_of(db, snapshot)
    async with memory.store.write("particles", "backfill") as tx:
        if (await corpus.latest(tx.db, source.id))[0] != snapshot:
            return []
        stated = await evidence.of_sources(tx.db, View.of_the_record(tx.number), [source.id])
        # What someone asserted or restored stands on their word, not on the document's.
        read = (one for one in stated if one.by == "particles" and not one.evidence.cited)
        left = [one for one in read if one.evidence.item not in current]
        if apply:
            reason = "The current version of its source does not state it."
            await writes.change_status(tx, (one.id for one in left), "PROVENANCE_STALE", reason)
    return left


async def _items_of(db: Connection, number: int) -> set[str]:
    # An untouched statement keeps the snapshot that first held it, so only the text can tell.
    source, snapshot = await corpus.get_snapshot(db, number)
    drafts, _, _ = read_snapshot(source, number, snapshot)
    claims = await model_claims.for_source(db, source, await corpus.scopes_of(db, source.id))
    return {one.evidence.item for one in (*drafts, *with_claims(drafts, claims, is_log=False))}
