"""What each hook does. A handler returns what the hook prints."""

import json
import os
import sys
import time
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from particles_mcp.domain.errors import StoreError
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.settings import Settings
from particles_mcp.domain.vocabulary import Json
from particles_mcp.harness import claude_code
from particles_mcp.harness.home import Home, require_store
from particles_mcp.harness.spool import EndedSession, Spool
from particles_mcp.harness.workspace import identify
from particles_mcp.service.adopt import adopt_memory_folder
from particles_mcp.service.digest import session_digest
from particles_mcp.service.memory import open_memory

_LOCK_PATIENCE_SECONDS = 1
_HARVEST_PATIENCE_SECONDS = 3


class Call(NamedTuple):
    home: Home
    settings: Settings
    handle: str
    session: str
    payload: Json
    outcome: Json
    """What the handler adds here goes into the log."""


async def session_start(call: Call) -> str:
    if call.payload.get("source") == "resume":
        call.outcome["skipped"] = "A resumed session still has its digest."
        return ""
    directory = claude_code.launch_directory(call.payload)
    workspace = identify(directory)
    memory = open_memory(call.home, call.settings, call.handle, patience=_LOCK_PATIENCE_SECONDS)
    try:
        # A store that cannot be opened fails here, before anything waits for a harvest into it.
        async with memory.store.read():
            _await_harvest(call, workspace)
        try:
            await adopt_memory_folder(memory, claude_code.memory_folder(directory, workspace), workspace)
        except StoreError as error:
            call.outcome["warning"] = str(error)
        text = await session_digest(memory, workspace, claude_code.loaded_files(directory, workspace))
    finally:
        await memory.store.close()
    call.outcome.update(project=workspace.path, digest_bytes=len(text.encode()))
    context = {"hookEventName": "SessionStart", "additionalContext": text}
    return json.dumps({"hookSpecificOutput": context}) if text else ""


async def session_end(call: Call) -> str:
    """Only spools, since the client kills this hook after a second and a half."""
    require_store(call.home, call.settings, call.handle)
    directory = claude_code.launch_directory(call.payload)
    workspace = identify(directory)
    transcript = call.payload.get("transcript_path")
    ended = EndedSession(
        call.session,
        os.path.abspath(os.path.expanduser(transcript)) if transcript else "",
        os.path.realpath(directory),
        workspace,
        claude_code.memory_folder(directory, workspace),
        claude_code.loaded_files(directory, workspace),
    )
    call.outcome.update(project=workspace.path, spooled=Spool(call.home, call.handle).add(ended))
    _start_worker(call)
    return ""


HANDLERS: dict[str, Callable[[Call], Coroutine[Any, Any, str]]] = {
    "session-start": session_start,
    "session-end": session_end,
}


def _await_harvest(call: Call, workspace: Workspace) -> None:
    """This project's last session may have ended a moment ago, or its worker may have been killed."""
    spool = Spool(call.home, call.handle)
    if not spool.waiting():
        return
    _start_worker(call)
    patience = min(_HARVEST_PATIENCE_SECONDS, call.settings.claude_code.hook_deadline_seconds / 2)
    deadline = time.monotonic() + patience
    ours = {
        name
        for name in spool.waiting()
        if (ended := spool.read(name)) and ended.workspace.path == workspace.path
    }
    while ours.intersection(spool.waiting()) and time.monotonic() < deadline:
        time.sleep(0.02)


def _start_worker(call: Call) -> None:
    import subprocess

    # -P keeps the working directory off the import path. A session of its own outlives the client.
    subprocess.Popen(
        [sys.executable, "-P", "-m", "particles_mcp.hook.worker", call.handle],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={**os.environ, "PARTICLES_HOME": call.home.root, "PARTICLES_CONFIG": call.home.config},
        start_new_session=True,
    )
