"""Whether a reader already has a statement, in the same or nearly the same words.

To leave out a rule that differs is worse than to tell one twice, so any doubt counts as news.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from particles_mcp.domain.text.sentences import split_sentences
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.domain.text.wording import is_imperative

NEARLY_ALL = 0.8
_MOST, _MUCH, _HALF, _SOME = 0.7, 0.6, 0.5, 0.2
_REASON = re.compile(r"\b(?:Why|How to apply): .*|,? because\b[^.;]*", re.DOTALL)
_CLAUSE_END = re.compile(r"(?<=[.!?;])\s+| [—–] ")
_DENIAL = re.compile(r"\b(?:never|not|no|avoid|instead of|rather than|\w+n['’]t)\b([^,;.]*)", re.IGNORECASE)
_EMPHASIS = frozenset(terms_of("always must please user use prefer want rule remember"))
"""One writer adds these where another does not."""


class SignedTerms(NamedTuple):
    terms: Sequence[str]
    denied: frozenset[str]
    """Those that follow a "never" or a "not"."""


class Known:
    """What a reader has been given so far."""

    def __init__(self) -> None:
        self._by_term: dict[str, list[tuple[SignedTerms, bool]]] = defaultdict(list)

    def add(self, text: str, *, is_summary: bool = False) -> None:
        """Note a statement. A summary packs several points in a line, so any part of it counts."""
        for part in dict.fromkeys([text, *_clauses(text)]):
            wording = _wording(part if is_summary else _REASON.sub("", part))
            for term in set(wording.terms):
                self._by_term[term].append((wording, is_summary))

    def has(self, text: str) -> bool:
        """Whether the statement, or else each of its clauses, is there already. Its reason need not be."""
        return self._has(_REASON.sub("", text)) or all(map(self._has, _clauses(text)))

    def _has(self, text: str) -> bool:
        new = _wording(text)
        # What holds nearly all of its terms holds one of the rarest few.
        rarest = sorted(set(new.terms), key=lambda term: len(self._by_term[term]))[: len(new.terms) // 5 + 1]
        return any(_repeats(new, *old) for term in rarest for old in self._by_term[term])


def share_in(text: str, other: str) -> float:
    """Return the share of the terms of `text` that `other` has too."""
    terms = set(_wording(text).terms)
    return len(terms.intersection(terms_of(other))) / (len(terms) or 1)


def only_rewords(advice: str, rule: str) -> bool:
    """Whether `advice` has mostly the words of its `rule`, or names only code that the rule names too."""
    if not (names := _specifics(advice)):
        return share_in(advice, rule) >= _MUCH
    return share_in(advice, rule) >= (_SOME if share_in(names, rule) == 1 else _MOST)


def is_summed_up(rule: str, summary: str) -> bool:
    """Whether a note's index line says its rule: in most of its words, or as an order in fewer of them."""
    if share_in(rule, summary) >= _MOST:
        return True
    order, names = summary.partition(" — ")[2], _specifics(rule)
    is_opposite = bool(_DENIAL.match(rule)) != bool(_DENIAL.match(order))
    if is_opposite or not is_imperative(order) or (names and share_in(names, summary) < 1):
        return False
    # A sentence that has little in common with the line may be a second rule.
    is_one_rule = all(share_in(sentence, summary) >= _SOME for _, sentence in split_sentences(rule))
    return is_one_rule and share_in(order, rule) >= _HALF


def _specifics(text: str) -> str:
    """Return the code and the numbers of a text, which no rewording would change."""
    return " ".join(re.findall(r"`[^`]+`|\d+", text))


def _clauses(text: str) -> list[str]:
    return _CLAUSE_END.split(_REASON.sub("", text).strip())


@lru_cache(maxsize=2048)
def _wording(text: str) -> SignedTerms:
    terms = [term for term in terms_of(_DENIAL.sub(r" \1", text)) if term not in _EMPHASIS]
    return SignedTerms(terms, frozenset(terms_of(" ".join(_DENIAL.findall(text)))).intersection(terms))


def _repeats(new: SignedTerms, old: SignedTerms, is_summary: bool) -> bool:
    terms = set(new.terms)
    shared = terms.intersection(old.terms)
    if len(shared) < NEARLY_ALL * len(terms) or not all(map(str.isalpha, terms - shared)):
        return False
    if not (new.denied & shared <= old.denied and bool(new.denied) == bool(old.denied & shared)):
        return False
    # "Never push on Fridays" does not say "Never push".
    if not is_summary and len(shared) < _MOST * len(set(old.terms)):
        return False
    # "Deploys to staging need a review" does not say it of production.
    edits = SequenceMatcher(None, new.terms, old.terms, autojunk=False).get_opcodes()
    return not any(edit == "replace" and set(new.terms[start:end]) - shared for edit, start, end, *_ in edits)
