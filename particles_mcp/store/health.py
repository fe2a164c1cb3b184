"""What a store can say about itself, without reading any of its text."""

from particles_mcp.store.database import Connection, scalar
from particles_mcp.store.library import sqlite


async def items_without_vector(db: Connection, model: str) -> int:
    sql = """SELECT coalesce((SELECT max(number) FROM items), 0) - coalesce((
                 SELECT max(item) FROM vector_signs
                 WHERE model = (SELECT id FROM vector_models WHERE name = :model)), 0)"""
    return int(await scalar(db, sql, {"model": model}))


async def damage(db: Connection) -> list[str]:
    return [problem for (problem,) in await db.fetch("PRAGMA quick_check(5)") if problem != "ok"]


async def engine(db: Connection) -> str:
    scan = "sqlite-vec" if await db.load_vector_extension() else "numpy (this SQLite cannot load sqlite-vec)"
    journal = await scalar(db, "PRAGMA journal_mode")
    return f"SQLite {sqlite.sqlite_version}, {journal} journal, vectors scanned by {scan}"
