"""Reads a transcript with the reader for the client that wrote it."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

from particles_mcp.domain.core.statements import Transcript
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.jsonl import Line
from particles_mcp.formats.transcripts.claude_code import read_transcript
from particles_mcp.formats.transcripts.codex import is_rollout, read_rollout
from particles_mcp.formats.transcripts.copilot import is_copilot_start, read_events
from particles_mcp.formats.transcripts.gemini import is_chat, read_chat

Reader = Callable[[Iterable[Line]], Transcript]

_READERS: dict[Callable[[Json], bool], Reader] = {
    is_rollout: read_rollout,
    is_chat: read_chat,
    is_copilot_start: read_events,
}
"""How to know each client's transcript by its first record, and its reader. Any other is Claude Code's."""


def reader_of(record: Json) -> Reader | None:
    return next((read for is_its_own, read in _READERS.items() if is_its_own(record)), None)


def transcript_in(lines: Iterable[Line]) -> Transcript:
    """Parse a transcript, whichever client wrote it."""
    opening = list(islice(lines := iter(lines), 3))
    read = next(filter(None, (reader_of(line.record) for line in opening)), read_transcript)
    transcript = read(chain(opening, lines))
    return transcript._replace(cwd=None) if "\0" in (transcript.cwd or "") else transcript
