"""A database that is too old, played by a server that only greets."""

from socketserver import StreamRequestHandler

from tests.support.web import serving


class Postgres13(StreamRequestHandler):
    def handle(self):
        self.rfile.read(int.from_bytes(self.rfile.read(4)) - 4)
        for kind, body in ((b"R", bytes(4)), (b"S", b"server_version\x0013.22\0"), (b"Z", b"I")):
            self.wfile.write(kind + (len(body) + 4).to_bytes(4) + body)
        self.rfile.read(1)


def test_an_old_postgresql_is_refused_with_the_least_version(box):
    with serving(Postgres13) as url:
        address = url.replace("http", "postgresql") + "/team?sslmode=disable&gssencmode=disable"
        refused = box.run("engine", "token", "list", env={"PARTICLES_DATABASE_URL": address}, code=2)

    assert "PostgreSQL 13, and Particles needs 14 or later" in refused.stderr
