"""Whether two beliefs conflict, told from their wording alone."""

from typing import Literal, NamedTuple

from particles_mcp.domain.terms import terms_of


class Claim(NamedTuple):
    terms: tuple[str, ...]


class Signal(NamedTuple):
    relation: Literal["contradicts", "outdates", "duplicates"]
    reason: str


def read_claim(content: str, context: str = "") -> Claim:
    return Claim(tuple(terms_of(content)))


def search_terms(claim: Claim) -> list[str]:
    return list(dict.fromkeys(claim.terms))[:16]


def compare(older: Claim, newer: Claim, *, same_source: bool = False) -> Signal | None:
    old, new = older.terms, newer.terms
    if not same_source and len(old) > 2 and old[:-1] == new[:-1] and old != new and new[-1].isdigit():
        return Signal("contradicts", f"The value changed from {old[-1]} to {new[-1]}.")
    return None
