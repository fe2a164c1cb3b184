"""Projects and their aliases."""

import os

from particles_mcp.domain.projects import Alias, Workspace, name_of
from particles_mcp.store.database import Connection, Transaction


async def likely_aliases(db: Connection, here: Workspace) -> list[Alias]:
    """Every alias, oldest first, of each project that has anything in common with `here`."""
    rows = await db.fetch(
        """SELECT project, path, remote, folder, worktree, born FROM project_aliases
           WHERE project IN (
               SELECT project FROM project_aliases
               WHERE :path IN (path, worktree, remote)
                  OR nullif(:remote, '') IN (remote, path)
                  OR nullif(:folder, '') = folder)
           ORDER BY tx""",
        here._asdict(),
    )
    return [Alias(row[0], Workspace(*row[1:])) for row in rows]


async def add_project(tx: Transaction, here: Workspace) -> str:
    project = f"j-{os.urandom(8).hex()}"
    await tx.add("projects", [{"id": project, "name": name_of(here)}])
    return project


async def add_alias(tx: Transaction, project: str, here: Workspace) -> None:
    await tx.add("project_aliases", [{"project": project, **here._asdict()}])


async def project_names(db: Connection) -> dict[str, str]:
    return dict(await db.fetch("SELECT id, name FROM projects"))
