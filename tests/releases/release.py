"""A release's folder, and how it is put back on a machine."""

import json
import lzma
import subprocess
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from particles_mcp.host.clients.claude_code import project_key
from tests.support.postgres import BIN
from tests.support.sandbox import PARTICLES

ROOT = "/tmp/particles-release"
"""Where each was written. A store holds paths, and ids that are made from them."""
REMOTES = {name: f"git@example.com:acme/{name}.git" for name in ("shop", "blog")}


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.export = folder / "export.jsonl"

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_text(encoding="utf-8"))

    def write(self, name, value):
        text = json.dumps(value, indent=1, ensure_ascii=False)
        (self.folder / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")

    def put_projects(self, box):
        """And the config. Returns the projects' folders."""
        box.configure(self.read("files")["home/.particles/config.yaml"])
        return [box.repository(name, remote) for name, remote in REMOTES.items()]

    def put_store(self, box):
        box.store.parent.mkdir(mode=0o700)
        box.write(box.store, lzma.decompress((self.folder / "memory.db.xz").read_bytes())).chmod(0o600)

    def put_files(self, box, under=""):
        files = self.read("files")
        moves = {ROOT: str(box.root), project_key(ROOT): project_key(str(box.root))}
        # Some notes are named by a hash of the path that they are about.
        for path in {path for name in files for path in (Path(name), *Path(name).parents)}:
            moves.update(zip(_hashes(ROOT / path), _hashes(box.root / path), strict=True))

        def moved(text):
            for old, new in moves.items():
                text = text.replace(old, new)
            return text

        for name, text in files.items():
            if name.startswith(under) and not name.endswith("/config.yaml"):
                box.write(moved(name), moved(text)).chmod(0o600)
        if not (command := box.root / "particles").exists():
            command.symlink_to(PARTICLES)

    def put_database(self, box, url):
        load = [
            BIN / "psql",
            "--quiet",
            "--set=ON_ERROR_STOP=1",
            "--file",
            self.folder / "postgresql.sql",
            url,
        ]
        subprocess.run(load, env=box.env, check=True, stdout=subprocess.DEVNULL)
        box.env["PARTICLES_DATABASE_URL"] = url


def releases():
    """Oldest first."""
    folders = (one.parent for one in Path(__file__).parent.glob("*/interface.json"))
    return [Release(one) for one in sorted(folders, key=lambda one: list(map(int, one.name.split("."))))]


def _hashes(path):
    return f"{crc32(bytes(path)):08x}", sha256(bytes(path)).hexdigest()[:16]
