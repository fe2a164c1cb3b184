"""Beliefs by their numbers, which take little memory and rise in the order in which the store met them."""

import json
from collections.abc import Sequence

from particles_mcp.domain.ids import BELIEF
from particles_mcp.domain.view import Filter, View
from particles_mcp.domain.vocabulary import Kind
from particles_mcp.store.database import Connection, listed, scalar
from particles_mcp.store.lens import in_view

IS_BELIEF = f"id BETWEEN '{BELIEF}-0' AND '{BELIEF}-g'"


async def sections(db: Connection, view: View) -> dict[tuple[str, Kind], list[int]]:
    """The active ones by scope and kind. A belief is under each kind that its evidence gives."""
    lens = in_view(view, Filter("belief"))
    sql = f"""SELECT {lens.scope}, e.kind, json_group_array(DISTINCT i.number)
              FROM evidence e JOIN items i ON i.id = e.item WHERE {lens.sql} GROUP BY 1, 2"""
    rows = await db.fetch(sql, lens.parameters)
    return {(scope, kind): sorted(json.loads(numbers)) for scope, kind, numbers in rows}


async def ids_of(db: Connection, numbers: Sequence[int]) -> dict[str, int]:
    placeholders, parameters = listed("number", numbers)
    sql = f"SELECT id, number FROM items WHERE number IN {placeholders} ORDER BY number"
    return dict(await db.fetch(sql, parameters))


async def numbers(db: Connection) -> dict[str, int]:
    return dict(await db.fetch(f"SELECT id, number FROM items WHERE {IS_BELIEF}"))


async def count(db: Connection, after: int = 0) -> int:
    """Whatever their status."""
    sql = f"SELECT count(*) FROM items WHERE {IS_BELIEF} AND number > :after"
    return int(await scalar(db, sql, {"after": after}))
