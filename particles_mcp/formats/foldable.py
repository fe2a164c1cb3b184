"""Which lines of a MEMORY.md say nothing but beliefs, so that a region can stand for them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from posixpath import basename
from typing import NamedTuple

from particles_mcp.domain.ids import belief_id
from particles_mcp.domain.redact import REDACTED
from particles_mcp.domain.statements import Statement
from particles_mcp.formats.markdown import index_targets, read_markdown
from particles_mcp.formats.markdown_blocks import line_starts, parse_blocks

_STAYS = (REDACTED, "<!--", "[[", "```", "~~~")


class Piece(NamedTuple):
    """A paragraph, or a bullet with all that is under it. `lines` count from 0."""

    lines: range
    beliefs: frozenset[str]
    headings: tuple[str, ...]
    shown_as: frozenset[str] = frozenset()
    """Its beliefs as the store has them, which differ where a model has worded them anew."""


class Notes:
    """A file's lines, as its harvest reads them. `topics` are the other memory files beside it."""

    def __init__(self, admitted: str, topics: Collection[str]) -> None:
        self._lines, self._topics = admitted.split("\n"), topics
        self._statements = read_markdown(admitted, topics).statements
        self._by_line: dict[int, list[Statement]] = defaultdict(list)
        for statement in self._statements:
            self._by_line[statement.line - 1].append(statement)

    @property
    def beliefs(self) -> set[str]:
        return {belief_id(statement.content) for statement in self._statements}

    def stated_on(self, line: int) -> str:
        return next((statement.content for statement in self._by_line[line]), "")

    def foldable(self) -> Iterator[Piece]:
        """A line that points at a topic file stays."""
        topics = [basename(topic) for topic in self._topics]
        for lines in self._spans():
            text = "\n".join(self._lines[lines.start : lines.stop])
            stated = [statement for line in lines for statement in self._by_line[line]]
            if not stated or index_targets(text) or any(mark in text for mark in (*_STAYS, *topics)):
                continue
            headings = tuple(filter(None, stated[0].context.split(" > ")))
            alone = read_markdown(f"{heading_lines(headings)}{text}").statements
            says_no_more = _words([text]) <= _words(one.content for one in stated)
            if says_no_more and _meaning(alone) == _meaning(stated):
                yield Piece(lines, frozenset(belief_id(one.content) for one in stated), headings)

    def reads_the_same_without(self, pieces: Sequence[Piece]) -> bool:
        """Taking a line out can change how its neighbours read, as when it introduces a list."""
        gone = {line for piece in pieces for line in piece.lines}
        rest = "\n".join(text for line, text in enumerate(self._lines) if line not in gone)
        folded = {belief for piece in pieces for belief in piece.beliefs}
        return Notes(rest, self._topics).beliefs | folded == self.beliefs

    def _spans(self) -> Iterator[range]:
        text = "\n".join(self._lines)
        starts = line_starts(text)
        for block in parse_blocks(text):
            for part in block.children if block.kind == "bullet_list" else [block]:
                first, end = bisect_right(starts, part.start) - 1, bisect_right(starts, part.end)
                while end > first and not self._lines[end - 1].strip():
                    end -= 1
                is_quoted = self._lines[first].lstrip().startswith(">")
                if part.kind in ("paragraph", "list_item") and not is_quoted:
                    yield range(first, end)


def heading_lines(headings: Sequence[str]) -> str:
    """With none, an empty heading, which ends those before it."""
    lines = "".join(f"{'#' * level} {title}\n" for level, title in enumerate(headings, 1))
    return f"{lines}\n" if lines else "#\n\n"


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in re.findall(r"[^\W_]+", text.casefold())}


def _meaning(statements: Iterable[Statement]) -> list[tuple[object, ...]]:
    return [(one.content, one.kind, one.confidence, one.date, one.tags) for one in statements]
