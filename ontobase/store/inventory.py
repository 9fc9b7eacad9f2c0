"""What a knowledge base holds: its sources, its counts, and the records that wait for review."""

import json
import os
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ontobase.sources import identity_of_iri
from ontobase.store.decisions import lost_decisions
from ontobase.store.view import ACCEPTED, REJECTED, Stored, View


@dataclass(frozen=True)
class StoredSource:
    """A source, as it was read for one ontology."""

    name: str
    """As it was given."""
    identity: str
    """Its URL, or its path from the knowledge base's folder."""
    path: Path | None
    """Where it was, for a file. A member of an archive has the archive's path, a `!` and its own."""
    sha256: str
    ontology: str
    records: int
    is_outdated: bool
    """Whether an earlier version of the ontology read it."""
    warnings: tuple[str, ...]
    facts: Any = None
    """What an application, such as `appraise`, keeps with it."""


@dataclass(frozen=True)
class Status:
    """How many of each a knowledge base has."""

    sources: int
    outdated_sources: int
    records: int
    accepted: int
    rejected: int
    corrected: int
    to_review: int
    lost_decisions: int


def sources(connection: sqlite3.Connection, folder: Path, row: int | None = None) -> Iterator[StoredSource]:
    count = "SELECT count(*) FROM records WHERE reading_id = readings.id"
    columns = f"readings.name, source, is_file, sha256, ontology, ({count}), is_latest, warnings, facts"
    which = "ORDER BY position, ontology, class" if row is None else f"WHERE readings.id = {row:d}"
    rows = connection.execute(f"SELECT {columns} FROM readings JOIN ontologies ON ontologies.id = ontology_id {which}")
    for name, iri, is_file, digest, ontology, records, is_latest, warnings, facts in rows:
        identity = identity_of_iri(iri)
        path = Path(os.path.normpath(folder / identity)) if is_file else None
        lines, kept = tuple(json.loads(warnings)), facts and json.loads(facts)
        yield StoredSource(os.fsdecode(name), identity, path, digest, ontology, records, not is_latest, lines, kept)


def status(view: View) -> Status:
    def count(query: str) -> int:
        return int(view.connection.execute(query).fetchone()[0])

    decided = (
        "SELECT count(*) FROM decisions CROSS JOIN records ON iri = record "
        "JOIN readings ON readings.id = reading_id AND readings.ontology = decisions.ontology WHERE"
    )
    records = count("SELECT count(*) FROM records")
    accepted, rejected = (count(f"{decided} verdict = '{one}'") for one in (ACCEPTED, REJECTED))
    of_earlier = "WHERE ontology_id IN (SELECT id FROM ontologies WHERE NOT is_latest)"
    return Status(
        count("SELECT count(DISTINCT source) FROM readings"),
        count(f"SELECT count(DISTINCT source) FROM readings {of_earlier}"),
        records,
        accepted,
        rejected,
        count(f"{decided} corrected != '[]'"),
        records - accepted - rejected,
        sum(1 for _ in lost_decisions(view)),
    )


def undecided(view: View, limit: int, offset: int, reading: int | None = None) -> Iterator[Stored]:
    which = "" if reading is None else f"AND reading_id = {reading:d}"
    condition = f"verdict IS NULL {which} ORDER BY confidence, records.id LIMIT ? OFFSET ?"
    return view.where(condition, (limit, offset), evidence=True)
