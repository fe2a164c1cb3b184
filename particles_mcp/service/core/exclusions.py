"""The projects that the user keeps out of capture."""

from collections.abc import Mapping

from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.core.view import View
from particles_mcp.host.repository.workspace import is_among
from particles_mcp.store.db.database import Connection
from particles_mcp.store.facts import projects


def is_excluded(settings: Settings, workspace: Workspace | None) -> bool:
    return bool(workspace and is_among(settings.capture.exclude_projects, workspace.path))


async def sendable(settings: Settings, db: Connection, view: View) -> View:
    """Narrow a view to what a model may read. What was stored before an exclusion is not sent after it."""
    if not (patterns := settings.capture.exclude_projects):
        return view
    excluded = {project for project, path, _ in await projects.places(db) if is_among(patterns, path)}
    scopes = (GLOBAL, UNBOUND, *await projects.project_names(db)) if view.scopes is None else view.scopes
    return view._replace(scopes=tuple(scope for scope in scopes if scope not in excluded))


def less_excluded(settings: Settings, folders: Mapping[str, Workspace | None]) -> dict[str, Workspace | None]:
    """Drop the memory directories whose project is excluded."""
    return {folder: owner for folder, owner in folders.items() if not is_excluded(settings, owner)}
