"""What `forget` and `purge` report."""

from collections.abc import Iterable
from itertools import islice
from typing import NotRequired, TypedDict

from particles_mcp.domain.core.replies import Holdings, Noted

EXAMPLES = 10


class Example(TypedDict):
    id: str
    content: str


class StatedLine(TypedDict):
    file: str
    line: int


class ForgetReply(Holdings):
    """It has a `receipt` if anything was retracted."""

    stated_elsewhere: int
    examples: list[Example]
    also_in: NotRequired[list[str]]
    """The projects that it reaches, besides the one that it was asked from."""
    still_stated: NotRequired[list[StatedLine]]
    """The lines that say it in files which a client reads by itself."""
    timeline_entries: NotRequired[int]
    dry_run: NotRequired[bool]
    receipt: NotRequired[str]


class UnreachedPlace(TypedDict):
    """Somewhere that a purge must not or cannot change. The last of a list is general, and has no path."""

    path: NotRequired[str]
    what: str


class PurgeReply(Noted, total=False):
    """A dry run has `examples`, and a real one says whether it is `complete`. `--finish` counts nothing."""

    dry_run: bool
    beliefs: int
    passages: int
    sources: int
    sources_changed: int
    beyond_reach: list[UnreachedPlace]
    examples: list[Example]
    receipt: str
    complete: bool
    remains: list[str]
    problems: list[str]
    # With --secrets:
    secrets: int
    beliefs_masked: int
    passages_masked: int
    # For a member of a team: what the engine did, or else the names that it does not know.
    engine: "PurgeReply"
    unknown: list[str]


def examples_of(beliefs: Iterable[tuple[str, str]]) -> list[Example]:
    """Show the first few of these ids with their texts."""
    return [{"id": belief, "content": content} for belief, content in islice(beliefs, EXAMPLES)]
