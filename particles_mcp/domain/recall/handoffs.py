"""Cutting an assistant's closing words down for the next session."""

import re
from itertools import chain, dropwhile, groupby

from particles_mcp.domain.search.passages import GAP
from particles_mcp.domain.text.patterns import lazy_pattern
from particles_mcp.domain.text.sentences import split_sentences

LEAST_CHARS = 45
"""A shorter reply is a "Done." or a "You are welcome."."""
_UNSPOKEN = lazy_pattern(r"^ *```.*?(?:^ *```|\Z)|^ *(?:\|[^\n]*|[-─=*_]{3,} *)$", re.DOTALL | re.MULTILINE)
_MARKER = lazy_pattern(r"^\s*(?:[-*+>]|#+)\s+|\*\*")
_CHEER = lazy_pattern(r"\w+!|\W+")
_HOLLOW = lazy_pattern(r"[A-Za-z]+[.;]|.*:")
"""A "Done.", or a lead-in, which reports nothing by itself."""
_CLOSING_SHARE = 0.5


def paragraphs_of(reply: str) -> list[list[str]]:
    """Return the sentences of each paragraph. A heading or a lead-in joins the paragraph that it is for."""
    paragraphs: list[list[str]] = []
    leads: list[str] = []
    for block in re.split(r"\n\s*\n", _UNSPOKEN.sub("\0", reply)):
        for line in filter(str.strip, block.split("\n")):
            words = _MARKER.sub("", line).strip()
            if words == "\0":
                # A lead-in must not seem to introduce what follows its code or its table.
                leads += [GAP] if leads and leads[-1].endswith(":") else []
            elif line.startswith("#") or re.fullmatch(r"\s*\*\*[^*]+\*\*:?\s*", line):
                leads.append(words if words.endswith((":", ".", "!")) else f"{words}:")
            else:
                ending = ";" if words[-1:].isalnum() or words.endswith(("`", ")")) else ""
                leads += [sentence for _, sentence in split_sentences(words + ending)]
        if leads and not leads[-1].endswith(":"):
            paragraphs.append(leads)
            leads = []
    return paragraphs + ([leads] if leads else [])


def abridged(paragraphs: list[list[str]], room: int) -> str:
    """Keep a reply's opening and its last paragraphs, in `room` bytes of whole sentences.

    An assistant opens with what it achieved, and closes with what remains or what it needs to know.
    """
    sentences = list(dropwhile(_CHEER.fullmatch, chain(*paragraphs)))
    if len(sentences) == 1 and _HOLLOW.fullmatch(sentences[0]):
        return ""
    if _size(sentences) <= room:
        return " ".join(sentences).rstrip(";:")
    closing: list[str] = []
    for paragraph in reversed(paragraphs[1:] or [sentences[-1:]]):
        if _size(paragraph + closing) > room * _CLOSING_SHARE:
            closing = closing or [*_fitting(paragraph, room * _CLOSING_SHARE), GAP]
            break
        closing = paragraph + closing
    opening = _fitting(sentences, room - _size([GAP, *closing]))
    closing = [sentence for sentence in closing if sentence not in opening or sentence == GAP]
    # A "Done." or a lead-in says nothing once what followed it is cut.
    opening = [] if all(map(_HOLLOW.fullmatch, opening)) else opening
    if _size([sentence for sentence in opening + closing if sentence != GAP]) < LEAST_CHARS:
        return ""
    kept = [sentence for sentence, _ in groupby([*opening, GAP, *closing])]
    return " ".join(kept).rstrip(";:")


def _fitting(sentences: list[str], room: float) -> list[str]:
    """Return the first sentences that fit, without a lead-in to what does not."""
    count = next(
        (count for count in range(len(sentences)) if _size(sentences[: count + 1]) > room), len(sentences)
    )
    while count > 1 and sentences[count - 1].endswith(":"):
        count -= 1
    return sentences[:count]


def _size(sentences: list[str]) -> int:
    return sum(len(sentence.encode()) + 1 for sentence in sentences)
