"""Whether a sentence makes sense away from the text around it."""

import re

from particles_mcp.domain.wording import (
    is_imperative,
    is_sentence,
    lacks_subject,
    opens_with_condition,
    word_count,
)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_CODE = re.compile(r"`[^`]+`")
_ASIDE = re.compile(r"\([^()]*\)")
_HERE = r"""(?!\s(?:project|repo|repository|monorepo|codebase|workspace|directory|machine|app|application
    |service|package|crate|library|team|week)\b)"""
_IT = r"its?(?!(?:\sis|['’]s)\s(?:\w+\s){1,2}(?:to|that)\b(?<!ed\sto))"
_POINTS_BACK = _words(
    rf"""^(?:\(|\W*(?:
        {_IT}|this{_HERE}|these|that|those|they|their|them|he|she|his|her|such|same
        |(?:both|neither|either)(?!.{{1,60}}\s(?:and|n?or)\s)
        |so|but|and|or|yet|then|thus|hence|therefore|otherwise|instead|however|similarly|likewise|because
        |which|else|conversely|alternatively|even|not|later|afterwards|e\.g|i\.e
        |examples?|exceptions?|fix:|solution:|workaround:|result:|for\s(?:example|instance)|as\sa\sresult
        |in\s(?:particular|other\swords|practice|short|contrast|addition)|if\s(?:so|not|yes|no)
        |the\s(?:same|latter|former|rest|others?|fix|result|reason|rule|goal|point|problem|test:)
        |each\s(?:is|has|one)|all\s\w+ed|use\s(?:for|when|judge?ment)|no\sexceptions|\w+(?:thing|where)\s(?:else|less)|toto|tento|tato|proto|jinak|ale|dies
    )(?![\w-])|これ|それ|この(?!プロジェクト|リポジトリ)|その|ただし|这(?!个项目)|它|否则|因此|但)
    |\b(?:only\sexception|otherwise\W*$)"""
)
# No heading can stand in for what these refer to.
_POINTS_AWAY = _words(
    r"""\bthe\sabove\b|(?<!\bor\s)(?<!\band\s)\b(?:above|below)(?=[.,;]|$|\s(?:to|and|for|is|are)\b)
    |\b(?:similarly|likewise|aforementioned)\b(?!\s(?:to|named)\b)|^\w+\sany\sother\b
    |\bthis\s(?:example|snippet|program)\b
    |^(?:\S+\s){1,3}(?:of\sthem|that\s(?:pattern|approach|way|case))\b
    |^[^,;:—]*\b(?:this|these|those)(?=[.,;]|$)"""
)
# These lean on a sentence just before them, but can do without one.
_ADDS_TO = _words(
    r"""^(?:see|note\sthat|additionally|just)\b|^\w+(?:\s\w+)?:\sX|^if(?:\s\S+){1,4}$
    |\b(?:any|the)\sother\b|\s(?:also|already|there(?!\s(?:is|are|was|were)|['’]s))\b
    |\b(?:instead|too|either|as\swell|here)(?=[.,;]|$)"""
)
_PRONOUN = _words(rf"\b(?:{_IT}|them|they|their|this{_HERE}|these|those|that(?=[.,;]|$)|the\sones?)\b")
_ANTECEDENT = re.compile(
    r"\bX\b|\b(?:[Aa]n?|[Tt]he|[Ee]very|[Ee]ach|[Aa]ny|[Yy]our) \w| [A-Z][a-z]|[a-z]{3}s\b"
)
_NEW_CLAUSE = _words(
    r"[;:—(]|\s(?:-+|and|but|or|so|as|if|when|unless|until|because|before|after|since|once|while|that|which|to"
    r"|what|whether|where|how|with|without|by|for|in|of)\s"
)
_DEFINITE = _words(r"\bthe\s([a-z]{3,}(?:-[a-z]+)*)\b")
_POINTS_AHEAD = _words(
    r"\b(?:following|follows|below|these|like\s(?:this|so)|here|examples?|e\.g|such\sas|this\s(?:order|way))\b"
    r"|\b(?:is|are|be|to|of|in|on|by|for|from|with|via|as|not|includes?|contains?|ha(?:s|ve)|uses?|run|must"
    r"|should|when|if|that|means|ways|things|steps)\W*$"
)
_COUNTS = _words(r"\b(?:two|three|four|five|six|several|multiple|a\sfew)\b")
_ABOUT_THE_FILE = _words(
    r"""\bthis\s(?:file|document|doc|guide|page|section|index|list|table|memory)\b(?!\s+is\sgenerated)
    |^(?:the\s)?(?:following|table\sbelow)\b|^(?:here|below)\s(?:is|are)\b|^last\supdated\b|^table\sof\scontents
    |^(?:thanks|thank\syou|welcome|good\sluck|happy\scoding|lorem\sipsum)\b
    |^follow\s(?:these|the\sfollowing)\s[^:]*$|^[\w\s]{0,30}\b(?:instructions?|guidance|guidelines|entry\s?point)
     (?:\sfile)?\sfor\s(?:ai|coding|agents|claude|this\srepo)"""
)
_NEGATIVE = r"""never|don['’]?ts?|do\snots?|must\snot|should\snot|cannot|avoid|bad|wrong|incorrect|forbidden
    |prohibited|banned|disallowed|anti-?patterns?|non-?goals?|out\sof\sscope|deprecated|obsolete|rejected
    |unsupported|mistakes|not|nikdy|zakázáno|niemals|nunca|jamais"""
_FORBIDS = _words(rf"\b(?:{_NEGATIVE})\b|❌|🚫|✗|⛔|禁止|不要|してはいけない|やらない")
_BOTH_SIDES = _words(r"\bdo['’]?s?\s*(?:and|&|/|vs\.?)\s*do|\b(?:good|always)\b.*\b(?:bad|never)\b")
_ALREADY_NEGATIVE = _words(r"\W*(?:never|don['’]t|do\snot|no|avoid)\b")
_MOOD = _words(
    r"^\W*(?:always|must|do|good|correct|prefer(?:red)?|allowed|optional|ask\sfirst|todo|to\sdo)\W*$"
    r"|\b(?:must|should|may|can|always|to|if|when|unless)\W*$"
    r"|\bconsidered\b(?!\s[a-z])|checklist|^legacy\b"
)
_STEP = _words(r"\W*(?:step\s\d|step.by.step|steps\b)")
_PLANS = _words(
    r"""\b(?:ideas|planned|future|backlog|roadmap|proposed|proposals?|wish\s?list|to-?dos?|open\squestions
        |next\ssteps|someday|nice.to.haves?|parking\slot|under\sconsideration|not\syet\s\w+ed)
    (?:\s(?:work|features?|improvements|enhancements|plans|changes|items|list))?\s*(?:[(:/&—]|$)
    |^(?:\w+\s)?(?:ideas|plans|proposals)\s(?:for|to)\s|^(?:maybe\s|for\s)?later$|\sfor\slater$
    |^(?:possible|potential)\s(?:improvements|features|enhancements|changes)"""
)
_GONE = r"""old|legacy|deprecated|obsolete|outdated|former(?:ly)?|previous(?:ly)?|superseded|retired|archived?
    |historical|rejected|abandoned|discarded"""
_PAST = _words(
    # Legacy code is still worked on, under the rules that its section gives.
    rf"""^\W*(?!legacy\s.*\b(?:code|codebase|service|app|project)\b)(?:the\s|our\s)?(?:{_GONE})
        (?:\s[\w/&.-]+){{0,3}}\s*(?:[(:,—–]|-\s|$)
    |(?:[(\[]|[:—–-]\s)(?:{_GONE}|removed|struck\sout|(?:before|until|pre)[\s-]v?\d[\d.-]*)[)\]]?$
    |\bno\slonger\s(?:used|in\suse|true|valid|applies|supported)\W*$|^(?:before|until|pre)[\s-]\d{{4}}
    |^alternatives$|\b(?:alternatives|options|approaches)\s(?:we\s)?(?:considered|rejected|tried)
    |^considered\s|^(?:what|things)\s(?:we\stried|(?:that\s)?did(?:n['’]t|\snot)\swork)"""
)
_BAD_EXAMPLES = _words(
    r"""^\W*(?:common\s)?(?:bad|wrong|incorrect|anti-?patterns?|mistakes|non-?goals|out\sof\sscope)
    (?:\s(?:examples?|practices?|patterns?|way|usage|habits))?\W*(?:\(.*)?$"""
)
_HANDS_OFF = _words(r"(?:never|don['’]t|do\snot)\s(?:use|edit|modify|touch|extend|import|call)\b")


def leans_on(sentence: str, previous: str = "") -> bool:
    """Whether `sentence` refers to something said before it, in `previous` or earlier."""
    text = _CODE.sub("X", sentence)
    if _POINTS_BACK.search(text) or _POINTS_AWAY.search(_ASIDE.sub("", text)) or lacks_subject(text):
        return True
    if previous and _ADDS_TO.search(text):
        return True
    pronoun = _PRONOUN.search(text)
    if pronoun and (pronoun[0].lower() in ("this", "these", "those") or not _has_antecedent(text, pronoun)):
        return True
    # "The fixture" after "a fixture" is that one. After "the fixture" it needs no introduction.
    earlier = previous.lower()
    return any(
        noun in earlier and f"the {noun}" not in earlier for noun in map(str.lower, _DEFINITE.findall(text))
    )


def needs_earlier_text(sentence: str) -> bool:
    """Whether `sentence` refers to something so particular that a heading in front would not explain it."""
    text = _ASIDE.sub("", _CODE.sub("X", sentence))
    if opens_with_pointer(sentence) or _POINTS_AWAY.search(text):
        return True
    pronoun = _PRONOUN.search(text)
    if not pronoun or pronoun[0].lower() not in ("it", "them", "they"):
        return False
    # The "it" of an order, as in "Keep it simple", is often nothing in particular.
    return not (_has_antecedent(text, pronoun) or is_imperative(text) or ": " in text[: pronoun.start()])


def opens_with_pointer(sentence: str) -> bool:
    """Whether `sentence` starts with a word such as "It" or "Otherwise", and so cannot be read first."""
    pointer = _POINTS_BACK.match(_CODE.sub("X", sentence))
    return pointer is not None


def is_complete_lead_in(lead: str) -> bool:
    """Whether the line that introduces a list or some code says something without them."""
    dangling = opens_with_condition(lead) and "," not in lead
    announces = _POINTS_AHEAD.search(lead) or (_COUNTS.search(lead) and not is_imperative(lead))
    return word_count(lead) > 4 and is_sentence(lead) and not dangling and not announces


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


def is_about_the_file(sentence: str) -> bool:
    """Whether `sentence` only presents the document that it is in."""
    return _ABOUT_THE_FILE.search(sentence) is not None


def forbids_what_follows(sentence: str) -> bool:
    """Whether `sentence` is a lead-in such as "These are not allowed.", with or without its colon."""
    return any(
        _FORBIDS.search(part) and re.search(r"(?i)\b(?:these|following|below)\b", part)
        for part in sentence.split(". ")
    )


def governs(lead: str, item: str) -> bool:
    """Whether `item` would say something else without the `lead` above it: "Never", "Before a release"."""
    lead = _CODE.sub("X", lead)
    if is_set_aside(lead.rstrip(":")):
        return True
    if _FORBIDS.search(lead) and not _BOTH_SIDES.search(lead):
        # "Never commit secrets" is a rule of its own, and what is listed under it is not forbidden.
        whole = is_imperative(lead) and word_count(lead) > 2 and _ALREADY_NEGATIVE.match(lead)
        if not whole or _POINTS_AHEAD.search(lead):
            return opens_with_condition(lead) or not _ALREADY_NEGATIVE.match(item)
    return opens_with_condition(lead) or _MOOD.search(lead) is not None


def _has_antecedent(text: str, pronoun: re.Match[str]) -> bool:
    """A pronoun can stand for a noun in its own sentence only from a later clause."""
    before = text[: pronoun.start()]
    later_clause = _NEW_CLAUSE.search(before) or (opens_with_condition(text) and "," in before)
    return bool(later_clause and _ANTECEDENT.search(before))
