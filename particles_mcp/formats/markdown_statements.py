"""Which parts of a Markdown document are statements."""

from typing import NamedTuple

from particles_mcp.domain.sentences import split_sentences
from particles_mcp.domain.vocabulary import Kind
from particles_mcp.domain.wording import is_sentence
from particles_mcp.formats.markdown_blocks import Block
from particles_mcp.formats.markdown_inline import plain


class Draft(NamedTuple):
    content: str
    start: int
    end: int
    kind: Kind | None = None


def draft_section(blocks: list[Block], headings: tuple[str, ...], one_topic: bool) -> list[Draft]:
    drafts = []
    for block in blocks:
        drafts += draft_section(block.children, headings, one_topic)
        if block.kind == "paragraph":
            for offset, raw in split_sentences(block.text):
                if len(raw) < 2000 and is_sentence(plain(raw)):
                    drafts.append(Draft(plain(raw), block.start + offset, block.start + offset + len(raw)))
    return drafts
