-- How a file may change, and whether it is read again unasked. A source's last row holds.
CREATE TABLE tracking (
    source TEXT NOT NULL REFERENCES sources,
    tx INTEGER NOT NULL REFERENCES transactions,
    mutability TEXT NOT NULL,
    fetch_policy TEXT NOT NULL,
    PRIMARY KEY (source, tx)
) WITHOUT ROWID;

-- A memory file is 'missed' by one harvest, 'gone' when another misses it too, and 'back' when it returns.
CREATE TABLE absences (
    source TEXT NOT NULL REFERENCES sources,
    tx INTEGER NOT NULL REFERENCES transactions,
    state TEXT NOT NULL,
    harvest TEXT NOT NULL,
    PRIMARY KEY (source, tx)
) WITHOUT ROWID;

CREATE TRIGGER tracking_no_update BEFORE UPDATE ON tracking
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER tracking_no_delete BEFORE DELETE ON tracking
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER absences_no_update BEFORE UPDATE ON absences
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER absences_no_delete BEFORE DELETE ON absences
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;

-- Not a fact: the last round in which a capped refresh checked each file.
CREATE TABLE refresh_turns (source TEXT PRIMARY KEY, round INTEGER NOT NULL) WITHOUT ROWID;
