"""Gemini CLI's prompts and tools in Claude Code's terms, for both its hooks and its transcripts."""

import re
from os.path import join
from typing import NamedTuple

from particles_mcp.domain.core.vocabulary import Json

SUMMARY_TAKEN = "Got it. Thanks for the additional context!"
"""What Gemini CLI makes the model say after the summary of a compressed history."""
_NAMES = {"run_shell_command": "Bash", "replace": "Edit", "write_file": "Write", "read_file": "Read"}
_CONTEXT = r"(?s)<((?:hook|session|loaded)_context)>.*?(?:</\1>|\Z)"
_ATTACHED = "\n--- Content from referenced "
_NOTES = ("Exit Code: ", "Signal: ", "Background PIDs: ", "Process Group PGID: ")


class ToolResult(NamedTuple):
    text: str
    failed: bool | None
    """None if a command was stopped, or has not ended."""


def without_context(prompt: str) -> str:
    """Return a prompt without what hooks added to it, and without the files that it names with `@`."""
    return re.sub(_CONTEXT, "", prompt.partition(_ATTACHED)[0]).strip()


def as_claude_call(tool: str, arguments: object, cwd: str) -> tuple[str, Json, str]:
    """Return a call's tool, its input, and the folder that it runs in."""
    given = arguments if isinstance(arguments, dict) else {}
    if tool == "run_shell_command" and isinstance(folder := given.get("dir_path"), str):
        cwd = join(cwd, folder)
    return _NAMES.get(tool, tool), given | {"run_in_background": given.get("is_background")}, cwd


def read_result(tool: str, output: str, error: str) -> ToolResult:
    """Read what the model was told of a call. A command always succeeds, and its exit code is in the text."""
    if error or tool != "Bash":
        return ToolResult(error, bool(error))
    text = output.partition("\n\n<hook_context>")[0].removeprefix("<untrusted_context>\n")
    lines, notes = text.removesuffix("\n</untrusted_context>").split("\n"), {}
    for note in reversed(_NOTES):
        if lines[1:] and lines[-1].startswith(note):
            notes[note] = lines.pop().removeprefix(note)
    if lines[0].startswith("Command ") or "Signal: " in notes:
        return ToolResult("", None)
    printed, code = "\n".join(lines).removeprefix("Output: "), notes.get("Exit Code: ")
    printed = "" if printed == "(empty)" else printed
    return ToolResult(f"Exit code {code}\n{printed}" if code else printed, bool(code))
