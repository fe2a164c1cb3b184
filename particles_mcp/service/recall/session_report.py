"""One session: what it was told, when and at what cost, and what was learnt from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import day, timestamp
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import SpendReply, shortened, without_blanks
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.core.sources import LOGS
from particles_mcp.domain.core.timeline import TimelineEntry
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import OBSERVED_BY, Status
from particles_mcp.domain.extraction.points import firm_point_of, point_of
from particles_mcp.domain.intake.wrapper import as_text
from particles_mcp.domain.recall.digest import session_name
from particles_mcp.domain.recall.reminders import detail_key, detailed_among, items_among, sessions_among
from particles_mcp.domain.search.passages import without_retired
from particles_mcp.host.files.locations import location
from particles_mcp.host.state.told import Occasion, Telling, recorded_sessions, tellings_of
from particles_mcp.service.core.loading import beliefs_from, load_beliefs
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing, recognise
from particles_mcp.service.search.captions import caption
from particles_mcp.service.search.sessions import chosen_session
from particles_mcp.service.search.show import show
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import evidence, projects, sessions, spending
from particles_mcp.store.facts.sessions import SessionSummary

_BYTES_PER_TOKEN = 4
_PASSAGE_CHARS = 400
_HOOK_SECONDS = 10
"""A prompt is dated at most so long before its hook has answered."""
_PLAIN_CHANGES: dict[str, "Change"] = {
    "STATED": "added",
    "SUPERSEDED": "replaced",
    "RETRACTED": "retired",
    "PROVENANCE_STALE": "set aside",
    "CONTESTED": "contested",
    "REMARKED": "remarked on",
}

Change = Literal["added", "replaced", "retired", "set aside", "contested", "remarked on"]


class ToldItem(TypedDict):
    """A belief or a passage as it stands today. The line that was told may have been shorter."""

    id: str
    type: Literal["belief", "passage"]
    content: str
    origin: str
    """Who said it, when and where, as a clause: "you said it on 2026-05-27 in session 4f1c2a9e-77b0"."""
    status: NotRequired[Status]
    remove: NotRequired[str]
    """The command that removes it, unless it has been retired."""


class Cost(TypedDict):
    bytes: int
    tokens: int
    """An estimate from the bytes."""


class TellingReply(Cost):
    at: str
    occasion: Occasion
    cue: NotRequired[str]
    """The prompt or the call that it was told for, once that has been harvested."""
    agent: NotRequired[str]
    items: list[ToldItem]
    handoffs: list[str]
    """The earlier sessions whose work it summed up."""
    others: int
    """How many of its items this store does not show: purged or forgotten."""


class TaughtReply(ToldItem):
    change: Change
    by: Literal["rules", "agent", "model"]
    undo: NotRequired[str]


class ModelReading(SpendReply):
    dropped: dict[str, int]
    """How many of the model's claims were not kept, by cause."""


class SessionReport(Cost):
    id: str
    project: str
    client: str
    started: str
    caption: str
    is_recorded: bool
    """Whether the hooks' record of what it was told is on this machine. It is kept for 30 days."""
    told: list[TellingReply]
    taught: list[TaughtReply]
    model: NotRequired[ModelReading]


async def known_sessions(memory: Memory, workspace: Workspace | None = None) -> list[str]:
    """Return the ids of a project's sessions, or of all, newest first. Some may not be harvested yet."""
    async with observing(memory, None) as (db, view):
        project = (await recognise(db, workspace))[0] if workspace else None
        overviews = await sessions.overviews(
            db, view._replace(scopes=(project or "",)) if workspace else view
        )
    recorded = recorded_sessions(memory.home, memory.store.handle, workspace.path if workspace else None)
    last = recorded | {each.session: max(each.ended, recorded.get(each.session, 0)) for each in overviews}
    return sorted(filter(None, last), key=lambda session: -last[session])


async def session_report(memory: Memory, typed: str) -> SessionReport:
    """Report on a session. `typed` is its id, or enough of the beginning of that."""
    session = chosen_session(typed, await known_sessions(memory))
    tellings = tellings_of(memory.home, memory.store.handle, session)
    async with observing(memory, None) as (db, view):
        summary = next((each for each in await sessions.overviews(db, view) if each.session == session), None)
        timeline = await sessions.whole(db, view, session)
        told = [await _telling(memory, db, view, telling, timeline) for telling in tellings]
        readings = await spending.readings_of(db, checksum(session))
        by_model = {number for reading in readings for number in reading["transactions"]}
        report = SessionReport(
            id=session,
            project=(await projects.project_names(db)).get(summary.scope, "") if summary else "",
            client=summary.client if summary else tellings[0].client,
            started=timestamp(min(first.at for first in tellings) if not summary else summary.started),
            caption=await caption(db, view, session),
            is_recorded=bool(tellings),
            bytes=(size := sum(telling.size for telling in tellings)),
            tokens=tokens_for(size),
            told=told,
            taught=await _taught(memory, db, view, summary, by_model) if summary else [],
        )
    if readings:
        report["model"] = {
            "calls": sum(reading["calls"] for reading in readings),
            "dollars": round(sum(reading["dollars"] for reading in readings), 6),
            "dropped": dict(sum((Counter(reading["dropped"]) for reading in readings), Counter[str]())),
        }
    return report


def tokens_for(size: int) -> int:
    return -(-size // _BYTES_PER_TOKEN)


def command(memory: Memory, words: str) -> str:
    """Return a command line for this store."""
    handle = memory.store.handle
    return f"particles {words}" + ("" if handle == DEFAULT_STORE else f" --store {handle}")


async def ids_told(memory: Memory, db: Connection, view: View, keys: Sequence[str]) -> list[str]:
    """Return the items that these keys stand for. A line with no id is found by wording its note again."""
    stating = {}
    for above in await evidence.of_items(db, view, detailed_among(keys)):
        rows = await evidence.of_sources(db, view, [above.evidence.source], status=None)
        for belief in (await beliefs_from(memory, db, view, rows)).values():
            points = [point_of(belief, above.uri, is_main, []) for is_main in (True, False)]
            for point in (*points, firm_point_of(belief, above.uri)):
                stating[detail_key(above.evidence.item, as_text(point.detail))] = belief.id
    return items_among(stating.get(key, key) for key in keys)


async def items_of(memory: Memory, db: Connection, view: View, items: Sequence[str]) -> list[ToldItem]:
    """Look up beliefs and passages, in order. Those that were purged or forgotten are left out."""
    found = {belief.id: belief_item(memory, belief) for belief in await load_beliefs(memory, db, view, items)}
    passages = [item for item in items if item not in found]
    inside = await evidence.found_in(db, view, passages)
    for stored in await evidence.of_items(db, view, passages):
        item = stored.evidence.item
        text = without_retired(stored.content, [row for row in inside if row.evidence.passage == item])
        if text and stored.status != "RETRACTED":
            content = shortened(text, _PASSAGE_CHARS)
            found[item] = ToldItem(id=item, type="passage", content=content, origin=_origin(stored))
            found[item]["remove"] = command(memory, f"forget {item}")
    for item in items if memory.engine else ():
        if item not in found and (shared := await _from_engine(memory, item)):
            found[item] = shared
    return [found[item] for item in items if item in found]


async def _from_engine(memory: Memory, item: str) -> ToldItem | None:
    try:
        shown = await show(memory, item)
    except InputError:
        return None
    if shown["type"] != "belief":
        return None
    origin = f"{shown.get('person', 'the team')} shared it on {shown['date']}"
    return _belief_item(memory, item, shown["content"], origin, shown["status"])


def belief_item(memory: Memory, belief: Belief) -> ToldItem:
    return _belief_item(memory, belief.id, belief.content, _origin(belief.lead), belief.status)


def _belief_item(memory: Memory, id: str, content: str, origin: str, status: Status) -> ToldItem:
    item = ToldItem(id=id, type="belief", content=content, origin=origin, status=status)
    if status == "ACTIVE":
        item["remove"] = command(memory, f"retract {id}")
    return item


def _origin(stored: StoredEvidence) -> str:
    said = stored.evidence
    when = f"on {day(said.date)}" + (f" in session {session_name(said.session)}" if said.session else "")
    if stored.source_type == "history":
        return f"it is in the commit {said.session[:10]}"
    if said.author == OBSERVED_BY:
        return f"it was inferred from commands {when}"
    if not (said.cited or stored.source_type in (*LOGS, "assertion")):
        return f"it is in {location(stored.uri)}, line {said.line}"
    if not said.kind:
        return f"{'you' if said.author == 'user' else f'the {said.author}'} said it {when}"
    who = {"user": "you said it", "agent": "an agent stored it", "inferred": "a model inferred it"}
    return f"{f'{stored.person} shared it' if stored.person else who[said.origin]} {when}"


async def _telling(
    memory: Memory, db: Connection, view: View, telling: Telling, timeline: Sequence[TimelineEntry]
) -> TellingReply:
    items = await items_of(memory, db, view, wanted := await ids_told(memory, db, view, telling.keys))
    cues = await sessions.with_text(db, _cues(telling, timeline)[-1:])
    reply = TellingReply(
        at=timestamp(telling.at),
        occasion=telling.occasion,
        bytes=telling.size,
        tokens=tokens_for(telling.size),
        items=items,
        handoffs=sessions_among(telling.keys),
        others=len(wanted) - len(items),
    )
    if cues and cues[0].text:
        reply["cue"] = shortened(_said_in(cues[0]), _PASSAGE_CHARS)
    if telling.agent:
        reply["agent"] = telling.agent
    return reply


def _said_in(entry: TimelineEntry) -> str:
    return entry.text.removeprefix("[tool: ").removesuffix("]") if entry.kind == "call" else entry.text


def _cues(telling: Telling, timeline: Iterable[TimelineEntry]) -> list[TimelineEntry]:
    if telling.call:
        return [entry for entry in timeline if (entry.kind, entry.call) == ("call", telling.call)]
    # A prompt that was off the record is not there, and the one before it must not be taken for it.
    talk = [entry for entry in timeline if entry.kind in ("prompt", "task", "reply") and not entry.agent]
    last = [entry for entry in talk if telling.at - _HOOK_SECONDS <= entry.date <= telling.at][-1:]
    return [entry for entry in last if entry.kind != "reply" and telling.occasion == "prompt"]


async def _taught(
    memory: Memory, db: Connection, view: View, summary: SessionSummary, by_model: set[int]
) -> list[TaughtReply]:
    changes = await sessions.changes_by(db, summary, by_model)
    in_project = view._replace(scopes=(summary.scope,))
    items = [item for _, item, _, _ in changes]
    # Another project may still hold what this one has retired.
    loaded = [
        *await load_beliefs(memory, db, view, items),
        *await load_beliefs(memory, db, in_project, items),
    ]
    beliefs = {belief.id: belief for belief in loaded}
    taught: dict[tuple[str, Change], TaughtReply] = {}
    for number, item, status, is_agents in changes:
        if (belief := beliefs.get(item)) and (change := _PLAIN_CHANGES.get(status)):
            reply = TaughtReply(
                **belief_item(memory, belief),
                change=change,
                by="model" if number in by_model else "agent" if is_agents else "rules",
                undo=_undo(memory, belief, change),
            )
            taught.setdefault((item, change), without_blanks(reply))
    # A remark is only a guess, which says nothing once the same session has retired the belief.
    retired = {item for item, change in taught if change in ("replaced", "retired")}
    return [
        reply for (item, change), reply in taught.items() if change != "remarked on" or item not in retired
    ]


def _undo(memory: Memory, belief: Belief, change: Change) -> str:
    """Return the command that takes a change back, unless it has been overtaken since."""
    if change in ("contested", "remarked on"):
        return command(memory, "review") if {"contested", "revisited"} & set(belief.flags) else ""
    if (change == "added") != (belief.status == "ACTIVE"):
        return ""
    return command(memory, f"{'retract' if change == 'added' else 'restore'} {belief.id}")
