"""Taking back one act of the user's, by its receipt. The act and its undoing both stay on the record."""

from particles_mcp.domain import ids
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.lifecycle import has_receipt
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.memory import Memory
from particles_mcp.service.projections import project_each, targets_of
from particles_mcp.service.reconcile import reconcile_pending
from particles_mcp.store import erasures, reconciling, timeline, undoing, writes

_STILL_GONE = "What that purge destroyed is still gone, but can now be learnt again."


async def undo(memory: Memory, receipt: int) -> Json:
    """Evidence gets the status that it had, unless it has changed again. A purge has its bar lifted."""
    async with memory.store.write("user", "restore") as tx:
        act = await undoing.act_in(tx.db, receipt)
        if not (act and has_receipt(*act)):
            raise InputError(
                f"{ids.receipt_of(receipt)} has nothing to restore. The receipts are in: particles events"
            )
        await undoing.add(tx, receipt)
        changed = await undoing.changed_in(tx.db, receipt)
        for status in {status for _, _, status in changed}:
            numbers = (number for number, _, earlier in changed if earlier == status)
            await writes.change_status(tx, numbers, status, "The user undid that.")
        for number, is_only in await undoing.stated_in(tx.db, receipt):
            # A belief keeps at least one piece of evidence in view, so that its id still resolves.
            await writes.change_status(
                tx, [number], "RETRACTED" if is_only else "REPLACED", "The user undid it."
            )
        beliefs = {item for _, item, status in changed if status == "ACTIVE" and item.startswith(ids.BELIEF)}
        await reconciling.queue(tx, sorted(beliefs))
        await timeline.withdraw(tx, await timeline.withdrawn_in(tx.db, receipt), withdrawn=False)
        await erasures.add(tx, bars := await erasures.made_in(tx.db, receipt), lifted=True)
    await reconcile_pending(memory)
    if act[1].startswith("forget"):
        await project_each(memory, targets_of(memory), fold=False)
    return {"id": ids.receipt_of(receipt), "restored": sorted(beliefs)} | (
        {"note": _STILL_GONE} if bars else {}
    )
