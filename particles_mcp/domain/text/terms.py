"""Text to search terms. The index and the question both pass through here, so no input is query syntax."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W_{_UNSPACED}]"
_WORD = r"{0}+(?:[._\-/]{{1,2}}{0}+)*(?:(?:\+\+|\#)(?!\w))?"
# The first takes milliseconds to compile, which a hook can spare only for a text that needs it.
_TOKEN = rf"(?P<run>[{_UNSPACED}]+)|{_WORD.format(_LETTER)}"
_ASCII_TOKEN = _WORD.format("[A-Za-z0-9]")
_JOINER = re.compile(r"[._\-/]+")
_HUMP_EDGE = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_CONTRACTION = re.compile(r"(?<=\w)(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b")
# The breve of a Cyrillic short i makes a letter of its own, with which many endings are spelled.
_ACCENT = re.compile("[\u0300-\u0305\u0307-\u036f]|(?<![\u0418\u0438])\u0306")
_MAX_TERM_CHARS = 80
_LAST_LATIN_LETTER = "\u024f"
# A word's script picks its stemmer, so that a question and the index agree without guessing at a language.
_SCRIPTS = (
    ("\u0370", "\u03ff", "greek"),
    ("\u0400", "\u04ff", "russian"),
    ("\u0530", "\u058f", "armenian"),
    ("\u0600", "\u06ff", "arabic"),
)

STOP_WORDS = frozenset(
    """
    a about after again all also am an and any are as at be because been before being both but by can
    could did do does doing during each for from had has have having he her here hers him his how i if
    in into is it its just me more most much my no nor not of off on once only or other our ours out
    over own same shall she should so some such than that the their theirs them then there these they
    this those through to too under until up us very was we were what when where which while who whom
    whose why will with would you your yours
    """.split()  # noqa: SIM905
)

# Short forms are indexed as the word that they stand for. "auth", "min" and "temp" each stand for two.
_IN_FULL = dict(
    pair.split("=")
    for pair in """
    app=application arg=argument async=asynchronous cfg=configuration cmd=command config=configuration
    db=database dedup=deduplication dedupe=deduplication dep=dependency dev=development dir=directory
    doc=documentation env=environment err=error func=function info=information js=javascript k8s=kubernetes
    lib=library max=maximum msg=message param=parameter perf=performance pkg=package postgres=postgresql
    prod=production repo=repository spec=specification tmp=temporary util=utility
    var=variable
    """.split()  # noqa: SIM905
)


def terms_of(text: str) -> list[str]:
    """Every term of `text`, with repeats: stems, identifiers whole and in parts, and character pairs.

    Scripts that are written without spaces give each pair of neighbouring characters, and each ideograph.
    """
    return list(_terms(_CONTRACTION.sub("", _unaccented(text))))


def certain_terms(text: str) -> list[str]:
    """Terms that are in the index for whatever holds `text` literally, however it is cased or joined."""
    # A joined word may be the tail of a longer path, so only its parts are certain.
    words = _JOINER.sub(" ", _CONTRACTION.sub("", _unaccented(text))).lower()
    return list(dict.fromkeys(_terms(words)))


def holds_literally(text: str, wanted: str) -> bool:
    """Whether each word of `wanted` stands in `text` as written, apart from case and accents."""
    text = _unaccented(text).casefold()
    words = (word.strip("\"'`,;?") or word for word in _unaccented(wanted).casefold().split())
    return all(_whole(word.rstrip(".") or word).search(text) for word in words)


def is_mostly_non_latin(text: str) -> bool:
    """Whether an English model would be lost with it. To one, all texts in another script look alike."""
    if text.isascii():
        return False
    letters = [character for character in text if character.isalpha()]
    return 3 * sum(letter > _LAST_LATIN_LETTER for letter in letters) > len(letters)


def has_other_stemmer(text: str) -> bool:
    """Whether any of it is in a script that is not stemmed as English."""
    return not text.isascii() and any(re.search(f"[{first}-{last}]", text) for first, last, _ in _SCRIPTS)


def _terms(text: str) -> Iterator[str]:
    for match in re.finditer(_ASCII_TOKEN if text.isascii() else _TOKEN, text):
        if match.lastgroup:
            run = match[0]
            yield from (run[start : start + 2] for start in range(len(run) - 1))
            yield from (character for character in run if "\u3400" <= character <= "\u9fff")
        else:
            yield from _word_terms(match[0])


@lru_cache(maxsize=8192)
def _word_terms(word: str) -> tuple[str, ...]:
    pieces = _JOINER.split(word)
    humps = [hump for piece in pieces if len(split := _HUMP_EDGE.split(piece)) > 1 for hump in split]
    terms = [
        term.casefold()[:_MAX_TERM_CHARS] for term in ([word] if len(pieces) > 1 else []) + pieces + humps
    ]
    spelled = (_in_full(term) or term for term in terms if term not in STOP_WORDS)
    return tuple(_stem(term) if term.isalpha() else term for term in spelled)


def _stem(word: str) -> str:
    language = next((name for first, last, name in _SCRIPTS if first <= word[-1] <= last), "english")
    # A stemmer keeps state between calls, so threads cannot share one.
    return str(_stemmer_maker()(language).stemWord(word)) or word


@cache
def _stemmer_maker() -> Callable[[str], Any]:
    try:
        import Stemmer
    except ImportError:
        # It loads every language, so it waits until there is a word to stem.
        import snowballstemmer

        return lambda language: snowballstemmer.stemmer(language)
    return lambda language: Stemmer.Stemmer(language, 0)


def _in_full(word: str) -> str | None:
    return _IN_FULL.get(word) or _IN_FULL.get(word.removesuffix("s"))


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


@lru_cache(maxsize=64)
def _whole(word: str) -> re.Pattern[str]:
    before = rf"(?<!{_LETTER})" if re.match(_LETTER, word[0]) else ""
    after = rf"(?!{_LETTER}|\+\+|\#)" if re.match(_LETTER, word[-1]) else ""
    return re.compile(before + re.escape(word) + after)
