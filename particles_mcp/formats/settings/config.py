"""config.yaml to validated overrides of `Settings`."""

import difflib
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import Section, Settings, is_section
from particles_mcp.domain.text.sentences import plain_spaces
from particles_mcp.formats.plain.nesting import MAX_DEPTH, TOO_DEEP

MAX_ALIASED_CHARS = 100_000
_LINE_START = re.compile(r"^[^\S\n]*+(?:\w++:[^\S\n]++)?", re.MULTILINE)


class Config(NamedTuple):
    overrides: dict[str, Any]
    warnings: list[str]


def read_config(text: str, name: str) -> Config:
    """Read config.yaml. A wrong value is an error that names its line, and an unknown key is a warning."""
    warnings: list[str] = []
    overrides = _section(Settings(), read_yaml(text, name), "", f"{name}, line 1", name, warnings)
    return Config(overrides, warnings)


def read_yaml(text: str, name: str) -> Any:
    """Parse YAML into mappings and lists that know their line numbers."""
    try:
        yaml = YAML()
        if (root := yaml.compose(with_plain_spaces(text))) is None:
            return None
        _require_bounded(root, len(text) + MAX_ALIASED_CHARS, name)
        return yaml.constructor.construct_document(root)
    except InputError:
        raise
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{name}, line {line}: this is not valid YAML: {error.problem}.") from error
    except RecursionError as error:
        raise InputError(f"{name} is {TOO_DEEP}. Flatten it.") from error
    except Exception as error:
        # At a tag or a directive that does not fit, ruamel fails with whatever Python raises.
        raise InputError(f"{name} is not valid YAML: {error}") from error


def with_plain_spaces(text: str) -> str:
    """YAML takes no tab or no-break space around a key, but what their author meant is plain."""
    return _LINE_START.sub(lambda start: plain_spaces(start[0]).expandtabs(4), text)


def _require_bounded(root: Node, room: int, name: str) -> None:
    """Refuse YAML that is too deep, or whose aliases of aliases would make it grow past `room`."""
    seen, waiting = set(), [(root, 1)]
    while waiting:
        node, depth = waiting.pop()
        if id(node) in seen and (room := room - 1 - len(node.value)) < 0:
            raise InputError(
                f"{name}: its aliases add over {MAX_ALIASED_CHARS:,} characters. Write the values out."
            )
        seen.add(id(node))
        if not isinstance(node, ScalarNode):
            if depth > MAX_DEPTH:
                raise InputError(f"{name} is {TOO_DEEP}. Flatten it.")
            groups = node.value if isinstance(node, MappingNode) else [node.value]
            waiting += [(child, depth + 1) for group in groups for child in group]


def known_keys(section: Section = Settings(), prefix: str = "") -> Iterator[str]:  # noqa: B008
    for key, default in section._asdict().items():
        yield from known_keys(default, f"{prefix}{key}.") if is_section(default) else [prefix + key]


def _section(
    defaults: Section, tree: Any, prefix: str, place: str, name: str, warnings: list[str]
) -> dict[str, Any]:
    if tree is None:
        return {}
    if not isinstance(tree, dict):
        example = f"{defaults._fields[0]}: ..."
        raise InputError(f"{place}: {prefix[:-1] or 'the file'} must hold keys, such as `{example}`.")
    overrides: dict[str, Any] = {}
    for key, value in tree.items():
        # A key that a YAML merge brought in has no line of its own.
        position = (tree.lc.data or {}).get(key)  # type: ignore[attr-defined]
        where = f"{name}, line {position[0] + 1}" if position else place
        if key not in defaults._fields:
            nearest = _nearest(defaults, prefix, str(key))
            warnings.append(f"{where}: unknown key {prefix}{key}. The nearest known one is {nearest}.")
        elif is_section(default := getattr(defaults, key)):
            overrides[key] = _section(default, value, f"{prefix}{key}.", where, name, warnings)
        else:
            overrides[key] = _value(type(defaults).__annotations__[key], value, f"{where}: {prefix}{key}")
    return overrides


def _value(annotation: Any, value: object, subject: str) -> object:
    try:
        valid = TypeAdapter(annotation).validate_python(value)
    except ValidationError as error:
        raise InputError(f"{subject} cannot be {value!r:.200}. {error.errors()[0]['msg']}.") from error
    if get_origin(annotation) is Mapping and isinstance(value, dict):
        return {
            key: _value(get_args(annotation)[1], entry, f"{subject}.{key}") for key, entry in value.items()
        }
    for option in (annotation, *get_args(annotation)):
        if get_origin(option) is Annotated and valid is not None:
            least = get_args(option)[1]
            if isinstance(value, bool) or not least <= valid < 10**12:
                raise InputError(f"{subject} cannot be {value!r}. It must be a number of at least {least}.")
    return valid


def _nearest(section: Section, prefix: str, key: str) -> str:
    if sibling := difflib.get_close_matches(key, section._fields, 1):
        return prefix + sibling[0]
    misplaced = [known for known in known_keys() if known.endswith(f".{key}")]
    return (misplaced or difflib.get_close_matches(prefix + key, list(known_keys()), 1, 0))[0]
