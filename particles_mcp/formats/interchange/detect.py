"""Tells the JSON Lines formats apart by their content, since all are named `.jsonl`."""

from itertools import islice
from typing import Any, Literal

from particles_mcp.formats.interchange.any_transcript import reader_of
from particles_mcp.formats.plain.jsonl import read_lines

Format = Literal["transcript", "conversation", "claims"]

_LINES_TRIED = 20
_TRANSCRIPT_KEYS = {"sessionId", "parentUuid", "leafUuid", "isSidechain"}
_TRANSCRIPT_TYPES = ("file-history-snapshot", "queue-operation")


def detect(text: str) -> Format | None:
    """The format of the first record that has a known one, or None for any other text."""
    # A note may show a record as an example, but does not begin with one.
    if not text[:4096].lstrip("\ufeff \t\r\n").startswith("{"):
        return None
    for line in islice(read_lines(text), _LINES_TRIED):
        if reader_of(line.record):
            return "transcript"
        # The earliest rollouts have no envelope, and their injected text would pass for a conversation.
        if "record_type" in line.record:
            return None
        if found := _format_of(line.record):
            return found
    return None


def _format_of(record: dict[str, Any]) -> Format | None:
    kind = record.get("type")
    if kind in ("user", "assistant") and "message" in record:
        return "transcript"
    names = {name.strip().lower() for name in record}
    if names & {"speaker", "role"} and names & {"text", "content"}:
        return "conversation"
    if kind in _TRANSCRIPT_TYPES or (kind == "summary" and "summary" in record):
        return "transcript"
    if kind and record.keys() & _TRANSCRIPT_KEYS:
        return "transcript"
    return "claims" if "content" in names else None
