"""Whether a command that passed is one that had failed, run in another way."""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile

from particles_mcp.domain.activity import outcomes
from particles_mcp.domain.activity.command_scope import added_options, settings_of
from particles_mcp.domain.activity.commands import Run, runs_in
from particles_mcp.domain.activity.programs import FORMATTERS, VALUED, identify
from particles_mcp.domain.core.timeline import TimelineEntry

# A check that passes with one of these was told to look away, or to mend what it found.
_EVADES = r"(?i)skip|ignore|disable|fix|write|update|passwith|exit-zero|^-u$|^--no-"
_NO_PREPARATION = r"fmt|format|--fix|\bkill \S*\d"


def other_way(failure: TimelineEntry, passed: TimelineEntry, calls: Mapping[str, str]) -> str:
    """Return the line that did the failed command's job in another way, or "" if `passed` is none."""
    lines = f"{failure.command} {passed.command}"
    # What git refuses depends on the moment, and a line that was cut short cannot be compared.
    if not failure.errors or "…" in lines or "||" in lines or re.search(r"(?:^|&& )(?:git|gh) ", lines):
        return ""
    if _drops_what_was_refused(failure, passed.command):
        return passed.command
    before, after = ([run for run in runs_in(each.command) if run.role] for each in (failure, passed))
    if not before or len(after) < len(before):
        return ""
    added = after[: -len(before)]
    changes = [_change(old, new, failure) for old, new in zip(before, after[len(added) :], strict=True)]
    if None in changes or any(run.role != "setup" or not prepares(" ".join(run.words)) for run in added):
        return ""
    had, has = (_shell_setup(calls.get(each.call, "")) for each in (failure, passed))
    is_other = added or any(changes) or set(has) - set(had)
    return " && ".join([*has, passed.command]) if is_other else ""


def lacks_its_program(failure: TimelineEntry) -> bool:
    """Whether the shell could not find a program that the command starts."""
    missing = r"not found: (\S+)$|(\S+): (?:command )?not found$|'(\S+)' is not recognized"
    names = {
        name for error in failure.errors for found in re.findall(missing, error) for name in found if name
    }
    return bool(names) and any(word in names for word in failure.command.split())


def prepares(setup: str) -> bool:
    """Whether a setup changes the environment. A formatter only edits, and a process id is good once."""
    return not (re.search(_NO_PREPARATION, setup) or FORMATTERS.intersection(setup.split()))


def packages_added_by(setup: str) -> list[str]:
    """Return the words of the packages that an install names. One that follows a manifest names none."""
    programs = (identify(list(run.words)) for run in runs_in(setup))
    packages = [
        re.sub(r"(?<=\w)[@=<>~\[].*", "", argument).lower()
        for program in programs
        if program.names and program.names[0].endswith((" install", " add"))
        for option, argument in pairwise(("", *program.arguments))
        if option not in (*VALUED, "-r") and not argument.startswith(("-", "."))
    ]
    return [word for package in packages for word in re.findall(r"[a-z]{3,}", package) or [package]]


def _drops_what_was_refused(failure: TimelineEntry, passed: str) -> bool:
    """Whether the line only lacks a wrapper or an option, which the error was about."""
    before, after = failure.command.split(), passed.split()
    named = set(re.findall(r"[\w-]+", failure.errors[0]))
    if before[1:] == after:
        return bool(named.intersection(before[:2])) and not outcomes.blames_code(failure.errors[0])
    refused = [word for word in before if word.startswith("--") and word.partition("=")[0] in named]
    return bool(refused) and after == [word for word in before if word not in refused]


def _change(old: Run, new: Run, failure: TimelineEntry) -> bool | None:
    """Whether a program is run in another way. None if it no longer does the same job."""
    before, after = identify(list(old.words)), identify(list(new.words))
    is_launched_otherwise = _launcher(old) != _launcher(new)
    if is_launched_otherwise and lacks_its_program(failure):
        is_swapped = len(old.words) > 1 and old.words[1:] == new.words[1:]
        return True if old.name == new.name or is_swapped else None
    if (options := added_options(before, after)) is None or (options and old.role == "other"):
        return None
    settings = settings_of(after) - settings_of(before)
    if old.role == "check" and any(re.search(_EVADES, word.partition("=")[0]) for word in options | settings):
        return None
    return bool(options or settings or is_launched_otherwise or new.folder not in ("", old.folder))


def _launcher(run: Run) -> list[str]:
    """Return the words that start a program: its runner, its interpreter and its path."""
    return [word for word in run.words if word not in run.arguments and "=" not in word and word != "env"]


def _shell_setup(call: str) -> list[str]:
    """Return the steps that a command's name leaves out, such as activating a virtual environment."""
    runs = takewhile(lambda run: not run.role, runs_in(call.partition(" - ")[2].removesuffix("]")))
    return [
        " ".join(run.words)
        for run in runs
        if run.name in ("source", ".") or "activate" in run.words or "export PATH=" in " ".join(run.words)
    ]
