"""Showing the agent a belief that a prompt may have just changed, so that it can judge and act."""

from particles_mcp.domain.core.view import View
from particles_mcp.domain.recall.digest import belief_line
from particles_mcp.domain.recall.recollections import Recollection
from particles_mcp.domain.recall.reminders import IF_CHANGED
from particles_mcp.domain.remarks import judging
from particles_mcp.service.beliefs.bearings import touched_by
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.narrowing import is_deleted_note
from particles_mcp.store.db.database import Connection


async def perhaps_changed(
    memory: Memory, db: Connection, view: View, prompt: str, told: set[str], room: int
) -> list[Recollection]:
    """Return the likeliest such belief, if any. A session is shown each in this way only once."""
    if not judging.is_worth_reading(prompt):
        return []
    remarks = list(filter(judging.could_change_something, judging.remarks_in(prompt)))
    touched = await touched_by(memory, db, view, remarks, view.now)
    likely = [found.belief for found in touched if found.bearing.may_change]
    for belief in [belief for belief in likely if not is_deleted_note(memory, belief.lead)][:1]:
        key = f"changed:{belief.id}"
        shown = Recollection(belief.date, [belief_line(belief), IF_CHANGED], [belief.id, key])
        if key not in told and shown.size <= room:
            return [shown]
    return []
