import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from particles_mcp.domain.errors import InputError
from particles_mcp.formats.text import decode

NOTE = "# Café\n\nThe “blue” cluster serves Zürich.\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_note_reads_the_same_in_every_encoding(encoding):
    assert decode(NOTE.encode(encoding), "note.md") == NOTE


def test_line_ends_become_newlines_and_nothing_else_does():
    assert decode("a\r\nb\rc\u2028d\fe".encode(), "note.md") == "a\nb\nc\u2028d\fe"


def test_terminal_colours_are_dropped():
    assert decode(b"\x1b[32m# Done\x1b[0m", "note.md") == "# Done"


def test_accents_are_composed():
    assert decode("cafe\u0301".encode(), "note.md") == "café"


def test_utf8_cut_in_mid_character_stays_utf8():
    assert decode("端口是八".encode()[:-1], "note.md") == "端口是"


def test_utf8_with_a_stray_byte_stays_utf8():
    assert decode("běží ".encode() + b"\x92 ok", "note.md") == "běží \ufffd ok"


def test_a_last_cp1252_letter_is_not_taken_for_a_cut():
    assert decode(b"caf\xe9", "note.md") == "café"


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7\n", bytes(range(256)) * 4, bytes(100), b"\x7fELF\x02\x01\x01\0\0\0\x03"]
)
def test_binary_data_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"report\.md .* not text"):
        decode(data, "report.md")


@settings(derandomize=True, database=None, deadline=None)
@given(st.binary())
def test_any_bytes_give_storable_text_or_an_input_error(data):
    try:
        text = decode(data, "note.md")
    except InputError:
        return
    assert not {0, 13} & set(text.encode())
