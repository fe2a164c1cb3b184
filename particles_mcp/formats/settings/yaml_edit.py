"""Setting one switch in config.yaml, with the rest of its text left as it is."""

from contextlib import suppress
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode

from particles_mcp.domain.core.errors import InputError
from particles_mcp.formats.settings.config import read_config, with_plain_spaces


def with_switch(text: str, name: str, section: str, key: str, is_on: bool) -> str:
    """Return the text with `section.key` set. `name` is the file's, for errors."""
    before = read_config(text, name).overrides
    wanted = before | {section: before.get(section, {}) | {key: is_on}}
    if wanted == before:
        return text
    value = str(is_on).lower()
    edited = _edited(with_plain_spaces(text), section, key, value)
    # An anchor or an alias can make the same edit mean something else.
    with suppress(InputError):
        if read_config(edited, name).overrides == wanted:
            return edited
    raise InputError(f"{name} cannot be edited safely. Set {section}.{key} to {value} there yourself.")


def _edited(text: str, section: str, key: str, value: str) -> str:
    root = YAML().compose(text)
    title, keys = _entry(root, section)
    if old := _entry(keys, key)[1]:
        return text[: old.start_mark.index] + value + text[old.end_mark.index :]
    if isinstance(keys, MappingNode):
        return _with_first(text, keys, f"{key}: {value}")
    if title:
        at = text.index(":", title.end_mark.index) + 1
        rest = text[keys.end_mark.index if keys.value else at :]
        return f"{text[:at]} {{{key}: {value}}}{rest}"
    if isinstance(root, MappingNode) and (root.flow_style or root.start_mark.column):
        return _with_first(text, root, f"{section}: {{{key}: {value}}}")
    ended = text.removesuffix("\n") + "\n" if text else ""
    return f"{ended}{section}:\n  {key}: {value}\n"


def _entry(node: Any, key: str) -> Any:
    """Return the nodes of a mapping's key and its value, or None for both."""
    entries = node.value if isinstance(node, MappingNode) else ()
    return next((entry for entry in entries if entry[0].value == key), (None, None))


def _with_first(text: str, mapping: Any, entry: str) -> str:
    if not mapping.value:
        at = mapping.end_mark.index - 1
        return text[:at] + entry + text[at:]
    first = mapping.value[0][0].start_mark
    gap = ", " if mapping.flow_style else "\n" + " " * first.column
    return text[: first.index] + entry + gap + text[first.index :]
