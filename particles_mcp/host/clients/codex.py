"""Where Codex keeps its files, and which of them it loads by itself."""

import os

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.files.basics import ancestors, is_within
from particles_mcp.host.state.home import absolute

_RULE_FILES = ("AGENTS.override.md", "AGENTS.md")


def codex_home() -> str:
    return absolute(os.environ.get("CODEX_HOME") or "~/.codex")


def loaded_rules(directory: str, workspace: Workspace) -> list[str]:
    """Return the rule files that Codex loads: one from its home, one per folder down to `directory`."""
    folders = [
        codex_home(),
        *(folder for folder in ancestors(directory) if is_within(folder, workspace.checkout)),
    ]
    choices = ([os.path.join(folder, name) for name in _RULE_FILES] for folder in folders)
    return [path for paths in choices if (path := next(filter(os.path.isfile, paths), ""))]


def latest_rollouts(count: int) -> list[str]:
    """Return Codex's latest transcripts, newest first. Their folders and names begin with the date."""
    found: list[str] = []
    for parent, folders, names in os.walk(os.path.join(codex_home(), "sessions")):
        folders.sort(reverse=True)
        found += [os.path.join(parent, name) for name in sorted(filter(_is_rollout, names), reverse=True)]
        if len(found) >= count:
            break
    return found[:count]


def _is_rollout(name: str) -> bool:
    return name.startswith("rollout-") and name.endswith(".jsonl")
