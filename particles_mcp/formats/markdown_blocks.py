"""Markdown as a tree of blocks that know where they lie in the text."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.token import Token

from particles_mcp.domain.sentences import plain_spaces

_MAX_HEADING_CHARS = 200


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are padded, so 2 KB can make 65,000 cells. Past a cell a character, tables read as prose."""
    return len(state.tokens) <= 3 * len(state.src) and table(state, start, end, silent)


# Inline markup is left for later, one statement at a time. HTML blocks would swallow the Markdown inside
# <rules> tags, and the rules for quotes and link definitions take quadratic time on some input.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable("table")
_PARSER.disable(["inline", "text_join", "blockquote", "reference"])
_PARSER.block.ruler.at("table", _table, {"alt": ["paragraph"]})

_UNSEEN = re.compile(
    r"^[ \t]*<(?:!--.*?(?:-->|\Z)|(script|style)\b.*?(?:</\1>|\Z))",
    re.DOTALL | re.MULTILINE,
)
_MARKUP = re.compile(
    r"""
    ^[ \t]*(?:</?[A-Za-z][^<>\n]*>[ \t]*)++$       # a line of tags
    | ^[ \t]*<summary>.*
    | ^[ \t]*\[[^\]\n^]+\]:[ ]\S+$                 # a link definition
    | ^(?:[ \t]*+>)++(?![=\d])(?:[ ]\[![A-Z]+\])?  # the margin of a quotation
    # Past its nesting limit the parser gives up on the whole rest of the text.
    | ^(?:[ \t]*+(?:[-*+]|\d+[.)])[ \t]){12}.* | ^[ \t]{60}.*
    """,
    re.VERBOSE | re.MULTILINE,
)
_BULLET = re.compile(r"^([ \t]*)[•◦▪‣●–](?=[ \t])", re.MULTILINE)


@dataclass
class Block:
    """`kind` is heading, paragraph, bullet_list, ordered_list, list_item, code, table, tr or hr.

    `start` and `end` are offsets. The `text` of a paragraph or of code has the same length as that span.
    """

    kind: str
    start: int
    end: int
    text: str = ""
    level: int = 0
    language: str = ""
    cells: list[str] = field(default_factory=list)
    children: list["Block"] = field(default_factory=list)


def blank(text: str) -> str:
    """White space in the shape of `text`, to hide it without moving what follows."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def line_starts(text: str) -> list[int]:
    """The offset of each line, and then of one more."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def parse_blocks(text: str) -> list[Block]:
    """The top-level blocks of `text`, without comments and lines of HTML tags. Quotations read as prose."""
    text = plain_spaces(text).replace("\r", " ").replace("\x00", " ")
    text = _UNSEEN.sub(lambda match: blank(match[0]), text)
    text = _BULLET.sub(r"\1-", _MARKUP.sub(lambda match: blank(match[0]), text))
    starts = line_starts(text)
    path = [Block("root", 0, len(text))]
    for token in _PARSER.parse(text):
        kind = token.type.removesuffix("_open").removesuffix("_close")
        if kind in ("thead", "tbody", "th", "td"):
            continue
        if token.nesting < 0:
            path.pop()
        elif kind == "inline":
            _fill(path[-1], token.content, text)
        elif token.map:
            block = _block(kind, token, token.map, starts, text)
            path[-1].children.append(block)
            if token.nesting > 0:
                path.append(block)
    return path[0].children


def _block(kind: str, token: Token, lines: list[int], starts: list[int], text: str) -> Block:
    start, end = starts[lines[0]], starts[lines[1]] - 1
    if kind not in ("fence", "code_block"):
        return Block(kind, start, end, level=int(token.tag[1]) if kind == "heading" else 0)
    if kind == "fence":
        first = lines[0] + 1
        start, end = starts[first], starts[min(first + token.content.count("\n"), lines[1])]
    return Block("code", start, end, text[start:end], language=token.info.strip().lower().partition(" ")[0])


def _fill(block: Block, content: str, text: str) -> None:
    if block.kind == "tr":
        block.cells.append(content)
    elif block.kind == "heading":
        block.text = content[:_MAX_HEADING_CHARS]
    else:
        # The parser reports lines only. What it kept of the first is what follows any list marker.
        line = text[block.start : block.end].partition("\n")[0].rstrip()
        block.start += max(0, len(line) - len(content.partition("\n")[0].rstrip()))
        block.text = text[block.start : block.end]
