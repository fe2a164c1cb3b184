"""The rule files, deleted notes and branches that bound what a session is told."""

from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core.sources import Details
from particles_mcp.store.db.database import Connection, among


class StoredRuleFile(NamedTuple):
    source: str
    uri: str
    person: str
    scope: str
    is_from_elsewhere: bool
    details: Details


async def in_scopes(db: Connection, scopes: Sequence[str] | None) -> list[StoredRuleFile]:
    """Return each rule file of these scopes, or of all, as it was last read."""
    wanted, parameters = among(scopes, "a.scope")
    sql = f"""SELECT src.id, src.uri, src.person, a.scope,
                     s.id IN (SELECT snapshot FROM imported_snapshots), s.details
              FROM sources src CROSS JOIN attributions a CROSS JOIN snapshots s
              WHERE src.type = 'rule_file' AND a.source = src.id AND {wanted} AND s.id = (
                  SELECT id FROM snapshots WHERE source = src.id ORDER BY tx DESC, id DESC LIMIT 1)"""
    rows = await db.fetch(sql, parameters)
    return [StoredRuleFile._make((*row[:-1], Details.from_text(row[-1]))) for row in rows]


async def branches(db: Connection) -> list[str]:
    """Return the branches, of any project, on which something was said."""
    return [name for (name,) in await db.fetch("SELECT DISTINCT key FROM labels WHERE type = 'branch'")]


async def missed_notes(db: Connection) -> list[str]:
    """Return the memory files, of any project, that one harvest has missed. The next retires them."""
    sql = """SELECT a.source FROM absences a CROSS JOIN sources src
             WHERE a.state = 'missed' AND src.id = a.source AND src.type = 'memory_file'
               AND a.tx = (SELECT max(tx) FROM absences WHERE source = a.source)"""
    return [source for (source,) in await db.fetch(sql)]
