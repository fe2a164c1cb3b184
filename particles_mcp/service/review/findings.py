"""Listing what may be wrong, in the order in which the user should look at it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypedDict, get_args

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.links import Link, LinkKind, by_age
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import BeliefReply, EvidenceReply, belief_json, evidence_json
from particles_mcp.domain.core.view import View
from particles_mcp.domain.review.findings import Finding, FindingKind, FindingReply, LintKind
from particles_mcp.service.beliefs.reconcile import reconcile_pending
from particles_mcp.service.core.arguments import end_of
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing
from particles_mcp.service.core.remote import on_engine
from particles_mcp.service.enrichment.passes import ModelReport
from particles_mcp.service.review.drift import check_drift
from particles_mcp.service.review.suspects import Suspects, due_in, expired, suspects_in
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.service.sources.refresh import refresh_if_enabled
from particles_mcp.store.db.database import Connection
from particles_mcp.store.db.lookup import resolve
from particles_mcp.store.facts import links, projects

Queue = Literal[
    "conflicts", "drifted", "proposed", "aged", "revisited", "overdue", "duplicates", "orphaned", "dependent"
]
"""A tab of the viewer's review page. Each is a field of `Suspects`."""

BETWEEN_PROJECTS = "Two projects disagree, and each keeps its own. "
_SHOWN, _WEIGHED = 20, 200


class LintReply(TypedDict):
    findings: list[FindingReply]
    counts: dict[FindingKind, int]


class WorklistReply(TypedDict):
    findings: list[FindingReply]
    total: int


class LinksReply(ModelReport):
    links: list[FindingReply]
    total: int


class QueueReply(TypedDict):
    queue: Queue
    counts: dict[Queue, int]
    findings: list[FindingReply]


class _BeliefWithLead(BeliefReply):
    lead: EvidenceReply


@on_engine("lint")
async def list_findings(memory: Memory, workspace: Workspace | None) -> LintReply:
    found = await all_findings(memory, workspace)
    counts = Counter(finding.kind for finding in found)
    return {"findings": [finding.as_json() for finding in found], "counts": counts}


@on_engine("curate")
async def worklist(
    memory: Memory, workspace: Workspace | None, kinds: Sequence[LintKind], limit: int
) -> WorklistReply:
    """List the findings of these kinds that matter most, less those that the user has put off."""
    found = await all_findings(memory, workspace)
    async with memory.store.read() as db:
        deferred = await links.deferred(db, memory.store.clock())
    wanted = (finding for finding in found if finding.kind in kinds and finding.needs_a_ruling)
    due = [finding for finding in wanted if finding.pair not in deferred]
    return {"findings": [finding.as_json() for finding in due[:limit]], "total": len(due)}


async def review_queue(
    memory: Memory, workspace: Workspace | None, queue: Queue | None, as_of: str | None
) -> QueueReply:
    """List the most important of a queue's first few hundred. By default, of the first that has any."""
    async with observing(memory, workspace, end_of("as_of", as_of)) as (db, view):
        due = await due_in(memory, db, view)
        counts = {name: len(getattr(due, name)) for name in get_args(Queue)}
        queue = queue or next((name for name in counts if counts[name]), "conflicts")
        found = await _findings_of(memory, db, view, Suspects(**{queue: getattr(due, queue)[:_WEIGHED]}))
        names = await projects.project_names(db)

    def with_lead(belief: Belief) -> _BeliefWithLead:
        return {**belief_json(belief), "lead": evidence_json(belief.lead, names)}

    findings: list[FindingReply] = [
        {**finding.as_json(), "beliefs": list(map(with_lead, finding.beliefs))} for finding in found[:_SHOWN]
    ]
    return {"queue": queue, "counts": counts, "findings": findings}


@on_engine("links")
async def list_links(
    memory: Memory, workspace: Workspace | None, typed_id: str | None, kinds: tuple[LinkKind, ...], limit: int
) -> LinksReply:
    """List the links of one belief, or of all, each with its older side first."""
    listed: list[FindingReply] = []
    async with observing(memory, workspace) as (db, view):
        only = [await resolve(db, typed_id, ids.BELIEF)] if typed_id else None
        found = sorted(await links.standing(db, view, only, kinds))
        for link in found[:limit]:
            sides = sorted(await load_beliefs(memory, db, view, link[:2]), key=by_age)
            items, beliefs = [side.id for side in sides], [belief_json(side) for side in sides]
            listed.append({"kind": link.kind, "message": link.reason, "ids": items, "beliefs": beliefs})
    return {"links": listed, "total": len(found)}


async def all_findings(memory: Memory, workspace: Workspace | None) -> list[Finding]:
    """Check the tracked files and the repositories anew, and list every finding, most important first."""
    if not memory.read_only and (await refresh_if_enabled(memory))["changed"]:
        await extract_pending(memory)
    await reconcile_pending(memory)
    await check_drift(memory, workspace, afresh=True)
    async with observing(memory, workspace) as (db, view):
        found = await _findings_of(memory, db, view, await suspects_in(memory, db, view))
        return found + await expired(memory, db, view)


async def _findings_of(memory: Memory, db: Connection, view: View, suspects: Suspects) -> list[Finding]:
    """Load the suspects' beliefs and word a finding for each, the most important first."""
    items = {*suspects.drifted, *suspects.proposed, *suspects.aged, *suspects.orphaned, *suspects.revisited}
    items.update(item for item, _ in (*suspects.dependent, *suspects.overdue))
    items.update(side for conflict in suspects.conflicts for side in conflict.sides)
    linked = (*suspects.apart, *suspects.duplicates, *suspects.recounted)
    items.update(side for link in linked for side in link[:2])
    beliefs = {belief.id: belief for belief in await load_beliefs(memory, db, view, sorted(items))}
    found = [*_about_pairs(beliefs, suspects), *_about_single_beliefs(beliefs, suspects)]
    return sorted(found, key=lambda finding: -finding.importance)


def _about_pairs(beliefs: Mapping[str, Belief], suspects: Suspects) -> Iterator[Finding]:
    def sides_of(link: Link) -> tuple[Belief, ...]:
        return tuple(sorted((beliefs[link.first], beliefs[link.second]), key=by_age))

    for conflict in suspects.conflicts:
        opening = "" if conflict.challenger else "An agent asks to retract this: "
        sides = tuple(beliefs[side] for side in conflict.sides)
        yield Finding("CONTRADICTION", opening + conflict.reason, sides, conflict.id)
    for link in suspects.apart:
        yield Finding("CONTRADICTION", BETWEEN_PROJECTS + link.reason, sides_of(link))
    for link in suspects.duplicates:
        yield Finding("DUPLICATE", link.reason, sides_of(link))


def _latest_counts(beliefs: Mapping[str, Belief], recounted: Sequence[Link]) -> dict[str, Belief]:
    """Map each older count to the latest that it is linked with, unless the user has said that it holds."""
    pairs = [sorted((beliefs[link.first], beliefs[link.second]), key=by_age) for link in recounted]
    pairs.sort(key=lambda pair: by_age(pair[1]))
    return {older.id: newer for older, newer in pairs if not older.marks.endorsed}


def _about_single_beliefs(beliefs: Mapping[str, Belief], suspects: Suspects) -> Iterator[Finding]:
    for item in sorted(suspects.proposed):
        if beliefs[item].status == "PROPOSED":
            yield Finding("PROPOSED", "It waits for your approval.", (beliefs[item],))
    for item in sorted(suspects.drifted):
        yield Finding("DRIFTED", beliefs[item].marks.drift or "", (beliefs[item],))
    orphaned, recounts = set(suspects.orphaned), _latest_counts(beliefs, suspects.recounted)
    stale = orphaned.union(suspects.aged, recounts, suspects.revisited)
    for item in sorted(stale):
        message = f"It was last stated on {day(beliefs[item].date)}, and may no longer hold."
        if item in suspects.revisited:
            message = "You may have changed your mind. Keep it, or retract it to accept the change."
        elif item in recounts:
            later = recounts[item]
            message = (
                f"It is probably outdated. A note of {day(later.date)} ({later.id}) says: {later.content}"
            )
        elif item in orphaned:
            source = min(stored.evidence.source for stored in beliefs[item].standing)
            message = (
                f"Its tracked file is gone. To withdraw all that it said: particles corpus retract {source}"
            )
        yield Finding("STALE", message, (beliefs[item],))
    for item, end in suspects.overdue:
        if item not in stale:
            message = f"It speaks of {day(end)} as still to come."
            yield Finding("STALE", message, (beliefs[item],), expired=True)
    for item, reason in suspects.dependent:
        yield Finding("DEPENDENT", reason, (beliefs[item],))
