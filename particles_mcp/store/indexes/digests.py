"""Rendered digests, kept so that a session starts without ranking the store."""

from particles_mcp.domain.core.vocabulary import DAY, Instant
from particles_mcp.store.db.database import Connection, insert, scalar

FRESH_SECONDS = 4 * DAY
"""Confidence fades over weeks and months, so what was rendered on Friday still serves on Monday."""
_READERS = 12


async def cached(db: Connection, reader: str, stamp: str, now: Instant) -> str | None:
    """Return a digest that still holds. One that was rendered by a clock that was ahead does not."""
    sql = """SELECT text FROM digests
             WHERE reader = :reader AND stamp = :stamp AND expires > :now AND expires <= :latest"""
    wanted = {"reader": reader, "stamp": stamp, "now": now, "latest": now + FRESH_SECONDS}
    text: str | None = await scalar(db, sql, wanted)
    return text


async def readers(db: Connection) -> list[str]:
    return [reader for (reader,) in await db.fetch("SELECT reader FROM digests ORDER BY expires")]


async def keep(db: Connection, reader: str, stamp: str, text: str, expires: Instant) -> None:
    """Cache a digest. Outdated ones lose their text, but the last few readers stay, to be served anew."""
    row = {"reader": reader, "stamp": stamp, "expires": expires, "text": text}
    recent = f"SELECT reader FROM digests ORDER BY expires DESC LIMIT {_READERS - 1}"
    await db.fetch(f"DELETE FROM digests WHERE reader = :reader OR reader NOT IN ({recent})", row)
    await db.fetch("UPDATE digests SET stamp = '', text = '' WHERE stamp <> :stamp", row)
    await insert(db, "digests", [row])
