"""Finding what may be wrong, and choosing what the user should look at first."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from particles_mcp.domain.belief import Belief
from particles_mcp.domain.dates import day
from particles_mcp.domain.findings import Finding, FindingKind
from particles_mcp.domain.links import Link, by_age
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.view import View
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.beliefs import load_beliefs
from particles_mcp.service.drift import check_drift
from particles_mcp.service.ended import expired
from particles_mcp.service.extract import extract_pending
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import observe
from particles_mcp.service.reconcile import reconcile_pending
from particles_mcp.service.refresh import refresh_if_enabled
from particles_mcp.service.remote import on_engine
from particles_mcp.service.suspects import Suspects, suspects_in
from particles_mcp.store import links
from particles_mcp.store.database import Connection


@on_engine("lint")
async def lint(memory: Memory, workspace: Workspace | None) -> Json:
    found = await find(memory, workspace)
    return {"findings": [one.as_json() for one in found], "counts": Counter(one.kind for one in found)}


@on_engine("curate")
async def worklist(
    memory: Memory, workspace: Workspace | None, kinds: Sequence[FindingKind], limit: int
) -> Json:
    """The findings of these kinds that matter most, less those that the user has put off."""
    found = await find(memory, workspace)
    async with memory.store.read() as db:
        deferred = await links.deferred(db, memory.store.clock())
    due = [one for one in found if one.kind in kinds and one.pair not in deferred and one.needs_a_ruling]
    return {"findings": [one.as_json() for one in due[:limit]], "total": len(due)}


async def find(memory: Memory, workspace: Workspace | None) -> list[Finding]:
    """Most important first. Tracked files and the repositories are taken as they are now."""
    if not memory.read_only and (await refresh_if_enabled(memory))["changed"]:
        await extract_pending(memory)
    await reconcile_pending(memory)
    await check_drift(memory, workspace)
    view = (await observe(memory, workspace)).view
    async with memory.store.read() as db:
        found = await findings_of(memory, db, view, await suspects_in(memory, db, view))
        return found + await expired(memory, db, view)


async def findings_of(memory: Memory, db: Connection, view: View, suspects: Suspects) -> list[Finding]:
    """Most important first."""
    items = {
        *suspects.drifted,
        *suspects.proposed,
        *suspects.aged,
        *suspects.orphaned,
        *dict(suspects.dependent),
        *dict(suspects.overdue),
    }
    items.update(side for one in suspects.conflicts for side in one.sides)
    items.update(side for link in (*suspects.apart, *suspects.duplicates) for side in link[:2])
    beliefs = {one.id: one for one in await load_beliefs(memory, db, view, sorted(items))}
    return sorted(
        [*_in_pairs(beliefs, suspects), *_alone(beliefs, suspects)], key=lambda one: -one.importance
    )


def _in_pairs(beliefs: Mapping[str, Belief], suspects: Suspects) -> Iterator[Finding]:
    def sides_of(link: Link) -> tuple[Belief, ...]:
        return tuple(sorted((beliefs[link.first], beliefs[link.second]), key=by_age))

    for one in suspects.conflicts:
        message = one.reason if one.challenger else f"An agent asks to retract this: {one.reason}"
        yield Finding("CONTRADICTION", tuple(beliefs[side] for side in one.sides), message, one.id)
    for link in suspects.apart:
        message = f"Two projects disagree, and each keeps its own. {link.reason}"
        yield Finding("CONTRADICTION", sides_of(link), message)
    for link in suspects.duplicates:
        yield Finding("DUPLICATE", sides_of(link), link.reason)


def _alone(beliefs: Mapping[str, Belief], suspects: Suspects) -> Iterator[Finding]:
    for belief in map(beliefs.__getitem__, sorted(suspects.proposed)):
        if belief.status == "PROPOSED":
            yield Finding("PROPOSED", (belief,), "It waits for your approval.")
    for belief in map(beliefs.__getitem__, sorted(suspects.drifted)):
        yield Finding("DRIFTED", (belief,), belief.marks.drift or "")
    orphaned = set(suspects.orphaned)
    for belief in map(beliefs.__getitem__, sorted(orphaned.union(suspects.aged))):
        message = f"It was last stated on {day(belief.date)}, and may no longer hold."
        if belief.id in orphaned:
            source = min(held.evidence.source for held in belief.standing)
            message = (
                f"Its tracked file is gone. To withdraw all that it said: particles corpus retract {source}"
            )
        yield Finding("STALE", (belief,), message)
    stale = orphaned.union(suspects.aged)
    for item, end in suspects.overdue:
        if item not in stale:
            yield Finding(
                "STALE", (beliefs[item],), f"It speaks of {day(end)} as still to come.", expired=True
            )
    for item, reason in suspects.dependent:
        yield Finding("DEPENDENT", (beliefs[item],), reason)
