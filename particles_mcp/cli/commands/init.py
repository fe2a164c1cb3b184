"""`particles init`: wiring a client."""

import os
import shutil
import sys
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, cast

from typer import Option, Typer

from particles_mcp.cli.help import Commands
from particles_mcp.cli.init_report import (
    Changes,
    Installed,
    Previewed,
    Removed,
    Wired,
    print_installed,
    print_preview,
    print_removed,
)
from particles_mcp.cli.learning import Learn, plan_learning, switch
from particles_mcp.cli.options import DryRun, command_line
from particles_mcp.cli.render import confirmed
from particles_mcp.cli.running import Output, command, opened, output, progress_bars, warn
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.replies import with_note
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.llm.calls import PROVIDER_OF_CLIENT
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.clients.claude_code import project_key, projects_folder
from particles_mcp.host.clients.claude_projects import files_in
from particles_mcp.host.clients.installs.claude_code import claude
from particles_mcp.host.clients.installs.client import Client
from particles_mcp.host.clients.wiring import Wiring
from particles_mcp.host.repository.workspace import identify, is_no_project
from particles_mcp.host.state.home import Home, absolute, find_home, store_path
from particles_mcp.service.core.config import configured
from particles_mcp.service.core.file_edits import apply
from particles_mcp.service.projection.targets import (
    regions_left_behind,
    remove_regions,
    seed_regions,
)
from particles_mcp.service.setup import init, wiring
from particles_mcp.service.transfer.import_sessions import import_from_clients

_ALIASES = {"gemini-cli": "gemini", "claude": "claude-code", "devin": "windsurf"}
_READ_PAST = "Read in your past sessions with your coding agents? That calls no model."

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


class _Clients(Commands):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = _ALIASES.get(args[0], args[0])
        if name not in self.commands and not name.startswith("-"):
            ctx.fail(f'No client named "{name}". Known clients: {", ".join(self.commands)}.')
        return super().resolve_command(ctx, [name, *args[1:]])


def register(group: Typer) -> None:
    group.info.cls, group.info.no_args_is_help = _Clients, False
    group.callback(invoke_without_command=True)(switch)
    group.command("claude-code")(claude_code)
    for name, make in CLIENTS.items():
        if name != "claude-code":
            client = make()
            parts = (
                ["the hooks"] * client.runs_hooks + ["the MCP server"] + ["the skills"] * bool(client.skills)
            )
            gets = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
            wire = _command_with_skills(name) if client.skills else _command(name)
            group.command(name, help=f"Add {gets} to {client.title}. Run it again to repair.")(wire)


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


def _command_with_skills(name: str) -> Callable[..., None]:
    @command
    async def wire(
        store: WiredStore = None,
        executable: Executable = None,
        no_audit: NoAudit = False,
        no_skills: NoSkills = False,
        remove: Remove = False,
        dry_run: DryRun = False,
        learn: Learn = None,
        as_json: bool = False,
    ) -> Output:
        common = store, executable, not no_audit, remove, dry_run, learn
        return await _run(_Request(name, *common, not as_json, not no_skills))

    return wire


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
    can_read = bool(wanted) and request.name in PROVIDER_OF_CLIENT
    learning, on_learning = plan_learning(
        config, request.learn, offer=can_read, may_ask=request.may_ask and not request.dry_run
    )
    edits = learning + wiring.plan(home, client, wanted)
    if is_claude:
        edits += wiring.plan_claude_extras(workspace, install=bool(wanted), skills=request.skills)
    elif request.skills:
        edits += wiring.plan_client_skills(client, install=bool(wanted))
    changes: Changes = {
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
        removed = cast(Removed, changes | {"projection": regions, "removed": True, "store_removed": unused})
        return output(with_note(removed, _what_remains(request) if is_claude else None), print_removed)

    wired: Wired = {
        **changes,
        "hooks": client.commands(wanted),
        "mcp_server": client.entry(wanted),
        "store_created": not os.path.exists(path),
        "memory_directories": list(existing) if request.audit else [],
        "approval": client.approval,
        "next_steps": [*_next_steps(client, settings, handle), *([] if request.dry_run else on_learning)],
    }
    if is_claude and wiring.plugin_enabled(os.getcwd()):
        wired["next_steps"].append(
            "The Particles plugin is enabled too. It stands down for these hooks and this server."
        )
    reads_past = False
    if is_claude and (wired["store_created"] or not earlier) and (folder := _past_sessions(workspace)):
        may_ask = request.may_ask and request.audit and not request.dry_run and sys.stdin.isatty()
        if not (reads_past := may_ask and confirmed(_READ_PAST)):
            wired["next_steps"].append(
                f"To read your past sessions in too, run: {command_line(handle, 'import', folder)}"
            )
    if existing and not request.audit:
        wired["next_steps"].append(_audit_later(handle, this_project=bool(workspace)))
    if request.dry_run:
        _, regions = seed_regions(home, settings, handle, existing, dry_run=True)
        preview: Previewed = {
            **wired,
            "projection": regions,
            "rules": init.existing_rules(settings, workspace),
        }
        return output(preview, print_preview)
    async with opened(handle, create=True, download=True, team=None, config=config) as memory:
        with progress_bars() as progress:
            past = await import_from_clients(memory, workspace, 0, progress) if reads_past else None
            setup = init.Setup(request.name, workspace, existing, edits, request.audit)
            done = await init.set_up(memory, setup, progress)
    if past:
        done["sessions_read"] = past["changed"]
        done["memory"]["problems"] += [failure["error"] for failure in past["failed"]]
    installed: Installed = {**wired, **done, "tokens": init.session_cost(settings, request.name)}
    return output(installed, print_installed)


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
    start = f"Start a new {client.title} session" if client.runs_hooks else f"Restart {client.title}"
    steps = [f"{start}. If it seems to remember nothing, run: particles doctor", *client.advice]
    steps += filter(None, [client.obstacle, client.server_obstacle(os.curdir)])
    writable = settings.mcp.write.enabled_stores
    if writable is not None and handle not in writable:
        steps.append(f'Add "{handle}" to mcp.write.enabled_stores, or the MCP server will be read-only.')
    return steps


def _past_sessions(project: Workspace | None) -> str:
    """Return the folder of Claude Code's transcripts, of one project or of all, or "" if it has none."""
    folder = os.path.join(projects_folder(), project_key(project.checkout)) if project else projects_folder()
    return folder if any(path.endswith(".jsonl") for path in files_in(folder)) else ""


def _audit_later(handle: str, *, this_project: bool) -> str:
    line = command_line(handle, "audit", "." if this_project else projects_folder())
    return f"To read your existing memory in and check it, run: {line}"


def _what_remains(request: _Request) -> str | None:
    """Return a note on any other install that still applies after a removal."""
    if wiring.installed_store(claude(None if request.project else identify(os.getcwd()))):
        other, how = ("user-level", "without") if request.project else ("project", "with")
        return f"A {other} install still applies here. To remove it, run this {how} --project."
    if wiring.plugin_enabled(os.getcwd()):
        return "The Particles plugin is still enabled, and takes over."
    return None
