"""Where text can be cut: into sentences, or into pieces of a bounded size."""

import re
from collections.abc import Iterator
from itertools import pairwise

from particles_mcp.domain.text.patterns import lazy_pattern

NEGATIVE = r"""never|don['’]?ts?|do\snots?|must\snot|should\snot|cannot|avoid|bad|wrong|incorrect|forbidden
    |prohibited|banned|disallowed|anti-?patterns?|non-?goals?|out\sof\sscope|deprecated|obsolete|rejected
    |unsupported|mistakes|not|nikdy|zakázáno|niemals|nunca|jamais"""
"""The words that turn a sentence against something, as part of a verbose pattern."""

# Every span is bounded, so an opener that never closes costs a constant.
_END = lazy_pattern(
    r"""
    ``.{1,300}?`` | `[^`]{1,300}` | \([^()]{1,300}\) | \[[^\[\]]{1,200}\] | 「[^「」]{1,100}」
    | ~~[^~]{1,500}~~
    | (?<!\w)["“][^"“”]{0,200}[^"“”.!?]["”] | (?<!\S)["“][^"“”.!?]{1,200}[.!?][^"“”]{1,200}["”]
    | (?P<end> [.!?]["'”’*_]{0,3}(?=\s) | [。！？][」』）*]{0,3} )
    """,
    re.VERBOSE | re.DOTALL,
)
_ABBREVIATION = lazy_pattern(
    r"(?:\b(?:e\.g|i\.e|eg|ie|vs|cf|approx|incl|excl|esp|resp|fig|mr|mrs|ms(?<!\d ms)|dr|prof"
    r"|např|tj|tzv|tzn|popř|mj|z\.\s?b|d\.h|bzw|ggf)|\.\.|^\W*\d\d?)\Z",
    re.IGNORECASE,
)
_MAYBE_ABBREVIATION = lazy_pattern(
    r"(?:\b(?:etc|al|inc|ltd|min|max|no|atd|apod|usw|\w)|\b\d\d)\Z", re.IGNORECASE
)
_NEXT = lazy_pattern(r"\s*(\S?)")
_STOP = lazy_pattern(r"[.!?:;。！？：][\W_]{0,4}\Z")
_UNFINISHED = lazy_pattern(
    r"(?:[,(/+&=—–→、，-]|\b(?:an?|the|and|or|but|of|to|in|on|at|by|for|from|with|via|as|is|are|not|than|that"
    r"|uses?|see))\Z"
)
RIDER = lazy_pattern(r"(?: |(?<=[。！？]))(Why|How to apply): ")
"""Where a rule's reason or its advice begins. No space follows a Chinese or Japanese full stop."""
_LABEL = lazy_pattern(r"\*\*[^*\n]{1,60}(?:[:：.]\*\*|\*\*[:：])|(?:Why|How to apply|Reason):")
_ODD_SPACE = lazy_pattern(r"[\xa0\u2000-\u200a\u202f\u205f]")
_CUTS = (("\n\n",), ("\n",), (". ", "! ", "? ", "。", "！", "？"), (" ", "\t"))


def plain_spaces(text: str) -> str:
    """`text` with ordinary spaces for no-break and typographic ones. Offsets stay the same."""
    return _ODD_SPACE.sub(" ", text)


def split_sentences(text: str) -> list[tuple[int, str]]:
    """The sentences of one paragraph, word for word, each with its offset.

    Code spans, brackets and quotations stay whole. A line break ends one unless it looks like wrapping.
    """
    cuts = {0, len(text), *_line_ends(text)}
    start = 0
    for match in _END.finditer(text):
        if match["end"] and _ends_sentence(text, start, match):
            start = match.end()
            cuts.add(start)
    return [piece for start, end in pairwise(sorted(cuts)) for piece in _trimmed(text, start, end)]


def split_text(text: str, limit: int) -> list[tuple[int, str]]:
    """`text` in pieces of at most `limit` characters, each with its offset. Only white space is lost.

    Cuts at a paragraph if it can, then at a line, a sentence or a space.
    """
    pieces: list[tuple[int, str]] = []
    start = 0
    while len(text) - start > limit:
        end = _best_cut(text, start, start + max(limit, 1))
        pieces += _trimmed(text, start, end)
        start = end
    return pieces + _trimmed(text, start, len(text))


def _best_cut(text: str, start: int, end: int) -> int:
    # A cut near the start would leave a scrap, so a weaker one further on is better.
    earliest = start + (end - start) // 4
    for marks in _CUTS:
        found = max(text.rfind(mark, earliest, end) for mark in marks)
        if found >= 0:
            return found + 1
    return end


def _trimmed(text: str, start: int, end: int) -> list[tuple[int, str]]:
    piece = text[start:end].lstrip()
    return [(end - len(piece), piece.rstrip())] if piece else []


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = _NEXT.match(text, stop.end())
    if not stop[0].startswith("."):
        # A quoted question can be the subject of a longer sentence.
        return not (stop[0][-1] in '"”' and following and following[1].islower())
    before = text[max(start, stop.start() - 12) : stop.start()]
    if _ABBREVIATION.search(before):
        return False
    if following is None or following[1].isupper() or "\n" in following[0]:
        return True
    return not _MAYBE_ABBREVIATION.search(before)


def _line_ends(text: str) -> Iterator[int]:
    """The line breaks that the writer meant, as in notes with one unpunctuated fact to a line."""
    if "\n" not in text:
        return
    lines = text.split("\n")
    width = max(map(len, lines))
    unpunctuated = not _STOP.search(text.rstrip()[-5:])
    listed = unpunctuated and (width < 60 or not any(line.lstrip()[:1].islower() for line in lines))
    offset = 0
    for line, following in pairwise(lines):
        offset += len(line) + 1
        tail, following = line.rstrip()[-12:], following.lstrip()
        if not tail or not following or _LABEL.match(following):
            yield offset
        elif not _UNFINISHED.search(tail):
            had_room = len(line) < 30 or len(line) + len(following.split(maxsplit=1)[0]) + 15 < width
            if listed or (had_room and following[0].isupper()):
                yield offset
