"""Making plain JSON of a client's settings. Spaces stand for what goes, so that offsets stay true."""

import re

# What is never closed is passed over in one step, or a file full of openings would take quadratic time.
_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?\*/)|/\*.*", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*,|(,)(?=\s*[\]}}])")


def comments_in(text: str) -> list[str]:
    return list(filter(None, _COMMENT.findall(text)))


def without_comments(text: str) -> str:
    return _blanked(_COMMENT, text)


def without_trailing_commas(uncommented: str) -> str:
    return _blanked(_TRAILING_COMMA, uncommented)


def plain_json(text: str) -> str:
    return without_trailing_commas(without_comments(text))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: re.sub(r"[^\n]", " ", found[0]) if found[1] else found[0], text)
