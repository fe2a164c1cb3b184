"""The command tree."""

import io
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from particles_mcp.cli.commands import (
    audit,
    config,
    corpus,
    correct,
    demo,
    deposit,
    doctor,
    engine,
    export,
    extract,
    forget,
    init,
    lint,
    memory,
    pause,
    project,
    query,
    review,
    rules,
    sessions,
    skills,
    status,
    uninstall,
    why,
)
from particles_mcp.cli.help import Commands
from particles_mcp.domain.activity.hook_events import EVENTS

app = typer.Typer(
    help="Long-term memory for coding agents that stays true.\n\nNew here? Run: particles init",
    epilog="For a command's options: particles help COMMAND",
    cls=Commands,
    context_settings={"help_option_names": ["--help", "-h"]},
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"particles {version('particles-mcp')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def _dispatched_earlier() -> None:
    """`__main__` runs these before this module is imported. They are here for `--help`."""


def _add(group: typer.Typer, *commands: Callable[..., None], prefix: str = "") -> None:
    """Add each command under its function's name, less `prefix` and a trailing underscore."""
    for command in commands:
        group.command(command.__name__.removeprefix(prefix).rstrip("_"))(command)


def _group(
    name: str, description: str, *commands: Callable[..., None], parent: typer.Typer = app
) -> typer.Typer:
    group = typer.Typer(help=description, cls=Commands, no_args_is_help=True, rich_markup_mode=None)
    parent.add_typer(group, name=name)
    _add(group, *commands, prefix=f"{name}_")
    return group


_add(app, demo.demo, why.why, status.status_, doctor.doctor, uninstall.uninstall)
_add(app, deposit.deposit, deposit.remember, deposit.import_, extract.extract, extract.learn)
_add(app, query.query_, query.search, query.list_, query.show_, query.digest_, project.project, status.events)
app.command("help", help="Show this list. `help COMMAND` shows the options of one.")(_dispatched_earlier)
app.command("ui", help="Open the viewer in a browser.")(_dispatched_earlier)
_add(app, audit.audit, export.export, export.backup)
_add(app, lint.lint, review.review, lint.curate, correct.supersede, correct.retract, correct.restore_)
_add(app, forget.forget, forget.purge, pause.pause, pause.resume)

_group("links", "How beliefs bear on each other.", lint.links_list, lint.links_suggest)

upkeep = _group("memory", "Consolidate, move beliefs between projects, or share them through a repository.")
_add(upkeep, memory.consolidate_, memory.widen, memory.rescope, memory.rejoin, memory.bootstrap, memory.share)
upkeep.command("serve", help="Stand in for server-memory, on stdio.")(_dispatched_earlier)

_group("skills", "The skills that teach an agent to use its memory.", skills.install, skills.list_)

init.register(_group("init", "Set Particles up in a client, or switch learning on or off."))

rule_files = typer.Typer(
    callback=rules.list_, cls=Commands, invoke_without_command=True, rich_markup_mode=None
)
_add(rule_files, rules.sync)
app.add_typer(rule_files, name="rules")

sources = _group("corpus", "List, refresh or withdraw sources.")
_add(sources, corpus.list_, corpus.show, corpus.refresh, corpus.retract)

settings = _group("config", "Show or check config.yaml, or consent to a model.")
_add(settings, config.show, config.validate, config.consent)

past = _group("sessions", "What happened in past sessions.", sessions.list_, sessions.show, sessions.commands)


@past.callback(invoke_without_command=True, no_args_is_help=False)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        app(["sessions", "list"], prog_name="particles")


hook = _group("hook", "The hooks, which read a client's payload on stdin, and their log.")
for event, purpose in EVENTS.items():
    hook.command(event, help=purpose)(doctor.hook_event)
_add(hook, doctor.hook_log, doctor.doctor, prefix="hook_")

_group("mcp", "The MCP server.").command("serve", help="Serve the memory on stdio.")(_dispatched_earlier)

team = _group("engine", "A team's memory on PostgreSQL.")
team.command("serve", help="Serve it over HTTP.")(_dispatched_earlier)
_group("token", "The members' tokens.", engine.create, engine.list_, engine.revoke, parent=team)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show a character gets its escape, and not a crash.
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="particles")
