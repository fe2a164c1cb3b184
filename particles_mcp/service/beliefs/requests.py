"""An agent's change to a belief of the user's, which goes through when a newer turn of theirs bears on it.

The agent is a better judge of what they meant than we are. We only check that they spoke of that belief.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.ids import fold
from particles_mcp.domain.core.lifecycle import yields_to_a_turn
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import CHANGE_OF_MIND, Instant
from particles_mcp.domain.extraction.lasting import own_paragraphs
from particles_mcp.domain.remarks import judging
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.host.state.spool import Spool
from particles_mcp.service.beliefs.bearings import last_word_on, touched_by, was_rewound
from particles_mcp.service.beliefs.retiring import retire
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing, scopes_seen_by
from particles_mcp.store.db.database import Connection, Transaction
from particles_mcp.store.facts import events, evidence, inconsistencies
from particles_mcp.store.indexes import hearing

_RECENT_TURNS = 10
"""A mere mention that is further back is not what the agent acts on."""
_TURNS_FOR_THE_UNNAMED = 2


class Request(NamedTuple):
    """An agent's wish to retire a belief in its project."""

    belief: str
    successor: str | None
    scope: str
    at: Instant
    person: str = ""
    since: Instant = 0
    """Earlier turns have been tried already."""
    may_be_unnamed: bool = True
    """Whether a turn that names no belief, such as "forget that rule", could mean it."""
    is_implied: bool = False
    """Whether the agent only asserted something else, and it was we who found the two in conflict."""


class _Turn(NamedTuple):
    date: Instant
    text: str


async def grant_requests(
    memory: Memory, only: str | None = None, workspace: Workspace | None = None, since: Instant = 0
) -> list[str]:
    """Close agents' conflicts, of one belief or all, where the user has spoken. Return what was retired."""
    memory = memory.as_owner()
    async with observing(memory, None) as (db, view):
        if not (conflicts := await inconsistencies.open_in(db, view, [only] if only else None)):
            return []
        openers = await inconsistencies.openers(db, conflicts)
        challengers = [conflict.challenger for conflict in conflicts if conflict.challenger]
        asserters = {
            stored.evidence.item: stored.person
            for stored in await evidence.asserted_by_agents(db, view, challengers)
        }
    retired = []
    for conflict in conflicts:
        at, actor, person = openers[conflict.id]
        request = Request(conflict.belief, conflict.challenger, conflict.scope, at, person, since)
        if actor != "agent":
            if conflict.challenger not in asserters:
                continue
            request = request._replace(
                person=asserters[conflict.challenger], may_be_unnamed=False, is_implied=True
            )
        if await grant(memory, request, workspace):
            retired.append(conflict.belief)
    return retired


async def grant(memory: Memory, request: Request, workspace: Workspace | None) -> bool:
    """Retire the belief if the user has spoken of it since. In a `workspace`, they may have only just."""
    # The spool comes first, since a harvest moves its turns to the store.
    spooled = _spooled(memory, workspace) if workspace and not request.person else []
    async with observing(memory, None) as (db, view):
        view = view._replace(scopes=scopes_seen_by(request.scope), person=request.person)
        sides = await load_beliefs(memory, db, view, [request.belief, request.successor or request.belief])
        if not (
            _may_go(sides, request) and await _user_has_spoken(memory, db, view, request, sides, spooled)
        ):
            return False
    async with memory.store.write("user", CHANGE_OF_MIND) as tx:
        now = await load_beliefs(memory, tx.db, view._replace(tx=tx.number), [side.id for side in sides])
        if is_unchanged := _may_go(now, request) and last_word_on(now[0]) == last_word_on(sides[0]):
            await retire_for_user(tx, now[0], request.successor)
    return is_unchanged


async def retire_for_user(tx: Transaction, belief: Belief, successor: str | None) -> None:
    """The reason does not quote them, since others may see the belief and not their prompt."""
    reason = f"The user changed their mind. To undo this: particles restore {ids.receipt_of(tx.number)}"
    await retire(tx, (stored.id for stored in belief.standing), reason, successor)


def _may_go(sides: Sequence[Belief], request: Request) -> bool:
    stand = [side.status for side in sides] == ["ACTIVE", "ACTIVE"]
    return stand and yields_to_a_turn(sides[0], request.scope, request.person)


async def _user_has_spoken(
    memory: Memory,
    db: Connection,
    view: View,
    request: Request,
    sides: Sequence[Belief],
    spooled: list[_Turn],
) -> bool:
    old, new = sides
    if any(_agrees(remark.words, old, new, request) for remark in old.marks.remarks):
        return True
    turns = {
        *spooled,
        *await _stored(db, view, request, request.at),
        *await _stored(db, view, request, math.inf),
    }
    newer = sorted((turn for turn in turns if turn.date > last_word_on(old)), reverse=True)
    if any(_is_quoted(turn.text, old, new) for turn in newer):
        return True
    recent = [turn for turn in newer if turn.date <= request.at][:_RECENT_TURNS]
    for back, turn in enumerate(recent):
        if turn.date < request.since or not _agrees(turn.text, old, new, request):
            continue
        remarks = judging.remarks_in(turn.text)
        touched = await touched_by(memory, db, view, remarks, turn.date)
        own = next((found.bearing for found in touched if found.belief.id == old.id), None)
        if own and own.is_named and (own.may_change or not request.is_implied):
            return True
        is_unnamed = not any(found.bearing.about >= judging.SURELY_ABOUT for found in touched)
        may_be_meant = is_unnamed and request.may_be_unnamed and back < _TURNS_FOR_THE_UNNAMED
        if (own and own.may_change) or (may_be_meant and any(map(judging.takes_something_back, remarks))):
            # "That rule" is one rule, so it cannot be used to retire them all.
            return not await events.happened_since(db, view, CHANGE_OF_MIND, turn.date)
    return False


def _is_quoted(turn: str, old: Belief, new: Belief) -> bool:
    """Whether the agent quoted this turn for the new value. Such a turn need not name the subject."""
    added = set(terms_of(new.content)) - set(terms_of(old.content))
    values = {term for term in added if not term.isalpha()} or added
    quotes = (stored.evidence.quote for stored in new.standing if stored.evidence.origin == "agent")
    typed = fold(" ".join(own_paragraphs(turn)))
    return bool(values) and any(values <= set(terms_of(quote)) and fold(quote) in typed for quote in quotes)


def _agrees(words: str, old: Belief, new: Belief, request: Request) -> bool:
    """Whether the user's words give no other number than the agent's, and some of an implied change."""
    said, added = (set(terms_of(text)) - set(terms_of(old.content)) for text in (words, new.content))
    theirs, agents = ({term for term in terms if term[0].isdigit()} for terms in (said, added))
    if theirs and agents:
        return not theirs.isdisjoint(agents)
    return not (request.is_implied and added and said.isdisjoint(added))


async def _stored(db: Connection, view: View, request: Request, until: Instant) -> list[_Turn]:
    own = view._replace(scopes=(request.scope,))
    turns = await evidence.of_items(db, own, await hearing.last_turns(db, own, until, _RECENT_TURNS))
    return [
        _Turn(turn.evidence.date, await evidence.whole_turn(db, own, turn.evidence.item))
        for turn in turns
        if turn.person == request.person and not await was_rewound(db, turn)
    ]


def _spooled(memory: Memory, workspace: Workspace) -> list[_Turn]:
    spool = Spool(memory.home, memory.store.handle)
    return [
        _Turn(turn.date or 0, turn.text)
        for captured in map(spool.read, spool.waiting())
        if captured and captured.session.workspace.path == workspace.path
        for turn in captured.turns
        if turn.role == "user"
    ]
