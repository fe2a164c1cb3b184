"""GitHub Copilot CLI's hooks, as they are under Claude Code's names for the events."""

import json
import os
from collections.abc import Iterable

from particles_mcp.domain.activity.copilot_tools import as_claude_call, read_shell
from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import loaded_rules
from particles_mcp.host.clients.claude_code import read_json_object
from particles_mcp.host.clients.hook_clients import Adapter, has_hooks_for
from particles_mcp.host.files.basics import modified_at, names_in

HOOKS_FILE, SERVERS_FILE = "hooks/particles.json", "mcp-config.json"
_SESSIONS_CHECKED = 100
_SKILL = 'The user explicitly invoked the "'
_AUTOPILOT = "You have not yet marked the task as complete"


def in_copilot_home(*names: str) -> str:
    return os.path.join(loaded_rules.copilot_home(), *names)


def latest_transcripts(count: int) -> list[str]:
    """Return the transcripts that were written last, newest first."""
    paths = map(_transcript_of, names_in(in_copilot_home("session-state"), ""))
    return sorted(filter(os.path.isfile, paths), key=modified_at, reverse=True)[:count]


class Copilot(Adapter):
    follows_files = True
    # A call has no id to match it with the transcript's, and a prompt may be the autopilot's or a hook's.
    keeps_hook_turns = False
    compacts_digest_away = True

    def in_claude_terms(self, payload: Json) -> Json:
        # A subagent's hooks give its own id as the session's, and SubagentStart's fields are in camel case.
        transcript = payload.get("transcript_path") or payload.get("transcriptPath")
        named = payload.get("parent_agent_id") or payload.get("session_id") or payload.get("sessionId") or ""
        session = os.path.basename(os.path.dirname(str(transcript)) if transcript else str(named))
        found = {"session_id": session, "transcript_path": transcript or _transcript_of(session)}
        # A resumed session has lost what the first start told it.
        found["source"] = "startup"
        if (prompt := str(payload.get("prompt"))).startswith(_SKILL):
            arguments = prompt.partition("\nARGUMENTS: ")[2].rpartition("\n</skill-context>")[0]
            found["prompt"] = f"/skill {arguments}"
        elif prompt.startswith(_AUTOPILOT):
            found["prompt"] = ""
        tool, found["tool_input"] = as_claude_call(str(payload.get("tool_name")), payload.get("tool_input"))
        if tool == "Bash" and isinstance(result := payload.get("tool_result"), dict):
            shell = read_shell(str(result.get("text_result_for_llm")))
            found["error"] = shell.text if shell.failed else ""
        return payload | found | ({"tool_name": tool} if "tool_name" in payload else {})

    def is_wired(self, directory: str) -> bool:
        return has_hooks_for("copilot", [in_copilot_home(HOOKS_FILE)])

    def shows_notice(self, event: str, session: Session) -> bool:
        # Its hooks are not told of `-p`, but only a session in a terminal has a loader.
        return "COPILOT_LOADER_PID" in os.environ

    def reply(self, event: str, payload: Json, context: str, notice: str) -> str:
        shown = [{"type": "progress", "message": notice}] if notice else []
        return "\n".join(map(json.dumps, [*shown, *([{"additionalContext": context}] if context else [])]))

    def dropped_instructions(self) -> str:
        from particles_mcp.domain.recall.instructions import instructions
        from particles_mcp.host.clients.wiring import our_server, server_words

        words = server_words(our_server(read_json_object(in_copilot_home(SERVERS_FILE)), ["mcpServers"]))
        return instructions(read_only="--read-only" in words) if words else ""

    def loaded_files(self, session: Session) -> dict[str, int]:
        return loaded_rules.copilot_at_start(session)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        return loaded_rules.copilot_on_the_way(rule_file, workspace)

    def sessions_folder(self) -> str:
        return in_copilot_home("session-state")

    def nearby_transcripts(self, session: Session) -> Iterable[str]:
        return latest_transcripts(_SESSIONS_CHECKED)


ADAPTER = Copilot()


def _transcript_of(session: str) -> str:
    return in_copilot_home("session-state", session, "events.jsonl")
