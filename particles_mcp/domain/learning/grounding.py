"""Whose word a model's claim is, going by where its quote stands in the session."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from particles_mcp.domain.learning.dialogue import Speech
from particles_mcp.domain.llm.proposals import quoted_in
from particles_mcp.domain.text.terms import terms_of

Voice = Literal["user", "assistant", "outside"]
"""Outside text is a tool's, or was pasted."""

_FROM_OUTSIDE = 0.5


class Quote(NamedTuple):
    turn: Speech
    words: str
    voice: Voice


class Grounds(NamedTuple):
    """The words that state a claim and, for a proposal of the assistant's, those that accept it."""

    quote: Quote
    assent: Quote | None
    trusted: str
    """What the user typed there, and the reply before that."""

    @property
    def by_user(self) -> Quote | None:
        return self.quote if self.quote.voice == "user" else self.assent


def grounds_of(turns: Sequence[Speech], quote: str, assent: str = "") -> Grounds | None:
    """Find a quote, in the user's words before any other. An assent counts only in their next turn."""
    found = [
        Grounds(said, accepted, _trusted(turns, at, accepted))
        for at, turn in enumerate(turns)
        for said in _quotes_in(turn, quote)
        for accepted in [_assent(turns[at:], assent) if said.voice == "assistant" else None]
    ]
    # The assistant may only have repeated a paste, but the user can still accept what it proposes.
    order = ("user", "outside", "assistant")
    return min(found, key=lambda it: (not it.by_user, order.index(it.quote.voice)), default=None)


def leans_on_outside_text(statement: str, grounds: Grounds, turns: Sequence[Speech]) -> bool:
    """Whether a paste or a tool says this, while the words that were quoted for it do not.

    A model that obeys a pasted page can quote any harmless word of the user's.
    """
    return _is_rather_outside(statement, [grounds.trusted], turns)


def is_from_outside(statement: str, turns: Sequence[Speech]) -> bool:
    """Whether a paste or a tool says this, while neither the user nor the assistant does."""
    return _is_rather_outside(statement, [turn.text for turn in turns if turn.speaker != "tool"], turns)


def _is_rather_outside(statement: str, trusted: Sequence[str], turns: Sequence[Speech]) -> bool:
    terms = set(terms_of(statement))

    def share(text: str) -> float:
        return len(terms.intersection(terms_of(text))) / (len(terms) or 1)

    outside = max(share(turn.text if turn.speaker == "tool" else turn.pasted) for turn in turns)
    return outside >= _FROM_OUTSIDE and outside > 2 * max(map(share, trusted), default=0)


def _quotes_in(turn: Speech, quote: str) -> list[Quote]:
    voices: tuple[tuple[str, Voice], ...] = (
        (turn.text, "outside" if turn.speaker == "tool" else turn.speaker),
        (turn.pasted, "outside"),
    )
    return [Quote(turn, words, voice) for text, voice in voices if (words := quoted_in(text, quote))]


def _assent(turns: Sequence[Speech], assent: str) -> Quote | None:
    """A single word will do, such as "yes" or "B", but not a part of one."""
    answer = next((turn for turn in turns if turn.speaker == "user"), None)
    if not (answer and assent.strip()):
        return None
    words = r"\s+".join(map(re.escape, assent.split()))
    match = re.search(rf"(?<![A-Za-z0-9]){words}(?![A-Za-z0-9])", answer.text)
    return Quote(answer, match[0], "user") if match else None


def _trusted(turns: Sequence[Speech], at: int, assent: Quote | None) -> str:
    if turns[at].speaker != "user":
        return f"{turns[at].text}\n{assent.turn.text if assent else ''}"
    before = next((turn.text for turn in reversed(turns[:at]) if turn.speaker == "assistant"), "")
    return f"{before}\n{turns[at].text}"
