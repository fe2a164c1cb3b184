"""The next few findings of one kind, for a review that must be quick however many there are."""

from typing import Literal, get_args

from particles_mcp.domain.links import pair_of
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.replies import belief_json, evidence_json
from particles_mcp.domain.view import View
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.lint import findings_of
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import observe
from particles_mcp.service.suspects import Suspects, suspects_in
from particles_mcp.store import links, projects
from particles_mcp.store.database import Connection

Queue = Literal["conflicts", "drifted", "proposed", "aged", "overdue", "duplicates", "orphaned", "dependent"]
"""Each is a field of `Suspects`."""

_SHOWN, _WEIGHED = 20, 200


async def review_queue(memory: Memory, workspace: Workspace | None, queue: Queue | None) -> Json:
    """With no `queue`, the first that has anything. Importance decides among the first few hundred."""
    view = (await observe(memory, workspace)).view
    async with memory.store.read() as db:
        due = await due_in(memory, db, view)
        counts = {name: len(getattr(due, name)) for name in get_args(Queue)}
        queue = queue or next((name for name in counts if counts[name]), "conflicts")
        found = await findings_of(memory, db, view, Suspects(**{queue: getattr(due, queue)[:_WEIGHED]}))
        names = await projects.project_names(db)
    findings = [
        one.as_json()
        | {"beliefs": [belief_json(side) | {"lead": evidence_json(side.lead, names)} for side in one.beliefs]}
        for one in found[:_SHOWN]
    ]
    return {"queue": queue, "counts": counts, "findings": findings}


async def due_in(memory: Memory, db: Connection, view: View) -> Suspects:
    """Less those that the user has put off."""
    found, later = await suspects_in(memory, db, view), await links.deferred(db, view.now)
    alone = {
        name: [item for item in getattr(found, name) if (item, item) not in later]
        for name in ("drifted", "proposed", "aged", "orphaned")
    }
    return Suspects(
        conflicts=[
            one for one in reversed(found.conflicts) if pair_of(one.belief, one.challenger) not in later
        ],
        duplicates=[link for link in found.duplicates if link[:2] not in later],
        dependent=[(item, why) for item, why in found.dependent if (item, item) not in later],
        overdue=[(item, end) for item, end in found.overdue if (item, item) not in later],
        **alone,
    )
