-- How two beliefs' texts bear on each other: 'contradicts', 'outdates' or 'duplicates'. Which is the newer
-- depends on the evidence in view, so the pair is kept in the order of its ids.
CREATE TABLE links (
    first TEXT NOT NULL REFERENCES items (id),
    second TEXT NOT NULL REFERENCES items (id),
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (first, second)
) WITHOUT ROWID;
CREATE INDEX links_by_second ON links (second);

CREATE INDEX inconsistencies_by_belief ON inconsistencies (belief);
CREATE INDEX inconsistencies_by_challenger ON inconsistencies (challenger);

-- The user's decision on one belief, which is then both first and second, or on a pair.
CREATE TABLE rulings (
    first TEXT NOT NULL REFERENCES items (id),
    second TEXT NOT NULL REFERENCES items (id),
    tx INTEGER NOT NULL REFERENCES transactions,
    verdict TEXT NOT NULL,
    until REAL,
    PRIMARY KEY (first, second, tx)
) WITHOUT ROWID;

CREATE TABLE feedback (
    item TEXT NOT NULL REFERENCES items (id),
    tx INTEGER NOT NULL REFERENCES transactions,
    scope TEXT NOT NULL,
    verdict TEXT NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (item, tx, scope)
) WITHOUT ROWID;

-- A belief or a source that the user has made global, or no longer.
CREATE TABLE widenings (
    target TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    widened BOOLEAN NOT NULL,
    PRIMARY KEY (target, tx)
) WITHOUT ROWID;

CREATE INDEX evidence_by_tx ON evidence (tx);
CREATE INDEX status_changes_by_tx ON status_changes (tx);

CREATE TRIGGER links_no_update BEFORE UPDATE ON links
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER links_no_delete BEFORE DELETE ON links
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER rulings_no_update BEFORE UPDATE ON rulings
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER rulings_no_delete BEFORE DELETE ON rulings
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER feedback_no_update BEFORE UPDATE ON feedback
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER feedback_no_delete BEFORE DELETE ON feedback
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER widenings_no_update BEFORE UPDATE ON widenings
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;
CREATE TRIGGER widenings_no_delete BEFORE DELETE ON widenings
    BEGIN SELECT raise(ABORT, 'facts are insert-only'); END;

-- Work still to do: beliefs that have new evidence, and have not been compared with the others since.
CREATE TABLE unreconciled (item TEXT PRIMARY KEY REFERENCES items (id), tx INTEGER NOT NULL, is_new BOOLEAN NOT NULL);

-- Derived. FTS5 cannot give the last few holders of a common term without reading them all.
CREATE TABLE belief_terms (term TEXT NOT NULL, item INTEGER NOT NULL, PRIMARY KEY (term, item)) WITHOUT ROWID;
