"""Wiring Particles into Claude Code, and taking it out again."""

import copy
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from particles_mcp.domain.errors import InputError
from particles_mcp.domain.projects import Workspace
from particles_mcp.domain.vocabulary import Json
from particles_mcp.formats.json_file import read_json, write_json
from particles_mcp.harness import claude_code
from particles_mcp.harness.claude_wiring import Wiring, set_hooks, set_server, wired_store
from particles_mcp.harness.files import write_atomically
from particles_mcp.harness.workspace import git_directory, identify

_PACKAGE = Path(__file__).parent.parent
_GIT_EXCLUDE = b"# Added by particles init\n/.claude/settings.local.json\n"


class Edit(NamedTuple):
    """A file's content before and after. None is no file."""

    path: str
    purpose: str
    before: bytes | None
    after: bytes | None


def plan_claude_code(wiring: Wiring | None, project: Workspace | None, *, skills: bool) -> list[Edit]:
    """The edits that install `wiring`, or with None remove ours. Planning writes nothing."""
    state = claude_code.state_file()
    checkout = project and (project.worktree or project.path)
    settings = _settings_file(project)
    edits = [
        _json_edit(settings, "hooks", lambda value: set_hooks(value, wiring, settings)),
        _json_edit(
            state, "MCP server", lambda value: set_server(value, project and project.path, wiring, state)
        ),
    ]
    if checkout and (git := git_directory(checkout)):
        # The settings name this machine's paths, so git must not offer to commit them.
        path = os.path.join(git, "info", "exclude")
        before = _read(path)
        if wiring and _GIT_EXCLUDE not in (before or b""):
            edits.append(Edit(path, "git exclude", before, _GIT_EXCLUDE + (before or b"")))
        elif before and not wiring:
            edits.append(Edit(path, "git exclude", before, before.replace(_GIT_EXCLUDE, b"")))
    # Every install shares the skill, so it goes only with the last one that can be seen from here.
    if skills and (wiring or not installed_store(None if project else identify(os.getcwd()))):
        edits += _skill_edits(install=bool(wiring))
    return [edit for edit in edits if edit.before != edit.after]


def installed_store(project: Workspace | None) -> str | None:
    """The store that this project's hooks name or, with no project, the user's."""
    return wired_store(claude_code.read_json_object(_settings_file(project)))


def apply(edits: list[Edit]) -> None:
    for edit in edits:
        # A running Claude Code rewrites its state file often.
        if _read(edit.path) != edit.before:
            raise InputError(f"{edit.path} changed while it was being edited. Run the command again.")
        if edit.after is not None:
            write_atomically(edit.path, edit.after)
            continue
        os.unlink(edit.path)
        with suppress(OSError):
            os.rmdir(os.path.dirname(edit.path))


def _settings_file(project: Workspace | None) -> str:
    if project:
        return os.path.join(project.worktree or project.path, ".claude", "settings.local.json")
    return os.path.join(claude_code.config_folder(), "settings.json")


def _json_edit(path: str, purpose: str, change: Callable[[Json], None]) -> Edit:
    before = _read(path)
    original = read_json(before or b"", path)
    change(value := copy.deepcopy(original))
    if value == original:
        return Edit(path, purpose, before, before)
    only_ours = not value and path.endswith(".local.json") and not os.path.islink(path)
    return Edit(path, purpose, before, None if only_ours else write_json(value, before or b""))


def _skill_edits(*, install: bool) -> list[Edit]:
    # A wheel carries the skills inside the package. A checkout has them beside it.
    shipped = next(folder for folder in (_PACKAGE / "skills", _PACKAGE.parent / "skills") if folder.is_dir())
    targets = {
        file: os.path.join(claude_code.config_folder(), "skills", file.relative_to(shipped))
        for file in shipped.glob("*/*.md")
    }
    return [
        Edit(path, "skill", _read(path), file.read_bytes() if install else None)
        for file, path in targets.items()
    ]


def _read(path: str) -> bytes | None:
    try:
        return Path(path).read_bytes()
    except FileNotFoundError:
        return None
