"""The hooks' events, and the session that they come from."""

from typing import NamedTuple

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json

EVENTS = {
    "session-start": "Give the session its digest.",
    "user-prompt-submit": "Keep the prompt and, if that is switched on, recall what bears on it.",
    "pre-tool-use": "Keep the call, and recall the lessons and rules for its file or command.",
    "post-tool-use": "Keep how the call ended.",
    "post-tool-use-failure": "Keep the failure, and recall how the same error was fixed before.",
    "agent-response": "Keep the reply, in a client whose `stop` does not give it.",
    "notification": "Keep the notification.",
    "subagent-start": "Give the subagent the standing rules.",
    "subagent-stop": "Harvest the subagent's work.",
    "pre-compact": "Harvest the session before it is compacted.",
    "stop": "Harvest the turn.",
    "session-end": "Harvest the session, its memory files and its project's rule files.",
}
BOUNDARIES = ("stop", "subagent-stop", "pre-compact", "session-end")
"""The events that start a harvest."""
SCRIPT_ENTRYPOINT = "sdk-cli"
"""How Claude Code says that it runs as `claude -p`. An editor, where a person types, names another."""


class Session(NamedTuple):
    id: str
    client: str
    transcript: str
    directory: str
    workspace: Workspace
    """Read by the hook, since a worktree may be removed before the worker starts."""
    is_scripted: bool = False
    """Whether the client has told its hooks that a program sends the prompts."""


def is_codex_exec(meta: Json) -> bool:
    """Whether a rollout's first record is that of `codex exec`, where nobody types or reads."""
    return meta.get("source") == "exec" and meta.get("originator") != "codex_vscode"
