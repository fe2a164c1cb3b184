"""What a source says, before the store has seen it. Lines count from 1, in the original file."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from particles_mcp.domain.core.vocabulary import Instant, Json, Kind, record_from

MAX_BELIEF_CHARS = 2_000
MAX_PASSAGE_CHARS = 1_200
SCRIPT = "script"
"""The speaker of a prompt that a program sent, as with `claude -p` or `codex exec`."""
DIALOG = "dialog"
"""The speaker of what the user approved or picked, where the words are not theirs."""


class Statement(NamedTuple):
    """One sentence that makes sense alone. `quote` is the source's own text for it, starting on `line`."""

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


class Step(NamedTuple):
    """What happened in a turn that is not speech. `call` pairs a result with its call."""

    kind: Literal["call", "result", "notification", "subagent", "compaction", "stop", "rewind"]
    call: str = ""
    outcome: Literal["passed", "failed", "unfinished", ""] = ""
    command: str = ""
    role: str = ""
    """What the command is for."""
    files: Sequence[str] = ()
    """Those that it changed."""
    errors: Sequence[str] = ()
    """The lines that say what went wrong, most telling first."""
    started: str = ""
    """The subagent that the call started."""


class Turn(NamedTuple):
    """What one party said or did. The role is `user` only for words that the user typed.

    `key` is the same wherever this turn is copied, as in a forked session.
    """

    key: str
    line: int
    role: Literal["user", "assistant", "other"]
    speaker: str
    text: str
    date: Instant | None = None
    session: str = ""
    agent: str = ""
    """The subagent whose work this is."""
    step: Step | None = None
    branch: str = ""
    """The git branch that was checked out. Empty where that is unknown, or HEAD was detached."""
    parent: str = ""
    """For a prompt, the record that it follows. A second prompt after the same record is a rewind."""

    def as_json(self) -> Json:
        return _filled_in(self) | ({"step": _filled_in(self.step)} if self.step else {})

    @staticmethod
    def from_json(fields: Json) -> "Turn":
        step = record_from(Step, fields["step"]) if fields.get("step") else None
        return record_from(Turn, fields)._replace(step=step)


def _filled_in(record: Turn | Step) -> Json:
    """Leave out what is blank or at its default. This is hashed, so a new field must not show in it."""
    defaults = record._field_defaults
    return {
        name: value
        for name, value in record._asdict().items()
        if name not in defaults or (value and value != defaults[name])
    }


class Transcript(NamedTuple):
    """`cwd` is the directory that the session was launched in. `skipped` counts unreadable lines."""

    turns: list[Turn]
    cwd: str | None
    skipped: int
    client: str
    open_line: int | None = None
    """The first tool call that still waits for its result. The next reading must begin there."""
