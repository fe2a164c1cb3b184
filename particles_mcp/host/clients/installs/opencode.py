"""Wiring OpenCode."""

import os

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients.installs.client import (
    Client,
    SettingsFile,
    xdg_config,
)
from particles_mcp.host.clients.wiring import SERVER_NAME
from particles_mcp.host.files.basics import read_or_empty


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
    return Client("OpenCode", SettingsFile(plain if use_plain else commented), "cwd", place, shape)
