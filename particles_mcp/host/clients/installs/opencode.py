"""Wiring OpenCode."""

import json
import os
import shlex
from contextlib import suppress

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients.adapters.opencode import database
from particles_mcp.host.clients.installs.client import (
    UNASKED,
    Client,
    Plugin,
    SettingsFile,
    shared_skills,
)
from particles_mcp.host.clients.loaded_rules import xdg_config
from particles_mcp.host.clients.wiring import SERVER_NAME, Wiring
from particles_mcp.host.files.basics import read_or_empty

_COMMAND = "\nconst COMMAND = "


def opencode() -> Client:
    def place(settings: Json) -> tuple[str, ...]:
        # Version 2 lists them under mcp.servers. In version 1 that would be a server, which has a type.
        listed = settings.get("mcp")
        nested = listed.get("servers") if isinstance(listed, dict) and SERVER_NAME not in listed else None
        return ("mcp", "servers") if isinstance(nested, dict) and "type" not in nested else ("mcp",)

    def shape(server: Json) -> Json:
        return {
            "type": "local",
            "command": [server["command"], *server["args"]],
            "environment": server["env"],
        }

    plain, commented = (
        os.path.join(xdg_config(), "opencode", f"opencode.{end}") for end in ("json", "jsonc")
    )
    use_plain = f'"{SERVER_NAME}"' in read_or_empty(plain) or not os.path.exists(commented)
    return Client(
        "OpenCode",
        SettingsFile(plain if use_plain else commented),
        "cwd",
        place,
        shape,
        approval=f"{UNASKED}, unless its permissions say otherwise.",
        plugin=Plugin(os.path.join(xdg_config(), "opencode", "plugins", "particles.js"), _plugin, _words_in),
        skills=shared_skills(),
        latest_sessions=lambda _: [database()],
    )


def _plugin(wiring: Wiring) -> str:
    words = shlex.split(wiring.hook_command("EVENT", "opencode").removesuffix(" || true"))
    with open(os.path.join(os.path.dirname(__file__), "opencode_plugin.js"), encoding="utf-8") as file:
        return file.read().replace(f"{_COMMAND}[]", _COMMAND + json.dumps(words))


def _words_in(plugin: str) -> list[str]:
    with suppress(ValueError, TypeError):
        words, _ = json.JSONDecoder().raw_decode(plugin.partition(_COMMAND)[2])
        if "EVENT" in words:
            return list(map(str, words))
    return []
