"""Whether two beliefs conflict, told from their wording alone."""

from typing import Literal, NamedTuple

from particles_mcp.domain.claim import Claim, read_claim, search_terms
from particles_mcp.domain.claim_clauses import Clause
from particles_mcp.domain.claim_conflicts import find_conflict, say_the_same
from particles_mcp.domain.claim_vocabulary import FAMILIES, GENERIC_NOUNS, PLACES

__all__ = ["Claim", "Signal", "compare", "read_claim", "search_terms"]


class Signal(NamedTuple):
    """`contradicts` is sure enough to ask a person. `outdates` only ranks the newer above the older."""

    relation: Literal["contradicts", "outdates", "duplicates"]
    reason: str


def compare(older: Claim, newer: Claim, *, same_source: bool = False) -> Signal | None:
    """How `newer` bears on `older`, or None when both can hold.

    An author seldom contradicts a document while writing it, so with `same_source` only a flat
    contradiction counts.
    """
    if older.keys.isdisjoint(newer.keys) and not (_names_a_tool(older) and _names_a_tool(newer)):
        return None
    differing = (
        (old, new)
        for old, new in zip(older.clauses, newer.clauses, strict=False)
        if not say_the_same(old, new)
    )
    if (pair := next(differing, None)) is None:
        if len(older.clauses) != len(newer.clauses) or _apart(older, newer, older.clauses[0], same_source):
            return None
        return Signal("duplicates", "Both say the same thing.")
    old, new = pair
    # An update often spends its first clause on what ended: "Celery is gone; jobs use Dramatiq."
    rivals = newer.clauses[:2] if new.update and new is newer.clauses[0] else (new,)
    conflicts = [conflict for rival in rivals if (conflict := find_conflict(old, rival))]
    if not conflicts or _apart(older, newer, old, same_source):
        return None
    conflict = min(conflicts, key=lambda conflict: conflict.strength != "contradicts")
    if same_source and not (conflict.flat and conflict.strength == "contradicts"):
        return None
    return Signal(conflict.strength, conflict.reason)


def _names_a_tool(claim: Claim) -> bool:
    """Whether the claim is as bare as "We use pnpm", which shares no word with its rival."""
    return len(claim.keys) < 3 and any(w.sort in FAMILIES for clause in claim.clauses for w in clause.words)


def _apart(older: Claim, newer: Claim, clause: Clause, same_source: bool) -> bool:
    """Whether headings give the two different subjects, as they do when the clause names too little."""
    said = older.keys | newer.keys
    first, second = older.context - newer.context - said, newer.context - older.context - said
    if not first or not second:
        return False
    if first & PLACES and second & PLACES:
        return True
    return len(clause.keys & newer.keys - GENERIC_NOUNS) < (3 if same_source else 2)
