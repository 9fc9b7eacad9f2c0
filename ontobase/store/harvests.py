"""Storing a harvest. Records move from page to page between runs, so its pages are replaced together."""

import json
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from ontobase.pipeline.extractor import Outcome
from ontobase.pipeline.report import Report
from ontobase.sources import Source
from ontobase.store.codec import encode_value
from ontobase.store.database import note_change, transaction
from ontobase.store.ingest import Writer, piece_of
from ontobase.store.removal import delete_reading
from ontobase.store.succession import carry_over, records_before

Pages = Sequence[tuple[Source, Outcome]]


def put_harvest(own: Writer, name: str, pages: Pages, report: Report, is_complete: bool) -> None:
    """A complete harvest replaces the earlier ones of its `name`. Any other keeps the records that it did not reach."""
    mark = "harvest " + sha256(ascii(name).encode()).hexdigest()[:32]
    query = "SELECT id FROM readings WHERE outside = ? AND ontology = ? AND class = ?"
    with transaction(own.connection):
        earlier = [row for (row,) in own.connection.execute(query, (mark, own.ontology, own.cls))]
        is_decided = own.connection.execute("SELECT 1 FROM decisions").fetchone()
        before = {
            iri: sign for row in earlier if is_decided for iri, sign in records_before(own.connection, row).items()
        }
        # They make way under other names, so that nothing is lost if this run is cut off.
        own.connection.executemany(
            "UPDATE readings SET source = source || '%23earlier-' || id "
            "WHERE id = ? AND NOT instr(source, '%23earlier-')",
            [(row,) for row in earlier],
        )
    for source, outcome in pages:
        if outcome.records:
            own.put(source, [piece_of(source, source.digest(), outcome, own.ontology)], report, mark)
        else:
            report.add(source, outcome, report.records)
    found = Counter(_values(encode_value(record)) for _, outcome in pages for record in outcome.records)
    with transaction(own.connection):
        for reading in earlier:
            if is_complete or not _drop_repeats(own, reading, found):
                delete_reading(own.connection, reading)
        for (row,) in own.connection.execute(query, (mark, own.ontology, own.cls)).fetchall() if before else ():
            carry_over(own.connection, row, before)
        note_change(own.connection)


def _drop_repeats(own: Writer, reading: int, found: Counter[str]) -> int:
    """How many of its records are left."""
    rows = own.connection.execute("SELECT id, content FROM records WHERE reading_id = ?", (reading,)).fetchall()
    left = len(rows)
    for row, content in rows:
        if found[values := _values(json.loads(content))] > 0:
            found[values] -= 1
            left -= 1
            own.connection.execute("DELETE FROM keys WHERE record_id = ?", (row,))
            own.connection.execute("DELETE FROM records WHERE id = ?", (row,))
    return left


def _values(encoded: dict[str, Any]) -> str:
    found = encoded["found"].items()
    return json.dumps({name: [_values(one) if isinstance(one, dict) else one for one in own] for name, own in found})
