"""The receipt: one line that tells the user what memory has just done, and how to undo it."""

import json
from collections.abc import Mapping
from typing import Any

from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import quoted
from particles_mcp.hook.call import Call, ask_server
from particles_mcp.host.files.basics import locked, read_or_empty

_LOCK_PATIENCE_SECONDS = 1

Piece = Mapping[str, Any]
"""As in `service/recall/news.py`, which a hook need not import while a server runs."""


async def take_news(call: Call) -> list[Piece]:
    """Return the project's news, and move its bookmark so that no session hears it again."""
    path = call.home.path("receipts", f"{call.handle}.json")
    before = _bookmarks(read_or_empty(path))
    # At a start, the session's server is itself still starting.
    reply = call.event != "session-start" and ask_server(call, "news", bookmarks=before)
    if not reply:
        # With no server, nothing of this turn has been stored yet.
        if call.event == "stop":
            return []
        reply = await _read_news(call, before)
    if moved := reply["bookmarks"]:
        with locked(path) as file:
            now = _bookmarks(file.read())
            if any(now.get(project) != before.get(project) for project in moved):
                return []
            file.truncate(0)
            file.write(json.dumps(now | moved))
    return list(reply["pieces"])


async def _read_news(call: Call, bookmarks: dict[str, int]) -> Any:
    from particles_mcp.service.core.memory import open_memory
    from particles_mcp.service.recall.news import news_for

    memory = open_memory(call.home, call.settings, call.handle, patience=_LOCK_PATIENCE_SECONDS)
    try:
        return await news_for(memory, call.session.workspace, bookmarks)
    finally:
        await memory.store.close()


def recalled(context: str) -> list[Piece]:
    """Describe what a prompt was given. In that text, only a belief or a heading is not indented."""
    lines = context.split("\n")[2:-1]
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
        said = f"recalled {quoted(''.join(lines[1:2]))} from {origin}{more}"
    return [{"said": said, "step": "More", "commands": ["why"]}]


def in_one_line(pieces: list[Piece], handle: str) -> str:
    if not pieces:
        return ""
    step, commands = (pieces[0]["step"], pieces[0]["commands"]) if len(pieces) == 1 else ("More", ["why"])
    store = "" if handle == DEFAULT_STORE else f" --store {handle}"
    typed = " && ".join(f"particles {command}{store}" for command in commands)
    return f"{'; '.join(piece['said'] for piece in pieces)}. {step}: {typed}"


def _bookmarks(text: str) -> dict[str, int]:
    try:
        return {project: int(number) for project, number in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError):
        return {}
