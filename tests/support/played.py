"""Plays Claude Code's part in a session: it fires the real hooks, writes the transcript, or does both."""

import itertools
import json
import time

from particles_mcp.domain.core.dates import timestamp
from tests.support.sandbox import context_in

WAYS = ("hooks", "transcript", "both")
ERROR = "E   ValueError: the total is off by a cent"
FAILURE = f"Exit code 1\ntests/test_calc.py F\n{ERROR}\n1 failed in 0.12s"


class Played:
    def __init__(self, box, project, session="s1", way="both", env=None):
        self.box, self.project, self.id, self.way, self.env = box, project, session, way, env
        self.transcript = box.sessions_folder(project) / f"{session}.jsonl"
        self.payloads = []
        self.agent = None
        self._numbers = itertools.count()
        self._prompt = "p"

    def hook(self, event, **fields):
        """The context that the hook gives the model."""
        payload = {"session_id": self.id, "cwd": str(self.project), "prompt_id": self._prompt}
        payload |= {"transcript_path": str(self.transcript), **fields}
        payload |= {"agent_id": self.agent, "agent_type": "general-purpose"} if self.agent else {}
        self.payloads.append((event, payload))
        printed = self.box.run("hook", event, stdin=json.dumps(payload), env=self.env).stdout
        return context_in(printed)

    def start(self, source="startup"):
        return self.hook("session-start", source=source)

    def prompt(self, text):
        self._prompt = self._new_id()
        self.record("user", text)
        return self._event("user-prompt-submit", prompt=text)

    def tool(self, name, arguments, output="", *, failed=False, details=None):
        """What the model is told before the call and after it."""
        call = {"tool_name": name, "tool_input": arguments, "tool_use_id": self._new_id()}
        self.record(
            "assistant", [{"type": "tool_use", "id": call["tool_use_id"], "name": name, "input": arguments}]
        )
        before = self._event("pre-tool-use", **call)
        result = {
            "type": "tool_result",
            "tool_use_id": call["tool_use_id"],
            "content": output,
            "is_error": failed,
        }
        details = details or {"stdout": output}
        self.record("user", [result], toolUseResult=details)
        if failed:
            return before, self._event("post-tool-use-failure", **call, error=output)
        return before, self._event("post-tool-use", **call, tool_response=details)

    def passes(self, command, output="1 passed in 0.10s"):
        return self.tool("Bash", {"command": command}, output)[0]

    def fails(self, command, output=FAILURE):
        return self.tool("Bash", {"command": command}, output, failed=True)[1]

    def edit(self, file, text="new text"):
        return self.tool("Edit", {"file_path": str(self.project / file), "new_string": text}, text)[0]

    def fix(self, file="src/calc.py", command="pytest -q", output=FAILURE):
        self.fails(command, output)
        self.edit(file)
        self.passes(command)
        return self

    def stop(self, reply="Done."):
        self.record("assistant", [{"type": "text", "text": reply}], stop_reason="end_turn")
        assert self.hook("subagent-stop" if self.agent else "stop", last_assistant_message=reply) == ""
        self.box.wait_for_worker()

    def end(self):
        assert self.hook("session-end") == ""
        self.box.wait_for_worker()

    def record(self, role, content, stop_reason=None, **fields):
        if self.way == "hooks":
            return
        record = {
            "type": role,
            "uuid": self._new_id(),
            "sessionId": self.id,
            "cwd": str(self.project),
            **fields,
        }
        record["timestamp"] = timestamp(time.time())
        record["message"] = {"role": role, "content": content, "stop_reason": stop_reason}
        path = self.transcript
        if self.agent:
            record |= {"isSidechain": True, "agentId": self.agent}
            path = path.with_suffix("") / "subagents" / f"agent-{self.agent}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(json.dumps(record) + "\n")

    def timeline(self, field="kind"):
        return [step.get(field) for step in self.box.json("sessions", "show", self.id)["timeline"]]

    def _event(self, event, **fields):
        return "" if self.way == "transcript" else self.hook(event, **fields)

    def _new_id(self):
        return f"{self.id}-{next(self._numbers)}"
