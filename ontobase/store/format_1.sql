-- Format 1 of a knowledge base. It never changes, nor do the JSON shapes of `codec.py` and `outlines.py` or the hashes
-- of `keys.py`: whatever an older release would misread is a later format, with a script that migrates from this one.

-- The latest changes, by which the SPARQL index catches up. `iri` is a source's, a record's or an entity's, and NULL
-- stands for everything. The token tells a change from the one that has its number in another copy of the file.
CREATE TABLE changes (id INTEGER PRIMARY KEY, token BLOB NOT NULL DEFAULT (randomblob(8)), iri TEXT);
INSERT INTO changes DEFAULT VALUES;

-- Every version that was used. A source that fails, or that a run does not name, keeps the version that read it.
CREATE TABLE ontologies (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    is_latest INTEGER NOT NULL,
    outline TEXT NOT NULL, -- JSON: its classes and properties
    definition TEXT NOT NULL -- JSON: its files, in the ontology language
);

-- What was learnt, as YAML, for the readings of these `settings`. `sample` is a digest of the pages that taught it.
CREATE TABLE mappings (settings TEXT PRIMARY KEY, sample TEXT NOT NULL, mapping TEXT NOT NULL);

-- A text is stored once, however many sources and ontologies have it, in passages of bounded length.
CREATE TABLE texts (id INTEGER PRIMARY KEY, sha256 BLOB NOT NULL UNIQUE);
CREATE TABLE passages (id INTEGER PRIMARY KEY, text_id INTEGER NOT NULL REFERENCES texts, body TEXT NOT NULL);
CREATE INDEX passages_by_text ON passages (text_id);
-- Marks (M*) belong to their words, or those of Hindi would fall apart at each vowel. The one separator, which does not
-- show, is the mark U+FE0F that ends an emoji.
CREATE VIRTUAL TABLE words USING fts5(
    body, content = passages, content_rowid = id,
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M*' separators '️'"
);
CREATE VIRTUAL TABLE vocabulary USING fts5vocab(words, row);

-- A source, as it was read for one class of one ontology. It is read again if `sha256`, `settings` or `outside` change.
-- Only a harvested page has several at a time: an earlier one stays while it holds a record that was not found again.
CREATE TABLE readings (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL, -- its IRI
    ontology TEXT NOT NULL,
    class TEXT NOT NULL,
    sha256 TEXT NOT NULL, -- of its bytes, in hex
    settings TEXT NOT NULL, -- a digest of the ontology, the options and the product that read it
    outside TEXT NOT NULL, -- what else it was read with, such as its row of a manifest; only ever compared
    ontology_id INTEGER NOT NULL REFERENCES ontologies,
    text_id INTEGER NOT NULL REFERENCES texts,
    name BLOB NOT NULL, -- as it was given, which need not be UTF-8
    is_file INTEGER NOT NULL,
    position BLOB NOT NULL, -- sorts as a folder is walked
    warnings TEXT NOT NULL, -- JSON: a list of texts
    facts TEXT -- JSON: whatever an application keeps with it
);
CREATE INDEX readings_by_source ON readings (source, ontology, class);
CREATE INDEX readings_by_text ON readings (text_id);
CREATE INDEX readings_by_name ON readings (name);
CREATE INDEX readings_by_version ON readings (ontology_id);
CREATE INDEX readings_by_sha256 ON readings (sha256);

-- As they were extracted, and in that order within a reading.
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    reading_id INTEGER NOT NULL REFERENCES readings,
    iri TEXT NOT NULL, -- two ontologies can give the same one
    confidence REAL NOT NULL,
    content TEXT NOT NULL, -- JSON
    evidence BLOB NOT NULL, -- JSON, compressed with zlib
    harvested TEXT -- JSON: a digest of what tells it from its site's others, then one for each harvest that finds it
);
CREATE INDEX records_by_reading ON records (reading_id);
CREATE INDEX records_by_iri ON records (iri);
CREATE INDEX records_by_confidence ON records (confidence);

-- The entities that a record, or a record inside it, describes once it is corrected.
CREATE TABLE keys (
    record_id INTEGER NOT NULL REFERENCES records,
    part TEXT NOT NULL, -- the IRI of that record, or of the one inside it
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
    verdict TEXT, -- accepted or rejected
    pinned TEXT NOT NULL, -- JSON: for each property that is held fixed, its kind and its values
    corrected TEXT NOT NULL, -- JSON: a list of dotted names
    decided REAL NOT NULL, -- when it was last corrected, in seconds since 1970; 0 if it never was
    summary TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    entity TEXT,
    extracted TEXT NOT NULL, -- JSON: the folded values of each property
    copies TEXT NOT NULL, -- JSON: the other sources that had the same bytes when it was rejected, and never inherit that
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
