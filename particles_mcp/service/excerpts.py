"""A source's lines, as they read when it stated a belief, with the belief's quote marked."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain import ids
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.evidence import Held
from particles_mcp.domain.replies import shortened
from particles_mcp.domain.sources import LOGS, Source
from particles_mcp.domain.vocabulary import Json
from particles_mcp.formats.snapshots import numbered_lines
from particles_mcp.service.filters import end_of
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import observe
from particles_mcp.store import corpus, evidence
from particles_mcp.store.database import Connection
from particles_mcp.store.lookup import resolve

_LINE_CHARS = 1_500
_EVIDENCE_TRIED = 8


class Spot(NamedTuple):
    """A place in a source: where it states an item, or a line of it."""

    source: str
    item: str | None = None
    line: int | None = None
    as_of: str | None = None


async def excerpt(memory: Memory, spot: Spot, before: int, after: int) -> Json:
    view = (await observe(memory, None, end_of("as_of", spot.as_of))).view
    async with memory.store.read() as db:
        source = await corpus.source(db, await resolve(db, spot.source, ids.SOURCE))
        items = [await resolve(db, spot.item, ids.BELIEF + ids.PASSAGE)] if spot.item else []
        stated = [one for one in await evidence.of_items(db, view, items) if one.evidence.source == source.id]
        stated.sort(key=lambda one: (one.status == "ACTIVE", one.id), reverse=True)
        newest = await corpus.latest_by(db, source.id, view.tx)
        if not newest:
            cause = "had not been read by then. Choose a later date" if spot.as_of else "has no stored text"
            raise InputError(f"{source.uri} {cause}.")
        held, number = next(iter(stated), None), newest
        if stated and source.type not in LOGS:
            held, number = await _version_with_quote(db, source, stated, newest, view.tx)
        line = spot.line or (held.evidence.line if held else 1)
        if source.type in LOGS:
            snapshots = await corpus.snapshots_over(db, source.id, line - before, line + after)
        else:
            snapshots = [(await corpus.get_snapshot(db, number))[1]]
        last_line = (await corpus.latest(db, source.id))[2] if source.type in LOGS else snapshots[0].last_line

    lines = {at: text for at, text in numbered_lines(source, snapshots).items() if at <= last_line}
    numbers = sorted(lines)
    middle = bisect_left(numbers, line)
    shown = {at: lines[at] for at in numbers[max(0, middle - before) : middle + after + 1]}
    marks = dict(_marks(lines, held)) if held else {}
    first, last = min(shown, default=line), max(shown, default=line)
    return {
        "id": source.id,
        "uri": source.uri,
        "type": source.type,
        "is_outdated": source.type not in LOGS and number != newest,
        "lines": [{"number": at, **_parts(text, *marks.get(at, (0, 0)))} for at, text in shown.items()],
        "earlier": max(1, first - after - 1) if first > 1 and middle > before else None,
        "later": min(last_line, last + before + 1) if last < last_line else None,
    }


async def _version_with_quote(
    db: Connection, source: Source, stated: Sequence[Held], newest: int, tx: int
) -> tuple[Held, int]:
    """The evidence to mark, and a version that has its quote at its line.

    Neither record alone says which. A version that only moves other lines leaves none on this one, an
    import records no moves, and a restored line cites a version that had dropped it.
    """
    for held in stated[:_EVIDENCE_TRIED]:
        for number in dict.fromkeys((newest, await corpus.snapshot_of(db, held.id, tx))):
            if _find(numbered_lines(source, [(await corpus.get_snapshot(db, number))[1]]), held)[1]:
                return held, number
    return stated[0], await corpus.snapshot_of(db, stated[0].id, tx)


def _find(lines: Mapping[int, str], held: Held) -> tuple[dict[int, str], re.Match[str] | None]:
    """The lines that the quote should cover, and where it is in them."""
    quote, first = held.evidence.quote or held.content, held.evidence.line
    covered = [first] if held.source_type in LOGS else range(first, first + quote.count("\n") + 1)
    texts = {at: lines.get(at, "") for at in covered}
    return texts, re.search(r"\s+".join(map(re.escape, quote.split())), "\n".join(texts.values()))


def _marks(lines: Mapping[int, str], held: Held) -> Iterator[tuple[int, tuple[int, int]]]:
    """The marked stretch of each line. Where the quote is not there word for word, its whole line."""
    texts, found = _find(lines, held)
    start, end = found.span() if found else (0, len("\n".join(texts.values())))
    for at, text in texts.items():
        yield at, (max(0, start), max(0, end))
        start, end = start - len(text) - 1, end - len(text) - 1


def _parts(text: str, start: int, end: int) -> Json:
    before, marked, after = text[:start], text[start:end], text[end:]
    return {
        "before": before if len(before) <= _LINE_CHARS else f"…{before[-_LINE_CHARS:]}",
        "marked": shortened(marked, 3 * _LINE_CHARS),
        "after": shortened(after, _LINE_CHARS),
    }
