"""Taking back a retirement, or one act of the user's by its receipt. Both stay on the record."""

from particles_mcp.domain import ids
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.lifecycle import RETIRED_ON_PURPOSE, has_receipt
from particles_mcp.domain.projects import GLOBAL
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.memory import Caller, Memory
from particles_mcp.service.observer import view_within
from particles_mcp.service.projections import project_each, targets_of
from particles_mcp.service.reconcile import reconcile_pending
from particles_mcp.service.remote import on_engine
from particles_mcp.service.rulings import copy_as_citation
from particles_mcp.store import erasures, evidence, feedback, reconciling, timeline, undoing, writes
from particles_mcp.store.lookup import resolve

_STILL_GONE = "What that purge destroyed is still gone, but can now be learnt again."


@on_engine("restore", writes=True)
async def restore(memory: Memory, typed_id: str) -> Json:
    """Undo the last retirement of a belief, or the retraction of all that a source states."""
    if (receipt := ids.transaction_in(typed_id)) is not None:
        return await _undo(memory, receipt)
    async with memory.store.write("user", "restore") as tx:
        view = await view_within(tx, Caller("user"), GLOBAL)
        item = await resolve(tx.db, typed_id, ids.BELIEF + ids.SOURCE)
        if item.startswith(ids.SOURCE):
            sources = await timeline.with_hooks_of(tx.db, item)
            retired = await evidence.of_sources(tx.db, view, sources, "RETRACTED")
            await timeline.withdraw(tx, await timeline.entries_of(tx.db, sources), withdrawn=False)
        else:
            held = await evidence.of_items(tx.db, view, [item])
            retired = [one for one in held if one.status in (*RETIRED_ON_PURPOSE, "PROVENANCE_STALE")]
            for scope in tx.db.access.projects or [GLOBAL]:
                await feedback.add(tx, item, scope, "restored")
        retired = [
            one for one in retired if one.evidence.valid_until is None or one.evidence.valid_until > tx.at
        ]
        if not retired:
            raise InputError(
                f"{item} has nothing to restore. What has passed its valid_until must be stated again."
            )
        # What a later reading barred goes back together with the retirement that barred it.
        last = max(
            (one.since for one in retired if one.by != "particles"), default=max(one.since for one in retired)
        )
        undone = [one for one in retired if one.since >= last]
        for one in undone:
            if one.status == "PROVENANCE_STALE":
                # Its file no longer says it, so it stands as the user's word, which the next edit leaves be.
                own = one.evidence._replace(origin="user", author="user")
                await copy_as_citation(tx, one, one.content, own)
            else:
                await writes.reactivate(tx, [one], "The user restored it.")
    await reconcile_pending(memory)
    return {"id": item, "restored": sorted({one.evidence.item for one in undone if one.evidence.kind})}


async def _undo(memory: Memory, receipt: int) -> Json:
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
