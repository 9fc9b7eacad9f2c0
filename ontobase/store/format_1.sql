-- Format 1 of a knowledge base. Once released it never changes: a later format is a script that migrates from it.

-- A token that is new whenever the records change. It names the SPARQL index that is true of them.
CREATE TABLE state (token TEXT NOT NULL);
INSERT INTO state VALUES (lower(hex(randomblob(8))));

-- Every version that was used. A source that fails, or that a run does not name, keeps the version that read it.
CREATE TABLE ontologies (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    is_latest INTEGER NOT NULL,
    outline TEXT NOT NULL,
    definition TEXT NOT NULL
);

-- What was learnt, as YAML. `settings` is a digest of the ontology, the options and the product that read the sources.
CREATE TABLE mappings (settings TEXT PRIMARY KEY, sample TEXT NOT NULL, mapping TEXT NOT NULL);

-- A text is stored once, however many sources and ontologies have it, in passages of bounded length.
CREATE TABLE texts (id INTEGER PRIMARY KEY, sha256 BLOB NOT NULL UNIQUE);
CREATE TABLE passages (id INTEGER PRIMARY KEY, text_id INTEGER NOT NULL, body TEXT NOT NULL);
CREATE INDEX passages_by_text ON passages (text_id);
CREATE VIRTUAL TABLE words USING fts5(
    body, content = passages, content_rowid = id, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(words, row);

-- A source, as it was read for one class of one ontology. `name` is a file's name, and so need not be UTF-8.
CREATE TABLE readings (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    ontology TEXT NOT NULL,
    class TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    settings TEXT NOT NULL,
    outside TEXT NOT NULL,
    ontology_id INTEGER NOT NULL,
    text_id INTEGER,
    name BLOB NOT NULL,
    is_file INTEGER NOT NULL,
    position BLOB NOT NULL,
    warnings TEXT NOT NULL,
    facts TEXT,
    UNIQUE (source, ontology, class)
);
CREATE INDEX readings_by_text ON readings (text_id);
CREATE INDEX readings_by_name ON readings (name);

-- As they were extracted. `evidence` is JSON, compressed with zlib.
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    reading_id INTEGER NOT NULL,
    iri TEXT NOT NULL,
    confidence REAL NOT NULL,
    content TEXT NOT NULL,
    evidence BLOB NOT NULL
);
CREATE INDEX records_by_reading ON records (reading_id);
CREATE INDEX records_by_iri ON records (iri);
CREATE INDEX records_by_confidence ON records (confidence);

-- The entities that a record, or a record inside it (`part`), describes once it is corrected.
CREATE TABLE keys (
    record_id INTEGER NOT NULL,
    part TEXT NOT NULL,
    entity TEXT NOT NULL,
    PRIMARY KEY (record_id, part, entity)
) WITHOUT ROWID;
CREATE INDEX keys_by_entity ON keys (entity);

-- What people decided. These name IRIs and not rows, so that they outlive the rows. `sha256`, `entity` and `extracted`
-- are the source's, the key's and the values' as they were then, by which a record is known if its IRI changes.
CREATE TABLE decisions (
    record TEXT NOT NULL,
    ontology TEXT NOT NULL,
    source TEXT NOT NULL,
    verdict TEXT,
    pinned TEXT NOT NULL,
    corrected TEXT NOT NULL,
    decided REAL NOT NULL,
    summary TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    entity TEXT,
    extracted TEXT NOT NULL,
    PRIMARY KEY (record, ontology)
);
CREATE INDEX decisions_by_source ON decisions (source);
CREATE INDEX decisions_by_sha256 ON decisions (sha256);

-- Each side is an entity, or a record that has no key.
CREATE TABLE merges (
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    is_same INTEGER NOT NULL,
    decided REAL NOT NULL,
    summary TEXT NOT NULL,
    PRIMARY KEY (first, second)
);
