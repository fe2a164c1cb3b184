"""The files that a rule file pulls in with `@path`. Hooks use this, so it has no Markdown parser."""

import os
from collections.abc import Callable, Iterator

from particles_mcp.harness.files import read_or_empty

MAX_HOPS = 5
_MAX_BYTES = 1_000_000
_PROSE = (".md", ".markdown", ".mdc", ".txt")


def with_imports(path: str, allowed: Callable[[str], bool], *, exact: bool = False) -> list[str]:
    """The real paths of the file and of the prose that it imports, nearest first.

    With `exact`, only what Claude Code is sure to load: to it, punctuation after a name is part of the name.
    """
    found = frontier = [os.path.realpath(path)]
    for _ in range(MAX_HOPS - exact):
        named = dict.fromkeys(
            target for file in frontier for target in imports_in(read_small(file), file, exact=exact)
        )
        frontier = [one for one in named if one not in found and is_prose(one) and allowed(one)]
        found = found + frontier
    return found


def is_prose(path: str) -> bool:
    """Code, data and key files state no rules, whatever points at them."""
    return (path.lower().endswith(_PROSE) or os.path.basename(path) == "README") and os.path.isfile(path)


def read_small(path: str) -> str:
    try:
        return read_or_empty(path) if os.path.getsize(path) <= _MAX_BYTES else ""
    except OSError:
        return ""


def imports_in(text: str, path: str, *, exact: bool) -> Iterator[str]:
    """The real paths that `text` names, as the content of the file at `path`."""
    if "@" not in text:
        return
    for line in _outside_code(text):
        for word in line.replace("\\ ", "\0").split():
            if word.startswith("@"):
                name = word[1:].partition("#")[0].replace("\0", " ")
                name = name if exact else name.rstrip(".,;:!?)")
                home = os.path.expanduser(name) if name.startswith("~/") else name
                yield os.path.realpath(os.path.join(os.path.dirname(path), home))


def _outside_code(text: str) -> Iterator[str]:
    """Each line, less fenced blocks, code spans and comments."""
    fence, in_comment = "", False
    for line in text.split("\n"):
        bare = line.strip()
        if fence:
            fence = "" if bare.startswith(fence) and not bare.strip(fence[0]) else fence
        elif not in_comment and bare.startswith(("```", "~~~")) and "`" not in bare.lstrip("`"):
            fence = bare[: len(bare) - len(bare.lstrip(bare[0]))]
        else:
            rest, at = _without_spans(line), 0
            while (end := rest.find(marker := "-->" if in_comment else "<!--", at)) >= 0:
                if not in_comment:
                    yield rest[at:end]
                at, in_comment = end + len(marker), not in_comment
            if not in_comment:
                yield rest[at:]


def _without_spans(line: str) -> str:
    # By offsets: slicing off the rest after each span would take quadratic time.
    kept, at = [], 0
    while (start := line.find("`", at)) >= 0:
        kept.append(line[at : start + 1])
        at = start + 1
        while line.startswith("`", at):
            at += 1
        if (close := line.find(line[start:at], at)) >= 0:
            at = close + at - start
    return "".join(kept) + line[at:]
