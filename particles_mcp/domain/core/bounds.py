"""Where, within its project, something holds: at some paths, for some task, or as far as one branch goes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

TRUNKS = ("main", "master")
"""What is said on these is the whole project's."""
_PATHS_CHARS = 70


class Bounds(NamedTuple):
    paths: tuple[str, ...] = ()
    """Patterns, as in `.gitignore`, for the files that it is about."""
    task: str = ""
    """What it is for, if its rule file is to be read only on request."""
    branch: str = ""
    """The branch that it was said on."""

    @property
    def notes(self) -> list[str]:
        named = max(1, sum(size <= _PATHS_CHARS for size in accumulate(map(len, self.paths))))
        more = f" and {len(self.paths) - named} more" if self.paths[named:] else ""
        paths = " ".join(self.paths[:named]) + more
        parts = (("only for", paths), ("only for:", self.task), ("from branch", self.branch))
        return [f"{words} {name}" for words, name in parts if name]


UNBOUNDED = Bounds()


def widest(each: Sequence[Bounds]) -> Bounds:
    """Return the bounds of something that was stated several times: it holds wherever any of them does."""
    if not each or UNBOUNDED in each:
        return UNBOUNDED
    if branch := max(bounds.branch for bounds in each):
        return Bounds(branch=branch)
    paths = tuple(sorted({path for bounds in each for path in bounds.paths}))
    return each[0] if len(each) == 1 else Bounds(paths, max(bounds.task for bounds in each))


def are_apart(first: Bounds, second: Bounds) -> bool:
    """Whether two statements are for different parts of the work, so that they may differ."""
    return (set(first.paths), first.task) != (set(second.paths), second.task)


def is_at(patterns: Iterable[str], files: Sequence[str]) -> bool:
    """Whether one of the files matches the patterns. A pattern that begins with `!` takes files out again."""
    found: set[str] = set()
    for pattern in patterns:
        bare = pattern.removeprefix("!")
        hit = {file for file in files for choice in _choices(bare) if _matches(choice, file)}
        found = found | hit if bare == pattern else found - hit
    return bool(found)


def _choices(pattern: str) -> list[str]:
    """Expand `*.{ts,tsx}`, up to a number of patterns that no honest file reaches."""
    done, waiting = list[str](), [pattern]
    while waiting and len(done) < 100:
        head, closed, tail = (choice := waiting.pop()).partition("}")
        head, opened, inside = head.rpartition("{")
        if opened and closed:
            waiting += [head + word.strip() + tail for word in inside.split(",")]
        else:
            done.append(choice)
    return done


def _matches(pattern: str, file: str) -> bool:
    # Imported here because it loads `re`, and most hooks match nothing.
    from fnmatch import fnmatchcase

    names, parts = file.split("/"), pattern.removeprefix("./").strip("/").split("/")
    # How many of the file's names the parts so far can stand for. A bare name is found at any depth.
    reached = set(range(len(names))) if "/" not in pattern.rstrip("/") else {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached, default=len(names) + 1), len(names) + 1))
        else:
            # Brackets are more often a folder's name, such as `[id]`, than a set of letters.
            here = (at for at in reached if at < len(names))
            reached = {at + 1 for at in here if names[at] == part or fnmatchcase(names[at], part)}
    return bool(reached)


class Checkout(NamedTuple):
    """What a session's own files say of the memory. It is read on the user's machine, even for an engine."""

    untold: Sequence[str] = ()
    """The rule files that it lacks, or that its client loads when they apply: their URIs and their names."""
    settled: Sequence[str] = ()
    """The branches that it is on or has merged."""
    below: Mapping[str, str] = {}
    """In a submodule, its folder as the parent's rule files name it, by their URI."""
    loaded: Mapping[str, int] = {}
    """The rule files that its client has loaded, or loads when they apply: the last line read, by URI."""
