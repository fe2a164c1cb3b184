"""Reads a transcript with the reader for the client that wrote it."""

from collections.abc import Iterable
from itertools import chain, islice

from particles_mcp.domain.core.statements import Transcript
from particles_mcp.formats.interchange.detect import is_rollout
from particles_mcp.formats.plain.jsonl import Line
from particles_mcp.formats.transcripts.claude_code import read_transcript
from particles_mcp.formats.transcripts.codex import read_rollout


def transcript_in(lines: Iterable[Line]) -> Transcript:
    """Parse a transcript, whether Claude Code or Codex wrote it."""
    opening = list(islice(lines := iter(lines), 3))
    read = read_rollout if any(is_rollout(line.record) for line in opening) else read_transcript
    transcript = read(chain(opening, lines))
    return transcript._replace(cwd=None) if "\0" in (transcript.cwd or "") else transcript
