"""One-line notices for the user. Any process can leave one, and the next hook that can show it does, once."""

import os
from contextlib import suppress
from zlib import crc32

from particles_mcp.host.files.basics import modified_at, names_in, read_or_empty, write_atomically
from particles_mcp.host.state.home import Home

_UNTOLD, _STANDING = ".untold", ".standing"
_MAX_CHARS = 500


def leave(home: Home, key: str, text: str, cause: str = "") -> None:
    """Leave a notice, in place of any untold one under `key`.

    One with a `cause` stands until it is withdrawn, and is not told again for that cause meanwhile.
    """
    line, path = _one_line(text), _path(home, key)
    if not cause or read_or_empty(path + _STANDING).partition("\n")[0] != _one_line(cause):
        write_atomically(path + _UNTOLD, line.encode())
    if cause:
        write_atomically(path + _STANDING, f"{_one_line(cause)}\n{line}".encode())


def standing(home: Home, key: str) -> str:
    """Return the notice whose cause still holds, told or not, or ""."""
    return read_or_empty(_path(home, key) + _STANDING).partition("\n")[2]


def withdraw(home: Home, key: str) -> None:
    for suffix in (_UNTOLD, _STANDING):
        with suppress(FileNotFoundError):
            os.unlink(_path(home, key) + suffix)


def untold(home: Home) -> list[str]:
    """Return the files of the notices that wait, oldest first. With none, that is one look at a folder."""
    names = names_in(home.path("notices"), _UNTOLD)
    return sorted((home.path("notices", name) for name in names), key=modified_at)


def take(paths: list[str]) -> str:
    """Return these notices, a line each. Of hooks that run at once, only one gets any of them."""
    lines = []
    for path in paths:
        with suppress(OSError):
            os.rename(path, taken := f"{path}.{os.getpid()}")
            lines.append(f"Particles: {read_or_empty(taken)}")
            os.unlink(taken)
    return "\n".join(dict.fromkeys(lines))


def _path(home: Home, key: str) -> str:
    return home.path("notices", f"{crc32(key.encode(errors='replace')):08x}")


def _one_line(text: str) -> str:
    """A notice may quote others' words, and is shown on a terminal."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())[:_MAX_CHARS]
