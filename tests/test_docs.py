"""The manual names all that the code offers, and nothing that it does not."""

import re
from typing import get_args

import pytest

from docs import generate
from particles_mcp.domain.core import tables as facts
from particles_mcp.domain.core import vocabulary
from particles_mcp.domain.core.settings import Settings, as_mapping
from particles_mcp.domain.core.variables import VARIABLES
from particles_mcp.domain.review import findings
from tests.support.sandbox import CHECKOUT

DOCS = set(CHECKOUT.glob("docs/**/*.md"))
PAGES = {path: path.read_text(encoding="utf-8") for path in [CHECKOUT / "README.md", *DOCS]}
READ_BY_LIBRARIES = {"HF_HOME", "HF_HUB_CACHE", "HF_HUB_OFFLINE"}


def rows_under(header, *pages):
    """The cells of every table whose header starts so."""
    text = "".join(PAGES[generate.REFERENCE / page] for page in pages)
    tables = re.findall(rf"(?m)^\| {re.escape(header)} .*\n.*\n((?:\|.*\n)+)", text)
    return [re.split(r"(?<!\\)\|", line)[1:-1] for table in tables for line in table.splitlines()]


def spans(text):
    return re.findall(r"`([^`]+)`", text)


def names_under(header, *pages):
    return {name for row in rows_under(header, *pages) for name in spans(row[0])}


def without_fences(text):
    return re.sub(r"(?ms)^ *```.*?```", "", text)


def flattened(mapping, prefix=""):
    for key, value in mapping.items():
        is_section = isinstance(value, dict) and value and key != "price_per_mtok"
        yield from flattened(value, f"{prefix}{key}.") if is_section else [(prefix + key, value)]


def test_the_generated_tables_are_up_to_date():
    stale = [path.name for path, text in PAGES.items() if generate.renewed(text) != text]
    used = {name for text in PAGES.values() for name in re.findall(r"<!-- generated: (\w+)", text)}

    assert stale == [], "The code has changed. Renew these pages with: .venv/bin/python docs/generate.py"
    assert used == generate.TABLES.keys()


def test_each_example_uses_a_real_command_and_its_own_options():
    commands = {name: set(generate.options_of(name, one)) for name, one in generate.commands()}
    wrong = []
    for path, text in PAGES.items():
        for line in re.findall(r"(?:`|^ *|\$ |\| |bin/)particles ([a-z][^`#>\n]*)", text, re.M):
            named = [name for name in commands if f"{line} ".startswith(f"{name} ")]
            options = commands[max(named, key=len)] if named else set()
            is_group = any(
                name.startswith(re.match(r"[a-z -]*", line)[0].rstrip() + " ") for name in commands
            )
            if not (named or is_group) or set(re.findall(generate.OPTION, line)) - options:
                wrong.append(f"{path.name}: particles {line}")

    assert wrong == []


def test_each_config_key_that_is_mentioned_exists():
    defaults = dict(flattened(as_mapping(Settings())))
    dotted = rf"`((?:{'|'.join(Settings._fields)})\.[a-z_.]+)[`:]"
    mentioned = {key for text in PAGES.values() for key in re.findall(dotted, text)}

    assert mentioned <= defaults.keys()


def test_the_variables_are_those_that_the_code_reads():
    source = "".join(path.read_text(encoding="utf-8") for path in CHECKOUT.glob("particles_mcp/**/*.py"))
    looked_up = re.findall(r'environ(?:\.get\(|\[)"(\w+)"', source)
    named = re.findall(r'"(PARTICLES_[A-Z_]+|[A-Z]+_API_KEY)"', source)
    read = {*VARIABLES, *looked_up, *named, *READ_BY_LIBRARIES}
    documented = names_under("Variable", "configuration.md")
    mentioned = {name for text in PAGES.values() for name in re.findall(r"\bPARTICLES_[A-Z_]+", text)}

    assert documented | VARIABLES.keys() == read
    assert mentioned <= read


def test_the_tables_of_names_are_those_of_the_code():
    assert names_under("Status", "concepts.md") == set(get_args(vocabulary.Status))
    assert names_under("Verdict", "tools.md") == set(get_args(vocabulary.WriteVerdict))
    assert names_under("Finding", "concepts.md", "commands.md") == set(findings.KINDS)
    assert names_under("`fact`", "backup.md") == facts.TABLES.keys()


def anchors_in(path):
    headings = re.findall(r"(?m)^#+ (.*)", without_fences(path.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_resolves_and_the_readme_lists_every_page():
    broken = []
    outside = {path: path.read_text(encoding="utf-8") for path in CHECKOUT.glob("*.md")}
    for path, text in (PAGES | outside).items():
        prose = re.sub(r"`[^`]+`", "", without_fences(text))
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = (path.parent / file).resolve() if file else path
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{path.name}: {file}#{anchor}")
    listed = re.findall(r"\]\((docs/.*?)\)", PAGES[CHECKOUT / "README.md"].partition("\n## Docs")[2])

    assert broken == []
    assert {CHECKOUT / page for page in listed} == DOCS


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
