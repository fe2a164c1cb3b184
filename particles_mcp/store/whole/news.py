"""What sessions have changed in a project's memory since a transaction, without the user's command."""

from typing import NamedTuple

from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND, OBSERVED_BY, REREADING
from particles_mcp.store.db.database import Connection
from particles_mcp.store.db.lens import STATUS, ever_in_view

_UNASKED = f"(t.actor IN ('agent', 'model') OR t.action = '{CHANGE_OF_MIND}')"


class Stated(NamedTuple):
    id: str
    content: str
    actor: str
    status: str
    session: str
    tx: int


class Retired(NamedTuple):
    id: str
    content: str
    successor: str | None
    successor_content: str | None
    tx: int
    action: str


async def stated(db: Connection, view: View, project: str, since: int) -> list[Stated]:
    """Return the beliefs that are new to the project and still stand, newest first.

    Those from files are left out, since the user sees the files, and so are those from tool activity.
    """
    lens = ever_in_view(view)
    # `|| ''` keeps SQLite off the index by scope, which would read all of the project's turns.
    sql = f"""SELECT e.item, i.content, t.actor, {STATUS}, e.session, e.tx
              FROM evidence e CROSS JOIN transactions t CROSS JOIN sources src CROSS JOIN items i
              WHERE e.tx > :since AND e.tx <= :tx AND e.kind IS NOT NULL AND e.scope || '' = :project
                AND t.id = e.tx AND src.id = e.source AND i.id = e.item AND t.person = :person
                AND ({_UNASKED} OR (
                    t.actor = 'particles' AND t.action <> '{REREADING}' AND e.author <> '{OBSERVED_BY}'
                    AND (src.type = 'transcript' OR (src.origin = 'agent' AND src.uri NOT LIKE 'file:%'))))
                AND {STATUS} IN ('ACTIVE', 'PROPOSED')
                AND NOT EXISTS (SELECT 1 FROM evidence e WHERE e.item = i.id AND {lens.sql}
                                AND e.tx <= :since AND {STATUS} IN ('ACTIVE', 'REPLACED'))
              ORDER BY e.tx DESC, e.id"""
    rows = await db.fetch(sql, lens.parameters | {"project": project, "since": since})
    return list({row[0]: Stated._make(row) for row in rows}.values())


async def retired(db: Connection, view: View, project: str, since: int) -> list[Retired]:
    """Return the project's beliefs that were replaced or retired and are still gone, newest first."""
    lens = ever_in_view(view)
    sql = f"""SELECT e.item, i.content, c.successor, (SELECT content FROM items WHERE id = c.successor),
                     c.tx, t.action
              FROM status_changes c CROSS JOIN transactions t CROSS JOIN evidence e CROSS JOIN items i
              WHERE c.tx > :since AND c.tx <= :tx AND t.id = c.tx AND e.id = c.evidence AND i.id = e.item
                AND c.status IN ('SUPERSEDED', 'RETRACTED', 'PROVENANCE_STALE') AND {STATUS} = c.status
                AND e.kind IS NOT NULL AND e.scope = :project AND t.person = :person AND {_UNASKED}
                AND NOT EXISTS (SELECT 1 FROM evidence e WHERE e.item = i.id AND {lens.sql}
                                AND {STATUS} = 'ACTIVE')
              ORDER BY c.tx DESC"""
    rows = await db.fetch(sql, lens.parameters | {"project": project, "since": since})
    return list({row[0]: Retired._make(row) for row in rows}.values())


async def conflicts_opened(db: Connection, since: int) -> set[str]:
    return {
        name for (name,) in await db.fetch("SELECT id FROM inconsistencies WHERE tx > :tx", {"tx": since})
    }
