"""A temporary HOME with an environment built from nothing, and the real `particles` command inside it."""

import json
import os
import pty
import shutil
import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock

from particles_mcp.host.clients.claude_code import project_key
from tests.support import warm
from tests.support.stdio import StdioClient, started

CHECKOUT = Path(__file__).parents[2]
PARTICLES = str(Path(sys.executable).parent / "particles")
_PASSED_ON = ("HF_HUB_", "SSL_CERT_", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "PIP_CERT")
# The interpreter and the libraries read these once, as a process starts.
_READ_AT_START = ("PYTHON", "HF_", "LANG", "LC_", "TZ", "TMP")


def clean_environment(home):
    """Only certificates and the model hub's settings come through. The model is cached with the checkout."""
    tools = [sys.executable, *filter(None, map(shutil.which, ("git", "sh")))]
    return {
        "HF_HUB_CACHE": str(CHECKOUT / ".cache" / "models"),
        **{name: value for name, value in os.environ.items() if name.startswith(_PASSED_ON)},
        "HOME": str(home),
        "PATH": os.pathsep.join(dict.fromkeys([*map(os.path.dirname, tools), "/usr/bin", "/bin"])),
        "LANG": "C.UTF-8",
        # Otherwise each import of numpy leaves a thread spinning on a core that another test could use.
        "OPENBLAS_NUM_THREADS": "1",
        # Compiling every module of every dependency is most of an install, and few are ever imported.
        "PIP_COMPILE": "0",
    }


def in_memory():
    """A place for temporary folders, if there is one. A disk is slow to make files and to flush them."""
    has_room = os.path.isdir("/dev/shm") and shutil.disk_usage("/dev/shm").free > 4e9
    return "/dev/shm" if has_room and not os.statvfs("/dev/shm").f_flag & os.ST_NOEXEC else None


class Sandbox:
    def __init__(self, root, embeddings=False, forks=False):
        self.forks = forks
        self.root = root.resolve()
        self.home = self.root / "home"
        self.home.mkdir(parents=True)
        self.state = self.home / ".particles"
        self.claude = self.home / ".claude"
        self.store = self.state / "stores" / "memory.db"
        self.env = clean_environment(self.home)
        self._usual = dict(self.env)
        self.database_bytes = bytes
        self.embeddings = embeddings
        if not embeddings:
            self.configure()

    def configure(self, text=""):
        self.state.mkdir(mode=0o700, exist_ok=True)
        off = "" if self.embeddings else "\nembedding: {enabled: false}\n"
        self.write(self.state / "config.yaml", text + off).chmod(0o600)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def write_jsonl(self, name, records):
        return self.write(name, "".join(json.dumps(record) + "\n" for record in records))

    def git(self, folder, *arguments):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
        command = ["git", *identity, *map(str, arguments)]
        return subprocess.run(
            command, cwd=folder, env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def repository(self, name, remote=None):
        (folder := self.root / name).mkdir(parents=True)
        self.git(folder, "init")
        self.git(folder, "commit", "--allow-empty", "-m", "Start")
        if remote:
            self.git(folder, "remote", "add", "origin", remote)
        return folder

    def run(self, *arguments, code=0, stdin="", cwd=None, env=None, command=PARTICLES):
        words = [str(command), *map(str, arguments)]
        env = self.env | (env or {})
        if command == PARTICLES and self._may_fork(env):
            result = warm.run(words, stdin, cwd or self.root, env)
        else:
            result = subprocess.run(
                words,
                input=stdin,
                cwd=cwd or self.root,
                env=env,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=600,
            )
        assert result.returncode == code, f"exit {result.returncode}\n{result.stdout}\n{result.stderr}"
        return result

    def at_a_terminal(self, typed, *arguments, cwd=None):
        """All that a command prints, to a user who types this."""
        keyboard, terminal = pty.openpty()
        os.write(keyboard, typed.encode())
        with open(keyboard, "wb"), open(terminal, "rb") as stdin:
            command, place = [PARTICLES, *map(str, arguments)], cwd or self.root
            streams = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            return subprocess.run(command, cwd=place, env=self.env, text=True, timeout=120, **streams).stdout

    def start(self, *arguments, cwd=None, env=None, stderr=None):
        """A server's process."""
        command, env = [PARTICLES, *map(str, arguments)], self.env | (env or {})
        return (warm.Popen if self._may_fork(env) else started)(command, env, cwd or self.root, stderr)

    def _may_fork(self, env):
        return self.forks and not any(
            name.startswith(_READ_AT_START) for name, _ in env.items() ^ self._usual.items()
        )

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def contents(self, *options):
        """The text of each belief that `particles list` gives."""
        return {one["content"] for one in self.json("list", "--limit", 10_000, *options)["results"]}

    def server(self, *options, project=None, env=None):
        bound = ("--project-observer", "cwd") if project else ()
        return StdioClient.of(self.start("mcp", "serve", *bound, *options, cwd=project, env=env))

    def sessions_folder(self, project):
        return self.claude / "projects" / project_key(str(project))

    def transcript(self, project, session, *said):
        """A transcript in which the user says each text. A dict is a record of its own."""
        records = (
            {"uuid": f"{session}-{n}", "sessionId": session, "cwd": str(project)}
            | (
                one
                if isinstance(one, dict)
                else {"type": "user", "message": {"role": "user", "content": one}}
            )
            for n, one in enumerate(said)
        )
        return self.write_jsonl(self.sessions_folder(project) / f"{session}.jsonl", records)

    def hook(self, event, project, session="s1", *options, **fields):
        transcript = self.sessions_folder(project) / f"{session}.jsonl"
        payload = {"session_id": session, "cwd": str(project), "transcript_path": str(transcript), **fields}
        return self.run("hook", event, *options, stdin=json.dumps(payload)).stdout

    def digest(self, project, *options, source="startup"):
        printed = self.hook("session-start", project, "next", *options, source=source)
        return context_in(printed)

    def end_session(self, project, session="s1", *said):
        if said:
            self.transcript(project, session, *said)
        self.hook("session-end", project, session)
        self.wait_for_worker()

    def wait_for_worker(self):
        wait_until(lambda: not list(self.state.glob("spool/*/*.json")))
        for lock in self.state.glob("locks/*.worker"):
            with FileLock(lock, timeout=120, mode=0o600, poll_interval=0.01):
                pass

    def stored_bytes(self):
        files = (path.read_bytes() for path in self.state.rglob("*") if path.is_file())
        return b"".join([*files, self.database_bytes()])


def context_in(printed):
    """What a hook's output gives the model."""
    return json.loads(printed or "{}").get("hookSpecificOutput", {}).get("additionalContext", "")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
