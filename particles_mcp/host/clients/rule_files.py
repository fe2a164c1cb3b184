"""Finding the rule files of a repository, and the user's own."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from particles_mcp.domain.core.projects import Workspace
from particles_mcp.domain.core.settings import RuleSources
from particles_mcp.host.clients.claude_code import (
    config_folder,
    existing,
    files_in_rules_folder,
    is_prose,
    with_imports,
)
from particles_mcp.host.clients.codex import codex_home
from particles_mcp.host.clients.confinement import leads_out
from particles_mcp.host.clients.loaded_rules import copilot_home, gemini_home, gemini_names, xdg_config
from particles_mcp.host.files.basics import ancestors, is_within
from particles_mcp.host.repository import git
from particles_mcp.host.repository.workspace import git_directory, identify, is_repository

_MARKDOWN, _TEXT, _INSTRUCTIONS = (".md", ".mdc"), (".md", ".txt"), (".instructions.md",)
_Places = Mapping[str, tuple[str, ...]]
"""Where rule files lie within some folder, and how their names end."""
_RULES_FOLDERS: _Places = {
    ".claude/rules": _MARKDOWN,
    ".cursor/rules": _MARKDOWN,
    ".github/instructions": _INSTRUCTIONS,
    ".kiro/steering": _MARKDOWN,
    ".windsurf/rules": _MARKDOWN,
    ".devin/rules": _MARKDOWN,
    ".clinerules": _TEXT,
    ".cline/rules": _TEXT,
}
_NOT_RULES = ("/.clinerules/workflows/", "/.clinerules/skills/", "/.clinerules/hooks/")


def _homes() -> dict[str, _Places]:
    """Return each client's folder for the user, and where it has rules other than under the usual names."""
    homes: dict[str, _Places] = {
        config_folder(): {"rules": _MARKDOWN},
        codex_home(): {},
        gemini_home(): {},
        copilot_home(): {"copilot-instructions.md": _MARKDOWN, "instructions": _INSTRUCTIONS},
        f"{xdg_config()}/opencode": {},
        f"{xdg_config()}/zed": {},
        "~/.kiro": {"steering": _MARKDOWN},
        "~/.codeium/windsurf": {"memories/global_rules.md": _MARKDOWN},
        "~/Documents/Cline": {"Rules": _TEXT},
    }
    return {os.path.realpath(os.path.expanduser(home)): places for home, places in homes.items()}


class RuleFile(NamedTuple):
    path: str
    """The real path."""
    workspace: Workspace | None
    """None for a file that holds in every project."""
    found_as: tuple[str, ...]
    """Each name that led to it, links included."""
    is_local: bool = False
    """Whether only a `.local.md` file leads to it, or git is told to leave it out."""
    is_imported: bool = False
    """Whether only an `@import` leads to it."""
    via: tuple[str, ...] = ()
    """The files that were found and that are, link to or import this one."""


class RuleSet(NamedTuple):
    roots: list[str]
    files: list[RuleFile]
    skipped: dict[str, str]
    """The reason, by path."""
    truncated: int


def discovered_roots(directory: str, *, with_users: bool) -> list[str]:
    """Return where to look for rule files. The user's own come first, so that none is crowded out."""
    roots = list(_homes()) if with_users else []
    if checkout := checkout_around(os.path.realpath(directory)):
        # A worktree's copies are drafts that vanish with it. A bare repository has no others.
        main = identify(checkout).path
        roots.append(main if git_directory(checkout) and git_directory(main) else checkout)
    return [root for root in dict.fromkeys(roots) if os.path.isdir(root)]


def find(roots: Sequence[str], settings: RuleSources, only: Workspace | None = None) -> RuleSet:
    """Find the rule files under absolute `roots`, which may be files. `only` keeps one project's."""
    files: dict[str, RuleFile] = {}
    in_checkout: dict[str, list[str]] = defaultdict(list)
    skipped = {root: "It does not exist." for root in roots if not only and not os.path.exists(root)}
    homes = _homes()
    for path in (path for root in roots for path in _under(root, settings, homes)):
        checkout = "" if _is_users(path, homes) else checkout_around(os.path.dirname(path))
        workspace = identify(checkout) if checkout else None
        if only and (not workspace or workspace.path != only.path):
            continue
        real, allowed = os.path.realpath(path), partial(_may_read, checkout)
        if not allowed(real) or os.path.isdir(real):
            skipped[path] = "It leads out of its repository, or into a client's or git's own files."
        elif real != path and not is_prose(real) and os.path.basename(real) != os.path.basename(path):
            skipped[path] = "It links to something that is not a text file."
        else:
            for reached in with_imports(real, allowed):
                known = files.get(reached, RuleFile(reached, workspace, (), is_local=True, is_imported=True))
                files[reached] = known._replace(
                    found_as=(*known.found_as, path if reached == real else reached),
                    is_local=known.is_local and path.lower().endswith(".local.md"),
                    is_imported=known.is_imported and reached != real,
                    via=(*known.via, path),
                )
                in_checkout[checkout].append(reached)
    ignored = {file for root, paths in in_checkout.items() if root for file in git.kept_out(root, paths)}
    found = [file._replace(is_local=file.is_local or file.path in ignored) for file in files.values()]
    return RuleSet(list(roots), found[: settings.max_files], skipped, max(0, len(found) - settings.max_files))


def folder_ruled_by(name: str, checkout: str, settings: RuleSources) -> str:
    """Return the folder that a project's rule file is for, by its name there. Empty for the whole project."""
    path = f"/{name}"
    for place in (*(f"/{folder}/" for folder in _RULES_FOLDERS), "/.claude/", "/.codex/", "/.gemini/"):
        if place in path:
            return path.partition(place)[0].lstrip("/")
    # Any other name was given by hand, such as docs/conventions.md, and its folder says nothing.
    known = (*settings.filenames, *_names(RuleSources(), checkout))
    return next((path.removesuffix(f"/{end}") for end in known if path.endswith(f"/{end}")), "").lstrip("/")


def is_kept_to_oneself(path: str, *, is_rule_file: bool) -> bool:
    """Whether a file named by hand is a client's user-level rule file, or one that git ignores."""
    real, home = os.path.realpath(path), os.path.realpath(os.path.expanduser("~"))
    if not is_rule_file:
        places = (os.path.join(folder, place) for folder, places in _homes().items() for place in places)
        return any(is_within(real, os.path.realpath(place)) for place in places)
    folder = os.path.realpath(os.path.dirname(os.path.abspath(path)))
    if folder in (home, *_homes()):
        return True
    checkout = checkout_around(os.path.dirname(real))
    return bool(git.kept_out(checkout, [real])) if checkout else folder.startswith(os.path.join(home, "."))


def _names(settings: RuleSources, top: str) -> list[str]:
    """Return the names to look for under `top`. A client's main name brings its others with it."""
    others = {"CLAUDE.md": ["CLAUDE.local.md"], "GEMINI.md": gemini_names(top)}
    return list(dict.fromkeys(each for name in settings.filenames for each in (name, *others.get(name, ()))))


def _under(root: str, settings: RuleSources, homes: Mapping[str, _Places]) -> Iterator[str]:
    if os.path.isfile(root):
        yield os.path.join(os.path.realpath(os.path.dirname(root)), os.path.basename(root))
        return
    top = os.path.realpath(root)
    names = _names(settings, top)
    in_repository = bool(checkout_around(top))
    starts = {name.partition("/")[0].casefold() for name in (*names, *_RULES_FOLDERS)}
    # Level by level, so that the cap cuts the deepest files.
    level = [top]
    for _ in range(settings.max_depth + 1):
        folders, level = level, []
        for folder in folders:
            listed, children = _listing(folder, settings.exclude_dirs)
            # A checkout inside a repository is another project, or a worktree.
            if folder != top and in_repository and ".git" in listed and git_directory(folder):
                continue
            level += children if folder not in homes else []
            # Nearly every folder has no rules, and its listing is enough to tell.
            if folder == top or folder in homes or not starts.isdisjoint(listed):
                yield from _in_folder(folder, names, homes.get(folder, _RULES_FOLDERS))
            if folder == top and top.endswith(tuple(_RULES_FOLDERS)):
                yield from files_in_rules_folder(top)


def _in_folder(folder: str, names: Sequence[str], places: _Places) -> Iterator[str]:
    yield from existing([folder], *names)
    for name, endings in places.items():
        place = os.path.join(folder, name)
        # A folder that leads out is not even listed. `find` reports it as skipped.
        if leads_out(place) if os.path.isdir(place) else name.endswith(endings) and os.path.isfile(place):
            yield place
        else:
            found = files_in_rules_folder(place, endings)
            yield from (path for path in found if not any(part in path for part in _NOT_RULES))


def _listing(folder: str, excluded: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the names in a folder, folded for case, and the paths of the folders among them."""
    try:
        with os.scandir(folder) as scan:
            entries = list(scan)
        children = (entry for entry in entries if entry.is_dir(follow_symlinks=False))
        paths = sorted(child.path for child in children if child.name not in excluded)
    except OSError:
        return [], []
    return [entry.name.casefold() for entry in entries], paths


def checkout_around(folder: str) -> str:
    """Return the checkout around `folder`, even a damaged one, whose files must not count as global."""
    return next(filter(is_repository, ancestors(folder)), "")


def _is_users(path: str, homes: Mapping[str, _Places]) -> bool:
    # Not all that lies in a client's folder is the user's own: Codex keeps worktrees in its.
    own = (os.path.join(home, place) for home, places in homes.items() for place in places)
    return os.path.dirname(path) in homes or any(
        is_within(path, place) for place in (os.path.realpath(config_folder()), *own)
    )


def _may_read(checkout: str, path: str) -> bool:
    """Whether a rule file may lead to `path`. A clone must not get at the rest of the disk."""
    private = (os.path.realpath(os.path.join(config_folder(), name)) for name in ("projects", "plugins"))
    if ".git" in path.split(os.sep) or any(is_within(path, folder) for folder in private):
        return False
    return not checkout or is_within(path, checkout)
