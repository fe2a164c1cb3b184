"""What a session's harvest has for the team's engine, and what the engine has acknowledged."""

from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.sources import Source
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import LEARNING
from particles_mcp.store.db.database import Connection, fetch_for, insert, scalar
from particles_mcp.store.db.lens import happened_in
from particles_mcp.store.facts.corpus import sources_where


async def sources_of(db: Connection, view: View, project: str, session: str) -> list[Source]:
    """Return the project's memory and rule files, the session's transcripts, then what only hooks saw."""
    lens = happened_in(view)
    wanted = f"""id IN (SELECT t.source FROM timeline t
                        WHERE t.session = :session AND t.scope = :project AND {lens.sql})
                 OR (type IN ('memory_file', 'rule_file') AND uri LIKE 'file:%'
                     AND id IN (SELECT source FROM attributions WHERE scope = :project))
                 ORDER BY uri"""
    return await sources_where(db, wanted, {**lens.parameters, "project": project, "session": session})


def name_of(engine_url: str, project: str, source: str) -> str:
    """Return the id of the delivery that is done once the engine has had any part of the source."""
    return checksum(engine_url, project, source)


async def delivered_beliefs(db: Connection, engine_url: str, project: str) -> set[str]:
    """Return the project's beliefs from the sources that the engine has had.

    What a model learnt from them here is not among those.
    """
    sql = f"""SELECT DISTINCT e.source, e.item FROM evidence e JOIN transactions t ON t.id = e.tx
              WHERE e.scope = :project AND e.kind IS NOT NULL AND t.action <> '{LEARNING}'"""
    stated = await db.fetch(sql, {"project": project})
    names = {source: name_of(engine_url, project, source) for source in {source for source, _ in stated}}
    rows = await fetch_for(db, list(names.values()), "SELECT id FROM deliveries WHERE id IN :values")
    done = {name for (name,) in rows}
    return {item for source, item in stated if names[source] in done}


async def stored_in(db: Connection, snapshot: int) -> int:
    """Return the number of the transaction that stored a snapshot."""
    return int(await scalar(db, "SELECT tx FROM snapshots WHERE id = :id", {"id": snapshot}))


async def is_done(db: Connection, delivery: str) -> bool:
    return bool(await db.fetch("SELECT 1 FROM deliveries WHERE id = :id", {"id": delivery}))


async def note_done(db: Connection, *deliveries: str) -> None:
    await insert(db, "deliveries", [{"id": delivery} for delivery in deliveries])
