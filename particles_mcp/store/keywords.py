"""The keyword index, on SQLite's FTS5. It says which items hold a term; `domain.ranking` scores them.

FTS5's own bm25() costs five times as much, and gives no weight to a term that half of a small store holds.
"""

import json
from collections.abc import Sequence

from particles_mcp.domain.ids import BELIEF
from particles_mcp.domain.ranking import Postings
from particles_mcp.domain.terms import terms_of
from particles_mcp.store.database import Connection, Parameters, insert
from particles_mcp.store.lens import Clause

_BELIEF = "#belief"
"""A term of every belief, which no text can give."""
_RIVALS_PER_TERM = 60


async def index(db: Connection, items: Sequence[Parameters]) -> None:
    def terms(item: Parameters) -> str:
        marker = [_BELIEF] if item["id"].startswith(BELIEF) else []
        return " ".join(terms_of(f"{item['content']}\n{item['context']}") + marker)

    rows = [{"item": item["number"], "terms": terms(item)} for item in items]
    await insert(db, "item_terms", rows)
    await db.execute_many("INSERT INTO keywords (rowid, terms) VALUES (:item, :terms)", rows)


async def postings(db: Connection, terms: Sequence[str]) -> Postings:
    return await _postings(db, {term: _quoted(term) for term in terms})


async def recent_beliefs(db: Connection, terms: Sequence[str], before: int) -> Postings:
    """Only the last few beliefs for each term, so that the cost does not grow with the store."""
    matches = {term: f"{_quoted(term)} AND {_quoted(_BELIEF)}" for term in terms}
    found = await _postings(
        db, matches, f"AND rowid < {before:d} ORDER BY rowid DESC LIMIT {_RIVALS_PER_TERM}"
    )
    return Postings(_RIVALS_PER_TERM, {term: holders[::-1] for term, holders in found.terms.items()})


async def _postings(db: Connection, matches: dict[str, str], bound: str = "") -> Postings:
    parameters = {f"match{number}": match for number, match in enumerate(matches.values())}
    lists = (
        f"""(SELECT json_group_array(rowid)
             FROM (SELECT rowid FROM keywords WHERE keywords MATCH :{name} {bound}))"""
        for name in parameters
    )
    sql = f"SELECT {', '.join(['(SELECT coalesce(max(number), 0) FROM items)', *lists])}"
    ((items, *holders),) = await db.fetch(sql, parameters)
    return Postings(items, dict(zip(matches, map(json.loads, holders), strict=True)))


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
