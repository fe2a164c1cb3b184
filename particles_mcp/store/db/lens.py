"""The one place where a view becomes SQL. A lens is a condition on a row of `evidence` named `e`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from particles_mcp.domain.core.projects import GLOBAL
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.store.db.database import Connection, among, fetch_for, listed, number_at, scalar, time_of

LAST_CHANGE = "(SELECT max(s.tx) FROM status_changes s WHERE s.evidence = e.id AND s.tx <= :tx)"
STATUS = """coalesce(
    (SELECT nullif(s.status, 'ACTIVE') FROM status_changes s
     WHERE s.evidence = e.id AND s.tx <= :tx ORDER BY s.tx DESC LIMIT 1),
    CASE WHEN e.valid_until <= :now THEN 'PROVENANCE_STALE' ELSE 'ACTIVE' END
)"""
EVERYTHING = Filter()
_SPOKEN = "e.author NOT IN ('tool', 'system', 'agent', 'dialog')"
_OF = {
    "words": f"(e.position IS NULL OR {_SPOKEN})",
    "speech": _SPOKEN,
    "notes": "e.position IS NULL AND e.author <> 'git'",
}


class Lens(NamedTuple):
    sql: str
    parameters: dict[str, Any]
    scope: str
    """The scope that the row counts as having."""
    view: View


def ever_in_view(view: View) -> Lens:
    """Build the lens for evidence that the observer may see, whatever has become of it."""
    parts = ["e.tx <= :tx"]
    parameters: dict[str, Any] = {"tx": view.tx, "now": view.now, "person": view.person}
    scope = "e.scope"
    if view.widened:
        targets, values = listed("widened", view.widened)
        scope = f"CASE WHEN e.item IN {targets} OR e.source IN {targets} THEN '{GLOBAL}' ELSE e.scope END"
        parameters |= values
    if view.scopes is not None:
        scopes, values = listed("scope", view.scopes)
        parts.append(f"{scope} IN {scopes}")
        if view.widened:
            # This follows from the last, but no index can serve a CASE.
            parts.append(f"(e.scope IN {scopes} OR e.item IN {targets} OR e.source IN {targets})")
        parameters |= values
    if view.hidden:
        sources, values = listed("hidden", view.hidden)
        parts.append(f"e.source NOT IN {sources}")
        parameters |= values
    if view.person:
        parts.append("(NOT e.is_private OR e.person = :person)")
    return Lens(" AND ".join(parts), parameters, scope, view)


def in_view(view: View, wanted: Filter = EVERYTHING, status: str | None = "ACTIVE") -> Lens:
    """Build the lens for evidence in `view` that passes the filter and has `status`, or any with None."""
    seen, parameters, scope, _ = ever_in_view(view)
    parts = [seen]
    parameters |= {"status": status, "kind": wanted.kind}
    if wanted.type:
        parts.append("e.kind IS NULL" if wanted.type == "passage" else "e.kind IS NOT NULL")
    if wanted.kind:
        parts.append("e.kind = :kind")
    if wanted.of:
        parts.append(_OF[wanted.of])
    if wanted.between:
        parts.append("e.date >= :start AND e.date < :end")
        parameters["start"], parameters["end"] = wanted.between
    labels = [("tag", tag) for tag in wanted.tags] + ([("subject", wanted.subject)] if wanted.subject else [])
    for number, (label_type, key) in enumerate(labels):
        parts.append(
            "EXISTS (SELECT 1 FROM labels l WHERE l.evidence = e.id "
            f"AND l.type = '{label_type}' AND l.key = :label{number} AND l.tx <= :tx)"
        )
        parameters[f"label{number}"] = key
    parts.append(f"{STATUS} = :status" if status else f"{STATUS} <> 'REPLACED'")
    return Lens(" AND ".join(parts), parameters, scope, view)


def happened_in(view: View) -> Lens:
    """Build the lens for a row of `timeline` named `t`."""
    in_scope, parameters = among(view.scopes, "t.scope")
    sql = f"""t.tx <= :tx AND {in_scope} AND NOT coalesce(
                  (SELECT w.withdrawn FROM withdrawals w
                   WHERE w.entry = t.id AND w.source = t.source AND w.scope = t.scope AND w.tx <= :tx
                   ORDER BY w.tx DESC LIMIT 1), FALSE)"""
    if view.person:
        sql += " AND EXISTS (SELECT 1 FROM sources WHERE id = t.source AND person = :person)"
    return Lens(sql, {"tx": view.tx, "person": view.person, **parameters}, "t.scope", view)


def may_be_heard(row: str, belief: str) -> str:
    """Build a condition that `:person` may see a remark. One made on a private belief stays private."""
    return f"""(:person = ''
        OR EXISTS (SELECT 1 FROM transactions WHERE id = {row}.tx AND person IN ('', :person))
        OR EXISTS (SELECT 1 FROM evidence WHERE item = {belief} AND tx <= {row}.tx AND NOT is_private))"""


def still_counts(row: str) -> str:
    """Build a condition that the user had not undone a row's transaction by `:tx`."""
    return f"{row}.tx NOT IN (SELECT undone FROM undoings WHERE tx <= :tx)"


async def ids_in_view(db: Connection, lens: Lens, numbers: Sequence[int]) -> list[str]:
    """Return the ids of those of the numbered items that are in view, in the same order."""
    sql = f"""SELECT i.number, i.id FROM items i WHERE i.number IN :values
              AND EXISTS (SELECT 1 FROM evidence e WHERE e.item = i.id AND {lens.sql})"""
    seen: dict[int, str] = dict(await fetch_for(db, numbers, sql, lens.parameters))
    return [seen[number] for number in numbers if number in seen]


async def last_transaction(db: Connection, as_of: Instant | None = None) -> int:
    """Return the number of the last transaction, now or at `as_of`."""
    if as_of is None:
        return int(await scalar(db, "SELECT max(id) FROM transactions") or 0)
    # One that is dated before the point that the record had reached by then was made with a slow clock.
    sql = """SELECT max(id) FROM transactions WHERE at <= :as_of AND at >= coalesce((
                 SELECT at FROM transactions WHERE id < (SELECT min(id) FROM transactions WHERE at > :as_of)
                 ORDER BY id DESC LIMIT 1), 0)"""
    return int(await scalar(db, sql, {"as_of": time_of(number_at(as_of))}) or 0)


async def widened_by(db: Connection, tx: int) -> tuple[str, ...]:
    """Return the beliefs and sources that the user had made global by a transaction."""
    sql = f"SELECT target, widened FROM widenings w WHERE tx <= :tx AND {still_counts('w')} ORDER BY tx"
    latest: dict[str, bool] = dict(await db.fetch(sql, {"tx": tx}))
    return tuple(target for target, widened in latest.items() if widened)


async def awaits_widening(db: Connection, belief: str) -> bool:
    """Whether a belief is stored, and has never been widened or narrowed."""
    sql = "SELECT 1 FROM items WHERE id = :id AND NOT EXISTS (SELECT 1 FROM widenings WHERE target = :id)"
    return bool(await db.fetch(sql, {"id": belief}))
