"""What a source says, before the store has seen it. Lines count from 1, in the original file."""

from typing import Literal, NamedTuple

from particles_mcp.domain.vocabulary import Instant, Kind

MAX_BELIEF_CHARS = 2_000
MAX_PASSAGE_CHARS = 1_200


class Statement(NamedTuple):
    """One claim that makes sense alone. `quote` is the source's own text for it, starting on `line`."""

    content: str
    kind: Kind
    line: int = 1
    quote: str = ""
    context: str = ""
    subjects: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    confidence: float | None = None
    date: Instant | None = None
    attribute: str | None = None
    valid_until: Instant | None = None


class Chunk(NamedTuple):
    """A stretch of a document, word for word, under the headings in `context`."""

    text: str
    line: int
    context: str = ""


class Document(NamedTuple):
    """A Markdown or plain text file. `supersedes` holds the `name`s of the notes that it replaces."""

    statements: tuple[Statement, ...]
    chunks: tuple[Chunk, ...]
    name: str | None = None
    date: Instant | None = None
    supersedes: tuple[str, ...] = ()


class Turn(NamedTuple):
    """What one party said. The role is `user` only for words that the user typed.

    `key` is the same wherever this turn is copied, as in a forked session.
    """

    key: str
    line: int
    role: Literal["user", "assistant", "other"]
    speaker: str
    text: str
    date: Instant | None = None
    session: str = ""
