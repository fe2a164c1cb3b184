"""Leaving out of transcripts and memory notes what was said or written off the record."""

import glob
import json
import os
import re
from collections.abc import Sequence
from functools import lru_cache

from particles_mcp.domain.activity.off_record import Period, overlaps, sift
from particles_mcp.domain.core.ids import checksum
from particles_mcp.domain.core.statements import Transcript, Turn
from particles_mcp.domain.core.vocabulary import DAY
from particles_mcp.formats.interchange.any_transcript import transcript_in
from particles_mcp.formats.plain.jsonl import read_lines
from particles_mcp.formats.plain.text import decode_transcript
from particles_mcp.host.clients import exclusions
from particles_mcp.host.clients.hook_clients import adapter_of
from particles_mcp.host.files.basics import modified_at, read_or_empty, stamp_of, write_atomically
from particles_mcp.host.repository.workspace import identify, plausible
from particles_mcp.host.state import off_record
from particles_mcp.host.state.home import Home


def on_the_record(home: Home, transcript: Transcript, path: str, *folders: str) -> Transcript:
    """Return what may be kept of any client's transcript. `folders` add to the one that it names."""
    transcript = adapter_of(transcript.client).completed(transcript, path)
    first = next(iter(transcript.turns), None)
    if not first or exclusions.was_excluded(home, path, first.session):
        return transcript._replace(turns=[])
    places = [os.path.realpath(plausible(transcript.cwd or "/")), *filter(None, folders)]
    pauses = off_record.periods(home, *places, *(identify(place).path for place in places))
    if first.agent and (parent := _parent_of(path, first.session)):
        # A reply stays off the record past the end of a pause, and may start a subagent then.
        recent = tuple((start, end) for start, end in pauses if start <= (first.date or 0) < end + DAY)
        pauses += _periods_of(parent, stamp_of(parent), recent)
    marks = off_record.note_path(home, "turns")
    sifted = sift(
        transcript.turns, pauses, off_record.marks_in(marks), transcript.open_line, modified_at(path) / 1e9
    )
    off_record.add_marks(marks, sifted.paused_at)
    if sifted.periods and path:
        write_atomically(off_record.note_path(home, "periods", path), json.dumps(sifted.periods).encode())
    return transcript._replace(turns=sifted.kept, open_line=sifted.open_line)


def less_off_record(home: Home, transcript: str, events: Sequence[Sequence[Turn]]) -> list[list[Turn]]:
    """Drop the hooks' turns that are off the record by their transcript, in case a prompt's hook failed."""
    periods = json.loads(read_or_empty(off_record.note_path(home, "periods", transcript)) or "[]")
    return [[turn for turn in turns if not overlaps(periods, None, turn.date)] for turns in events]


def _parent_of(path: str, session: str) -> str:
    """Find the transcript of a subagent's session: in a folder above its own, or among Codex's days."""
    above, inside, _ = path.rpartition("/subagents/")
    folder, name = glob.escape(os.path.dirname(path)), f"*{glob.escape(session)}.jsonl"
    patterns = [f"{glob.escape(above)}.jsonl"] if inside else [f"{folder}/{name}"]
    patterns.append(f"{os.path.dirname(folder)}/session-*-{glob.escape(session[:8])}.jsonl")
    if re.search(r"/\d{4}/\d\d/\d\d$", folder):
        patterns.append(f"{folder[:-11]}/*/*/*/{name}")
    found = (other for pattern in patterns for other in glob.iglob(pattern) if session or inside)
    return next((other for other in found if other != path and os.path.isfile(other)), "")


@lru_cache(maxsize=4)
def _periods_of(path: str, _stamp: str, pauses: tuple[Period, ...]) -> list[Period]:
    """Return when a session was off the record. Few ever are, so most are not parsed."""
    with open(path, "rb") as file:
        hints = (re.search(rb"(?:<|u003c)private|off.{1,9}the.{1,9}record", line.lower()) for line in file)
        if not (pauses or any(hints)):
            return []
        file.seek(0)
        text = decode_transcript(file.read().lstrip(b"\0"), path)
    return sift(transcript_in(read_lines(text)).turns, pauses).periods


def withhold_lines(home: Home, path: str, before: str, after: str) -> None:
    """Note the fingerprint of each line that a note gains off the record."""
    gained = {_mark(line) for line in after.split("\n") if line.strip()}
    off_record.add_marks(_marks_of(home, path), sorted(gained - set(map(_mark, before.split("\n")))))


def without_withheld(home: Home, path: str, text: str) -> str:
    """Blank the lines that a note gained off the record."""
    if not (marks := off_record.marks_in(_marks_of(home, path))):
        return text
    return "\n".join("" if _mark(line) in marks else line for line in text.split("\n"))


def is_withheld(home: Home, path: str) -> bool:
    return os.path.exists(_marks_of(home, path))


def _marks_of(home: Home, path: str) -> str:
    return off_record.note_path(home, "notes", os.path.realpath(path))


def _mark(line: str) -> str:
    return checksum(ascii(line.strip()))[:16]
