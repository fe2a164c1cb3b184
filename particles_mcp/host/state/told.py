"""What each session has been told. It holds ids, never text, so a purge has nothing to clean here.

The ledger keeps recall from repeating itself, and starts over at a compaction. The record is for the user.
"""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple
from zlib import crc32

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.vocabulary import DAY, Instant
from particles_mcp.host.files.basics import locked, modified_at, names_in, read_or_empty
from particles_mcp.host.state.home import Home

_KEPT_DAYS = 30
"""As long as Claude Code keeps a session that can be resumed."""
_RECORD = ".jsonl"

Occasion = Literal["start", "compaction", "resume", "fork", "subagent", "region", "prompt", "tool", "failure"]


class Telling(NamedTuple):
    """One line of a session's record: what one hook told it, or what a region that it loaded listed."""

    session: str
    client: str
    place: str
    """A hash of the project's path."""
    at: Instant
    occasion: Occasion
    size: int
    keys: list[str]
    agent: str
    call: str
    """The client's id for the tool call."""


class Ledger:
    """The keys of what one session has been told. A subagent has its own, since it starts afresh."""

    def __init__(self, home: Home, handle: str, session: str, agent: str = "") -> None:
        self._path = home.path("told", _hashed(handle, session, agent))
        self._record, self._agent = _record_of(home, handle, session), agent
        self.added: list[str] = []
        """The keys that this process has added."""

    def told(self) -> set[str]:
        return set(read_or_empty(self._path).split())

    @contextmanager
    def telling(self) -> Iterator[set[str]]:
        """Add to the set what is told now. Hooks for parallel tool calls take turns."""
        with locked(self._path) as file:
            told = set(before := file.read().split())
            yield told
            self.added += (new := sorted(told.difference(before)))
            file.writelines(f"{key}\n" for key in new)

    def start_over(self, told: Iterable[str]) -> None:
        """Replace the ledger's keys, for a context that has just begun or has been compacted."""
        with locked(self._path) as file:
            # ext4 flushes a file that was truncated, even one that was empty.
            if file.read(1):
                file.truncate(0)
            file.writelines(f"{key}\n" for key in told)

    def record(
        self, session: Session, occasion: Occasion, size: int, keys: Iterable[str], call: str = ""
    ) -> None:
        """Note for the user that `size` bytes were told. On a full disk they are told all the same."""
        who = session.id, session.client, _hashed(session.workspace.path)
        telling = Telling(*who, time.time(), occasion, size, list(keys), self._agent[:200], call[:200])
        with suppress(OSError), locked(self._record) as file:
            file.write(f"{json.dumps(telling)}\n")


class LedgerCopy:
    """A ledger in memory, which a team's engine makes from the keys that it is sent."""

    def __init__(self, told: Iterable[str]) -> None:
        self._told = set(told)

    def told(self) -> set[str]:
        return set(self._told)

    @contextmanager
    def telling(self) -> Iterator[set[str]]:
        yield self._told


AnyLedger = Ledger | LedgerCopy


def tellings_of(home: Home, handle: str, session: str) -> list[Telling]:
    return [telling for telling in _read(_record_of(home, handle, session)) if telling.session == session]


def recorded_sessions(home: Home, handle: str, project: str | None) -> dict[str, Instant]:
    """Return when each session was last told something, in the project at this path or in any."""
    names = (name for name in names_in(home.path("told"), _RECORD) if name.startswith(_hashed(handle)))
    tellings = (telling for name in names for telling in _read(home.path("told", name)))
    return {told.session: told.at for told in tellings if not project or told.place == _hashed(project)}


def remove_old_ledgers(home: Home) -> None:
    for name in names_in(home.path("told"), ""):
        if modified_at(path := home.path("told", name)) / 1e9 < time.time() - _KEPT_DAYS * DAY:
            with suppress(FileNotFoundError):
                os.unlink(path)


def _hashed(*names: str) -> str:
    return "-".join(f"{crc32(name.encode(errors='replace')):08x}" for name in names)


def _record_of(home: Home, handle: str, session: str) -> str:
    return home.path("told", _hashed(handle, session) + _RECORD)


def _read(path: str) -> Iterator[Telling]:
    for line in read_or_empty(path).split("\n"):
        # A hook that was killed may have left half a line.
        with suppress(ValueError, TypeError):
            yield Telling(*json.loads(line))
