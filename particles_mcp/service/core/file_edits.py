"""Planned edits to a client's files. Planning writes nothing, so one bad file stops all of them."""

import copy
import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypedDict

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.settings.client_file import read_settings, write_settings
from particles_mcp.host.clients.claude_code import read_json_object
from particles_mcp.host.clients.installs.client import SettingsFile
from particles_mcp.host.files.basics import MAX_SETTINGS_BYTES, read_within, write_atomically
from particles_mcp.host.state.home import Home

SettingsChange = Callable[[Json], None]

_NOTE = "note for --remove"


class EditReply(TypedDict):
    path: str
    what: str
    action: str


class Edit(NamedTuple):
    """A file's content before and after. None is no file."""

    path: str
    purpose: str
    before: bytes | None
    after: bytes | None

    def as_json(self) -> EditReply:
        action = "create" if self.before is None else "delete" if self.after is None else "update"
        return {"path": self.path, "what": self.purpose, "action": action}


def settings_in(file: SettingsFile) -> Json:
    return read_settings(content_of(file.path) or b"", file.syntax, file.path)


def adding(
    home: Home, file: SettingsFile, purpose: str, add: SettingsChange, remove: SettingsChange
) -> list[Edit]:
    """Plan to add our settings to a file.

    Removal tidies away empty sections and files, so a second edit notes those that were there before.
    """
    before = content_of(file.path)
    original = read_settings(before or b"", file.syntax, file.path)
    value = _changed(original, add)
    edits = [Edit(file.path, purpose, before, before if value == original else _written(file, value, before))]
    if _changed(original, remove) == original:
        lost = _missing(original, _changed(value, remove))
        needed = lost or (before is not None and not original and not file.stays)
        path = _note_path(home, file)
        edits.append(Edit(path, _NOTE, content_of(path), json.dumps(lost).encode() if needed else None))
    return edits


def removing(home: Home, file: SettingsFile, purpose: str, remove: SettingsChange) -> list[Edit]:
    """Plan to take our settings out of a file, and to delete the file if we made it."""
    before = content_of(file.path)
    original = read_settings(before or b"", file.syntax, file.path)
    path = _note_path(home, file)
    edits = [Edit(path, _NOTE, note := content_of(path), None)]
    if (value := _changed(original, remove)) != original:
        after = _written(file, _restored(value, read_json_object(path)), before)
        only_ours = after.strip() in (b"", b"{}") and note is None
        goes = only_ours and not file.stays and not os.path.islink(file.path)
        edits.insert(0, Edit(file.path, purpose, before, None if goes else after))
    return edits


def apply(edits: list[Edit]) -> None:
    """Carry out planned edits, unless one of the files has changed since the plan."""
    # A running Claude Code rewrites its state file often.
    if changed := [edit.path for edit in edits if content_of(edit.path) != edit.before]:
        raise InputError(f"{changed[0]} changed while it was being edited. Run the command again.")
    for edit in edits:
        if edit.after is not None:
            write_atomically(edit.path, edit.after)
            continue
        os.unlink(edit.path)
        with suppress(OSError):
            os.rmdir(folder := os.path.dirname(edit.path))
            # A skill has a folder of its own, inside one that we may have made for it.
            if edit.purpose == "skill" and os.path.basename(above := os.path.dirname(folder)) == "skills":
                os.rmdir(above)


def content_of(path: str) -> bytes | None:
    try:
        return read_within(path, MAX_SETTINGS_BYTES)
    except FileNotFoundError:
        return None


def _changed(settings: Json, change: SettingsChange) -> Json:
    change(changed := copy.deepcopy(settings))
    return changed


def _written(file: SettingsFile, value: Json, before: bytes | None) -> bytes:
    return write_settings(value, before or b"", file.syntax, file.path)


def _note_path(home: Home, file: SettingsFile) -> str:
    return home.path("wiring", f"{hashlib.sha256(os.fsencode(file.path)).hexdigest()[:16]}.json")


def _missing(whole: Json, part: Json) -> Json:
    missing = {key: value for key, value in whole.items() if key not in part}
    for key, value in whole.items():
        if (
            isinstance(value, dict)
            and isinstance(part.get(key), dict)
            and (inner := _missing(value, part[key]))
        ):
            missing[key] = inner
    return missing


def _restored(part: Json, missing: Json) -> Json:
    nested = (key for key in missing if isinstance(missing[key], dict) and isinstance(part.get(key), dict))
    return missing | part | {key: _restored(part[key], missing[key]) for key in nested}
