"""What the store knows of lines that were folded out of a MEMORY.md, on this machine or another."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from particles_mcp.domain.core.sources import ARCHIVE
from particles_mcp.domain.core.vocabulary import REREADING
from particles_mcp.store.db.database import Connection, among, fetch_for


class FoldedBelief(NamedTuple):
    """A belief, and the line of an archive that stated it."""

    belief: str
    archive: str
    """Its URI."""
    snapshot: int
    line: int


async def never_put_back(db: Connection, scopes: Sequence[str], file: str) -> list[FoldedBelief]:
    """Return the beliefs that an archive took over and no MEMORY.md has had since, oldest first.

    `file` is the source id of this machine's MEMORY.md, which may be a link to a file of another name.
    A belief that an upgrade set aside is never stated again, so its words are looked for.
    """
    in_scope, parameters = among(scopes, "e.scope")
    sql = f"""
        SELECT e.item, archive.uri, e.snapshot, e.line
        FROM sources archive CROSS JOIN evidence e
        WHERE archive.type = 'memory_file' AND archive.uri LIKE '%/{ARCHIVE}'
          AND e.source = archive.id AND e.kind IS NOT NULL AND NOT e.cited AND {in_scope}
          AND NOT EXISTS (
              SELECT 1 FROM evidence back JOIN sources file ON file.id = back.source
              WHERE back.item = e.item AND back.scope = e.scope AND NOT back.cited
                AND (file.id = :file OR file.uri LIKE '%/MEMORY.md')
                AND (back.tx > e.tx OR coalesce({_dropped("back")}, {2**62}) > {_dropped("e")}))
          AND NOT EXISTS (
              SELECT 1 FROM status_changes c JOIN transactions t ON t.id = c.tx CROSS JOIN sources file
              JOIN evidence back ON back.source = file.id JOIN items passage ON passage.id = back.item
              WHERE c.evidence = e.id AND t.action = '{REREADING}' AND back.scope = e.scope AND back.tx > e.tx
                AND (file.id = :file OR file.uri LIKE '%/MEMORY.md')
                AND replace(passage.content, e.quote, '') <> passage.content)
        ORDER BY e.tx, e.line"""
    return list(map(FoldedBelief._make, await db.fetch(sql, parameters | {"file": file})))


def _dropped(row: str) -> str:
    return f"(SELECT max(tx) FROM status_changes WHERE evidence = {row}.id AND status = 'PROVENANCE_STALE')"


async def never_held(db: Connection, beliefs: Collection[str]) -> set[str]:
    held = await fetch_for(db, beliefs, "SELECT id FROM items WHERE id IN :values")
    return set(beliefs) - {belief for (belief,) in held}
