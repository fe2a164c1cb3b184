"""JSON with comments and trailing commas, changed by the smallest edits so that the rest keeps its bytes."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from particles_mcp.domain.text.json_comments import (
    comments_in,
    plain_json,
    without_comments,
    without_trailing_commas,
)

_BETWEEN = re.compile(r"[\s,:]*")
_SPACE = " \t\r\n"


class _Member(NamedTuple):
    """An object's key with its value, or a list's item, by offsets."""

    start: int
    value: int
    end: int
    comma: int | None


def loads(text: str, *, strict: bool = False) -> Any:
    """Parse JSON. Raise ValueError also for a repeated key, since readers differ on which one counts."""
    plain = text if strict else plain_json(text)
    return json.loads(plain, object_pairs_hook=_without_repeats, parse_constant=_refuse)


def is_blank(text: str) -> bool:
    """Whether there is nothing but comments and space."""
    return not without_comments(text).strip()


def rewrite(text: str, value: Any) -> str:
    """`text`, changed to hold `value`. New keys go last, and no comment is lost."""
    if re.search(r"\r(?!\n)", text):
        # A bare CR ends a comment too, and the editor looks only for LF.
        unix = rewrite(re.sub(r"\r(?!\n)", "\n", text), value)
        return unix if "\n" in text else unix.replace("\n", "\r")
    newline = "\r\n" if "\r\n" in text else "\n"
    while (current := loads(text)) != value:
        editor = _Editor(text, newline)
        text = editor.step(len(text) - len(editor.bare.lstrip()), len(editor.bare.rstrip()), current, value)
    return text


class _Editor:
    def __init__(self, text: str, newline: str) -> None:
        self.text, self.newline = text, newline
        self.bare = without_comments(text)
        self.plain = without_trailing_commas(self.bare)
        indented = re.search(r'\n([ \t]+)"', text)
        self.unit = indented[1] if indented else "  "

    def step(self, start: int, end: int, old: Any, new: Any) -> str:
        """The text after one edit that takes the value at `start:end` from `old` towards `new`."""
        if isinstance(old, dict) and isinstance(new, dict):
            members = self._members(start, end)
            for index, (key, member) in enumerate(zip(old, members, strict=True)):
                if key not in new:
                    return self._remove(start, end, members, index)
                if old[key] != new[key]:
                    return self.step(member.value, member.end, old[key], new[key])
            key = next(key for key in new if key not in old)
            return self._append(start, end, members, json.dumps(key, ensure_ascii=False) + ": ", new[key])
        if isinstance(old, list) and isinstance(new, list):
            members = self._members(start, end)
            if len(old) > len(new):
                return self._remove(start, end, members, _surplus(old, new))
            for member, before, after in zip(members, old, new, strict=False):
                if before != after:
                    return self.step(member.value, member.end, before, after)
            return self._append(start, end, members, "", new[len(old)])
        indent = self._indent_at(start)
        return self.text[:start] + self._comments(start, end) + self._dumps(new, indent) + self.text[end:]

    def _members(self, start: int, end: int) -> list[_Member]:
        decode = json.JSONDecoder().raw_decode
        members, at = [], self._skip(start + 1)
        while at < end - 1:
            value = self._skip(decode(self.plain, at)[1]) if self.plain[start] == "{" else at
            stop = decode(self.plain, value)[1]
            comma = self.bare.find(",", stop, following := self._skip(stop))
            members.append(_Member(at, value, stop, comma if comma >= 0 else None))
            at = following
        return members

    def _append(self, start: int, end: int, members: list[_Member], label: str, value: Any) -> str:
        text, last = self.text, members[-1] if members else None
        at = len(text[: end - 1].rstrip(_SPACE))
        outer = self._indent_at(start)
        own_line = last and not text[text.rfind("\n", 0, last.start) + 1 : last.start].strip()
        indent = self._indent_at(last.start) if last and own_line else outer + self.unit
        on_new_line = self.newline + indent + label + self._dumps(value, indent)
        if at == start + 1:
            return text[:at] + on_new_line + self.newline + outer + text[end - 1 :]
        if "\n" in text[at:end]:
            # Spaces at the end of a line comment are part of it.
            at = end - len(text[at:end].lstrip(" \t"))
            added = on_new_line
        else:
            added = " " + label + json.dumps(value, ensure_ascii=False)
        if last and last.comma is None:
            return text[: last.end] + "," + text[last.end : at] + added + text[at:]
        return text[:at] + added + ("," if last else "") + text[at:]

    def _remove(self, start: int, end: int, members: list[_Member], index: int) -> str:
        text, member = self.text, members[index]
        stop = member.end if member.comma is None else member.comma + 1
        kept = self._comments(member.start, stop)
        space = len(text[: member.start].rstrip(_SPACE))
        ends_line = not text[stop:].partition("\n")[0].strip()
        if (newline := text.rfind("\n", space, member.start)) < 0:
            cut = space
        else:
            # Whatever else is on this line must not join the one before, which may be a comment.
            cut = newline - (text[newline - 1] == "\r") if ends_line else member.start
        head, tail = text[: member.start] + kept if kept else text[:cut], text[stop:]
        if member.comma is None and index and (comma := members[index - 1].comma):
            head = head[:comma] + head[comma + 1 :]
        if not (head[start + 1 :] + text[stop : end - 1]).strip():
            return text[: start + 1] + text[end - 1 :]
        return head + tail

    def _comments(self, start: int, end: int) -> str:
        """Return the comments inside a value that is being removed, to stand in its place."""
        after = self.newline + self._indent_at(start)
        return "".join(comment + after for comment in comments_in(self.text[start:end]))

    def _dumps(self, value: Any, indent: str) -> str:
        return json.dumps(value, indent=self.unit, ensure_ascii=False).replace("\n", self.newline + indent)

    def _indent_at(self, at: int) -> str:
        line = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _skip(self, at: int) -> int:
        return match.end() if (match := _BETWEEN.match(self.plain, at)) else at


def _surplus(old: list[Any], new: list[Any]) -> int:
    """The item to drop from the longer list, so that the others stay as they are written."""
    first = next((index for index, item in enumerate(new) if item != old[index]), len(new))
    if old[first + 1 :] == new[first:]:
        return first
    return max(index for index, item in enumerate(old) if old.count(item) > new.count(item))


def _without_repeats(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"the key {next(key for key in keys if keys.count(key) > 1)!r} appears twice")
    return found


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")
