"""Saying what is wrong with a call's arguments."""

from pydantic import ValidationError


def problems_in(error: ValidationError) -> str:
    """Pydantic's own text would repeat the input, which may be huge or secret."""
    return " ".join(f"{'.'.join(map(str, one['loc']))[:80]}: {one['msg']}." for one in error.errors()[:5])
