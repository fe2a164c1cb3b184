"""Reads a Claude Code transcript into what was said.

The format is undocumented and changes often, so only known shapes are read. Records are chosen by their
top-level `type`: others, such as `api-request-blob`, repeat injected context under a `user` role.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from particles_mcp.domain.dates import parse_date
from particles_mcp.domain.redact import redact
from particles_mcp.domain.statements import Turn
from particles_mcp.formats.claude_prompt import typed_text
from particles_mcp.formats.jsonl import Line, read_lines, text_blocks, well_formed

_MACHINE_FLAGS = ("isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage")
_TOOL_TARGETS = ("command", "pattern", "file_path", "notebook_path", "path", "url", "query", "description")
_MAX_TARGET_CHARS = 200


class Transcript(NamedTuple):
    """`cwd` is the directory that the session was launched in. `skipped` counts unreadable lines."""

    turns: list[Turn]
    cwd: str | None
    skipped: int


class _Speech(NamedTuple):
    role: Literal["user", "assistant", "other"]
    speaker: str
    text: str


def read_transcript(text: str) -> Transcript:
    """The turns in file order, each key once. It never raises. Only the lines for tool calls are redacted."""
    turns: dict[str, Turn] = {}
    cwd = None
    skipped = 0
    for line in read_lines(text):
        skipped += line.problem is not None
        cwd = cwd or _string(line.record.get("cwd")) or None
        for turn in _turns(line):
            turns.setdefault(turn.key, turn)
    return Transcript(list(turns.values()), cwd, skipped)


def _turns(line: Line) -> Iterator[Turn]:
    record = line.record
    for index, speech in enumerate(speech for speech in _speeches(record) if speech.text):
        date = parse_date(record.get("timestamp"))
        key = _string(record.get("uuid")) or _hash(speech, date)
        # Older versions put a reply and its tool calls in one record.
        key += f":{index}" if index else ""
        yield Turn(key, line.number, *speech, date, _string(record.get("sessionId")))


def _speeches(record: dict[str, Any]) -> Iterator[_Speech]:
    if any(map(record.get, _MACHINE_FLAGS)):
        return
    message = _object(record.get("message"))
    attachment = _object(record.get("attachment"))
    match record.get("type"):
        case "user" if _is_from_person(record) and not _has_tool_result(message):
            yield _prompt(record, message.get("content", record.get("message")))
        case "attachment" if _is_queued_prompt(attachment):
            yield _prompt(record, attachment.get("prompt"))
        case "assistant" if message.get("model") != "<synthetic>":
            yield _Speech("assistant", "assistant", "\n\n".join(text_blocks(message.get("content"))).strip())
            for call in _blocks(message, "tool_use"):
                yield _Speech("other", "tool", _tool_line(call))


def _is_from_person(record: dict[str, Any]) -> bool:
    """Older versions and `claude -p` record no origin."""
    origin = _object(record.get("origin")).get("kind", "human")
    return origin == "human" and record.get("promptSource") != "system" and not record.get("isMeta")


def _is_queued_prompt(attachment: dict[str, Any]) -> bool:
    """A prompt typed while the agent is working is recorded only as an attachment."""
    return (
        attachment.get("type") == "queued_command"
        and attachment.get("commandMode", "prompt") == "prompt"
        and _is_from_person(attachment)
    )


def _has_tool_result(message: dict[str, Any]) -> bool:
    return bool(_blocks(message, "tool_result"))


def _prompt(record: dict[str, Any], content: object) -> _Speech:
    text = "\n\n".join(filter(None, map(typed_text, text_blocks(content))))
    # In a sidechain, the "user" is the agent that started the subagent.
    return _Speech("other", "agent", text) if record.get("isSidechain") else _Speech("user", "user", text)


def _tool_line(call: dict[str, Any]) -> str:
    name = _string(call.get("name"))
    if not name or "particles" in name.lower():
        return ""
    arguments = _object(call.get("input"))
    target = next(filter(None, (_string(arguments.get(key)) for key in _TOOL_TARGETS)), "")
    # What follows the first line of a command is often a file, in a here-document.
    first, _, rest = redact(target).replace("\\\n", " ").strip().partition("\n")
    target = " ".join(first.split())
    if rest or len(target) > _MAX_TARGET_CHARS:
        target = target[:_MAX_TARGET_CHARS] + " …"
    return f"[tool: {name} - {target}]" if target else f"[tool: {name}]"


def _hash(speech: _Speech, date: float | None) -> str:
    return hashlib.sha256(json.dumps([*speech, date]).encode()).hexdigest()[:32]


def _blocks(message: dict[str, Any], kind: str) -> list[dict[str, Any]]:
    content = message.get("content")
    return (
        [block for block in content if _object(block).get("type") == kind]
        if isinstance(content, list)
        else []
    )


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _string(value: object) -> str:
    return well_formed(value) if isinstance(value, str) else ""
