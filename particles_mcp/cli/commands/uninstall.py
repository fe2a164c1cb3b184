"""`particles uninstall`: unwiring every client."""

import shlex
import sys
from contextlib import suppress
from functools import partial
from typing import TypedDict

from particles_mcp.cli.init_report import print_changes, print_regions
from particles_mcp.cli.options import DryRun, JsonOption, Yes
from particles_mcp.cli.render import confirmed, say
from particles_mcp.cli.running import Output, command, opened, output, warn
from particles_mcp.domain.core.errors import InputError, ParticlesError
from particles_mcp.host.files.basics import is_within
from particles_mcp.host.files.locations import location
from particles_mcp.host.state.home import Home, find_home, store_path
from particles_mcp.service.core.config import configured
from particles_mcp.service.core.file_edits import EditReply
from particles_mcp.service.projection.targets import RegionChange, remove_regions
from particles_mcp.service.setup import uninstall as removal


class _Uninstalled(TypedDict):
    dry_run: bool
    changes: list[EditReply]
    projection: list[RegionChange]
    problems: list[str]
    memory: list[str]
    """Where the memory stays."""
    plugins: list[str]
    package: str
    """The commands that remove the plugins and the package."""


@command
async def uninstall(dry_run: DryRun = False, yes: Yes = False, as_json: JsonOption = False) -> Output:
    """Take Particles out of every client. Your memory is kept."""
    home = find_home()
    asks = sys.stdin.isatty() and not (dry_run or as_json or yes)
    if asks and _print_changes(await _remove(home, dry_run=True)) and not confirmed("Go on?"):
        raise InputError("Nothing was changed.")
    reply = await _remove(home, dry_run=dry_run)
    return output(reply, partial(_print_outcome, was_listed=asks), lambda reply: reply["problems"])


async def _remove(home: Home, *, dry_run: bool) -> _Uninstalled:
    targets, plugins = removal.regions_by_store(home), removal.plugin_removals(home)
    # The hooks go first, so that no session writes a region back.
    changes, problems = removal.unwire(home, dry_run=dry_run)
    regions: list[RegionChange] = []
    for store, files in targets.items():
        try:
            async with opened(store, create=True, team=None) as memory:
                regions += await remove_regions(memory, files, dry_run=dry_run)
        except ParticlesError as error:
            problems.append(f'The regions of the store "{store}" were left. {error}')
    kept = [home.root]
    with suppress(ParticlesError):
        settings = configured()[1]
        stores = (store_path(home, settings, handle) for handle in settings.storage.stores or ())
        kept += [path for path in stores if not is_within(path, home.root)]
    return {
        "dry_run": dry_run,
        "changes": changes,
        "projection": [region for region in regions if "error" not in region],
        "problems": problems + [region["error"] for region in regions if "error" in region],
        "memory": kept,
        "plugins": plugins,
        "package": removal.package_removal(),
    }


def _print_changes(reply: _Uninstalled) -> bool:
    """Print what went or would go, and return whether there is any."""
    has_changes = print_changes(reply["changes"], dry_run=reply["dry_run"], removing=True)
    print_regions(reply["projection"], dry_run=reply["dry_run"])
    return has_changes or bool(reply["projection"])


def _print_outcome(reply: _Uninstalled, *, was_listed: bool) -> None:
    if not was_listed:
        _print_changes(reply)
    for problem in reply["problems"]:
        warn(problem)
    if reply["problems"]:
        say("", "Some of it is still wired. Mend the above, and run this again.")
    elif not (reply["changes"] or reply["projection"]):
        say("`init` has left nothing to remove.")
    elif not reply["dry_run"]:
        say("", "Done. Restart any session that is open.")
    say(*(f"The plugin is still installed. To remove it: {line}" for line in reply["plugins"]))
    places = " and ".join(map(location, reply["memory"]))
    say(f"Your memory stays in {places}. To delete it for good: rm -r {shlex.join(reply['memory'])}")
    say(f"To remove the program: {reply['package']}")
