"""Which program is calling, by its own account."""

from mcp.server.session import ServerSession


def client_name(session: ServerSession) -> str:
    """An older client says it only in its handshake, of which an engine keeps nothing."""
    return session.client_params.client_info.name if session.client_params else ""
