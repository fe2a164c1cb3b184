"""Bringing memory in from elsewhere."""

from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli import render
from particles_mcp.cli.options import JsonOption, StoreOption, workspace_at
from particles_mcp.cli.render import say
from particles_mcp.cli.running import opened, progress_bars, report, warn
from particles_mcp.domain.phrases import counted
from particles_mcp.domain.replies import with_note
from particles_mcp.domain.settings import DEFAULT_STORE
from particles_mcp.domain.vocabulary import Json
from particles_mcp.service.embed import embed_backlog, search_note
from particles_mcp.service.importing import import_path
from particles_mcp.service.memory import Caller
from particles_mcp.service.tokens import on_behalf_of

_FAILURES_LISTED = 20


def import_(
    path: Annotated[str, Argument(help="A file or a folder. Its content says which format it is.")],
    project: Annotated[
        str | None, Option(metavar="DIR", help="The project for whatever names none of its own.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would come in, and change nothing.")] = False,
    person: Annotated[
        str | None, Option(metavar="NAME", help="In a team's database, whose memory it is.")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Import past sessions, claims, an export or a backup, or another memory tool's store."""

    async def work() -> Json:
        caller = Caller("user", workspace_at(project))
        async with opened(store, create=True, download=not dry_run, team=True) as memory:
            with progress_bars() as progress:
                reply = await import_path(
                    on_behalf_of(memory, person), caller, path, dry_run=dry_run, progress=progress
                )
                if dry_run:
                    return reply
                await embed_backlog(memory, progress, wait=False)
            return with_note(reply, await search_note(memory))

    report(work(), as_json, _describe, _problems)


def _problems(reply: Json) -> list[str]:
    sources = reply["sources"] if reply["format"] == "claims" else []
    pending = (one["pending"] for one in sources if "pending" in one)
    return [*(one["error"] for one in reply.get("failed", ())), *pending]


def _describe(reply: Json) -> None:
    done = "Would import" if reply["dry_run"] else "Imported"
    what, origin = f"{counted(reply['beliefs'], 'belief')} ({reply['new_beliefs']:,} new)", reply["format"]
    if origin == "transcripts":
        what += f" and {counted(reply['passages'], 'passage')}"
        origin = f"{counted(reply['transcripts'], 'transcript')} ({reply['changed']:,} with new turns)"
    say(f"{done} {what} from {origin}.")
    if reply["not_carried"]:
        say("", "Not carried over:")
        render.table((f"{one['count']:,}", one["what"], one["why"]) for one in reply["not_carried"])
    problems = _problems(reply)
    for problem in problems[:_FAILURES_LISTED]:
        warn(problem)
    if more := len(problems[_FAILURES_LISTED:]):
        warn(f"And {more:,} more, which --json lists.")
    render.note(reply)
