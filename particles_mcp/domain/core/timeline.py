"""A timeline's entries: the turns of a session as the store keeps them, whichever way they arrived.

A session is seen twice, by its hooks and in its transcript, and a fork repeats its parent's. An entry's
`id` is the same in every transcript that holds its turn, and its `alias` is the same for the hooks.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.statements import DIALOG, SCRIPT, Turn
from particles_mcp.domain.core.vocabulary import Instant

EntryKind = Literal[
    "prompt",
    "task",
    "reply",
    "call",
    "result",
    "notification",
    "subagent",
    "compaction",
    "stop",
    "rewind",
    "handoff",
]
"""A prompt is the user's. A task is what a script asks, or an agent of a subagent.

A rewind takes back the last prompt that still stands, or all from the one whose `call` is its own.
A handoff is a model's summary of the turns before it.
"""

HOOKS_URI = "particles://session/"
"""With a session's id, it names the source of what only its hooks saw."""
_COMPARED_CHARS = 2_000


class TimelineEntry(NamedTuple):
    """One turn of a session. The fields from `call` to `started` are those of its `Step`."""

    id: str
    alias: str
    source: str
    snapshot: int
    line: int
    session: str
    agent: str
    date: Instant
    kind: EntryKind
    call: str = ""
    """For a prompt, which has no step, this is its turn's `parent`."""
    outcome: str = ""
    command: str = ""
    role: str = ""
    files: Sequence[str] = ()
    errors: Sequence[str] = ()
    started: str = ""
    passage: str | None = None
    """The first passage of its turn."""
    text: str = ""
    """For a prompt, what it asks for. For a turn with no passage, all its text."""
    is_copy: bool = False
    """Whether another source had it first."""
    branch: str = ""


class Twin(NamedTuple):
    """A stored entry that has another's id or alias."""

    id: str
    alias: str
    source: str
    passage: str | None
    is_copy: bool


def entry_of(turn: Turn, source: str, snapshot: int, date: Instant) -> TimelineEntry:
    """Make the entry for a turn. `date` is used if the turn has none."""
    spoken: EntryKind = "prompt" if turn.role == "user" else "reply" if turn.role == "assistant" else "task"
    step = turn.step._asdict() if turn.step else {"kind": spoken, "call": turn.parent}
    session = turn.session or source
    what = turn.step.call if turn.step else "".join(turn.text[:_COMPARED_CHARS].split())
    # A hook cannot always tell a script from the user, and must still name the same turn.
    sort = "prompt" if turn.speaker == SCRIPT else step["kind"]
    return TimelineEntry(
        checksum(turn.key, turn.text)[:24],
        checksum(session, turn.agent, sort, what)[:24],
        source,
        snapshot,
        turn.line,
        session,
        turn.agent,
        date if turn.date is None else turn.date,
        **step,
        branch=turn.branch,
    )


def handoff_after(last: TimelineEntry, date: Instant, text: str) -> TimelineEntry:
    """Make the entry of a summary of a session's turns up to `date`, in the source of its `last` entry.

    It is on no line, or it would keep that line from being purged.
    """
    name = checksum(last.session, repr(date), text)[:24]
    return TimelineEntry(
        name, name, last.source, last.snapshot, 0, last.session, "", date, "handoff", text=text
    )


def is_searchable(turn: Turn) -> bool:
    """Whether a turn becomes a passage. A tool's result does only if it is a failure or the user's choice."""
    if not (step := turn.step) or step.kind == "call" or turn.speaker == DIALOG:
        return True
    return step.outcome == "failed" and bool(step.command or step.errors)


def rewound_among(entries: Iterable[TimelineEntry]) -> dict[str, str]:
    """Map the id of each of a transcript's prompts that was rewound to that of the entry that did it."""
    standing: list[TimelineEntry] = []
    places: dict[str, int] = {}
    rewound = {}
    cut: TimelineEntry | None = None
    # Where a client deletes what was rewound, newer entries take the lines of the old.
    for entry in sorted(
        {entry.id: entry for entry in entries}.values(), key=lambda entry: (entry.line, entry.date)
    ):
        if entry.kind not in ("prompt", "rewind"):
            continue
        # One that lies further on, but was said and stored before, went with the cut.
        if cut and entry.date < cut.date and entry.snapshot < cut.snapshot:
            rewound[entry.id] = cut.id
            continue
        takes_last = entry.kind == "rewind" and not entry.call
        kept = max(len(standing) - 1, 0) if takes_last else places.get(entry.call, len(standing))
        for undone in standing[kept:]:
            rewound[undone.id] = entry.id
            places.pop(undone.call, None)
        cut = entry if standing[kept:] or entry.kind == "rewind" else cut
        del standing[kept:]
        if entry.kind == "prompt":
            places |= {entry.call: len(standing)} if entry.call else {}
            standing.append(entry)
    return rewound


def copies_among(
    entries: Iterable[TimelineEntry], source: str, twins: Sequence[Twin]
) -> dict[str, str | None]:
    """Map the id of each entry that another source had first to its passage there."""
    own = {twin.alias for twin in twins if twin.source == source}
    others = [twin for twin in twins if twin.source != source]
    # What only echoes this source cannot stand for the same words said again.
    passages = {twin.alias: twin.passage for twin in others if not (twin.is_copy and twin.alias in own)}
    passages |= {twin.id: twin.passage for twin in others}
    return {
        entry.id: passages[name] for entry in entries for name in (entry.alias, entry.id) if name in passages
    }


def once_each(entries: Iterable[TimelineEntry]) -> list[TimelineEntry]:
    """Drop the copies that only repeat the session's own entries. Those that a fork inherited stay."""
    entries = list({entry.id: entry for entry in entries}.values())
    originals = {entry.alias for entry in entries if not entry.is_copy}
    return [entry for entry in entries if not (entry.is_copy and entry.alias in originals)]
