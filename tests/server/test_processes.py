"""Servers as processes: several at once, killed, and ended."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

import pytest


@pytest.mark.parametrize("library", ["pysqlite3", "sqlite3"])
def test_four_servers_write_at_once_and_one_is_killed(box, shop, library):
    if library == "sqlite3":
        box.env["PYTHONPATH"] = str(box.write("without/pysqlite3.py", "raise ImportError").parent)
    acknowledged = []
    ready = threading.Barrier(4)

    def write(number):
        with box.server(project=shop) as server:
            ready.wait(60)
            for fact in range(50):
                content = f"Shard {number}-{fact} lives on host db{number}x{fact}."
                if (number, fact) == (0, 20):
                    server.send(
                        {
                            "id": 0,
                            "method": "tools/call",
                            "params": {"name": "particle_assert", "arguments": {"content": content}},
                        }
                    )
                    threading.Timer(0.002, server.process.kill).start()
                    server.process.wait()
                    return
                assert server.call("particle_assert", content=content)["verdict"] == "ASSERTED"
                acknowledged.append(content)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))

    assert len(acknowledged) == 170
    assert box.contents("--project", shop) >= set(acknowledged)
    assert box.json("doctor")["ok"]


def test_calls_that_overlap_in_one_server_all_succeed(box):
    with box.server() as server:
        for number in range(40):
            call = {"name": "particle_assert", "arguments": {"content": f"Queue {number} is durable."}}
            server.send({"id": f"call-{number}", "method": "tools/call", "params": call})
        verdicts = [server.receive()["result"]["structuredContent"]["verdict"] for _ in range(40)]

    assert verdicts == ["ASSERTED"] * 40
    assert len(box.contents()) == 40


def test_no_process_outlives_any_of_50_servers(box, model):
    with ExitStack() as stack:
        servers = [stack.enter_context(box.server()) for _ in range(50)]
        # Each leads a process group, which would still exist if the server had left a child.
        assert all(os.getpgid(server.process.pid) == server.process.pid for server in servers)
        for server in servers[:3]:
            server.call("particle_assert", content="Always sign commits.")
        for server in servers[3:6]:
            server.request("tools/list")

        for server, ending in zip(servers, cycle([None, signal.SIGINT, signal.SIGTERM])):
            server.process.send_signal(ending) if ending else server.process.communicate(timeout=30)
            assert server.process.wait(30) == -(ending or 0)
            with pytest.raises(ProcessLookupError):
                os.killpg(server.process.pid, 0)


def test_a_dependency_that_prints_does_not_reach_the_wire(box):
    noisy = "import os\nprint('Hello')\nos.write(1, b'from C code too\\n')\nraise ImportError"
    box.write("noisy/sqlite_vec.py", noisy)
    box.write("noisy/onnxruntime.py", noisy)
    box.write("noisy/pysqlite3.py", noisy)
    box.embeddings = True
    box.configure()

    with box.server(env={"PYTHONPATH": str(box.root / "noisy")}) as server:
        server.call("particle_assert", content="Always sign commits.")
        reply = server.call("query", question="sign commits")
        rest, _ = server.process.communicate(timeout=30)

    assert "keywords only" in reply["note"]
    assert rest == b""
