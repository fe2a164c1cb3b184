"""A running `particles ui`, and a browser to look at it with."""

import http.client
import shutil
import signal
import tempfile
from contextlib import closing, contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Viewer:
    def __init__(self, address):
        self.address = address
        parts = urlsplit(address)
        self.port, self.token = parts.port, parse_qs(parts.query)["token"][0]

    def url(self, path, **parameters):
        return f"http://127.0.0.1:{self.port}{self.target(path, **parameters)}"

    def target(self, path, **parameters):
        return f"{path}?{urlencode({'token': self.token} | parameters)}"

    def request(self, target, form=None, **headers):
        """The status and the text."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET" if form is None else "POST", target, form and urlencode(form), headers)
            response = connection.getresponse()
            return response.status, response.read().decode()


@contextmanager
def viewing(box, *options):
    with tempfile.TemporaryFile("w+") as log:
        process = box.start("ui", "--port", 0, "--no-open", *options, stderr=log)
        try:
            yield Viewer(process.stdout.readline().decode().strip())
        finally:
            process.send_signal(signal.SIGTERM)
            process.communicate(timeout=60)
            log.seek(0)
            assert "Traceback" not in (said := log.read()), said
