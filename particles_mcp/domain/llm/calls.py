"""What is asked of a language model, which one answers, and what its tokens cost."""

from typing import Literal, NamedTuple, get_args

from particles_mcp.domain.core.errors import InputError, ParticlesError
from particles_mcp.domain.core.settings import Llm, Provider, Routing
from particles_mcp.domain.core.vocabulary import Json

Purpose = Literal["extraction", "semantic_lint", "verification", "answers", "learning"]


class Route(NamedTuple):
    """Who answers for one purpose. An empty `base_url` is the provider's own."""

    provider: Provider
    model: str
    base_url: str = ""
    api_key_env: str = ""
    command: str = "claude"
    timeout_seconds: float = 300
    max_retries: int = 3


class ModelRequest(NamedTuple):
    """`system` is the same from call to call, and so is worth caching. Others' text is only in `prompt`."""

    system: str
    prompt: str
    schema: Json
    max_tokens: int


class Usage(NamedTuple):
    """In tokens. `input` leaves out those that were read from the cache or written to it."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0


class ModelResponse(NamedTuple):
    """`text` should be JSON of the request's schema. Nothing has checked that yet."""

    text: str
    usage: Usage
    stop: Literal["end", "truncated", "refused"] = "end"
    model: str = ""
    """Which model answered, from a client that may choose another than the route's."""


class ModelUnavailableError(ParticlesError):
    """No further call would fare better: a bad key, no credit, or an outage that outlasts the retries."""


class UnansweredError(ModelUnavailableError):
    """The request was sent and no reply came, so it may be billed and nobody has said for how much."""


class ConnectionLostError(UnansweredError):
    """It was cut off before any reply, so another try may well pass."""


class RequestRejectedError(ParticlesError):
    """This one request was turned down, as for its length. Others may pass."""


_CACHE_READ, _CACHE_WRITE = 0.1, 1.25
"""As shares of the price of input."""
_BYTES_PER_TOKEN = 2.5
_CODEX_REPLY_TOKENS = 128_000
"""The limit of OpenAI's models themselves. Codex cannot ask for less, and a ChatGPT login refuses to."""
_CODEX_MODEL, _CODEX_SMALL_MODEL = "gpt-6.2-sol", "gpt-6-luna"
PROVIDER_OF_CLIENT: dict[str, Provider] = {"claude-code": "claude", "codex": "codex"}


def routes_of(llm: Llm) -> dict[Purpose, Route]:
    """Work out who answers for each purpose. One for which no provider is named is left out."""
    routes = {}
    for purpose in get_args(Purpose):
        own: Routing = getattr(llm, purpose)
        if purpose == "learning" and own.provider in (None, llm.extraction.provider or llm.provider):
            own = llm.extraction._replace(**{key: value for key, value in own._asdict().items() if value})
        if provider := own.provider or llm.provider:
            routes[purpose] = _route(llm, purpose, provider, own)
    return routes


def route_through(llm: Llm, client: str) -> Route | None:
    """Return the route to a client's small model on its own login, or None if that client cannot serve."""
    provider = PROVIDER_OF_CLIENT.get(client)
    return provider and _route(llm._replace(api_key_env=None), "learning", provider, Routing())


def _route(llm: Llm, purpose: Purpose, provider: Provider, own: Routing) -> Route:
    # An address, a key and a model's name mean nothing to another provider.
    shared = llm if llm.provider in (None, provider) else Llm()
    is_small = purpose in ("semantic_lint", "learning") and provider != "openai"
    model = shared.small_model if is_small else shared.model
    if provider == "codex" and (llm.provider != "codex" or model in (Llm().model, Llm().small_model)):
        model = _CODEX_SMALL_MODEL if is_small else _CODEX_MODEL
    if provider == "openai" and not own.model and model == Llm().model:
        keys = f"llm.{purpose}.model" if own.provider else "llm.model"
        raise InputError(f"The provider openai needs a model's name. Set {keys} in config.yaml.")
    base_url, key = own.base_url or shared.base_url, own.api_key_env or shared.api_key_env
    command = llm.codex_command if provider == "codex" else llm.claude_command
    limits = llm.timeout_seconds, llm.max_retries
    return Route(provider, own.model or model, base_url or "", key or "", command, *limits)


def reply_limits(route: Route, max_tokens: int, retry_max_tokens: int) -> list[int]:
    """Return how long a reply can get, and then its retry if that has more room."""
    if route.provider == "codex":
        return [_CODEX_REPLY_TOKENS]
    return [max_tokens, retry_max_tokens] if retry_max_tokens > max_tokens else [max_tokens]


def dearest_model(route: Route) -> str:
    """Name the model to price a call by in advance. `claude` asks for whichever haiku its login has."""
    is_any_haiku = route.provider == "claude" and route.model == Llm().small_model
    return "claude-haiku-4-5" if is_any_haiku else route.model


def cost_of(llm: Llm, model: str, usage: Usage) -> float:
    """Price the tokens in dollars, at list price. An unknown price counts as the highest known."""
    prices = {**Llm().price_per_mtok, **llm.price_per_mtok}

    def price(side: Literal["input", "output"]) -> float:
        return prices.get(model, {}).get(side, max(known.get(side, 0) for known in prices.values()))

    read = usage.input + _CACHE_READ * usage.cache_read + _CACHE_WRITE * usage.cache_write
    return (read * price("input") + usage.output * price("output")) / 1e6


def has_price(llm: Llm, model: str) -> bool:
    return model in llm.price_per_mtok or model in Llm().price_per_mtok


def tokens_in(text: str) -> int:
    """Guess how many tokens a text has, leaning high."""
    return int(len(text.encode()) / _BYTES_PER_TOKEN) + 1
