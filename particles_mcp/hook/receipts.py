"""The receipt: one line that tells the user what memory has just done, and how to undo it."""

import json
import re

from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.recall.reminders import IF_CHANGED
from particles_mcp.domain.text.phrases import quoted
from particles_mcp.hook.call import Call, ask_server, memory_for
from particles_mcp.host.files.basics import locked, read_or_empty

_SESSION_CHARS = 13


async def receipt_for(call: Call, context: str) -> str:
    """Return the receipt for a hook that has given the model `context`, or "" if there is no news."""
    news = await _take_news(call)
    pieces = [*news.get("pieces", ()), *_recalled(context if call.event == "user-prompt-submit" else "")]
    if not pieces:
        return ""
    step, commands = pieces[0]["step"], pieces[0]["commands"]
    if pieces[1:] or not commands:
        step, commands = "More", [_for_the_rest(call, news.get("sessions", []))]
    store = "" if call.handle == DEFAULT_STORE else f" --store {call.handle}"
    typed = " && ".join(f"particles {command}{store}" for command in commands)
    return f"{'; '.join(piece['said'] for piece in pieces)}. {step}: {typed}"


async def _take_news(call: Call) -> Json:
    """Return the project's `NewsReply`, and move its bookmark so that no session hears it again."""
    path = call.home.path("receipts", f"{call.handle}.json")
    before = _bookmarks(read_or_empty(path))
    # At a start, the session's server is itself still starting.
    reply = call.event != "session-start" and ask_server(call, "news", bookmarks=before)
    if not reply:
        # With no server, nothing of this turn has been stored yet.
        if call.event == "stop":
            return {}
        from particles_mcp.service.recall.news import news_for

        reply = await news_for(memory_for(call), call.session.workspace, before)
    if moved := reply["bookmarks"]:
        with locked(path) as file:
            now = _bookmarks(file.read())
            if any(now.get(project) != before.get(project) for project in moved):
                return {}
            file.truncate(0)
            file.write(json.dumps(now | moved))
    return dict(reply)


def _recalled(context: str) -> list[Json]:
    """Describe what a prompt was given. In that text, only a belief or a heading is not indented."""
    lines = context.split("\n")[2:-1]
    if IF_CHANGED in lines[1:]:
        # That belief is only a guess for the agent to judge. If it acts, that has its own receipt.
        at = lines.index(IF_CHANGED, 1)
        del lines[at - 1 : at + 1]
    if not lines:
        return []
    others = sum(not line.startswith(" ") for line in lines) - 1
    more = f" and {others} more" if others else ""
    if lines[0].startswith("- "):
        content, _, notes = lines[0][2:].rpartition(" [p-")
        said = f"recalled {quoted(content)}{more}"
        if not others:
            return [{"said": said, "step": "If wrong", "commands": [f"retract p-{notes.partition(',')[0]}"]}]
    else:
        origin = lines[0].removeprefix("From ").partition(", ")[0]
        words = next((line for line in lines[1:] if not line.lstrip().startswith("#")), "")
        said = f"recalled {quoted(words)} from {origin}{more}"
    return [{"said": said, "step": "More", "commands": []}]


def _for_the_rest(call: Call, sessions: list[str]) -> str:
    """Name the command that lists the news. By itself, `why` reports only on the session in hand."""
    if call.event != "session-start" and set(sessions) <= {call.session.id}:
        return "why"
    # A session's id comes from a file, and this is for pasting into a shell.
    if len(sessions) == 1 and re.fullmatch(r"[\w-]+", name := sessions[0][:_SESSION_CHARS]):
        return f"why --session {name}"
    return "events"


def _bookmarks(text: str) -> dict[str, int]:
    try:
        return {project: int(number) for project, number in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError):
        return {}
