"""What a new session is told, at its start and with its first prompt, and how often that is what it needed.

Usage: python -m benchmarks.recall decisions DATA [--history GIT_DIRECTORY]
       python -m benchmarks.recall notes|sessions|replay DATA

For `decisions`, DATA has decisions.jsonl, decoys.jsonl and turns.jsonl. For the others it has turns.jsonl and
prompts.jsonl, whose lines have a `project`, a `split`, a `prompt` and the pattern that it `needs`, or null.
For `notes` it also has memory/<project>/ and perhaps rules/<project>.md, and for the rest
transcripts/<project>/. Prompts go through the real hooks, with the session's server running unless
--no-server is given.

A task is met when the session is told words that match its model-labelled patterns. `decisions` buries each
chat between two others in one session, among 140 decoys, and its commits follow the history of boltons. In
`notes` and `sessions`, a project has 14 prompts that need something and 6 that do not. `replay` plays the
transcripts in order, to see how many of their own prompts are told something.

Other small models do no better. On 60 prompts, the right passage came first 20 times with the default model,
20 with e5-small-v2, 16 with multi-qa-MiniLM, 13 with multilingual MiniLM, and 21 with the ms-marco
cross-encoder on the best eight.
"""

import argparse
import json
import random
import re
import shutil
import tempfile
from collections import defaultdict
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
TRAINED_ON, UNRELATED = 480, 200
"""Of the unrelated prompts: those that `train_notes` takes, and those that are asked here."""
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


def project_with_sessions(box, data, name):
    project = box.repository(name, f"https://example.com/{name}.git")
    for file in (data / "transcripts" / name).glob("*.jsonl"):
        box.transcript(project, file.stem, *moved(file, project))
    box.run("import", box.sessions_folder(project))
    return settled(box, project)


def settled(box, project):
    box.end_session(project)
    box.run("extract", "--all-pending", cwd=project)
    return project


def loaded_by_the_client(*files):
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


def tasks_by_project(data, split):
    tasks = defaultdict(list)
    for task in records(data / "prompts.jsonl"):
        if task["split"] == split:
            tasks[task["project"]].append(task)
    return tasks


def asked(root, options):
    """Ask each project's prompts of its notes, or of its sessions."""
    prepare = project_with_notes if options.set == "notes" else project_with_sessions
    for split in options.split or ("tune", "held-out"):
        rows, projects = [], tasks_by_project(options.data, split)
        unrelated = unrelated_prompts(options.data, TRAINED_ON + UNRELATED)[TRAINED_ON:]
        for at, (name, tasks) in enumerate(projects.items()):
            box = Sandbox(root / name, embeddings=True, forks=True)
            others = [{"prompt": prompt, "needs": None} for prompt in unrelated[at :: len(projects)]]
            rows += judged(box, prepare(box, options.data, name), tasks + others, options)
        needing = [row for row in rows if row["sort"] == "needing"]
        print(f"{split}: {len(needing)} prompts need something")
        for who in ("client alone", "with the start", "with the prompt"):
            print(f"  {who}: {sum(row[who] for row in needing)}")
        for sort in ("needing", "needless", "unrelated"):
            sizes = [row["prompt bytes"] for row in rows if row["sort"] == sort]
            print(f"  {sort}: {sum(map(bool, sizes))} of {len(sizes)} were told something")
        for size in ("start bytes", "prompt bytes"):
            sizes = [row[size] for row in needing]
            print(f"  {size}: {mean(sizes):,.0f} on average, {max(sizes):,} at most")


def judged(box, project, tasks, options):
    loaded = loaded_by_the_client(project / "CLAUDE.md", box.sessions_folder(project) / "memory/MEMORY.md")
    plain = loaded_by_the_client(project / "CLAUDE.md", options.data / "memory" / project.name / "MEMORY.md")
    # The client strips comments, and what was folded into the region is the user's own.
    added = max(0, len(re.sub(r"(?ms)^<!--.*?-->\n", "", loaded).encode()) - len(plain.encode()))
    texts = told(box, project, [task["prompt"] for task in tasks], options)
    for task, (start, recalled) in zip(tasks, texts, strict=True):
        need = re.compile(task["needs"] or "$^", re.IGNORECASE)
        yield {
            "sort": "needing" if task["needs"] else "needless" if "project" in task else "unrelated",
            "client alone": bool(need.search(plain)),
            "with the start": bool(need.search(loaded + start)),
            "with the prompt": bool(need.search(loaded + start + recalled)),
            "start bytes": added + len(start.encode()),
            "prompt bytes": len(recalled.encode()),
        }


def replay(root, options):
    """A project's first session has no past, and is not counted."""
    for split in options.split or ("tune", "held-out"):
        first, later = [], []
        for name in tasks_by_project(options.data, split):
            box = Sandbox(root / name, embeddings=True, forks=True)
            project = box.repository(name, f"https://example.com/{name}.git")
            files = sorted((options.data / "transcripts" / name).glob("*.jsonl"), key=begun_at)
            with box.server(project=project):
                sessions = [list(replayed(box, project, file)) for file in files][1:]
            first += [text for texts in sessions for text in texts[:1]]
            later += [text for texts in sessions for text in texts[1:]]
        for sort, texts in (("first", first), ("later", later)):
            print(f"{split}: {sum(map(bool, texts))} of {len(texts)} {sort} prompts were told something")


def moved(transcript, project):
    return [{**record, "cwd": str(project), "sessionId": transcript.stem} for record in records(transcript)]


def begun_at(transcript):
    return next(record["timestamp"] for record in records(transcript) if "timestamp" in record)


def replayed(box, project, file):
    """What each prompt of a session is told, when all before it has been harvested."""
    said = moved(file, project)
    turns = read_transcript(read_lines("\n".join(map(json.dumps, said)))).turns
    for prompt in (turn for turn in turns if turn.role == "user" and turn.text.strip()):
        box.transcript(project, file.stem, *said[: prompt.line - 1])
        box.hook("stop", project, file.stem)
        box.wait_for_worker()
        yield context_in(box.hook("user-prompt-submit", project, file.stem, prompt=prompt.text))
    box.end_session(project, file.stem, *said)


SETS = {"decisions": decisions, "notes": asked, "sessions": asked, "replay": replay}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("set", choices=list(SETS))
    parser.add_argument("data", type=Path)
    parser.add_argument("--history", help="a repository whose commits come before those of the tasks")
    parser.add_argument("--split", action="append", choices=["tune", "held-out"])
    parser.add_argument(
        "--no-server", action="store_true", help="recall by keywords, as when no server lives"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        SETS[options.set](Path(folder), options)


if __name__ == "__main__":
    main()
