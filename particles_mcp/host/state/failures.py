"""Which failures of the hooks and the worker last. The user is told of each such cause once."""

import os
from contextlib import suppress
from zlib import crc32

from particles_mcp.host.files.basics import names_in, read_or_empty, write_atomically
from particles_mcp.host.state import notices
from particles_mcp.host.state.home import Home


def note(home: Home, job: str, cause: str, project: str = "") -> None:
    """Note how a job ended: `cause` is empty if it worked.

    One failure may be a busy moment. It lasts if it is seen again before the job that it hit has worked.
    """
    name = f"{crc32(f'{job} {project}'.encode(errors='replace')):08x}"
    path, cause = home.path("failures", f"{name}.last"), notices.one_line(cause)
    if not (before := read_or_empty(path)) and not cause:
        return
    with suppress(OSError):
        if cause in _causes(home) and not notices.is_known(home, cause):
            step = "" if "particles doctor" in cause else ". To check: particles doctor"
            notices.leave(
                home, cause, f"part of memory keeps failing. {cause.rstrip('.')}{step}", cause, project
            )
        if not cause:
            os.unlink(path)
        elif cause != before:
            write_atomically(path, cause.encode())
        if before and before not in _causes(home):
            notices.withdraw(home, before)


def _causes(home: Home) -> set[str]:
    return {read_or_empty(home.path("failures", name)) for name in names_in(home.path("failures"), ".last")}
