"""What `--help` lists, and what a mistyped command is told."""

from difflib import get_close_matches
from typing import Any

from typer.core import TyperGroup

_SECTIONS = {
    "Every day": "init why query list remember forget review pause resume ui",
    "Read": "search show digest sessions events status",
    "Put in": "deposit import rules corpus extract learn",
    "Keep true": "supersede retract restore lint curate audit links memory",
    "Take out": "export backup project purge",
    "Set up": "doctor config skills demo uninstall help",
    "For clients and teams": "hook mcp engine",
}
_NEVER_SUGGESTED = {"purge", "forget", "retract", "supersede", "uninstall", "revoke"}


class Commands(TyperGroup):
    """A group that lists each command with its whole description, and suggests no destructive one."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not args[0].startswith("-"):
            near = get_close_matches(args[0].lower(), self.commands.keys() - _NEVER_SUGGESTED, 1)
            ctx.fail(f"No such command {args[0]!r}." + "".join(f" Did you mean {name!r}?" for name in near))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        left = {name: command for name, command in self.commands.items() if not command.hidden}
        width = max(map(len, left))
        for title, names in {**({} if ctx.parent else _SECTIONS), "Commands": " ".join(left)}.items():
            rows = [
                (name.ljust(width), (left.pop(name).help or "").partition("\n\n")[0])
                for name in names.split()
                if name in left
            ]
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)
