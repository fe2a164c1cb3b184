"""Turning stored snapshots into beliefs and passages, with no model."""

import posixpath
from typing import NamedTuple

from particles_mcp.domain.core.belief import TRUST
from particles_mcp.domain.core.errors import StoreError
from particles_mcp.domain.core.evidence import Draft
from particles_mcp.domain.core.lifecycle import Reading
from particles_mcp.domain.core.projects import UNATTRIBUTED
from particles_mcp.domain.core.sources import LOGS, Snapshot, Source
from particles_mcp.domain.core.statements import Document
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import REREADING
from particles_mcp.domain.extraction.drafts import belief_draft, document_drafts, turn_drafts
from particles_mcp.domain.text.phrases import counted
from particles_mcp.formats.interchange.snapshots import read_statements, read_turns
from particles_mcp.formats.markdown.document import read_markdown
from particles_mcp.formats.memory_files.topics import slug_of
from particles_mcp.host.state import hook_log
from particles_mcp.service.beliefs.minds import hear_pending
from particles_mcp.service.beliefs.reconcile import reconcile_pending
from particles_mcp.service.core.memory import Memory, Progress, unreported
from particles_mcp.service.sources.lessons import learn_pending
from particles_mcp.service.sources.rereading import Found, record_again
from particles_mcp.service.sources.revising import record_drafts
from particles_mcp.service.sources.timelines import (
    PreparedTurn,
    never_meant,
    prepare_turn,
    record_timeline,
    widen_as_said,
)
from particles_mcp.service.sources.topics import is_topic, record_topic, topic_drafts
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lookup import person_of
from particles_mcp.store.facts import corpus, evidence, writes
from particles_mcp.store.indexes import jobs, rereadings


class Extraction(NamedTuple):
    """How many snapshots were extracted, and how many failed."""

    done: int
    failed: int

    @property
    def problems(self) -> list[str]:
        retry = "Retry: particles extract --all-pending"
        return [f"Kept but not extracted: {counted(self.failed, 'snapshot')}. {retry}"] if self.failed else []


async def extract_pending(
    memory: Memory, source: str | None = None, progress: Progress = unreported
) -> Extraction:
    """Extract what waits, of one source or of all, and reconcile it. A snapshot that fails stays queued."""
    memory = memory.as_owner()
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
    await learn_pending(memory)
    await hear_pending(memory)
    await reconcile_pending(memory, progress=progress)
    return Extraction(len(waiting) - failed, failed)


async def reread_pending(memory: Memory, source: str | None = None, progress: Progress = unreported) -> int:
    """Read again by today's rules what an earlier release read, a source at a time. Return how many."""
    memory = memory.as_owner()
    async with memory.store.read() as db:
        waiting = await rereadings.waiting(db, source)
    for done, queued in enumerate(waiting, 1):
        try:
            await _reread(memory, queued)
        except StoreError:
            raise
        except Exception as error:
            # It keeps its old beliefs, and stays queued.
            entry = {"event": REREADING, "source": queued, "error": hook_log.cause_of(error)}
            hook_log.log_work(memory.home, entry)
        progress("Reading again", done, len(waiting))
    if waiting:
        await learn_pending(memory)
        await reconcile_pending(memory, progress=progress)
    return len(waiting)


async def _reread(memory: Memory, queued: str) -> None:
    found, unmeant = [], None
    async with memory.store.read() as db:
        numbers, source = await rereadings.extracted_snapshots(db, queued), await corpus.source(db, queued)
        for number in numbers if source.type in LOGS else numbers[-1:]:
            _, snapshot = await corpus.get_snapshot(db, number)
            # A topic file states its beliefs itself.
            if not is_topic(source, snapshot):
                drafts, _, turns = read_snapshot(source, number, snapshot)
                turns = [turn for turn in turns if any(draft.evidence.kind for draft in turn.drafts)]
                # A path in a team's store is one on somebody else's machine.
                if turns and unmeant is None and not await person_of(db, source.id):
                    unmeant = never_meant(source) if source.uri.startswith("file:") else set()
                drafts += [
                    draft for turn in turns if turn.turn.key not in (unmeant or ()) for draft in turn.drafts
                ]
                found.append(Found(number, drafts))
    async with memory.store.write("particles", REREADING) as tx:
        is_unchanged = numbers == await rereadings.extracted_snapshots(tx.db, queued)
        if is_unchanged and await rereadings.take(tx.db, queued) and found:
            await record_again(tx, source, found, propose=memory.settings.review.harvested)
            if source.type == "transcript":
                await widen_as_said(tx, [draft for _, drafts in found for draft in drafts])


async def _extract(memory: Memory, number: int) -> None:
    async with memory.store.read() as db:
        source, snapshot = await corpus.get_snapshot(db, number)
        outdated = source.type not in LOGS and (await corpus.latest(db, source.id))[0] != number
        is_unread = source.type not in LOGS and await rereadings.waiting(db, source.id)
    if is_unread:
        # Only in the old text can an old belief be told from one that an edit dropped.
        await _reread(memory, source.id)
    drafts, document, prepared_turns = ([], None, []) if outdated else read_snapshot(source, number, snapshot)

    async with memory.store.write("particles", "extract") as tx:
        job = await jobs.take(tx.db, number)
        if not job or (source.type not in LOGS and (await corpus.latest(tx.db, source.id))[0] != number):
            return
        scopes = [job.harvester] if job.harvester else await corpus.scopes_of(tx.db, source.id)
        reading = Reading(source, scopes or [UNATTRIBUTED], bool(job.harvester))
        propose = memory.settings.review.harvested and (reading.is_harvest or not scopes)
        if source.type == "transcript":
            await record_timeline(tx, reading, number, prepared_turns, propose=propose)
        elif is_topic(source, snapshot):
            await record_topic(tx, reading, number, snapshot.text, drafts, propose=propose)
        else:
            await record_drafts(tx, reading, number, drafts, propose=propose)
        if document:
            await apply_supersedes(tx, source, number, document)


def read_snapshot(
    source: Source, number: int, snapshot: Snapshot
) -> tuple[list[Draft], Document | None, list[PreparedTurn]]:
    """Parse a snapshot into drafts, plus the document if it is one, or the turns if it is a transcript."""
    text, details, date = snapshot.text, snapshot.details, snapshot.date
    if source.type == "claims":
        claims = read_statements(text)
        return [belief_draft(source, claim, date, details.tags) for claim in claims], None, []
    if source.type == "transcript":
        return [], None, [prepare_turn(turn, source, number, snapshot) for turn in read_turns(text)]
    if source.type in LOGS:
        return list(turn_drafts(source, read_turns(text), details, date)), None, []
    if is_topic(source, snapshot):
        return topic_drafts(source, snapshot), None, []
    document = read_markdown(text, details.indexed, source)
    return list(document_drafts(source, document, details, date)), document, []


async def apply_supersedes(tx: Transaction, source: Source, snapshot: int, document: Document) -> None:
    """Retire what a note says once another names it under `supersedes`, whichever was read first.

    The newer must be in the same folder and scope, and at least as trusted.
    """
    names = [slug_of(name) for name in (document.name, source.uri) if name]
    await corpus.add_names(tx, snapshot, names, [slug_of(name) for name in document.supersedes])
    view = View.of_the_record(tx.number)
    for older, newer in await corpus.supersessions(tx.db, snapshot):
        stated = await evidence.of_sources(tx.db, view, [newer])
        trust = {
            (posixpath.dirname(stored.uri), stored.evidence.scope): TRUST[stored.evidence.origin]
            for stored in stated
        }
        replaced = (
            stored.id
            for stored in await evidence.of_sources(tx.db, view, [older])
            if trust.get((posixpath.dirname(stored.uri), stored.evidence.scope), 0)
            >= TRUST[stored.evidence.origin]
        )
        await writes.change_status(tx, replaced, "SUPERSEDED", f"The note {newer} supersedes its note.")
