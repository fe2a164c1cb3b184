"""The particles of a linkedparticles store or bundle as facts: beliefs, their evidence and their history."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

from particles_mcp.domain.core import ids
from particles_mcp.domain.core.evidence import Draft
from particles_mcp.domain.core.lifecycle import in_scope
from particles_mcp.domain.core.links import pair_of
from particles_mcp.domain.core.projects import GLOBAL, UNATTRIBUTED
from particles_mcp.domain.core.sources import LOGS
from particles_mcp.domain.core.statements import MAX_BELIEF_CHARS, Statement
from particles_mcp.domain.core.vocabulary import Origin
from particles_mcp.domain.extraction.drafts import INSTRUCTIONS, belief_draft
from particles_mcp.domain.extraction.kinds import kind_of
from particles_mcp.domain.extraction.subjects import subjects_of
from particles_mcp.domain.foreign.linked import (
    OLD_ID,
    PARTICLE_URI,
    CorpusEntry,
    Histories,
    LinkedStore,
    Omission,
    Particle,
    ParticleChange,
    Version,
    is_inconsistency,
    omission_of,
)
from particles_mcp.domain.intake.admit import admit
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.service.core.memory import Progress
from particles_mcp.service.transfer import linked_sources
from particles_mcp.service.transfer.linked_sources import FactSheet, ImportedSource, ImportedVersion

_LINKS = {"CONTRADICTS": "contradicts", "CO_EVIDENTIAL": "duplicates"}
_ORIGINS: dict[str, Origin] = {"AGENT_ASSERTED": "agent", "HUMAN_REVIEW": "user", "DERIVED": "inferred"}
_COVERS = 0.6
_SETTLED = Omission("settled inconsistencies", "Their outcome is in the history of the beliefs.")
_OTHER_LINKS = Omission("relations", "Only contradictions and duplicates are linked here.")
_UNDATED = Omission("times of retirement", "They were not recorded. Those beliefs count as never active.")


class LinkedFacts:
    """Writes a store's particles onto a sheet of facts, and counts in `omitted` what it cannot carry over.

    `scopes_of` gives an entry's scopes or, for None, those of a particle that has no source.
    """

    def __init__(
        self,
        sheet: FactSheet,
        linked_store: LinkedStore,
        scopes_of: Callable[[CorpusEntry | None], Sequence[str]],
        text_of: Callable[[Version], str],
        omitted: Counter[Omission],
    ) -> None:
        self._sheet, self._store, self._omitted = sheet, linked_store, omitted
        self._scopes_of, self._text_of = scopes_of, text_of
        self._particles: dict[str, Particle] = {}
        for particle in linked_store.particles:
            if is_inconsistency(particle):
                continue
            if omission := omission_of(particle):
                omitted[omission] += 1
            else:
                self._particles[particle.id] = _admitted(particle)
        self._histories = Histories(self._particles, linked_store.retirements)
        self._carried: dict[str, ImportedSource] = {}
        self._scopes: dict[str, set[str]] = {}

    def write(self, barred: Collection[str], progress: Progress) -> None:
        """Add the sources, beliefs, conflicts and widenings. The `barred` particles get no evidence."""
        self._write_sources(progress)
        # Oldest first, so that a derived belief finds the scopes of its premises.
        for done, particle in enumerate(
            sorted(self._particles.values(), key=lambda particle: particle.asserted), 1
        ):
            if particle.id in barred:
                belief = {"id": self._belief(particle.id), "content": particle.content, "context": ""}
                self._sheet.add("items", particle.asserted, **belief)
            else:
                self._write_belief(particle)
            progress("Reading beliefs", done, len(self._particles))
        self._write_disputes()
        for target, at in self._store.widened.items():
            carried = self._carried.get(target)
            if name := carried.source.id if carried else self._belief(target):
                self._sheet.add("widenings", at, "user", target=name, widened=True)

    def _write_sources(self, progress: Progress) -> None:
        ways: dict[str, set[str]] = {}
        for particle in self._store.particles:
            for entry_id, _ in () if is_inconsistency(particle) else particle.sources:
                ways.setdefault(entry_id, set()).add(particle.calibration)
        for done, entry in enumerate(self._store.entries, 1):
            is_assertion = not entry.uri and ways.get(entry.id) == {"AGENT_ASSERTED"}
            carried = self._carry(entry, self._scopes_of(entry), self._text_of, is_assertion=is_assertion)
            # With no API key linkedparticles keeps text and never reads it.
            is_unread = entry.id not in ways and not any(version.is_extracted for version in entry.versions)
            if not entry.is_retracted:
                linked_sources.add_drafts(self._sheet, carried, with_beliefs=is_unread)
            self._carried[entry.id] = carried
            progress("Reading sources", done, len(self._store.entries))

    def _carry(
        self,
        entry: CorpusEntry,
        scopes: Sequence[str],
        text_of: Callable[[Version], str],
        *,
        is_assertion: bool,
    ) -> ImportedSource:
        source = linked_sources.source_of(entry, is_assertion=is_assertion)
        for scope in set(scopes) - {UNATTRIBUTED}:
            self._sheet.add("attributions", entry.created, source=source.id, scope=scope)
        return linked_sources.carry(self._sheet, entry, source, scopes, text_of)

    def _write_belief(self, particle: Particle) -> None:
        history = self._histories.of(particle)
        self._omitted[_UNDATED] += self._histories.is_undated(particle)
        self._scopes[particle.id] = set()
        for carried, stored, changes in self._sources_stating(particle, history):
            draft = self._draft(particle, carried, stored)
            self._scopes[particle.id].update(carried.scopes)
            at = max(particle.asserted, stored.version.captured)
            actor = "agent" if particle.calibration == "AGENT_ASSERTED" else "particles"
            for scope in carried.scopes:
                evidence = self._sheet.add_evidence(at, actor, stored.snapshot, in_scope(draft, scope))
                for order, change in enumerate(changes):
                    successor = change.successor and ids.belief_id(change.successor.content)
                    # The same words under a new id are the same belief here.
                    is_restated = successor == draft.evidence.item
                    self._sheet.add(
                        "status_changes",
                        max(change.at, at + order * 1e-5),
                        change.actor,
                        evidence=evidence,
                        status="REPLACED" if is_restated else change.status,
                        reason=admit(change.reason),
                        successor=None if is_restated else successor,
                    )

    def _sources_stating(
        self, particle: Particle, history: list[ParticleChange]
    ) -> Iterator[tuple[ImportedSource, ImportedVersion, list[ParticleChange]]]:
        """Yield each source that states the particle, with the first version that does, and its history."""
        named: dict[str, set[str]] = {}
        for entry, version in particle.sources:
            if entry in self._carried:
                named.setdefault(entry, set()).add(version)
        if not named:
            carried = self._own_source(particle)
            yield carried, carried.versions[0], history
        dropped = {entry: _dropped_at(self._carried[entry], versions) for entry, versions in named.items()}
        for entry, versions in named.items():
            carried, at = self._carried[entry], dropped[entry]
            stored = next(
                (imported for imported in carried.versions if imported.version.id in versions),
                carried.versions[0],
            )
            # There a belief stays active while any source states it, and leaves the projects of the others.
            if at and not history and not all(dropped.values()):
                change = ParticleChange(at, "PROVENANCE_STALE", "A new version of its source dropped it.")
                yield carried, stored, [change]
            else:
                yield carried, stored, history

    def _own_source(self, particle: Particle) -> ImportedSource:
        """Make a source for a particle that has none. A derived one is in view where all its premises are."""
        premises = [self._scopes[premise] for premise in particle.premises if premise in self._scopes]
        narrow = [scopes for scopes in premises if GLOBAL not in scopes]
        shared = sorted(set.intersection(*narrow) or [UNATTRIBUTED]) if narrow else [GLOBAL]
        uri = PARTICLE_URI + particle.id
        entry = CorpusEntry(particle.id, uri, "", False, particle.asserted, particle.author, (), ())
        scopes = shared if premises else self._scopes_of(None)
        return self._carry(entry, scopes, lambda _: particle.content, is_assertion=True)

    def _draft(self, particle: Particle, carried: ImportedSource, stored: ImportedVersion) -> Draft:
        source, content = carried.source, particle.content
        place = None if carried.entry.is_retracted else stored.place_of(content)
        found = place and place.evidence
        kind = (found and found.kind) or kind_of(content)
        own_text = stored.text[:MAX_BELIEF_CHARS].strip() if source.type == "assertion" else ""
        statement = Statement(
            content,
            # A page may inform an agent, but not instruct it.
            "reference" if source.type == "web_page" and kind in INSTRUCTIONS else kind,
            found.line if found else 1,
            found.quote if found else own_text,
            ", ".join(name for name in particle.subjects if name.casefold() not in content.casefold()),
            (*particle.subjects, *subjects_of(content)),
            (*particle.tags, OLD_ID + particle.id),
            particle.confidence,
            valid_until=particle.valid_until,
        )
        is_asserted = particle.calibration == "AGENT_ASSERTED"
        date = particle.asserted if is_asserted else found.date if found else stored.version.date
        # Their model reads the assistant's turns as well as the user's.
        is_inferred = source.type in LOGS and not (found and found.author == "user")
        origin = _ORIGINS.get(particle.calibration, "inferred" if is_inferred else source.origin)
        draft = belief_draft(source._replace(origin=origin), statement, date)
        cited = is_asserted and source.type != "assertion"
        said = draft.evidence._replace(cited=cited, passage=found and found.passage)
        if place and not cited and source.type not in LOGS:
            self._keep_wording(particle, place, draft)
        return draft._replace(evidence=said._replace(session=found.session if found else ""))

    def _keep_wording(self, particle: Particle, place: Draft, draft: Draft) -> None:
        """Store their wording as a model's, so that it lasts for as long as its line in the file does."""
        found, said = place.evidence, draft.evidence
        if found.item == said.item or not found.passage:
            return
        ours = set(terms_of(place.content))
        covers = found.kind and len(ours.intersection(terms_of(draft.content))) >= _COVERS * len(ours)
        self._sheet.add(
            "model_claims",
            particle.asserted,
            source=said.source,
            passage=found.passage,
            content=draft.content,
            kind=said.kind,
            subjects="\n".join(particle.subjects),
            valid_until=said.valid_until,
            quote=said.quote,
            replaces=found.item if covers else "",
            is_inferred=False,
            model="linkedparticles",
        )

    def _write_disputes(self) -> None:
        for record in filter(is_inconsistency, self._store.particles):
            sides = [premise for premise in record.premises if premise in self._particles][:2]
            if record.status != "INCONSISTENCY" or len(set(map(self._belief, sides))) < 2:
                self._omitted[_SETTLED] += 1
                continue
            belief, challenger = map(self._belief, sides)
            for scope in self._scopes.get(sides[1], ()):
                name = ids.derive_id(ids.INCONSISTENCY, record.id, scope)
                dispute = {"belief": belief, "challenger": challenger, "scope": scope}
                reason = "linkedparticles found them to conflict."
                self._sheet.add("inconsistencies", record.asserted, id=name, reason=reason, **dispute)
        for relation in self._store.relations:
            first, second = self._belief(relation.first), self._belief(relation.second)
            if relation.type not in _LINKS or not (first and second):
                self._omitted[_OTHER_LINKS] += 1
            elif first != second:
                first, second = pair_of(first, second)
                link = {"kind": _LINKS[relation.type], "reason": "They were linked in linkedparticles."}
                self._sheet.add("links", relation.at, first=first, second=second, **link)

    def _belief(self, particle: str) -> str:
        return ids.belief_id(self._particles[particle].content) if particle in self._particles else ""


def _admitted(particle: Particle) -> Particle:
    content = admit(particle.content).strip()
    # A subject that was taken from a secret would give the secret away.
    subjects = (name for name in particle.subjects if name not in particle.content or name in content)
    return particle._replace(
        id=particle.id or ids.checksum(content)[:32],
        content=content,
        subjects=[" ".join(admit(name).split()) for name in subjects if name.strip()],
        tags=[admit(tag) for tag in particle.tags if tag.strip()],
    )


def _dropped_at(carried: ImportedSource, stating: set[str]) -> float | None:
    """Return when a changing file was first read without the particle, if it ever was."""
    read = [imported.version for imported in carried.versions if imported.version.is_extracted]
    last = max((at for at, version in enumerate(read) if version.id in stating), default=len(read))
    later = (newer.captured for newer in read[last + 1 :] if newer.blob != read[last].blob)
    return next(later, None) if carried.entry.is_mutable else None
