"""Rendered digests, kept so that a session starts without ranking the store."""

from particles_mcp.domain.vocabulary import Instant
from particles_mcp.store.database import Connection, insert, scalar


async def cached(db: Connection, reader: str, stamp: str, now: Instant) -> str | None:
    sql = "SELECT text FROM digests WHERE reader = :reader AND stamp = :stamp AND expires > :now"
    text: str | None = await scalar(db, sql, {"reader": reader, "stamp": stamp, "now": now})
    return text


async def keep(db: Connection, reader: str, stamp: str, text: str, expires: Instant) -> None:
    """Keep this digest, and drop those that the store, the settings or the day have outdated."""
    row = {"reader": reader, "stamp": stamp, "expires": expires, "text": text}
    await db.fetch("DELETE FROM digests WHERE reader = :reader OR stamp <> :stamp", row)
    await insert(db, "digests", [row])
