"""A real PostgreSQL on loopback, with a database for each test."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.sandbox import CHECKOUT, Sandbox, in_memory

_AS_ROOT = os.geteuid() == 0
BIN = (Path("/opt/particles-test-postgres") if _AS_ROOT else CHECKOUT / ".cache" / "postgres") / "bin"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, *settings):
        self._folder = Path(tempfile.mkdtemp(prefix="particles-postgres-", dir=in_memory()))
        self.data = self._folder / "data"
        self.port = free_port()
        self._settings = (
            f"port={self.port}",
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            *settings,
        )
        self._names = (f"test{number}" for number in itertools.count())
        if _AS_ROOT:
            shutil.chown(self._folder, "nobody")

    def __enter__(self):
        self._run(
            "initdb",
            "--auth=trust",
            "--username=postgres",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )
        self.start()
        # As an operator would have it: the extension made by a superuser, and the rest by an ordinary role.
        self.sql("postgres", "CREATE ROLE particles LOGIN")
        self.sql("template1", "CREATE EXTENSION vector")
        self.sql("postgres", "CREATE DATABASE ready OWNER particles")
        box = Sandbox(self._folder / "operator", forks=True)
        box.run("engine", "token", "list", env={"PARTICLES_DATABASE_URL": self.url("ready")})
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = " ".join(f"-c {one}" for one in self._settings)
        self._run("pg_ctl", "start", "--log", self._folder / "log", "--options", options)

    def stop(self):
        """As a crash would: it must recover when it starts."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, database, user="particles"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def new_database(self, template="ready"):
        """Its name. `ready` has the schema, and `template1` has none."""
        name = next(self._names)
        self.sql("postgres", f"CREATE DATABASE {name} OWNER particles TEMPLATE {template} STRATEGY file_copy")
        return name

    def drop(self, database):
        self.sql("postgres", f"DROP DATABASE {database} WITH (FORCE)")

    def sql(self, database, statement):
        with psycopg.connect(self.url(database, "postgres"), autocommit=True) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def stored_bytes(self, database):
        """Those of its tables and indexes, without the write-ahead log."""
        self.sql(database, "CHECKPOINT")
        ((oid,),) = self.sql(database, f"SELECT oid FROM pg_database WHERE datname = '{database}'")
        return b"".join(path.read_bytes() for path in (self.data / "base" / str(oid)).iterdir())

    def _run(self, program, *arguments):
        user = {"user": "nobody", "extra_groups": []} if _AS_ROOT else {}
        command = [BIN / program, "--pgdata", self.data, *arguments]
        done = subprocess.run(command, env={}, cwd="/", capture_output=True, text=True, **user)
        assert done.returncode == 0, done.stdout + done.stderr
