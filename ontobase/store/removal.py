"""Taking sources out of a knowledge base. What people decided of their records stays."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ontobase.errors import UsageError
from ontobase.sources import URL, identity_of, identity_of_iri, source_iri
from ontobase.store.database import note_change
from ontobase.store.outlines import chosen_outlines


def remove(
    connection: sqlite3.Connection, folder: Path, names: Sequence[str], missing: bool, ontology: str | None
) -> int:
    """The readings that meet all that is given. Returns how many sources they are of."""
    connection.execute("PRAGMA secure_delete = ON")
    known = chosen_outlines(connection, ontology)
    rows = connection.execute("SELECT id, source, ontology FROM readings")
    chosen = {row: source for row, source, own in rows if own in known}
    gone = chosen.keys() & _named(connection, folder, names) if names else set(chosen)
    gone = gone.intersection(_missing(connection, folder)) if missing else gone
    for row in gone:
        delete_reading(connection, row)
    _forget_unused(connection)
    return len({chosen[row] for row in gone})


def remove_outdated(connection: sqlite3.Connection, prefix: str, digests: Mapping[str, str | None]) -> None:
    """Of the sources whose IRIs start with `prefix`, the readings of other bytes than `digests` gives for them."""
    query = "SELECT id, source, sha256 FROM readings WHERE substr(source, 1, length(?1)) = ?1"
    if gone := [row for row, iri, digest in connection.execute(query, (prefix,)) if digests.get(iri) != digest]:
        connection.execute("PRAGMA secure_delete = ON")
        for row in gone:
            delete_reading(connection, row)
        _forget_unused(connection)
        note_change(connection)


def _named(connection: sqlite3.Connection, folder: Path, names: Sequence[str]) -> set[int]:
    """Of each name the source itself, and all that are under it or inside it."""
    found: set[int] = set()
    for name in names:
        identity = name if URL.match(name) else identity_of(name, str(folder))
        own = _under(connection, identity) or _under(connection, name)
        if not own:
            raise UsageError(f"the knowledge base has no source {name}; `db sources` lists them")
        found |= own
    return found


def _missing(connection: sqlite3.Connection, folder: Path) -> Iterator[int]:
    """Those of files that are gone, and of the members of archives that are gone."""
    for row, iri in connection.execute("SELECT id, source FROM readings WHERE is_file").fetchall():
        identity = identity_of_iri(iri)
        outer = (identity[:index] for index, mark in enumerate(f"{identity}!") if mark == "!")
        if all(_is_gone(os.path.normpath(folder / one)) for one in outer):
            yield row


def delete_reading(connection: sqlite3.Connection, row: int) -> None:
    delete_records(connection, row)
    (text,) = connection.execute("SELECT text_id FROM readings WHERE id = ?", (row,)).fetchone()
    connection.execute("DELETE FROM readings WHERE id = ?", (row,))
    delete_text_if_unused(connection, text)


def delete_records(connection: sqlite3.Connection, reading: int) -> None:
    connection.execute("DELETE FROM keys WHERE record_id IN (SELECT id FROM records WHERE reading_id = ?)", (reading,))
    connection.execute("DELETE FROM records WHERE reading_id = ?", (reading,))


def delete_text_if_unused(connection: sqlite3.Connection, text: int | None) -> None:
    if text is None or connection.execute("SELECT 1 FROM readings WHERE text_id = ?", (text,)).fetchone():
        return
    unindex = "INSERT INTO words (words, rowid, body) SELECT 'delete', id, body FROM passages WHERE text_id = ?"
    for statement in (unindex, "DELETE FROM passages WHERE text_id = ?", "DELETE FROM texts WHERE id = ?"):
        connection.execute(statement, (text,))


def _forget_unused(connection: sqlite3.Connection) -> None:
    """The words of deleted texts, which the full-text index keeps for a while, and ontologies without sources."""
    connection.execute("INSERT INTO words (words) VALUES ('optimize')")
    connection.execute("UPDATE ontologies SET is_latest = 0 WHERE name NOT IN (SELECT ontology FROM readings)")
    connection.execute("DELETE FROM mappings WHERE settings NOT IN (SELECT settings FROM readings)")


def _under(connection: sqlite3.Connection, identity: str) -> set[int]:
    if identity == os.curdir:
        outside = source_iri(f"{os.pardir}/")
        return {
            row for row, iri in connection.execute("SELECT id, source FROM readings") if not iri.startswith(outside)
        }
    iri = source_iri(identity)
    query = "SELECT id FROM readings WHERE source = ?1 OR substr(source, 1, length(?2) + 1) IN (?2 || '/', ?2 || '!')"
    return {row for (row,) in connection.execute(query, (iri, iri.rstrip("/")))}


def _is_gone(path: str) -> bool:
    """A file in a folder that may not be entered is not known to be gone."""
    try:
        os.lstat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
