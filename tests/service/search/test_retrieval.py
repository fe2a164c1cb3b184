"""Finding things: by meaning, by keyword, in context, and not at all when nothing is relevant."""

import json
import shutil
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from tests.support.web import serving

FACTS = [
    "Customer passwords are hashed with argon2.",
    "The nightly backup is written to cold storage.",
    "Invoices are rendered as PDF by a headless browser.",
]
PARAPHRASE = "How do we protect login credentials?"


@pytest.fixture
def facts(box):
    return box.write_jsonl("facts.jsonl", ({"content": fact} for fact in FACTS))


def test_a_paraphrase_is_found_and_an_unrelated_question_is_not(box, model, facts, agent_in):
    box.run("import", facts)
    agent = agent_in()

    assert agent.finds(PARAPHRASE)[0] == FACTS[0]
    assert agent.finds("What is the tallest mountain in Peru?") == []
    assert agent.call("memory_status")["search_mode"] == "hybrid"


@pytest.mark.sqlite_only
def test_search_is_the_same_where_sqlite_cannot_load_the_extension(box, model, facts):
    box.run("import", facts)
    expected = box.json("query", PARAPHRASE)
    box.forks = False
    box.env["PYTHONPATH"] = str(box.write("without/pysqlite3.py", "raise ImportError").parent)
    box.write("without/sqlite_vec.py", "raise ImportError")

    assert "numpy" in box.run("doctor").stdout
    assert box.json("query", PARAPHRASE) == expected
    assert expected["results"][0]["content"] == FACTS[0]


def test_without_the_model_keywords_answer_and_say_so_until_it_arrives(box, model, facts):
    class NoSuchModel(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(404)

        do_GET = do_HEAD

    with serving(NoSuchModel) as url:
        offline = {"HF_ENDPOINT": url, "HF_HUB_CACHE": str(box.root / "empty")}
        assert "keywords only" in box.json("import", facts, env=offline)["note"]
        with box.server(env=offline) as server:
            reply, counts = server.call("query", question="nightly backup"), server.call("memory_status")

    assert (reply["results"][0]["content"], "keywords only" in reply["note"]) == (FACTS[1], True)
    assert (counts["search_mode"], counts["pending"]["vectors"]) == ("keyword", 3)
    assert box.json("query", PARAPHRASE)["results"][0]["content"] == FACTS[0]


def test_without_onnxruntime_keywords_answer_and_each_report_says_what_is_missing(box, facts):
    box.embeddings = True
    box.configure()
    missing = box.write("without/onnxruntime.py", "raise ModuleNotFoundError(name='onnxruntime')")
    box.env["PYTHONPATH"] = str(missing.parent)
    box.run("import", facts)

    printed = [box.run(*words) for words in (["query", "nightly backup"], ["status"], ["doctor"])]

    assert FACTS[1] in printed[0].stdout
    assert "--all-pending" not in printed[1].stdout
    assert all(
        "onnxruntime is not installed" in " ".join((one.stdout + one.stderr).split()) for one in printed
    )


@pytest.mark.parametrize("was", ["another model", "another revision"])
def test_vectors_of_two_models_or_revisions_never_mix(box, model, facts, was):
    (cached,) = Path(box.env["HF_HUB_CACHE"]).glob("models--Xenova--all-MiniLM-L6-v2/snapshots/*")
    other = shutil.copytree(cached, box.root / "other-model")
    if was == "another revision":
        box.configure(f"embedding: {{model: '{other}'}}")
    box.run("import", facts)
    box.write(other / "README.md", "A change that leaves the vectors as they are.")
    assert box.json("status")["pending"]["vectors"] == 0
    # Numbering the words differently gives a model whose vectors have nothing to do with the first's.
    tokenizer = json.loads((other / "tokenizer.json").read_text(encoding="utf-8"))
    words = [word for word in tokenizer["model"]["vocab"] if word.isascii() and word.isalpha()]
    tokenizer["model"]["vocab"] |= dict(
        zip(words, [tokenizer["model"]["vocab"][w] for w in reversed(words)], strict=True)
    )
    box.write(other / "tokenizer.json", json.dumps(tokenizer))

    box.configure(f"embedding: {{model: '{other}'}}")
    assert box.json("status")["pending"]["vectors"] == 3
    done = box.json("extract", "--all-pending")
    assert (done["extracted"], done["embedded"]) == (0, 3)
    assert box.json("query", FACTS[2])["results"][0]["content"] == FACTS[2]

    box.configure()
    assert box.json("query", PARAPHRASE)["results"][0]["content"] == FACTS[0]


IDENTIFIERS = {
    "C++": "The engine is written in C++.",
    "C#": "The launcher is written in C#.",
    "foo-bar": "The foo-bar package is vendored.",
    "a/b.py": "The entry point is src/a/b.py today.",
    "max_retries": "Set max_retries to five.",
    "getuserbyid": "Call `getUserById` for lookups.",
    "2026-05-27": "The contract ends on 2026-05-27.",
    "--no-verify": "Never pass --no-verify to git.",
    "订单": "所有订单数据保存在上海机房。",
    "認証": "ユーザー認証にはトークンを使う。",
    "zlutoucky": "Maskot je žluťoučký kůň.",
}
DECOYS = [
    "The driver is written in C.",
    "The foo team and the bar team share a/c.py.",
    "有单独的订阅服务。",
    "Retries max out.",
]


@pytest.mark.parametrize("search", [pytest.param("model", marks=pytest.mark.search_model), "box"])
def test_identifiers_and_short_words_of_any_script_are_found(request, box, agent_in, search):
    request.getfixturevalue(search)
    agent = agent_in()
    for content in [*IDENTIFIERS.values(), *DECOYS]:
        agent.says(content)

    for text, content in IDENTIFIERS.items():
        assert [one["content"] for one in agent.call("particle_search", text=text)["results"]] == [content]
        assert agent.finds(text)[0] == content


@pytest.mark.parametrize(
    "text", ['"', "NEAR(a b)", "port AND", "a:b", "*", "^x", "'; DROP TABLE items; --", "%", "\\", "(", "the"]
)
def test_no_input_is_query_syntax(agent, text):
    agent.says(f"Type {text} to continue.")

    assert len(agent.call("particle_search", text=text)["results"]) == 1
    assert agent.finds(text) in ([], [f"Type {text} to continue."])


def test_a_literal_search_wants_every_word_whole(agent):
    agent.says("Postgres 16 supports the report.")

    found = {
        text: bool(agent.call("particle_search", text=text)["results"])
        for text in ("16 postgres", "port", "postgres 17")
    }

    assert found == {"16 postgres": True, "port": False, "postgres 17": False}


def test_filters_narrow_a_query(agent):
    agent.says("Deploys need two approvals.", kind="rule", tags=["Process"], subject_names=["release"])
    agent.says("Deploys take ten minutes.", kind="fact", confidence=0.3)

    for narrowed in (
        {"kind": "rule"},
        {"tags": ["process"]},
        {"subject": "Release"},
        {"min_confidence": 0.5},
    ):
        assert agent.finds("deploys", **narrowed) == ["Deploys need two approvals."]
    assert agent.finds("deploys", include="passages") == []


def conversation(box, *turns):
    records = (
        {"speaker": speaker, "text": text, "timestamp": day, "session": day} for day, speaker, text in turns
    )
    box.run("deposit", box.write_jsonl("talk.jsonl", records))


def test_the_answer_to_a_question_is_found_through_the_question(box, agent):
    conversation(
        box,
        ("2026-03-02", "Ana", "Which queue did you pick for the exports?"),
        ("2026-03-02", "Ben", "RabbitMQ, mostly because we already run it."),
        ("2026-03-09", "Ben", "Lunch was good."),
    )

    assert (
        agent.finds("Which queue did Ben pick for exports?")[0]
        == "RabbitMQ, mostly because we already run it."
    )


def test_a_named_speaker_or_day_picks_among_like_turns(box, agent):
    conversation(
        box,
        ("2026-03-02", "Ana", "I upgraded the compiler."),
        ("2026-05-11", "Ben", "I upgraded the database."),
        ("2026-08-20", "Ana", "I upgraded the proxy."),
    )

    assert agent.finds("What did Ben upgrade?")[0] == "I upgraded the database."
    assert agent.finds("What was upgraded on 2 March 2026?")[0] == "I upgraded the compiler."
    assert agent.finds("What was upgraded in August?")[0] == "I upgraded the proxy."


def test_a_passage_neither_repeats_a_result_nor_brings_back_a_retracted_belief(agent):
    agent.call("deposit_text", text="Deploys happen on Fridays.")
    (belief,) = agent.call("query", question="deploys")["results"]

    agent.call("particle_retract", particle_id=belief["id"], reason="Wrong")

    assert agent.finds("deploys") == []
    assert agent.finds("deploys", include="passages") == ["Deploys happen on Fridays."]


def test_an_answer_cites_its_belief_and_declines_without_one(agent):
    belief = agent.says("Deploys happen on Fridays.")

    assert f"Fridays. [{belief}]" in agent.call("query", question="deploys", answer=True)["answer"]
    assert "Nothing" in agent.call("query", question="kangaroos", answer=True)["answer"]


def test_replies_stay_bounded_after_a_huge_deposit_and_say_what_was_cut(box, agent):
    turns = (
        {"speaker": "Ana", "text": f"{'Filler words go here. ' * 45}The gearbox {n} overheats."}
        for n in range(500)
    )
    source = box.json("deposit", box.write_jsonl("talk.jsonl", turns))["corpus_entry_id"]

    reply = agent.call("query", question="Which gearbox overheats?")
    window = agent.call("source_read", source_id=source, lines=400)

    assert len(json.dumps(reply, separators=(",", ":"))) < 5_000
    assert len(reply["results"]) == 10
    assert all(one["truncated"] and "gearbox" in one["content"] for one in reply["results"])
    assert "particle_show" in reply["note"]
    assert len(agent.show(reply["results"][0]["id"])["content"]) > 1_000
    assert len(window["text"]) <= 12_000
    assert f"from line {window['end_line'] + 1}" in window["note"]


def test_the_rest_of_a_turn_is_still_found_after_its_rule_is_retracted(box, agent):
    said = "Always use pnpm for installs. The flaky checkout test came from a time zone in the fixtures."
    box.run("deposit", box.write_jsonl("talk.jsonl", [{"role": "user", "content": said}]))
    rule = box.json("search", "pnpm")["results"][0]["id"]

    box.run("retract", rule)

    assert agent.finds("flaky checkout test") == [said.replace("Always use pnpm for installs.", "[…]")]
    whole = agent.call("query", question="pnpm", include="passages", answer=True)
    assert (whole["results"][0]["retired"], "Nothing" in whole["answer"]) == ([rule], True)


def test_without_the_model_extra_words_do_not_erase_a_match(agent):
    agent.says("We deploy to Fly.io from the release branch.")
    agent.says("Avoid emojis in commit messages.")

    assert len(agent.finds("Where do we deploy the app in production?")) == 1
    assert agent.finds("How do I bake a sourdough loaf with a crisp crust, message me") == []


def test_a_turn_that_says_nothing_is_not_listed_for_its_neighbours_sake(box, agent):
    said = [
        "Move the invoice renderer to the worker.",
        "Done.",
        "It needs fonts from the base image too.",
    ]
    turns = ({"speaker": ("ann", "bo")[n % 2], "text": text} for n, text in enumerate(said))
    box.run("deposit", box.write_jsonl("talk.jsonl", turns))

    assert agent.finds("invoice renderer") == [said[0], said[2]]


def test_a_note_is_found_by_the_words_of_its_description(box, agent):
    note = "---\ndescription: How we release\n---\nTag the commit, then publish the wheel.\n"
    box.run("deposit", box.write("note.md", note))

    assert agent.finds("how do we release?") == ["Tag the commit, then publish the wheel."]
