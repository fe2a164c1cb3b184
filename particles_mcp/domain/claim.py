"""A belief, parsed once for all its comparisons."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from particles_mcp.domain.claim_clauses import Clause, read_clause
from particles_mcp.domain.claim_vocabulary import FAMILIES, GENERIC_HEADINGS, GENERIC_NOUNS
from particles_mcp.domain.claim_words import tokens_of
from particles_mcp.domain.terms import STOP_WORDS, terms_of
from particles_mcp.domain.wording import DASH, split_entry

_MAX_SEARCH_TERMS = 16
_MAX_SIBLINGS = 5
# Code spans are matched only to be stepped over.
_CLAUSE_END = re.compile(
    r"`[^`]*`|(?P<end>(?<!e\.g)(?<!i\.e)[.!?;](?:\s|$)|[。\n]| [—–] | --? "
    r"|,? (?:because|so that) |, (?:so|since) |, (?:and|but|which) (?=[a-z]+ \S+ \S)(?!not|only)"
    r"| and (?=uses? |[a-z]+s (?:to|on|in|at|the|an?|from) )"
    r"| \((?=(?:see|set|per|defined|configured|was|because|previously) ))"
)
_OPENER = re.compile(
    r"\W{0,3}(?:(?P<news>update|correction|actually|edit)|note|important|fyi|no)[:,]\W+", re.I
)


class Claim(NamedTuple):
    """`keys` holds the meaningful words of every clause, and `context` those of its headings."""

    content: str
    clauses: tuple[Clause, ...]
    keys: frozenset[str]
    context: frozenset[str]


def read_claim(content: str, context: str = "") -> Claim:
    """Parses a belief. `context` is its heading path or its given subjects. Never raises."""
    text = unicodedata.normalize("NFKC", content).replace("**", "")
    if split_entry(text):
        # What stands before the dash of a catalogue entry is its subject.
        text = DASH.sub(": ", text, count=1)
    opener = _OPENER.match(text)
    pieces, start = [], opener.end() if opener else 0
    for match in _CLAUSE_END.finditer(text, start):
        if match["end"]:
            pieces.append(text[start : match.start()])
            start = match.end()
    pieces.append(text[start:])
    parsed = (read_clause(piece.strip()) for piece in pieces if piece.strip())
    clauses = tuple(clause for clause in parsed if clause.words or clause.rejected)
    if (opener and opener["news"]) or any(clause.update for clause in clauses[:2]):
        for clause in clauses[:2]:
            clause.update = True
    keys = frozenset(word.key for clause in clauses for word in (*clause.words, *clause.rejected))
    return Claim(content, clauses, keys, _heading_keys(context))


@lru_cache(maxsize=1024)
def _heading_keys(context: str) -> frozenset[str]:
    keys = {token.key for token in tokens_of(context) if token.lower not in STOP_WORDS}
    return frozenset(keys - GENERIC_HEADINGS - {">", ":", ","})


def search_terms(claim: Claim) -> list[str]:
    """Index terms by which the rivals of `claim` can be found: its own, and the siblings of its value."""
    words = [word for clause in claim.clauses[:2] for word in (*clause.rejected, *clause.words)]
    values = [word for word in words if word.role == "value" and word.sort in FAMILIES]
    own = list(dict.fromkeys(terms_of(claim.content)))
    siblings = [term for word in values[:1] for name in FAMILIES[word.sort] for term in terms_of(name)[:1]]
    siblings = [term for term in siblings if term not in own][:_MAX_SIBLINGS]
    own.sort(key=lambda term: term in GENERIC_NOUNS or not term[1:])
    return own[: _MAX_SEARCH_TERMS - len(siblings)] + siblings
