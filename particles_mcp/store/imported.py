"""What an import has brought, for its report and for the next one."""

from collections.abc import Sequence

from particles_mcp.domain.view import Filter, View
from particles_mcp.store.database import Connection, fetch_for
from particles_mcp.store.lens import in_view


async def count_beliefs(db: Connection, view: View, sources: Sequence[str], since: int) -> tuple[int, int]:
    """The active beliefs of these sources, and how many of them came after the transaction `since`."""
    lens = in_view(view, Filter("belief"))
    sql = f"""SELECT i.id, i.tx FROM evidence e JOIN items i ON i.id = e.item
              WHERE e.source IN :values AND {lens.sql}"""
    born: dict[str, int] = dict(await fetch_for(db, sources, sql, lens.parameters))
    return len(born), sum(tx > since for tx in born.values())


async def withdrawn_tags(db: Connection, view: View, prefix: str) -> set[str]:
    """The tags with this prefix of each belief that was retired on purpose and stands nowhere."""
    active, retracted, superseded = (
        in_view(view, status=status) for status in ("ACTIVE", "RETRACTED", "SUPERSEDED")
    )
    tags = set()
    for lens in (retracted, superseded):
        sql = f"""SELECT e.item, l.key FROM labels l
                  JOIN evidence tagged ON tagged.id = l.evidence JOIN evidence e ON e.item = tagged.item
                  WHERE l.type = 'tag' AND l.key BETWEEN :prefix AND :prefix || '~' AND {lens.sql}"""
        tags.update(await db.fetch(sql, lens.parameters | {"prefix": prefix}))
    sql = f"SELECT e.item FROM evidence e WHERE e.item IN :values AND {active.sql}"
    standing = set(await fetch_for(db, (item for item, _ in tags), sql, active.parameters))
    return {tag for item, tag in tags if (item,) not in standing}


async def tags_outside(db: Connection, prefix: str, uri_prefix: str) -> set[str]:
    """The tags with this prefix on evidence from any source whose address begins otherwise."""
    sql = """SELECT l.key FROM labels l JOIN evidence e ON e.id = l.evidence JOIN sources s ON s.id = e.source
             WHERE l.type = 'tag' AND l.key BETWEEN :prefix AND :prefix || '~' AND s.uri NOT LIKE :uri"""
    return {tag for (tag,) in await db.fetch(sql, {"prefix": prefix, "uri": f"{uri_prefix}%"})}


async def project_paths(db: Connection) -> list[str]:
    return [path for (path,) in await db.fetch("SELECT DISTINCT path FROM project_aliases")]
