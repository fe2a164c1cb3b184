"""Lists whose items are of use only together, as one statement each."""

import re

from particles_mcp.domain.wording import is_imperative, is_sentence, split_entry, word_count
from particles_mcp.formats.markdown_blocks import Block
from particles_mcp.formats.markdown_commands import inline_code
from particles_mcp.formats.markdown_inline import is_only_links, opens_struck_out, plain
from particles_mcp.formats.markdown_prose import TARGET_CHARS, Draft
from particles_mcp.formats.markdown_scope import LABELLED, Scope, stands_alone

_PROCEDURE = re.compile(
    r"\b(?:steps?|order|workflow|flow|process|procedure|sequence|checklist|how|set ?up|install\w*|releas\w+"
    r"|deploy\w*|then|finally)\b|(?:^|: )(?:to|before|after|when|\w+ing (?:up|an?|the|new))\b",
    re.IGNORECASE,
)
_RULES = re.compile(r"\b(?:rules|guidelines|conventions|principles|never|always)\b", re.IGNORECASE)
_ANNOUNCES_PARTS = re.compile(r"\b(?:two|three|four|five|both)\b|(?:ing|\b(?:are|is|by|of|includes?)):$")


def joined_list(block: Block, scope: Scope) -> Draft | None:
    """The whole list as one statement, if it is a short procedure, a handful of names or a thin catalogue."""
    if block.end - block.start > 2 * TARGET_CHARS or len(block.children) < 2:
        return None
    # A step that introduces a command of its own stands alone, and must outlive an edit of the others.
    if all(any(child.kind == "code" for child in item.children) for item in block.children):
        return None
    items = [_item_text(item) for item in block.children]
    if not all(items) or sum(map(len, items)) > 1.5 * TARGET_CHARS:
        return None
    label = scope.label("", needed=True)
    start, end = block.children[0].children[0].start, block.end
    if label and block.kind == "bullet_list" and _is_thin_catalogue(items):
        return Draft("; ".join(items), start, end, "fact").under(label)
    if sum(map(len, items)) > TARGET_CHARS:
        return None
    if block.kind == "ordered_list" and _is_procedure(label, items):
        steps = " ".join(f"({number}) {item}" for number, item in enumerate(items, 1))
        return Draft(steps, start, end, "playbook").under(label)
    names = all(word_count(item) < 5 and not (is_sentence(item) or LABELLED.match(item)) for item in items)
    quoted = all(re.fullmatch(r'["“][^"]*["”]', item) for item in items)
    parts = scope.leads and _ANNOUNCES_PARTS.search(scope.leads[-1]) and not any(map(stands_alone, items))
    one_sentence = all(item.endswith(",") for item in items[:-1])
    if label and (names or quoted or parts or one_sentence):
        return Draft("; ".join(item.rstrip(",;") for item in items), start, end).under(label)
    return None


def _is_thin_catalogue(items: list[str]) -> bool:
    """Whether `items` are commands or names with a few words each, too little to be of use one by one."""
    entries = [entry for item in items if ": " not in item and (entry := split_entry(item))]
    thin = [
        name
        for name, description in entries
        # A path or a number makes an entry worth finding, and correcting, by itself.
        if not name[0].isupper()
        and word_count(description) < 9
        and not re.search(r"\w/|\d", name + description)
    ]
    return len(entries) == len(items) > 2 and len(thin) >= len(items) / 2


def _is_procedure(label: str, items: list[str]) -> bool:
    """People also number rules and facts, which must stay apart."""
    cues = " ".join([label.rpartition(": ")[2], *(item.partition(" ")[0] for item in items)])
    facts = sum(is_sentence(item) and not is_imperative(item) for item in items)
    commands = all("`" in item and is_imperative(item) for item in items)
    return bool(commands or _PROCEDURE.search(cues)) and not _RULES.search(cues) and facts <= len(items) // 2


def _item_text(item: Block) -> str:
    """A plain list item, with any command under it, on one line. Empty for any other."""
    parts = [
        plain(child.text) if child.kind == "paragraph" else inline_code(child) if child.kind == "code" else ""
        for child in item.children
    ]
    if not parts or not all(parts):
        return ""
    source = item.children[0].text
    return "" if is_only_links(source) or opens_struck_out(source) else " ".join(parts)
