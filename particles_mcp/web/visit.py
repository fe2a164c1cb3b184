"""One request, with the choices that follow a reader from page to page: the project and the date."""

import os
from collections.abc import Collection
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.text.phrases import counted
from particles_mcp.formats.plain.templating import templates
from particles_mcp.host.files.locations import location, short_place
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.review.overview import KnownProject

CARRIED = ("token", "project", "as_of")
_TEMPLATES = templates(
    {"counted": counted, "location": location, "short_place": short_place},
    os.path.join(os.path.dirname(__file__), "templates"),
)


class Visit(NamedTuple):
    memory: Memory
    request: Request
    projects: list[KnownProject]

    @property
    def project(self) -> KnownProject | None:
        return next((known for known in self.projects if known.id == self.asked("project")), None)

    @property
    def workspace(self) -> Workspace | None:
        if self.asked("project") and not self.project:
            raise InputError("The store has no such project. Choose one above.")
        return self.project.workspace if self.project else None

    @property
    def as_of(self) -> str | None:
        return self.asked("as_of")

    def asked(self, name: str) -> str | None:
        """Return a parameter of the address, or None if it is missing or blank."""
        return self.request.query_params.get(name, "").strip() or None

    def chosen(self, name: str, among: Collection[str]) -> Any:
        """Return a parameter that, if given, must be one of `among`."""
        if (value := self.asked(name)) and value not in among:
            raise InputError(f"{name} must be one of {', '.join(among)}.")
        return value

    def number(self, name: str, most: int = 10**9) -> int | None:
        value = self.asked(name)
        if value and not (value.isdecimal() and len(value) <= 20 and int(value) <= most):
            raise InputError(f"{name} must be a whole number up to {most:,}.")
        return int(value) if value else None

    def url(self, path: str, /, **parameters: object) -> str:
        """Make an address that carries the token, project and date. A parameter that is None is left out."""
        given = {name: self.asked(name) for name in CARRIED} | parameters
        return f"{path}?{urlencode({name: value for name, value in given.items() if value is not None})}"

    def again(self, /, **changes: object) -> str:
        """Make this page's address, with some parameters changed."""
        return self.url(self.request.url.path, **self.parameters() | changes)

    def parameters(self) -> dict[str, object]:
        """Return the parameters that say what this page shows."""
        asked = self.request.query_params.items()
        return {name: value for name, value in asked if value and name not in ("done", "receipt", "offset")}

    def page(self, template: str, code: int = 200, /, **context: Any) -> HTMLResponse:
        text = _TEMPLATES.get_template(template).render(visit=self, url=self.url, **context)
        # A path need not be UTF-8.
        return HTMLResponse(text.encode(errors="replace"), code)
