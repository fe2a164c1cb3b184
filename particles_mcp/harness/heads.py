"""The beginning of a file, which is enough to tell its format."""

from particles_mcp.domain.errors import InputError

_HEAD_BYTES = 65_536
MAX_LINE_BYTES = 64_000_000


def read_head(path: str) -> bytes:
    """Up to the end of a line, unless that line is over the limit."""
    try:
        with open(path, "rb") as file:
            return file.read(_HEAD_BYTES) + file.readline(MAX_LINE_BYTES)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
