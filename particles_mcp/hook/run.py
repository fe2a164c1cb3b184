"""Running a hook so that it cannot break a session: one log line, a deadline, and exit code 0.

Nothing on the usual path imports asyncio, pydantic, typer, YAML or numpy.
"""

import _thread
import json
import os
import sys
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, NoReturn

from particles_mcp.domain.activity.hook_events import EVENTS, Session
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import DEFAULT_STORE, NESTED, Settings
from particles_mcp.domain.core.variables import with_variables
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.nesting import TOO_DEEP, is_too_deep
from particles_mcp.hook import user
from particles_mcp.hook.call import Call
from particles_mcp.hook.events import digest_again, handle
from particles_mcp.host.clients import exclusions, hook_clients, plugin
from particles_mcp.host.repository.workspace import is_among
from particles_mcp.host.state import failures, hook_log, off_record
from particles_mcp.host.state.home import database_url, find_home, require_store
from particles_mcp.service.core.config import session_settings

_VARIABLES = {"--home": "PARTICLES_HOME", "--config": "PARTICLES_CONFIG"}
_LAST_WORDS_SECONDS = 0.5
_MAX_PAYLOAD_BYTES = 10_000_000


class _Run:
    """What one run of a hook has found out so far. Whenever it ends, that is enough to answer and to log."""

    def __init__(self, event: str) -> None:
        self.event, self.started = event, time.monotonic()
        self.entry: Json = {"event": event[:40]}
        self.settings = Settings()
        self.adapter = hook_clients.Adapter()
        self.payload: Json = {}
        self.context = self.receipt = ""
        self.is_read = False
        self._finishing = _thread.allocate_lock()

    def finish(self, **outcome: str) -> NoReturn:
        try:
            # Whichever thread comes second ends the process, even if the first is stuck on a file.
            if self._finishing.acquire(timeout=_LAST_WORDS_SECONDS):
                home, entry = find_home(), self.entry | outcome
                if project := entry.get("project", ""):
                    failures.note(home, self.event, entry.get("error", ""), project)
                if message := user.message(home, project, self.receipt) if self.is_read else "":
                    entry["told_user"] = True
                reply = self.adapter.reply(self.event, self.payload, self.context, message)
                sys.stdout.buffer.write(reply.encode())
                sys.stdout.flush()
                entry["duration_ms"] = round(1000 * (time.monotonic() - self.started))
                hook_log.append(hook_log.hooks_log(home, self.settings), entry)
        finally:
            os._exit(0)

    def watch(self) -> None:
        # A thread, because a signal handler cannot run while SQLite waits for a lock.
        time.sleep(deadline := self.settings.claude_code.hook_deadline_seconds)
        self.finish(error=f"Gave up after claude_code.hook_deadline_seconds ({deadline:g}).")


def run_hook(event: str, arguments: list[str]) -> NoReturn:
    """Answer the payload on stdin, log the outcome, and exit with 0 whatever has happened."""
    run = _Run(event)
    try:
        options = _read_options(arguments)
        run.entry["store"] = options["--store"]
        _load_settings(run)
        _thread.start_new_thread(run.watch, ())
        _answer(run, options)
    except BaseException as error:
        run.finish(error=hook_log.cause_of(error))
    run.finish()


def _load_settings(run: _Run) -> None:
    """With a config that cannot be read nothing is captured, since it may be what excludes this project."""
    try:
        run.settings, warnings = session_settings(find_home())
        trouble = " ".join(warnings)
    except (InputError, OSError) as error:
        run.entry["error"] = str(error)
        trouble = f"memory is off until this is mended. {error}"
        with suppress(InputError):
            run.settings = with_variables(run.settings, os.environ)
    user.note_config(find_home(), trouble)


def _answer(run: _Run, options: dict[str, str]) -> None:
    event, settings, entry = run.event, run.settings, run.entry
    if event not in EVENTS:
        raise InputError(f"Unknown hook. Known hooks: {', '.join(EVENTS)}.")
    home, payload = find_home(), _read_payload()
    client = hook_clients.client_of(payload, options.get("--client", ""))
    run.adapter = hook_clients.adapter_of(client)
    payload = run.payload = run.adapter.in_claude_terms(payload)
    session = hook_clients.session_of(client, payload)
    entry["session_id"] = session.id[:64]
    if off_record.is_set_by_variable():
        exclusions.note_session(home, session)
    is_read = settings.receipts.enabled and user.is_reading(event, session, payload)
    if "error" in entry:
        run.is_read = is_read
        return
    if (event, client, options.get("--via")) == ("session-start", "claude-code", "plugin"):
        user.follow_plugin_option(home)
    if reason := _reason_to_skip(event, options, settings, session):
        entry["skipped"] = reason
        return
    entry["project"], run.is_read = session.workspace.path, is_read
    # Also with receipts off, since a forgotten pause is a silent loss.
    if event == "session-start" and (paused := off_record.notice(home, session.workspace)):
        run.receipt, run.is_read = paused, user.is_reading(event, session, payload)
    require_store(home, settings, options["--store"])
    call = Call(home, settings, options["--store"], event, session, payload, entry, time.monotonic(), [])
    (_run if database_url(settings, call.handle) else _step)(_serve(run, call))


async def _serve(run: _Run, call: Call) -> None:
    try:
        await _gather(run, call)
    finally:
        for memory in call.opened:
            await memory.store.close()


async def _gather(run: _Run, call: Call) -> None:
    """Find the context for the model and the receipt for the user. Neither is lost to the other's failure."""
    # A stop sets off a harvest, which the server's answer would have to share its time with.
    if call.event == "stop":
        await _add_receipt(run, call)
    again = await digest_again(call) if run.adapter.compacts_digest_away else ""
    if context := await handle(call):
        run.context, run.entry["context_bytes"] = context, len(context.encode())
    if call.event != "stop":
        await _add_receipt(run, call)
    # Last, since the receipt takes all the context at a prompt for what was recalled.
    run.context = "\n".join(filter(None, [again, run.context]))


async def _add_receipt(run: _Run, call: Call) -> None:
    if run.is_read and not run.receipt:
        from particles_mcp.hook.off_record import left_out_of
        from particles_mcp.hook.receipts import receipt_for

        try:
            # Any news waits for the next hook.
            run.receipt = left_out_of(call) or await receipt_for(call, run.context)
        except Exception as error:
            run.entry["error"] = hook_log.cause_of(error)


def _reason_to_skip(event: str, options: dict[str, str], settings: Settings, session: Session) -> str:
    """Return why this hook should do nothing, or "" if it should run."""
    if os.environ.get(NESTED):
        return "Particles started this client as its model."
    if _is_excluded(settings, session):
        return "The project is in capture.exclude_projects."
    if "--client" not in options and hook_clients.adapter_of(session.client).is_wired(session.directory):
        return "The client also runs the hook that is in its own settings."
    if options.get("--via") == "plugin" and plugin.stands_down(session.client, event, session.directory):
        return "The client also runs the hook that init wired."
    # Whoever runs the user's hooks for Claude Code runs the project's too. Codex runs only the plugin's.
    is_claudes = options.get("--client", "claude-code") == "claude-code" and session.client != "codex"
    if is_claudes and plugin.has_another_store(session.workspace, options["--store"]):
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
        raise InputError(f"--client must be one of {', '.join(sorted(hook_clients.CLIENTS))}.")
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


def _step(coroutine: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine that never suspends, which needs no event loop."""
    try:
        coroutine.send(None)
    except StopIteration:
        return
    raise RuntimeError("A hook awaited something that suspends.")


def _run(coroutine: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine on an event loop, which PostgreSQL's driver needs."""
    import asyncio

    asyncio.run(coroutine)
