"""Finding out why it does not work: `particles doctor` and `particles hook log`."""

import os
from typing import Annotated

from rich.text import Text
from typer import Option

from particles_mcp.cli.options import StoreOption
from particles_mcp.cli.render import say, table
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import DEFAULT_STORE, Settings
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.clients.hook_clients import CLIENTS
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import find_home
from particles_mcp.host.state.hook_log import tail
from particles_mcp.service.core.config import configured, load_settings
from particles_mcp.service.recall.former_project import remote_notice
from particles_mcp.service.setup.doctor import Check, check_engine, check_store
from particles_mcp.service.setup.doctor_clients import check_clients, store_used_in

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}
_READ = {"events": "event", "transcripts": "transcript", "memory_files": "memory file", "commits": "commit"}


@command
async def doctor(
    store: Annotated[
        str | None, Option(metavar="HANDLE", help="By default, the one that is wired here.")
    ] = None,
    rebuild: Annotated[
        bool, Option("--rebuild", help="First make all derived data again, and mend future dates.")
    ] = False,
) -> Output:
    """Check the config, the store, search and each client's wiring."""
    home = find_home()
    try:
        settings, warnings = load_settings(home)
    except InputError as error:
        checks = [Check("config", "failed", str(error))]
    else:
        where = home.config if os.path.exists(home.config) else "defaults"
        checks = [Check("config", "warning" if warnings else "ok", " ".join(warnings) or where)]
        async with opened(
            store or store_used_in(os.getcwd()), download=True, team=None, config=(home, settings)
        ) as memory:
            with progress_bars() as progress:
                checks += await check_store(memory, progress, rebuild=rebuild)
            checks += await check_engine(memory)
            checks += check_clients(memory, os.getcwd())
            is_sound = all(check.result != "failed" for check in checks if check.name == "store")
            if is_sound and (notice := await remote_notice(memory, identify(os.getcwd()))):
                checks.append(Check("former project", "ok", notice))
    reply = {
        "ok": all(check.result != "failed" for check in checks),
        "checks": [check._asdict() for check in checks],
    }
    return output(reply, lambda _: _print_checks(checks), lambda reply: not reply["ok"])


@command
async def hook_log(
    count: Annotated[int, Option("--tail", min=1, help="How many of the newest entries.")] = 20,
) -> Output:
    """Show what the hooks and their worker did."""
    try:
        home, settings = configured()
    except InputError as error:
        # The log is most wanted when something is broken.
        warn(str(error))
        home, settings = find_home(), Settings()
    return output({"entries": tail(home, settings, count)}, _log)


def hook_event(
    store: StoreOption = DEFAULT_STORE,
    client: Annotated[
        str | None,
        Option(metavar="NAME", help=f"One of {', '.join(sorted(CLIENTS))}. By default, the payload tells."),
    ] = None,
    home: Annotated[str | None, Option(metavar="DIR", help="In place of PARTICLES_HOME.")] = None,
    config: Annotated[str | None, Option(metavar="FILE", help="In place of PARTICLES_CONFIG.")] = None,
    via: Annotated[
        str | None, Option(metavar="plugin", help="Do nothing where init has wired the same hook.")
    ] = None,
) -> None:
    """Describe a hook's options for `--help`. `__main__` runs the hook itself, without this module."""


def _print_checks(checks: list[Check]) -> None:
    table((Text(check.result, _COLOURS[check.result]), check.name, check.detail) for check in checks)


def _log(reply: dict[str, list[Json]]) -> None:
    if not reply["entries"]:
        say("No hook has run yet. To check the wiring, run: particles doctor")
        return
    rows = (
        (
            str(entry.get("timestamp", ""))[:19].replace("T", " "),
            str(entry.get("event", "")),
            str(entry.get("session_id", ""))[:8],
            Text(_in_words(entry), "red" if "error" in entry else ""),
        )
        for entry in reply["entries"]
    )
    table(rows, ("Time (UTC)", "Event", "Session", "What happened"))


def _in_words(entry: Json) -> str:
    """Say what a log entry records. `--json` has the rest of its fields."""
    counts = [counted(entry[key], noun) for key, noun in _READ.items() if entry.get(key)]
    said = [
        "error" in entry and f"Failed: {entry['error'].rstrip('.')}.",
        "skipped" in entry and f"Skipped: {entry['skipped']}",
        entry.get("spooled") and "Kept the event.",
        entry.get("context_bytes") and f"Told the model {counted(entry['context_bytes'], 'byte')}.",
        entry.get("told_user") and "Showed you a message.",
        counts and f"Read {', '.join(counts)}.",
        entry.get("delivered") and "Sent it to the team's engine.",
        *(entry.get(key) for key in ("warning", "memory_skipped", "not_delivered", "delivery_failed")),
    ]
    took = f" Took {entry['duration_ms']:,} ms." if "duration_ms" in entry else ""
    return (" ".join(map(str, filter(None, said))) or "Nothing to do.") + took
