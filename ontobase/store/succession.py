"""A decision follows its record when the record's IRI changes, as long as what was decided still holds of it.

The IRI is a hash of the record's text. That changes when a better ontology draws its bounds anew, or when a column
that nobody reads has another value.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ontobase.records.model import Record
from ontobase.store.database import note_change
from ontobase.store.entities import settle_keys
from ontobase.store.keys import entities_of, folded
from ontobase.store.pins import fits
from ontobase.store.view import ACCEPTED, REJECTED, View

Values = Mapping[str, list[str]]

_IS_ORPHAN = """NOT EXISTS (SELECT 1 FROM records CROSS JOIN readings AS its ON its.id = reading_id
    WHERE iri = record AND its.ontology = decisions.ontology)"""
_MAY_PASS = "(source = ?1 OR NOT instr(copies, json_quote(?1)))"
"""To the source ?1. The rejection of a duplicate would hide the original."""


class _Orphan(NamedTuple):
    record: str
    is_own: bool
    has_same_bytes: bool
    successor: str | None
    entity: str | None
    extracted: Values
    judged: Collection[str]
    """The properties that must be extracted as they were, or the decision was about something else."""


def values_of(record: Record) -> dict[str, list[str]]:
    """What a decision remembers of its record, to know it again."""
    return {name: [folded(one) for one in values] for name, values in record.found.items()}


def records_before(connection: sqlite3.Connection, reading: int) -> dict[str, int]:
    """The IRI of each record, with a hash of its values."""
    stored = View(connection, corrected=False).where("reading_id = ?", (reading,), evidence=False)
    return {one.record.id: hash(json.dumps(values_of(one.record))) for one in stored}


def left_behind(connection: sqlite3.Connection, ontology: str) -> list[tuple[str, str]]:
    """The record and the source of each decision whose record is gone."""
    query = f"SELECT record, source FROM decisions WHERE ontology = ? AND {_IS_ORPHAN}"
    return connection.execute(query, (ontology,)).fetchall()


def carry_over(
    connection: sqlite3.Connection, reading: int, before: Mapping[str, int], successors: Mapping[str, str]
) -> None:
    """Apply the decisions to a source that was just stored.

    Only records that were not there `before` can inherit. Those that were, and are gone, may be of another source.
    `successors` has the records that these are known to have become, whatever their values.
    """
    _pass_on_rejections(connection, _facts(connection, reading)[0], before)
    if orphans := list(_orphans(connection, reading, before, successors)):
        # A record that is known to be another's successor is not that of its twin, which has gone.
        taken = set(successors.values()) - {one.successor for one in orphans}
        for earlier, heir in _heirs(connection, reading, orphans, {*before, *taken}).items():
            _inherit(connection, reading, earlier, heir)
    _apply(connection, reading)


def pass_on_to_copies(connection: sqlite3.Connection) -> None:
    """The decisions on a file that was removed or written over go to a stored one that has its bytes."""
    query = (
        "SELECT DISTINCT id FROM decisions CROSS JOIN readings USING (sha256, ontology) "
        f"WHERE {_IS_ORPHAN} AND readings.source != decisions.source ORDER BY readings.source"
    )
    for (reading,) in connection.execute(query).fetchall():
        orphans = [one for one in _orphans(connection, reading, (), {}) if not one.is_own]
        if heirs := _heirs(connection, reading, orphans, ()):
            for earlier, heir in heirs.items():
                _inherit(connection, reading, earlier, heir)
            _apply(connection, reading)


def _apply(connection: sqlite3.Connection, reading: int) -> None:
    """Corrected keys count, and an accepted record with a value that nobody has seen goes back to review."""
    view = View(connection)
    for stored in list(view.where("reading_id = ? AND pinned IS NOT NULL", (reading,), evidence=False)):
        settle_keys(view, stored)
        outline, properties = view.decoder(reading).outline, stored.record.cls.properties
        is_unseen = (not fits(properties[name], stored.pinned.get(name), outline) for name in stored.record.found)
        if stored.verdict == ACCEPTED and any(is_unseen):
            reopen = "UPDATE decisions SET verdict = NULL WHERE record = ? AND ontology = ?"
            connection.execute(reopen, (stored.record.id, stored.ontology))


def hand_over(connection: sqlite3.Connection, reading: int, heir: int) -> None:
    """The decisions on a source go to its copy, record by record, so that even repeats keep their own."""
    (_, source, digest), (_, its_source, _) = _facts(connection, reading), _facts(connection, heir)
    query = f"SELECT record FROM decisions JOIN readings USING (source, ontology) WHERE id = ?2 AND {_MAY_PASS}"
    decided, taken = ({iri for (iri,) in connection.execute(query, (its_source, row))} for row in (reading, heir))
    for iri, later in _counterparts(connection, reading, heir) if decided else ():
        if iri in decided and later not in taken:
            _inherit(connection, heir, iri, later)
    rename = "UPDATE decisions SET copies = replace(copies, json_quote(?), json_quote(?)) WHERE sha256 = ?"
    connection.execute(rename, (source, its_source, digest))
    _apply(connection, heir)


def _counterparts(connection: sqlite3.Connection, reading: int, copy: int) -> Iterator[tuple[str, str]]:
    """Each record with the copy's record of the same values. Repeats are paired in their order."""
    alike: dict[int, list[str]] = {}
    for iri, values in reversed(records_before(connection, copy).items()):
        alike.setdefault(values, []).append(iri)
    for iri, values in records_before(connection, reading).items():
        if alike.get(values):
            yield iri, alike[values].pop()


def _facts(connection: sqlite3.Connection, reading: int) -> tuple[str, str, str]:
    query = "SELECT ontology, source, sha256 FROM readings WHERE id = ?"
    ontology, source, digest = connection.execute(query, (reading,)).fetchone()
    return ontology, source, digest


def _inherit(connection: sqlite3.Connection, reading: int, earlier: str, heir: str) -> None:
    ontology, source, digest = _facts(connection, reading)
    _move(connection, ontology, earlier, heir)
    update = "UPDATE decisions SET source = ?, sha256 = ? WHERE record = ? AND ontology = ?"
    connection.execute(update, (source, digest, heir, ontology))


def _pass_on_rejections(connection: sqlite3.Connection, ontology: str, before: Mapping[str, int]) -> None:
    """Repeats are told apart by their number alone. If one of them was rejected and one is gone, it was that one."""
    if len(set(before.values())) == len(before):
        return
    rows = connection.execute("SELECT record, verdict FROM decisions WHERE ontology = ?", (ontology,))
    verdicts = {record: verdict for record, verdict in rows if record in before}
    gone: dict[int, list[str]] = {}
    for record in (one for one in before if one not in verdicts and not _exists(connection, one)):
        gone.setdefault(before[record], []).append(record)
    for record in (one for one, verdict in verdicts.items() if verdict == REJECTED and _exists(connection, one)):
        if gone.get(before[record]):
            _move(connection, ontology, record, gone[before[record]].pop())


def _orphans(
    connection: sqlite3.Connection, reading: int, before: Collection[str], successors: Mapping[str, str]
) -> Iterator[_Orphan]:
    """Those of this source or from `before`, and of any other that had the same bytes."""
    ontology, source, digest = _facts(connection, reading)
    rows = connection.execute(
        "SELECT record, source = ?1, sha256 = ?2, entity, extracted, pinned, verdict FROM decisions "
        f"WHERE ontology = ?3 AND {_IS_ORPHAN} AND {_MAY_PASS} ORDER BY 1",
        (source, digest, ontology),
    )
    for record, is_own, has_same_bytes, entity, extracted, pinned, verdict in rows.fetchall():
        if is_own or has_same_bytes or record in before:
            values = json.loads(extracted)
            judged = values if verdict == REJECTED else json.loads(pinned)
            yield _Orphan(record, is_own, has_same_bytes, successors.get(record), entity, values, judged)


def _heirs(
    connection: sqlite3.Connection, reading: int, orphans: list[_Orphan], before: Collection[str]
) -> dict[str, str]:
    """Only where one record and one decision fit each other, and no other."""
    if not orphans:
        return {}
    by_mark: dict[object, list[_Orphan]] = {}
    for orphan in orphans:
        for mark in (orphan.successor, orphan.entity, *_marks(orphan.extracted)):
            by_mark.setdefault(mark, []).append(orphan)
    pairs = set()
    for stored in View(connection, corrected=False).where("reading_id = ? AND pinned IS NULL", (reading,), False):
        if stored.record.id not in before:
            iri, values = stored.record.id, values_of(stored.record)
            entities = entities_of(stored.record, stored.ontology)
            near = {one.record: one for mark in (iri, *entities, *_marks(values)) for one in by_mark.get(mark, ())}
            pairs |= {(one.record, iri) for one in near.values() if _holds_of(one, iri, values, entities)}
    counts = Counter(iri for pair in pairs for iri in pair)
    return {earlier: heir for earlier, heir in sorted(pairs) if counts[earlier] == counts[heir] == 1}


def _marks(values: Values) -> list[tuple[str, str]]:
    return [(name, own[0]) for name, own in values.items()]


def _holds_of(orphan: _Orphan, iri: str, values: Values, entities: Collection[str]) -> bool:
    alike = sum(values.get(name) == own for name, own in orphan.extracted.items())
    is_alike = orphan.entity in entities or alike == len(orphan.extracted)
    is_same_thing = orphan.successor == iri if orphan.successor else is_alike
    if orphan.has_same_bytes:
        return is_same_thing or (not (orphan.entity and entities) and 2 * alike > len(orphan.extracted))
    return is_same_thing and all(values.get(name) == orphan.extracted.get(name) for name in orphan.judged)


def _move(connection: sqlite3.Connection, ontology: str, earlier: str, later: str) -> None:
    connection.execute("UPDATE decisions SET record = ? WHERE record = ? AND ontology = ?", (later, earlier, ontology))
    for side in ("first", "second"):
        connection.execute(f"UPDATE OR REPLACE merges SET {side} = ? WHERE {side} = ?", (later, earlier))
    for iri in (earlier, later):
        note_change(connection, iri)


def _exists(connection: sqlite3.Connection, record: str) -> bool:
    return connection.execute("SELECT 1 FROM records WHERE iri = ?", (record,)).fetchone() is not None
