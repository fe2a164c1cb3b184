-- FACTS. Rows are only ever inserted, each in a transaction, so any past state can be read. `domain/facts.py`
-- lists them, and the triggers that guard them are made from that list. Times are seconds since the Unix epoch.

-- `person`, here and below, is a member of a team, and is empty in a store of one's own.
-- The id is the time in microseconds, so the transactions of two stores interleave when they are merged.
CREATE TABLE transactions (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    person TEXT NOT NULL DEFAULT ''
);

CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions
) WITHOUT ROWID;

CREATE TABLE project_aliases (
    project TEXT NOT NULL REFERENCES projects,
    path TEXT NOT NULL,
    remote TEXT NOT NULL,
    folder TEXT NOT NULL,
    worktree TEXT NOT NULL,
    born TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (path, remote, folder, worktree, born)
) WITHOUT ROWID;

-- `client` is the program that first brought it, such as 'codex'. It is empty for a file or a command's text.
CREATE TABLE sources (
    id TEXT PRIMARY KEY,
    uri TEXT NOT NULL,
    type TEXT NOT NULL,
    origin TEXT NOT NULL,
    client TEXT NOT NULL,
    person TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions
) WITHOUT ROWID;
CREATE INDEX sources_by_uri ON sources (uri);

-- A scope is a project's id, 'global' or 'unbound'. A source with no row here is unattributed.
CREATE TABLE attributions (
    source TEXT NOT NULL REFERENCES sources,
    scope TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (source, scope)
) WITHOUT ROWID;

-- A document's snapshot is a whole version. A log's snapshot is its next records, as JSON Lines, and
-- its checksum chains every record up to last_line.
CREATE TABLE snapshots (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL REFERENCES sources,
    checksum TEXT NOT NULL,
    first_line INTEGER NOT NULL,
    last_line INTEGER NOT NULL,
    date REAL NOT NULL,
    details TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    text TEXT NOT NULL
);
CREATE INDEX snapshots_by_source ON snapshots (source, tx);

-- The name that a note goes by ('is'), and the names of the notes that it replaces ('supersedes').
CREATE TABLE source_names (
    name TEXT NOT NULL,
    relation TEXT NOT NULL,
    snapshot INTEGER NOT NULL REFERENCES snapshots,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (name, relation, snapshot)
) WITHOUT ROWID;
CREATE INDEX source_names_by_snapshot ON source_names (snapshot);

-- Beliefs (p-) and passages (t-). The context is what the indexes add to the content.
CREATE TABLE items (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    content TEXT NOT NULL,
    context TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions
);

-- A passage's evidence has no kind. In a team, what `is_private` is in its person's view alone.
CREATE TABLE evidence (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items (id),
    scope TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    valid_until REAL,
    kind TEXT,
    date REAL NOT NULL,
    source TEXT NOT NULL REFERENCES sources,
    snapshot INTEGER NOT NULL REFERENCES snapshots,
    line INTEGER NOT NULL,
    origin TEXT NOT NULL,
    author TEXT NOT NULL,
    confidence REAL NOT NULL,
    passage TEXT REFERENCES items (id),
    session TEXT NOT NULL,
    position INTEGER,
    cited BOOLEAN NOT NULL,
    person TEXT NOT NULL,
    is_private BOOLEAN NOT NULL,
    context TEXT NOT NULL,
    quote TEXT NOT NULL
);
CREATE INDEX evidence_by_item ON evidence (item, scope);
CREATE INDEX evidence_by_scope ON evidence (scope);
CREATE INDEX evidence_by_source ON evidence (source, position);
CREATE INDEX evidence_by_passage ON evidence (passage) WHERE passage IS NOT NULL;
CREATE INDEX evidence_by_tx ON evidence (tx);
-- Each turn adds passages, and ranking the beliefs must not read past them.
-- Its condition is one that no other query has, or SQLite would prefer it to the index by item.
CREATE INDEX evidence_without_turns ON evidence (scope, kind) WHERE position IS NULL;

-- Where evidence stands now, after an edit elsewhere in its file.
CREATE TABLE moves (
    evidence INTEGER NOT NULL REFERENCES evidence,
    tx INTEGER NOT NULL REFERENCES transactions,
    snapshot INTEGER NOT NULL REFERENCES snapshots,
    line INTEGER NOT NULL,
    passage TEXT REFERENCES items (id),
    PRIMARY KEY (evidence, tx)
) WITHOUT ROWID;
CREATE INDEX moves_by_passage ON moves (passage) WHERE passage IS NOT NULL;

-- Evidence is ACTIVE until a row here says otherwise.
CREATE TABLE status_changes (
    evidence INTEGER NOT NULL REFERENCES evidence,
    tx INTEGER NOT NULL REFERENCES transactions,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    successor TEXT REFERENCES items (id),
    PRIMARY KEY (evidence, tx)
) WITHOUT ROWID;
CREATE INDEX status_changes_by_successor ON status_changes (successor) WHERE successor IS NOT NULL;
CREATE INDEX status_changes_by_tx ON status_changes (tx);

CREATE TABLE labels (
    evidence INTEGER NOT NULL REFERENCES evidence,
    type TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (evidence, type, key)
) WITHOUT ROWID;
CREATE INDEX labels_by_key ON labels (type, key);

-- Open until a side is retired.
CREATE TABLE inconsistencies (
    id TEXT PRIMARY KEY,
    belief TEXT NOT NULL REFERENCES items (id),
    challenger TEXT REFERENCES items (id),
    reason TEXT NOT NULL,
    scope TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions
) WITHOUT ROWID;
CREATE INDEX inconsistencies_by_belief ON inconsistencies (belief);
CREATE INDEX inconsistencies_by_challenger ON inconsistencies (challenger);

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

-- The user's decision on one belief, which is then both first and second, or on a pair.
CREATE TABLE rulings (
    first TEXT NOT NULL REFERENCES items (id),
    second TEXT NOT NULL REFERENCES items (id),
    tx INTEGER NOT NULL REFERENCES transactions,
    verdict TEXT NOT NULL,
    until REAL,
    PRIMARY KEY (first, second, tx)
) WITHOUT ROWID;

-- The user took back what they did in the transaction `undone`. Its rulings and feedback no longer count.
CREATE TABLE undoings (
    undone INTEGER PRIMARY KEY REFERENCES transactions,
    tx INTEGER NOT NULL REFERENCES transactions
);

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

-- What happened in each session. `files` and `errors` hold one entry a line. A copy is a turn that another
-- source had first: it has that one's passage, and counts for nothing.
CREATE TABLE timeline (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    alias TEXT NOT NULL,
    scope TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    source TEXT NOT NULL REFERENCES sources,
    snapshot INTEGER NOT NULL REFERENCES snapshots,
    line INTEGER NOT NULL,
    session TEXT NOT NULL,
    agent TEXT NOT NULL,
    date REAL NOT NULL,
    kind TEXT NOT NULL,
    call TEXT NOT NULL,
    outcome TEXT NOT NULL,
    command TEXT NOT NULL,
    role TEXT NOT NULL,
    files TEXT NOT NULL,
    errors TEXT NOT NULL,
    started TEXT NOT NULL,
    passage TEXT REFERENCES items (id),
    text TEXT NOT NULL,
    is_copy BOOLEAN NOT NULL,
    UNIQUE (id, source, scope)
);
CREATE INDEX timeline_by_alias ON timeline (alias);
CREATE INDEX timeline_by_session ON timeline (session, kind, date);
CREATE INDEX timeline_by_scope ON timeline (scope, kind, date);

-- A check, which is an entry of the timeline, passed just after this file was changed.
CREATE TABLE validations (
    file TEXT NOT NULL,
    entry TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (file, entry)
) WITHOUT ROWID;

-- The user took an entry of the timeline back, or restored it.
CREATE TABLE withdrawals (
    entry TEXT NOT NULL,
    source TEXT NOT NULL REFERENCES sources,
    scope TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    withdrawn BOOLEAN NOT NULL,
    PRIMARY KEY (entry, source, scope, tx)
) WITHOUT ROWID;

-- The fingerprint of something that was purged, which bars its return until a later row lifts it.
CREATE TABLE erasures (
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    inside TEXT NOT NULL,
    length INTEGER NOT NULL,
    probe INTEGER NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    lifted BOOLEAN NOT NULL,
    PRIMARY KEY (inside, kind, digest, tx)
) WITHOUT ROWID;

-- This store wrote the belief into a project's repository, under this author's name. Reading that file
-- back is no evidence for it.
CREATE TABLE shares (
    item TEXT NOT NULL REFERENCES items (id),
    author TEXT NOT NULL,
    scope TEXT NOT NULL REFERENCES projects,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (item, author, scope)
) WITHOUT ROWID;

-- A belief that a model read in a passage. While its source still states the beliefs that it `replaces`, which
-- the rules had found there, it stands for them. `subjects` and `replaces` hold one entry a line.
CREATE TABLE model_claims (
    source TEXT NOT NULL REFERENCES sources,
    passage TEXT NOT NULL REFERENCES items (id),
    content TEXT NOT NULL,
    kind TEXT NOT NULL,
    subjects TEXT NOT NULL,
    valid_until REAL,
    quote TEXT NOT NULL,
    replaces TEXT NOT NULL,
    model TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (source, passage, content)
);

-- A model's answer to one question about two beliefs. No question is paid for twice.
CREATE TABLE judgements (
    question TEXT NOT NULL,
    first TEXT NOT NULL REFERENCES items (id),
    second TEXT NOT NULL REFERENCES items (id),
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    model TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (question, first, second)
) WITHOUT ROWID;

-- The end of an audit, an extraction or a consolidation. `summary` is JSON, and holds counts only.
CREATE TABLE runs (tx INTEGER PRIMARY KEY REFERENCES transactions, summary TEXT NOT NULL);

-- WORK still to do, and how far it has got.

-- Snapshots that have not been extracted. What is new in a harvested one goes to its
-- harvester's project. With no harvester, all of it goes to each of the source's scopes.
CREATE TABLE jobs (
    snapshot INTEGER PRIMARY KEY REFERENCES snapshots,
    harvester TEXT REFERENCES projects,
    attempts INTEGER NOT NULL DEFAULT 0,
    error TEXT
);

CREATE TABLE file_stamps (uri TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

-- Beliefs that have new evidence, and have not been compared with the others since.
CREATE TABLE unreconciled (item TEXT PRIMARY KEY REFERENCES items (id), tx INTEGER NOT NULL, is_new BOOLEAN NOT NULL);

-- The last round in which a capped refresh checked each file.
CREATE TABLE refresh_turns (source TEXT PRIMARY KEY, round INTEGER NOT NULL) WITHOUT ROWID;

-- Sessions with results, from this date on, that nothing has been learnt from yet.
CREATE TABLE unlearnt (
    scope TEXT NOT NULL,
    session TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (scope, session)
) WITHOUT ROWID;

-- Where the next reading of a growing transcript begins.
CREATE TABLE bookmarks (
    uri TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    line INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    cwd TEXT NOT NULL,
    left_out TEXT NOT NULL
) WITHOUT ROWID;

-- Each call, written as it returns, so that the caps hold after a crash. `dollars` is null with no price.
CREATE TABLE model_calls (at REAL NOT NULL, person TEXT NOT NULL, dollars REAL);
CREATE INDEX model_calls_by_time ON model_calls (at);

-- The passages that a model has been given. One that it keeps failing on is given up.
CREATE TABLE model_readings (passage TEXT PRIMARY KEY, is_read BOOLEAN NOT NULL, attempts INTEGER NOT NULL) WITHOUT ROWID;

-- What a team's engine has acknowledged.
CREATE TABLE deliveries (id TEXT PRIMARY KEY) WITHOUT ROWID;

-- It has a row only inside a purge's transaction, and then facts can be changed.
CREATE TABLE erasing (marker INTEGER NOT NULL);

-- DERIVED from the facts.

CREATE TABLE digests (reader TEXT PRIMARY KEY, stamp TEXT NOT NULL, expires REAL NOT NULL, text TEXT NOT NULL);

-- Terms are made in Python, so the tokenizer only has to split on spaces.
CREATE TABLE item_terms (item INTEGER PRIMARY KEY, terms TEXT NOT NULL);
CREATE VIRTUAL TABLE keywords USING fts5 (
    terms, content = item_terms, content_rowid = item, detail = none, columnsize = 0,
    tokenize = "ascii tokenchars '._-/+#'"
);

-- Plain tables, not vec0 ones, so that a store opens where SQLite cannot load extensions.
CREATE TABLE vector_models (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE vectors (
    model INTEGER NOT NULL,
    item INTEGER NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (model, item)
) WITHOUT ROWID;
CREATE TABLE vector_signs (
    model INTEGER NOT NULL,
    item INTEGER NOT NULL,
    signs BLOB NOT NULL,
    PRIMARY KEY (model, item)
) WITHOUT ROWID;

-- FTS5 cannot give the last few holders of a common term without reading them all.
CREATE TABLE belief_terms (term TEXT NOT NULL, item INTEGER NOT NULL, PRIMARY KEY (term, item)) WITHOUT ROWID;

-- What git history, up to the commit `head`, says of a name. With no place, it was never there.
CREATE TABLE traces (
    scope TEXT NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    head TEXT NOT NULL,
    place TEXT NOT NULL,
    successor TEXT NOT NULL,
    PRIMARY KEY (scope, type, name)
) WITHOUT ROWID;

-- The rules and lessons that someone stated, in lower case. A hook reads them all for each edit.
CREATE TABLE advice (item TEXT PRIMARY KEY, text TEXT NOT NULL);
