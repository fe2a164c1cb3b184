"""Keeping a reply small. Results are shortened, never dropped, so that ranks and offsets hold."""

from collections.abc import Collection

from particles_mcp.domain.replies import compact, with_note
from particles_mcp.domain.sentences import split_text
from particles_mcp.domain.terms import terms_of
from particles_mcp.domain.vocabulary import Json

_LEAST_BYTES = 90
_FAVOURED = 3
_NOTE = "Results marked truncated are cut short; particle_show gives the whole text."


def fit(reply: Json, max_bytes: int, question: str = "") -> Json:
    """Shorten the longest contents until the reply fits. The first few results keep more of theirs."""
    if len(compact(reply).encode()) <= max_bytes:
        return reply
    terms = set(terms_of(question))
    telling = [_from_best_part(result, terms) for result in reply["results"]]
    allowance = 2_000
    while True:
        allowance = max(_LEAST_BYTES, int(allowance * 0.85))
        results = [
            _shortened(result, part, allowance * (2 if rank < _FAVOURED else 1))
            for rank, (result, part) in enumerate(zip(reply["results"], telling, strict=True))
        ]
        fitted = reply if results == reply["results"] else with_note(reply | {"results": results}, _NOTE)
        if allowance == _LEAST_BYTES or len(compact(fitted).encode()) <= max_bytes:
            return fitted


def _from_best_part(result: Json, terms: Collection[str]) -> str:
    """A passage, from where it bears on the question. A belief is only understood from its start."""
    content: str = result["content"]
    if result["type"] != "passage":
        return content
    offset, _ = max(
        split_text(content, 160), key=lambda part: sum(term in terms for term in set(terms_of(part[1])))
    )
    return f"…{content[offset:]}" if offset else content


def _shortened(result: Json, part: str, allowance: int) -> Json:
    # Marking a result takes about 20 bytes of its own.
    if len(result["content"].encode()) <= allowance + 20:
        return result
    start = part.encode()[:allowance].decode(errors="ignore")
    return result | {"content": start if start == part else f"{start.rstrip()}…", "truncated": True}
