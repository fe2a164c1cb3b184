"""Checking a model's claims, storing them as beliefs, and keeping count of what became of them."""

from collections.abc import Collection, Sequence
from typing import Literal, NotRequired, TypedDict

from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.feedback import UNMARKED
from particles_mcp.domain.core.lifecycle import RETIRED_ON_PURPOSE
from particles_mcp.domain.core.personal import with_privacy
from particles_mcp.domain.core.sources import LOGS, Source
from particles_mcp.domain.core.statements import MAX_BELIEF_CHARS
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import DAY
from particles_mcp.domain.extraction.subjects import MAX_SUBJECTS, subjects_of
from particles_mcp.domain.intake.admit import admit, without_echo
from particles_mcp.domain.llm.proposals import Proposal, accepted, invents_nothing, proposal_draft
from particles_mcp.domain.secrets.redact import only_gave_a_secret
from particles_mcp.models.prompts import Claim
from particles_mcp.service.core.loading import marks_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lens import widened_by
from particles_mcp.store.facts import corpus, erasures, evidence, model_proposals, writes
from particles_mcp.store.whole.personal import place_of

UNQUOTED = "its quote is not in the source"
INVENTED = "it has a number, an address or code that the source has not"
_BULLETS = "-*• "

Change = Literal["added", "replaced", "retired", "rejected", "contested"]


class LearntChange(TypedDict):
    """What the reading of a session did to one belief, and the command that takes that back."""

    id: str
    change: Change
    content: str
    undo: str


class ExtractionCounts(TypedDict):
    passages: int
    sessions: int
    beliefs: int
    replaced: int
    unverified: int
    """How many claims were dropped. `dropped` counts them by cause."""
    dropped: dict[str, int]
    changes: list[LearntChange]
    given_up: NotRequired[int]


def no_counts() -> ExtractionCounts:
    return ExtractionCounts(
        passages=0, sessions=0, beliefs=0, replaced=0, unverified=0, dropped={}, changes=[]
    )


def count_dropped(counts: ExtractionCounts, cause: str) -> None:
    counts["unverified"] += 1
    counts["dropped"][cause] = counts["dropped"].get(cause, 0) + 1


def as_one_line(said_by_model: str) -> str:
    return " ".join(without_echo(admit(said_by_model)).split())


def proposal_of(claim: Claim, passage: str, quote: str, known: str) -> Proposal | None:
    """Make a proposal of a claim, or return None if it states a detail that the `known` text lacks."""
    content = as_one_line(claim.content)
    if not 0 < len(content) <= MAX_BELIEF_CHARS or only_gave_a_secret(content):
        return None
    if not invents_nothing(content, known):
        return None
    named = (as_one_line(name)[:80] for name in claim.subjects)
    subjects = list(dict.fromkeys(filter(None, [*named, *subjects_of(content)])))[:MAX_SUBJECTS]
    last_day = parse_date(claim.valid_until[:10])
    return Proposal(passage, content, claim.kind, subjects, last_day and last_day + DAY - 0.001, quote)


async def store_proposals(
    memory: Memory,
    tx: Transaction,
    source: Source,
    model: str,
    proposals: Sequence[Proposal],
    may_return: Collection[str] = (),
) -> tuple[list[Proposal], int]:
    """Store one passage's proposals, and retire what they replace. Return those taken, and how many went.

    A belief that was retired after the passage stays so, unless it is one that `may_return`.
    """
    view, item = View.of_the_record(tx.number), proposals[0].passage
    # The file may have changed while the model was reading it.
    places = [
        stored
        for stored in await evidence.of_items(tx.db, view, [item])
        if stored.status == "ACTIVE" and stored.evidence.source == source.id
    ]
    if not places:
        return [], 0
    existing = [
        stored
        for stored in await evidence.found_in(tx.db, view, [item])
        if stored.evidence.source == source.id and stored.status != "PROVENANCE_STALE"
    ]
    # In a session, what was retired may be said again later.
    said_at = places[0].evidence.date if source.type in LOGS else 0
    gone = {
        stored.evidence.item
        for stored in await evidence.of_items(tx.db, view, [proposal.id for proposal in proposals])
        if stored.status in RETIRED_ON_PURPOSE and stored.since > said_at
    }.difference(may_return)
    # Some of the text may have been purged while the model was reading it.
    eraser = await erasures.of_source(tx.db, source)
    wanted = (
        proposal
        for proposal in proposals
        if proposal.id not in gone
        and not eraser.occurs_in("\0".join([proposal.content, *proposal.subjects]), source.id)
    )
    taken = accepted(wanted, places[0].content, existing, await _irreplaceable(tx, source, existing))

    replaced: dict[int, str] = {}
    for number, proposal in enumerate(taken):
        old = [stored for stored in existing if stored.evidence.item in proposal.replaces]
        is_alone = (
            len(proposal.replaces) == 1
            and sum(proposal.replaces[0] in other.replaces for other in taken) == 1
        )
        if is_alone and proposal.quote.lstrip(_BULLETS) in old[0].evidence.quote:
            # A retraction holds for the line that is quoted, however that is worded later.
            taken[number] = proposal = proposal._replace(quote=old[0].evidence.quote)
        labels = await evidence.labels_of(tx.db, old or places)
        by_scope = {stored.evidence.scope: stored.evidence for stored in reversed(old or places)}
        snapshot = await corpus.snapshot_of(tx.db, (old or places)[0].id, tx.number)
        drafts = [proposal_draft(proposal, like, labels) for like in by_scope.values()]
        place = await place_of(tx.db, source, snapshot)
        numbers = await writes.add_evidence(tx, snapshot, with_privacy(place, drafts))
        if memory.settings.review.harvested and not old:
            await writes.change_status(tx, numbers, "PROPOSED", "Harvested beliefs wait for review.")
        replaced = {stored.id: proposal.id for stored in old} | replaced
    for number, successor in replaced.items():
        await writes.change_status(tx, [number], "PROVENANCE_STALE", "A model worded it anew.", successor)
    await model_proposals.add(tx, source.id, model, taken)
    return taken, len(replaced)


async def _irreplaceable(tx: Transaction, source: Source, existing: Sequence[StoredEvidence]) -> set[str]:
    """Find the beliefs whose ids must stay: they were ruled on, used or cited, or a model made them."""
    items = [stored.evidence.item for stored in existing]
    marks = await marks_of(tx.db, View(None, tx.number, tx.at), items)
    fixed = {
        stored.evidence.item for stored in existing if stored.status != "ACTIVE" or stored.evidence.cited
    }
    fixed |= {item for item in items if marks.get(item, UNMARKED)._replace(drift=None) != UNMARKED}
    made = await model_proposals.for_source(tx.db, source, await corpus.scopes_of(tx.db, source.id))
    return fixed | {*await widened_by(tx.db, tx.number), *(proposal.id for proposal in made)}
