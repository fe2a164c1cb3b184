"""Running a hook so that it cannot break a session: one log line, a deadline, and exit code 0.

Nothing on the usual path imports asyncio, pydantic, typer, YAML or numpy.
"""

import _thread
import json
import os
import sys
import time
from collections.abc import Coroutine
from typing import Any, NoReturn

from particles_mcp.domain.activity.hook_events import EVENTS, Session
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import DEFAULT_STORE, NESTED, Settings, with_variables
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.nesting import TOO_DEEP, is_too_deep
from particles_mcp.hook.call import Call
from particles_mcp.hook.events import handle
from particles_mcp.hook.user import follow_plugin_option, notices_for
from particles_mcp.host.clients import cursor, exclusions, hook_clients, plugin
from particles_mcp.host.repository.workspace import is_among
from particles_mcp.host.state import hook_log
from particles_mcp.host.state.home import database_url, find_home, require_store
from particles_mcp.service.core.config import session_settings

_VARIABLES = {"--home": "PARTICLES_HOME", "--config": "PARTICLES_CONFIG"}
_LAST_WORDS_SECONDS = 0.5
_MAX_PAYLOAD_BYTES = 10_000_000


def run_hook(event: str, arguments: list[str]) -> NoReturn:
    """Answer the payload on stdin, log the outcome, and exit with 0 whatever has happened."""
    started = time.monotonic()
    entry: Json = {"event": event[:40]}
    settings = Settings()
    finishing = _thread.allocate_lock()

    def finish(output: str = "", **outcome: object) -> NoReturn:
        try:
            # Whichever thread comes second ends the process, even if the first is stuck on a file.
            if finishing.acquire(timeout=_LAST_WORDS_SECONDS):
                sys.stdout.buffer.write(output.encode())
                sys.stdout.flush()
                duration = round(1000 * (time.monotonic() - started))
                hook_log.append(
                    hook_log.hooks_log(find_home(), settings), {**entry, **outcome, "duration_ms": duration}
                )
        finally:
            os._exit(0)

    def watch(deadline: float) -> None:
        # A thread, because a signal handler cannot run while SQLite waits for a lock.
        time.sleep(deadline)
        finish(error=f"Gave up after claude_code.hook_deadline_seconds ({deadline:g}).")

    try:
        options = _read_options(arguments)
        entry["store"] = options["--store"]
        settings, _ = session_settings(find_home())
        _thread.start_new_thread(watch, (settings.claude_code.hook_deadline_seconds,))
        finish(_answer(event, options, settings, entry))
    except BaseException as error:
        finish(error=hook_log.cause_of(error))


def _answer(event: str, options: dict[str, str], settings: Settings, entry: Json) -> str:
    """Return what the hook prints. What it learns on the way is added to the log's `entry`."""
    if event not in EVENTS:
        raise InputError(f"Unknown hook. Known hooks: {', '.join(EVENTS)}.")
    home, payload = find_home(), _read_payload()
    require_store(home, settings, options["--store"])
    client = options.get("--client") or hook_clients.client_of(payload)
    payload = cursor.in_claude_terms(payload) if client == "cursor" else payload
    session = hook_clients.session_of(client, payload)
    entry["session_id"] = session.id[:64]
    if (event, client, options.get("--via")) == ("session-start", "claude-code", "plugin"):
        follow_plugin_option(home)
    if reason := _reason_to_skip(event, options, settings, session):
        entry["skipped"] = reason
        return hook_clients.reply(client, event, "")
    entry["project"] = session.workspace.path
    call = Call(home, settings, options["--store"], event, session, payload, entry, time.monotonic())
    if context := (_run if database_url(settings, call.handle) else _step)(handle(call)):
        entry["context_bytes"] = len(context.encode())
    return hook_clients.reply(client, event, context, notices_for(call))


def _reason_to_skip(event: str, options: dict[str, str], settings: Settings, session: Session) -> str:
    """Return why this hook should do nothing, or "" if it should run."""
    if os.environ.get(NESTED):
        return "Particles started this client as its model."
    if _is_excluded(settings, session):
        return "The project is in capture.exclude_projects."
    if session.client == "cursor" and "--client" not in options and cursor.is_wired(session.directory):
        return "Cursor also runs the hook that is in its own settings."
    if options.get("--via") == "plugin" and plugin.stands_down(session.client, event, session.directory):
        return "The client also runs the hook that init wired."
    if session.client == "claude-code" and plugin.has_another_store(session.workspace, options["--store"]):
        return "The project has a store of its own."
    return ""


def _is_excluded(settings: Settings, session: Session) -> bool:
    """Whether the project is excluded from capture. The answer is noted for later processes."""
    home, places = find_home(), (session.directory, session.workspace.path)
    by_variable = with_variables(Settings(), os.environ).capture.exclude_projects
    (exclusions.note_project if is_among(by_variable, *places) else exclusions.lift_project)(home, session)
    if is_excluded := is_among(settings.capture.exclude_projects, *places):
        exclusions.note_session(home, session)
    return is_excluded


def _read_options(arguments: list[str]) -> dict[str, str]:
    """Parse the hook's options. Paths also go into the environment, which the worker inherits."""
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--") else [word])]
    options = {"--store": DEFAULT_STORE} | dict(zip(words[::2], words[1::2], strict=False))
    if len(words) % 2 or not options.keys() <= {"--store", "--client", "--via", *_VARIABLES}:
        raise InputError(
            "A hook takes only --store, --client, --via, --home and --config, each with a value."
        )
    if options.get("--client") not in (None, *hook_clients.CLIENTS):
        raise InputError(f"--client must be one of {', '.join(hook_clients.CLIENTS)}.")
    os.environ.update({variable: options[flag] for flag, variable in _VARIABLES.items() if flag in options})
    return options


def _read_payload() -> Json:
    if len(data := sys.stdin.buffer.read(_MAX_PAYLOAD_BYTES + 1)) > _MAX_PAYLOAD_BYTES:
        raise InputError(f"The payload on stdin is over {_MAX_PAYLOAD_BYTES:,} bytes.")
    try:
        payload = json.loads(data)
    except ValueError:
        payload = None
    except RecursionError:
        raise InputError(f"The payload on stdin is {TOO_DEEP}.") from None
    if is_too_deep(payload):
        raise InputError(f"The payload on stdin is {TOO_DEEP}.")
    if not isinstance(payload, dict):
        raise InputError("The payload on stdin is not a JSON object.")
    return payload


def _step(coroutine: Coroutine[Any, Any, str]) -> str:
    """Run a coroutine that never suspends, which needs no event loop."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return str(finished.value)
    raise RuntimeError("A hook awaited something that suspends.")


def _run(coroutine: Coroutine[Any, Any, str]) -> str:
    """Run a coroutine on an event loop, which PostgreSQL's driver needs."""
    import asyncio

    return asyncio.run(coroutine)
