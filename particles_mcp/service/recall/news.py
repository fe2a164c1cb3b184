"""The news for a receipt: what was remembered, replaced or retired in a project, and new conflicts.

It is read from the store as it is shown, so no text waits anywhere, and what was undone meanwhile is no news.
"""

from collections.abc import Mapping
from typing import TypedDict

from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace
from particles_mcp.domain.core.vocabulary import DAY
from particles_mcp.domain.text.phrases import counted, quoted
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing
from particles_mcp.store.db.database import number_at
from particles_mcp.store.facts import inconsistencies
from particles_mcp.store.whole import news
from particles_mcp.store.whole.news import Retired, Stated

_SOURCES = {"agent": " from the agent", "model": " from a past session"}
_STALE_BOOKMARK = number_at(3_600)
"""With no news a bookmark moves only this often, which spares most hooks a write."""


class Piece(TypedDict):
    said: str
    step: str
    """The words before the commands."""
    commands: list[str]
    """With none, the receipt names the command that tells the rest."""


class NewsReply(TypedDict):
    pieces: list[Piece]
    sessions: list[str]
    """Those in which the new beliefs were said."""
    bookmarks: dict[str, int]
    """Those that have moved."""


async def news_for(memory: Memory, workspace: Workspace, bookmarks: Mapping[str, int]) -> NewsReply:
    """Return what is new since the project's bookmark, which is a transaction, or else in the last day."""
    async with observing(memory.as_owner(), workspace) as (db, view):
        if not (project := min(set(view.scopes or ()) - {GLOBAL, UNBOUND}, default="")):
            return {"pieces": [], "sessions": [], "bookmarks": {}}
        since = bookmarks.get(project, number_at(view.now - DAY))
        stated = await news.stated(db, view, project, since)
        retired = await news.retired(db, view, project, since)
        opened = await news.conflicts_opened(db, since)
        waiting = {conflict.id for conflict in await inconsistencies.open_in(db, view)} if opened else set()
    active = {belief.id: belief for belief in stated if belief.status == "ACTIVE"}
    successors = {belief.successor for belief in retired}
    pieces = [
        *_retired(retired, active),
        *_remembered([belief for belief in active.values() if belief.id not in successors]),
    ]
    if proposed := len(stated) - len(active):
        pieces.append(_for_review(counted(proposed, "proposed belief waits", "proposed beliefs wait")))
    if opened & waiting:
        pieces.append(_for_review(counted(len(waiting), "conflict waits", "conflicts wait")))
    has_moved = opened or pieces or view.tx - since > _STALE_BOOKMARK
    sessions = sorted({belief.session for belief in stated} - {""})
    return {"pieces": pieces, "sessions": sessions, "bookmarks": {project: view.tx} if has_moved else {}}


def _remembered(beliefs: list[Stated]) -> list[Piece]:
    if len(beliefs) != 1:
        return _count("remembered", len(beliefs))
    said = f"remembered {quoted(beliefs[0].content)}{_SOURCES.get(beliefs[0].actor, '')}"
    return [Piece(said=said, step="Undo", commands=[f"retract {beliefs[0].id}"])]


def _retired(beliefs: list[Retired], new: Mapping[str, Stated]) -> list[Piece]:
    if len(beliefs) != 1:
        replaced = sum(bool(belief.successor) for belief in beliefs)
        return [*_count("replaced", replaced), *_count("retired", len(beliefs) - replaced)]
    old, content, successor, successor_content = beliefs[0]
    said = f"retired {quoted(content)}"
    if successor_content:
        said = f"replaced {quoted(content, successor_content)} with {quoted(successor_content, content)}"
    # A successor that stood before is not part of this change.
    commands = [f"restore {old}", *([f"retract {successor}"] if successor in new else [])]
    return [Piece(said=said, step="Undo", commands=commands)]


def _count(verb: str, number: int) -> list[Piece]:
    said = f"{verb} {counted(number, 'belief')}"
    return [Piece(said=said, step="More", commands=[])] if number else []


def _for_review(said: str) -> Piece:
    return Piece(said=said, step="Decide", commands=["review"])
