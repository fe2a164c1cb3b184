-- What came with an import, for a file that this machine has not seen say it. These do not travel.
CREATE TABLE imported_snapshots (snapshot INTEGER PRIMARY KEY);
CREATE TABLE imported_evidence (evidence INTEGER PRIMARY KEY);

INSERT INTO imported_snapshots
SELECT s.id FROM snapshots s JOIN sources src ON src.id = s.source
WHERE src.uri LIKE 'file:%' AND src.type IN ('memory_file', 'rule_file') AND src.person = ''
  AND NOT EXISTS (SELECT 1 FROM file_stamps f WHERE f.uri = src.uri);

INSERT INTO imported_evidence
SELECT id FROM evidence WHERE snapshot IN (SELECT snapshot FROM imported_snapshots) AND NOT cited;

-- Format 1 garbled files in some encodings, so each is read once more. One that reads the same is left as it is.
UPDATE file_stamps SET stamp = ''
WHERE uri IN (SELECT uri FROM sources WHERE type IN ('memory_file', 'rule_file'));

-- Tells a purged belief from one that the store never held, when its bullet is found in a region.
CREATE TABLE purged_beliefs (digest TEXT PRIMARY KEY) WITHOUT ROWID;

-- Format 1 kept only preferences and text private. After the scripts, `personal.mark_private` applies the rule.
DELETE FROM digests;

-- The git branch that was checked out at a turn. Empty where that is unknown.
ALTER TABLE timeline ADD COLUMN branch TEXT NOT NULL DEFAULT '';

-- Each hook that tells something first looks up the rule files.
CREATE INDEX rule_files ON sources (id) WHERE type = 'rule_file';

-- Sources that an earlier release read, and that today's rules have yet to. `REREAD` lists the same types.
CREATE TABLE rereadings (source TEXT PRIMARY KEY REFERENCES sources) WITHOUT ROWID;
INSERT INTO rereadings SELECT id FROM sources
WHERE type IN ('memory_file', 'rule_file', 'note', 'web_page', 'transcript', 'conversation');

-- Format 1 did not link a belief with its later versions, so each is compared again.
INSERT INTO unreconciled
SELECT id, tx, TRUE FROM items WHERE id LIKE 'p-%' AND id NOT IN (SELECT item FROM unreconciled);

-- Words of the user's, in a passage, that may have changed a belief. They are told with it until that is settled.
CREATE TABLE remarks (
    item TEXT NOT NULL REFERENCES items (id),
    passage TEXT NOT NULL REFERENCES items (id),
    words TEXT NOT NULL,
    tx INTEGER NOT NULL REFERENCES transactions,
    PRIMARY KEY (item, passage)
) WITHOUT ROWID;

-- The user's turns that have not been searched against their beliefs. An older store's latest ones are due.
CREATE TABLE unheard (passage TEXT PRIMARY KEY REFERENCES items (id)) WITHOUT ROWID;
INSERT INTO unheard SELECT item FROM evidence
WHERE kind IS NULL AND position IS NOT NULL AND author = 'user' AND origin = 'user'
GROUP BY item ORDER BY max(date) DESC LIMIT 500;

-- When a name went from the repository. Format 1 did not ask, so its history is read once more.
DELETE FROM traces;
ALTER TABLE traces ADD COLUMN date REAL NOT NULL DEFAULT 0;

-- What a turn of the user's is searched against.
CREATE INDEX standing_evidence ON evidence (scope, kind, id)
WHERE position IS NULL AND (origin = 'user' OR kind IN ('rule', 'preference', 'decision'));

-- The sessions that a model is to read in the background, each once it is `due`. This does not travel.
CREATE TABLE unread_sessions (session TEXT PRIMARY KEY, due REAL NOT NULL, attempts INTEGER NOT NULL) WITHOUT ROWID;
ALTER TABLE model_calls ADD COLUMN in_background BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE model_claims ADD COLUMN is_inferred BOOLEAN NOT NULL DEFAULT FALSE;
