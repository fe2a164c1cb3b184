"""The checks that read a memory directory's files as they are now."""

import difflib
import os
import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.intake.admit import admit, without_private
from particles_mcp.domain.intake.region import without_our_lines
from particles_mcp.domain.review.findings import Finding, FindingKind
from particles_mcp.domain.secrets.redact import redact_markup
from particles_mcp.formats.markdown.frontmatter import read_frontmatter
from particles_mcp.formats.memory_files.flaws import Reference, lines_not_loaded, references_in, secrets_in
from particles_mcp.formats.plain.text import decode_log
from particles_mcp.host.clients.claude_code import INDEX_CHARS, INDEX_FILE, INDEX_LINES
from particles_mcp.host.files.basics import file_uri, read_input, with_tilde
from particles_mcp.service.sources import materials

_NEED_NO_CAPTURE = ("claude.md", "agents.md", "readme.md", "changelog.md", "memory.md", "requirements.txt")
"""The client loads some of these by itself, and the others are named as files to edit, not as sources."""


class FolderCheck(NamedTuple):
    files: list[str]
    findings: list[Finding]
    problems: list[str]


class _Note(NamedTuple):
    masked: str
    references: list[Reference]


def check_folder(folder: str, workspace: Workspace | None, captured: Collection[str]) -> FolderCheck:
    """Check a directory's notes. `captured` holds the store's URIs. A finding quotes only masked text."""
    checked = FolderCheck(materials.files_under(folder, materials.MARKDOWN), [], [])
    index, notes = os.path.join(folder, INDEX_FILE), {}
    for path in checked.files:
        try:
            text = decode_log(read_input(path, materials.MAX_DOCUMENT_CHARS), path)
        except InputError as error:
            checked.problems.append(str(error))
            continue
        masked = redact_markup(admit(text))
        notes[path] = _Note(masked, list(references_in(without_our_lines(masked))))
        checked.findings.extend(
            _at("SECRET", path, *secret) for secret in secrets_in(without_private(text), masked)
        )
        if path == index:
            lines = masked.split("\n")
            past = lines_not_loaded(text, INDEX_LINES, INDEX_CHARS)
            checked.findings.extend(_at("PAST_LOAD_LIMIT", path, at, lines[at - 1].strip()) for at in past)

    names = {_note_key(os.path.basename(path)): path for path in checked.files}
    names |= {_note_key(name): path for path in notes if (name := read_frontmatter(notes[path].masked).name)}
    # The index comes first, since every session follows its links.
    for path in sorted(notes, key=lambda path: path != index):
        checked.findings.extend(_broken_links(folder, path, notes[path], names, workspace))
        checked.findings.extend(_uncaptured(folder, path, notes[path], workspace, captured))
    if index in notes:
        checked.findings.extend(_unindexed(index, notes, names))
    return checked


def _at(kind: FindingKind, file: str, line: int, message: str, target: str = "") -> Finding:
    return Finding(kind, message, file=file, line=line, target=target or None)


def _note_key(written: str) -> str:
    """Give one key to `feedback_clean_clone.md`, `feedback-clean-clone` and `clean-clone`, as agents do."""
    name = re.sub(r"[\W_]+", "-", written.rpartition("/")[2].lower().removesuffix(".md"))
    return re.sub(r"^(?:feedback|project|reference|user)-", "", name)


def _places(path: str, target: str, workspace: Workspace | None) -> list[str]:
    """List where a note's path may lead: from the note, or from the top of its project."""
    starts = [os.path.dirname(path), *([workspace.checkout] if workspace else [])]
    return [os.path.normpath(os.path.join(start, os.path.expanduser(target))) for start in starts]


def _broken_links(
    folder: str, path: str, note: _Note, names: Mapping[str, str], workspace: Workspace | None
) -> Iterator[Finding]:
    for sort, target, line in dict.fromkeys(note.references):
        if sort == "wiki" and _note_key(target) not in names:
            message = f"[[{target}]] names no note."
        elif sort == "link" and target.lower().endswith(materials.MARKDOWN):
            places = _places(path, target, workspace)
            # What lies outside may be on another machine or branch, or the directory may be a copy.
            if not places[0].startswith(f"{folder}/") or any(map(os.path.exists, places)):
                continue
            message = f"{target} does not exist."
        else:
            continue
        close = difflib.get_close_matches(_note_key(target), names, n=1, cutoff=0.75)
        hint = f" Did you mean {os.path.relpath(names[close[0]], folder)}?" if close else ""
        yield _at("BROKEN_LINK", path, line, message + hint, target)


def _uncaptured(
    folder: str, path: str, note: _Note, workspace: Workspace | None, captured: Collection[str]
) -> Iterator[Finding]:
    for sort, target, line in note.references:
        if sort == "url":
            if target.rstrip("/") not in captured:
                yield _at("UNCAPTURED_SOURCE", path, line, target, target)
        elif sort == "mention" and os.path.basename(target).lower() not in _NEED_NO_CAPTURE:
            found = next(filter(os.path.isfile, _places(path, target, workspace)), None)
            if found and not found.startswith(f"{folder}/") and file_uri(found) not in captured:
                yield _at("UNCAPTURED_SOURCE", path, line, with_tilde(found), found)


def _unindexed(index: str, notes: Mapping[str, _Note], names: Mapping[str, str]) -> Iterator[Finding]:
    """Report the notes that no chain of links or mentions leads to from the index."""
    reached, waiting = {index}, [index]
    while waiting:
        path = waiting.pop()
        for sort, target, _ in notes[path].references:
            named = (
                {*_places(path, target, None), names.get(_note_key(target), "")} if sort != "url" else set()
            )
            waiting += (fresh := (named & notes.keys()) - reached)
            reached |= fresh
    for path, note in notes.items():
        if (
            path not in reached
            and note.masked.strip()
            and os.path.basename(path).lower() not in _NEED_NO_CAPTURE
        ):
            about = read_frontmatter(note.masked).description
            yield _at("UNINDEXED", path, 1, about or f"{INDEX_FILE} does not lead to it.")
