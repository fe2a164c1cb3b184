"""Cursor's hooks: its payloads in Claude Code's terms, and the answers that it expects."""

import json
import os

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import loaded_rules
from particles_mcp.host.clients.hook_clients import Adapter, has_hooks_for
from particles_mcp.host.state.home import absolute

# Cursor's own page does not list context at a prompt, but Cursor 3.20 is reported to take it.
_TAKE_CONTEXT = ("session-start", "user-prompt-submit", "post-tool-use", "post-tool-use-failure")
_DECIDE_PERMISSION = ("pre-tool-use", "subagent-start")
_TOOLS = {"Shell": "Bash", "StrReplace": "Edit"}


def cursor_home() -> str:
    return absolute("~/.cursor")


class Cursor(Adapter):
    follows_files = recalls_after_tools = True
    follows_imports = False

    def in_claude_terms(self, payload: Json) -> Json:
        """Return the payload under Claude Code's field names. A non-zero exit code becomes an `error`."""
        roots = payload.get("workspace_roots")
        root = _text(*roots) if isinstance(roots, list) else ""
        tool, response = _text(payload.get("tool_name")), _parsed(payload.get("tool_output"))
        found = {
            "prompt": payload.get("prompt"),
            "prompt_id": payload.get("generation_id"),
            "tool_name": "mcp__" + tool[4:].replace(":", "__")
            if tool[:4] == "MCP:"
            else _TOOLS.get(tool, tool),
            "tool_input": _tool_input(payload.get("tool_input")),
            "tool_use_id": payload.get("tool_use_id"),
            "tool_response": response,
            "error": payload.get("error_message") or _failure(response),
            # A call that the user refused says nothing about the command.
            "is_interrupt": payload.get("is_interrupt") or payload.get("failure_type") == "permission_denied",
            "last_assistant_message": _text(payload.get("summary"), payload.get("text")),
            "source": "startup" if payload.get("hook_event_name") == "sessionStart" else None,
            "agent_id": payload.get("subagent_id"),
            "agent_type": payload.get("subagent_type"),
            "trigger": payload.get("trigger"),
            "reason": payload.get("reason"),
        }
        return {
            "session_id": _text(
                *map(payload.get, ("parent_conversation_id", "conversation_id", "session_id"))
            ),
            # Never the process's own directory: the user's hooks run in ~/.cursor.
            "cwd": _text(payload.get("cwd"), root, os.environ.get("CURSOR_PROJECT_DIR"), absolute("~")),
            "transcript_path": "",
            **{name: value for name, value in found.items() if value},
        }

    def directory(self, payload: Json) -> str:
        return os.environ.get("CURSOR_PROJECT_DIR") or str(payload["cwd"])

    def loaded_files(self, session: Session) -> dict[str, int]:
        return loaded_rules.cursor_at_start(session)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        return loaded_rules.cursor_on_the_way(rule_file, workspace)

    def is_wired(self, directory: str) -> bool:
        return has_hooks_for("cursor", [f"{cursor_home()}/hooks.json", f"{directory}/.cursor/hooks.json"])

    def takes_context(self, event: str) -> bool:
        return event in _TAKE_CONTEXT

    def shows_notice(self, event: str, session: Session) -> bool:
        return False

    def reply(self, event: str, payload: Json, context: str, notice: str) -> str:
        if event in _DECIDE_PERMISSION:
            # JSON must either allow or deny here, or it blocks. Only silence leaves the decision to Cursor.
            return ""
        output: Json = {"additional_context": context} if context and self.takes_context(event) else {}
        return json.dumps(output | {"continue": True} if event == "user-prompt-submit" else output)


ADAPTER = Cursor()


def _text(*candidates: object) -> str:
    return next((value for value in candidates if value and isinstance(value, str)), "")


def _parsed(value: object) -> object:
    """Parse JSON inside a string, which is how Cursor sends results and some inputs."""
    try:
        return json.loads(value) if isinstance(value, str) and value.startswith("{") else value
    except (ValueError, RecursionError):
        return value


def _tool_input(given: object) -> Json:
    if not isinstance(value := _parsed(given), dict):
        return {}
    return {"file_path": value["path"], **value} if "path" in value else value


def _failure(response: object) -> str:
    if not (isinstance(response, dict) and response.get("exitCode")):
        return ""
    printed = (_text(response.get(name)) for name in ("output", "stdout", "stderr"))
    return "\n".join([f"Exit code {response['exitCode']}", *filter(None, printed)])
