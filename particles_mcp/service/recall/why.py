"""`why`: what the last session here was told and taught, what the next will get, and the reasons."""

from typing import NotRequired, get_args

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core import ids
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace, name_of
from particles_mcp.domain.core.replies import Noted, with_note, without_blanks
from particles_mcp.domain.core.view import Filter
from particles_mcp.domain.intake.admit import admit_field
from particles_mcp.domain.recall.reminders import keys_of_digest, sessions_among
from particles_mcp.domain.text.terms import certain_terms
from particles_mcp.host.clients.hook_clients import CLIENTS
from particles_mcp.host.state import off_record
from particles_mcp.service.core.exclusions import is_excluded
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observe, observe_session, observing
from particles_mcp.service.recall.reasons import Code, NextStart, Reason, reasons_for
from particles_mcp.service.recall.session_report import (
    Cost,
    SessionReport,
    ToldItem,
    command,
    ids_told,
    items_of,
    known_sessions,
    session_report,
    tokens_for,
)
from particles_mcp.service.recall.session_start import starting_digest
from particles_mcp.service.search.literal import MAX_TEXT_CHARS, search
from particles_mcp.service.search.query import Query, query
from particles_mcp.service.search.show import show
from particles_mcp.store.db.lens import in_view
from particles_mcp.store.db.lookup import resolve
from particles_mcp.store.indexes import keywords

_MOST_FOUND, _MOST_EXPLAINED, _CLOSEST = 100_000, 200, 3
_LEAST_SESSION_CHARS = 8
"""A shorter word that happens to begin a session's id is more likely meant as a word."""


class NextSession(Cost):
    """What a session that began now would start with, in its digest and its regions together."""

    client: str
    items: list[ToldItem]
    handoffs: list[str]


class Overview(Noted):
    project: str
    session: NotRequired[SessionReport]
    next: NotRequired[NextSession]
    """Left out for a session of another project."""


class Explained(ToldItem):
    reason: Code
    why: str
    next_step: NotRequired[str]


class Explanations(Noted):
    project: str
    is_stored: bool
    """Whether anything has the id or all the words. If not, the results are only the closest."""
    results: list[Explained]
    total: int
    next_step: NotRequired[str]


async def names_a_session(memory: Memory, text: str) -> bool:
    known = await known_sessions(memory)
    return text in known or (len(text) >= _LEAST_SESSION_CHARS and any(id.startswith(text) for id in known))


async def overview(memory: Memory, workspace: Workspace, directory: str, session: str | None) -> Overview:
    """Report on a session, by default the project's last, and on the next one that starts in `directory`."""
    own = await known_sessions(memory, workspace)
    reply: Overview = {"project": name_of(workspace)}
    if session is not None or own:
        reply["session"] = await session_report(memory, own[0] if session is None else session)
        if reply["session"]["id"] not in own:
            return with_note(reply, _stopped(memory, workspace))
    start = await _next_start(memory, workspace, directory, reply.get("session"))
    async with observing(memory, None) as (db, view):
        items = await items_of(
            memory, db, view, list(dict.fromkeys([*start.listed, *start.reader.projected]))
        )
    reply["next"] = {
        "client": start.session.client,
        "bytes": (size := len(start.digest.encode()) + start.reader.region_bytes),
        "tokens": tokens_for(size),
        "items": items,
        "handoffs": sessions_among(keys_of_digest(start.digest)),
    }
    return with_note(reply, _stopped(memory, workspace))


async def explain(
    memory: Memory, workspace: Workspace, directory: str, text: str, limit: int
) -> Explanations:
    """Say why the next session is or is not told what has this id or these words."""
    text = admit_field("The text", text, MAX_TEXT_CHARS)
    own = await known_sessions(memory, workspace)
    last = await session_report(memory, own[0]) if own else None
    start = await _next_start(memory, workspace, directory, last)
    found, is_stored = await _find(memory, workspace, text)
    told = {*start.listed, *start.reader.projected}
    found.sort(key=lambda item: is_stored and item not in told)
    local = memory.as_owner()
    project, store = (await observe_session(local, workspace)).view, (await observe(local, None)).view
    results = []
    async with memory.store.read() as db:
        reasons = await reasons_for(local, db, start, project, store)
        for item in found[:_MOST_EXPLAINED]:
            view, reason = await reasons.of(item) or (store, None)
            for each in await items_of(memory, db, view, [item]):
                reason = reason or _of_the_team(memory, start, each)
                said = Explained(**each, reason=reason.code, why=reason.sentence, next_step=reason.next_step)
                results.append(without_blanks(said))
    # What is told comes first.
    order = list(get_args(Code))
    results.sort(key=lambda result: order.index(result["reason"]) if is_stored else 0)
    reply = Explanations(
        project=name_of(workspace),
        is_stored=is_stored and bool(results),
        results=results[:limit],
        total=len(results) + len(found[_MOST_EXPLAINED:]),
    )
    if not reply["is_stored"]:
        reply["next_step"] = "To have it told at every start: " + command(memory, 'remember "..."')
    return with_note(reply, _stopped(memory, workspace))


async def _next_start(
    memory: Memory, workspace: Workspace, directory: str, last: SessionReport | None
) -> NextStart:
    """Start a session in thought, in the same client as the last."""
    client = last["client"] if last and last["client"] in CLIENTS else "claude-code"
    session = Session("", client, "", directory, workspace)
    digest, reader = await starting_digest(memory, session)
    async with observing(memory, None) as (db, view):
        return NextStart(session, digest, reader, await ids_told(memory, db, view, keys_of_digest(digest)))


async def _find(memory: Memory, workspace: Workspace, text: str) -> tuple[list[str], bool]:
    """Return what has this id or all these words, and True. Failing that, the closest, and False."""
    async with observing(memory, None) as (db, view):
        if ids.looks_like_id(text):
            try:
                return [await resolve(db, text, ids.BELIEF + ids.PASSAGE)], True
            except InputError:
                if memory.engine:
                    return [(await show(memory, text))["id"]], True
                # Bare digits may be a commit's hash, which is a word like any other.
                if "-" in text:
                    raise
        shared = (
            [each["id"] for each in (await search(memory, None, text, _MOST_EXPLAINED))["results"]]
            if memory.engine
            else []
        )
        lenses = in_view(view, Filter("belief"), status=None), in_view(view, Filter("passage", of="words"))
        terms = certain_terms(text)
        for lens in lenses:
            rows = await keywords.holding_all(db, lens, terms, 2**62, _MOST_FOUND) if terms else []
            if found := list(dict.fromkeys([*(item for _, item, _ in rows), *shared])):
                return found, True
    for place in (workspace, None):
        if closest := (await query(memory, place, Query(text, _CLOSEST)))["results"]:
            return [result["id"] for result in closest], False
    return [], False


def _of_the_team(memory: Memory, start: NextStart, item: ToldItem) -> Reason:
    """Say what can be seen from here of a belief that only the team's engine has."""
    if item["id"] in start.listed:
        return Reason("at_start", "Told at every start, in the team's digest.")
    if item.get("status") != "ACTIVE":
        step = f"To see by whom: {command(memory, 'show ' + item['id'])}"
        return Reason("retired", "Not told: it has been retired in the team's memory.", step)
    return Reason("on_engine", "The team's engine keeps it, and has left it out of this project's digest.")


def _stopped(memory: Memory, workspace: Workspace) -> str:
    """Say that this project is excluded or paused, if it is."""
    if is_excluded(memory.settings, workspace):
        return "This project is in capture.exclude_projects, so its sessions are told none of this."
    paused = off_record.notice(memory.home, workspace)
    return paused and f"{paused}\nMeanwhile sessions are still told things, but nothing is learnt from them."
