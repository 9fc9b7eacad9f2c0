"""Records as the JSON that a knowledge base holds. This is part of the file's format.

Each field is named here on its way in and out, so that a change of the classes cannot change what a file means.
"""

import json
import zlib
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from ontobase.document.place import Leaf, Place
from ontobase.ontology.model import Ontology
from ontobase.output.columns import parts
from ontobase.records.model import Evidence, Provenance, Record, RecordWarning
from ontobase.values.model import Amount, Months, PartialDate, Term, Url, Value

compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_ENCODERS: dict[type, Callable[[Any], list[Any]]] = {
    Decimal: lambda number: ["decimal", str(number)],
    float: lambda number: ["decimal", repr(number)],
    Amount: lambda amount: ["amount", encode_value(amount.value), amount.unit],
    date: lambda day: ["date", day.isoformat()],
    datetime: lambda moment: ["datetime", moment.isoformat()],
    time: lambda clock: ["time", clock.isoformat()],
    PartialDate: lambda day: ["partial date", day.year, day.month, day.day],
    timedelta: lambda span: ["duration", span.days, span.seconds, span.microseconds],
    Months: lambda months: ["months", months.count],
    Term: lambda term: ["term", str(term), term.iri],
    Url: lambda url: ["url", str(url)],
}
_DECODERS: dict[str, Callable[..., Value]] = {
    "decimal": Decimal,
    "amount": lambda number, unit: Amount(Decimal(number[1]) if type(number) is list else number, unit),
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "time": time.fromisoformat,
    "partial date": lambda year, month, day: PartialDate(year=year, month=month, day=day),
    "duration": timedelta,
    "months": Months,
    "term": Term,
    "url": Url,
}


def encode_value(value: Value | Record) -> Any:
    """Texts, integers and booleans are themselves, a record is an object, and others are a list led by their kind."""
    if encoder := _ENCODERS.get(type(value)):
        return encoder(value)
    if isinstance(value, str | int):
        return value
    return _content(value) if isinstance(value, Record) else str(value)


def _content(record: Record) -> dict[str, Any]:
    found = {name: [encode_value(one) for one in values] for name, values in record.found.items()}
    content = {"id": record.id, "class": record.cls.name, "confidence": record.confidence, "found": found}
    if record.warnings:
        content["warnings"] = [[one.property, one.text, one.cause] for one in record.warnings]
    if record.review:
        content["review"] = True
    if record.cells:
        content["cells"] = {name: _place(place) for name, place in record.cells.items()}
    return content


def encode_evidence(record: Record) -> bytes:
    """That of the record and of each one inside it, in turn."""
    evidence = [
        {name: [_entry(one) for one in own] for name, own in part.evidence.items()} for _, part in parts(record)
    ]
    packer = zlib.compressobj(1, wbits=12, memLevel=4)  # Setting up the usual window takes longer than the packing.
    return packer.compress(compact(evidence).encode()) + packer.flush()


def _entry(one: Evidence) -> list[Any]:
    source = (one.source.record, one.source.source, one.source.source_iri) if one.source else ()
    return [one.text, one.start, one.end, _place(one.place), one.rule, one.confidence, one.clues, *source]


def _place(place: Place) -> list[Any]:
    leaf = place.leaf and [place.leaf.number, place.leaf.width, place.leaf.height, place.leaf.skew, place.leaf.turn]
    return [place.path, place.page, place.box, place.printed, leaf]


class Decoder:
    """For the records of one source, with the version of the ontology that read it."""

    def __init__(self, outline: Ontology, source: str, source_iri: str) -> None:
        self.outline, self._source, self._source_iri = outline, source, source_iri

    def record(self, content: str, evidence: bytes | None = None) -> Record:
        record = self._record(json.loads(content))
        if evidence:
            for (_, part), own in zip(parts(record), json.loads(zlib.decompress(evidence)), strict=True):
                part.evidence = {name: [_decoded_entry(*one) for one in entries] for name, entries in own.items()}
        return record

    def values(self, encoded: Iterable[Any]) -> list[Value | Record]:
        return [
            _DECODERS[one[0]](*one[1:]) if type(one) is list else self._record(one) if type(one) is dict else one
            for one in encoded
        ]

    def _record(self, data: dict[str, Any]) -> Record:
        cls, found = self.outline.classes[data["class"]], dict(data["found"])
        for name, own in found.items():
            if len(own) > 1 or type(own[0]) in (list, dict):  # Most are one text or integer, which is itself.
                found[name] = self.values(own)
        record = Record(data["id"], cls, self._source, self._source_iri, data["confidence"], found)
        if len(data) > 4:
            record.warnings = [_decoded_warning(*one) for one in data.get("warnings", ())]
            record.review = data.get("review", False)
            record.cells = {name: _decoded_place(*place) for name, place in data.get("cells", {}).items()}
        return record


def _decoded_warning(property: str, text: str, cause: str) -> RecordWarning:
    return RecordWarning(property=property, text=text, cause=cause)


def _decoded_entry(
    text: str, start: int, end: int, place: list[Any], rule: str, confidence: float, clues: list[Any], *other: str
) -> Evidence:
    source = Provenance(record=other[0], source=other[1], source_iri=other[2]) if other else None
    where, why = _decoded_place(*place), tuple(map(tuple, clues))
    return Evidence(text, start, end, place=where, rule=rule, confidence=confidence, clues=why, source=source)


def _decoded_place(path: str | None, page: int | None, box: Any, printed: str | None, leaf: list[Any] | None) -> Place:
    own = Leaf(number=leaf[0], width=leaf[1], height=leaf[2], skew=leaf[3], turn=leaf[4]) if leaf else None
    return Place(path=path, page=page, box=box and tuple(box), printed=printed, leaf=own)
