"""`particles sessions`: what happened in each."""

import os
from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli.options import Limit, SeenFrom, StoreOption, workspace_at
from particles_mcp.cli.render import say, table
from particles_mcp.cli.running import Output, command, opened, output
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.host.repository.workspace import identify, name_within
from particles_mcp.host.state.home import absolute
from particles_mcp.service.search.sessions import (
    CommandsReply,
    SessionsReply,
    TimelineReply,
    count_commands,
    list_sessions,
    show_session,
)

_ID_CHARS = 13


@command
async def list_(limit: Limit = 20, project: SeenFrom = None, store: StoreOption = DEFAULT_STORE) -> Output:
    """List sessions, newest first, each in one line."""
    async with opened(store) as memory:
        reply = await list_sessions(memory, workspace_at(project), limit)
    return output(reply, _listed).seen_from(workspace_at(project))


@command
async def show(
    session: Annotated[str, Argument(help="Its id, or the beginning of that.")],
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Show a session's timeline."""
    async with opened(store) as memory:
        reply = await show_session(memory, session)
    return output(reply, _timeline)


@command
async def commands(
    file: Annotated[
        str | None, Option(metavar="PATH", help="Only the checks that passed after it changed.")
    ] = None,
    limit: Limit = 20,
    project: SeenFrom = None,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Count how often each command passed and failed."""
    workspace, name = workspace_at(project), None
    if file is not None:
        path = absolute(os.path.join(project or "", os.path.expanduser(file)))
        workspace = workspace or identify(os.getcwd() if not os.path.isabs(file) else os.path.dirname(path))
        if not (name := name_within(workspace, path)):
            raise InputError(
                f"{file} is not in the project at {workspace.path}. Name its project with --project."
            )
    async with opened(store) as memory:
        reply = await count_commands(memory, workspace, name, limit)
    return output(reply, _counted).seen_from(workspace)


def _listed(reply: SessionsReply) -> None:
    if not reply["sessions"]:
        say("No session has been captured yet.")
    rows = (
        (
            session["id"][:_ID_CHARS],
            session["ended"][:10],
            session["project"],
            session["client"],
            session["caption"],
        )
        for session in reply["sessions"]
    )
    table(rows, ("Session", "Date", "Project", "Client", "Caption"))


def _timeline(reply: TimelineReply) -> None:
    say(f"{reply['id']}  {reply['caption']}", "")
    rows = (
        (
            str(step["turn"]),
            step["at"][11:19],
            f"  {step['kind']}" if "agent" in step else step["kind"],
            f"{step['seconds']} s" if "seconds" in step else "",
            step["text"],
        )
        for step in reply["timeline"]
    )
    table(rows, ("Turn", "UTC", "Kind", "Took", "What"))


def _counted(reply: CommandsReply) -> None:
    if not reply["commands"]:
        say("No such command has been seen to run.")
    rows = (
        (str(tally["passed"]), str(tally["failed"]), tally["last_run"], tally["command"])
        for tally in reply["commands"]
    )
    table(rows, ("Passed", "Failed", "Last run", "Command"))
