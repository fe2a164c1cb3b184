"""Running totals, such as "1,948 tests", which notes repeat in any wording and which soon go out of date."""

import re
from typing import NamedTuple

from particles_mcp.domain.conflicts.compare import Proposition
from particles_mcp.domain.conflicts.vocabulary import GENERIC_NOUNS, UNITS, stem

# A number that follows another is one of a row of ids.
_TALLY = re.compile(
    r"(?<![^\s(])(?<!\b\d{3} )(?<!\b\d{4} )([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{1,6})(\+?) ([a-z]{3,}s)\b"
)
# "127 repos instead of 113" may report a mistake as well as a change. Nor is a denied or quoted count stated.
_NOT_STATED = re.compile(r'\b[\d,+]{3,9} \w+,? (?=instead of \d)|\b(?:not|instead of) [\d,]+|"[^"]*"|“[^”]*”')
_MAX_GROWTH = 1.5
"""Counts that are further apart are more likely of two things."""


class StatedCount(NamedTuple):
    number: int
    noun: str


def tally_of(text: str) -> StatedCount | None:
    """Return the first large count in a text. A round number is a limit, and a measure counts nothing."""
    found = _TALLY.findall(_NOT_STATED.sub(" ", text))
    for digits, or_more, noun in found:
        number, is_alone = int(digits.replace(",", "")), [other[2] for other in found].count(noun) == 1
        is_round = number % 10 == 0 and len(str(number).rstrip("0")) < 3 and not or_more
        if number > 99 and is_alone and not is_round and noun[:-1] not in UNITS:
            return StatedCount(number, noun)
    return None


def recount(older: Proposition, newer: Proposition) -> int:
    """Return by how much the newer's count of the same thing differs from the older's, or 0."""
    was, now = tally_of(older.content), tally_of(newer.content)
    if not was or not now or was.noun != now.noun or _owners(older, was) != _owners(newer, now):
        return 0
    is_near = max(was.number, now.number) <= _MAX_GROWTH * min(was.number, now.number)
    return now.number - was.number if is_near else 0


def _owners(proposition: Proposition, tally: StatedCount) -> set[str]:
    """Return the words that say whose count it is: "Billing has 412 tests" or "412 tests in billing"."""
    owners = set()
    for clause in proposition.clauses:
        keys = [word.key.rstrip("+") for word in clause.words]
        if str(tally.number) in keys:
            at = keys.index(str(tally.number))
            # The name just before a count is its owner with no verb too: "FE 845 tests".
            owners |= {word.key for word in clause.words[max(0, at - 1) : at] if word.text.isupper()}
            owners |= {word.key for word in clause.words[at:][:5] if word.link in ("in", "for", "under")}
            if clause.verb == "have":
                owners |= {word.key for word in clause.words[:at] if word.role == "subject"}
    return owners - GENERIC_NOUNS - {stem(tally.noun)}
