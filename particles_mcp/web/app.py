"""The viewer's routes, and who may reach them.

The token travels in each address, and not in a cookie: a browser sends 127.0.0.1's cookies to every port.
"""

import os
from collections.abc import Awaitable, Callable
from secrets import compare_digest

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from particles_mcp.domain.core.errors import InputError, ParticlesError
from particles_mcp.formats.plain.templating import SHARED
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.review.overview import known_projects
from particles_mcp.web import actions, pages
from particles_mcp.web.visit import Visit

_PAGES = {
    "/": pages.overview,
    "/beliefs": pages.beliefs,
    "/beliefs/{id}": pages.belief,
    "/sources/{id}": pages.source,
    "/review": pages.review,
    "/changes": pages.changes,
    "/sessions": pages.sessions,
    "/sessions/{id:path}": pages.session,
    "/graph": pages.graph,
}


def viewer(memory: Memory, token: str, port: int, tickets: dict[str, str]) -> ASGIApp:
    def route(path: str, handle: Callable[[Visit], Awaitable[Response]], method: str = "GET") -> Route:
        async def endpoint(request: Request) -> Response:
            visit = Visit(memory, request, [])
            try:
                visit = visit._replace(projects=await known_projects(memory))
                return await handle(visit)
            except ParticlesError as error:
                code = 400 if isinstance(error, InputError) else 503
                if actions.wants_json(request):
                    return JSONResponse({"error": str(error)}, code)
                return visit.page("problem.html", code, message=str(error))

        return Route(path, endpoint, methods=[method])

    routes = [
        *(route(path, page) for path, page in _PAGES.items()),
        route("/do/{action}", actions.act, "POST"),
        Mount("/static", StaticFiles(directory=os.path.join(os.path.dirname(__file__), "static"))),
        Mount("/shared", StaticFiles(directory=SHARED)),
        route("/{anything:path}", pages.missing),
    ]
    return guarded(Starlette(routes=routes), token, port, tickets)


_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guarded(app: ASGIApp, token: str, port: int, tickets: dict[str, str]) -> ASGIApp:
    """Let in only this machine's requests that have the token, and add the security headers.

    Each of `tickets` is a path that leads, once, to an address with the token.
    """
    # Any other name could be one that a web page has pointed at this machine.
    hosts = {name + ("" if port == 80 else f":{port}") for name in ("127.0.0.1", "localhost")}

    def refusal(request: HTTPConnection) -> str | None:
        host = request.headers.get("host")
        if host not in hosts:
            return f"The viewer answers only at 127.0.0.1:{port}."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The viewer takes no request from another site."
        has_token = compare_digest(request.query_params.get("token", "").encode(), token.encode())
        if not (has_token or request.scope["path"] in tickets):
            return "This address lacks the token of this run. Open the one that `particles ui` printed."
        return None

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        cause = refusal(HTTPConnection(scope)) if scope["type"] == "http" else None
        answer = PlainTextResponse(cause, 403) if cause else app
        if not cause and scope.get("path") in tickets:
            answer = RedirectResponse(tickets.pop(scope["path"]), 303)
        await answer(scope, receive, with_headers)

    return guard
