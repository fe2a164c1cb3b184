"""Commands that read. Inside a project they see that project, and elsewhere the whole store."""

from typing import Annotated, Literal

from typer import Argument, Option

from particles_mcp.cli import render
from particles_mcp.cli.cost import YesOption, configured_with_consent
from particles_mcp.cli.options import (
    AllProjects,
    AsOfOption,
    KindOption,
    Limit,
    SeenFrom,
    StoreOption,
    SubjectOption,
    TagsOption,
    project_meant,
    tags_from,
)
from particles_mcp.cli.running import Output, command, opened, output, warn
from particles_mcp.domain.core.replies import ResultsReply
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.core.vocabulary import Flag, Include, Status
from particles_mcp.service.recall.digest import NO_DIGEST, digest
from particles_mcp.service.review import listing
from particles_mcp.service.search import literal
from particles_mcp.service.search.query import Query, query
from particles_mcp.service.search.show import show


@command
async def query_(
    words: Annotated[list[str], Argument(metavar="TEXT", help="A question, in plain words.")],
    top_k: Annotated[int, Option("--top-k", "-k", min=1, max=1_000, help="How many results.")] = 10,
    include: Annotated[Include, Option(help="Beliefs, passages of source text, or both.")] = "all",
    kind: KindOption = None,
    tags: TagsOption = None,
    subject: SubjectOption = None,
    min_confidence: Annotated[float | None, Option(min=0, max=1, help="Only beliefs this confident.")] = None,
    as_of: AsOfOption = None,
    answer: Annotated[bool, Option("--answer", help="Add an answer that cites ids.")] = False,
    yes: YesOption = False,
    project: SeenFrom = None,
    all_projects: AllProjects = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Ask a question. The best beliefs and passages come first."""
    workspace = project_meant(project, all_projects)
    asked = Query(
        " ".join(words), top_k, include, kind, tags_from(tags), subject, min_confidence, as_of, answer
    )
    config = configured_with_consent(yes=yes, local=not answer)
    async with opened(store, download=True, team=True, config=config) as memory:
        reply = await query(memory, workspace, asked)
    return output(reply, _results).seen_from(workspace)


@command
async def search(
    text: Annotated[str, Argument(help="Words, or an identifier.")],
    limit: Limit = 10,
    as_of: AsOfOption = None,
    project: SeenFrom = None,
    all_projects: AllProjects = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Find the beliefs that hold some words literally."""
    workspace = project_meant(project, all_projects)
    async with opened(store, team=True) as memory:
        reply = await literal.search(memory, workspace, text, limit, as_of)
    return output(reply, _results).seen_from(workspace)


@command
async def list_(
    status: Annotated[
        Literal[Status, "all"], Option(case_sensitive=False, help="Only this status.")
    ] = "ACTIVE",
    kind: KindOption = None,
    subject: SubjectOption = None,
    flag: Annotated[Flag | None, Option(help="Only beliefs with this flag.")] = None,
    limit: Limit = 50,
    offset: Annotated[int, Option(min=0, help="How many to skip.")] = 0,
    as_of: AsOfOption = None,
    project: SeenFrom = None,
    all_projects: AllProjects = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """List beliefs, newest first."""
    workspace = project_meant(project, all_projects)
    asked = listing.Listing(status, kind, subject, flag, limit, offset, as_of)
    async with opened(store, team=True) as memory:
        reply = await listing.list_beliefs(memory, workspace, asked)
    return output(reply, _results).seen_from(workspace)


@command
async def show_(
    id: Annotated[str, Argument(help="An id, or its first 8 digits.")], store: StoreOption = DEFAULT_STORE
) -> Output:
    """Show one belief with its evidence, history and confidence."""
    async with opened(store, team=True) as memory:
        reply = await show(memory, id)
    return output(reply, render.item)


@command
async def digest_(
    project: SeenFrom = None, all_projects: AllProjects = False, store: StoreOption = DEFAULT_STORE
) -> Output:
    """Print the rules and facts that a session starts with."""
    workspace = project_meant(project, all_projects)
    async with opened(store, team=True) as memory:
        text = await digest(memory, workspace)
    reply = {"digest": text, "bytes": len(text.encode())}
    # The view goes to stderr, so that stdout holds the digest alone.
    return output(reply, lambda reply: print(reply["digest"] or NO_DIGEST)).seen_from(workspace, warn)


def _results(reply: ResultsReply) -> None:
    render.results(reply)
    if "project" in reply["observer"] and not reply["results"]:
        render.say("To look in your other projects too, use --all-projects.")
