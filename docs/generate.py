"""Write the reference's tables from the code. Run it as: .venv/bin/python docs/generate.py

A table goes between `<!-- generated: NAME -->` and `<!-- end -->`, where NAME is a key of `TABLES`.
"""

import ast
import inspect
import io
import os
import re
import sys
from contextlib import redirect_stdout, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import typer

from particles_mcp.cli.app import app
from particles_mcp.domain.activity.hook_events import EVENTS
from particles_mcp.domain.core import settings
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.variables import VARIABLES
from particles_mcp.hook.run import _read_options
from particles_mcp.host.clients.catalogue import CLIENTS
from particles_mcp.server.engine import launch as engine
from particles_mcp.server.engine.operations import OPERATIONS
from particles_mcp.server.launch import parse_options
from particles_mcp.server.tools import TOOLS
from particles_mcp.web import launch as viewer

REFERENCE = Path(__file__).resolve().parent / "reference"
OPTION = r"(?<![\w-])--[a-z][a-z-]*"
COMMON_OPTIONS = ("--store", "--json")
OWN_PARSERS = {
    "mcp serve": partial(parse_options, "mcp"),
    "memory serve": partial(parse_options, "memory"),
    "engine serve": engine.launch,
    "ui": viewer.launch,
}


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def code(names, separator=" "):
    return separator.join(f"`{name}`" for name in names)


def first_sentence(text):
    return re.split(r"(?<=[a-z`)]\.) (?=[A-Z`])", " ".join(text.split()))[0]


def commands(command=None, path=""):
    """Yield the name and the definition of each command, with the groups that do something themselves."""
    command = command or typer.main.get_command(app)
    children = getattr(command, "commands", {})
    if not children or (path and command.params):
        yield path, command
    for name, child in children.items():
        yield from commands(child, f"{path} {name}".strip())


def options_of(name, command):
    """Return the options that `--help` shows."""
    if name in OWN_PARSERS:
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            OWN_PARSERS[name](["--help"])
        return [one for one in dict.fromkeys(re.findall(OPTION, printed.getvalue())) if one != "--help"]
    if name.removeprefix("hook ") in EVENTS:
        # A hook has no help. It lists its options when it is given a wrong one.
        try:
            _read_options(["--wrong"])
        except InputError as refusal:
            return re.findall(OPTION, str(refusal))
    shown = (one for one in command.params if not getattr(one, "hidden", False))
    return [option for one in shown for option in one.opts + one.secondary_opts if option.startswith("--")]


def command_table():
    rows = {}
    for name, command in sorted(commands(), key=lambda found: found[0]):
        does = first_sentence(command.help)
        options = code(one for one in options_of(name, command) if one not in COMMON_OPTIONS)
        if name.removeprefix("hook ") in EVENTS:
            name, does = "hook EVENT", f"Run a hook. EVENT is one of {code(EVENTS, ', ')}."
        elif name.removeprefix("init ") in CLIENTS or name == "init gemini-cli":
            # One row for all the clients that take the same options.
            alike = next((row for row in rows if row.startswith("init ") and rows[row][1] == options), None)
            if alike:
                del rows[alike]
                name, does = f"{alike}|{name.removeprefix('init ')}", "Set Particles up in that client."
        arguments = [usage(one) for one in command.params if one.param_type_name == "argument"]
        rows[" ".join([name, *arguments])] = does, options
    return table(["Command", "Does", "Options"], [[f"`{name}`", *cells] for name, cells in rows.items()])


def usage(argument):
    name = (argument.metavar or argument.name.upper()).strip("[].") + ("..." if argument.nargs < 0 else "")
    return name if argument.required else f"[{name}]"


def tool_table():
    def argument(name, field):
        if field.is_required():
            return f"**`{name}`**"
        return f"`{name}`" + (f" ({field.default})" if field.default else "")

    rows = [
        [
            f"`{tool.name}`",
            first_sentence(tool.__doc__),
            ", ".join(argument(*item) for item in tool.model_fields.items()),
        ]
        for tool in TOOLS
    ]
    return table(["Tool", "Does", "Arguments"], rows)


def descriptions(section):
    """Return the docstring under each of a section's keys. Python keeps those only in the source."""
    body = ast.parse(inspect.getsource(type(section))).body[0].body
    return {
        key.target.id: " ".join(after.value.value.split())
        for key, after in pairwise(body)
        if isinstance(key, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def as_yaml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_yaml(one)}" for key, one in value.items()) + "}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(value)}]"
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def setting_rows(section, prefix=""):
    described = descriptions(section)
    variables = {key: variable for variable, key in VARIABLES.items()}
    for name, value in section._asdict().items():
        key = prefix + name
        if not settings.is_section(value):
            variable = f" `{variables[key]}`" if key in variables else ""
            yield [f"`{key}`", f"`{as_yaml(value)}`", described[name] + variable]
        elif name in described:
            # The section is described as a whole, so its keys with one default share a row.
            alike = {}
            for part, default in value._asdict().items():
                alike.setdefault(as_yaml(default), []).append(f"{key}.{part}")
            yield from (
                [code(keys, ", "), f"`{default}`", described[name]] for default, keys in alike.items()
            )
        else:
            yield from setting_rows(value, f"{key}.")


def client_table():
    with patch.dict(os.environ, {"HOME": "/nowhere"}, clear=True), patch.object(sys, "platform", "linux"):
        clients = {name: describe() for name, describe in CLIENTS.items()}
    rows = [
        [
            one.title,
            f"`{name}`",
            code((file.path.replace("/nowhere", "~", 1) for file in one.files), ", "),
            ", ".join(one.hooks.events) if one.hooks else "Through a plugin" if one.plugin else "None",
        ]
        for name, one in clients.items()
    ]
    return table(["Client", "`init`", "Files changed, on Linux", "Hooks"], rows)


def operation_table():
    rows = [
        [token, code(sorted(name for name, one in OPERATIONS.items() if one.writes == writes), ", ")]
        for token, writes in (("Any", False), ("One that writes", True))
    ]
    return table(["Token", "Operations"], rows)


TABLES = {
    "commands": command_table,
    "tools": tool_table,
    "settings": lambda: table(["Key", "Default", "Meaning, and variable"], setting_rows(settings.Settings())),
    "clients": client_table,
    "operations": operation_table,
}


def renewed(text):
    """Return a page with its tables as the code now has them."""
    marked = r"(?s)(<!-- generated: (\w+) -->\n).*?(<!-- end -->)"
    return re.sub(marked, lambda found: f"{found[1]}\n{TABLES[found[2]]()}\n{found[3]}", text)


if __name__ == "__main__":
    for page in REFERENCE.glob("*.md"):
        page.write_text(renewed(page.read_text(encoding="utf-8")), encoding="utf-8")
