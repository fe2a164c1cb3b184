"""Whether one statement is a later version of another, by a small learned model over their word alignment.

`benchmarks/train_later_version.py` makes the weights. The answer only ever changes what ranks first.
"""

import json
import math
import re
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple, TypedDict

from particles_mcp.domain.conflicts.vocabulary import stem
from particles_mcp.domain.conflicts.words import UNSPACED
from particles_mcp.domain.core.links import IS_LATER, MAY_BE_LATER
from particles_mcp.domain.core.vocabulary import word_set
from particles_mcp.domain.text.terms import STOP_WORDS

_PIECE = re.compile(
    rf"(?P<tick>`)|(?P<divider>[:：](?!\S)| [-—–|→]+(?= ))|\d+(?:[.,]\d+)*|[{UNSPACED}]"
    rf"|[^\W\d_{UNSPACED}]+(?:-\d+\b(?!\.\d))?"
)
_SORTS = ("number", "code", "name", "word", "filler")
_MAX_WORDS = 120
_LEAST_OVERLAP, _LEAST_OVERLAP_WITH_NEWS = 0.45, 0.15
"""Two facts about one thing share its name, so only a word of change makes less overlap count."""
_FRAME = frozenset(
    map(stem, word_set("always never now must should use prefer please remember going forward"))
)
"""Any two rules may share these."""
_LEAST_ODDS = -1
"""In log odds. It is below even, since the guard in `successors.py` undoes most wrong links."""


class VersionModel(TypedDict):
    """One hidden layer. Each row of weights ends with its bias."""

    features: list[str]
    hidden: list[list[float]]
    output: list[float]


class _Words(NamedTuple):
    """A text's stems and the sort of each. The first `head` stand before a colon or a dash."""

    keys: list[str]
    sorts: list[str]
    head: int
    meaningful: frozenset[str]


def later_version(older: str, newer: str, tells_of_change: bool) -> str | None:
    """Return the reason for linking two statements as versions, or None.

    `tells_of_change` is whether the newer has words such as "now" or "switched".
    """
    if _read(older).meaningful & _read(newer).meaningful <= _FRAME:
        return None
    found = features(older, newer, tells_of_change)
    if not found or (odds := _log_odds(found)) < _LEAST_ODDS:
        return None
    # Swapping word for word also makes a neighbour: "supports Java 17" and "supports Java 21".
    return IS_LATER if odds >= 0 and (tells_of_change or not found["even swaps"]) else MAY_BE_LATER


def _log_odds(found: dict[str, float]) -> float:
    model = _model()
    inputs = [*(found[name] for name in model["features"]), 1]
    hidden = [max(0, sum(map(mul, row, inputs))) for row in model["hidden"]]
    return math.fsum(map(mul, model["output"], [*hidden, 1]))


def features(older: str, newer: str, tells_of_change: bool) -> dict[str, float] | None:
    """Describe what went, what came, and where. Return None for texts that cannot be versions."""
    old, new = _read(older), _read(newer)
    shared = len(old.meaningful & new.meaningful)
    overlap = 2 * shared / (len(old.meaningful) + len(new.meaningful) or 1)
    if old.keys == new.keys or overlap < (_LEAST_OVERLAP_WITH_NEWS if tells_of_change else _LEAST_OVERLAP):
        return None
    if _are_rows(old, new):
        return None
    steps = SequenceMatcher(None, old.keys, new.keys, autojunk=False).get_opcodes()
    runs = [end - start for step, start, end, _, _ in steps if step == "equal"]
    edits = [step for step in steps if step[0] != "equal"]
    swaps = [(old.sorts[a:b], new.sorts[c:d]) for step, a, b, c, d in edits if step == "replace"]
    gone, come = _own(old, new), _own(new, old)
    shorter = min(len(old.keys), len(new.keys))
    has_heads = bool(old.head and new.head)
    return {
        "overlap": overlap,
        "shared words": math.log1p(shared),
        "older kept": shared / len(old.meaningful),
        "newer known": shared / len(new.meaningful),
        "aligned": 2 * sum(runs) / (len(old.keys) + len(new.keys)),
        "longest run": math.log1p(max(runs)),
        "length": math.log(shorter),
        "growth": math.log(len(new.keys) / len(old.keys)),
        "change of length": abs(math.log(len(new.keys) / len(old.keys))),
        "same length": len(old.keys) == len(new.keys),
        "edits": math.log1p(len(edits)),
        "swaps": math.log1p(len(swaps)),
        "even swaps": math.log1p(sum(len(was) == len(now) for was, now in swaps)),
        "same opening": math.log1p(runs[0]) if steps[0][0] == "equal" else 0,
        "same ending": math.log1p(runs[-1]) if steps[-1][0] == "equal" else 0,
        "first loss": gone[0] / len(old.keys) if gone else 1,
        "first gain": come[0] / len(new.keys) if come else 1,
        "nothing went": not gone,
        "nothing came": not come,
        "has heads": has_heads,
        "same head": has_heads and old.keys[: old.head] == new.keys[: new.head],
        "same tail": has_heads and old.keys[old.head :] == new.keys[new.head :],
        "head swapped": bool(gone and come) and gone[0] < old.head and come[0] < new.head,
        # Neighbours in a list each repeat their own word: "`run daily` - Show the daily report".
        "own word repeated": _repeats(old, gone) + _repeats(new, come),
        "tells of change": tells_of_change,
        **{f"{sort} went": math.log1p([old.sorts[at] for at in gone].count(sort)) for sort in _SORTS},
        **{f"{sort} came": math.log1p([new.sorts[at] for at in come].count(sort)) for sort in _SORTS},
        **{f"{sort} swapped": any({*was, *now} == {sort} for was, now in swaps) for sort in _SORTS},
    }


def _are_rows(old: _Words, new: _Words) -> bool:
    """Whether two texts fill one frame with another name and another number, as the rows of a table do."""
    if len(old.keys) != len(new.keys):
        return False
    differing = [old.sorts[at] for at, key in enumerate(old.keys) if key != new.keys[at]]
    return 0 < differing.count("number") < len(differing) <= len(old.keys) / 2


def _own(words: _Words, other: _Words) -> list[int]:
    """Return the places of the words that the other text lacks."""
    theirs = set(other.keys)
    return [at for at, key in enumerate(words.keys) if key not in theirs]


def _repeats(words: _Words, places: list[int]) -> int:
    keys = [words.keys[at] for at in places if words.sorts[at] != "filler"]
    return len(set(keys)) < len(keys)


@lru_cache(maxsize=1_024)
def _read(text: str) -> _Words:
    keys: list[str] = []
    sorts, head, in_code = [], 0, False
    for piece in _PIECE.finditer(text):
        word = piece[0]
        if piece["tick"]:
            in_code = not in_code
        elif piece["divider"]:
            head = head or (0 if in_code else len(keys))
        elif len(keys) < _MAX_WORDS:
            sorts.append(_sort_of(word, in_code, is_first=len(keys) in (0, head)))
            keys.append(stem(word.lower()))
    meaningful = frozenset(key for key, sort in zip(keys, sorts, strict=True) if sort != "filler")
    return _Words(keys, sorts, head, meaningful)


def _sort_of(word: str, in_code: bool, is_first: bool) -> str:
    if word[0].isdigit():
        return "number"
    if in_code:
        return "code"
    if word.lower() in STOP_WORDS:
        return "filler"
    return "word" if word[is_first:] == word[is_first:].lower() else "name"


@cache
def _model() -> VersionModel:
    model: VersionModel = json.loads(files(__package__).joinpath("later_version.json").read_bytes())
    return model
