"""Reads a Claude Code transcript into what was said and done.

The format is undocumented and changes often, so only known shapes are read. Records are chosen by their
top-level `type`: others, such as `api-request-blob`, repeat injected context under a `user` role.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from particles_mcp.domain.activity import turns
from particles_mcp.domain.activity.hook_events import SCRIPT_ENTRYPOINT
from particles_mcp.domain.activity.turns import ToolUse
from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.statements import DIALOG, Step, Transcript, Turn
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.intake.checksums import stable_fields
from particles_mcp.formats.plain.jsonl import Line, object_in, read_lines, string_in, text_blocks
from particles_mcp.formats.transcripts.answers import (
    ASKING_TOOL,
    chosen,
    offered,
    typed_in_answer,
    typed_in_refusal,
)
from particles_mcp.formats.transcripts.prompt import typed_text

_MACHINE_FLAGS = ("isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage")
_START = "start"
"""Stands for the parent of a conversation's first prompt."""

_Waiting = dict[str, tuple[int, ToolUse]]
"""The calls that have no result yet, each with its line."""


def read_transcript(lines: Iterable[Line]) -> Transcript:
    """Read the turns in file order, each key once. It never raises. Only tool activity is redacted."""
    by_key: dict[str, Turn] = {}
    waiting: _Waiting = {}
    parents: set[str] = set()
    cwd = None
    skipped = 0
    for line in lines:
        skipped += line.problem is not None
        cwd = cwd or string_in(line.record, "cwd") or None
        parents.add(string_in(line.record, "parentUuid"))
        for index, turn in enumerate(turn for turn in _turns(line, waiting) if turn.text):
            # Older versions put a reply and its tool calls in one record.
            key = (turn.key or _hash(turn)) + (f":{index}" if index else "")
            by_key.setdefault(key, turn._replace(key=key))
    open_line = min((at for at, _ in waiting.values()), default=None)
    # Where nothing links to a prompt, its own missing link does not show that the conversation began anew.
    read = [
        turn._replace(parent="") if turn.parent == _START and turn.key not in parents else turn
        for turn in by_key.values()
    ]
    return Transcript(read, cwd, skipped, "claude-code", open_line)


def _turns(line: Line, waiting: _Waiting) -> Iterator[Turn]:
    record, kind = line.record, line.record.get("type")
    if kind not in ("user", "assistant", "attachment", "system") or any(map(record.get, _MACHINE_FLAGS)):
        return
    agent = (string_in(record, "agentId") or "sidechain") if record.get("isSidechain") else ""
    date, session = parse_date(record.get("timestamp")), string_in(record, "sessionId")
    place = Turn(string_in(record, "uuid"), line.number, "other", "", "", date, session, agent)
    if (branch := string_in(record, "gitBranch")) != "HEAD":
        place = place._replace(branch=branch)
    message, attachment = object_in(record, "message"), object_in(record, "attachment")
    match kind:
        case "user" if results := _blocks(message, "tool_result"):
            yield from _results(place, record, results, waiting)
        case "user" if _is_from_person(record):
            prompt = _prompt(place, record, message.get("content", record.get("message")))
            if prompt.role == "user" and "parentUuid" in record:
                prompt = prompt._replace(parent=string_in(record, "parentUuid") or _START)
            if prompt.text and not agent:
                # A call that a crash left open would otherwise hold every later reading back.
                waiting.clear()
            yield prompt
        case "attachment" if _is_queued_prompt(attachment):
            yield _prompt(place, record, attachment.get("prompt"))
        case "assistant" if message.get("model") != "<synthetic>":
            yield from _reply(place, message, string_in(record, "cwd"), waiting)
        case "system" if record.get("subtype") == "compact_boundary":
            trigger = string_in(object_in(record, "compactMetadata"), "trigger")
            yield turns.mark(place, Step("compaction"), trigger)


def _reply(place: Turn, message: dict[str, Any], cwd: str, waiting: _Waiting) -> Iterator[Turn]:
    text = "\n\n".join(text_blocks(message.get("content"))).strip()
    yield turns.reply_turn(place, text)
    for call in _blocks(message, "tool_use"):
        use = turns.tool_use(string_in(call, "id"), string_in(call, "name"), object_in(call, "input"), cwd)
        if use.tool and not turns.is_ours(use):
            waiting[use.id] = place.line, use
            yield turns.call_turn(place, use)
            yield turns.reply_turn(place, offered(use.tool, object_in(call, "input")))
    if text and message.get("stop_reason") == "end_turn":
        waiting.clear()
        yield turns.mark(place, Step("stop"))


def _results(
    place: Turn, record: dict[str, Any], results: list[dict[str, Any]], waiting: _Waiting
) -> Iterator[Turn]:
    """Yield the results of known calls, then what the user typed at them.

    Any other result could be a file's contents, or our own tool's answer.
    """
    details, typed = object_in(record, "toolUseResult"), []
    for result in results:
        if (call := string_in(result, "tool_use_id")) in waiting:
            _, use = waiting.pop(call)
            output, failed = "\n".join(text_blocks(result.get("content"))), bool(result.get("is_error"))
            ended = turns.result_turn(place, use, output, failed=failed, details=details)
            # A subagent's plan is approved by the agent that started it.
            choice = "" if failed or place.agent else chosen(use.tool, details)
            yield ended._replace(speaker=DIALOG, text=choice) if choice else ended
            # An MCP server words its own errors, so it could pose as the user.
            if failed and (record.get("toolDenialKind") or not use.tool.startswith("mcp__")):
                typed.append(typed_in_refusal(output))
            elif use.tool == ASKING_TOOL:
                typed.append(typed_in_answer(details))
    # It is the user who answers, even when a subagent asks.
    yield _prompt(place._replace(agent=""), record, "\n\n".join(typed))


def _is_from_person(record: dict[str, Any]) -> bool:
    """Whether a person typed this. Older versions and `claude -p` record no origin, and count as one."""
    origin = object_in(record, "origin").get("kind", "human")
    return origin == "human" and record.get("promptSource") != "system" and not record.get("isMeta")


def _is_queued_prompt(attachment: dict[str, Any]) -> bool:
    """Whether this is a prompt typed while the agent worked, which is recorded only as an attachment."""
    return (
        attachment.get("type") == "queued_command"
        and attachment.get("commandMode", "prompt") == "prompt"
        and _is_from_person(attachment)
    )


def _prompt(place: Turn, record: dict[str, Any], content: object) -> Turn:
    text = "\n\n".join(filter(None, map(typed_text, text_blocks(content))))
    return turns.prompt_turn(place, text, by_script=record.get("entrypoint") == SCRIPT_ENTRYPOINT)


def _hash(turn: Turn) -> str:
    step = turn.step and list(stable_fields(turn.step).values())
    return checksum(json.dumps([turn.role, turn.text, turn.date, step]))[:32]


def _blocks(message: dict[str, Any], kind: str) -> list[dict[str, Any]]:
    content = message.get("content")
    blocks = content if isinstance(content, list) else []
    return [block for block in blocks if isinstance(block, dict) and block.get("type") == kind]


class SessionHead(NamedTuple):
    """When and where a session began. What the transcript does not say is empty."""

    began: Instant | None = None
    cwd: str = ""
    remote: str = ""


def read_session_head(text: str) -> SessionHead:
    began = None
    for _, record, _ in read_lines(text):
        began = began or parse_date(record.get("timestamp"))
        meta = object_in(record, "payload") if record.get("type") == "session_meta" else record
        # Copilot CLI's.
        meta = object_in(object_in(record, "data"), "context") or meta
        if (cwd := string_in(meta, "cwd")) and "\0" not in cwd:
            return SessionHead(began, cwd, string_in(object_in(meta, "git"), "repository_url"))
    return SessionHead(began)
