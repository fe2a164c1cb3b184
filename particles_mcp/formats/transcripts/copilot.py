"""Reads the `events.jsonl` of a Copilot CLI session, its subagents' included, into what was said and done.

A prompt is a message's `content`. Its `transformedContent` also has hooks' context and skills' text.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from particles_mcp.domain.activity import turns
from particles_mcp.domain.activity.copilot_tools import as_claude_call, read_shell
from particles_mcp.domain.activity.turns import ToolUse
from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.statements import Step, Transcript, Turn
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.jsonl import Line, object_in, string_in, well_formed
from particles_mcp.formats.transcripts.prompt import typed_text

_POLLS = ("read_bash", "write_bash", "read_powershell", "write_powershell")
_PLUMBING = ("report_intent", "update_todo", "task_complete")
_NOBODY_READS = "You are running in non-interactive mode"
"""Only the system prompt, which follows the first message, shows that this is `copilot -p`."""
_BEFORE_THE_SYSTEM_PROMPT = ("hook.", "skill.", "session.mode")


class _Waiting(NamedTuple):
    """A call that has no result yet, and what is known of it so far."""

    place: Turn
    use: ToolUse
    output: str = ""
    typed: str = ""
    """What the user wrote in answer to it, or as they refused it."""
    started: str = ""


def is_copilot_start(record: Json) -> bool:
    return record.get("type") == "session.start" and "sessionId" in object_in(record, "data")


def read_events(lines: Iterable[Line]) -> Transcript:
    """Read the turns in file order, each key once. It never raises.

    `lines` are the file's first line, then those from any reading's `open_line`, or else from its end.
    """
    reader, skipped = _Reader(), 0
    for line in lines:
        skipped += line.problem is not None
        reader.read(line)
    return Transcript(list(reader.turns.values()), reader.launched or None, skipped, "copilot", reader.open())


class _Reader:
    def __init__(self) -> None:
        self.turns: dict[str, Turn] = {}
        self.launched = self._session = self._cwd = self._branch = ""
        self._last_line = 0
        self._is_scripted = False
        self._prompt: Turn | None = None
        """The last prompt, until it is known whether a person typed it."""
        self._forced: Turn | None = None
        """What a hook has said to keep the agent going. Copilot passes that on as a prompt."""
        self._waiting: dict[str, _Waiting] = {}
        self._calls_by_shell: dict[str, str] = {}
        self._calls_by_poll: dict[str, str] = {}

    def open(self) -> int | None:
        """Return the first line that later ones depend on."""
        held = [self._prompt, self._forced, *(waiting.place for waiting in self._waiting.values())]
        return min((turn.line for turn in held if turn), default=None)

    def read(self, line: Line) -> None:
        record = line.record
        kind, data = string_in(record, "type"), object_in(record, "data")
        if line.number > 2 and self._last_line == 1:
            # The branch may have changed in the lines that an earlier reading took.
            self._branch = ""
        self._last_line = line.number
        agent = string_in(record, "agentId") or string_in(data, "parentToolCallId")
        key = string_in(record, "id") or f"{self._session}:{line.number}"
        date = parse_date(record.get("timestamp"))
        place = Turn(key, line.number, "other", "", "", date, self._session, agent, branch=self._branch)
        if kind == "system.message" and not agent:
            self._is_scripted = _NOBODY_READS in string_in(data, "content")[:300]
        if self._prompt and not kind.startswith(_BEFORE_THE_SYSTEM_PROMPT):
            self._add(turns.prompt_turn(self._prompt, self._prompt.text, by_script=self._is_scripted))
            self._prompt = None
        self._event(kind, data, place, string_in(record, "parentId"))

    def _event(self, kind: str, data: Json, place: Turn, parent: str) -> None:
        match kind:
            case "session.start" | "session.resume" | "session.context_changed":
                context = object_in(data, "context") or data
                self._cwd, self._branch = string_in(context, "cwd") or self._cwd, string_in(context, "branch")
                self.launched = self.launched or self._cwd
                self._session = self._session or string_in(data, "sessionId")
            case "session.shutdown":
                self._waiting.clear()
                self._forced = None
            case "hook.end" if data.get("hookType") == "agentStop" and not place.agent:
                reason = string_in(object_in(data, "output"), "reason").strip()
                self._forced = place._replace(text=reason) if reason else None
            case "user.message":
                self._message(data, place._replace(parent=parent))
            # A rewind cuts the file short, so this follows the event that the prompt followed.
            case "session.info" if data.get("infoType") == "rewind" and parent:
                self._add(turns.mark(place, Step("rewind", parent)))
            case "assistant.message" if text := string_in(data, "content").strip():
                self._add(turns.reply_turn(place, text))
                if not data.get("toolRequests"):
                    self._stop(place)
            case "session.task_complete" | "abort":
                self._add(turns.reply_turn(place, string_in(data, "summary").strip()))
                self._stop(place)
            case "session.compaction_complete" if data.get("success"):
                self._add(turns.mark(place, Step("compaction"), string_in(data, "trigger")))
            case _ if call := string_in(data, "toolCallId"):
                self._tool(kind, call, data, place)

    def _message(self, data: Json, place: Turn) -> None:
        text = string_in(data, "content").strip()
        if self._forced and text == self._forced.text:
            self._forced = None
        # Skills, schedules and the autopilot write messages too, and name their source.
        elif place.agent or data.get("source") in (None, "user"):
            opening = next(iter(text.split(maxsplit=1)), "")
            if opening.rfind("/") == 0:
                text = f"<command-args>{text.removeprefix(opening).strip()}</command-args>"
            self._prompt = place._replace(text=typed_text(text))

    def _tool(self, kind: str, call: str, data: Json, place: Turn) -> None:
        if kind == "tool.execution_start":
            self._call(call, data, place)
        elif waiting := self._waiting.get(call := self._calls_by_poll.get(call, call)):
            if kind == "tool.execution_complete":
                self._result(waiting, data, place)
            elif kind == "subagent.started":
                self._waiting[call] = waiting._replace(started=place.agent)
            elif typed := _typed_at_a_tool(kind, data):
                self._waiting[call] = waiting._replace(typed=typed)

    def _call(self, call: str, data: Json, place: Turn) -> None:
        tool, given = as_claude_call(string_in(data, "toolName"), data.get("arguments"))
        if tool in _POLLS:
            self._calls_by_poll[call] = self._calls_by_shell.get(str(given.get("shellId")), "")
            return
        use = turns.tool_use(call, tool, {name: string_in(given, name) for name in given}, self._cwd)
        if tool and tool not in _PLUMBING and not turns.is_ours(use):
            self._waiting[call] = _Waiting(place, use)
            self._add(turns.call_turn(place, use))

    def _result(self, waiting: _Waiting, data: Json, place: Turn) -> None:
        use, error = waiting.use, object_in(data, "error")
        output, failed = string_in(error, "message"), not data.get("success")
        if use.tool == "Bash" and not failed:
            shell = read_shell(string_in(object_in(data, "result"), "content"))
            output, failed = waiting.output + shell.text, bool(shell.failed)
            if shell.failed is None:
                self._calls_by_shell[shell.shell] = use.id
                self._waiting[use.id] = waiting._replace(output=output)
                return
        del self._waiting[use.id]
        if error.get("code") in ("denied", "rejected"):
            self._add(turns.unfinished_turn(place, use))
        else:
            details = {"agentId": waiting.started}
            self._add(turns.result_turn(place, use, output, failed=failed, details=details))
        # It is the user who answers, even when a subagent asks.
        self._add(turns.prompt_turn(place._replace(key=f"{place.key}:typed", agent=""), waiting.typed))

    def _stop(self, place: Turn) -> None:
        self._add(turns.mark(place._replace(key=f"{place.key}:stop"), Step("stop")))
        # A call that never ended would otherwise hold every later reading back.
        self._waiting = {
            call: waiting for call, waiting in self._waiting.items() if waiting.place.agent != place.agent
        }

    def _add(self, turn: Turn) -> None:
        if turn.text:
            self.turns.setdefault(turn.key, turn)


def _typed_at_a_tool(kind: str, data: Json) -> str:
    """Return the user's reason for a refusal, or their answers less those that the agent offered."""
    if kind == "permission.completed":
        return string_in(object_in(data, "result"), "feedback").strip()
    response = object_in(data, "response") if kind == "human_response.recorded" else {}
    offered = json.dumps(response.get("requestedSchema"))
    answers = (answer for answer in object_in(response, "content").values() if isinstance(answer, str))
    return "\n\n".join(well_formed(answer) for answer in answers if json.dumps(answer) not in offered)
