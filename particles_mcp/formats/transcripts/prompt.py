"""Separates what the user typed from what a client puts into a prompt under the user's name."""

import re

from particles_mcp.domain.intake.private import hides_its_reply

_WRAPPER = re.compile(
    r"""
    (?: ^[ \t]*+ | (?<=>) | (?=<system-reminder>)(?<!`) )
    < (?P<tag> system[-_](?:reminder|instruction) | ide_\w{1,30} | (?:local-)?command-[a-z]{1,20}
             | bash-[a-z]{1,20} | task-notification | (?:teammate|agent|cross-session)-message
             | [a-z-]{1,40}-hook | persisted-output | tool_use_error | particles[\w-]{0,20} )
    (?: [ ][^<>\n]{0,500} )? >
    .*? (?: </(?P=tag)> | \Z )
    # Some versions name a task's output file on the next line.
    (?: (?<=</task-notification>) \n [^\n]{1,1000} \.output $ )?
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)

# Older versions mark none of these with a flag.
_NOTICE = re.compile(
    r"""
      \[Request\ interrupted\ by\ user
    | This\ session\ is\ being\ continued\ from\ a\ previous\ conversation
    | Caveat:\ The\ messages\ below\ were\ generated
    | Base\ directory\ for\ this\ skill:
    | Your\ task\ is\ to\ create\ a\ detailed\ summary\ of\ the\ conversation
    | [\w:]{1,40}\ (?:hook|operation)\ (?:feedback|blocking\ error|additional\ context|success)
    | \[Terminal\ [^\]\n]{1,100}?\ notification:
    | Operation\ stopped\ by\ hook
    | Unknown\ (?:slash\ command|skill):
    | \[Image:\ (?:source|original)
    | API\ Error:\ \d{3}\ \{
    """,
    re.VERBOSE,
)

# The `#` shortcut is the user's way of saying "remember this".
_MEMORY_INPUT = re.compile(r"<user-memory-input>(?P<note>.*)</user-memory-input>", re.DOTALL)


def typed_text(prompt: str) -> str:
    """The user's own words in one block of a prompt, or "" when it has none."""
    # A slash command is never kept, but its arguments may ask that its reply is not either.
    if hides_its_reply(prompt.partition("<command-args>")[2].partition("</command-args>")[0]):
        return "Off the record."
    text = _WRAPPER.sub("", prompt).strip()
    if memory := _MEMORY_INPUT.fullmatch(text):
        return f"Remember: {memory['note'].strip()}"
    return "" if _NOTICE.match(text) else text
