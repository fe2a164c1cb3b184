"""The record of transactions."""

from particles_mcp.domain.vocabulary import Instant
from particles_mcp.store.database import Connection, Row, number_at


async def latest(db: Connection, since: Instant, limit: int) -> list[Row]:
    """Number, time, actor and action, newest first."""
    sql = "SELECT id, at, actor, action FROM transactions WHERE id >= :since ORDER BY id DESC LIMIT :limit"
    return await db.fetch(sql, {"since": number_at(since), "limit": min(limit, 2**62)})


async def changes(db: Connection, tx: int) -> list[Row]:
    """Belief, status and reason for each belief that a transaction stated or changed."""
    return await db.fetch(
        """SELECT e.item, 'STATED', '' FROM evidence e WHERE e.tx = :tx AND e.kind IS NOT NULL
           UNION
           SELECT e.item, c.status, c.reason FROM status_changes c JOIN evidence e ON e.id = c.evidence
           WHERE c.tx = :tx AND c.status <> 'REPLACED' AND e.kind IS NOT NULL
           UNION SELECT belief, 'CONTESTED', reason FROM inconsistencies WHERE tx = :tx""",
        {"tx": tx},
    )
