"""A session's talk, cut down to what fits in one call of a model."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from particles_mcp.domain.core.statements import DIALOG
from particles_mcp.domain.core.vocabulary import Instant, Json
from particles_mcp.domain.extraction.lasting import typed_and_pasted
from particles_mcp.domain.search.passages import GAP
from particles_mcp.domain.text.terms import terms_of

Speaker = Literal["user", "assistant", "tool"]
SPEAKERS: dict[str, Speaker] = {
    "user": "user",
    "human": "user",
    DIALOG: "user",
    "assistant": "assistant",
    "ai": "assistant",
    "tool": "tool",
}
"""By a passage's author, in lower case."""

PROMPTS_PER_CALL = 80
_LEAST_ROOM, _ROOM_PER_PROMPT = 20_000, 1_000
"""In bytes. Twenty prompts get the least."""
_FRAME_BYTES = 20
_ASIDES_SHARE, _ASIDE_BYTES, _SHORTEST_ASIDE = 0.2, 700, 100
_PASTE_SHARE = 0.3
_TRIVIAL_TERMS, _TRIVIAL_REPLY_BYTES = 3, 400


class Speech(NamedTuple):
    """One turn. A user's `text` is what they typed, and the rest of their turn is `pasted`."""

    passages: Sequence[str]
    speaker: Speaker
    text: str
    date: Instant
    pasted: str = ""

    def as_data(self) -> Json:
        return {self.speaker: self.text} | ({"pasted": self.pasted} if self.pasted else {})


def speech_of(passages: Sequence[str], speaker: Speaker, text: str, date: Instant) -> Speech:
    typed, pasted = typed_and_pasted(text) if speaker == "user" else (text, "")
    return Speech(passages, speaker, typed, date, pasted)


def is_trivial(turns: Sequence[Speech]) -> bool:
    """Whether it is a greeting or a small chore, with nothing to learn on either side."""
    asked = {
        term for turn in turns if turn.speaker == "user" for term in terms_of(f"{turn.text} {turn.pasted}")
    }
    answered = sum(_size(turn.text) for turn in turns if turn.speaker == "assistant")
    return len(asked) < _TRIVIAL_TERMS and answered < _TRIVIAL_REPLY_BYTES


def in_parts(turns: Sequence[Speech], prompts: int) -> list[Sequence[Speech]]:
    """Split a long session into even parts of at most so many prompts."""
    starts = [at for at, turn in enumerate(turns) if turn.speaker == "user"]
    count = -(-len(starts) // prompts)
    cuts = [0, *(starts[len(starts) * part // count] for part in range(1, count))]
    return [turns[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def distilled(turns: Sequence[Speech]) -> list[Speech]:
    """Fit turns in one call. Prompts and closing replies share most of the room, and lose only their middles.

    What was said along the way, and the commands that failed, get the rest.
    """
    room = max(_LEAST_ROOM, _ROOM_PER_PROMPT * sum(turn.speaker == "user" for turn in turns))
    main = _prompts_and_closing_replies(turns)
    asides = _asides(turns, main)
    # Short prompts and replies leave more than the usual share.
    spare = max(room * _ASIDES_SHARE, room - sum(_cost(turns[at]) for at in main))
    fitting = bisect_right(list(accumulate(map(_cost, asides.values()))), spare)
    kept = dict(list(asides.items())[:fitting])
    room -= sum(map(_cost, kept.values()))
    most = bisect_right(range(room), room, key=lambda cap: sum(_cost(turns[at], cap) for at in main)) - 1
    kept |= {at: _cut(turns[at], most) for at in main}
    return [kept[at] for at in sorted(kept)]


def _prompts_and_closing_replies(turns: Sequence[Speech]) -> set[int]:
    spoken = [at for at, turn in enumerate(turns) if turn.speaker != "tool"]
    return {
        at
        for at, following in zip(spoken, [*spoken[1:], None], strict=False)
        if following is None or "user" in (turns[at].speaker, turns[following].speaker)
    }


def _asides(turns: Sequence[Speech], main: set[int]) -> dict[int, Speech]:
    """Return the other turns, each text once and the longest first: a short one only announces a step."""
    by_text = {turn.text: at for at, turn in enumerate(turns) if at not in main}
    longest = sorted(by_text.values(), key=lambda at: -len(turns[at].text))
    return {
        at: _cut(turns[at], _ASIDE_BYTES)
        for at in longest
        if turns[at].speaker == "tool" or _size(turns[at].text) >= _SHORTEST_ASIDE
    }


def _caps(turn: Speech, cap: int) -> tuple[int, int]:
    """The user's own words matter most, and are seldom long."""
    return cap * (2 if turn.speaker == "user" else 1), int(cap * _PASTE_SHARE)


def _cost(turn: Speech, cap: int = 10**9) -> int:
    sizes = map(min, (_size(turn.text), _size(turn.pasted)), _caps(turn, cap))
    return _FRAME_BYTES + sum(sizes)


def _cut(turn: Speech, cap: int) -> Speech:
    text, pasted = map(_without_middle, (turn.text, turn.pasted), _caps(turn, cap))
    return turn._replace(text=text, pasted=pasted)


def _without_middle(text: str, room: int) -> str:
    if len(data := text.encode()) <= room:
        return text
    half = max(0, room - _size(f" {GAP} ")) // 2
    head, tail = (part.decode(errors="ignore") for part in (data[:half], data[len(data) - half :]))
    return f"{head} {GAP} {tail}"


def _size(text: str) -> int:
    return len(text.encode())
