"""What the server says to the model in its own voice: its prompts."""

import json


def recall(topic: str = "") -> str:
    """Look up what is remembered about a topic."""
    return (
        f"Call the query tool about {_quoted(topic) if topic else 'the task at hand.'}\n\n"
        "Tell me what is remembered, with each belief's id and date, and point out any that is flagged. "
        "If nothing comes back, say so rather than guess."
    )


def remember(text: str = "") -> str:
    """Save something for later sessions."""
    return (
        f"Save {_quoted(text) if text else 'whatever in this session will matter later.'}\n\n"
        "Call particle_assert once for each claim, worded so that it makes sense alone. If a reply lists "
        "a related belief that the claim outdates, call particle_supersede on it. Tell me what you saved."
    )


def _quoted(text: str) -> str:
    return f"this text, given as a JSON string: {json.dumps(text, ensure_ascii=False)}"
