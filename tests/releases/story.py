"""A few days of use, which leave a row in every table and one of each file that a user keeps."""

import json
from pathlib import Path

from particles_mcp.host.clients.catalogue import CLIENTS
from tests.support.graph import entity, relation, swap
from tests.support.played import Played
from tests.support.sandbox import PARTICLES, Sandbox
from tests.support.scripted_api import BAD_KEY, scripted_api
from tests.support.scripted_reader import ScriptedReader, learnt, reading, verdict

# With no half-life, what is read does not depend on the day.
CONFIG = """\
confidence:
  half_life_days: {decision: null, fact: null, lesson: null, playbook: null, reference: null, event: null}
recall:
  retrieve_max_entries: 6
"""
RULE = "Always sign commits."
PURGED = "The vault phrase is amber walrus kettle."
SPOOLED = "From now on, always write migrations by hand."
SHARED = "The ledger keeps amounts in cents."
FOLDED = "The mail queue is drained every hour."
PARAPHRASE = {"Where is the data copied to each night?": "The nightly backup is written to a tape drive."}
SCOPED = "Never use inline styles."
REMARK = "these helpers are a pain, so lodash is fine wherever it helps"
COMMIT = "Totals are rounded once, at the end, because rounding each line lost a cent on large orders."
UNKEPT = "From now on, always greet the auditor as Captain Marmalade."


def live(box, shop, blog):
    box.configure(CONFIG)
    _set_up(box, shop)
    _work(box, shop, blog)
    _read_with_a_model(box)
    _work_within_bounds(box, shop)
    _keep_things_out(box, shop)
    _merge_another_machine(box)
    _correct(box, shop)
    box.run("project", cwd=shop)
    _learn_in_the_background(box, shop)
    box.run("extract", "--all-pending")
    # What an earlier release read waits to be read again.
    box.run("import", Path(__file__).with_name("notes.jsonl"))


def leave_a_session_in_the_spool(box, shop):
    """The caller holds the worker's lock."""
    session = Played(box, shop, "waiting", way="hooks")
    session.prompt(SPOOLED)
    session.fix("src/tax.py", "make check")
    session.hook("session-end")


def _set_up(box, shop):
    box.write(shop / "src/prices.py", "CENTS = 100\n")
    box.write(shop / "AGENTS.md", "# Rules\n\n- Never edit generated files by hand.\n")
    box.write(shop / ".cursor/rules/web.mdc", f"---\nglobs: web/**\n---\n\n- {SCOPED}\n")
    box.write(box.claude / "CLAUDE.md", "- Always answer in British English.\n")
    box.git(shop, "config", "user.name", "Maintainer")
    box.git(shop, "add", ".")
    box.git(shop, "commit", "-m", "Add prices", "-m", COMMIT)
    box.write(box.sessions_folder(shop) / "memory/MEMORY.md", f"- {FOLDED}\n")
    (command := box.root / "particles").symlink_to(PARTICLES)
    for client in CLIENTS:
        box.run("init", client, "--command", command, cwd=shop)
    box.run("rules", "sync", cwd=shop)
    box.run("config", "consent", "yes")


def _work(box, shop, blog):
    notes = box.sessions_folder(shop) / "memory"
    header = "---\nname: prices\ntype: project\n---\n\n"
    box.write(notes / "prices.md", f"{header}- Prices are loaded in `src/prices.py`.\n")
    deleted = box.write(notes / "carts.md", "- Carts expire after a day.\n")
    first = Played(box, shop, "first")
    first.start()
    first.prompt("From now on, always run the linter before committing.")
    first.fix().stop()
    first.end()

    box.write(notes / "prices.md", f"{header}- 订单用人民币结算。\n- Prices are loaded in `src/prices.py`.\n")
    deleted.unlink()
    box.git(shop, "rm", "src/prices.py")
    box.git(shop, "commit", "-m", "Drop prices")
    box.end_session(shop, "second", "Thanks")
    box.end_session(shop, "regretted", "From now on, always deploy on Fridays.")
    box.end_session(blog, "elsewhere", "From now on, always spell out numbers in titles.")
    claims = [{"content": one, "date": "2024-03-01", "tags": ["ops"]} for one in PARAPHRASE.values()]
    box.run("import", box.write_jsonl("claims.jsonl", claims))
    box.run("extract", "--all-pending")


def _work_within_bounds(box, shop):
    box.run("remember", "Never use lodash in this project.", cwd=shop)
    box.git(shop, "switch", "--create", "spike")
    box.git(shop, "commit", "--allow-empty", "-m", "Try a cache")
    spike = Played(box, shop, "spike", way="hooks")
    spike.start()
    spike.prompt("Remember that thumbnails are cached for an hour.")
    spike.prompt(REMARK)
    spike.end()
    box.git(shop, "switch", "-")


def _keep_things_out(box, shop):
    """Each transcript has the words, and only a note under ~/.particles says that it must stay out."""

    def session(name, **env):
        played = Played(box, shop, f"unkept-{name}", env=env)
        played.prompt(UNKEPT)
        played.end()

    session("unrecorded", PARTICLES_OFF_THE_RECORD="1")
    session("excluded", PARTICLES_CAPTURE_EXCLUDE_PROJECTS=str(shop))
    box.run("pause", cwd=shop)
    session("paused")
    box.run("resume", cwd=shop)
    box.run("pause", cwd=box.repository("diary"))


def _merge_another_machine(box):
    laptop = Sandbox(box.root / "laptop", forks=True)
    laptop.write(laptop.claude / "CLAUDE.md", "- Never leave the fan on full.\n")
    laptop.run("rules", "sync")
    laptop.run("export", export := laptop.root / "memory.jsonl")
    box.run("import", export)


def _learn_in_the_background(box, shop):
    """The model reads one session, and is out of reach for the next."""
    reader, cause = ScriptedReader(box), "The export was slow because each order was fetched alone."
    read = reading(learnt("each order was fetched alone", cause))
    with scripted_api(reader.reply) as (reader.url, reader.calls):
        reader.configure(f"{CONFIG}learning: {{enabled: true}}")
        for name, answer in (("read", read), ("unread", BAD_KEY)):
            reader.learn = lambda _, answer=answer: answer
            session = Played(box, shop, name)
            session.prompt(f"Find out why the export of {name} orders is so slow.")
            session.stop(cause)
            session.end()
    box.configure(CONFIG)


def _read_with_a_model(box):
    reader = ScriptedReader(box)
    reader.probe = reader.verify = _at_odds_over_scanners
    said = {"role": "user", "text": "The support desk opens at nine."}
    box.run("deposit", box.write("talk.jsonl", json.dumps(said)))
    for name, way in (("floor", "work offline"), ("network", "need wifi"), ("dock", "need a cable")):
        box.run("deposit", box.write(f"{name}.md", f"- Warehouse barcode scanners {way}.\n"))
    with scripted_api(reader.reply) as (reader.url, reader.calls):
        box.env["MODEL_KEY"] = "dummy-0123456789"
        reader.extract = _only(said["text"], reader.extract)
        reader.learn = lambda _: reading()
        reader.configure(CONFIG)
        box.run("memory", "consolidate", "--yes")
    box.configure(CONFIG)


def _at_odds_over_scanners(pair):
    return verdict("contradiction" if "scanners" in json.dumps(pair) else "compatible")(pair)


def _only(text, extract):
    return lambda data: {"claims": [one for one in extract(data)["claims"] if one["quote"] == text]}


def _correct(box, shop):
    def remember(text, *options):
        return box.json("remember", text, *options)["id"]

    rule = remember(RULE)
    old, new = (remember(f"The cart service listens on port {port}.") for port in (8001, 8002))
    box.run("review", old, new, "--prefer", new)
    box.run("supersede", remember("Releases are cut on Mondays."), "Releases are cut from a tag.")
    box.run("retract", remember("The office printer needs a code."))
    box.run("retract", "--here", remember("Demos run on port 9000.", "--project", shop), cwd=shop)
    box.run("restore", box.json("forget", remember("Invoices are sent as PDF."))["receipt"])
    box.run("forget", "--session", "regretted")
    box.run("purge", "--yes", remember(PURGED))
    box.run("memory", "widen", remember("Prefer short commit subjects.", "--project", shop))
    box.run("memory", "bootstrap", cwd=shop)
    box.run("memory", "share", challenged := remember(SHARED, "--project", shop), cwd=shop)
    with box.server(project=shop) as agent:
        agent.call("particle_feedback", particle_id=rule, verdict="useful", note="It saved a push.")
        agent.call("particle_retract", particle_id=challenged, reason="The code has decimals.")
        agent.call("particle_assert", content="The beta ends soon.", kind="event", valid_until="2999-01-01")
        agent.call("particle_assert", content="Search runs on one node.", subject_names=["search"])
    with swap(box) as graph:
        graph.call("create_entities", entities=[entity("warehouse", "Ships on weekdays"), entity("courier")])
        graph.call("create_relations", relations=[relation("warehouse", "hires", "courier")])
