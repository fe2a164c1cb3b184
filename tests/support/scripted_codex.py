"""A stand-in for the Responses API on loopback. It records what the real Codex would send a model."""

import json
import uuid

import tomlkit

from tests.support import clients
from tests.support.scripted_model import streaming

# Codex's sandbox cannot start in most containers, and the only commands are the test's own.
UNATTENDED = ("--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access")
# A script's session would give no rules, lessons or handoff.
AS_AN_EDITOR = {"SCRIPTED_KEY": "dummy", "CODEX_INTERNAL_ORIGINATOR_OVERRIDE": "codex_vscode"}


def shell(command):
    return {"type": "function_call", "name": "exec_command", "arguments": json.dumps({"cmd": command})}


def patch(path, old, new):
    text = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch\n"
    return {"type": "custom_tool_call", "name": "apply_patch", "input": text}


def tool(name, **arguments):
    call = {"type": "function_call", "namespace": "mcp__particles", "name": name}
    return call | {"arguments": json.dumps(arguments)}


def agents(name, **arguments):
    return tool(name, **arguments) | {"namespace": "multi_agent_v1"}


def codex_session(box, project, prompt, *tool_calls):
    """Run `codex exec`. The model makes each call in turn. Returns the request bodies."""
    script = list(tool_calls)
    return codex_run(box, project, prompt, lambda _: script.pop(0) if script else None)


def codex_run(box, project, prompt, next_call):
    """Run `codex exec`. The model makes the call that `next_call` gives for each request, or else replies."""
    with streaming(lambda request: _reply(next_call(request))) as (url, requests):
        use_model_at(box, url)
        clients.run(box, "codex", "exec", *UNATTENDED, prompt, cwd=project, env=AS_AN_EDITOR)
    return requests


def last_output(requests):
    outputs = [item["output"] for item in requests[-1]["input"] if item["type"].endswith("_call_output")]
    return outputs[-1] if isinstance(outputs[-1], str) else "".join(part["text"] for part in outputs[-1])


def use_model_at(box, url):
    path = box.home / ".codex/config.toml"
    config = tomlkit.parse(path.read_text() if path.exists() else "")
    provider = {
        "name": "Scripted",
        "base_url": f"{url}/v1",
        "wire_api": "responses",
        "env_key": "SCRIPTED_KEY",
    }
    config.update(
        # The other models call tools only from JavaScript.
        model="gpt-5.5",
        model_provider="scripted",
        check_for_update_on_startup=False,
        model_providers={"scripted": provider},
        analytics={"enabled": False},
        feedback={"enabled": False},
    )
    box.write(path, tomlkit.dumps(config))


def _reply(tool_call):
    unique = uuid.uuid4().hex
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    item = tool_call | {"call_id": f"call_{unique}"} if tool_call else item | {"id": f"msg_{unique}"}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    return [
        {"type": "response.created", "response": {"id": f"resp_{unique}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{unique}", "usage": usage}},
    ]
