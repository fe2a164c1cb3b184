"""One clause, parsed just far enough to tell its subject and its conditions from its value."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from particles_mcp.domain import claim_vocabulary as vocabulary
from particles_mcp.domain.claim_words import QUANTITIES, UNSPACED, Token, tokens_of
from particles_mcp.domain.wording import is_imperative

Role = Literal["subject", "verb", "value", "scope", "rejected"]

_HISTORY = re.compile(
    r"\b(?:(?<!is )(?<!are )(?<!be )used to|previously|formerly|originally|back then|ago|in the past"
    r"|last (?:year|month|week|quarter|sprint)|(?:until|before|in|during) (?:\w+ )?(?:19|20)\d\d)\b"
)
_WHEN = re.compile(
    r"\b(?:on|in|as of|since) (?:\d{4}(?:-\d\d){0,2}|(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?(?: \d{4})?)\b,?|\b(?:last|this) (?:week|month|sprint)\b",
    re.IGNORECASE,
)
_HAS_UNSPACED = re.compile(f"[{UNSPACED}]")
_AFTER_A_TOPIC = frozenset("のはがで的号番上中")
_PAST = frozenset({"was", "were", "had", "did", "ran", "took", "went", "broke"})
_DECIDED = frozenset({"decided", "picked", "agreed", "pinned"})
_LINKS = vocabulary.PREPOSITIONS | vocabulary.CONDITIONS
_SILENT = vocabulary.ARTICLES | vocabulary.PRONOUNS | vocabulary.FILLERS | vocabulary.AUXILIARIES
_GRAMMAR = _SILENT | _LINKS | vocabulary.DENIALS | {",", ":", "and", "or"}
_ADVERBS = vocabulary.FILLERS | vocabulary.DENIALS
_TOOL_VERBS = frozenset({"use", "run", "prefer", "chose", "pick", "target", "follow"})
_CHANGES = vocabulary.CHANGE_VERBS | vocabulary.ENDING_VERBS


class Word(NamedTuple):
    """A word that carries meaning. `link` is the preposition that opens its phrase, numbered `phrase`."""

    key: str
    text: str
    sort: str
    role: Role
    link: str
    phrase: int


@dataclass(slots=True)
class Clause:
    """`verb` is a stem, or "be". `rejected` holds what the clause turns away from, as "npm" in "not npm"."""

    words: list[Word] = field(default_factory=list)
    rejected: list[Word] = field(default_factory=list)
    keys: frozenset[str] = frozenset()
    verb: str = ""
    passive: bool = False
    order: bool = False
    denied: bool = False
    update: bool = False
    change: bool = False
    history: bool = False
    one_of_many: bool = False


def read_clause(text: str) -> Clause:
    """Never raises. Words that it cannot place count as the subject, where a difference is no conflict."""
    tokens = tokens_of(text)
    clause = Clause(history=_HISTORY.search(text.lower()) is not None)
    if not text.isascii() and _HAS_UNSPACED.search(text):
        clause.verb, clause.words = "be", _unspaced_words(tokens)
    elif tokens:
        start, verb = _read_verb(clause, tokens, text)
        if clause.update and (undated := _WHEN.sub("", text)) != text and (rest := tokens_of(undated)):
            tokens = rest
            start, verb = _read_verb(clause, tokens, undated.strip())
        _read_words(clause, tokens, start, verb)
    clause.keys = frozenset(word.key for word in clause.words)
    return clause


def _unspaced_words(tokens: list[Token]) -> list[Word]:
    """Only a number or an identifier can be a value, and not when a particle makes it the topic."""
    words = []
    for index, token in enumerate(tokens):
        after = tokens[index + 1].text if index + 1 < len(tokens) else ""
        is_topic = after in _AFTER_A_TOPIC and "".join(t.text for t in tokens[index + 1 : index + 3]) != "です"
        is_value = token.sort and index and not is_topic and tokens[index - 1].text != "第"
        words.append(Word(token.key, token.text, token.sort, "value" if is_value else "subject", "", index))
    return words


def _read_verb(clause: Clause, tokens: list[Token], text: str) -> tuple[int, int]:
    """Notes the verb and its mood. Returns where the main clause starts, and where its verb is."""
    lowers = [token.lower for token in tokens]
    start = lowers.index(",") + 1 if lowers[0] in _LINKS and "," in lowers[:-1] else 0
    first = next((i for i in range(start, len(lowers)) if lowers[i] not in _ADVERBS | {",", "do"}), start)
    verb = _finite_verb(tokens, first)
    opens_with_verb = lowers[first] not in _GRAMMAR and not tokens[first].sort
    if opens_with_verb and (first > start or _is_order(tokens, first, verb, text)):
        verb, clause.order = first, True
    elif verb is None:
        verb = lowers.index(":") if ":" in lowers else len(tokens)
    finite = lowers[verb] if verb < len(tokens) else ""
    copula = False
    while verb < len(tokens) and (lowers[verb] in vocabulary.AUXILIARIES or lowers[verb] in _ADVERBS):
        copula = copula or lowers[verb] in vocabulary.COPULAS
        verb += 1
    main = tokens[verb] if verb < len(tokens) else Token("", "", "")
    participle = not main.sort and (
        main.lower.endswith(("ed", "ing", "ten")) or main.key in vocabulary.VERBS or main.lower in _CHANGES
    )
    if finite == ":":
        clause.verb = ":"
    elif (copula and not participle) or (finite in ("has", "have") and not main.lower.endswith("ed")):
        clause.verb, verb = "be" if copula else "have", verb - 1
    else:
        clause.verb, clause.passive = main.key, copula
    # "Releases are cut weekly" and "The size is fixed" describe no change.
    habit = finite in ("is", "are", "must", "should") and main.lower not in ("gone", "deprecated", "replaced")
    clause.change = main.lower in _CHANGES and not habit and not clause.order
    clause.update = clause.change or not vocabulary.UPDATE_MARKS.isdisjoint(lowers)
    past = finite in _PAST or (finite.endswith("ed") and not finite.endswith("eed") and not clause.order)
    clause.history |= past and finite not in _DECIDED and not clause.update
    clause.one_of_many = "also" in lowers or lowers[-1] == "too" or "can" in lowers or "may" in lowers
    return start, verb


def _is_order(tokens: list[Token], first: int, verb: int | None, text: str) -> bool:
    if tokens[first].lower.endswith(("ed", "ing")) and tokens[first].lower not in _CHANGES:
        return False
    if verb is None:
        return tokens[first].key in vocabulary.VERBS or is_imperative(text) or tokens[first].lower in _CHANGES
    before_verb = (token.lower for token in tokens[first:verb])
    return not _GRAMMAR.isdisjoint(before_verb) and is_imperative(text) and tokens[verb].lower not in _SILENT


def _finite_verb(tokens: list[Token], first: int) -> int | None:
    """The first auxiliary, else the first word that looks like a verb, before any condition."""
    known = guessed = None
    for index in range(first, len(tokens)):
        token, before = tokens[index], tokens[index - 1].lower if index else ""
        if token.lower in vocabulary.CONDITIONS or (token.lower in ("that", "which", ",") and known):
            break
        if token.lower in vocabulary.AUXILIARIES and before != "to":
            return index
        if known is not None or token.sort or token.lower in _GRAMMAR:
            continue
        if token.lower in _CHANGES and before not in vocabulary.ARTICLES:
            return index
        if index == first or before in vocabulary.ARTICLES or before in _LINKS:
            continue
        after = tokens[index + 1] if index + 1 < len(tokens) else Token("", "", "")
        plural = before.endswith("s") or before in vocabulary.PRONOUNS or before in _ADVERBS
        if not (plural or token.lower.endswith(("s", "ed")) or token.lower in _PAST) or after.lower == "of":
            continue
        # In "Crash reports go to", the plural is a noun because a verb follows it.
        if token.lower.endswith("s") and after.key in vocabulary.VERBS and not after.lower.endswith("s"):
            continue
        if token.key in vocabulary.VERBS or token.lower in _PAST or before in vocabulary.PRONOUNS:
            known = index
        elif guessed is None and after.lower:
            guessed = index
    return guessed if known is None else known


def _roles(clause: Clause, tokens: list[Token], verb: int) -> tuple[Role, Role, dict[str, Role]]:
    """The roles of the grammatical subject, of the object, and of phrases that this verb gives a meaning."""
    main = tokens[verb].lower if verb < len(tokens) else ""
    after = tokens[verb + 1].lower if verb + 1 < len(tokens) else ""
    impersonal = verb == 0 or any(token.lower in ("we", "i", "team") for token in tokens[:verb])
    if clause.change and main.startswith(("replace", "supersede")):
        if clause.passive:
            return "rejected", "value", {"in": "scope", "as": "scope"}
        return "subject" if impersonal else "value", "rejected", {"in": "scope", "as": "scope"}
    if clause.change and main in vocabulary.ENDING_VERBS:
        if any(token.lower == "with" for token in tokens[verb:]):
            return "rejected" if clause.passive else "subject", "rejected", {"in": "scope"}
        clause.denied = True
        return "subject", "value", {}
    leaving: dict[str, Role] = {"from": "rejected"} if clause.change else {}
    if clause.verb in vocabulary.OWNING_VERBS and not clause.passive and not clause.order and not impersonal:
        return "value", "subject", leaving
    if clause.change:
        return "subject", "value" if main in ("adopted", "became") else "subject", leaving
    if clause.verb == "be" and after in ("the", "our") and tokens[0].lower not in _GRAMMAR and verb < 4:
        return "value", "subject", {}
    if (clause.order or impersonal) and clause.verb not in _TOOL_VERBS:
        return "subject", "subject", {}
    return "subject", "value", {"in": "scope"} if clause.verb in ("use", "prefer") else {}


def _read_words(clause: Clause, tokens: list[Token], start: int, verb: int) -> None:
    subject_role, object_role, link_roles = _roles(clause, tokens, verb)
    role: Role = "scope" if start else subject_role
    link, phrase, conditional = "", 0, bool(start)
    for index, token in enumerate(tokens):
        lower = token.lower
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        if index == start:
            role, link, conditional = subject_role, "", False
        if index == verb:
            role, link, phrase = object_role, "", phrase + 1
        if lower in ("on", "off") and index == verb + 1 and clause.verb == "be" and _ends_phrase(after):
            token = Token(token.text, "enabled", "enabl", denies=lower == "off")
        elif lower in vocabulary.DENIALS and not conditional:
            if index > verb and (tokens[index - 1].lower in (",", "and", "but")):
                role, link, phrase = "rejected", lower, phrase + 1
            else:
                clause.denied ^= True
            continue
        elif lower in _LINKS and index != verb:
            link, phrase = lower, phrase + 1
            measured = after is not None and after.sort in QUANTITIES
            if lower in ("before", "without") and not measured:
                # "Ask before deleting" says the same as "Never delete without asking".
                clause.denied ^= lower == "without"
                clause.words.append(Word("need", lower, "", "scope", "", phrase))
            elif lower in ("after", "unless", "except", "until") and not measured:
                clause.words.append(Word(lower, lower, "", "scope", "", phrase))
            conditional = conditional or (lower in vocabulary.CONDITIONS and not measured)
            if conditional:
                role = "scope"
            elif index > verb:
                role = link_roles.get(lower) or _phrase_role(clause, tokens, index, role)
            continue
        elif lower in ("can", "may"):
            pass
        elif lower in _SILENT or lower in (",", ":", "and"):
            clause.one_of_many |= index == verb + 1 and lower in ("a", "an") and clause.verb in ("be", "have")
            continue
        if index == verb and clause.change:
            continue
        if token.denies and conditional:
            token = token._replace(key=f"not {token.key}")
        elif token.denies:
            clause.denied ^= True
        if token.key in vocabulary.LIGHT_VERBS and not token.sort and (index >= verb or role == "scope"):
            continue
        own_role: Role = "verb" if index == verb or lower in ("can", "may") else role
        if token.key in vocabulary.PLACES and role == "value" and (link or lower == "locally"):
            own_role = "scope"
        elif token.sort in QUANTITIES and role == "subject" and index > verb and _counts(tokens, index):
            own_role = "value"
        word = Word(token.key, token.text, token.sort, own_role, link, phrase)
        (clause.rejected if own_role == "rejected" else clause.words).append(word)


def _phrase_role(clause: Clause, tokens: list[Token], index: int, current: Role) -> Role:
    """The role of the phrase that the preposition at `index` opens."""
    link, following = tokens[index].lower, tokens[index + 1 : index + 3]
    if not following or following[0].sort in QUANTITIES:
        return "value"
    if link == "over":
        return "rejected"
    has_value = any(word.role == "value" and word.sort for word in clause.words)
    is_purpose = link == "to" and not clause.change and (has_value or following[-1].lower in _SILENT)
    if link in ("for", "per") or is_purpose:
        return "scope"
    return "rejected" if current == "rejected" and not clause.change else "value"


def _ends_phrase(token: Token | None) -> bool:
    return token is None or token.lower in _LINKS or token.lower in ("now", ",")


def _counts(tokens: list[Token], index: int) -> bool:
    """Whether a number is an amount, as in "Keep 5 backups", and not a label, as in "Restart node 5"."""
    return tokens[index].sort != "number" or tokens[index - 1].lower in _GRAMMAR or index < 2
