"""What a client is told to run, and our entry in its list of servers. Parsed settings are edited in place."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.vocabulary import Json

SERVER_NAME = "particles"

_FLAGS = {"PARTICLES_HOME": "--home", "PARTICLES_CONFIG": "--config"}
_ENVIRONMENT_KEYS = ("env", "environment")


class Wiring(NamedTuple):
    """How a client should run Particles: which executable, and on which store."""

    command: tuple[str, ...]
    store: str
    environment: Mapping[str, str]
    """Where our state is, when that is not the usual place. The client may run without these variables."""

    def hook_command(self, hook: str, client: str = "") -> str:
        """Return a hook's shell command. Keep it stable: Codex stops trusting a hook that changes."""
        words = [*self.command, "hook", hook, "--store", self.store]
        words += ["--client", client] if client else []
        words += [word for variable, value in self.environment.items() for word in (_FLAGS[variable], value)]
        # Exit code 2 blocks the prompt, and an interpreter gives it for a script that is gone.
        return f"{shlex.join(words)} || true"

    def server(self, observer: str) -> Json:
        arguments = [*self.command[1:], "mcp", "serve", "--store", self.store]
        arguments += ["--project-observer", observer]
        return {"command": self.command[0], "args": arguments, "env": dict(self.environment)}


def set_server(settings: Json, place: Sequence[str], entry: Json | None, name: str, called: str) -> None:
    """Put `entry` in the list of servers under the keys `place`, or with None take ours out.

    `name` is the file's, and `called` the server's. One of ours under the usual name is renamed to that.
    """
    holders, keys = [settings], [*place, called]
    for key in place:
        holders.append(member(holders[-1], key, dict, name))
    if called != SERVER_NAME and our_server(settings, place):
        holders[-1].setdefault(called, holders[-1].pop(SERVER_NAME))
    existing = member(holders[-1], called, dict, name)
    if existing and not _is_ours(existing):
        if entry:
            raise InputError(f'{name} has another MCP server called "{called}". Rename or remove it first.')
    elif entry:
        for holder, key, value in zip(
            holders, keys, [*holders[1:], laid_over(existing, entry, name)], strict=True
        ):
            holder[key] = value
    elif existing:
        for holder, key in reversed(list(zip(holders, keys, strict=True))):
            del holder[key]
            if holder:
                break


def our_server(settings: Json, place: Sequence[str], called: str = SERVER_NAME) -> Json:
    """Return our entry in the list of servers under the keys `place`, or an empty one."""
    found: object = settings
    for key in (*place, called):
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, dict) and _is_ours(found) else {}


def server_words(entry: Json) -> list[str]:
    """Return a server's command line, whether it is one list or a command with `args`."""
    command = entry.get("command")
    # Zed's older settings nest both under `command`.
    nested = (command.get("path"), command.get("args")) if isinstance(command, dict) else None
    parts = nested or (command, entry.get("args"))
    return [str(word) for part in parts if part for word in (part if isinstance(part, list) else [part])]


def store_in(words: list[str]) -> str | None:
    words = [part for word in words for part in (word.split("=", 1) if word[:8] == "--store=" else [word])]
    return words[words.index("--store") + 1] if "--store" in words[:-1] else None


def member(holder: Json, key: str, shape: type, name: str) -> Any:
    """Return `holder[key]`, or a new empty one that is not yet attached. `name` is the file's."""
    if (value := holder.get(key)) is None:
        return shape()
    if not isinstance(value, shape):
        expected = "an object" if shape is dict else "a list"
        raise InputError(
            f'In {name}, "{key}" should be {expected}. The file was left untouched. Fix it and try again.'
        )
    return value


def objects_in(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _is_ours(entry: Json) -> bool:
    return " mcp serve " in " ".join([*server_words(entry), ""])


def laid_over(existing: Json, entry: Json, name: str) -> Json:
    """Lay our entry over the existing one. The user's own keys, variables, trust and `--read-only` stay."""
    kept = {key: existing[key] for key in ("trust", "startup_timeout_sec") if key in existing}
    merged = existing | entry | kept
    if "--read-only" in server_words(existing):
        key = "args" if "args" in entry else "command"
        merged[key] = [*entry[key], "--read-only"]
    if "env_vars" in entry:
        listed = member(existing, "env_vars", list, name)
        merged["env_vars"] = [
            *listed,
            *(variable for variable in entry["env_vars"] if variable not in listed),
        ]
    for key in _ENVIRONMENT_KEYS:
        if key in merged:
            theirs = {
                variable: value
                for variable, value in member(existing, key, dict, name).items()
                if variable not in _FLAGS
            }
            merged[key] = theirs | entry.get(key, {}) | theirs
    return merged
