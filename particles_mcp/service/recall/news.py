"""The news for a receipt: what was remembered, replaced or retired in a project, and new conflicts.

It is read from the store as it is shown, so no text waits anywhere, and what was undone meanwhile is no news.
"""

from collections.abc import Mapping
from typing import TypedDict

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND, DAY
from particles_mcp.domain.text.phrases import counted, quoted
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing
from particles_mcp.store.db.database import number_at
from particles_mcp.store.whole import news
from particles_mcp.store.whole.news import Retired, Stated

_SOURCES = {"agent": " from the agent", "model": " from a past session"}
_SINGLE_ACTS = (CHANGE_OF_MIND, "assert", "retract", "supersede")
"""Each changes one belief, so its receipt undoes no more than the news names."""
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
        if not (stated or retired or opened):
            moved = {project: view.tx} if view.tx - since > _STALE_BOOKMARK else {}
            return {"pieces": [], "sessions": [], "bookmarks": moved}
        # Imported here because most starts have no news.
        from particles_mcp.store.facts import evidence, inconsistencies

        waiting = {conflict.id for conflict in await inconsistencies.open_in(db, view)} if opened else set()
        active = {belief.id: belief for belief in stated if belief.status == "ACTIVE"}
        successors = {belief.successor for belief in retired}
        added = [belief for belief in active.values() if belief.id not in successors]
        named = [*(belief.id for belief in added[:1]), *(belief.successor for belief in retired[:1])]
        ours = [belief for belief in named if belief]
        known = await evidence.of_items(db, view._replace(scopes=None), ours) if ours else []
    shared = {
        stored.evidence.item
        for stored in known
        if stored.evidence.scope != project and stored.status == "ACTIVE"
    }
    pieces = [*_retired(retired, active, shared), *_remembered(added, shared)]
    if proposed := len(stated) - len(active):
        pieces.append(_for_review(counted(proposed, "proposed belief waits", "proposed beliefs wait")))
    if opened & waiting:
        pieces.append(_for_review(counted(len(waiting), "conflict waits", "conflicts wait")))
    sessions = sorted({belief.session for belief in stated} - {""})
    return {"pieces": pieces, "sessions": sessions, "bookmarks": {project: view.tx}}


def _retraction(belief: str, shared: set[str]) -> str:
    """`shared` are the beliefs that other projects hold too, which an undo must leave to them."""
    return f"retract {belief}{' --here' * (belief in shared)}"


def _remembered(beliefs: list[Stated], shared: set[str]) -> list[Piece]:
    if len(beliefs) != 1:
        return _count("remembered", len(beliefs))
    said = f"remembered {quoted(beliefs[0].content)}{_SOURCES.get(beliefs[0].actor, '')}"
    return [Piece(said=said, step="Undo", commands=[_retraction(beliefs[0].id, shared)])]


def _retired(beliefs: list[Retired], new: Mapping[str, Stated], shared: set[str]) -> list[Piece]:
    if len(beliefs) != 1:
        replaced = sum(bool(belief.successor) for belief in beliefs)
        return [*_count("replaced", replaced), *_count("retired", len(beliefs) - replaced)]
    old, content, successor, successor_content, tx, action = beliefs[0]
    said = f"retired {quoted(content)}"
    if successor_content:
        said = f"replaced {quoted(content, successor_content)} with {quoted(successor_content, content)}"
    is_single = action in _SINGLE_ACTS
    commands = [f"restore {ids.receipt_of(tx) if is_single else old}"]
    # A successor that stood before is not part of this change.
    if successor and successor in new and not (is_single and new[successor].tx == tx):
        commands.append(_retraction(successor, shared))
    return [Piece(said=said, step="Undo", commands=commands)]


def _count(verb: str, number: int) -> list[Piece]:
    said = f"{verb} {counted(number, 'belief')}"
    return [Piece(said=said, step="More", commands=[])] if number else []


def _for_review(said: str) -> Piece:
    return Piece(said=said, step="Decide", commands=["review"])
