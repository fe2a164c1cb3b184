"""What passes between a hook and the user, and not the model: receipts, notices, and the plugin's option."""

import os
from contextlib import suppress

from particles_mcp.domain.activity.hook_events import Session
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import plugin
from particles_mcp.host.clients.hook_clients import adapter_of
from particles_mcp.host.state import notices
from particles_mcp.host.state.home import Home


def is_reading(event: str, session: Session, payload: Json) -> bool:
    """Whether the client shows this hook's message, and somebody is there to read it."""
    if event not in ("session-start", "user-prompt-submit", "stop") or payload.get("agent_id"):
        return False
    return not session.is_scripted and adapter_of(session.client).shows_notice(event, session)


def message(home: Home, project: str, receipt: str) -> str:
    """Return the one line for the user: the notices that wait, and the receipt."""
    parts = [*notices.take(home, project), notices.one_line(receipt)]
    return f"Particles: {' | '.join(filter(None, parts))}" if any(parts) else ""


def note_config(home: Home, trouble: str) -> None:
    """Have the user told, once, of what is wrong in the config. It is empty if nothing is."""
    with suppress(OSError):
        if trouble:
            notices.leave(home, f"config {home.config}", trouble, cause=trouble)
        else:
            notices.withdraw(home, f"config {home.config}")


def follow_plugin_option(home: Home) -> None:
    """Switch learning when the plugin's option has changed. Otherwise config.yaml has the last word."""
    marker = home.path("claude-code", "plugin-learns")
    if (is_on := plugin.wants_learning()) != os.path.exists(marker):
        from particles_mcp.service.setup.learning_switch import follow_plugin

        follow_plugin(home, is_on, marker)
