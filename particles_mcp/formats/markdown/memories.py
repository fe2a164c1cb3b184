"""What an agent writes in its memory that would mislead, or say nothing, if it were told alone."""

import re
from collections.abc import Sequence

from particles_mcp.domain.extraction.kinds import kind_of, sets_out_to_order
from particles_mcp.domain.text.wording import (
    masked_code,
    opens_with_condition,
    without_asides,
)
from particles_mcp.formats.markdown.prose import TELLING
from particles_mcp.formats.markdown.statements import DATE

_LEAST_MARKS, _ENOUGH_MARKS, _CHARS_TO_A_MARK = 4, 10, 1_200
_PROGRESS = re.compile(rf"{DATE.pattern}|✅|\b(?:DONE|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{{7,8}})\b")
_MEMORY_ITSELF = re.compile(
    r"(?i)\b(?:memories|(?:auto|agent|project|persistent)[- ]memory|memory (?:index|file|type|folder))"
)
_ELSEWHERE = re.compile(
    r"(?i)(?<!\bor )(?<!\band )\b(?:above|below)\b(?! (?:\W?\d|X\b|the\b|an?\b))|\bsee step\b"
    r"|^see `?[\w-]+\.md\b|上述|上記|下記|如[上下]"
)


def is_work_log(body: str) -> bool:
    """Whether a note keeps count of work as it was done, which shows in its dates, commits and ticks."""
    needed = min(_ENOUGH_MARKS, max(_LEAST_MARKS, len(body) / _CHARS_TO_A_MARK))
    return len(_PROGRESS.findall(body)) >= needed


def cites_its_page(content: str) -> bool:
    """Whether `content` sends its reader to another place in the same notes."""
    return _ELSEWHERE.search(content if content.startswith("See ") else masked_code(content)) is not None


def presents_the_index(content: str, headings: Sequence[str]) -> bool:
    """Whether a line of a MEMORY.md is about that file. Its title often is, whatever the line says."""
    own = content.removeprefix(f"{headings[0]}: ") if headings else content
    return _MEMORY_ITSELF.search(masked_code(own)) is not None


def only_describes(words: str, headings: Sequence[str], is_detail: bool) -> bool:
    """Whether what has the look of a rule more likely reports something, as most of a memory does."""
    if kind_of(words) != "rule":
        return False  # It is one by its lead-in, such as "Never:".
    if words.startswith("No ") and headings and not any(map(TELLING.search, headings)):
        # "No timeouts on HTTP clients" is as often a complaint.
        return kind_of(f"Some {words[3:]}") != "rule"
    if sets_out_to_order(words) or opens_with_condition(words):
        return False
    # Deep in a long note, "Start button added" is likelier than "Start the server".
    return is_detail or kind_of(without_asides(words).partition(". ")[0]) != "rule"
