"""The closed sets of words that the store, the tools and the docs share."""

from typing import Any, Literal, NamedTuple, TypeVar

Kind = Literal["rule", "preference", "decision", "fact", "lesson", "playbook", "reference", "event"]
Status = Literal["ACTIVE", "SUPERSEDED", "RETRACTED", "PROVENANCE_STALE", "PROPOSED"]
Flag = Literal["contested", "aged", "drifted", "revisited"]
WriteVerdict = Literal[
    "ASSERTED", "DUPLICATE", "SUPERSEDED_PRIOR", "CONTESTED", "HELD_FOR_REVIEW", "RETRACTED"
]
ItemType = Literal["belief", "passage"]
Include = Literal["all", "beliefs", "passages"]

Origin = Literal["user", "agent", "inferred"]
"""Who stands behind a statement, most trusted first. Memory files are an agent's."""

OBSERVED_BY = "particles"
"""The author of the lessons and playbooks that are drawn from tool activity."""

COMMIT_AUTHOR = "git"
"""The author of every commit message. Who wrote one is not stored."""

REREADING = "reread"
"""The action that replaces what an earlier release found in a source. It takes back nothing that was said."""

CHANGE_OF_MIND = "change of mind"
"""The action that retires a belief because of what the user said in a session."""

LEARNING = "learn"
"""The action that keeps what a model read in a session."""

SourceType = Literal[
    "rule_file",
    "memory_file",
    "note",
    "code",
    "web_page",
    "transcript",
    "conversation",
    "history",
    "claims",
    "assertion",
]

Instant = float
"""Seconds since the Unix epoch."""

DAY = 86_400

Json = dict[str, Any]
"""JSON of no fixed shape: another program's, or a reply on the wire. Our own replies are `TypedDict`s."""

Record = TypeVar("Record", bound=NamedTuple)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def record_from(shape: type[Record], fields: Json) -> Record:
    """Build a record from JSON. Unknown fields are left out, since a later version may have added them."""
    make: Any = shape
    record: Record = make(**{name: value for name, value in fields.items() if name in shape._fields})
    return record
