"""The pages. Each asks the service, and hands the reply to its template."""

import os
from contextlib import suppress
from typing import get_args

from starlette.responses import RedirectResponse, Response

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.dates import timestamp
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.vocabulary import DAY, Flag, Kind, Status
from particles_mcp.host.repository.workspace import identify
from particles_mcp.service.recall.session_report import known_sessions, session_report
from particles_mcp.service.review.changes import recent_changes
from particles_mcp.service.review.findings import Queue, review_queue
from particles_mcp.service.review.listing import Listing, list_beliefs
from particles_mcp.service.review.overview import next_digest, read_overview
from particles_mcp.service.review.reach import reach_of
from particles_mcp.service.search.neighbourhood import Around, graph_view
from particles_mcp.service.search.query import Query, query
from particles_mcp.service.search.sessions import list_sessions
from particles_mcp.service.search.show import as_seen_from, show
from particles_mcp.service.search.source_lines import Spot, excerpt
from particles_mcp.service.search.status import waiting_work
from particles_mcp.web.graph_layout import laid_out
from particles_mcp.web.visit import Visit

_PAGE = 40
_RULINGS_TRIED = 10


async def overview(visit: Visit) -> Response:
    reader = visit.project or next(iter(visit.projects), None)
    workspace = reader.workspace if reader else identify(os.getcwd())
    return visit.page(
        "overview.html",
        **await read_overview(visit.memory, visit.workspace, visit.as_of),
        work=await waiting_work(visit.memory),
        reader=reader,
        digest=None if visit.as_of else await next_digest(visit.memory, workspace),
    )


async def beliefs(visit: Visit) -> Response:
    kind = visit.chosen("kind", get_args(Kind))
    subject = visit.asked("subject")
    offset = visit.number("offset") or 0
    if question := visit.asked("q"):
        if number := ids.transaction_in(question):
            return RedirectResponse(visit.url("/changes", before=number + 1))
        # What looks like an id may be a commit's hash, which is searched for as any word is.
        with suppress(InputError):
            found = await show(visit.memory, question, visit.as_of)
            return RedirectResponse(visit.url(f"/beliefs/{found['id']}"))
        asked = Query(question, _PAGE, kind=kind, subject=subject, as_of=visit.as_of)
        reply = await query(visit.memory, visit.workspace, asked)
    else:
        status = visit.chosen("status", (*get_args(Status), "all"))
        flag = visit.chosen("flag", get_args(Flag))
        listing = Listing(status or "ACTIVE", kind, subject, flag, _PAGE, offset, visit.as_of)
        reply = await list_beliefs(visit.memory, visit.workspace, listing)
    return visit.page(
        "beliefs.html", reply=reply, question=question, offset=offset, size=_PAGE, kinds=get_args(Kind)
    )


async def belief(visit: Visit) -> Response:
    shown = await show(visit.memory, visit.request.path_params["id"], visit.as_of)
    match shown["type"]:
        case "passage":
            return RedirectResponse(
                visit.url(f"/sources/{shown['source']['id']}", item=shown["id"]) + "#quote"
            )
        case "source":
            return RedirectResponse(visit.url(f"/sources/{shown['id']}"))
        case "INCONSISTENCY":
            return RedirectResponse(visit.url(f"/beliefs/{shown['ids'][0]}"))
    own = visit.workspace and await as_seen_from(visit.memory, visit.workspace, shown["id"], visit.as_of)
    shown, workspace = (own, visit.workspace) if own else (shown, None)
    spot = Spot(shown["source"]["id"], shown["id"], as_of=visit.as_of)
    rivals = [await show(visit.memory, item, visit.as_of) for item in shown.get("contested_by", ())]
    return visit.page(
        "belief.html",
        belief=shown,
        is_foreign=visit.workspace and not own,
        reach=await reach_of(visit.memory, visit.workspace, [shown["id"]]),
        rulings=await recent_changes(
            visit.memory, workspace, visit.as_of, _PAGE, about=shown["id"], only_rulings=True
        ),
        excerpt=await excerpt(visit.memory, spot, 3, 5),
        rivals=[rival for rival in rivals if rival["type"] == "belief"],
    )


async def source(visit: Visit) -> Response:
    spot = Spot(visit.request.path_params["id"], visit.asked("item"), visit.number("line"), visit.as_of)
    return visit.page("source.html", excerpt=await excerpt(visit.memory, spot, 30, 90))


async def review(visit: Visit) -> Response:
    memory, queue = visit.memory, visit.chosen("queue", get_args(Queue))
    reply = await review_queue(memory, visit.workspace, queue, visit.as_of)
    rulings = await recent_changes(memory, visit.workspace, None, _RULINGS_TRIED, only_rulings=True)
    # A stray key must not undo what the user has long forgotten.
    since = timestamp(memory.store.clock() - DAY)
    return visit.page(
        "review.html",
        **reply,
        reaches=[await reach_of(memory, visit.workspace, finding["ids"]) for finding in reply["findings"]],
        last=next((ruling for ruling in rulings if ruling.receipt and ruling.at > since), None),
    )


async def changes(visit: Visit) -> Response:
    before = visit.number("before", 2**62)
    found = await recent_changes(visit.memory, visit.workspace, visit.as_of, _PAGE + 1, before=before)
    return visit.page("changes.html", changes=found[:_PAGE], has_older=len(found) > _PAGE)


async def sessions(visit: Visit) -> Response:
    offset = visit.number("offset") or 0
    known = await known_sessions(visit.memory, visit.workspace)
    listed = await list_sessions(visit.memory, visit.workspace, offset + 2 * _PAGE)
    read = {each["id"]: each for each in listed["sessions"]}
    return visit.page("sessions.html", ids=known, read=read, offset=offset, size=_PAGE)


async def session(visit: Visit) -> Response:
    report = await session_report(visit.memory, visit.request.path_params["id"])
    named = [known.id for known in visit.projects if known.name == report["project"]]
    return visit.page("session.html", session=report, scope=named[0] if len(named) == 1 else None)


async def graph(visit: Visit) -> Response:
    hops = visit.number("hops", 3)
    around = Around(
        visit.asked("subject"), visit.asked("q"), visit.asked("id"), 1 if hops is None else hops, visit.as_of
    )
    reply = await graph_view(visit.memory, visit.workspace, around)
    return visit.page("graph.html", around=around, note=reply.get("note"), drawing=laid_out(reply))


async def missing(visit: Visit) -> Response:
    return visit.page("problem.html", 404, message="The viewer has no such page.")
