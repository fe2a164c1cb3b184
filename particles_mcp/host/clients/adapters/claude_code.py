"""Claude Code's hooks, whose terms the other clients are put in."""

import os

from particles_mcp.domain.activity.hook_events import SCRIPT_ENTRYPOINT, Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_code
from particles_mcp.host.clients.hook_clients import Adapter


class ClaudeCode(Adapter):
    follows_files = True

    def directory(self, payload: Json) -> str:
        return claude_code.launch_directory(payload)

    def is_scripted(self, payload: Json) -> bool:
        return os.environ.get("CLAUDE_CODE_ENTRYPOINT") == SCRIPT_ENTRYPOINT

    def loaded_files(self, session: Session) -> dict[str, int]:
        return claude_code.loaded_files(session.directory, session.workspace)

    def loaded_by_subagent(self, session: Session) -> dict[str, int]:
        return claude_code.loaded_rule_files(session.directory, session.workspace)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        return claude_code.loads_with_its_files(rule_file, workspace)

    def sessions_folder(self) -> str:
        return claude_code.projects_folder()


ADAPTER = ClaudeCode()
