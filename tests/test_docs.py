"""The manual names all that the code offers, and nothing that it does not."""

import re
from functools import cache, partial
from typing import get_args

import pytest
import typer
from ruamel.yaml import YAML

from particles_mcp.cli.app import app
from particles_mcp.domain.activity.hook_events import EVENTS
from particles_mcp.domain.core import tables as facts
from particles_mcp.domain.core import vocabulary
from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import VARIABLES, Recall, Settings, as_mapping
from particles_mcp.domain.review import findings
from particles_mcp.hook.run import _read_options
from particles_mcp.server.engine import launch as engine_launch
from particles_mcp.server.engine.operations import OPERATIONS
from particles_mcp.server.launch import parse_options
from particles_mcp.server.tools import TOOLS
from particles_mcp.web.launch import launch
from tests.support.sandbox import CHECKOUT

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]
}
OPTION = r"(?<![\w-])--[a-z][a-z-]*"
OWN_PARSERS = {
    "mcp serve": partial(parse_options, "mcp"),
    "memory serve": partial(parse_options, "memory"),
    "engine serve": engine_launch.launch,
    "ui": launch,
}
READ_BY_LIBRARIES = {"HF_HOME", "HF_HUB_CACHE", "HF_HUB_OFFLINE"}


def rows_under(header, *pages):
    """The cells of every table whose header starts so."""
    text = "".join(PAGES[CHECKOUT / "docs" / page] for page in pages)
    tables = re.findall(rf"(?m)^\| {re.escape(header)} .*\n.*\n((?:\|.*\n)+)", text)
    return [re.split(r"(?<!\\)\|", line)[1:-1] for table in tables for line in table.splitlines()]


def spans(text):
    return re.findall(r"`([^`]+)`", text)


def names_under(header, *pages):
    return {name for row in rows_under(header, *pages) for name in spans(row[0])}


def expanded(name):
    """`a.{b,c}` is `a.b` and `a.c`, as in a shell."""
    if not (found := re.search(r"\{(.*?)\}", name)):
        return [name]
    return [one for choice in found[1].split(",") for one in expanded(name.replace(found[0], choice))]


def without_fences(text):
    return re.sub(r"(?ms)^ *```.*?```", "", text)


def commands_under(command, path, *, hidden=False):
    children = getattr(command, "commands", {})
    if not children or (path and command.params):
        shown = (one for one in command.params if getattr(one, "hidden", False) == hidden)
        yield (
            path,
            {name for one in shown for name in one.opts + one.secondary_opts if name.startswith("--")}
            - {"--tags"},
        )
    for name, child in children.items():
        yield from commands_under(child, f"{path} {name}".strip(), hidden=hidden)


@cache
def documented_commands():
    commands = {}
    for command, _, options in rows_under("Command | Does | Options", "commands.md"):
        for name in expanded(re.match(r" `particles((?: [a-z{][a-z,}-]*| EVENT)+)", command)[1].strip()):
            commands[name] = set(re.findall(OPTION, options))
    for option, _, exceptions in rows_under("Option | Effect | Not taken by", "commands.md"):
        for name, options in commands.items():
            # A group that is named with an option stands for itself, and not for its commands.
            excepted = (
                f"{name} ".startswith(f"{it} ") or it.startswith(f"{name} --") for it in spans(exceptions)
            )
            if not any(excepted):
                options.update(re.findall(OPTION, option))
    listed = re.search(r"(?s)\nEVENT is (.*?)\n\n", PAGES[CHECKOUT / "docs/commands.md"])[1]
    return commands | dict.fromkeys((f"hook {event}" for event in spans(listed)), commands.pop("hook EVENT"))


def flattened(mapping, prefix=""):
    for key, value in mapping.items():
        is_section = isinstance(value, dict) and value and key != "price_per_mtok"
        yield from flattened(value, f"{prefix}{key}.") if is_section else [(prefix + key, value)]


def test_the_commands_and_their_options_are_those_of_the_code(capsys):
    offered = dict(commands_under(typer.main.get_command(app), ""))
    for name, parse in OWN_PARSERS.items():
        with pytest.raises(SystemExit):
            parse(["--help"])
        offered[name] = set(re.findall(OPTION, capsys.readouterr().out)) - {"--help"}
    # A hook has no help. It lists its options when it is given a wrong one.
    with pytest.raises(InputError) as refusal:
        _read_options(["--wrong"])
    offered |= {f"hook {event}": set(re.findall(OPTION, str(refusal.value))) for event in EVENTS}

    # A flag that does nothing is hidden from --help. The manual may still name it.
    hidden = dict(commands_under(typer.main.get_command(app), "", hidden=True))
    documented = {name: options - hidden.get(name, set()) for name, options in documented_commands().items()}

    assert documented.keys() ^ offered.keys() == set()
    assert [(name, option) for name in offered for option in documented[name] ^ offered[name]] == []


def test_each_example_uses_a_real_command_and_its_own_options():
    commands, wrong = documented_commands(), []
    for path, text in PAGES.items():
        for line in re.findall(r"(?:`|^ *|\$ |\| |bin/)particles ([a-z][^`#>\n]*)", text, re.M):
            named = [name for name in commands if f"{line} ".startswith(f"{name} ")]
            options = commands[max(named, key=len)] if named else set()
            is_group = any(
                name.startswith(re.match(r"[a-z -]*", line)[0].rstrip() + " ") for name in commands
            )
            if not (named or is_group) or set(re.findall(OPTION, line)) - options:
                wrong.append(f"{path.name}: particles {line}")

    assert wrong == []


def test_the_tools_and_their_arguments_are_those_of_the_code():
    rows = {spans(name)[0]: arguments for name, arguments, _ in rows_under("Tool | Arguments", "tools.md")}
    argument = r"(\*\*)?`(\w+)`(?:\*\*)?(?: \((\w+)\))?"
    documented = {
        tool: {name: "required" if bold else default for bold, name, default in re.findall(argument, cell)}
        for tool, cell in rows.items()
    }

    assert documented == {
        tool.name: {
            name: "required" if field.is_required() else str(field.default or "")
            for name, field in tool.model_fields.items()
        }
        for tool in TOOLS
    }


def test_the_config_keys_and_their_defaults_are_those_of_the_code():
    defaults = dict(flattened(as_mapping(Settings())))
    documented = {
        key: YAML().load(spans(default)[0])
        for keys, default, _ in rows_under("Key | Default", "configuration.md")
        for key in expanded(spans(keys)[0])
    }
    dotted = rf"`((?:{'|'.join(Settings._fields)})\.[a-z_.]+)[`:]"
    mentioned = {key for text in PAGES.values() for key in re.findall(dotted, text)}

    assert documented == defaults
    assert mentioned <= defaults.keys()


def test_the_variables_are_those_that_the_code_reads():
    source = "".join(path.read_text(encoding="utf-8") for path in CHECKOUT.glob("particles_mcp/**/*.py"))
    looked_up = re.findall(r'environ(?:\.get\(|\[)"(\w+)"', source)
    named = re.findall(r'"(PARTICLES_[A-Z_]+|[A-Z]+_API_KEY)"', source)
    read = {*VARIABLES, *looked_up, *named, *READ_BY_LIBRARIES}
    documented = names_under("Variable", "configuration.md") - {"PARTICLES_<KEY>"}
    mentioned = {name for text in PAGES.values() for name in re.findall(r"\bPARTICLES_[A-Z_]+", text)}

    assert documented | {f"PARTICLES_{key.upper()}" for key in Recall._fields} == read
    assert mentioned <= read


def test_the_tables_of_names_are_those_of_the_code():
    reads, writes = (set(spans(row[1])) for row in rows_under("Token | Operations", "team.md"))

    assert names_under("Status", "concepts.md") == set(get_args(vocabulary.Status))
    assert names_under("Verdict", "tools.md") == set(get_args(vocabulary.WriteVerdict))
    assert names_under("Finding", "concepts.md", "commands.md") == set(findings.KINDS)
    assert names_under("`fact`", "backup.md") == facts.TABLES.keys()
    assert reads == {name for name, one in OPERATIONS.items() if not one.writes}
    assert writes == OPERATIONS.keys() - reads


def test_the_files_that_the_architecture_names_exist():
    text = without_fences(PAGES[CHECKOUT / "docs/architecture.md"])
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", text)
    roots = (CHECKOUT, CHECKOUT / "particles_mcp")

    assert paths
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []


def anchors_in(path):
    headings = re.findall(r"(?m)^#+ (.*)", without_fences(PAGES[path]))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_resolves_and_the_readme_lists_every_page():
    broken = []
    for path, text in PAGES.items():
        prose = re.sub(r"`[^`]+`", "", without_fences(text))
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = (path.parent / file).resolve() if file else path
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{path.name}: {file}#{anchor}")
    listed = re.findall(r"(?m)^\| \[.*?\]\((docs/.*?)\)", PAGES[CHECKOUT / "README.md"])

    assert broken == []
    assert {CHECKOUT / page for page in listed} == set(CHECKOUT.glob("docs/*.md"))


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_every_path_that_a_guide_to_the_code_names_exists(page):
    prose = re.sub(r"(?s)```.*?```", "", (CHECKOUT / page).read_text(encoding="utf-8"))
    paths = [span for span in spans(prose) if re.fullmatch(r"[\w.-]+/[\w./-]*|\w+\.py", span)]
    roots = (CHECKOUT, CHECKOUT / "particles_mcp")

    assert paths
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []


def test_the_architecture_page_names_every_folder_of_the_source():
    page = PAGES[CHECKOUT / "docs/architecture.md"]
    diagram = re.search(r"(?s)```(.*?)```", page)[1]
    folders = [file.parent for file in (CHECKOUT / "particles_mcp").glob("*/*/__init__.py")]
    drawn = {
        f"{package}/{name}/"
        for package, names in re.findall(r"(?m)^(\w+)/(.*(?:\n .*)*)", diagram)
        for name in re.findall(r"\w+", names)
    }
    actual = {f"{folder.parent.name}/{folder.name}/" for folder in folders}

    assert drawn - actual == set()
    assert [folder for folder in actual - drawn if f"`{folder}`" not in page] == []
