"""Inline Markdown as the plain text that a digest shows."""

import re
from html import unescape

_CODE = re.compile(r"(?<!`)(``.{1,500}?``|`[^`]{1,500}`)")
_TARGET = r"\(((?:[^()]|\([^()]*\)){0,500})\)"
_LINK = re.compile(rf"(?<!\w)\[([^\[\]]{{0,300}})\]{_TARGET}")
_WIKI_LINK = re.compile(r"\[\[([^\[\]]{1,200})\]\]")
_STRUCK = r"~~[^~]{1,500}~~|<(?:del|s)>[^<]{1,500}</(?:del|s)>"
_DROPPED = re.compile(
    rf"!\[[^\[\]]{{0,300}}\]{_TARGET}|<!--.{{0,1000}}?-->|{_STRUCK}|\[\^\w+\]"
    r"|</?(?:b|i|u|p|em|strong|kbd|sub|sup|span|div|details|img|a)(?: [^<>]{0,300}=[^<>]{0,300})?>(?!/)"
)
# Stricter than CommonMark, which would take the stars of a glob and the underscores of __init__.py.
_EMPHASIS = re.compile(
    r"(?<![a-zA-Z0-9_/*\\.])(\*{1,3}|_)(?![\s*_/.,])(.{1,500}?)(?<![\s/\\*])\1(?![a-zA-Z0-9_/*])"
)
_UNDERSCORED = re.compile(r"(?<!\w)__([^_]{1,200}[ :][^_]{0,200}|[A-Z][^_]{0,200})__(?!\w)")
_LOOSE_BOLD = re.compile(r"(?<![^\s(])\*\*(?=[^\s/*.])|(?<=[^\s/*])\*\*(?![^\s:,.;)])")
_UNSPACED_BREAK = re.compile(r"(?<=[\u3000-\u9fff，])\n\s*(?=[\u3000-\u9fff])")
_HELD = "\x00"


def plain(source: str) -> str:
    """`source` on one line, without emphasis, images, comments or struck-out text. Code spans are kept."""
    text = " ".join(_UNSPACED_BREAK.sub("", source).replace(_HELD, "").split())
    spans: list[str] = []

    def hold(span: re.Match[str]) -> str:
        spans.append(span[0])
        return f"{_HELD}{len(spans) - 1}{_HELD}"

    def release(text: str) -> str:
        return re.sub(f"{_HELD}(\\d+){_HELD}", lambda held: spans[int(held[1])], text)

    text = _DROPPED.sub("", _CODE.sub(hold, text))
    text = _LINK.sub(lambda link: _link(release(link[1]), link[1], link[2]), _WIKI_LINK.sub(r"\1", text))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", _UNDERSCORED.sub(r"\1", text)))
    text = re.sub(r"<(https?://[^\s<>]+)>|<br ?/?>", r" \1", _LOOSE_BOLD.sub("", text))
    text = re.sub(
        r"&#?\w{2,8};", lambda entity: unescape(entity[0]), re.sub(r"\\([*_|#<>\[\]])", r"\1", text)
    )
    return release(" ".join(text.split()))


def opens_struck_out(source: str) -> bool:
    """Whether the first words of `source` are struck out, and with them perhaps its subject."""
    return re.match(_STRUCK, source.lstrip("*_ ")) is not None


def is_only_links(source: str) -> bool:
    """Whether `source` is only links, bare addresses, @imports or a cross-reference to other notes."""
    if "[[" in source and re.match(r"\W*(?:see also|related|companion)\b", source, re.IGNORECASE):
        return True
    rest = _LINK.sub("", _DROPPED.sub("", _WIKI_LINK.sub("", source)))
    rest = re.sub(
        r"https?://\S+|(?<!\S)@\S+|^\W*(?:see also|see|related|links?)\b", "", rest, flags=re.IGNORECASE
    )
    return not any(letter.isalnum() for letter in rest)


def _link(shown: str, label: str, target: str) -> str:
    """A belief that points somewhere is of no use without the address."""
    target = target.strip().partition(' "')[0]
    named = target.removeprefix("./").strip("/") in shown or ("/" in shown and shown.strip("`") in target)
    return label if named or target.startswith("#") or len(target) > 100 else f"{label} ({target})"
