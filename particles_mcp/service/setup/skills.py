"""Putting the skills into a client's skills folder, and taking them out. An edited one is the user's."""

import hashlib
import json
import os
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict

from particles_mcp.domain.core.errors import InputError
from particles_mcp.formats.markdown.frontmatter import read_frontmatter
from particles_mcp.host.clients import claude_code
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.file_edits import Edit, EditReply, apply, content_of

_PACKAGE = Path(__file__).parents[2]

SkillState = Literal["missing", "installed", "outdated", "edited"]


class Skill(NamedTuple):
    name: str
    path: str
    shipped: bytes
    present: bytes | None
    state: SkillState


class SkillReply(TypedDict):
    name: str
    description: str
    path: str
    state: SkillState


class SkillListReply(TypedDict):
    folder: str
    skills: list[SkillReply]


class SkillChangesReply(TypedDict):
    folder: str
    dry_run: bool
    changes: list[EditReply]
    edited: list[str]


def skills_folders() -> dict[str, str]:
    """Return the folder of each client that reads skills."""
    return {name: folder for name, make in CLIENTS.items() if (folder := make().skills)}


def skills_folder(client: str) -> str:
    if client not in (folders := skills_folders()):
        raise InputError(f"--client must be one of {', '.join(folders)}. For another, give --dir.")
    return folders[client]


def survey(home: Home, folder: str) -> list[Skill]:
    """Compare each skill that we ship with its copy in `folder`."""
    # A wheel carries the skills inside the package. A checkout has them beside it.
    source = next(place for place in (_PACKAGE / "skills", _PACKAGE.parent / "skills") if place.is_dir())
    written, skills = claude_code.read_json_object(_note_path(home, folder)), []
    for file in sorted(source.glob("*/SKILL.md")):
        name, shipped = file.parent.name, file.read_bytes()
        present = content_of(path := os.path.join(folder, name, file.name))
        state: SkillState
        if present is None or present == shipped:
            state = "missing" if present is None else "installed"
        else:
            state = "outdated" if written.get(name) == _checksum(present) else "edited"
        skills.append(Skill(name, path, shipped, present, state))
    return skills


def list_skills(home: Home, folder: str) -> SkillListReply:
    skills: list[SkillReply] = [
        {
            "name": skill.name,
            "description": read_frontmatter(skill.shipped.decode()).description,
            "path": skill.path,
            "state": skill.state,
        }
        for skill in survey(home, folder)
    ]
    return {"folder": folder, "skills": skills}


def change_skills(home: Home, folder: str, *, install: bool, force: bool, dry_run: bool) -> SkillChangesReply:
    """Install or remove the skills, and name those that were left alone because the user edited them."""
    edits = plan_skills(home, folder, install=install, force=force)
    edited = [skill.path for skill in survey(home, folder) if skill.state == "edited" and not force]
    apply([] if dry_run else edits)
    changes = [edit.as_json() for edit in edits]
    return {"folder": folder, "dry_run": dry_run, "changes": changes, "edited": edited}


def plan_skills(home: Home, folder: str, *, install: bool, force: bool = False) -> list[Edit]:
    """Return the edits that install or remove the skills.

    With `force`, an edited file is replaced too, and its text is kept beside it.
    """
    edits, written = [], {}
    for name, path, shipped, present, state in survey(home, folder):
        if present is not None and state == "edited":
            if not force:
                continue
            copy = f"{path}.edited-{_checksum(present)[:8]}"
            edits.append(Edit(copy, "your version", content_of(copy), present))
        edits.append(Edit(path, "skill", present, shipped if install else None))
        written[name] = _checksum(shipped)
    # The note is how a later release tells its predecessor's text from the user's.
    note = _note_path(home, folder)
    after = json.dumps(written).encode() if install and written else None
    edits.append(Edit(note, "note of the skills", content_of(note), after))
    return [edit for edit in edits if edit.before != edit.after]


def _note_path(home: Home, folder: str) -> str:
    return home.path("wiring", f"skills-{_checksum(os.fsencode(os.path.realpath(folder)))[:16]}.json")


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
