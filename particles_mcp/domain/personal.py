"""What, in a team's store, is its author's alone."""

from collections.abc import Sequence

from particles_mcp.domain.evidence import Evidence
from particles_mcp.domain.projects import GLOBAL
from particles_mcp.domain.vocabulary import SourceType

PERSONAL_SOURCES: tuple[SourceType, ...] = ("transcript", "conversation", "memory_file")
"""Their text is their author's alone. The beliefs that are drawn from it are shared."""


def private_among(stated: Sequence[Evidence], source_type: SourceType) -> set[str]:
    """The items of one source that are its author's alone: preferences, and text that is or holds one."""
    # What a project's rule file prefers is the team's choice.
    preferences = [
        one
        for one in stated
        if one.kind == "preference" and (source_type != "rule_file" or one.scope == GLOBAL)
    ]
    passages = (one.item for one in stated if not one.kind and source_type in PERSONAL_SOURCES)
    return {
        *passages,
        *(one.item for one in preferences),
        *(one.passage for one in preferences if one.passage),
    }
