"""Runs a command, a hook or a worker in a process of its own, forked from one that has already imported it.

Importing is most of what each costs, and the tests run thousands.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import resource
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path

_WORKER = "particles_mcp.hook.worker"
# Servers start by themselves, and the model's libraries read the environment as they are imported.
_NOT_PRELOADED = ("particles_mcp.server.", "particles_mcp.web.", "particles_mcp.models.onnx", _WORKER)


def run(command, stdin, cwd, env, caps=()):
    """`stdin` is text or a Path. `caps` are pairs of a resource and its limit."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        if isinstance(stdin, Path):
            streams[0] = stdin
        else:
            streams[0].write_text(stdin, encoding="utf-8", errors="replace")
        with _start(_address(), command, streams, cwd, env, caps) as link, link.makefile() as replies:
            pid = int(replies.readline())
            try:
                code = int(replies.readline())
            except BaseException:
                os.kill(pid, signal.SIGKILL)
                raise
        printed = (stream.read_text(encoding="utf-8", errors="replace") for stream in streams[1:])
        return subprocess.CompletedProcess(command, code, *printed)


def _start(address, command, streams, cwd, env, caps):
    """A socket that is told the process's id, and then its exit code."""
    link = socket.socket(socket.AF_UNIX)
    link.settimeout(600)
    link.connect(address)
    link.sendall(json.dumps([command, streams, cwd, env, caps], default=str).encode() + b"\n")
    return link


@cache
def _address():
    atexit.register((stack := ExitStack()).close)
    address = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "socket")
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        command = [sys.executable, "-P", __file__, str(listener.fileno())]
        # Threads do not survive a fork, so numpy is to start none.
        env = {"LANG": "C.UTF-8", "OPENBLAS_NUM_THREADS": "1"}
        stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], env=env)
        )
    return address


def _preload():
    import typer.main

    import particles_mcp
    from particles_mcp.cli.app import app

    for module in pkgutil.walk_packages(particles_mcp.__path__, "particles_mcp."):
        if not module.name.startswith(_NOT_PRELOADED):
            importlib.import_module(module.name)
    typer.main.get_command = cache(typer.main.get_command)
    typer.main.get_command(app)
    # A collection in a child would otherwise copy every page of the parent.
    gc.freeze()


def _serve(listener):
    """Returns only in a child, with its request. It exits when its stdin is closed."""
    woken, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    links = {}
    while sys.stdin not in (ready := select.select([listener, woken, sys.stdin], [], [])[0]):
        if woken in ready:
            woken.recv(1024)
            while links and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with links.pop(ended[0]) as link:
                    _tell(link, os.waitstatus_to_exitcode(ended[1]))
        if listener in ready:
            link, _ = listener.accept()
            with link.makefile() as lines:
                request = json.loads(lines.readline())
            if not (pid := os.fork()):
                signal.set_wakeup_fd(-1)
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                for one in (listener, woken, waker, link, *links.values()):
                    one.close()
                return request
            links[pid] = link
            _tell(link, pid)
    sys.exit()


def _tell(link, number):
    # Nobody waits for a worker.
    with suppress(OSError):
        link.sendall(f"{number}\n".encode())


def _become(command, streams, cwd, env, caps):
    """Returns the exit code."""
    for kind, limit in caps:
        resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, (name, path, mode) in enumerate(
        zip(("stdin", "stdout", "stderr"), streams, "rww", strict=True)
    ):
        with open(path, mode) as file:
            os.dup2(file.fileno(), number)
        setattr(sys, name, open(number, mode, encoding="utf-8", closefd=False))  # noqa: SIM115
    sys.argv = command
    try:
        if command[0] == _WORKER:
            runpy.run_module(_WORKER, run_name="__main__")
        else:
            sys.modules["particles_mcp.__main__"].main()
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code, file=sys.stderr)
            return 1
        return leaving.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def _spawn(address, spawn, program, command, env, **options):
    if _WORKER not in command:
        return spawn(program, command, env, **options)
    caps = [(kind, resource.getrlimit(kind)[0]) for kind in (resource.RLIMIT_DATA, resource.RLIMIT_CPU)]
    worker = command[command.index(_WORKER) :]
    return _start(address, worker, [os.devnull] * 3, os.getcwd(), env, caps).close()


if __name__ == "__main__":
    _listener = socket.socket(fileno=int(sys.argv[1]))
    os.posix_spawn = partial(_spawn, _listener.getsockname(), os.posix_spawn)
    _preload()
    _code = _become(*_serve(_listener))
    # The interpreter's own exit, without freeing each module.
    threading._shutdown()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(_code)
