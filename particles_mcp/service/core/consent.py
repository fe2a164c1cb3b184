"""Who can consent to a model, and whether the shell's key may be used. It is often some other program's."""

import os
from typing import get_args

from particles_mcp.domain.core.errors import InputError
from particles_mcp.domain.core.settings import Settings, overridden
from particles_mcp.domain.llm.calls import Purpose
from particles_mcp.host.files.basics import read_or_empty, write_atomically
from particles_mcp.host.state.home import Home

KEY_UNUSED = (
    "ANTHROPIC_API_KEY is set, but nothing is sent with it until the user consents: "
    "particles config consent yes"
)
_FILE = "consent"


def is_an_agents_shell() -> bool:
    return bool(
        os.environ.get("CLAUDE_CODE_SESSION_ID")
        or os.environ.get("CODEX_THREAD_ID")
        or os.environ.get("COPILOT_CLI")
        or os.environ.get("OPENCODE_PID")
        or os.environ.get("GEMINI_CLI")
    )


def require_the_user(other_way: str = "") -> None:
    """Refuse consent that comes from an agent's shell."""
    if is_an_agents_shell():
        raise InputError(
            "Only the user can consent to a model, and this is an agent's shell. "
            f"The user can run this in a terminal of their own. {other_way}".strip()
        )


def answer_given(home: Home) -> bool | None:
    """Return whether the user consented, or None if they have not been asked."""
    return {"yes": True, "no": False}.get(read_or_empty(home.path(_FILE)).strip())


def keep_answer(home: Home, consents: bool) -> None:
    write_atomically(home.path(_FILE), b"yes\n" if consents else b"no\n")


def has_unused_key(settings: Settings) -> bool:
    """Whether the key could serve a purpose for which the settings name no provider."""
    llm = settings.llm
    purposes = set(get_args(Purpose)) - {"learning"}  # It goes by extraction's provider.
    is_named = llm.provider or all(getattr(llm, purpose).provider for purpose in purposes)
    return not is_named and bool(os.environ.get("ANTHROPIC_API_KEY", "").strip())


def using_key(settings: Settings) -> Settings:
    """Make Anthropic the provider, if only consent stood in the way of that."""
    return overridden(settings, {"llm": {"provider": "anthropic"}}) if has_unused_key(settings) else settings


def key_note(settings: Settings) -> str:
    """Return what a reply should say when work was done locally for want of consent."""
    return KEY_UNUSED if has_unused_key(settings) else ""
