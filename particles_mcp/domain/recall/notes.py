"""Which passages of the notes a prompt needs, by a linear model that `benchmarks/train_notes.py` fits.

A note is about one thing, which a prompt may name in words that are spread over the note and its file's name.
So a passage is judged with its surroundings. Doing that for turns mostly adds needless ones to real prompts.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import mul
from typing import NamedTuple
from urllib.parse import unquote

from particles_mcp.domain.recall.bearing import NOTE_BAR, Hit, Scored, Topic
from particles_mcp.domain.text.terms import terms_of


class Signs(NamedTuple):
    """What speaks for a passage, or the weight of each."""

    bearing: float
    """Its own, or that of a belief in it."""
    covered: float
    """The share of the prompt that it and the passages around it have the words of."""
    repeated: float
    """How often it comes back to the prompt's words."""
    named: float
    """How much of the prompt is in its file's name."""
    asked: float
    """How much the prompt says."""
    constant: float = 1


BY_MEANING = Signs(bearing=9.61, covered=6.5, repeated=1.06, named=2.67, asked=0.3, constant=-7.88)
BY_WORDS = Signs(bearing=5.93, covered=6.8, repeated=2.13, named=3.94, asked=0.25, constant=-6.75)

_LEAST_LOG_ODDS = -1.4
"""That the best passage is the one needed, against none being. Others of its note add to the chance."""
_SURER, _BEHIND = 0.05, 0.04
"""What a unit of log-odds is worth as bearing: of the best passage over none, and of another behind it."""
_LINES_AROUND = 60


def needed(topic: Topic, found: Sequence[Scored], rarity: Mapping[str, float]) -> list[Scored]:
    """Return the best hit in each passage, with the passage's score on the scale of `bearing`.

    The right note is easier to find than its right passage, so a sure best one takes the next few along.
    """
    weights = BY_MEANING if topic.vector else BY_WORDS
    odds = [(sum(map(mul, weights, signs)), hit) for hit, signs in signs_of(topic, found, rarity)]
    best = max(log_odds for log_odds, _ in odds)
    score = NOTE_BAR + _SURER * (best - _LEAST_LOG_ODDS)
    return [Scored(score - _BEHIND * (best - log_odds), hit) for log_odds, hit in odds]


def signs_of(topic: Topic, found: Sequence[Scored], rarity: Mapping[str, float]) -> list[tuple[Hit, Signs]]:
    """Group the hits in notes by passage. Return the best of each group, and what speaks for its passage.

    `rarity` marks down the terms that people type in any project, however rare they are in these notes.
    """
    weights = {term: weight * rarity.get(term, 1) for term, weight in topic.weights.items()}
    notes: dict[str, list[Scored]] = defaultdict(list)
    for each in found:
        notes[each.hit.stored.uri].append(each)
    return [pair for uri, in_note in notes.items() for pair in _signs_in_note(uri, in_note, weights)]


def _signs_in_note(
    uri: str, found: Sequence[Scored], weights: Mapping[str, float]
) -> Iterator[tuple[Hit, Signs]]:
    whole = sum(weights.values())
    named = math.log1p(math.fsum(weights.get(term, 0) for term in _terms_of_name(uri)))
    shared = [(hit.stored.evidence.line, weights.keys() & hit.terms) for _, hit in found]
    passages: dict[str, list[Scored]] = defaultdict(list)
    for each in found:
        passages[each.hit.stored.evidence.passage or each.hit.id].append(each)
    for inside in passages.values():
        score, best = max(inside, key=lambda each: each.score)
        near = (terms for line, terms in shared if abs(line - best.stored.evidence.line) <= _LINES_AROUND)
        covered = math.fsum(weights[term] for term in set(chain(*near))) / (whole + 0.5)
        longest = max((hit for _, hit in inside), key=lambda hit: len(hit.terms))
        yield best, Signs(score, covered, _repeated(longest, weights), named, math.log1p(whole))


def _terms_of_name(uri: str) -> set[str]:
    name = unquote(uri.rpartition("/")[2]).rpartition(".")[0] if uri.startswith("file:") else ""
    return set(terms_of(name.replace("_", " ").replace("-", " ")))


def _repeated(hit: Hit, weights: Mapping[str, float]) -> float:
    shared = weights.keys() & hit.terms
    return math.log1p(math.fsum(weights[term] * math.log(hit.all_terms.count(term)) for term in shared))
