"""What a store can say about its own soundness."""

from particles_mcp.domain.facts import TABLES
from particles_mcp.store import derived, schema
from particles_mcp.store.database import Connection, scalar
from particles_mcp.store.library import sqlite
from particles_mcp.store.store_file import DamageError


async def items_without_vector(db: Connection, model: str) -> int:
    sql = """SELECT count(*) FROM items WHERE number > coalesce((
                 SELECT max(item) FROM vector_signs
                 WHERE model = (SELECT id FROM vector_models WHERE name = :model)), 0)"""
    return int(await scalar(db, sql, {"model": model}))


async def damage(db: Connection) -> str:
    """The first thing that is wrong anywhere in the file, or nothing."""
    return await _complaint(db, "PRAGMA integrity_check(1)")


async def damage_to_facts(db: Connection) -> str:
    """The same, for all that cannot be made again."""
    absent = [part.name for part in await schema.missing(db) if part.type == "table"]
    if lost := [table for table in absent if table not in derived.TABLES]:
        return f"the table {lost[0]} is missing"
    tables = [
        part.name for part in schema.parts() if part.type == "table" and part.name not in derived.TABLES
    ]
    # The check of sqlite_master covers the list of free pages, which a rebuild would write to.
    for table in ("sqlite_master", *tables):
        if problem := await _complaint(db, f"PRAGMA integrity_check({table})"):
            return f"{problem} (in {table})"
    return ""


async def dangling_references(db: Connection) -> list[tuple[str, str, int]]:
    """A table, the table that it refers to, and how many of its rows refer to nothing there."""
    found = []
    for name, table in TABLES.items():
        for column, field in ((column, field) for column, field in table.fields.items() if field.refers_to):
            sql = f"""SELECT count(*) FROM {name} t WHERE t.{column} IS NOT NULL
                      AND NOT EXISTS (SELECT 1 FROM {field.refers_to} WHERE id = t.{column})"""
            if count := await scalar(db, sql):
                found.append((name, field.refers_to, count))
    return found


async def damage_to_keywords(db: Connection) -> str:
    """Compares FTS5's index with the terms that it was given. It only reads, but needs the write lock."""
    return await _complaint(db, "INSERT INTO keywords (keywords, rank) VALUES ('integrity-check', 1)")


async def engine(db: Connection) -> str:
    if db.dialect != "sqlite":
        sql = (
            "SELECT current_setting('server_version'), extversion FROM pg_extension WHERE extname = 'vector'"
        )
        return "PostgreSQL {}, vectors indexed by pgvector {}".format(*(await db.fetch(sql))[0])
    scan = "sqlite-vec" if await db.load_vector_extension() else "numpy (this SQLite cannot load sqlite-vec)"
    journal = await scalar(db, "PRAGMA journal_mode")
    return f"SQLite {sqlite.sqlite_version}, {journal} journal, vectors scanned by {scan}"


async def _complaint(db: Connection, check: str) -> str:
    """PostgreSQL looks after its own files."""
    if db.dialect != "sqlite":
        return ""
    try:
        said = await scalar(db, check) or "ok"
    except DamageError as error:
        said = error.problem
    return "" if said == "ok" else said.removeprefix("*** in database main ***\n").partition("\n")[0]
