import pytest

from tests.support.played import Played
from tests.support.scripted_api import scripted_api
from tests.support.scripted_reader import ScriptedReader, reading


@pytest.fixture
def llm(box):
    """A scripted model on loopback, which the box's config names."""
    reader = ScriptedReader(box)
    with scripted_api(reader.reply) as api:
        reader.url, reader.calls = api
        box.env["MODEL_KEY"] = "dummy-0123456789"
        reader.configure()
        yield reader


@pytest.fixture
def talk(box, llm, shop):
    """Plays a session of prompts and replies in turn, with learning on."""
    llm.configure("learning: {enabled: true}")
    llm.learn = lambda _: reading()

    def talk(session, *turns, ends=True):
        played = Played(box, shop, session, "transcript")
        for number, text in enumerate(turns):
            played.record(
                *(("assistant", [{"type": "text", "text": text}]) if number % 2 else ("user", text))
            )
        if ends:
            played.end()
        return played

    return talk
