"""Picks out of a user's turn what they plainly meant to last."""

import re

from particles_mcp.domain.statements import MAX_BELIEF_CHARS, Statement


def lasting_statements(text: str) -> list[Statement]:
    """The standing instructions in one turn that the user typed."""
    if len(text) <= MAX_BELIEF_CHARS and re.fullmatch(r"(?i)(?:always|from now on),? [^\n?]+", text):
        return [Statement(text, "rule", quote=text)]
    return []
