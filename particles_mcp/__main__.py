"""The `particles` command. The other adapters are dispatched before the command line's imports."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def main() -> None:
    if sys.argv[1:2] == ["help"]:
        sys.argv[1:] = [*(word for word in sys.argv[2:] if not word.startswith("-")), "--help"]
    arguments = sys.argv[1:]
    wants_help = "--help" in arguments
    if arguments[:1] == ["hook"] and arguments[1:2] not in (["log"], ["doctor"]) and not wants_help:
        # The process is too short-lived for collecting garbage to pay.
        gc.disable()
        # Even a broken install must not get in a session's way.
        with suppress(Exception):
            with _stdout_kept_clean():
                from particles_mcp.hook.run import run_hook
            run_hook("".join(arguments[1:2]), arguments[2:])
    elif arguments[:2] in (["mcp", "serve"], ["memory", "serve"]):
        with _stdout_kept_clean():
            from particles_mcp.server.launch import parse_options, prepare, serve
        options = parse_options(arguments[0], arguments[2:])
        with _stdout_kept_clean():
            server = prepare(options)
        serve(server)
    elif arguments[:2] == ["engine", "serve"]:
        import particles_mcp.server.engine.launch

        particles_mcp.server.engine.launch.launch(arguments[2:])
    elif arguments[:1] == ["ui"]:
        import particles_mcp.web.launch

        particles_mcp.web.launch.launch(arguments[1:])
    else:
        from particles_mcp.cli.app import run

        run()


@contextmanager
def _stdout_kept_clean() -> Iterator[None]:
    """Send stdout to stderr meanwhile. A client parses it, and a dependency may print as it loads."""
    wire = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(wire, 1)
        os.close(wire)


if __name__ == "__main__":
    main()
