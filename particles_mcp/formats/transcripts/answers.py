"""Claude Code's dialogs, which it records as tool calls: what they offer, and how the user answers."""

import re
from collections.abc import Iterator
from typing import Any

from particles_mcp.formats.plain.jsonl import object_in, string_in

ASKING_TOOL, _PLANNING_TOOL = "AskUserQuestion", "ExitPlanMode"
_REFUSAL = r"(?s)The user doesn't want to [^\n]*the user said:\s(.*?)(?:\n\nNote: The user's next message.*)?"


def typed_in_refusal(output: str) -> str:
    """Return what the user told the agent to do instead of a call, or ""."""
    refusal = re.fullmatch(_REFUSAL, output)
    return refusal[1].strip() if refusal else ""


def offered(tool: str, arguments: dict[str, Any]) -> str:
    """Return the plan, or the questions and their options, that a call puts to the user. Else ""."""
    if tool == _PLANNING_TOOL:
        return string_in(arguments, "plan").strip()
    lines = []
    for question in _objects(arguments, "questions") if tool == ASKING_TOOL else ():
        lines.append(string_in(question, "question"))
        for option in _objects(question, "options"):
            lines.append(f"- {string_in(option, 'label')}: {string_in(option, 'description')}".rstrip(": "))
    return "\n".join(lines).strip()


def chosen(tool: str, details: dict[str, Any]) -> str:
    """Say what the user accepted in a call that succeeded, or return ""."""
    if tool == _PLANNING_TOOL:
        return "Approved the plan."
    picked = [label for labels, _ in _answers(details).values() for label in labels]
    return f"Picked {'; '.join(picked)}." if picked and tool == ASKING_TOOL else ""


def typed_in_answer(details: dict[str, Any]) -> str:
    """Return the answers and notes that the user typed. An option that they picked is the agent's wording."""
    notes, typed = object_in(details, "annotations"), []
    for question, (_, words) in _answers(details).items():
        typed += [words, string_in(object_in(notes, question), "notes").strip()]
    return "\n\n".join(dict.fromkeys(filter(None, typed)))


def _answers(details: dict[str, Any]) -> dict[str, tuple[list[str], str]]:
    """Split the answer to each question into the options that were picked, and what was typed."""
    labels = {
        string_in(option, "label")
        for question in _objects(details, "questions")
        for option in _objects(question, "options")
    }
    answers, split = object_in(details, "answers"), {}
    for question in answers:
        # Several choices are joined by commas, and what was typed comes last.
        picked, rest = [], f"{string_in(answers, question)}, "
        while label := max((label for label in labels if rest.startswith(f"{label}, ")), key=len, default=""):
            picked.append(label)
            rest = rest.removeprefix(f"{label}, ")
        split[question] = picked, rest.removesuffix(", ").strip()
    return split


def _objects(record: dict[str, Any], key: str) -> Iterator[dict[str, Any]]:
    members = record.get(key)
    return (member for member in (members if isinstance(members, list) else ()) if isinstance(member, dict))
