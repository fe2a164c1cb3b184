"""A session's work, from its timeline: what was asked, what changed, and which replies sum it up."""

from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core.timeline import TimelineEntry
from particles_mcp.domain.text.phrases import code, listing

_MAX_COMMAND_CHARS = 80
_TELLING_WORDS = 8
_FADING = 0.75
"""How much a round of work counts, against the same work one round later."""


class Round(NamedTuple):
    """A prompt, and all that followed before the next."""

    prompt: TimelineEntry | None
    results: list[TimelineEntry]
    reply: TimelineEntry | None
    """The assistant's closing words. None if it was cut off in the middle of its work."""

    @property
    def ask(self) -> str:
        return self.prompt.text if self.prompt else ""

    @property
    def edits(self) -> int:
        return sum(bool(result.files) for result in self.results)

    @property
    def is_chore(self) -> bool:
        """Whether it changed no file, and committed, pushed or opened a pull request."""
        return not self.edits and any(
            {"git", "gh"}.intersection(result.command.split()[:2]) for result in self.results
        )


def rounds_of(entries: Sequence[TimelineEntry]) -> list[Round]:
    """Group a session's prompts, results and replies, which are oldest first."""
    rounds = [Round(None, [], None)]
    for entry in entries:
        if entry.kind == "prompt":
            rounds.append(Round(entry, [], None))
        elif entry.kind == "result":
            rounds[-1].results.append(entry)
        if not entry.agent:
            rounds[-1] = rounds[-1]._replace(reply=entry if entry.kind == "reply" else None)
    return rounds


def main_round(rounds: Sequence[Round]) -> Round | None:
    """Return the round that says best what a session achieved: the most edits, and the later the better."""
    if edited := [done for done in rounds if done.edits]:
        edited = [done for done in edited if done.reply] or edited
        return max(enumerate(edited), key=lambda pair: pair[1].edits * _FADING ** (len(edited) - pair[0]))[1]
    tasks = [done for done in rounds if done.ask or done.results]
    tasks = [done for done in tasks if not done.is_chore] or tasks
    return max(reversed(tasks), key=lambda done: (bool(done.reply), bool(done.results)), default=None)


def caption_of(first_ask: str, rounds: Sequence[Round], *, in_full: bool = False) -> str:
    """Sum up a session in one line, `in_full` with what led to its edits. Empty if it did nothing."""
    main, results = main_round(rounds), [result for done in rounds for result in done.results]
    parts = []
    # What leads to edits is often no more than "fix it", and the files say more.
    is_telling = main and (not main.edits or (in_full and len(main.ask.split()) >= _TELLING_WORDS))
    if asks := dict.fromkeys(filter(None, [first_ask, main.ask if main and is_telling else ""])):
        parts.append("asked " + ", then ".join(f'"{ask}"' for ask in asks))
    if files := list(dict.fromkeys(file for result in reversed(results) for file in result.files)):
        parts.append(f"changed {listing(files, 3)}")
    line = "; ".join(filter(None, [*parts, _last_check(results)]))
    return line and f"{line[0].upper()}{line[1:]}."


def _last_check(results: Sequence[TimelineEntry]) -> str:
    """Say how the last check ended, if no edit followed. One that never passed may have failed all along."""
    for result in reversed(results):
        if result.role == "check" and len(result.command) <= _MAX_COMMAND_CHARS:
            if result.outcome == "passed":
                return f"{code(result.command)} passed"
            runs = [run.outcome for run in results if run.command == result.command]
            is_broken = (runs[0], result.outcome) == ("passed", "failed")
            return f"{code(result.command)} passed at first, and failed in the end" if is_broken else ""
        if result.files:
            break
    return ""
