"""Commands that look for what is wrong: lint, curate and links."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated, get_args

from typer import Argument, Option

from particles_mcp.cli import render
from particles_mcp.cli.audit_report import NAMES
from particles_mcp.cli.cost import YesOption, agreed, configured_with_consent, say_if_incomplete, say_outcome
from particles_mcp.cli.options import Limit, SeenFrom, StoreOption, workspace_at
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output
from particles_mcp.domain.core.links import LinkKind
from particles_mcp.domain.core.replies import with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.review.findings import FindingReply, LintKind
from particles_mcp.domain.text.phrases import counted
from particles_mcp.service.core.consent import key_note
from particles_mcp.service.core.model_run import is_configured, require_model
from particles_mcp.service.enrichment.passes import judge_links
from particles_mcp.service.review.findings import (
    LinksReply,
    LintReply,
    WorklistReply,
    list_findings,
    list_links,
    worklist,
)

_SHOWN_OF_EACH_KIND = 10


@command
async def lint(project: SeenFrom = None, store: StoreOption = DEFAULT_STORE) -> Output:
    """Find contradictions, duplicates, and stale or drifted beliefs."""
    async with opened(store, team=True) as memory:
        reply = await list_findings(memory, workspace_at(project))
    return output(reply, _print_lint).seen_from(workspace_at(project))


@command
async def curate(
    kind: Annotated[LintKind | None, Option(case_sensitive=False, help="Only this kind of finding.")] = None,
    limit: Limit = 10,
    project: SeenFrom = None,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """List the few findings that matter most."""
    async with opened(store, team=True) as memory:
        reply = await worklist(memory, workspace_at(project), [kind] if kind else get_args(LintKind), limit)
    return output(reply, print_worklist).seen_from(workspace_at(project))


@command
async def links_list(
    id: Annotated[str | None, Argument(help="Only this belief's links.")] = None,
    kind: Annotated[LinkKind | None, Option(help="Only this kind of link.")] = None,
    limit: Limit = 50,
    project: SeenFrom = None,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """List the links between active beliefs."""
    async with opened(store, team=True) as memory:
        reply = await list_links(
            memory, workspace_at(project), id, (kind,) if kind else get_args(LinkKind), limit
        )
    return output(reply, _print_links)


@command
async def links_suggest(
    judge: Annotated[bool, Option("--judge", help="Have a model judge each pair.")] = False,
    yes: YesOption = False,
    limit: Limit = 50,
    project: SeenFrom = None,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """List unflagged pairs that may be duplicates or updates."""
    config = configured_with_consent(yes=yes, local=not judge)
    async with opened(store, team=not judge, config=config) as memory:
        reply = await list_links(memory, workspace_at(project), None, ("duplicates", "outdates"), limit)
        if not judge:
            return output(reply, _print_links)
        require_model(memory.settings, "--judge")
        if is_configured(memory.settings):
            reply = {**reply, **await judge_links(memory, reply["links"], partial(agreed, yes=yes))}
        reply = with_note(reply, key_note(memory.settings))
    return output(reply, _print_links, lambda reply: not reply.get("complete", True))


def print_finding(finding: FindingReply) -> None:
    judged = f" The model's verdict: {finding['verdict']}." if "verdict" in finding else ""
    say(f"{finding['kind']}: {finding['message']}{judged}", style="bold")
    render.table(map(render.result_row, finding["beliefs"]))


def print_worklist(reply: WorklistReply) -> None:
    _print_with_next_steps(reply["findings"], reply["total"], "Nothing needs your attention.")


def _print_links(reply: LinksReply) -> None:
    say_if_incomplete(reply)
    _print_with_next_steps(reply["links"], reply["total"], "No links.")
    render.note(reply)
    say_outcome(reply)


def _print_with_next_steps(findings: Sequence[FindingReply], total: int, when_none: str) -> None:
    for finding in findings:
        print_finding(finding)
        choices = "--keep | --retract"
        if len(finding["ids"]) == 2:
            is_duplicate = finding["kind"] in ("DUPLICATE", "duplicates")
            choices = f"{'--merge' if is_duplicate else '--prefer'} ID | --both-valid"
        named = finding.get("id") or " ".join(finding["ids"])
        say(f"particles review {named} {choices} | --defer", "", style="dim")
    if total > len(findings):
        say(f"Not shown: {total - len(findings):,}. Raise --limit to see more.")
    elif not total:
        say(when_none)


def _print_lint(reply: LintReply) -> None:
    for kind, count in reply["counts"].items():
        of_kind = [finding for finding in reply["findings"] if finding["kind"] == kind]
        for finding in of_kind[:_SHOWN_OF_EACH_KIND]:
            print_finding(finding)
            say("")
        if count > _SHOWN_OF_EACH_KIND:
            say(f"{count - _SHOWN_OF_EACH_KIND:,} more: particles curate --kind {kind} --limit {count}", "")
    apart = sum(finding["kind"] == "CONTRADICTION" and "id" not in finding for finding in reply["findings"])
    counts = Counter[str](reply["counts"]) - Counter(CONTRADICTION=apart)
    totals = ", ".join(counted(count, *NAMES[kind]) for kind, count in counts.items())
    say(f"Found: {totals}. To rule on them: particles review" if totals else "Nothing is wrong.")
    if apart:
        say(f"Projects differ on {counted(apart, 'point')}, which misleads no session.")
