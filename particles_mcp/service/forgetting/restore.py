"""Taking back a retirement, or one act by its receipt. Both stay on the record."""

from collections.abc import Sequence

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.evidence import StoredEvidence
from particles_mcp.domain.core.lifecycle import RETIRED_ON_PURPOSE, has_receipt
from particles_mcp.domain.core.projects import GLOBAL, Workspace
from particles_mcp.domain.core.replies import Noted, with_note
from particles_mcp.domain.core.sources import LOGS
from particles_mcp.service.beliefs.reconcile import reconcile_pending
from particles_mcp.service.beliefs.recording import copy_as_citation
from particles_mcp.service.beliefs.retiring import put_back
from particles_mcp.service.beliefs.widening import as_stored
from particles_mcp.service.core.memory import Caller, Memory
from particles_mcp.service.core.observer import scope_of, view_within
from particles_mcp.service.core.remote import on_engine
from particles_mcp.service.forgetting.clean_files import refresh_regions
from particles_mcp.service.sources.extract import extract_pending
from particles_mcp.store.db.database import Transaction
from particles_mcp.store.db.lookup import resolve
from particles_mcp.store.facts import (
    corpus,
    erasures,
    events,
    evidence,
    feedback,
    projects,
    timeline,
    tracking,
    writes,
)
from particles_mcp.store.facts.events import LoggedChange
from particles_mcp.store.indexes import jobs

_STILL_GONE = "What that purge destroyed is still gone, but can now be learnt again."


class RestoreReply(Noted):
    id: str
    restored: list[str]
    """The beliefs that are active again."""


async def restore(memory: Memory, typed_id: str) -> RestoreReply:
    """Undo an act by its receipt, the last retirement of a belief or a passage, or a source's retraction."""
    # A member's `forget` and `purge` give receipts of their own store too.
    if memory.engine and (receipt := ids.transaction_in(typed_id)) is not None:
        async with memory.store.read() as db:
            memory = memory.as_owner() if await events.act_in(db, receipt) else memory
    return await _restore(memory, typed_id)


@on_engine("restore", writes=True)
async def _restore(memory: Memory, typed_id: str) -> RestoreReply:
    return await restore_within(memory, typed_id, None)


async def restore_within(memory: Memory, typed_id: str, workspace: Workspace | None) -> RestoreReply:
    """Restore in this store. With a workspace, a belief's last retirement is the last in that project."""
    note = None
    async with memory.store.write("user", "restore") as tx:
        if (receipt := ids.transaction_in(typed_id)) is not None:
            target = ids.receipt_of(receipt)
            undone = await _undo_act(tx, receipt)
            if bars := await erasures.made_in(tx.db, receipt):
                await erasures.add(tx, bars, lifted=True)
                note = _STILL_GONE
        else:
            target = await resolve(tx.db, typed_id, ids.BELIEF + ids.SOURCE + ids.PASSAGE)
            is_source = target.startswith(ids.SOURCE)
            undone = await (
                _restore_source(tx, target) if is_source else _restore_item(tx, target, workspace)
            )
        edited = await _queue_edited_documents(tx, undone)
    for source in edited:
        await extract_pending(memory, source)

    restored = {change.item for change in undone if change.earlier == "ACTIVE"}
    if target.startswith(ids.BELIEF):
        await _stand_on_users_word(memory, target, workspace)
        restored.add(target)
    await reconcile_pending(memory)
    if any(change.action.startswith("forget") for change in undone):
        await refresh_regions(memory)
    beliefs = sorted(item for item in restored if item.startswith(ids.BELIEF))
    return with_note(RestoreReply(id=target, restored=beliefs), note)


async def _undo_act(tx: Transaction, receipt: int) -> list[LoggedChange]:
    """Take back all that a transaction did, except what has changed again since."""
    act = await events.act_in(tx.db, receipt)
    if not (act and has_receipt(*act)):
        raise InputError(
            f"{ids.receipt_of(receipt)} has nothing to restore. The receipts are in: particles events"
        )
    await events.mark_undone(tx, receipt)
    for number, is_only in await events.stated_in(tx.db, receipt):
        # A belief keeps at least one piece of evidence in view, so that its id still resolves.
        await writes.change_status(tx, [number], "RETRACTED" if is_only else "REPLACED", "The user undid it.")
    if act[1] != "forget":
        await timeline.withdraw(tx, await timeline.withdrawn_in(tx.db, receipt), withdrawn=False)
    await _track_again(tx, receipt)
    changes = await events.changed_in(tx.db, receipt)
    changes += await events.barred_after(tx.db, receipt, {change.item for change in changes})
    return await put_back(tx, changes, "The user undid that.")


async def _restore_source(tx: Transaction, source: str) -> list[LoggedChange]:
    """Take back what the last withdrawal of a source did to it, or else its last retraction."""
    sources = await timeline.with_hooks_of(tx.db, source)
    view = await view_within(tx, Caller("user"), GLOBAL)
    retracted = await evidence.of_sources(tx.db, view, sources, "RETRACTED")
    changes = await events.last_changes(tx.db, (stored.id for stored in retracted))
    if not (act := await events.last_withdrawal(tx.db, sources) or _last_act(changes)):
        raise InputError(f"{source} has nothing to restore. To see its state: particles corpus show {source}")
    entries = (entry for entry in await timeline.withdrawn_in(tx.db, act) if entry[1] in sources)
    await timeline.withdraw(tx, entries, withdrawn=False)
    await _track_again(tx, act)
    return await put_back(tx, _caused_by(act, changes), "The user restored it.")


async def _restore_item(tx: Transaction, item: str, workspace: Workspace | None) -> list[LoggedChange]:
    """Take back the last retirement of a belief or a passage."""
    is_belief = item.startswith(ids.BELIEF)
    statuses = (*RETIRED_ON_PURPOSE, "PROVENANCE_STALE") if is_belief else ("RETRACTED",)
    retired = [stored for stored in await _unexpired(tx, item, workspace) if stored.status in statuses]
    if not retired:
        raise InputError(
            f"{item} has nothing to restore. What has passed its valid_until must be stated again."
        )
    for scope in (
        (tx.db.access.projects or [await scope_of(tx, Caller("user", workspace))]) if is_belief else ()
    ):
        await feedback.add(tx, item, scope, "restored")
    changes = await events.last_changes(
        tx.db, (stored.id for stored in retired if stored.status != "PROVENANCE_STALE")
    )
    return await put_back(tx, _caused_by(_last_act(changes), changes), "The user restored it.")


def _last_act(changes: Sequence[LoggedChange]) -> int:
    """The last of their transactions that someone asked for, or else the last of all. With none, 0."""
    asked_for = [change for change in changes if change.actor != "particles"]
    return max((change.tx for change in asked_for or changes), default=0)


def _caused_by(act: int, changes: Sequence[LoggedChange]) -> list[LoggedChange]:
    """Those of one transaction, and those of later readings that it barred."""
    return [
        change for change in changes if change.tx == act or (change.tx > act and change.actor == "particles")
    ]


async def _track_again(tx: Transaction, act: int) -> None:
    """Track as before each file that a transaction stopped tracking."""
    for source in await tracking.last_set_in(tx.db, act):
        earlier = await tracking.in_force(tx.db, await corpus.source(tx.db, source), before=act)
        await tracking.record(tx, source, earlier)


async def _queue_edited_documents(tx: Transaction, undone: Sequence[LoggedChange]) -> list[str]:
    """Queue the documents that were edited meanwhile, since an edit leaves retired evidence as it is."""
    queued, known_projects = [], await projects.project_names(tx.db)
    earliest = {change.source: change for change in sorted(undone, key=lambda change: -change.tx)}
    for change in earliest.values():
        source = await corpus.source(tx.db, change.source)
        latest, _, _ = await corpus.latest(tx.db, change.source)
        if source.type not in LOGS and latest != await corpus.latest_by(tx.db, source.id, change.tx):
            is_harvested = source.type == "memory_file" and change.scope in known_projects
            await jobs.add(tx.db, latest, change.scope if is_harvested else None)
            queued.append(source.id)
    return queued


async def _stand_on_users_word(memory: Memory, belief: str, workspace: Workspace | None) -> None:
    """Where its file no longer says it, a restored belief becomes the user's word, which edits leave be."""
    async with memory.store.write("user", "restore") as tx:
        known = await as_stored(tx, await _unexpired(tx, belief, workspace))
        standing = [stored for stored in known if stored.status in ("ACTIVE", "PROPOSED")]
        dropped = [stored for stored in known if stored.status == "PROVENANCE_STALE"]
        last = max((stored.since for stored in (*standing, *dropped)), default=0)
        served = {stored.evidence.scope for stored in standing}
        for stored in dropped:
            if stored.since == last and stored.evidence.scope not in served:
                own = stored.evidence._replace(origin="user", author="user")
                await copy_as_citation(tx, stored, stored.content, own)


async def _unexpired(tx: Transaction, item: str, workspace: Workspace | None) -> list[StoredEvidence]:
    user = Caller("user", workspace)
    known = await evidence.of_items(tx.db, await view_within(tx, user, await scope_of(tx, user)), [item])
    return [
        stored
        for stored in known
        if stored.evidence.valid_until is None or stored.evidence.valid_until > tx.at
    ]
