"""`particles skills install` and `particles skills list`."""

from typing import Annotated

from typer import Option

from particles_mcp.cli import render
from particles_mcp.cli.options import DryRun
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, output
from particles_mcp.host.files.locations import location
from particles_mcp.host.state.home import absolute, find_home
from particles_mcp.service.setup import skills

ClientName = Annotated[str, Option(metavar="NAME", help="Use this client's skills folder.")]
Folder = Annotated[str | None, Option("--dir", metavar="DIR", help="Use this skills folder instead.")]


@command
async def install(
    client: ClientName = "claude-code",
    folder: Folder = None,
    remove: Annotated[bool, Option("--remove", help="Take the skills out again.")] = False,
    force: Annotated[bool, Option("--force", help="Include edited ones, and keep a copy of each.")] = False,
    dry_run: DryRun = False,
) -> Output:
    """Install or update the skills that teach an agent to use its memory."""
    target = absolute(folder or skills.skills_folder(client))
    reply = skills.change_skills(find_home(), target, install=not remove, force=force, dry_run=dry_run)
    return output(reply, _installed)


@command
async def list_(client: ClientName = "claude-code", folder: Folder = None) -> Output:
    """List the skills, and whether each is installed, outdated, edited or missing."""
    target = absolute(folder or skills.skills_folder(client))
    return output(skills.list_skills(find_home(), target), _listed)


def _installed(reply: skills.SkillChangesReply) -> None:
    render.table(
        (render.action_of(change, reply), change["what"], location(change["path"]))
        for change in reply["changes"]
    )
    for path in reply["edited"]:
        say(f"{location(path)} was edited, and is left as it is. --force keeps a copy and goes ahead.")
    if not reply["changes"]:
        say(f"Nothing to change in {location(reply['folder'])}.")


def _listed(reply: skills.SkillListReply) -> None:
    rows = ((skill["name"], skill["state"], skill["description"]) for skill in reply["skills"])
    render.table(rows, ("Skill", "State", "For"))
    say("", f"In {location(reply['folder'])}. The plugin brings its own copies.")
