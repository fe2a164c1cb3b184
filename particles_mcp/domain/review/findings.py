"""The one model of a finding, for lint, review, curate, the audit and the viewer, with some checks."""

import math
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict, cast, get_args

from particles_mcp.domain.conflicts.words import QUANTITIES, tokens_of
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.links import LinkKind, pair_of
from particles_mcp.domain.core.replies import BeliefReply, belief_json
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.text.terms import terms_of

FindingKind = Literal[
    "SECRET",
    "CONTRADICTION",
    "PAST_LOAD_LIMIT",
    "DRIFTED",
    "BROKEN_LINK",
    "UNINDEXED",
    "STALE",
    "DEPENDENT",
    "DUPLICATE",
    "PROPOSED",
    "UNCAPTURED_SOURCE",
    "NO_SUBJECT",
]
KINDS: tuple[FindingKind, ...] = get_args(FindingKind)
"""The most harmful first."""
LintKind = Literal["CONTRADICTION", "DRIFTED", "PROPOSED", "DUPLICATE", "STALE", "DEPENDENT"]
"""The kinds that the user can rule on. Only an audit finds the others."""

_URGENCY = {"CONTRADICTION": 4, "DRIFTED": 3, "DEPENDENT": 2, "PROPOSED": 2, "DUPLICATE": 1, "STALE": 1}
_REACH = {"rule": 2, "preference": 2, "decision": 1.5, "event": 0.5}
"""Rules are in every digest, while an old event fades from it by itself."""


class FindingReply(TypedDict):
    """A finding as JSON. `links` lists each link in this shape too, with the model's `verdict` if asked."""

    kind: FindingKind | LinkKind
    id: NotRequired[str]
    ids: list[str]
    message: str
    expired: NotRequired[bool]
    beliefs: NotRequired[Sequence[BeliefReply]]
    file: NotRequired[str]
    line: NotRequired[int]
    target: NotRequired[str]
    disagreement: NotRequired[int]
    judged: NotRequired[bool]
    verdict: NotRequired[str]


class Finding(NamedTuple):
    """Something that may be wrong with one belief, with two (the older first), or with a line of a file."""

    kind: FindingKind
    message: str
    beliefs: tuple[Belief, ...] = ()
    conflict: str | None = None
    """The id of the inconsistency, where one is open."""
    expired: bool | None = None
    file: str | None = None
    line: int | None = None
    target: str | None = None
    """What the line points at."""
    disagreement: int | None = None
    """In an audit, a number that contradictions share when they share a belief."""
    judged: bool | None = None
    """In an audit, whether a model has seen this likely duplicate."""

    @property
    def pair(self) -> tuple[str, str]:
        return pair_of(self.beliefs[0].id, self.beliefs[-1].id)

    @property
    def is_between_projects(self) -> bool:
        return self.kind == "CONTRADICTION" and not self.conflict

    @property
    def needs_a_ruling(self) -> bool:
        """False when projects differ, as each may be right, and for a belief that expiry has retired."""
        return not self.is_between_projects and (not self.expired or self.beliefs[0].status == "ACTIVE")

    @property
    def importance(self) -> float:
        """The harm of leaving it: its urgency, times how far the belief reaches and how much it is used."""
        reach = max(
            _REACH.get(belief.kind, 1) * belief.factors.trust * math.sqrt(1 + belief.marks.uses)
            for belief in self.beliefs
        )
        # Projects that disagree mislead no session.
        return reach * (0.5 if self.is_between_projects else _URGENCY[self.kind])

    def as_json(self) -> FindingReply:
        reply = {
            "kind": self.kind,
            "id": self.conflict,
            "ids": [belief.id for belief in self.beliefs],
            "message": self.message,
            "expired": self.expired,
            "beliefs": [belief_json(belief) for belief in self.beliefs] or None,
            "file": self.file,
            "line": self.line,
            "target": self.target,
            "disagreement": self.disagreement,
            "judged": self.judged,
        }
        return cast(FindingReply, {key: value for key, value in reply.items() if value is not None})


_NEGATION = r"(?i)\b(?:not|no|never|none|nor|without|cannot|avoid|stop|disabled?|off)\b|n['’]t\b|[不没无勿]"
_NAME = r"`[^`]+`|\w+(?:[_./-]\w+)+|(?<=\w )[A-Z]\w+"
_DATE = r"\d{4}-\d\d-\d\d|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?(?:st|nd|rd|th)? [a-z]{3,9},? \d{4}"
_END = rf"(?i)\b(?:until|till|expires(?: on)?|ends(?: on)?|due(?: on| by)?|deadline(?: is|:)?) ({_DATE})\b"
_HISTORY = (
    r"(?i)\b(?:was|were|had|did|ran|from|since|now|(?<!\bis )(?<!\bare )(?<!\bbe )\w+[^\We]ed)(?:n['’]t)?\b"
)


def disagreements(pairs: Sequence[Sequence[str]]) -> list[int]:
    """Number the pairs from 1 on, giving one number to those that are joined through shared beliefs."""
    leader: dict[str, str] = {}

    def root(belief: str) -> str:
        while (above := leader.setdefault(belief, belief)) != belief:
            leader[belief] = leader[above]
            belief = above
        return belief

    for pair in pairs:
        leader[root(pair[0])] = root(pair[-1])
    numbers: dict[str, int] = {}
    return [numbers.setdefault(root(pair[0]), len(numbers) + 1) for pair in pairs]


def end_stated_in(text: str) -> Instant | None:
    """Return the last day that a text gives for something still under way. Talk of the past has none."""
    for sentence in re.split(r"(?<=[.!?])\s+", text):
        if (ends := re.findall(_END, sentence)) and not re.search(_HISTORY, sentence):
            return max(filter(None, map(parse_date, ends)), default=None)
    return None


def may_say_the_same(text: str, other: str) -> bool:
    """False for texts that are alike and yet differ in a number, a negation, or the thing that they name."""
    if _quantities(text) != _quantities(other):
        return False
    if len(re.findall(_NEGATION, text)) != len(re.findall(_NEGATION, other)):
        return False
    if (_names_beyond(text, other) and _names_beyond(other, text)) or _share_only_headings(text, other):
        return False
    # One word changed in the same frame is a sibling fact far more often than a rewording.
    first, second = ([token.key for token in tokens_of(side)] for side in (text, other))
    return len(first) != len(second) or sum(a != b for a, b in zip(first, second, strict=True)) not in (1, 2)


def _share_only_headings(text: str, other: str) -> bool:
    """Whether both repeat a heading or a list's lead-in, and most of their words after it differ."""
    headings = set(text.split(": ")[:-1]) & set(other.split(": ")[:-1])
    first, second = (
        {term for part in side.split(": ") if part not in headings for term in terms_of(part)}
        for side in (text, other)
    )
    return bool(headings) and len(first & second) < len(first ^ second)


def _quantities(text: str) -> set[str]:
    """Collect a text's quantities, with sixty seconds as one minute. The digits of `py311` count too."""
    return {
        part
        for token in tokens_of(text)
        for part in ([token.key] if token.sort in QUANTITIES else re.findall(r"\d+", token.lower))
    }


def _names_beyond(text: str, other: str) -> bool:
    """Whether `text` has a name that `other` lacks."""
    return any(name.strip("`").lower() not in other.lower() for name in re.findall(_NAME, text))
