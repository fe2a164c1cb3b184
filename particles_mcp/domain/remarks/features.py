"""What the learned models see of a remark and a belief. `benchmarks/train_minds.py` fits them on the same."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from particles_mcp.domain.recall.vectors import Vector, cosine
from particles_mcp.domain.text.terms import terms_of

Features = dict[str, float]

_TOKEN = r"\w+|[?？.,!;:，。]"
_NEGATIONS = frozenset(("never", "not", "dont", "no", "avoid"))
_OPENING_WORDS = 4
_PREFIX = 5
_SHARED, _NUMBER, _RARE = "§", "0", "_"


class Words(NamedTuple):
    """A remark or a belief, with the search model's vector if there is one."""

    text: str
    terms: frozenset[str]
    vector: Vector | None = None


def words_of(text: str, vector: Vector | None = None) -> Words:
    return Words(text, frozenset(terms_of(text)), vector)


def tokens_of(text: str) -> list[str]:
    """Split a text into words and punctuation. Unlike search terms, they include "not" and "now"."""
    plain = re.sub("['’]", "", text.lower())
    # A script that is written without spaces is taken a character at a time.
    return re.findall(_TOKEN, "".join(f" {c} " if c >= "\u3040" else c for c in plain))


def forbids(text: str) -> bool:
    return not _NEGATIONS.isdisjoint(tokens_of(text)[:_OPENING_WORDS])


def wording(remark: str, belief: Words, known: Mapping[str, float]) -> Features:
    """Describe how a remark is put. Words of the belief, and those that are not `known`, are placeholders.

    "Stop using it" takes back an order but repeats a ban, so each word is also paired with which this is.
    """
    sign = "-" if forbids(belief.text) else "+"
    found: set[str] = set()
    for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。？])", remark):
        tokens = tokens_of(sentence)
        shapes = [_shape(token, belief.terms, known) for token in tokens]
        mark = "?" if sentence.endswith(("?", "？")) else ""
        pairs = [f"{first} {second}" for first, second in pairwise(["^", *shapes, "$"])]
        found.update(mark + name for name in (*shapes, *pairs))
        found.update(mark + sign + name for name in (*shapes, *(pair for pair in pairs if _SHARED in pair)))
    return dict.fromkeys(found, 1.0)


def likeness(
    remark: Words, beliefs: Sequence[Words], rarity: Mapping[str, float], topics: Mapping[str, str]
) -> list[Features]:
    """Describe how near a remark is to each belief, by itself and compared with the others."""
    starts = {term[:_PREFIX] for term in remark.terms}
    holders = Counter(term for belief in beliefs for term in belief.terms)
    described = []
    for belief in beliefs:
        weights = {term: rarity.get(term, 1) ** 2 for term in belief.terms}
        shared = [
            weight / math.sqrt(holders[term]) * (1 if term in remark.terms else 0.6)
            for term, weight in weights.items()
            if term[:_PREFIX] in starts
        ]
        features = {
            "shared": math.log1p(sum(shared)),
            "rarest": max(shared, default=0),
            "covered": sum(shared) / (sum(weights.values()) + 0.5),
            "any": float(bool(shared)),
            "kin": _kinship(remark, belief, topics),
            "length": math.log1p(len(belief.terms)),
            "rivals": math.log(len(beliefs)),
        }
        if remark.vector and belief.vector:
            features["meaning"] = 4 * cosine(remark.vector, belief.vector)
        described.append(features)
    for name in ("shared", "meaning"):
        best = max((features.get(name, 0) for features in described), default=0)
        for features in (features for features in described if name in features):
            features[f"{name} behind the best"] = best - features[name]
    return described


def _kinship(remark: Words, belief: Words, topics: Mapping[str, str]) -> float:
    """Measure how often a word of each came up in the same `topics`, as a tool and its rival do.

    The search model does not know that "we're on bun now" is about npm.
    The numbers of a term's topics are one string, which a hook loads faster than a list.
    """
    said, held = (
        [set(topics[term].split()) for term in one - other if topics.get(term)]
        for one, other in ((remark.terms, belief.terms), (belief.terms, remark.terms))
    )
    shares = (len(one & other) / math.sqrt(len(one) * len(other)) for one in said for other in held)
    return max(shares, default=0)


def _shape(token: str, shared: frozenset[str], known: Mapping[str, float]) -> str:
    if shared and not shared.isdisjoint(terms_of(token)):
        return _SHARED
    return _NUMBER if token.isdigit() else token if token in known else _RARE
