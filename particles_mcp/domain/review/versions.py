"""The versions that a belief states, and those that a project's manifests declare."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any

from particles_mcp.domain.review.anchors import Name

_NUMBER = r"\d{1,4}(?:\.\d{1,4}){0,2}"
_STATED = (
    r"(?a)(?<![\w@/.-])(?:([A-Za-z]{2,20}) )?(@?[A-Za-z][\w/.-]{0,60})"
    rf"[*`]{{0,2}}(?:@|:? |[=>]=)[*`(]{{0,2}}(?:version |v|[\^~]|>= ?|~> ?)?({_NUMBER})(?![\w%-]|[.,:/]\d)"
)
_COUNTED = r":| (?!(?:is|was|has|and|with|for|in|on)\b)[a-z]"
_Declared = Iterator[tuple[str, object]]


def versions_in(text: str) -> Iterator[Name]:
    """Find each word with a number after it, as `go 1.21`. Only a manifest can say that it is a version."""
    for before, package, number in re.findall(_STATED, text):
        yield from (Name("version", f"{_key(name)} {number}") for name in (package, before + package))


def is_surely_a_version(name: Name, text: str) -> bool:
    """Whether `text` gives it as "React 17" or `react@17`, unlike "Next 5 steps" or "Vue (2 apps)"."""
    for found in re.finditer(_STATED, text):
        before, package, number = found.groups("")
        if name.text not in (f"{_key(package)} {number}", f"{_key(before + package)} {number}"):
            continue
        is_marked = found[0].removesuffix(number).rstrip().endswith(("@", "=", "^", "v", "version"))
        after = text[found.end() :]
        is_aside = f"({number}" in found[0] and after.startswith(" ")
        is_counting = is_aside or (not before and re.match(_COUNTED, after))
        is_named = is_marked or (package[0].isupper() and not is_counting)
        if "." in number or (is_named and not after.startswith("+")):
            return True
    return False


def declared_in(path: str, text: str) -> dict[str, str]:
    """Map each package or language in a manifest to the lowest version that it allows."""
    read = _READERS[path.rpartition("/")[2]]
    try:
        lowest = ((name, re.match(rf"[\s^~>=v]*({_NUMBER})", str(allowed))) for name, allowed in read(text))
        found = [(_key(name), number[1]) for name, number in lowest if number]
        return dict(sorted(found, key=lambda pair: list(map(int, pair[1].split("."))), reverse=True))
    except (ValueError, AttributeError, TypeError, RecursionError) as error:
        raise ValueError(f"{path} is not a valid manifest.") from error


def compare(stated: str, declared: str) -> int:
    """Return -1, 0 or 1. Only the parts that are stated count, so 18 is the same as 18.2."""
    parts = stated.split(".")
    pairs = zip_longest(parts, declared.split(".")[: len(parts)], fillvalue="0")
    return next((1 if int(one) > int(other) else -1 for one, other in pairs if int(one) != int(other)), 0)


def _key(name: str) -> str:
    """Give one key to `next` and Next.js, and to `tailwindcss` and Tailwind CSS."""
    return re.sub(r"\.js$|[\W_]", "", name.lower())


def _package_json(text: str) -> _Declared:
    manifest = json.loads(text)
    for part in ("engines", "peerDependencies", "devDependencies", "dependencies"):
        yield from manifest.get(part, {}).items()
    yield manifest.get("packageManager", "").partition("@")[::2]


def _pyproject(text: str) -> _Declared:
    manifest = tomllib.loads(text)
    project = manifest.get("project", {})
    yield "python", project.get("requires-python")
    groups = project.get("optional-dependencies", {}) | manifest.get("dependency-groups", {})
    for group in (*groups.values(), project.get("dependencies", ())):
        for requirement in group:
            yield from re.findall(r"^([\w.-]+)(?:\[.*?\])?(.*)", str(requirement))
    yield from _table(manifest.get("tool", {}).get("poetry", {}).get("dependencies", {}))


def _cargo(text: str) -> _Declared:
    manifest = tomllib.loads(text)
    for part in (manifest, manifest.get("workspace", {})):
        yield "rust", part.get("package", {}).get("rust-version")
        yield from _table(part.get("dev-dependencies", {}) | part.get("dependencies", {}))


def _table(packages: dict[str, Any]) -> _Declared:
    for name, entry in packages.items():
        yield name, entry.get("version") if isinstance(entry, dict) else entry


def _gradle(text: str) -> _Declared:
    yield from re.findall(r"""["'][\w.-]+:([\w.-]+):(\d[^"'\n]*)["']""", text)
    yield from re.findall(r"""\b([a-zA-Z]+)_?[vV]ersion *= *["'](\d[^"'\n]*)""", text)
    yield from re.findall(r"""\b(kotlin)[\w.("'-]{1,40}\)? +version +["'](\d[^"'\n]*)""", text)


def _by_pattern(pattern: str) -> Callable[[str], _Declared]:
    return lambda text: iter(re.findall(pattern, text, re.MULTILINE))


_READERS: dict[str, Callable[[str], _Declared]] = {
    "package.json": _package_json,
    "pyproject.toml": _pyproject,
    "Cargo.toml": _cargo,
    "go.mod": _by_pattern(r"^(?:require |\t)?(?:\S+?/)??([\w.-]+)(?:/v\d+)? v?(\d\S*)\r?$"),
    "Gemfile": _by_pattern(r"""^[ \t]*(?:gem +["']|(?=ruby ))([\w-]+)["', ]+([~>= ]*\d[\d.]*)"""),
    "build.gradle": _gradle,
    "build.gradle.kts": _gradle,
    "libs.versions.toml": lambda text: _table(tomllib.loads(text).get("versions", {})),
    "gradle-wrapper.properties": _by_pattern(r"/(gradle)-(\d[\d.]*)-"),
}
MANIFESTS = _READERS.keys()
