"""A Markdown or plain text document, as statements to believe and chunks to search."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from particles_mcp.domain.core.dates import parse_date
from particles_mcp.domain.core.ids import fold
from particles_mcp.domain.core.sources import ARCHIVE, Source
from particles_mcp.domain.core.statements import (
    MAX_BELIEF_CHARS,
    MAX_PASSAGE_CHARS,
    Chunk,
    Document,
    Statement,
)
from particles_mcp.domain.core.vocabulary import Instant, Kind
from particles_mcp.domain.extraction.kinds import (
    is_cancelled,
    is_passing,
    kind_under,
    outlasts_its_place,
)
from particles_mcp.domain.extraction.subjects import MAX_SUBJECTS, names_a_topic, subjects_of
from particles_mcp.domain.text.index_lines import INDEX_LINE, target_of
from particles_mcp.domain.text.sentences import plain_spaces, split_text
from particles_mcp.domain.text.wording import (
    is_about_plans,
    is_foreign,
    is_sentence,
)
from particles_mcp.formats.markdown.blocks import Block, blank, line_starts, parse_blocks, plain
from particles_mcp.formats.markdown.export import read_export
from particles_mcp.formats.markdown.frontmatter import Frontmatter, read_frontmatter
from particles_mcp.formats.markdown.memories import (
    cites_its_page,
    is_work_log,
    only_describes,
    presents_the_index,
)
from particles_mcp.formats.markdown.prose import LABELLED, TextDraft, stands_alone
from particles_mcp.formats.markdown.statements import DATE, draft_section

_SUMMARY_CHARS = 200
_LONG_BYTES = 800
_ADDRESS = re.compile(r"https?://|\w\.(?:com|org|io|dev|net|internal|md)\b")
_NEXT_PART = re.compile(r"^(?:#|\W{0,4}[^\n:：]{1,20}[:：])", re.MULTILINE)
_AS_OF = re.compile(
    r"\b(?:as of|updated(?: on)?|verified(?: on)?):? (\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[./]\d\d?[./]\d{4}"
    r"|\w+ \w+,? \d{4})",
    re.IGNORECASE,
)


class _Section(NamedTuple):
    headings: tuple[str, ...]
    start: int
    blocks: list[Block]


def read_markdown(text: str, indexed: Collection[str] = (), source: Source | None = None) -> Document:
    """The statements and chunks of `text`, which is already decoded and redacted. Never raises.

    An index line, such as `- [Title](topic.md) — summary`, is left out of both when its target is in
    `indexed`: that file speaks for itself. `source` says whether it is one of the notes beside a MEMORY.md.
    """
    spaced = plain_spaces(text)
    front = read_frontmatter(spaced)
    is_index = source is not None and source.uri.endswith("/MEMORY.md")
    is_note = source and source.type == "memory_file" and not (is_index or source.uri.endswith(ARCHIVE))
    if is_note and not front.type and _is_long(text):
        front = front._replace(type="project")
    omitted = [line for line in INDEX_LINE.finditer(spaced, front.end) if target_of(line) in indexed]
    gaps = [(0, front.end), *(line.span() for line in omitted)]
    kept = [(end, start) for (_, end), (start, _) in pairwise([*gaps, (len(text), 0)])]
    body = "".join(blank(text[slice(*gap)]) + text[slice(*run)] for gap, run in zip(gaps, kept, strict=True))
    sections = list(_sections(parse_blocks(body)))
    starts = line_starts(text)

    exported, rest = read_export(text)
    statements = {statement.content: statement for statement in exported}
    unexported = list(_sections(parse_blocks(rest))) if exported else sections
    for draft, kind, headings in _drafts(unexported, front, text, is_index):
        if draft.content not in statements and len(draft.content) <= MAX_BELIEF_CHARS:
            statements[draft.content] = _statement(draft, kind, headings, front, text, starts)
    found = tuple(statements.values()) or _from_description(front, text, starts)
    chunks = [
        Chunk(piece, bisect_right(starts, offset), " > ".join(headings))
        for offset, piece, headings in _pieces(text, sections, kept)
    ]
    # A description often has the words of a question, and is in no passage.
    if chunks and (summary := plain(front.description[:_SUMMARY_CHARS])):
        chunks[0] = chunks[0]._replace(context=" > ".join(filter(None, [summary, chunks[0].context])))
    return Document(found, tuple(chunks), front.name, front.date, front.supersedes)


def _drafts(
    sections: list[_Section], front: Frontmatter, text: str, is_index: bool
) -> Iterator[tuple[TextDraft, Kind, tuple[str, ...]]]:
    """Yield each statement with its kind and its headings."""
    name = front.name or ""
    name = name if " " in name else re.sub(r"[-_]", " ", name).removeprefix(f"{front.type} ")
    # Nothing but the name of a memory may say that all it lists is only planned.
    plans = (name,) if front.type != "feedback" and is_about_plans(name) else ()
    is_note, is_long = front.type in ("project", "reference"), _is_long(text[front.end :])
    journal, point_end = _journal_entries(sections, is_note or is_index), 0
    is_diary = front.type == "project" and DATE.match(front.name or "")
    is_log = front.type == "project" and is_work_log(text[front.end :])
    for section in sections:
        titles = (*plans, *section.headings)
        is_journal = is_diary or not journal.isdisjoint(titles)
        for draft in (draft for draft in draft_section(section.blocks, titles, front.type) if draft.content):
            # With no wording to go by, a note's point runs up to its first label or its next heading.
            is_opening = not point_end
            is_main = is_opening or (draft.start < point_end and is_foreign(draft.content))
            # In a long memory, even a whole sentence takes its subject from the heading and the name.
            is_detail = is_long and bool(titles or not is_opening)
            own = plain(text[draft.start : draft.end])
            kind = _kind(draft, titles, front, is_main)
            if kind == "rule" and not (front.kind or draft.kind) and (is_note or is_index):
                kind = "fact" if only_describes(own, titles, is_note and is_detail) else kind
            is_part = draft.is_labelled or draft.content.startswith("See ") or not stands_alone(draft.content)
            if is_opening:
                point_end = after.start() if (after := _NEXT_PART.search(text, draft.end)) else len(text)
            is_news = (is_journal or (is_log and not is_opening)) and not outlasts_its_place(draft.content)
            if is_news and not (is_main and front.kind == "rule"):
                continue
            if is_index and kind != "rule" and presents_the_index(draft.content, section.headings):
                continue
            if (is_index or (is_detail and front.type and not is_main)) and cites_its_page(draft.content):
                continue
            if front.type == "feedback" and not is_main and " Why: " not in draft.content:
                # The story behind a rule is no fact of its own.
                if kind == "fact" and (is_long or is_part or LABELLED.match(draft.content)):
                    continue
                if is_long and not _names(draft.content, name):
                    draft = draft.under(name)
            if is_note and (is_part or is_detail):
                topics = [title for title in titles[-1:] if is_detail and not draft.is_labelled]
                for topic in (*filter(names_a_topic, topics), name or "".join(titles[:1])):
                    draft = draft.under("" if _names(draft.content, topic) else topic)
            yield draft, kind, section.headings


def _is_long(text: str) -> bool:
    """Go by bytes, since a character of Chinese says as much as several of English."""
    return len(text.encode(errors="replace")) > _LONG_BYTES


def _journal_entries(sections: list[_Section], in_memory: bool) -> set[str]:
    """Return the headings of a day's news. Outside a memory, one date after a title does not make one."""
    dated = {
        section.headings
        for section in sections
        if section.headings and DATE.search(section.headings[-1]) and not _AS_OF.search(section.headings[-1])
    }
    siblings = Counter(path[:-1] for path in dated)
    return {
        path[-1]
        for path in dated
        if in_memory or siblings[path[:-1]] > 2 or DATE.match(path[-1].removeprefix("Session").lstrip(":[( "))
    }


def _names(content: str, name: str) -> bool:
    """Whether `content` has most of the words of a name."""
    words, said = name.casefold().split(), re.sub(r"https?://\S+", "", content.casefold())
    return 2 * sum(word in said for word in words) > len(words)


def _sections(blocks: list[Block]) -> Iterator[_Section]:
    section = _Section((), 0, [])
    titles: dict[int, str] = {}
    for block in blocks:
        if block.kind != "heading":
            section.blocks.append(block)
            continue
        yield section
        titles = {level: title for level, title in titles.items() if level < block.level}
        struck = re.fullmatch(r"~~([^~]+)~~", block.text)
        titles[block.level] = f"{plain(struck[1])} (struck out)" if struck else plain(block.text)
        section = _Section(tuple(filter(None, titles.values())), block.start, [])
    yield section


def _statement(
    draft: TextDraft, kind: Kind, headings: tuple[str, ...], front: Frontmatter, text: str, starts: list[int]
) -> Statement:
    context = " > ".join(headings)
    subjects = subjects_of(draft.content, context)
    if front.name:
        subjects = (front.name, *(name for name in subjects if fold(name) != fold(front.name)))
    return Statement(
        content=draft.content,
        kind=kind,
        line=bisect_right(starts, draft.start),
        quote=text[draft.start : min(draft.end, draft.start + MAX_BELIEF_CHARS)].rstrip(),
        context=context,
        subjects=subjects[:MAX_SUBJECTS],
        tags=front.tags,
        confidence=front.confidence,
        date=_as_of(draft.content, *reversed(headings)),
        valid_until=front.valid_until,
    )


def _kind(draft: TextDraft, titles: tuple[str, ...], front: Frontmatter, opening: bool) -> Kind:
    """Choose a statement's kind. A memory's type holds for its main point, and not for the background."""
    guess = draft.kind or kind_under(titles, draft.content)
    instructs = {guess, front.kind} & {"rule", "preference", "playbook"}
    if instructs and is_cancelled(titles, draft.content):
        return "fact"
    if (front.type, front.kind) == ("feedback", "rule"):
        if guess == "event" and is_passing(draft.content):
            return guess
        main = opening or " Why: " in draft.content or " How to apply: " in draft.content
        return "rule" if main and guess != "lesson" else guess
    if front.type == front.kind == "reference":
        return "reference" if guess == "fact" and _ADDRESS.search(draft.content) else guess
    return front.kind or guess


def _as_of(*texts: str) -> Instant | None:
    dates = (parse_date(match[1]) for text in texts for match in _AS_OF.finditer(text))
    return next((date for date in dates if date is not None), None)


def _from_description(front: Frontmatter, text: str, starts: list[int]) -> tuple[Statement, ...]:
    """Make a statement of a memory's description. It repeats the body, so it serves only if that is empty."""
    field = re.search(r"description: *(.*)", text[: front.end])
    content = plain(front.description[:MAX_BELIEF_CHARS])
    if not (front.type and field and is_sentence(content)):
        return ()
    draft = TextDraft(content, *field.span())
    return (_statement(draft, _kind(draft, (), front, opening=True), (), front, text, starts),)


def _pieces(
    text: str, sections: list[_Section], kept: list[tuple[int, int]]
) -> Iterator[tuple[int, str, tuple[str, ...]]]:
    """The `kept` spans of `text`, cut at every heading, and between blocks where a section is too long."""
    # A heading with nothing under it goes with the one that follows.
    openings = [0, *(after.start for before, after in pairwise(sections) if before.blocks)]
    owners = [section for section in sections[:-1] if section.blocks] + sections[-1:]
    edges = [text.rfind("\n", 0, block.start) + 1 for section in sections for block in section.blocks[1:]]
    for first, last in kept:
        while first < last:
            number = bisect_right(openings, first)
            end = min(last, openings[number] if number < len(openings) else last)
            if end - first > MAX_PASSAGE_CHARS:
                fitting = bisect_right(edges, first + MAX_PASSAGE_CHARS)
                near = [edge for edge in edges[max(0, fitting - 1) : fitting + 1] if first < edge < end]
                end = near[0] if near else end
            for offset, piece in split_text(text[first:end], MAX_PASSAGE_CHARS):
                yield first + offset, piece, owners[number - 1].headings
            first = end
