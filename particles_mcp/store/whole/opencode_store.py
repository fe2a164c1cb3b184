"""Reading OpenCode's database where it lies. It may be large, and OpenCode may be writing to it."""

import json
import os
from contextlib import closing
from typing import Any

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.store.db.library import sqlite

_FAMILY = """WITH RECURSIVE family(id) AS (
    SELECT :session UNION SELECT s.id FROM session s JOIN family ON s.parent_id = family.id)"""
# A fork begins with copies of older messages, which are read where they were said.
_MESSAGES = """family JOIN session s ON s.id = family.id
    JOIN message m ON m.session_id = s.id AND m.time_created >= s.time_created"""


def sessions(database: str) -> list[str]:
    """Return the ids of the sessions that are not a subagent's, the last changed first."""
    sql = "SELECT id FROM session WHERE parent_id IS NULL ORDER BY time_updated DESC"
    return [id for (id,) in _rows(database, sql)]


def session(database: str, id: str) -> Json:
    sql = "SELECT directory, permission, time_created FROM session WHERE id = :session"
    for directory, permission, created in _rows(database, sql, id):
        return {"id": id, "directory": directory, "permission": _parsed(permission), "created": created}
    raise InputError(f"{database} no longer has the session {id}.")


def last_change(database: str, id: str) -> int:
    """Return when a message of a session or of its subagents last changed, in milliseconds, or 0."""
    return _rows(database, f"{_FAMILY} SELECT MAX(m.time_updated) FROM {_MESSAGES}", id)[0][0] or 0


def messages(database: str, id: str, since: int = 0) -> list[Json]:
    """Return the messages of a session and of its subagents, oldest first, each with its `parts`.

    Those that were made before `since`, in milliseconds, and have not changed after it, are left out.
    """
    sql = f"""{_FAMILY} SELECT m.id, s.id, m.time_created, m.data, p.id, p.time_created, p.data
              FROM {_MESSAGES} JOIN part p ON p.message_id = m.id
              WHERE m.time_created >= :since OR m.time_updated > :since ORDER BY m.time_created, m.id, p.id"""
    found: dict[str, Json] = {}
    for message, owner, sent, data, part, created, content in _rows(database, sql, id, since):
        if message not in found:
            found[message] = _object(data) | {"id": message, "session": owner, "created": sent, "parts": []}
        found[message]["parts"].append(_object(content) | {"id": part, "created": created})
    return list(found.values())


def _rows(database: str, sql: str, session: str = "", since: int = 0) -> list[Any]:
    # Without a log nobody has it open, and `mode=ro` would leave one behind.
    mode = "mode=ro" if os.path.exists(f"{os.path.realpath(database)}-wal") else "immutable=1"
    escaped = "".join(f"%{byte:02X}" for byte in os.fsencode(os.path.abspath(database)))
    try:
        with closing(sqlite.connect(f"file:{escaped}?{mode}", uri=True)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            return db.execute(sql, {"session": session, "since": since}).fetchall()
    except sqlite.Error as error:
        raise InputError(
            f"{database} cannot be read as OpenCode's database: {error}. Check that OpenCode can open it."
        ) from error


def _object(text: str) -> Json:
    return value if isinstance(value := _parsed(text), dict) else {}


def _parsed(text: str | None) -> object:
    try:
        return json.loads(text or "null")
    except (ValueError, RecursionError):
        return None
