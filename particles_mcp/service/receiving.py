"""What an engine checks in the material that a member's machine has read for it."""

from particles_mcp.domain.errors import InputError
from particles_mcp.domain.intake import admit, admit_client, admit_field
from particles_mcp.domain.sources import LOGS
from particles_mcp.domain.statements import MAX_BELIEF_CHARS, Statement, Turn
from particles_mcp.domain.vocabulary import DAY, Instant
from particles_mcp.formats.snapshots import reworded
from particles_mcp.service.materials import Material, admitted_document

_MAX_URI_CHARS = 2_000


def received(material: Material, person: str, now: Instant) -> Material:
    """As that person's source, and redacted again: any program may have sent it."""
    source = material.source
    if source.type == "assertion":
        raise InputError("An assertion is not a source to deposit. Assert it.")
    expected = Statement if source.type == "claims" else Turn if source.type in LOGS else ()
    for record in material.records:
        if not isinstance(record, expected):
            raise InputError(f"Line {record.line} is not a record of a {source.type}.")
        if isinstance(record, Statement) and not _is_sound(record):
            raise InputError(
                f"The claim on line {record.line} is empty or too long, or its confidence is out of range."
            )
    dates = [material.date, *(one.date for one in material.records)]
    dates += [one.valid_until for one in material.records if isinstance(one, Statement)]
    if not all(0 <= date <= now + 36_500 * DAY for date in dates if date is not None):
        raise InputError(f"{source.uri[:200]} has a date that is before 1970, or over a century ahead.")
    uri = admit_field("uri", source.uri, _MAX_URI_CHARS)
    return material._replace(
        source=source._replace(uri=uri, client=admit_client(source.client)).of(person),
        text=admitted_document(material.text),
        records=[reworded(one, admit) for one in material.records],
        details=reworded(material.details, admit),
        stamp="",
    )


def _is_sound(claim: Statement) -> bool:
    is_sized = len(claim.content) <= MAX_BELIEF_CHARS and bool(admit(claim.content).strip())
    return is_sized and 0 <= (claim.confidence or 0) <= 1
