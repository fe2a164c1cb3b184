"""The environment variables that override config keys."""

import os
from collections.abc import Mapping
from typing import Any, get_args

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import Capture, Recall, Settings, also_excluding, overridden

VARIABLES = {
    **{f"PARTICLES_{key.upper()}": f"recall.{key}" for key in Recall._fields},
    **{f"PARTICLES_CAPTURE_{key.upper()}": f"capture.{key}" for key in Capture._fields},
    "PARTICLES_CAPTURE_TRANSCRIPTS": "claude_code.harvest.transcripts",
    "PARTICLES_RECEIPTS": "receipts.enabled",
    "PARTICLES_ENGINE_URL": "engine.base_url",
}
_ON, _OFF = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


def with_variables(settings: Settings, environ: Mapping[str, str]) -> Settings:
    """Apply the environment's overrides. An empty one counts as unset, and excluded projects add up."""
    excluded = settings.capture.exclude_projects
    for variable, key in VARIABLES.items():
        if text := environ.get(variable, "").strip():
            *sections, name = key.split(".")
            section: Any = settings
            for part in sections:
                section = getattr(section, part)
            override = {name: _parsed(variable, text, type(section).__annotations__[name])}
            for part in reversed(sections):
                override = {part: override}
            settings = overridden(settings, override)
    return also_excluding(settings, excluded)


def _parsed(variable: str, text: str, annotation: Any) -> object:
    if annotation is bool:
        if text.lower() not in _ON + _OFF:
            raise InputError(f"{variable} cannot be {text[:40]!r}. It must be true or false.")
        return text.lower() in _ON
    if annotation == str | None:
        return text
    kind, *least = get_args(annotation)
    if not least:
        return [path for path in text.split(os.pathsep) if path]
    try:
        if least[0] <= (number := kind(text)) < 10**12:
            return number
    except ValueError:
        pass
    raise InputError(f"{variable} cannot be {text[:40]!r}. It must be a number of at least {least[0]}.")
