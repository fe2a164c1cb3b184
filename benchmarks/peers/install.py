"""Puts the peers and their model into the scratch folder. This is the only step that uses the network."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.clients import with_node
from tests.support.sandbox import Sandbox

SERVER_MEMORY = "@modelcontextprotocol/server-memory@2026.8.31"
REQUIREMENTS = {
    "mempalace": ("mempalace==3.11.0", "tokenizers<1"),
    "mcp-memory-service": ("mcp-memory-service[sqlite]==12.4.0", "tokenizers<1"),
    # It has no ONNX route. Unless pip is configured to find a CPU build of torch, this takes several GB.
    "linkedparticles": ("linkedparticles==1.214.1", "torch==2.13.0"),
}
# mempalace and mcp-memory-service would fetch an archive of these files, which is not on a model hub.
FETCH_MODELS = """
import pathlib, shutil, sys
from huggingface_hub import hf_hub_download
from sentence_transformers import SentenceTransformer
SentenceTransformer("all-MiniLM-L6-v2")
names = "onnx/model.onnx config.json special_tokens_map.json tokenizer_config.json tokenizer.json vocab.txt"
for name in map(pathlib.PurePosixPath, names.split()):
    shutil.copy(hf_hub_download("Xenova/all-MiniLM-L6-v2", str(name)), pathlib.Path(sys.argv[1], name.name))
"""


def python_with_extensions():
    probe = "import sqlite3; sqlite3.connect(':memory:').enable_load_extension(True)"
    for python in filter(shutil.which, (sys.executable, "/usr/bin/python3")):
        if subprocess.run([python, "-c", probe], capture_output=True).returncode == 0:
            return python
    sys.exit("mcp-memory-service needs a Python that loads SQLite extensions. Run this with one.")


def once(box, folder, what, *commands, env=None):
    """Runs the commands, unless an earlier run has finished putting the same thing in the folder."""
    if (record := folder / "installed.txt").exists() and record.read_text() == what:
        return
    print(f"Installing {what}", file=sys.stderr)
    folder.mkdir(exist_ok=True)
    for command in commands:
        if subprocess.run(command, env=box.env | (env or {}), cwd=folder, stdout=sys.stderr).returncode:
            sys.exit(f"Could not install {what}. The cause is above.")
    record.write_text(what)


def install(scratch, *, embedding_peers):
    if not shutil.which("npm"):
        sys.exit("server-memory needs Node.js and npm on PATH.")
    with tempfile.TemporaryDirectory() as temporary:
        box = Sandbox(Path(temporary), embeddings=True)
        # An import makes Particles fetch its own model.
        imported = box.json("import", box.write_jsonl("one.jsonl", [{"content": "The tests use pytest."}]))
        assert "note" not in imported, imported["note"]
        npm = [shutil.which("npm"), "install", "--prefix=.", "--ignore-scripts", "--no-audit", SERVER_MEMORY]
        env = with_node(box.env) | {"npm_config_update_notifier": "false"}
        once(box, scratch / "server-memory", SERVER_MEMORY, npm, env=env)
        if not embedding_peers:
            return
        python = python_with_extensions()
        for name, wanted in REQUIREMENTS.items():
            pip = [scratch / name / "bin/pip", "install", "--compile", "--quiet", *wanted]
            once(box, scratch / name, " ".join(wanted), [python, "-m", "venv", scratch / name], pip)
        fetch = [scratch / "linkedparticles/bin/python", "-c", FETCH_MODELS, scratch / "onnx"]
        env = {"HF_HUB_CACHE": str(scratch / "models"), "HF_HUB_DISABLE_TELEMETRY": "1"}
        once(box, scratch / "onnx", "all-MiniLM-L6-v2", fetch, env=env)
