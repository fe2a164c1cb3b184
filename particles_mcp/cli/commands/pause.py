"""`particles pause` and `particles resume`."""

import os
from typing import Annotated, TypedDict

from typer import Option

from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, output
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.files.basics import with_tilde
from particles_mcp.host.repository.workspace import git_directory, identify, is_no_project
from particles_mcp.host.state import off_record
from particles_mcp.host.state.home import find_home

_AllProjects = Annotated[
    bool, Option("--all-projects", help="Everywhere, which is also the default outside a repository.")
]


class PauseReply(TypedDict):
    paused: bool
    message: str


@command
async def pause(all_projects: _AllProjects = False) -> Output:
    """Keep nothing of this project's sessions until you resume. Recall goes on working.

    For one session, set PARTICLES_OFF_THE_RECORD=1. For one prompt and its reply, open it with
    "off the record". For a few words, put them in <private>...</private>.
    """
    home, project = find_home(), _project(all_projects)
    off_record.switch(home, project.path if project else off_record.EVERYWHERE, is_paused=True)
    message = (
        f"Sessions are not kept from now on, and recall still works.\n{off_record.notice(home, project)}"
    )
    return output(PauseReply(paused=True, message=message), _print)


@command
async def resume(all_projects: _AllProjects = False) -> Output:
    """Keep sessions again, from their next prompt. What was said meanwhile stays out for good."""
    home, project = find_home(), _project(all_projects)
    where = f"in {with_tilde(project.path)}" if project else "anywhere"
    message = f"Memory was not paused {where}."
    if off_record.notice(home, project):
        off_record.switch(home, project.path if project else off_record.EVERYWHERE, is_paused=False)
        message = "Memory is on again, from your next prompt. What was said meanwhile stays out."
    still = off_record.notice(home, project)
    reply = PauseReply(paused=bool(still), message=still or message)
    return output(reply, _print, lambda reply: reply["paused"])


def _project(all_projects: bool) -> Workspace | None:
    here = identify(os.getcwd())
    return None if all_projects or is_no_project(here.path) or not git_directory(here.checkout) else here


def _print(reply: PauseReply) -> None:
    say(reply["message"])
