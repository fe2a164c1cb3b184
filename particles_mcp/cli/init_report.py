"""What `particles init` prints."""

import json
import os

from particles_mcp.cli import render, rules
from particles_mcp.cli.audit_report import brief_of
from particles_mcp.cli.render import say
from particles_mcp.cli.running import warn
from particles_mcp.domain.phrases import counted
from particles_mcp.domain.vocabulary import Json
from particles_mcp.harness.clients import CLIENTS
from particles_mcp.harness.places import location
from particles_mcp.harness.wiring import SERVER_NAME

_REGIONS = {
    "seed": ("Seeded a projected region in {}", "Would seed a projected region in {}"),
    "remove": ("Took the region out of {}, and put its folded lines back", "Would take the region out of {}"),
}
_FOLDING = (
    "After each session the region lists the project's best beliefs, and the lines that it then shows "
    "move to an archive. Delete the region to opt a file out. --remove puts every line back."
)


def installed(reply: Json) -> None:
    _changes(reply, "is already wired correctly.")
    if reply["dry_run"]:
        say("", *(f"{event}: {command}" for event, command in reply["hooks"].items()))
        say(f'MCP server "{SERVER_NAME}": {json.dumps(reply["mcp_server"], ensure_ascii=False)}')
        say("", f"Would use the store {location(reply['store_path'])}.")
        say(*(f"Would read {location(folder)}" for folder in reply["memory_directories"]))
        say(*(f"Would track {location(one['path'])}" for one in reply["rules"]["files"]))
        rules.left_out(reply["rules"])
        return
    memory = reply["memory"]
    say("")
    if memory["files_read"]:
        folders = counted(memory["directories"], "memory directory", "memory directories")
        say(f"Read {counted(memory['files_read'], 'file')} from {folders}.")
    if topics := memory["topics_read"]:
        say(f"Read {counted(topics, 'topic')} of repository memory.")
    if sessions := reply.get("sessions_read"):
        say(f"Read {counted(sessions, 'past session')}.")
    _tracked(reply["rules"])
    if unknown := memory["unattributed_files"]:
        say(f"Project unknown for {counted(unknown, 'file')}, until a session uses that memory directory.")
    say(f"The store {location(reply['store_path'])} holds {counted(reply['beliefs'], 'belief')}.")
    if engine := reply.get("engine"):
        _engine(engine)
    for problem in memory["problems"]:
        warn(problem)
    render.note(reply)
    say("", *reply["next_steps"])
    if "error" in (audit := reply.get("audit", {})):
        warn(audit["error"])
    elif audit.get("files"):
        say("", *brief_of(audit))


def removed(reply: Json) -> None:
    _changes(reply, "has no Particles entries here.")
    store = location(reply["store_path"])
    if reply["store_removed"]:
        say(f"{'Would delete' if reply['dry_run'] else 'Deleted'} the store {store}, which was never used.")
    elif os.path.exists(reply["store_path"]):
        say(f"Your memories stay in {store}.")
    render.note(reply)


def _changes(reply: Json, when_none: str) -> None:
    # Our own notes are in the JSON, and mean nothing to a reader.
    changes = [one for one in reply["changes"] if not one["what"].startswith("note ")]
    render.table((render.action_of(one, reply), one["what"], location(one["path"])) for one in changes)
    if not changes:
        say(f"{CLIENTS[reply['client']]().title} {when_none}")
    _regions(reply.get("projection", []), dry_run=reply["dry_run"])


def _regions(files: list[Json], *, dry_run: bool) -> None:
    for one in files:
        if "error" in one:
            warn(one["error"])
        else:
            say(_REGIONS[one["action"]][dry_run].format(location(one["file"])))
    if any(one.get("action") == "seed" for one in files):
        say(_FOLDING)


def _engine(engine: Json) -> None:
    if engine["ok"]:
        say(f"The team's memory: {engine['detail']}")
    else:
        warn(f"The team's memory is not usable yet. {engine['detail']} Then check with: particles doctor")


def _tracked(synced: Json) -> None:
    if "error" in synced:
        warn(synced["error"])
        return
    if following := synced["registered"] + synced["changed"] + synced["unchanged"]:
        say(f"Tracking {counted(following, 'rule file')}. To see them: particles rules")
    rules.left_out(synced)
