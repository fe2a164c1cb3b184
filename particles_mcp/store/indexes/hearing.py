"""The user's turns that have yet to be searched against their beliefs, and the beliefs to search."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY, Instant, Kind
from particles_mcp.store.db.database import Connection, fetch_for, listed
from particles_mcp.store.db.lens import in_view
from particles_mcp.store.indexes.stored_vectors import MODEL

_BY_THE_USER = "e.kind IS NULL AND e.position IS NOT NULL AND e.author = 'user' AND e.origin = 'user'"
# Only a turn's first passage stands for it. A later one may begin in the middle of a paste.
_OPENS_A_TURN = """NOT EXISTS (SELECT 1 FROM evidence earlier WHERE earlier.source = e.source
    AND earlier.position = e.position - 1 AND earlier.line = e.line AND earlier.author = e.author)"""
_MAX_STANDING = 200
_IS_STANDING = "position IS NULL AND (origin = 'user' OR kind IN ('rule', 'preference', 'decision'))"
"""The condition of the index `standing_evidence`, word for word."""


class StandingText(NamedTuple):
    id: str
    content: str
    terms: str
    vector: bytes | None


async def queue(db: Connection, first_evidence: int) -> None:
    """Queue the user's turns among the evidence from this number on."""
    sql = f"""INSERT INTO unheard SELECT e.item FROM evidence e
              WHERE e.id >= :first AND {_BY_THE_USER} ON CONFLICT DO NOTHING"""
    await db.fetch(sql, {"first": first_evidence})


async def waiting(db: Connection, limit: int) -> list[str]:
    """Return the queued passages, oldest first."""
    sql = """SELECT passage FROM unheard u
             ORDER BY (SELECT min(date) FROM evidence WHERE item = u.passage),
                      (SELECT min(id) FROM evidence WHERE item = u.passage) LIMIT :limit"""
    return [passage for (passage,) in await db.fetch(sql, {"limit": limit})]


async def opening_turns(db: Connection, passages: Sequence[str]) -> list[str]:
    sql = f"SELECT DISTINCT e.item FROM evidence e WHERE e.item IN :values AND {_OPENS_A_TURN}"
    opening = {item for (item,) in await fetch_for(db, passages, sql)}
    return [passage for passage in passages if passage in opening]


async def passages_of(db: Connection, turn: int) -> list[str]:
    """Return the passages of the turn that this evidence opens."""
    sql = """SELECT e.item FROM evidence head CROSS JOIN evidence e
             WHERE head.id = :id AND e.source = head.source AND e.line = head.line AND e.author = head.author
               AND e.position BETWEEN head.position AND head.position + 20"""
    return [item for (item,) in await db.fetch(sql, {"id": turn})]


async def finish(db: Connection, passages: Iterable[str]) -> None:
    await db.execute_many("DELETE FROM unheard WHERE passage = :id", [{"id": id} for id in passages])


async def last_turns(db: Connection, view: View, until: Instant, limit: int) -> list[str]:
    """Return the first passages of the user's last turns in view, newest first."""
    lens = in_view(view)
    sql = f"""SELECT e.item FROM evidence e WHERE {_BY_THE_USER} AND e.date <= :until AND {lens.sql}
              AND {_OPENS_A_TURN} ORDER BY e.date DESC, e.id DESC LIMIT :limit"""
    return [item for (item,) in await db.fetch(sql, lens.parameters | {"until": until, "limit": limit})]


async def standing(db: Connection, view: View, until: Instant, model: str) -> list[StandingText]:
    """Return what the user had stated before a date, and the rules that an agent had noted.

    There is a limit, under which what they said outright comes before what a file says.
    """
    lens = in_view(view, Filter("belief"))
    sql = f"""SELECT i.id, i.content, t.terms, v.vector FROM (
                  SELECT e.item FROM ({_latest_standing(view)}) latest
                  CROSS JOIN evidence e CROSS JOIN sources src
                  WHERE e.id = latest.id AND src.id = e.source AND e.date < :until
                    AND e.author <> '{OBSERVED_BY}' AND {lens.sql}
                  GROUP BY e.item
                  ORDER BY max(CASE WHEN src.type IN ('transcript', 'assertion') THEN 1 ELSE 0 END) DESC,
                           max(e.date) DESC, e.item LIMIT {_MAX_STANDING}) chosen
              JOIN items i ON i.id = chosen.item JOIN item_terms t ON t.item = i.number
              LEFT JOIN vectors v ON v.model = {MODEL} AND v.item = i.number
              ORDER BY i.number"""
    return list(
        map(StandingText._make, await db.fetch(sql, lens.parameters | {"until": until, "model": model}))
    )


def _latest_standing(view: View) -> str:
    """Select the last evidence of each kind in each of the lens's scopes, however large the store."""
    if not view.scopes:
        return f"SELECT id FROM evidence WHERE {_IS_STANDING}"
    # What was said outright is taken apart too, or the newer lines of a long file would crowd it out.
    latest = [
        f"""SELECT id FROM (
                SELECT id FROM evidence
                WHERE scope = :scope{number} AND kind = '{kind}' AND {_IS_STANDING} AND {which}
                ORDER BY id DESC LIMIT {_MAX_STANDING}) of_a_kind"""
        for number in range(len(view.scopes))
        for kind in get_args(Kind)
        for which in ("TRUE", "(session <> '' OR passage IS NULL)")
    ]
    targets, _ = listed("widened", view.widened)
    widened = [
        f"SELECT id FROM evidence WHERE {column} IN {targets} AND {_IS_STANDING}"
        for column in ("item", "source")
        if view.widened
    ]
    return " UNION ".join(latest + widened)
