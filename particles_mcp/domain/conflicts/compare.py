"""Whether two beliefs conflict, told from their wording alone."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from particles_mcp.domain.conflicts import vocabulary
from particles_mcp.domain.conflicts.clauses import Clause, Word, read_clause
from particles_mcp.domain.conflicts.later_version import later_version
from particles_mcp.domain.conflicts.values import Clash, changed_value, describe_change, topic_of
from particles_mcp.domain.conflicts.vocabulary import FAMILIES, GENERIC_HEADINGS, GENERIC_NOUNS, PLACES
from particles_mcp.domain.conflicts.words import QUANTITIES, tokens_of
from particles_mcp.domain.core.links import LinkKind
from particles_mcp.domain.text.terms import STOP_WORDS, terms_of
from particles_mcp.domain.text.wording import DASH, split_entry

_MAX_SEARCH_TERMS = 16
_MAX_SIBLINGS = 5
_MAX_DIFFERENCES = 12
# Code spans are matched only to be stepped over.
_CLAUSE_END = re.compile(
    r"`[^`]*`|(?P<end>(?<!e\.g)(?<!i\.e)[.!?;](?:\s|$)|[。\n]| [—–] | --? "
    r"|,? (?:because|so that) |, (?:so|since) |, (?:and|but|which) (?=[a-z]+ \S+ \S)(?!not|only)"
    r"| and (?=uses? |[a-z]+s (?:to|on|in|at|the|an?|from) )"
    r"| \((?=(?:see|set|per|defined|configured|was|because|previously) ))"
)
_FIELD = re.compile(r"[^:：]{1,30}(?:: |：)\S+(?: \S+)?$")
# One of a series, as in "Phase 2: ...". The characters that are left out mean "is".
_NUMBERED = re.compile(r"[^\W\d是は为]+ ?(\d\d?)(?:$|[:：]| [-—–])")
# The number of an item, behind its heading. Across documents, "Retries: 3. Then stop." gives a value.
_ITEM = re.compile(r"(?:^|: )(\d\d?)[.)] \S")
# A heading that is known by its number or its day, as in "Patch 2 — Login: ...".
_SERIAL_TITLE = re.compile(r"((?:^|: )[^\W\d]+ \d\d?|\d{4}-\d\d-\d\d) [—–] (?=.{1,200}: )")
_OPENER = re.compile(
    r"\W{0,3}(?:(?P<news>update|correction|actually|edit)|note|important|fyi|no)[:,]\W+", re.I
)


class Proposition(NamedTuple):
    """A belief's text, parsed.

    `keys` holds the meaningful words of every clause, and `context` those of its headings.
    """

    content: str
    clauses: tuple[Clause, ...]
    keys: frozenset[str]
    context: frozenset[str]

    @property
    def tells_of_change(self) -> bool:
        return any(clause.update for clause in self.clauses[:2])


def read_proposition(content: str, context: str = "") -> Proposition:
    """Parse a belief. `context` is its heading path or its given subjects. Never raises."""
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
    return Proposition(content, clauses, keys, _heading_keys(context))


@lru_cache(maxsize=1024)
def _heading_keys(context: str) -> frozenset[str]:
    keys = {token.key for token in tokens_of(context) if token.lower not in STOP_WORDS}
    return frozenset(keys - GENERIC_HEADINGS - {">", ":", ","})


def search_terms(proposition: Proposition) -> list[str]:
    """List the index terms by which its rivals can be found: its own, and the siblings of its value."""
    words = [word for clause in proposition.clauses[:2] for word in (*clause.rejected, *clause.words)]
    values = [word for word in words if word.role == "value" and word.sort in FAMILIES]
    own = list(dict.fromkeys(terms_of(proposition.content)))
    siblings = [term for word in values[:1] for name in FAMILIES[word.sort] for term in terms_of(name)[:1]]
    siblings = [term for term in siblings if term not in own][:_MAX_SIBLINGS]
    own.sort(key=lambda term: term in GENERIC_NOUNS or not term[1:])
    return own[: _MAX_SEARCH_TERMS - len(siblings)] + siblings


class Signal(NamedTuple):
    """`contradicts` is sure enough to ask a person. `outdates` only ranks the newer above the older."""

    relation: LinkKind
    reason: str


def compare(older: Proposition, newer: Proposition, *, same_source: bool = False) -> Signal | None:
    """Tell how `newer` bears on `older`, or return None when both can hold.

    An author seldom contradicts a document while writing it, so with `same_source` only a flat contradiction
    counts, and neither statement is a version of the other.
    """
    if signal := _by_rules(older, newer, same_source):
        return signal
    if same_source or _headings_differ(older, newer, same_source):
        return None
    reason = later_version(older.content, newer.content, newer.tells_of_change)
    return Signal("outdates", reason) if reason else None


def _by_rules(older: Proposition, newer: Proposition, same_source: bool) -> Signal | None:
    """Find a duplicate, or a contradiction in the first clauses in which the two differ."""
    if older.keys.isdisjoint(newer.keys) and not (_names_a_tool(older) and _names_a_tool(newer)):
        return None
    pairs = zip(older.clauses, newer.clauses, strict=False)
    if (differing := next((pair for pair in pairs if not say_the_same(*pair)), None)) is None:
        if len(older.clauses) != len(newer.clauses) or _headings_differ(older, newer, same_source):
            return None
        return Signal("duplicates", "Both say the same thing.")
    old, new = differing
    # Rows of a table open alike, "Priority: 1", and go on to their own subjects.
    if old.verb == new.verb == ":" and old is not older.clauses[-1] and new is not newer.clauses[-1]:
        return None
    for find in (_NUMBERED.match, _ITEM.search) if same_source else (_NUMBERED.match,):
        numbers = {found and found[1] for found in map(find, (older.content, newer.content))}
        if len(numbers) == 2 and None not in numbers:
            return None
    old_titles, new_titles = map(_SERIAL_TITLE.findall, (older.content, newer.content))
    if old_titles and new_titles and old_titles != new_titles:
        return None
    # An update often spends its first clause on what ended: "Celery is gone; jobs use Dramatiq."
    rivals = newer.clauses[:2] if new.update and new is newer.clauses[0] else (new,)
    clash = next(filter(None, (find_conflict(old, rival) for rival in rivals)), None)
    if not clash or (same_source and not clash.flat) or _headings_differ(older, newer, same_source):
        return None
    # In long texts, a clause is about the same thing as its counterpart only if both open on that thing.
    opens_alike = old is older.clauses[0] and (clash.flat or len(old.keys & new.keys) > 1)
    if len(newer.keys ^ older.keys) > _MAX_DIFFERENCES and not opens_alike:
        return None
    return Signal("contradicts", clash.reason)


def _names_a_tool(proposition: Proposition) -> bool:
    """Whether the proposition is as bare as "We use pnpm", which shares no word with its rival."""
    return len(proposition.keys) < 3 and any(
        word.sort in FAMILIES for clause in proposition.clauses for word in clause.words
    )


def _headings_differ(older: Proposition, newer: Proposition, same_source: bool) -> bool:
    """Whether headings give the two different subjects, as they do when the texts name too little."""
    said = older.keys | newer.keys
    first, second = older.context - newer.context - said, newer.context - older.context - said
    if not first or not second:
        return False
    # A field, such as "Severity: high", is about whatever its heading names.
    if (first & PLACES and second & PLACES) or all(map(_FIELD.match, (older.content, newer.content))):
        return True
    named = {word.key for clause in older.clauses for word in clause.words if word.role != "verb"}
    # Chinese is read a character at a time, and about two of them make a word.
    shared = named & newer.keys - GENERIC_NOUNS
    words = sum(0.5 if len(key) == 1 and not key.isascii() else key != ":" for key in shared)
    return words < 3 or (same_source and len(first) == len(second) == 1 and words < 4)


_DIRECTIONS = frozenset({"before", "after", "from", "to", "into", "without"})
_MAX_LOOSE_WORDS = 6


def find_conflict(old: Clause, new: Clause) -> Clash | None:
    """Tell how `new` conflicts with `old`, if it does."""
    if old.history or (new.history and not new.rejected):
        return None
    if old.verb == new.verb and old.passive != new.passive:
        old, new = _as_passive(old, new), _as_passive(new, old)
    gone, come = _own_words(old, new), _own_words(new, old)
    if new.rejected and (conflict := _rejects_old_value(old, new, gone, come)):
        return conflict
    if new.history:
        return None
    if old.denied != new.denied:
        return _opposite_polarity(old, new, gone, come)
    if not gone or not come or new.addition:
        return None
    return changed_value(old, new, gone, come)


def say_the_same(old: Clause, new: Clause) -> bool:
    """Whether two clauses have the same words in the same roles, with the same polarity and tense."""
    if old.denied != new.denied or old.history != new.history or old.shades != new.shades:
        return False
    if _own_words(old, new) or _own_words(new, old) or _reordered(old, new):
        return False
    # A label may be all that tells two entries apart.
    labels = {
        word.key
        for clause, other in ((old, new), (new, old))
        for word in clause.words
        if word.role == "label" and word.key not in other.keys
    }
    if labels - vocabulary.GENERIC_HEADINGS:
        return False
    # `Scope` and `Scopes` share a stem.
    first, second = ({word.text for word in clause.words if word.text[0] == "`"} for clause in (old, new))
    if first and second and first != second:
        return False
    return {word.key for word in old.rejected} == {word.key for word in new.rejected}


def _as_passive(clause: Clause, other: Clause) -> Clause:
    """Reads "X sends mail" as "Mail is sent by X" when `other` is worded that way."""
    doer = [word for word in clause.words if word.role == "subject"]
    if clause.passive or len(doer) != 1 or doer[0].key in other.keys:
        return clause
    if not any(word.link == "by" for word in other.words):
        return clause
    rest = [
        word._replace(role="subject") if word.role == "value" else word
        for word in clause.words
        if word is not doer[0]
    ]
    agent = doer[0]._replace(role="value", link="by", sort=doer[0].sort or "name")
    return replace(clause, words=[*rest, agent], passive=True)


def _own_words(clause: Clause, other: Clause) -> list[Word]:
    """The words that only `clause` has. A generic noun or a label counts only against another."""
    own = [word for word in clause.words if word.key not in other.keys and word.key != other.verb]
    if not own:
        return own
    if (other.keys - clause.keys).isdisjoint(vocabulary.GENERIC_NOUNS):
        named = {word.phrase for word in clause.words if word.sort or word.role != "value"}
        own = [word for word in own if word.key not in vocabulary.GENERIC_NOUNS or word.phrase not in named]
    return [
        word
        for word in own
        if word.key not in clause.implied and (word.role != "label" or other.labelled or word.sort)
    ]


def _reordered(old: Clause, new: Clause) -> bool:
    """Whether the same words play other parts: "A calls B" and "B calls A", "2 of 3" and "3 of 2"."""
    for link in _DIRECTIONS:
        before, after = ({word.key for word in clause.words if word.link == link} for clause in (old, new))
        if before and after and before.isdisjoint(after):
            return True
    if (old.verb, old.passive, old.order) != (new.verb, new.passive, new.order):
        return False
    before, after = ({word.key for word in clause.words if word.role == "subject"} for clause in (old, new))
    if before and after and before.isdisjoint(after):
        return True
    first, second = ([word.key for word in clause.words if word.sort] for clause in (old, new))
    return first != second and sorted(first) == sorted(second)


def _rejects_old_value(old: Clause, new: Clause, gone: list[Word], come: list[Word]) -> Clash | None:
    """The newer names the older's value as what it leaves: "replaced X", "instead of X", "from X to Y"."""
    # What both reject, as under one heading "A key, not a manual", is no difference between them.
    rejected = {word.key for word in new.rejected} - new.keys - {word.key for word in old.rejected}
    left = [word for word in gone if word.key in rejected and word.role in ("value", "subject")]
    arrived = [word for word in come if word.role == "value"]
    if old.denied or new.denied or not left or not arrived or len(left) * 2 < len(rejected):
        return None
    if any(
        word.key in old.keys
        for word in new.words
        if word.role == "value" and word.sort in vocabulary.FAMILIES
    ):
        return None
    # With no subject named, only a name in a short clause is sure to be the same thing in both.
    distinct = left[0].sort not in QUANTITIES and (left[0].sort or arrived[0].sort)
    if not topic_of(new.words) and not (distinct and max(len(gone), len(come)) <= _MAX_LOOSE_WORDS):
        return None
    if topic_of(come) or left[0].role != "value" or (topic_of(gone) and not new.update):
        return None
    return Clash(describe_change(left, arrived), flat=not topic_of(gone))


def _opposite_polarity(old: Clause, new: Clause, gone: list[Word], come: list[Word]) -> Clash | None:
    """Judge two clauses of which one is a denial."""
    if _reordered(old, new) or not old.keys & new.keys - vocabulary.GENERIC_NOUNS:
        return None
    reason = (
        "The newer denies what the older states." if new.denied else "The newer states what the older denies."
    )
    if not gone and not come:
        turn_alike = {word.key for word in old.rejected} == {word.key for word in new.rejected}
        # A document may well list two opposite orders, "Enable the cache" and "Disable the cache".
        first, second = ({word.text.lower() for word in clause.words} for clause in (old, new))
        return Clash(reason, flat=not old.order or first == second) if turn_alike else None
    shared = len(old.keys & new.keys)
    if new.update and new.denied and not come:
        named = any(word.sort and word.key in new.keys for word in old.words if word.role == "value")
        return Clash(reason) if named or (shared > 1 and not topic_of(gone)) else None
    # A narrower proposition is an exception to the wider, unless only a word of obligation narrows it.
    extra = gone + come
    if len(extra) > 1 or shared < 2 or topic_of(extra) or extra[0].link or extra[0].sort:
        return None
    return Clash(reason) if extra[0].key in ("need", "allow", "prefer", "automat", "enabl") else None
