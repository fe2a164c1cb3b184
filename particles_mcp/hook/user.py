"""What passes between a hook and the user, and not the model: notices, and the plugin's option."""

import json
import os
from contextlib import suppress

from particles_mcp.hook.call import Call
from particles_mcp.host.clients import plugin
from particles_mcp.host.state import notices
from particles_mcp.host.state.home import Home


def notices_for(call: Call) -> str:
    """Take the notices that wait, if somebody is there to read them."""
    can_show = call.event in ("session-start", "user-prompt-submit") and call.session.client != "cursor"
    if not (can_show and (waiting := notices.untold(call.home))) or _is_unattended(call):
        return ""
    return notices.take(waiting)


def _is_unattended(call: Call) -> bool:
    if call.session.is_scripted or call.payload.get("agent_id"):
        return True
    if call.session.client == "codex" and os.path.isfile(call.session.transcript):
        from particles_mcp.formats.transcripts.codex import is_a_scripts
        from particles_mcp.host.files.reading import read_head

        with suppress(Exception):
            return is_a_scripts(json.loads(read_head(call.session.transcript).partition(b"\n")[0])["payload"])
    return False


def follow_plugin_option(home: Home) -> None:
    """Switch learning when the plugin's option has changed. Otherwise config.yaml has the last word."""
    marker = home.path("claude-code", "plugin-learns")
    if (is_on := plugin.wants_learning()) != os.path.exists(marker):
        from particles_mcp.service.setup.learning_switch import follow_plugin

        follow_plugin(home, is_on, marker)
