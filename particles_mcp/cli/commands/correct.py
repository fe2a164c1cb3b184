"""Commands that correct a belief. The user's word is final, in every project that holds it."""

from typing import Annotated

from typer import Argument, Option

from particles_mcp.cli.options import JsonOption, KindOption, StoreOption, Yes, command_line, project_here
from particles_mcp.cli.reach import other_projects, say_first, say_what_to_delete
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import name_of
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.service.beliefs import corrections
from particles_mcp.service.beliefs.recording import Assertion
from particles_mcp.service.core.memory import Caller
from particles_mcp.service.core.observer import EVERY_PROJECT
from particles_mcp.service.forgetting.offering import lines_stating
from particles_mcp.service.forgetting.replies import StatedLine
from particles_mcp.service.forgetting.restore import RestoreReply, restore

BeliefId = Annotated[str, Argument(help="A belief's id, or its first 8 digits.")]
Reason = Annotated[str | None, Option(help="Why, for the belief's history.")]


@command
async def supersede(
    id: BeliefId,
    text: Annotated[str, Argument(help="What is true now.")],
    reason: Reason = None,
    kind: KindOption = None,
    yes: Yes = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> Output:
    """Replace a belief that has changed. The old one stays in its history."""
    async with opened(store, team=True) as memory:
        say_first(await other_projects(memory, [id]), may_ask=not (yes or as_json))
        reply = await corrections.supersede(memory, Caller("user"), id, Assertion(text, kind), reason)
        lines = await lines_stating(memory, [old] if (old := reply["superseded_id"]) else [])
    return output(reply, lambda reply: _done(f"{reply['id']} replaces {old}.", lines))


@command
async def retract(
    id: BeliefId,
    reason: Reason = None,
    here: Annotated[bool, Option("--here", help="Withdraw it in this project alone.")] = False,
    yes: Yes = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> Output:
    """Withdraw a belief, in every project. Reading its source again does not bring it back."""
    workspace = project_here() if here else None
    if here and not workspace:
        raise InputError("--here needs a project, and this folder is in no repository. Run it in one.")
    async with opened(store, team=True) as memory:
        others = await other_projects(memory, [id])
        if here and EVERY_PROJECT in others:
            raise InputError("That belief holds in every project, and cannot go from one. Leave out --here.")
        say_first([] if here else others, may_ask=not (yes or as_json))
        caller = Caller("user", workspace)
        reply = await corrections.retract(memory, caller, id, reason or "The user withdrew it.")
        lines = await lines_stating(memory, [reply["id"]])
    where = name_of(workspace) if workspace else "every project that held it"
    undo = f" To undo this: {command_line(store, 'restore', reply['receipt'])}" if "receipt" in reply else ""
    return output(reply, lambda reply: _done(f"Retracted {reply['id']}, in {where}.{undo}", lines))


def _done(sentence: str, lines: list[StatedLine]) -> None:
    say(sentence)
    say_what_to_delete(lines)


@command
async def restore_(
    id: Annotated[str, Argument(help="The id of a belief, a passage or a source, or a receipt.")],
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Undo a retraction, a supersession, a ruling or a forget."""
    async with opened(store, team=True) as memory:
        reply = await restore(memory, id)
    return output(reply, lambda reply: say(_restored(reply)))


def _restored(reply: RestoreReply) -> str:
    if not reply["restored"]:
        return reply.get("note", "Undone.")
    return f"Restored {counted(len(reply['restored']), 'belief')}."
