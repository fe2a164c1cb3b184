"""Loading the settings. YAML and pydantic are imported only when config.yaml has changed."""

import json
import os
import sys
from contextlib import suppress

from particles_mcp.domain.core import settings as schema
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import Settings, also_excluding, overridden
from particles_mcp.domain.core.variables import with_variables
from particles_mcp.host.clients.exclusions import noted_projects
from particles_mcp.host.files.basics import read_or_empty, stamp_of, write_atomically
from particles_mcp.host.state.home import Home, find_home

_MAX_BYTES = 200_000


def load_settings(home: Home) -> tuple[Settings, list[str]]:
    """Return the settings, and a warning for each unknown key.

    A project whose last session excluded it by a variable is excluded for every other process too.
    """
    settings, warnings = session_settings(home)
    return also_excluding(settings, noted_projects(home)), warnings


def session_settings(home: Home) -> tuple[Settings, list[str]]:
    """Return the settings and warnings from the file and the environment alone. The environment wins."""
    settings, warnings = _from_file(home)
    return with_variables(settings, os.environ), warnings


def configured() -> tuple[Home, Settings]:
    """Load the home and the settings for a command or a server, and print any warnings to stderr."""
    settings, warnings = load_settings(home := find_home())
    for warning in warnings:
        print(warning, file=sys.stderr)
    return home, settings


def _from_file(home: Home) -> tuple[Settings, list[str]]:
    if not (file_stamp := stamp_of(home.config)):
        return Settings(), []
    # The schema is in the stamp because an upgrade may know a key that was unknown before.
    stamp = [home.config, file_stamp, stamp_of(schema.__file__)]
    compiled_path = home.path("config.compiled.json")
    with suppress(ValueError, TypeError, AttributeError):
        compiled_stamp, overrides, warnings = json.loads(read_or_empty(compiled_path))
        if compiled_stamp == stamp:
            return overridden(Settings(), overrides), warnings

    from particles_mcp.formats.plain.text import decode
    from particles_mcp.formats.settings.config import read_config

    with open(home.config, "rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError(f"{home.config} is over {_MAX_BYTES:,} bytes, too large for a config file.")
    overrides, warnings = read_config(decode(data, home.config), home.config)
    with suppress(OSError):
        write_atomically(compiled_path, json.dumps([stamp, overrides, warnings]).encode())
    return overridden(Settings(), overrides), warnings
