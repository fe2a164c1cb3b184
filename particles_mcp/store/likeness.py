"""What comparing every belief with every other needs to know about each."""

from typing import NamedTuple

from particles_mcp.domain.view import Filter, View
from particles_mcp.store.database import Connection
from particles_mcp.store.lens import in_view
from particles_mcp.store.signs import MODEL


class Profile(NamedTuple):
    id: str
    terms: list[str]
    vector: bytes | None
    scopes: set[str]
    sources: set[str]


async def profiles(db: Connection, view: View, model: str) -> list[Profile]:
    lens = in_view(view, Filter(type="belief"))
    sql = f"""SELECT i.id, t.terms, v.vector, {lens.scope}, e.source FROM evidence e
              CROSS JOIN items i JOIN item_terms t ON t.item = i.number
              LEFT JOIN vectors v ON v.model = {MODEL} AND v.item = i.number
              WHERE i.id = e.item AND e.position IS NULL AND {lens.sql} ORDER BY i.number"""
    found: dict[str, Profile] = {}
    for item, terms, vector, scope, source in await db.fetch(sql, {**lens.parameters, "model": model}):
        profile = found.setdefault(item, Profile(item, sorted(set(terms.split())), vector, set(), set()))
        profile.scopes.add(scope)
        profile.sources.add(source)
    return list(found.values())
