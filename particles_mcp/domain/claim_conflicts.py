"""The ways in which one clause can conflict with another."""

from dataclasses import replace

from particles_mcp.domain import claim_vocabulary as vocabulary
from particles_mcp.domain.claim_clauses import Clause, Word
from particles_mcp.domain.claim_values import Conflict, changed_value, describe_change, moved_on, topic_of
from particles_mcp.domain.claim_words import QUANTITIES

_DIRECTIONS = frozenset({"before", "after", "from", "to", "into", "without"})
_MAX_LOOSE_WORDS = 6


def find_conflict(old: Clause, new: Clause) -> Conflict | None:
    """How `new` conflicts with `old`, if it does."""
    if old.history or (new.history and not new.rejected):
        return None
    if old.verb == new.verb and old.passive != new.passive:
        old, new = _as_passive(old, new), _as_passive(new, old)
    gone, come = _own_words(old, new), _own_words(new, old)
    if new.rejected and (conflict := _turned_away(old, new, gone, come)):
        return conflict
    if new.history:
        return None
    if old.denied != new.denied:
        return _flipped(old, new, gone, come)
    if not gone or not come or new.addition:
        return None
    return changed_value(old, new, gone, come) or moved_on(old, new, gone, come)


def say_the_same(old: Clause, new: Clause) -> bool:
    """Whether two clauses have the same words in the same roles, with the same polarity and tense."""
    if old.denied != new.denied or old.history != new.history or old.shades != new.shades:
        return False
    if _own_words(old, new) or _own_words(new, old) or _reordered(old, new):
        return False
    # A label may be all that tells two entries apart.
    labels = {
        w.key
        for c, other in ((old, new), (new, old))
        for w in c.words
        if w.role == "label" and w.key not in other.keys
    }
    if labels - vocabulary.GENERIC_HEADINGS:
        return False
    # `Scope` and `Scopes` share a stem.
    first, second = ({w.text for w in c.words if w.text[0] == "`"} for c in (old, new))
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
    rest = [w._replace(role="subject") if w.role == "value" else w for w in clause.words if w is not doer[0]]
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
    return [w for w in own if w.key not in clause.implied and (w.role != "label" or other.labelled or w.sort)]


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


def _turned_away(old: Clause, new: Clause, gone: list[Word], come: list[Word]) -> Conflict | None:
    """The newer names the older's value as what it leaves: "replaced X", "instead of X", "from X to Y"."""
    rejected = {word.key for word in new.rejected} - new.keys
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
    topic, unshared = topic_of(new.words), topic_of(come)
    if unshared and (topic_of(gone) or len(unshared) == len(topic)):
        return None
    # With no subject named, only a name in a short clause is sure to be the same thing in both.
    distinct = left[0].sort not in QUANTITIES and (left[0].sort or arrived[0].sort)
    if not topic and not (distinct and max(len(gone), len(come)) <= _MAX_LOOSE_WORDS):
        return None
    certain = not unshared and left[0].role == "value" and (new.update or not topic_of(gone))
    if not certain and not topic and not new.update:
        return None
    return Conflict(
        "contradicts" if certain else "outdates", describe_change(left, arrived), not topic_of(gone + come)
    )


def _flipped(old: Clause, new: Clause, gone: list[Word], come: list[Word]) -> Conflict | None:
    if _reordered(old, new) or not old.keys & new.keys - vocabulary.GENERIC_NOUNS:
        return None
    reason = (
        "The newer denies what the older states." if new.denied else "The newer states what the older denies."
    )
    if not gone and not come:
        return Conflict("contradicts", reason, flat=True)
    shared = len(old.keys & new.keys)
    if new.update and new.denied and not come:
        named = any(word.sort and word.key in new.keys for word in old.words if word.role == "value")
        if named or (shared > 1 and not topic_of(gone)):
            return Conflict("contradicts", reason)
        return Conflict("outdates", reason) if shared > 1 else None
    # A narrower claim is an exception to the wider, unless only a verb or a manner narrows it.
    extra = gone + come
    reworded = not (gone and come) or (not old.order and all(word.role == "verb" for word in extra))
    sweeping = (
        new.denied
        and not come
        and not new.order
        and all(word.sort in ("weekday", "cadence", "clock") for word in gone)
    )
    if ((new.update and reworded) or sweeping) and not topic_of(extra) and shared > 1:
        return Conflict("outdates", reason)
    if topic_of(extra) or (gone and come) or any(word.link or word.sort for word in extra) or shared < 2:
        return None
    if len(extra) == 1 and extra[0].key in ("need", "allow", "prefer", "automat", "enabl"):
        return Conflict("contradicts", reason)
    return Conflict("outdates", reason) if len(extra) == 1 else None
