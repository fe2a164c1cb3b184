"""Retracting much at once. The retracted evidence stays, and bars its own return."""

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.lifecycle import COULD_STAND
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.intake.admit import admit_field
from particles_mcp.service.beliefs.corrections import MAX_REASON_CHARS
from particles_mcp.service.beliefs.retiring import retire
from particles_mcp.service.capture.upkeep import read_in_pending
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.core.observer import projects_besides
from particles_mcp.service.forgetting.clean_files import refresh_regions
from particles_mcp.service.forgetting.offering import lines_stating
from particles_mcp.service.forgetting.replies import EXAMPLES, ForgetReply, examples_of
from particles_mcp.service.forgetting.selection import Selection, criteria_for
from particles_mcp.store.db.database import Connection, batches
from particles_mcp.store.facts import timeline
from particles_mcp.store.whole import selecting
from particles_mcp.store.whole.selecting import Criteria, SelectedRow


async def forget_selection(
    memory: Memory, selection: Selection, reason: str | None, *, dry_run: bool, here: Workspace | None = None
) -> ForgetReply:
    """Retract what is selected. A belief that another source states too stays, unless its id is named."""
    reason = admit_field("reason", reason, MAX_REASON_CHARS) if reason else "The user asked to forget it."
    # Only evidence that is stored can bar its own return.
    await read_in_pending(memory)
    async with memory.store.read() as db:
        criteria = await criteria_for(memory.home, db, selection)
    async with memory.store.write("user", "forget" if criteria.items else "forget sources") as tx:
        if named := criteria.items:
            # Otherwise a query would find the same words in the passage around them.
            criteria = Criteria([*named, *await selecting.passages_of(tx.db, named)])
        stated = [row for row in await selecting.evidence(tx.db, criteria) if row.status in COULD_STAND]
        entries = [entry for entry in await selecting.entries(tx.db, criteria) if entry.status == "ACTIVE"]
        reply = await _summary(tx.db, stated) | {"timeline_entries": len(entries), "dry_run": dry_run}
        if here:
            reply["also_in"] = await projects_besides(tx.db, here, {row.scope for row in (*stated, *entries)})
        if dry_run or not (stated or entries):
            return reply
        await retire(tx, (row.number for row in stated), reason)
        await timeline.withdraw(
            tx, ((entry.id, entry.source, entry.scope) for entry in entries), withdrawn=True
        )
    await refresh_regions(memory)
    return reply | {
        "receipt": ids.receipt_of(tx.number),
        "still_stated": await lines_stating(memory, named or ()),
    }


async def _summary(db: Connection, stated: list[SelectedRow]) -> ForgetReply:
    active = [row for row in stated if row.status != "PROVENANCE_STALE"]
    beliefs = list(dict.fromkeys(row.id for row in active if row.id.startswith(ids.BELIEF)))
    numbers = {row.number for row in stated}
    staying = {
        row.id
        for batch in batches(beliefs)
        for row in await selecting.evidence(db, Criteria(batch))
        if row.status == "ACTIVE" and row.number not in numbers
    }
    gone = [belief for belief in beliefs if belief not in staying]
    shown = [(belief, await selecting.content_of(db, belief)) for belief in gone[:EXAMPLES]]
    return {
        "beliefs": len(gone),
        "passages": len({row.id for row in active}) - len(beliefs),
        "stated_elsewhere": len(staying),
        "examples": examples_of(shown),
    }
