"""What `init` reports, and how that reads."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict, cast

from particles_mcp.cli import render
from particles_mcp.cli.audit_report import brief_of
from particles_mcp.cli.commands import rules
from particles_mcp.cli.render import say
from particles_mcp.cli.running import warn
from particles_mcp.domain.core.replies import Failure, Noted
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.clients.wiring import SERVER_NAME
from particles_mcp.host.files.locations import location
from particles_mcp.service.core.file_edits import EditReply
from particles_mcp.service.projection.targets import (
    RegionChange,
)
from particles_mcp.service.setup import init
from particles_mcp.service.sources.rule_files import RegisteredReply, RuleSetReply


class Changes(TypedDict):
    """What every reply of `init` begins with."""

    client: str
    scope: str
    dry_run: bool
    store: str
    store_path: str
    changes: list[EditReply]


class Removed(Changes, Noted):
    projection: list[RegionChange]
    removed: bool
    store_removed: bool


class Wired(Changes):
    hooks: dict[str, str]
    mcp_server: Json
    store_created: bool
    memory_directories: list[str]
    next_steps: list[str]
    approval: str


class Previewed(Wired):
    projection: list[RegionChange]
    rules: RuleSetReply


class Installed(Wired, init.SetupReply):
    tokens: init.SessionCost


_REGIONS = {
    "seed": ("Added a region for the best beliefs to {}", "Would add a region for the best beliefs to {}"),
    "remove": ("Took the region out of {}, and put its folded lines back", "Would take the region out of {}"),
}
_FOLDING = "Lines that a region shows move to an archive, and `particles uninstall` puts them back."
_REGIONS_NAMED = 3
_COST = (
    "A session costs up to about {start:,} tokens of memory at its start, and {tools:,} for the tools.\n"
    "A prompt that recalls something adds up to {prompt:,}."
)
_TOOLS_COST = "A session costs up to about {tools:,} tokens for the tools, and what the agent looks up."


def print_preview(reply: Previewed) -> None:
    _changes(reply, reply["projection"], "is wired.", "is already wired correctly.")
    say(reply["approval"])
    say("", *(f"{event}: {line}" for event, line in reply["hooks"].items()))
    say(f'MCP server "{SERVER_NAME}": {json.dumps(reply["mcp_server"], ensure_ascii=False)}')
    say("", f"Would use the store {location(reply['store_path'])}.")
    say(*(f"Would read {location(folder)}" for folder in reply["memory_directories"]))
    say(*(f"Would track {location(file['path'])}" for file in reply["rules"]["files"]))
    rules.left_out(reply["rules"])


def print_installed(reply: Installed) -> None:
    _changes(reply, reply["projection"], "is wired.", "is already wired correctly.")
    memory = reply["memory"]
    say(reply["approval"], "")
    read = {
        "memory file": memory["files_read"],
        "shared topic": memory["topics_read"],
        "past session": reply.get("sessions_read"),
        "commit message": reply.get("commits_read"),
    }
    if any(read.values()):
        say(f"Read {', '.join(counted(count, noun) for noun, count in read.items() if count)}.")
    _tracked(reply["rules"])
    if unknown := memory["unattributed_files"]:
        say(f"Project unknown for {counted(unknown, 'file')}, until a session uses that memory directory.")
    say(f"The store {location(reply['store_path'])} holds {counted(reply['beliefs'], 'belief')}.")
    say((_COST if CLIENTS[reply["client"]]().runs_hooks else _TOOLS_COST).format(**reply["tokens"]))
    if engine := reply.get("engine"):
        _engine(engine)
    for problem in memory["problems"]:
        warn(problem)
    render.note(reply)
    audit = reply.get("audit")
    if audit and "error" in audit:
        warn(cast(Failure, audit)["error"])
    elif audit and audit["files"]:
        say(*brief_of(audit))
    say("", *reply["next_steps"])


def print_removed(reply: Removed) -> None:
    _changes(reply, reply["projection"], "is unwired.", "has no Particles entries here.")
    store = location(reply["store_path"])
    if reply["store_removed"]:
        say(f"{'Would delete' if reply['dry_run'] else 'Deleted'} the store {store}, which was never used.")
    elif os.path.exists(reply["store_path"]):
        say(f"Your memories stay in {store}.")
    render.note(reply)


def print_changes(changes: Sequence[EditReply], *, dry_run: bool, removing: bool) -> bool:
    """Print a row for each file, and one for a folder of skills. Return whether there were any."""
    # Our own notes are in the JSON, and mean nothing to a reader.
    rows = Counter(
        (
            render.action_of({"action": "remove"} if removing else change, {"dry_run": dry_run}),
            change["what"],
            location(str(Path(change["path"]).parents[1]) if change["what"] == "skill" else change["path"]),
        )
        for change in changes
        if not change["what"].startswith("note ")
    )
    render.table(
        (action, counted(count, what) if what == "skill" else what, path)
        for (action, what, path), count in rows.items()
    )
    return bool(rows)


def print_regions(regions: Sequence[RegionChange], *, dry_run: bool) -> None:
    for region in regions:
        if "error" in region:
            warn(region["error"])
    if changed := [region for region in regions if "action" in region]:
        files, action = [location(region["file"]) for region in changed], changed[0]["action"]
        if len(files) > _REGIONS_NAMED and not dry_run:
            files = [f"each of {len(files):,} files"]
        say(*map(_REGIONS[action][dry_run].format, files), *[_FOLDING] * (action == "seed"))


def _changes(reply: Changes, regions: Sequence[RegionChange], when_done: str, when_none: str) -> None:
    title = CLIENTS[reply["client"]]().title
    has_changes = print_changes(reply["changes"], dry_run=reply["dry_run"], removing="removed" in reply)
    print_regions(regions, dry_run=reply["dry_run"])
    if not (has_changes and reply["dry_run"]):
        say(f"{title} {when_done if has_changes else when_none}")


def _engine(engine: init.EngineCheck) -> None:
    if engine["ok"]:
        say(f"The team's memory: {engine['detail']}")
    else:
        warn(f"The team's memory is not usable yet. {engine['detail']} Then check with: particles doctor")


def _tracked(synced: RegisteredReply | Failure) -> None:
    if "files" not in synced:
        warn(synced["error"])
        return
    if following := synced["registered"] + synced["changed"] + synced["unchanged"]:
        say(f"Tracking {counted(following, 'rule file')}. To see them: particles rules")
    rules.left_out(synced)
