"""The sessions that wait for a model to read them in the background."""

from typing import NamedTuple

from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.store.db.database import Connection


class UnreadSession(NamedTuple):
    session: str
    due: Instant
    attempts: int = 0


async def queue(db: Connection, session: str, due: Instant) -> None:
    """Have a session read at a time."""
    await db.fetch(
        """INSERT INTO unread_sessions VALUES (:session, :due, 0)
           ON CONFLICT (session) DO UPDATE SET due = :due""",
        {"session": session, "due": due},
    )


async def waiting(db: Connection) -> list[UnreadSession]:
    rows = await db.fetch("SELECT session, due, attempts FROM unread_sessions ORDER BY due")
    return list(map(UnreadSession._make, rows))


async def finish(db: Connection, read: UnreadSession) -> None:
    """Take a session off the queue, unless it has been queued again since."""
    sql = "DELETE FROM unread_sessions WHERE session = :session AND due = :due"
    await db.fetch(sql, {"session": read.session, "due": read.due})


async def put_off(db: Connection, unread: UnreadSession) -> None:
    sql = "UPDATE unread_sessions SET due = :due, attempts = :attempts WHERE session = :session"
    await db.fetch(sql, unread._asdict())
