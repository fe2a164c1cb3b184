"""The real Copilot CLI against a scripted model, and the shapes of what version 1.0.102 was seen to write."""

import json
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime

from tests.support.sandbox import CHECKOUT
from tests.support.terminal import in_terminal


def offline(url):
    return {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_BASE_URL": url,
        "COPILOT_PROVIDER_API_KEY": "dummy",
        "COPILOT_MODEL": "gpt-4.1",
        # It unpacks 235 MB into its cache.
        "COPILOT_CACHE_HOME": str(CHECKOUT / ".cache" / "copilot"),
    }


@contextmanager
def copilot_in_terminal(box, project, url, prompt):
    box.write(box.home / ".copilot/config.json", json.dumps({"trustedFolders": [str(project)]}))
    with in_terminal(box, project, "copilot", "--allow-all", "-i", prompt, env=offline(url)) as terminal:
        yield terminal
        terminal.leave()
    box.wait_for_worker()


def event(kind, /, agent="", **data):
    record = {"type": kind, "data": data, "id": str(uuid.uuid4()), "timestamp": datetime.now(UTC).isoformat()}
    return record | ({"agentId": agent} if agent else {})


def start(session, project):
    return event("session.start", sessionId=session, context={"cwd": str(project), "branch": "main"})


def said(prompt, agent="", **more):
    sent = f"{prompt}\n\n<system_reminder>\nAlways heed the hook's context.\n</system_reminder>"
    return [
        event("user.message", agent, content=prompt, transformedContent=sent, **more),
        event("assistant.turn_start", agent),
    ]


def replied(text, agent=""):
    return [event("assistant.message", agent, content=text, toolRequests=[])]


def called(tool, arguments, content="", error=None, meanwhile=(), agent=""):
    call = {"toolCallId": f"call_{uuid.uuid4().hex}"}
    ending = (
        {"success": False, "error": error} if error else {"success": True, "result": {"content": content}}
    )
    return [
        event("tool.execution_start", agent, toolName=tool, arguments=arguments, **call),
        *(one | {"data": one["data"] | call} for one in meanwhile),
        event("tool.execution_complete", agent, **ending, **call),
    ]


def transcript(box, project, session, *events):
    """Add to a session's transcript."""
    path = box.home / ".copilot/session-state" / session / "events.jsonl"
    before = path.read_text() if path.exists() else json.dumps(start(session, project)) + "\n"
    return box.write(path, before + "".join(json.dumps(one) + "\n" for one in events))
