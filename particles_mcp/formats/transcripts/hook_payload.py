"""Reads what a hook is given on stdin into turns. The transcript tells most of it again, if there is one."""

from collections.abc import Iterator
from typing import Any

from particles_mcp.domain.activity import turns
from particles_mcp.domain.activity.turns import ToolUse
from particles_mcp.domain.core.statements import Step, Turn
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.formats.plain.jsonl import object_in, string_in

MAX_SPEECH_CHARS = 32_000

Payload = dict[str, Any]


def read_payload(event: str, payload: Payload, now: Instant, *, by_script: bool = False) -> list[Turn]:
    """Read a payload into redacted, bounded turns. A repeat gives the same keys, so it is stored once."""
    session, agent = string_in(payload, "session_id"), string_in(payload, "agent_id")
    place = Turn("", 0, "other", "", "", now, session, agent)
    prompt = string_in(payload, "prompt_id") or string_in(payload, "turn_id")
    keyed = []
    for turn in turns.admitted(turns_in(event, payload, place, by_script)):
        if len(turn.text) > MAX_SPEECH_CHARS and payload.get("transcript_path"):
            # Its beginning would pass for the whole, which the transcript has.
            continue
        within = turn.step.call if turn.step and turn.step.call else prompt
        keyed.append(
            turn._replace(key=f"{turn.session}:{turn.agent}:{within}", text=turn.text[:MAX_SPEECH_CHARS])
        )
    return keyed


def opening_of_prompt(payload: Payload, now: Instant) -> str:
    """Return as much of a prompt as `read_payload` keeps when there is no transcript, or ""."""
    opening = read_payload("user-prompt-submit", payload | {"transcript_path": None}, now)
    return opening[0].text if opening else ""


def tool_use_in(payload: Payload, now: Instant) -> ToolUse:
    call, tool = string_in(payload, "tool_use_id") or repr(now), string_in(payload, "tool_name")
    return turns.tool_use(call, tool, object_in(payload, "tool_input"), string_in(payload, "cwd"))


def edited_text(payload: Payload) -> str:
    """Return the code that an edit takes out and puts in, however its client names the arguments."""
    arguments = object_in(payload, "tool_input")
    edits = [arguments, *(many if isinstance(many := arguments.get("edits"), list) else ())]
    fields = (field for edit in edits if isinstance(edit, dict) for field in edit.items())
    return "\n".join(text for name, text in fields if isinstance(text, str) and "path" not in name)


def turns_in(event: str, payload: Payload, place: Turn, by_script: bool) -> Iterator[Turn]:
    """Yield a payload's turns, with speech not yet redacted."""
    match event:
        case "user-prompt-submit":
            yield from _prompt(string_in(payload, "prompt"), place, by_script)
        case "pre-tool-use" | "post-tool-use" | "post-tool-use-failure":
            use = tool_use_in(payload, place.date or 0)
            if use.tool and not turns.is_ours(use):
                yield turns.call_turn(place, use)
                if event != "pre-tool-use":
                    yield _result(payload, place, use, is_failure=event == "post-tool-use-failure")
            if event == "post-tool-use" and "answers" in (details := object_in(payload, "tool_response")):
                yield from _answer(use, details, place, by_script)
        case "agent-response":
            yield turns.reply_turn(place, string_in(payload, "last_assistant_message"))
        case "notification":
            yield turns.mark(place, Step("notification"), string_in(payload, "message"))
        case "subagent-start":
            yield turns.mark(place, Step("subagent"), string_in(payload, "agent_type"))
        case "pre-compact":
            yield turns.mark(place, Step("compaction"), string_in(payload, "trigger"))
        # Compaction runs as a subagent with no type, and its last message is the summary.
        case "stop" | "subagent-stop" if event == "stop" or (place.agent and payload.get("agent_type")):
            reply = string_in(payload, "last_assistant_message")
            yield turns.reply_turn(place, reply)
            yield turns.mark(place, Step("stop"))


def _prompt(prompt: str, place: Turn, by_script: bool) -> Iterator[Turn]:
    # Imported here because its patterns take time to compile, and most hooks are for tools.
    from particles_mcp.formats.transcripts.prompt import typed_text

    opening = next(iter(prompt.split(maxsplit=1)), "")
    # A slash command speaks to the client, and a subagent's prompt is another agent's.
    if not (opening.rfind("/") == 0 or place.agent):
        yield turns.prompt_turn(place, typed_text(prompt), by_script=by_script)


def _answer(use: ToolUse, details: Payload, place: Turn, by_script: bool) -> Iterator[Turn]:
    from particles_mcp.formats.transcripts.answers import ASKING_TOOL, typed_in_answer

    if use.tool == ASKING_TOOL:
        yield turns.prompt_turn(place, typed_in_answer(details), by_script=by_script)


def _result(payload: Payload, place: Turn, use: ToolUse, *, is_failure: bool) -> Turn:
    if payload.get("is_interrupt"):
        return turns.unfinished_turn(place, use)
    if (error := string_in(payload, "error")) or is_failure:
        return turns.result_turn(place, use, error, failed=True)
    if isinstance(payload.get("tool_response"), str):
        # Codex gives a command's output, and not its exit code.
        return turns.result_turn(place, use, string_in(payload, "tool_response"), failed=None)
    details = object_in(payload, "tool_response")
    output = "\n".join(string_in(details, stream) for stream in ("output", "stdout", "stderr"))
    return turns.result_turn(place, use, output, failed=False, details=details)
