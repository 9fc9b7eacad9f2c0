"""The stored records, read in one snapshot, with people's decisions applied."""

import json
import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import starmap
from types import MappingProxyType
from typing import Any, NamedTuple

from ontobase.records.model import Record
from ontobase.store.codec import Decoder
from ontobase.store.database import decoding
from ontobase.store.outlines import outline_of
from ontobase.store.pins import Pins, with_pins

ACCEPTED, REJECTED = "accepted", "rejected"
DECIDED = """records LEFT JOIN decisions ON decisions.record = records.iri
    AND decisions.ontology = (SELECT ontology FROM readings WHERE readings.id = reading_id)"""
"""SQL for each record with its decision. Two ontologies can give their records the same IRI."""


class Stored(NamedTuple):
    row: int
    reading: int
    ontology: str
    record: Record
    verdict: str | None = None
    corrected: Collection[str] = ()
    """Dotted names, without the numbers of nested records."""
    pinned: Pins = MappingProxyType({})
    decided: float = 0
    """When a value was last corrected, in seconds since 1970."""


class View:
    def __init__(self, connection: sqlite3.Connection, *, corrected: bool = True) -> None:
        self.connection, self._is_corrected = connection, corrected
        self.outline = lru_cache(maxsize=None)(lambda row: outline_of(connection, row))
        self.decoder = lru_cache(maxsize=256)(self._decoder)
        self.text = lru_cache(maxsize=1)(self._text)

    def readings(self, ontology: str) -> Iterator[int]:
        """In the order in which a folder is walked, whatever the order in which they were stored."""
        rows = self.connection.execute(
            "SELECT id FROM readings WHERE ontology = ? ORDER BY position, class", (ontology,)
        )
        return (row for (row,) in rows)

    def of_readings(self, readings: Iterable[int], evidence: bool) -> Iterator[Stored]:
        """Without those that were rejected."""
        for reading in readings:
            for stored in self.where("reading_id = ? ORDER BY records.id", (reading,), evidence):
                if stored.verdict != REJECTED:
                    yield stored

    def where(self, condition: str, parameters: Iterable[object], evidence: bool) -> Iterator[Stored]:
        """`condition` is SQL over the tables `records` and `decisions`."""
        columns = f"records.id, reading_id, content, {'evidence' if evidence else 'NULL'}, pinned, verdict, corrected"
        query = f"SELECT {columns}, decided FROM {DECIDED} WHERE {condition}"
        rows = self.connection.execute(query, tuple(parameters))
        with decoding():
            yield from starmap(self._stored, rows)

    def with_text(self, stored: Stored) -> Record:
        stored.record.source_text = self.text(stored.reading)
        return stored.record

    def _stored(self, row: int, reading: int, content: str, evidence: bytes | None, *decision: Any) -> Stored:
        decoder = self.decoder(reading)
        record, (pinned, verdict, corrected, decided) = decoder.record(content, evidence), decision
        if pinned is None or not self._is_corrected:
            return Stored(row, reading, decoder.outline.name, record)
        record = with_pins(record, pins := json.loads(pinned), decoder, evidence is not None)
        if verdict == ACCEPTED:
            record.confidence, record.review = 1.0, False
        return Stored(row, reading, decoder.outline.name, record, verdict, json.loads(corrected), pins, decided)

    def _decoder(self, reading: int) -> Decoder:
        query = "SELECT ontology_id, name, source FROM readings WHERE id = ?"
        ontology, name, iri = self.connection.execute(query, (reading,)).fetchone()
        return Decoder(self.outline(ontology), os.fsdecode(name), iri)

    def _text(self, reading: int) -> str:
        query = "SELECT body FROM passages JOIN readings USING (text_id) WHERE readings.id = ? ORDER BY passages.id"
        return "".join(body for (body,) in self.connection.execute(query, (reading,)))
