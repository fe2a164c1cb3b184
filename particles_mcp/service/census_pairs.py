"""The pairs in a census: likely duplicates, and contradictions grouped into disagreements."""

import os
from collections.abc import Mapping, Sequence

from particles_mcp.domain.belief import Belief
from particles_mcp.domain.census import disagreements, may_say_the_same
from particles_mcp.domain.findings import Finding
from particles_mcp.domain.links import by_age, shared_scopes
from particles_mcp.domain.projects import UNATTRIBUTED
from particles_mcp.domain.view import View
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.beliefs import load_beliefs
from particles_mcp.service.memory import Memory
from particles_mcp.service.similar import similar_pairs
from particles_mcp.store import links

_VERY_CLOSE, _VERY_CLOSE_IN_A_FILE = 0.85, 0.95
"""A shared heading is embedded too, and makes any two lines of one list look alike."""


async def likely_duplicates(
    memory: Memory, view: View, active: Mapping[str, Belief], found: Sequence[Finding]
) -> list[Finding]:
    """Beyond those that lint has: pairs whose project is unknown, and pairs that are only very close."""
    homeless = {
        held.evidence.source
        for one in active.values()
        for held in one.standing
        if held.evidence.scope == UNATTRIBUTED
    }
    close = await similar_pairs(
        memory, view._replace(widened=(*view.widened, *homeless)), _VERY_CLOSE, active
    )
    close = [one for one in close if one.across_sources or one.likeness >= _VERY_CLOSE_IN_A_FILE]
    async with memory.store.read() as db:
        linked = await links.standing(db, view)
        reasons = {link[:2]: link.reason for link in linked if link.kind == "duplicates"}
        known = {one.pair for one in found} | {link[:2] for link in linked if link.kind != "duplicates"}
        known.update(await links.ruled(db))
        pairs = dict.fromkeys([*reasons, *((one.first, one.second) for one in close)])
        others = sorted({side for pair in pairs for side in pair} - active.keys())
        beliefs = {**active, **{one.id: one for one in await load_beliefs(memory, db, view, others)}}
    duplicates = []
    for pair in pairs:
        first, second = sorted((beliefs[side] for side in pair), key=by_age)
        if pair in known or active.keys().isdisjoint(pair) or not _meet(first, second):
            continue
        if pair in reasons or may_say_the_same(first.content, second.content):
            message = reasons.get(pair, "They are very close, and no model has judged them.")
            duplicates.append(Finding("DUPLICATE", (first, second), message))
    return duplicates


def grouped_contradictions(found: Sequence[Finding]) -> tuple[list[Json], Json]:
    """Each pair with the number of its disagreement. Projects that disagree are only counted."""
    real = [one for one in found if one.conflict or _meet(one.beliefs[0], one.beliefs[-1])]
    apart = [one for one in found if not (one.conflict or _meet(one.beliefs[0], one.beliefs[-1]))]
    numbers = disagreements([one.pair for one in real])
    across, findings = set(), []
    for number, one in zip(numbers, real, strict=True):
        first, last = ({held.evidence.source for held in one.beliefs[at].standing} for at in (0, -1))
        if first.isdisjoint(last):
            across.add(number)
        message = one.message.removeprefix("Two projects disagree, and each keeps its own. ")
        findings.append(one._replace(message=message).as_json() | {"disagreement": number})
    split = {"pairs": len(real), "across_files": len(across), "within_a_file": len(set(numbers) - across)}
    return findings, split | {"between_projects": len(apart)}


def _meet(one: Belief, other: Belief) -> bool:
    """Whether a session sees both. One directory's files are one project's, even while that is unknown."""
    ours, theirs = (
        {os.path.dirname(held.uri) for held in side.standing if held.evidence.scope == UNATTRIBUTED}
        for side in (one, other)
    )
    return bool(shared_scopes(one.scopes, other.scopes) or ours & theirs)
