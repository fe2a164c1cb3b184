"""Every config key with its default, nested as in config.yaml, and the variables that override them."""

import os
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, dataclass_transform, get_args

from particles_mcp.domain.core.errors import InputError


@dataclass_transform(kw_only_default=True)
class Section(tuple[Any, ...]):
    """Like a `NamedTuple` whose fields all have defaults.

    To define one of those compiles code, and for all the sections that was a tenth of a hook's own time.
    """

    _fields: ClassVar[tuple[str, ...]]
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls._fields = tuple(cls.__annotations__)
        cls._defaults = {name: getattr(cls, name) for name in cls._fields}
        for index, name in enumerate(cls._fields):
            setattr(cls, name, property(itemgetter(index)))

    def __new__(cls, **values: Any) -> Self:
        if unknown := values.keys() - cls._defaults.keys():
            raise TypeError(f"{cls.__name__} has no {min(unknown)}")
        return super().__new__(cls, (cls._defaults | values).values())

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)


DEFAULT_STORE = "memory"
NESTED = "PARTICLES_NESTED"
"""Set for a client that we start as a model. A hook that still fires under it does nothing."""
MAX_DIGEST_BYTES = 10_000
"""Claude Code and Codex both cut what a hook prints beyond this."""
START_BYTES = 6_000
"""For all that a session is given at its start: its regions and its digest together."""
LEAST_DIGEST_BYTES = 2_000
"""What is left to the digest however large a manifest makes the region."""

Count = Annotated[int, 0]
"""A number's annotation is the least value that it may have."""
HalfLife = Annotated[float, 0.01] | None


class Harvest(Section):
    transcripts: bool = True
    allow_remote: bool = False
    catchup_limit: Count = 5
    extract_inline: bool = False
    max_extract_entries_per_session: Count = 3


class ClaudeCode(Section):
    observer_scope: Literal["project", "store"] = "project"
    digest_max_bytes: Annotated[int, 600] = START_BYTES
    hook_deadline_seconds: Annotated[float, 0.01] = 10
    hook_log_path: str | None = None
    harvest: Harvest = Harvest()


class Capture(Section):
    sidechains: bool = True
    tool_activity: bool = True
    exclude_projects: Sequence[str] = ()


class Recall(Section):
    auto_session_context: bool = True
    session_context_recent_sessions: Count = 3
    session_context_max_items: Count = 200
    session_context_max_chars: Count = MAX_DIGEST_BYTES
    auto_subagent_context: bool = True
    auto_retrieve: bool = True
    auto_prompt_context: bool = True
    retrieve_max_entries: Count = 8
    retrieve_max_chars: Count = 2_500
    retrieve_context_turns: Count = 0
    prompt_context_project_min_entries: Count = 4
    prompt_context_global_fallback_entries: Count = 3
    prompt_context_global_fallback_min_score: Annotated[float, 0] = 0.4
    auto_tool_context: bool = True
    auto_failure_context: bool = True
    tool_context_max_items: Count = 6
    tool_context_max_chars: Count = 3_500
    tool_context_entry_max_chars: Annotated[int, 80] = 520


class Receipts(Section):
    enabled: bool = True
    """Show you one line when memory changes, recalls something for a prompt, or is broken."""


class McpRecall(Section):
    digest_max_beliefs: Count = 200


class Write(Section):
    enabled_stores: list[str] | None = None


class Mcp(Section):
    recall: McpRecall = McpRecall()
    write: Write = Write()


class ProjectionGit(Section):
    enabled: bool = False
    sign: bool = False
    author_name: str | None = None
    author_email: str | None = None


class Projection(Section):
    enabled: bool = True
    fold_authored_lines: bool = True
    git: ProjectionGit = ProjectionGit()


class AgentMemory(Section):
    projection: Projection = Projection()


class Storage(Section):
    stores: dict[str, str] | None = None


class Embedding(Section):
    enabled: bool = True
    model: str = "Xenova/all-MiniLM-L6-v2"
    file: str = "onnx/model_quantized.onnx"
    multilingual: bool = False


class EngineSettings(Section):
    base_url: str | None = None
    max_request_bytes: Annotated[int, 1_000] = 4_000_000
    requests_per_minute: Annotated[int, 1] = 1_200


class HalfLives(Section):
    rule: HalfLife = None
    preference: HalfLife = None
    decision: HalfLife = 365
    fact: HalfLife = 180
    lesson: HalfLife = 180
    playbook: HalfLife = 180
    reference: HalfLife = 365
    event: HalfLife = 14


class Confidence(Section):
    half_life_days: HalfLives = HalfLives()


class Deposit(Section):
    url_max_bytes: Annotated[int, 1] = 5_000_000
    url_timeout_seconds: Annotated[float, 0.01] = 20


class RuleSources(Section):
    enabled: bool = True
    paths: Sequence[str] = ()
    filenames: Sequence[str] = ("AGENTS.md", "CLAUDE.md")
    max_depth: Count = 4
    max_files: Annotated[int, 1] = 200
    exclude_dirs: Sequence[str] = (
        ".git",
        ".venv",
        "venv",
        "node_modules",
        "vendor",
        "dist",
        "build",
        "worktrees",
    )


class LocalRefresh(Section):
    enabled: bool = True
    max_entries: Annotated[int, 1] = 200
    follow_symlinks: bool = False


class Drift(Section):
    enabled: bool = True


class GitHistory(Section):
    enabled: bool = True
    max_commits: Annotated[int, 1] = 2_000


class Review(Section):
    harvested: bool = False


Provider = Literal["anthropic", "openai", "claude", "codex"]
Dollars = Annotated[float, 0]


class Routing(Section):
    """For one purpose. What is not set is as under `llm`."""

    provider: Provider | None = None
    model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None


class Llm(Section):
    provider: Provider | None = None
    model: str = "claude-sonnet-5-6"
    small_model: str = "claude-haiku-5-5"
    base_url: str | None = None
    api_key_env: str | None = None
    extraction: Routing = Routing()
    semantic_lint: Routing = Routing()
    verification: Routing = Routing()
    answers: Routing = Routing()
    learning: Routing = Routing()
    claude_command: str = "claude"
    codex_command: str = "codex"
    timeout_seconds: Annotated[float, 0.01] = 300
    max_retries: Count = 3
    concurrency: Annotated[int, 1] = 4
    max_dollars_per_run: Dollars = 15
    max_dollars_per_day: Dollars = 30
    max_calls_per_run: Count = 1_000
    max_calls_per_day: Count = 2_000
    price_per_mtok: Mapping[str, Mapping[Literal["input", "output"], Dollars]] = {
        "claude-fable-5-1": {"input": 10, "output": 50},
        "claude-opus-5-5": {"input": 4, "output": 20},
        "claude-opus-5": {"input": 5, "output": 25},
        "claude-sonnet-5-6": {"input": 2, "output": 10},
        "claude-sonnet-5-5": {"input": 2, "output": 10},
        "claude-sonnet-5": {"input": 2, "output": 10},
        "claude-haiku-5-5": {"input": 0.1, "output": 0.5},
        "claude-haiku-4-5": {"input": 1, "output": 5},
        "gpt-6.2-sol": {"input": 2, "output": 10},
        "gpt-6-luna": {"input": 0.1, "output": 0.5},
    }


class Learning(Section):
    enabled: bool = False
    max_dollars_per_day: Dollars = 0.5
    max_calls_per_day: Count = 30


class ExtractionSettings(Section):
    max_tokens: Annotated[int, 1] = 8_000
    retry_max_tokens: Annotated[int, 1] = 16_000


class Audit(Section):
    exemplars_per_class: Count = 3
    transcript_max_entries: Count = 20
    confirm_call_threshold: Count = 50
    max_contradiction_probes: Count = 1_000
    verify_contradictions: bool = True
    max_contradiction_verifications: Count = 1_000
    pairs_per_call: Annotated[int, 1] = 40
    estimate_output_tokens_per_extraction_call: Count = 1_500
    estimate_output_tokens_per_extraction_call_by_model: Mapping[str, Count] = {}
    estimate_output_spread: Annotated[float, 0] = 0.4


class Consolidation(Section):
    min_interval_hours: Annotated[float, 0] = 20
    max_restatements: Count = 20
    max_insights: Count = 3


class Settings(Section):
    agent_memory: AgentMemory = AgentMemory()
    audit: Audit = Audit()
    capture: Capture = Capture()
    claude_code: ClaudeCode = ClaudeCode()
    confidence: Confidence = Confidence()
    consolidation: Consolidation = Consolidation()
    deposit: Deposit = Deposit()
    drift: Drift = Drift()
    embedding: Embedding = Embedding()
    engine: EngineSettings = EngineSettings()
    extraction: ExtractionSettings = ExtractionSettings()
    git_history: GitHistory = GitHistory()
    learning: Learning = Learning()
    llm: Llm = Llm()
    local_refresh: LocalRefresh = LocalRefresh()
    mcp: Mcp = Mcp()
    recall: Recall = Recall()
    receipts: Receipts = Receipts()
    review: Review = Review()
    rule_sources: RuleSources = RuleSources()
    storage: Storage = Storage()


Part = TypeVar("Part", bound=Section)


def overridden(section: Part, overrides: dict[str, Any]) -> Part:
    """Return `section` with validated values laid over it, at any depth."""
    changes = {}
    for key, value in overrides.items():
        default = getattr(section, key)
        changes[key] = overridden(default, value) if is_section(default) else value
    return section._replace(**changes)


def left_out_of_capture(settings: Settings) -> list[str]:
    switches = {
        "transcripts": settings.claude_code.harvest.transcripts,
        "sidechains": settings.capture.sidechains,
        "tool_activity": settings.capture.tool_activity,
    }
    return [part for part, is_on in switches.items() if not is_on]


def as_mapping(section: Section) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        return as_mapping(value) if is_section(value) else list(value) if isinstance(value, tuple) else value

    return {key: plain(value) for key, value in section._asdict().items()}


def is_section(value: object) -> bool:
    return hasattr(value, "_fields")


def digest_room(settings: Settings, region_bytes: int) -> int:
    """Return how many bytes a digest may take, beside regions of this size."""
    limit = min(
        MAX_DIGEST_BYTES, settings.claude_code.digest_max_bytes, settings.recall.session_context_max_chars
    )
    return min(limit, max(max(limit, START_BYTES) - region_bytes, LEAST_DIGEST_BYTES))


VARIABLES = {
    **{f"PARTICLES_{key.upper()}": f"recall.{key}" for key in Recall._fields},
    **{f"PARTICLES_CAPTURE_{key.upper()}": f"capture.{key}" for key in Capture._fields},
    "PARTICLES_CAPTURE_TRANSCRIPTS": "claude_code.harvest.transcripts",
    "PARTICLES_RECEIPTS": "receipts.enabled",
    "PARTICLES_ENGINE_URL": "engine.base_url",
}
_ON, _OFF = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


def with_variables(settings: Settings, environ: Mapping[str, str]) -> Settings:
    """Apply the environment's overrides. An empty one counts as unset, and excluded projects add up."""
    excluded = settings.capture.exclude_projects
    for variable, key in VARIABLES.items():
        if text := environ.get(variable, "").strip():
            *sections, name = key.split(".")
            section: Any = settings
            for part in sections:
                section = getattr(section, part)
            override = {name: _parsed(variable, text, type(section).__annotations__[name])}
            for part in reversed(sections):
                override = {part: override}
            settings = overridden(settings, override)
    return also_excluding(settings, excluded)


def also_excluding(settings: Settings, places: Sequence[str]) -> Settings:
    if not places:
        return settings
    both = list(dict.fromkeys([*settings.capture.exclude_projects, *places]))
    return overridden(settings, {"capture": {"exclude_projects": both}})


def _parsed(variable: str, text: str, annotation: Any) -> object:
    if annotation is bool:
        if text.lower() not in _ON + _OFF:
            raise InputError(f"{variable} cannot be {text[:40]!r}. It must be true or false.")
        return text.lower() in _ON
    if annotation == str | None:
        return text
    kind, *least = get_args(annotation)
    if not least:
        return [path for path in text.split(os.pathsep) if path]
    try:
        if least[0] <= (number := kind(text)) < 10**12:
            return number
    except ValueError:
        pass
    raise InputError(f"{variable} cannot be {text[:40]!r}. It must be a number of at least {least[0]}.")


def model_name(embedding: Embedding) -> str:
    """Return the name that a search model's vectors are stored under."""
    return f"{embedding.model}:{embedding.file}"
