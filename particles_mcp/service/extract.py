"""Turning stored snapshots into beliefs and passages, with no model."""

from typing import NamedTuple

from particles_mcp.domain import drafts as drafting
from particles_mcp.domain.errors import StoreError
from particles_mcp.domain.evidence import Draft
from particles_mcp.domain.lifecycle import Reading
from particles_mcp.domain.phrases import counted
from particles_mcp.domain.projects import UNATTRIBUTED
from particles_mcp.domain.sources import LOGS, Snapshot, Source
from particles_mcp.domain.statements import Document
from particles_mcp.formats.markdown import read_markdown
from particles_mcp.formats.records import read_statements, read_turns
from particles_mcp.service.conflicts import settle_by_users_words
from particles_mcp.service.learn import learn_pending
from particles_mcp.service.memory import Memory, Progress, unreported
from particles_mcp.service.note_supersedes import apply_supersedes
from particles_mcp.service.reconcile import reconcile_pending
from particles_mcp.service.recording import record_drafts
from particles_mcp.service.repo_memory_record import is_topic, record_topic, topic_drafts
from particles_mcp.service.timelines import Happening, happening_of, record_timeline
from particles_mcp.store import corpus, jobs


class Extraction(NamedTuple):
    """Counts of snapshots."""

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
    await reconcile_pending(memory, progress=progress)
    if waiting:
        await settle_by_users_words(memory)
    return Extraction(len(waiting) - failed, failed)


async def _extract(memory: Memory, number: int) -> None:
    async with memory.store.read() as db:
        source, snapshot = await corpus.get_snapshot(db, number)
        outdated = source.type not in LOGS and (await corpus.latest(db, source.id))[0] != number
    drafts, document, happenings = ([], None, []) if outdated else read_snapshot(source, number, snapshot)

    async with memory.store.write("particles", "extract") as tx:
        job = await jobs.take(tx.db, number)
        if not job or (source.type not in LOGS and (await corpus.latest(tx.db, source.id))[0] != number):
            return
        scopes = [job.harvester] if job.harvester else await corpus.scopes_of(tx.db, source.id)
        reading = Reading(source, scopes or [UNATTRIBUTED], bool(job.harvester))
        propose = memory.settings.review.harvested and (reading.is_harvest or not scopes)
        if source.type == "transcript":
            await record_timeline(tx, reading, number, happenings, propose=propose)
        elif is_topic(source, snapshot):
            await record_topic(tx, reading, number, snapshot.text, drafts, propose=propose)
        else:
            await record_drafts(tx, reading, number, drafts, propose=propose)
        if document:
            await apply_supersedes(tx, source, number, document)


def read_snapshot(
    source: Source, number: int, snapshot: Snapshot
) -> tuple[list[Draft], Document | None, list[Happening]]:
    text, details, date = snapshot.text, snapshot.details, snapshot.date
    if source.type == "claims":
        claims = read_statements(text)
        return [drafting.belief_draft(source, claim, date, details.tags) for claim in claims], None, []
    if source.type == "transcript":
        return [], None, [happening_of(turn, source, number, snapshot) for turn in read_turns(text)]
    if source.type in LOGS:
        return list(drafting.turn_drafts(source, read_turns(text), details, date)), None, []
    if is_topic(source, snapshot):
        return topic_drafts(source, snapshot), None, []
    document = read_markdown(text, details.indexed)
    return list(drafting.document_drafts(source, document, details, date)), document, []
