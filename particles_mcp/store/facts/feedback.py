"""Uses, confirmations and contradictions of beliefs, and the user's later remarks on them."""

from collections.abc import Sequence

from particles_mcp.domain.core.feedback import Feedback, FeedbackVerdict, Remark
from particles_mcp.domain.core.projects import GLOBAL
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND
from particles_mcp.store.db import lens
from particles_mcp.store.db.database import Connection, Row, Transaction, among, fetch_for, scalar
from particles_mcp.store.db.lens import may_be_heard, still_counts


async def add(tx: Transaction, belief: str, scope: str, verdict: FeedbackVerdict, note: str = "") -> None:
    await tx.add("feedback", [{"item": belief, "scope": scope, "verdict": verdict, "note": note}])


async def in_view(db: Connection, view: View, beliefs: Sequence[str] | None = None) -> list[Feedback]:
    """Return the feedback on some beliefs or all, oldest first. One project's counts for no other."""
    about, parameters = among(beliefs, "f.item")
    in_scope, scope_parameters = among(view.scopes, "f.scope")
    rows = await db.fetch(
        f"""SELECT f.item, f.verdict, t.at, f.note FROM feedback f JOIN transactions t ON t.id = f.tx
            WHERE {about} AND f.tx <= :tx AND {in_scope} AND {still_counts("f")}
              AND {may_be_heard("f", "f.item")}
            ORDER BY f.tx""",
        {"tx": view.tx, "person": view.person, **parameters, **scope_parameters},
    )
    return list(map(Feedback._make, rows))


async def uses_after(db: Connection, tx: int) -> int:
    """Count the uses that were found in sessions after a transaction."""
    sql = "SELECT count(*) FROM feedback WHERE tx > :tx AND verdict IN ('cited', 'followed')"
    return int(await scalar(db, sql, {"tx": tx}))


async def add_remark(tx: Transaction, belief: str, passage: str, words: str) -> None:
    await tx.add("remarks", [{"item": belief, "passage": passage, "words": words}])


async def remarks_from(db: Connection, passages: Sequence[str]) -> list[Row]:
    """Return the belief, passage and transaction of each remark that these passages made."""
    return await fetch_for(db, passages, "SELECT item, passage, tx FROM remarks WHERE passage IN :values")


async def open_remarks(db: Connection, view: View, beliefs: Sequence[str] | None = None) -> list[Remark]:
    """Return the remarks whose passages are in view, oldest first.

    One is settled once its belief is confirmed, ruled for, restored, or stated again by the user, or once
    a model has read its session and found no change.
    One that retired its belief was settled from the start.
    """
    seen, (about, parameters) = lens.in_view(view), among(beliefs, "r.item")
    rows = await db.fetch(
        f"""SELECT DISTINCT r.item, e.date, r.words FROM remarks r CROSS JOIN evidence e
            WHERE {about} AND r.tx <= :tx AND e.item = r.passage AND {seen.sql}
              AND (SELECT action FROM transactions WHERE id = r.tx) <> '{CHANGE_OF_MIND}'
              AND NOT EXISTS (
                  SELECT 1 FROM feedback f WHERE f.item = r.item AND f.tx > r.tx AND f.tx <= :tx
                    AND f.verdict IN ('confirmed', 'endorsed', 'restored')
                    AND f.scope IN (e.scope, '{GLOBAL}') AND {still_counts("f")})
              AND NOT EXISTS (
                  SELECT 1 FROM judgements j WHERE j.question = 'remark' AND j.first = r.item
                    AND j.second = r.passage AND j.tx <= :tx AND {still_counts("j")})
              AND NOT EXISTS (
                  SELECT 1 FROM evidence again WHERE again.item = r.item AND again.tx <= :tx
                    AND again.origin = 'user' AND again.date > e.date
                    AND again.scope IN (e.scope, '{GLOBAL}'))
            ORDER BY e.date""",
        seen.parameters | parameters,
    )
    return list(map(Remark._make, rows))
