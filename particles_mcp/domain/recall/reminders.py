"""What a hook says in the middle of a session: a few lines, within a budget, and none of them twice."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from particles_mcp.domain.core.settings import MAX_DIGEST_BYTES
from particles_mcp.domain.intake.wrapper import CAUTION, as_text, wrap

FORKED = "forked"
"""The ledger's key for a session that began as a copy of another."""
IF_CHANGED = (
    "  Only if the user has just changed this for good, call particle_supersede with the new wording, "
    "or particle_retract."
)
"""The line under a belief that a prompt may have just changed."""
_HANDOFF, _DETAIL = "handoff:", "detail:"


class Reminder(NamedTuple):
    key: str
    """What a session is told only once."""
    line: str


class Budget(NamedTuple):
    items: int
    chars: int


def render_reminders(about: str, reminders: Iterable[Reminder], told: set[str], budget: Budget) -> str:
    """Render the first reminders that are new and fit, and add their keys to `told`. Empty if none do."""
    lines = [f"Recalled for {as_text(about[:200])}. {CAUTION}"]
    for key, line in reminders:
        text = wrap([*lines, line])
        fits = (
            len(lines) <= budget.items
            and len(text) <= budget.chars
            and len(text.encode()) <= MAX_DIGEST_BYTES
        )
        if fits and key not in told:
            lines.append(line)
            told.add(key)
    return wrap(lines) if lines[1:] else ""


def in_digest(belief: str) -> str:
    """Return the ledger's key for a belief that the digest has listed."""
    return f"digest:{belief}"


def ran(command: str) -> str:
    """Return the ledger's key for a check that the session has run itself."""
    return f"ran:{crc32(command.encode())}"


def passed_over(turn: str) -> str:
    """Return the ledger's key for a turn that was left out of an exchange, and is not to be told later."""
    return f"passed:{turn}"


def detail_key(belief: str, text: str) -> str:
    """Return the key of a line that a digest puts under a belief. Such a line has no id of its own."""
    return f"{_DETAIL}{belief}:{crc32(text.encode())}"


def keys_of_digest(digest: str) -> list[str]:
    """Return the keys of the beliefs that a digest lists, of the lines under them, and of its handoffs."""
    keys = []
    for belief, details in re.findall(r"\[(p-\w+), [^\[\n]*\]\n((?:  - .*\n)*)", digest):
        lines = details.split("\n")[:-1]
        keys += [in_digest(belief), *(detail_key(belief, line.removeprefix("  - ")) for line in lines)]
    sessions = re.findall(r"\[session ([\w-]+), [^\[\n]*\]\n", digest)
    return [*keys, *(_HANDOFF + session for session in sessions)]


def detailed_among(keys: Iterable[str]) -> list[str]:
    """Return the beliefs that had lines under them."""
    return sorted({key.split(":")[1] for key in keys if key.startswith(_DETAIL)})


def items_among(keys: Iterable[str]) -> list[str]:
    """Return the beliefs and passages that these keys say were told."""
    parts = (key.rpartition(":") for key in keys if not key.startswith((passed_over(""), _HANDOFF)))
    return list(dict.fromkeys(item for _, _, item in parts if item.startswith(("p-", "t-"))))


def sessions_among(keys: Iterable[str]) -> list[str]:
    return [key.removeprefix(_HANDOFF) for key in keys if key.startswith(_HANDOFF)]
