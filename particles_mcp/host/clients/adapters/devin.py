"""Devin, the agent of what was Windsurf. It runs Claude Code's hooks, and has none of ours of its own."""

import os

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import loaded_rules
from particles_mcp.host.clients.hook_clients import Adapter

_TOOLS = {"exec": "Bash", "edit": "Edit", "write": "Write", "notebook_edit": "NotebookEdit", "read": "Read"}


class Devin(Adapter):
    follows_files = recalls_after_tools = True
    follows_imports = False

    def in_claude_terms(self, payload: Json) -> Json:
        found = {"cwd": os.environ.get("DEVIN_PROJECT_DIR")}
        if tool := str(payload.get("tool_name", "")):
            found["tool_name"] = _TOOLS.get(tool, tool)
        if call := payload.get("tool_use_id"):
            # It is only a name and a count, such as "write_0".
            found["tool_use_id"] = f"{payload.get('prompt_id')}:{call}"
        if isinstance(result := payload.get("tool_response"), dict):
            # Given as text, a command's output is searched for a failure that `success` does not tell.
            found["tool_response"] = output = str(result.get("output") or "")
            if result.get("success") is False:
                found["error"] = f"{result.get('error') or 'Failed'}\n{output}"
        return payload | found

    def loaded_files(self, session: Session) -> dict[str, int]:
        return loaded_rules.devin_at_start(session)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        return loaded_rules.devin_on_the_way(rule_file, workspace)

    def takes_context(self, event: str) -> bool:
        return event in ("session-start", "user-prompt-submit", "post-tool-use")

    def shows_notice(self, event: str, session: Session) -> bool:
        return False


ADAPTER = Devin()
