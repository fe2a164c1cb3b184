"""Where Codex keeps its files."""

import os

from particles_mcp.host.state.home import absolute


def codex_home() -> str:
    return absolute(os.environ.get("CODEX_HOME") or "~/.codex")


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
