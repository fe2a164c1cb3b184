"""The table of the clients that run our hooks, and what each one's adapter can say of it."""

import json
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_code
from particles_mcp.host.files.basics import names_in, read_or_empty
from particles_mcp.host.repository.workspace import identify, plausible
from particles_mcp.host.state.home import absolute

if TYPE_CHECKING:
    from particles_mcp.domain.core.statements import Transcript

CLIENTS: dict[str, Callable[[Json], bool]] = {
    "vscode": lambda sent: "github.copilot-chat" in str(sent.get("transcript_path")).lower(),
    "cursor": lambda sent: "cursor_version" in sent or {"conversation_id", "workspace_roots"} <= sent.keys(),
    "opencode": lambda _: False,
    "gemini": lambda _: False,
    "devin": lambda sent: "DEVIN_PROJECT_DIR" in os.environ and "transcript_path" not in sent,
    # A client that is started from its shell inherits COPILOT_CLI, but only its hooks get this variable.
    "copilot": lambda sent: "timestamp" in sent and "COPILOT_PROJECT_DIR" in os.environ,
    "codex": lambda sent: "turn_id" in sent or _transcript_name(sent).startswith("rollout-"),
    "claude-code": lambda _: True,
}
"""Each client's name, and how to tell its payload when it runs Claude Code's hooks, which name no client.

The first that fits has sent it. The adapter is `ADAPTER` in the module of that name in `adapters`.
"""


class Adapter:
    """What differs between clients while they run. A client overrides only what is not so for it."""

    follows_files = False
    """Whether it loads more rule files as it reads and writes files. `loads_with_its_files` says which."""
    follows_imports = True
    """Whether it then loads what those files `@import` too."""
    keeps_hook_turns = True
    """Whether what its hooks saw is stored. If not, they only recall, and have its transcript read."""
    compacts_digest_away = False
    """Whether a compaction drops the digest, with no new start at which to tell it."""
    recalls_after_tools = False
    """Whether what bears on a call is told with its result, since it takes no context before one."""

    def in_claude_terms(self, payload: Json) -> Json:
        """Return the payload under Claude Code's names for fields and tools, less any text of ours."""
        return payload

    def directory(self, payload: Json) -> str:
        """Return where the session was started."""
        return str(payload["cwd"])

    def is_scripted(self, payload: Json) -> bool:
        """Whether the client tells its hooks that a program sends the prompts."""
        return False

    def is_wired(self, directory: str) -> bool:
        """Whether it has hooks of ours in its own files, so that those it borrows from Claude Code rest."""
        return False

    def takes_context(self, event: str) -> bool:
        """Whether what this hook answers reaches the model."""
        return True

    def context_mark(self, session: Session) -> str:
        """Return a word that each compaction changes, if no hook tells of one. A new word gets the digest."""
        return ""

    def shows_notice(self, event: str, session: Session) -> bool:
        """Whether this hook's line for the user is shown to somebody."""
        return True

    def reply(self, event: str, payload: Json, context: str, notice: str) -> str:
        """Return what the hook prints to give `context` to the model, and `notice` to the user."""
        output: Json = {"systemMessage": notice} if notice else {}
        if context:
            name = event.title().replace("-", "")
            output["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": context}
        return json.dumps(output) if output else ""

    def dropped_instructions(self) -> str:
        """Return our server's instructions, if the client keeps them from its model."""
        return ""

    def loaded_files(self, session: Session) -> dict[str, int]:
        """Return the URI of each file that the client reads at a session's start, with the last line read."""
        return {}

    def loaded_by_subagent(self, session: Session) -> dict[str, int]:
        """Return those of the `loaded_files` that a subagent has too."""
        return self.loaded_files(session)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        """Whether it loads a rule file for some paths itself, once it reads or writes a file there."""
        return False

    def sessions_folder(self) -> str:
        """Return the folder that holds its past sessions' transcripts, at any depth, or ""."""
        return ""

    def completed(self, transcript: "Transcript", path: str) -> "Transcript":
        """Add to one of its transcripts what only the files around it say."""
        return transcript

    def nearby_transcripts(self, session: Session) -> Iterable[str]:
        """Return the transcripts that a harvest looks over, in case their sessions ended unseen."""
        folders = {claude_code.project_folder(path) for path in (session.directory, session.workspace.path)}
        folders |= {os.path.dirname(session.transcript)} - {""}
        return (os.path.join(folder, name) for folder in folders for name in names_in(folder, ".jsonl"))


def adapter_of(client: str) -> Adapter:
    """Import a client's adapter. One that runs no hooks gets the plain one."""
    if client not in CLIENTS:
        return Adapter()
    module = f"{__package__}.adapters.{client.replace('-', '_')}"
    adapter: Adapter = __import__(module, fromlist=["ADAPTER"]).ADAPTER
    return adapter


def client_of(payload: Json, named: str = "") -> str:
    """Return who sent a payload: the client that the hook has `named`, if any, unless VS Code runs it."""
    sender = next(name for name, has_sent in CLIENTS.items() if has_sent(payload))
    return sender if sender == "vscode" else named or sender


def session_of(client: str, payload: Json) -> Session:
    """Identify the session of a payload that has Claude Code's field names."""
    if not (isinstance(payload.get("cwd"), str) and isinstance(payload.get("transcript_path") or "", str)):
        raise InputError("The payload has no cwd, or its paths are not text.")
    plausible(payload["cwd"])
    adapter, transcript = adapter_of(client), payload.get("transcript_path")
    directory = adapter.directory(payload)
    session = str(payload.get("session_id", ""))[:200].encode(errors="replace").decode()
    return Session(
        session,
        client,
        absolute(transcript) if transcript else "",
        os.path.realpath(directory),
        identify(directory),
        adapter.is_scripted(payload),
    )


def memory_folder(session: Session) -> str:
    """Return Claude Code's memory directory, whichever client this is: they all share what it holds."""
    return claude_code.memory_folder(session.directory, session.workspace)


def loaded_files(session: Session) -> dict[str, int]:
    return adapter_of(session.client).loaded_files(session)


def takes_context(client: str, event: str) -> bool:
    return adapter_of(client).takes_context(event)


def has_hooks_for(client: str, files: Iterable[str]) -> bool:
    """Whether one of the files runs a hook of ours for `client`. By line, because it may have comments."""
    lines = (line.lstrip() for file in files for line in read_or_empty(file).split("\n"))
    return any(" hook " in line and f" --client {client}" in line and line[:2] != "//" for line in lines)


def _transcript_name(payload: Json) -> str:
    return os.path.basename(str(payload.get("transcript_path")))
