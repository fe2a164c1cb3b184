"""What the wording of a text shows about it. The word lists are English; other languages pass on shape."""

import re

from particles_mcp.domain.core.vocabulary import word_set
from particles_mcp.domain.text.patterns import lazy_pattern, verbose_pattern
from particles_mcp.domain.text.sentences import NEGATIVE

_IMPERATIVES = word_set("""
    accept add adjust aim allow always annotate answer apply ask assert assume avoid await be branch bring
    build bump cache call capture catch change check choose clean clear clone close commit compare compile
    configure confirm conform consider consult convert copy cover create declare default defer define
    delegate delete deploy describe disable do document don't drop edit emit enable encode enforce ensure
    escalate execute exclude explain export expose extend extract fail favor favour fetch file filter find
    finish fix flag focus follow format generate get give group guard handle identify ignore implement
    import include indent inject inspect install investigate invoke keep launch leave let limit lint list
    load lock log look maintain make mark match measure mention merge migrate minimise minimize mock modify
    move name never omit open parse pass perform pick pin place please prefer prefix preserve prevent print
    provide publish pull push put raise read rebase rebuild record refactor refer regenerate register reject
    release rely remember remove rename replace reply report require rerun reset resolve respect respond
    restart return reuse review rewrite rotate run save scan search see select send separate serve set ship
    show sign skip sort specify split squash start stay stick stop store submit suggest switch sync tag take
    tell test think throw track treat trust try update upgrade upload use validate verify wait watch work
    wrap write
""")
_BASE_FORMS = _IMPERATIVES | word_set("""
    become belong block break come connect contain depend exist expect expire go happen hold know lack like
    listen live manage map mean need own point produce reach say sit support talk target trigger want
""")
_AUXILIARY = lazy_pattern(
    r"\b(?:is|are|was|were|has|have|had|does|do|did|must|should|shall|can|cannot|could|may|might|will|would"
    r"|\w+n['’]t|never|always)\b|^(?:I|we|you|they)\b",
    re.IGNORECASE,
)
_CODE = lazy_pattern(r"`[^`]+`")
_ASIDE = lazy_pattern(r"\([^()]*\)")
_WORD = lazy_pattern(r"\w[\w'’/.+#-]*")
# Chinese, Japanese and Thai put no spaces between words, which average about two characters.
_UNSPACED = lazy_pattern(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}")
_CLAUSE_START = lazy_pattern(
    r"(?:^|[,:;—] |[.!] )\W{0,4}(?:(?:only|then|also|just|first|[a-z]+ly) )?([a-z']+)(?= (\S+))",
    re.IGNORECASE,
)
_JOINS = "if|when|unless|until|because|before|after|since|once|while|that|which|what|whether|where"
_CONDITION = lazy_pattern(
    r"\W*(?:when|whenever|if|unless|before|after|while|during|once|for|in|on|to|(?:any|every) time)"
    r"(?![\w-])",
    re.IGNORECASE,
)
_NOT_A_VERB = lazy_pattern(
    rf"\w{{1,3}}|\w+(?:[^s]s|ed|ing|ly|ever|side|though)|{_JOINS}|with\w*|from|both|only|then|under|over"
    r"|(?:un)?like|today|here|also|even|just|such|through|about|above|below|between|despite|note|otherwise"
)
_LABEL = lazy_pattern(
    r"[A-Z]\w+(?:(?: (?:&|and|[A-Z][\w-]*)){1,4}| [a-z]+(?= \(.*\):))(?: \([^()]*\))?(?::| -| —|$)"
)
_NOUN_AS_SUBJECT = lazy_pattern(
    r"(?:test|build|release|log|cache|lock|commit|branch|import) [a-z]+s "
    rf"(?:(?!(?:{_JOINS}|so|as) )[\w-]+ ){{1,8}}are ",
    re.IGNORECASE,
)
_INFLECTED = lazy_pattern(r"[a-z]+(?:[^\Wsuai]s|[^\Web]ed)\W*")
DASH = lazy_pattern(r" (?:[—–]|--?) ")
_AFTER_A_SUBJECT = word_set("is are was were has can may will goes lives uses takes")
_BEFORE_A_NOUN = lazy_pattern(r"(?:an?|the|of|for|and|or|with|in|to|on|all|no|via|from|by|\d+)")


def masked_code(text: str) -> str:
    """`text` with an X for each code span, so that code reads as one name and never as grammar."""
    return _CODE.sub("X", text)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


def word_count(text: str) -> int:
    """Roughly how many words `text` has. A code span counts as one."""
    return len(_WORD.findall(_UNSPACED.sub(" x ", masked_code(text))))


def is_foreign(text: str) -> bool:
    """Whether `text` has letters that English lacks, so that its wording tells us nothing."""
    return not text.isascii() and any(char.isalpha() and not char.isascii() for char in masked_code(text))


def opens_with_condition(text: str) -> bool:
    """Whether `text` starts by saying when or where something holds."""
    return _CONDITION.match(text) is not None


def is_imperative(text: str) -> bool:
    """Whether `text` gives an order, perhaps after a condition or a label."""
    text = masked_code(text).replace("’", "'")
    for clause in _CLAUSE_START.finditer(text):
        # After a comma, a verb-like word is more often the next noun of a list.
        if clause[0].startswith(",") and not opens_with_condition(text):
            continue
        verb = clause[1].lower()
        if verb in _IMPERATIVES and not _opens_with_noun(text[clause.start(1) :]):
            return True
        # Few words but a verb can open a sentence just before an article.
        if not clause.start() and clause[2] in ("the", "a", "an", "your") and not _NOT_A_VERB.fullmatch(verb):
            return True
    return False


def is_sentence(text: str) -> bool:
    """Whether `text` asserts or orders something, as a name, a title or a noun phrase does not."""
    count = word_count(text)
    if count < 2:
        return False
    bare = without_asides(masked_code(text)).strip()
    if is_imperative(bare) or bare.startswith("No ") or (count > 2 and _AUXILIARY.search(bare)):
        return True
    if is_foreign(bare):
        return count > 2 or bare.endswith((".", "!", "。"))
    words = _WORD.findall(bare.lower())
    return count > 2 and (bare.endswith((".", "!")) or _has_verb(words))


def split_entry(text: str) -> tuple[str, str] | None:
    """The name and description of a catalogue entry, such as "export — writes a CSV file"."""
    head, *description = DASH.split(text, maxsplit=1)
    name = head.rpartition(": ")[2]
    count = word_count(without_asides(name)) if description else 0
    if not 0 < count < 6 or ". " in head or _AUXILIARY.search(name) or is_imperative(without_asides(head)):
        return None
    return name, description[0]


def lacks_subject(text: str) -> bool:
    """Whether `text` opens with a verb whose subject was named before: "Works offline", "Used by the CLI"."""
    first, second, *_ = [*text.lower().split(maxsplit=2), "", ""]
    if first in ("must", "can", "cannot", "should", "will", "is", "has", "does", "doesn't"):
        return True
    participle = first.endswith("ed") and second in ("by", "with", "via", "in", "from", "for", "as")
    inflected = (participle or bool(_stems(first) & _BASE_FORMS)) and not _AUXILIARY.search(text[:60])
    return inflected and second not in _BASE_FORMS and not _has_verb(_WORD.findall(text.lower())[:5])


def _stems(word: str) -> set[str]:
    return {word.removesuffix(ending) for ending in ("s", "es", "d", "ed")} - {word}


def _opens_with_noun(text: str) -> bool:
    """Whether a word that can be a verb opens `text` as a noun, as in "Build output goes to dist"."""
    first, *rest = text.lower().split(maxsplit=4)[:4]
    if first in ("always", "never"):
        return bool(rest) and _INFLECTED.fullmatch(rest[0]) is not None  # "Never logs" describes.
    if first in ("do", "don't", "use", "prefer", "avoid", "keep", "ensure", "please"):
        return False
    if _LABEL.match(text) or rest[:1] == ["→"] or _NOUN_AS_SUBJECT.match(text):
        return True
    for word in rest:
        if _BEFORE_A_NOUN.fullmatch(word) or word in ("that", "what", "if", "when", "it", "x"):
            return word == "of" == rest[0]
        if word in _AFTER_A_SUBJECT or word.endswith(":"):
            return True
    return False


def _has_verb(words: list[str]) -> bool:
    if len(words) > 3 and words[0] in ("the", "our", "every", "all", "each", "no"):
        return True
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if _BEFORE_A_NOUN.fullmatch(before) or after in ("and", "or", "of", "for"):
            continue
        if _stems(word) & _BASE_FORMS or (word in _BASE_FORMS and before.endswith("s")):
            return True
    return False


_POINTS_AHEAD = verbose_pattern(
    r"\b(?:following|follows|below|these|like\s(?:this|so)|here|examples?|e\.g|such\sas)\b"
    r"|\b(?:is|are|be|to|of|in|on|by|for|from|with|via|as|not|includes?|contains?|ha(?:s|ve)|uses?|run|must"
    r"|should|when|if|that|steps)\W*$"
)
_FORBIDS = verbose_pattern(rf"\b(?:{NEGATIVE})\b|[❌🚫✗⛔]|禁止|不要|してはいけない|やらない")
_BOTH_SIDES = verbose_pattern(r"\bdo['’]?s?\s*(?:and|&|/|vs\.?)\s*do|\b(?:good|always)\b.*\b(?:bad|never)\b")
_ALREADY_NEGATIVE = verbose_pattern(r"\W*(?:never|don['’]t|do\snot|no|avoid)\b")
_MOOD = verbose_pattern(
    r"^\W*(?:always|must|do|good|correct|prefer(?:red)?|allowed|optional|ask\sfirst|todo|to\sdo)\W*$"
    r"|\b(?:must|should|may|can|always|to|if|when|unless)\W*$"
    r"|\bconsidered\b(?!\s[a-z])|checklist|^legacy\b|\d{4}-\d\d-\d\d"
)
_STEP = verbose_pattern(r"\W*(?:step\s\d|step.by.step|steps\b)")
_PLANS = verbose_pattern(
    r"""\b(?:ideas|planned|future|backlog|roadmap|proposed|proposals?|wish\s?list|to-?dos?|open\squestions
        |next\ssteps|nice.to.haves?|not\syet\s\w+ed|(?:possible|potential)(?=\s\w+ments))
    (?:\s(?:work|features?|\w+ments|plans|changes|items|list))?\s*(?:[(:/&—]|$)
    |^(?:\w+\s)?(?:ideas|plans)\sfor\s|(?:^|for\s)later$"""
)
_GONE = r"""old|legacy|deprecated|obsolete|outdated|former(?:ly)?|previous(?:ly)?|superseded|retired|archived?
    |historical|rejected|abandoned"""
_PAST = verbose_pattern(
    # Legacy code is still worked on, under the rules that its section gives.
    rf"""^\W*(?!legacy\s.*\b(?:code\w*|service|app|project)\b)(?:the\s|our\s)?(?:{_GONE})
        (?:\s[\w/&.-]+){{0,3}}\s*(?:[(:,—–]|-\s|$)
    |(?:[(\[]|[:—–-]\s)(?:{_GONE}|removed|struck\sout|(?:before|until|pre)[\s-]v?\d[\d.-]*)[)\]]?$
    |\bno\slonger\s\w+\W*$
    |^alternatives$|\b(?:alternatives|options|approaches)\s(?:we\s)?(?:considered|rejected|tried)
    |^what\s(?:we\stried|did(?:n['’]t|\snot)\swork)"""
)
_BAD_EXAMPLES = verbose_pattern(
    r"""^\W*(?:common\s)?(?:bad|wrong|incorrect|anti-?patterns?|mistakes|non-?goals|out\sof\sscope)
    (?:\s(?:examples?|practices?|patterns?))?\W*(?:\(.*)?$"""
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
    return word_count(lead) > 4 and is_sentence(lead) and not dangling and not _POINTS_AHEAD.search(lead)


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


_HERE = r"""(?!\s(?:project|(?:mono)?repo(?:sitory)?|codebase|workspace|directory|machine|app(?:lication)?
    |service|package|library|team|week)\b)"""
_IT = r"its?(?!(?:\sis|['’]s)\s(?:\w+\s){1,2}(?:to|that)\b(?<!ed\sto))"
_POINTS_BACK = verbose_pattern(
    rf"""^(?:\(|\W*(?:
        {_IT}|this{_HERE}|these|that|those|they|their|them|he|she|his|her|such|same
        |(?:both|neither|either)(?!.{{1,60}}\s(?:and|n?or)\s)
        |so|also|but|and|or|yet|then|thus|therefore|otherwise|instead|however|similarly|because
        |which|else|alternatively|even|not|later|e\.g|i\.e
        |examples?|exceptions?|(?:fix|solution|workaround|result):|for\s(?:example|instance)
        |in\s(?:particular|addition)|if\s(?:so|not|yes|no)
        |the\s(?:same|latter|rest|others?|fix|result|reason|rule|goal|problem|test:)
        |each\s(?:is|has|one)|all\s\w+ed|use\s(?:for|when|judge?ment)|no\sexceptions|\w+(?:thing|where)\s(?:else|less)
    )(?![\w-]))
    |\b(?:only\sexception|otherwise\W*$)"""
)
# No heading can stand in for what these refer to.
_POINTS_AWAY = verbose_pattern(
    r"""\bthe\sabove\b|(?<!\bor\s)(?<!\band\s)\b(?:above|below)(?=[.,;]|$|\s(?:to|and|for|is|are)\b)
    |\bsimilarly\b(?!\s(?:to|named)\b)|^\w+\sany\sother\b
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
_ANTECEDENT = lazy_pattern(
    r"\bX\b|\b(?:[Aa]n?|[Tt]he|[Ee]very|[Ee]ach|[Aa]ny|[Yy]our) \w| [A-Z][a-z]|[a-z]{3}s\b"
)
_NEW_CLAUSE = verbose_pattern(
    rf"[;:—(]|\s(?:-+|and|but|or|so|as|{_JOINS}|to|how|with|without|by|for|in|of)\s"
)
_DEFINITE = verbose_pattern(r"\bthe\s([a-z]{3,}(?:-[a-z]+)*)\b")
_ABOUT_THE_FILE = verbose_pattern(
    r"""\bthis\s(?:file|document|doc|guide|section|index|table|memory)\b(?!\s+is\sgenerated)
    |^(?:the\s)?following\b|^(?:here|below)\s(?:is|are)\b|^last\supdated\b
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
    """Whether a pronoun can stand for a noun in an earlier clause of its own sentence."""
    before = text[: pronoun.start()]
    later_clause = _NEW_CLAUSE.search(before) or (opens_with_condition(text) and "," in before)
    return bool(later_clause and _ANTECEDENT.search(before))
