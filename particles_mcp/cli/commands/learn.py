"""`particles learn`: having a model read past sessions."""

import os
import sys
from typing import Annotated

from typer import Option

from particles_mcp.cli.cost import EstimateOption, YesOption, estimate_lines, say_if_incomplete, say_outcome
from particles_mcp.cli.options import StoreOption, workspace_at
from particles_mcp.cli.render import confirmed, say
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import DEFAULT_STORE, Settings
from particles_mcp.domain.llm.calls import routes_of
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.repository.workspace import identify, is_no_project
from particles_mcp.service.core.arguments import start_of
from particles_mcp.service.core.consent import require_the_user
from particles_mcp.service.setup import learning_switch
from particles_mcp.service.transfer import learn_from_past
from particles_mcp.service.transfer.learn_from_past import LearnReply, Past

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
    terms = [learning_switch.SENT, learning_switch.recipient(settings)]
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
