"""Files and text, read and redacted, ready to deposit. Nothing unredacted gets past this module."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote_from_bytes

from particles_mcp.domain.activity.off_record import sift
from particles_mcp.domain.activity.turns import admitted, with_files
from particles_mcp.domain.core import ids
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import RuleSources
from particles_mcp.domain.core.sources import TEXT_URI, Details, Source
from particles_mcp.domain.core.statements import Statement, Turn
from particles_mcp.domain.core.vocabulary import Instant, Origin, SourceType
from particles_mcp.domain.intake.admit import admit, source_at, without_echo, without_private
from particles_mcp.domain.intake.checksums import stable_repr
from particles_mcp.domain.intake.region import without_our_lines
from particles_mcp.domain.secrets.redact import redact_markup
from particles_mcp.domain.text.index_lines import index_targets
from particles_mcp.formats.interchange.any_transcript import transcript_in
from particles_mcp.formats.interchange.claims import read_claims
from particles_mcp.formats.interchange.detect import detect
from particles_mcp.formats.interchange.snapshots import reworded
from particles_mcp.formats.memory_files.topics import without_pointers
from particles_mcp.formats.plain.html import html_to_markdown
from particles_mcp.formats.plain.jsonl import Line, read_lines
from particles_mcp.formats.plain.text import decode_log
from particles_mcp.formats.transcripts.conversation import read_conversation
from particles_mcp.host.clients.claude_code import INDEX_FILE
from particles_mcp.host.clients.confinement import leads_out
from particles_mcp.host.files.basics import file_uri, modified_at, path_in, read_input, stamp_of, walk
from particles_mcp.host.repository.commit_dates import committed_at
from particles_mcp.host.repository.memory_tree import is_index
from particles_mcp.host.repository.workspace import identify, name_within
from particles_mcp.host.state.home import find_home
from particles_mcp.service.core.memory import Caller
from particles_mcp.service.sources.off_record import on_the_record, without_withheld

MAX_DOCUMENT_CHARS = 16_000_000
MAX_DOCUMENT_LINES = 500_000
"""Parsing takes a few kilobytes for each line, however short."""
MAX_FILE_BYTES = 500_000_000
MAX_FILES = 10_000

MARKDOWN = (".md", ".markdown", ".mdc")
LOG_SUFFIXES = (".jsonl", ".ndjson")
READABLE = (*MARKDOWN, ".txt", *LOG_SUFFIXES)
_PROSE = (".txt", ".text", ".mdx", ".rst", ".org", ".adoc", ".html", ".htm")
_RULE_FILES = {os.path.basename(name).lower() for name in (*RuleSources().filenames, "CLAUDE.local.md")}
_SKIPPED_FOLDERS = (
    ".git",
    ".hg",
    ".venv",
    "venv",
    "node_modules",
    "__pycache__",
    "worktrees",
    "tool-results",
)


class Material(NamedTuple):
    """A document has `text`, and a log has `records`: all of them, unless it `continues` what is stored."""

    source: Source
    text: str = ""
    records: Sequence[Turn | Statement] = ()
    date: Instant | None = None
    details: Details = Details()
    stamp: str = ""
    skipped_lines: int = 0
    continues: bool = False


def read_file(path: str, known_type: SourceType | None = None) -> Material:
    """Read a file as material. Without `known_type`, its content and its place decide its type."""
    file = Path(path).absolute()
    limit = MAX_FILE_BYTES if file.suffix.lower() in (*LOG_SUFFIXES, ".json") else MAX_DOCUMENT_CHARS
    # Taken first, so that a write during the read shows as a change next time.
    stamp, modified = stamp_of(path), modified_at(path) / 1e9
    text = without_withheld(find_home(), path, decode_log(read_input(path, limit), path))
    if file.suffix.lower() in (".html", ".htm"):
        text = html_to_markdown(without_private(text))
    if is_index(str(file)):
        text = without_pointers(text)
    source_type = known_type or _log_type(text, path) or _document_type(file)
    material = _material(
        text, path, file_uri(path), source_type, "agent" if source_type == "memory_file" else "user"
    )
    if file.name in (INDEX_FILE, "INDEX.md") or source_type == "memory_file":
        indexed = tuple(
            target for target in index_targets(material.text) if os.path.isfile(file.parent / target)
        )
        material = material._replace(details=Details(indexed=indexed))
    if source_type in ("memory_file", "rule_file", "note"):
        modified = min(modified, committed_at(path) or modified)
    # An import is made now, whenever its file was written.
    return material._replace(date=None if source_type == "claims" else modified, stamp=stamp)


def read_text(text: str, caller: Caller) -> Material:
    """Read text that has no file. Its URI hashes the text and its depositor, so a repeat is a no-op."""
    origin, depositor = caller.origin, caller.workspace.path if caller.workspace else ""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    material = _material(text, "The text", "", _log_type(text, "The text") or "note", origin)
    if not material.text.strip() and not material.records:
        raise InputError("The text holds nothing to keep. It is empty, or only repeats a digest.")
    name = ids.checksum(origin, depositor, material.text, stable_repr(material.records))[:16]
    client = material.source.client or caller.client
    return material._replace(source=source_at(TEXT_URI + name, material.source.type, origin, client))


def read_page(url: str, text: str, *, is_html: bool) -> Material:
    return _material(
        html_to_markdown(without_private(text)) if is_html else text, url, admit(url), "web_page", "inferred"
    )


def admitted_document(text: str) -> str:
    """Remove secrets and our own output from a document, keeping its line numbers."""
    return without_echo(redact_markup(admit(without_our_lines(text))))


def turns_within(workspaces: Sequence[Workspace], turns: Iterable[Turn]) -> list[Turn]:
    """Redact turns, and name each changed file relative to the first workspace that holds it."""

    def name(path: str) -> str:
        return next(filter(None, (name_within(workspace, path) for workspace in workspaces)), "")

    return [with_files(turn, name) for turn in admitted(turns)]


def files_under(folder: str, suffixes: tuple[str, ...] = READABLE) -> list[str]:
    """List a folder's readable files at any depth, except links that lead out of their project."""

    def readable() -> Iterator[str]:
        for parent, folders, names in walk(folder):
            folders[:] = sorted(name for name in folders if name not in _SKIPPED_FOLDERS)
            paths = (os.path.join(parent, name) for name in sorted(names) if name.lower().endswith(suffixes))
            yield from (path for path in paths if not (os.path.islink(path) and leads_out(path)))

    if leads_out(folder):
        return []
    files = list(islice(readable(), MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise InputError(f"{folder} holds more than {MAX_FILES:,} readable files. Name a smaller folder.")
    return files


def memory_file_at(path: str) -> Source:
    return source_at(file_uri(path), "memory_file", "agent")


def path_of(source: Source) -> str:
    return path_in(source.uri)


def uri_of(path: str) -> str:
    """Return the URI of an absolute path without following links, which `file_uri` does."""
    return "file://" + quote_from_bytes(os.fsencode(path))


def _material(text: str, name: str, uri: str, source_type: SourceType, origin: Origin) -> Material:
    source = source_at(uri, source_type, origin)
    if source_type == "transcript":
        transcript = on_the_record(find_home(), transcript_in(read_lines(text)), path_in(uri))
        turns = turns_within([identify(transcript.cwd or "/")], transcript.turns)
        return Material(
            source._replace(client=transcript.client), records=turns, skipped_lines=transcript.skipped
        )
    if source_type == "conversation":
        return Material(source, records=admitted(sift(read_conversation(text, name)).kept))
    if source_type == "claims":
        if (found := detect(text)) not in (None, "claims"):
            raise InputError(f"{name} holds a {found}, not claims. Put it in with: particles deposit")
        return Material(source, records=[_admitted_claim(claim) for claim in read_claims(text, name)])
    if len(text) > MAX_DOCUMENT_CHARS:
        raise InputError(
            f"{name} has {len(text):,} characters and the limit is {MAX_DOCUMENT_CHARS:,}. Split it."
        )
    if (lines := text.count("\n")) > MAX_DOCUMENT_LINES:
        raise InputError(f"{name} has {lines:,} lines and the limit is {MAX_DOCUMENT_LINES:,}. Split it.")
    return Material(source, admitted_document(text))


def _admitted_claim(claim: Statement) -> Statement:
    content = admit(claim.content)
    # A subject that was derived from a secret would give the secret away.
    subjects = (name for name in claim.subjects if name not in claim.content or name in content)
    return reworded(claim._replace(subjects=tuple(subjects)), admit)


def _log_type(text: str, name: str) -> SourceType | None:
    if found := detect(text):
        return found
    if text.strip() and (name.lower().endswith(LOG_SUFFIXES) or _is_json(text)):
        first = next(read_lines(text), Line(1, {}))
        cause = f" (line {first.number}: {first.problem})" if first.problem else ""
        raise InputError(
            f"{name} is not in a format that Particles reads{cause}. "
            "JSON Lines must hold a client's transcript, "
            'turns like {"speaker": "user", "text": "..."} or claims like {"content": "..."}, one a line.'
        )
    return None


def _is_json(text: str) -> bool:
    text = text.lstrip()
    try:
        return isinstance(json.JSONDecoder().raw_decode(text)[0], dict) or text.startswith("[{")
    except (ValueError, RecursionError):
        return False


def _document_type(file: Path) -> SourceType:
    if file.name.lower() in _RULE_FILES or file.suffix == ".mdc":
        return "rule_file"
    if file.suffix.lower() not in ("", *MARKDOWN, *_PROSE):
        return "code"
    near = file.parents[:2]
    in_memory = any((folder / INDEX_FILE).is_file() for folder in near) or file.parent.name == "memory"
    return "memory_file" if in_memory else "note"
