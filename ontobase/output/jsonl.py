"""Records as JSON. The `json` module cannot write a `Decimal` exactly, so only strings are left to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from json.encoder import encode_basestring
from typing import Any, BinaryIO

from ontobase.output.cells import ASCII_TYPES, cell_text, cell_texts, needs_no_escapes, type_of, well_formed
from ontobase.output.pieces import Piece, each_text, whole_text
from ontobase.records.batch import Batch, Held
from ontobase.records.model import Conflict, Evidence, Record, RecordWarning
from ontobase.values.model import Amount, spell


def to_json(record: Record) -> str:
    """A record as one line of JSON, with its evidence if it has any."""
    return json_text(record_object(record, evidence=bool(record.evidence)))


def write_json_lines(objects: Iterable[Mapping[str, object]], stream: BinaryIO) -> None:
    for item in objects:
        stream.write(f"{json_text(item)}\n".encode())


def write_json_records(records: Iterable[Record], stream: BinaryIO, evidence: bool) -> None:
    if isinstance(records, Batch):
        members = list(_members(chain(identities(records), records.flat())))
        stream.write(whole_text([*_braced(members, len(records)), "\n"], len(records)).encode())
    else:
        write_json_lines((record_object(record, evidence) for record in records), stream)


def _members(keys: Iterable[tuple[str, Held, bool]]) -> Iterator[Piece]:
    """Those of a batch's objects, each after a comma."""
    for name, held, is_list in keys:
        before, texts, after = _value_texts(held.values)
        opening, closing = f", {_key(name)}: {'[' * is_list}{before}", after + "]" * is_list
        if held.is_one_each:
            yield from (opening, texts, closing)
        else:
            between = f"{after}, {before}"
            yield [f"{opening}{between.join(own)}{closing}" if own else "" for own in held.parted(texts)]


def _braced(members: list[Piece], count: int) -> list[Piece]:
    if isinstance(members[0], str):
        return ["{" + members[0].removeprefix(", "), *members[1:], "}"]
    return ["{", [text.removeprefix(", ") for text in each_text(members, count)], "}"]


def _value_texts(values: Sequence[Any]) -> tuple[str, Sequence[str], str]:
    """What stands before each, each one's own part, and what stands after each."""
    if isinstance(values, Batch):
        return "", list(each_text(_braced(list(_members(values.flat())), len(values)), len(values))), ""
    kind = type_of(values)
    if kind in (bool, int, float, Decimal):
        return "", cell_texts(values, kind), ""
    texts = cell_texts(values, kind) if kind is str or kind in ASCII_TYPES else None
    if texts and needs_no_escapes(texts):
        return '"', texts, '"'
    return "", list(map(json_text, values)), ""


def record_object(record: Record, evidence: bool) -> dict[str, Any]:
    """The keys of a record's JSON form, with typed values."""
    if record.review:
        return identity(record) | {"_review": True} | _content(record, evidence)
    return identity(record) | _content(record, evidence)


def identity(record: Record) -> dict[str, Any]:
    return {"_id": record.id, "_type": record.type, "_source": record.source, "_confidence": record.confidence}


def identities(batch: Batch) -> Iterator[tuple[str, Held, bool]]:
    """The `identity` of each record, as further keys of `Batch.flat`."""
    own: dict[str, list[Any]] = {"_id": batch.ids, "_confidence": [like.confidence for like in batch.likes]}
    for name, shared in identity(batch.likes[0]).items():
        yield name, Held(own.get(name) or [shared] * len(batch), [1] * len(batch)), False


def _content(record: Record, evidence: bool) -> dict[str, Any]:
    content = record.flat()
    for name in record.found:
        if declared := record.cls.properties[name].nested:
            content[name] = _nested(content[name], declared, evidence)
    if record.warnings:
        content["_warnings"] = record.warnings
    if record.cells:
        content["_cells"] = {name: {"page": place.page, "box": place.box} for name, place in record.cells.items()}
    if record.merged_from:
        content["_merged"] = [{"_id": one.record, "_source": one.source} for one in record.merged_from]
    if record.conflicts:
        content["_conflicts"] = {name: list(map(_conflict, own)) for name, own in record.conflicts.items()}
    if evidence:
        content["_evidence"] = record.evidence
    return content


def _conflict(conflict: Conflict) -> dict[str, Any]:
    value, sources = conflict.value, list(dict.fromkeys(one.source for one in conflict.given_by))
    if isinstance(value, Amount):
        return {"value": value.value, **({"unit": value.unit} if value.unit else {}), "sources": sources}
    return {"value": _content(value, evidence=False) if isinstance(value, Record) else value, "sources": sources}


def _nested(value: Record | list[Record], declared: str, evidence: bool) -> object:
    if isinstance(value, list):
        return [_nested(record, declared, evidence) for record in value]
    return ({} if value.type == declared else {"_type": value.type}) | _content(value, evidence)


def json_text(value: Any) -> str:
    """One line of JSON for any nesting of values, dictionaries, lists, warnings and evidence."""
    return _ENCODERS.get(type(value), _spelled)(value)


def _string(text: str) -> str:
    if text.isascii():
        return encode_basestring(text)
    # JSON allows these three line breaks in a string, but readers of lines would cut the record at them.
    quoted = encode_basestring(well_formed(text))
    return quoted.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


_key = lru_cache(maxsize=1024)(_string)


def _spelled(value: Any) -> str:
    return _string(cell_text(value))


def _object(members: Mapping[str, object]) -> str:
    return "{" + ", ".join([f"{_key(name)}: {json_text(value)}" for name, value in members.items()]) + "}"


def _array(items: Iterable[object]) -> str:
    return "[" + ", ".join(map(json_text, items)) + "]"


def _known(**members: object) -> str:
    return _object({name: value for name, value in members.items() if value is not None})


def _evidence(entry: Evidence) -> str:
    """Spelt out, as there is one for each value."""
    place = entry.place
    source = f'"source": {_string(entry.source.source)}, ' if entry.source else ""
    where = "" if place.path is None else f', "path": {_string(place.path)}'
    where += "" if place.page is None else f', "page": {place.page}'
    where += "" if place.box is None else f', "box": {_array(place.box)}'
    where += "" if place.printed is None else f', "printed": {_string(place.printed)}'
    where += "" if entry.end else f', "origin": {_key(entry.rule)}'
    return (
        f'{{{source}"text": {_string(entry.text)}, "start": {entry.start}, "end": {entry.end}{where}, '
        f'"rule": {_key(entry.rule)}, "confidence": {entry.confidence!r}}}'
    )


_ENCODERS: dict[type, Callable[[Any], str]] = {
    type(None): lambda _: "null",
    str: _string,
    int: repr,
    float: repr,
    bool: spell,
    Decimal: spell,
    dict: _object,
    list: _array,
    tuple: _array,
    Amount: lambda amount: _known(value=amount.value, unit=amount.unit),
    RecordWarning: lambda warning: _known(property=warning.property, text=warning.text, cause=warning.cause),
    Evidence: _evidence,
}
