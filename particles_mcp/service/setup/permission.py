"""Allowing our tools in Claude Code. A note tells our rule from the user's own, which looks the same."""

import json
import os
from typing import NamedTuple
from zlib import crc32

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.formats.plain.jsonl import object_in
from particles_mcp.host.clients.claude_code import read_json_object, settings_files
from particles_mcp.host.clients.installs.client import SettingsFile
from particles_mcp.host.clients.wiring import SERVER_NAME, member
from particles_mcp.host.files.basics import names_in
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.file_edits import Edit, content_of, settings_in

RULE = f"mcp__{SERVER_NAME}"


class Permission(NamedTuple):
    file: str
    is_ours: bool
    note: Edit

    def set(self, settings: Json, *, allow: bool) -> None:
        """Add the rule to parsed settings, or take it out, unless it is the user's."""
        if not self.is_ours:
            return
        permissions, rules = _rules_in(settings, self.file)
        if allow and RULE not in rules:
            settings["permissions"] = permissions | {"allow": [*rules, RULE]}
        elif not allow and RULE in rules:
            rules.remove(RULE)
            if not rules:
                del permissions["allow"]
            if not permissions:
                del settings["permissions"]


def plan(home: Home, file: SettingsFile, *, install: bool) -> Permission:
    path = home.path("wiring", f"{crc32(os.fsencode(file.path)):08x}.allowed")
    is_ours = bool(read_json_object(path).get("added"))
    is_ours = is_ours or (install and RULE not in _rules_in(settings_in(file), file.path)[1])
    note = json.dumps({"file": file.path, "added": is_ours}).encode() if install else None
    return Permission(file.path, is_ours, Edit(path, "note of the permission", content_of(path), note))


def is_decided(directory: str) -> bool:
    """Whether the settings that apply in a folder have any rule on our tools, whoever wrote it."""
    rules = (
        rule
        for file in settings_files(directory)
        for listed in object_in(read_json_object(file), "permissions").values()
        if isinstance(listed, list)
        for rule in listed
    )
    return any(rule == RULE or str(rule).startswith(f"{RULE}__") for rule in rules)


def noted_files(home: Home) -> list[str]:
    """Return each settings file that `init` has wired."""
    notes = (
        read_json_object(home.path("wiring", name)) for name in names_in(home.path("wiring"), ".allowed")
    )
    return [note["file"] for note in notes if "file" in note]


def _rules_in(settings: Json, name: str) -> tuple[Json, list[object]]:
    permissions = member(settings, "permissions", dict, name)
    return permissions, member(permissions, "allow", list, name)
