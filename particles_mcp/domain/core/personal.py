"""The one rule for what may leave a person: into a tracked file, a shared topic or a team's store.

It goes by where something was said. Wording only ever keeps more in, since a statement that was made
outright has no place to go by.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from particles_mcp.domain.core.evidence import Draft, Evidence
from particles_mcp.domain.core.sources import TOPICS_URI, Source
from particles_mcp.domain.core.vocabulary import OBSERVED_BY, SourceType

PERSONAL_SOURCES: tuple[SourceType, ...] = ("transcript", "conversation", "memory_file")
"""Their whole text is private, even where some of their beliefs are not."""

PERSONAL_TYPES = ("user", "feedback", "preference")
_PROJECT_TYPES = ("project", "reference", "decision", "fact", "lesson", "playbook")
_TYPE_IN_NAME = r"/memory/(user|feedback|project|reference)(?:[/_]|\.md$)"
_ABOUT_THE_USER = r"""(?x)
      ^(?: I(?:\ am|['’]m|\ like|\ prefer|\ live|\ work) | My\ (?:name|e-?mail|role|time\ ?zone)
         | (?:The\ u|U)ser\ (?:is\ an?|likes|prefers|wants|works|lives) )\b
    | \byour\ (?:replies|responses)\b
"""
_SPEAKS_OF_THE_USER = r"""(?x)
      (?:^|\ )(?:I|I['’](?:m|ve|ll|d)|[Mm]y|me|myself)(?=\ |[,.;!]|$)
    | ^(?:The\ u|U)ser(?:['’]s|\ (?:is|was|has|will|does|doesn['’]t|dislikes|hates|asked|said|speaks))\b
    | \b(?i:ask|asking|tell|address|answer|(?:reply|respond|speak)\ to|(?:check|confirm)\ with)\ the\ user\b
    | \b(?i:reply|respond|answer|speak)\ (?:to\ \w+\ )?in\ [A-Z][a-z]+(?:ish|ese|an|ch|ic|i|ek)\b
    | (?:^|\ )(?:[Ii]ch|mir|mich|[Mm]eine?[nmr]?|[Jj]e|moi|[Yy]o|[Ee]stoy|conmigo|[Ee]stou|comigo
        |[Mm]eu|[Mm]inha|[Яя]|[Мм]не|[Мм]еня|мной
        |(?i:resp[oó]nde|cont[eé]sta|h[aá]bla|preg[uú]nta)me)(?=\ |[,.;!]|$)
    | \w-moi\b | \b[Jj]['’](?:ai|aime)\b | (?<!自)我(?![们們々]) | 私[はのにを]
"""
_ABOUT_THE_USER_HEADING = r"""(?ix) (?:^|>\ ) [^\w>]* (?:
      (?: about\ (?:the\ user|me) | who\ I\ am | who\ the\ user\ is
        | (?:sobre|acerca\ del?)\ (?:(?:el\ |o\ )?usu[aá]rio|m[ií]m?) | über\ (?:den\ (?:be)?nutzer|mich)
        | [aà]\ propos\ de\ (?:l['’]utilisateur|moi) | о\ пользователе | обо\ мне )\b
    | 关于(?:用户|我) | 關於(?:用戶|使用者|我) | (?:ユーザー|私)について | 사용자에\ 대해 )
"""
_PERSONAL_HEADING = r"""(?ix) (?:^|>\ ) [^\w>]* (?:
      (?:(?:the\ )?user(?:['’]s)?|my|personal)
      (?: :?(?:\ >|$) | \ (?:profile|preferences|notes|background|info|information|context|details|bio)\b )
    | (?:working|communication)\ style\b )
"""

SHARE = "share"
"""The action of a transaction in which a member gives the team something that was private."""


class Provenance(NamedTuple):
    """Where something was said."""

    source: Source
    note_type: str = ""
    """The `type` in a note's frontmatter."""
    is_local: bool = False
    """Whether it is a rule file that its owner keeps to themselves: a user-level or a local one."""


class Privacy(NamedTuple):
    """Why a belief is its author's alone, and whether they can still put it in a repository, by its id."""

    reason: str
    can_be_shared: bool = False


def privacy_of(place: Provenance, content: str, said: Evidence) -> Privacy | None:
    """Return why a belief is private, given where it was said, or None if it may be shared."""
    source = place.source
    by_name = re.search(_TYPE_IN_NAME, source.uri) if source.type != "rule_file" else None
    note_type = place.note_type or (by_name[1] if by_name else "")
    if place.is_local:
        return Privacy("comes from a rule file of your own")
    if note_type in PERSONAL_TYPES:
        return Privacy(f"comes from a memory of type {note_type}")
    if re.search(_ABOUT_THE_USER_HEADING, said.context):
        return Privacy("is about you, and not about the project")
    # What a project's own files prefer is the team's choice.
    if (source.type == "rule_file" or source.uri.startswith(TOPICS_URI)) and not said.cited:
        return None
    if said.kind == "preference":
        return Privacy("is a personal preference")
    if re.search(_ABOUT_THE_USER, content):
        return Privacy("is about you, and not about the project")
    is_outright = source.type in ("assertion", "claims") or said.cited
    if is_outright and any(re.search(_SPEAKS_OF_THE_USER, words) for words in (content, said.quote)):
        return Privacy("speaks of you", can_be_shared=True)
    is_untyped = source.type == "memory_file" and note_type not in _PROJECT_TYPES
    if is_untyped or re.search(_PERSONAL_HEADING, said.context):
        return Privacy("comes from your own notes", can_be_shared=True)
    if source.type == "memory_file":
        return None
    # A lesson is drawn from what the tools did, and not from what anyone said.
    if source.type in PERSONAL_SOURCES and said.author != OBSERVED_BY:
        return Privacy("comes from your prompts", can_be_shared=True)
    return None


def is_private(place: Provenance, content: str, said: Evidence) -> bool:
    """Whether a belief or a passage is its author's alone. What is marked so already stays so."""
    if said.kind:
        return bool(said.is_private or privacy_of(place, content, said))
    has_private_text = place.source.type in PERSONAL_SOURCES or place.note_type in PERSONAL_TYPES
    return bool(
        said.is_private
        or has_private_text
        or place.is_local
        or re.search(_ABOUT_THE_USER_HEADING, said.context)
    )


def with_privacy(place: Provenance, drafts: Sequence[Draft]) -> list[Draft]:
    """Mark the drafts that are private. A passage that holds a private belief is private too."""
    private = [draft.evidence for draft in drafts if is_private(place, draft.content, draft.evidence)]
    items = {said.item for said in private} | {said.passage for said in private}
    return [
        draft._replace(evidence=draft.evidence._replace(is_private=draft.evidence.item in items))
        for draft in drafts
    ]
