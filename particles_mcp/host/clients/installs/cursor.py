"""Wiring Cursor, whose hooks.json lists hooks without groups. Parsed JSON is edited in place."""

import os
from collections.abc import Iterator, Mapping

from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients import claude_wiring
from particles_mcp.host.clients.adapters.cursor import cursor_home
from particles_mcp.host.clients.installs.client import (
    Client,
    Hooks,
    SettingsFile,
)
from particles_mcp.host.clients.wiring import Wiring, member, objects_in

# Not preToolUse or subagentStart: those must allow or deny, and take no context.
HOOKS = {
    "sessionStart": "session-start",
    "beforeSubmitPrompt": "user-prompt-submit",
    "postToolUse": "post-tool-use",
    "postToolUseFailure": "post-tool-use-failure",
    "afterAgentResponse": "agent-response",
    "subagentStop": "subagent-stop",
    "preCompact": "pre-compact",
    "stop": "stop",
    "sessionEnd": "session-end",
}


def cursor() -> Client:
    return Client(
        "Cursor",
        SettingsFile(os.path.join(cursor_home(), "mcp.json")),
        "${workspaceFolder}",
        shape=lambda server: {"type": "stdio", **server},
        hooks=Hooks(
            SettingsFile(os.path.join(cursor_home(), "hooks.json")),
            HOOKS,
            entries,
            set_hooks,
            lambda settings: list(our_hooks(settings)),
            words_of,
        ),
    )


def entries(wiring: Wiring) -> dict[str, Json]:
    # Cursor appends the payload as a here-document, which without the braces would go to `true`.
    return {
        event: {"command": f"{{ {wiring.hook_command(hook, 'cursor')}; }}"} for event, hook in HOOKS.items()
    }


def set_hooks(settings: Json, hooks: Mapping[str, Json], name: str) -> None:
    """Make these our only hooks. One that is there already keeps its place."""
    wanted = dict(hooks)
    events = member(settings, "hooks", dict, name)
    for event, hook in list(our_hooks(settings)):
        if event in wanted:
            hook.update(wanted.pop(event))
            continue
        events[event] = [other for other in events[event] if other is not hook]
        if not events[event]:
            del events[event]
        if not events:
            del settings["hooks"]
            if settings == {"version": 1}:
                settings.clear()
    for event, hook in wanted.items():
        settings.setdefault("version", 1)
        events[event] = [*member(events, event, list, name), hook]
        settings["hooks"] = events


def our_hooks(settings: Json) -> Iterator[tuple[str, Json]]:
    events = settings.get("hooks")
    for event, hooks in events.items() if isinstance(events, dict) else ():
        yield from (
            (event, hook) for hook in objects_in(hooks) if claude_wiring.runs_our_hook(words_of(hook))
        )


def words_of(hook: Json) -> list[str]:
    command = str(hook.get("command", ""))
    return claude_wiring.words_of({"command": command.removeprefix("{ ").removesuffix("; }")})
