"""A stored record as Review and Explore show it: its fields, and the parts of its source that they were read in."""

from collections.abc import Iterator
from hashlib import sha256

import ontobase
from ontobase.ontology.model import Class
from ontobase.output.cells import cell_text, well_formed
from ontobase.output.columns import parts, read_values, value_text
from ontobase.workbench.messages import Json, key_of, value_json

_WHOLE_UP_TO = 20_000
_AROUND = 1500
_HEAD = 300
"""The beginning of a long text is shown too, as it holds a table's header or a document's title."""
_LONGEST_SUMMARY = 120


def line_json(stored: ontobase.StoredRecord) -> Json:
    record = stored.record
    key, summary = key_of(stored.ontology, record.id), value_text(record)[:_LONGEST_SUMMARY]
    return {"id": key, "confidence": record.confidence, "summary": summary, "source": well_formed(record.source)}


def card_json(stored: ontobase.StoredRecord, ontology: ontobase.Ontology) -> Json:
    record = stored.record
    lost = ((prefix + one.property, one) for prefix, part in parts(record) for one in part.warnings)
    return line_json(stored) | {
        "type": record.type,
        "version": version_of(stored),
        "isCorrected": bool(stored.corrected),
        "hasFile": stored.source.path is not None,
        "fields": list(_fields(ontology, record.cls, record, "", "")),
        "warnings": [f"{name}{f' {one.text!r}' if one.text else ''}: {one.cause}" for name, one in lost],
        "passages": _passages(record.source_text, [(one.start, one.end) for *_, one in read_values(record)]),
    }


def version_of(stored: ontobase.StoredRecord) -> str:
    """It changes with all that a person who judges the record goes by."""
    values = [(name, cell_text(value)) for name, _, value, _ in read_values(stored.record)]
    return sha256(ascii((stored.verdict, stored.record.type, values)).encode()).hexdigest()


def _fields(
    ontology: ontobase.Ontology, cls: Class, record: ontobase.Record | None, path: str, name: str
) -> Iterator[Json]:
    """One for each value that can be corrected. `path` numbers the nested records, and `name` does not."""
    for prop in cls.properties.values():
        values = record.found.get(prop.name, ()) if record else ()
        if not prop.nested:
            entries = record.evidence.get(prop.name, ()) if record else ()
            own = [_value_json(name + prop.name, *pair) for pair in zip(values, entries, strict=True)]
            yield {"path": path + prop.name, "name": name + prop.name, "isList": prop.count.many, "values": own}
            continue
        inner: list[ontobase.Record | None] = [one for one in values if isinstance(one, ontobase.Record)]
        # A blank one lets a missing record be added. It holds no blanks, as classes may nest in a circle.
        has_room = record is not None and len(inner) != prop.count.most and prop.nested in ontology.classes
        for number, one in enumerate(inner + [None] * has_room, 1):
            step = f"{prop.name}.{number}." if prop.count.many else f"{prop.name}."
            nested = one.cls if one else ontology.classes[prop.nested]
            yield from _fields(ontology, nested, one, path + step, f"{name}{prop.name}.")


def _value_json(name: str, value: object, entry: ontobase.Evidence) -> Json:
    shown = value_json(name, value, entry)  # type: ignore[arg-type]  # A property that is not nested holds no record.
    return shown | {"text": entry.text, "rule": entry.rule, "clues": entry.clues}


def _passages(text: str, spans: list[tuple[int, int]]) -> list[Json]:
    """All of a short text. Of a long one, such as a table's, only the lines around the spans."""
    if len(text) <= _WHOLE_UP_TO:
        return [{"offset": 0, "text": text}]
    first_line = text.find("\n", 0, _HEAD) + 1
    kept = [[0, first_line or _HEAD]]
    for start, end in sorted(span for span in spans if span[1]):
        before, after = max(0, start - _AROUND), end + _AROUND
        before, after = text.find("\n", before, start) + 1 or before, text.rfind("\n", end, after) + 1 or after
        if before <= kept[-1][1]:
            kept[-1][1] = max(kept[-1][1], after)
        else:
            kept.append([before, after])
    return [{"offset": start, "text": text[start:end]} for start, end in kept]
