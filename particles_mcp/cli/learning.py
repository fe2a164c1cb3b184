"""The user's choice on learning: `init --learn`, `--no-learn`, and the question that `init` asks once."""

import sys
from typing import Annotated

from typer import Context, Option

from particles_mcp.cli.options import DryRun
from particles_mcp.cli.render import confirmed, say
from particles_mcp.cli.running import Output, command, output, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import Settings
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.files.locations import location
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.config import configured
from particles_mcp.service.core.consent import require_the_user
from particles_mcp.service.core.file_edits import Edit, apply
from particles_mcp.service.setup import learning_switch, wiring

Learn = Annotated[
    bool | None, Option("--learn/--no-learn", help="Whether a model reads each finished session.")
]

_GAIN = "a model read each finished session, for decisions, root causes and rules that you changed"
_OFF = f"Learning is off. To have {_GAIN}: particles init --learn"
_ON = "Learning is on. To stop it: particles init --no-learn. To read past sessions too: particles learn"


def plan_learning(
    config: tuple[Home, Settings], learn: bool | None, *, offer: bool = False, may_ask: bool = False
) -> tuple[list[Edit], list[str]]:
    """Return the edit that the flag or the user's answer calls for, and what to tell them."""
    home, settings = config
    if learn is not None:
        if learn and not settings.learning.enabled:
            require_the_user("With the plugin, they can type: /plugin configure particles@particles")
        return learning_switch.plan(home, learn), [_ON, *learning_switch.terms(settings)] if learn else [_OFF]
    if not offer or learning_switch.is_decided(home):
        return [], []
    if not (may_ask and sys.stdin.isatty() and learning_switch.can_be_asked(home)):
        return [], [_OFF]
    warn("\n  ".join([f"Particles can have {_GAIN}.", *learning_switch.terms(settings)]))
    learn = confirmed("Learn from your sessions?")
    return learning_switch.plan(home, learn), [_ON if learn else _OFF]


@command
async def switch(
    context: Context, learn: Learn = None, dry_run: DryRun = False, as_json: bool = False
) -> Output | None:
    """Wire Particles into a client or, with no client, switch learning on or off."""
    if client := context.invoked_subcommand:
        # Options given before the client's name are meant for it.
        context.default_map = {client: {"learn": learn, "dry_run": dry_run, "as_json": as_json}}
        return None
    if learn is None:
        raise InputError(_which_client())
    edits, lines = plan_learning(config := configured(), learn)
    apply([] if dry_run else edits)
    if dry_run and edits:
        would = f"Would set learning.enabled to {str(learn).lower()} in {location(config[0].config)}."
        lines = [would, *lines[1:]]
    reply = {"learning": learn, "dry_run": dry_run, "changes": [edit.as_json() for edit in edits]}
    return output(reply, lambda _: say(*lines))


def _which_client() -> str:
    found = wiring.clients_found()
    lines = ["Name the client to set up." + (" Found here:" if found else " None was found here.")]
    for name in found:
        client = CLIENTS[name]()
        wired = ", already wired" if wiring.installed_store(client) else ""
        lines.append(f"  particles init {name:<16}{client.title}{wired}")
    if others := [name for name in CLIENTS if name not in found]:
        lines.append(f"`particles init CLIENT` {'also ' * bool(found)}takes: {', '.join(others)}.")
    return "\n".join([*lines, "To switch learning with a model on or off, pass --learn or --no-learn."])
