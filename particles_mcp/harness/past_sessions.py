"""Finding the transcripts that clients have left, and the projects that their sessions ran in."""

import os
from collections.abc import Iterator

from particles_mcp.domain.projects import Workspace
from particles_mcp.harness.files import walk
from particles_mcp.harness.workspace import identify, normalise_remote

_NEVER_SESSIONS = frozenset((".git", "node_modules", ".venv", "tool-results"))
_BESIDE_SESSIONS = frozenset(("plugins", "skills", "worktrees", "vendor_imports", ".tmp", "file-history"))
"""In a client's home these hold other people's repositories, whose test data may be transcripts."""


def files_in(folder: str) -> Iterator[str]:
    for parent, folders, names in walk(folder):
        is_home = "projects" in folders or "sessions" in folders
        folders[:] = sorted(set(folders) - _NEVER_SESSIONS - (_BESIDE_SESSIONS if is_home else set()))
        yield from filter(os.path.isfile, (os.path.join(parent, name) for name in sorted(names)))


def parent_transcript(path: str) -> str:
    """Of a Claude Code subagent's transcript. Empty for any other."""
    session, inside, _ = path.rpartition("/subagents/")
    return f"{session}.jsonl" if inside else ""


def workspace_of(cwd: str, remote: str = "") -> Workspace:
    """Where a session ran, although that folder may be gone or on another machine."""
    if not os.path.isabs(cwd):
        # A Windows path would otherwise be taken for a folder below the current one.
        found = Workspace(cwd.replace("\\", "/"))
    else:
        found = identify(cwd if os.path.isdir(cwd) else cwd.partition("/.claude/worktrees/")[0] or "/")
    if ":" in remote and not remote.startswith("file:") and not found.folder:
        return found._replace(remote=normalise_remote(remote))
    return found
