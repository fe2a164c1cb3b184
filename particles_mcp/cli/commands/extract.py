"""`particles extract` and `particles learn`: finishing pending work, and reading past sessions."""

import os
import sys
from functools import partial
from typing import Annotated, cast

from typer import Option

from particles_mcp.cli import render
from particles_mcp.cli.commands.project import describe_projection
from particles_mcp.cli.cost import (
    EstimateOption,
    LocalOption,
    YesOption,
    agreed,
    configured_with_consent,
    estimate_lines,
    say_if_incomplete,
    say_outcome,
)
from particles_mcp.cli.options import StoreOption, workspace_at
from particles_mcp.cli.render import confirmed, say
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE, Settings
from particles_mcp.domain.llm.calls import routes_of
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.files.locations import location
from particles_mcp.host.repository.workspace import identify, is_no_project
from particles_mcp.service.capture.upkeep import UpkeepReply, catch_up
from particles_mcp.service.core.arguments import start_of
from particles_mcp.service.core.consent import key_note, require_the_user
from particles_mcp.service.core.model_run import is_configured
from particles_mcp.service.enrichment.passes import ModelReport, read_with_model
from particles_mcp.service.setup import learning_switch
from particles_mcp.service.transfer import learn_from_past
from particles_mcp.service.transfer.learn_from_past import LearnReply, Past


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


_DECLINED = "Nothing was sent or stored, since the estimate was not accepted. Add --yes to accept it."


@command
async def learn(
    all_projects: Annotated[bool, Option("--all-projects", help="Read every project's sessions.")] = False,
    project: Annotated[str | None, Option(metavar="DIR", help="Read this folder's project's.")] = None,
    since: Annotated[str | None, Option(metavar="DATE", help="Only sessions from this date on.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Only this many sessions, the newest.")] = None,
    only_estimate: EstimateOption = False,
    yes: YesOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: bool = False,
) -> Output:
    """Have a model read this project's past sessions, after an estimate. For new ones: init --learn."""
    past = Past(_workspace(project, all_projects), start_of("--since", since) or 0, limit)
    async with opened(store, download=not only_estimate, team=None) as memory:
        settings = memory.settings
        # To switch learning on is to consent for new sessions, and not for past ones.
        if not (only_estimate or "learning" in routes_of(settings.llm)):
            require_the_user()

        def announce(reply: LearnReply) -> None:
            for line in _offer(reply, settings):
                warn(line)

        with progress_bars() as progress:
            if only_estimate or not yes:
                reply = await learn_from_past.preview(memory, past, progress)
                if only_estimate or not reply["sessions"]:
                    return output(reply | {"complete": True}, lambda reply: _previewed(reply, settings))
                announce(reply)
                if as_json or not (sys.stdin.isatty() and confirmed("Go on?")):
                    reply |= {"complete": False, "semantic_skip_reason": _DECLINED}
                    return output(reply, lambda _: say(_DECLINED), lambda _: True)
            reply = await learn_from_past.learn(memory, past, announce if yes else lambda _: None, progress)
    return output(reply, _learnt, lambda reply: reply["failed"] or not reply["complete"])


def _workspace(project: str | None, all_projects: bool) -> Workspace | None:
    if all_projects and project:
        raise InputError("Pass --project or --all-projects, and not both.")
    if all_projects or project:
        return workspace_at(project)
    if is_no_project(os.getcwd()):
        raise InputError(f"{os.getcwd()} is not a project. Run this in one, or pass --all-projects.")
    return identify(os.getcwd())


def _offer(reply: LearnReply, settings: Settings) -> list[str]:
    if not reply["sessions"]:
        return []
    terms = [learning_switch.sent(settings), learning_switch.recipient(settings)]
    return [f"{counted(reply['sessions'], 'session')} to read.", *terms, *estimate_lines(reply["estimate"])]


def _previewed(reply: LearnReply, settings: Settings) -> None:
    say(*_offer(reply, settings))
    _what_is_left(reply)


def _learnt(reply: LearnReply) -> None:
    say_if_incomplete(reply)
    if reply["sessions"]:
        say_outcome(reply)
    _what_is_left(reply)


def _what_is_left(reply: LearnReply) -> None:
    if not reply["sessions"]:
        say("There is no session to read. Trivial ones, scripts' and those already read are passed over.")
    if count := reply["past_limit"]:
        say(f"--limit leaves {counted(count, 'older session')} unread.")
    if count := reply["without_reader"]:
        say(f"For {counted(count, 'session')} of clients that cannot read, set llm.provider in config.yaml.")
    for failure in reply["failed"]:
        warn(failure["error"])
