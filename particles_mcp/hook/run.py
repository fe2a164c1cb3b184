"""Running a hook so that it cannot break a session: one log line, a deadline, and exit code 0.

Nothing on the usual path imports asyncio, pydantic, typer, YAML or numpy.
"""

import _thread
import gc
import json
import os
import sys
import time
from collections.abc import Coroutine
from typing import Any, NoReturn

from particles_mcp.domain.errors import InputError
from particles_mcp.domain.settings import DEFAULT_STORE, Settings
from particles_mcp.domain.vocabulary import Json
from particles_mcp.harness import hook_log
from particles_mcp.harness.home import find_home
from particles_mcp.hook.events import HANDLERS, Call
from particles_mcp.service.config import load_settings

_VARIABLES = {"--home": "PARTICLES_HOME", "--config": "PARTICLES_CONFIG"}
_MAX_PAYLOAD_BYTES = 10_000_000


def run_hook(event: str, arguments: list[str]) -> NoReturn:
    # The process is too short-lived for collecting garbage to pay.
    gc.disable()
    started = time.monotonic()
    entry: Json = {"event": event[:40]}
    settings = Settings()
    finishing = _thread.allocate_lock()

    def finish(output: str = "", **outcome: object) -> NoReturn:
        finishing.acquire()
        try:
            duration = round(1000 * (time.monotonic() - started))
            hook_log.append(
                hook_log.hooks_log(find_home(), settings), {**entry, **outcome, "duration_ms": duration}
            )
            sys.stdout.buffer.write(output.encode())
            sys.stdout.flush()
        finally:
            os._exit(0)

    def watch(deadline: float) -> None:
        # A thread, because a signal handler cannot run while SQLite waits for a lock.
        time.sleep(deadline)
        finish(error=f"Gave up after claude_code.hook_deadline_seconds ({deadline:g}).")

    try:
        entry["store"] = handle = _apply_options(arguments)
        settings, _ = load_settings(find_home())
        _thread.start_new_thread(watch, (settings.claude_code.hook_deadline_seconds,))
        if event not in HANDLERS:
            raise InputError(f"Unknown hook. Known hooks: {', '.join(HANDLERS)}.")
        payload = _read_payload()
        entry["session_id"] = session = str(payload.get("session_id", ""))[:64]
        finish(_step(HANDLERS[event](Call(find_home(), settings, handle, session, payload, entry))))
    except BaseException as error:
        finish(error=hook_log.cause_of(error))


def _apply_options(arguments: list[str]) -> str:
    """Return the store's handle. Paths go into the environment, which the worker inherits."""
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]
    options = dict(zip(words[::2], words[1::2], strict=False))
    if len(words) % 2 or not options.keys() <= {"--store", *_VARIABLES}:
        raise InputError("A hook takes only --store HANDLE, --home PATH and --config PATH.")
    os.environ.update({variable: options[flag] for flag, variable in _VARIABLES.items() if flag in options})
    return options.get("--store", DEFAULT_STORE)


def _read_payload() -> Json:
    try:
        payload = json.loads(sys.stdin.buffer.read(_MAX_PAYLOAD_BYTES))
    except ValueError:
        payload = None
    if not isinstance(payload, dict):
        raise InputError("The payload on stdin is not a JSON object.")
    if not (isinstance(payload.get("cwd"), str) and isinstance(payload.get("transcript_path") or "", str)):
        raise InputError("The payload has no cwd, or its paths are not text.")
    return payload


def _step(coroutine: Coroutine[Any, Any, str]) -> str:
    """Run a coroutine that never suspends, which needs no event loop."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return str(finished.value)
    raise RuntimeError("A hook awaited something that suspends.")
