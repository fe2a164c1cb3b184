"""What a question asks for besides its topic: who spoke, and when."""

import re
from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from particles_mcp.domain.core.vocabulary import DAY, Instant
from particles_mcp.domain.text.patterns import lazy_pattern
from particles_mcp.domain.text.terms import STOP_WORDS, terms_of

MAX_TERMS = 48

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_ORDINAL = r"(?:st|nd|rd|th)?"
_CALENDAR_DATE = lazy_pattern(
    rf"""\b(?: (?P<day>\d\d?){_ORDINAL} \s+ (?:of\s+)? | (?P<lead>in|of|during|since|early|late|mid)[\s-]+ )?
         (?P<month>{"|".join(_MONTHS)})\b
         (?: \s+ (?P<day_after>\d\d?){_ORDINAL}\b )?
         (?: ,?\s* (?P<year>\d{{4}})\b )?""",
    re.IGNORECASE | re.VERBOSE,
)
_ISO_DATE = lazy_pattern(r"\b(\d{4})-(\d\d)-(\d\d)\b")
_DAYS_BACK = {"today": (0, 1), "yesterday": (1, 1), "this week": (6, 7), "last week": (13, 14)}
_ASKS_WHEN = lazy_pattern(
    r"\W*(?:when (?:did|was|were|is|will|has|have)|how long|since when)\b", re.IGNORECASE
)
_WORD = lazy_pattern(r"(\w+)(?:['’]s\b)?")

TELLS_WHEN = lazy_pattern(
    r"""\b(?: yesterday | today | tonight | tomorrow | ago | recently | since | (?:19|20)\d\d
            | (?:mon|tues|wednes|thurs|fri|satur|sun)day
            | (?:last|next|this) \s (?:night|week|weekend|sprint|month|quarter|year|spring|summer|winter)
            | for \s \w+ \s (?:days|weeks|months|years) )\b""",
    re.IGNORECASE | re.VERBOSE,
)


class NamedDays(NamedTuple):
    """Days that a question names. Without a year it means those days of any year."""

    terms: frozenset[str]
    """The terms that name them."""
    start: Instant
    days: int
    any_year: bool = False

    @property
    def bounds(self) -> tuple[Instant, Instant]:
        # People report a thing in the days after it happened, and time zones blur the first day.
        return self.start - DAY / 2, self.start + (self.days + 7) * DAY

    def holds(self, date: Instant) -> bool:
        start, end = self.bounds
        return 0 <= ((date - start) % (365.25 * DAY) if self.any_year else date - start) < end - start


class Question(NamedTuple):
    topic: str
    """The question without the names of speakers, which say who spoke and not what about."""
    terms: tuple[str, ...]
    speakers: frozenset[str]
    period: NamedDays | None
    asks_when: bool


def names_in(text: str) -> list[str]:
    """Return the words of `text` that could be part of someone's name, folded for case."""
    words = dict.fromkeys(word.casefold() for word in _WORD.findall(text))
    return [word for word in words if word not in STOP_WORDS][:MAX_TERMS]


def read_question(text: str, speakers: Collection[str], now: Instant) -> Question:
    """Split a question into its topic and cues. `speakers` are the known ones among its `names_in`."""
    topic = _WORD.sub(lambda word: "" if word[1].casefold() in speakers else word[0], text)
    if not terms_of(topic):
        topic = text
    terms = tuple(dict.fromkeys(terms_of(topic)))[:MAX_TERMS]
    return Question(topic, terms, frozenset(speakers), _period(text, now), bool(_ASKS_WHEN.match(text)))


def _period(text: str, now: Instant) -> NamedDays | None:
    try:
        if iso := _ISO_DATE.search(text):
            return NamedDays(frozenset(terms_of(iso[0])), _midnight(int(iso[1]), int(iso[2]), int(iso[3])), 1)
        for date in _CALENDAR_DATE.finditer(text):
            day = date["day"] or date["day_after"]
            # Alone, "may" and "march" are verbs.
            if day or date["year"] or date["lead"]:
                year = int(date["year"] or datetime.fromtimestamp(now, UTC).year)
                month = _MONTHS.index(date["month"].casefold()) + 1
                start = _midnight(year, month, int(day or 1))
                return NamedDays(frozenset(terms_of(date[0])), start, 1 if day else 30, not date["year"])
    except ValueError:
        return None
    for words, (back, days) in _DAYS_BACK.items():
        if words in text.casefold():
            return NamedDays(frozenset(terms_of(words)), now - now % DAY - back * DAY, days)
    return None


def _midnight(year: int, month: int, day: int) -> Instant:
    return datetime(year, month, day, tzinfo=UTC).timestamp()
