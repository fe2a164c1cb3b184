"""Whether a sentence makes sense away from the text around it."""

import re

from particles_mcp.domain.wording import (
    is_imperative,
    lacks_subject,
    masked_code,
    opens_with_condition,
    verbose_pattern,
    without_asides,
)

_HERE = r"""(?!\s(?:project|repo|repository|monorepo|codebase|workspace|directory|machine|app|application
    |service|package|crate|library|team|week)\b)"""
_IT = r"its?(?!(?:\sis|['’]s)\s(?:\w+\s){1,2}(?:to|that)\b(?<!ed\sto))"
_POINTS_BACK = verbose_pattern(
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
_POINTS_AWAY = verbose_pattern(
    r"""\bthe\sabove\b|(?<!\bor\s)(?<!\band\s)\b(?:above|below)(?=[.,;]|$|\s(?:to|and|for|is|are)\b)
    |\b(?:similarly|likewise|aforementioned)\b(?!\s(?:to|named)\b)|^\w+\sany\sother\b
    |\bthis\s(?:example|snippet|program)\b
    |^(?:\S+\s){1,3}(?:of\sthem|that\s(?:pattern|approach|way|case))\b
    |^[^,;:—]*\b(?:this|these|those)(?=[.,;]|$)"""
)
# These lean on a sentence just before them, but can do without one.
_ADDS_TO = verbose_pattern(
    r"""^(?:see|note\sthat|additionally|just)\b|^\w+(?:\s\w+)?:\sX|^if(?:\s\S+){1,4}$
    |\b(?:any|the)\sother\b|\s(?:also|already|there(?!\s(?:is|are|was|were)|['’]s))\b
    |\b(?:instead|too|either|as\swell|here)(?=[.,;]|$)"""
)
_PRONOUN = verbose_pattern(
    rf"\b(?:{_IT}|them|they|their|this{_HERE}|these|those|that(?=[.,;]|$)|the\sones?)\b"
)
_ANTECEDENT = re.compile(
    r"\bX\b|\b(?:[Aa]n?|[Tt]he|[Ee]very|[Ee]ach|[Aa]ny|[Yy]our) \w| [A-Z][a-z]|[a-z]{3}s\b"
)
_NEW_CLAUSE = verbose_pattern(
    r"[;:—(]|\s(?:-+|and|but|or|so|as|if|when|unless|until|because|before|after|since|once|while|that|which|to"
    r"|what|whether|where|how|with|without|by|for|in|of)\s"
)
_DEFINITE = verbose_pattern(r"\bthe\s([a-z]{3,}(?:-[a-z]+)*)\b")
_ABOUT_THE_FILE = verbose_pattern(
    r"""\bthis\s(?:file|document|doc|guide|page|section|index|list|table|memory)\b(?!\s+is\sgenerated)
    |^(?:the\s)?(?:following|table\sbelow)\b|^(?:here|below)\s(?:is|are)\b|^last\supdated\b|^table\sof\scontents
    |^(?:thanks|thank\syou|welcome|good\sluck|happy\scoding|lorem\sipsum)\b
    |^follow\s(?:these|the\sfollowing)\s[^:]*$|^[\w\s]{0,30}\b(?:instructions?|guidance|guidelines|entry\s?point)
     (?:\sfile)?\sfor\s(?:ai|coding|agents|claude|this\srepo)"""
)


def leans_on(sentence: str, previous: str = "") -> bool:
    """Whether `sentence` refers to something said before it, in `previous` or earlier."""
    text = masked_code(sentence)
    if _POINTS_BACK.search(text) or _POINTS_AWAY.search(without_asides(text)) or lacks_subject(text):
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
    text = without_asides(masked_code(sentence))
    if opens_with_pointer(sentence) or _POINTS_AWAY.search(text):
        return True
    pronoun = _PRONOUN.search(text)
    if not pronoun or pronoun[0].lower() not in ("it", "them", "they"):
        return False
    # The "it" of an order, as in "Keep it simple", is often nothing in particular.
    return not (_has_antecedent(text, pronoun) or is_imperative(text) or ": " in text[: pronoun.start()])


def opens_with_pointer(sentence: str) -> bool:
    """Whether `sentence` starts with a word such as "It" or "Otherwise", and so cannot be read first."""
    return _POINTS_BACK.match(masked_code(sentence)) is not None


def is_about_the_file(sentence: str) -> bool:
    """Whether `sentence` only presents the document that it is in."""
    return _ABOUT_THE_FILE.search(sentence) is not None


def _has_antecedent(text: str, pronoun: re.Match[str]) -> bool:
    """A pronoun can stand for a noun in its own sentence only from a later clause."""
    before = text[: pronoun.start()]
    later_clause = _NEW_CLAUSE.search(before) or (opens_with_condition(text) and "," in before)
    return bool(later_clause and _ANTECEDENT.search(before))
