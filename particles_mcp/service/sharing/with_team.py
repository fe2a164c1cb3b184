"""A member passing beliefs of their own on to the others who use the team's engine."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.belief import Belief
from particles_mcp.domain.core.dates import timestamp
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.personal import SHARE
from particles_mcp.domain.extraction.subjects import MAX_SUBJECTS
from particles_mcp.service.beliefs.corrections import target
from particles_mcp.service.beliefs.reconcile import reconcile_pending
from particles_mcp.service.beliefs.recording import Assertion, admit_assertion, record
from particles_mcp.service.core.loading import load_beliefs
from particles_mcp.service.core.memory import Caller, Memory
from particles_mcp.service.core.observer import observing, scope_of, view_within
from particles_mcp.service.core.remote import on_engine
from particles_mcp.service.core.vectors import prepare_search
from particles_mcp.service.sharing.share import Choice, SharedBelief, subjects_to_share
from particles_mcp.store.db.database import Connection
from particles_mcp.store.db.lookup import resolve
from particles_mcp.store.facts import evidence, spellings


class TeamShareReply(TypedDict):
    dry_run: bool
    shared: list[SharedBelief]


async def share_with_team(memory: Memory, caller: Caller, choice: Choice, *, dry_run: bool) -> TeamShareReply:
    """Share beliefs from a member's own `memory`. Any that the engine was never sent go as assertions."""
    if not memory.engine_url:
        raise InputError("This store has no team's engine. Set PARTICLES_ENGINE_URL, or leave out --team.")
    if choice.kind or choice.subject or choice.topic or not (typed_ids := choice.ids):
        raise InputError("Name each belief for the engine by its id, with no --kind, --subject or --topic.")
    unsent: dict[str, Assertion] = {}
    if not memory.settings.claude_code.harvest.allow_remote:
        async with observing(memory, caller.workspace) as (db, view):
            for typed in typed_ids:
                with suppress(InputError):
                    found = await load_beliefs(memory, db, view, [await resolve(db, typed, ids.BELIEF)])
                    if found and found[0].status == "ACTIVE":
                        unsent[typed] = await _as_assertion(db, found[0])
    on_the_engine = [typed for typed in typed_ids if typed not in unsent]
    reply = await _share(
        memory.joined(), caller, on_the_engine, [] if dry_run else [*unsent.values()], dry_run
    )
    if dry_run:
        reply["shared"] += [{"id": ids.belief_id(said.content), "new": True} for said in unsent.values()]
    return reply


async def require_on_this_machine(memory: Memory, typed_ids: Sequence[str]) -> None:
    """Refuse a member's ids that only the engine could know. A topic is written from local evidence."""
    for typed in typed_ids if memory.engine_url else ():
        try:
            async with memory.store.read() as db:
                await resolve(db, typed, ids.BELIEF)
        except InputError:
            raise InputError(
                f"{typed[:60]} names no one belief in this machine's own store, and only those can go into "
                "the repository. To share one that is kept on the team's engine, add --team."
            ) from None


@on_engine("share", writes=True)
async def _share(
    memory: Memory,
    caller: Caller,
    typed_ids: Sequence[str],
    assertions: Sequence[Assertion] = (),
    dry_run: bool = False,
) -> TeamShareReply:
    """State each belief outright for the project, in the member's name. Its source and quote stay private."""
    caller, shared = caller._replace(origin="user"), list[SharedBelief]()
    async with memory.store.write("user", SHARE) as tx:
        view = await view_within(tx, caller, scope := await scope_of(tx, caller))
        for typed in typed_ids:
            if (belief := await target(memory, tx, view, typed)).status != "ACTIVE":
                raise InputError(f"{belief.id} is {belief.status}. Nothing was shared.")
            assertions = [*assertions, await _as_assertion(tx.db, belief)]
        for assertion in dict.fromkeys(assertions):
            statement, slots = admit_assertion(assertion, caller)
            known = await evidence.of_items(
                tx.db, view, [item := await spellings.id_for(tx.db, statement.content)]
            )
            is_new = all(held.evidence.is_private for held in known if held.status == "ACTIVE")
            shared.append({"id": item, "new": is_new})
            if is_new and not dry_run:
                await record(tx, caller, [scope], statement, slots, None, is_shared=True)
    await reconcile_pending(memory)
    await prepare_search(memory)
    return {"dry_run": dry_run, "shared": shared}


async def _as_assertion(db: Connection, belief: Belief) -> Assertion:
    said = belief.lead.evidence
    return Assertion(
        belief.content,
        belief.kind,
        tuple(await subjects_to_share(db, belief))[:MAX_SUBJECTS],
        confidence=said.confidence,
        valid_until=timestamp(said.valid_until) if said.valid_until else None,
    )
