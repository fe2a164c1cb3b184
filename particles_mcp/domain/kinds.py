"""A guess at what kind of belief a statement is, for when nobody says."""

import re

from particles_mcp.domain.vocabulary import Kind
from particles_mcp.domain.wording import is_imperative


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# The reason for a statement, and the code that it quotes, say nothing of its own kind.
_REASON = _words(r"\b(?:why|reason|rationale|how to apply)[:.] |\bbecause\b")
_CODE = re.compile(r"`[^`]+`")
_DECISION = _words(
    r"\b(?:we|I|team|user)(?:'ve| have| has)? (?:\w+ly )?(?:decided|chose|chosen|switched|agreed|opted"
    r"|settled|picked|adopted|migrated|moved|went with|dropped|rejected)\b"
    r"|^(?:decided|chose|switched|decision)\b|\b(?:was|were) (?:chosen|decided|adopted|rejected)\b"
    r"|\brozhodli\b|决定|に決め|を採用"
)
_PREFERENCE = _words(
    r"\b(?:I|user|he|she) (?:\w+ly )?(?:prefer|like|dislike|hate|love|want|favou?r)s?\b|^(?:\w+ )?prefers\b"
)
_EVENT = _words(
    r"\b(?:awaits|awaiting|(?:is|are) (?:still |currently )?(?:waiting (?:for|on)|blocked on|in review"
    r"|pending|in progress|underway|on hold)|currently (?:working|shipping|failing|broken|down|blocked)"
    r"|(?:PR|MR|pull request|issue|ticket) #?\d+ (?:is|was|needs|has|merged)|merged in (?:PR )?#\d+"
    r"|this (?:week|sprint|morning)|yesterday|tomorrow)\b"
)
_TASK = _words(r"(?:to ?do|done|wip|in progress|next steps?):")
_REFERENCE = _words(
    r"(?:^|: )(?:see|refer to)\b|\b(?:documented|described|explained) (?:in|at|on|under)\b"
    r"|\b(?:docs|documentation|runbook|dashboard|spec|guide|wiki|reference)s? (?:for [^.]{1,60} )?"
    r"(?:is|are|lives?|can be found) (?:in|at|on|under)\b|^for [^.]{1,80}, see\b"
    r"|\btracked in (?:linear|jira)\b"
)
_LESSON = _words(r"\b(?:the fix (?:is|was)|fixed by|root cause|turned out)\b|^(?:gotcha|lesson|workaround)\b")
_RULE = _words(
    r"\b(?:always|never|must|mustn't|should|shouldn't|shall|do not|don't|forbidden|prohibited|not allowed"
    r"|mandatory|ha(?:s|ve) to|nikdy|vždy|musí|nesmí|(?:ne)?používej(?:te)?|niemals|immer|nunca|siempre"
    r"|jamais|toujours)\b|^no \w|必须|不要|禁止|务必|必ず|ください|ないこと|すること"
)


def kind_of(content: str) -> Kind:
    """The kind that the wording of `content` suggests: `fact` when nothing else does."""
    text = _REASON.split(_CODE.sub("X", content[:600]).replace("’", "'"), maxsplit=1)[0].strip()
    if _TASK.match(text):
        return "event"
    if _DECISION.search(text):
        return "decision"
    if _PREFERENCE.search(text):
        return "preference"
    # Events fade in days and rules never do, so a rule that mentions a passing state is still a rule.
    if _RULE.search(text):
        return "rule"
    if _LESSON.search(text):
        return "lesson"
    if _REFERENCE.search(text):
        return "reference"
    if is_imperative(text):
        return "rule"
    return "event" if _EVENT.search(text) else "fact"
