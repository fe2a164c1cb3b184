"""What a new session is told, at its start and with its first prompt, and how often that is what it needed.

Usage: python -m benchmarks.recall decisions DATA [--history GIT_DIRECTORY]
       python -m benchmarks.recall notes DATA
       python -m benchmarks.recall sessions DATA

For `decisions`, DATA has decisions.jsonl, decoys.jsonl and turns.jsonl. For `notes` it has prompts.jsonl, and
for each project memory/<project>/ and perhaps rules/<project>.md. For `sessions` it has tasks.jsonl and
transcripts/<project>/. Prompts go through the real hooks, with the
session's server running unless --no-server is given.

A task is met when the session is told words that match its model-labelled patterns. `decisions` buries each
chat between two others in one session, among 140 decoys, and its commits follow the history of boltons.
`sessions` replays six transcripts of a project, and then asks 12 prompts about what they settled. `notes` has
twelve projects, each with 12 prompts that need one line and 6 that need none. Six were held out, two of them
in Chinese.

On 60 tuning prompts, the right passage came first 20 times with the default model, 20 with e5-small-v2, 16
with multi-qa-MiniLM, 13 with multilingual MiniLM, and 21 with the ms-marco cross-encoder on the best eight.
"""

import argparse
import json
import random
import re
import shutil
import tempfile
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import mean

from particles_mcp.formats.plain.jsonl import read_lines
from particles_mcp.formats.transcripts.claude_code import read_transcript
from tests.support.sandbox import Sandbox

BARE = ("thanks", "continue", "Thanks!", "ok, continue", "yes please", "go on", "looks good, thank you")
LOADED_LINES = 200
_sessions = count()


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def write_session(box, project, turns, days_ago):
    start = datetime.now(UTC) - timedelta(days=days_ago)
    said = (
        {
            "type": turn["role"],
            "timestamp": (start + timedelta(minutes=number)).isoformat(),
            "message": {"role": turn["role"], "content": [{"type": "text", "text": turn["text"]}]},
        }
        for number, turn in enumerate(turns)
    )
    box.transcript(project, f"past-{next(_sessions)}", *said)


def project_with_decisions(box, tasks, decoys, history):
    """The decoys are past sessions. Each plain chat is buried between two of them, in one session."""
    rng, project = random.Random(1), box.repository("project", "https://example.com/project.git")
    decoys = rng.sample(decoys, len(decoys))
    if history and tasks[0]["commit"]:
        box.git(project, "fetch", "--quiet", history, "HEAD")
        box.git(project, "reset", "--hard", "FETCH_HEAD")
    for task in tasks:
        if task["commit"]:
            box.write(project / task["module"], task["id"])
            box.git(project, "add", task["module"])
            box.git(project, "commit", "-m", task["commit"]["subject"], "-m", task["commit"]["body"])
        for later, chat in enumerate(task["chats"]):
            turns = decoys.pop() + chat + decoys.pop() if task["source"] == "chat" else chat
            write_session(box, project, turns, rng.uniform(70, 120) - 60 * later)
    for decoy in decoys:
        write_session(box, project, decoy, rng.uniform(1, 120))
    box.run("import", box.sessions_folder(project))
    return settled(box, project)


def project_with_notes(box, data, name):
    project = box.repository(name, f"https://example.com/{name}.git")
    shutil.copytree(data / "memory" / name, box.sessions_folder(project) / "memory")
    if (rules := data / "rules" / f"{name}.md").exists():
        shutil.copy(rules, project / "CLAUDE.md")
    box.run("init", "claude-code", "--no-audit", cwd=project)
    return settled(box, project)


def settled(box, project):
    box.end_session(project)
    box.run("extract", "--all-pending", cwd=project)
    return project


def loaded_by_the_client(box, project):
    files = (project / "CLAUDE.md", box.sessions_folder(project) / "memory/MEMORY.md")
    rules, index = (file.read_text(encoding="utf-8") if file.exists() else "" for file in files)
    return "\n".join([rules, *index.split("\n")[:LOADED_LINES]])


def told(box, project, prompts, options):
    """For each prompt, what a new session gets at its start and then with that prompt."""
    with nullcontext() if options.no_server else box.server(project=project) as server:
        if server:
            server.call("query", question="Is the search model loaded?")
        for prompt in prompts:
            session = f"new-{next(_sessions)}"
            start = box.hook("session-start", project, session, source="startup")
            yield (
                context_in(start),
                context_in(box.hook("user-prompt-submit", project, session, prompt=prompt)),
            )
            # Or the next harvest would make this prompt a past session.
            for event in box.state.glob("spool/*/*.json"):
                event.unlink()


def context_in(printed):
    return json.loads(printed.strip() or "{}").get("hookSpecificOutput", {}).get("additionalContext", "")


def unrelated_prompts(data, number):
    turns = [turn["text"] for turn in records(data / "turns.jsonl") if turn["sample"] == "random"]
    return random.Random(2).sample(turns, number)


def share_answered(box, project, prompts, options):
    return f"{sum(bool(text) for _, text in told(box, project, prompts, options))} of {len(prompts)}"


def decisions(root, options):
    tasks, decoys = records(options.data / "decisions.jsonl"), records(options.data / "decoys.jsonl")
    for source in sorted({task["source"] for task in tasks}):
        box = Sandbox(root / source, embeddings=True, forks=True)
        own = [task for task in tasks if task["source"] == source]
        project = project_with_decisions(box, own, decoys, options.history)
        texts = [text for _, text in told(box, project, [task["prompt"] for task in own], options)]
        missed = [
            task["id"]
            for task, text in zip(own, texts, strict=True)
            if not all(re.search(need, text, re.IGNORECASE) for need in task["needs"])
        ]
        print(f"{source}: {len(own) - len(missed)} of {len(own)} met, missing {missed}")
        print(f"  at most {max(len(text.encode()) for text in texts):,} bytes")
        print(f"  unrelated: {share_answered(box, project, unrelated_prompts(options.data, 200), options)}")
        print(f"  bare: {share_answered(box, project, BARE, options)}")


def notes(root, options):
    tasks = records(options.data / "prompts.jsonl")
    for split in options.split or ("tune", "held-out"):
        rows = []
        for name in sorted({task["folder"] for task in tasks if task["split"] == split}):
            rows += judged(Sandbox(root / name, embeddings=True, forks=True), name, tasks, options)
        needing, needless = ([row for row in rows if row["needs"] is wanted] for wanted in (True, False))
        print(f"{split}: {len(needing)} prompts need a line, and {len(needless)} do not")
        for who in ("client alone", "with the start", "with the prompt"):
            print(f"  {who}: {sum(row[who] for row in needing)}")
        print(f"  needless prompts that got something: {sum(bool(row['prompt bytes']) for row in needless)}")
        for size in ("start bytes", "prompt bytes"):
            sizes = [row[size] for row in rows]
            print(f"  {size}: {mean(sizes):,.0f} on average, {max(sizes):,} at most")


def judged(box, name, tasks, options):
    own = [task for task in tasks if task["folder"] == name]
    project = project_with_notes(box, options.data, name)
    loaded = loaded_by_the_client(box, project)
    originals = (options.data / "rules" / f"{name}.md", options.data / "memory" / name / "MEMORY.md")
    rules, index = (file.read_text(encoding="utf-8") if file.exists() else "" for file in originals)
    plain = "\n".join([rules, *index.split("\n")[:LOADED_LINES]])
    # The client strips comments, and what was folded into the region is the user's own.
    added = max(0, len(re.sub(r"(?ms)^<!--.*?-->\n", "", loaded).encode()) - len(plain.encode()))
    for task, (start, recalled) in zip(
        own, told(box, project, [t["prompt"] for t in own], options), strict=True
    ):
        need = re.compile(task["needs"] or "$^", re.IGNORECASE)
        yield {
            "needs": bool(task["needs"]),
            "client alone": bool(need.search(plain)),
            "with the start": bool(need.search(loaded + start)),
            "with the prompt": bool(need.search(loaded + start + recalled)),
            "start bytes": added + len(start.encode()),
            "prompt bytes": len(recalled.encode()),
        }


def sessions(root, options):
    """Replay each project's real sessions in order, then ask about what was settled in them."""
    tasks = records(options.data / "tasks.jsonl")
    for name in options.project or sorted({task["project"] for task in tasks}):
        box, own = (
            Sandbox(root / name, embeddings=True, forks=True),
            [t for t in tasks if t["project"] == name],
        )
        project = box.repository("project", "https://example.com/project.git")
        files = (options.data / "transcripts" / name).glob("*.jsonl")
        with box.server(project=project):
            recalled = [text for file in sorted(files, key=begun_at) for text in replayed(box, project, file)]
        texts = [text for _, text in told(box, settled(box, project), [t["prompt"] for t in own], options)]
        met = sum(bool(re.search(t["needs"][0], text, re.I)) for t, text in zip(own, texts, strict=True))
        print(f"{name}: {met} of {len(own)} met, and {sum(map(bool, texts))} were told something")
        print(f"  of its own {len(recalled)} prompts, {sum(map(bool, recalled))} were told something")


def begun_at(transcript):
    return next(record["timestamp"] for record in records(transcript) if "timestamp" in record)


def replayed(box, project, file):
    """What each prompt of a session is told, when all before it has been harvested."""
    said = [{**record, "cwd": str(project), "sessionId": file.stem} for record in records(file)]
    turns = read_transcript(read_lines("\n".join(map(json.dumps, said)))).turns
    for prompt in (turn for turn in turns if turn.role == "user" and turn.text.strip()):
        box.transcript(project, file.stem, *said[: prompt.line - 1])
        box.hook("stop", project, file.stem)
        box.wait_for_worker()
        yield context_in(box.hook("user-prompt-submit", project, file.stem, prompt=prompt.text))
    box.end_session(project, file.stem, *said)


SETS = {"decisions": decisions, "notes": notes, "sessions": sessions}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("set", choices=list(SETS))
    parser.add_argument("data", type=Path)
    parser.add_argument("--history", help="a repository whose commits come before those of the tasks")
    parser.add_argument("--split", action="append", choices=["tune", "held-out"])
    parser.add_argument(
        "--no-server", action="store_true", help="recall by keywords, as when no server lives"
    )
    parser.add_argument("--project", action="append", help="of the sessions, only this one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        SETS[options.set](Path(folder), options)


if __name__ == "__main__":
    main()
