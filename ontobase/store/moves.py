"""Following files that were moved or renamed, which are known by their bytes."""

import os
import posixpath
import sqlite3
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ontobase.sources import identity_of_iri, source_iri
from ontobase.store.database import transaction
from ontobase.store.removal import delete_reading, file_of, is_gone
from ontobase.store.succession import hand_over, pass_on_to_copies

_OF_KIND = "FROM readings WHERE is_file AND ontology = ? AND class = ?"
_HAS_TWIN = "sha256 IN (SELECT sha256 FROM readings GROUP BY sha256 HAVING count(*) > 1)"


class _Move(NamedTuple):
    row: int
    heir: int
    void: str | None
    """The outermost of its folders that is gone or empty."""


def follow_moved_files(connection: sqlite3.Connection, folder: Path, ontology: str, cls: str) -> int:
    """Take out the files that are gone from their place and stored in another. Returns how many."""
    moves, count = list(_moves(connection, folder, (ontology, cls))), 0
    # A drive that is away looks like a folder that was moved, but for the files that are nowhere else.
    found = Counter(one.void for one in moves)
    away = {void for void in found if void and 2 * found[void] < _count_under(connection, void, (ontology, cls))}
    for move in (one for one in moves if one.void not in away):
        with transaction(connection):
            count += _replace(connection, move.row, move.heir)
    with transaction(connection):
        pass_on_to_copies(connection)
    return count


def _moves(connection: sqlite3.Connection, folder: Path, kind: tuple[str, str]) -> Iterator[_Move]:
    rows = connection.execute(f"SELECT sha256, id, source {_OF_KIND} AND {_HAS_TWIN} ORDER BY sha256, id", kind)
    void_of = cache(partial(_void, folder))
    for _, twins in groupby(rows.fetchall(), itemgetter(0)):
        paths = {row: identity_of_iri(iri) for _, row, iri in twins}
        gone = {row: path for row, path in paths.items() if file_of(folder, path) is None}
        # Of several copies, it has become the one whose path ends most like its own, and of those the latest.
        heirs = {ending: row for row in paths if gone and row not in gone for ending in _endings(paths[row])}
        for row, path in gone.items() if heirs else ():
            heir = next(heirs[ending] for ending in _endings(path) if ending in heirs)
            yield _Move(row, heir, void_of(posixpath.dirname(path)))


def _endings(path: str) -> Iterator[str]:
    """From the whole of it to nothing."""
    steps = path.split("/")
    return ("/".join(steps[at:]) for at in range(len(steps) + 1))


def _void(folder: Path, identity: str) -> str | None:
    path = os.path.normpath(folder / identity)
    if not identity or not (is_gone(path) or _is_empty(path)):
        return None
    return _void(folder, posixpath.dirname(identity)) or identity


def _is_empty(path: str) -> bool:
    try:
        return not os.listdir(path)
    except OSError:  # Such as a link to a drive that is away.
        return True


def _count_under(connection: sqlite3.Connection, identity: str, kind: tuple[str, str]) -> int:
    iri = source_iri(identity)
    query = f"SELECT count(*) {_OF_KIND} AND source > ? AND source < ?"
    return int(connection.execute(query, (*kind, f"{iri}/", f"{iri}0")).fetchone()[0])  # 0 is the sign after the slash.


def _replace(connection: sqlite3.Connection, row: int, heir: int) -> bool:
    """Unless another run has changed either of them meanwhile."""
    query = (
        "SELECT 1 FROM readings AS old JOIN readings AS new USING (sha256, ontology) WHERE old.id = ? AND new.id = ?"
    )
    if not connection.execute(query, (row, heir)).fetchone():
        return False
    hand_over(connection, row, heir)
    delete_reading(connection, row)
    return True
