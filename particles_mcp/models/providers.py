"""One call to a language model, by whichever provider the route names."""

from particles_mcp.domain.llm.calls import ModelRequest, ModelResponse, Route


async def complete(route: Route, request: ModelRequest) -> ModelResponse:
    """Make the call. Raises one of the errors in `calls`, but returns a cut reply."""
    # The SDK alone takes seconds to import.
    if route.provider == "anthropic":
        from particles_mcp.models.anthropic import ask
    elif route.provider == "openai":
        from particles_mcp.models.openai import ask
    elif route.provider == "codex":
        from particles_mcp.models.codex_command import ask
    else:
        from particles_mcp.models.claude_command import ask
    # Half of a surrogate pair, as a cut transcript holds, cannot be sent as UTF-8.
    return await ask(route, request._replace(prompt=request.prompt.encode(errors="replace").decode()))
