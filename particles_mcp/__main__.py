"""The `particles` command. Hooks and the server are dispatched before the command line's imports."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    wants_help = "--help" in arguments
    if arguments[:1] == ["hook"] and arguments[1:2] not in ([], ["log"], ["doctor"]) and not wants_help:
        from particles_mcp.hook.run import run_hook

        run_hook(arguments[1], arguments[2:])
    elif arguments[:2] == ["mcp", "serve"]:
        from particles_mcp.server.launch import launch

        launch(arguments[2:])
    else:
        from particles_mcp.cli.app import run

        run()


if __name__ == "__main__":
    main()
