"""Writers against replicas and a database that fail under them."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.support.postgres import Postgres
from tests.support.sandbox import wait_until
from tests.support.team import SHOP, Replica, operator_at, token_for

CLIENTS = 16


def write(replica, token, client, number):
    """The text, if the engine acknowledged it. One in four is a harvested turn."""
    text = f"always stock shelf c{client}n{number} before noon"
    if number % 4:
        status, reply = replica.rpc(
            token, "tools/call", SHOP, name="particle_assert", arguments={"content": text}
        )
        return text if status == 200 and "structuredContent" in reply else None
    turn = {
        "key": text,
        "line": number + 1,
        "role": "user",
        "speaker": "user",
        "text": f"From now on, {text}.",
    }
    source = {"id": "", "uri": f"file:///{client}.jsonl", "type": "transcript", "origin": "user"}
    body = {
        "workspace": {"path": "/shop", "remote": SHOP},
        "material": {"source": source, "records": [turn], "continues": True},
    }
    return text if replica.request("/v1/deliver", token, body)[0] == 200 else None


def test_no_acknowledged_write_is_lost_or_doubled(box, postgres):
    acknowledged, failures, stop = [], [], threading.Event()

    def client(number):
        rng, written = random.Random(number), 0
        # It sends the same write again until it is acknowledged, even once it is told to stop.
        while True:
            text = None
            with suppress(OSError, http.client.HTTPException):
                text = write(rng.choice(replicas), tokens[number % 4], number, written)
            if not text:
                failures.append(number)
                time.sleep(0.1)
                continue
            acknowledged.append(text)
            written += 1
            if stop.is_set():
                return

    def after(more):
        target = len(acknowledged) + more
        wait_until(lambda: len(acknowledged) >= target, 120)

    with Postgres() as own:
        operator = operator_at(
            box.root / "operator", own.url("ready"), "engine: {requests_per_minute: 99999}"
        )
        tokens = [token_for(operator, f"person{number}") for number in range(4)]
        with Replica(operator) as first, Replica(operator) as second, ThreadPoolExecutor(CLIENTS) as pool:
            replicas = [first, second]
            running = [pool.submit(client, number) for number in range(CLIENTS)]
            try:
                after(40)
                first.kill()
                after(30)
                own.stop()
                assert second.request("/health", method="GET")[0] == 503
                own.start()
                after(30)
                wait_until(lambda: len(set(failures)) == CLIENTS, 120)
                first.start()
                after(30)
            finally:
                stop.set()
            for one in running:
                one.result()
            assert second.request("/health", method="GET")[0] == 200

        operator.run("extract", "--all-pending")
        listed = operator.json("list", "--limit", 10_000)["results"]
        assert sorted(
            one["content"].lower().removeprefix("from now on, ").rstrip(".") for one in listed
        ) == sorted(acknowledged)
        doubled = """SELECT item FROM evidence e
                     WHERE NOT EXISTS (SELECT 1 FROM status_changes WHERE evidence = e.id)
                     GROUP BY item HAVING count(*) > 1"""
        assert own.sql("ready", doubled) == []
