"""What calls to a model have cost, and the runs that made them."""

import json
from typing import NamedTuple

from particles_mcp.domain.core.vocabulary import Instant, Json
from particles_mcp.store.db.database import Connection, Transaction, insert


class Spent(NamedTuple):
    calls: int = 0
    dollars: float = 0


async def add_call(
    db: Connection, at: Instant, dollars: float | None, *, in_background: bool = False
) -> None:
    call = {"at": at, "person": db.access.person, "dollars": dollars, "in_background": in_background}
    await insert(db, "model_calls", [call])


async def since(db: Connection, start: Instant, person: str = "", *, in_background: bool = False) -> Spent:
    """Return what one person has spent from `start` on or, with no `person`, everyone."""
    sql = "SELECT count(*), coalesce(sum(dollars), 0) FROM model_calls WHERE at > :start"
    theirs = " AND person = :person" if person else ""
    theirs += " AND in_background" if in_background else ""
    return Spent(*(await db.fetch(sql + theirs, {"start": start, "person": person}))[0])


async def add_run(tx: Transaction, summary: Json) -> None:
    await tx.add("runs", [{"summary": json.dumps(summary)}])


async def run_in(db: Connection, tx: int) -> Json:
    rows = await db.fetch("SELECT summary FROM runs WHERE tx = :tx", {"tx": tx})
    return dict(json.loads(rows[0][0])) if rows else {}


async def latest_runs(db: Connection, action: str, limit: int = 200) -> list[tuple[int, Instant, Json]]:
    """Return the transaction, time and summary of the last runs, newest first."""
    sql = """SELECT t.id, t.at, r.summary FROM runs r JOIN transactions t ON t.id = r.tx
             WHERE t.action = :action ORDER BY r.tx DESC LIMIT :limit"""
    rows = await db.fetch(sql, {"action": action, "limit": limit})
    return [(tx, at, json.loads(text)) for tx, at, text in rows]


async def readings_of(db: Connection, session: str) -> list[Json]:
    """Return what the runs have noted of each reading of a session, which they know by its checksum."""
    rows = await db.fetch("SELECT summary FROM runs WHERE summary LIKE :pattern", {"pattern": f"%{session}%"})
    readings = (reading for (text,) in rows for reading in json.loads(text).get("readings", ()))
    return [reading for reading in readings if reading["session"] == session]
