"""Speech and tool use as turns of a timeline. Every client's transcripts and hooks pass through here.

Of a tool's input only its target is kept, and of its output only the lines that say how it ended, so
file contents stay out. Text is redacted before it is shortened.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from os.path import join, normpath
from typing import Any, NamedTuple

from particles_mcp.domain.activity import outcomes
from particles_mcp.domain.activity.commands import Command, patched_files, read_command
from particles_mcp.domain.core.statements import SCRIPT, Step, Turn
from particles_mcp.domain.intake.admit import admit, without_echo, without_private

_SHELLS = ("Bash", "PowerShell", "Shell")
_EDITORS = ("Edit", "Write", "MultiEdit", "NotebookEdit", "StrReplace", "Delete")
_TARGETS = ("pattern", "file_path", "notebook_path", "path", "url", "query", "description")
_REFUSALS = (
    *("<tool_use_error>", "The user doesn't want to", "[Request interrupted", "Permission to use"),
    *("Permission for this", "requested permissions", "requires approval", "require approval"),
    *("was blocked", "hook error"),
)
_MAX_LINE_CHARS = 200
_MAX_FILES = 50


class ToolUse(NamedTuple):
    """A call as the client gave it. It runs a shell `command`, changes `files`, or has another `target`."""

    id: str
    tool: str
    cwd: str = ""
    command: str = ""
    files: tuple[str, ...] = ()
    target: str = ""


def tool_use(call: str, tool: str, arguments: Mapping[str, Any], cwd: str) -> ToolUse:
    """Read a call from a tool's name and input, as Claude Code and other clients' hooks spell them."""
    texts = {key: value for key, value in arguments.items() if isinstance(value, str) and value}
    target = next((texts[key] for key in _TARGETS if key in texts), "")
    if tool in _SHELLS and arguments.get("run_in_background"):
        # Its result only says that it has started.
        return ToolUse(call, tool, cwd, target=texts.get("command", ""))
    if tool in _SHELLS:
        return ToolUse(call, tool, cwd, command=texts.get("command", ""))
    if tool == "apply_patch":
        return ToolUse(call, tool, cwd, files=tuple(patched_files("\n".join(texts.values()))))
    if tool in _EDITORS and target:
        return ToolUse(call, tool, cwd, files=(target,))
    return ToolUse(call, tool, cwd, target=target)


def is_ours(use: ToolUse) -> bool:
    """Whether it calls one of our own tools, whose input and answers must not be remembered again."""
    return "particles" in use.tool.lower()


@lru_cache(maxsize=1)
def command_of(use: ToolUse) -> Command:
    return read_command(admit(use.command))


def changed_by(use: ToolUse) -> tuple[str, ...]:
    files = (*use.files, *command_of(use).writes)[:_MAX_FILES]
    return tuple(dict.fromkeys(admit(normpath(join(use.cwd, file))) for file in files))


def prompt_turn(place: Turn, text: str, *, by_script: bool = False) -> Turn:
    """Make the turn of a prompt. Here and below, `place` gives the key, line, date, session and agent."""
    # A subagent's "user" is the agent that started it.
    if place.agent or by_script:
        return place._replace(role="other", speaker="agent" if place.agent else SCRIPT, text=text)
    return place._replace(role="user", speaker="user", text=text)


def reply_turn(place: Turn, text: str) -> Turn:
    return place._replace(role="assistant", speaker="assistant", text=text)


def call_turn(place: Turn, use: ToolUse) -> Turn:
    target = _one_line(use.command or ", ".join(use.files) or use.target)
    text = f"[tool: {use.tool} - {target}]" if target else f"[tool: {use.tool}]"
    return place._replace(role="other", speaker="tool", text=text, step=Step("call", use.id))


def result_turn(
    place: Turn, use: ToolUse, output: str, *, failed: bool | None, details: Mapping[str, Any] | None = None
) -> Turn:
    """Make the turn that says how a tool call ended.

    `failed` is None when the client does not say. `details` is Claude Code's structured result.
    """
    details, output = details or {}, without_private(output)
    # A command that went on in the background has not ended yet.
    if (failed and _is_refusal(output)) or details.get("interrupted") or details.get("backgroundTaskId"):
        return unfinished_turn(place, use)
    command = command_of(use)
    if failed and command.masks_status and len(output.split()) <= 3:
        # Behind `| grep FAILED`, it is a pass that prints nothing but "Exit code 1".
        return unfinished_turn(place, use)
    if failed is None or (not failed and command.masks_status):
        # Of an output with files in it, only the summary is sure to be the command's own.
        failed = bool(command.name) and outcomes.looks_failed(
            outcomes.summary_line(output) if command.printers else output
        )
        if not failed and "| head" in use.command and output.strip() and not outcomes.summary_line(output):
            return unfinished_turn(place, use)
    if failed:
        said = _errors(use, command, admit(output.replace("\r", "\n")))
    else:
        said = [outcomes.summary_line(output)] if command.role == "check" else []
    said = [_one_line(line) for line in said if line]

    files = () if failed and not command.name else changed_by(use)
    started = _one_line(str(details.get("agentId", "")))
    step = Step("result", use.id, "passed", command.name, command.role, files, started=started)
    if failed:
        step = step._replace(outcome="failed", errors=tuple(said))
    text = "\n".join([f"[{step.outcome}: {_one_line(command.name) or use.tool}]", *said])
    return place._replace(role="other", speaker="tool", text=text, step=step)


def unfinished_turn(place: Turn, use: ToolUse) -> Turn:
    """Make the turn of a call that was denied or interrupted, which says nothing about its command."""
    step = Step("result", use.id, "unfinished")
    return place._replace(role="other", speaker="tool", text=f"[unfinished: {use.tool}]", step=step)


def mark(place: Turn, step: Step, detail: str = "") -> Turn:
    """Make the turn of something that happened to the session itself."""
    text = f"[{step.kind}: {_one_line(detail)}]" if detail else f"[{step.kind}]"
    return place._replace(role="other", speaker="system", text=text, step=step)


def admitted(turns: Iterable[Turn]) -> list[Turn]:
    """Return the turns without secrets, and without what only repeats our own words."""
    cleaned = (
        turn._replace(
            key=admit(turn.key),
            speaker=admit(turn.speaker)[:100],
            text=without_echo(admit(turn.text)).strip(),
            session=admit(turn.session)[:200],
            agent=admit(turn.agent)[:200],
            branch=admitted_branch(turn.branch),
            parent=turn.parent and admit(turn.parent)[:200],
        )
        for turn in turns
    )
    return [turn for turn in cleaned if turn.text]


@lru_cache(maxsize=16)
def admitted_branch(name: str) -> str:
    return admit(name)[:200]


def without_parts(turns: Iterable[Turn], left_out: Collection[str]) -> list[Turn]:
    """Return the turns that may be captured. `left_out` names the switches that are off."""
    return [
        turn
        for turn in turns
        if "transcripts" not in left_out
        and not ("sidechains" in left_out and turn.agent)
        and not ("tool_activity" in left_out and turn.step and turn.step.kind in ("call", "result"))
    ]


def with_files(turn: Turn, rename: Callable[[str], str]) -> Turn:
    """The turn with its changed files renamed. A file that gets no name is left out."""
    if not (turn.step and turn.step.files):
        return turn
    return turn._replace(step=turn.step._replace(files=tuple(filter(None, map(rename, turn.step.files)))))


def _one_line(text: str) -> str:
    # What follows the first line of a command is often a file, in a here-document.
    first, _, rest = admit(text).replace("\\\n", " ").strip().partition("\n")
    line = " ".join(first.split())
    return line[:_MAX_LINE_CHARS] + " …" if rest or len(line) > _MAX_LINE_CHARS else line


def _errors(use: ToolUse, command: Command, output: str) -> list[str]:
    """What went wrong, without the files that were printed on the way."""
    if not use.command:
        # A failed edit quotes the file after its first line.
        return output.strip().split("\n")[:1]
    if command.printers and not command.name:
        complaints = tuple(f"{tool}: " for tool in (*command.printers, "fatal"))
        return [line for line in output.split("\n") if line.startswith(complaints)][:1]
    return outcomes.error_lines(output, guess=not command.printers)


def _is_refusal(output: str) -> bool:
    opening = output.lstrip()[:300].partition("\n")[0]
    return not opening.startswith("Exit code") and any(words in opening for words in _REFUSALS)
