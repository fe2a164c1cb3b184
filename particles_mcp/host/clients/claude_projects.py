"""Finding the memory directories and transcripts that clients already have, and whose they are."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.clients import claude_code
from particles_mcp.host.files.basics import names_in, walk
from particles_mcp.host.files.reading import MAX_LINE_BYTES
from particles_mcp.host.repository.workspace import identify, normalise_remote, plausible

_RECORDS_TRIED = 50
_NEVER_SESSIONS = frozenset((".git", "node_modules", ".venv", "tool-results"))
_BESIDE_SESSIONS = frozenset(("plugins", "skills", "worktrees", "vendor_imports", ".tmp", "file-history"))
"""In a client's home these hold other people's repositories, whose test data may be transcripts."""


def memory_folders(*in_use: str) -> dict[str, Workspace | None]:
    """Each existing memory directory, with its project where just one is known to use it.

    A folder's name cannot be decoded, so it is matched against the directories that sessions ran in,
    and those `in_use`.
    """
    root = claude_code.projects_folder()
    folders = [os.path.join(root, name) for name in names_in(root, "")]
    opened = claude_code.read_json_object(claude_code.state_file()).get("projects")
    directories = {*in_use, *(opened if isinstance(opened, dict) else ())}
    directories.update(directory for folder in folders for directory in _launch_directories(folder))

    users: dict[str, dict[str, Workspace]] = {os.path.join(folder, "memory"): {} for folder in folders}
    for directory in sorted(directories):
        workspace = identify(directory)
        users.setdefault(claude_code.memory_folder(directory, workspace), {})[workspace.path] = workspace
    return {
        folder: next(iter(workspaces.values())) if len(workspaces) == 1 else None
        for folder, workspaces in users.items()
        if os.path.isdir(folder)
    }


def _launch_directories(folder: str) -> Iterator[str]:
    for name in names_in(folder, ".jsonl"):
        if os.path.isfile(path := os.path.join(folder, name)):
            with suppress(OSError), open(path, "rb") as transcript:
                for _ in range(_RECORDS_TRIED):
                    if cwd := _cwd(line := transcript.readline(MAX_LINE_BYTES)):
                        yield cwd
                    if cwd or not line.endswith(b"\n"):
                        break


def _cwd(line: bytes) -> str | None:
    with suppress(ValueError, RecursionError, AttributeError, InputError):
        if isinstance(cwd := json.loads(line).get("cwd"), str) and os.path.isabs(cwd) and "\0" not in cwd:
            return plausible(cwd)
    return None


def files_in(folder: str) -> Iterator[str]:
    """Yield each file under `folder` that could be a session's transcript."""
    for parent, folders, names in walk(folder):
        is_home = "projects" in folders or "sessions" in folders
        folders[:] = sorted(set(folders) - _NEVER_SESSIONS - (_BESIDE_SESSIONS if is_home else set()))
        yield from filter(os.path.isfile, (os.path.join(parent, name) for name in sorted(names)))


def parent_transcript(path: str) -> str:
    """Return the transcript of the session that started this subagent's, or "" if it is no subagent's."""
    session, inside, _ = path.rpartition("/subagents/")
    return f"{session}.jsonl" if inside else ""


def workspace_of(cwd: str, remote: str = "") -> Workspace:
    """Identify where a session ran, although that folder may be gone or on another machine."""
    if not os.path.isabs(cwd):
        # A Windows path would otherwise be taken for a folder below the current one.
        found = Workspace(plausible(cwd.replace("\\", "/")))
    else:
        found = identify(cwd if os.path.isdir(cwd) else cwd.partition("/.claude/worktrees/")[0] or "/")
    if ":" in remote and not remote.startswith("file:") and not found.folder:
        return found._replace(remote=normalise_remote(remote))
    return found
