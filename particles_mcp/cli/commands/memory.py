"""`particles memory`: `consolidate`, `widen`, `rescope`, `rejoin`, `bootstrap` and `share`."""

import os
from functools import partial
from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli import render
from particles_mcp.cli.commands.extract import warn_of_what_is_left
from particles_mcp.cli.cost import (
    YesOption,
    agreed,
    check_line,
    configured_with_consent,
    say_if_incomplete,
    say_outcome,
)
from particles_mcp.cli.options import DryRun, KindOption, StoreOption, SubjectOption, workspace_at
from particles_mcp.cli.render import note, say, table
from particles_mcp.cli.running import Output, command, opened, output, progress_bars
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.locations import location
from particles_mcp.host.repository.memory_tree import FOLDER, tree_of
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import absolute
from particles_mcp.service.audit.consolidate import ConsolidationReply, SkippedReply, consolidate, not_yet_due
from particles_mcp.service.core.consent import key_note
from particles_mcp.service.core.memory import Caller
from particles_mcp.service.core.model_run import is_configured
from particles_mcp.service.sharing import tree
from particles_mcp.service.sharing.share import Choice, ShareReply, share_in_repository
from particles_mcp.service.sharing.tree import TreeReply
from particles_mcp.service.sharing.with_team import TeamShareReply, require_on_this_machine, share_with_team
from particles_mcp.service.transfer import scoping
from particles_mcp.service.transfer.scoping import RejoinReply, RescopeReply


@command
async def consolidate_(
    if_due: Annotated[bool, Option("--if-due", help="Do nothing if it has run lately.")] = False,
    structural_only: Annotated[
        bool, Option("--structural-only", "--local", help="Only the passes that need no model.")
    ] = False,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Run every pass that keeps the store true, and report."""
    config = configured_with_consent(yes=yes, local=structural_only)
    async with opened(store, download=True, config=config) as memory:
        with_model = not structural_only and is_configured(memory.settings)
        if if_due and (skipped := await not_yet_due(memory, with_model=with_model)):
            return output(skipped, _not_due)
        agree = partial(agreed, yes=yes) if with_model else None
        with progress_bars() as progress:
            reply = await consolidate(memory, agree, progress)
    reply = reply if structural_only else with_note(reply, key_note(memory.settings))
    return output(reply, _consolidated, lambda reply: not reply["complete"])


def _not_due(reply: SkippedReply) -> None:
    say(f"Not due until {reply['due'][:16].replace('T', ' ')} UTC.")


def _consolidated(reply: ConsolidationReply) -> None:
    say_if_incomplete(reply)
    kinds = [f"{n:,} {kind.lower().replace('_', ' ')}" for kind, n in reply["counts"].items() if n]
    found = f"{', '.join(kinds)}. See: particles audit" if kinds else "nothing found"
    extracted = f"{counted(reply['sessions'], 'session')} and {counted(reply['extracted'], 'snapshot')}"
    written = sum(projection["changed"] for projection in reply["projections"])
    rows = [
        ("Local sources", f"{reply['refreshed']:,} changed"),
        ("Extraction", extracted),
        *_paid_rows(reply),
        ("Census", f"{counted(reply['beliefs'], 'belief')}: {found}"),
        ("Uses", f"{reply['uses']:,} found in sessions since the last run"),
        ("Projection", f"{written:,} of {counted(len(reply['projections']), 'file')} written"),
    ]
    table(rows)
    warn_of_what_is_left(reply)
    if reply["checks"] == "local":
        say("Only the local passes ran.")
    note(reply)
    say_outcome(reply)


def _paid_rows(reply: ConsolidationReply) -> list[tuple[str, str]]:
    if "restatement" not in reply:
        return []
    restated, proposed = reply["restatement"], reply["insights"]["proposed"]
    changes = f"{counted(restated['changes'], 'change')} examined, {restated['restated']:,} restated"
    if restated["to_curate"]:
        changes += f", {restated['to_curate']:,} for you: particles curate --kind DEPENDENT"
    return [
        ("Contradictions", check_line(reply["contradiction_check"])),
        ("Restatement", changes),
        ("Insights", f"{len(proposed):,} proposed" + ". To accept: particles review" * bool(proposed)),
    ]


@command
async def widen(
    id: Annotated[str | None, Argument(help="A belief's id.")] = None,
    entry: Annotated[str | None, Option(metavar="SOURCE", help="Widen all of this source instead.")] = None,
    revoke: Annotated[bool, Option("--revoke", help="Take the widening back.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Put a belief, or a source, in every project's view."""
    outcome = "is no longer widened" if revoke else "is in every project's view"
    if bool(id) == bool(entry):
        raise InputError("Give a belief's id, or --entry with a source's.")
    async with opened(store, team=True) as memory:
        reply = await scoping.widen(memory, id or entry or "", revoke=revoke)
    return output(reply, lambda reply: say(f"{reply['id']} {outcome}."))


@command
async def rescope(
    default_key: Annotated[
        str | None, Option(metavar="DIR", help="The project for those that stay unknown.")
    ] = None,
    assign: Annotated[
        tuple[str, str] | None, Option(metavar="SOURCE DIR", help="Give one source to a project.")
    ] = None,
    dry_run: DryRun = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Give a project to sources that have none."""
    home = workspace_at(assign[1]) if assign else None
    assigned = (assign[0], home) if assign and home else None
    async with opened(store) as memory:
        reply = await scoping.rescope(memory, workspace_at(default_key), assigned, dry_run=dry_run)
    return output(reply, _rescoped)


@command
async def rejoin(
    directory: Annotated[str, Argument(metavar="[DIR]", help="The repository's folder.")] = ".",
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Keep a project's memory after its git remote has changed."""

    def done(reply: RejoinReply) -> None:
        say(f"{reply['remote']} now has the memory of {reply['former_remote']}.")
        if reply["carried"]:
            say(f"Carried over {counted(reply['carried'], 'belief')} from the time between.")

    async with opened(store) as memory:
        reply = await scoping.rejoin(memory, identify(absolute(directory)))
    return output(reply, done)


def _rescoped(reply: RescopeReply) -> None:
    rows = [
        (source["id"], source.get("project", "unknown"), location(source["uri"]))
        for source in reply["attributed"] + reply["unattributed"]
    ]
    rows += [
        (source["id"], f"{source['project']} (gone)", location(source["uri"])) for source in reply["stranded"]
    ]
    render.table(rows, ("Source", "Project", "Path"))
    verb = "Would attribute" if reply["dry_run"] else "Attributed"
    say(f"{verb} {counted(len(reply['attributed']), 'source')}.")
    if reply["unattributed"]:
        say("To place the others, pass --default-key DIR, or --assign SOURCE DIR.")
    if reply["stranded"]:
        say("To give a source of a project that is gone to another, pass --assign SOURCE DIR.")


Repository = Annotated[
    str | None, Option("--project", metavar="DIR", help="The repository, if not the one that you are in.")
]


@command
async def bootstrap(project: Repository = None, dry_run: DryRun = False) -> Output:
    """Give this repository a memory that travels with it, in .claude/memory/."""
    next_step = "Commit these files. To put a belief there: particles memory share ID"
    reply = tree.bootstrap(_workspace(project), dry_run=dry_run)
    return output(
        reply, lambda reply: _print_changes(reply, "The repository's memory is already set up.", next_step)
    )


@command
async def share(
    ids: Annotated[list[str] | None, Argument(metavar="[ID]...", help="The beliefs to share.")] = None,
    kind: KindOption = None,
    subject: SubjectOption = None,
    topic: Annotated[str | None, Option(metavar="NAME", help="The title of the new files.")] = None,
    team: Annotated[
        bool, Option("--team", help="To the team's engine, although the repository has a memory.")
    ] = False,
    project: Repository = None,
    dry_run: DryRun = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Pass beliefs on: into the repository's memory or, where it has none, to the team's engine.

    With none chosen, repair and tidy the repository's indexes.
    """
    choice, workspace = Choice(ids or (), kind, subject, topic), _workspace(project)
    async with opened(store, team=None) as memory:
        if team or (memory.engine_url and ids and not tree_of(workspace).exists):
            reply = await share_with_team(memory, Caller("user", workspace), choice, dry_run=dry_run)
            return output(reply, _shared_with_team)
        await require_on_this_machine(memory, choice.ids)
        return output(await share_in_repository(memory, workspace, choice, dry_run=dry_run), _shared)


def _shared_with_team(reply: TeamShareReply) -> None:
    done = "would be" if reply["dry_run"] else "is now"
    for belief in reply["shared"]:
        say(f"{belief['id']} {done if belief['new'] else 'is already'} shared with the team.")


def _shared(reply: ShareReply) -> None:
    for belief in reply["shared"]:
        if not belief["new"]:
            say(f"{belief['id']} is already in {_within(reply, belief['path'])}.")
    _print_changes(reply, "Nothing to change.", f"Commit {FOLDER}/ to pass this on.")


def _workspace(project: str | None) -> Workspace:
    return workspace_at(project) or identify(os.getcwd())


def _print_changes(reply: TreeReply, when_none: str, next_step: str) -> None:
    render.table(
        (render.action_of(change, reply), _within(reply, change["path"])) for change in reply["changes"]
    )
    say(*reply["notes"], style="yellow")
    if not reply["changes"]:
        say(when_none)
    elif not reply["dry_run"]:
        say(next_step)


def _within(reply: TreeReply, path: str) -> str:
    return os.path.relpath(path, reply["path"].removesuffix(FOLDER))
