"""`particles extract`: finishing all pending work."""

from functools import partial
from typing import Annotated, cast

from typer import Option

from particles_mcp.cli import render
from particles_mcp.cli.commands.project import describe_projection
from particles_mcp.cli.cost import (
    LocalOption,
    YesOption,
    agreed,
    configured_with_consent,
    say_if_incomplete,
    say_outcome,
)
from particles_mcp.cli.options import StoreOption
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.replies import with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.locations import location
from particles_mcp.service.capture.upkeep import UpkeepReply, catch_up
from particles_mcp.service.core.consent import key_note
from particles_mcp.service.core.model_run import is_configured
from particles_mcp.service.enrichment.passes import ModelReport, read_with_model


class ExtractReply(UpkeepReply, ModelReport):
    """What upkeep did and, if a model read too, its report."""


@command
async def extract(
    _: Annotated[bool, Option("--all-pending", hidden=True)] = True,
    local: LocalOption = False,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
) -> Output:
    """Finish all pending work: waiting sessions, changed files, extraction and vectors. A model reads too."""
    config = configured_with_consent(yes=yes, local=local)
    async with opened(store, download=True, team=None, config=config) as memory:
        use_model = not local and is_configured(memory.settings)
        with progress_bars() as progress:
            reply = cast(ExtractReply, await catch_up(memory, progress))
            if use_model or (memory.settings.learning.enabled and not local):
                reply = {**reply, **await read_with_model(memory, partial(agreed, yes=yes), progress)}
                await catch_up(memory, progress)
        reply = reply if local else with_note(reply, key_note(memory.settings))
    return output(
        reply,
        _extracted,
        lambda reply: reply["failures"] or not reply.get("complete", True) or reply.get("delivery_failed"),
    )


def _extracted(reply: ExtractReply) -> None:
    say_if_incomplete(reply)
    done = (
        counted(reply["sessions"], "session"),
        counted(reply["extracted"], "snapshot"),
        counted(reply["embedded"], "vector"),
    )
    was_busy = (
        any(file["changed"] for file in reply["projections"])
        or reply["commits"]
        or reply.get("llm_usage", {}).get("calls")
        or not reply.get("complete", True)
    )
    if reply["commits"]:
        say(f"Read {counted(reply['commits'], 'commit message')}.")
    if reply["sessions"] or reply["extracted"] or reply["embedded"]:
        say("Harvested {}, extracted {} and made {}.".format(*done))
    elif not (reply["failures"] or was_busy or reply.get("delivered") or "delivery_failed" in reply):
        say("Nothing was pending.")
    for file in reply["projections"]:
        if file["changed"]:
            describe_projection(file)
    if reply.get("delivered"):
        say(f"Delivered {counted(reply['delivered'], 'session')} to the team's engine.")
    warn_of_what_is_left(reply)
    render.note(reply)
    say_outcome(reply)


def warn_of_what_is_left(reply: UpkeepReply) -> None:
    """Warn of what could not be extracted, refreshed, projected or delivered."""
    for failure in reply["failures"]:
        warn(f"{location(failure['uri'])} is kept, but its extraction failed: {failure['error']}")
    projected = (file.get("error") for file in reply["projections"])
    undelivered = reply.get("not_delivered"), reply.get("delivery_failed")
    for error in filter(None, [*reply["not_refreshed"], *projected, *undelivered]):
        warn(error)
