"""What each client loads by itself. Copilot CLI's and OpenCode's lists are what their real runs sent."""

import os

import pytest

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.host.clients.hook_clients import adapter_of
from particles_mcp.host.files.basics import file_uri
from particles_mcp.host.repository.workspace import identify

ALWAYS = {
    "~/.claude/CLAUDE.md": "",
    "~/.codex/AGENTS.md": "",
    "~/.gemini/GEMINI.md": "",
    "~/.copilot/copilot-instructions.md": "",
    "AGENTS.md": "@docs/git.md",
    "docs/git.md": "",
    "docs/style.md": "",
    "CLAUDE.md": "",
    "GEMINI.md": "@./docs/style.md",
    "TEAM.md": "",
    ".cursorrules": "",
    ".cursor/rules/all.mdc": "---\nalwaysApply: true # Everywhere\n---",
    ".claude/rules/all.md": "",
    ".github/copilot-instructions.md": "",
    ".github/instructions/all.instructions.md": '---\napplyTo: ["**"]\n---',
    ".kiro/steering/all.md": "",
    ".windsurf/rules/all.md": "---\ntrigger: always_on\n---",
}
SCOPED = {
    "web/AGENTS.md": "",
    "web/CLAUDE.md": "",
    "web/GEMINI.md": "",
    ".claude/rules/web.md": "---\npaths: web/**\n---",
    ".cursor/rules/web.mdc": "---\nglobs: web/**\n---",
    ".github/instructions/web.instructions.md": "---\napplyTo: web/**\n---",
    ".windsurf/rules/web.md": "---\ntrigger: glob\nglobs: web/**\n---",
}
COPILOTS = """AGENTS.md CLAUDE.md .claude/rules/all.md .claude/rules/web.md .github/copilot-instructions.md
    .github/instructions/all.instructions.md .github/instructions/web.instructions.md"""
LOADED = {
    "claude-code": "~/.claude/CLAUDE.md CLAUDE.md .claude/rules/all.md web/CLAUDE.md .claude/rules/web.md",
    "codex": "~/.codex/AGENTS.md AGENTS.md",
    "copilot": f"""{COPILOTS} ~/.copilot/copilot-instructions.md docs/git.md GEMINI.md
        web/AGENTS.md web/CLAUDE.md web/GEMINI.md""",
    "cursor": "AGENTS.md CLAUDE.md .cursorrules .cursor/rules/all.mdc web/AGENTS.md .cursor/rules/web.mdc",
    "devin": "AGENTS.md CLAUDE.md .windsurf/rules/all.md web/AGENTS.md .windsurf/rules/web.md",
    "gemini": "~/.gemini/GEMINI.md GEMINI.md docs/style.md TEAM.md web/GEMINI.md",
    "opencode": "~/.claude/CLAUDE.md AGENTS.md .kiro/steering/all.md web/AGENTS.md",
    "vscode": f"{COPILOTS} ~/.claude/CLAUDE.md",
}


@pytest.mark.parametrize("client", LOADED)
def test_a_client_is_known_to_load_its_own_files_and_no_others(box, shop, monkeypatch, client):
    monkeypatch.setattr(os, "environ", dict(box.env))
    for name, text in (ALWAYS | SCOPED).items():
        box.write(shop / os.path.expanduser(name), text)
    box.write(
        shop / "opencode.jsonc", '{"instructions": [".kiro/steering/**/*.md", 3, "../*/TEAM.md",]} // a'
    )
    box.write(box.home / ".gemini/settings.json", '{"context": {"fileName": "TEAM.md" /* Ours */}}')
    adapter, workspace = adapter_of(client), identify(str(shop))

    at_start = adapter.loaded_files(Session("s1", client, "", str(shop), workspace))
    loaded = {name for name in ALWAYS | SCOPED if file_uri(name, str(shop)) in at_start}
    loaded |= {
        name for name in SCOPED if adapter.follows_files and adapter.loads_with_its_files(name, workspace)
    }

    assert loaded == set(LOADED[client].split())
