"""The rule files that each client but Claude Code loads by itself, and so is not told.

`..._at_start` answers an adapter's `loaded_files`, and `..._on_the_way` its `loads_with_its_files`.
A file that is left out here is at worst told twice, so only what a client is sure to load is listed.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.projects import Workspace
from particles_mcp.host.clients.claude_code import (
    existing,
    files_in_rules_folder,
    header_value,
    is_prose,
    loaded_whole,
    read_small,
    with_imports,
)
from particles_mcp.host.clients.codex import codex_home
from particles_mcp.host.clients.confinement import leads_out
from particles_mcp.host.files.basics import ancestors, file_uri, is_within, read_or_empty
from particles_mcp.host.state.home import absolute

_CODEX_BYTES = 32_768
_EVERY_PATH = ("**", "**/*")
_COPILOT_IMPORTERS = (".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md")
_COPILOT_FOLDERS = {".github/instructions": ".instructions.md", ".claude/rules": ".md"}


def gemini_home() -> str:
    return os.path.join(absolute(os.environ.get("GEMINI_CLI_HOME") or "~"), ".gemini")


def copilot_home() -> str:
    return absolute(os.environ.get("COPILOT_HOME") or "~/.copilot")


def xdg_config() -> str:
    given = os.environ.get("XDG_CONFIG_HOME", "")
    return given if os.path.isabs(given) else absolute("~/.config")


def codex_own_rules() -> list[str]:
    """Return the rule files in Codex's home. It sends the first with every request, in any folder."""
    return existing([codex_home()], "AGENTS.override.md", "AGENTS.md")


def codex_at_start(session: Session) -> dict[str, int]:
    """One file from its home, and one from each folder down to the session's until 32 KiB are used."""
    room, fallbacks = _codex_settings()
    whole, loaded = codex_own_rules(), dict[str, int]()
    for folder in reversed(_folders(session)):
        found = existing([folder], "AGENTS.override.md", "AGENTS.md", *fallbacks)
        size = os.path.getsize(found[0]) if found else 0
        # An override is there to keep the folder's AGENTS.md from Codex, so that is not told either.
        whole += [path for path in found[1:] if path.endswith("/AGENTS.md")]
        if size <= room:
            whole += found[:1]
        elif room:
            loaded |= dict.fromkeys(loaded_whole(found[:1], session.workspace), _lines_within(found[0], room))
        room = max(0, room - size)
    return loaded | loaded_whole(whole, session.workspace)


def cursor_at_start(session: Session) -> dict[str, int]:
    top = session.directory
    always = _marked(_rules_in(top, ".cursor/rules", ".mdc"), "alwaysApply", "true")
    return loaded_whole(existing([top], "AGENTS.md", "CLAUDE.md", ".cursorrules") + always, session.workspace)


def cursor_on_the_way(rule_file: str, workspace: Workspace) -> bool:
    return os.path.basename(rule_file) == "AGENTS.md" or _is_in(rule_file, ".cursor/rules", ".mdc")


def copilot_at_start(session: Session) -> dict[str, int]:
    folders, home, top = _folders(session), copilot_home(), session.workspace.checkout
    files = _imported(existing(folders, *_COPILOT_IMPORTERS), top) + existing(folders, "GEMINI.md")
    files += _imported(existing([home], "copilot-instructions.md"), home)
    rules = _rules_in(home, "instructions", ".instructions.md")
    for folder in dict.fromkeys((top, session.directory)):
        rules += [path for place, end in _COPILOT_FOLDERS.items() for path in _rules_in(folder, place, end)]
    files += _marked(_marked(rules, "applyTo", None, *_EVERY_PATH), "paths", None, *_EVERY_PATH)
    return loaded_whole(files, session.workspace)


def copilot_on_the_way(rule_file: str, workspace: Workspace) -> bool:
    return (
        f"/{rule_file}".endswith(tuple(f"/{name}" for name in (*_COPILOT_IMPORTERS, "GEMINI.md")))
        or any(
            rule_file.startswith(f"{at}/") and rule_file.endswith(end) for at, end in _COPILOT_FOLDERS.items()
        )
        or _is_in(rule_file, file_uri("instructions", copilot_home()), ".instructions.md")
    )


def vscode_at_start(session: Session) -> dict[str, int]:
    top, claudes = session.directory, absolute("~/.claude")
    files = existing([top], *_COPILOT_IMPORTERS, ".claude/CLAUDE.md", "CLAUDE.local.md")
    rules = _rules_in(top, ".claude/rules", ".md") + _rules_in(claudes, "rules", ".md")
    files += existing([claudes], "CLAUDE.md") + _marked(rules, "paths", None)
    rules = _rules_in(top, ".github/instructions", ".instructions.md")
    rules += _rules_in(absolute("~/.copilot"), "instructions", ".instructions.md")
    return loaded_whole(files + _marked(rules, "applyTo", *_EVERY_PATH), session.workspace)


def vscode_on_the_way(rule_file: str, workspace: Workspace) -> bool:
    return rule_file.startswith(tuple(f"{place}/" for place in _COPILOT_FOLDERS))


def devin_at_start(session: Session) -> dict[str, int]:
    top = session.directory
    rules = _rules_in(top, ".devin/rules", ".md") + _rules_in(top, ".windsurf/rules", ".md")
    files = existing([top], "AGENTS.md", "CLAUDE.md") + _marked(rules, "trigger", "always_on")
    files += existing([absolute("~/.codeium/windsurf/memories")], "global_rules.md")
    return loaded_whole(files, session.workspace)


def devin_on_the_way(rule_file: str, workspace: Workspace) -> bool:
    is_rule = any(_is_in(rule_file, place, ".md") for place in (".devin/rules", ".windsurf/rules"))
    return is_rule or os.path.basename(rule_file) == "AGENTS.md"


def gemini_at_start(session: Session) -> dict[str, int]:
    names, home = gemini_names(session.directory), gemini_home()
    files = _imported(existing(_folders(session), *names), session.workspace.checkout)
    return loaded_whole(files + _imported(existing([home], *names), home), session.workspace)


def gemini_on_the_way(rule_file: str, workspace: Workspace) -> bool:
    return os.path.basename(rule_file) in gemini_names(workspace.checkout)


def gemini_settings(file: str, section: str) -> dict[str, object]:
    found = _settings(file).get(section)
    return found if isinstance(found, dict) else {}


def gemini_names(directory: str) -> list[str]:
    """Return GEMINI.md, and the names of text files that Gemini CLI's `context.fileName` adds to it."""
    for folder in (os.path.join(directory, ".gemini"), gemini_home()):
        if "fileName" in (context := gemini_settings(os.path.join(folder, "settings.json"), "context")):
            # A clone's settings must not make a rule file of .env, or of what lies outside it.
            names = _texts(context["fileName"])
            return ["GEMINI.md", *(name for name in names if name.endswith(".md") and "/" not in name)]
    return ["GEMINI.md"]


def opencode_at_start(session: Session) -> dict[str, int]:
    """The user's file, the project's files of the first name that it has, and those under `instructions`."""
    folders, home = _folders(session), os.path.join(xdg_config(), "opencode")
    switches = ("OPENCODE_DISABLE_CLAUDE_CODE", "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT")
    claudes = [] if any(os.environ.get(name) in ("1", "true") for name in switches) else ["CLAUDE.md"]
    files = existing([home], "AGENTS.md") or existing([absolute("~/.claude")], *claudes)
    files += existing(folders, "AGENTS.md") or existing(folders, *claudes)
    for settings in existing([home, *folders], "opencode.json", "opencode.jsonc"):
        patterns = [os.path.expanduser(text) for text in _texts(_settings(settings).get("instructions"))]
        # A clone's patterns must not send a hook over the rest of the disk.
        if not is_within(settings, home):
            patterns = [pattern for pattern in patterns if not os.path.isabs(pattern) and ".." not in pattern]
        files += [path for pattern in patterns for folder in folders for path in _matching(pattern, folder)]
    return loaded_whole(files, session.workspace)


def opencode_on_the_way(rule_file: str, workspace: Workspace) -> bool:
    folder, name = os.path.split(os.path.join(workspace.checkout, rule_file))
    return name == "AGENTS.md" or (name == "CLAUDE.md" and not existing([folder], "AGENTS.md"))


def _folders(session: Session) -> list[str]:
    """The session's folder, and each one above it up to the top of its checkout."""
    return [
        folder for folder in ancestors(session.directory) if is_within(folder, session.workspace.checkout)
    ]


def _imported(files: Iterable[str], top: str) -> list[str]:
    """These files, and what they import from under `top`."""
    top = os.path.realpath(top)
    return [path for file in files for path in with_imports(file, lambda at: is_within(at, top), exact=True)]


def _rules_in(folder: str, place: str, ending: str) -> list[str]:
    rules = os.path.join(folder, place)
    return files_in_rules_folder(rules, ending) if os.path.isdir(rules) and not leads_out(rules) else []


def _matching(pattern: str, folder: str) -> list[str]:
    """Return the text files that a pattern names. `**` is one level at most: a hook cannot search a tree."""
    from glob import glob

    names = (name for each in {pattern, pattern.replace("**/", "")} for name in glob(each, root_dir=folder))
    return list(filter(is_prose, (os.path.join(folder, name) for name in names)))


def _is_in(rule_file: str, place: str, ending: str) -> bool:
    return f"/{place}/" in f"/{rule_file}" and rule_file.endswith(ending)


def _marked(rules: Iterable[str], key: str, *values: str | None) -> list[str]:
    """Keep the files whose frontmatter gives `key` one of these values. None stands for no such key."""
    return [path for path in rules if header_value(path, key) in values]


def _settings(path: str) -> dict[str, object]:
    """Read a JSON file that may have comments. Empty when it is missing or damaged."""
    # Imported here because most clients' hooks read no such file.
    from particles_mcp.domain.text.json_comments import plain_json

    try:
        value = json.loads(plain_json(read_small(path)))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _texts(value: object) -> list[str]:
    """Read a setting that is one name or a list of them."""
    values = value if isinstance(value, list) else [value]
    return [text for text in values if isinstance(text, str) and text.isprintable()]


def _codex_settings() -> tuple[int, list[str]]:
    """Return how many bytes of a project's files Codex reads, and the names that stand in for AGENTS.md."""
    settings = {}
    if "project_doc_" in (text := read_or_empty(os.path.join(codex_home(), "config.toml"))):
        # Imported here because few have these settings, and a hook has no time for it otherwise.
        import tomllib

        with suppress(ValueError, RecursionError):
            settings = tomllib.loads(text)
    room = settings.get("project_doc_max_bytes")
    return room if isinstance(room, int) else _CODEX_BYTES, _texts(
        settings.get("project_doc_fallback_filenames")
    )


def _lines_within(path: str, size: int) -> int:
    """Count the lines before the paragraph or list item that a cut after `size` bytes falls in."""
    try:
        with open(path, "rb") as file:
            head = file.read(size).replace(b"\r\n", b"\n")
    except OSError:
        return 0
    return head.count(b"\n", 0, max(map(head.rfind, (b"\n\n", b"\n- ", b"\n* ", b"\n| "))) + 1)
