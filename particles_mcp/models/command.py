"""What the providers that start a client share: running it, reading its events, and naming its faults."""

import asyncio
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from particles_mcp.domain.core.settings import NESTED
from particles_mcp.domain.llm.calls import ModelUnavailableError, Route
from particles_mcp.models import http

Event = TypeVar("Event", bound=BaseModel)
_POLL_SECONDS = 0.02


class Finished(NamedTuple):
    stdout: str
    stderr: str
    code: int

    def events(self, shape: type[Event]) -> list[Event]:
        """Parse the lines that have this shape. A wrapper script may print others."""
        found = []
        for line in self.stdout.split("\n"):
            with suppress(ValidationError):
                found.append(shape.model_validate_json(line))
        return found


async def run(route: Route, arguments: Sequence[str], env: dict[str, str], stdin: str = "") -> Finished:
    """Run the route's command in an empty folder. However this ends, its process group is gone."""
    path = shutil.which(os.path.expanduser(route.command))
    if not path:
        raise ModelUnavailableError(
            f'There is no command "{route.command}". Install it, or set llm.{route.provider}_command.'
        )
    # Files, since a pipe stays open for as long as any child lives, and asyncio waits for that when it is
    # cancelled during a start. Nothing is awaited between the start and the `try` that ends it.
    with (
        tempfile.TemporaryDirectory(prefix="particles-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        given.write(stdin.encode())
        given.seek(0)
        try:
            process = subprocess.Popen(
                [os.path.abspath(path), *arguments],
                stdin=given,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env=env | {NESTED: "1"},
                start_new_session=True,
            )
        except OSError as error:
            raise unusable(route, f" {error.strerror}.") from None
        try:
            async with asyncio.timeout(route.timeout_seconds):
                while process.poll() is None and not _overflows(stdout, stderr):
                    await asyncio.sleep(_POLL_SECONDS)
        except TimeoutError:
            raise http.timed_out(route) from None
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        if _overflows(stdout, stderr):
            raise http.too_large(route.command)
        return Finished(_text_of(stdout), _text_of(stderr), process.returncode)


def _overflows(*files: IO[bytes]) -> bool:
    return any(os.fstat(file.fileno()).st_size > http.MAX_REPLY_BYTES for file in files)


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(http.MAX_REPLY_BYTES).decode(errors="replace")


def environment(route: Route, key_variable: str, session_variables: Sequence[str]) -> dict[str, str]:
    """Return our environment, less the marks of the session whose hook started us.

    A client bills a key in preference to its login, and one in the shell is not consent. So it gets only
    the key that the route names.
    """
    left_out = (key_variable, *session_variables)
    env = {name: value for name, value in os.environ.items() if name not in left_out}
    return env | {key_variable: key} if (key := _key(route)) else env


def quotable(route: Route, said: str, prompt: str) -> str:
    return http.quotable(said, _key(route), prompt)


def _key(route: Route) -> str:
    return os.environ.get(route.api_key_env, "")


def logged_out(route: Route, login: str) -> ModelUnavailableError:
    return ModelUnavailableError(
        f"{route.provider} is not logged in. Run: {route.command} {login}. "
        "To pay with a key instead, set llm.provider and llm.api_key_env."
    )


def at_its_limit(route: Route, quote: str) -> ModelUnavailableError:
    return ModelUnavailableError(f"{route.provider} has reached a usage limit. Wait until it resets.{quote}")


def unusable(route: Route, quote: str) -> ModelUnavailableError:
    advice = "Check that it is up to date and works by itself."
    return ModelUnavailableError(f"{route.command} failed. {advice}{quote}")
