"""People's decisions as gold for `evaluate`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontobase.records.model import Record
from ontobase.sources import URL, identity_of, identity_of_iri
from ontobase.store.view import DECIDED, Stored, View

_WHOLLY_DECIDED = f"""
    SELECT id, source FROM readings AS own
    WHERE ontology = ? AND source IN (SELECT source FROM decisions WHERE verdict IS NOT NULL)
    AND NOT EXISTS (SELECT 1 FROM {DECIDED} WHERE reading_id = own.id AND verdict IS NULL)
    ORDER BY position
"""


def gold_lines(view: View, ontology: str, folder: Path, gold_folder: Path) -> Iterator[dict[str, Any]]:
    """Gold lists every record of a document, so a source counts once all of its records are accepted or rejected."""
    for reading, iri in view.connection.execute(_WHOLLY_DECIDED, (ontology,)).fetchall():
        identity = identity_of_iri(iri)
        source = identity if URL.match(identity) else identity_of(os.path.join(folder, identity), str(gold_folder))
        records = view.of_readings([reading], evidence=False)
        yield from [{"_source": source, **_labels(one.record), **_unseen(one)} for one in records] or [
            {"_source": source}
        ]


def _unseen(stored: Stored) -> dict[str, list[str]]:
    """The properties that the ontology gained after the record was accepted."""
    names = [name for name in stored.record.cls.properties if name not in stored.pinned]
    return {"_unlabelled": names} if names else {}


def _labels(record: Record) -> dict[str, Any]:
    """With null for each value that it is known not to have."""
    labels = {"_type": record.type, **dict.fromkeys(record.cls.properties), **record.flat()}
    for name, values in record.found.items():
        if record.cls.properties[name].nested:
            inner = [_labels(one) for one in values if isinstance(one, Record)]
            labels[name] = inner if record.cls.properties[name].count.many else inner[0]
    return labels
