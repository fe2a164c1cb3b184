"""What each hook does: it spools what it saw, and some then recall what bears on it.

A running server does whatever it can, and the hook itself the rest. But only the hook writes the spool and
the ledger, so a reply that comes late or never changes nothing. Imports are made where they are needed,
since each hook has time only for its own.
"""

import _thread
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from particles_mcp.domain.activity.hook_events import BOUNDARIES
from particles_mcp.domain.core.settings import overridden
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.hook.call import Call, ask_server, start_worker
from particles_mcp.hook.off_record import is_hidden
from particles_mcp.host.clients import hook_clients
from particles_mcp.host.repository.workspace import git_directory
from particles_mcp.host.state import hook_log
from particles_mcp.host.state.spool import Spool

_HARVEST_EVERY = 200
"""A turn with this many events does not wait for its end."""
_DIGEST_LOST = "digest-lost"


async def handle(call: Call) -> str:
    """Spool the event, and return the context for the model. It is empty where it would force a turn."""
    if call.event == "session-end":
        place = call.session.workspace
        is_repository = place.worktree or git_directory(place.path)
        call.outcome["project_resolved_from"] = "repository" if is_repository else "launch-dir"
    if is_off_record := is_hidden(call):
        call.outcome["off_the_record"] = True
    if call.event != "session-start":
        captured, cue = _read(call)
        if is_off_record:
            captured["turns"] = []
        if cue and hook_clients.takes_context(call.session.client, call.event):
            with _spooling(call, captured):
                return await _remind(call, cue, is_off_record)
        _spool(call, captured)
    is_subagent = call.event == "subagent-start" and call.settings.recall.auto_subagent_context
    wants_digest = call.event == "session-start" or (is_subagent and not call.payload.get("may_be_remote"))
    if wants_digest and hook_clients.takes_context(call.session.client, call.event):
        from particles_mcp.hook.recall import digest

        return await digest(call)
    return ""


async def digest_again(call: Call) -> str:
    """Note a compaction, and return the digest at the first prompt or tool's result after it."""
    from particles_mcp.host.state.told import Ledger

    ledger = Ledger(call.home, call.handle, call.session.id)
    event = "" if call.payload.get("agent_id") else call.event
    if event == "pre-compact":
        ledger.start_over([_DIGEST_LOST])
    elif event in ("user-prompt-submit", "post-tool-use") and _DIGEST_LOST in ledger.told():
        from particles_mcp.hook.recall import digest

        return await digest(call._replace(payload={"source": "compact"}))
    elif event == "user-prompt-submit":
        mark = hook_clients.adapter_of(call.session.client).context_mark(call.session)
        if mark and mark not in (before := ledger.told()):
            from particles_mcp.hook.recall import digest

            text = await digest(call._replace(payload={"source": "compact" if before else "startup"}))
            with suppress(OSError), ledger.telling() as told:
                told.add(mark)
            return text
    return ""


def _read(call: Call) -> tuple[Json, Json | None]:
    """Return what the payload gives to spool, and its cue if it has one."""
    now = time.time()
    if not (reading := ask_server(call, "read", event=call.event, payload=call.payload, now=now)):
        from particles_mcp.service.capture.payloads import read_event

        reading = read_event(call.settings, call.session, call.event, call.payload, now)
    return reading["captured"], reading["cue"]


def _spool(call: Call, captured: Json) -> None:
    """Spool the payload's turns, and have them harvested if that is due."""
    is_boundary = call.event in BOUNDARIES
    try:
        if is_boundary:
            captured["memory_folder"] = hook_clients.memory_folder(call.session)
        is_news = is_boundary or captured["turns"]
        if not hook_clients.adapter_of(call.session.client).keeps_hook_turns:
            # A prompt leaves an empty entry, so that a harvest finds its session before the turn ends.
            captured["turns"], is_news = [], is_boundary or call.event == "user-prompt-submit"
        place = Spool(call.home, call.handle).add(captured) if is_news else 0
        call.outcome["spooled"] = place > 0
        is_due = is_boundary or (place and place % _HARVEST_EVERY == 0)
        # A server calls no model, and what a compaction is about to drop is read at once.
        needs_model = call.event == "pre-compact" and call.settings.learning.enabled
        if is_due and (needs_model or not ask_server(call, "harvest")):
            start_worker(call)
    except Exception as error:
        call.outcome["error"] = hook_log.cause_of(error)


@contextmanager
def _spooling(call: Call, captured: Json) -> Iterator[None]:
    """Spool on a thread, so that recall does not wait for the disk. It is done when the block ends."""

    def spool() -> None:
        try:
            _spool(call, captured)
        finally:
            at_work.release()

    at_work = _thread.allocate_lock()
    at_work.acquire()
    _thread.start_new_thread(spool, ())
    try:
        yield
    finally:
        at_work.acquire()


async def _remind(call: Call, cue: Json, is_off_record: bool) -> str:
    from particles_mcp.host.state.told import Ledger, Occasion

    if is_off_record:
        # Its cue must not reach a team's engine.
        local = {"claude_code": {"harvest": {"allow_remote": False}}}
        call = call._replace(settings=overridden(call.settings, local))
    cue["loaded"] = hook_clients.loaded_files(call.session)
    ledger = Ledger(call.home, call.handle, call.session.id, str(call.payload.get("agent_id", "")))
    with ledger.telling() as told:
        if reply := ask_server(call, "recall", cue=cue, told=list(told)):
            told.update(reply["told"])
    if reply:
        text = str(reply["text"])
    else:
        from particles_mcp.hook.recall import reminders

        text = await reminders(call, cue, ledger)
    # What was recalled, and when, would show what the prompt was about.
    if text and not is_off_record:
        occasion: Occasion = "prompt" if cue["prompt"] else "failure" if cue["failure"] else "tool"
        call_id = str(call.payload.get("tool_use_id", ""))
        ledger.record(call.session, occasion, len(text.encode()), ledger.added, call_id)
    return text
