"""The ids of all that may be wrong in a view. Finding them loads no belief, so it is quick in any store."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core.belief import AGED_BELOW, Inconsistency, factors_of
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.feedback import UNMARKED
from particles_mcp.domain.core.links import RECOUNTED, Link, pair_of, shared_scopes
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import DAY, Instant
from particles_mcp.domain.review.findings import Finding, end_stated_in
from particles_mcp.service.core.loading import load_beliefs, marks_of
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.sources.materials import path_of
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import counts, evidence, inconsistencies, judgements, links, tracking

_LATELY = 30 * DAY


class Suspects(NamedTuple):
    conflicts: Sequence[Inconsistency] = ()
    apart: Sequence[Link] = ()
    """Contradictions that are no conflict, because no project sees both sides."""
    duplicates: Sequence[Link] = ()
    recounted: Sequence[Link] = ()
    """Notes that give different counts of one thing, of which the older is probably outdated."""
    drifted: Sequence[str] = ()
    proposed: Sequence[str] = ()
    aged: Sequence[str] = ()
    orphaned: Sequence[str] = ()
    """Those whose only sources are tracked files that have gone."""
    dependent: Sequence[tuple[str, str]] = ()
    """Each with what it rested on."""
    overdue: Sequence[tuple[str, Instant]] = ()
    """Each with the end that its own words set. That is too unsure to retire it on."""
    revisited: Sequence[str] = ()
    """Those with a later remark of the user's that nobody has settled."""


async def suspects_in(memory: Memory, db: Connection, view: View) -> Suspects:
    conflicts = await inconsistencies.open_in(db, view)
    disputes = {pair_of(conflict.belief, conflict.challenger): conflict for conflict in conflicts}
    # Once the user has chosen where the two met, the loser is only some other project's own answer.
    settled = await links.preferred(db, before=view.tx + 1) | disputes.keys()
    linked = await links.standing(db, view)
    linked = [link for link in linked if link[:2] not in settled]
    alike = [link for link in linked if link.kind == "duplicates"]
    ruled = await links.ruled(db)
    unsafe = [
        (judgement.first, judgement.reason)
        for judgement in (await judgements.on(db, "dependent")).values()
        if judgement.verdict == "unsafe" and (judgement.first, judgement.first) not in ruled
    ]
    marks = await marks_of(db, view)
    drifted = [item for item, marked in marks.items() if marked.drift]
    revisited = [item for item, marked in marks.items() if marked.remarks]
    sides = [side for link in alike for side in link[:2]]
    scopes = await counts.scopes_of(db, view, [*sides, *drifted, *revisited, *dict(unsafe)])
    return Suspects(
        list(disputes.values()),
        [link for link in linked if link.kind == "contradicts"],
        [link for link in alike if shared_scopes(scopes[link.first], scopes[link.second])],
        [link for link in linked if link.reason == RECOUNTED],
        [item for item in drifted if scopes[item]],
        await counts.proposed(db, view),
        await aged_in(memory, db, view),
        [item for item in await _orphaned(db, view) if not marks.get(item, UNMARKED).endorsed],
        [(item, reason) for item, reason in unsafe if scopes[item]],
        [(item, end) for item, end in await _overdue(db, view) if not marks.get(item, UNMARKED).endorsed],
        [item for item in revisited if scopes[item]],
    )


async def due_in(memory: Memory, db: Connection, view: View) -> Suspects:
    """Find the suspects that wait for a ruling, less those that the user has put off."""
    found, deferred = await suspects_in(memory, db, view), await links.deferred(db, view.now)

    def is_due(item: str, other: str | None = None) -> bool:
        return pair_of(item, other) not in deferred

    return Suspects(
        conflicts=[conflict for conflict in reversed(found.conflicts) if is_due(*conflict.sides)],
        duplicates=[link for link in found.duplicates if is_due(link.first, link.second)],
        drifted=list(filter(is_due, found.drifted)),
        revisited=list(filter(is_due, found.revisited)),
        proposed=list(filter(is_due, found.proposed)),
        aged=list(filter(is_due, found.aged)),
        orphaned=list(filter(is_due, found.orphaned)),
        dependent=[(item, reason) for item, reason in found.dependent if is_due(item)],
        overdue=[(item, end) for item, end in found.overdue if is_due(item)],
    )


async def aged_in(memory: Memory, db: Connection, view: View) -> list[str]:
    """List the beliefs past their half-life, oldest first. The most confident evidence decides."""
    half_lives, marks = memory.settings.confidence.half_life_days, await marks_of(db, view)
    best: dict[str, tuple[float, float, float]] = {}
    for weight in await evidence.weights(db, view, past=half_lives):
        factors = factors_of(weight, view.now, half_lives, marks.get(weight.item, UNMARKED))
        rank = factors.effective, weight.date, factors.recency
        best[weight.item] = max(best.get(weight.item, rank), rank)
    return sorted((item for item in best if best[item][2] < AGED_BELOW), key=lambda item: best[item][1])


async def _overdue(db: Connection, view: View) -> list[tuple[str, Instant]]:
    ends = ((item, end_stated_in(content)) for item, content in await counts.naming_a_year(db, view))
    return sorted((item, end) for item, end in ends if end is not None and end + DAY < view.now)


async def _orphaned(db: Connection, view: View) -> list[str]:
    # An engine has none of its members' files.
    tracked = [] if view.person else await tracking.lazy_sources(db)
    gone = [source.id for source in tracked if not os.path.exists(path_of(source))]
    from_gone = await evidence.of_sources(db, view, gone)
    items = list(dict.fromkeys(stored.evidence.item for stored in from_gone if stored.evidence.kind))
    active = (stored for stored in await evidence.of_items(db, view, items) if stored.status == "ACTIVE")
    elsewhere = {stored.evidence.item for stored in active if stored.evidence.source not in gone}
    return [item for item in items if item not in elsewhere]


async def expired(memory: Memory, db: Connection, view: View) -> list[Finding]:
    """List the beliefs that expired lately, and those that a file goes on stating after their end."""
    findings = []
    for belief in await load_beliefs(memory, db, view, await counts.run_out(db, view)):
        until = belief.lead.evidence.valid_until
        if belief.status != "PROVENANCE_STALE" or not until or until > view.now:
            continue
        if belief.lead.source_type in ("memory_file", "rule_file") or view.now - until < _LATELY:
            findings.append(Finding("STALE", f"It expired on {day(until)}.", (belief,), expired=True))
    return findings
