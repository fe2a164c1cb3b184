"""docs/reference/limits.md gives the values that the code enforces."""

import pkgutil
import re

from tests.support.sandbox import CHECKOUT

CONSTANTS = {
    "A document, or standard input": "service.sources.materials: MAX_DOCUMENT_CHARS MAX_DOCUMENT_LINES",
    "A `.jsonl` or `.json` file, a graph, a bundle": "service.sources.materials: MAX_FILE_BYTES",
    "A line of an export": "formats.interchange.export_lines: MAX_LINE_CHARS",
    "A deposited folder": "service.sources.materials: MAX_FILES",
    "Folders within a folder": "host.files.basics: MAX_FOLDER_DEPTH",
    "A project's path": "host.repository.workspace: MAX_PATH_CHARS MAX_FOLDER_DEPTH",
    "Nesting of JSON, TOML and YAML": "formats.plain.nesting: MAX_DEPTH",
    "What YAML aliases add": "formats.settings.config: MAX_ALIASED_CHARS",
    "`config.yaml`": "service.core.config: _MAX_BYTES",
    "A manifest": "service.projection.regions: _MAX_MANIFEST_BYTES",
    "A client's settings": "host.files.basics: MAX_SETTINGS_BYTES",
    "A file that holds a region": "host.clients.shared_file: MAX_BYTES",
    "A file that `memory bootstrap` or `share` edits": "host.repository.memory_tree: MAX_BYTES",
    "A rule file's `@imports`": "host.clients.claude_code: MAX_HOPS _MAX_BYTES",
    "The code that [drift](concepts.md#drift) reads": (
        "host.repository.code_search: MAX_FILE_BYTES MAX_READ_BYTES"
    ),
    "The history that drift reads": "host.repository.code_history: git.MAX_COMMITS MAX_HISTORY_BYTES",
    "A commit message": "domain.extraction.commits: MAX_MESSAGE_CHARS",
    "A project outside git": "host.repository.checkout: MAX_FILES_OUTSIDE_GIT",
    "A belief": "domain.core.statements: MAX_BELIEF_CHARS",
    "A question": "service.search.query: MAX_QUESTION_CHARS",
    "A source excerpt": "service.beliefs.recording: MAX_EXCERPT_CHARS",
    "A literal search": "service.search.literal: MAX_TEXT_CHARS",
    "A reason or a note": "service.beliefs.corrections: MAX_REASON_CHARS",
    "Tags or subjects": "domain.intake.admit: MAX_NAMES MAX_NAME_CHARS",
    "`deposit_text`": "service.sources.deposit: MAX_TEXT_CHARS",
    "A text to purge": "service.forgetting.planning: MAX_TEXT_CHARS",
    "Ids, sources or sessions to select": "service.forgetting.selection: MAX_NAMED",
    "A tool's results": "server.tools: MAX_LIMIT",
    "Lines from `source_read`": "server.tools: MAX_LINES",
    "Text from `source_read`": "service.search.source_lines: MAX_WINDOW_BYTES",
    "An MCP message on stdio": "server.stdio: MAX_MESSAGE_BYTES",
    "A hook's payload": "hook.run: _MAX_PAYLOAD_BYTES",
    "Events that wait for a harvest": "host.state.spool: MAX_WAITING",
    "A form in the viewer": "web.actions: MAX_FORM_BYTES",
    "A page's redirects": "host.network.fetch: _MAX_REDIRECTS",
    "Results from the engine": "server.engine.operations: _MAX_RESULTS",
    "The engine's reply": "host.network.engine: MAX_REPLY_BYTES",
    "A model's reply, unpacked": "models.http: MAX_REPLY_BYTES",
    "Waiting out a provider's rate limit": "models.http: LONGEST_WAIT_SECONDS",
}


def enforced(what):
    module, *names = CONSTANTS[what].split()
    return [pkgutil.resolve_name(f"particles_mcp.{module}{name}") for name in names]


def test_each_documented_limit_has_the_value_in_the_code():
    lines = (CHECKOUT / "docs/reference/limits.md").read_text(encoding="utf-8").splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:3]] for line in lines if line.startswith("|")]
    rows = [row for row in rows if row[0] not in ("What", "---")]
    documented = {what: [*map(int, re.findall(r"\d+", value.replace(",", "")))] for what, value in rows}

    assert documented == {what: enforced(what) for what in CONSTANTS}
