"""Deciding, for each name in a project's statements, whether it stands, is lost, or was never relied on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from particles_mcp.domain.intake.admit import admit
from particles_mcp.domain.review import versions
from particles_mcp.domain.review.anchor_names import names_in
from particles_mcp.domain.review.anchors import (
    Anchor,
    Name,
    NamingLine,
    Sighting,
    Trace,
    loss,
    successor_of,
    with_folders,
)
from particles_mcp.host.files.basics import path_in
from particles_mcp.host.repository import code_search
from particles_mcp.host.repository.checkout import WorkingTree
from particles_mcp.host.repository.code_history import CodeHistory
from particles_mcp.host.repository.code_search import LastSearch

_DAY = 86_400
_Named = Mapping[Anchor, Sequence[NamingLine]]


class Recorded(NamedTuple):
    """What the store holds for one project."""

    statements: Sequence[NamingLine]
    sightings: Mapping[Anchor, Sighting]
    once_seen: Collection[Anchor]
    traces: Mapping[Name, Trace]


class Survey(NamedTuple):
    """What was found. An anchor that cannot be judged has no sighting."""

    sightings: dict[Anchor, Sighting]
    traces: dict[Name, Trace]
    """Only the new ones."""
    searched: LastSearch
    unchecked: set[Name]
    """The names that may have gone in a part of history that could not be read."""


def survey(checkout: WorkingTree, roots: Sequence[str], known: Recorded, last: LastSearch) -> Survey:
    """Look for each anchor in the checkout, and for the missing ones in its history.

    With no `last` search, what history had decided is decided again.
    """
    named: dict[Anchor, list[NamingLine]] = {}
    for statement in known.statements:
        for name in names_in(statement.content, roots):
            if name.type != "word" or not (checkout.head is None or statement.is_listing):
                named.setdefault(Anchor(statement.item, name), []).append(statement)
    notes = {uri: _file_at(uri, roots) for uri in {statement.uri for statement in known.statements}}
    # Such a sighting says that the name was already gone, which no later change can alter.
    settled = {anchor for anchor, sighting in known.sightings.items() if not sighting.place}
    named = {anchor: stated for anchor, stated in named.items() if anchor not in settled}

    sightings, missing, searched = _in_files(checkout, named, notes, known, last)
    sightings |= _in_manifests(checkout, named)
    missing += [anchor for anchor, sighting in sightings.items() if sighting.reason]
    decided = known.sightings if last.stamps else known.once_seen
    undated = [anchor for anchor in missing if anchor not in decided]

    history = CodeHistory(checkout, set(filter(None, notes.values())))
    # Of what was decided before, only a path has anything to learn from history: its new name.
    asked = {anchor.name for anchor in missing if anchor.name.type == "path" or anchor not in decided}
    usable = {name: old for name, old in known.traces.items() if last.stamps or old.place or not old.date}
    new = {
        name: trace._replace(place=_admitted(trace.place), successor=_admitted(trace.successor))
        for name, trace in history.traces(asked, usable).items()
    }
    traces = {**known.traces, **new}
    lost = [anchor for anchor in missing if anchor.name.type != "version"]
    sightings |= _losses(checkout, history, lost, known.sightings, traces)

    ends = {anchor: traces.get(anchor.name, Trace()) for anchor in undated}
    earlier = _written_earlier(
        history, {anchor: end for anchor, end in ends.items() if end.date}, named, notes
    )
    # A bare `rates.csv` or `outbox/` may be what the program reads or fills, and only samples were ever here.
    files = {anchor.name.text for anchor in earlier if anchor.name.type == "path" and ends[anchor].place}
    opened = code_search.quoted_in_code(checkout, {file for file in files if "/" not in file[:-1]})
    for anchor, end in ends.items():
        if end.place and anchor in sightings and (anchor not in earlier or anchor.name.text in opened):
            sightings[anchor] = Sighting("")
        elif not end.place and anchor.name.type == "version" and not _is_a_version(anchor, named):
            # "Next 5" may be no version at all, unless a manifest once said so.
            del sightings[anchor]
    unchecked = {anchor.name for anchor in earlier if not ends[anchor].place and anchor not in sightings}
    # An earlier release took more for anchors than this one does.
    items = {statement.item for statement in known.statements}
    dropped = (anchor for anchor, old in known.sightings.items() if old.reason and anchor not in named)
    sightings |= {anchor: Sighting("") for anchor in dropped if anchor.item in items}
    return Survey(sightings, new, searched, unchecked)


def _in_files(
    checkout: WorkingTree, named: _Named, notes: Mapping[str, str], known: Recorded, last: LastSearch
) -> tuple[dict[Anchor, Sighting], list[Anchor], LastSearch]:
    """Return the anchors that are in the checkout, those that are surely not, and what was searched."""
    anchors = [anchor for anchor in named if anchor.name.type != "version"]
    names = {name for anchor in anchors for name in (anchor.name, *_uses_of(anchor.name))}
    search, searched = code_search.search_files(checkout, names, set(notes.values()), last)
    sightings, missing = {}, []
    for anchor in anchors:
        name = anchor.name
        # A note does not vouch for the symbols that it names.
        besides = {notes[statement.uri] for statement in named[anchor]} if name.type == "word" else ()
        places = [place for place in search.places.get(name, ()) if place not in besides]
        uses = [
            place for use in _uses_of(name) for place in search.places.get(use, ()) if place not in besides
        ]
        if places or (uses and anchor in known.sightings):
            sightings[anchor] = Sighting(_admitted((places or uses)[0]))
        elif not uses and name.type not in search.unsure:
            missing.append(anchor)
    return sightings, missing, searched


def _in_manifests(checkout: WorkingTree, named: _Named) -> dict[Anchor, Sighting]:
    """Sight each stated version. It is lost if every manifest asks for a later one."""
    stated: dict[tuple[str, str], dict[str, Anchor]] = {}
    for anchor in named:
        if anchor.name.type == "version":
            package, number = anchor.name.text.split(" ")
            stated.setdefault((anchor.item, package), {})[number] = anchor
    declared = code_search.declared_versions(checkout) if stated else {}
    sightings = {}
    for (_, package), numbers in stated.items():
        if manifests := declared.get(package):
            file = min(manifests, key=lambda path: path.count("/"))
            # A belief that gives the present version as well tells of the change.
            holds = any(versions.compare(one, now) >= 0 for one in numbers for now in manifests.values())
            for number, anchor in numbers.items():
                reason = f"{_admitted(file)} has {package} {manifests[file]}, not {number}."
                sightings[anchor] = Sighting(_admitted(file), "" if holds else reason)
    return sightings


def _is_a_version(anchor: Anchor, named: _Named) -> bool:
    return any(versions.is_surely_a_version(anchor.name, line.content) for line in named[anchor])


def _written_earlier(
    history: CodeHistory, ends: Mapping[Anchor, Trace], named: _Named, notes: Mapping[str, str]
) -> set[Anchor]:
    """Find the anchors whose line was written before the date of their trace."""
    lines = {
        (anchor, statement): _lines_naming(anchor.name, statement.quote) if notes[statement.uri] else []
        for anchor in ends
        for statement in named[anchor]
    }
    committed = history.first_committed({line for its in lines.values() for line in its})
    earlier = set()
    for (anchor, statement), its in lines.items():
        end = ends[anchor]
        if its and all(line in committed for line in its):
            written, went = max(committed[line] for line in its), end.date
        elif not end.place:
            written, went = statement.date, end.date
        else:
            # A change is noted down before it is committed or merged. The disk may still know when it was
            # made, and otherwise a line from the day before the commit may be telling of it.
            touched = history.last_touched(end.place)
            went = touched if touched <= end.date + 1 else end.date - _DAY
            # A note that gives only its day may be from the end of it.
            written = statement.date if statement.date % _DAY else statement.date + _DAY
        if written < went:
            earlier.add(anchor)
    return earlier


def _losses(
    checkout: WorkingTree,
    history: CodeHistory,
    missing: Sequence[Anchor],
    last: Mapping[Anchor, Sighting],
    traces: Mapping[Name, Trace],
) -> dict[Anchor, Sighting]:
    """Say what became of each missing anchor that was once in the repository."""
    places = {
        anchor: place
        for anchor in missing
        if (place := traces.get(anchor.name, Trace()).place or last.get(anchor, Sighting("")).place)
    }
    paths = {place for anchor, place in places.items() if anchor.name.type == "path"}
    hidden = code_search.out_of_sight(checkout, paths)
    staged = history.staged_renames() if paths else {}
    present = with_folders(checkout.files) if paths else set()
    losses = {}
    for anchor, place in places.items():
        if anchor.name.type != "path":
            losses[anchor] = loss(anchor.name, place)
        elif place not in hidden:
            successor = successor_of(traces.get(anchor.name, Trace()).successor or place, staged)
            losses[anchor] = loss(anchor.name, place, _admitted(successor) if successor in present else "")
        elif anchor in last:
            losses[anchor] = Sighting(place)
    return losses


def _uses_of(name: Name) -> Iterable[Name]:
    """List what keeps a symbol standing: any use of it or of its singular, or a folder of that name."""
    if name.type != "word":
        return ()
    singular = name.text.removesuffix("s")
    return Name("symbol", name.text), Name("symbol", singular), Name("path", name.text)


def _lines_naming(name: Name, quote: str) -> list[str]:
    """Return the lines of a quote that hold a name, or all of them if it stands in a heading above."""
    lines = list(filter(None, map(str.strip, quote.splitlines())))
    return [line for line in lines if name.text.rpartition(" ")[2] in line] or lines


def _file_at(uri: str, roots: Sequence[str]) -> str:
    """Return a source's path within the repository, or nothing if it lies elsewhere."""
    path = path_in(uri) if uri.startswith("file:") else ""
    inside = [path.removeprefix(f"{root}/") for root in roots if path.startswith(f"{root}/")]
    return min(inside, key=len, default="")


def _admitted(path: str) -> str:
    return admit(path).replace("\n", " ")
