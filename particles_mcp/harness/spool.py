"""The spool: one small file for each session that waits to be harvested. It holds paths, never text."""

import json
import os
import time
from contextlib import suppress
from typing import NamedTuple

from particles_mcp.domain.projects import Workspace
from particles_mcp.harness.files import make_private_folder, names_in, read_or_empty, write_atomically
from particles_mcp.harness.home import Home

MAX_WAITING = 1_000


class EndedSession(NamedTuple):
    session: str
    transcript: str
    directory: str
    workspace: Workspace
    """Read by the hook, since a worktree may be removed before the worker starts."""
    memory_folder: str
    loaded_files: dict[str, int]


class Spool:
    def __init__(self, home: Home, handle: str) -> None:
        self._folder = home.path("spool", handle)
        self._quarantine = os.path.join(self._folder, "quarantine")

    def add(self, ended: EndedSession) -> bool:
        """False when the spool is full. The transcript stays on disk for a later catch-up."""
        if len(self.waiting()) >= MAX_WAITING:
            return False
        name = f"{time.time_ns()}-{os.getpid()}.json"
        write_atomically(os.path.join(self._folder, name), json.dumps(ended._asdict()).encode())
        return True

    def waiting(self) -> list[str]:
        return names_in(self._folder, ".json")

    def read(self, name: str) -> EndedSession | None:
        """None when another process has finished the entry, or when it is damaged and was set aside."""
        try:
            fields = json.loads(read_or_empty(os.path.join(self._folder, name)))
            return EndedSession(**{**fields, "workspace": Workspace(*fields["workspace"])})
        except (ValueError, TypeError, KeyError):
            self.quarantine(name)
            return None

    def finish(self, name: str) -> None:
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(self._folder, name))

    def quarantine(self, name: str) -> None:
        with suppress(FileNotFoundError):
            os.replace(
                os.path.join(self._folder, name), os.path.join(make_private_folder(self._quarantine), name)
            )

    def counters(self) -> dict[str, int]:
        return {"waiting": len(self.waiting()), "quarantined": len(names_in(self._quarantine, ".json"))}
