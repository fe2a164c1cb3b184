"""The public interface as lines of text, so that a later one only has to hold each of them.

Each part, such as a tool, describes its members as `name: type`, `name = choice` and `name is required`.
"""

import inspect
import itertools
import re
import types
import typing

import typer

from particles_mcp.cli.app import app
from particles_mcp.domain.activity.hook_events import EVENTS
from particles_mcp.domain.core.settings import Section, Settings
from particles_mcp.domain.core.variables import VARIABLES
from particles_mcp.server.engine.operations import LOCAL_ARGUMENTS, OPERATIONS
from tests.releases.calls import replies
from tests.support.graph import swap
from tests.support.viewer import viewing

REQUIRED = " is required"
_JSON_TYPES = {str: "string", int: "number", float: "number", bool: "boolean", list: "array", dict: "object"}
_WITH_THEIR_OWN_PARSER = ("mcp serve", "memory serve", "engine serve", "ui")
_PAGES = ("/", "/beliefs", "/review", "/changes", "/sessions", "/graph")
FILES = ("shop/AGENTS.md", "home/.particles/told/")
"""Those of a release's files that the calls need."""


def describe(box, calls):
    """`box` holds a release's store and `FILES`, which `calls` change."""
    parts = {
        **dict(_servers(box)),
        **dict(_commands(typer.main.get_command(app), "particles")),
        **{f"particles {name}": _usage(box, name) for name in _WITH_THEIR_OWN_PARSER},
        "hook events": EVENTS,
        "hook options": _hook_options(box),
        "config": _annotated(Settings, ""),
        "variables": VARIABLES,
        "viewer": _pages(box),
        **{f"POST /v1/{name}": _parameters(one.run, "") for name, one in OPERATIONS.items()},
    }
    parts = {name: sorted(set(lines)) for name, lines in sorted(parts.items())}
    return parts | {
        f"reply to {call}": sorted(set(_keys(reply, ""))) for call, reply in replies(box, calls).items()
    }


def calls_in(interface):
    return [name.removeprefix("reply to ") for name in interface if name.startswith("reply to ")]


def breaches(then, now):
    """What someone who relied on `then` would stumble on."""
    for part, lines in then.items():
        if part not in now:
            yield f"{part}: gone"
            continue
        names = {"", *(line.partition(":")[0] for line in lines)}
        free = names - _with_choices(lines)
        for line in sorted(set(lines) - set(now[part])):
            name, is_choice, _ = line.partition(" = ")
            # Nobody is hurt when a requirement is dropped, or a whole list of choices.
            if not line.endswith(REQUIRED) and (name in _with_choices(now[part]) or not is_choice):
                yield f"{part}: no longer has `{line}`"
        for line in sorted(set(now[part]) - set(lines)):
            if line.endswith(REQUIRED) and line.rpartition(".")[0] in names:
                yield f"{part}: `{line}` is new"
        for name in sorted(free & _with_choices(now[part])):
            yield f"{part}: {name} no longer takes any value"


def _with_choices(lines):
    return {line.partition(" = ")[0] for line in lines if " = " in line}


def _servers(box):
    with box.server() as server, swap(box) as graph:
        for way, client in (("tool", server), ("swap", graph)):
            for tool in client.request("tools/list")["tools"]:
                yield f"{way} {tool['name']}", _schema(tool["inputSchema"], "")
                if way == "swap":
                    gives = _schema(tool["outputSchema"], "")
                    yield f"swap {tool['name']} gives", (one for one in gives if not one.endswith(REQUIRED))
        for prompt in server.request("prompts/list")["prompts"]:
            takes = prompt.get("arguments", [])
            required = [one["name"] + REQUIRED for one in takes if one.get("required")]
            yield f"prompt {prompt['name']}", [*(f"{one['name']}: string" for one in takes), *required]
        fixed = server.request("resources/list")["resources"]
        templates = server.request("resources/templates/list")["resourceTemplates"]
        yield (
            "resources",
            (f"{one.get('uri') or one['uriTemplate']}: {one['mimeType']}" for one in fixed + templates),
        )


def _within(path, name):
    return f"{path}.{name}" if path else name


def _schema(schema, path):
    if path:
        yield f"{path}: {schema['type']}"
    yield from (f"{path} = {choice}" for choice in schema.get("enum", ()))
    yield from (_within(path, name) + REQUIRED for name in schema.get("required", ()))
    for name, member in schema.get("properties", {}).items():
        yield from _schema(member, _within(path, name))
    if "items" in schema:
        yield from _schema(schema["items"], f"{path}[]")


def _commands(command, path):
    lines, places = [], (f"argument {number}" for number in itertools.count(1))
    # Our own annotations, since typer's description of a type changes with its version.
    hints = typing.get_type_hints(inspect.unwrap(command.callback)) if command.callback else {}
    for one in command.params:
        names = [next(places)] if one.param_type_name == "argument" else one.opts + one.secondary_opts
        lines += (line for name in names for line in _annotated(hints[one.name], name))
        lines += [names[0] + REQUIRED] * one.required
    yield path, [line for line in lines if not line.endswith(": null")]
    for name, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{path} {name}")


def _usage(box, command):
    usage = box.run(*command.split(), "--help").stdout.partition("\n\n")[0]
    for optional, name, value in re.findall(r"(\[?)(--[a-z-]+)( \[?[^-\s\[])?", usage):
        yield f"{name}: {'string' if value else 'boolean'}"
        yield from [] if optional else [name + REQUIRED]


def _hook_options(box):
    """A hook that is given one that it does not know prints nothing."""
    options = {"--store": "memory", "--client": "codex", "--via": "plugin", "--home": box.state}
    options["--config"] = box.state / "config.yaml"
    return [
        f"{name}: string"
        for name, value in options.items()
        if box.hook("session-start", box.root / "shop", name.strip("-"), name, value)
    ]


def _pages(box):
    belief = box.json("list")["results"][0]
    pages = {page: page for page in _PAGES}
    pages |= {"/beliefs/ID": f"/beliefs/{belief['id']}", "/sources/ID": f"/sources/{belief['source']['id']}"}
    with viewing(box) as viewer:
        return [
            f"GET {name}" for name, page in pages.items() if viewer.request(viewer.target(page))[0] == 200
        ]


def _parameters(function, path):
    hints = typing.get_type_hints(function)
    for name, one in inspect.signature(function).parameters.items():
        if path or name not in LOCAL_ARGUMENTS:
            yield from _annotated(hints[name], _within(path, name))
            yield from [_within(path, name) + REQUIRED] * (one.default is one.empty)


def _annotated(hint, path):
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hasattr(hint, "_fields"):
        yield from [f"{path}: object"] * bool(path)
        if issubclass(hint, Section):
            for name in hint._fields:
                yield from _annotated(typing.get_type_hints(hint)[name], _within(path, name))
        else:
            yield from _parameters(hint, path)
    elif origin in (typing.Union, types.UnionType):
        for one in arguments:
            yield from _annotated(one, path)
    elif origin is typing.Literal:
        yield from (f"{path}: string", *(f"{path} = {choice}" for choice in arguments))
    elif hint is types.NoneType:
        yield f"{path}: null"
    elif arguments and hasattr(origin, "keys"):
        yield f"{path}: object"
    elif arguments:
        yield f"{path}: array"
        yield from _annotated(arguments[0], f"{path}[]")
    else:
        yield f"{path}: {'integer' if hint is int else _JSON_TYPES.get(hint, 'any')}"


def _keys(value, path):
    if path and value is not None:
        yield f"{path}: {_JSON_TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _keys(member, _within(path, key))
    elif isinstance(value, list):
        for member in value:
            yield from _keys(member, f"{path}[]")
