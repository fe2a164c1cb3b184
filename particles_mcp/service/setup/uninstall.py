"""Taking Particles out of every client, and out of every file that has a region. The memory stays."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.host.clients import claude_code, claude_projects, projections
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.clients.installs.claude_code import claude
from particles_mcp.host.clients.projections import Target, memory_target
from particles_mcp.host.clients.wiring import SERVER_NAME, our_server
from particles_mcp.host.files.basics import read_or_empty
from particles_mcp.host.repository.workspace import identify, is_no_project
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.file_edits import Edit, EditReply, apply, settings_in
from particles_mcp.service.projection.regions import has_region
from particles_mcp.service.setup import permission, wiring
from particles_mcp.service.setup.skills import plan_skills, skills_folders


def unwire(home: Home, *, dry_run: bool) -> tuple[list[EditReply], list[str]]:
    """Remove all that `init` added. Return the changes, and why any file had to be left."""
    changes: list[EditReply] = []
    problems: list[str] = []
    # Each is planned only after the one before is carried out, since several installs share a file.
    for plan in _plans(home):
        try:
            edits = plan()
            apply([] if dry_run else edits)
        except (InputError, OSError) as error:
            problems.append(str(error))
        else:
            changes += [change for edit in edits if (change := edit.as_json()) not in changes]
    return changes, list(dict.fromkeys(problems))


def regions_by_store(home: Home) -> dict[str, list[Target]]:
    """Find every file that has a region, or lines that were folded out of it."""
    store = wiring.installed_store(claude()) or DEFAULT_STORE
    folders = claude_projects.memory_folders(os.getcwd())
    # A region that no session has rendered yet has no record.
    usual = [memory_target(folder, store, workspace) for folder, workspace in folders.items()]
    targets = {os.path.realpath(target.file): target for target in (*usual, *projections.all_recorded(home))}
    found: dict[str, list[Target]] = {}
    for target in targets.values():
        if has_region(target) or os.path.exists(target.archive(home)):
            found.setdefault(target.store, []).append(target)
    return found


def plugin_removals(home: Home) -> list[str]:
    """Return the command that removes the plugin, for each client that has it on."""
    in_claude = any(map(wiring.plugin_enabled, [None, *(project.checkout for project in _projects(home))]))
    commands = ["claude plugin uninstall particles"] * in_claude
    try:
        plugins = wiring.codex_plugins(settings_in(CLIENTS["codex"]().servers))
    except (InputError, OSError):
        return commands
    return commands + [shlex.join(["codex", "plugin", "remove", name]) for name in plugins]


def package_removal() -> str:
    """Return the command that removes this program, by how it was installed."""
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return "pipx uninstall particles-mcp"
    if (environment / "uv-receipt.toml").exists():
        return "uv tool uninstall particles-mcp"
    if (environment / "runtime.stamp").exists():
        # A checkout's launcher made this environment for us alone.
        return shlex.join(["rm", "-r", sys.prefix])
    pip = (
        [sys.executable, "-m", "pip", "uninstall"]
        if find_spec("pip")
        else ["uv", "pip", "uninstall", "--python", sys.executable]
    )
    return shlex.join([*pip, "particles-mcp"])


def _plans(home: Home) -> Iterator[Callable[[], list[Edit]]]:
    state, noted = claude_code.read_json_object(claude_code.state_file()), permission.noted_files(home)
    for project in _projects(home):
        file = claude_code.settings_files(project.checkout)[0]
        has_hooks = file in noted or (_mentions_us(file) and not claude_code.came_with_repository(file))
        if has_hooks or our_server(state, claude(project).place(state)):
            yield partial(_plan_project, home, project)
    for make in CLIENTS.values():
        if any(_mentions_us(file.path) for file in make().files):
            yield partial(wiring.plan, home, make(), None)
    for folder in dict.fromkeys(skills_folders().values()):
        yield partial(plan_skills, home, folder, install=False)


def _plan_project(home: Home, project: Workspace) -> list[Edit]:
    # This refuses settings that are a link out of the repository.
    wiring.store_of_project(project)
    extras = wiring.plan_claude_extras(project, install=False, skills=False)
    return wiring.plan(home, claude(project), None) + extras


def _mentions_us(path: str) -> bool:
    """Whether we may be in a file, even one that cannot be parsed. Damage to any other is not our concern."""
    return SERVER_NAME in read_or_empty(path).replace("\0", "").lower()


def _projects(home: Home) -> list[Workspace]:
    """List the projects where `init --project` may have run. One that is gone may still have its server."""
    opened = claude_code.read_json_object(claude_code.state_file()).get("projects")
    noted = (os.path.dirname(os.path.dirname(file)) for file in permission.noted_files(home))
    folders = {os.getcwd(), *noted, *(opened if isinstance(opened, dict) else ())}
    return list(dict.fromkeys(identify(folder) for folder in sorted(folders) if not is_no_project(folder)))
