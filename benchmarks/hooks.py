"""What each hook costs, as a ratio to `python -c "import json, sqlite3"` in the same run.

Usage: python -m benchmarks.hooks [--beliefs 10000]
       python -m benchmarks.hooks --live [--turns 90000] [--beliefs 10000] [--keep FOLDER]

The two sides take turns. The worker that a boundary starts is left to finish between turns. `--live` plays
whole turns with the session's server running, and needs Linux. A store that was kept is used again.

A turn is a prompt of 5 to 40 terms, an edit or a test run, and a reply. 40 are played after 5 to warm up.
Every other prompt quotes the store, since telling costs more than silence. Figures are mean processor time,
and leave out the worker's upkeep.
"""

import argparse
import asyncio
import itertools
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, quantiles

from benchmarks import corpus, large_store
from benchmarks.speed import ratio, size, timed
from tests.support.played import FAILURE, Played
from tests.support.sandbox import PARTICLES, Sandbox, wait_until

EDIT = {"tool_name": "Edit", "tool_input": {"file_path": "src/m7.py", "old_string": "a", "new_string": "b"}}
TEST = {"tool_name": "Bash", "tool_input": {"command": "uv run pytest -q tests/test_m7.py 2>&1"}}
PROMPT = {"prompt": "Which port does the billing-api-1 listen on? I want to move it behind the gateway."}
CAPTURING = {
    "user-prompt-submit": PROMPT,
    "pre-tool-use, with nothing to look up": {"tool_name": "Bash", "tool_input": {"command": "ls src"}},
    "post-tool-use, of an edit": EDIT | {"tool_response": {"originalFile": "x = 1\n" * 2_000}},
    "post-tool-use, of a test run": TEST
    | {"tool_response": {"stdout": "test_a PASSED\n" * 200 + "200 passed in 1s"}},
    "notification": {"message": "Claude needs your permission to use Bash"},
    "subagent-stop": {"agent_id": "a1", "agent_type": "Explore", "last_assistant_message": "It is 8443."},
    "pre-compact": {"trigger": "auto"},
    "stop": {"last_assistant_message": "The tests pass now."},
    "session-end": {},
}
RECALLING = {
    "session-start": {"source": "startup"},
    "subagent-start": {"agent_id": "a1", "agent_type": "Explore"},
    "user-prompt-submit, with recall on": {"prompt": "Can we turn on the write-ahead log on the NFS volume?"},
    "pre-tool-use, of an edit": EDIT,
    "pre-tool-use, of a test run": TEST,
    "post-tool-use-failure": TEST | {"error": FAILURE},
}
_sessions = itertools.count()


def pair(box, project, event, fields, *, recalls):
    payload = {"session_id": f"s{next(_sessions)}", "cwd": str(project), "tool_use_id": "c1", **fields}
    env = box.env | {"PARTICLES_AUTO_PROMPT_CONTEXT": str(recalls)}

    def run(*command, prints=False):
        result = subprocess.run(command, input=json.dumps(payload).encode(), env=env, stdout=subprocess.PIPE)
        assert bool(result.stdout) == prints, event

    baseline = timed(run, sys.executable, "-c", "import json, sqlite3")
    return timed(run, PARTICLES, "hook", event, prints=recalls), baseline


def each_hook(box, project, cases, *, recalls):
    for name, fields in cases.items():
        pairs = []
        for _ in range(41):
            pairs.append(pair(box, project, name.partition(",")[0], fields, recalls=recalls))
            if list(box.state.glob("spool/*/*.boundary.json")):
                box.wait_for_worker()
        ratio(f"  {name}", pairs)
        box.end_session(project)


def long_session(box, project, megabytes):
    session = Played(box, project, f"long-{megabytes}", "transcript")
    while not session.transcript.exists() or session.transcript.stat().st_size < megabytes * 1e6:
        session.prompt(f"Look at module {next(_sessions)} and tell me what it does.")
        session.tool("Read", {"file_path": "a.py"}, "x = 1\n" * 500)
        session.passes("pytest -q")
    # Thousands of prompts at once take longer than a worker is waited for.
    box.run("import", session.transcript)
    session.stop()
    return session


def stop_by_size(box, project):
    """The hook by itself, and then its worker, until that has harvested the turn and ended."""

    def turn(session):
        session.prompt("And once more.")
        session.passes("pytest -q")
        fields = {"session_id": session.id, "transcript_path": str(session.transcript)}
        return pair(box, project, "stop", fields, recalls=False)[0], timed(box.wait_for_worker)

    long, short = long_session(box, project, 50), long_session(box, project, 5)
    turns = [(turn(long), turn(short)) for _ in range(31)]
    for part, name in enumerate(("the hook", "its worker")):
        ratio(f"  {name}", [(one[part], other[part]) for one, other in turns])


def every_hook(box, beliefs):
    claims = (claim for _, claim, _ in corpus.beliefs(beliefs))
    project = box.repository("shop", "https://example.com/acme/shop.git")
    box.run("import", box.write_jsonl("claims.jsonl", claims), "--project", project)
    box.run("remember", "A write-ahead log corrupted the orders on the NFS volume.", cwd=project)
    earlier = Played(box, project, "earlier", "transcript")
    for number in range(200):
        earlier.fix(f"src/m{number}.py", f"pytest tests/test_m{number}.py")
    earlier.end()
    # Met in a second session, the error is a trap, and so is told at the edit and the test run.
    Played(box, project, "later", "transcript").fix("src/m7.py", "pytest tests/test_m7.py").end()
    print(f"{box.json('status')['beliefs']:,} beliefs\nHooks that only capture")
    each_hook(box, project, CAPTURING, recalls=False)
    print("Hooks that recall")
    each_hook(box, project, RECALLING, recalls=True)
    print("A stop with a transcript of 50 MB / one of 5 MB")
    stop_by_size(box, project)


class Measured(Played):
    """A session that notes the wall and processor time of each hook, and of the baseline just before it."""

    def __init__(self, box, project, costs):
        super().__init__(box, project, f"live-{time.time_ns()}")
        self.costs = costs

    def hook(self, event, **fields):
        self.costs["baseline"].append(
            cost_of(self.box.run, "-c", "import json, sqlite3", command=sys.executable)
        )
        told = []
        self.costs[event].append(cost_of(lambda: told.append(Played.hook(self, event, **fields))))
        return told[0]


def cost_of(action, *arguments, **options):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    wall = timed(action, *arguments, **options)
    return wall, 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def processor_time_once_idle(pid):
    """The milliseconds that a process has used, read when it has stopped working."""
    clock, used = ~pid << 3 | 2, -1  # As clock_getcpuclockid gives it.
    while used != (used := time.clock_gettime(clock)):
        time.sleep(0.15)
    return 1000 * used


def large_project(root, options):
    """Build the store, or take the one that was kept. Return some texts that have the model's own vectors."""
    for used in ("home", "shop"):
        shutil.rmtree(root / used, ignore_errors=True)
    box, kept = Sandbox(root, embeddings=True), root / f"{options.turns}-{options.beliefs}"
    project = box.repository("shop", "https://example.com/acme/shop.git")
    if not kept.exists():
        texts = asyncio.run(large_store.fill(box, project, options.turns, options.beliefs))
        box.write(box.state / "texts.json", json.dumps(texts))
        box.end_session(project)
        # The worker closes the store only after it has given up its lock.
        wait_until(lambda: not list(box.state.glob("stores/*-wal")))
        shutil.move(box.state, kept)
    shutil.copytree(kept, box.state)
    # The upkeep that is due every 15 minutes is the worker's, and is not part of a turn.
    for marker in box.state.glob("upkeep/*"):
        marker.touch()
    return box, project, json.loads((box.state / "texts.json").read_text())


def prompts(rng, texts):
    """Prompts of 8 to 80 words. Every other one begins with the words of something in the store."""
    spoken = [text for text in texts if not text.startswith("[tool")]
    while True:
        yield large_store.prose(rng, 8, 80)
        yield " ".join([*rng.choice(spoken).split()[:40], large_store.prose(rng, 3, 12)])


def whole_turns(box, project, texts):
    rng, costs, answered = random.Random(2), defaultdict(list), []
    with box.server(project=project) as server:
        server.call("query", question="Is the search model loaded?")
        for number, prompt in enumerate(itertools.islice(prompts(rng, texts), 45)):
            if number == 5:
                costs.clear(), answered.clear()
            session = session if number % 5 else Measured(box, project, costs)  # noqa: F821
            before = processor_time_once_idle(server.process.pid)
            answered.append(bool(session.prompt(prompt)))
            recalled = processor_time_once_idle(server.process.pid)
            session.edit(f"src/m{number}.py") if number % 2 else session.passes(
                f"pytest -q tests/test_m{number}.py"
            )
            session.stop(large_store.prose(rng, 10, 120))
            costs["server, for the prompt"].append((0, recalled - before))
            costs["server, for the rest"].append((0, processor_time_once_idle(server.process.pid) - recalled))
        peak = Path(f"/proc/{server.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    log = box.json("hook", "log", "--tail", 1_000)["entries"]
    alone = sum(
        len(entry.get("by_server", ())) < 2
        for entry in log
        if entry["event"] in ("user-prompt-submit", "stop")
    )
    print(f"{sum(answered)} of {len(answered)} prompts were told something")
    print(f"{alone} prompts and stops did without the server")
    report(costs)
    size("The server's peak memory", int(peak) * 1024 / 1e6, "MB")


def report(costs):
    baseline = costs.pop("baseline")
    walls = [wall for wall, _ in costs["user-prompt-submit"]]
    ratio(
        "A prompt's hook, wall time",
        [(ours, base) for ours, (base, _) in zip(walls, baseline[::4], strict=True)],
    )
    unit = mean(used for _, used in baseline)
    used = {name: [used / unit for _, used in pairs] for name, pairs in costs.items()}
    prompt = list(map(sum, zip(used["user-prompt-submit"], used["server, for the prompt"], strict=True)))
    print(f"Mean processor time, where 1x is {unit:.1f} ms")
    for name, ratios in used.items():
        print(f"  {name:<56}{mean(ratios):>6.2f}x")
    slow = quantiles(prompt, n=10)[-1]
    print(f"  {'A prompt, with the server':<56}{mean(prompt):>6.2f}x  (9 in 10 under {slow:.2f}x)")
    print(f"  {'A whole turn':<56}{sum(map(mean, used.values())):>6.2f}x")


def without_a_server(box, project, texts):
    costs = defaultdict(list)
    Measured(box, project, costs).start()
    ratio(
        "The next start, which renders its digest, processor time",
        [(costs["session-start"][0][1], costs["baseline"][0][1])],
    )
    asked = itertools.islice(prompts(random.Random(3), texts), 20)
    costs = defaultdict(list)
    for prompt in asked:
        Measured(box, project, costs).prompt(prompt)
    pairs = zip(costs["user-prompt-submit"], costs["baseline"], strict=True)
    ratio("A prompt's hook with no server, processor time", [(ours[1], base[1]) for ours, base in pairs])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beliefs", type=int, default=10_000)
    parser.add_argument("--live", action="store_true")
    parser.add_argument("--turns", type=int, default=90_000)
    parser.add_argument("--keep", help="a folder of the benchmark's own, in which to keep the large store")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.live:
            large = large_project(Path(options.keep or folder) / "hooks-benchmark", options)
            whole_turns(*large)
            without_a_server(*large)
        else:
            every_hook(Sandbox(Path(folder)), options.beliefs)


if __name__ == "__main__":
    main()
