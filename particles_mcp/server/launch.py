"""`particles mcp serve` and `memory serve`: from arguments to a server on stdio."""

import argparse
import ctypes
import gc
import os
import re
import signal
import sys
from typing import TYPE_CHECKING, NoReturn

from particles_mcp.domain.core.errors import InputError, ParticlesError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import DEFAULT_STORE
from particles_mcp.host.clients import plugin
from particles_mcp.host.repository.workspace import identify, is_no_project
from particles_mcp.host.state.home import absolute, known_stores
from particles_mcp.host.state.hook_log import cause_of
from particles_mcp.models.embedder import OnnxEmbedder
from particles_mcp.server.live import Live, open_live
from particles_mcp.server.stand_in import StandIn
from particles_mcp.service.core.config import configured
from particles_mcp.service.core.memory import Caller, Memory, open_memory

if TYPE_CHECKING:
    from particles_mcp.server.stdio import OnStdio

_DOWNLOAD_SECONDS = 5
_UNFILLED = re.compile(r"^$|[$%{]")
"""Nothing, or a variable in any client's spelling."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def parse_options(group: str, arguments: list[str]) -> argparse.Namespace:
    served = "the tools of server-memory" if group == "memory" else "the memory"
    parser = argparse.ArgumentParser(
        f"particles {group} serve", description=f"Serve {served} over MCP on stdio."
    )
    parser.set_defaults(as_graph=group == "memory", via=None)
    parser.add_argument("--store", metavar="HANDLE", default=DEFAULT_STORE, help="the store to serve")
    parser.add_argument(
        "--project-observer",
        metavar="cwd|PATH",
        # A client may drop an argument that it has expanded to nothing.
        nargs="?",
        const="",
        help="read and write as this folder's project",
    )
    parser.add_argument("--read-only", action="store_true", help="offer no tool that writes")
    if group == "mcp":
        parser.add_argument(
            "--via", choices=["plugin"], help="offer nothing where init has registered a server"
        )
    return parser.parse_args(arguments)


def prepare(options: argparse.Namespace) -> "OnStdio | StandIn":
    # Claude Code stops a server with SIGINT. Python would turn that into an exception and then wait for
    # the thread that reads stdin. Every acknowledged write is already committed, so just die.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if options.via and plugin.server_stands_down(os.getcwd()):
        return StandIn()
    try:
        workspace, asks_client = _bind(options.project_observer)
        memory = _open(options.store, read_only=options.read_only)
        memory = memory if options.as_graph else memory.joined(threaded=True)
    except (ParticlesError, OSError) as error:
        print(cause_of(error), file=sys.stderr)
        sys.exit(2)

    live = None if options.as_graph else open_live(memory)
    _keep_the_heap_small()
    # Importing the SDK is most of the start-up, and makes many objects but no garbage.
    gc.disable()
    server = _server(
        memory, Caller("agent", workspace), live, asks_client=asks_client, as_graph=options.as_graph
    )
    gc.freeze()
    gc.enable()
    return server


def serve(server: "OnStdio | StandIn") -> NoReturn:
    server.run()
    # The model may still be loading on its thread, and the interpreter cannot shut down under it.
    os._exit(0)


def _server(
    memory: Memory, caller: Caller, live: Live | None, *, asks_client: bool, as_graph: bool
) -> "OnStdio":
    from particles_mcp.server.stdio import OnStdio

    if as_graph:
        from particles_mcp.server.server_memory.app import GraphServer

        if path := os.environ.get("MEMORY_FILE_PATH"):
            print(
                f"MEMORY_FILE_PATH is not read. To bring that file in: particles import {path}",
                file=sys.stderr,
            )
        return OnStdio(GraphServer(memory, caller, asks_client=asks_client))
    from particles_mcp.server.app import ParticlesServer

    # The SDK has no public way to run its high-level server on other streams. So its version is bounded.
    return OnStdio(ParticlesServer(memory, caller, asks_client=asks_client, live=live)._lowlevel_server)


def _keep_the_heap_small() -> None:
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # glibc gives each thread a heap, so what loading the model frees would be of no use in running it.
        mallopt(_M_ARENA_MAX, 1)
        # It would soon put large buffers in the heap too, where a long passage leaves 25 MB of holes.
        # Lower limits would have it ask for fresh pages at each layer of the model, a quarter of its time.
        mallopt(_M_MMAP_THRESHOLD, 2**20)
        mallopt(_M_TRIM_THRESHOLD, 2**23)


def _bind(observer: str | None) -> tuple[Workspace | None, bool]:
    """Return the server's project, and whether that is only a guess which the client's roots may overrule.

    A server that was asked to bind always does, if only to the home directory, so that none of its writes
    reaches every project.
    """
    if observer is None:
        return None, False
    directory = os.getcwd() if observer == "cwd" else observer and absolute(observer)
    if os.path.isdir(directory):
        return identify(directory), is_no_project(directory)
    if not _UNFILLED.search(observer):
        raise InputError(
            f"--project-observer names {directory}, which is not a folder. Pass cwd or a project's path."
        )
    print(
        f"The client did not fill in --project-observer {observer}. Using its first root, or {os.getcwd()}.",
        file=sys.stderr,
    )
    return identify(os.getcwd()), True


def _open(handle: str, *, read_only: bool) -> Memory:
    home, settings = configured()
    allowed = settings.mcp.write.enabled_stores
    read_only = read_only or (allowed is not None and handle not in allowed)
    if not read_only and handle not in (known := known_stores(home, settings)):
        print(
            f'No store named "{handle}" yet, so it starts empty. Known stores: {", ".join(known)}.',
            file=sys.stderr,
        )
    embedder = OnnxEmbedder(settings.embedding, _DOWNLOAD_SECONDS)
    return open_memory(home, settings, handle, embedder, create=not read_only, threaded=True)._replace(
        read_only=read_only
    )
