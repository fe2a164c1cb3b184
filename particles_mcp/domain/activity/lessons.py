"""What a session teaches where a command failed and then passed.

Every lesson is told when its error comes again. Only a trap is volunteered before that: one that took a
setup or another way to run the command, or that several sessions have met.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain.activity import outcomes, reruns
from particles_mcp.domain.activity.commands import read_command, same_check
from particles_mcp.domain.activity.signatures import TRAP, error_keys, signature
from particles_mcp.domain.core.evidence import Draft, Evidence, Label, branch_labels, labels_of
from particles_mcp.domain.core.ids import belief_id
from particles_mcp.domain.core.timeline import TimelineEntry
from particles_mcp.domain.core.vocabulary import OBSERVED_BY, Instant, Kind
from particles_mcp.domain.text.phrases import code, listing

REACH = 200
"""A pass that comes more results than this after a failure says little about what fixed it."""
_RERUN_REACH = 12
_MAX_FILES = 20
_LEAST_WORDS = 4
_CONFIDENCE = 0.9
_TEST_FILE = r"(?<![a-z])(?:[Tt]est|[Ss]pec)s?(?![a-z])|[a-z]Tests?\.\w+$"
_VARIABLES = r"(?:^|/)\.env"
_CONFIGURATION = rf"{_VARIABLES}|(?:\.(?:toml|ya?ml|json|ini|cfg|conf|txt)|file)$"
_IN_THE_BACKGROUND = r"[^&]&(?: …)?\]$"
_NO_SERVER = r"(?i)connection (?:failed|refused)|connect to"
_MOVES_THE_TREE = r"\bgit (?:checkout|switch|stash|pull|merge|rebase|reset|revert|cherry-pick)\b"


class Lesson(NamedTuple):
    runs: list[TimelineEntry]
    """Every failure of the command until it passed."""
    files: Sequence[str] = ()
    setups: Sequence[str] = ()
    """Commands such as installs, which can fix a failure with no edit."""
    rerun: str = ""
    """The other way to run it, which passed."""
    is_trap: bool = False

    @property
    def failure(self) -> TimelineEntry:
        return self.runs[0]


class Validation(NamedTuple):
    file: str
    check: TimelineEntry


def lessons_in(
    results: Sequence[TimelineEntry], calls: Mapping[str, str], since: Instant
) -> Iterator[Lesson]:
    """Yield the lessons that end from `since` on.

    `results` are one session's, oldest first, and `calls` has the text of each of their calls.
    """
    failing: dict[str, list[int]] = {}
    taught: dict[str, int] = {}
    for now, result in enumerate(results):
        failing = {command: runs for command, runs in failing.items() if now - runs[0] <= REACH}
        if result.command and result.outcome == "failed":
            failing.setdefault(result.command, []).append(now)
        for command, places in list(failing.items()) if _is_a_pass(result, calls) else ():
            runs, between = [results[at] for at in places], results[places[-1] + 1 : now]
            rerun = reruns.other_way(runs[-1], result, calls)
            lesson: Lesson | None
            if rerun and _is_all_that_changed(runs[-1], between, result):
                lesson = Lesson(runs[-1:], rerun=rerun, is_trap=True)
            elif rerun and any(each.command == result.command for each in between):
                # The other way met an error of its own, and the edits since were for that one.
                lesson = None
            elif _is_fixed(runs[-1], result.command):
                lesson = _fix(runs, results[places[0] : now], between, result, rerun)
            else:
                continue
            del failing[command]
            # One error is often seen in a whole suite and again in a single test, and fixed once.
            if lesson and taught.get(error := next(iter(lesson.failure.errors), command), -1) < places[0]:
                taught[error] = now
                yield from [lesson] if result.date >= since else []


def _is_a_pass(result: TimelineEntry, calls: Mapping[str, str]) -> bool:
    """Whether a command passed. A line that ends in `&` does so whatever becomes of it."""
    is_left_running = re.search(_IN_THE_BACKGROUND, calls.get(result.call, ""))
    return bool(result.command) and result.outcome == "passed" and not is_left_running


def _is_all_that_changed(
    failure: TimelineEntry, between: Sequence[TimelineEntry], passed: TimelineEntry
) -> bool:
    """Whether nothing but the way to run it can explain a pass. No edit brings a missing program."""
    had_passed = (set(each.command.split()) for each in between if each.command and each.outcome == "passed")
    if _setups(between) or any(words < set(passed.command.split()) for words in had_passed):
        return False
    if reruns.lacks_its_program(failure):
        return True
    return len(between) <= _RERUN_REACH and not any(
        each.files or (each.role == "other" and each.outcome == "passed") for each in between
    )


def _fix(
    runs: list[TimelineEntry],
    since_first: Sequence[TimelineEntry],
    since_last: Sequence[TimelineEntry],
    passed: TimelineEntry,
    rerun: str,
) -> Lesson | None:
    """Return what was done between a failure and its pass, if that can be what fixed it."""
    last = runs[-1]
    # Only a few are named, so those of the try that passed come first.
    files = list(dict.fromkeys(file for each in (*since_last, *since_first) for file in each.files))
    is_edited, setups = any(each.files for each in since_last), _remedies(last, since_last)
    if any(re.search(_MOVES_THE_TREE, each.command) for each in (last, *since_last)):
        return None
    error = next(iter(last.errors), "")
    is_system, is_named = outcomes.blames_system(error), _names_one_of(error, files)
    if setups and error and (not is_edited or (is_system and not is_named)):
        # Building one package can be what another was waiting for.
        built = (each.command for each in since_last if each.outcome == "passed" and each.role == "check")
        setups += [command for command in dict.fromkeys(built) if "build" in command]
        return Lesson(runs[-1:], setups=setups, rerun=rerun, is_trap=True)
    if not is_edited or reruns.lacks_its_program(last) or _may_skip(runs, files, passed):
        return None
    if error and all(re.search(_CONFIGURATION if is_system else _VARIABLES, file) for file in files):
        return Lesson(runs, files, _setups(since_first), is_trap=True)
    was_mended = any(re.search(r"\bfix\b", each.command) and each.role == "check" for each in since_last)
    if was_mended or not (is_named or _may_lie_elsewhere(runs)):
        return None
    # An error that is not the code's is quoted only with the setups that can have ended it.
    of_the_code = [run for run in runs if run is last or _is_of_the_code(run)]
    setups = _setups(since_first) if not all(map(_is_of_the_code, runs)) else []
    return Lesson(runs if setups else of_the_code, files, setups)


def _is_of_the_code(failure: TimelineEntry) -> bool:
    return any(map(outcomes.blames_code, failure.errors)) and not outcomes.blames_system(failure.errors[0])


def _names_one_of(error: str, files: Sequence[str]) -> bool:
    return any(file.rpartition("/")[2] in error for file in files)


def _may_lie_elsewhere(runs: Sequence[TimelineEntry]) -> bool:
    """Whether an edit can have fixed an error that does not name the edited file.

    A linter's complaint is fixed where it points, and no edit to the code satisfies git or starts a server.
    """
    last = runs[-1]
    if not any(map(outcomes.blames_code, last.errors)) or re.search(r"(?:^|&& )(?:git|gh) ", last.command):
        return False
    is_placed = outcomes.message_of(last.errors[0]) != last.errors[0]
    return not re.search(_NO_SERVER, last.errors[0]) and (_ran_tests(runs) or not is_placed)


def _ran_tests(runs: Sequence[TimelineEntry]) -> bool:
    return "test" in " ".join(read_command(runs[0].command).programs) or any(
        outcomes.weigh(error) == outcomes.TEST for run in runs for error in run.errors
    )


def _setups(results: Sequence[TimelineEntry]) -> list[str]:
    passed = (each.command for each in results if each.role == "setup" and each.outcome == "passed")
    return list(dict.fromkeys(filter(reruns.prepares, passed)))


def _remedies(failure: TimelineEntry, results: Sequence[TimelineEntry]) -> list[str]:
    """Return the setups that can have ended a failure.

    Adding a package explains an error that names it or, where none is named, one of something missing.
    """
    setups, errors = _setups(results), " ".join(failure.errors).lower()
    added = {setup: words for setup in setups if (words := reruns.packages_added_by(setup))}
    named = [setup for setup, words in added.items() if any(word in errors for word in words)]
    is_missing = outcomes.blames_system(errors) and not re.search(_NO_SERVER, errors)
    return [setup for setup in setups if setup not in added or setup in named or (is_missing and not named)]


def _may_skip(runs: Sequence[TimelineEntry], files: Sequence[str], passed: TimelineEntry) -> bool:
    """Whether only tests were changed, and the pass does not show that they all still run."""
    summary = passed.text.partition("\n")[2]
    all_ran = re.search(r"\d pass", summary) and not re.search(r"[1-9]\d* (?:skip|xfail|ignor|pend)", summary)
    return not all_ran and all(re.search(_TEST_FILE, file) for file in files) and _ran_tests(runs)


def _is_fixed(failure: TimelineEntry, passed: str) -> bool:
    """Whether `passed` proves the failure fixed: it is the same, wider, or runs what the error names."""
    if same_check(failure.command, passed):
        return True
    if not same_check(passed, failure.command):
        return False
    errors = " ".join(failure.errors)
    narrowed = [word.strip("'\"") for word in passed.split() if word not in failure.command.split()]
    if targets := [word for word in narrowed if not word.startswith("-")]:
        return all(target in errors for target in targets)
    # One link of a chain, such as `ruff check && pytest`.
    programs = read_command(passed).programs
    return any(program in errors or ("test" in program and "FAIL" in errors) for program in programs)


def validations_in(results: Sequence[TimelineEntry]) -> Iterator[Validation]:
    """Each check that passed, with each file in the run of edits before it. What has failed is a check."""
    edited: dict[str, None] = {}
    failed = set()
    checked = False
    for result in results:
        if result.files:
            edited, checked = ({} if checked else edited) | dict.fromkeys(result.files), False
        if result.outcome == "failed" and result.role == "other" and not result.command.startswith("git "):
            failed.add(result.command)
        elif result.outcome == "passed" and (result.role == "check" or result.command in failed):
            checked = True
            yield from (Validation(file, result) for file in list(edited)[-_MAX_FILES:])


def lesson_draft(lesson: Lesson) -> Draft:
    failure, files = lesson.failure, lesson.files
    error = next(iter(failure.errors), "")
    remedies = [f"changing {listing(files, 4)}"] if files else []
    remedies += [f"running {listing(lesson.setups[-3:], 3)}"] if lesson.setups else []
    quoted: dict[str, str] = {}
    for run in (run for run in (failure, lesson.runs[-1]) if run.errors):
        quoted.setdefault(signature(run.errors[0]) or run.errors[0], _quoted(run.errors))
    how = ", then".join(f" with {quote}" for quote in quoted.values())
    passed = f" as {code(lesson.rerun)}" if lesson.rerun else ""
    passed += f" after {' and '.join(remedies)}" if remedies else ""
    content = f"{code(failure.command)} failed{how}. It passed{passed}."

    programs = read_command(failure.command).programs
    labels = list(labels_of("subject", [*files[:_MAX_FILES], *programs]))
    labels += labels_of("tag", [TRAP] if lesson.is_trap else [])
    labels += [Label("command", program, failure.command) for program in programs]
    keys = [key for run in lesson.runs for key in error_keys(run.errors, run.command)]
    labels += [Label("error", key, "") for key in dict.fromkeys(keys + complaints_in(lesson.runs))]
    draft = observed("lesson", content, failure, labels)
    return draft._replace(evidence=draft.evidence._replace(quote=error or content, passage=failure.passage))


def complaints_in(runs: Sequence[TimelineEntry]) -> list[str]:
    """Return the keys by which these errors are known in any file. A short message could be any slip."""
    keys = (signature(outcomes.message_of(error)) for run in runs for error in run.errors)
    return [key for key in keys if sum(not word.isdigit() for word in key.split()) >= _LEAST_WORDS]


def quoted_complaint(lesson: Lesson) -> list[str]:
    """Return the key of the error that the lesson leads with, which makes it a trap if others have met it."""
    return complaints_in([lesson.failure._replace(errors=lesson.failure.errors[:1])])


def _quoted(errors: Sequence[str]) -> str:
    """The key line and, if that could be any error, the first one that says which test it was."""
    telling = next(filter(signature, errors), errors[0])
    lines = [telling] if errors[0] in telling else [errors[0], telling]
    return " and ".join(f'"{line}"' for line in lines)


def observed(kind: Kind, content: str, seen_in: TimelineEntry, labels: Sequence[Label]) -> Draft:
    """A belief that nobody stated, drawn from what the tools did."""
    evidence = Evidence(
        belief_id(content),
        seen_in.source,
        "",
        seen_in.line,
        seen_in.date,
        "inferred",
        OBSERVED_BY,
        kind,
        _CONFIDENCE,
        quote=content,
        session=seen_in.session,
    )
    return Draft(content, evidence, (*labels, *branch_labels(seen_in.branch)))
