"""What happens to stored evidence when a source is read again, or when someone corrects a belief."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from particles_mcp.domain.evidence import Draft, Evidence, Held
from particles_mcp.domain.projects import UNBOUND

RETIRED_ON_PURPOSE = ("RETRACTED", "SUPERSEDED")


class Revision(NamedTuple):
    added: list[Draft]
    moved: list[tuple[Held, Draft]]
    unchanged: list[tuple[Held, Draft]]
    dropped: list[Held]


def revise(
    source: str, scopes: Sequence[str], drafts: Iterable[Draft], held: Iterable[Held], *, whole: bool
) -> Revision:
    """Compare what a source says now with the evidence held, from any source, for the same items.

    With `whole`, the drafts are all that the source says, so its other evidence is dropped. Otherwise
    they are an addition, and each turn that states a belief is evidence of its own.
    """

    def identity(evidence: Evidence) -> tuple[str, str | None]:
        return evidence.item, None if whole else evidence.passage

    own: dict[tuple[str, str | None], list[Held]] = defaultdict(list)
    retired: dict[str, list[Held]] = defaultdict(list)
    for one in held:
        # An assertion that cites the source is its asserter's word, and outlives an edit of the source.
        if one.evidence.source == source and not one.evidence.cited:
            own[identity(one.evidence)].append(one)
        if one.status in RETIRED_ON_PURPOSE:
            retired[one.evidence.item].append(one)

    revision = Revision([], [], [], [])
    first_drafts: dict[tuple[str, str | None], Draft] = {}
    for draft in drafts:
        first_drafts.setdefault(identity(draft.evidence), draft)
    for key, draft in first_drafts.items():
        earlier = own.pop(key, [])
        active = [one for one in earlier if one.status == "ACTIVE"]
        for one in active:
            # Editing one line of a file is no fresh confirmation of the others, so they keep their date.
            kept = draft.evidence._replace(scope=one.evidence.scope, date=one.evidence.date)
            outcome = revision.unchanged if kept == one.evidence else revision.moved
            outcome.append((one, draft._replace(evidence=kept)))
        if not active and not any(one.status in RETIRED_ON_PURPOSE for one in earlier):
            overruled = {one.evidence.scope for one in retired[key[0]] if one.since > draft.evidence.date}
            revision.added.extend(in_scope(draft, scope) for scope in scopes if scope not in overruled)
    if whole:
        revision.dropped.extend(one for rest in own.values() for one in rest if one.status == "ACTIVE")
    return revision


def in_scope(draft: Draft, scope: str) -> Draft:
    return draft._replace(evidence=draft.evidence._replace(scope=scope))


def agent_may_retire(evidence: Sequence[Held], scope: str) -> bool:
    """Whether an agent that writes to `scope` may retire all of this. If not, the user decides."""
    return all(
        held.evidence.origin != "user" and held.evidence.scope in (scope, UNBOUND) for held in evidence
    )
