"""Print the lessons and playbooks that real sessions would be told, for a reader to judge.

    python benchmarks/lessons.py FOLDER...

Each folder holds one project's Claude Code transcripts. They are learnt from in order, in process.

The published figures are from public sessions on repositories' `entire/checkpoints/v1` branches. A lesson is
judged from its text and, in doubt, the commands around it.
"""

import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

from particles_mcp.domain.activity import lessons, playbooks, turns
from particles_mcp.domain.core.timeline import TimelineEntry, entry_of
from particles_mcp.formats.plain.jsonl import read_lines
from particles_mcp.formats.transcripts.claude_code import read_transcript


def name_within(root: str, path: str) -> str:
    return path.removeprefix(root) if path.startswith(root) else ""


def sessions_in(folder: Path) -> list[list[TimelineEntry]]:
    """Return each session's prompts, calls and results, oldest first. What a fork repeats counts once."""
    sessions, seen = [], set()
    for file in sorted(folder.rglob("*.jsonl")):
        transcript = read_transcript(read_lines(file.read_text(encoding="utf-8", errors="replace")))
        name = partial(name_within, f"{transcript.cwd}/")
        named = (turns.with_files(turn, name) for turn in transcript.turns)
        entries = [entry_of(turn, file.stem, 0, 0)._replace(text=turn.text) for turn in named]
        sessions.append(
            [each for each in entries if each.kind in ("prompt", "call", "result") and each.id not in seen]
        )
        seen |= {each.id for each in entries}
    return sorted(filter(None, sessions), key=lambda entries: entries[0].date)


def report(sessions: list[list[TimelineEntry]]) -> None:
    met: dict[str, set[str]] = defaultdict(set)
    told: set[str] = set()
    sorts: dict[str, str] = {}
    for entries in sessions:
        calls = {entry.call: entry.text for entry in entries if entry.kind == "call"}
        for lesson in lessons.lessons_in([entry for entry in entries if entry.kind == "result"], calls, 0):
            for key in lessons.complaints_in(lesson.runs):
                met[key].add(lesson.failure.session)
            recurs = any(len(met[key]) > 1 and key not in told for key in lessons.quoted_complaint(lesson))
            told.update(lessons.complaints_in(lesson.runs) if recurs or lesson.is_trap else ())
            sort = "trap" if lesson.is_trap else "recurring" if recurs else "at its error"
            sorts[lessons.lesson_draft(lesson).content] = sort
    for content, sort in sorts.items():
        print(f"{sort}: {content}")
    for playbook in playbooks.playbooks_in(entry for entries in sessions for entry in entries):
        print(f"playbook: {playbooks.playbook_text(playbook.commands)}")


if __name__ == "__main__":
    for folder in map(Path, sys.argv[1:]):
        sessions = sessions_in(folder)
        print(f"# {folder.name}: {len(sessions)} sessions")
        report(sessions)
