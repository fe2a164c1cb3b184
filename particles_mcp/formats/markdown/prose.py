"""A paragraph as statements: its sentences, grouped so that each group makes sense alone."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from particles_mcp.domain.core.statements import MAX_BELIEF_CHARS
from particles_mcp.domain.core.vocabulary import Kind
from particles_mcp.domain.extraction.kinds import kind_of
from particles_mcp.domain.extraction.subjects import names_a_topic
from particles_mcp.domain.text.sentences import split_sentences
from particles_mcp.domain.text.wording import (
    governs,
    is_about_the_file,
    is_foreign,
    is_sentence,
    is_set_aside,
    leans_on,
    opens_with_pointer,
    word_count,
)
from particles_mcp.formats.markdown.blocks import Block, is_only_links, opens_struck_out, plain

TARGET_CHARS = 400
_SHORT_CHARS = 70

_RIDER = re.compile(
    r"(?:(why|reason|rationale)(?: [\w ]{1,25}(?=:))?|((?:how|when) to apply))(?:[:.?]\s*|$)", re.I
)
_BOLD_LABEL = re.compile(r"\W{0,3}?\*\*([^*]{1,150}?)(?:[:.：]\*\*|\*\*(?=[:：]|\s[—–-]\s|$))")
_UPDATE = re.compile(r"\W|now (?!we |the )|no longer|(?:done|\w+ed)\b", re.IGNORECASE)
CHECKBOX = re.compile(r"^\[([ xX])\] ")
_SEE_ALSO = re.compile(r"[^:：\[]{1,12}[:：](?:[^\w\[]*\[\[[^\]]+\]\])+\W*")
_PLACEHOLDER = re.compile(r"[*_]?[*_(](?<!\*\*)No [\w ]{1,40}\.?[*_)]{1,2}\.?")
"""As in "*No open incidents*". In plain or bold type, the same words may be a rule."""
_SPECIFIC = re.compile(r"[`\d]|\w [A-Z]|^(?:Use|Never|Always|We)\b")
_NOT_PROSE = re.compile(r"[├└│┌┐┘─═]{2}|[├└│]\s|\|--|`--|^\s*[|{}<$]|[{;]\s*$|\S{200}", re.ASCII)


class TextDraft(NamedTuple):
    """A statement in the making, and the offsets of its source.

    A `rider` ("Why", "How to apply") is waiting to be joined to the rule that it explains.
    """

    content: str
    start: int
    end: int
    kind: Kind | None = None
    rider: str = ""
    is_labelled: bool = False

    def under(self, label: str) -> "TextDraft":
        """This statement with `label` in front, if there is one."""
        label = label.rstrip(" :.：。")
        return self._replace(content=f"{label}: {self.content}", is_labelled=True) if label else self

    def followed_by(self, other: "TextDraft") -> "TextDraft":
        """Both statements as one."""
        space = "" if self.content.endswith(("。", "！", "？")) else " "
        stop = "." if re.search(r"(?:[^\W_]|`|[^.!?]\))$", self.content[-2:]) else ""
        return self._replace(content=f"{self.content}{stop}{space}{other.content}", end=other.end)


class _Sentence(NamedTuple):
    draft: TextDraft
    label: str
    starts_line: bool


def draft_paragraph(paragraph: Block, in_list: bool, one_point: bool) -> list[TextDraft]:
    """The groups of sentences in `paragraph`, which stay together if it is known to make `one_point`.

    A group may still be a fragment, or lead in to a block.
    """
    groups: list[TextDraft] = []
    # In another language we cannot tell which sentence leans on which.
    one_point = one_point or is_foreign(paragraph.text)
    label = rider = ""
    aside = False  # Whether the rider began in mid-line, and so does not own the rest of it.
    lost = False  # Whether the sentence before was left out, and so cannot be leant on.
    for sentence, own_label, starts_line in _sentences(paragraph):
        if opening := _RIDER.match(sentence.content):
            label, rider, lost = "", "Why" if opening[1] else "How to apply", False
            aside = not starts_line
            groups.append(sentence._replace(content=sentence.content[opening.end() :], rider=rider))
            continue
        previous = groups[-1].content if groups and not own_label else ""
        leaning = bool(previous) and _leans(sentence.content, previous, starts_line)
        lost = (lost and leaning) or is_about_the_file(sentence.content) or _is_not_prose(sentence.content)
        if lost:
            continue
        if own_label or ((starts_line or aside) and not leaning and not governs(label, sentence.content)):
            label, rider, aside = own_label, "", False
        wrapped = in_list and previous.endswith((".", '."', "。"))
        # A lead-in is repeated before each item that needs it, so it is kept short.
        follows = (wrapped or not starts_line) and not sentence.content.endswith(":")
        related = leaning or (
            follows and (label or one_point or _elaborates(sentence.content, previous, in_list))
        )
        if not previous or rider:
            groups.append(sentence._replace(rider=rider))
        elif related and not groups[-1].rider and _fits(groups[-1], sentence, TARGET_CHARS):
            groups[-1] = groups[-1].followed_by(sentence)
        elif not leaning and (label or not related or not _fits(groups[-1], sentence, 2 * TARGET_CHARS)):
            groups.append(sentence.under(label))
        elif _fits(groups[-1], sentence, 2 * TARGET_CHARS):
            groups[-1] = groups[-1].followed_by(sentence)
        else:
            lost = True
    return groups


def is_label(paragraph: Block) -> bool:
    """Whether `paragraph` is a few words in bold that do the work of a heading."""
    bold = _BOLD_LABEL.fullmatch(paragraph.text.rstrip(": "))
    return bold is not None and not paragraph.text.rstrip("* ").endswith(".")


def _sentences(paragraph: Block) -> Iterator[_Sentence]:
    end = 0
    orphaned = False
    for offset, source in split_sentences(paragraph.text):
        starts_line = not end or "\n" in paragraph.text[end:offset]
        end = offset + len(source)
        if orphaned or opens_struck_out(source):
            orphaned = not _outlives_struck_text(plain(source))
        is_void = is_only_links(source) or _SEE_ALSO.fullmatch(source) or _PLACEHOLDER.fullmatch(source)
        if orphaned or len(source) > MAX_BELIEF_CHARS or is_void:
            continue
        content = CHECKBOX.sub(lambda box: "To do: " if box[1] == " " else "Done: ", plain(source))
        head, colon, rest = content.partition(":")
        if head.lower() in ("rule", "the rule", "fact") and is_sentence(rest.strip()):
            content, label = rest.strip(), ""
        elif bold := _BOLD_LABEL.match(source):
            label = plain(bold[1])
        else:
            label = head if colon and word_count(head) < 4 and governs(head, "") else ""
        yield _Sentence(
            TextDraft(content, paragraph.start + offset, paragraph.start + end), label, starts_line
        )


def _outlives_struck_text(sentence: str) -> bool:
    """Whether `sentence` has a subject of its own, as "Now 4100." after a struck-out port has not."""
    is_update = not sentence.startswith("`") and _UPDATE.match(sentence)
    return is_sentence(sentence.rstrip(".")) and not is_update and not leans_on(sentence)


def _leans(sentence: str, previous: str, starts_line: bool) -> bool:
    """Whether one of two neighbours would make no sense without the other."""
    if previous.endswith((":", "：", "?")):
        return True
    if sentence.endswith(":"):
        # Its "these" points at what follows.
        return opens_with_pointer(sentence) and not sentence.startswith(("Example", "These"))
    fragment = not is_sentence(sentence) and not (starts_line and ": " in sentence)
    return fragment or word_count(previous) < 2 or leans_on(sentence, previous)


def _elaborates(sentence: str, previous: str, in_list: bool) -> bool:
    """Whether `sentence` more likely enlarges on its neighbour than states a fact of its own."""
    long = max(len(sentence), len(previous)) > _SHORT_CHARS
    vague = not _SPECIFIC.search(sentence)
    # A writer puts two sentences in one item because they belong together.
    return (long or vague) if in_list else (long and vague and kind_of(sentence) != "rule")


def _fits(group: TextDraft, sentence: TextDraft, limit: int) -> bool:
    return len(group.content) + len(sentence.content) < limit


def _is_not_prose(sentence: str) -> bool:
    bare = re.sub(r"`[^`]+`|https?://\S+|[^\x00-\x7f─-╿]", " ", sentence)
    return _NOT_PROSE.search(bare.rstrip("; ")) is not None


# A reason can run to a page of history. Its opening goes with the rule, and the rest is found as a passage.
_RIDER_CHARS = 220


def attach_riders(runs: list[list[TextDraft]], one_topic: bool) -> list[TextDraft]:
    """The drafts of all `runs`, with each rider joined to the statement that opens the run before it.

    With `one_topic` it joins the first statement since the previous rider, unless it follows a rule that
    opens its own run. A rider with nothing before it is returned as it came.
    """
    drafts: list[TextDraft] = []
    rule: int | None = None
    later: int | None = None  # It may be more of the reason, so it takes only a rider that `rule` has.
    taken: dict[str, int] = {}
    for run in runs:
        for position, draft in enumerate(run):
            if not draft.rider:
                # Outside a memory file, a rider in the same paragraph is about the sentence next to it.
                next_to_rider = position + 1 < len(run) and run[position + 1].rider
                has_own_reason = next_to_rider and position == 0 and kind_of(draft.content) == "rule"
                is_next = has_own_reason if one_topic else position == 0 or next_to_rider
                if rule is None or is_next or (taken and (not one_topic or kind_of(draft.content) == "rule")):
                    rule, taken, later = len(drafts), {}, None
                elif taken and later is None:
                    later = len(drafts)
                drafts.append(draft)
            elif rule is None:
                drafts.append(draft)
            else:
                if later is not None and draft.rider in taken:
                    rule, taken = later, {}
                later = None
                opening = draft.rider not in taken
                taken[draft.rider] = taken.get(draft.rider, 0) + len(draft.content)
                joined = drafts[rule].followed_by(draft.under(draft.rider) if opening else draft)
                has_room = opening or taken[draft.rider] + _rest_of_list(run, position) <= _RIDER_CHARS
                if has_room and len(joined.content) <= MAX_BELIEF_CHARS:
                    drafts[rule] = joined
                elif (
                    draft.rider != "Why" and kind_of(draft.content) == "rule" and not leans_on(draft.content)
                ):
                    drafts.append(draft._replace(rider=""))
    return drafts


def _rest_of_list(run: list[TextDraft], position: int) -> int:
    """Count the characters of the next items under the same lead-in. Half a list would read as all of it."""
    label = run[position].is_labelled and run[position].content.partition(": ")[0]
    rest = takewhile(lambda draft: draft.content.startswith(f"{label}: "), run[position + 1 : position + 9])
    return sum(len(draft.content) for draft in rest) if label else 0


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
TELLING = re.compile(r"\b(?:user|preferences|feedback|rules|conventions|architecture)\b", re.IGNORECASE)


class Outline(NamedTuple):
    """The headings and lead-ins above a block, outermost first.

    `parent` is an item that names a topic, and `task` the heading of the procedure that this is a step of.
    """

    headings: tuple[str, ...]
    leads: tuple[str, ...] = ()
    parent: str = ""
    task: str = ""
    memory_type: str = ""

    def below(self, lead: TextDraft | None) -> "Outline":
        return self._replace(leads=(*self.leads[-2:], lead.content)) if lead and lead.content else self

    def label(self, item: str, needed: bool) -> str:
        """What must go in front of `item`: whatever governs it, and its topic if that is `needed`."""
        above = [*self.headings, *self.leads]
        chosen = {title for title in above[-len(self.leads) - 2 :] if governs(title, item)}
        chosen.update(filter(is_set_aside, self.headings), [self.parent, self.task])
        for title in reversed(above if needed or self.parent else []):
            if title in self.leads or names_a_topic(title) or TELLING.search(title):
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
