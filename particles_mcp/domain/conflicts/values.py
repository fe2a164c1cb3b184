"""Whether two clauses give one attribute of one subject different values.

Throughout, `gone` holds the words that only the older clause has, and `come` those of the newer alone.
"""

from typing import NamedTuple

from particles_mcp.domain.conflicts import vocabulary
from particles_mcp.domain.conflicts.clauses import Clause, Word
from particles_mcp.domain.conflicts.words import QUANTITIES

_BOUNDS = frozenset({"limit", "minimum"})
_MAX_VALUE_WORDS = 3
_MAX_SHOWN_CHARS = 60


class Clash(NamedTuple):
    """How two clauses conflict.

    It is `flat` when they say the same but for their polarity, or for one value of a known sort.
    """

    reason: str
    flat: bool = False


def topic_of(words: list[Word]) -> list[Word]:
    """The words that say what a clause is about, and when it holds."""
    return [word for word in words if word.role in ("subject", "scope", "label")]


def changed_value(old: Clause, new: Clause, gone: list[Word], come: list[Word]) -> Clash | None:
    """Judge two clauses that differ in a value, and in little else."""
    was, now = _rival_values(gone, come)
    if not was or not now or (new.one_of_many and new.verb != "be" and was[0].sort not in QUANTITIES):
        return None
    sort = was[0].sort if was[0].sort == now[0].sort else ""
    if old.denied and not (sort in QUANTITIES and old.keys & {"exceed", "than"}):
        return None
    if {old.verb, new.verb} & vocabulary.MANY_VALUED_VERBS and not _counted(old, was[0]):
        return None
    old_rest = [word for word in gone if word not in was]
    new_rest = [word for word in come if word not in now]
    shared = old.keys & new.keys
    if (
        topic_of(new_rest)
        or topic_of(old_rest)
        or (any(word.sort for word in old_rest if word.link) and new_rest)
    ):
        return None
    if not shared and sort not in vocabulary.FAMILIES.keys() - vocabulary.LOOSE_FAMILIES:
        return None
    if _refines(was[0], now[0]) or _is_respelled(was, now) or _is_condition(old, was[0], new):
        return None
    is_update = new.update and _updates_it(new, was, now, old_rest, new_rest)
    if not is_update and not _exclude_each_other(old, new, was, now, old_rest, new_rest):
        return None
    # Commands that differ in one argument are alternatives when a document lists both.
    is_command = old.order and old.verb in ("run", "instal")
    flat = (sort in QUANTITIES or sort in vocabulary.FAMILIES) and not (old_rest or new_rest or is_command)
    return Clash(describe_change(was, now), flat)


def _rival_values(gone: list[Word], come: list[Word]) -> tuple[list[Word], list[Word]]:
    """A value of the same known sort from each side, or else the last differing phrase of each."""
    was, now = ([word for word in words if word.role == "value"] for words in (gone, come))
    firsts = {word.sort: word for word in reversed(now) if word.sort not in ("", "name")}
    for word in was:
        if rival := firsts.get(word.sort):
            return _with_version(word, was), _with_version(rival, now)
    return [word for word in was if word.phrase == was[-1].phrase], [
        word for word in now if word.phrase == now[-1].phrase
    ]


def _with_version(value: Word, words: list[Word]) -> list[Word]:
    """Keeps "Postgres 15" together, and "long, detailed"."""
    sorts = ("number", value.sort) if value.sort in vocabulary.FAMILIES else ()
    return [
        value,
        *(word for word in words if word is not value and word.phrase == value.phrase and word.sort in sorts),
    ]


def _counted(clause: Clause, value: Word) -> bool:
    """Whether `value` is an amount ("supports 500 users") and not a version ("supports Java 17")."""
    if value.sort != "number":
        return value.sort in QUANTITIES
    index = clause.words.index(value)
    return clause.words[index - 1].role == "verb" or clause.words[index - 1].key in _BOUNDS | {"port"}


def _refines(was: Word, now: Word) -> bool:
    short, long = sorted((was.key.removesuffix(".x"), now.key.removesuffix(".x")), key=len)
    return was.sort == now.sort == "number" and long.startswith(f"{short}.")


def _is_respelled(was: list[Word], now: list[Word]) -> bool:
    """Whether one joins with a hyphen the words that the other writes apart."""
    return any(
        [word.text.lower() for word in apart] == joined.text.lower().split("-")
        for apart, other in ((was, now), (now, was))
        for joined in other
    )


def _is_condition(old: Clause, value: Word, new: Clause) -> bool:
    """Whether the differing phrase only says where an agreed value applies: "Use tabs in Go"."""
    if value.sort in QUANTITIES or value.link not in ("in", "on", "under", "inside", "at"):
        return False
    return any(
        word.role == "value" and word.sort and word.phrase < value.phrase and word.key in new.keys
        for word in old.words
    )


def _updates_it(
    new: Clause, was: list[Word], now: list[Word], old_rest: list[Word], new_rest: list[Word]
) -> bool:
    """Whether a newer clause that says something changed speaks of this attribute."""
    first, second = ({word.sort for word in words} - {"", "name"} for words in (was, now))
    if first != second and ((first and second) or (first | second) & QUANTITIES):
        return False
    if any(word.role != "verb" for word in old_rest):
        return False
    if first and first == second:
        return not (old_rest and new_rest)
    if new_rest or len(was) > _MAX_VALUE_WORDS:
        return False
    named = any(word.sort for word in was) and any(word.sort for word in now)
    if new.change:
        return named or bool(was[0].link)
    # Many things can be due "before committing", so another deed there is one more.
    is_one_more = old_rest and any(word.link in ("before", "after") for word in new.words)
    return named and bool(was[0].link) and new.verb != "use" and not is_one_more


def _exclude_each_other(
    old: Clause, new: Clause, was: list[Word], now: list[Word], old_rest: list[Word], new_rest: list[Word]
) -> bool:
    """With no word of change, two values conflict only if their attribute takes one value."""
    sort = was[0].sort if was[0].sort == now[0].sort else ""
    rest = old_rest + new_rest
    if sort in QUANTITIES or sort in vocabulary.FAMILIES:
        if (sort == "number" and old.verb in ("see", "mean")) or (old_rest and new_rest) or len(rest) > 2:
            return False
        return all(word.role == "verb" and not word.sort for word in rest)
    if rest or max(len(was), len(now)) > _MAX_VALUE_WORDS:
        return False
    first, second = ({word.sort for word in words} - {"", "name", "path"} for words in (was, now))
    if (first and second) or (first | second) & QUANTITIES:
        return False
    named = sum(any(word.sort for word in words) for words in (was, now))
    links = {was[0].link, now[0].link}
    alike = len(links) == 1 or links == {"", "by"} or "be" in (old.verb, new.verb)
    return (
        _takes_one_value(old, was[0], named)
        and (_takes_one_value(new, now[0], named) or new.update)
        and (alike or (new.update and named == 2))
    )


def _takes_one_value(clause: Clause, value: Word, named: int) -> bool:
    """Whether the attribute has one value at a time. `named` counts the rival values that are names."""
    if clause.verb in vocabulary.OWNING_VERBS or (
        clause.passive and clause.verb == "call" and not value.link
    ):
        return True
    if clause.verb in ("be", ":"):
        subject = [word.key for word in clause.words if word.role == "subject"]
        if subject and (subject[-1] in vocabulary.ATTRIBUTES or subject[0] == "default"):
            return named > 0 or not value.text.endswith(("ed", "ing", "ble"))
        if clause.verb == ":" or clause.one_of_many:
            return False
        return named == 2 or (named == 1 and value.link in ("in", "at"))
    if clause.one_of_many:
        return False
    if not value.link and clause.verb in ("use", "run", "prefer"):
        # "Use X for Y" names the one tool of a job, where "Use X" and "Run X before Y" each add one.
        return named == 2 and any(word.link in ("for", "to", "as") for word in clause.words)
    if clause.passive and value.link and clause.verb != "use":
        return named > 0 or value.link in ("with", "via", "using")
    if clause.order and value.link in ("with", "via", "using", "against", "from") and clause.verb != "run":
        return named == 2
    placed = clause.verb in vocabulary.ONE_VALUED_VERBS or (clause.verb == "run" and not clause.order)
    return (
        placed and (named > 0 or clause.verb == "default") and (bool(value.link) or clause.verb == "target")
    )


def describe_change(was: list[Word], now: list[Word]) -> str:
    before, after = (" ".join(word.text for word in words)[:_MAX_SHOWN_CHARS] for words in (was, now))
    return f"The value changed from {before} to {after}."
