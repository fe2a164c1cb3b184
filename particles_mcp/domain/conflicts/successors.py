"""Which of two linked beliefs should be read first, for a given question."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.links import IS_LATER, MAY_BE_LATER, RECOUNTED, Link, by_age
from particles_mcp.domain.text.terms import terms_of

_NEAR = 0.92
"""The least share of the loser's score with which an unsure later version goes before it."""


class Asked(NamedTuple):
    """The terms of a question, and the score that it gave each item."""

    terms: Collection[str]
    scores: Mapping[str, float]


def successions(
    links: Iterable[Link], beliefs: Mapping[str, Belief], asked: Asked | None = None
) -> list[tuple[Belief, Belief]]:
    """Pair beliefs with the rivals that go before them, weakest first.

    The newer goes first, unless it is less trusted. A pair is left out if the question that was `asked`
    seems to ask for the one that would lose.
    """
    pairs = []
    for link in links:
        if link.kind != "duplicates" and link.first in beliefs and link.second in beliefs:
            loser, winner = sorted((beliefs[link.first], beliefs[link.second]), key=_standing)
            if asked is None or _holds_for(link, loser, winner, asked):
                pairs.append((loser, winner))
    return sorted(pairs, key=lambda pair: _standing(pair[0]))


def lift_successors(scores: Mapping[str, float], pairs: Iterable[tuple[Belief, Belief]]) -> dict[str, float]:
    """Put the second of each pair just above the first. In order, a lift carries along a chain of changes."""
    lifted = dict(scores)
    for loser, winner in pairs:
        if loser.id in lifted:
            lifted[winner.id] = max(lifted.get(winner.id, 0), lifted[loser.id] + 1e-6)
    return lifted


def _standing(belief: Belief) -> tuple[float, tuple[float, int]]:
    return belief.factors.trust, by_age(belief)


def _holds_for(link: Link, loser: Belief, winner: Belief, asked: Asked) -> bool:
    """Guard the unsure links, which may join two neighbours that are both true."""
    if link.reason not in (IS_LATER, MAY_BE_LATER, RECOUNTED):
        return True
    of_loser, of_winner = (set(terms_of(side.content)).intersection(asked.terms) for side in (loser, winner))
    if link.reason == RECOUNTED:
        # Two counts may stand in quite different sentences, which share only the thing that they count.
        return bool(of_loser & of_winner)
    # The scores know of meaning too: "start the server" asks for `run`, and not for `inspect`.
    if link.reason == MAY_BE_LATER and asked.scores.get(winner.id, 0) < _NEAR * asked.scores.get(loser.id, 0):
        return False
    # A question with more of the loser's words asks for the loser. A rewording is allowed to have lost one.
    return len(of_loser) <= len(of_winner) + (link.reason == IS_LATER)
