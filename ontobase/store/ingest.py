"""Storing sources. `piece_of` does the slow part wherever a source was extracted, and a `Writer` stores the pieces."""

import json
import os
import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from ontobase.files import output_errors
from ontobase.ontology.model import Ontology
from ontobase.pipeline.extractor import Outcome
from ontobase.pipeline.report import Report
from ontobase.sources import URL, Source
from ontobase.store.codec import compact, encode_evidence, encode_value
from ontobase.store.database import Database, note_change, prepare_for_a_run, transaction
from ontobase.store.keys import key_rows
from ontobase.store.outlines import save_ontology
from ontobase.store.removal import delete_records, delete_text_if_unused
from ontobase.store.succession import carry_over, records_before

PASSAGE = 20_000
"""About the most characters in a row of the full-text index. A snippet takes the square of a row's hits."""
_MOST_WARNINGS = 100
_MOST_HELD = 20


class _Row(NamedTuple):
    iri: str
    confidence: float
    content: str
    evidence: bytes
    keys: list[tuple[str, str]]


@dataclass(frozen=True)
class Piece:
    """An outcome, ready to be stored. A source has one or more, and its last has the text."""

    rows: list[_Row]
    report: Report
    warnings: list[str]
    sha256: str
    text: str
    text_sha256: bytes
    facts: str | None


class Current(NamedTuple):
    """A stored source that need not be read again."""

    facts: Any


def piece_of(source: Source, digest: str, outcome: Outcome, ontology: str, facts: Any = None) -> Piece:
    """`digest` is `source.digest()` from before it was read. `facts` is any JSON that an application keeps with it."""
    rows = [
        _Row(one.id, one.confidence, compact(encode_value(one)), encode_evidence(one), list(key_rows(one, ontology)))
        for one in outcome.records
    ]
    report = Report()
    report.add(source, outcome, 0)
    content = outcome.text.encode("utf-8", "replace")
    kept = None if facts is None else compact(facts)
    return Piece(rows, report, outcome.warnings, digest, content.decode(), sha256(content).digest(), kept)


def reading_row(connection: sqlite3.Connection, source_iri: str, ontology: str, cls: str) -> int | None:
    query = "SELECT id FROM readings WHERE source = ? AND ontology = ? AND class = ? ORDER BY id DESC"
    return next((row for (row,) in connection.execute(query, (source_iri, ontology, cls))), None)


@contextmanager
def writer(database: Database, ontology: Ontology, cls: str, settings: str) -> Iterator["Writer"]:
    """`settings` comes from `settings_of`."""
    with database.writing() as connection:
        prepare_for_a_run(connection)
        with transaction(connection):
            before = connection.total_changes
            version = save_ontology(connection, ontology)
            if connection.total_changes > before:
                note_change(connection)
        yield Writer(connection, database.folder, ontology, cls, settings, version)


class Writer:
    """`outside` is a text for what else is known of one source, such as its row of a manifest."""

    def __init__(
        self, connection: sqlite3.Connection, folder: Path, ontology: Ontology, cls: str, settings: str, version: int
    ) -> None:
        self.connection, self.settings, self.version = connection, settings, version
        self.ontology, self.cls, self._folder = ontology.name, cls, folder
        own = ontology.classes[cls]
        self._unrelated = ontology.classes.keys() - {one.name for one in (*own.lineage(), *ontology.family(own))}

    def current(self, source: Source, outside: str = "") -> Current | None:
        """Its bytes are compared, and never only its size and date. Raises `SourceError` if they cannot be read."""
        found = self.connection.execute(
            "SELECT sha256, facts FROM readings "
            "WHERE source = ? AND ontology = ? AND class = ? AND settings = ? AND outside = ?",
            (source.iri, self.ontology, self.cls, self.settings, outside),
        ).fetchone()
        return Current(found[1] and json.loads(found[1])) if found and found[0] == source.digest() else None

    def put(self, source: Source, pieces: Iterable[Piece], report: Report, outside: str = "") -> None:
        """Replace what was stored of a source. If `pieces` raises, nothing has changed and nothing is reported."""
        own = Report()
        with _all_ready(pieces, self._folder) as ready, transaction(self.connection):
            before, earlier_texts = self._clear(source)
            row = self.add(source, ready, own, outside)
            for text in earlier_texts:
                delete_text_if_unused(self.connection, text)
            of_its_bytes = "sha256 = (SELECT sha256 FROM readings WHERE id = ?)"
            if self._has_decisions(f"source = ? OR {of_its_bytes}", source.iri, row):
                carry_over(self.connection, row, before, successors={})
        own.read, own.without_records = 1, not own.records
        report.absorb(own)

    def add(self, source: Source, pieces: Iterable[Piece], report: Report, outside: str) -> int:
        """A reading beside any others, in the caller's transaction. Returns its row."""
        row: int = self.connection.execute("SELECT ifnull(max(id), 0) + 1 FROM readings").fetchone()[0]
        warnings: list[str] = []
        for last in pieces:
            self._insert(row, last.rows)
            report.absorb(last.report)
            warnings += last.warnings[: _MOST_WARNINGS - len(warnings)]
        self._finish(row, source, last, warnings, outside)
        note_change(self.connection, source.iri)
        return row

    def replaces(self, cls: str) -> bool:
        """Whether its readings take the place of those of a class."""
        return cls not in self._unrelated

    def adopt_version(self) -> None:
        """After an edit that changed no setting, such as a description, unchanged sources are of this version."""
        with transaction(self.connection):
            self.connection.execute(
                "UPDATE readings SET ontology_id = ? WHERE ontology = ? AND settings = ? AND ontology_id != ?",
                (self.version, self.ontology, self.settings, self.version),
            )

    def _clear(self, source: Source) -> tuple[dict[str, int], list[int]]:
        """Delete its earlier readings, but for those of an unrelated class. Returns their records and their texts."""
        before, texts = dict[str, int](), []
        query = "SELECT id, class, text_id FROM readings WHERE source = ? AND ontology = ?"
        for row, cls, text in self.connection.execute(query, (source.iri, self.ontology)).fetchall():
            if self.replaces(cls):
                before |= records_before(self.connection, row) if self._has_decisions("source = ?", source.iri) else {}
                delete_records(self.connection, row)
                self.connection.execute("DELETE FROM readings WHERE id = ?", (row,))
                texts.append(text)
        return before, texts

    def _has_decisions(self, condition: str, *parameters: str | int) -> bool:
        return bool(self.connection.execute(f"SELECT 1 FROM decisions WHERE {condition}", parameters).fetchone())

    def _insert(self, reading: int, rows: list[_Row]) -> None:
        for one in rows:
            row = self.connection.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, NULL)", (reading, *one[:4]))
            if one.keys:
                keys = [(row.lastrowid, *key) for key in one.keys]
                self.connection.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", keys)

    def _finish(self, row: int, source: Source, last: Piece, warnings: list[str], outside: str) -> None:
        what = (row, source.iri, self.ontology, self.cls, last.sha256, self.settings, outside, self.version)
        is_file = bool(source.path or source.archive) and not URL.match(source.identity)
        where = (self._text_row(last), self._name(source), is_file, _position(source))
        values = (*what, *where, compact(warnings), last.facts)
        self.connection.execute(f"INSERT INTO readings VALUES ({', '.join('?' * len(values))})", values)

    def _text_row(self, last: Piece) -> int | None:
        execute = self.connection.execute
        if found := execute("SELECT id FROM texts WHERE sha256 = ?", (last.text_sha256,)).fetchone():
            return int(found[0])
        row = execute("INSERT INTO texts VALUES (NULL, ?)", (last.text_sha256,)).lastrowid
        for body in _passages(last.text):
            passage = execute("INSERT INTO passages VALUES (NULL, ?, ?)", (row, body)).lastrowid
            execute("INSERT INTO words (rowid, body) VALUES (?, ?)", (passage, body))
        return row

    def _name(self, source: Source) -> bytes:
        """As it was given, unless another source was given so from another folder."""
        name, query = os.fsencode(source.name), "SELECT 1 FROM readings WHERE name = ? AND source != ?"
        return os.fsencode(source.identity) if self.connection.execute(query, (name, source.iri)).fetchone() else name


@contextmanager
def _all_ready(pieces: Iterable[Piece], folder: Path) -> Iterator[Iterable[Piece]]:
    """So that other writers need not wait while a source is read. The pieces of a long table wait in a file."""
    pieces = iter(pieces)
    first = list(islice(pieces, _MOST_HELD))
    if len(first) < _MOST_HELD:
        yield first
        return
    with output_errors(f"in {folder}"), TemporaryFile(dir=folder) as file:
        count = 0
        for piece in pieces:
            pickle.dump(piece, file)
            count += 1
        file.seek(0)
        yield chain(first, (pickle.load(file) for _ in range(count)))


def _position(source: Source) -> bytes:
    """Sorts as a folder is walked: its files, then its subfolders."""
    *folders, name = os.fsencode(source.identity).split(b"/")
    return b"".join(b"\2%s\0" % folder for folder in folders) + b"\1" + name


def _passages(text: str) -> Iterator[str]:
    """Cut between paragraphs, or else between lines or words."""
    start = 0
    while len(text) - start > PASSAGE:
        window = start + PASSAGE // 2, start + PASSAGE
        end = next((at + 1 for gap in ("\n\n", "\n", " ") if (at := text.rfind(gap, *window)) > 0), window[1])
        yield text[start:end]
        start = end
    yield text[start:]
