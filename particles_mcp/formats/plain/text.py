"""Bytes, as editors and shells save them, to text.

chardet was chosen on 2,418 notes made of Debian's translated messages and a few English lines: 13 languages
in 11 encodings, as one line, as eight, and as one among 20 of ASCII. Right, refused and misread:

    chardet 7.8, given only the lines that are not ASCII   2,404     9     5 (each had one line to go by)
    chardet 7.8, given the whole file                      2,209     0   209
    faust-cchardet 3.2                                     2,014   285   119
    charset-normalizer 3.5                                 1,997    95   326
    chardetng-py 0.3, which has no UTF-16                  1,765   110   543
"""

import codecs
import re
from io import BytesIO

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.text.accents import composed

_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a ZIP archive or an Office document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"SQLite format 3\x00": "a SQLite database",
}
# Tabs, page breaks and a terminal's bells, backspaces and colour codes all occur in text.
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SAMPLE = 8_192
_TERMINAL_CODES_AS_SPACES = bytes.maketrans(b"\x07\x08\x1a\x1b", b"    ")
_LEAST_CONFIDENCE = 0.005
"""Of chardet's. A right answer for one short line is often below 0.1."""


def decode(data: bytes, name: str) -> str:
    """The text in `data`, in NFC, with `\\n` for every line end. What is not text raises InputError."""
    return _tidied(decode_exactly(data, name))


def decode_log(data: bytes, name: str) -> str:
    """Decode JSON Lines, skipping any run of NUL bytes that a crash has left."""
    return decode(data.translate(None, b"\0") if data.startswith(b'{"') else data, name)


def decode_transcript(data: bytes, name: str) -> str:
    """Decode a client's transcript as UTF-8, so that a byte that does not fit damages only its line."""
    return _tidied(data.decode(errors="replace")) if data.startswith(b'{"') else decode(data, name)


def decode_exactly(data: bytes, name: str) -> str:
    """Decode text as it was saved, less a character that the end of `data` cuts in two."""
    # Imported here because a hook cannot spare the time.
    import chardet

    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {what}, not text. Save it as Markdown or plain text first.")
    guess = chardet.detect(
        _telling_lines(data),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        compat_names=False,
    )
    if not (encoding := guess["encoding"]):
        raise _binary(name)
    if guess["confidence"] < _LEAST_CONFIDENCE:
        raise InputError(f"{name} is not UTF-8, and its encoding cannot be told. Save it as UTF-8.")
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeError as error:
        raise InputError(f"{name} is damaged {encoding} text. Save it as UTF-8.") from error
    if not encoding.lower().startswith("utf") and _is_mostly_utf8(data):
        raise InputError(f"{name} mixes UTF-8 with another encoding. Save it as UTF-8.")
    # A crash can leave a file padded with zeros, and DOS tools end one with Ctrl-Z.
    text = text.rstrip("\x00\x1a") or text
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, len(sample) // 50):
        raise _binary(name)
    return text


def _telling_lines(data: bytes) -> bytes:
    """Keep the lines that show an encoding. Many lines of plain ASCII would outvote them."""
    unpadded = data.rstrip(b"\0") if data.endswith(bytes(4)) else data
    lines = (line for line in BytesIO(unpadded) if not line.isascii() or 0 in line)
    return b"".join(lines).translate(_TERMINAL_CODES_AS_SPACES)


def _is_mostly_utf8(data: bytes) -> bool:
    """Whether this is UTF-8 with a few other bytes, as when a Windows tool has added a line."""
    beyond_ascii = re.sub("[\0-\x7f]+", "", data.decode(errors="replace"))
    return len(beyond_ascii) >= 2 * beyond_ascii.count("\ufffd") > 0


def _tidied(text: str) -> str:
    text = text.replace("\x00", "").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return composed(_COLOUR.sub("", text))


def _binary(name: str) -> InputError:
    return InputError(f"{name} holds binary data, not text. Save it as Markdown or plain text first.")
