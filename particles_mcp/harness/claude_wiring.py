"""Our entries in Claude Code's settings and server list. These functions edit parsed JSON in place."""

import os
import shlex
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from particles_mcp.domain.errors import InputError
from particles_mcp.domain.vocabulary import Json

SERVER_NAME = "particles"
HOOKS = {"SessionStart": ("session-start", "recalling"), "SessionEnd": ("session-end", "remembering")}

_MARKER = "Particles: "
"""Begins the status message of each hook of ours, whatever the executable is called."""
_FLAGS = {"PARTICLES_HOME": "--home", "PARTICLES_CONFIG": "--config"}


class Wiring(NamedTuple):
    command: tuple[str, ...]
    store: str
    environment: Mapping[str, str]
    """Where our state is, when that is not the usual place. The client may run without these variables."""

    def hook_command(self, event: str) -> str:
        pinned = [word for variable, value in self.environment.items() for word in (_FLAGS[variable], value)]
        return shlex.join([*self.command, "hook", HOOKS[event][0], "--store", self.store, *pinned])

    def server(self) -> Json:
        arguments = [*self.command[1:], "mcp", "serve", "--store", self.store, "--project-observer", "cwd"]
        return {"type": "stdio", "command": self.command[0], "args": arguments, "env": dict(self.environment)}


def set_hooks(settings: Json, wiring: Wiring | None, name: str) -> None:
    """Make `wiring` our only hooks, or remove them all. One that is there already keeps its place."""
    wanted = {event: _hook(wiring, event) for event in HOOKS} if wiring else {}
    events = _member(settings, "hooks", dict, name)
    for event, group, hook in list(our_hooks(settings)):
        if event in wanted and not group.get("matcher"):
            hook.update(wanted.pop(event))
            continue
        group["hooks"].remove(hook)
        if not group["hooks"]:
            events[event].remove(group)
        if not events[event]:
            del events[event]
        if not events:
            del settings["hooks"]
    for event, hook in wanted.items():
        events[event] = [*_member(events, event, list, name), {"hooks": [hook]}]
        settings["hooks"] = events


def set_server(state: Json, project: str | None, wiring: Wiring | None, name: str) -> None:
    """Register the server for the user, or for one project, or remove it."""
    holders, keys = [state], [*(["projects", project] if project else []), "mcpServers", SERVER_NAME]
    for key in keys:
        holders.append(_member(holders[-1], key, dict, name))
    existing = holders.pop()
    if existing and "serve" not in _member(existing, "args", list, name):
        if wiring:
            raise InputError(
                f'{name} has another MCP server called "{SERVER_NAME}". Rename or remove it first.'
            )
        return
    if wiring:
        server = wiring.server()
        kept = {
            key: value for key, value in _member(existing, "env", dict, name).items() if key not in _FLAGS
        }
        for holder, key, value in zip(holders, keys, [*holders[1:], existing | server], strict=True):
            holder[key] = value
        holders[-1][SERVER_NAME]["env"] = kept | server["env"]
    elif existing:
        for holder, key in reversed(list(zip(holders, keys, strict=True))):
            del holder[key]
            if holder:
                break


def our_hooks(settings: Json) -> Iterator[tuple[str, Json, Json]]:
    """Event, group and entry of each hook of ours. Whatever has another shape is someone else's."""
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in _objects(groups):
            for hook in _objects(group.get("hooks")):
                words = words_of(hook)
                by_hand = words[1:2] == ["hook"] and os.path.basename(words[0]) == "particles"
                if by_hand or str(hook.get("statusMessage")).startswith(_MARKER):
                    yield event, group, hook


def wired_store(settings: Json) -> str | None:
    return next(filter(None, (store_in(words_of(hook)) for _, _, hook in our_hooks(settings))), None)


def store_in(words: list[str]) -> str | None:
    return words[words.index("--store") + 1] if "--store" in words[:-1] else None


def words_of(hook: Json) -> list[str]:
    try:
        return shlex.split(str(hook.get("command", "")))
    except ValueError:
        return []


def _hook(wiring: Wiring, event: str) -> Json:
    return {
        "type": "command",
        "command": wiring.hook_command(event),
        "statusMessage": _MARKER + HOOKS[event][1],
    }


def _objects(value: object) -> list[Json]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def _member(holder: Json, key: str, shape: type, name: str) -> Any:
    """`holder[key]`, or a new empty one that is not yet attached."""
    if (value := holder.get(key)) is None:
        return shape()
    if not isinstance(value, shape):
        expected = "an object" if shape is dict else "a list"
        raise InputError(
            f'In {name}, "{key}" should be {expected}. The file was left untouched. Fix it and try again.'
        )
    return value
