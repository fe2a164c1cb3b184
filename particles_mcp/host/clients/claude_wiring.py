"""Our hooks in Claude Code's settings, whose shape Codex shares. Parsed JSON is edited in place."""

import os
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from particles_mcp.domain.activity.hook_events import EVENTS
from particles_mcp.domain.core.vocabulary import Json
from particles_mcp.host.clients.wiring import member, objects_in

_MARKER = "Particles: "


class Hook(NamedTuple):
    name: str
    """As in `particles hook NAME`."""
    matcher: str = ""
    status: str = ""
    """Shown while the hook runs. Only those that run once in a session have one."""

    def group(self, command: str, **more: object) -> Json:
        status = {"statusMessage": _MARKER + self.status} if self.status else {}
        matcher = {"matcher": self.matcher} if self.matcher else {}
        return {**matcher, "hooks": [{"type": "command", "command": command, **status, **more}]}


HOOKS = {
    "SessionStart": Hook("session-start", status="recalling"),
    "UserPromptSubmit": Hook("user-prompt-submit"),
    "PreToolUse": Hook("pre-tool-use", matcher="Bash|Edit|MultiEdit|Write|NotebookEdit"),
    "PostToolUse": Hook("post-tool-use"),
    "PostToolUseFailure": Hook("post-tool-use-failure"),
    "Notification": Hook("notification"),
    "SubagentStart": Hook("subagent-start"),
    "SubagentStop": Hook("subagent-stop"),
    "PreCompact": Hook("pre-compact"),
    "Stop": Hook("stop"),
    "SessionEnd": Hook("session-end", status="remembering"),
}


def set_hooks(settings: Json, groups: Mapping[str, Json], name: str) -> None:
    """Make these, a group for each event, our only hooks. One that is there already keeps its place."""
    wanted = dict(groups)
    events = member(settings, "hooks", dict, name)
    for event, group, hook in list(our_hooks(settings)):
        if event in wanted and (group.get("matcher") or "") == wanted[event].get("matcher", ""):
            hook.update(wanted.pop(event)["hooks"][0])
            continue
        group["hooks"][:] = [other for other in group["hooks"] if other is not hook]
        if not group["hooks"]:
            events[event].remove(group)
        if not events[event]:
            del events[event]
        if not events:
            del settings["hooks"]
    for event, group in wanted.items():
        # At the end, because Codex keeps its trust in each of the other hooks by position.
        events[event] = [*member(events, event, list, name), group]
        settings["hooks"] = events


def our_hooks(settings: Json) -> Iterator[tuple[str, Json, Json]]:
    """Yield the event, group and entry of each hook of ours. Any other shape is someone else's."""
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in objects_in(groups):
            for hook in objects_in(group.get("hooks")):
                if runs_our_hook(words_of(hook)) or str(hook.get("statusMessage")).startswith(_MARKER):
                    yield event, group, hook


def runs_our_hook(words: list[str]) -> bool:
    """Whether a command is our hook: by its executable's name, or by the exact form that `init` writes."""
    if words[1:2] == ["hook"] and os.path.basename(words[0]) == "particles":
        return True
    line = " ".join(words)
    return line.endswith(" || true") and any(f" hook {event} --store " in line for event in EVENTS)


def words_of(hook: Json) -> list[str]:
    try:
        return shlex.split(str(hook.get("command", "")))
    except ValueError:
        return []
