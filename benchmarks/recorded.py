"""A model on loopback that records each request in one run, and replays its answer in a later one.

Between the runs, whoever stands in for the model reads FOLDER/requests/KEY.json and writes the JSON that it
asks for to FOLDER/answers/KEY.json. The key is a hash of the request, so a benchmark must send the same text
each time: no clock time, temporary path or id that is drawn afresh.
"""

import hashlib
import json
import math
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from particles_mcp.service.core import model_run
from tests.support.scripted_api import chat_error, scripted_api


class Recording(NamedTuple):
    llm: dict
    """The `llm` section of a config.yaml that calls this model."""
    calls: list
    unanswered: set
    """The keys of the requests that were recorded in this run."""


@contextmanager
def recorded_model(folder):
    """Answer from `folder`. A request that has no answer there is written to it, and its call fails."""
    requests, answers, unanswered = folder / "requests", folder / "answers", set()
    requests.mkdir(parents=True, exist_ok=True)
    answers.mkdir(exist_ok=True)

    def reply(call):
        request = {"system": call.system, "schema": call.schema, "input": json.loads(call.prompt)}
        text = json.dumps(request, ensure_ascii=False, indent=1)
        key = hashlib.sha256(text.encode()).hexdigest()[:16]
        if (answer := answers / f"{key}.json").exists():
            return answer.read_text(encoding="utf-8")
        (requests / answer.name).write_text(text + "\n", encoding="utf-8")
        unanswered.add(key)
        return chat_error(400, "invalid_request_error", None, "It is recorded, and has no answer yet.")

    # A run in this process would otherwise give up after a few failures, with the rest unrecorded.
    with scripted_api(reply) as api, patch.object(model_run, "_FAILURES_IN_A_ROW", math.inf):
        llm = {"provider": "openai", "model": "recorded", "base_url": api.url}
        yield Recording(
            llm | {"price_per_mtok": {"recorded": {"input": 0, "output": 0}}}, api.calls, unanswered
        )
