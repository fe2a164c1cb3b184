"""Finding an exchange, which is a stretch of a session about one thing, and the turns that settle it."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from particles_mcp.domain.recall.bearing import Hit, Scored, Topic, bearing, prompt_terms
from particles_mcp.domain.recall.vectors import centre_of, cosine

_ON_TOPIC = 0.21
_WORDS_BEYOND_CHANCE = 0.06
"""Added to a turn's share of the subject's words when there is no cosine, which runs higher, to mix in."""
_CLOSELY_LIKE, _LIKE_ENOUGH = 0.65, 0.35
_SHORT_EXCHANGE_BYTES = 1_200
_KEY_TERMS = 24
_LABEL_BYTES = len("  assistant: \n")
_WORTH_TELLING = 0.15
"""The least that a turn must add, beside what the first one chosen did."""


def exchange_around(turns: Sequence[Hit], anchor: int, topic: Topic) -> Sequence[Hit]:
    """Return the run of `turns` around one of them that keeps to its subject.

    It opens with a turn of the user's and never ends within a reply. What it is about is known better each
    time that it grows, so it is grown a few times.
    """
    prompts = {at for at, turn in enumerate(turns) if turn.stored.evidence.author != "assistant"}
    starts, ends = {0, *prompts}, {len(turns) - 1, *prompts, *(at - 1 for at in prompts)}
    first = last = anchor
    for _ in range(3):
        gains = [nearness - _ON_TOPIC for nearness in _nearness(turns, turns[first : last + 1], topic)]
        first = _best_end(gains, range(anchor, -1, -1), starts)
        last = _best_end(gains, range(anchor, len(turns)), ends)
    # A question that was answered is never told without its answer.
    while last == anchor and last + 1 < len(turns) and last + 1 not in prompts:
        anchor = last = last + 1
    return turns[first : last + 1]


def settling(exchange: Sequence[Hit], topic: Topic, room: int) -> list[Hit]:
    """Choose the turns that say the most about an exchange within `room` bytes, in their own order.

    A summary repeats what the others said, so it covers the most words. A later turn counts for more than
    the proposal that it corrects, and the words of the topic that was asked about are no news.
    """
    counts = Counter(term for turn in exchange for term in turn.terms)
    news = {term: math.log(count + 0.3) for term, count in counts.items()}
    news |= {term: 0.3 * news[term] for term in topic.weights.keys() & news.keys()}
    nearness = _nearness(exchange, exchange, topic)
    weights = [max(0.01, near) * _weight(exchange, at) for at, near in enumerate(nearness)]
    if topic.vector and any(_is_aside(exchange, at) for at in range(len(exchange))):
        # Where work was done between the turns, each summary is of one step, and only some are asked about.
        weights = [
            weight * max(0.01, bearing(topic, turn)) for weight, turn in zip(weights, exchange, strict=True)
        ]
    chosen: dict[int, float] = {}
    while fitting := [at for at, turn in enumerate(exchange) if at not in chosen and _size(turn) <= room]:
        worth, best = max(
            (weights[at] * math.fsum(map(news.__getitem__, exchange[at].terms)), at) for at in fitting
        )
        if worth < _WORTH_TELLING * max(chosen.values(), default=0) and len(chosen) > 1:
            break
        chosen[best] = worth
        room -= _size(exchange[best])
        news |= {term: 0.3 * news[term] for term in exchange[best].terms}
    # A proposal that is told without the user's answer reads as what was decided.
    for at in reversed(range(len(exchange))):
        is_wanted = at - 1 in chosen and at not in chosen and _answers_mere_talk(exchange, at)
        if is_wanted and _size(exchange[at]) <= room:
            chosen[at] = 0
            room -= _size(exchange[at])
    return [exchange[at] for at in sorted(chosen)]


def says_more_than(topic: Topic, turns: Sequence[Hit]) -> bool:
    """Whether the turns are more than the same request again, and a bare "Done."."""
    spoken = (prompt_terms(turn.stored.content) for turn in turns if len(turn.terms) > 1)
    return any(term not in topic.weights for terms in spoken for term in terms)


def on_the_same_subject(exchange: Sequence[Hit], scored: Sequence[Scored]) -> Hit | None:
    """Choose the turn of another exchange that must be told with this one, `scored` against its subject.

    A decision that was changed later does harm when it is told alone. So where the exchange leaves room,
    a later one needs far less likeness.
    """
    ended = exchange[-1].stored.evidence.date
    later_bar = _LIKE_ENOUGH if sum(map(_size, exchange)) < _SHORT_EXCHANGE_BYTES else _CLOSELY_LIKE
    later = [(score, hit) for score, hit in scored if hit.stored.evidence.date > ended and score >= later_bar]
    alike = later or [(score, hit) for score, hit in scored if score >= _CLOSELY_LIKE]
    best = max((score for score, _ in alike), default=0)
    about_as_alike = (hit for score, hit in alike if score >= 0.85 * best)
    return max(about_as_alike, key=lambda hit: hit.stored.evidence.date, default=None)


def key_terms(exchange: Sequence[Hit]) -> list[str]:
    """Return the terms that an exchange keeps coming back to."""
    counts = Counter(term for turn in exchange for term in sorted(turn.terms))
    return [term for term, _ in counts.most_common(_KEY_TERMS)]


def _nearness(turns: Sequence[Hit], core: Sequence[Hit], topic: Topic) -> list[float]:
    """Say how near each turn is to what the topic and the `core` of an exchange are about."""
    centre = centre_of([topic.vector, centre_of(turn.vector for turn in core)])
    counts = Counter(term for turn in core for term in turn.terms) + Counter(topic.weights.keys())
    inside = {turn.id for turn in core}
    used, repeated = set(counts), {term for term, count in counts.items() if count > 1}
    shares = (
        len(turn.terms & (repeated if turn.id in inside else used)) / (len(turn.terms) + 2) for turn in turns
    )
    return [
        0.7 * cosine(centre, turn.vector) + 0.3 * share
        if centre and turn.vector
        else share + _WORDS_BEYOND_CHANCE
        for turn, share in zip(turns, shares, strict=True)
    ]


def _best_end(gains: Sequence[float], outwards: Iterable[int], allowed: Collection[int]) -> int:
    """An aside, or a bare "yes", is passed over if enough on the subject follows it."""
    total, totals = 0.0, {}
    for at in outwards:
        totals[at] = total = total + gains[at]
    return max((at for at in totals if at in allowed), key=totals.__getitem__)


def _weight(exchange: Sequence[Hit], at: int) -> float:
    turn = exchange[at].stored.evidence
    weight = (1 + at / max(1, len(exchange) - 1)) / math.sqrt(_size(exchange[at]) + 50)
    if turn.author != "assistant":
        return 1.2 * weight
    return 0.4 * weight if _is_aside(exchange, at) else weight


def _answers_mere_talk(exchange: Sequence[Hit], at: int) -> bool:
    """Whether a turn is the user's answer to a reply that no tool call led to."""
    authors = [turn.stored.evidence.author for turn in exchange[max(0, at - 2) : at + 1]]
    return authors == ["user", "assistant", "user"] and not _is_aside(exchange, at - 2)


def _is_aside(exchange: Sequence[Hit], at: int) -> bool:
    """Whether tool calls stand between a turn and the next, so that it may only say what was to be done."""
    positions = [turn.stored.evidence.position or 0 for turn in exchange[at : at + 2]]
    return positions[-1] - positions[0] > 1


def _size(turn: Hit) -> int:
    return len(turn.stored.content.encode()) + _LABEL_BYTES
