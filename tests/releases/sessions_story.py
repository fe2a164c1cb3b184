"""A session that today's rules read differently. `sessions.jsonl` is what 0.1.0 exported of it.

It was written with 0.1.0 installed: python -m tests.releases.sessions_story FILE
"""

import shutil
import sys
from pathlib import Path

from tests.releases.notes_story import id_of
from tests.releases.release import REMOTES, ROOT
from tests.support.played import Played
from tests.support.sandbox import Sandbox

KEPT, RULED, RIVAL = (
    "Always use pnpm in this repository.",
    "Always indent with tabs.",
    "Never indent with tabs.",
)
JUNK = ("reviewer said this, thoughts?\n\nNever use reduce.", "Never use any here")
ENDORSED_JUNK = "the linter printed this, why?\n\nAlways declare return types."


def live(box, shop):
    session = Played(box, shop, way="transcript")
    for turn in (KEPT, RULED, "Never deploy on a Friday.", *JUNK, ENDORSED_JUNK):
        session.prompt(turn)
    session.fix()
    session.fix("src/tax.py", "pytest tests/test_tax.py", "Exit code 1\nE   KeyError: 'vat'")
    # No edit can have started the database.
    session.fix("src/stock.py", "make test", "Exit code 1\nE   OSError: connection refused")
    session.end()

    box.run("remember", RIVAL, "--project", shop)
    box.run("review", id_of(box, RULED), id_of(box, RIVAL), "--both-valid")
    for words in ("Friday", "KeyError"):
        box.run("retract", id_of(box, words))
    with box.server(project=shop) as agent:
        agent.call("particle_feedback", particle_id=id_of(box, "return types"), verdict="confirmed")


if __name__ == "__main__":
    Path(ROOT).mkdir()
    try:
        box = Sandbox(Path(ROOT))
        live(box, box.repository("shop", REMOTES["shop"]))
        box.run("export", Path(sys.argv[1]).absolute())
    finally:
        shutil.rmtree(ROOT)
