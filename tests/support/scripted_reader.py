"""A scripted model that knows the product's tasks. A test replaces the answer to those that it is about."""

import json
import os

from particles_mcp.models import prompts

TASKS = {
    "extract": prompts.EXTRACT,
    "learn": prompts.LEARN,
    "probe": prompts.PROBE,
    "verify": prompts.VERIFY,
    "restate": prompts.RESTATE,
    "generalise": prompts.GENERALISE,
    "answer": prompts.ANSWER,
}


def claim(quote, content, kind="fact", subjects=(), valid_until=""):
    said = {"quote": quote, "content": content, "kind": kind}
    return said | {"subjects": list(subjects), "valid_until": valid_until}


def learnt(quote, content, kind="fact", assent="", replaces=()):
    return claim(quote, content, kind) | {"assent": assent, "replaces": list(replaces)}


def reading(*claims, lifted=(), wrong_guesses=(), handoff=""):
    return {
        "claims": list(claims),
        "lifted": list(lifted),
        "wrong_guesses": list(wrong_guesses),
        "handoff": handoff,
    }


def prompts_in(data):
    return [turn["user"] for turn in data["turns"] if "user" in turn]


def name_of(data, words):
    """The id by which the model was shown the belief that has these words."""
    (name,) = [shown["id"] for shown in data["memory"] if words in shown["text"]]
    return name


def reworded(line, lead="In short"):
    return f"{lead}: {line}"


def rewording(lead="In short"):
    """Gives a claim for each sentence that has a line of its own."""

    def extract(data):
        lines = (line.removeprefix("- ") for one in data["passages"] for line in one["text"].splitlines())
        return {"claims": [claim(line, reworded(line, lead)) for line in lines if line.endswith(".")]}

    return extract


def verdict(word):
    return lambda _: {"reason": f"It reads as {word}.", "verdict": word}


def task_of(call):
    return next(name for name, task in TASKS.items() if task.instructions in call.system)


def data_of(call):
    return json.JSONDecoder().raw_decode(call.prompt[call.prompt.index('{"') :])[0]


class ScriptedReader:
    """Each attribute named in TASKS takes the data that was sent, and gives what `scripted_api` takes."""

    def __init__(self, box):
        self.box, self.url, self.calls = box, "", []
        self.extract = rewording()
        self.learn = lambda data: reading(*(learnt(said, reworded(said)) for said in prompts_in(data)))
        self.probe = self.verify = verdict("compatible")
        self.restate = lambda _: {"dependents": []}
        self.generalise = lambda _: {"insight": "", "cites": []}
        self.answer = lambda _: {"answer": "", "cites": []}

    def reply(self, call):
        answer, data = getattr(self, task_of(call)), data_of(call)
        if "pairs" not in data:
            return answer(data)
        # `probe` and `verify` are given one pair at a time. None leaves it out, and a fault fails the call.
        given = {int(number): said for number, pair in data["pairs"].items() if (said := answer(pair))}
        faults = [said for said in given.values() if not isinstance(said, dict)]
        return faults[0] if faults else {"verdicts": [{"pair": at} | said for at, said in given.items()]}

    def asked(self, task):
        """The data of each call for the task or, where a call has many pairs, of each pair."""
        sent = [data_of(call) for call in self.calls if task_of(call) == task]
        return [part for data in sent for part in (data["pairs"].values() if "pairs" in data else [data])]

    def read(self):
        """All the text that it was given to extract from, and all the prompts."""
        passages = [one["text"] for data in self.asked("extract") for one in data["passages"]]
        return "\n".join(passages + [said for data in self.asked("learn") for said in prompts_in(data)])

    def configure(self, rest="", **changes):
        # The server that a test runs in its own process reads the key there.
        os.environ.update(self.box.env)
        usual = {"provider": "openai", "model": "large", "base_url": self.url, "api_key_env": "MODEL_KEY"}
        usual |= {"max_retries": 1, "price_per_mtok": {"large": {"input": 2, "output": 10}}}
        self.box.configure(f"llm: {json.dumps(usual | changes)}\n{rest}")
