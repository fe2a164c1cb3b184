"""One-line notices for the user. Any process can leave one, and the next hook that can show it does, once."""

import os
from contextlib import suppress
from zlib import crc32

from particles_mcp.host.files.basics import modified_at, names_in, read_or_empty, write_atomically
from particles_mcp.host.state.home import Home

_UNTOLD, _STANDING = ".untold", ".standing"
_MAX_CHARS = 500
_KEY_CHARS = 8


def leave(home: Home, key: str, text: str, cause: str = "", project: str = "") -> None:
    """Leave a notice, in place of any untold one under `key`. With a `project`, it is told only there.

    One with a `cause` stands until it is withdrawn, and is not told again for that cause meanwhile.
    """
    line, path, cause = one_line(text), _path(home, key), one_line(cause)
    stood = read_or_empty(path + _STANDING)
    if not cause or stood.partition("\n")[0] != cause:
        write_atomically(path + _untold_in(project), line.encode())
    if cause and stood != f"{cause}\n{line}":
        write_atomically(path + _STANDING, f"{cause}\n{line}".encode())


def standing(home: Home, key: str) -> str:
    """Return the notice whose cause still holds, told or not, or ""."""
    return read_or_empty(_path(home, key) + _STANDING).partition("\n")[2]


def is_known(home: Home, cause: str) -> bool:
    """Whether a notice stands for this cause, under any key."""
    texts = (read_or_empty(home.path("notices", name)) for name in names_in(home.path("notices"), _STANDING))
    return any(text.partition("\n")[0] == cause for text in texts)


def withdraw(home: Home, key: str) -> None:
    for name in names_in(home.path("notices"), ""):
        if name.startswith(_short(key)) and name.endswith((_UNTOLD, _STANDING)):
            with suppress(FileNotFoundError):
                os.unlink(home.path("notices", name))


def take(home: Home, project: str) -> list[str]:
    """Take the notices that wait, oldest first. Of hooks that run at once, only one gets any of them."""
    paths = (
        home.path("notices", name)
        for name in names_in(home.path("notices"), _UNTOLD)
        if name[_KEY_CHARS:] in (_UNTOLD, _untold_in(project))
    )
    lines = []
    for path in sorted(paths, key=modified_at):
        with suppress(OSError):
            os.rename(path, taken := f"{path}.{os.getpid()}")
            lines.append(read_or_empty(taken))
            os.unlink(taken)
    return list(dict.fromkeys(lines))


def one_line(text: str) -> str:
    """Make text safe to show on a terminal, since it may quote others' words."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())[:_MAX_CHARS]


def _untold_in(project: str) -> str:
    return f"-{_short(project)}{_UNTOLD}" if project else _UNTOLD


def _path(home: Home, key: str) -> str:
    return home.path("notices", _short(key))


def _short(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):0{_KEY_CHARS}x}"
