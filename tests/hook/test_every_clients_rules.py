"""A rule that was written for one client reaches the others, and none is told what it loads by itself."""

import json
import re

import pytest

from tests.support.played import Played
from tests.support.sandbox import context_in
from tests.support.scripted_codex import codex_session

NAMES = [
    f"{kind}_{part}" for kind in ("alder", "birch", "cedar", "daisy", "fern", "gorse") for part in "abcde"
]
WEB = "Never add tests for components."


class Rules:
    """Files that each state one rule of their own, and which of them a text tells."""

    def __init__(self, box, project, files):
        self.files = dict(zip(NAMES[: len(files)], files, strict=True))
        for word, name in self.files.items():
            path = box.home / name[2:] if name.startswith("~/") else project / name
            box.write(path, f"{files[name]}\n- Never import `{word}`.\n")
        box.run("rules", "sync", cwd=project)

    def within(self, text):
        return {self.files[word] for word in re.findall(r"import `(\w+)`", text)}


def header(fields):
    return f"---\n{fields}\n---"


def at_an_edit(box, project, file, client, session="s9"):
    call = {"tool_name": "Edit", "tool_input": {"file_path": str(project / file)}}
    return context_in(box.hook("pre-tool-use", project, session, "--client", client, **call))


def test_each_clients_files_reach_claude_code_with_their_scopes(box, shop):
    box.write(shop / ".gemini/settings.json", '{\n// Ours\n"context": {"fileName": ["TEAM.md", ".env"]}}')
    always = {
        "GEMINI.md": "@./docs/git.md",
        "docs/git.md": "",
        "TEAM.md": "",
        "AGENTS.override.md": "",
        ".cursorrules": "",
        ".windsurfrules": "",
        ".rules": "",
        ".github/copilot-instructions.md": "",
        ".github/instructions/all.instructions.md": header('applyTo: "**"'),
        ".clinerules/style.txt": "",
        ".kiro/steering/tech.md": header("inclusion: always"),
        ".windsurf/rules/all.md": header("trigger: always_on\nglobs: *.go"),
    }
    scoped = {
        "a/GEMINI.md": "",
        "b/TEAM.md": "",
        "c/.clinerules": "",
        ".github/instructions/d.instructions.md": header("applyTo: 'docs/**,d/**/*.ts'"),
        ".clinerules/e.md": header("paths:\n  - e/**"),
        ".kiro/steering/f.md": header('inclusion: fileMatch\nfileMatchPattern: ["f/*.ts", "*.go"]'),
        ".windsurf/rules/g.md": header("trigger: glob\nglobs: g/**"),
    }
    never = {
        ".kiro/steering/release.md": header("inclusion: manual"),
        ".windsurf/rules/release.md": header("trigger: manual\nglobs: **/*"),
        ".devin/rules/release.md": header("trigger: model_decision\ndescription: Releasing"),
        ".cursor/rules/release.mdc": header("description: Releasing"),
        ".github/instructions/review.instructions.md": header('applyTo: "**"\nexcludeAgent: "coding-agent"'),
        ".github/instructions/README.md": "",
        ".clinerules/off.md": header("paths: []"),
        ".clinerules/workflows/release.md": "",
        ".env": "",
    }
    rules, claude = Rules(box, shop, always | scoped | never), Played(box, shop)

    assert rules.within(box.digest(shop)) == set(always)
    assert [rules.within(claude.edit(f"{folder}/x.ts")) for folder in "abcdefg"] == [
        {name} for name in scoped
    ]


def test_a_user_level_file_holds_in_every_project_and_stays_private(box, shop, blog):
    own = [
        "~/.codex/AGENTS.md",
        "~/.gemini/GEMINI.md",
        "~/.copilot/copilot-instructions.md",
        "~/.copilot/instructions/mine.instructions.md",
        "~/.config/opencode/AGENTS.md",
        "~/.config/zed/AGENTS.md",
        "~/.kiro/steering/mine.md",
        "~/.codeium/windsurf/memories/global_rules.md",
        "~/Documents/Cline/Rules/mine.md",
    ]
    others = ["~/.codex/worktrees/x/AGENTS.md", "~/.gemini/extensions/x/GEMINI.md"]
    rules = Rules(box, shop, dict.fromkeys(own + others, ""))

    assert rules.within(box.digest(blog)) == set(own)
    assert rules.within(box.digest(blog, "--client", "codex")) == set(own[1:])
    box.run("project", blog / "AGENTS.md", cwd=blog)
    assert not rules.within("".join(path.read_text() for path in blog.glob("*.md")))


def test_a_rule_in_several_files_is_told_once_and_never_to_a_client_that_loads_a_copy(box, shop):
    sign, more = "Always sign commits.", "".join(f"- Never import `{word}`.\n" for word in NAMES[:6])
    for name in ("CLAUDE.md", "GEMINI.md", ".cursorrules"):
        box.write(shop / name, f"- {sign}\n")
    for name, fields in {
        ".claude/rules/web.md": "paths: web/**",
        ".cursor/rules/web.mdc": "globs: web/**, app/**",
        ".github/instructions/web.instructions.md": "applyTo: web/**",
    }.items():
        box.write(shop / name, f"{header(fields)}\n- {WEB}\n{more}")
    box.write(shop / ".windsurf/rules/web.md", f"{header('globs: web/**')}\n- {sign}\n")
    box.end_session(shop)
    claude = Played(box, shop, "s2")

    assert box.digest(shop) == claude.edit("web/a.ts") == ""
    assert claude.prompt("Should I add tests for the components, and sign the commits?") == ""
    assert WEB in claude.edit("app/a.ts")
    assert box.digest(shop, "--client", "codex").count(sign) == 1
    told = at_an_edit(box, shop, "web/a.ts", "codex")
    assert told.count(WEB) == told.count("for all that it says") == 1


def long_file(box, project):
    notes = "".join(f"Part {number} of the shop has {number} tables.\n\n" for number in range(3))
    filler = "```\n" + "x = 1\n" * 5600 + "```\n"
    box.write(project / "AGENTS.md", f"- Always sign commits.\n\n{notes}{filler}\n- {WEB}\n")


def test_the_real_codex_is_told_the_rule_past_its_32_kib_and_nothing_twice(box, shop):
    long_file(box, shop)
    box.write(box.home / ".codex/AGENTS.md", "- Never push to main.\n")
    box.run("init", "codex", cwd=shop)

    (request,) = codex_session(box, shop, "Hello")

    sent = json.dumps(request)
    assert [sent.count(rule) for rule in ("Always sign commits.", "Never push to main.", WEB)] == [1, 1, 1]


def test_codexs_own_settings_and_overrides_decide_what_it_loads(box, shop):
    long_file(box, shop)
    box.run("rules", "sync", cwd=shop)
    settings = box.home / ".codex/config.toml"

    def told(event="session-start"):
        context = context_in(box.hook(event, shop, "s2", "--client", "codex"))
        return [rule in context for rule in ("Always sign commits.", WEB)]

    assert told() == told("subagent-start") == [False, True]
    box.write(settings, "project_doc_max_bytes = 65_536\n")
    assert told() == [False, False]
    box.write(settings, "project_doc_max_bytes = 0\n")
    assert told() == [True, True]
    settings.unlink()
    box.write(shop / "AGENTS.override.md", "- Never push to main.\n")
    assert told() == [False, False]


def test_cursor_gets_another_clients_rule_for_some_paths_after_an_edit(box, shop):
    files = {
        ".cursor/rules/web.mdc": header("globs: web/**"),
        ".claude/rules/web.md": header("paths: web/**"),
    }
    rules = Rules(box, shop, files | {"web/AGENTS.md": "@ui.md", "web/ui.md": ""})
    edit = {"tool_name": "Write", "tool_input": {"path": str(shop / "web/a.ts")}, "tool_output": "{}"}

    printed = box.hook("post-tool-use", shop, "s9", "--client", "cursor", **edit)

    assert rules.within(json.loads(printed)["additional_context"]) == {".claude/rules/web.md", "web/ui.md"}


def test_another_clients_long_file_is_told_by_its_orders_and_beside_ones_own_by_the_firm_ones(box, shop):
    def manual(verb):
        return "".join(f"- The module `{name}` {verb} the orders of its region.\n" for name in NAMES)

    row = "## Non-negotiable rules\n\n| Cipher | Used for |\n| --- | --- |\n| AES-256-GCM | File content |\n"
    orders = "## Rules\n\n- Never log a card number.\n- Use workers for large uploads.\n"
    box.write(shop / ".github/copilot-instructions.md", f"{manual('reads')}\n{row}\n{orders}")
    box.run("rules", "sync", cwd=shop)
    assert "Use workers" in (alone := box.digest(shop)) and "AES-256-GCM" not in alone

    box.write(shop / "CLAUDE.md", manual("ships"))
    box.run("rules", "sync", cwd=shop)

    assert "Never log a card" in (beside := box.digest(shop)) and "Use workers" not in beside


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file_keeps_its_scope_however_it_was_saved(box, shop, encoding):
    text = f"{header('globs: café/**')}\n- {WEB}\n".replace("\n", "\r\n")
    box.write(shop / ".cursor/rules/web.mdc", text.encode(encoding))
    box.run("rules", "sync", cwd=shop)

    assert WEB not in box.digest(shop)
    assert WEB in at_an_edit(box, shop, "café/a.ts", "codex")
