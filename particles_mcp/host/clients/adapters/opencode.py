"""OpenCode's sessions and parts in Claude Code's terms. Our plugin sends them, and its database has them."""

import json
import os
import re
from collections.abc import Iterable

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.intake.wrapper import WRAPPER
from particles_mcp.host.clients import loaded_rules
from particles_mcp.host.clients.hook_clients import Adapter
from particles_mcp.host.clients.wiring import objects_in
from particles_mcp.host.state.home import absolute

_TOOLS = {name: name.title() for name in ("bash", "edit", "write", "read")} | {"question": "AskUserQuestion"}
_ARGUMENTS = {"filePath": "file_path", "oldString": "old_string", "newString": "new_string"}
_NOT_RUN = (
    "The user rejected",
    "The user has specified a rule",
    "The user dismissed",
    "Tool execution abort",
)
_FEEDBACK = "The user rejected permission to use this specific tool call with the following feedback: "
_EXPANDED = r"\ACreate or update `AGENTS\.md` for this repository\.\n|\nBase directory for this skill: "
"""What `/init` and a skill's command leave in a prompt that our plugin was not there to mark."""


def database() -> str:
    data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return os.path.join(absolute(data), "opencode", os.environ.get("OPENCODE_DB") or "opencode.db")


class OpenCode(Adapter):
    follows_files, follows_imports = True, False

    def in_claude_terms(self, payload: Json) -> Json:
        """Translate some `parts` of a `session`, or of the session of its `agent`."""
        session, agent = _object(payload, "session"), _object(payload, "agent")
        parts, directory = objects_in(payload.get("parts")), session.get("directory")
        # `opencode run` says that nobody is there to answer.
        denied = {rule.get("permission") for rule in objects_in(session.get("permission"))}
        is_scripted = denied >= {"question", "plan_enter"}
        found = {
            "session_id": session.get("id", ""),
            # This is no file, but is read as one by `service/sources/opencode.py`.
            "transcript_path": f"{database()}/{session.get('id')}",
            "cwd": directory,
            "directory": directory,
            "is_scripted": is_scripted,
            "agent_id": agent.get("id", ""),
            "agent_type": agent and agent.get("agent", "subagent"),
            "source": payload.get("source"),
            "prompt_id": payload.get("message"),
            "prompt": "\n\n".join(filter(None, (_typed(part, is_scripted) for part in parts))),
            "last_assistant_message": _object(payload, "reply").get("text"),
        }
        return found | (_call(parts[0], str(directory)) if parts and parts[0].get("type") == "tool" else {})

    def directory(self, payload: Json) -> str:
        return str(payload["directory"])

    def is_scripted(self, payload: Json) -> bool:
        return bool(payload["is_scripted"])

    def reply(self, event: str, payload: Json, context: str, notice: str) -> str:
        return json.dumps({"context": context, "notice": notice})

    def loaded_files(self, session: Session) -> dict[str, int]:
        return loaded_rules.opencode_at_start(session)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        return loaded_rules.opencode_on_the_way(rule_file, workspace)

    def sessions_folder(self) -> str:
        # Beside it lie snapshots and whole checkouts.
        return database()

    def nearby_transcripts(self, session: Session) -> Iterable[str]:
        return [database()]


ADAPTER = OpenCode()


def _typed(part: Json, is_scripted: bool) -> str:
    """Return the user's words in a part. A synthetic one holds a file, a reminder, or what we recalled."""
    if command := _object(_object(part, "metadata"), "particles"):
        return f"<command-args>{command.get('arguments', '')}</command-args>"
    if part.get("type") == "subtask":
        return f"<command-args>{part.get('prompt')}</command-args>"
    text = part.get("text")
    if (
        part.get("type") != "text"
        or part.get("synthetic")
        or part.get("ignored")
        or not isinstance(text, str)
    ):
        return ""
    if re.search(_EXPANDED, text):
        return ""
    # `opencode run` puts quotes around an argument that has a space.
    if is_scripted and (quoted := re.fullmatch(r'"((?:\\"|[^"])*+)"', text)):
        return quoted[1].replace('\\"', '"')
    return text


def _call(part: Json, directory: str) -> Json:
    tool, state = str(part.get("tool", "")), _object(part, "state")
    arguments, details, error = (
        _object(state, "input"),
        _object(state, "metadata"),
        str(state.get("error", "")),
    )
    output = str(state.get("output", "")).partition(f"\n\n<{WRAPPER}>\n")[0]
    # A command that the user ran has no exit code, and one that was stopped has null.
    code = details.get("exit", 0) if tool == "bash" else 0
    response: Json = {"output": output, "agentId": details.get("sessionId", "")}
    if tool == "question" and isinstance(answers := details.get("answers"), list):
        questions = objects_in(arguments.get("questions"))
        pairs = zip(questions, answers, strict=False)
        given = {str(asked.get("question")): ", ".join(answer) for asked, answer in pairs}
        response = {"questions": questions, "answers": given}
    return {
        "cwd": os.path.normpath(os.path.join(directory, str(arguments.get("workdir") or ""))),
        "tool_name": _TOOLS.get(tool, tool),
        "tool_use_id": part.get("callID"),
        "tool_input": {_ARGUMENTS.get(name, name): value for name, value in arguments.items()},
        "tool_response": output if tool == "bash" and "exit" not in details else response,
        "error": f"Exit code {code}\n{output}" if code else error,
        "is_interrupt": code is None or error.startswith(_NOT_RUN),
        # An MCP server words its own errors, so it could pose as the user.
        "prompt": error.removeprefix(_FEEDBACK) if tool in _TOOLS and error.startswith(_FEEDBACK) else "",
    }


def _object(holder: Json, key: str) -> Json:
    return value if isinstance(value := holder.get(key), dict) else {}
