"""Reads a Codex rollout into what was said and done.

Speech comes only from events. The messages among the `response_item`s repeat them, mixed with AGENTS.md,
hook context and summaries under the same roles.
"""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from particles_mcp.domain.activity import turns
from particles_mcp.domain.activity.hook_events import is_codex_exec
from particles_mcp.domain.activity.turns import ToolUse
from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.statements import Step, Transcript, Turn
from particles_mcp.formats.plain.jsonl import Line, object_in, string_in, text_blocks
from particles_mcp.formats.transcripts import codex_tools
from particles_mcp.formats.transcripts.codex_tools import ToolResult
from particles_mcp.formats.transcripts.prompt import typed_text

_INJECTED = (
    "# AGENTS.md instructions",
    "<environment_context>",
    "<user_instructions>",
    "<user_action>",
    "<user_shell_command>",
    "<turn_aborted>",
    "<subagent_notification>",
    "<hook_prompt",
    "<skill>",
    "<heartbeat>",
    "<codex_internal_context",
    "Another language model started to solve this problem",
)
# Editors put the open files and the selection before this heading.
_REQUEST = "## My request for Codex:"
# Some providers number their calls from 0 in every reply.
_MIN_UNIQUE_ID_CHARS = 16
_MAX_REWOUND = 200


class _Thread(NamedTuple):
    """What the first line says. Later `session_meta` records are copies from the thread's ancestors."""

    id: str
    session: str
    agent: str
    cwd: str
    branch: str
    has_items: bool
    first_ordinal: int
    is_internal: bool
    """Codex's own housekeeping, such as the review of an approval, whose prompts quote other sessions."""
    is_scripted: bool


class _Waiting(NamedTuple):
    use: ToolUse
    output: str = ""


def is_rollout(record: dict[str, Any]) -> bool:
    kinds = ("session_meta", "turn_context", "event_msg", "response_item")
    return record.get("type") in kinds and isinstance(record.get("payload"), dict)


def read_rollout(lines: Iterable[Line]) -> Transcript:
    """The turns in file order, each key once. It never raises.

    `lines` are the file's first line, then those from any reading's `open_line`, or else from its end.
    """
    lines = iter(lines)
    first = next(lines, Line(1, {}))
    reader = _Reader(_thread(first.record))
    skipped = 0
    for line in chain([first], lines):
        skipped += line.problem is not None
        reader.read(line)
    return Transcript(
        list(reader.turns.values()), reader.thread.cwd or None, skipped, "codex", reader.open_line
    )


def _thread(record: dict[str, Any]) -> _Thread:
    meta = object_in(record, "payload") if record.get("type") == "session_meta" else {}
    source = object_in(meta, "source")
    spawn = object_in(object_in(source, "subagent"), "thread_spawn")
    own = string_in(meta, "id")
    is_agent = "subagent" in source or meta.get("thread_source") == "subagent"
    parent = (string_in(meta, "parent_thread_id") or string_in(spawn, "parent_thread_id")) if is_agent else ""
    start = meta.get("subagent_history_start_ordinal")
    return _Thread(
        own,
        session=string_in(meta, "session_id") or parent or own,
        agent=own if is_agent else "",
        cwd=string_in(meta, "cwd"),
        branch=string_in(object_in(meta, "git"), "branch"),
        has_items=meta.get("history_mode") == "paginated",
        first_ordinal=start if isinstance(start, int) else 0,
        is_internal="internal" in source or (not spawn and source.get("subagent", "review") != "review"),
        is_scripted=is_codex_exec(meta),
    )


class _Reader:
    def __init__(self, thread: _Thread) -> None:
        self.thread = thread
        self.turns: dict[str, Turn] = {}
        self.open_line: int | None = None
        """Where the reader began to remember what later lines depend on."""
        self._turn_id = ""
        self._waiting: dict[str, _Waiting] = {}
        self._calls_by_process: dict[str, str] = {}
        self._calls_by_poll: dict[str, str] = {}

    def read(self, line: Line) -> None:
        payload = object_in(line.record, "payload")
        ordinal = line.record.get("ordinal")
        if self.thread.is_internal or (isinstance(ordinal, int) and ordinal < self.thread.first_ordinal):
            return
        match line.record.get("type"):
            case "event_msg":
                self._event(line, payload)
            case "response_item":
                self._response_item(line, payload)
            case "compacted":
                place = self._place(line, "compaction", string_in(payload, "window_id"))
                self._add(turns.mark(place, Step("compaction")))
        is_open = self._turn_id or self._waiting
        self.open_line = (self.open_line or line.number) if is_open else None

    def _event(self, line: Line, payload: dict[str, Any]) -> None:
        turn_id = string_in(payload, "turn_id") or self._turn_id
        item = object_in(payload, "item") if payload.get("type") == "item_completed" else payload
        match item.get("type"):
            case "task_started" | "turn_started":
                self._end_turn()
                # Older messages have no id, so their keys need that of their turn.
                self._turn_id = "" if self.thread.has_items else turn_id
            case "task_complete" | "turn_complete" | "turn_aborted":
                detail = string_in(item, "reason")
                self._add(turns.mark(self._place(line, "stop", turn_id), Step("stop"), detail))
                self._end_turn()
            case "thread_rolled_back" if isinstance(count := item.get("num_turns"), int):
                for number in range(min(count, _MAX_REWOUND)):
                    self._add(turns.mark(self._place(line, "rewind", str(number)), Step("rewind")))
            case "UserMessage" | "user_message" if item.get("kind") in (None, "plain"):
                if not (self._turn_id or self.thread.has_items):
                    # The oldest rollouts do not record the end of a turn.
                    self._end_turn()
                text = "\n\n".join(filter(None, map(_typed, _texts(item))))
                place = self._place(line, "prompt", turn_id, string_in(item, "id"), text)
                self._add(turns.prompt_turn(place, text, by_script=self.thread.is_scripted))
            case "AgentMessage" | "agent_message":
                text = "".join(_texts(item)).strip()
                place = self._place(line, "reply", turn_id, string_in(item, "id"), text)
                self._add(turns.reply_turn(place, text))
            case _ if done := codex_tools.completed(item, self.thread.cwd):
                use, result = done
                if use.id not in self._waiting:
                    self._call(line, use)
                self._result(line, use, result)

    def _response_item(self, line: Line, item: dict[str, Any]) -> None:
        call = string_in(item, "call_id")
        match item.get("type"):
            case "function_call" | "custom_tool_call" | "local_shell_call" if call:
                if polled := self._calls_by_process.get(codex_tools.polled_process(item)):
                    self._calls_by_poll[call] = polled
                elif use := codex_tools.requested(item, self.thread.cwd):
                    self._waiting[call] = _Waiting(use)
                    self._call(line, use)
            case "function_call_output" | "custom_tool_call_output":
                if waiting := self._waiting.get(self._calls_by_poll.pop(call, call)):
                    self._answer(line, waiting, codex_tools.answered(item, waiting.use))

    def _answer(self, line: Line, waiting: _Waiting, result: ToolResult) -> None:
        output = waiting.output + result.output
        if result.process:
            self._calls_by_process[result.process] = waiting.use.id
            self._waiting[waiting.use.id] = _Waiting(waiting.use, output)
        else:
            self._result(line, waiting.use, result._replace(output=output))

    def _call(self, line: Line, use: ToolUse) -> None:
        if not turns.is_ours(use):
            self._add(turns.call_turn(self._place(line, "call", use.id), use))

    def _result(self, line: Line, use: ToolUse, result: ToolResult) -> None:
        self._waiting.pop(use.id, None)
        if turns.is_ours(use):
            return
        place = self._place(line, "result", use.id)
        if result.unfinished:
            self._add(turns.unfinished_turn(place, use))
        else:
            details = {"agentId": result.started}
            self._add(turns.result_turn(place, use, result.output, failed=result.failed, details=details))

    def _end_turn(self) -> None:
        self._turn_id = ""
        self._waiting.clear()
        self._calls_by_process.clear()
        self._calls_by_poll.clear()

    def _place(self, line: Line, kind: str, identifier: str, *details: str) -> Turn:
        """Make an empty turn with its key. A fork keeps ids but not times, so the time is a last resort."""
        timestamp = line.record.get("timestamp")
        is_unique = len(identifier) >= _MIN_UNIQUE_ID_CHARS
        scope = [] if is_unique else [self.thread.id, str(timestamp), line.number]
        key = checksum(json.dumps([kind, identifier, *details, *scope]))[:32]
        return Turn(
            key, line.number, "other", "", "", parse_date(timestamp), self.thread.session, self.thread.agent
        )

    def _add(self, turn: Turn) -> None:
        if turn.text and not _precedes(self._turn_id, self.thread.agent):
            self.turns.setdefault(turn.key, turn._replace(branch=self.thread.branch))


def _precedes(turn_id: str, agent: str) -> bool:
    """Whether a subagent inherited the turn from its parent. UUIDs of version 7 begin with their time."""
    return turn_id[14:15] == agent[14:15] == "7" and turn_id[:13] < agent[:13]


def _texts(item: dict[str, Any]) -> list[str]:
    content = item.get("content")
    if not isinstance(content, list):
        return text_blocks(item.get("message"))
    blocks = (block for block in content if isinstance(block, dict))
    return [string_in(block, "text") for block in blocks if block.get("type") in ("text", "Text")]


def _typed(text: str) -> str:
    text = text.strip()
    if text.startswith(_INJECTED):
        return ""
    return typed_text(text.rpartition(_REQUEST)[2] if text.startswith("#") else text)
