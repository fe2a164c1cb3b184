"""Finding `<private>` spans, and the prompts that ask to be left off the record."""

import re
from bisect import bisect_right
from collections.abc import Iterator

_TAG = r"(?i)<(/?)private\s{0,8}>"
_CODE_SPAN = r"(?<!`)(`{1,2})(?!`)[^\n]{1,300}?(?<!`)\1(?!`)"
# A client puts a label such as "[Image #1]" where something was attached.
_OPENING = r"(?i)(?:\s*\[[^\[\]\n]{1,60}\]){0,20}[\W_]{0,20}"
_PHRASE = r"off[\s-]+the[\s-]+record"
# After a few other words, only a colon tells a request from a mention.
_OFF_THE_RECORD = rf"{_OPENING}(?:{_PHRASE}(?![^\W_])|(?:[\w'\u2019]{{1,12}},? ){{1,3}}{_PHRASE}:)"


def is_off_the_record(prompt: str) -> bool:
    return bool(re.match(_OFF_THE_RECORD, prompt))


def hides_its_reply(prompt: str) -> bool:
    """Whether the reply to a prompt stays out. One to a private span often repeats it, without the tags."""
    return is_off_the_record(prompt) or any(private_spans(prompt))


def private_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each span, tags included. One that is never closed runs to the end."""
    if "<" not in text or "<private" not in text.lower():
        return
    tags = list(re.finditer(_TAG, text))
    edges = [edge for code in re.finditer(_CODE_SPAN, text) for edge in code.span()]
    # Each tag's code span, as an odd number, or 0 in prose.
    within = [at if (at := bisect_right(edges, tag.start())) % 2 else 0 for tag in tags]
    depth = first = 0
    for at, tag in enumerate(tags):
        if depth and within[at] in (0, within[first]):
            depth += -1 if tag[1] else 1
            if not depth:
                yield tags[first].start(), tag.end()
        elif not (depth or tag[1]):
            is_closed = at + 1 < len(tags) and tags[at + 1][1] and within[at + 1] in (0, within[at])
            if within[at]:
                is_mention = not (is_closed and text[tag.end() : tags[at + 1].start()].strip(" .…"))
            else:
                # A type's argument, as in `Key<Private>`.
                is_mention = (
                    not is_closed and tag[0] == "<Private>" and text[tag.start() - 1 : tag.start()].isalnum()
                )
            depth, first = int(not is_mention), at
    if depth:
        yield tags[first].start(), len(text)
