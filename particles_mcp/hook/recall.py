"""The hooks' calls to the store. Each imports only its own use case."""

import time
from contextlib import suppress

from particles_mcp.domain.core.errors import StoreError
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.intake.wrapper import wrap
from particles_mcp.domain.recall.reminders import FORKED, in_digest, keys_of_digest
from particles_mcp.hook.call import Call, memory_for, start_worker
from particles_mcp.host.clients import hook_clients
from particles_mcp.host.state.spool import Spool
from particles_mcp.host.state.told import Ledger, Occasion
from particles_mcp.service.core.memory import Memory

_HARVEST_PATIENCE_SECONDS = 3
_ENGINE_PATIENCE_SECONDS = 3
_OCCASIONS: dict[str, Occasion] = {"compact": "compaction", "resume": "resume", "fork": "fork"}


async def digest(call: Call) -> str:
    """Return the digest for a session or a subagent that is starting, and start its ledger over."""
    from particles_mcp.service.recall.session_start import starting_digest

    is_subagent = call.event == "subagent-start"
    agent = str(call.payload.get("agent_id", "")) or ("subagent" if is_subagent else "")
    ledger = Ledger(call.home, call.handle, call.session.id, agent)
    occasion = "subagent" if is_subagent else _OCCASIONS.get(str(call.payload.get("source")), "start")
    if occasion == "resume":
        call.outcome["skipped"] = "A resumed session still has its digest."
        ledger.record(call.session, occasion, 0, [])
        return ""
    memory = _open(call)
    if not is_subagent:
        await _catch_up(call, memory)
    text, reader = await starting_digest(memory, call.session, is_subagent=is_subagent)
    told, in_regions = keys_of_digest(text), list(map(in_digest, reader.projected))
    # On a full disk, it is better to repeat a rule than to say nothing.
    with suppress(OSError):
        ledger.start_over([*told, *in_regions, *([FORKED] if occasion == "fork" else [])])
    if occasion == "fork":
        call.outcome["skipped"] = "A fork has its parent's digest."
        text, told, in_regions = "", [], []
    ledger.record(call.session, occasion, len(text.encode()), told)
    if in_regions:
        ledger.record(call.session, "region", reader.region_bytes, in_regions)
    if not is_subagent and (unheard := hook_clients.adapter_of(call.session.client).dropped_instructions()):
        return f"{wrap(['The particles tools:', unheard])}\n{text}".strip()
    return text


async def reminders(call: Call, cue: Json, ledger: Ledger) -> str:
    """Return the reminders for a cue. A hook has no time to load the search model, so only words count."""
    from particles_mcp.domain.activity.cue import Cue
    from particles_mcp.service.recall.remind import remind

    return await remind(_open(call), call.session.workspace, Cue.from_json(cue), ledger)


def _open(call: Call) -> Memory:
    return memory_for(call).joined(
        patience=min(_ENGINE_PATIENCE_SECONDS, call.settings.claude_code.hook_deadline_seconds / 3)
    )


async def _catch_up(call: Call, memory: Memory) -> None:
    """Bring the store up to date for a session that is starting."""
    from particles_mcp.service.sources.adopt import adopt_memory_folder

    # A store that cannot be opened fails here, before anything waits for a harvest into it.
    async with memory.store.read():
        _await_harvest(call)
    try:
        await adopt_memory_folder(memory, hook_clients.memory_folder(call.session), call.session.workspace)
    except StoreError as error:
        call.outcome["warning"] = str(error)


def _await_harvest(call: Call) -> None:
    """Wait briefly until this project's spooled events are harvested.

    This project's last session may have ended a moment ago, or its worker may have been killed.
    """
    spool, project = Spool(call.home, call.handle), call.session.workspace.path
    if not spool.waiting():
        return
    start_worker(call)
    patience = min(_HARVEST_PATIENCE_SECONDS, call.settings.claude_code.hook_deadline_seconds / 2)
    deadline = time.monotonic() + patience
    ours = {
        name
        for name in spool.waiting()
        if (captured := spool.read(name)) and captured.session.workspace.path == project
    }
    while ours.intersection(spool.waiting()) and time.monotonic() < deadline:
        time.sleep(0.02)
