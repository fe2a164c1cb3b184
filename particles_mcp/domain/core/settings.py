"""Every config key with its default, nested as in config.yaml.

The docstring under a key is its description in the reference.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, dataclass_transform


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
    """`false` keeps nothing of sessions. Memory and rule files are still read."""
    allow_remote: bool = False
    """Send the harvest to the team's engine."""
    catchup_limit: Count = 5
    """Missed transcripts read at each session's end."""
    extract_inline: bool = False
    """Have a model read the newest sources when a session ends."""
    max_extract_entries_per_session: Count = 3
    """The most sources that it then reads."""


class ClaudeCode(Section):
    observer_scope: Literal["project", "store"] = "project"
    """`store` lets the hooks recall every project's beliefs."""
    digest_max_bytes: Annotated[int, 600] = START_BYTES
    """The digest's size, 10,000 at most. From 6,000 up, regions share it, but leave the digest 2,000."""
    hook_deadline_seconds: Annotated[float, 0.01] = 10
    """When a hook gives up."""
    hook_log_path: str | None = None
    """Moves the hook log."""
    harvest: Harvest = Harvest()


class Capture(Section):
    sidechains: bool = True
    """Keep subagents' work."""
    tool_activity: bool = True
    """Keep tool calls, and so lessons and playbooks."""
    exclude_projects: Sequence[str] = ()
    """Folders where the hooks do nothing. `~` and `*` work, and a relative path is under `~`."""


class Recall(Section):
    auto_session_context: bool = True
    """Give a session the digest."""
    session_context_recent_sessions: Count = 3
    """Past sessions in the handoff."""
    session_context_max_items: Count = 200
    """The most beliefs in a section of the digest."""
    session_context_max_chars: Count = MAX_DIGEST_BYTES
    """Like `digest_max_bytes`. The lower one holds."""
    auto_subagent_context: bool = True
    """Give a subagent the standing rules."""
    auto_retrieve: bool = True
    """`false` turns off recall at prompts, tool calls and failures."""
    auto_prompt_context: bool = True
    """Recall at a prompt."""
    retrieve_max_entries: Count = 8
    """The most items for a prompt."""
    retrieve_max_chars: Count = 2_500
    """The most bytes for a prompt."""
    retrieve_context_turns: Count = 0
    """Earlier prompts read with it, which helps with "fix this"."""
    prompt_context_project_min_entries: Count = 4
    """With fewer matches in the project, global ones follow."""
    prompt_context_global_fallback_entries: Count = 3
    """The most global ones."""
    prompt_context_global_fallback_min_score: Annotated[float, 0] = 0.4
    """The score that they need."""
    auto_tool_context: bool = True
    """Recall at an edit or a command."""
    auto_failure_context: bool = True
    """Recall at a failure."""
    tool_context_max_items: Count = 6
    """The most lines for either."""
    tool_context_max_chars: Count = 3_500
    """The most characters for either."""
    tool_context_entry_max_chars: Annotated[int, 80] = 520
    """Where one line is cut."""


class Receipts(Section):
    enabled: bool = True
    """Show you one line when memory changes, recalls something for a prompt, or is broken."""


class McpRecall(Section):
    digest_max_beliefs: Count = 200
    """The most beliefs in a digest."""


class Write(Section):
    enabled_stores: list[str] | None = None
    """The stores that an agent may write to. `null` is all."""


class Mcp(Section):
    recall: McpRecall = McpRecall()
    write: Write = Write()


class ProjectionGit(Section):
    enabled: bool = False
    """Commit the memory directory after each render that changes it, if it is in git."""
    sign: bool = False
    """`true` follows your `commit.gpgsign`."""
    author_name: str | None = None
    """The committer, in place of git's own."""
    author_email: str | None = None
    """Likewise."""


class Projection(Section):
    enabled: bool = True
    """Keep a region in MEMORY.md."""
    fold_authored_lines: bool = True
    """Move lines that the region shows to the archive."""
    git: ProjectionGit = ProjectionGit()


class AgentMemory(Section):
    projection: Projection = Projection()


class Storage(Section):
    stores: dict[str, str] | None = None
    """Stores that live elsewhere, as in `{work: ~/client/memory.db}`."""


class Embedding(Section):
    enabled: bool = True
    """`false` searches by keywords, and downloads nothing."""
    model: str = "Xenova/all-MiniLM-L6-v2"
    """A Hugging Face repository or an absolute folder, with a `tokenizer.json`. It must suit mean pooling."""
    file: str = "onnx/model_quantized.onnx"
    """The ONNX file in it."""
    multilingual: bool = False
    """The model understands scripts other than Latin."""


class EngineSettings(Section):
    base_url: str | None = None
    """A team's engine, which then stands in for the default store."""
    max_request_bytes: Annotated[int, 1_000] = 4_000_000
    """An engine answers a larger request with HTTP 413."""
    requests_per_minute: Annotated[int, 1] = 1_200
    """For one token. More get HTTP 429, with `Retry-After`."""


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
    """Days until confidence halves. `null` is never."""


class Deposit(Section):
    url_max_bytes: Annotated[int, 1] = 5_000_000
    """The largest page, packed or unpacked."""
    url_timeout_seconds: Annotated[float, 0.01] = 20
    """For a whole fetch."""


class RuleSources(Section):
    enabled: bool = True
    """Track rule files."""
    paths: Sequence[str] = ()
    """Files and folders to track, in place of those discovered."""
    filenames: Sequence[str] = (
        "AGENTS.md",
        "CLAUDE.md",
        "GEMINI.md",
        "AGENTS.override.md",
        ".github/copilot-instructions.md",
        ".cursorrules",
        ".windsurfrules",
        ".clinerules",
        ".rules",
    )
    """The names looked for, besides the clients' rule folders."""
    max_depth: Count = 4
    """How deep a folder is searched."""
    max_files: Annotated[int, 1] = 200
    """In one sync. The deepest are left out, and counted as `truncated`."""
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
    """Skipped at any depth."""


class LocalRefresh(Section):
    enabled: bool = True
    """Check tracked files for changes unasked."""
    max_entries: Annotated[int, 1] = 200
    """Files checked in one run. They take turns."""
    follow_symlinks: bool = False
    """Follow a tracked path that has become a symlink."""


class Drift(Section):
    enabled: bool = True
    """Check beliefs against their repository."""


class GitHistory(Section):
    enabled: bool = True
    """Read commit messages. `false` also retires those that were read."""
    max_commits: Annotated[int, 1] = 2_000
    """How far back from HEAD."""


class Review(Section):
    harvested: bool = False
    """New beliefs from sessions and memory files wait for review."""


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
    """`anthropic`, `openai`, `claude` or `codex`."""
    model: str = "claude-sonnet-5-6"
    """For `codex` the default is `gpt-6.2-sol`."""
    small_model: str = "claude-haiku-5-5"
    """For `semantic_lint` and `learning`, except with `openai`. For `codex` the default is `gpt-6-luna`."""
    base_url: str | None = None
    """In place of the provider's own address."""
    api_key_env: str | None = None
    """The variable that holds the key."""
    extraction: Routing = Routing()
    """For reading documents."""
    semantic_lint: Routing = Routing()
    """For probing pairs."""
    verification: Routing = Routing()
    """For second readings."""
    answers: Routing = Routing()
    """For `query`'s answers."""
    learning: Routing = Routing()
    """For reading sessions. It falls back to `extraction`."""
    claude_command: str = "claude"
    """What the `claude` provider starts."""
    codex_command: str = "codex"
    """What the `codex` provider starts."""
    timeout_seconds: Annotated[float, 0.01] = 300
    """For one call, which is then not repeated."""
    max_retries: Count = 3
    """After a rate limit, an overload or a lost connection."""
    concurrency: Annotated[int, 1] = 4
    """Calls at once."""
    max_dollars_per_run: Dollars = 15
    """Paid work stops at this cap, for each store."""
    max_dollars_per_day: Dollars = 30
    """Likewise."""
    max_calls_per_run: Count = 1_000
    """Likewise."""
    max_calls_per_day: Count = 2_000
    """Likewise."""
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
    """Dollars for a million tokens, as in `{qwen3: {input: 0, output: 0}}`. Yours add to these."""


class Learning(Section):
    enabled: bool = False
    """A model reads each finished session. `particles init --learn` sets it."""
    max_dollars_per_day: Dollars = 0.5
    """The cap on that, for each store."""
    max_calls_per_day: Count = 30
    """Likewise."""


class ExtractionSettings(Section):
    max_tokens: Annotated[int, 1] = 8_000
    """Room for the reply to one extraction call."""
    retry_max_tokens: Annotated[int, 1] = 16_000
    """Room for the one retry of a reply that was cut short."""


class Audit(Section):
    exemplars_per_class: Count = 3
    """Findings shown of each class."""
    transcript_max_entries: Count = 20
    """The most that `audit --transcripts` reads, newest first."""
    confirm_call_threshold: Count = 50
    """With more extraction calls, a command asks first."""
    max_contradiction_probes: Count = 1_000
    """The most pairs probed in one run."""
    verify_contradictions: bool = True
    """`false` counts every flag, with no second reading."""
    max_contradiction_verifications: Count = 1_000
    """The most pairs read again in one run."""
    pairs_per_call: Annotated[int, 1] = 40
    """Lower it for a model with a small context."""
    estimate_output_tokens_per_extraction_call: Count = 1_500
    """What the estimate assumes. It is a guess."""
    estimate_output_tokens_per_extraction_call_by_model: Mapping[str, Count] = {}
    """The same, by a model's name."""
    estimate_output_spread: Annotated[float, 0] = 0.4
    """The estimate's range, as a share of that."""


class Consolidation(Section):
    min_interval_hours: Annotated[float, 0] = 20
    """When consolidation is due again."""
    max_restatements: Count = 20
    """Changed beliefs examined for dependents in one run."""
    max_insights: Count = 3
    """Insights sought in one run."""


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


def also_excluding(settings: Settings, places: Sequence[str]) -> Settings:
    if not places:
        return settings
    both = list(dict.fromkeys([*settings.capture.exclude_projects, *places]))
    return overridden(settings, {"capture": {"exclude_projects": both}})


def model_name(embedding: Embedding) -> str:
    """Return the name that a search model's vectors are stored under, without its revision."""
    return f"{embedding.model}:{embedding.file}"
