"""Extraction by a model, from documents and sessions. Each reply is stored as it arrives."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.evidence import Draft
from particles_mcp.domain.core.sources import LOGS, TOPICS_URI, Source
from particles_mcp.domain.core.statements import Turn
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.extraction import drafts
from particles_mcp.domain.extraction.drafts import INSTRUCTIONS
from particles_mcp.domain.llm.proposals import Proposal, quoted_in
from particles_mcp.formats.markdown.document import read_markdown
from particles_mcp.models.prompts import EXTRACT, Claim
from particles_mcp.service.beliefs.reconcile import reconcile_pending
from particles_mcp.service.core.exclusions import sendable
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.model_run import ModelRun
from particles_mcp.service.core.observer import observing
from particles_mcp.service.enrichment.learning import read_parts
from particles_mcp.service.enrichment.proposing import (
    INVENTED,
    UNQUOTED,
    ExtractionCounts,
    count_dropped,
    no_counts,
    proposal_of,
    store_proposals,
)
from particles_mcp.service.enrichment.session_parts import SessionPart, parts_among, unread_parts
from particles_mcp.service.sources.materials import Material
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import corpus, evidence, model_proposals

_BATCH_CHARS = 6_000
_MIN_CHARS = 20


class Batch(NamedTuple):
    """Passages of one document."""

    source: Source
    passages: list[Draft]

    @property
    def unread(self) -> list[str]:
        return [passage.evidence.item for passage in self.passages]

    def as_data(self) -> Json:
        passages = [
            ({"heading": place.context} if place.context else {}) | {"date": day(place.date), "text": text}
            for text, place, _ in self.passages
        ]
        return {"source": self.source.uri.rpartition("/")[2], "passages": passages}


Unread = Batch | SessionPart
"""What one call reads."""


async def unread_batches(memory: Memory, only: Collection[str] | None = None) -> list[Unread]:
    """Batch what no model has read, of these sources or of all: the newest document first, then the sessions.

    Only a file's newest version has active passages.
    """
    by_source: dict[str, list[Draft]] = defaultdict(list)
    async with observing(memory, None) as (db, view):
        view = await sendable(memory.settings, db, view)
        items = await model_proposals.unread(db, view)
        found = await evidence.of_items(db, view, items)
        active = {stored.evidence.item: stored for stored in found if stored.status == "ACTIVE"}
        for stored in map(active.__getitem__, items):
            if only is None or stored.evidence.source in only:
                by_source[stored.evidence.source].append(Draft(stored.content, stored.evidence))
        batches: list[Unread] = []
        for number, passages in by_source.items():
            source = await corpus.source(db, number)
            batches += _batches(source, await _not_yet_read(db, source, passages))
        return batches + list(await unread_parts(db, view, only))


async def worth_trying(memory: Memory, batches: Iterable[Unread]) -> list[Unread]:
    """Leave out the batches that the model keeps failing on, so that no nightly run pays for them again."""
    async with memory.store.read() as db:
        failed = await model_proposals.often_failed(db)
    return [batch for batch in batches if not failed.issuperset(batch.unread)]


async def batches_in(memory: Memory, materials: Iterable[Material]) -> list[Unread]:
    """Batch the unread passages of files that have not been deposited yet, for an estimate."""
    found: list[Unread] = []
    for source, text, records, date, details, *_ in materials:
        if source.type in LOGS:
            turns = [turn for turn in records if isinstance(turn, Turn) and not (turn.agent or turn.step)]
            drafted = drafts.turn_drafts(source, turns, details, date or 0)
        else:
            document = read_markdown(text, details.indexed, source)
            drafted = drafts.document_drafts(source, document, details, date or 0)
        passages = [draft for draft in drafted if not draft.evidence.kind]
        async with memory.store.read() as db:
            if source.type in LOGS:
                found += await parts_among(db, source, passages)
            else:
                found += _batches(source, await _not_yet_read(db, source, passages))
    return found


async def _not_yet_read(db: Connection, source: Source, passages: list[Draft]) -> list[Draft]:
    """Leave out the passages that say nothing new, such as one that has only lost lines or was folded."""
    read = await model_proposals.read_in(db, source, await corpus.scopes_of(db, source.id))
    known = {line for text in read for line in _lines(text)}
    return [passage for passage in passages if not known.issuperset(_lines(passage.content))]


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("<!--")]


def _batches(source: Source, passages: list[Draft]) -> Iterator[Batch]:
    # A repository's topics hold beliefs that are already worded, and must keep their ids in every clone.
    if source.uri.startswith(TOPICS_URI):
        return
    batch: list[Draft] = []
    for passage in (passage for passage in passages if len(passage.content) >= _MIN_CHARS):
        if batch and sum(len(member.content) for member in (*batch, passage)) > _BATCH_CHARS:
            yield Batch(source, batch)
            batch = []
        batch.append(passage)
    if batch:
        yield Batch(source, batch)


async def extract_with_model(run: ModelRun, batches: Sequence[Unread]) -> ExtractionCounts:
    """Have the model read each batch, and store the proposals that its passages bear out."""
    memory, counts = run.memory, no_counts()
    task = EXTRACT._replace(max_tokens=memory.settings.extraction.max_tokens)

    async def read(batch: Batch) -> None:
        answer = await run.ask(task, batch.as_data())
        checked = (_verified(claim, batch, counts) for claim in (answer.claims if answer else []))
        proposals = list(filter(None, checked))
        if answer and answer.claims and not proposals:
            run.fail("nothing that it quoted is in the source")
        is_read = bool(answer and (proposals or not answer.claims))
        # A page can inform, but not instruct.
        if batch.source.type == "web_page":
            proposals = [proposal for proposal in proposals if proposal.kind not in INSTRUCTIONS]
        async with memory.store.write("particles", "model extraction") as tx:
            # An outage is not the passages' fault.
            if answer or not run.stopped:
                await model_proposals.note_attempt(tx.db, batch.unread, is_read=is_read)
            counts["passages"] += len(batch.passages) * is_read
            for passage in dict.fromkeys(proposal.passage for proposal in proposals):
                own = [proposal for proposal in proposals if proposal.passage == passage]
                taken, replaced = await store_proposals(
                    memory, tx, batch.source, run.routes["extraction"].model, own
                )
                counts["beliefs"] += len(taken)
                counts["replaced"] += replaced

    if "extraction" in run.routes:
        await run.each(
            "Reading with the model", [batch for batch in batches if isinstance(batch, Batch)], read
        )
    if "learning" in run.routes:
        await read_parts(run, [part for part in batches if isinstance(part, SessionPart)], counts)
    await reconcile_pending(memory)
    return counts


def _verified(claim: Claim, batch: Batch, counts: ExtractionCounts) -> Proposal | None:
    """Make a proposal of what the model said, or count it as dropped if the source does not bear it out."""
    for text, place, _ in batch.passages:
        if quote := quoted_in(text, claim.quote):
            if not (
                proposal := proposal_of(
                    claim, place.item, quote, f"{text} {place.context} {batch.source.uri}"
                )
            ):
                count_dropped(counts, INVENTED)
            return proposal
    count_dropped(counts, UNQUOTED)
    return None
