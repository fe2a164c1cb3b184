"""What a statement must carry from the headings and lead-ins above it to make sense alone."""

import re
from typing import NamedTuple

from particles_mcp.domain.lead_ins import governs, is_set_aside
from particles_mcp.domain.standalone import leans_on, opens_with_pointer
from particles_mcp.domain.subjects import names_a_topic
from particles_mcp.domain.wording import is_sentence, word_count
from particles_mcp.formats.markdown_prose import Draft

_DEFINITION = re.compile(r"`[^`]+`: ")
LABELLED = re.compile(r"([^:：`]{1,40})(?:: +|：)\S")
# "Database: Postgres 16" is a fact, but "Location: src/" is one only about something.
_ATTRIBUTE = re.compile(
    r"\W*(?:location|path|files?|purpose|status|usage|examples?|current|default|type|name|description"
    r"|details|input|output|result|problem|cause|fix|solution|symptom|goal|scope|pros|cons|impact|features"
    r"|key \w+|meaning|notes?|what.*|value|date|owner|version|url|command|pattern|used for|role|good|bad)\W*",
    re.IGNORECASE,
)
# Too general to be a subject, but a fragment under one of these means little without it.
_TELLING = re.compile(r"\b(?:user|preferences|feedback|rules|conventions|architecture)\b", re.IGNORECASE)


class Scope(NamedTuple):
    """The headings and lead-ins above a block, outermost first.

    `parent` is an item that names a topic, and `task` the heading of the procedure that this is a step of.
    """

    headings: tuple[str, ...]
    leads: tuple[str, ...] = ()
    parent: str = ""
    task: str = ""
    feedback: bool = False

    def below(self, lead: Draft | None) -> "Scope":
        return self._replace(leads=(*self.leads[-2:], lead.content)) if lead and lead.content else self

    def label(self, item: str, needed: bool) -> str:
        """What must go in front of `item`: whatever governs it, and its topic if that is `needed`."""
        above = [*self.headings, *self.leads]
        chosen = {title for title in above[-len(self.leads) - 2 :] if governs(title, item)}
        chosen.update(filter(is_set_aside, self.headings), [self.parent, self.task])
        for title in reversed(above if needed or self.parent else []):
            if title in self.leads or names_a_topic(title) or _TELLING.search(title):
                chosen.add(title)
                # A short one, such as "Options", seldom says of what. The document's title adds little.
                short = word_count(title) < (4 if title in self.leads else 2) and not title.endswith(".")
                if not short or title in self.headings[:2]:
                    break
        return ": ".join(title.rstrip(" :.：") for title in dict.fromkeys(above) if title in chosen)


def stands_alone(content: str) -> bool:
    """Whether `content` makes sense with no label in front."""
    if labelled := LABELLED.match(content):
        if _ATTRIBUTE.fullmatch(labelled[1]):
            return labelled[1].lower().startswith("note") and stands_alone(content[labelled.end() - 1 :])
        value = content[labelled.end() - 1 :]
        setting = word_count(value) < 5 and not value.startswith("`")
        claim = is_sentence(opening_of(value).rstrip(".")) or is_sentence(labelled[1])
        return (setting or claim) and not opens_with_pointer(content)
    opening = opening_of(content)
    return is_sentence(opening) and not _DEFINITION.match(opening) and not leans_on(opening)


def opening_of(content: str) -> str:
    """The first sentence or clause of `content`."""
    return re.split(r"(?<=[.!?;]) | [—–-] ", content, maxsplit=1)[0]


def is_setting(content: str) -> bool:
    """Whether `content` is a name and a value, with no verb."""
    labelled = LABELLED.match(content)
    return labelled is not None and not is_sentence(content[labelled.end() - 1 :])
