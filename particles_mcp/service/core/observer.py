"""From a caller to the view that they read through, and the scope that they write to."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from particles_mcp.domain.core.errors import StoreError
from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace, find_project, name_of
from particles_mcp.domain.core.view import View
from particles_mcp.domain.core.vocabulary import Instant
from particles_mcp.host.repository.workspace import birth_time, parents_of
from particles_mcp.service.core.memory import Caller, Memory
from particles_mcp.store.db.database import Connection, Transaction
from particles_mcp.store.db.lens import last_transaction, widened_by
from particles_mcp.store.facts import projects

EVERY_PROJECT = "every project"

if TYPE_CHECKING:
    from particles_mcp.domain.core.replies import ObserverReply


class Observer(NamedTuple):
    view: View
    name: str | None
    """The project's name, or None for the whole store."""

    @property
    def description(self) -> str:
        return f"the project {self.name}" if self.name else "all projects"

    def as_json(self) -> "ObserverReply":
        return {"scope": "project", "project": self.name} if self.name else {"scope": "store"}


async def observe(memory: Memory, workspace: Workspace | None, as_of: Instant | None = None) -> Observer:
    """Return the view from a workspace, or of the whole store. A known project's new alias is recorded."""
    async with memory.store.read() as db:
        project, new_alias = await recognise(db, workspace) if workspace else (None, None)
        tx = await last_transaction(db, as_of)
        widened = await widened_by(db, tx)
    access = memory.store.access
    if workspace:
        access.require(project)
    if workspace and project and new_alias and not memory.read_only:
        # A reader does not queue for the lock. The next one will note the alias instead.
        with suppress(StoreError):
            async with memory.store.write("particles", "alias", wait=False) as write:
                await project_of(write, workspace)
    scopes = scopes_seen_by(project) if workspace else None
    now = memory.store.clock() if as_of is None else min(as_of, memory.store.clock())
    return Observer(
        View(access.narrowed(scopes), tx, now, widened, access.person),
        name_of(workspace) if workspace else None,
    )


@asynccontextmanager
async def observing(
    memory: Memory, workspace: Workspace | None, as_of: Instant | None = None
) -> AsyncIterator[tuple[Connection, View]]:
    """Lend a connection for reading, with the view that `observe` gives."""
    observer = await observe(memory, workspace, as_of)
    async with memory.store.read() as db:
        yield db, observer.view


async def observe_with_parents(
    memory: Memory, workspace: Workspace | None, as_of: Instant | None = None
) -> Observer:
    """Return the view for recalling, in which a submodule also sees the projects that it is part of."""
    observer = await observe(memory, workspace, as_of)
    if not (workspace and observer.view.scopes and (parents := parents_of(workspace))):
        return observer
    async with memory.store.read() as db:
        known = [project for parent in parents if (project := (await recognise(db, parent))[0])]
    return observer._replace(view=observer.view._replace(scopes=(*observer.view.scopes, *known)))


async def observe_session(memory: Memory, workspace: Workspace) -> Observer:
    """Return the view that a session's hooks read through."""
    is_whole_store = memory.settings.claude_code.observer_scope == "store"
    return await observe_with_parents(memory, None if is_whole_store else workspace)


def scopes_seen_by(project: str | None) -> tuple[str, ...]:
    return (GLOBAL, UNBOUND, project) if project else (GLOBAL, UNBOUND)


async def projects_besides(db: Connection, here: Workspace | None, scopes: Collection[str]) -> list[str]:
    """Name the projects, other than this one, that see what is in these scopes."""
    if GLOBAL in scopes or UNBOUND in scopes:
        return [EVERY_PROJECT]
    own, names = here and (await recognise(db, here))[0], await projects.project_names(db)
    return sorted(name for project, name in names.items() if project in scopes and project != own)


async def scope_of(tx: Transaction, caller: Caller) -> str:
    """Return the scope that the caller writes to."""
    if caller.workspace:
        return await project_of(tx, caller.workspace)
    return GLOBAL if caller.origin == "user" else UNBOUND


async def view_within(tx: Transaction, caller: Caller, scope: str) -> View:
    """Return what the caller sees while they write, their own change included."""
    access = tx.db.access
    scopes = access.narrowed(scopes_seen_by(scope) if caller.workspace else None)
    return View(scopes, tx.number, tx.at, await widened_by(tx.db, tx.number), access.person)


async def project_of(tx: Transaction, workspace: Workspace) -> str:
    """Return the workspace's project, adding it if it is new."""
    project, new_alias = await recognise(tx.db, workspace)
    tx.db.access.require(project)
    project = project or await projects.add_project(tx, workspace)
    if new_alias:
        await projects.add_alias(tx, project, new_alias)
    return project


async def recognise(db: Connection, here: Workspace) -> tuple[str | None, Workspace | None]:
    """Return the project if it is known, and the alias to record if this very workspace is new."""
    aliases = await projects.likely_aliases(db, here)
    for _, seen in reversed(aliases):
        # The usual case, which spares a hook the cost of looking up the birth time.
        if seen._replace(born="") == here:
            return find_project(seen, aliases), None
    here = here._replace(born=birth_time(here.path) if here.folder else "")
    return find_project(here, aliases), here
