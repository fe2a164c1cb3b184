"""Retirements that someone made on purpose, as a merge needs them."""

from typing import NamedTuple

from particles_mcp.domain.vocabulary import Instant
from particles_mcp.store.database import Connection

_IS_LAST = "c.tx = (SELECT max(tx) FROM status_changes WHERE evidence = c.evidence)"


class Retirement(NamedTuple):
    evidence: int
    tx: int
    status: str
    item: str
    source: str
    scope: str
    at: Instant
    actor: str
    action: str
    person: str


async def standing(db: Connection) -> list[Retirement]:
    """Those that nothing has undone, oldest first."""
    rows = await db.fetch(
        f"""SELECT c.evidence, c.tx, c.status, e.item, e.source, e.scope, t.at, t.actor, t.action, t.person
            FROM status_changes c JOIN evidence e ON e.id = c.evidence JOIN transactions t ON t.id = c.tx
            WHERE c.status IN ('RETRACTED', 'SUPERSEDED') AND t.actor <> 'particles' AND {_IS_LAST}
            ORDER BY c.tx"""
    )
    return list(map(Retirement._make, rows))


async def extend(db: Connection, retirement: Retirement, evidence: int) -> None:
    """Retire more evidence in the same way: with the retirement or, if it came later, from its start."""
    await db.fetch(
        """INSERT INTO status_changes (evidence, tx, status, reason, successor)
           SELECT e.id, CASE WHEN e.tx > c.tx THEN e.tx ELSE c.tx END, c.status, c.reason, c.successor
           FROM status_changes c CROSS JOIN evidence e
           WHERE c.evidence = :retired AND c.tx = :tx AND e.id = :evidence ON CONFLICT DO NOTHING""",
        {"retired": retirement.evidence, "tx": retirement.tx, "evidence": evidence},
    )
