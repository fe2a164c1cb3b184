"""Choosing the erasures that destroy a text or a selection, and bar its return, but harm nothing else."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.erasures import (
    Erasure,
    fact_erasure,
    has_words,
    plain,
    record_digests,
    text_erasure,
)
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.sources import LOGS, Snapshot, Source
from particles_mcp.domain.intake.admit import admit
from particles_mcp.formats.interchange.snapshots import read_records
from particles_mcp.formats.markdown import blocks
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import corpus
from particles_mcp.store.whole import selecting
from particles_mcp.store.whole.selecting import Criteria, SelectedRow

MIN_TEXT_CHARS, MAX_TEXT_CHARS = 4, 100_000
_TELLING_CHARS = 16
"""Shorter words, such as "Use pnpm", also occur in what others said, where they mean something else."""
_UNMARKED_CHARS = 8


def erasures_of_text(text: str) -> set[Erasure]:
    """Return erasures for each spelling of a text. Refuse one that is too short or too long."""
    if len(text) > MAX_TEXT_CHARS:
        raise InputError(f"The text has over {MAX_TEXT_CHARS:,} characters. Purge its source instead.")
    if len(plain(text)) < MIN_TEXT_CHARS or not has_words(text):
        raise InputError(
            f"The text needs at least {MIN_TEXT_CHARS} characters, some of them letters or digits. "
            "A shorter one would be cut out of unrelated words."
        )
    return set(map(text_erasure, _spellings(text.strip())))


def texts_barred_everywhere(sought: Iterable[Erasure]) -> list[Erasure]:
    """Keep the erasures that bar a text wherever it occurs, and not only inside one source."""
    return [erasure for erasure in sought if erasure.kind == "text" and not erasure.inside]


def _spellings(text: str) -> Iterator[str]:
    """Yield the text, and what it may have become on its way into the store."""
    yield text
    # Inside quotation marks, as in frontmatter or pasted JSON.
    yield from (json.dumps(text, ensure_ascii=is_ascii)[1:-1] for is_ascii in (False, True))
    if len(plain((stored := admit(text)).replace("[REDACTED]", ""))) >= _TELLING_CHARS:
        yield stored
    # A password's stars and backslashes are taken for markup, in a heading for one.
    if len(unmarked := blocks.plain(text)) >= max(_UNMARKED_CHARS, len(text) / 2):
        yield unmarked


async def erasures_for(db: Connection, criteria: Criteria) -> set[Erasure]:
    """Return the erasures that destroy what the criteria select."""
    erasures: set[Erasure] = set()
    beliefs = [item for item in criteria.items or () if item.startswith(ids.BELIEF)]
    for belief in beliefs:
        stated = await selecting.evidence(db, criteria._replace(items=[belief]))
        content = (await selecting.content_of(db, belief)).strip().removesuffix(".")
        if len(plain(content)) >= _TELLING_CHARS:
            erasures.add(text_erasure(content))
        for source, (own, _) in _by_source(stated, ()).items():
            erasures.update(await _wording_erasures(db, await corpus.source(db, source), own))
        erasures.update(_row_erasures("evidence", stated))
    if beliefs:
        criteria = criteria._replace(items=[item for item in criteria.items or () if item not in beliefs])

    stated, entries = await selecting.evidence(db, criteria), await selecting.entries(db, criteria)
    for source, (evidence, turns) in _by_source(stated, entries).items():
        erasures.update(await _source_erasures(db, await corpus.source(db, source), evidence, turns))
    for source in await selecting.silent_sources(db, criteria):
        erasures.update(await _source_erasures(db, await corpus.source(db, source), (), ()))
    if criteria.scopes and criteria.items is None and not (criteria.sources or criteria.sessions):
        for item, tx, scope in await selecting.feedback(db, criteria):
            erasures.add(fact_erasure("feedback", {"item": item, "tx": tx, "scope": scope}))
    return erasures


async def _wording_erasures(db: Connection, source: Source, own: Sequence[SelectedRow]) -> set[Erasure]:
    """Erase a source's words for one belief or, if they are part of another belief too, its lines."""
    wordings = {plain(row.words) for row in own if has_words(row.words)}
    others = _rows_besides(await selecting.evidence(db, Criteria(sources=[source.id])), own)
    other_beliefs = (plain(other.words) for other in others if other.id.startswith(ids.BELIEF))
    if any(words in belief for belief in other_beliefs for words in wordings):
        lines = {
            erasure for erasure in await _source_erasures(db, source, own, ()) if erasure.kind == "record"
        }
        if lines:
            return lines
    # A bare "ok" that accepted a proposal would be cut out of other words.
    is_talk = source.type == "transcript"
    return {
        text_erasure(words, source.id) for words in wordings if len(words) >= MIN_TEXT_CHARS or not is_talk
    }


async def _source_erasures(
    db: Connection, source: Source, evidence: Sequence[SelectedRow], turns: Sequence[SelectedRow]
) -> set[Erasure]:
    """Erase these rows of a source, and the lines or records that no other row rests on."""
    whole = Criteria(sources=[source.id])
    others = _rows_besides(await selecting.evidence(db, whole), evidence)
    other_turns = _rows_besides(await selecting.entries(db, whole), turns)
    erasures: set[Erasure] = set()
    is_whole = not other_turns and all(other.is_borrowed for other in others)
    if source.type in LOGS:
        lost = _record_places(source, evidence, turns) - _record_places(source, others, other_turns)
        inherited = {(turn.snapshot, turn.line) for turn in turns if turn.is_borrowed}
        for number, snapshot in await _snapshots(db, source):
            for record in read_records(source.type, snapshot.text):
                if (place := (number, record.line)) in lost or is_whole:
                    # What a fork inherited stays in the session that it was forked from.
                    inside = "" if source.type == "transcript" and place not in inherited else source.id
                    erasures.update(Erasure("record", digest, inside) for digest in record_digests(record))
        evidence, turns = (
            [row for row in rows if (row.snapshot, row.line) not in lost] for rows in (evidence, turns)
        )
    # An assertion has no file to come back from, and may be made again.
    elif source.type != "assertion" or not is_whole:
        lines = _lost_lines(dict(await _snapshots(db, source)), evidence, None if is_whole else others)
        erasures.update(
            Erasure("record", digest, source.id) for line in lines for digest in record_digests(line)
        )
    return erasures | {*_row_erasures("evidence", evidence), *_row_erasures("timeline", turns)}


def _record_places(
    source: Source, evidence: Sequence[SelectedRow], turns: Sequence[SelectedRow]
) -> set[tuple[int, int]]:
    """Return the snapshot and line of each record that these rows are, and were not just drawn from."""
    own = (row for row in evidence if not row.is_borrowed)
    records = (row for row in own if source.type == "claims" or row.id.startswith(ids.PASSAGE))
    return {(row.snapshot, row.line) for row in (*records, *turns)}


def _lost_lines(
    snapshots: dict[int, Snapshot], selected: Sequence[SelectedRow], others: Sequence[SelectedRow] | None
) -> set[str]:
    """Return the lines of a document that nothing else rests on. With no `others`, return them all."""
    versions = {number: snapshot.text.split("\n") for number, snapshot in snapshots.items()}
    if others is None:
        return {line for lines in versions.values() for line in lines}

    def lines_of(rows: Sequence[SelectedRow], prefix: str) -> set[str]:
        wanted = (row for row in rows if row.id.startswith(prefix) and not row.is_borrowed)
        spans = (versions[row.snapshot][row.line - 1 : row.line + row.words.count("\n")] for row in wanted)
        return {line for span in spans for line in span}

    # A passage that stays can lose a line. A belief that stays cannot.
    passages = lines_of(selected, ids.PASSAGE) - lines_of(others, ids.PASSAGE)
    return (lines_of(selected, ids.BELIEF) | passages) - lines_of(others, ids.BELIEF)


async def _snapshots(db: Connection, source: Source) -> list[tuple[int, Snapshot]]:
    numbers = [version.snapshot for version in await corpus.versions(db, source.id)]
    return [(number, (await corpus.get_snapshot(db, number))[1]) for number in numbers]


def _row_erasures(table: str, rows: Iterable[SelectedRow]) -> Iterator[Erasure]:
    return (fact_erasure(table, row._asdict() | {"item": row.id}) for row in rows)


def _rows_besides(rows: Sequence[SelectedRow], selected: Sequence[SelectedRow]) -> list[SelectedRow]:
    numbers = {row.number for row in selected}
    return [row for row in rows if row.number not in numbers]


def _by_source(
    evidence: Sequence[SelectedRow], turns: Sequence[SelectedRow]
) -> dict[str, tuple[list[SelectedRow], list[SelectedRow]]]:
    grouped: dict[str, tuple[list[SelectedRow], list[SelectedRow]]] = defaultdict(lambda: ([], []))
    for side, rows in enumerate((evidence, turns)):
        for row in rows:
            grouped[row.source][side].append(row)
    return grouped
