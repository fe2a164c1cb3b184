"""Giving a source, and all that it has stated, to one more scope."""

from particles_mcp.domain.evidence import Evidence
from particles_mcp.domain.projects import UNATTRIBUTED
from particles_mcp.domain.view import View
from particles_mcp.store import corpus
from particles_mcp.store.database import Transaction
from particles_mcp.store.lens import in_view

_COPIED = ", ".join(column for column in (*Evidence._fields, "snapshot") if column != "scope")


async def attribute(tx: Transaction, source: str, scope: str) -> None:
    """Copy the source's active evidence into `scope`. Evidence that was unattributed moves there."""
    scopes = await corpus.scopes_of(tx.db, source)
    if scope in scopes:
        return
    await corpus.add_scope(tx, source, scope)
    lens = in_view(View((scopes[0] if scopes else UNATTRIBUTED,), tx.number, now=0))
    sql = f"SELECT e.id FROM evidence e WHERE e.source = :source AND {lens.sql} ORDER BY e.id"
    originals = await tx.db.fetch(sql, {**lens.parameters, "source": source})
    copies = [
        {"old": old, "new": new, "scope": scope, "tx": tx.number}
        for new, (old,) in enumerate(originals, await tx.next_number("evidence"))
    ]
    await tx.db.execute_many(
        f"""INSERT INTO evidence (id, scope, tx, {_COPIED})
            SELECT :new, :scope, :tx, {_COPIED} FROM evidence WHERE id = :old""",
        copies,
    )
    await tx.db.execute_many(
        "INSERT INTO labels SELECT :new, type, key, name, :tx FROM labels WHERE evidence = :old", copies
    )
    if not scopes:
        change = {"status": "REPLACED", "reason": "Its project became known.", "successor": None}
        await tx.add("status_changes", [{"evidence": old, **change} for (old,) in originals])
