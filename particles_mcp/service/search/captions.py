"""Captions, made from a session's timeline each time, so that they are never behind it."""

from particles_mcp.domain.core.view import View
from particles_mcp.domain.recall.captions import Round, caption_of, rounds_of
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import sessions

_RECENT_ENTRIES = 400


async def last_rounds(db: Connection, view: View, session: str) -> list[Round]:
    """Return a session's last rounds. One that was rewound stays if it changed files, as those may stay."""
    rounds = rounds_of(await sessions.last_work(db, view, session, _RECENT_ENTRIES))
    undone = await sessions.rewound(db, session)
    return [done for done in rounds if done.edits or not (done.prompt and done.prompt.passage in undone)]


async def caption(db: Connection, view: View, session: str) -> str:
    return caption_of(await sessions.first_ask(db, view, session), await last_rounds(db, view, session))
