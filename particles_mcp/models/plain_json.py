"""Asking for JSON in words, where nothing makes the model keep to a schema."""

import json
import re

from particles_mcp.domain.llm import Request

# Only the first opening is tried: where it fails all do, and trying each takes quadratic time.
_FENCED = re.compile(r"(?>.*?```[a-zA-Z]*+\s*+(?=[\[{]))(.+[\]}])\s*+```", re.S)


def system_with_schema(request: Request) -> str:
    schema = json.dumps(request.schema)
    return f"{request.system}\n\nReply with one JSON value and nothing else. Its JSON Schema is:\n{schema}"


def unwrapped(text: str) -> str:
    """The reply without the reasoning before it or the code fence around it."""
    text = text.strip()
    # JSON may quote either mark. Some chat templates write the opening <think> themselves.
    if text.startswith("<think>") or not (text.startswith("{") or "```" in text.partition("</think>")[0]):
        text = text.split("</think>", 1)[-1].strip()
    fenced = None if text.startswith(("{", "<think>")) else _FENCED.match(text)
    return fenced[1] if fenced else text
