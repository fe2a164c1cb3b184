"""Tools as clients see them: flat schemas going out, and errors that a model can act on coming back."""

from collections.abc import Iterable
from typing import Any

import mcp_types
from pydantic import ValidationError

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.server.tools import Tool


def describe(tool: type[Tool]) -> mcp_types.Tool:
    schema = tool.model_json_schema()
    properties = {name: _flat(member) for name, member in schema["properties"].items()}
    return mcp_types.Tool(
        name=tool.name,
        description=" ".join(schema["description"].split()),
        input_schema={"type": "object", "properties": properties}
        | {k: schema[k] for k in ["required"] if k in schema},
        # No write destroys anything, and Codex runs a tool unasked only when it is told so.
        annotations=mcp_types.ToolAnnotations(
            read_only_hint=not tool.writes, destructive_hint=False, open_world_hint=False
        ),
        _meta=tool.meta,
    )


def parse(tool: type[Tool], arguments: dict[str, Any]) -> Tool:
    try:
        return tool.model_validate(arguments)
    except ValidationError as error:
        raise InputError(f"{problems_in(error)} {tool.name} takes: {argument_names(tool)}.") from error


def no_such_tool(name: str, offered: Iterable[str]) -> str:
    return f"There is no tool called {name[:60]!r}. The tools are: {', '.join(offered)}."


def argument_names(tool: type[Tool]) -> str:
    names = (
        f"{name} (required)" if field.is_required() else name for name, field in tool.model_fields.items()
    )
    return ", ".join(names) or "no arguments"


def _flat(member: Json) -> Json:
    """Describe an optional value as the value itself, since several clients reject `anyOf`."""
    merged = member | member.get("anyOf", [{}])[0]
    return {
        key: value
        for key, value in merged.items()
        if key not in ("anyOf", "title") and value not in (None, [])
    }


def problems_in(error: ValidationError) -> str:
    """Word a validation error without the input, which may be huge or secret."""
    return " ".join(
        f"{'.'.join(map(str, problem['loc']))[:80]}: {problem['msg']}." for problem in error.errors()[:5]
    )
