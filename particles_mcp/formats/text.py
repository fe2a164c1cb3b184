"""Bytes, as editors and shells save them, to text."""

import codecs
import re

from particles_mcp.domain.accents import composed
from particles_mcp.domain.errors import InputError

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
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


def decode(data: bytes, name: str) -> str:
    """The text in `data`, in NFC, with `\\n` for every line end. Binary data raises InputError."""
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {what}, not text. Save it as Markdown or plain text first.")
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _wide_encoding(data[:_SAMPLE])
    text = data.decode(encoding, "replace") if encoding else _decode_narrow(data)
    # A crash can leave a file padded with zeros, and DOS tools end one with Ctrl-Z.
    text = text.rstrip("\x00\x1a") or text
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, len(sample) // 50):
        raise InputError(f"{name} holds binary data, not text. Save it as Markdown or plain text first.")
    text = text.replace("\x00", "").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return composed(_COLOUR.sub("", text))


def decode_log(data: bytes, name: str) -> str:
    """A crash can leave a run of NUL bytes in JSON Lines, which is no reason to lose the rest."""
    return decode(data.translate(None, b"\0") if data.startswith(b'{"') else data, name)


def _wide_encoding(sample: bytes) -> str | None:
    """UTF-16 with no mark shows in its spaces and line ends, whose zeros all fall on one side."""
    sample = sample.rstrip(b"\x00")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) < max(2, len(sample) // 50):
        return None
    if odd > 3 * even:
        return "utf-16-le"
    return "utf-16-be" if even > 3 * odd else None


def _decode_narrow(data: bytes) -> str:
    """UTF-8, even if a little damaged, unless most of the bytes beyond ASCII speak against it."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    text = decoder.decode(data)
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    # With nothing else to go by, a last byte such as that of "café" is a letter and not half of one.
    if sound >= broken and (sound or len(decoder.getstate()[0]) != 1):
        return text
    return data.decode("cp1252", "replace")
