"""Playbooks: runs of passing commands that recur from session to session."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from particles_mcp.domain.commands import read_command
from particles_mcp.domain.entries import Entry
from particles_mcp.domain.evidence import Draft, labels_of
from particles_mcp.domain.lessons import observed
from particles_mcp.domain.phrases import code

_LONGEST = 8
_SESSIONS_FOR_A_PAIR, _SESSIONS = 3, 2
_DIFFERENT_EACH_TIME = ("git add", "git commit", "git tag", "gh pr")

Commands = tuple[str, ...]


class Playbook(NamedTuple):
    commands: Commands
    last_seen: Entry


def playbooks_in(entries: Iterable[Entry]) -> list[Playbook]:
    """The longest sequences that recur. `entries` are one project's prompts and results, oldest first."""
    seen: dict[Commands, dict[str, Entry]] = defaultdict(dict)
    for run in _runs(entries):
        for part in parts_of(tuple(run)):
            seen[part][run[part[-1]].session] = run[part[-1]]
    recurring = {
        commands
        for commands, sessions in seen.items()
        if len(sessions) >= (_SESSIONS_FOR_A_PAIR if len(commands) == 2 else _SESSIONS)
        # Every project commits and pushes in the same way.
        and not all(command.startswith(("git ", "gh ")) for command in commands)
    }
    inside_others = {part for commands in recurring for part in parts_of(commands) if part != commands}
    return [
        Playbook(commands, max(seen[commands].values(), key=lambda entry: entry.date))
        for commands in sorted(recurring - inside_others)
    ]


def parts_of(commands: Commands) -> Iterator[Commands]:
    for start in range(len(commands)):
        for end in range(start + 2, min(start + _LONGEST, len(commands)) + 1):
            yield commands[start:end]


def playbook_text(commands: Sequence[str]) -> str:
    return f"A routine that has worked here: {', then '.join(map(code, commands))}."


def playbook_draft(playbook: Playbook) -> Draft:
    programs = (program for command in playbook.commands for program in read_command(command).programs)
    labels = labels_of("subject", programs)
    return observed("playbook", playbook_text(playbook.commands), playbook.last_seen, labels)


def _runs(entries: Iterable[Entry]) -> Iterator[dict[str, Entry]]:
    """Commands that one agent ran in a row, with no prompt, edit or failure between them."""
    runs: dict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        runner = entry.session, entry.agent
        if entry.kind == "prompt" or entry.files or (entry.command and entry.outcome != "passed"):
            yield runs.pop(runner, {})
        if entry.command and entry.outcome == "passed":
            runs[runner].setdefault(_without_particulars(entry.command), entry)
    yield from runs.values()


def _without_particulars(command: str) -> str:
    if command.startswith(_DIFFERENT_EACH_TIME):
        return " && ".join(read_command(command).programs) or command
    return command
