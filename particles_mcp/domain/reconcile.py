"""Whether two beliefs conflict, told from their wording alone."""

from itertools import islice, product
from typing import Literal, NamedTuple

from particles_mcp.domain.claim import Claim, read_claim, search_terms
from particles_mcp.domain.claim_clauses import Clause
from particles_mcp.domain.claim_conflicts import find_conflict, say_the_same
from particles_mcp.domain.claim_values import Conflict
from particles_mcp.domain.claim_vocabulary import FAMILIES, GENERIC_NOUNS, PLACES

__all__ = ["Claim", "Signal", "compare", "read_claim", "search_terms"]

_MAX_CLAUSES = 8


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
    conflict = _leading_conflict(older, newer, *pair, same_source)
    if same_source:
        conflict = conflict if conflict and conflict.flat and conflict.strength == "contradicts" else None
    elif not conflict:
        conflict = _buried_conflict(older, newer)
    return Signal(conflict.strength, conflict.reason) if conflict else None


def _leading_conflict(
    older: Claim, newer: Claim, old: Clause, new: Clause, same_source: bool
) -> Conflict | None:
    """The conflict between `old` and `new`, the first clauses in which the two claims differ."""
    # Rows of a table open alike, "Priority: 1", and go on to their own subjects.
    if old.verb == new.verb == ":" and old is not older.clauses[-1] and new is not newer.clauses[-1]:
        return None
    # An update often spends its first clause on what ended: "Celery is gone; jobs use Dramatiq."
    rivals = newer.clauses[:2] if new.update and new is newer.clauses[0] else (new,)
    conflicts = [conflict for rival in rivals if (conflict := find_conflict(old, rival))]
    if not conflicts or _apart(older, newer, old, same_source):
        return None
    return min(conflicts, key=lambda conflict: conflict.strength != "contradicts")


def _buried_conflict(older: Claim, newer: Claim) -> Conflict | None:
    """A one-clause claim against the later clauses of a longer. Weak, as the earlier may narrow them."""
    if min(len(older.clauses), len(newer.clauses)) != 1:
        return None
    pairs = product(older.clauses[:_MAX_CLAUSES], newer.clauses[:_MAX_CLAUSES])
    for old, new in islice(pairs, 1, None):
        if not any(word.role == "subject" and word.key in new.keys for word in old.words):
            continue
        conflict = find_conflict(old, new)
        if conflict and conflict.strength == "contradicts" and not _apart(older, newer, old, False):
            return conflict._replace(strength="outdates")
    return None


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
    named = {word.key for word in clause.words if word.role != "verb"} & newer.keys - GENERIC_NOUNS
    return len(named) < 3 or (same_source and len(first) == len(second) == 1 and len(named) < 4)
