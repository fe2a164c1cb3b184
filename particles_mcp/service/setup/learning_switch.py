"""Switching learning on and off, which is the user's to do and no agent's."""

import os
from contextlib import suppress

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.llm.calls import Usage, cost_of, route_through, routes_of
from particles_mcp.formats.plain.text import decode
from particles_mcp.formats.settings.config import read_config
from particles_mcp.formats.settings.yaml_edit import with_switch
from particles_mcp.host.clients.loaded_rules import codex_own_rules
from particles_mcp.host.files.basics import is_read_only, write_atomically
from particles_mcp.host.state import notices
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.config import session_settings
from particles_mcp.service.core.consent import is_an_agents_shell
from particles_mcp.service.core.file_edits import Edit, apply, content_of

_SENT = "Sent: your prompts, the replies, failed commands and related beliefs, with secrets masked."
_ON_A_LOGIN = "on your login. That counts against your plan's limits, or is billed to your API account."
_A_SESSION = Usage(12_000, 1_000)
"""One of twenty turns takes no more than this."""


def is_decided(home: Home) -> bool:
    """Whether config.yaml says that learning is on, or that it is off."""
    text = decode(content_of(home.config) or b"", home.config)
    return "enabled" in read_config(text, home.config).overrides.get("learning", {})


def plan(home: Home, is_on: bool) -> list[Edit]:
    """Plan to set `learning.enabled`. There is no edit if it is so already."""
    text = decode((before := content_of(home.config)) or b"", home.config)
    if (after := with_switch(text, home.config, "learning", "enabled", is_on)) == text:
        return []
    if is_read_only(home.config):
        raise InputError(f"{home.config} is read-only. Set learning.enabled to {str(is_on).lower()} in it.")
    after = after.replace("\n", "\r\n") if before and b"\r\n" in before else after
    return [Edit(home.config, "learning.enabled", before, after.encode())]


def terms(settings: Settings) -> list[str]:
    """Say what is sent, to whom, how it is billed and about what it costs."""
    llm, named = settings.llm, routes_of(settings.llm).get("learning")
    routes = [named] if named else [route_through(llm, client) for client in ("claude-code", "codex")]
    dollars = max(cost_of(llm, route.model, _A_SESSION) for route in routes if route)
    cap = settings.learning.max_dollars_per_day
    cost = f"Cost: about ${dollars:.3f} a session at list price, and at most ${cap:.2f} a day."
    return [sent(settings), recipient(settings), cost]


def sent(settings: Settings) -> str:
    """Say what the reader is sent, with the file that no setting keeps Codex from adding."""
    named = routes_of(settings.llm).get("learning")
    if (named and named.provider != "codex") or not (files := codex_own_rules()):
        return _SENT
    return f"{_SENT} To its own calls Codex adds {files[0]}, whole and unmasked."


def recipient(settings: Settings) -> str:
    """Say who reads sessions, and how that is billed."""
    if not (named := routes_of(settings.llm).get("learning")):
        return f"To: the small model of each session's own client, claude or codex, {_ON_A_LOGIN}"
    to = f"To: {named.model}, through {named.base_url or named.provider} as config.yaml says,"
    if named.provider in ("claude", "codex") and not named.api_key_env:
        return f"{to} {_ON_A_LOGIN}"
    return f"{to} and billed to its key if it has one."


def can_be_asked(home: Home) -> bool:
    """Whether an answer would be the user's own, and could be kept."""
    return not (is_an_agents_shell() or is_read_only(home.config))


def follow_plugin(home: Home, is_on: bool, marker: str) -> None:
    """Carry a change of the plugin's option into config.yaml, and tell the user."""
    try:
        said = f"on. {' '.join(terms(session_settings(home)[0]))}" if is_on else "off."
        apply(edits := plan(home, is_on))
    except (InputError, OSError) as error:
        notices.leave(home, "plugin option", f"Learning was not switched. {error}", cause=f"{is_on} {error}")
        return
    notices.withdraw(home, "plugin option")
    if edits:
        notices.leave(home, "plugin option", f"As the plugin's option says, learning is now {said}")
    if is_on:
        write_atomically(marker, b"")
    else:
        with suppress(FileNotFoundError):
            os.unlink(marker)
