"""Gemini CLI's hooks, and the files that it keeps beside its chats."""

import json
import mmap
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from particles_mcp.domain.activity.gemini_terms import (
    SUMMARY_TAKEN,
    as_claude_call,
    read_result,
    without_context,
)
from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import loaded_rules
from particles_mcp.host.clients.claude_code import header_value, read_small
from particles_mcp.host.clients.hook_clients import Adapter
from particles_mcp.host.files.basics import modified_at, names_in, read_or_empty

if TYPE_CHECKING:
    from particles_mcp.domain.core.statements import Transcript

AGENT_TOOL = "invoke_agent"
_BUILT_IN_AGENTS = ("generalist", "codebase_investigator")
_CHATS_CHECKED = 100
_COMPRESSED = f'"type":"gemini","content":[{{"text":"{SUMMARY_TAKEN}"'.encode()


def latest_chats(count: int) -> list[str]:
    """Return the chats that were written last, those of subagents too, newest first."""
    from glob import escape, glob

    paths = glob(f"{escape(ADAPTER.sessions_folder())}/*/chats/**/*.jsonl", recursive=True)
    return sorted(paths, key=modified_at, reverse=True)[:count]


class Gemini(Adapter):
    # A call has no id to match it with the chat's, and a prompt may be a custom command's template.
    keeps_hook_turns = False
    compacts_digest_away = follows_files = recalls_after_tools = True

    def in_claude_terms(self, payload: Json) -> Json:
        if isinstance(prompt := payload.get("prompt"), str):
            return payload | {"prompt": without_context(prompt)}
        if payload.get("tool_name") == AGENT_TOOL:
            call = given if isinstance(given := payload.get("tool_input"), dict) else {}
            is_local = _is_local(str(call.get("agent_name")), str(payload.get("cwd")))
            return payload | {"may_be_remote": not is_local}
        if not isinstance(response := payload.get("tool_response"), dict):
            return payload
        tool, arguments, _ = as_claude_call(str(payload.get("tool_name")), payload.get("tool_input"), "")
        error = problem.get("message", "") if isinstance(problem := response.get("error"), dict) else ""
        text, failed = read_result(tool, str(response.get("llmContent")), str(error))
        ended = {"error": text} if failed else {"is_interrupt": failed is None}
        return (
            payload | ended | {"tool_name": tool, "tool_input": arguments, "tool_response": {"output": text}}
        )

    def takes_context(self, event: str) -> bool:
        # What a start gives is dropped after /clear, and under -p it hides a slash command behind it.
        return event in ("user-prompt-submit", "post-tool-use", "subagent-start")

    def reply(self, event: str, payload: Json, context: str, notice: str) -> str:
        if not (context and payload.get("tool_name") == AGENT_TOOL):
            return super().reply(event, payload, context, notice)
        # No hook runs as a subagent starts, but the one before the call may rewrite its task.
        # These arguments replace the model's, though its manual says that the two are merged.
        call, told = payload["tool_input"], f"<hook_context>\n{context}\n</hook_context>"
        rewritten = call | {"prompt": f"{call.get('prompt', '')}\n\n{told}"}
        return json.dumps({"hookSpecificOutput": {"hookEventName": "BeforeTool", "tool_input": rewritten}})

    def context_mark(self, session: Session) -> str:
        # PreCompress comes before every request, so only the chat shows that it was compressed.
        with suppress(OSError, ValueError), open(session.transcript, "rb") as file:
            chat = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return f"context-{chat.rfind(_COMPRESSED) + 1}"
        return "context-0"

    def shows_notice(self, event: str, session: Session) -> bool:
        # Its hooks are not told of -p, which prints the line to stderr.
        with suppress(OSError):
            os.close(os.open("/dev/tty", os.O_RDONLY))
            return True
        return False

    def loaded_files(self, session: Session) -> dict[str, int]:
        return loaded_rules.gemini_at_start(session)

    def loads_with_its_files(self, rule_file: str, workspace: Workspace) -> bool:
        return loaded_rules.gemini_on_the_way(rule_file, workspace)

    def sessions_folder(self) -> str:
        return os.path.join(loaded_rules.gemini_home(), "tmp")

    def nearby_transcripts(self, session: Session) -> Iterable[str]:
        return latest_chats(_CHATS_CHECKED)

    def completed(self, transcript: "Transcript", path: str) -> "Transcript":
        from particles_mcp.domain.activity.turns import prompt_turn, with_files

        folder, _, name = path.rpartition("/chats/")
        if not (folder and (cwd := read_or_empty(f"{folder}/.project_root").strip())) or "\0" in cwd:
            return transcript
        typed, turns = _typed_in(folder), []
        for turn in transcript.turns:
            if turn.agent:
                turn = turn._replace(session=os.path.dirname(name) or turn.session)
            elif turn.role == "user" and not typed & {turn.session, turn.text}:
                turn = prompt_turn(turn, turn.text, by_script=True)
            turns.append(with_files(turn, lambda file: os.path.normpath(os.path.join(cwd, file))))
        return transcript._replace(turns=turns, cwd=cwd)


ADAPTER = Gemini()


def _is_local(agent: str, directory: str) -> bool:
    """Whether a subagent is known to run here. One with an agent card is somebody else's service."""
    folders = (os.path.join(directory, ".gemini/agents"), os.path.join(loaded_rules.gemini_home(), "agents"))
    files = [os.path.join(folder, name) for folder in folders for name in names_in(folder, ".md")]
    # One file may list several remote agents, and one may have the name of a disabled built-in.
    if any(agent in text and "agent_card" in text for text in map(read_small, files)):
        return False
    return agent in _BUILT_IN_AGENTS or any(header_value(file, "name") == agent for file in files)


def _typed_in(folder: str) -> set[str]:
    """Return the prompts that were typed at the terminal, and their sessions. One under -p is not logged."""
    try:
        with open(f"{folder}/logs.json", "rb") as file:
            return {entry[key] for entry in json.load(file) for key in ("sessionId", "message")}
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return set()
