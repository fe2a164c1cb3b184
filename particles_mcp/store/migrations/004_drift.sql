-- Drift.

-- What became of something that a belief names, in one project. The first row makes it an anchor. The
-- place is where it was seen, and a row with a reason says that it is lost.
CREATE TABLE sightings (
    item TEXT NOT NULL REFERENCES items (id),
    scope TEXT NOT NULL REFERENCES projects,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    place TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (item, scope, type, name, tx)
) WITHOUT ROWID;
CREATE INDEX sightings_by_scope ON sightings (scope, tx);

CREATE TRIGGER sightings_no_update BEFORE UPDATE ON sightings
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER sightings_no_delete BEFORE DELETE ON sightings
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;

-- Derived: what git history, up to the commit `head`, says of a name. With no place, it was never there.
CREATE TABLE traces (
    scope TEXT NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    head TEXT NOT NULL,
    place TEXT NOT NULL,
    successor TEXT NOT NULL,
    PRIMARY KEY (scope, type, name)
) WITHOUT ROWID;
