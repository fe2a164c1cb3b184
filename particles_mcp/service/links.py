"""Listing the links between beliefs."""

from particles_mcp.domain import ids
from particles_mcp.domain.links import LinkKind, by_age
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.replies import belief_json
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.beliefs import load_beliefs
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import observe
from particles_mcp.service.remote import on_engine
from particles_mcp.store import links
from particles_mcp.store.lookup import resolve


@on_engine("links")
async def list_links(
    memory: Memory, workspace: Workspace | None, typed_id: str | None, kinds: tuple[LinkKind, ...], limit: int
) -> Json:
    """The links of one belief, or of all, with the older side first."""
    view = (await observe(memory, workspace)).view
    async with memory.store.read() as db:
        only = [await resolve(db, typed_id, ids.BELIEF)] if typed_id else None
        found = [link for link in await links.standing(db, view, only) if link.kind in kinds]
        listed = []
        for link in found[:limit]:
            sides = sorted(await load_beliefs(memory, db, view, link[:2]), key=by_age)
            pair = {"ids": [side.id for side in sides], "beliefs": [belief_json(side) for side in sides]}
            listed.append({"kind": link.kind, "message": link.reason} | pair)
    return {"links": listed, "total": len(found)}
