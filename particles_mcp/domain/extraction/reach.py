"""How far an instruction reaches, by its own words: into which projects, and until when."""

import re

from particles_mcp.domain.core.dates import day, parse_end
from particles_mcp.domain.core.vocabulary import DAY, Instant

# Further on in a sentence, a plain "in all projects" may mean those of one workspace.
EVERY_PROJECT = r"""(?:
      (?:in|for|across|on)[ ](?:all|any)[ ](?:of[ ])?my[ ](?:projects|repos|repositories)
    | (?:^|(?=\w+[ ](?:any|\w+[ ]repo)))
      (?:in|for|across|on)[ ](?:all|any|every)[ ](?:projects?|repos?|repositor(?:y|ies))
    ) \b(?![ ](?:in|under|that|which|with|where|file|folder|director))"""

_UNITS = {"hour": DAY / 24, "day": DAY, "week": 7 * DAY, "month": 31 * DAY}
_COUNTS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_WEEKDAYS = ["thursday", "friday", "saturday", "sunday", "monday", "tuesday", "wednesday"]
"""From the day on which 1970 began."""
_SPAN = rf"""(?x) \bfor[ ](?P<next>the[ ]next[ ])?
    (?:(?P<count>\d{{1,3}}|an?|(?:a[ ])?(?:few|couple(?:[ ]of)?)|{"|".join(_COUNTS[1:])})[ ])?
    (?P<unit>{"|".join(_UNITS)})s?\b(?!['’])"""
_DAY_OF_MONTH = r"\d\d?(?:st|nd|rd|th)?"
# "Always tag before May 1" sets a deadline, which does not lift the rule.
_UNTIL = rf"""(?x)
    (?: (?<!day[ ])\b(?:until|till) | ^(?:never|don.?t|do[ ]not)[ ].*\bbefore(?![ ]\w+day) ) [ ]
    (?: (?P<weekday>{"|".join(_WEEKDAYS)})
      | (?P<date> \d{{4}}-\d\d-\d\d
          | (?:[a-z]{{3,9}}[ ]{_DAY_OF_MONTH} | {_DAY_OF_MONTH}[ ][a-z]{{3,9}}) (?:,?[ ]\d{{4}})? ) )\b"""
# In "keep logs for 30 days" it is the logs that last so long, and not the rule.
_TAKES_TIME = r"\b(?:if|when|after|keep|kept|leave|retain|cache|store|valid|wait|last|live|lock)"


def is_for_every_project(instruction: str) -> bool:
    unquoted = re.sub(r'`[^`]*`|"[^"]*"', "", instruction)
    return re.search(rf"(?ix) (?<!not[ ]) \b{EVERY_PROJECT}", unquoted) is not None


def end_of(instruction: str, said: Instant) -> Instant | None:
    """Return when an instruction that was given at `said` runs out, or None if it does not say."""
    # Later sentences give its reasons, which may tell of other times.
    text = instruction.lower().partition(". ")[0]
    span = re.search(_SPAN, text)
    if span and (span["next"] or (span["count"] and not re.search(_TAKES_TIME, text[: span.start()]))):
        return said + _number(span["count"] or "a") * _UNITS[span["unit"]]
    if not (until := re.search(_UNTIL, text)):
        return None
    if until["weekday"]:
        today = int(said // DAY)
        return (today + 1 + ((_WEEKDAYS.index(until["weekday"]) - today) % 7 or 7)) * DAY
    if end := parse_end(until["date"]):
        return end
    year = int(day(said)[:4])
    ends = (parse_end(f"{until['date']} {each}") for each in (year, year + 1))
    return next((end for end in ends if end and end > said), None)


def _number(count: str) -> int:
    if count.isdigit():
        return int(count)
    return _COUNTS.index(count) if count in _COUNTS else 1 if count in ("a", "an") else 3
