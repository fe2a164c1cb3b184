"""Running a command: its store, its progress bar, its output and its exit code."""

import asyncio
import inspect
import json
import os
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, NamedTuple

import rich.progress
import typer
from rich.console import Console

from particles_mcp.cli.options import JsonOption, project_here
from particles_mcp.cli.render import say
from particles_mcp.domain.core.errors import ParticlesError
from particles_mcp.domain.core.projects import Workspace, name_of
from particles_mcp.domain.core.replies import AnyReply
from particles_mcp.domain.core.settings import DEFAULT_STORE, Settings
from particles_mcp.host.state.home import Home, store_path
from particles_mcp.host.state.hook_log import cause_of
from particles_mcp.models.embedder import OnnxEmbedder
from particles_mcp.service.core.config import configured
from particles_mcp.service.core.memory import Memory, Progress, open_memory

INCOMPLETE, NOT_STARTED = 1, 2
_DOWNLOAD_SECONDS = 120
_NO_MEMORY = "This needs more memory than the process may have. Split the input, or allow it more."


class Output(NamedTuple):
    """What a command returns. Make one with `output`."""

    reply: Mapping[str, object]
    print_text: Callable[[], None]
    is_incomplete: bool

    def seen_from(self, project: Workspace | None, tell: Callable[[str], None] | None = None) -> "Output":
        """Add which view the reply is of: as its last line, and in its JSON."""
        observer = {"scope": "project", "project": name_of(project)} if project else {"scope": "store"}

        def print_text() -> None:
            self.print_text()
            (tell or partial(say, style="dim"))(view_line(project))

        return self._replace(reply={"observer": observer, **self.reply}, print_text=print_text)


def view_line(project: Workspace | None) -> str:
    here = project_here()
    if not project:
        return "View: all projects." + (f" For {name_of(here)} alone, add: --project ." if here else "")
    return f"View: the project {name_of(project)}, and what holds everywhere."


def output(
    reply: AnyReply,
    render: Callable[[AnyReply], None],
    incomplete: Callable[[AnyReply], object] = lambda _: False,
) -> Output:
    """Pair a reply with the function that prints it for people. If it is `incomplete`, the exit code is 1."""
    return Output(reply, partial(render, reply), bool(incomplete(reply)))


def command(work: Callable[..., Coroutine[Any, Any, Output | None]]) -> Callable[..., None]:
    """Turn a coroutine function into a command that has `--json`, runs it and prints its output.

    An error goes to stderr and, with `--json`, also to stdout. `work` declares `as_json` only if it needs it.
    """
    signature = inspect.signature(work)
    json_option = inspect.Parameter(
        "as_json", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=False, annotation=JsonOption
    )

    def run(**options: Any) -> None:
        # `audit --format json` means the same as `--json`.
        as_json = options["as_json"] or options.get("format") == "json"
        try:
            result = asyncio.run(work(**{name: options[name] for name in signature.parameters}))
        except (ParticlesError, OSError, MemoryError) as error:
            warn(cause := _NO_MEMORY if isinstance(error, MemoryError) else cause_of(error))
            if as_json:
                _print_json({"error": cause})
            raise typer.Exit(NOT_STARTED) from None
        if result is None:
            return
        if as_json:
            _print_json(result.reply)
        else:
            result.print_text()
        if result.is_incomplete:
            raise typer.Exit(INCOMPLETE)

    # Typer reads the options from the signature and its annotations, and the help from the docstring.
    parameters = {**signature.parameters, "as_json": json_option}
    vars(run)["__signature__"] = signature.replace(parameters=list(parameters.values()))
    run.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    run.__name__, run.__doc__ = work.__name__, work.__doc__
    return run


@asynccontextmanager
async def opened(
    handle: str,
    *,
    create: bool = False,
    download: bool = False,
    team: bool | None = False,
    config: tuple[Home, Settings] | None = None,
) -> AsyncIterator[Memory]:
    """Open a store for a command. Only one that needs vectors will `download` the model.

    With an engine configured, a `team` command goes there, and another says that it does not. One that
    sees to the engine by itself passes None.
    """
    home, settings = config or configured()
    is_new = handle != DEFAULT_STORE and not os.path.exists(store_path(home, settings, handle))
    embedder = OnnxEmbedder(
        settings.embedding, _DOWNLOAD_SECONDS if download else None, warn, threads=min(4, os.cpu_count() or 1)
    )
    memory = open_memory(home, settings, handle, embedder, create=create)
    if memory.engine_url and team is False:
        warn(f"This works on this machine's own store, and not on the team's at {memory.engine_url}.")
    try:
        yield memory.joined() if team else memory
    finally:
        await memory.store.close()
    if is_new and os.path.exists(store_path(home, settings, handle)):
        warn(f'Made the new store "{handle}".')


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Show a bar for each step on stderr, if that is a terminal."""
    columns = (
        rich.progress.TextColumn("{task.description}"),
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        rich.progress.TimeRemainingColumn(),
    )
    display = rich.progress.Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    tasks: dict[str, rich.progress.TaskID] = {}

    def advance(step: str, done: int, total: int) -> None:
        # It shows only while a step is under way, so that a question can be asked between two.
        (display.start if done < total else display.stop)()
        if step not in tasks:
            tasks[step] = display.add_task(step)
        display.update(tasks[step], completed=done, total=total)

    try:
        yield advance
    finally:
        display.stop()


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def _print_json(reply: Mapping[str, object]) -> None:
    # Escapes keep the text whole on a console that is not UTF-8.
    print(json.dumps(reply, ensure_ascii=sys.stdout.encoding.lower() != "utf-8"))
