"""The keyword index, on SQLite's FTS5. It says which items hold a term; `domain.ranking` scores them.

FTS5's own bm25() costs five times as much, and gives no weight to a term that half of a small store holds.
"""

import json
from collections.abc import Sequence

from particles_mcp.domain.ranking import Postings
from particles_mcp.domain.terms import terms_of
from particles_mcp.store.database import Connection, Parameters, insert
from particles_mcp.store.lens import Clause


async def index(db: Connection, items: Sequence[Parameters]) -> None:
    rows = [
        {"item": item["number"], "terms": " ".join(terms_of(f"{item['content']}\n{item['context']}"))}
        for item in items
    ]
    await insert(db, "item_terms", rows)
    await db.execute_many("INSERT INTO keywords (rowid, terms) VALUES (:item, :terms)", rows)


async def postings(db: Connection, terms: Sequence[str]) -> Postings:
    lists = [
        f"(SELECT json_group_array(rowid) FROM keywords WHERE keywords MATCH :term{n})"
        for n in range(len(terms))
    ]
    parameters = {f"term{n}": _quoted(term) for n, term in enumerate(terms)}
    sql = f"SELECT {', '.join(['(SELECT coalesce(max(number), 0) FROM items)', *lists])}"
    ((items, *holders),) = await db.fetch(sql, parameters)
    return Postings(items, dict(zip(terms, map(json.loads, holders), strict=True)))


async def holding_all(
    db: Connection, lens: Clause, terms: Sequence[str], before: int, limit: int
) -> list[tuple[int, str, str]]:
    """Number, id and content of the items in view that hold every term, from `before` backwards."""
    holds = "i.number IN (SELECT rowid FROM keywords WHERE keywords MATCH :match)" if terms else "TRUE"
    sql = f"""SELECT i.number, i.id, i.content FROM items i
              WHERE i.number < :before AND {holds}
                AND EXISTS (SELECT 1 FROM evidence e WHERE e.item = i.id AND {lens.sql})
              ORDER BY i.number DESC LIMIT :limit"""
    match = " AND ".join(map(_quoted, terms))
    return await db.fetch(sql, {**lens.parameters, "match": match, "before": before, "limit": limit})


def _quoted(term: str) -> str:
    # A term never holds a quotation mark, so this leaves nothing that FTS5 could take as syntax.
    return f'"{term}"'
