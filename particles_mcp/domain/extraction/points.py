"""What a note tells its reader to do, without its reasons and its story."""

import posixpath
import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.extraction.kinds import is_standing, kind_of
from particles_mcp.domain.text.patterns import lazy_pattern
from particles_mcp.domain.text.sentences import RIDER, split_sentences
from particles_mcp.domain.text.wording import (
    is_foreign,
    is_imperative,
    masked_code,
    needs_earlier_text,
    opens_with_condition,
    opens_with_pointer,
)

_MAX_RULE_CHARS, _MAX_DETAIL_CHARS = 600, 360
_LEAD_IN_WORDS = 4
_EMPTY_LABEL = lazy_pattern(r"^(?:the )?rule: ", re.IGNORECASE)
_ANNOUNCES_A_LIST = lazy_pattern(r"\b(?:the following|(?:all|any|one) of these|these \d+) [^:]*$")
_OPENS_WITH_IT = lazy_pattern(r"\W*(?:\w+ ){0,2}(?:it|them|this|these)\b", re.IGNORECASE)
_FIRM = lazy_pattern(r"(?:^|[:;,—] )(?:never|do not|don['’]t) (?!\w+ed\b)| must ", re.IGNORECASE)


class Point(NamedTuple):
    """A statement of a note, in the words that a session is told."""

    belief: Belief
    rule: str
    """Empty if the statement is only a detail of the note's point."""
    detail: str
    """What else it says to do, for when there is room."""
    sends_to_its_note: bool = False


def point_of(belief: Belief, note: str, is_main_point: bool, others: Sequence[Belief]) -> Point:
    """Word a statement of a note on how to behave. `others` has all the note's rules.

    Besides its main point, such a note makes one in any statement that has a reason of its own.
    """
    rule, advice, has_reason = _parts(belief, note)
    if not (is_main_point or has_reason):
        if orders := _orders_in(advice):
            return Point(belief, "", orders)
        # A label such as "Don't" makes an order of any scrap below it.
        is_rule = belief.kind == "rule" and is_standing(masked_code(rule).rpartition(": ")[2])
        return Point(belief, "", _orders_in(rule) if is_rule else "")
    if _ANNOUNCES_A_LIST.search(masked_code(rule)):
        return Point(belief, f"{rule} (The list is in {_file_name(note)}.)", "", sends_to_its_note=True)
    if kind_of(rule) in ("rule", "preference"):
        items = [_parts(other, note)[0] for other in others if other is not belief]
        return Point(belief, _with_its_list(rule, items), _orders_in(advice))
    # "The linter is strict" says nothing of what to do, but an "it" in the advice needs it.
    if _OPENS_WITH_IT.match(advice) or (is_foreign(rule) and is_foreign(advice)):
        return Point(belief, f"{rule} {advice}", "")
    if orders := _orders_in(advice):
        return Point(belief, under_its_topic(orders, note), "")
    may_be_an_order = belief.kind == "rule" and (is_main_point or not advice)
    return Point(belief, rule if may_be_an_order else "", "")


def firm_point_of(belief: Belief, note: str) -> Point:
    """Word a statement of a note about the project. Only a "never" or a "must" of it is for every session.

    Not even that in a reference, or in one section of a note: it holds for a subject that may never come up.
    """
    rule, advice, _ = _parts(belief, note)
    if _file_name(note).startswith("reference") or (" > " in belief.lead.evidence.context and not advice):
        return Point(belief, "", "")
    text = _orders_in(advice or rule)
    is_told = any(_FIRM.search(sentence) and is_standing(sentence) for _, sentence in split_sentences(text))
    return Point(belief, "", text if is_told else "")


def is_firm(rule: str) -> bool:
    """Whether a rule's own words, and not only its heading, say "always", "never" or "must"."""
    words = masked_code(rule).rpartition(": ")[2]
    return is_foreign(rule) or bool(_FIRM.search(masked_code(rule)) or re.search(r"(?i)\balways\b", words))


def is_an_order(rule: str) -> bool:
    """Whether a rule's own words say what to do. A table's row may be a rule only by its heading."""
    words = masked_code(rule).rpartition(": ")[2]
    return is_firm(rule) or is_standing(words) or is_imperative(words) or opens_with_condition(words)


def under_its_topic(text: str, note: str) -> str:
    """Put in front of `text` what its note is about, unless it opens with that."""
    topic = _topic(note)
    is_named = 2 * sum(word in text[: 2 * len(topic)].lower() for word in topic.split()) > len(topic.split())
    return text if is_named else f"{topic.capitalize()}: {text}"


def _file_name(note: str) -> str:
    return unquote(posixpath.basename(note))


def _topic(note: str) -> str:
    """Return "commit style" for `feedback_commit_style.md`."""
    name = _file_name(note).removesuffix(".md").lower()
    return re.sub(r"[-_]", " ", re.sub(r"^(?:feedback|user|project|reference)[-_]", "", name))


def _parts(belief: Belief, note: str) -> tuple[str, str, bool]:
    """Return a statement without its note's name, its "How to apply", and whether it has a "Why"."""
    rule, *rest = RIDER.split(_EMPTY_LABEL.sub("", belief.content))
    riders = dict(zip(rest[::2], rest[1::2], strict=True))
    return rule.removeprefix(f"{_topic(note)}: "), riders.get("How to apply", ""), "Why" in riders


def _orders_in(text: str) -> str:
    """Return the first sentences of `text`, if they can be followed without the rest of their note."""
    sentences = [sentence for _, sentence in split_sentences(text)]
    # Several labels in front make it one step of a procedure, or one cell of a table.
    if not sentences or masked_code(sentences[0]).count(": ") > 1:
        return ""
    if needs_earlier_text(masked_code(sentences[0]).rpartition(": ")[2]) or opens_with_pointer(text):
        return ""
    kept = sentences[: sum(size <= _MAX_DETAIL_CHARS for size in accumulate(map(len, sentences)))]
    is_order = any(
        is_imperative(words) or opens_with_condition(words) or _FIRM.search(words) for words in kept
    )
    return " ".join(kept) if is_order or is_standing(sentences[0]) else ""


def _with_its_list(rule: str, items: Sequence[str]) -> str:
    """Add the other items of a rule's list: "Never add it to: commits" would be narrower than was meant."""
    lead_in = rule.rpartition(": ")[0]
    if len(lead_in.split()) < _LEAD_IN_WORDS:
        return rule
    rest = [item.removeprefix(f"{lead_in}: ") for item in items if item.startswith(f"{lead_in}: ")]
    return whole if rest and len(whole := "; ".join([rule.rstrip("."), *rest])) <= _MAX_RULE_CHARS else rule
