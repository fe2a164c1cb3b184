"""Which standing beliefs a turn of the user's is about, and how likely it is to change each.

Logistic models judge a remark's wording (is it a change, is it a plain reversal) and its subject (does it
name a belief, and if it is a change, which belief is meant). The subject is judged with or without vectors.
"""

import json
import math
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from particles_mcp.domain.recall.bearing import prompt_terms
from particles_mcp.domain.remarks.features import Features, Words, forbids, likeness, wording, words_of
from particles_mcp.domain.text.sentences import split_sentences, split_text
from particles_mcp.domain.text.terms import terms_of

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.json")
MAX_REMARK_CHARS = 280

ABOUT, SURELY_ABOUT = 0.3, 0.7
"""The chances at which a remark counts as being about a belief."""
PLAIN = 0.8
"""The chance at which a reversal counts as plain."""

LIKELY, VERY_LIKELY = 0.1, 0.4
"""The scores that a remark needs to be kept, and to take another's place.

The first is low, as a needless remark costs its reader a line, and a missed one leaves a dead rule standing.
"""

_MAX_REMARKS = 6
_MAX_BELIEFS = 3
_LEAST_TERMS = 2
_LEAST_MEANING = 0.7
"""Below this, the nearest belief is only the least unlike."""
_LEAST_CHANGE, _SURE_CHANGE = 0.2, 0.8
_AGREEING = 3
_LEAST_PLAIN = 0.5
_RARER = 2.7
"""How much rarer a change is taken to be in real turns than in the training text."""
_TYPED_CHARS = 1_500
_FAINT_CHANGE = 0.05
"""Enough if the belief is surely named. A blunt "no more jotai" scores little more until that is known."""
_NAMES_SOMETHING = 0.72


class Bearing(NamedTuple):
    """How one remark bears on the belief `at` a place in the list. The numbers are probabilities."""

    at: int
    remark: str
    about: float
    """That it names the belief."""
    change: float
    """That it is worded as a change of mind."""
    meant: float
    """That, if it is one, this is the belief that it changes. It may name only what comes instead."""

    @property
    def is_named(self) -> bool:
        return self.about >= ABOUT

    @property
    def score(self) -> float:
        odds_against = _RARER * (1 - self.change)
        return self.meant * self.change / (self.change + odds_against)

    @property
    def may_change(self) -> bool:
        if min(self.about, self.meant) >= SURELY_ABOUT:
            return self.change >= _FAINT_CHANGE
        return self.change >= _LEAST_CHANGE and self.score >= LIKELY


@cache
def models() -> Mapping[str, Mapping[str, Any]]:
    with open(WEIGHTS_FILE, encoding="utf-8") as file:
        loaded: dict[str, dict[str, Any]] = json.load(file)
    return loaded


def remarks_in(turn: str) -> list[str]:
    """Return the stretches of a turn that the user wrote themselves, word for word."""
    # Imported here because its patterns take time to compile, which most prompts' hooks are spared.
    from particles_mcp.domain.extraction.lasting import own_paragraphs

    paragraphs = own_paragraphs(turn)
    if sum(map(len, paragraphs)) > _TYPED_CHARS:
        # Around a paste or a specification, the user's own words come first or last.
        paragraphs = [edge for edge in (paragraphs[0], paragraphs[-1]) if len(edge) <= MAX_REMARK_CHARS]
    pieces = [piece for text in paragraphs for _, piece in split_text(text, MAX_REMARK_CHARS)]
    if len(pieces) > _MAX_REMARKS:
        pieces = pieces[: _MAX_REMARKS // 2] + pieces[-_MAX_REMARKS // 2 :]
    # A paragraph's lines were joined.
    found = (
        piece
        if piece in turn
        else (match := re.search(r"\s+".join(map(re.escape, piece.split())), turn)) and match[0]
        for piece in pieces
    )
    return list(dict.fromkeys(filter(None, found)))


def is_worth_reading(turn: str) -> bool:
    """Whether a line near either end of a turn could change something, whoever wrote it."""
    lines = dict.fromkeys(f"{turn[:_TYPED_CHARS]}\n{turn[_TYPED_CHARS:][-MAX_REMARK_CHARS:]}".splitlines())
    return any(
        could_change_something(piece) for line in lines for _, piece in split_text(line, MAX_REMARK_CHARS)
    )


@lru_cache(maxsize=64)
def could_change_something(remark: str) -> bool:
    """A first look, which needs no belief and spares most turns the search."""
    return any(_chance_of("change", remark, words_of(rule)) >= _FAINT_CHANGE for rule in ("always", "never"))


def bearings(remarks: Sequence[Words], beliefs: Sequence[Words]) -> list[Bearing]:
    """Return the few beliefs that the remarks are most about, each with its strongest remark. Best first."""
    found = []
    for remark in remarks:
        described = _likeness(remark, beliefs)
        meant = [_chance_by("meant", features) for features in described]
        for at in sorted(range(len(beliefs)), key=lambda at: -meant[at])[:_MAX_BELIEFS]:
            features = described[at]
            about, change = _chance_by("named", features), _chance_of_change(remark.text, beliefs[at])
            # "Forget that" has no subject, and without vectors only words can point to one.
            can_point = features["any"] or features["kin"] or features.get("meaning", 0) >= _LEAST_MEANING
            is_aimed = about >= ABOUT or (can_point and len(remark.terms) >= _LEAST_TERMS)
            found.append(Bearing(at, remark.text, about, change, meant[at] if is_aimed else 0))
    best: dict[int, Bearing] = {}
    for bearing in sorted(found, key=lambda bearing: (not bearing.may_change, -bearing.score)):
        best.setdefault(bearing.at, bearing)
    return list(best.values())


def plain_reversal(bearing: Bearing, beliefs: Sequence[Words]) -> str | None:
    """Return the sentence that takes the belief back beyond doubt, if the rest of the remark agrees."""
    belief = beliefs[bearing.at]
    if bearing.about < SURELY_ABOUT or _chance_of("plain", bearing.remark, belief) < PLAIN:
        return None
    # "I haven't changed my mind" has all the words of a plain reversal.
    if re.search(r"(?i)(?:n['’]?t|not|never) (?:chang|forg[eo]t)", bearing.remark):
        return None
    for _, sentence in split_sentences(bearing.remark):
        names_it = _chance_by("named", _likeness(words_of(sentence), beliefs)[bearing.at]) >= SURELY_ABOUT
        if names_it and not sentence.endswith(("?", "？")) and _chance_of("plain", sentence, belief) >= PLAIN:
            return sentence
    return None


def names_beyond(remark: str, belief: str = "") -> set[str]:
    """Return the names and numbers that a remark brings, as opposed to the words for changing one's mind."""
    rarity = models()["rarity"]
    return {
        term
        for term in words_of(remark).terms - words_of(belief).terms
        if rarity.get(term, 1) >= _NAMES_SOMETHING
    }


def takes_something_back(remark: str) -> bool:
    """Whether it reads like a change of mind, whatever it is about, as "forget that rule" does."""
    change, plain = (_chance_of(model, remark, words_of("")) for model in ("change", "plain"))
    return bool(prompt_terms(remark)) and (change >= _SURE_CHANGE or plain >= _LEAST_PLAIN)


def probability(weights: Mapping[str, float], features: Features) -> float:
    total = weights[""] + sum(weights.get(name, 0) * value for name, value in features.items())
    return 1 / (1 + math.exp(-max(total, -50)))


def _likeness(remark: Words, beliefs: Sequence[Words]) -> list[Features]:
    return likeness(remark, beliefs, models()["rarity"], models()["topics"])


def _chance_by(model: str, features: Features) -> float:
    return probability(models()[f"{model} by {'meaning' if 'meaning' in features else 'words'}"], features)


def _chance_of_change(remark: str, belief: Words) -> float:
    """A faint chance is none if the words, like "stop using it" after a ban, go against the opposite rule."""
    chance = _chance_of("change", remark, belief)
    opposite = belief._replace(text="always" if forbids(belief.text) else "never")
    agrees = chance < _LEAST_CHANGE and _chance_of("change", remark, opposite) > _AGREEING * chance
    return 0 if agrees else chance


def _chance_of(model: str, remark: str, belief: Words) -> float:
    is_repeated = forbids(remark) == forbids(belief.text) and belief.terms.issuperset(terms_of(remark))
    return 0 if is_repeated else probability(models()[model], wording(remark, belief, models()["known"]))
