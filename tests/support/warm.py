"""Runs `particles` in a process forked from one that has already imported it, which is `warm_process.py`.

Importing is most of what a start costs, and the tests make thousands. A hook, a worker or a server has
a process of its own. A command takes over the last one's, if that left nothing running and nothing open.
"""

import atexit
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from tests.support import warm_process

_idle = []
_starting = threading.Lock()


class _Child:
    def __init__(self):
        with _starting:
            address = _address()
        self.link = warm_process.connect(address)
        self.pid = int(self.reply()[0])

    def reply(self):
        with self.link.makefile("rb", buffering=0) as lines:
            return lines.readline().split()


def run(command, stdin, cwd, env, caps=()):
    """As `subprocess.run`. `stdin` is text or a Path, and `caps` are pairs of a resource and its limit."""
    child = None
    with suppress(IndexError):
        child = None if caps or warm_process.ends_its_process(command) else _idle.pop()
    child = child or _Child()
    with ExitStack() as stack:
        streams = [
            stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))
            for _ in range(3)
        ]
        if isinstance(stdin, Path):
            source = stack.enter_context(stdin.open("rb"))
        else:
            (source := streams[0]).write(stdin)
            source.seek(0)
        try:
            warm_process.send(
                child.link, command, [one.fileno() for one in (source, *streams[1:])], cwd, env, caps
            )
            code, *is_idle = child.reply()
        except BaseException:
            child.link.close()
            os.kill(child.pid, signal.SIGKILL)
            raise
        _idle.append(child) if is_idle else child.link.close()
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(command, int(code), streams[1].read(), streams[2].read())


class Popen:
    """The part of `subprocess.Popen` that a server needs. Its stdin and stdout are pipes of bytes."""

    def __init__(self, command, env, cwd, stderr=None):
        self._child, self.returncode = _Child(), None
        self.pid = self._child.pid
        (its_stdin, stdin), (stdout, its_stdout) = os.pipe(), os.pipe()
        self.stdin, self.stdout = open(stdin, "wb"), open(stdout, "rb")  # noqa: SIM115
        with open(its_stdin), open(its_stdout, "w"), open(os.devnull, "w") as nowhere:
            streams = [its_stdin, its_stdout, (stderr or nowhere).fileno()]
            warm_process.send(self._child.link, list(map(str, command)), streams, cwd, env)

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=None):
        if self.returncode is None:
            self._await(self._child.link, timeout)
            with self._child.link:
                self.returncode = int(self._child.reply()[0])
        return self.returncode

    def communicate(self, timeout=None):
        with suppress(BrokenPipeError):
            self.stdin.close()
        printed = b""
        while self._await(self.stdout, timeout) and (more := self.stdout.read1()):
            printed += more
        self.stdout.close()
        self.wait(timeout)
        return printed, None

    def _await(self, stream, timeout):
        if not select.select([stream], [], [], timeout)[0]:
            raise subprocess.TimeoutExpired("particles", timeout)
        return True


@cache
def _address():
    atexit.register((stack := ExitStack()).close)
    home = stack.enter_context(tempfile.TemporaryDirectory())
    with socket.create_server(address := os.path.join(home, "socket"), family=socket.AF_UNIX) as listener:
        command = [sys.executable, "-P", warm_process.__file__, str(listener.fileno())]
        # Threads do not survive a fork, so numpy is to start none.
        env = {"HOME": home, "LANG": "C.UTF-8", "OPENBLAS_NUM_THREADS": "1"}
        stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], env=env, cwd=home)
        )
    stack.callback(lambda: [child.link.close() for child in _idle])
    return address
