"""Writing timelines, and the queue of sessions that have yet to be learnt from."""

from collections.abc import Iterable, Sequence

from particles_mcp.domain.core.timeline import HOOKS_URI, TimelineEntry, Twin, copies_among
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.store.db.database import Connection, Row, Transaction, among, batches, fetch_for


async def add(tx: Transaction, scope: str, entries: Sequence[TimelineEntry]) -> None:
    lists = ({"files": "\n".join(entry.files), "errors": "\n".join(entry.errors)} for entry in entries)
    numbered = enumerate(zip(entries, lists, strict=True), await tx.next_number("timeline", "number"))
    await tx.add(
        "timeline",
        [{**entry._asdict(), **lines, "scope": scope, "number": n} for n, (entry, lines) in numbered],
    )
    await queue_unlearnt(
        tx.db, scope, [(entry.session, entry.date) for entry in entries if entry.kind == "result"]
    )


async def queue_unlearnt(db: Connection, scope: str, sessions: Sequence[tuple[str, Instant]]) -> None:
    """Queue each session to be learnt from, from a date on."""
    await db.execute_many(
        """INSERT INTO unlearnt VALUES (:scope, :session, :date)
           ON CONFLICT (scope, session) DO UPDATE SET since = :date WHERE unlearnt.since > :date""",
        [{"scope": scope, "session": session, "date": date} for session, date in sessions],
    )


async def held(db: Connection, source: str, scope: str | None, entries: Sequence[TimelineEntry]) -> set[str]:
    """Return the ids of those entries that this source has already given to the scope, or to any."""
    sql = "SELECT id, scope FROM timeline WHERE id IN :values AND source = :source"
    rows = await fetch_for(db, (entry.id for entry in entries), sql, {"source": source})
    return {entry for entry, given_to in rows if scope in (given_to, None)}


async def held_elsewhere(
    db: Connection, source: str, scopes: Sequence[str], entries: Sequence[TimelineEntry]
) -> dict[str, str | None]:
    """Map the id of each entry that another source had first to the passage that it has there."""
    found: dict[str, str | None] = {}
    for batch in batches(entries, 200):
        wanted, parameters = among(
            [name for entry in batch for name in (entry.id, entry.alias)], "id", "alias"
        )
        sql = f"SELECT {', '.join(Twin._fields)}, scope FROM timeline WHERE {wanted}"
        twins = [Twin(*row[:-1]) for row in await db.fetch(sql, parameters) if row[-1] in scopes]
        found |= copies_among(batch, source, twins)
    return found


async def passages_of(db: Connection, entry: TimelineEntry) -> list[str]:
    """Return all the passages of an entry's turn, of which it names the first."""
    sql = """SELECT DISTINCT e.item FROM evidence head JOIN evidence e ON e.source = head.source
                  AND e.position BETWEEN head.position AND head.position + 100 AND e.line = head.line
                  AND e.snapshot = head.snapshot
             WHERE head.item = :first"""
    return [item for (item,) in await db.fetch(sql, {"first": entry.passage or ""})]


async def add_validations(tx: Transaction, validations: Iterable[tuple[str, TimelineEntry]]) -> None:
    await tx.add("validations", [{"file": file, "entry": check.id} for file, check in validations])


async def withdraw(tx: Transaction, entries: Iterable[Row], *, withdrawn: bool) -> None:
    """Take entries out of view, or put them back. Each is given as its id, source and scope."""
    facts = [
        {"entry": entry, "source": source, "scope": scope, "withdrawn": withdrawn}
        for entry, source, scope in entries
    ]
    await tx.add("withdrawals", facts)


async def withdrawn_in(db: Connection, tx: int) -> list[Row]:
    """Return the entries that a transaction withdrew, and that have not been restored since."""
    sql = """SELECT entry, source, scope FROM withdrawals w WHERE tx = :tx AND withdrawn AND tx = (
                 SELECT max(tx) FROM withdrawals
                 WHERE entry = w.entry AND source = w.source AND scope = w.scope)"""
    return await db.fetch(sql, {"tx": tx})


async def with_hooks_of(db: Connection, source: str) -> list[str]:
    """Return the source and, for a transcript, those that hold what its sessions' hooks saw first."""
    rows = await db.fetch(
        """SELECT DISTINCT t.source FROM timeline t JOIN sources src ON src.id = t.source
           WHERE t.session IN (SELECT session FROM timeline WHERE source = :source)
             AND src.uri LIKE :hooks AND t.source <> :source""",
        {"source": source, "hooks": f"{HOOKS_URI}%"},
    )
    return [source, *(other for (other,) in rows)]


async def unlearnt(db: Connection) -> list[tuple[str, str]]:
    """Return the scope and id of each queued session, oldest first."""
    return await db.fetch("SELECT scope, session FROM unlearnt ORDER BY since")


async def take_unlearnt(db: Connection, scope: str, session: str) -> Instant | None:
    """Remove the session from the queue, and say from when it is new. None when another process has."""
    where, parameters = "WHERE scope = :scope AND session = :session", {"scope": scope, "session": session}
    rows = await db.fetch(f"SELECT since FROM unlearnt {where}", parameters)
    await db.fetch(f"DELETE FROM unlearnt {where}", parameters)
    return rows[0][0] if rows else None
