"""Commands that put things in: `remember`, `deposit` and `import`."""

import sys
from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli import render
from particles_mcp.cli.options import (
    KeptFor,
    KindOption,
    StoreOption,
    TagsOption,
    project_meant,
    tags_from,
    workspace_at,
)
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.projects import name_of
from particles_mcp.domain.core.replies import with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.core.tracking import FetchPolicy, Mutability, Promise
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.locations import location
from particles_mcp.service.beliefs.assertion import assert_belief
from particles_mcp.service.beliefs.recording import Assertion, WriteReply
from particles_mcp.service.core.memory import Caller
from particles_mcp.service.core.vectors import embed_backlog, search_note
from particles_mcp.service.sources import deposit_targets
from particles_mcp.service.sources.deposit import Labelling
from particles_mcp.service.sources.deposit_targets import DepositsReply
from particles_mcp.service.sources.materials import MAX_DOCUMENT_CHARS
from particles_mcp.service.team.tokens import on_behalf_of
from particles_mcp.service.transfer.importing import import_path
from particles_mcp.service.transfer.replies import ImportReply

_SOURCES_LISTED = 20
_FAILURES_LISTED = 20
_CLOSE = "These are close. If one is now outdated: particles retract ID"


@command
async def deposit(
    targets: Annotated[
        list[str], Argument(metavar="FILE|DIR|URL|-", help="What to read. - is standard input.")
    ],
    title: Annotated[str | None, Option(help="What the text is about.")] = None,
    tags: TagsOption = None,
    mutability: Annotated[
        Mutability | None, Option(case_sensitive=False, help="How a local file may change.")
    ] = None,
    fetch_policy: Annotated[
        FetchPolicy | None,
        Option(case_sensitive=False, help="LAZY reads a local file again when it changes."),
    ] = None,
    project: KeptFor = None,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Read notes, transcripts or a web page in."""
    caller = Caller("user", workspace_at(project))
    labelling = Labelling(title, tags_from(tags), Promise(mutability, fetch_policy))
    piped = sys.stdin.buffer.read(MAX_DOCUMENT_CHARS + 1) if "-" in targets else b""
    async with opened(store, create=True, download=True, team=True) as memory:
        with progress_bars() as progress:
            reply = await deposit_targets.deposit_all(memory, caller, targets, piped, labelling, progress)
            await embed_backlog(memory, progress, wait=False)
        reply = with_note(reply, await search_note(memory))
    return output(reply, _deposited, _left_something)


@command
async def remember(
    text: Annotated[str, Argument(help="One claim that makes sense alone.")],
    kind: KindOption = None,
    subjects: Annotated[
        list[str] | None, Option("--subject", metavar="NAME", help="What it is about. May be repeated.")
    ] = None,
    attribute: Annotated[
        str | None, Option(help="A property of the subject. Its new value replaces the old.")
    ] = None,
    confidence: Annotated[float | None, Option(min=0, max=1, help="How sure you are.")] = None,
    valid_until: Annotated[str | None, Option(metavar="DATE", help="When it stops being true.")] = None,
    tags: TagsOption = None,
    project: KeptFor = None,
    everywhere: Annotated[bool, Option("--global", help="Keep it for every project.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Remember one rule or fact, in your own words. Inside a repository it is for that project."""
    workspace = project_meant(project, everywhere, "--global")
    assertion = Assertion(
        text,
        kind,
        tuple(subjects or ()),
        attribute,
        confidence,
        valid_until=valid_until,
        tags=tags_from(tags),
    )
    async with opened(store, create=True, team=True) as memory:
        reply = await assert_belief(memory, Caller("user", workspace), assertion)
    return output(_Remembered(**reply, project=workspace and name_of(workspace)), _remembered)


def _left_something(reply: DepositsReply) -> bool:
    return bool(reply["failed"]) or any("pending" in source for source in reply["sources"])


def _deposited(reply: DepositsReply) -> None:
    sources = reply["sources"]
    if len(sources) <= _SOURCES_LISTED:
        rows = (
            (
                source["corpus_entry_id"],
                counted(source["beliefs"], "belief"),
                "read" if source["changed"] else "unchanged",
                location(source["uri"]),
            )
            for source in sources
        )
        render.table(rows)
    unchanged = sum(not source["changed"] for source in sources)
    totals = f"{render.holdings(reply)} from {counted(len(sources), 'source')}"
    say(f"{totals} ({unchanged:,} unchanged)." if unchanged else f"{totals}.")
    for source in sources:
        if "skipped_lines" in source:
            warn(f"{location(source['uri'])}: skipped {counted(source['skipped_lines'], 'damaged line')}.")
        if "pending" in source:
            warn(f"{location(source['uri'])}: {source['pending']}")
    for failure in reply["failed"]:
        warn(failure["error"])
    render.note(reply)


class _Remembered(WriteReply):
    project: str | None


def _remembered(reply: _Remembered) -> None:
    replaced = f" It replaces {reply['superseded_id']}." if "superseded_id" in reply else ""
    outcome = "Already known" if reply["verdict"] == "DUPLICATE" else "Remembered"
    scope = f"the project {reply['project']}" if reply["project"] else "every project"
    say(f"{outcome} as {reply['id']}, for {scope}.{replaced}")
    if reply["related"]:
        contested = "contests" in reply
        say("", "It conflicts with a belief. To rule on that: particles review" if contested else _CLOSE)
        render.result_table(reply["related"])
    render.note(reply)


@command
async def import_(
    path: Annotated[str, Argument(help="A file or a folder. Its content says which format it is.")],
    project: Annotated[
        str | None, Option(metavar="DIR", help="The project for whatever names none of its own.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would come in, and change nothing.")] = False,
    person: Annotated[
        str | None, Option(metavar="NAME", help="In a team's database, whose memory it is.")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Import past sessions, claims, an export or a backup, or another memory tool's store."""
    caller = Caller("user", workspace_at(project))
    async with opened(store, create=True, download=not dry_run, team=True) as memory:
        with progress_bars() as progress:
            reply = await import_path(
                on_behalf_of(memory, person), caller, path, dry_run=dry_run, progress=progress
            )
            if not dry_run:
                await embed_backlog(memory, progress, wait=False)
                reply = with_note(reply, await search_note(memory))
    return output(reply, _imported, _problems)


def _problems(reply: ImportReply) -> list[str]:
    pending = (source["pending"] for source in reply.get("sources", ()) if "pending" in source)
    return [*(failure["error"] for failure in reply.get("failed", ())), *pending]


def _imported(reply: ImportReply) -> None:
    done = "Would import" if reply["dry_run"] else "Imported"
    what, origin = f"{counted(reply['beliefs'], 'belief')} ({reply['new_beliefs']:,} new)", reply["format"]
    if origin == "transcripts":
        what += f" and {counted(reply['passages'], 'passage')}"
        origin = f"{counted(reply['transcripts'], 'transcript')} ({reply['changed']:,} with new turns)"
    say(f"{done} {what} from {origin}.")
    if reply["not_carried"]:
        say("", "Not carried over:")
        render.table(
            (f"{omission['count']:,}", omission["what"], omission["why"]) for omission in reply["not_carried"]
        )
    problems = _problems(reply)
    for problem in problems[:_FAILURES_LISTED]:
        warn(problem)
    if more := len(problems[_FAILURES_LISTED:]):
        warn(f"And {more:,} more, which --json lists.")
    render.note(reply)
