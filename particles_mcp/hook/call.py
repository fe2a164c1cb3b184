"""One call of a hook, and those who work for it: a running server, or a worker that it starts."""

import os
import sys
import time
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.settings import DEFAULT_STORE, Settings, as_mapping
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients.claude_code import config_folder
from particles_mcp.host.state.home import Home
from particles_mcp.host.state.live import Servers

if TYPE_CHECKING:
    from particles_mcp.service.core.memory import Memory

_LOCK_PATIENCE_SECONDS = 1
_PATIENCE_SECONDS = 2
_PROMPT_PATIENCE_SECONDS = 5
"""A session's first prompt may come while its server is still starting, or loading the search model."""


class Call(NamedTuple):
    """One run of a hook: its event, its payload, and the store and session that it is for."""

    home: Home
    settings: Settings
    handle: str
    event: str
    session: Session
    payload: Json
    outcome: Json
    """What is added here goes into the log."""
    started: float
    """By the monotonic clock."""
    opened: "list[Memory]"
    """The store, once a step has needed it. The later steps share it, and the run closes it."""


def memory_for(call: Call) -> "Memory":
    from particles_mcp.service.core.memory import open_memory

    if not call.opened:
        call.opened.append(
            open_memory(call.home, call.settings, call.handle, patience=_LOCK_PATIENCE_SECONDS)
        )
    return call.opened[0]._replace(settings=call.settings)


def ask_server(call: Call, task: Literal["read", "recall", "harvest", "news"], **arguments: object) -> Any:
    """Return a running server's reply, or None if the hook must do without.

    None is asked where a team's engine has the store, or at a session's end, which kills the server.
    """
    if call.event == "session-end" or (call.settings.engine.base_url and call.handle == DEFAULT_STORE):
        return None
    usual = _PROMPT_PATIENCE_SECONDS if call.event == "user-prompt-submit" else _PATIENCE_SECONDS
    in_all = min(usual, call.settings.claude_code.hook_deadline_seconds / 2)
    patience = call.started + in_all - time.monotonic()
    request = {
        "task": task,
        "session": call.session,
        "settings": as_mapping(call.settings),
        "patience": patience,
        "claude": config_folder(),
    }
    if reply := Servers(call.home, call.settings, call.handle).ask(request | arguments, patience):
        call.outcome.setdefault("by_server", []).append(task)
    return reply


def start_worker(call: Call) -> None:
    """Start a detached worker for the call's store, and do not wait for it."""
    # -P keeps the working directory off the import path. A session of its own outlives the client.
    command = [sys.executable, "-P", "-m", "particles_mcp.hook.worker", call.handle]
    env = {**os.environ, "PARTICLES_HOME": call.home.root, "PARTICLES_CONFIG": call.home.config}
    nowhere = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in (0, 1, 2)]
    try:
        os.posix_spawn(sys.executable, command, env, file_actions=nowhere, setsid=True)
    except NotImplementedError:
        # A Python built for old systems, as conda's is, lacks that `setsid`. This is slower to import.
        from subprocess import DEVNULL, Popen

        Popen(command, env=env, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
