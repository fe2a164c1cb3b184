"""OpenCode's sessions as transcripts. One database holds them all, so each has the path DATABASE/SESSION.

A session is read with its subagents, through the code that reads what the plugin sends. So a turn is
the same whichever way it arrives.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from particles_mcp.domain.activity import turns
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.sources import Bookmark
from particles_mcp.domain.core.statements import Step, Transcript, Turn
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.jsonl import object_in, string_in
from particles_mcp.formats.transcripts.hook_payload import turns_in
from particles_mcp.formats.transcripts.prompt import typed_text
from particles_mcp.host.clients.adapters.opencode import ADAPTER, database
from particles_mcp.host.files import basics
from particles_mcp.store.whole import opencode_store

_LATEST = 100


def is_database(path: str) -> bool:
    name = os.path.basename(path)
    is_named = (name.startswith("opencode") and name.endswith(".db")) or path == database()
    return is_named and os.path.isfile(path)


def is_session(path: str) -> bool:
    return is_database(os.path.dirname(path))


def sessions_in(path: str) -> list[str]:
    """Return the path of each session in a database, the last changed first."""
    return [f"{path}/{session}" for session in opencode_store.sessions(path)]


def with_latest_sessions(paths: Iterable[str]) -> list[str]:
    """Return the paths, with a database's latest sessions in its place."""
    return [each for path in paths for each in (sessions_in(path)[:_LATEST] if is_database(path) else [path])]


def modified_at(path: str) -> int:
    """Return when any client's transcript last changed, in nanoseconds, or 0 if it cannot be read."""
    if is_session(path):
        with suppress(InputError):
            return opencode_store.last_change(*os.path.split(path)) * 1_000_000
    return basics.modified_at(path)


def stamp_of(path: str) -> str:
    """Return a text that changes whenever any client's transcript does, or "" when there is none."""
    return basics.stamp_of(path) or str(modified_at(path) or "")


def head_of(path: str) -> Json:
    """Return a session's `directory`, and when it was `created`, in milliseconds."""
    return opencode_store.session(*os.path.split(path))


def read_session(path: str, last: Bookmark) -> tuple[Transcript, Bookmark, bool]:
    """Return a session's turns in order, the next bookmark, and whether reading began at `last`.

    Only a session that ends in a finished reply gets a bookmark, since until then a turn may yet appear
    before others. Its position is when that reply was made, and its fingerprint names it and its prompt.
    """
    session = head_of(path)
    reply, _, follows = last.fingerprint.partition(" ")
    messages = _messages_after(path, reply, last.position) if reply else None
    continues = messages is not None
    if messages is None:
        messages, last, follows = opencode_store.messages(*os.path.split(path)), Bookmark(), session["id"]
    records: list[list[Turn]] = []
    for message in messages:
        agent = "" if message["session"] == session["id"] else message["session"]
        place = Turn(message["id"], 0, "other", "", "", message["created"] / 1000, session["id"], agent)
        if message.get("role") != "user":
            records += _reply(session, message, place)
        elif agent:
            records.append([_prompt(session, message["parts"], place)])
        else:
            # An undo deletes a prompt, so the next one follows what it followed.
            records.append([_prompt(session, message["parts"], place)._replace(parent=follows)])
            follows = message["id"]
    in_order = sorted(filter(None, records), key=lambda record: record[0].date or 0)
    read = [
        turn._replace(key=f"{turn.key}:{index}", line=line)
        for line, record in enumerate(in_order, last.line)
        for index, turn in enumerate(record)
        if turn.text
    ]
    bookmark = Bookmark() if messages else last
    if in_order and (end := in_order[-1][0]).key == messages[-1]["id"] and _is_the_sessions_stop(end):
        bookmark = Bookmark(messages[-1]["created"], last.line + len(in_order), f"{end.key} {follows}")
    return Transcript(read, session["directory"], 0, "opencode"), bookmark, continues


def _messages_after(path: str, reply: str, made: int) -> list[Json] | None:
    """Return the messages after a reply, or None if it was undone or an earlier one has gone on since."""
    messages = opencode_store.messages(*os.path.split(path), made)
    for index, message in enumerate(messages):
        if message["id"] == reply:
            return messages[index + 1 :]
        # A prompt changes only in that OpenCode notes on it which files its turn changed.
        if message.get("role") != "user":
            break
    return None


def _is_the_sessions_stop(turn: Turn) -> bool:
    return turn.step == Step("stop") and not turn.agent


def _prompt(session: Json, parts: list[Json], place: Turn) -> Turn:
    payload = ADAPTER.in_claude_terms({"session": session, "parts": parts})
    return turns.prompt_turn(place, typed_text(payload["prompt"]), by_script=ADAPTER.is_scripted(payload))


def _reply(session: Json, message: Json, place: Turn) -> Iterator[list[Turn]]:
    """Yield the turns that share a line. A compaction's summary repeats much, off the record or not."""
    if message.get("summary"):
        yield [turns.mark(place, Step("compaction"))]
        return
    completed = _date(object_in(message, "time"), "completed")
    for part in message["parts"]:
        here = place._replace(key=part["id"], date=part["created"] / 1000)
        if part.get("type") == "tool":
            yield from _call(session, part, here)
        elif part.get("type") == "text" and (completed or _date(object_in(part, "time"), "end")):
            yield [] if part.get("synthetic") else [turns.reply_turn(here, string_in(part, "text").strip())]
    if completed and message.get("finish") == "stop":
        yield [turns.mark(place._replace(date=completed), Step("stop"))]


def _call(session: Json, part: Json, place: Turn) -> Iterator[list[Turn]]:
    """Yield a call and, once it has ended, its result with what the user typed at it."""
    state = object_in(part, "state")
    payload = ADAPTER.in_claude_terms({"session": session, "parts": [part]})
    read = list(turns_in("post-tool-use", payload, place, ADAPTER.is_scripted(payload)))
    if state.get("status") != "pending":
        yield read[:1]
    if read and (ended := _date(object_in(state, "time"), "end")):
        # It is the user who refuses, even a subagent's call.
        results = [*read[1:], _prompt(session, [part], place._replace(agent=""))]
        yield [turn._replace(key=f"{place.key}:end", date=max(ended, place.date or 0)) for turn in results]


def _date(times: Json, name: str) -> float | None:
    return value / 1000 if isinstance(value := times.get(name), int | float) else None
