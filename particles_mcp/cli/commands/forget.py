"""Commands that forget: one that can be undone, and one that cannot."""

import getpass
import re
import sys
from functools import partial
from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli import render
from particles_mcp.cli.commands.correct import Reason
from particles_mcp.cli.options import JsonOption, StoreOption, Yes, command_line, project_here, project_meant
from particles_mcp.cli.reach import say_first, say_what_to_delete
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.ids import belief_id
from particles_mcp.domain.core.replies import ResultsReply
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.formats.plain.text import decode
from particles_mcp.host.files.locations import location
from particles_mcp.service.core.vectors import embed_backlog
from particles_mcp.service.forgetting.forget import forget_selection
from particles_mcp.service.forgetting.member_purge import purge_as_member
from particles_mcp.service.forgetting.offering import matches_for
from particles_mcp.service.forgetting.planning import MAX_TEXT_CHARS
from particles_mcp.service.forgetting.purge import finish_purge, purge_locally, purge_secrets
from particles_mcp.service.forgetting.replies import Example, ForgetReply, PurgeReply
from particles_mcp.service.forgetting.selection import Selection

Ids = Annotated[list[str] | None, Argument(metavar="[ID]...", help="Beliefs, passages or sources.")]
Sources = Annotated[
    list[str] | None, Option("--source", metavar="PATH|ID", help="A source. May be repeated.")
]
Sessions = Annotated[list[str] | None, Option("--session", metavar="ID", help="A session. May be repeated.")]
Project = Annotated[str | None, Option(metavar="DIR", help="A project, by its folder or its name.")]
Since = Annotated[str | None, Option(metavar="DATE", help="What is dated then or later.")]
Until = Annotated[str | None, Option(metavar="DATE", help="What is dated then or earlier.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would go, and stop.")]

_PLACES_SHOWN = 20
# Wider than a real id, so that one that was cut short is an error and not a search.
_ID_LIKE = re.compile(r"(?i)\W*([a-z]-[0-9a-f]+|[0-9a-f]{8,})\W*")


@command
async def forget(
    what: Annotated[
        list[str] | None, Argument(metavar="[WORDS|ID]...", help="Words to look for, or ids.")
    ] = None,
    sources: Sources = None,
    sessions: Sessions = None,
    project: Annotated[
        str | None,
        Option(metavar="DIR", help="A whole project, by folder or name. With words, the folder to look in."),
    ] = None,
    since: Since = None,
    until: Until = None,
    all_projects: Annotated[
        bool, Option("--all-projects", help="Look for the words in every project.")
    ] = False,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Annotated[
        bool, Option("--yes", "-y", help="Do not ask. Words must then be a belief's whole text.")
    ] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> Output:
    """Forget something, by its words or its id. It can be undone.

    Given words, it offers the matches. Given selectors, it forgets all that matches every one of them.
    Reading the same source again brings nothing back.
    """
    selection = Selection(what or (), sources or (), sessions or (), project, since, until)
    words = "" if any(map(_ID_LIKE.fullmatch, selection.ids)) else " ".join(selection.ids).strip()
    if words and not selection._replace(ids=(), project=None).is_empty:
        raise InputError("Words go with no selector but --project. Run the command twice.")
    may_ask = sys.stdin.isatty() and not (yes or dry_run or as_json)
    async with opened(store, download=bool(words)) as memory:
        if words:
            found = await matches_for(memory, workspace := project_meant(project, all_projects), words)
            exact = [
                match["id"] for match in found["results"] if belief_id(match["content"]) == belief_id(words)
            ]
            if not (chosen := exact if yes else _chosen(found) if may_ask else []):
                offer = partial(_print_offer, store=store, with_commands=not may_ask)
                return output(found, offer, lambda _: not dry_run).seen_from(workspace)
            selection = Selection(chosen)
        run = partial(forget_selection, memory, selection, reason, here=project_here())
        if not (dry_run or selection.project):
            say_first((await run(dry_run=True)).get("also_in", ()), may_ask=may_ask)
        reply = await run(dry_run=dry_run)
    return output(reply, partial(_print_forgotten, store=store))


def _chosen(found: ResultsReply) -> list[str]:
    """Number the matches, and ask which of them to forget."""
    numbered = {str(number): match for number, match in enumerate(found["results"], 1)}
    render.table((number, *render.result_row(match)[::3]) for number, match in numbered.items())
    while numbered:
        typed = render.answer("Forget which? Type numbers, or nothing to stop: ").replace(",", " ").split()
        if all(number in numbered for number in typed):
            return [numbered[number]["id"] for number in typed]
    return []


def _print_offer(found: ResultsReply, store: str, *, with_commands: bool) -> None:
    if not found["results"]:
        say("Nothing matches those words. Try others, or --all-projects.")
        return
    say("Nothing was forgotten." + " To forget one of these, run its command:" * with_commands)
    if with_commands:
        render.table(
            (command_line(store, "forget", match["id"]), render.result_row(match)[-1])
            for match in found["results"]
        )


@command
async def purge(
    ids: Ids = None,
    sources: Sources = None,
    sessions: Sessions = None,
    project: Project = None,
    since: Since = None,
    until: Until = None,
    text: Annotated[
        str | None, Option(metavar="-", help="Text to destroy wherever it occurs, read from standard input.")
    ] = None,
    secrets: Annotated[
        bool, Option("--secrets", help="Mask the secrets that are stored in the clear, and keep the rest.")
    ] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    finish: Annotated[bool, Option("--finish", help="Complete a purge that was cut short.")] = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Destroy all that matches every selector, with its history, and bar its return. It cannot be undone."""
    selection = Selection(ids or (), sources or (), sessions or (), project, since, until)
    if finish and (dry_run or secrets or text is not None or not selection.is_empty):
        raise InputError("--finish goes alone. It completes the purges that were made before.")
    if secrets and (text is not None or not selection.is_empty):
        raise InputError("--secrets goes with no selector. It looks through the whole store.")
    secret = None if text is None else _read_text(text, may_ask=not (yes or dry_run))
    async with opened(store, team=False if finish or secrets else None) as memory:
        if finish:
            return output(await finish_purge(memory), _print_purged, _is_incomplete)
        destroy = purge_as_member if memory.engine_url else purge_locally
        run = partial(purge_secrets, memory) if secrets else partial(destroy, memory, selection, secret)
        if not (yes or dry_run):
            _ask(await run(dry_run=True))
        reply = await run(dry_run=dry_run)
        if not dry_run:
            await embed_backlog(memory, wait=False)
    return output(reply, _print_purged, _is_incomplete)


def _is_incomplete(reply: PurgeReply) -> bool:
    return not reply.get("complete", True)


def _read_text(option: str, *, may_ask: bool) -> str:
    if option != "-":
        raise InputError(
            "--text takes only -, and reads standard input, so that no shell history keeps the text."
        )
    if sys.stdin.isatty():
        return getpass.getpass("The text to destroy (it is not shown): ")
    if may_ask:
        raise InputError("Standard input holds the text, so purge cannot ask. Try --dry-run, then add --yes.")
    return decode(sys.stdin.buffer.read(4 * MAX_TEXT_CHARS + 4), "Standard input")


def _ask(plan: PurgeReply) -> None:
    for part, where in _parts(plan):
        examples = (f"  {example['id']}  {example['content'][:90]!r}" for example in part["examples"])
        warn("\n".join([_destruction(part, where), *examples]))
    for problem in plan.get("problems", ()):
        warn(problem)
    if not render.confirmed("This cannot be undone. Go on?"):
        raise InputError("Nothing was purged. To go on without being asked, add --yes.")


def _print_forgotten(reply: ForgetReply, store: str) -> None:
    if not (reply["dry_run"] or "receipt" in reply):
        say("Nothing that still stands matches, so nothing was changed.")
        return
    say(f"{'Would forget' if reply['dry_run'] else 'Forgot'} {render.holdings(reply)}.")
    _print_examples(reply["examples"], reply["beliefs"])
    if staying := reply["stated_elsewhere"]:
        say(f"Other sources also state {counted(staying, 'more belief')}. To forget one, name its id.")
    if "receipt" in reply:
        say(f"To undo this: {command_line(store, 'restore', reply['receipt'])}")
    elif others := reply.get("also_in"):
        say(f"It would reach beyond this project, to {', '.join(others)}.")
    say_what_to_delete(reply.get("still_stated", ()))


def _print_purged(reply: PurgeReply) -> None:
    if _is_incomplete(reply):
        say("INCOMPLETE: some of it is still on disk.")
    for part, where in _parts(reply):
        say(_destruction(part, where) if "beliefs" in part else "The store's files were rewritten.")
        _print_examples(part.get("examples", []), part.get("beliefs", 0) + part.get("beliefs_masked", 0))
        if "receipt" in part:
            say(f"It is barred from coming back. To lift the bar: particles restore {part['receipt']}")
    for problem in reply.get("problems", ()):
        warn(problem)
    if reply.get("remains"):
        say("", "These files still have the text. For another store, add --store. Paths are never changed.")
        say(*(f"  {location(path)}" for path in reply["remains"]))
    if places := reply.get("beyond_reach"):
        *known, general = places
        say("", "Beyond the reach of purge:")
        say(*(f"  {location(place['path'])}: {place['what']}" for place in known[:_PLACES_SHOWN]))
        if known[_PLACES_SHOWN:]:
            say(f"  {len(known) - _PLACES_SHOWN:,} more, which --json lists")
        say(f"  {general['what']}", "If it was a secret, replace it.")
    render.note(reply)


def _parts(reply: PurgeReply) -> list[tuple[PurgeReply, str]]:
    """Split a reply into what was done here and on a team's engine, each with the words that say where."""
    if "engine" not in reply:
        return [(reply, "")]
    on_engine = reply["engine"] | {"dry_run": reply["dry_run"]}
    return [(reply, " on this machine"), (on_engine, " of yours on the team's engine")]


def _masking(reply: PurgeReply) -> str:
    if not reply["secrets"]:
        return "No secret was found in the clear."
    masked = f"{'Would mask' if reply['dry_run'] else 'Masked'} {counted(reply['secrets'], 'secret')}"
    where = f"{counted(reply['beliefs_masked'], 'belief')} and {counted(reply['passages_masked'], 'passage')}"
    if not reply["beliefs"]:
        return f"{masked}, in {where}."
    verb = "destroy" if reply["dry_run"] else "destroyed"
    return f"{masked}, in {where}, and {verb} {counted(reply['beliefs'], 'belief')} that said nothing else."


def _destruction(reply: PurgeReply, where: str) -> str:
    if "secrets" in reply:
        return _masking(reply)
    beliefs, passages = counted(reply["beliefs"], "belief"), counted(reply["passages"], "passage")
    sources, changed = counted(reply["sources"], "source"), reply["sources_changed"]
    cut = f", and cut it out of {counted(changed, 'source')}" if changed else ""
    verb = "Would destroy" if reply["dry_run"] else "Destroyed"
    return f"{verb} {beliefs}, {passages} and {sources}{where}{cut}."


def _print_examples(examples: list[Example], total: int) -> None:
    if examples:
        render.table((example["id"], example["content"]) for example in examples)
        if more := total - len(examples):
            say(f"And {more:,} more.")
