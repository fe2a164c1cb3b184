"""Ranking all that an observer sees into a new digest."""

from particles_mcp.domain.digest import STANDING, render_digest, shortlist
from particles_mcp.domain.settings import digest_room
from particles_mcp.domain.view import Reader
from particles_mcp.domain.vocabulary import DAY, Instant
from particles_mcp.service.beliefs import load_beliefs, marks_of
from particles_mcp.service.captions import latest_captions
from particles_mcp.service.memory import Memory
from particles_mcp.service.observer import Observer
from particles_mcp.store import evidence, inconsistencies, jobs
from particles_mcp.store.database import Connection


async def fresh_digest(
    memory: Memory, db: Connection, observer: Observer, reader: Reader
) -> tuple[str, Instant]:
    """The text, and the moment when the first of its beliefs runs out."""
    view, settings, (loaded, projected, rules_only) = observer.view, memory.settings, reader
    known = {item for uri, line in loaded.items() for item in await evidence.stated_in(db, view, uri, line)}
    marks = await marks_of(db, view)
    # The client's own copy of a belief cannot say that it is contested, or has drifted.
    known -= {side for one in await inconsistencies.open_in(db, view) for side in one.sides}
    known -= {item for item, marked in marks.items() if marked.drift}
    shown = await load_beliefs(memory, db, view, list(projected))
    known |= {
        one.id for one in shown if all(flag in projected[one.id] for flag in one.flags if flag != "aged")
    }
    stated = [
        one for kind in (STANDING if rules_only else [None]) for one in await evidence.weights(db, view, kind)
    ]
    weights = [weight for weight in stated if weight.item not in known]
    sessions = 0 if rules_only else settings.recall.session_context_recent_sessions

    places = settings.mcp.recall.digest_max_beliefs
    best = shortlist(
        weights,
        marks,
        view.now,
        settings.confidence.half_life_days,
        min(places, settings.recall.session_context_max_items),
    )
    text = render_digest(
        await load_beliefs(memory, db, view, best),
        await latest_captions(db, view, sessions),
        outdated=[one.id for one in shown if one.status != "ACTIVE"],
        total=len({weight.item for weight in weights}),
        observer=observer.description,
        pending=0 if rules_only else await jobs.pending_sources(db),
        max_bytes=digest_room(settings),
        places=places,
    )
    return text, min((one.valid_until for one in weights if one.valid_until), default=view.now + DAY)
