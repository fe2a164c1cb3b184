"""The schema in PostgreSQL, made from the same scripts as SQLite's."""

import os
import re

from psycopg import AsyncConnection, errors

from particles_mcp.domain.core.errors import StoreError
from particles_mcp.domain.core.tables import FACTS
from particles_mcp.store.db.database import Connection
from particles_mcp.store.db.migrate import APPLICATION_ID, MIGRATIONS, convert_rows, refuse_newer

NAME = "The team's database"
WRITE_LOCK = f"SELECT pg_advisory_xact_lock({APPLICATION_ID})"

_LEAST_POSTGRESQL = 14
"""The first with CREATE OR REPLACE TRIGGER."""
_IN_ITS_WORDS = {
    r"--.*": "",
    r"CREATE VIRTUAL TABLE[^;]*;": "",
    r" WITHOUT ROWID": "",
    # A purge could not switch them off, and each deleted row would cost a scan of other tables.
    r" REFERENCES \w+( \(\w+\))?": "",
    r"\bINTEGER\b": "BIGINT",
    r"\bREAL\b": "DOUBLE PRECISION",
    r"\bBLOB\b": "BYTEA",
    # Ids and paths are found by ranges of bytes.
    r"\bTEXT\b": 'TEXT COLLATE "C"',
}


async def migrate(db: AsyncConnection, wrapped: Connection) -> None:
    """Migrate in one transaction, so that replicas can start together. `wrapped` is the same connection."""
    if (major := db.info.server_version // 10_000) < _LEAST_POSTGRESQL:
        raise StoreError(
            f"The team's database is PostgreSQL {major}, and Particles needs {_LEAST_POSTGRESQL} or later. "
            "It was left untouched. Upgrade it, or name another in PARTICLES_DATABASE_URL."
        )
    if await _version(db) == len(MIGRATIONS):
        return
    async with db.transaction():
        await db.execute(WRITE_LOCK)
        if not (version := await _version(db)):
            await _prepare(db)
        for script in MIGRATIONS[version:]:
            await db.execute(_translated(_text_of(script)))
            if os.path.exists(own := os.path.join(os.path.dirname(__file__), os.path.basename(script))):
                await db.execute(_text_of(own))
        await convert_rows(wrapped, version)
        for table in FACTS:
            await db.execute(
                f"""CREATE OR REPLACE TRIGGER insert_only BEFORE UPDATE OR DELETE ON {table}
                    EXECUTE FUNCTION refuse_unless_erasing()"""
            )
        await db.execute(f"UPDATE particles_format SET version = {len(MIGRATIONS)}")


async def _version(db: AsyncConnection) -> int:
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    if not (names := [name for (name,) in await (await db.execute(tables)).fetchall()]):
        return 0
    if "particles_format" not in names:
        raise StoreError(
            f"PARTICLES_DATABASE_URL names a database with another program's tables, such as {min(names)}. "
            "It was left untouched. Give Particles a database of its own."
        )
    ((version,),) = await (await db.execute("SELECT version FROM particles_format")).fetchall()
    refuse_newer(version, NAME)
    return int(version)


async def _prepare(db: AsyncConnection) -> None:
    try:
        await db.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except (errors.InsufficientPrivilege, errors.FeatureNotSupported, errors.UndefinedFile) as error:
        raise StoreError(
            "The team's database lacks pgvector. Install it, and as a superuser run: CREATE EXTENSION vector"
        ) from error
    facts = """SELECT string_to_array(extversion, '.')::int[] >= '{0,8}' AND getdatabaseencoding() = 'UTF8'
               FROM pg_extension WHERE extname = 'vector'"""
    if await (await db.execute(facts)).fetchall() != [(True,)]:
        raise StoreError("The team's database must have the encoding UTF8, and pgvector 0.8 or later.")
    await db.execute("CREATE TABLE particles_format AS SELECT 0 AS version")


def _translated(script: str) -> str:
    for pattern, replacement in _IN_ITS_WORDS.items():
        script = re.sub(pattern, replacement, script)
    return script


def _text_of(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()
