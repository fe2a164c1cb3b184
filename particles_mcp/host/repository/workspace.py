"""Reading a folder's identity from the file system. It never runs git."""

import os
import sys
from collections.abc import Iterator, Sequence

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.files.basics import MAX_FOLDER_DEPTH, ancestors, is_within, read_or_empty

MAX_PATH_CHARS = 4_096
DETACHED = "(detached at "


def identify(directory: str) -> Workspace:
    """The workspace of a session launched in `directory`, which need not exist any more."""
    directory = os.path.realpath(plausible(directory))
    for checkout in ancestors(directory):
        # A home directory that is kept in git does not make one project of all the folders in it.
        if (checkout == directory or not is_no_project(checkout)) and (git := git_directory(checkout)):
            # A linked worktree leads to its main checkout, or to the bare repository that has none.
            shared = git != own_git_directory(checkout)
            root = (git.removesuffix("/.git") if shared else checkout) or "/"
            return Workspace(_text(root), _remote(git, root), _inode(root), _text(checkout) if shared else "")
    return Workspace(_text(directory), folder=_inode(directory))


def plausible(directory: str) -> str:
    """Return the path, unless it is too long or deep. A payload may name any, and resolving is quadratic."""
    if len(directory) > MAX_PATH_CHARS or directory.count("/") > MAX_FOLDER_DEPTH:
        raise InputError(
            f"A project's path may have {MAX_PATH_CHARS:,} characters and {MAX_FOLDER_DEPTH} levels."
        )
    return directory


def git_directory(checkout: str) -> str:
    """The folder that holds the repository's config, or nothing when `checkout` is not the top of one.

    A `.git` in an unpacked archive can point at any repository, so the one that it names must agree.
    """
    own = own_git_directory(checkout)
    if not own or not os.path.isdir(own):
        return ""
    checkout = os.path.realpath(checkout)
    if not (common := _pointer(own, "commondir")):
        return own if is_within(own, checkout) or _may_serve(own, checkout) else ""
    # A worktree that was moved has left nothing at the place that its repository knows.
    marker = _pointer(own, "gitdir")
    is_this_one = not os.path.lexists(marker) or _is_same(os.path.dirname(marker), checkout)
    return common if os.path.dirname(own) == os.path.join(common, "worktrees") and is_this_one else ""


def branch_of(checkout: str) -> str:
    """The branch that is checked out. Empty outside git."""
    head = read_or_empty(os.path.join(git, "HEAD")) if (git := own_git_directory(checkout)) else ""
    if len(commit := head.strip()) in (40, 64) and not commit.strip("0123456789abcdef"):
        return detached_at(commit)
    name = head[:MAX_PATH_CHARS].partition("ref: refs/heads/")[2].strip()
    # A repository that keeps its refs in a reftable has this placeholder.
    return "" if name == ".invalid" else name


def detached_at(commit: str) -> str:
    """Name a detached HEAD as if it were a branch. No real one can have a space in its name."""
    return f"{DETACHED}{commit[:7]})"


def parents_of(workspace: Workspace) -> list[Workspace]:
    """The repositories that have this one as a submodule, nearest first."""
    if not (workspace.folder and (around := repository_around(os.path.dirname(workspace.path)))):
        return []
    listed = (value for _, key, value in _config(around, ".gitmodules") if key == "path")
    if os.path.relpath(workspace.path, around) not in map(os.path.normpath, listed):
        return []
    parent = identify(around)
    return [parent, *parents_of(parent)] if git_directory(around) else []


def is_repository(folder: str) -> bool:
    """Whether it is the top of a checkout, even a damaged one. A home that is kept in git does not count."""
    return os.path.lexists(f"{folder}/.git") and not is_no_project(folder)


def repository_around(directory: str) -> str:
    return next(filter(is_repository, ancestors(os.path.realpath(directory))), "")


def is_inside(workspace: Workspace, path: str) -> bool:
    """Whether `path` really lies among the project's files, and not among git's own."""
    real = os.path.realpath(path)
    return any(
        is_within(real, root) and ".git" not in real.removeprefix(root).lower().split(os.sep)
        for root in (workspace.checkout, workspace.path)
    )


def is_no_project(directory: str) -> bool:
    """Clients that do not know the project start their servers in the home directory or in `/`."""
    return os.path.realpath(directory) in ("/", os.path.realpath(os.path.expanduser("~")))


def name_within(workspace: Workspace, path: str) -> str:
    """A file's name as it is in any checkout of the project. Empty for a file that lies outside."""
    root = workspace.checkout.rstrip("/") + "/"
    if not path.startswith(root) and not (path := os.path.realpath(path)).startswith(root):
        return ""
    # Claude Code gives a subagent a worktree of its own, inside the project.
    _, inside, name = path.removeprefix(root).rpartition(".claude/worktrees/")
    return name.partition("/")[2] if inside else name


def is_among(places: Sequence[str], *directories: str) -> bool:
    """Whether a directory is in one of `places`, which may use `~` and `*`.

    On macOS a folder answers to its name in any letter case, and with its accents composed or not.
    """
    if not places:
        return False
    from fnmatch import fnmatchcase
    from unicodedata import normalize

    def matches(folder: str, pattern: str) -> bool:
        name, wanted = (normalize("NFC", path).casefold() for path in (folder, pattern))
        if name == wanted:
            # Elsewhere, two folders may differ in nothing but that.
            return _is_same(folder, pattern) or not (os.path.exists(folder) and os.path.exists(pattern))
        return fnmatchcase(name, wanted)

    patterns = [
        os.path.realpath(os.path.join(os.path.expanduser("~"), os.path.expanduser(place))) for place in places
    ]
    folders = (folder for directory in directories if directory for folder in ancestors(directory))
    return any(matches(folder, pattern) for folder in folders for pattern in patterns)


def birth_time(path: str) -> str:
    """When the folder was made, or nothing where the system does not record that."""
    if sys.platform != "linux":
        return str(getattr(os.stat(path), "st_birthtime", "")) if os.path.exists(path) else ""
    # Python's stat has no birth time on Linux. The offsets are those of `struct statx`.
    import ctypes
    import struct

    at_cwd, birth_mask = -100, 0x800
    statx, result = getattr(ctypes.CDLL(None), "statx", None), ctypes.create_string_buffer(256)
    if not statx or statx(at_cwd, os.fsencode(path), 0, birth_mask, result):
        return ""
    return "{}.{:09}".format(*struct.unpack_from("qI", result, 80))


def normalise_remote(url: str) -> str:
    """One spelling for a repository's SSH and HTTPS addresses, without credentials or port."""
    scheme, _, rest = url.rpartition("://")
    authority, _, path = rest.partition("/" if scheme else ":")
    host = authority.rpartition("@")[2].partition(":")[0]
    return f"{host}/{path.partition('?')[0].strip('/').removesuffix('.git')}".lower()


def own_git_directory(checkout: str) -> str:
    """The folder that holds this checkout's HEAD. Worktrees each have their own."""
    marker = os.path.join(checkout, ".git")
    if os.path.isdir(marker):
        return os.path.realpath(marker)
    pointer = read_or_empty(marker)[:MAX_PATH_CHARS].partition("gitdir:")[2].strip()
    return _resolved(checkout, pointer)


def _pointer(git: str, name: str) -> str:
    """The place that one of git's files names."""
    return _resolved(git, read_or_empty(os.path.join(git, name))[:MAX_PATH_CHARS].strip())


def _resolved(folder: str, path: str) -> str:
    return os.path.realpath(os.path.join(folder, path)) if path and "\0" not in path else ""


def _may_serve(git: str, checkout: str) -> bool:
    """Whether a git folder elsewhere may be this checkout's.

    A submodule's names its checkout. One that was made with `--separate-git-dir` names none.
    """
    named = next((value for *key, value in _config(git) if key == ["[core]", "worktree"]), "")
    return _is_same(_resolved(git, named), checkout) if named else os.path.basename(git).lower() != ".git"


def _is_same(first: str, second: str) -> bool:
    return first == second or _inode(first) == _inode(second) != ""


def _remote(git: str, root: str) -> str:
    url = _remote_url(git).removeprefix("file://")
    if not url or ":" in url.partition("/")[0]:
        return url and _text(normalise_remote(url))
    return _text(os.path.realpath(os.path.join(root, url)).removesuffix("/.git"))


def _remote_url(git: str) -> str:
    """Return the URL of `origin`, or else of the first remote."""
    urls: dict[str, str] = {}
    for section, key, value in _config(git):
        if section.startswith("[remote ") and key == "url":
            urls.setdefault(section, value)
    return urls.get('[remote "origin"]') or next(iter(urls.values()), "")


def _config(folder: str, name: str = "config") -> Iterator[tuple[str, str, str]]:
    """Yield the section, key and value of each line of git's config."""
    section = ""
    for line in read_or_empty(os.path.join(folder, name)).split("\n"):
        key, _, value = line.strip().partition("=")
        if key.startswith("["):
            section = key
        else:
            yield section, key.strip().lower(), value.strip().strip('"')


def _inode(path: str) -> str:
    try:
        stat = os.stat(path)
    except OSError:
        return ""
    return f"{stat.st_dev}:{stat.st_ino}"


def _text(path: str) -> str:
    """A path that is not valid UTF-8, in a form that a database accepts."""
    return os.fsencode(path).decode(errors="backslashreplace")
