"""Where Claude Code keeps things, and what it loads by itself."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.files.basics import (
    MAX_FOLDER_DEPTH,
    ancestors,
    file_uri,
    is_within,
    read_or_empty,
    walk,
)
from particles_mcp.host.repository.workspace import (
    MAX_PATH_CHARS,
    git_directory,
    is_inside,
    is_no_project,
    repository_around,
)
from particles_mcp.host.state.home import absolute

INDEX_FILE = "MEMORY.md"
INDEX_LINES, INDEX_CHARS = 200, 25_000
_KEY_CHARS = 200
WHOLE_FILE = 10**9
MAX_HOPS = 5
_MAX_BYTES = 1_000_000
_PROSE = (".md", ".markdown", ".mdc", ".txt")
_PROSE_NAMES = ("README", ".cursorrules", ".windsurfrules", ".clinerules", ".rules")


def config_folder() -> str:
    return absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def state_file() -> str:
    """The file that holds the user's MCP servers, among much else."""
    return absolute(os.path.join(os.environ.get("CLAUDE_CONFIG_DIR") or "~", ".claude.json"))


def project_key(directory: str) -> str:
    """Return Claude Code's name for a folder. It is lossy: different folders can share one."""
    # The client counts in UTF-16 units, so a character beyond 16 bits is two.
    units = [
        unit
        for code in map(ord, directory)
        for unit in ((code,) if code < 0x10000 else (0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF)))
    ]
    key = "".join(chr(unit) if unit < 128 and chr(unit).isalnum() else "-" for unit in units)
    if len(key) <= _KEY_CHARS:
        return key
    java_hash = 0
    for unit in units:
        java_hash = (java_hash * 31 + unit) % 2**32
    number, digits = min(java_hash, 2**32 - java_hash), ""
    while number:
        number, digit = divmod(number, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{key[:_KEY_CHARS]}-{digits or 0}"


def projects_folder() -> str:
    return os.path.join(config_folder(), "projects")


def project_folder(directory: str) -> str:
    return os.path.join(projects_folder(), project_key(directory))


def launch_directory(payload: Mapping[str, Any]) -> str:
    """Return where the session was started. A payload's `cwd` follows the agent's `cd`."""
    if launched := os.environ.get("CLAUDE_PROJECT_DIR"):
        return launched
    cwd = os.path.realpath(payload["cwd"])
    key = os.path.basename(os.path.dirname(payload.get("transcript_path") or ""))
    return next((folder for folder in ancestors(cwd) if project_key(folder) == key), cwd)


def memory_folder(directory: str, workspace: Workspace) -> str:
    """Return the auto-memory directory, which a repository's subdirectories and worktrees share.

    A setting that would let a repository's own files lead outside it is passed over.
    """
    for file, folder in _moved_folders(directory):
        if os.path.dirname(file) == config_folder() or is_no_project(directory):
            return folder
        if is_inside(workspace, folder):
            return os.path.realpath(folder)
        if _is_spare_memory(folder) and is_users_own(file, workspace):
            return folder
    root = next(filter(git_directory, ancestors(workspace.path)), "")
    # To the client, a home directory that is kept in git is a repository like any other.
    return os.path.join(project_folder(root if root and is_no_project(root) else workspace.path), "memory")


def refused_memory_folder(directory: str, workspace: Workspace) -> str:
    """Return the directory that the client uses if `memory_folder` passes over it, or ""."""
    _, asked = next(_moved_folders(directory), ("", ""))
    is_used = not asked or os.path.realpath(asked) == os.path.realpath(memory_folder(directory, workspace))
    return "" if is_used else asked


def is_users_own(settings_file: str, workspace: Workspace) -> bool:
    """Whether it is a settings.local.json that git knows did not come with the repository."""
    folder, name = os.path.split(settings_file)
    if name != "settings.local.json" or any(map(os.path.islink, (folder, settings_file))):
        return False
    # Imported here because few have such a setting, and a hook has no time for it otherwise.
    from particles_mcp.host.repository.git import is_untracked

    return bool(git_directory(workspace.checkout)) and is_untracked(workspace.checkout, settings_file)


def came_with_repository(settings_file: str) -> bool:
    """Whether a project's git tracks it. Hooks of ours in such a file were wired for someone else."""
    if os.path.dirname(settings_file) == config_folder():
        return False
    from particles_mcp.host.repository.git import is_tracked

    root = repository_around(os.path.dirname(os.path.dirname(settings_file)))
    return bool(root) and is_tracked(root, os.path.realpath(settings_file))


def loaded_files(directory: str, workspace: Workspace) -> dict[str, int]:
    """Return the URI of each file that a session there reads at its start, with the last line read."""
    loaded = loaded_rule_files(directory, workspace)
    disabled = os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY") in ("1", "true")
    index = os.path.join(memory_folder(directory, workspace), INDEX_FILE)
    if (
        not (disabled or refused_memory_folder(directory, workspace))
        and _setting(directory, "autoMemoryEnabled") is not False
        and (text := read_or_empty(index))
    ):
        whole_lines = text[:INDEX_CHARS].count("\n") + (len(text) <= INDEX_CHARS)
        loaded[file_uri(index)] = min(INDEX_LINES, whole_lines)
    return loaded


def loaded_rule_files(directory: str, workspace: Workspace) -> dict[str, int]:
    """Return the `loaded_files` without the memory's index."""
    return loaded_whole(_loaded_rules(os.path.realpath(directory), workspace), workspace)


def loaded_whole(rules: list[str], workspace: Workspace) -> dict[str, int]:
    """Return these rule files as `loaded_files` would, each read to its end."""
    if worktree := workspace.worktree:
        # The store knows a worktree's rule files by their copies in the main checkout.
        copies = [workspace.path + path.removeprefix(worktree) for path in rules if is_within(path, worktree)]
        rules = rules + copies
    return {file_uri(path): WHOLE_FILE for path in rules}


def loads_with_its_files(rule_file: str, workspace: Workspace) -> bool:
    """Whether the client loads a rule file for some paths itself, once it reads or writes a file there."""
    name = os.path.basename(rule_file)
    if name == "AGENTS.md":
        return not existing([workspace.checkout], "CLAUDE.md", ".claude/CLAUDE.md")
    is_rule = "/.claude/rules/" in f"/{rule_file}" or rule_file.startswith(file_uri(config_folder()))
    return name in ("CLAUDE.md", "CLAUDE.local.md") or (is_rule and name.endswith(".md"))


def subagent_folder(transcript: str) -> str:
    return os.path.join(transcript.removesuffix(".jsonl"), "subagents")


def files_in_rules_folder(folder: str, endings: str | tuple[str, ...] = (".md", ".mdc")) -> list[str]:
    """The files with these endings at any depth of a folder such as `.claude/rules`."""
    paths = (os.path.join(parent, name) for parent, _, names in walk(folder) for name in names)
    return sorted(path for path in paths if path.endswith(endings) and os.path.isfile(path))


def read_json_object(path: str) -> dict[str, Any]:
    """Read one of the client's files, to look things up. Empty when it is missing or damaged."""
    try:
        value = json.loads(read_or_empty(path) or "{}")
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def settings_files(directory: str) -> list[str]:
    """Return the settings files that apply to a session in `directory`, strongest first."""
    local = os.path.join(directory, ".claude")
    names = ((local, "settings.local.json"), (local, "settings.json"), (config_folder(), "settings.json"))
    return list(dict.fromkeys(os.path.join(*name) for name in names))


def _loaded_rules(directory: str, workspace: Workspace) -> list[str]:
    def stays_inside(path: str) -> bool:
        return not is_within(path, checkout) or is_no_project(checkout) or is_inside(workspace, path)

    folders, checkout = ancestors(directory), workspace.checkout
    shared = existing(folders, "CLAUDE.md", ".claude/CLAUDE.md") or existing(folders, "AGENTS.md")
    shared += existing(folders, "CLAUDE.local.md")
    rules = filter(stays_inside, (os.path.join(folder, ".claude", "rules") for folder in folders))
    shared += [path for folder in rules for path in _unconditional(folder, stays_inside)]
    shared = list(filter(stays_inside, shared))
    own = existing([config_folder()], "CLAUDE.md") + _unconditional(os.path.join(config_folder(), "rules"))
    # The client asks before a project's file may import from elsewhere, and we cannot know the answer.
    groups = [with_imports(path, lambda target: is_within(target, checkout), exact=True) for path in shared]
    groups += [with_imports(path, lambda _: True, exact=True) for path in own]
    return [path for group in groups for path in group]


def _unconditional(folder: str, may_read: Callable[[str], bool] = bool) -> list[str]:
    """Return the folder's rules that always load. One with `paths` loads only with a matching file."""
    rules = filter(may_read, files_in_rules_folder(folder, ".md"))
    return [path for path in rules if header_value(path, "paths") is None]


def header_value(path: str, wanted: str) -> str | None:
    """Return a key's value in a file's frontmatter, or None. As in the clients, the key must be exact."""
    text = read_small(path)
    lines = text[3:].partition("\n---")[0].split("\n") if text.startswith("---") else []
    fields = (line.partition(" #")[0].partition(":") for line in lines)
    return next((value.strip(" \t\"'[]") for key, _, value in fields if key == wanted), None)


def _moved_folders(directory: str) -> Iterator[tuple[str, str]]:
    """Each settings file that names a memory directory, with that directory. Strongest first."""
    for file in settings_files(directory):
        moved = read_json_object(file).get("autoMemoryDirectory")
        if isinstance(moved, str) and _is_path(moved) and os.path.isabs(os.path.expanduser(moved)):
            yield file, absolute(moved)


def _is_path(text: str) -> bool:
    return text.isprintable() and len(text) <= MAX_PATH_CHARS and text.count("/") <= MAX_FOLDER_DEPTH


def _is_spare_memory(folder: str) -> bool:
    """Whether it is a memory directory, and neither the usual one of some project nor a whole home."""
    real = os.path.realpath(folder)
    holds_home = is_within(os.path.realpath(os.path.expanduser("~")), real)
    is_taken = is_within(folder, projects_folder()) or is_within(real, os.path.realpath(projects_folder()))
    return os.path.isfile(os.path.join(real, INDEX_FILE)) and not (holds_home or is_taken)


def _setting(directory: str, key: str) -> object:
    return next(
        (found[key] for found in map(read_json_object, settings_files(directory)) if key in found), None
    )


def existing(folders: list[str], *names: str) -> list[str]:
    """Return the files of these names that the folders hold."""
    paths = (os.path.join(folder, name) for folder in folders for name in names)
    return [path for path in paths if os.path.isfile(path)]


def with_imports(path: str, allowed: Callable[[str], bool], *, exact: bool = False) -> list[str]:
    """Return the real paths of the file and of the prose that it `@imports`, nearest first.

    With `exact`, only what Claude Code is sure to load: to it, punctuation after a name is part of the name.
    """
    found = frontier = [os.path.realpath(path)]
    for _ in range(MAX_HOPS - exact):
        named = dict.fromkeys(
            target for file in frontier for target in imports_in(read_small(file), file, exact=exact)
        )
        frontier = [
            target for target in named if target not in found and is_prose(target) and allowed(target)
        ]
        found = found + frontier
    return found


def is_prose(path: str) -> bool:
    """Whether it is a text file. Code, data and key files state no rules, whatever points at them."""
    return (path.lower().endswith(_PROSE) or os.path.basename(path) in _PROSE_NAMES) and os.path.isfile(path)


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
