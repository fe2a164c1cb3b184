"""Each memory server: its set-up, and how it loads, searches and writes.

`search` gives texts, best first. It takes the question and the name of what is asked about, and only
server-memory uses the name.

server-memory gets `search_nodes`, since a question would match nothing, and it does not rank.
mcp-memory-service has ONNX and sqlite-vec, with no mDNS, backups, downloads or semantic deduplication, which
refuses similar beliefs. mempalace has its defaults; tuned, `sqlite_exact` and every core; and hybrid, Chroma,
every core and keyword candidates. linkedparticles has its rate limit off. With no language model,
its query only lists hits and its write checks for no contradiction.

The peers use all-MiniLM-L6-v2 at full precision. Particles uses it quantised, with its defaults and its
reconciling. mempalace and mcp-memory-service get Xenova's ONNX export in place of their download. Its
tokenizer pads every text to 128 tokens, which the latter has no setting to stop, hence the unpadded side.
"""

import functools
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict

from tests.support.clients import with_node
from tests.support.sandbox import PARTICLES, Sandbox
from tests.support.stdio import StdioClient

BARE_SERVER = """
from mcp.server.mcpserver import MCPServer
app = MCPServer("bare")
@app.tool()
def echo(text: str) -> str:
    return text
app.run()
"""
QUIET = {
    "ANONYMIZED_TELEMETRY": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}


def folder_for(name, label):
    return re.sub(r"\W+", "-", f"{name} {label}")


class Side:
    """A server with a HOME of its own, whose store holds the given beliefs."""

    same_store_as = None

    def __init__(self, scratch, beliefs, label=None):
        self.scratch = scratch
        label = label or len(beliefs)
        # Stores may hold their own paths, so each is built where it is used.
        root = scratch / "work" / folder_for(self.name, label)
        kept = scratch / "stores" / folder_for(self.same_store_as or self.name, label)
        shutil.rmtree(root, ignore_errors=True)
        self.box = Sandbox(root, embeddings=True)
        self.box.env |= QUIET
        # That is for tests. Here each chooses its threads as it would for a user.
        del self.box.env["OPENBLAS_NUM_THREADS"]
        self.project = root / "shop"
        if kept.exists():
            shutil.copytree(kept, root, dirs_exist_ok=True)
            self.set_up()
            return
        print(f"Loading {len(beliefs):,} into {self.name}", file=sys.stderr)
        self.box.repository("shop", "https://example.com/acme/shop.git")
        self.set_up()
        self.load(beliefs)
        copy = shutil.copytree(root, root.with_suffix(".copy"), ignore=shutil.ignore_patterns(".cache"))
        kept.parent.mkdir(exist_ok=True)
        copy.rename(kept)

    def set_up(self):
        pass

    def load(self, beliefs):
        with self.start():
            for subject, claim, _ in beliefs:
                self.write(subject, claim)

    def start(self):
        self.client = StdioClient(self.command, self.box.env, self.project)
        return self.client

    def call(self, tool, **arguments):
        result = self.client.raw_call(tool, **arguments)
        assert "content" in result and not result.get("isError"), (self.name, result)
        return result["content"][0]["text"]

    def place_model(self, cache):
        folder = self.box.home / ".cache" / cache / "onnx_models/all-MiniLM-L6-v2/onnx"
        return shutil.copytree(self.scratch / "onnx", folder, copy_function=os.symlink)


class Bare:
    """The least that a server on the same SDK can be."""

    def __init__(self, box):
        self.box = box

    def start(self):
        return StdioClient([sys.executable, "-c", BARE_SERVER], self.box.env, self.box.root)


class Particles(Side):
    name = "Particles"
    command = (PARTICLES, "mcp", "serve", "--project-observer", "cwd")

    def load(self, beliefs):
        claims = self.box.write_jsonl("claims.jsonl", (claim for _, claim, _ in beliefs))
        # Not `box.run`, whose time limit a large store exceeds.
        printed = subprocess.check_output(
            [PARTICLES, "import", claims, "--project", self.project, "--json"], env=self.box.env
        )
        assert "note" not in json.loads(printed), printed

    def search(self, question, subject):
        return [result["content"] for result in self.client.call("query", question=question)["results"]]

    def write(self, subject, claim):
        self.client.call("particle_assert", **claim)


def graph(entities):
    for name, notes in entities:
        yield {"type": "entity", "name": name, "entityType": "note", "observations": notes}


class ServerMemory(Side):
    """It matches one substring, so a question finds nothing. It is given the subject's name instead."""

    name = "server-memory, an entity a belief"

    def set_up(self):
        self.command = [self.scratch / "server-memory/node_modules/.bin/mcp-server-memory"]
        self.box.env = with_node(self.box.env) | {"MEMORY_FILE_PATH": str(self.box.root / "graph.jsonl")}
        self.numbers = itertools.count()

    def load(self, beliefs):
        entities = ((f"n{n}", [claim["content"]]) for n, (_, claim, _) in enumerate(beliefs))
        self.box.write_jsonl("graph.jsonl", graph(entities))

    def search(self, question, subject):
        found = self.client.call("search_nodes", query=subject)["entities"]
        return [note for entity in found for note in entity["observations"]]

    def write(self, subject, claim):
        entity = {"name": f"w{next(self.numbers)}", "entityType": "note", "observations": [claim["content"]]}
        assert self.client.call("create_entities", entities=[entity])["entities"]


class GroupedServerMemory(ServerMemory):
    name = "server-memory, ten to an entity"

    def set_up(self):
        super().set_up()
        self.created = set()

    def load(self, beliefs):
        notes = defaultdict(list)
        for subject, claim, _ in beliefs:
            notes[subject].append(claim["content"])
        self.box.write_jsonl("graph.jsonl", graph(notes.items()))

    def write(self, subject, claim):
        entity = {"name": subject, "entityType": "note", "observations": [claim["content"]]}
        if subject in self.created:
            added = {"entityName": subject, "contents": entity["observations"]}
            assert self.client.call("add_observations", observations=[added])["results"]
        else:
            assert self.client.call("create_entities", entities=[entity])["entities"]
            self.created.add(subject)


class MemPalace(Side):
    """Its miners cut files into chunks, so beliefs are filed one by one."""

    name = "mempalace"
    backend, threads, candidates = "chroma", "auto", "vector"

    def set_up(self):
        self.command = [self.scratch / "mempalace/bin/mempalace-mcp"]
        self.box.env |= {"MEMPALACE_BACKEND": self.backend, "MEMPALACE_EMBEDDING_THREADS": self.threads}
        self.place_model("chroma")

    def search(self, question, subject):
        reply = self.call("mempalace_search", query=question, limit=10, candidate_strategy=self.candidates)
        return [result["text"] for result in json.loads(reply)["results"]]

    def write(self, subject, claim):
        reply = self.call("mempalace_add_drawer", wing="shop", room=claim["kind"], content=claim["content"])
        assert json.loads(reply)["success"], reply


class TunedMemPalace(MemPalace):
    """Its fastest: an exact scan, and every core."""

    name = "mempalace, tuned"
    backend, threads = "sqlite_exact", "0"


class HybridMemPalace(MemPalace):
    """Keywords add candidates. Chroma finds those sooner than the exact backend does."""

    name = "mempalace, hybrid"
    same_store_as = MemPalace.name
    threads, candidates = "0", "union"


class MemoryService(Side):
    name = "mcp-memory-service"
    mode = "semantic"

    def set_up(self):
        self.command = [self.scratch / "mcp-memory-service/bin/memory", "server"]
        self.box.env |= {
            "MCP_MEMORY_USE_ONNX": "1",
            "MCP_MEMORY_ONNX_ALLOW_DOWNLOAD": "0",
            "MCP_MDNS_ENABLED": "false",
            "MCP_BACKUP_ENABLED": "false",
            # Otherwise it refuses a belief that resembles one about another service.
            "MCP_SEMANTIC_DEDUP_ENABLED": "false",
        }
        self.place_model("mcp_memory")

    def search(self, question, subject):
        reply = self.call("memory_search", query=question, limit=10, mode=self.mode)
        assert not reply.startswith("Error"), reply
        return re.findall(r"^\d+\. (.*)", reply, re.MULTILINE)

    def write(self, subject, claim):
        reply = self.call("memory_store", content=claim["content"])
        assert reply.startswith("Memory stored"), reply


class HybridMemoryService(MemoryService):
    name = "mcp-memory-service, hybrid"
    same_store_as = MemoryService.name
    mode = "hybrid"


class UnpaddedMemoryService(MemoryService):
    """The published tokenizer pads every text to 128 tokens. No setting stops that, so this edits a copy."""

    name = "mcp-memory-service, unpadded"
    same_store_as = MemoryService.name

    def place_model(self, cache):
        tokenizer = super().place_model(cache) / "tokenizer.json"
        edited = json.loads(tokenizer.read_bytes()) | {"padding": None}
        tokenizer.unlink()
        tokenizer.write_text(json.dumps(edited))


class LinkedParticles(Side):
    """With no language model: a query lists its hits, and a write is not checked for contradictions."""

    name = "linkedparticles"

    def set_up(self):
        self.command = [self.scratch / "linkedparticles/bin/particles", "mcp", "serve"]
        writes = {"enabled_stores": ["default"], "max_assertion_chars": 0, "max_assertion_sentences": 0}
        config = {
            "network": {"egress": "none"},
            "mcp": {"rate_limit_per_minute": 0, "write": writes},
            # These two pick the rivals to ask a model about. With no model, a rival quarantines the belief.
            "extraction": {"similarity_threshold": 1.0},
            "reconciliation": {"update_supersession": {"enabled": False}},
        }
        self.box.env |= {
            "PARTICLES_CONFIG": str(self.box.write("config.yaml", json.dumps(config))),
            "DATABASE_URL": f"sqlite+aiosqlite:///{self.box.root}/particles.db",
            "HF_HUB_CACHE": str(self.scratch / "models"),
        }

    def load(self, beliefs):
        # Its bulk import ends with `extract`, which wants a language model to be reachable.
        self.box.run("db", "init", command=self.command[0])
        super().load(beliefs)

    @functools.cached_property
    def source(self):
        """One for all the beliefs. An excerpt for each would slow both writes and queries."""
        return json.loads(self.call("deposit_text", text="Notes on the services."))["corpus_entry_id"]

    def search(self, question, subject):
        reply = json.loads(self.call("query", question=question, top_k=10, summary=True))
        assert not reply["ranking_degraded"], reply
        return [particle["content"] for particle in reply["particles"]]

    def write(self, subject, claim):
        source = {"corpus_entry_id": self.source, "confidence": 0.9}
        reply = self.call("particle_assert", content=claim["content"], subject_names=[subject], **source)
        assert json.loads(reply)["verdict"] == "ASSERTED", reply


SERVER_MEMORIES = ServerMemory, GroupedServerMemory
EMBEDDING_PEERS = (
    MemPalace,
    TunedMemPalace,
    HybridMemPalace,
    MemoryService,
    HybridMemoryService,
    LinkedParticles,
)
