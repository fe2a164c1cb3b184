"""`particles memory widen`, `rescope` and `rejoin`."""

from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli import render
from particles_mcp.cli.options import DryRun, JsonOption, StoreOption, workspace_at
from particles_mcp.cli.render import say
from particles_mcp.cli.running import opened, report
from particles_mcp.domain.errors import InputError
from particles_mcp.domain.phrases import counted
from particles_mcp.domain.settings import DEFAULT_STORE
from particles_mcp.domain.vocabulary import Json
from particles_mcp.harness.home import absolute
from particles_mcp.harness.places import location
from particles_mcp.harness.workspace import identify
from particles_mcp.service import rejoin as rejoining
from particles_mcp.service import scoping


def widen(
    id: Annotated[str | None, Argument(help="A belief's id.")] = None,
    entry: Annotated[str | None, Option(metavar="SOURCE", help="Widen all of this source instead.")] = None,
    revoke: Annotated[bool, Option("--revoke", help="Take the widening back.")] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Put a belief, or a source, in every project's view."""

    async def work() -> Json:
        if bool(id) == bool(entry):
            raise InputError("Give a belief's id, or --entry with a source's.")
        async with opened(store, team=True) as memory:
            return await scoping.widen(memory, id or entry or "", revoke=revoke)

    outcome = "is no longer widened" if revoke else "is in every project's view"
    report(work(), as_json, lambda reply: say(f"{reply['id']} {outcome}."))


def rescope(
    default_key: Annotated[
        str | None, Option(metavar="DIR", help="The project for those that stay unknown.")
    ] = None,
    assign: Annotated[
        tuple[str, str] | None, Option(metavar="SOURCE DIR", help="Give one source to a project.")
    ] = None,
    dry_run: DryRun = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Give a project to sources that have none."""

    async def work() -> Json:
        home = workspace_at(assign[1]) if assign else None
        assigned = (assign[0], home) if assign and home else None
        async with opened(store) as memory:
            return await scoping.rescope(memory, workspace_at(default_key), assigned, dry_run=dry_run)

    report(work(), as_json, _rescoped)


def rejoin(
    directory: Annotated[str, Argument(metavar="[DIR]", help="The repository's folder.")] = ".",
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Keep a project's memory after its git remote has changed."""

    async def work() -> Json:
        async with opened(store) as memory:
            return await rejoining.rejoin(memory, identify(absolute(directory)))

    def done(reply: Json) -> None:
        say(f"{reply['remote']} now has the memory of {reply['former_remote']}.")
        if reply["carried"]:
            say(f"Carried over {counted(reply['carried'], 'belief')} from the time between.")

    report(work(), as_json, done)


def _rescoped(reply: Json) -> None:
    rows = [
        (one["id"], one.get("project", "unknown"), location(one["uri"]))
        for one in reply["attributed"] + reply["unattributed"]
    ]
    rows += [(one["id"], f"{one['project']} (gone)", location(one["uri"])) for one in reply["stranded"]]
    render.table(rows, ("Source", "Project", "Path"))
    verb = "Would attribute" if reply["dry_run"] else "Attributed"
    say(f"{verb} {counted(len(reply['attributed']), 'source')}.")
    if reply["unattributed"]:
        say("To place the others, pass --default-key DIR, or --assign SOURCE DIR.")
    if reply["stranded"]:
        say("To give a source of a project that is gone to another, pass --assign SOURCE DIR.")
