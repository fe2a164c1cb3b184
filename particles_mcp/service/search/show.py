"""Everything about one id: its evidence, history, conflicts and confidence."""

from typing import Literal, NotRequired, TypedDict, cast

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day, timestamp
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.evidence import EvidenceStatus
from particles_mcp.domain.core.history import turning_points
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import (
    BeliefReply,
    ConflictReply,
    EvidenceReply,
    Holdings,
    Noted,
    PassageReply,
    belief_json,
    conflict_json,
    evidence_json,
    passage_json,
    shortened,
    without_blanks,
)
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Origin
from particles_mcp.service.core.arguments import end_of
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing, projects_besides, recognise, scopes_seen_by
from particles_mcp.service.core.remote import on_engine
from particles_mcp.store.db.database import Connection
from particles_mcp.store.db.lookup import resolve, within_reach
from particles_mcp.store.facts import corpus, evidence, feedback, inconsistencies, links, projects

_MAX_EVIDENCE = 12
_MAX_HISTORY = 30
_MAX_NOTE_CHARS = 300


class ConfidenceReply(TypedDict):
    """The four factors whose product is a belief's confidence, and what set the middle two."""

    stated: float
    trust: float
    recency: float
    drift: float
    origin: Origin
    half_life_days: float | None


class HistoryReply(TypedDict):
    id: str
    content: str
    status: EvidenceStatus
    date: str
    at: str
    by: str
    person: NotRequired[str]
    reason: NotRequired[str | None]
    superseded_by: NotRequired[str | None]


class BeliefDetails(Noted):
    subjects: list[str]
    tags: list[str]
    confidence: ConfidenceReply
    evidence: list[EvidenceReply]
    history: list[HistoryReply]
    feedback: list[dict[str, str]]
    conflicts: list[ConflictReply]
    widened: NotRequired[bool]
    attribute: NotRequired[str]
    also_in: NotRequired[list[str]]
    kept_with: NotRequired[list[dict[str, str]]]
    """The `id` of each belief that the user ruled valid together with this one, and the `date`."""


class ShownBelief(BeliefReply, BeliefDetails):
    """A belief as a query lists it, and all else that is known of it."""


class ShownSource(Holdings):
    id: str
    type: Literal["source"]
    uri: str


class ShownConflict(ConflictReply):
    open: bool
    sides: list[BeliefReply]


Shown = ShownBelief | PassageReply | ShownSource | ShownConflict


@on_engine("show")
async def show(
    memory: Memory, typed_id: str, as_of: str | None = None, workspace: Workspace | None = None
) -> Shown:
    """Return a belief, a passage, a source, or both sides of an inconsistency, whatever its project.

    Given a workspace, a belief comes without what the user remarked on it in other projects, and
    with the names of those that hold it too.
    """
    async with observing(memory, None, end_of("as_of", as_of)) as (db, view):
        item = await resolve(db, typed_id, ids.BELIEF + ids.PASSAGE + ids.INCONSISTENCY + ids.SOURCE)
        if item.startswith(ids.SOURCE):
            source = await corpus.source(db, item)
            beliefs, passages = await evidence.count_in_source(db, view, item)
            return {"id": item, "type": "source", "uri": source.uri, "beliefs": beliefs, "passages": passages}
        if item.startswith(ids.INCONSISTENCY):
            conflict = await inconsistencies.get(db, item)
            sides = [belief_json(side) for side in await load_beliefs(memory, db, view, conflict.sides)]
            is_open = conflict in await inconsistencies.open_in(db, view, [conflict.belief])
            return ShownConflict(**conflict_json(conflict), open=is_open, sides=sides)
        if not (known := await evidence.of_items(db, view, [item])):
            raise InputError(f"{item} was not known yet on {day(view.now)}. Choose a later date.")
        if item.startswith(ids.PASSAGE):
            passage = max(known, key=lambda stored: stored.id)
            return without_blanks(passage_json(passage) | {"client": passage.client})
        (belief,) = await load_beliefs(memory, db, view, [item])
        if workspace and belief.marks.remarks:
            here = view._replace(scopes=scopes_seen_by((await recognise(db, workspace))[0]))
            own = {remark.words for remark in await feedback.open_remarks(db, here, [item])}
            remarks = tuple(remark for remark in belief.marks.remarks if remark.words in own)
            belief = belief._replace(marks=belief.marks._replace(remarks=remarks))
        shown = await _belief(memory, db, view, belief)
        if workspace and (others := await projects_besides(db, workspace, belief.scopes)):
            shown["also_in"] = others
        return shown


async def as_seen_from(
    memory: Memory, workspace: Workspace | None, belief: str, as_of: str | None = None
) -> ShownBelief | None:
    """Return a belief with the status, evidence and history that it has in a project, if it has any there."""
    async with observing(memory, workspace, end_of("as_of", as_of)) as (db, view):
        found = await load_beliefs(memory, db, view, [belief])
        return await _belief(memory, db, view, found[0]) if found else None


async def _belief(memory: Memory, db: Connection, view: View, belief: Belief) -> ShownBelief:
    shown = sorted(belief.evidence, key=lambda stored: (stored.status != "ACTIVE", -stored.id))[
        :_MAX_EVIDENCE
    ]
    labels = await evidence.labels_of(db, shown)
    names = await projects.project_names(db)
    half_life = getattr(memory.settings.confidence.half_life_days, belief.kind)
    factors = {name: round(value, 3) for name, value in belief.factors._asdict().items()}
    confidence = factors | {"origin": belief.lead.evidence.origin, "half_life_days": half_life}
    remarks = [
        {"verdict": verdict, "date": day(at), "note": shortened(note, _MAX_NOTE_CHARS)}
        for _, verdict, at, note in await feedback.in_view(db, view, [belief.id])
        if verdict != "shown"
    ]
    reply = BeliefDetails(
        subjects=[label.name for label in labels if label.type == "subject"],
        tags=[label.name for label in labels if label.type == "tag"],
        confidence=cast(ConfidenceReply, confidence),
        evidence=[evidence_json(stored, names) for stored in shown],
        history=await _history(memory, db, view, belief.id),
        feedback=list(map(without_blanks, remarks[-_MAX_EVIDENCE:])),
        conflicts=[conflict_json(conflict) for conflict in belief.conflicts],
    )
    if kept := await links.kept_with(db, view, belief.id):
        seen = await within_reach(db, list(kept))
        reply["kept_with"] = [{"id": other, "date": day(at)} for other, at in kept.items() if other in seen]
    if belief.id in view.widened:
        reply["widened"] = True
    if attribute := next((label.name for label in labels if label.type == "slot"), None):
        reply["attribute"] = attribute
    if len(belief.evidence) > len(shown):
        reply["note"] = f"These are the newest {len(shown)} of {len(belief.evidence)} pieces of evidence."
    return ShownBelief(**belief_json(belief), **reply)


async def _history(memory: Memory, db: Connection, view: View, belief: str) -> list[HistoryReply]:
    """Return the changes of a belief, its predecessors and its successors, oldest first."""
    lineage = await evidence.lineage(db, belief, _MAX_HISTORY // 2)
    content = {relative.id: relative.content for relative in await load_beliefs(memory, db, view, lineage)}
    points = turning_points(await evidence.events_of(db, view, list(content)))
    successors = await within_reach(db, [point.successor for point in points if point.successor])
    history: list[HistoryReply] = [
        {
            "id": point.belief,
            "content": content[point.belief],
            "status": point.status,
            "date": day(point.at),
            "at": timestamp(point.at),
            "by": point.actor,
            "person": point.person,
            # The reason for a correction tells of it.
            "reason": point.reason if point.successor in (None, *successors) else None,
            "superseded_by": point.successor if point.successor in successors else None,
        }
        for point in points[-_MAX_HISTORY:]
    ]
    return list(map(without_blanks, history))
