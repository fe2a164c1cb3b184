"""The one route by which facts are changed or deleted. It works inside `Store.rewrite`."""

from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from particles_mcp.domain.core.sources import Snapshot, Source
from particles_mcp.domain.core.tables import TABLES
from particles_mcp.store.db.database import Connection, Parameters, Row, lacks, last_number
from particles_mcp.store.facts.corpus import SOURCE_COLUMNS, snapshot_from


class QuotedEvidence(NamedTuple):
    """Evidence, with the words that it took from its snapshot."""

    id: int
    item: str
    line: int
    is_belief: bool
    words: str


@asynccontextmanager
async def allowed(db: Connection) -> AsyncIterator[None]:
    """Switch off the triggers that keep facts insert-only, for the length of the block."""
    await db.fetch("INSERT INTO erasing VALUES (0)")
    yield
    await db.fetch("DELETE FROM erasing")


async def snapshots(db: Connection) -> AsyncIterator[tuple[int, Source, Snapshot]]:
    sql = f"""SELECT s.id, {SOURCE_COLUMNS}, {", ".join(Snapshot._fields)}
              FROM snapshots s JOIN sources src ON src.id = s.source
              WHERE s.id > :last ORDER BY s.id LIMIT 8"""
    last, split = 0, 1 + len(Source._fields)
    while rows := await db.fetch(sql, {"last": last}):
        for row in rows:
            yield (last := row[0]), Source(*row[1:split]), snapshot_from(row[split:])


async def said_in(db: Connection, source: str, snapshot: int) -> list[QuotedEvidence]:
    rows = await db.fetch(
        """SELECT e.id, e.item, e.line, e.kind IS NOT NULL,
                  CASE WHEN e.kind IS NULL THEN i.content ELSE e.quote END
           FROM evidence e JOIN items i ON i.id = e.item
           WHERE e.source = :source AND e.snapshot = :snapshot""",
        {"source": source, "snapshot": snapshot},
    )
    return list(map(QuotedEvidence._make, rows))


async def names_in(db: Connection, snapshot: int) -> list[str]:
    rows = await db.fetch("SELECT name FROM source_names WHERE snapshot = :snapshot", {"snapshot": snapshot})
    return [name for (name,) in rows]


async def rows_of(db: Connection, name: str, columns: Collection[str]) -> AsyncIterator[list[dict[str, Any]]]:
    """Yield a table's rows in pages, with their identifying columns. Change none until all are read."""
    wanted = list(dict.fromkeys([*identity(name), *columns]))
    async for rows in db.pages(f"SELECT {', '.join(wanted)} FROM {name}", 500):
        yield [dict(zip(wanted, row, strict=True)) for row in rows]


def identity(name: str) -> Sequence[str]:
    """Return the columns that identify a row of this table."""
    table = TABLES[name]
    return [table.number] if table.number and name != "items" else table.key


async def delete(db: Connection, name: str, rows: Sequence[Parameters], by: Sequence[str] = ()) -> None:
    await db.execute_many(f"DELETE FROM {name} WHERE {_equal(by or identity(name), ' AND ')}", rows)


async def update(db: Connection, name: str, row: Parameters) -> None:
    changes = {column: value for column, value in row.items() if column not in identity(name)}
    if name == "items":
        # Under a new number, it is indexed and embedded afresh.
        changes["number"] = await last_number(db, name, "number") + 1
    sql = f"UPDATE {name} SET {_equal(changes, ', ')} WHERE {_equal(identity(name), ' AND ')}"
    await db.fetch(sql, {**row, **changes})


async def delete_unsupported(db: Connection) -> list[Row]:
    """Delete evidence with no item, then items with no evidence. Return those items' ids and texts."""
    await db.fetch(f"DELETE FROM evidence WHERE {lacks('items', 'id', 'evidence.item')}")
    unsupported = "FROM items WHERE NOT EXISTS (SELECT 1 FROM evidence e WHERE e.item = items.id)"
    rows = await db.fetch(f"SELECT id, content {unsupported}")
    await db.fetch(f"DELETE {unsupported}")
    return rows


async def delete_emptied(db: Connection, changed: Collection[str]) -> int:
    """Delete the `changed` sources and the assertions that nothing rests on. Count the former.

    A model's summary of a changed session goes too, since it may tell in other words what was erased.
    """
    summaries = """DELETE FROM timeline WHERE kind = 'handoff'
                   AND session IN (SELECT session FROM timeline WHERE source = :source)"""
    await db.execute_many(summaries, [{"source": source} for source in changed])
    rows = await db.fetch(
        """SELECT id, uri, type FROM sources
           WHERE NOT EXISTS (SELECT 1 FROM evidence WHERE source = sources.id)
             AND id NOT IN (SELECT DISTINCT source FROM timeline)
             AND id NOT IN (SELECT s.source FROM jobs j JOIN snapshots s ON s.id = j.snapshot)"""
    )
    emptied = [
        {"id": source, "uri": uri} for source, uri, kind in rows if source in changed or kind == "assertion"
    ]
    await delete(db, "sources", emptied)
    for name in ("file_stamps", "bookmarks"):
        await delete(db, name, emptied, by=["uri"])
    return sum(source in changed and kind != "assertion" for source, _, kind in rows)


async def delete_orphans(db: Connection) -> None:
    """Delete each row that refers to something gone, or clear the reference if the row can do without."""
    for name, table in TABLES.items():
        for column, field in table.fields.items():
            if field.refers_to not in ("", "transactions", "projects"):
                gone = f"{column} IS NOT NULL AND {lacks(field.refers_to, 'id', f'{name}.{column}')}"
                is_spare = field.optional and name != "inconsistencies"
                await db.fetch(
                    f"UPDATE {name} SET {column} = NULL WHERE {gone}"
                    if is_spare
                    else f"DELETE FROM {name} WHERE {gone}"
                )
    await db.fetch(f"DELETE FROM validations WHERE {lacks('timeline', 'id', 'validations.entry')}")
    await db.fetch(
        """DELETE FROM remarks WHERE NOT EXISTS (
               SELECT 1 FROM items WHERE id = remarks.passage
                 AND replace(content, remarks.words, '') <> content)"""
    )
    await db.fetch("UPDATE jobs SET error = 'It failed before a purge.' WHERE error IS NOT NULL")


def _equal(columns: Iterable[str], joint: str) -> str:
    return joint.join(f"{column} = :{column}" for column in columns)
