"""Reading a hook's payload. It never opens the store, so it neither waits for it nor fails with it."""

from collections.abc import Sequence
from functools import partial
from typing import TypedDict

from particles_mcp.domain.activity.captured import Captured
from particles_mcp.domain.activity.cue import Cue
from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.activity.turns import (
    admitted_branch,
    changed_by,
    command_of,
    with_files,
    without_parts,
)
from particles_mcp.domain.core.settings import Recall, Settings, left_out_of_capture
from particles_mcp.domain.core.statements import Turn
from particles_mcp.domain.core.vocabulary import Instant, Json
from particles_mcp.domain.text.code_names import code_names
from particles_mcp.formats.transcripts.hook_payload import (
    edited_text,
    opening_of_prompt,
    read_payload,
    tool_use_in,
)
from particles_mcp.host.clients.hook_clients import adapter_of
from particles_mcp.host.repository.workspace import branch_of, name_within


class PayloadReply(TypedDict):
    """What to spool, and what to recall by. It is JSON, since a server may read the payload for the hook."""

    captured: Json
    cue: Json | None


def read_event(settings: Settings, session: Session, event: str, payload: Json, now: Instant) -> PayloadReply:
    turns = read_payload(event, payload, now, by_script=session.is_scripted)
    left_out = left_out_of_capture(settings)
    branch = admitted_branch(branch_of(session.workspace.checkout))
    named = [
        with_files(turn._replace(branch=branch), partial(name_within, session.workspace))
        for turn in without_parts(turns, left_out)
    ]
    cue = _cue_of(settings.recall, session, event, payload, turns) if settings.recall.auto_retrieve else None
    return {
        "captured": Captured(event, session, named, left_out).as_json(),
        "cue": cue._asdict() if cue else None,
    }


def _cue_of(recall: Recall, session: Session, event: str, payload: Json, turns: Sequence[Turn]) -> Cue | None:
    """Return the event's cue if, under the user's settings, it calls for a look in the store."""
    cue = Cue(session.id, client=session.client)
    if event == "user-prompt-submit":
        # A very long prompt gives no turn, since it is left to the transcript.
        prompt = recall.auto_prompt_context and (turns[0].text if turns else opening_of_prompt(payload, 0))
        return cue._replace(prompt=prompt) if prompt else None
    failures = [turn.step for turn in turns if turn.step and turn.step.errors]
    is_late = event == "post-tool-use" and not failures and adapter_of(session.client).recalls_after_tools
    if event == "pre-tool-use" or is_late:
        use = tool_use_in(payload, 0)
        files = [name for path in changed_by(use) if (name := name_within(session.workspace, path))]
        command, folder = command_of(use), name_within(session.workspace, use.cwd)
        is_wanted = recall.auto_tool_context and (files or command.runs)
        names = code_names(edited_text(payload)) if files else []
        return cue._replace(files=files, command=command, folder=folder, names=names) if is_wanted else None
    return cue._replace(failure=failures[0]) if recall.auto_failure_context and failures else None
