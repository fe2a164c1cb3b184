"""What a heading or a lead-in does to the text under it."""

import re

from particles_mcp.domain.wording import (
    is_imperative,
    is_sentence,
    masked_code,
    opens_with_condition,
    verbose_pattern,
    word_count,
)

_POINTS_AHEAD = verbose_pattern(
    r"\b(?:following|follows|below|these|like\s(?:this|so)|here|examples?|e\.g|such\sas|this\s(?:order|way))\b"
    r"|\b(?:is|are|be|to|of|in|on|by|for|from|with|via|as|not|includes?|contains?|ha(?:s|ve)|uses?|run|must"
    r"|should|when|if|that|means|ways|things|steps)\W*$"
)
_COUNTS = verbose_pattern(r"\b(?:two|three|four|five|six|several|multiple|a\sfew)\b")
_NEGATIVE = r"""never|don['’]?ts?|do\snots?|must\snot|should\snot|cannot|avoid|bad|wrong|incorrect|forbidden
    |prohibited|banned|disallowed|anti-?patterns?|non-?goals?|out\sof\sscope|deprecated|obsolete|rejected
    |unsupported|mistakes|not|nikdy|zakázáno|niemals|nunca|jamais"""
_FORBIDS = verbose_pattern(rf"\b(?:{_NEGATIVE})\b|❌|🚫|✗|⛔|禁止|不要|してはいけない|やらない")
_BOTH_SIDES = verbose_pattern(r"\bdo['’]?s?\s*(?:and|&|/|vs\.?)\s*do|\b(?:good|always)\b.*\b(?:bad|never)\b")
_ALREADY_NEGATIVE = verbose_pattern(r"\W*(?:never|don['’]t|do\snot|no|avoid)\b")
_MOOD = verbose_pattern(
    r"^\W*(?:always|must|do|good|correct|prefer(?:red)?|allowed|optional|ask\sfirst|todo|to\sdo)\W*$"
    r"|\b(?:must|should|may|can|always|to|if|when|unless)\W*$"
    r"|\bconsidered\b(?!\s[a-z])|checklist|^legacy\b"
)
_STEP = verbose_pattern(r"\W*(?:step\s\d|step.by.step|steps\b)")
_PLANS = verbose_pattern(
    r"""\b(?:ideas|planned|future|backlog|roadmap|proposed|proposals?|wish\s?list|to-?dos?|open\squestions
        |next\ssteps|someday|nice.to.haves?|parking\slot|under\sconsideration|not\syet\s\w+ed)
    (?:\s(?:work|features?|improvements|enhancements|plans|changes|items|list))?\s*(?:[(:/&—]|$)
    |^(?:\w+\s)?(?:ideas|plans|proposals)\s(?:for|to)\s|^(?:maybe\s|for\s)?later$|\sfor\slater$
    |^(?:possible|potential)\s(?:improvements|features|enhancements|changes)"""
)
_GONE = r"""old|legacy|deprecated|obsolete|outdated|former(?:ly)?|previous(?:ly)?|superseded|retired|archived?
    |historical|rejected|abandoned|discarded"""
_PAST = verbose_pattern(
    # Legacy code is still worked on, under the rules that its section gives.
    rf"""^\W*(?!legacy\s.*\b(?:code|codebase|service|app|project)\b)(?:the\s|our\s)?(?:{_GONE})
        (?:\s[\w/&.-]+){{0,3}}\s*(?:[(:,—–]|-\s|$)
    |(?:[(\[]|[:—–-]\s)(?:{_GONE}|removed|struck\sout|(?:before|until|pre)[\s-]v?\d[\d.-]*)[)\]]?$
    |\bno\slonger\s(?:used|in\suse|true|valid|applies|supported)\W*$|^(?:before|until|pre)[\s-]\d{{4}}
    |^alternatives$|\b(?:alternatives|options|approaches)\s(?:we\s)?(?:considered|rejected|tried)
    |^considered\s|^(?:what|things)\s(?:we\stried|(?:that\s)?did(?:n['’]t|\snot)\swork)"""
)
_BAD_EXAMPLES = verbose_pattern(
    r"""^\W*(?:common\s)?(?:bad|wrong|incorrect|anti-?patterns?|mistakes|non-?goals|out\sof\sscope)
    (?:\s(?:examples?|practices?|patterns?|way|usage|habits))?\W*(?:\(.*)?$"""
)
_HANDS_OFF = verbose_pattern(r"(?:never|don['’]t|do\snot)\s(?:use|edit|modify|touch|extend|import|call)\b")


def governs(lead: str, item: str) -> bool:
    """Whether `item` would say something else without the `lead` above it: "Never", "Before a release"."""
    lead = masked_code(lead)
    if is_set_aside(lead.rstrip(":")):
        return True
    if _FORBIDS.search(lead) and not _BOTH_SIDES.search(lead):
        # "Never commit secrets" is a rule of its own, and what is listed under it is not forbidden.
        whole = is_imperative(lead) and word_count(lead) > 2 and _ALREADY_NEGATIVE.match(lead)
        if not whole or _POINTS_AHEAD.search(lead):
            return opens_with_condition(lead) or not _ALREADY_NEGATIVE.match(item)
    return opens_with_condition(lead) or _MOOD.search(lead) is not None


def is_complete_lead_in(lead: str) -> bool:
    """Whether the line that introduces a list or some code says something without them."""
    dangling = opens_with_condition(lead) and "," not in lead
    announces = _POINTS_AHEAD.search(lead) or (_COUNTS.search(lead) and not is_imperative(lead))
    return word_count(lead) > 4 and is_sentence(lead) and not dangling and not announces


def forbids_what_follows(sentence: str) -> bool:
    """Whether `sentence` is a lead-in such as "These are not allowed.", with or without its colon."""
    return any(
        _FORBIDS.search(part) and re.search(r"(?i)\b(?:these|following|below)\b", part)
        for part in sentence.split(". ")
    )


def is_about_plans(title: str) -> bool:
    """Whether what stands under `title` is only intended, and so neither true nor required yet."""
    return _PLANS.search(title) is not None and word_count(title) < 7 and not is_imperative(title)


def is_set_aside(title: str) -> bool:
    """Whether what stands under `title` is only planned, or was given up, and so does not hold now."""
    return is_about_plans(title) or (word_count(title) < 9 and _PAST.search(title) is not None)


def cancels(title: str, item: str) -> bool:
    """Whether `item`, under `title`, is not to be followed. A warning against the old or the bad still is."""
    if _BAD_EXAMPLES.match(title):
        return not _ALREADY_NEGATIVE.match(item)
    warns = _HANDS_OFF.match(item) and title.lower().startswith(("legacy", "deprecated"))
    return is_set_aside(title) and not warns


def is_step(heading: str) -> bool:
    """Whether what stands under `heading` is to be done in one procedure, and not at all times."""
    return _STEP.match(heading) is not None
