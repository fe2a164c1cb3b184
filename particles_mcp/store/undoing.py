"""What one transaction did that still holds, for taking it back."""

from particles_mcp.store.database import Connection, Row, Transaction


async def act_in(db: Connection, tx: int) -> Row | None:
    """Its actor and its action, unless it has been undone or is another person's."""
    sql = """SELECT actor, action FROM transactions
             WHERE id = :tx AND id NOT IN (SELECT undone FROM undoings) AND :person IN ('', person)"""
    return next(iter(await db.fetch(sql, {"tx": tx, "person": db.access.person})), None)


async def changed_in(db: Connection, tx: int) -> list[Row]:
    """Number, item and earlier status of the evidence that it was the last to change."""
    return await db.fetch(
        """SELECT c.evidence, e.item, coalesce(
               (SELECT status FROM status_changes WHERE evidence = c.evidence AND tx < c.tx
                ORDER BY tx DESC LIMIT 1), 'ACTIVE')
           FROM status_changes c JOIN evidence e ON e.id = c.evidence
           WHERE c.tx = :tx AND c.tx = (SELECT max(tx) FROM status_changes WHERE evidence = c.evidence)""",
        {"tx": tx},
    )


async def stated_in(db: Connection, tx: int) -> list[Row]:
    """The evidence that it added and that has not changed since, with whether its item had no other."""
    return await db.fetch(
        """SELECT e.id, NOT EXISTS (SELECT 1 FROM evidence WHERE item = e.item AND tx < e.tx) FROM evidence e
           WHERE e.tx = :tx AND NOT EXISTS (SELECT 1 FROM status_changes WHERE evidence = e.id)""",
        {"tx": tx},
    )


async def add(tx: Transaction, undone: int) -> None:
    await tx.add("undoings", [{"undone": undone}])
