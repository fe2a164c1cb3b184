"""Which projects a change to a belief would reach, so that the user can be told first."""

from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core.projects import GLOBAL, UNBOUND, Workspace
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import observing, projects_besides, recognise
from particles_mcp.store.facts import evidence


class Reach(NamedTuple):
    is_everywhere: bool
    others: list[str]
    """The projects in which it stands, apart from the chosen one."""
    limited_to: Workspace | None
    """The chosen project, if a change can keep to that: it has the belief, and not as a global one."""


async def reach_of(memory: Memory, workspace: Workspace | None, beliefs: Sequence[str]) -> Reach:
    async with observing(memory, None) as (db, view):
        own = (await recognise(db, workspace))[0] if workspace else None
        known = await evidence.of_items(db, view, beliefs)
        standing = {stored.evidence.scope for stored in known if stored.status in ("ACTIVE", "PROPOSED")}
        others = await projects_besides(db, workspace, standing - {GLOBAL, UNBOUND})
    ever = {stored.evidence.scope for stored in known}
    is_everywhere = not (standing or ever).isdisjoint((GLOBAL, UNBOUND))
    return Reach(is_everywhere, others, workspace if own in ever and not is_everywhere else None)
