"""Notes of what was excluded from capture, for the later processes that would catch up on it."""

import json
import os
from contextlib import suppress
from itertools import islice
from zlib import crc32

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.host.clients.claude_code import project_key
from particles_mcp.host.files.basics import names_in, read_or_empty, write_atomically
from particles_mcp.host.state.home import Home

_ID_CHARS = 36
"""A transcript's name ends with its session's id, in Claude Code and in Codex."""
_HEAD_BYTES, _HEAD_RECORDS = 1_000_000, 50


def note_session(home: Home, session: Session) -> None:
    for name in filter(None, [session.id[-_ID_CHARS:], *_names_of(session.transcript)]):
        _keep(_note(home, "sessions", name), b"")


def was_excluded(home: Home, transcript: str, named: str = "") -> bool:
    """Whether a transcript is that of an excluded session, or of one of its subagents or forks.

    `named` is the session that its turns name, for when its path does not tell.
    """
    if not os.path.isdir(home.path("excluded", "sessions")):
        return False
    session, inside, _ = transcript.rpartition("/subagents/")
    names = _names_of(f"{session}.jsonl" if inside else transcript)
    names.append(named[-_ID_CHARS:])
    return any(os.path.exists(_note(home, "sessions", name)) for name in names if name)


def note_project(home: Home, session: Session) -> None:
    _keep(_note(home, "projects", session.workspace.path), os.fsencode(session.workspace.path))


def lift_project(home: Home, session: Session) -> None:
    with suppress(OSError):
        os.unlink(_note(home, "projects", session.workspace.path))


def noted_projects(home: Home) -> list[str]:
    folder = home.path("excluded", "projects")
    return list(filter(None, (read_or_empty(os.path.join(folder, name)) for name in names_in(folder, ""))))


def _names_of(transcript: str) -> list[str]:
    """Return what a transcript is known by: its session's id and its first turn's, which a fork copies."""
    # Copilot CLI gives them all one name, each in a folder that is named for its session.
    stem = transcript.removesuffix("/events.jsonl").removesuffix(".jsonl")
    names = [os.path.basename(stem)[-_ID_CHARS:]]
    if os.path.isfile(transcript):
        with suppress(OSError), open(transcript, "rb") as file:
            turns = map(_id_of_turn, file.read(_HEAD_BYTES).split(b"\n", _HEAD_RECORDS))
            names += islice(filter(None, turns), 1)
    return names


def _id_of_turn(line: bytes) -> str:
    with suppress(ValueError, RecursionError, TypeError, KeyError):
        if (record := json.loads(line))["type"] == "user":
            return f"turn {record['uuid']!a}"
        if record["type"] == "user.message":
            return f"turn {record['id']!a}"
        if record["type"] == "event_msg" and len(record["payload"]["turn_id"]) == _ID_CHARS:
            return f"turn {record['payload']['turn_id']!a}"
    return ""


def _note(home: Home, kind: str, name: str) -> str:
    return home.path("excluded", kind, f"{project_key(name)}-{crc32(ascii(name).encode()):08x}")


def _keep(path: str, content: bytes) -> None:
    if not os.path.exists(path):
        write_atomically(path, content)
