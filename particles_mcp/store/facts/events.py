"""The record of transactions, and what one of them did that can still be taken back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.evidence import EvidenceStatus
from particles_mcp.domain.core.lifecycle import WITHDRAWING_SOURCES
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.store.db.database import (
    Connection,
    Row,
    Transaction,
    among,
    fetch_for,
    listed,
    number_at,
    scalar,
)
from particles_mcp.store.db.lens import ever_in_view

# A change that was undone, and the undoing of it, cancel out.
_UNCHANGED = """NOT EXISTS (SELECT 1 FROM status_changes later WHERE later.evidence = e.id
                AND later.tx NOT IN (SELECT undone FROM undoings UNION SELECT tx FROM undoings))"""


async def latest(db: Connection, view: View, since: Instant, limit: int, *, routine: bool) -> list[Row]:
    """Return number, time, actor and action, newest first. A project sees what changed one of its beliefs.

    `routine` asks also for the upkeep that changed no belief and called no model.
    """
    changed, parameters = _changes(view)
    seen = f"id IN (SELECT tx FROM {changed})"
    if view.scopes is None:
        seen = "TRUE" if routine else f"(actor <> 'particles' OR id IN (SELECT tx FROM runs) OR {seen})"
    sql = f"""SELECT id, at, actor, action FROM transactions
              WHERE at >= :since AND {seen} ORDER BY id DESC LIMIT :limit"""
    return await db.fetch(sql, parameters | {"since": since, "limit": min(limit, 2**62)})


async def changes(db: Connection, view: View, tx: int) -> list[Row]:
    """Return the id, status and reason of each belief in view that a transaction stated or changed."""
    changed, parameters = _changes(view)
    sql = f"SELECT DISTINCT item, status, reason FROM {changed} WHERE tx = :number ORDER BY item, status"
    return await db.fetch(sql, parameters | {"number": tx})


def _changes(view: View) -> tuple[str, dict[str, object]]:
    lens = ever_in_view(view)
    in_scope, scopes = among(view.scopes, "scope")
    sql = f"""(SELECT e.tx, e.item, 'STATED' AS status, '' AS reason FROM evidence e
               WHERE e.kind IS NOT NULL AND {lens.sql}
               UNION ALL
               SELECT c.tx, e.item, c.status, c.reason FROM status_changes c CROSS JOIN evidence e
               WHERE e.id = c.evidence AND c.status <> 'REPLACED' AND e.kind IS NOT NULL AND {lens.sql}
               UNION ALL
               SELECT tx, belief, 'CONTESTED', reason FROM inconsistencies WHERE {in_scope}) changed"""
    return sql, lens.parameters | scopes


class Effect(NamedTuple):
    """One thing that a transaction did to a belief or a passage."""

    item: str
    what: str
    """A status, a ruling's verdict, or one of STATED, CONTESTED, WIDENED and NARROWED."""
    other: str | None
    """The successor, or the other side."""
    reason: str
    scope: str
    source: str
    holds: bool
    """Whether nothing has overridden it since."""


def _effects(view: View, tx: str) -> tuple[str, dict[str, object]]:
    """Build a query for a transaction's effects. What a new reading of a source only repeats is none."""
    lens = ever_in_view(view)
    in_scope, scopes = among(view.scopes, "x.scope")
    sql = f"""
        SELECT e.item, c.status, c.successor, c.reason, e.scope, e.source,
               NOT EXISTS (SELECT 1 FROM status_changes WHERE evidence = e.id AND tx > c.tx)
        FROM transactions t CROSS JOIN status_changes c CROSS JOIN evidence e
        WHERE t.id = {tx} AND c.tx = t.id AND e.id = c.evidence AND c.status <> 'REPLACED' AND {lens.sql}
          AND (c.tx > e.tx OR c.status = 'PROPOSED') AND (e.kind IS NOT NULL OR t.actor = 'user')
        UNION ALL
        SELECT e.item, 'STATED', NULL, '', e.scope, e.source, {_UNCHANGED}
        FROM transactions t CROSS JOIN evidence e
        WHERE t.id = {tx} AND e.tx = t.id AND e.kind IS NOT NULL AND {lens.sql}
          AND NOT EXISTS (SELECT 1 FROM status_changes WHERE evidence = e.id AND tx = e.tx)
          AND (t.actor <> 'particles' OR NOT EXISTS (
              SELECT 1 FROM evidence was WHERE was.item = e.item AND was.scope = e.scope AND was.tx < e.tx))
        UNION ALL
        SELECT r.first, r.verdict, nullif(r.second, r.first), '', e.scope, '', TRUE
        FROM rulings r CROSS JOIN evidence e WHERE r.tx = {tx} AND e.item = r.first AND {lens.sql}
        UNION ALL
        SELECT e.item, CASE WHEN w.widened THEN 'WIDENED' ELSE 'NARROWED' END, NULL, '', e.scope, '',
               NOT EXISTS (SELECT 1 FROM widenings WHERE target = w.target AND tx > w.tx)
        FROM widenings w CROSS JOIN evidence e WHERE w.tx = {tx} AND e.item = w.target AND {lens.sql}
        UNION ALL
        SELECT x.belief, 'CONTESTED', x.challenger, x.reason, x.scope, '', FALSE
        FROM transactions t CROSS JOIN inconsistencies x
        WHERE t.id = {tx} AND t.action <> 'reconcile' AND x.tx = t.id AND {in_scope}"""
    return sql, lens.parameters | scopes


async def with_effects(
    db: Connection, view: View, before: int, limit: int, *, only_rulings: bool, about: str | None
) -> list[Row]:
    """Return number, time, actor, action and whether it was undone, newest first. Undoings are left out."""
    effects, parameters = _effects(view, "act.id")
    chosen = "act.id IN (SELECT tx FROM rulings)" if only_rulings else "TRUE"
    if about:
        chosen += """ AND act.id IN (
            SELECT tx FROM rulings WHERE :about IN (first, second) UNION
            SELECT c.tx FROM evidence e JOIN status_changes c ON c.evidence = e.id WHERE e.item = :about)"""
    # In a CASE, the costly test comes last and is made only until the page is full.
    sql = f"""SELECT id, at, actor, action, id IN (SELECT undone FROM undoings WHERE tx <= :tx)
              FROM transactions act
              WHERE id < :before AND id <= :tx AND {chosen} AND CASE
                  WHEN id IN (SELECT tx FROM undoings) THEN FALSE ELSE EXISTS ({effects}) END
              ORDER BY id DESC LIMIT :limit"""
    return await db.fetch(sql, parameters | {"before": before, "limit": limit, "about": about})


async def effects_of(db: Connection, view: View, tx: int) -> list[Effect]:
    sql, parameters = _effects(view, ":number")
    return list(map(Effect._make, await db.fetch(sql, parameters | {"number": tx})))


async def texts_of(db: Connection, items: Iterable[str]) -> dict[str, str]:
    return dict(await fetch_for(db, items, "SELECT id, content FROM items WHERE id IN :values"))


async def is_undone(db: Connection, tx: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM undoings WHERE undone = :tx", {"tx": tx}))


class LoggedChange(NamedTuple):
    """The last change of status of one piece of evidence."""

    evidence: int
    item: str
    source: str
    scope: str
    tx: int
    actor: str
    action: str
    earlier: EvidenceStatus
    """The status that it had before."""


_LAST_CHANGES = """
    SELECT c.evidence, e.item, e.source, e.scope, c.tx, t.actor, t.action, coalesce(
        (SELECT status FROM status_changes WHERE evidence = c.evidence AND tx < c.tx
         ORDER BY tx DESC LIMIT 1), 'ACTIVE')
    FROM status_changes c JOIN evidence e ON e.id = c.evidence JOIN transactions t ON t.id = c.tx
    WHERE c.tx = (SELECT max(tx) FROM status_changes WHERE evidence = c.evidence)"""


async def act_in(db: Connection, tx: int) -> Row | None:
    """Return a transaction's actor and action, unless it has been undone or is another person's."""
    sql = """SELECT actor, action FROM transactions
             WHERE id = :tx AND id NOT IN (SELECT undone FROM undoings) AND :person IN ('', person)"""
    return next(iter(await db.fetch(sql, {"tx": tx, "person": db.access.person})), None)


async def happened_since(db: Connection, view: View, action: str, since: Instant) -> bool:
    """Whether a transaction with this action has changed the status of anything in view since a time."""
    lens = ever_in_view(view)
    sql = f"""SELECT 1 FROM transactions t CROSS JOIN status_changes c CROSS JOIN evidence e
              WHERE t.id >= :first AND t.action = :action
                AND c.tx = t.id AND e.id = c.evidence AND {lens.sql}"""
    return bool(await db.fetch(sql, lens.parameters | {"first": number_at(since), "action": action}))


async def last_changes(db: Connection, evidence: Iterable[int]) -> list[LoggedChange]:
    return list(
        map(LoggedChange._make, await fetch_for(db, evidence, f"{_LAST_CHANGES} AND c.evidence IN :values"))
    )


async def changed_in(db: Connection, tx: int) -> list[LoggedChange]:
    """Return the changes of a transaction that no later one has overridden."""
    return list(map(LoggedChange._make, await db.fetch(f"{_LAST_CHANGES} AND c.tx = :tx", {"tx": tx})))


async def barred_after(db: Connection, tx: int, items: Iterable[str]) -> list[LoggedChange]:
    """Find evidence that was stored as retired, because a transaction had retired its item before."""
    sql = f"""{_LAST_CHANGES} AND e.item IN :values AND c.tx = e.tx AND c.tx > :tx
              AND t.actor = 'particles' AND c.status IN ('RETRACTED', 'SUPERSEDED')"""
    return list(map(LoggedChange._make, await fetch_for(db, items, sql, {"tx": tx})))


async def forgotten_along(db: Connection, passages: Iterable[str]) -> list[LoggedChange]:
    """Find those of these passages that are out of view because a belief of their source was forgotten."""
    sql = f"""{_LAST_CHANGES} AND e.item IN :values AND t.action = 'forget' AND EXISTS (
                  SELECT 1 FROM status_changes other JOIN evidence belief ON belief.id = other.evidence
                  WHERE other.tx = c.tx AND belief.source = e.source AND belief.kind IS NOT NULL)"""
    return list(map(LoggedChange._make, await fetch_for(db, passages, sql)))


async def last_withdrawal(db: Connection, sources: Sequence[str]) -> int | None:
    """Return the last transaction that withdrew these sources and still has an effect."""
    named, parameters = listed("source", sources)
    actions, more = listed("action", WITHDRAWING_SOURCES)
    sql = f"""SELECT max(id) FROM transactions WHERE action IN {actions} AND id IN (
                  SELECT max(c.tx) FROM evidence e JOIN status_changes c ON c.evidence = e.id
                  WHERE e.source IN {named} GROUP BY e.id
                  UNION SELECT max(tx) FROM withdrawals WHERE source IN {named} GROUP BY entry, source, scope
                  UNION SELECT max(tx) FROM tracking WHERE source IN {named} GROUP BY source)"""
    number: int | None = await scalar(db, sql, parameters | more)
    return number


async def stated_in(db: Connection, tx: int) -> list[Row]:
    """Return the unchanged evidence that a transaction added, each with whether its item had no other."""
    return await db.fetch(
        f"""SELECT e.id, NOT EXISTS (SELECT 1 FROM evidence WHERE item = e.item AND tx < e.tx) FROM evidence e
            WHERE e.tx = :tx AND {_UNCHANGED}""",
        {"tx": tx},
    )


async def mark_undone(tx: Transaction, undone: int) -> None:
    await tx.add("undoings", [{"undone": undone}])
