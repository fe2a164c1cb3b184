"""A process that has imported the whole product, and forks for each connection. `warm.py` is its client.

A connection is told the new process's id, sends a command with its three streams, and is told the exit code.
"""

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
import sys
import threading
import traceback
from contextlib import redirect_stdout, suppress
from functools import cache, partial

WORKER = "particles_mcp.hook.worker"
_ENDS_ITS_PROCESS = (["hook"], ["ui"], ["mcp", "serve"], ["memory", "serve"], ["engine", "serve"])


def connect(address):
    link = socket.socket(socket.AF_UNIX)
    link.settimeout(600)
    link.connect(address)
    return link


def send(link, command, streams, cwd, env, caps=()):
    socket.send_fds(link, [b"\n"], streams)
    link.sendall(json.dumps([command, cwd, env, caps], default=str).encode() + b"\n")


def ends_its_process(command):
    return command[0] == WORKER or command[1:2] in _ENDS_ITS_PROCESS or command[1:3] in _ENDS_ITS_PROCESS


def _preload():
    import typer.main

    import particles_mcp
    from particles_mcp.cli.app import app

    for module in pkgutil.walk_packages(particles_mcp.__path__, "particles_mcp."):
        # The model's libraries are imported only once the product has set their variables.
        if module.name not in (WORKER, "particles_mcp.models.onnx"):
            importlib.import_module(module.name)
    typer.main.get_command = cache(typer.main.get_command)
    # Patterns are compiled, and libraries finish importing, when they are first used.
    with open("turns.jsonl", "w") as turns:
        print('{"role": "user", "text": "From now on, always run `make lint` on port 80."}', file=turns)
    with open(os.environ.setdefault("PARTICLES_CONFIG", "config.yaml"), "w") as config:
        print("embedding: {enabled: false}", file=config)
    # A command that is broken should fail its own tests, and not all.
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), suppress(Exception):
        for command in (["deposit", "turns.jsonl"], ["remember", "Lint runs on port 81."], ["digest"]):
            app(command, standalone_mode=False)
    # A collection in a child would otherwise copy every page of the parent.
    gc.freeze()


def _fork_for_each(listener):
    """Returns only in a child, with its connection. It exits when its stdin is closed."""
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
            if not (pid := os.fork()):
                signal.set_wakeup_fd(-1)
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                for one in (listener, woken, waker, *links.values()):
                    one.close()
                _tell(link, os.getpid())
                return link
            links[pid] = link
    os._exit(0)


def _tell(link, line):
    # Nobody waits for a worker.
    with suppress(OSError):
        link.sendall(f"{line}\n".encode())


def _serve(link):
    """Runs commands for as long as each leaves no thread or open file behind. Returns the last exit code."""
    held = _held()
    while streams := socket.recv_fds(link, 1, 3)[1]:
        with link.makefile() as lines:
            command, cwd, env, caps = json.loads(lines.readline())
        for kind, limit in caps:
            resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))
        if ends_its_process(command):
            os.setsid()
        _become(command, streams, cwd, env)
        code = _run(command)
        sys.stdout.flush()
        sys.stderr.flush()
        if caps or ends_its_process(command) or _held() != held:
            return code
        _tell(link, f"{code} idle")
    return 0


def _held():
    return threading.active_count(), len(os.listdir("/dev/fd"))


def _become(command, streams, cwd, env):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, (name, stream) in enumerate(zip(("stdin", "stdout", "stderr"), streams, strict=True)):
        os.dup2(stream, number)
        os.close(stream)
        lines = 1 if name == "stderr" else -1
        setattr(sys, name, open(number, "rww"[number], lines, "utf-8", closefd=False))  # noqa: SIM115
    sys.argv = command


def _run(command):
    try:
        if command[0] == WORKER:
            runpy.run_module(WORKER, run_name="__main__")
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
    if WORKER not in command:
        return spawn(program, command, env, **options)
    caps = [(kind, resource.getrlimit(kind)[0]) for kind in (resource.RLIMIT_DATA, resource.RLIMIT_CPU)]
    with connect(address) as link, open(os.devnull, "r+") as nowhere:
        return send(link, command[command.index(WORKER) :], [nowhere.fileno()] * 3, os.getcwd(), env, caps)


if __name__ == "__main__":
    _listener = socket.socket(fileno=int(sys.argv[1]))
    os.posix_spawn = partial(_spawn, _listener.getsockname(), os.posix_spawn)
    _preload()
    _code = _serve(_fork_for_each(_listener))
    # The interpreter's own exit, without freeing each module.
    threading._shutdown()
    os._exit(_code)
