"""The keyword index, on SQLite's FTS5. It finds candidates; `domain.ranking` scores them."""

from collections.abc import Sequence

from particles_mcp.domain.ranking import Frequencies
from particles_mcp.domain.terms import terms_of
from particles_mcp.store.database import Connection, Parameters, insert, listed
from particles_mcp.store.lens import Clause


async def index(db: Connection, items: Sequence[Parameters]) -> None:
    rows = [
        {"item": item["number"], "terms": " ".join(terms_of(f"{item['content']}\n{item['context']}"))}
        for item in items
    ]
    await insert(db, "item_terms", rows)
    await db.execute_many("INSERT INTO keywords (rowid, terms) VALUES (:item, :terms)", rows)


async def best_matches(db: Connection, lens: Clause, terms: Sequence[str], limit: int) -> list[str]:
    """The ids of the items in view that hold any of the terms, best first."""
    if not terms:
        return []
    # FTS5 hands over its rows already in rank order, so the lens runs only until the limit is met.
    sql = f"""SELECT i.id FROM keywords CROSS JOIN items i
              WHERE keywords MATCH :match AND i.number = keywords.rowid
                AND EXISTS (SELECT 1 FROM evidence e WHERE e.item = i.id AND {lens.sql})
              ORDER BY rank LIMIT :limit"""
    rows = await db.fetch(sql, {**lens.parameters, "match": _query(terms, "OR"), "limit": limit})
    return [item for (item,) in rows]


async def holding_all(
    db: Connection, lens: Clause, terms: Sequence[str], before: int, limit: int
) -> list[tuple[int, str, str]]:
    """Number, id and content of the items in view that hold every term, from `before` backwards."""
    holds = "i.number IN (SELECT rowid FROM keywords WHERE keywords MATCH :match)" if terms else "TRUE"
    sql = f"""SELECT i.number, i.id, i.content FROM items i
              WHERE i.number < :before AND {holds}
                AND EXISTS (SELECT 1 FROM evidence e WHERE e.item = i.id AND {lens.sql})
              ORDER BY i.number DESC LIMIT :limit"""
    return await db.fetch(
        sql, {**lens.parameters, "match": _query(terms, "AND"), "before": before, "limit": limit}
    )


async def frequencies(db: Connection, terms: Sequence[str]) -> Frequencies:
    placeholders, parameters = listed("term", terms)
    rows = await db.fetch(
        f"""SELECT term, doc FROM keyword_counts WHERE term IN {placeholders}
            UNION ALL SELECT NULL, coalesce(max(number), 0) FROM items""",
        parameters,
    )
    counts = dict(rows)
    return Frequencies(counts.pop(None), counts)


def _query(terms: Sequence[str], operator: str) -> str:
    # A term never holds a quotation mark, so quoting it leaves nothing that FTS5 could take as syntax.
    return f" {operator} ".join(f'"{term}"' for term in terms)
