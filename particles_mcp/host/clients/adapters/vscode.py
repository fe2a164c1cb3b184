"""VS Code's own agent. It runs Copilot CLI's hooks and Claude Code's, and takes the latter's answers."""

import os
from zlib import crc32

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import loaded_rules
from particles_mcp.host.clients.hook_clients import Adapter, has_hooks_for
from particles_mcp.host.files.basics import write_atomically
from particles_mcp.host.state.home import absolute, find_home

_TOOLS = {
    "run_in_terminal": "Bash",
    "create_file": "Write",
    "replace_string_in_file": "Edit",
    "insert_edit_into_file": "Edit",
    "multi_replace_string_in_file": "MultiEdit",
    "read_file": "Read",
}
_ARGUMENTS = {
    "filePath": "file_path",
    "oldString": "old_string",
    "newString": "new_string",
    "isBackground": "run_in_background",
}


class VsCode(Adapter):
    follows_files, follows_imports = True, False

    def in_claude_terms(self, payload: Json) -> Json:
        tool, given = str(payload.get("tool_name", "")), payload.get("tool_input")
        arguments = _renamed(given)
        if isinstance(edits := arguments.pop("replacements", None), list) and edits:
            arguments |= {
                "edits": list(map(_renamed, edits)),
                "file_path": _renamed(edits[0]).get("file_path"),
            }
        # A subagent's task comes to the prompt's hook as if the user had typed it.
        if tool == "runSubagent":
            write_atomically(_note_of_task(arguments.get("prompt")), b"")
        is_task = "prompt" in payload and os.path.exists(_note_of_task(payload["prompt"]))
        return payload | {
            "session_id": payload.get("session_id") or payload.get("sessionId", ""),
            # A window with no folder names none.
            "cwd": payload.get("cwd") or absolute("~"),
            # Its transcript's format is not a stable one.
            "transcript_path": "",
            "prompt_id": payload.get("timestamp"),
            "agent_id": payload.get("agent_id") or ("subagent" if is_task else ""),
            "tool_name": _TOOLS.get(tool, tool),
            "tool_input": arguments,
        }

    def loaded_files(self, session: Session) -> dict[str, int]:
        return loaded_rules.vscode_at_start(session)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        return loaded_rules.vscode_on_the_way(rule_file, workspace)

    def is_wired(self, directory: str) -> bool:
        return has_hooks_for("copilot", [absolute("~/.copilot/hooks/particles.json")])


ADAPTER = VsCode()


def _renamed(arguments: object) -> Json:
    named: Json = arguments if isinstance(arguments, dict) else {}
    return {_ARGUMENTS.get(name, name): value for name, value in named.items()}


def _note_of_task(task: object) -> str:
    return find_home().path("vscode-tasks", f"{crc32(ascii(task).encode()):08x}")
