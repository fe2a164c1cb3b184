"""`particles init`: wiring a client."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, TypedDict, cast

from typer import Option, Typer
from typer.core import TyperGroup

from particles_mcp.cli import render
from particles_mcp.cli.commands import rules
from particles_mcp.cli.commands.audit_report import brief_of
from particles_mcp.cli.learning import Learn, plan_learning, switch
from particles_mcp.cli.options import DryRun
from particles_mcp.cli.render import say
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import Failure, Noted, with_note
from particles_mcp.domain.core.settings import DEFAULT_STORE, Settings
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.domain.text.phrases import counted
from particles_mcp.host.clients.catalogue import CLIENTS, Client, claude
from particles_mcp.host.clients.claude_code import project_key, projects_folder
from particles_mcp.host.clients.claude_projects import files_in
from particles_mcp.host.clients.wiring import SERVER_NAME, Wiring
from particles_mcp.host.files.locations import location
from particles_mcp.host.repository.workspace import identify, is_no_project
from particles_mcp.host.state.home import Home, absolute, find_home, store_path
from particles_mcp.service.core.config import configured
from particles_mcp.service.core.file_edits import EditReply, apply
from particles_mcp.service.projection.targets import (
    RegionChange,
    regions_left_behind,
    remove_regions,
    seed_regions,
)
from particles_mcp.service.setup import init, wiring
from particles_mcp.service.sources.rule_files import RegisteredReply, RuleSetReply

_ALIASES = {"gemini-cli": "gemini"}

WiredStore = Annotated[
    str | None, Option(metavar="HANDLE", help="The store to wire. It is made if it is new.")
]
Executable = Annotated[
    str | None, Option("--command", metavar="PATH", help="The particles executable that the client runs.")
]
NoAudit = Annotated[
    bool, Option("--no-audit", help="Do not read the client's existing memory in, or audit it.")
]
NoSkills = Annotated[bool, Option("--no-skills", help="Leave the skills folder alone.")]
Remove = Annotated[bool, Option("--remove", help="Take our entries out again. Memories are kept.")]


class _Request(NamedTuple):
    name: str
    store: str | None
    command: str | None
    audit: bool
    remove: bool
    dry_run: bool
    learn: bool | None
    may_ask: bool = False
    skills: bool = False
    project: bool = False


class _Changes(TypedDict):
    """What every reply of `init` begins with."""

    client: str
    scope: str
    dry_run: bool
    store: str
    store_path: str
    changes: list[EditReply]


class _Removed(_Changes, Noted):
    projection: list[RegionChange]
    removed: bool
    store_removed: bool


class _Wired(_Changes):
    hooks: dict[str, str]
    mcp_server: Json
    store_created: bool
    memory_directories: list[str]
    next_steps: list[str]


class _Previewed(_Wired):
    projection: list[RegionChange]
    rules: RuleSetReply


class _Installed(_Wired, init.SetupReply):
    pass


class _Clients(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = _ALIASES.get(args[0], args[0])
        if name not in self.commands and not name.startswith("-"):
            ctx.fail(f'No client named "{name}". Known clients: {", ".join(self.commands)}.')
        return super().resolve_command(ctx, [name, *args[1:]])


def register(group: Typer) -> None:
    group.info.cls = _Clients
    group.callback(invoke_without_command=True)(switch)
    group.command("claude-code")(claude_code)
    group.command("codex")(codex)
    for name, make in CLIENTS.items():
        if name not in ("claude-code", "codex"):
            client = make()
            gets = "the hooks and the MCP server" if client.hooks else "the MCP server"
            group.command(name, help=f"Add {gets} to {client.title}. Run it again to repair.")(_command(name))


@command
async def claude_code(
    store: WiredStore = None,
    project: Annotated[bool, Option("--project", help="Install for this repository only.")] = False,
    executable: Executable = None,
    no_audit: NoAudit = False,
    no_skills: NoSkills = False,
    remove: Remove = False,
    dry_run: DryRun = False,
    learn: Learn = None,
    as_json: bool = False,
) -> Output:
    """Add the hooks and the MCP server to Claude Code, and read its memory in. Run it again to repair."""
    common = store, executable, not no_audit, remove, dry_run, learn
    return await _run(_Request("claude-code", *common, not as_json, not no_skills, project))


@command
async def codex(
    store: WiredStore = None,
    executable: Executable = None,
    no_audit: NoAudit = False,
    no_skills: NoSkills = False,
    remove: Remove = False,
    dry_run: DryRun = False,
    learn: Learn = None,
    as_json: bool = False,
) -> Output:
    """Add the hooks, the MCP server and the skills to Codex. Run it again to repair."""
    common = store, executable, not no_audit, remove, dry_run, learn
    return await _run(_Request("codex", *common, not as_json, not no_skills))


def _command(name: str) -> Callable[..., None]:
    @command
    async def wire(
        store: WiredStore = None,
        executable: Executable = None,
        no_audit: NoAudit = False,
        remove: Remove = False,
        dry_run: DryRun = False,
        learn: Learn = None,
    ) -> Output:
        return await _run(_Request(name, store, executable, not no_audit, remove, dry_run, learn))

    return wire


async def _run(request: _Request) -> Output:
    config = home, settings = configured()
    is_claude = request.name == "claude-code"
    workspace = _this_project() if request.project else None
    client = claude(workspace) if is_claude else CLIENTS[request.name]()
    earlier = wiring.store_of_project(workspace) if workspace else wiring.installed_store(client)
    handle = init.choose_store(settings, request.store or earlier)
    path = store_path(home, settings, handle)
    wanted = None if request.remove else Wiring(_executable(request.command), handle, _unusual_places(home))
    can_read = bool(wanted) and request.name in ("claude-code", "codex")
    learning, on_learning = plan_learning(
        config, request.learn, offer=can_read, may_ask=request.may_ask and not request.dry_run
    )
    edits = learning + wiring.plan(home, client, wanted)
    if is_claude:
        edits += wiring.plan_claude_extras(workspace, install=bool(wanted), skills=request.skills)
    elif request.skills:
        edits += wiring.plan_codex_skills(client, install=bool(wanted))
    changes: _Changes = {
        "client": request.name,
        "scope": "project" if workspace else "user",
        "dry_run": request.dry_run,
        "store": handle,
        "store_path": path,
        "changes": [edit.as_json() for edit in edits],
    }
    existing = init.existing_memory(workspace) if is_claude else {}
    if not wanted:
        apply([] if request.dry_run else edits)
        regions = []
        if targets := regions_left_behind(home, handle, existing, dry_run=request.dry_run):
            async with opened(handle, create=True, config=config) as memory:
                regions = await remove_regions(memory, targets, dry_run=request.dry_run)
        unused = not wiring.is_store_shared(handle, client) and await init.remove_if_unused(
            home, settings, handle, dry_run=request.dry_run
        )
        removed = cast(_Removed, changes | {"projection": regions, "removed": True, "store_removed": unused})
        return output(with_note(removed, _what_remains(request) if is_claude else None), _print_removed)

    wired: _Wired = {
        **changes,
        "hooks": client.commands(wanted),
        "mcp_server": client.entry(wanted),
        "store_created": not os.path.exists(path),
        "memory_directories": list(existing) if request.audit else [],
        "next_steps": [*_next_steps(client, settings, handle), *([] if request.dry_run else on_learning)],
    }
    if is_claude and wiring.plugin_enabled(os.getcwd()):
        wired["next_steps"].append(
            "The Particles plugin is enabled too. It stands down for these hooks and this server."
        )
    if is_claude and wired["store_created"] and (folder := _past_sessions(workspace)):
        wired["next_steps"].append(
            f"To learn from your past sessions too, run: {_line('import', folder, handle)}"
        )
    if existing and not request.audit:
        wired["next_steps"].append(_audit_later(handle, this_project=bool(workspace)))
    if request.dry_run:
        _, regions = seed_regions(home, settings, handle, existing, dry_run=True)
        preview: _Previewed = {
            **wired,
            "projection": regions,
            "rules": init.existing_rules(settings, workspace),
        }
        return output(preview, _print_preview)
    async with opened(handle, create=True, download=True, team=None, config=config) as memory:
        with progress_bars() as progress:
            setup = init.Setup(request.name, workspace, existing, edits, request.audit)
            installed: _Installed = {**wired, **await init.set_up(memory, setup, progress)}
    return output(installed, _print_installed)


def _this_project() -> Workspace:
    if is_no_project(os.getcwd()):
        raise InputError(
            f"{os.getcwd()} is not a project. Run this in the repository, or leave out --project."
        )
    return identify(os.getcwd())


def _executable(given: str | None) -> tuple[str, ...]:
    """Return the absolute command that runs Particles, since a client's PATH is not the shell's."""
    if given:
        path = shutil.which(given) if os.sep not in given else given
        if not path or not shutil.which(absolute(path)):
            warn(f"{given} is not an executable file just now. The hooks will do nothing until it is.")
        return (absolute(path or given),)
    if os.path.basename(sys.argv[0]) == "particles":
        return (os.path.abspath(sys.argv[0]),)
    return sys.executable, "-P", "-m", "particles_mcp"


def _unusual_places(home: Home) -> dict[str, str]:
    """Return the variables that a client needs to find our home and config, if those were moved."""
    moved = {"PARTICLES_HOME": home.root} if home.root != find_home({}).root else {}
    return moved | ({"PARTICLES_CONFIG": home.config} if home.config != find_home(moved).config else {})


def _next_steps(client: Client, settings: Settings, handle: str) -> list[str]:
    start = f"Start a new {client.title} session" if client.hooks else f"Restart {client.title}"
    steps = [f"{start}. If it seems to remember nothing, run: particles doctor", *client.advice]
    if client.obstacle:
        steps.append(client.obstacle)
    writable = settings.mcp.write.enabled_stores
    if writable is not None and handle not in writable:
        steps.append(f'Add "{handle}" to mcp.write.enabled_stores, or the MCP server will be read-only.')
    return steps


def _past_sessions(project: Workspace | None) -> str:
    """Return the folder of Claude Code's transcripts, of one project or of all, or "" if it has none."""
    folder = os.path.join(projects_folder(), project_key(project.checkout)) if project else projects_folder()
    return folder if any(path.endswith(".jsonl") for path in files_in(folder)) else ""


def _audit_later(handle: str, *, this_project: bool) -> str:
    line = _line("audit", "." if this_project else projects_folder(), handle)
    return f"To read your existing memory in and check it, run: {line}"


def _line(verb: str, path: str, handle: str) -> str:
    return shlex.join(["particles", verb, path, *([] if handle == DEFAULT_STORE else ["--store", handle])])


def _what_remains(request: _Request) -> str | None:
    """Return a note on any other install that still applies after a removal."""
    if wiring.installed_store(claude(None if request.project else identify(os.getcwd()))):
        other, how = ("user-level", "without") if request.project else ("project", "with")
        return f"A {other} install still applies here. To remove it, run this {how} --project."
    if wiring.plugin_enabled(os.getcwd()):
        return "The Particles plugin is still enabled, and takes over."
    return None


_REGIONS = {
    "seed": ("Seeded a projected region in {}", "Would seed a projected region in {}"),
    "remove": ("Took the region out of {}, and put its folded lines back", "Would take the region out of {}"),
}
_FOLDING = (
    "After each session the region lists the project's best beliefs, and the lines that it then shows "
    "move to an archive. Delete the region to opt a file out. --remove puts every line back."
)


def _print_preview(reply: _Previewed) -> None:
    _changes(reply, reply["projection"], "is already wired correctly.")
    say("", *(f"{event}: {line}" for event, line in reply["hooks"].items()))
    say(f'MCP server "{SERVER_NAME}": {json.dumps(reply["mcp_server"], ensure_ascii=False)}')
    say("", f"Would use the store {location(reply['store_path'])}.")
    say(*(f"Would read {location(folder)}" for folder in reply["memory_directories"]))
    say(*(f"Would track {location(file['path'])}" for file in reply["rules"]["files"]))
    rules.left_out(reply["rules"])


def _print_installed(reply: _Installed) -> None:
    _changes(reply, reply["projection"], "is already wired correctly.")
    memory = reply["memory"]
    say("")
    if memory["files_read"]:
        folders = counted(memory["directories"], "memory directory", "memory directories")
        say(f"Read {counted(memory['files_read'], 'file')} from {folders}.")
    if topics := memory["topics_read"]:
        say(f"Read {counted(topics, 'topic')} of repository memory.")
    if sessions := reply.get("sessions_read"):
        say(f"Read {counted(sessions, 'past session')}.")
    if commits := reply.get("commits_read"):
        say(f"Read {counted(commits, 'commit message')} from this project's git history.")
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
    audit = reply.get("audit")
    if audit and "error" in audit:
        warn(cast(Failure, audit)["error"])
    elif audit and audit["files"]:
        say("", *brief_of(audit))


def _print_removed(reply: _Removed) -> None:
    _changes(reply, reply["projection"], "has no Particles entries here.")
    store = location(reply["store_path"])
    if reply["store_removed"]:
        say(f"{'Would delete' if reply['dry_run'] else 'Deleted'} the store {store}, which was never used.")
    elif os.path.exists(reply["store_path"]):
        say(f"Your memories stay in {store}.")
    render.note(reply)


def _changes(reply: _Changes, regions: Sequence[RegionChange], when_none: str) -> None:
    # Our own notes are in the JSON, and mean nothing to a reader.
    changes = [change for change in reply["changes"] if not change["what"].startswith("note ")]
    render.table(
        (render.action_of(change, reply), change["what"], location(change["path"])) for change in changes
    )
    if not changes:
        say(f"{CLIENTS[reply['client']]().title} {when_none}")
    _regions(regions, dry_run=reply["dry_run"])


def _regions(files: Sequence[RegionChange], *, dry_run: bool) -> None:
    for region in files:
        if "error" in region:
            warn(region["error"])
        else:
            say(_REGIONS[region["action"]][dry_run].format(location(region["file"])))
    if any(region.get("action") == "seed" for region in files):
        say(_FOLDING)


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
