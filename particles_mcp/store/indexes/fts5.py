"""The keyword index on SQLite.

FTS5's own bm25() costs five times as much, and gives no weight to a term that half of a small store holds.
"""

import json
from collections.abc import Mapping, Sequence
from functools import partial

from particles_mcp.domain.search.ranking import Postings
from particles_mcp.store.db.database import Connection, Parameters, last_number, scalar

AS_JSON = "json_group_array(item)"
HOLDS = "i.number IN (SELECT rowid FROM keywords WHERE keywords MATCH :match)"
_ALL_HOLDERS = "SELECT json_group_array(rowid) FROM keywords WHERE keywords MATCH :term{n}"
_LATER_HOLDERS = f"{_ALL_HOLDERS} AND rowid > :after{{n}}"
_LAST_HOLDERS = """SELECT json_group_array(item) FROM item_terms
                   WHERE item > :after{n} AND instr(' ' || terms || ' ', ' ' || :plain{n} || ' ')"""
_FEW_ITEMS = 500
"""FTS5 walks all of a term's holders to reach the last ones, so this many items are read one by one."""


async def add(db: Connection, rows: Sequence[Parameters]) -> None:
    await db.execute_many("INSERT INTO keywords (rowid, terms) VALUES (:item, :terms)", rows)


async def rewrite(db: Connection) -> None:
    """Rebuild the index, since FTS5 keeps a deleted term in its older segments through any VACUUM."""
    await db.fetch("INSERT INTO keywords (keywords) VALUES ('rebuild')")


async def postings(db: Connection, terms: Sequence[str]) -> Postings:
    if db.kept is None:
        items, found = await _holders_after(db, starts := dict.fromkeys(terms, 0))
        return Postings.of(items, dict(zip(starts, map(json.loads, found), strict=True)))
    from particles_mcp.store.indexes.holders import KeptHolders

    # A purge gives numbers to other items, and ends with a VACUUM, which changes this.
    version = await scalar(db, "PRAGMA schema_version")
    if not (kept := db.kept.get("holders")) or kept.version != version:
        kept = db.kept["holders"] = KeptHolders(version)
    postings: Postings = await kept.postings(terms, partial(_holders_after, db))
    return postings


async def _holders_after(db: Connection, starts: Mapping[str, int]) -> tuple[int, list[str]]:
    """Return the last item's number and, for each term, the JSON list of its holders after a number."""
    last = await last_number(db, "items", "number")
    # As JSON, a list is one row and not thousands.
    columns, parameters = ["(SELECT coalesce(max(number), 0) FROM items)"], dict[str, object]()
    for n, (term, after) in enumerate(starts.items()):
        sql = _ALL_HOLDERS if not after else _LAST_HOLDERS if last - after <= _FEW_ITEMS else _LATER_HOLDERS
        columns.append(f"({sql.format(n=n)})")
        parameters |= {f"term{n}": matching([term]), f"plain{n}": term, f"after{n}": after}
    ((items, *found),) = await db.fetch(f"SELECT {', '.join(columns)}", parameters)
    return items, found


def matching(terms: Sequence[str], *, every: bool = True) -> str:
    # A term never holds a quotation mark, so this leaves nothing that FTS5 could take as syntax.
    return (" AND " if every else " OR ").join(f'"{term}"' for term in terms)
