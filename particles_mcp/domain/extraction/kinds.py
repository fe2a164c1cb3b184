"""A guess at what kind of belief a statement is, for when nobody says.

A wrong `rule` costs the most, since rules are shown in every session and never fade.
"""

import re
from collections.abc import Sequence

from particles_mcp.domain.core.vocabulary import Kind
from particles_mcp.domain.text.patterns import lazy_pattern
from particles_mcp.domain.text.sentences import plain_spaces
from particles_mcp.domain.text.wording import (
    cancels,
    governs,
    is_imperative,
    is_sentence,
    is_step,
    masked_code,
    opens_with_condition,
    split_entry,
    without_asides,
)

# The reason for a statement, and the code that it quotes, say nothing of its own kind.
_REASON = lazy_pattern(r"\b(?:why|reason|rationale|how to apply)[:.] |\bbecause\b", re.IGNORECASE)
_ADVICE = lazy_pattern(r"(?:use|prefer|avoid|keep|ensure|make sure)\b", re.IGNORECASE)
_PLAIN_ORDER = lazy_pattern(r"\. (?:Always|Never|Do not|Don't) ", re.IGNORECASE)
_COMMAND = lazy_pattern(r"[^.]{1,120}: `[\w./]+ [^`(]+`(?:, then `[^`]+`)*\.?")

# The rest are searched in lower case, and open with a space where they can: a search skips ahead to a
# literal, which is several times faster than trying a word boundary at every character.
_TASK = lazy_pattern(r"(?:[^:.]{1,60}:){0,3} (?:to ?do|done|wip|in progress|next steps?):")
_REMEDY = lazy_pattern(r"(?:^|[:;.—]) (?:symptom|(?:likely |root )?cause|solution|workaround|(?<!^ )fix): ")
_DECISION = lazy_pattern(
    r" (?:(?:we|i|team|user)(?:'ve| have| has)? (?:\w+ly )?(?:decided|chosen?|switched|agreed"
    r"|settled|picked|adopted|migrated|moved|went with|dropped|rejected)"
    r"|(?<=^ )(?:decided|chose|switched|decision)|(?:was|were) (?:chosen|decided|adopted|rejected))\b"
)
_PREFERENCE = lazy_pattern(
    r" (?:(?:i|user|he|she) (?:\w+ly )?(?:prefer|like|dislike|hate|love|want|favou?r)s?"
    r"|(?<=^ )(?:\w+ )?prefers)\b"
)
_RULE = lazy_pattern(
    # "Never logs", "that don't" and "no cache is" describe, where "never log" and "don't" order.
    r" (?:(?:always|never)(?<! is always)(?<! is never)(?<! are never)"
    r"(?! (?:[a-z]+(?:[^\Wsui]s|[^\Web]ed)|has|is)\b)"
    r"|(?<!that )(?<!which )(?<!they )(?<![^si]s )(?:do not|don't)"
    r"|(?<=^ )no(?= \w)(?![^.;:—]*(?: is | are |→| required| needed))"
    r"|must|mustn't|(?<!that )(?<!which )should|shouldn't"
    r"|shall|ha(?:s|ve) to|forbidden|prohibited|not allowed|mandatory"
    r"|avoid(?=:)|nikdy|vždy|musí|nesmí|(?:ne)?používej(?:te)?|niemals|immer|nunca|siempre|jamais|toujours)\b"
)
_REQUIREMENT = lazy_pattern(
    r"(?:[^:.]{1,60}:){0,3} (?:(?:every|each|all) (?:[\w/-]+ ){1,4}(?<! that )(?<! which )"
    r"(?:needs?|requires?|(?<! x )gets?(?! (?!reviewed|tested)\w+ed\b)) "
    r"|(?!no )(?:[a-z-]+ ){1,5}(?<! not )required"
    r"(?: (?:for|on|in) (?:all|every|each|any|new|public)\b| before (?:merg|commit|push)"
    r"|(?<=[^i]s required)\W*$))"
)
_THIS_NOT_THAT = lazy_pattern(r"(?: [a-z-]+){1,2}, not(?: [a-z-]+){1,2}[.!]?")
_CJK_DECISION = lazy_pattern(r"决定|に決め|を採用")
_CJK_RULE = lazy_pattern(
    r"必须|不要|禁止|务必|必ず|ください|ないこと|すること"
    r"|반드시|(?:금지|마세요|마십시오|[할말] 것|야 (?:한다|합니다|함))(?:\W|$)"
)
_LESSON = lazy_pattern(
    r" (?:the fix (?:is|was)|fixed by|root cause|turned out|(?<=^ )(?:gotcha|lesson|workaround))\b"
)
_SEE = lazy_pattern(r"(?:[^.;—]{1,80}:| for [^.]{1,80},)? (?:see|refer to)\b")
_POINTER = lazy_pattern(r"[.;,—] \(?(?:also )?(?:see|refer to) [^.;]*(?:\.\S[^.;]*)*\.?$", re.IGNORECASE)
_REFERENCE = lazy_pattern(
    r" (?:(?:documented|described) (?:in|at)|tracked in (?:linear|jira)"
    r"|(?:docs|documentation|runbook|dashboard|spec|guide)s? (?:for [^.]{1,60} )?"
    r"(?:is|are|lives?) (?:in|at|on|under))\b"
)
_EVENT = lazy_pattern(
    r" (?:awaits|awaiting|(?:is|are) (?:still |currently )?(?:waiting (?:for|on)|blocked on|in review"
    r"|pending|in progress|underway|on hold|being \w+)|currently (?:\w+ing|broken|down|blocked)"
    r"|(?:pr|issue|ticket) #?\d+ (?:is|was|needs|has|merged)"
    r"|this (?:week|sprint|morning)|yesterday|tomorrow|right now)\b"
)
_EACH_TIME = lazy_pattern(r" (?:always|never|wh\w+|if|unless|that|any|each|every) ")

_TROUBLE_HEADING = lazy_pattern(
    r"troubleshoot|gotcha|lessons|learnings|\b(?:common|known) (?:issues|problems|errors|bugs)"
)
_TASTE_HEADING = lazy_pattern(r"^\W*(?:(?:user|my|personal|\w+'s) )?preferences\W*$")
_CATALOGUE_HEADING = lazy_pattern(
    r"\b(?:features|capabilities|overview|key files|(?:project|directory) (?:structure|layout))\b"
)


def kind_of(content: str) -> Kind:
    """Return the kind that the wording of `content` suggests, or `fact` when it suggests none."""
    text = _own_words(content)
    lower = _searchable(text)
    if _TASK.match(lower):
        return "event"
    if ": " in lower and _REMEDY.search(lower):
        return "lesson"
    if _DECISION.search(lower) or _CJK_DECISION.search(lower):
        return "decision"
    if _PREFERENCE.search(lower):
        return "preference"
    if is_passing(content):
        return "event"
    if _demands(lower):
        return "rule"
    if _LESSON.search(lower):
        return "lesson"
    if _SEE.match(lower) or _REFERENCE.search(lower.partition(". ")[0].partition(";")[0]):
        return "reference"
    if _gives_an_order(text):
        return "playbook" if _COMMAND.fullmatch(content) and not _is_advice(text) else "rule"
    if _THIS_NOT_THAT.fullmatch(lower) and not is_sentence(text.rstrip(".!")):
        return "preference"
    return "event" if _EVENT.search(lower) else "fact"


def kind_under(headings: Sequence[str], content: str) -> Kind:
    """Return the kind of a statement that stands under `headings`, outermost first, and may repeat them."""
    for heading in headings:
        # "Build the image" as a heading does not make orders of the facts under it.
        label, colon, rest = content.partition(": ")
        # Nor does "Generated (do not edit)", unless a file is named.
        order = label if "`" in rest else without_asides(label)
        if colon and heading.endswith(label) and not (governs(order, "") or _demands(_searchable(order))):
            content = rest
    kind = kind_of(content)
    nearest = headings[-1].lower() if headings else ""
    if kind == "event" and is_checklist(f"{nearest} {content.partition(':')[0]}"):
        return "rule"
    if kind not in ("fact", "rule"):
        return kind
    if is_cancelled(headings, content):
        return "fact"
    text = _own_words(content)
    # "No syntax beyond primitives" under "Overview" says what there is, and forbids nothing.
    is_described = _CATALOGUE_HEADING.search(nearest)
    if _demands(_searchable(text.removeprefix("No ") if is_described else text)):
        return kind
    if _TASTE_HEADING.search(nearest):
        return "preference"
    if any(_TROUBLE_HEADING.search(heading.lower()) for heading in headings[-2:]):
        return "lesson"
    if kind == "rule" and any(map(is_step, headings)):
        return "playbook"
    return "fact" if is_described and not _is_advice(text) else kind


def is_passing(content: str) -> bool:
    """Whether `content` is an order given for a state that will pass: "Do not merge, a release is being cut".

    One that says "never", or "while" that state lasts, holds each time.
    """
    lower = _searchable(masked_code(content[:600]).partition("How to apply:")[0])
    return bool(_EVENT.search(lower)) and not _EACH_TIME.search(lower) and is_imperative(_own_words(content))


def is_standing(content: str) -> bool:
    """Whether `content` is worded to hold at all times, as a bare imperative may not be."""
    text = _own_words(content)
    return _demands(_searchable(text)) or _ADVICE.match(text.rpartition(": ")[2]) is not None


def outlasts_its_place(content: str) -> bool:
    """Whether `content` is worth believing out of a journal or a long procedure."""
    return (
        sets_out_to_order(content) or kind_of(_opening(content)) == "decision" or kind_of(content) == "lesson"
    )


def sets_out_to_order(content: str) -> bool:
    """Whether `content` opens with a standing order or goes on to a plain one. An aside does not count."""
    # "The path should be relative" is what a review found.
    opening = _opening(content).replace(" should be ", " is ")
    return is_standing(opening) or _PLAIN_ORDER.search(_own_words(content)) is not None


def is_cancelled(headings: Sequence[str], content: str) -> bool:
    """Whether a heading or a label marks `content` as a plan, a thing of the past or a bad example."""
    *labels, item = content.partition(". ")[0].split(": ", 3)
    return any(cancels(title, item) for title in (*headings, *labels))


def is_checklist(title: str) -> bool:
    return "checklist" in title.lower() or "definition of done" in title.lower()


def _opening(content: str) -> str:
    return without_asides(_own_words(content)).partition(". ")[0]


def _own_words(content: str) -> str:
    text = masked_code(plain_spaces(content[:600])).replace("’", "'")
    return _REASON.split(text, maxsplit=1)[0].strip()


def _searchable(text: str) -> str:
    return f" {text.lower()}".replace("(", " ").replace("*", "").replace("\n", " ")


def _demands(lower: str) -> bool:
    return bool(_RULE.search(lower) or _REQUIREMENT.match(lower) or _CJK_RULE.search(lower))


def _gives_an_order(text: str) -> bool:
    """Whether it is an order. "export — write a CSV file" only describes, and a last "See ..." cites."""
    text = _POINTER.sub(".", text)
    entry = split_entry(text)
    return _is_advice(entry[1]) if entry else is_imperative(text)


def _is_advice(text: str) -> bool:
    return _ADVICE.match(text) is not None or (opens_with_condition(text) and is_imperative(text))
