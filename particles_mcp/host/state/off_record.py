"""Notes of when memory was paused, and of the sessions that are off the record now. They hold no words.

They are files beside the stores, so that they also hold for a store that is made later.
"""

import json
import os
import time
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.files.basics import (
    is_within,
    locked,
    modified_at,
    names_in,
    read_or_empty,
    with_tilde,
    write_atomically,
)
from particles_mcp.host.state.home import Home

VARIABLE = "PARTICLES_OFF_THE_RECORD"
EVERYWHERE = "/"
NEVER = float("inf")
_REPLY_SECONDS = 900
"""A reply that has fired no hook for so long was cut off."""


class Pause(NamedTuple):
    place: str
    start: float
    end: float = NEVER


def is_set_by_variable() -> bool:
    return os.environ.get(VARIABLE, "").strip().lower() not in ("", "0", "false", "no", "off")


def pauses(home: Home) -> list[Pause]:
    """Return every pause that there has been."""
    if not os.path.exists(path := home.path("off-record", "pauses.json")):
        return []
    try:
        listed = json.loads(read_or_empty(path))
        return [Pause(str(place), float(start), float(end or NEVER)) for place, start, end in listed]
    except (ValueError, TypeError):
        raise InputError(
            f"{path} is damaged, so no session is kept. Restore it, or delete it to forget all pauses."
        ) from None


def periods(home: Home, *folders: str) -> list[tuple[float, float]]:
    """Return the start and end of each pause that covered any of these folders."""
    return [(pause.start, pause.end) for pause in pauses(home) if _covers(pause, *folders)]


def standing(home: Home) -> list[Pause]:
    return [pause for pause in pauses(home) if pause.end == NEVER]


def switch(home: Home, place: str, *, is_paused: bool) -> None:
    """Pause or resume a project, or `EVERYWHERE`. To resume everywhere ends each project's pause too."""
    with locked(home.path("off-record", "lock")):
        known, now = pauses(home), time.time()
        if not is_paused:
            known = [
                pause._replace(end=now)
                if pause.end == NEVER and place in (pause.place, EVERYWHERE)
                else pause
                for pause in known
            ]
        elif all(pause.place != place for pause in standing(home)):
            known.append(Pause(place, now))
        listed = [(pause.place, pause.start, None if pause.end == NEVER else pause.end) for pause in known]
        write_atomically(home.path("off-record", "pauses.json"), json.dumps(listed).encode())


def notice(home: Home, workspace: Workspace | None) -> str:
    """Say that memory is paused for a project or, given none, anywhere, and how to resume. Else ""."""
    if is_set_by_variable():
        return f"Memory is paused for this session, by {VARIABLE}. To resume, start one without it."
    places = [pause.place for pause in standing(home) if not workspace or _covers(pause, workspace.path)]
    if EVERYWHERE in places:
        return "Memory is paused everywhere. To resume, run: particles resume --all-projects"
    where = ", ".join(map(with_tilde, places))
    return where and f"Memory is paused in {where}. To resume, run there: particles resume"


def why_paused(home: Home, workspace: Workspace | None) -> str:
    """Return why nothing that an agent does may be kept just now, or ""."""
    if notice(home, workspace or Workspace(EVERYWHERE)):
        return "The user has paused memory"
    # A server is not told which session calls it, so any in its project counts.
    folder = note_path(home, "replying", workspace.path if workspace else "")
    times = (modified_at(os.path.join(folder, name)) / 1e9 for name in names_in(folder, ""))
    if any(time.time() - at < _REPLY_SECONDS for at in times):
        return "Memory is paused while a reply in this project is off the record"
    return ""


def require_on_record(home: Home, workspace: Workspace | None) -> None:
    if cause := why_paused(home, workspace):
        raise InputError(f"{cause}, so nothing was saved. Go on without saving it anywhere else.")


def note_path(home: Home, kind: str, *names: str) -> str:
    return home.path("off-record", kind, *(f"{crc32(ascii(name).encode()):08x}" for name in names))


def remove_note(path: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)


def marks_in(path: str) -> set[str]:
    return set(read_or_empty(path).split())


def add_marks(path: str, marks: list[str]) -> None:
    if marks:
        with locked(path) as file:
            file.write("".join(f"{mark}\n" for mark in marks))


def _covers(pause: Pause, *folders: str) -> bool:
    return any(is_within(folder, pause.place) for folder in folders)
