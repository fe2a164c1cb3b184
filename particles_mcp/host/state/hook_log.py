"""One line for each hook call and each harvest: counts and causes, never content."""

import json
import os
import time
from contextlib import suppress

from particles_mcp.domain.core.errors import ParticlesError
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.files.basics import make_private_folder, private, read_or_empty
from particles_mcp.host.state import failures
from particles_mcp.host.state.home import Home

_ROTATE_AT_BYTES = 1_000_000


def hooks_log(home: Home, settings: Settings) -> str:
    return home.path(os.path.expanduser(settings.claude_code.hook_log_path or "claude-code/hooks.jsonl"))


def worker_log(home: Home) -> str:
    return home.path("claude-code", "worker.jsonl")


def log_work(home: Home, entry: Json) -> None:
    """Log a job of the worker's, and have the user told if its `error` lasts."""
    append(worker_log(home), entry)
    failures.note(home, entry["event"], entry.get("error", ""), entry.get("project", ""))


def append(path: str, entry: Json) -> None:
    """Add a line to a log. It never fails, since that must not break a session."""
    with suppress(OSError):
        make_private_folder(os.path.dirname(path))
        with open(path, "ab", buffering=0, opener=private) as log:
            log.write(json.dumps({"timestamp": _now(), **entry}).encode() + b"\n")
            if log.tell() > _ROTATE_AT_BYTES:
                os.replace(path, f"{path}.1")


def _now() -> str:
    """Write the time as `dates.timestamp` would. Importing `datetime` is a thirtieth of a hook's time."""
    seconds, micros = divmod(time.time_ns() // 1_000, 1_000_000)
    return time.strftime(f"%Y-%m-%dT%H:%M:%S.{micros:06}Z", time.gmtime(seconds))


def tail(home: Home, settings: Settings, count: int) -> list[Json]:
    """Return the newest entries of the hooks' and the worker's logs, oldest first."""
    entries = []
    for path in (hooks_log(home, settings), worker_log(home)):
        for line in f"{read_or_empty(path + '.1')}\n{read_or_empty(path)}".split("\n"):
            with suppress(ValueError):
                entries.append(json.loads(line))
    return sorted(entries, key=lambda entry: str(entry.get("timestamp")))[-count:]


def cause_of(error: BaseException) -> str:
    """Return an error's message if it is ours or the system's. Any other may quote the user, so say where."""
    if isinstance(error, FileNotFoundError) and not error.filename:
        try:
            os.getcwd()
        except FileNotFoundError:
            return "The current folder has been deleted. Change to one that exists, and try again."
    if isinstance(error, ParticlesError | OSError):
        return str(error)
    place, trace = "", error.__traceback__
    while trace:
        if (module := trace.tb_frame.f_globals.get("__name__", "")).startswith("particles_mcp."):
            place = f" at {module.replace('.', '/')}.py:{trace.tb_lineno}"
        trace = trace.tb_next
    return f"Unexpected {type(error).__name__}{place}."
