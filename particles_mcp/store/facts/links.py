"""Links between beliefs, and the user's rulings on them."""

from collections.abc import Sequence

from particles_mcp.domain.core.links import Link, LinkKind
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.store.db.database import Connection, Parameters, Transaction, among
from particles_mcp.store.db.lens import in_view, still_counts

# A pair has one link, which never changes. So where it only outdates, a model's later verdict overrules it.
_KIND = """CASE WHEN j.verdict IS NULL THEN k.kind
                WHEN j.verdict = 'duplicate' THEN 'duplicates' ELSE 'contradicts' END"""


async def add(tx: Transaction, links: Sequence[Link]) -> None:
    await tx.add("links", [link._asdict() for link in links])


async def standing(
    db: Connection, view: View, beliefs: Sequence[str] | None = None, kinds: Sequence[LinkKind] | None = None
) -> list[Link]:
    """Return the links of some beliefs, or all, that join two active ones not ruled both valid."""
    lens = in_view(view)
    touching, parameters = among(beliefs, "k.first", "k.second")
    rows = await db.fetch(
        f"""SELECT k.first, k.second, {_KIND}, coalesce(j.reason, k.reason) FROM links k
            LEFT JOIN judgements j ON k.kind = 'outdates' AND j.first = k.first AND j.second = k.second
              AND j.question IN ('probe', 'verification') AND j.tx <= :tx
              AND (j.verdict = 'duplicate' OR (j.question = 'verification' AND j.verdict <> 'compatible'))
            WHERE {touching} AND k.tx <= :tx
            AND EXISTS (SELECT 1 FROM evidence e WHERE e.item = k.first AND {lens.sql})
            AND EXISTS (SELECT 1 FROM evidence e WHERE e.item = k.second AND {lens.sql})
            AND NOT EXISTS (SELECT 1 FROM rulings r WHERE r.first = k.first AND r.second = k.second
                            AND r.verdict = 'both_valid' AND r.tx <= :tx AND {still_counts("r")})""",
        {**lens.parameters, **parameters},
    )
    return [link for link in map(Link._make, rows) if kinds is None or link.kind in kinds]


async def add_ruling(
    tx: Transaction, pair: tuple[str, str], verdict: str, until: Instant | None = None
) -> None:
    await tx.add("rulings", [{"first": pair[0], "second": pair[1], "verdict": verdict, "until": until}])


async def deferred(db: Connection, now: Instant) -> set[tuple[str, str]]:
    return await _pairs(db, "until > :now", {"now": now})


async def ruled(db: Connection, verdict: str | None = None) -> set[tuple[str, str]]:
    """Return the pairs that got this verdict or, with None, any but `defer`."""
    return await _pairs(
        db, "verdict <> 'defer' AND verdict = coalesce(:verdict, verdict)", {"verdict": verdict}
    )


async def kept_with(db: Connection, view: View, belief: str) -> dict[str, Instant]:
    """Return each belief that the user ruled valid together with this one, and when."""
    sql = f"""SELECT CASE WHEN r.first = :belief THEN r.second ELSE r.first END, t.at
              FROM rulings r JOIN transactions t ON t.id = r.tx
              WHERE :belief IN (r.first, r.second) AND r.verdict = 'both_valid' AND r.tx <= :tx
                AND {still_counts("r")} ORDER BY r.tx"""
    return dict(await db.fetch(sql, {"belief": belief, "tx": view.tx}))


async def preferred(db: Connection, before: int) -> set[tuple[str, str]]:
    """Return the pairs of which the user chose one side, in a transaction before this one."""
    return await _pairs(db, "verdict = 'prefer' AND tx < :tx", {"tx": before})


async def _pairs(db: Connection, condition: str, parameters: Parameters) -> set[tuple[str, str]]:
    sql = f"SELECT first, second FROM rulings WHERE {condition} AND tx NOT IN (SELECT undone FROM undoings)"
    return set(await db.fetch(sql, parameters))
