"""How far something in the store bears on a prompt, and how far it must before it is told unasked.

The numbers were fitted with `benchmarks/recall.py`. docs/benchmarks.md says which of its data was held out.
The passages of notes are weighed further in `notes.py`.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.recall.vectors import Vector, cosine
from particles_mcp.domain.search.ranking import Postings
from particles_mcp.domain.text.terms import terms_of

NOTE_BAR = 0.36
"""The bearing that a note or a belief needs. Someone wrote it down in order to be reminded."""
PAST_BAR = 0.48
"""The bearing that an exchange or a commit message needs. There are many, so more of them match by chance."""
LEARNT_BAR = 0.18
"""The bearing that a belief needs when an exchange of its session has shown that the topic is the same."""
LATER_PROMPT = 0.1
"""Added to both once a session has its task. Most later prompts only steer that task."""
MAX_TERMS = 60

_READ_CHARS = 4_000
_LEAST_IN_COMMON, _ENOUGH_SHARED = 1, 8
_SMALLEST_STORE = 300
_USUAL_CHANCE, _LEAST_CHANCE = 0.2, 0.13
_RIVALS = 3
_REQUEST_WORDS = """
    add again change check code continue create file find fix get give go help let like look make need new now
    ok okay please run see show sure take tell thanks thing try update use want way work write yes
"""
_CHINESE_GRAMMAR = frozenset(
    "的了是在我你他她它们这那哪么什怎吗呢吧啊把被给个一不有没也都就还和与或很太帮请看"
)
"""The stop words of Chinese. Terse notes seldom hold them, so that they would pass for rare words."""
_TERMS_IN_A_WORD = 3
"""A Chinese or Japanese word is indexed as a pair of characters, and as each of the two."""
_CHARACTERS_WORTH = 0.6
"""Of a single one. At full weight, one shared word would count as three."""


class Topic(NamedTuple):
    """What a prompt or an exchange is about."""

    weights: Mapping[str, float]
    """Of each term: 1 for one that nothing in the store holds, and near 0 for one that everything does."""
    vector: Vector | None = None


class Hit(NamedTuple):
    """A belief or a passage that a search found, by one piece of its evidence."""

    stored: StoredEvidence
    terms: frozenset[str]
    vector: Vector | None
    all_terms: Sequence[str]
    """With their repeats."""

    @property
    def id(self) -> str:
        return self.stored.evidence.item


class Scored(NamedTuple):
    score: float
    hit: Hit


def prompt_terms(prompt: str) -> list[str]:
    """Return the terms that say what a prompt is about, and not merely that something is wanted."""
    request = set(terms_of(_REQUEST_WORDS))
    terms = dict.fromkeys(terms_of(prompt[:_READ_CHARS]))
    return [term for term in terms if term not in request and _CHINESE_GRAMMAR.isdisjoint(term)][:MAX_TERMS]


def weights_of(terms: Iterable[str], postings: Postings) -> dict[str, float]:
    """Weigh terms by their rarity. In a new store, the words of the only talk so far are not common ones."""
    items = max(postings.items, _SMALLEST_STORE)
    weights = {term: 1 - math.log(min(items, postings.counts[term] + 1), items) for term in terms}
    characters = [term for term in weights if len(term) == 1 and _is_unspaced(term)]
    return weights | {term: _CHARACTERS_WORTH * weights[term] for term in characters}


def with_bearings(topic: Topic, hits: Iterable[Hit]) -> list[Scored]:
    return [Scored(bearing(topic, hit), hit) for hit in hits]


def bearing(topic: Topic, hit: Hit) -> float:
    """Score a hit from 0 to about 1. Meaning and words must agree for it to be high."""
    if not (topic.vector and hit.vector):
        return bearing_by_words(topic, hit)
    shared, whole = _weights(topic, hit)
    # A very short prompt is near in meaning to anything that has its words.
    meaning = cosine(topic.vector, hit.vector) * min(1, whole / 2.4) * _substance(hit)
    # The longer a prompt, the more words it shares with anything by chance.
    score = meaning + 0.2 * math.log1p(min(shared, _ENOUGH_SHARED)) - 0.03 * math.log1p(whole)
    said = hit.stored.evidence
    if not said.kind and (said.position or hit.stored.source_type == "history"):
        return score
    # A project's notes are all somewhat near to any task in it, so their words count for more, but a
    # close paraphrase needs none.
    return max((score + bearing_by_words(topic, hit)) / 2 + 0.05, score)


def bearing_by_words(topic: Topic, hit: Hit) -> float:
    """Score a hit on the same scale as `bearing`, when there are no vectors to go by."""
    shared, whole = _weights(topic, hit)
    score: float = 0.65 * shared / (2 + whole) ** 0.3 / (0.7 + _words_in(hit) / 100)
    score *= _substance(hit)
    return score if score < 0.8 else 0.8 + 0.2 * math.log(score / 0.8)


def beyond_chance(scored: Sequence[Scored]) -> list[Scored]:
    """Mark down the hits of one search if many sessions and notes match about as well as the best.

    That is so for a chore, for a pasted log, and for words that the whole project uses.
    """
    best: dict[str, float] = {}
    for score, hit in scored:
        said = hit.stored.evidence
        place = said.session or (said.source if said.passage or not said.kind else said.item)
        best[place] = max(score, best.get(place, score))
    chance = max([0, *sorted(best.values(), reverse=True)[_RIVALS : _RIVALS + 1]])
    # A belief with no rivals at all, as in a new store, is marked up a little.
    floors = (
        _LEAST_CHANCE if hit.stored.evidence.kind and not chance else _USUAL_CHANCE for _, hit in scored
    )
    return [
        Scored(score - 0.6 * (max(chance, floor) - _USUAL_CHANCE), hit)
        for (score, hit), floor in zip(scored, floors, strict=True)
    ]


def has_the_same_bearing(topic: Topic, hit: Hit, other: Hit) -> bool:
    """Whether `other` has nearly all the words by which `hit` matched, however much else it says."""
    both = other._replace(terms=hit.terms & other.terms)
    return _weights(topic, both)[0] >= max(_LEAST_IN_COMMON, 0.8 * _weights(topic, hit)[0])


def _substance(hit: Hit) -> float:
    """Mark down a text that is too short to tell anything, such as the turn "back to main"."""
    return min(1, len(hit.terms) / (6 if hit.stored.evidence.position else 3))


def _words_in(hit: Hit) -> float:
    unspaced = 0 if hit.stored.content.isascii() else sum(map(_is_unspaced, hit.terms))
    return len(hit.terms) - unspaced + unspaced / _TERMS_IN_A_WORD


def _is_unspaced(term: str) -> bool:
    return "\u3040" <= term <= "\u9fff"


def _weights(topic: Topic, hit: Hit) -> tuple[float, float]:
    """Weigh the topic's terms that the hit shares, of which the rare count far more, and all its terms."""
    shared = math.fsum(topic.weights[term] ** 2 for term in hit.terms & topic.weights.keys())
    return shared, sum(topic.weights.values())
