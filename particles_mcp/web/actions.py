"""What the viewer's buttons do. Each is the user's own act, as on the command line."""

from collections.abc import Mapping
from typing import Any, cast, get_args
from urllib.parse import parse_qsl, urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.ids import belief_ids
from particles_mcp.service.beliefs import corrections
from particles_mcp.service.beliefs.recording import Assertion
from particles_mcp.service.capture import upkeep
from particles_mcp.service.capture.notes import read_notes
from particles_mcp.service.core.memory import Caller
from particles_mcp.service.forgetting import restore
from particles_mcp.service.review import rulings
from particles_mcp.service.review.changes import recent_changes, was_undone
from particles_mcp.service.review.reach import reach_of
from particles_mcp.service.search.show import as_seen_from
from particles_mcp.service.transfer import scoping
from particles_mcp.web.visit import Visit

MAX_FORM_BYTES = 64_000


async def act(visit: Visit) -> Response:
    """Do the action. A script gets the receipt, and a plain form is sent to a page that reports it."""
    action, form = visit.request.path_params["action"], await _form(visit.request)
    if visit.as_of:
        raise InputError("The past cannot be changed. Clear the date, and try again.")
    reply = await _do(visit, action, form)
    done = reply["verdict"] if action == "rule" else reply.get("done", action)
    if wants_json(visit.request):
        retired = reply["ids"][0] if action == "rule" and done == "retract" else reply.get("retired")
        return JSONResponse({"receipt": reply.get("receipt"), "retired": retired})
    outcome = {"done": done, "receipt": reply.get("receipt")}
    # Only the path and the query are taken, so that a form cannot lead away from the viewer.
    if (back := urlsplit(form.get("back", ""))).path:
        shown = {"project": None} | dict(parse_qsl(back.query))
        return RedirectResponse(visit.url("/" + back.path.lstrip("/\\"), **shown | outcome), 303)
    belief = reply["id"] if action == "correct" else form.get("belief", "")
    if action == "undo" and belief:
        # Undoing a correction discards the wording whose page this was.
        belief = next(iter(reply["restored"]), belief)
    queue = form.get("queue")
    path = f"/beliefs/{belief}" if belief.replace("-", "").isalnum() else "/review" if queue else "/"
    return RedirectResponse(visit.url(path, queue=queue, **outcome), 303)


def wants_json(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


async def _do(visit: Visit, action: str, form: Mapping[str, str]) -> Mapping[str, Any]:
    memory, belief = visit.memory, form.get("belief", "")
    match action:
        case "rule":
            verdict, _, chosen = form.get("ruling", "").partition(" ")
            if verdict not in get_args(rulings.Ruling):
                raise InputError(f"A ruling is one of {', '.join(get_args(rulings.Ruling))}.")
            return await rulings.rule(
                memory, form.get("ids", "").split()[:3], cast(rulings.Ruling, verdict), chosen
            )
        case "correct":
            return await _correct(visit, belief, form.get("content", ""), form.get("reason"))
        case "retract":
            return await corrections.retract(
                memory, await _user(visit, belief), belief, "The user withdrew it."
            )
        case "widen" | "narrow":
            return await scoping.widen(memory, belief, revoke=action == "narrow")
        case "restore":
            return await restore.restore_within(memory, belief, (await _user(visit, belief)).workspace)
        case "undo":
            if await was_undone(memory, receipt := form.get("receipt", "")):
                return {"restored": []}
            return await restore.restore(memory, receipt)
        case "sync":
            places = [visit.workspace] if visit.workspace else [known.workspace for known in visit.projects]
            problems = await read_notes(memory, places)
            reply = await upkeep.sync(memory, visit.workspace)
            if problems:
                raise InputError(f"{' '.join(problems[:3])} The rest was read.")
            return reply
    raise InputError("The viewer has no such action.")


async def _user(visit: Visit, belief: str) -> Caller:
    """Return the user as one who changes a belief in the chosen project alone, where that is possible."""
    return Caller("user", (await reach_of(visit.memory, visit.workspace, [belief])).limited_to)


async def _correct(visit: Visit, belief: str, content: str, reason: str | None) -> Mapping[str, Any]:
    """Replace a belief. To send its own text, or the same correction again, is no mistake."""
    memory, user = visit.memory, await _user(visit, belief)
    try:
        return await corrections.supersede(memory, user, belief, Assertion(content), reason)
    except InputError:
        text = belief_ids(content).exact
        now = await as_seen_from(memory, user.workspace, belief)
        if now and now["status"] == "ACTIVE" and belief_ids(now["content"]).exact == text:
            return {"id": belief, "done": "unchanged"}
        for last in await recent_changes(memory, user.workspace, None, 1, about=belief):
            for item, said in last.texts.items():
                if (
                    last.action == "supersede"
                    and last.receipt
                    and belief_ids(said).exact == text
                    and item != belief
                ):
                    return {"id": item, "receipt": last.receipt}
        raise


async def _form(request: Request) -> dict[str, str]:
    body = b""
    async for part in request.stream():
        if len(body := body + part) > MAX_FORM_BYTES:
            raise InputError(f"The form has over {MAX_FORM_BYTES:,} bytes. Send a shorter text.")
    return dict(parse_qsl(body.decode(errors="replace")))
