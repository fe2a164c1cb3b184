"""Which scripts, targets and symbols a repository's files hold."""

import json
import re
from collections.abc import Collection, Iterable

from particles_mcp.domain.anchors import Name, NameType

_MANIFESTS: dict[NameType, re.Pattern[str]] = {
    "script": re.compile(r"package\.json"),
    "make": re.compile(r"(?:GNUm|M|m)akefile(?:\.\w+)?|.*\.(?:mk|make)"),
    "just": re.compile(r"\.?[Jj]ustfile|.*\.just"),
    "task": re.compile(r"[Tt]askfile(?:\.\w+)?\.ya?ml"),
}
_TARGETS = {
    "make": re.compile(r"^(?!\t)([^\n:=#]+)::?(?![:=])", re.MULTILINE),
    "just": re.compile(r"^(?:alias +(?=[\w-]+ *:=)|@?(?=[^\n:]*:(?!=)))([\w-]+)", re.MULTILINE),
    "task": re.compile(r"^ {2,4}['\"]?([\w:.-]+)['\"]?:(?:\s|$)", re.MULTILINE),
}
_NOT_CODE = re.compile(
    r"(?!CMakeLists).*\.(?:md|mdx|mdc|markdown|rst|txt|adoc|log|lock|map|min\.js|jsonl|patch|diff|svg)"
    r"|.*-lock\.\w+|\.\w+rules|README|CHANGELOG|CHANGES|NEWS",
    re.IGNORECASE,
)
_DEFINITION = re.compile(
    rb"\b(?:class|struct|enum|interface|trait|type|object|record|module|def|fn|fun|function|const|func"
    rb"|func \([^)\n]{1,80}\)|#define) +(\w+)"
)
_WORDS_ONLY = bytes(byte if byte < 128 and (chr(byte).isalnum() or byte == 95) else 32 for byte in range(256))

_GENERATED = re.compile(
    r"(?:^|/)(?:(?:dist|node_modules|__pycache__|\.venv|\.tox|\.next|\.git|\.\w*cache|[^/]+\.egg-info)/"
    r"|\.env(?:\.local)?$|[^/]+\.(?:pyc|log)$)"
)
_OFTEN_GENERATED = re.compile(r"(?:^|/)(?:build|out|target|coverage|htmlcov|generated|venv|tmp|logs)/")


def is_generated(path: str, *, tracked: bool) -> bool:
    """Whether a file comes and goes by itself. Some projects keep real source in a `build` folder."""
    return bool(_GENERATED.search(path) or (not tracked and _OFTEN_GENERATED.search(path)))


def types_in(path: str) -> set[NameType]:
    """The types of name that a file's text can hold."""
    base = path.rpartition("/")[2]
    types = {name_type for name_type, pattern in _MANIFESTS.items() if pattern.fullmatch(base)}
    return types if _NOT_CODE.fullmatch(base) else types | {"symbol", "word"}


class Search:
    """Looks for names in one file after another, each only until it is found outside the `notes`."""

    def __init__(self, names: Iterable[Name], notes: Collection[str]) -> None:
        self.places: dict[Name, list[str]] = {}
        self.unsure: set[NameType] = set()
        """The types of name that a file which could not be read may hold."""
        self._notes = notes
        self._wanted: dict[NameType, set[bytes]] = {}
        for name in names:
            self._wanted.setdefault(name.type, set()).add(name.text.encode())

    def wants(self, path: str) -> set[NameType]:
        return {name_type for name_type in types_in(path) if self._wanted.get(name_type)}

    def read(self, path: str, data: bytes) -> None:
        if b"\0" in data[:8000]:
            return
        words = set(data.translate(_WORDS_ONLY).split())
        for name_type in self.wants(path):
            wanted = self._wanted[name_type]
            if name_type == "symbol":
                found = wanted & words
            elif name_type == "word":
                found = set() if wanted.isdisjoint(words) else wanted.intersection(_DEFINITION.findall(data))
            else:
                found = wanted & self._targets(name_type, data.decode("utf-8-sig", "replace"))
            for text in found:
                self.places.setdefault(Name(name_type, text.decode()), []).append(path)
            if path not in self._notes:
                wanted -= found

    def _targets(self, name_type: NameType, text: str) -> set[bytes]:
        if name_type != "script":
            return {one.encode() for line in _TARGETS[name_type].findall(text) for one in line.split()}
        try:
            return {script.encode(errors="replace") for script in json.loads(text).get("scripts") or ()}
        except (ValueError, AttributeError, TypeError, RecursionError):
            # Half edited, or in the middle of a merge.
            self.unsure.add(name_type)
            return set()
