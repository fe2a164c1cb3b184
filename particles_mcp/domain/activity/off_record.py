"""Which turns of a transcript are off the record, whichever client wrote it."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.statements import SCRIPT, Turn
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.domain.intake.private import hides_its_reply, is_off_the_record

Period = tuple[Instant, Instant]


class Sifted(NamedTuple):
    kept: list[Turn]
    periods: list[Period]
    """When the session was off the record, which also holds for its subagents."""
    paused_at: list[str]
    """The key of each turn at which a pause took hold. A fork may copy it under another date."""
    open_line: int | None
    """Where a later reading must begin, to know whether what follows is off the record."""


def sift(
    turns: Iterable[Turn],
    pauses: Sequence[Period] = (),
    paused_at: Container[str] = (),
    open_line: int | None = None,
    written: Instant | None = None,
) -> Sifted:
    """Leave out all from a pause, or from a prompt that asks for it, until the user's next prompt.

    A subagent gets no such prompt, so it stays off the record to its end.
    `written` dates a turn that has no date.
    """
    kept: list[Turn] = []
    periods: list[Period] = []
    new_keys, hidden_calls = [], set[str]()
    # Who is off the record, with the line of the prompt before that. "" is the session's own agent.
    off: dict[str, int] = {}
    # A transcript may hold the turns of several agents.
    last_of: dict[str, Turn] = {}
    last, prompt_line, was_hidden = Turn("", 0, "other", "", ""), 0, False
    for turn in turns:
        is_typed = turn.role == "user" or turn.speaker == SCRIPT
        # What is typed at a tool's question shares its result's line, and is part of the same reply.
        is_answer = is_typed and turn.line == last.line
        if is_prompt := is_typed and not is_answer:
            if (began := off.pop("", None)) is not None:
                periods[-1] = periods[-1][0], turn.date or periods[-1][1]
                open_line = began if open_line and began <= open_line < turn.line else open_line
            prompt_line = turn.line
        is_hidden = "" in off or turn.agent in off or (is_answer and was_hidden)
        if not is_hidden:
            before = last_of.get(turn.agent, last)
            is_paused = overlaps(
                pauses, None if is_prompt or _ends_a_reply(before) else before.date, turn.date or written
            )
            if is_paused and turn.key not in paused_at:
                new_keys.append(turn.key)
            is_hidden = is_paused or turn.key in paused_at or (is_typed and is_off_the_record(turn.text))
            if is_hidden or (is_typed and hides_its_reply(turn.text)):
                off[turn.agent] = prompt_line
                periods += [] if turn.agent else [(turn.date or last.date or 0, float("inf"))]
        if is_hidden and turn.agent:
            off.setdefault(turn.agent, prompt_line)
        if turn.step and turn.step.call:
            # A call's result may come after the next prompt.
            is_hidden |= turn.step.kind == "result" and turn.step.call in hidden_calls
            (hidden_calls.add if is_hidden else hidden_calls.discard)(turn.step.call)
        # A rewind to a named prompt holds no words, and may take back what is on the record.
        is_rewind = turn.step and turn.step.kind == "rewind" and turn.step.call
        kept += [] if is_hidden and not is_rewind else [turn]
        last, last_of[turn.agent], was_hidden = turn, turn, is_hidden
    lines = [*off.values(), *([] if open_line is None else [open_line])]
    # A pause may yet come and go within a reply that has not ended.
    lines += [prompt_line] if prompt_line and not _ends_a_reply(last) else []
    return Sifted(kept, periods, new_keys, min(lines, default=None))


def _ends_a_reply(turn: Turn) -> bool:
    return bool(turn.step and turn.step.kind == "stop")


def overlaps(periods: Sequence[Period], since: Instant | None, until: Instant | None) -> bool:
    """Whether a period touches the time between two turns or, with no `since`, the moment of one."""
    return until is not None and any(
        start <= until and min(since or until, until) < end for start, end in periods
    )
