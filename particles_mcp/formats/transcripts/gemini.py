"""Reads a Gemini CLI chat into what was said and done.

Its `user` records also hold context, tool results, summaries, and the whole history again after each
compression. Only the one that a model then answered is a prompt, and only a model's own record names it.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from particles_mcp.domain.activity import turns
from particles_mcp.domain.activity.gemini_terms import (
    SUMMARY_TAKEN,
    as_claude_call,
    read_result,
    without_context,
)
from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.statements import Step, Transcript, Turn
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.jsonl import Line, object_in, read_lines, string_in
from particles_mcp.formats.transcripts.answers import typed_in_answer
from particles_mcp.formats.transcripts.prompt import typed_text

_NUDGES = ("System: Potential loop detected", "[System: ")
_PLAN_REFUSED = "Plan rejected. User feedback: "
_REFUSALS = ("Tool execution denied", "Tool execution blocked", "Tool execution for ")


def is_chat(first_record: Json) -> bool:
    return bool(string_in(first_record, "sessionId") and string_in(first_record, "projectHash"))


def read_chat(lines: Iterable[Line]) -> Transcript:
    """Read the turns in file order, each key once. It never raises.

    `lines` are the file's first line, then those from any reading's `open_line`, or else from its end.
    The chat names neither its folder nor a subagent's session, so its changed files may be relative.
    """
    by_key: dict[str, Turn] = {}
    session = agent = ""
    asked: Line | None = None
    began, is_open, skipped = 0, False, 0
    for line, following in pairwise(chain(lines, [Line(0, {})])):
        record, skipped = line.record, skipped + (line.problem is not None)
        if is_chat(record):
            session = string_in(record, "sessionId")
            agent = session if record.get("kind") == "subagent" else ""
        place = _place(line, session, agent)
        found: list[Turn] = []
        if record.get("type") == "user":
            asked, began, is_open = line, began if is_open else line.number, True
        elif record.get("type") == "gemini" and record.get("model"):
            found += [_prompt(_place(asked, session, agent), asked.record)] if asked else []
            found += _reply(place, record)
            stop = turns.mark(place._replace(key=f"{place.key}:stop"), Step("stop"))
            # The record is first written without its calls, then with them, and again as each ends.
            if is_open := bool(record.get("toolCalls")):
                by_key.pop(stop.key, None)
            else:
                found.append(stop)
            asked, began = None, began or line.number
        elif record.get("type") == "gemini":
            asked = None
            if _text(record.get("content")) == SUMMARY_TAKEN:
                found.append(turns.mark(place, Step("compaction")))
        # Gemini CLI also takes back a turn that failed or was cancelled, and then notes the time.
        elif (target := string_in(record, "$rewindTo")) and "$set" not in following.record:
            found.append(turns.mark(place._replace(key=f"{target}:rewind"), Step("rewind", target)))
        for turn in filter(lambda turn: turn.text, found):
            by_key.setdefault(turn.key, turn)
    return Transcript(list(by_key.values()), None, skipped, "gemini", began if is_open else None)


def _place(line: Line, session: str, agent: str) -> Turn:
    key, date = string_in(line.record, "id"), parse_date(line.record.get("timestamp"))
    return Turn(key, line.number, "other", "", "", date, session, agent)


def _prompt(place: Turn, record: Json) -> Turn:
    parts = _objects(record.get("content"))
    sent = without_context(_text(record.get("content")))
    if any("functionResponse" in part for part in parts) or sent.startswith(_NUDGES):
        return place
    text = without_context(_text(record["displayContent"])) if record.get("displayContent") else sent
    name, _, arguments = text.partition(" ")
    if name.rfind("/") == 0:
        # A custom command sends its template, and shows what was typed.
        text = f"<command-args>{arguments}</command-args>"
    # What another hook or a nudge sends shows the message before it. Paths after `@` are sent rewritten.
    elif sent == "Please continue." or text.partition("@")[0].rstrip("\\ ") not in sent:
        return place
    return turns.prompt_turn(place._replace(parent=place.key), typed_text(text))


def _reply(place: Turn, record: Json) -> Iterator[Turn]:
    yield turns.reply_turn(place, _text(record.get("content")).strip())
    for call in _objects(record.get("toolCalls")):
        name = string_in(call, "id")
        use = turns.tool_use(name, *as_claude_call(string_in(call, "name"), call.get("args"), ""))
        if not use.tool or turns.is_ours(use):
            continue
        yield turns.call_turn(place._replace(key=f"{place.key}:{name}"), use)
        if (status := call.get("status")) in ("success", "error", "cancelled"):
            date = parse_date(call.get("timestamp")) or place.date
            ended = place._replace(key=f"{place.key}:{name}:result", date=date)
            part = next(iter(_objects(call.get("result"))), {})
            response = object_in(object_in(part, "functionResponse"), "response")
            text, failed = read_result(use.tool, string_in(response, "output"), string_in(response, "error"))
            if status == "cancelled" or failed is None or (failed and text.startswith(_REFUSALS)):
                yield turns.unfinished_turn(ended, use)
            else:
                yield turns.result_turn(ended, use, text, failed=failed)
            # It is the user who answers, even when a subagent asks.
            answered = ended._replace(key=f"{ended.key}:typed", agent="")
            yield turns.prompt_turn(answered, _typed_at(call, string_in(response, "output")))


def _typed_at(call: Json, output: str) -> str:
    """Return the user's answers to a question less those that the agent offered, or to a plan."""
    if call.get("name") == "ask_user":
        answers = next(read_lines(output), Line(0, {})).record
        return typed_in_answer(object_in(call, "args") | answers)
    if call.get("name") == "exit_plan_mode" and output.startswith(_PLAN_REFUSED):
        return output.removeprefix(_PLAN_REFUSED).rpartition("\n\nThe plan is stored at: ")[0]
    return ""


def _text(content: object) -> str:
    parts = [{"text": content}] if isinstance(content, str) else _objects(content)
    return "".join(string_in(part, "text") for part in parts if not part.get("thought"))


def _objects(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
