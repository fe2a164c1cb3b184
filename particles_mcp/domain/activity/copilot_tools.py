"""Copilot CLI's tools in Claude Code's terms, for both its hooks and its transcripts."""

from typing import NamedTuple

from particles_mcp.domain.core.vocabulary import Json

_NAMES = {"bash": "Bash", "powershell": "Bash", "view": "Read", "create": "Write", "edit": "Edit"}
_NAMES |= {"str_replace_editor": "Edit", "task": "Agent"}


class ShellOutput(NamedTuple):
    text: str
    failed: bool | None
    """None if the command has not ended."""
    shell: str
    """The id by which the agent reads on."""


def as_claude_call(tool: str, arguments: object) -> tuple[str, Json]:
    """Return a call's tool and input. Only a patch comes as bare text."""
    if isinstance(arguments, str):
        return "apply_patch", {"input": arguments}
    given, tool = arguments if isinstance(arguments, dict) else {}, _NAMES.get(tool, tool)
    return "Read" if (tool, given.get("command")) == ("Edit", "view") else tool, given


def read_shell(result: str) -> ShellOutput:
    """Read a command's result. Copilot calls each a success, and has the truth in a last line of its own."""
    before, is_guided, _ = result.rpartition('" succeeded. Additional guidance from postToolUse hooks:')
    text, _, note = (before.rpartition('\n\nTool "')[0] if is_guided else result).rpartition("<")
    _, has_ended, code = note.strip().removesuffix(">").rpartition(" with exit code ")
    shell = note.partition("shellId: ")[2].partition(" ")[0].removesuffix(">")
    failed = code != "0" if has_ended else None
    return ShellOutput(f"Exit code {code}\n{text}" if failed else text, failed, shell)
