"""Evidence: one source stating one item, which is a belief or a passage, in one scope.

Scope and status belong to evidence, not to the item. That is how two projects share a belief while
neither can retire the other's.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from particles_mcp.domain.core.bounds import TRUNKS, UNBOUNDED, Bounds
from particles_mcp.domain.core.ids import fold
from particles_mcp.domain.core.vocabulary import Instant, Kind, Origin, SourceType, Status

EvidenceStatus = Status | Literal["REPLACED"]
"""REPLACED evidence has handed over to a newer row, because it was restated or its project became known."""

GraphLabel = Literal["graph_entity", "graph_observation", "graph_relation", "graph_to", "graph_copy"]


class Label(NamedTuple):
    """A name that evidence can be found by. A slot is a subject's attribute, which has one value.

    A lesson also has the command that failed, keyed by its program, and the signatures of its error.
    A commit message has the files that it changed and is about.
    """

    type: (
        Literal["subject", "tag", "speaker", "slot", "command", "error", "changed", "branch", "wording"]
        | GraphLabel
    )
    key: str
    name: str


OLD_WORDING = Label("wording", "old", "old")
"""On a belief that outlasted an upgrade, though today's rules do not find it in its document."""


class Evidence(NamedTuple):
    item: str
    source: str
    scope: str
    line: int
    date: Instant
    origin: Origin
    author: str
    kind: Kind | None = None
    confidence: float = 1.0
    quote: str = ""
    context: str = ""
    valid_until: Instant | None = None
    passage: str | None = None
    """For a belief, the passage that it was found in."""
    session: str = ""
    position: int | None = None
    """For a turn, its place among the passages of its source."""
    cited: bool = False
    """Whether someone asserted this and pointed at the source, which itself may not say it."""
    is_private: bool = False
    """Whether it is its author's alone, by the rule in `personal.py`."""


class Weight(NamedTuple):
    """The part of a belief's evidence that its confidence follows from, for ranking a whole store."""

    item: str
    source: str
    line: int
    kind: Kind
    origin: Origin
    confidence: float
    date: Instant
    valid_until: Instant | None


class PlacedWeight(NamedTuple):
    """A weight, and where its belief was stated."""

    weight: Weight
    uri: str
    source_type: SourceType
    cited: bool
    is_private: bool


class Draft(NamedTuple):
    """Evidence that is yet to be stored, with the text of its item."""

    content: str
    evidence: Evidence
    labels: tuple[Label, ...] = ()


class StoredEvidence(NamedTuple):
    """Stored evidence, as one view sees it. `since` and `by` say when it got that status, and from whom."""

    id: int
    content: str
    uri: str
    source_type: SourceType
    status: EvidenceStatus
    since: Instant
    by: str
    successor: str | None
    person: str
    evidence: Evidence
    client: str = ""
    """That of its source. Who cites a source may be using another, so cited evidence has none."""
    bounds: Bounds = UNBOUNDED


def labels_of(label_type: Literal["subject", "tag"], names: Iterable[str]) -> tuple[Label, ...]:
    return tuple(Label(label_type, fold(name), name) for name in names)


def branch_labels(branch: str) -> tuple[Label, ...]:
    """Return the label for what was said on this branch, if it needs one."""
    return (Label("branch", branch, branch),) if branch and branch not in TRUNKS else ()
