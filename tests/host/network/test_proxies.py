"""Proxies on loopback, each of which also plays the host that it is asked for."""

import asyncio
import hashlib
import ssl
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest

from particles_mcp.domain.core.errors import EngineDownError
from particles_mcp.host.network.engine import EngineClient
from tests.support.postgres import free_port
from tests.support.web import serving


def test_the_search_model_downloads_through_a_socks_proxy(box, model):
    (snapshot,) = Path(box.env["HF_HUB_CACHE"]).glob("models--Xenova--all-MiniLM-L6-v2/snapshots/*")
    revisions = set()

    class Hub(BaseHTTPRequestHandler):
        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            self.rfile.read(self.rfile.read(5)[4] + 2)
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            super().handle()

        def do_GET(self):
            revision, _, name = self.path.partition("/resolve/")[2].partition("/")
            if not revision:
                return self.send_error(404)
            revisions.add(revision)
            data = (snapshot / name).read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", snapshot.name)
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
            self.send_header("Content-Length", len(data))
            self.end_headers()
            return self.wfile.write(data if self.command == "GET" else b"")

        do_HEAD = do_GET

    box.run("remember", "Always sign commits.")
    with serving(Hub) as url:
        env = {
            "ALL_PROXY": url.replace("http", "socks5"),
            # Nothing listens there.
            "HF_ENDPOINT": f"http://localhost:{free_port()}",
            "HF_HUB_CACHE": str(box.root / "empty"),
        }
        assert "note" not in box.json("query", "signing", env=env)

    assert revisions == {snapshot.name}


def test_an_engine_is_reached_through_https_proxy_unless_no_proxy_names_it(box, monkeypatch):
    subject = ("-subj", "/CN=engine", "-addext", "subjectAltName=DNS:engine.test")
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem")
    box.run("req", "-x509", *key, *subject, "-out", "certificate.pem", command="openssl")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(box.root / "certificate.pem", box.root / "key.pem")
    seen = []

    class Proxy(BaseHTTPRequestHandler):
        def parse_request(self):
            is_sound = super().parse_request()
            seen.append((self.path, self.headers["Proxy-Authorization"], self.headers["Authorization"]))
            return is_sound

        def do_CONNECT(self):
            self.send_response(200)
            self.end_headers()
            with tls.wrap_socket(self.connection.dup(), server_side=True) as tunnel:
                type(self)(tunnel, self.client_address, self.server)

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.send_header("Content-Length", 13)
            self.end_headers()
            self.wfile.write(b'{"result": 7}')

    def ask(url):
        return asyncio.run(EngineClient(url).call("status", {}))

    monkeypatch.setenv("SSL_CERT_FILE", str(box.root / "certificate.pem"))
    monkeypatch.setenv("PARTICLES_ENGINE_TOKEN", "token")
    with serving(Proxy) as url:
        monkeypatch.setenv("HTTPS_PROXY", url.replace("//", "//ana:p%40ss@"))
        assert ask("https://engine.test") == ask(url) == 7
        direct = ("/v1/status", None, "Bearer token")
        assert seen == [("engine.test:443", "Basic YW5hOnBAc3M=", None), direct, direct]

        monkeypatch.setenv("HTTPS_PROXY", url.replace("http://", "socks5://ana:secret@"))
        with pytest.raises(EngineDownError, match=r"add engine\.test to NO_PROXY") as refusal:
            ask("https://engine.test")
        assert "secret" not in str(refusal.value)

        # This spelling of 127.0.0.1 is not taken for loopback, and needs no look-up.
        monkeypatch.setenv("NO_PROXY", "127.1")
        with pytest.raises(EngineDownError, match="cannot be reached: "):
            ask(f"https://127.1:{free_port()}")
