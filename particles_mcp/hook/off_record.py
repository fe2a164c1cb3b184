"""Whether a hook's event is off the record, in any client.

This is the rule of `domain/activity/off_record.py`, for events that come one to a process.
"""

import os
import time

from particles_mcp.domain.core.vocabulary import DAY
from particles_mcp.hook.call import Call
from particles_mcp.host.clients import hook_clients
from particles_mcp.host.files.basics import is_within, read_or_empty, write_atomically
from particles_mcp.host.state import off_record
from particles_mcp.host.state.off_record import NEVER, note_path, remove_note

_OFF = "off"


def is_hidden(call: Call) -> bool:
    """Whether nothing of this event may be kept. What it means for the next ones is noted."""
    home, session, prompt = call.home, call.session, _prompt_in(call)
    by_variable = off_record.is_set_by_variable()
    # Most users have never gone off the record, and their hooks have no time to spare.
    has_hint = _has_hint(prompt)
    if not (by_variable or has_hint or os.path.isdir(home.path("off-record"))):
        return False

    ends = [end for _, end in off_record.periods(home, session.workspace.path, session.directory)]
    # No turn lasts a day, so an older pause needs no notes.
    resumed = max((end for end in ends if end > time.time() - DAY), default=0)
    # The note is "off", or the end of the last pause that a prompt has followed.
    note = note_path(home, "sessions", session.id)
    state, on = read_or_empty(note), repr(resumed) if resumed else ""
    hidden = hides_reply = by_variable or resumed == NEVER or state == _OFF or bool(on and state != on)
    if (hidden or has_hint) and (typed := prompt and _typed(prompt)):
        from particles_mcp.domain.intake.private import hides_its_reply, is_off_the_record

        hidden = by_variable or resumed == NEVER or is_off_the_record(_opening(typed))
        hides_reply = hidden or hides_its_reply(typed)
        if state := _OFF if hides_reply else on:
            write_atomically(note, state.encode())
        else:
            remove_note(note)

    replying = note_path(home, "replying", session.workspace.path, session.id)
    # Copilot CLI also says "stop" when a subagent has finished.
    if not hides_reply or (call.event in ("stop", "session-end") and not call.payload.get("agent_id")):
        remove_note(replying)
    elif call.event in ("user-prompt-submit", "pre-tool-use", "post-tool-use"):
        _touch(replying)
    if agent := call.payload.get("agent_id"):
        # One in the background outlasts the reply that started it.
        note = note_path(home, "subagents", f"{session.id} {agent}")
        if hidden := hidden or os.path.exists(note):
            _touch(note)
    if hidden and call.event == "pre-tool-use":
        _note_memory_lines(call)
    return hidden


def left_out_of(call: Call) -> str:
    """Say what a prompt's own words keep out, if anything, since the user may not have meant them so."""
    if not _has_hint(prompt := _prompt_in(call)):
        return ""
    from particles_mcp.domain.intake.private import is_off_the_record, private_spans

    if is_off_the_record(_opening(typed := _typed(prompt))):
        return "off the record, so this prompt and its reply are not kept"
    if not (spans := list(private_spans(typed))):
        return ""
    if typed[slice(*spans[-1])].lower().rpartition("<")[2].startswith("/private"):
        return "the <private> words and the reply are not kept"
    return "<private> is not closed, so the rest of this prompt and the reply are not kept"


def _has_hint(prompt: str) -> bool:
    return any(word in prompt.lower() for word in ("<private", "record"))


def _opening(typed: str) -> str:
    """In a slash command, the arguments count."""
    return typed.partition(" ")[2] if typed.startswith("/") else typed


def _prompt_in(call: Call) -> str:
    is_users = call.event == "user-prompt-submit" and not call.payload.get("agent_id")
    return prompt if is_users and isinstance(prompt := call.payload.get("prompt"), str) else ""


def _typed(prompt: str) -> str:
    from particles_mcp.formats.transcripts.prompt import typed_text

    return typed_text(prompt)


def _touch(path: str) -> None:
    if os.path.exists(path):
        os.utime(path)
    else:
        write_atomically(path, b"")


def _note_memory_lines(call: Call) -> None:
    """Mark the lines that an edit is about to add to a memory note, so that no harvest reads them."""
    edit = call.payload.get("tool_input")
    if not (isinstance(edit, dict) and str(edit.get("file_path")).endswith(".md")):
        return
    path = os.path.realpath(os.path.join(call.payload["cwd"], edit["file_path"]))
    if is_within(path, os.path.realpath(hook_clients.memory_folder(call.session))):
        from particles_mcp.service.sources.off_record import withhold_lines

        before = after = read_or_empty(path)
        for change in edit.get("edits") or [edit]:
            old, new = change.get("old_string"), change.get("new_string", change.get("content", ""))
            after = after.replace(old, new) if old else new
        withhold_lines(call.home, path, before, after)
