"""Taking sources out of a knowledge base. What people decided of their records stays."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path

from ontobase.errors import SourceError, UsageError
from ontobase.sources import URL, identity_from, identity_of_iri, source_iri
from ontobase.sources.web import shown_url
from ontobase.store.database import note_change
from ontobase.store.outlines import chosen_outlines
from ontobase.store.succession import pass_on_to_copies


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
    pass_on_to_copies(connection)
    note_change(connection)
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
    for name in (shown_url(one) if URL.match(one) else one for one in names):
        identity = name if URL.match(name) else identity_from(name, str(folder))
        own = _under(connection, identity) or _under(connection, name)
        if not own:
            raise UsageError(f"the knowledge base has no source {name}; `db sources` lists them")
        found |= own
    return found


def _missing(connection: sqlite3.Connection, folder: Path) -> Iterator[int]:
    """Those of files that are gone, and of members that are no longer in their archive."""
    members = lru_cache(maxsize=1)(partial(_members, folder))
    for row, iri in connection.execute("SELECT id, source FROM readings WHERE is_file ORDER BY source").fetchall():
        identity = identity_of_iri(iri)
        file = file_of(folder, identity)
        if file is None or (file != identity and (present := members(file)) is not None and identity not in present):
            yield row


def file_of(folder: Path, identity: str) -> str | None:
    """The file that it is, or the archive that it was in. None if that is gone."""
    outer = (identity[:index] for index, mark in enumerate(f"{identity}!") if mark == "!")
    return next((one for one in outer if not is_gone(os.path.normpath(folder / one))), None)


def _members(folder: Path, archive: str) -> set[str] | None:
    """None if a part of it cannot be read now, since that may be where a member is."""
    from ontobase.sources.choice import Choice
    from ontobase.sources.walk import Walk

    found = set()
    for source in Walk(Choice(lambda name: True), str(folder)).sources(os.path.normpath(folder / archive)):
        try:
            with source.open():
                found.add(source.identity)
        except SourceError:
            return None
    return found


def delete_reading(connection: sqlite3.Connection, row: int) -> None:
    delete_records(connection, row)
    source, text = connection.execute("SELECT source, text_id FROM readings WHERE id = ?", (row,)).fetchone()
    note_change(connection, source)
    connection.execute("DELETE FROM readings WHERE id = ?", (row,))
    delete_text_if_unused(connection, text)


def delete_records(connection: sqlite3.Connection, reading: int) -> None:
    connection.execute("DELETE FROM keys WHERE record_id IN (SELECT id FROM records WHERE reading_id = ?)", (reading,))
    connection.execute("DELETE FROM records WHERE reading_id = ?", (reading,))


def delete_text_if_unused(connection: sqlite3.Connection, text: int) -> None:
    if connection.execute("SELECT 1 FROM readings WHERE text_id = ?", (text,)).fetchone():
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


def is_gone(path: str) -> bool:
    """A file in a folder that may not be entered is not known to be gone."""
    try:
        os.lstat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
