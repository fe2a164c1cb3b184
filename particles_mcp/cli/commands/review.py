"""`particles review`: ruling on findings, one at a time at a prompt, or by id from a script."""

import sys
from typing import Annotated, get_args

from typer import Argument, Option

from particles_mcp.cli.commands.lint import print_finding, print_worklist
from particles_mcp.cli.options import JsonOption, SeenFrom, StoreOption, Yes, workspace_at
from particles_mcp.cli.reach import other_projects, say_first
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output, view_line, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.review.findings import FindingReply, LintKind
from particles_mcp.domain.text.phrases import counted
from particles_mcp.service.core.memory import Memory
from particles_mcp.service.review.findings import worklist
from particles_mcp.service.review.rulings import DEFERRED_DAYS, Ruling, RulingReply, rule

_AT_ONE_SITTING = 200
_DONE = {
    "prefer": "{kept} replaces {retired}.",
    "merge": "{retired} is merged into {kept}.",
    "both_valid": "Both stay, and will not be flagged again.",
    "keep": "Kept, at your own trust.",
    "retract": "Retracted.",
    "defer": f"Put off for {DEFERRED_DAYS} days.",
}


@command
async def review(
    ids: Annotated[list[str] | None, Argument(help="A conflict's id, two beliefs, or one belief.")] = None,
    prefer: Annotated[str | None, Option(metavar="ID", help="This side replaces the other.")] = None,
    merge: Annotated[
        str | None, Option(metavar="ID", help="This side takes over the other's evidence.")
    ] = None,
    both_valid: Annotated[bool, Option("--both-valid", help="Both are true.")] = False,
    keep: Annotated[bool, Option("--keep", help="This one belief is true.")] = False,
    retract: Annotated[bool, Option("--retract", help="This one belief is not.")] = False,
    defer: Annotated[bool, Option("--defer", help=f"Ask again in {DEFERRED_DAYS} days.")] = False,
    yes: Yes = False,
    project: SeenFrom = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> Output:
    """Settle conflicts and other findings, one at a time.

    With no id it asks about each or, in a pipe, lists them.
    """
    asked = (prefer, merge, both_valid, keep, retract, defer)
    verdicts = [verdict for verdict, given in zip(get_args(Ruling), asked, strict=True) if given]
    if len(verdicts) != bool(ids):
        raise InputError(
            "Give the ids and one of --prefer, --merge, --both-valid, --keep, --retract and --defer."
        )
    async with opened(store, team=True) as memory:
        if ids:
            if prefer or merge or retract:
                say_first(await other_projects(memory, ids), may_ask=not (yes or as_json))
            return output(await rule(memory, ids, verdicts[0], prefer or merge), _print_ruling)
        due = await worklist(memory, workspace_at(project), get_args(LintKind), _AT_ONE_SITTING)
        if as_json or not due["total"] or not (sys.stdin.isatty() and sys.stdout.isatty()):
            return output(due, print_worklist).seen_from(workspace_at(project))
        say(view_line(workspace_at(project)), style="dim")
        ruled = await _ask(memory, due["findings"])
    return output({"ruled": ruled}, lambda _: say("", f"{counted(ruled, 'ruling')} made."))


async def _ask(memory: Memory, findings: list[FindingReply]) -> int:
    """Ask for a ruling on each finding in turn, and return how many were made."""
    ruled = 0
    retired: set[str] = set()
    for number, finding in enumerate(findings, 1):
        if retired.intersection(finding["ids"]):
            continue
        say("", f"{number} of {len(findings)}", style="dim")
        print_finding(finding)
        say_first(await other_projects(memory, finding["ids"]), may_ask=False)
        prompt, choices = _choices(finding)
        key = _key_pressed(f"{prompt}, [d]efer, [s]kip, [q]uit: ", [*choices, "s", "q"])
        if key == "q":
            break
        if key in choices:
            try:
                reply = await rule(memory, finding["ids"], *choices[key])
            except InputError as error:
                warn(str(error))
                continue
            _print_ruling(reply)
            retired.add(reply.get("retired") or (finding["ids"][0] if key == "r" else ""))
            ruled += 1
    return ruled


def _key_pressed(prompt: str, keys: list[str]) -> str:
    """Ask until one of `keys` is typed. The end of input quits."""
    try:
        while (key := input(prompt).strip().lower()) not in keys:
            pass
    except EOFError:
        return "q"
    return key


def _choices(finding: FindingReply) -> tuple[str, dict[str, tuple[Ruling, str | None]]]:
    if len(finding["ids"]) == 1:
        return "[k]eep, [r]etract", {"k": ("keep", None), "r": ("retract", None), "d": ("defer", None)}
    verdict: Ruling = "merge" if finding["kind"] == "DUPLICATE" else "prefer"
    first, second = finding["ids"]
    return "Keep the first [1], the second [2], [b]oth", {
        "1": (verdict, first),
        "2": (verdict, second),
        "b": ("both_valid", None),
        "d": ("defer", None),
    }


def _print_ruling(reply: RulingReply) -> None:
    say(_DONE[reply["verdict"]].format(**reply) + f" To undo this: particles restore {reply['receipt']}")
