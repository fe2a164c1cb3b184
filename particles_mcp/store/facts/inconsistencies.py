"""Disagreements that wait for the user."""

from collections.abc import Sequence

from particles_mcp.domain.core.belief import Inconsistency
from particles_mcp.domain.core.projects import GLOBAL, UNBOUND
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.store.db.database import Connection, Transaction, among, fetch_for
from particles_mcp.store.db.lens import in_view, may_be_heard, still_counts

_SELECT = "SELECT x.id, x.belief, x.challenger, x.reason, x.scope FROM inconsistencies x"


async def add(tx: Transaction, inconsistency: Inconsistency) -> None:
    await tx.add("inconsistencies", [inconsistency._asdict()])


async def get(db: Connection, inconsistency: str) -> Inconsistency:
    return Inconsistency(*(await db.fetch(f"{_SELECT} WHERE x.id = :id", {"id": inconsistency}))[0])


async def openers(db: Connection, conflicts: Sequence[Inconsistency]) -> dict[str, tuple[Instant, str, str]]:
    """Map each conflict's id to the time, the actor and the person of the transaction that opened it."""
    sql = """SELECT x.id, t.at, t.actor, t.person FROM inconsistencies x JOIN transactions t ON t.id = x.tx
             WHERE x.id IN :values"""
    return {row[0]: row[1:] for row in await fetch_for(db, (conflict.id for conflict in conflicts), sql)}


async def open_in(db: Connection, view: View, beliefs: Sequence[str] | None = None) -> list[Inconsistency]:
    """Return the conflicts of some beliefs, or all, that arose in this view and are not settled."""
    lens = in_view(view)
    # Each side must stand where the conflict arose. An unbound agent's can be with any project's belief.
    stands = f"{lens.sql} AND (x.scope = '{UNBOUND}' OR {lens.scope} IN (x.scope, '{GLOBAL}', '{UNBOUND}'))"
    touching, parameters = among(beliefs, "x.belief", "x.challenger")
    in_scope, scope_parameters = among(view.scopes, "x.scope")
    rows = await db.fetch(
        f"""{_SELECT} WHERE {touching} AND x.tx <= :tx AND {in_scope} AND {may_be_heard("x", "x.belief")}
            AND EXISTS (SELECT 1 FROM evidence e WHERE e.item = x.belief AND {stands})
            AND (x.challenger IS NULL
                 OR EXISTS (SELECT 1 FROM evidence e WHERE e.item = x.challenger AND {stands}))
            AND NOT EXISTS (
                SELECT 1 FROM evidence e JOIN status_changes c ON c.evidence = e.id
                WHERE e.item IN (x.belief, x.challenger) AND c.tx > x.tx AND c.tx <= :tx
                  AND {still_counts("c")}
                  AND c.status IN ('RETRACTED', 'SUPERSEDED') AND e.scope IN (x.scope, '{GLOBAL}'))
            AND NOT EXISTS (
                SELECT 1 FROM rulings r
                WHERE r.first IN (x.belief, x.challenger) AND r.second IN (x.belief, x.challenger)
                  AND (r.first = r.second) = (x.challenger IS NULL)
                  AND r.verdict <> 'defer' AND r.tx > x.tx AND r.tx <= :tx AND {still_counts("r")})
            ORDER BY x.tx, x.id""",
        {**lens.parameters, **parameters, **scope_parameters},
    )
    # Two stores that were merged may each have raised it.
    firsts: dict[tuple[frozenset[str], str], Inconsistency] = {}
    for conflict in map(Inconsistency._make, rows):
        firsts.setdefault((frozenset(conflict.sides), conflict.scope), conflict)
    return list(firsts.values())
