"""The commands in a code block, each with the words that say what it is for."""

import re

from particles_mcp.domain.phrases import code as code_span
from particles_mcp.domain.vocabulary import word_set
from particles_mcp.domain.wording import word_count
from particles_mcp.formats.markdown_blocks import Block
from particles_mcp.formats.markdown_prose import TARGET_CHARS, Draft

_MAX_LINES = 5
_MAX_SNIPPET_CHARS = 160
_SHELLS = word_set("bash sh shell zsh fish console terminal powershell pwsh ps1 cmd bat")
_PROGRAM = re.compile(
    r"^\s*(?:\$ |\./|(?:npm|npx|pnpm|yarn|bun|deno|node|uv|uvx|pip|poetry|python3?|pytest|ruff|make|just"
    r"|task|cargo|go|git|gh|docker|kubectl|mvn|gradle|dotnet|bundle|rake|mix|composer|cmake|cd)\b(?![/.:]))",
    re.MULTILINE,
)
_DRAWING = re.compile(r"[─-╿]|\|--|`--")
_LINE = re.compile(r"\S(?:\\\n|.)*")
_TRAILING_COMMENT = re.compile(r"\s#\s(?=[^\"']*$|[A-Z])")


def is_shell(code: Block) -> bool:
    """Whether `code` holds commands, going by its language or else by its first line."""
    unmarked = code.language in ("", "text", "txt")
    named = code.language in _SHELLS or (unmarked and _PROGRAM.search(code.text[:200]) is not None)
    return named and not _DRAWING.search(code.text)


def inline_code(code: Block) -> str:
    """A short block as code spans on one line. Empty for a listing or a drawing."""
    if len(code.text) > TARGET_CHARS or _DRAWING.search(code.text):
        return ""
    lines = [_one_line(line) for line in _LINE.findall(code.text)]
    if len(lines) > _MAX_LINES or not lines:
        return ""
    if is_shell(code):
        return ", then ".join(map(code_span, lines))
    return code_span(" ".join(lines)) if len(code.text) <= _MAX_SNIPPET_CHARS else ""


def commented_commands(code: Block) -> list[Draft]:
    """One draft for each comment in a shell block, with the commands under it or beside it."""
    drafts: list[Draft] = []
    comment: Draft | None = None
    commands: list[str] = []
    end = 0

    def close() -> None:
        if comment and 0 < len(commands) <= _MAX_LINES:
            drafts.append(
                comment._replace(content="; ".join(commands), end=code.start + end).under(comment.content)
            )
        commands.clear()

    for line in _LINE.finditer(code.text):
        if code.text.count("\n", end, line.start()) > 1 or (commands and line[0].startswith("#")):
            close()
            comment = None
        end = line.end()
        here = Draft(_one_line(line[0][:TARGET_CHARS]), code.start + line.start(), code.start + end)
        if len(line[0]) > TARGET_CHARS or here.content.startswith("#!"):
            comment = None
        elif here.content.startswith("#"):
            words = here.content.strip("#=- ")
            comment = comment or here._replace(content="")
            if len(comment.content) < TARGET_CHARS:
                comment = comment._replace(content=f"{comment.content} {words}".strip())
        elif beside := _TRAILING_COMMENT.search(here.content):
            command = here._replace(content=code_span(here.content[: beside.start()]))
            drafts.append(
                command.under(here.content[beside.end() :]).under(comment.content if comment else "")
            )
        else:
            commands.append(code_span(here.content))
    close()
    return [draft for draft in drafts if word_count(draft.content) > 1]


def _one_line(command: str) -> str:
    return " ".join(command.replace("\\\n", " ").split()).removeprefix("$ ")
