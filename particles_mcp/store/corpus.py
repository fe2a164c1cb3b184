"""Sources, their scopes and their snapshots."""

import json
from collections.abc import Sequence

from particles_mcp.domain.sources import Details, Snapshot, Source
from particles_mcp.store.database import Connection, Row, Transaction, listed, scalar

_SOURCE = "SELECT id, uri, type, origin FROM sources"
_SNAPSHOT = ", ".join(Snapshot._fields)


async def add_source(tx: Transaction, source: Source) -> None:
    await tx.add("sources", [source._asdict()])


async def get_source(db: Connection, id_or_uri: str) -> Source | None:
    rows = await db.fetch(f"{_SOURCE} WHERE id = :key OR uri = :key", {"key": id_or_uri})
    return Source(*rows[0]) if rows else None


async def source(db: Connection, known_id: str) -> Source:
    return Source(*(await db.fetch(f"{_SOURCE} WHERE id = :id", {"id": known_id}))[0])


async def count_sources(db: Connection, scopes: Sequence[str] | None) -> int:
    """Files and texts. An assertion is its own source, and is counted as a belief only."""
    placeholders, parameters = listed("scope", scopes or ())
    seen = f"id IN (SELECT source FROM attributions WHERE scope IN {placeholders})" if scopes else "TRUE"
    return int(
        await scalar(db, f"SELECT count(*) FROM sources WHERE type <> 'assertion' AND {seen}", parameters)
    )


async def scopes_of(db: Connection, source: str) -> list[str]:
    rows = await db.fetch(
        "SELECT scope FROM attributions WHERE source = :source ORDER BY tx", {"source": source}
    )
    return [scope for (scope,) in rows]


async def add_scope(tx: Transaction, source: str, scope: str) -> None:
    await tx.add("attributions", [{"source": source, "scope": scope}])


async def add_snapshot(tx: Transaction, source: str, snapshot: Snapshot) -> int:
    number = await tx.next_number("snapshots")
    details = json.dumps(snapshot.details._asdict(), ensure_ascii=False)
    await tx.add("snapshots", [{**snapshot._asdict(), "id": number, "source": source, "details": details}])
    return number


async def get_snapshot(db: Connection, snapshot: int) -> tuple[Source, Snapshot]:
    (row,) = await db.fetch(f"SELECT source, {_SNAPSHOT} FROM snapshots WHERE id = :id", {"id": snapshot})
    return await source(db, row[0]), _snapshot(row[1:])


async def snapshot_numbers(db: Connection, source: str) -> list[int]:
    rows = await db.fetch("SELECT id FROM snapshots WHERE source = :source ORDER BY id", {"source": source})
    return [number for (number,) in rows]


async def latest(db: Connection, source: str) -> tuple[int, str, int]:
    """Number, checksum and last line of the newest snapshot. With none: 0, "" and 0."""
    sql = "SELECT id, checksum, last_line FROM snapshots WHERE source = :source ORDER BY id DESC LIMIT 1"
    rows = await db.fetch(sql, {"source": source})
    return rows[0] if rows else (0, "", 0)


async def snapshots_over(db: Connection, source: str, first_line: int, last_line: int) -> list[Snapshot]:
    """The snapshots that cover any of these lines, oldest first."""
    rows = await db.fetch(
        f"""SELECT {_SNAPSHOT} FROM snapshots
            WHERE source = :source AND last_line >= :first AND first_line <= :last ORDER BY id""",
        {"source": source, "first": first_line, "last": last_line},
    )
    return [_snapshot(row) for row in rows]


async def add_names(tx: Transaction, source: str, names: Sequence[str], supersedes: Sequence[str]) -> None:
    relations = [("is", name) for name in names] + [("supersedes", name) for name in supersedes]
    await tx.add(
        "source_names", [{"source": source, "relation": how, "name": name} for how, name in relations]
    )


async def supersessions(db: Connection, source: str) -> list[tuple[str, str]]:
    """Each (older, newer) pair of notes that `source` is one side of."""
    return await db.fetch(
        """SELECT DISTINCT older.source, newer.source FROM source_names newer
           JOIN source_names older ON older.name = newer.name AND older.relation = 'is'
           WHERE newer.relation = 'supersedes' AND older.source <> newer.source
             AND :source IN (older.source, newer.source)""",
        {"source": source},
    )


async def file_stamp(db: Connection, uri: str) -> str | None:
    stamp: str | None = await scalar(db, "SELECT stamp FROM file_stamps WHERE uri = :uri", {"uri": uri})
    return stamp


async def keep_file_stamp(db: Connection, uri: str, stamp: str) -> None:
    sql = "INSERT INTO file_stamps VALUES (:uri, :stamp) ON CONFLICT (uri) DO UPDATE SET stamp = :stamp"
    await db.fetch(sql, {"uri": uri, "stamp": stamp})


def _snapshot(row: Row) -> Snapshot:
    checksum, first_line, last_line, date, stored, text = row
    details = json.loads(stored)
    given = Details(details["title"], tuple(details["tags"]), tuple(details["indexed"]))
    return Snapshot(checksum, first_line, last_line, date, given, text)
