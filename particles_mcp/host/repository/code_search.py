"""Looking for names in a project's files. Only listed files are ever opened."""

import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from particles_mcp.domain.review import versions
from particles_mcp.domain.review.anchors import Name, NameType, locate
from particles_mcp.host.repository import git
from particles_mcp.host.repository.checkout import GROUPS, WorkingTree, file_number

MAX_FILE_BYTES = 2_000_000
MAX_READ_BYTES = 256_000_000

_MANIFESTS: dict[NameType, re.Pattern[str]] = {
    "script": re.compile(r"package\.json"),
    "version": re.compile("|".join(map(re.escape, versions.MANIFESTS))),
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
# A line, with a null in place of the word: after a keyword, as a typed member, assigned, or as a method.
_DEFINITION = re.compile(
    rb"\b(?:class|struct|enum|interface|trait|type|object|record|module|def|fn|fun|function|const|let|va[lr]"
    rb"|func|func \([^)]{1,80}\)|define) +(?:self\.)?\0"
    rb"|^\s*(?:public|private|protected|internal|static) [^=(]*\s\0 *[({=;<:]"
    rb"|^(?:export )?\0 *(?::[^=]*)?=|^\s*(?:async )?\0\((?!.*=>).*\{\s*$"
)
_MAX_USES = 200
_WORDS_ONLY = bytes(byte if byte < 128 and (chr(byte).isalnum() or byte == 95) else 32 for byte in range(256))


def types_in(path: str) -> set[NameType]:
    """The types of name that a file's text can hold."""
    base = path.rpartition("/")[2]
    types = {name_type for name_type, pattern in _MANIFESTS.items() if pattern.fullmatch(base)}
    return types if _NOT_CODE.fullmatch(base) else types | {"symbol", "word"}


class NameSearch:
    """Looks for names in one file after another, each only until it is found outside the `notes`."""

    def __init__(self, names: Iterable[Name], notes: Collection[str]) -> None:
        self.places: dict[Name, list[str]] = {}
        self.unsure: set[NameType] = set()
        """The types of name that a file which could not be read may hold."""
        self._notes = notes
        self._wanted: dict[NameType, set[bytes]] = {}
        for name in (name for name in names if name.type != "path"):
            self._wanted.setdefault(name.type, set()).add(name.text.encode())

    def wants(self, path: str) -> set[NameType]:
        return {name_type for name_type in types_in(path) if self._wanted.get(name_type)}

    def unfound(self) -> list[Name]:
        return [Name(name_type, text.decode()) for name_type, texts in self._wanted.items() for text in texts]

    def give_up(self, names: Iterable[Name]) -> None:
        for name in names:
            self._wanted[name.type].discard(name.text.encode())

    def is_over(self) -> bool:
        return not any(self._wanted.values())

    def read(self, path: str, data: bytes) -> list[Name]:
        """Search one file, and return the names that it holds."""
        if b"\0" in data[:8000]:
            return []
        held: list[Name] = []
        words = set(data.translate(_WORDS_ONLY).split())
        for name_type in self.wants(path):
            wanted = self._wanted[name_type]
            if name_type == "symbol":
                found = wanted & words
            elif name_type == "word":
                found = {word for word in wanted & words if _defines(data, word)}
            elif name_type == "version":
                found = _declared_among(wanted, path, data)
            else:
                found = wanted & self._targets(name_type, data.decode("utf-8-sig", "replace"))
            held += (Name(name_type, text.decode()) for text in found)
            if path not in self._notes:
                wanted -= found
        for name in held:
            self.places.setdefault(name, []).append(path)
        return held

    def _targets(self, name_type: NameType, text: str) -> set[bytes]:
        if name_type != "script":
            return {target.encode() for line in _TARGETS[name_type].findall(text) for target in line.split()}
        try:
            return {script.encode(errors="replace") for script in json.loads(text).get("scripts") or ()}
        except (ValueError, AttributeError, TypeError, RecursionError):
            # Half edited, or in the middle of a merge.
            self.unsure.add(name_type)
            return set()


class LastSearch(NamedTuple):
    """What spares the next search the files that have not changed. It holds numbers, and no names."""

    stamps: Sequence[int] = ()
    """The checkout's, as they were."""
    places: Sequence[int] = ()
    """The files in which something was found."""
    unfound: Sequence[int] = ()
    """The names that no other file held."""


def search_files(
    checkout: WorkingTree, names: Collection[Name], notes: Collection[str], last: LastSearch
) -> tuple[NameSearch, LastSearch]:
    """Look where the `last` search found something and in the changed files, and only then in the rest."""
    search, room = NameSearch(names, notes), MAX_READ_BYTES

    def look_in(files: Iterable[str]) -> None:
        nonlocal room
        for file in takewhile(lambda _: not search.is_over(), files):
            if not (types := search.wants(file)):
                continue
            if file in checkout.sparse or (room < 0 and types <= {"symbol", "word"}):
                search.unsure |= types
                continue
            try:
                data = _read(checkout.root, file)
            except OSError:
                search.unsure |= types
            else:
                room -= len(data)
                search.read(file, data)

    unchanged = {group for group, stamp in enumerate(last.stamps) if stamp == checkout.stamps[group]}
    found_in, unfound = set(last.places), set(last.unfound)
    first: list[str] = []
    rest: list[str] = []
    for file in checkout.files:
        number = file_number(file)
        (rest if number % GROUPS in unchanged and number not in found_in else first).append(file)
    look_in(first)
    absent = [name for name in search.unfound() if _number_of(name) in unfound]
    search.give_up(absent)
    look_in(rest)

    now = LastSearch(
        checkout.stamps,
        sorted({file_number(file) for files in search.places.values() for file in files}),
        [_number_of(name) for name in (*absent, *search.unfound()) if name.type not in search.unsure],
    )
    search.places |= {name: [place] for name, place in locate(names, checkout.files).items()}
    return search, now


def quoted_in_code(checkout: WorkingTree, file_names: Collection[str]) -> set[str]:
    """Those of these names that end a quoted path in the code, like a file or folder that it opens."""
    escaped = {name: re.escape(os.fsencode(name.rstrip("/"))) for name in file_names}
    # A pattern that opens with plain text is searched for far faster.
    waiting = {name: re.compile(rb"%b(?<=[\"'/\\]%b)/?[\"']" % (end, end)) for name, end in escaped.items()}
    for file in checkout.files if waiting else ():
        if waiting and "symbol" in types_in(file):
            with suppress(OSError):
                data = _read(checkout.root, file)
                waiting = {name: quoted for name, quoted in waiting.items() if not quoted.search(data)}
    return set(file_names) - waiting.keys()


def declared_versions(checkout: WorkingTree) -> dict[str, dict[str, str]]:
    """Map each package to the manifests that declare it, and their versions."""
    declared: dict[str, dict[str, str]] = {}
    for file in checkout.files:
        if file.rpartition("/")[2] in versions.MANIFESTS:
            with suppress(OSError, ValueError):
                text = _read(checkout.root, file).decode("utf-8-sig", "replace")
                for package, number in versions.declared_in(file, text).items():
                    declared.setdefault(package, {})[file] = number
    return declared


def out_of_sight(checkout: WorkingTree, places: Collection[str]) -> set[str]:
    """Those of these unlisted places that git now ignores, or that are behind a link or in a submodule."""
    hidden = set()
    for place in places:
        path = os.path.join(checkout.root, place.rstrip("/"))
        linked = os.path.realpath(os.path.dirname(path)) != os.path.dirname(path)
        if linked or os.path.islink(path) or os.path.isfile(path) or os.path.lexists(f"{path}/.git"):
            hidden.add(place)
    rest = set(places) - hidden
    return hidden | git.ignored(checkout.root, rest) if rest and checkout.head is not None else hidden


def _defines(data: bytes, word: bytes) -> bool:
    """Whether a line of the file defines the word, as opposed to using it."""
    for use in islice(re.finditer(word + rb"\b", data), _MAX_USES):
        before = data[max(0, use.start() - 160) : use.start()].rpartition(b"\n")[2]
        if _DEFINITION.search(b"%b\0%b" % (before, data[use.end() : use.end() + 160].partition(b"\n")[0])):
            return True
    return False


def _declared_among(wanted: set[bytes], path: str, data: bytes) -> set[bytes]:
    try:
        declared = versions.declared_in(path, data.decode("utf-8-sig", "replace"))
    except ValueError:
        return set()
    stated = {text: text.decode().split() for text in wanted}
    return {
        text
        for text, (package, number) in stated.items()
        if package in declared and not versions.compare(number, declared[package])
    }


def _number_of(name: Name) -> int:
    return file_number(" ".join(name))


def _read(root: str, file: str) -> bytes:
    """Read a file. What is not a plain file of moderate size inside the repository reads as empty."""
    path = os.path.realpath(os.path.join(root, file))
    if not path.startswith(os.path.join(root, "")) or os.path.islink(path):
        return b""
    if not (os.path.isfile(path) and os.path.getsize(path) <= MAX_FILE_BYTES):
        os.lstat(os.path.join(root, file))  # Raises if the folder cannot be read.
        return b""
    with open(path, "rb") as opened:
        return opened.read()
