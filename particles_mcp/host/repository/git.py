"""Asking git about a checkout, without running anything that the repository configures.

Only commands that never compare the working tree with the index are used, since those run its filters.
"""

import os
import subprocess
import tempfile
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import IO, NamedTuple

TIMEOUT_SECONDS = 20
MAX_COMMITS = 10_000

_GIT = ("git", "--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "log.showSignature=false")
_CHANGES = ("--raw", "-z", "--no-abbrev", "-l1000", "--no-ext-diff", "--no-textconv", "--no-color")
# A partial clone would fetch what it lacks, through a transport that its config names.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_TERMINAL_PROMPT": "0"}


class Change(NamedTuple):
    """One file in one commit. The paths differ for a rename. A blob is empty where there is no file."""

    old: str
    new: str
    before: str
    after: str
    date: float


class History(NamedTuple):
    """Changes, newest first. `reach` is the date at which reading stopped short, or 0 if it did not."""

    changes: list[Change]
    reach: float


def head_of(root: str) -> str:
    """The current commit, or nothing before the first. Raises OSError unless `root` is a checkout."""
    answer = output(root, "rev-parse", "--show-toplevel", "--verify", "-q", "HEAD", fine=(0, 1))
    top, _, head = os.fsdecode(answer).partition("\n")
    if not top or not os.path.samefile(top, root):
        raise OSError(f"{root} is not the top of a checkout.")
    return head.strip()


def listed_files(root: str) -> dict[str, str]:
    """Each file that is not ignored, with git's tag: `?` if untracked, `S` if outside a sparse checkout."""
    entries = _fields(output(root, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"))
    return {entry[2:].rstrip("/"): entry[0] for entry in entries}


def ignored(root: str, paths: Iterable[str], *, unless_tracked: bool = False) -> set[str]:
    # The leading dot keeps a name that starts with a colon from being read as a pathspec's magic.
    stdin = b"".join(os.fsencode(f"./{path}\0") for path in paths)
    options = ("-z", "--stdin") if unless_tracked else ("-z", "--stdin", "--no-index")
    answer = output(root, "check-ignore", *options, stdin=stdin, fine=(0, 1))
    return {path.removeprefix("./") for path in _fields(answer)}


def kept_out(root: str, files: Iterable[str]) -> set[str]:
    """Those of these absolute paths that no commit would take in. None, if git cannot say."""
    names = {os.path.relpath(file, root): file for file in files}
    try:
        return {names[name] for name in ignored(root, names, unless_tracked=True)}
    except OSError:
        return set()


def is_untracked(root: str, file: str) -> bool:
    """Whether git is sure that it tracks neither the file, in any letter case, nor a submodule around it."""
    name = os.path.relpath(file, root).casefold()
    try:
        tracked = _fields(output(root, "ls-files", "-z", "--cached"))
    except OSError:
        return False
    return not any(f"{name}/".startswith(f"{path.casefold()}/") for path in tracked)


def is_tracked(root: str, file: str) -> bool:
    """Whether git is sure that it tracks the file."""
    try:
        return bool(output(root, "ls-files", "-z", "--", f":(literal){os.path.relpath(file, root)}"))
    except OSError:
        return False


def user_name(root: str) -> str:
    """Who commits here. Empty if git has not been told, or is not installed."""
    try:
        configured = output(root, "config", "user.name", fine=None).decode(errors="replace")
    except OSError:
        configured = ""
    return configured.strip() or os.environ.get("GIT_AUTHOR_NAME", "")


def staged(root: str) -> list[Change]:
    return _parsed(output(root, "diff-index", "--cached", *_CHANGES, "-M", "HEAD", "--", fine=None))[0]


def history(root: str, head: str, since: str) -> History:
    """Read the branch back to the commit `since`, as far as time and the clone allow.

    A merge counts as one change, so the commits form a line, and each has a later date than the one before.
    """
    commits = f"{head}\n^{since}\n" if since else f"{head}\n"
    log = ["log", f"--max-count={MAX_COMMITS}", "--first-parent", "-m", "--root", "--ignore-missing"]
    log += ["--decorate=full", "--format=%ct, %D", "--stdin", *_CHANGES]
    # To find a rename with edits takes time, and old versions of files, which a partial clone lacks.
    for renames in ("-M", "-M100%"):
        with _running(root, (*log, renames), commits.encode()) as (process, printed):
            changes, headers = _parsed(printed.read())
            if ended := process.wait() == 0:
                break
    oldest = headers[-1] if headers else ["inf"]
    is_whole = ended and len(headers) < MAX_COMMITS and "grafted" not in oldest
    return History(changes, 0 if is_whole else float(oldest[0] or 0) + 1)


def recent_commits(root: str) -> list[list[str]]:
    """Return the hash, the refs and the subject of each of HEAD's last commits. None if git cannot say."""
    log = ("log", "-z", "--max-count=1000", "--no-color", "--decorate=full", "--format=%H%x09%D%x09%s")
    try:
        return [line.split("\t", 2) for line in _fields(output(root, *log, "HEAD", "--"))]
    except OSError:
        return []


def blobs(root: str, ids: Collection[str], largest: int, total: int) -> Iterator[tuple[str, bytes]]:
    """Yield each blob's id and content until `total` bytes have gone by. One above `largest` is empty."""
    if not ids:
        return
    with _running(root, ("cat-file", "--batch"), "\n".join([*ids, ""]).encode()) as (_, output):
        while header := output.readline().split():
            if len(header) != 3:
                continue
            size = int(header[2])
            if (total := total - size) < 0:
                return
            data = output.read(size + 1)
            if len(data) > size:
                yield header[0].decode(), data[:size] if size <= largest else b""


def environment() -> dict[str, str]:
    """Return the environment without git's variables, which in a git hook name another repository."""
    return {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}


def _parsed(raw: bytes) -> tuple[list[Change], list[list[str]]]:
    """Return the changes in git's raw output, and the date and the refs of each commit."""
    headers: list[list[str]] = []
    entries = []
    fields = iter(_fields(raw))
    for field in fields:
        if not field.lstrip().startswith(":"):
            headers.append(field.split(", "))
            continue
        *_, before, after, status = field.split()
        old = next(fields, "")
        if new := next(fields, "") if status.startswith("R") else old:
            entries.append((old, new, before.strip("0") and before, after.strip("0") and after, len(headers)))
    # Several commits may share a second, and a clock may have been wrong.
    given = (float(header[0] or 0) for header in reversed(headers))
    dates = [*accumulate(given, lambda last, date: max(date, last + 0.001)), 0][::-1]
    return [Change(*entry[:4], dates[entry[4]]) for entry in entries], headers


def _fields(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def output(root: str, *arguments: str, stdin: bytes = b"", fine: tuple[int, ...] | None = (0,)) -> bytes:
    """Run git and return its output. Raises OSError unless the exit code is `fine`, or that is None."""
    with _running(root, arguments, stdin) as (process, output):
        printed = output.read()
        if fine and process.wait() not in fine:
            raise OSError(f"git {arguments[0]} failed in {root}.")
        return printed


@contextmanager
def _running(
    root: str, arguments: tuple[str, ...], stdin: bytes
) -> Iterator[tuple["subprocess.Popen[bytes]", IO[bytes]]]:
    # A pipe for the input could fill while git waits for us to read its output.
    with tempfile.TemporaryFile() as given:
        given.write(stdin)
        given.seek(0)
        with subprocess.Popen(
            (*_GIT, "-C", root, *arguments),
            env=environment() | _OFFLINE,
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            assert process.stdout
            timer = threading.Timer(TIMEOUT_SECONDS, process.kill)
            timer.start()
            try:
                yield process, process.stdout
            finally:
                timer.cancel()
                process.kill()
