"""Commands, files and counts in a sentence."""

from collections.abc import Sequence

_QUOTED_CHARS = 60


def code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def listing(names: Sequence[str], most: int) -> str:
    """Join names as in "`a`, `b` and 3 more"."""
    shown = [code(name) for name in names[:most]]
    *rest, last = shown + ([f"{len(names) - most} more"] if len(names) > most else [])
    return f"{', '.join(rest)} and {last}" if rest else last


def quoted(text: str, beside: str = "") -> str:
    """Quote a few words of a text: its first, or else those where it parts from the text `beside` it."""
    text = " ".join(text.split()).rstrip(".")
    shared = next((at for at, char in enumerate(text) if char != beside[at : at + 1]), len(text))
    if shared > _QUOTED_CHARS * 2 // 3 and len(text) > _QUOTED_CHARS:
        start = shared - _QUOTED_CHARS // 3
        text = "…" + text[text.find(" ", start, shared) + 1 or start :]
    if len(text) > _QUOTED_CHARS:
        end = text.rfind(" ", _QUOTED_CHARS // 2, _QUOTED_CHARS)
        text = text[: end if end > 0 else _QUOTED_CHARS] + "…"
    return f'"{text}"'


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
