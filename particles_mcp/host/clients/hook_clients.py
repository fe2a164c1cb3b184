"""What differs between the clients that run our hooks."""

import json
import os

from particles_mcp.domain.activity.hook_events import SCRIPT_ENTRYPOINT, Session
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_code, codex, cursor
from particles_mcp.host.repository.workspace import identify, plausible
from particles_mcp.host.state.home import absolute

CLIENTS = ("claude-code", "codex", "cursor")


def client_of(payload: Json) -> str:
    return (
        "cursor"
        if cursor.is_from_cursor(payload)
        else "codex"
        if codex.is_from_codex(payload)
        else "claude-code"
    )


def session_of(client: str, payload: Json) -> Session:
    """Identify the session of a payload that has Claude Code's field names."""
    if not (isinstance(payload.get("cwd"), str) and isinstance(payload.get("transcript_path") or "", str)):
        raise InputError("The payload has no cwd, or its paths are not text.")
    plausible(payload["cwd"])
    if client == "claude-code":
        directory = claude_code.launch_directory(payload)
    else:
        directory = (client == "cursor" and os.environ.get("CURSOR_PROJECT_DIR")) or payload["cwd"]
    transcript = payload.get("transcript_path")
    session = str(payload.get("session_id", ""))[:200].encode(errors="replace").decode()
    return Session(
        session,
        client,
        absolute(transcript) if transcript else "",
        os.path.realpath(directory),
        identify(directory),
        client == "claude-code" and os.environ.get("CLAUDE_CODE_ENTRYPOINT") == SCRIPT_ENTRYPOINT,
    )


def memory_folder(session: Session) -> str:
    """Return Claude Code's memory directory, whichever client this is: they all share what it holds."""
    return claude_code.memory_folder(session.directory, session.workspace)


def loaded_files(session: Session) -> dict[str, int]:
    if session.client == "claude-code":
        return claude_code.loaded_files(session.directory, session.workspace)
    rules = codex.loaded_rules(session.directory, session.workspace) if session.client == "codex" else []
    return claude_code.loaded_whole(rules, session.workspace)


def takes_context(client: str, event: str) -> bool:
    return client != "cursor" or cursor.takes_context(event)


def reply(client: str, event: str, context: str, notice: str = "") -> str:
    """Return what the hook prints to give `context` to this client's model, and `notice` to its user."""
    if client == "cursor":
        return cursor.reply(event, context)
    output: Json = {"systemMessage": notice} if notice else {}
    if context:
        name = event.title().replace("-", "")
        output["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": context}
    return json.dumps(output) if output else ""
