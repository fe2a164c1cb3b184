"""Having a model read a session: what it is shown besides the talk, and who answers."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Literal

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day
from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.replies import shortened
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.core.view import Filter, View
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.llm.calls import Route, route_through, routes_of
from particles_mcp.host.state import notices
from particles_mcp.models.prompts import LEARN
from particles_mcp.service.core.candidates import retrieve
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.model_run import ModelRun
from particles_mcp.service.core.observer import observing, scopes_seen_by
from particles_mcp.service.enrichment.learnt import Learnt, Shown
from particles_mcp.service.enrichment.proposing import ExtractionCounts
from particles_mcp.service.enrichment.session_parts import SessionPart
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence, model_proposals, projects, sessions

MEMORY_BYTES = 3_500
"""For the beliefs that the model is shown, besides our guesses."""
_BELIEF_CHARS, _PROMPT_CHARS = 240, 600
_PER_PROMPT, _DEPTH, _MOST_SAID = 4, 10, 60


def reader_of(settings: Settings, client: str) -> Route | None:
    """Return the model that config names or else, if learning is on, that of the session's own client."""
    named = routes_of(settings.llm).get("learning")
    return named or (route_through(settings.llm, client) if settings.learning.enabled else None)


def trouble_key(memory: Memory, route: Route | None) -> str:
    """Return the key of the notice that says why this reader, or with None any, does not work."""
    return f"learning {memory.store.handle} {route.provider if route else ''}"


async def read_parts(run: ModelRun, parts: Sequence[SessionPart], counts: ExtractionCounts) -> None:
    """Read parts in turn, since each may change what the one before has taught."""
    out_of_reach: dict[Route | None, str] = {}

    async def read(part: SessionPart) -> None:
        if (route := reader_of(run.memory.settings, part.client)) not in out_of_reach:
            await read_part(run, part, counts)
        # One client's logout or limit says nothing about another's.
        if run.stopped:
            out_of_reach[route], run.stopped = run.stopped, ""

    await run.each("Reading sessions with the model", parts, read, in_order=True)
    run.stopped = run.stopped or " ".join(dict.fromkeys(out_of_reach.values()))


async def read_part(
    run: ModelRun, part: SessionPart, counts: ExtractionCounts
) -> Literal["read", "failed", "held up"]:
    """Have the model read a part, and keep what the session bears out. Only a failure counts against it."""
    memory = run.memory
    if not (route := reader_of(memory.settings, part.client)):
        return "failed"
    async with observing(memory, None) as (db, view):
        view = view._replace(scopes=scopes_seen_by(part.scope))
        shown = await _shown(memory, db, view, part)
        so_far = await sessions.models_handoff(db, view, part.session)
        data: Json = {
            "project": (await projects.project_names(db)).get(part.scope, ""),
            "date": day(part.turns[-1].date),
            "memory": [
                _listed(name, belief, name in shown.guesses) for name, belief in shown.beliefs.items()
            ],
            **({"handoff_so_far": so_far} if so_far else {}),
            **part.as_data(),
        }
    learnt = Learnt(memory, part, shown, route.model, counts)
    spent, dropped = run.usage(), Counter(counts["dropped"])
    if answer := await run.ask(LEARN, data, route):
        await learnt.keep(answer, data)
        notices.withdraw(memory.home, trouble_key(memory, route))
    if calls := run.usage()["calls"] - spent["calls"]:
        reading = {
            # A purge of the session leaves this record, which must not name it.
            "session": checksum(part.session),
            "calls": calls,
            "dollars": round(run.usage()["dollars"] - spent["dollars"], 6),
            "dropped": Counter(counts["dropped"]) - dropped,
            "transactions": learnt.transactions,
        }
        run.readings.append(reading)
    # An outage is not the session's fault.
    if run.stopped and not calls:
        return "held up"
    async with memory.store.locked() as db:
        await model_proposals.note_attempt(db, part.unread, is_read=bool(answer))
    return "read" if answer else "failed"


def _listed(name: str, belief: Belief, is_guess: bool) -> Json:
    standing = {"guess": True} if is_guess else {"date": day(belief.date)}
    return {"id": name, "text": shortened(belief.content, _BELIEF_CHARS), **standing}


async def _shown(memory: Memory, db: Connection, view: View, part: SessionPart) -> Shown:
    """Choose our guesses from these turns, and the beliefs that the turns may bear on."""
    found = await evidence.found_in(db, view, part.unread)
    guesses = list(
        dict.fromkeys(
            row.evidence.item for row in found if row.status == "ACTIVE" and row.evidence.origin == "user"
        )
    )
    # Only the model knows that "we are on bun now" is about npm, so what the user said goes in unasked.
    said = await model_proposals.said_by_user(db, view, _MOST_SAID)
    others = _in_turns([await _related(memory, db, view, part), said])
    room, chosen = MEMORY_BYTES, []
    for belief in await load_beliefs(memory, db, view, list(dict.fromkeys([*guesses, *others]))):
        room -= 0 if belief.id in guesses else len(str(_listed("m00", belief, False)).encode())
        if room >= 0 and belief.status == "ACTIVE":
            chosen.append(belief)
    beliefs = {f"m{number}": belief for number, belief in enumerate(chosen, 1)}
    return Shown(view, beliefs, {name for name, belief in beliefs.items() if belief.id in guesses})


async def _related(memory: Memory, db: Connection, view: View, part: SessionPart) -> list[str]:
    """Return the nearest belief to each prompt and to the last reply, then the second nearest, and so on."""
    embedder = memory.embedder
    if embedder and await embedder.unavailable(may_wait=False):
        embedder = None
    nearest = []
    for turn in [*(turn for turn in part.turns[:-1] if turn.speaker == "user"), part.turns[-1]]:
        found = await retrieve(
            memory, db, view, turn.text[:_PROMPT_CHARS], Filter("belief"), embedder, _DEPTH
        )
        best = sorted(found.matches, key=lambda match: (-match.strength, match.candidate.id))[:_PER_PROMPT]
        nearest.append([match.candidate.id for match in best])
    return _in_turns(nearest)


def _in_turns(rankings: Sequence[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*rankings)))))
