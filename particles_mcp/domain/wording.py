"""What the wording of a text shows about it. The word lists are English; other languages pass on shape."""

import re

from particles_mcp.domain.vocabulary import word_set

_IMPERATIVES = word_set("""
    accept add adjust aim allow always annotate answer apply ask assert assume avoid await be branch bring
    build bump cache call capture catch change check choose clean clear clone close commit compare compile
    configure confirm conform consider consult convert copy cover create declare default defer define
    delegate delete deploy describe disable do document don't drop edit emit enable encode enforce ensure
    escalate execute exclude explain export expose extend extract fail favor favour fetch file filter find
    finish fix flag focus follow format generate get give go group guard handle identify ignore implement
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
    become belong block break come connect contain depend exist expect expire happen hold know lack like
    listen live manage map mean need own point produce reach say sit support talk target trigger want
""")
_AUXILIARY = re.compile(
    r"\b(?:is|are|was|were|has|have|had|does|do|did|must|should|shall|can|cannot|could|may|might|will|would"
    r"|\w+n['’]t|never|always)\b|^(?:I|we|you|they)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"`[^`]+`")
_ASIDE = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"\w[\w'’/.+#-]*")
# Chinese, Japanese and Thai put no spaces between words, which average about two characters.
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{1,2}")
_CLAUSE_START = re.compile(
    r"(?:^|[,:;—] |[.!] )\W{0,4}(?:(?:only|then|also|just|first|[a-z]+ly) )?([a-z']+)(?= (\S+))",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\W*(?:when|whenever|if|unless|before|after|while|during|once|for|in|on|to|(?:any|every) time)"
    r"(?![\w-])",
    re.IGNORECASE,
)
_NOT_A_VERB = re.compile(
    r"\w{1,3}|\w+(?:[^s]s|ed|ing|ly|ever)"
    r"|when|after|before|with|within|without|from|once|while|until"
    r"|unless|since|because|although|though|both|only|then|under|over|inside|outside|like|unlike|today"
    r"|here|where|what|also|even|just|such|half|among|through|across|about|above|below|between"
    r"|despite|note|otherwise|chose"
)
_LABEL = re.compile(r"[A-Z]\w+(?: (?:&|and|[A-Z][\w-]*)){1,4}(?: \([^()]*\))?(?::| -| —|$)")
_NOUN_AS_SUBJECT = re.compile(
    r"(?:test|build|release|log|cache|lock|commit|branch|import) [a-z]+s "
    r"(?:(?!(?:that|if|wh\w+|unless|until|once|before|after|so|because|as) )[\w-]+ ){1,8}are ",
    re.IGNORECASE,
)
DASH = re.compile(r" (?:[—–]|--?) ")
_AFTER_A_SUBJECT = word_set("is are was were has goes lives uses takes")
_BEFORE_A_NOUN = re.compile(r"(?:an?|the|of|for|and|or|with|in|to|on|all|no|via|from|by|\d+)")


def verbose_pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


def masked_code(text: str) -> str:
    """`text` with an X for each code span, so that code reads as one name and never as grammar."""
    return _CODE.sub("X", text)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


def word_count(text: str) -> int:
    """Roughly how many words `text` has. A code span counts as one."""
    return len(_WORD.findall(_UNSPACED.sub(" x ", masked_code(text))))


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
    if any(letter.isalpha() and not letter.isascii() for letter in bare):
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
    """Many verbs are also nouns: "Build output goes to dist", "Test coverage is low"."""
    first, *rest = text.lower().split(maxsplit=4)[:4]
    if first in ("always", "never", "do", "don't", "use", "prefer", "avoid", "keep", "ensure", "please"):
        return False
    if _LABEL.match(text) or _NOUN_AS_SUBJECT.match(text):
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
