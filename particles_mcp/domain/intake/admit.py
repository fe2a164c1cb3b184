"""The door that all text passes on its way into the store, before it is split or shortened."""

import re

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.sources import Source
from particles_mcp.domain.core.vocabulary import Origin, SourceType
from particles_mcp.domain.intake.private import private_spans
from particles_mcp.domain.intake.region import is_our_text
from particles_mcp.domain.intake.wrapper import WRAPPER
from particles_mcp.domain.secrets.redact import masked, redact
from particles_mcp.domain.text.accents import composed

MAX_NAMES, MAX_NAME_CHARS = 32, 200
_MAX_CLIENT_CHARS = 60
_CLIENTS = {
    "codex-mcp-client": "codex",
    "copilot-cli": "copilot",
    "cursor-vscode": "cursor",
    "gemini-cli-mcp-client": "gemini",
}
"""What they call themselves over MCP, and what their hooks and `init` do."""

# Control characters, lone surrogates, and the marks that reorder or hide text.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")
# Colours and cursor moves, links and window titles, and the reset that `tput` writes.
_ESCAPE = r"\x1b(?:\[[0-?]{0,32}[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\(B)?"
_DIGEST_LINE_END = r"\[(?:p-[0-9a-f]{16}|session \S{1,16}), \d{4}-\d\d-\d\d[^\[\]]{0,120}\]\s*$"
_RECALLED_HEADING = (
    r"From (?:(?:session|commit|the source) \S{1,20}|.{1,60}, line \d+), \d{4}-\d\d-\d\d(?:, .{1,300})?:\s*$"
    r"|- .{0,1000}\[session \S{1,16}, \d{4}-\d\d-\d\d\]\s*$"
)
"""Of what is recalled at a prompt, and of a handoff. Their words follow, indented."""


def admit(text: str) -> str:
    """Remove private spans, secrets and unprintable characters, keeping the number of lines."""
    return redact(without_private(composed(_UNPRINTABLE.sub("", without_escapes(text)))))


def without_private(text: str) -> str:
    return masked(text, private_spans(text)) if "<" in text else text


def without_escapes(text: str) -> str:
    """Remove a terminal's escape sequences, such as colours."""
    return re.sub(_ESCAPE, "", text) if "\x1b" in text else text


def admit_exactly(text: str) -> str:
    """Admit text, but keep its line ends and accents unless more must change: clients compare strings."""
    admitted = admit(text)
    return text if admitted == composed(text.replace("\r", "")) else admitted


def admit_field(name: str, text: str, limit: int) -> str:
    """Admit one argument of a request, which must hold some text and at most `limit` characters."""
    if len(text) > limit:
        raise InputError(
            f"{name} has {len(text):,} characters and the limit is {limit:,}. Send a shorter one."
        )
    if not (admitted := admit(text).strip()):
        raise InputError(f"{name} is empty. Send some text.")
    return admitted


def admit_names(name: str, names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) > MAX_NAMES:
        raise InputError(f"{name} has {len(names):,} entries and the limit is {MAX_NAMES}. Send fewer.")
    return tuple(
        admit_field(f"An entry of {name}", entry, MAX_NAME_CHARS) for entry in names if entry.strip()
    )


def admit_client(name: str) -> str:
    """Clean a client's name and cut it to length. It is only a label, so none is refused."""
    admitted = " ".join(admit(name).split())[:_MAX_CLIENT_CHARS]
    return _CLIENTS.get(admitted, admitted)


def without_echo(text: str) -> str:
    """Blank any quote of what we told a session or wrote in a region, so that it is not learnt again."""
    if not any(hint in text for hint in (WRAPPER, "[p-", "[session ", "`p-", "Particles' memory", "From ")):
        return text
    lines = text.split("\n")
    opened, under = None, ""
    for number, line in enumerate(lines):
        words = line.lstrip("> \t")
        margin = line.removesuffix(words)
        # Gemini CLI escapes what a hook tells its model.
        tag = words.rstrip().replace("&lt;", "<").replace("&gt;", ">")
        if tag == f"<{WRAPPER}>":
            opened = number
        elif tag == f"</{WRAPPER}>" and opened is not None:
            lines[opened : number + 1] = [""] * (number + 1 - opened)
            opened = None
        elif re.match(_RECALLED_HEADING, words):
            lines[number], under = "", f"{margin}  "
        elif under and line.startswith(under):
            lines[number] = ""
        else:
            under = ""
            if re.search(_DIGEST_LINE_END, line[-200:]) or is_our_text(line.strip()):
                lines[number] = ""
    return "\n".join(lines)


def source_at(uri: str, source_type: SourceType, origin: Origin, client: str = "") -> Source:
    return Source(ids.derive_id(ids.SOURCE, uri), uri, source_type, origin, admit_client(client))
