"""The calls whose replies a release records. Each is a line of text, for later ones to repeat."""

import json
import shlex
from contextlib import ExitStack

from tests.support.graph import swap

# These are worked out afresh, and a later release may do that better.
_NOT_STORED = ("effective_confidence", "confidence", "caption", "note")


def reads(box):
    """Those whose answers must stay the same."""
    beliefs = box.json("list", "--status", "all", "--limit", 200)["results"]
    sources = {one["id"] for one in box.json("corpus", "list", "--limit", 200)["results"]}
    return [
        "particles list --status all --limit 200",
        *(f"particles list --project {project}" for project in ("shop", "blog")),
        *(
            f"particles list --as-of {one['at']}"
            for one in box.json("events", "--limit", 200)["events"][::25]
        ),
        *(f"particles show {one['id']}" for one in beliefs),
        "particles list --flag revisited",
        *(f"particles search {word}" for word in ("linter", "src/prices.py", "订单")),
        *(f"particles sessions {what}" for what in ("list", "show first", "show spike", "commands")),
        "particles corpus list",
        "particles links list",
        *(_tool("source_read", source_id=source) for source in sorted(sources)),
        "swap read_graph {}",
    ]


def main_calls(box):
    """Those whose replies must keep their keys. They are made in this order, on the release's store."""
    words = ("sign commits", "off by a cent", "one node", "beta")
    rule, lesson, fact, event = (box.json("search", text)["results"][0] for text in words)
    commands = (
        *("status", "doctor", "config validate", "skills list", "rules", "corpus list", "corpus refresh"),
        *("query linter", "search linter", "list", f"show {rule['id']}", "digest", "events", "lint"),
        *("curate", "review", "links list", "links suggest", "sessions list", "audit --local"),
        *(f"corpus show {rule['source']['id']}", "extract --all-pending", "memory consolidate --local"),
        *("remember 'Refunds take three days.' --store other", "export out.jsonl --store other"),
        *("import out.jsonl", "deposit shop/AGENTS.md", "backup out.db"),
        *("init claude-code --dry-run", "init opencode --dry-run", "uninstall --dry-run", "hook log"),
        *("why --session spike", "why lodash", f"why {rule['id']}", "query lodash", "query 'inline styles'"),
        *("pause --all-projects", "resume --all-projects", "config consent", "config show"),
        *("learn --estimate --all-projects", "purge --secrets --dry-run", "forget lodash --dry-run"),
        *(f"{verb} {lesson['id']}" for verb in ("retract", "restore", "memory widen", "forget")),
        f"supersede {rule['id']} 'Always rebase before a merge.'",
        f"purge --yes {lesson['id']}",
    )
    return [
        _tool("query", question="linter"),
        _tool("particle_search", text="linter"),
        _tool("particles_list"),
        _tool("particle_show", particle_id=rule["id"]),
        _tool("source_read", source_id=rule["source"]["id"]),
        _tool("graph_view", particle_id=fact["id"]),
        _tool("memory_status"),
        _tool("particle_assert", content="Search runs on two nodes."),
        _tool("particle_feedback", particle_id=fact["id"], verdict="useful"),
        _tool("particle_supersede", supersedes_id=fact["id"], content="Search is hosted."),
        _tool("particle_retract", particle_id=event["id"], reason="Over."),
        _tool("deposit_text", text="- Never commit a lock file."),
        _tool("memory_sync"),
        *(f"particles {command}" for command in commands),
    ]


def _tool(name, **arguments):
    return f"tool {name} {json.dumps(arguments)}"


def replies(box, calls):
    with ExitStack() as stack:
        servers = {
            "tool": stack.enter_context(box.server(project=box.root / "shop")),
            "swap": stack.enter_context(swap(box)),
        }

        def reply(call):
            way, rest = call.split(" ", 1)
            if way == "particles":
                return box.json(*shlex.split(rest))
            name, arguments = rest.split(" ", 1)
            return servers[way].call(name, **json.loads(arguments))

        return {call: reply(call) for call in calls}


def stored(reply):
    if isinstance(reply, dict):
        return {key: stored(value) for key, value in reply.items() if key not in _NOT_STORED}
    return list(map(stored, reply)) if isinstance(reply, list) else reply


def as_far_as(then, now):
    """`now` without the keys that have been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now
