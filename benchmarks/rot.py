"""Whether the current value of a changed fact comes first, and whether true facts are left alone.

Usage: python -m benchmarks.rot [CASES.jsonl]

In one store, with no attribute, every `old` is asserted, then every `a`, every `b` and every `new`.
"""

import argparse
import json
import tempfile
from pathlib import Path

from tests.support.sandbox import Sandbox


def is_right(server, case):
    found = [result["content"] for result in server.call("query", question=case["question"])["results"]]
    return case["new"] in found and case["old"] not in found[: found.index(case["new"])]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=Path, nargs="?", default=Path(__file__).with_name("rot_cases.jsonl"))
    lines = parser.parse_args().cases.read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines if line.strip()]
    updates, pairs = ([case for case in cases if case["type"] == kind] for kind in ("update", "compatible"))
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder), embeddings=True)
        assert "note" not in box.json("query", "anything"), "The search model is needed."
        with box.server() as server:
            stated = (case[side] for side in ("old", "a", "b", "new") for case in cases if side in case)
            ids = {text: server.call("particle_assert", content=text)["id"] for text in stated}
            shown = {text: server.call("particle_show", particle_id=belief) for text, belief in ids.items()}
            wrong = [case for case in updates if not is_right(server, case)]

    def is_flagged(text):
        return "contested" in shown[text].get("flags", [])

    lost = [case[side] for case in pairs for side in "ab" if shown[case[side]]["status"] != "ACTIVE"]
    alarms = [case for case in pairs if is_flagged(case["a"]) or is_flagged(case["b"])]
    for case in wrong + alarms:
        print(json.dumps(case, ensure_ascii=False))
    print(f"Updates right           {len(updates) - len(wrong)} of {len(updates)}")
    print(f"Updates flagged         {sum(is_flagged(case['old']) for case in updates)} of {len(updates)}")
    print(f"Compatible facts lost   {len(lost)} of {2 * len(pairs)}")
    print(f"False alarms            {len(alarms)} of {len(pairs)}")


if __name__ == "__main__":
    main()
