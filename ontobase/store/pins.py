"""A person's values laid over a record. They are pinned a property at a time, and win over any later extraction."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ontobase.document.place import Place
from ontobase.ontology.model import Ontology, Property
from ontobase.records.model import Evidence, Record
from ontobase.store.codec import Decoder, encode_value
from ontobase.values.model import Value, spell

CORRECTION = "correction"
"""The rule, and so the origin, of a value that a person gave."""

Pins = Mapping[str, list[Any]]
"""The kind and the encoded values of each pinned property."""


def pin(prop: Property, values: Sequence[Value | Record]) -> list[Any]:
    return [_kind(prop), [encode_value(one) for one in values]]


def fits(prop: Property | None, pinned: list[Any] | None, outline: Ontology) -> bool:
    """Whether the ontology still has a place for them."""
    return prop is not None and pinned is not None and pinned[0] == _kind(prop) and _hold(prop, pinned[1], outline)


def _kind(prop: Property) -> str:
    return prop.nested or " ".join(filter(None, (prop.frame.type, prop.frame.unit)))


def _hold(prop: Property | None, values: list[Any], outline: Ontology) -> bool:
    if prop is None or (len(values) > 1 and not prop.count.many):
        return False
    if not prop.nested:
        return all(
            type(one) is not dict and (type(one) is list and one[0] == "amount") <= prop.has_unit for one in values
        )
    return all(
        type(one) is dict
        and (cls := outline.classes.get(one["class"])) is not None
        and all(_hold(cls.properties.get(name), own, outline) for name, own in one["found"].items())
        for one in values
    )


def with_pins(record: Record, pins: Pins, decoder: Decoder, has_evidence: bool) -> Record:
    properties = record.cls.properties
    fitting = {name: one for name, one in pins.items() if fits(properties.get(name), one, decoder.outline)}
    given = {name: decoder.values(one[1]) for name, one in fitting.items()}
    return _overlaid(record, given, has_evidence)


def _overlaid(record: Record, given: Mapping[str, Sequence[Value | Record]], has_evidence: bool) -> Record:
    """A value that was also extracted keeps its evidence."""
    changed = {name for name, values in given.items() if list(values) != list(record.found.get(name, ()))}
    result = replace(record, found={}, evidence={})
    result.warnings = [one for one in record.warnings if one.property.partition(".")[0] not in changed]
    for name in record.cls.properties:
        if name in changed:
            pairs = [_with_evidence(value, record, name, has_evidence) for value in given[name]]
            values, entries = [value for value, _ in pairs], [entry for _, entry in pairs]
        else:
            values, entries = list(record.found.get(name, ())), record.evidence.get(name, [])
        if values:
            result.found[name] = values
            result.evidence |= {name: entries} if has_evidence else {}
    return result


def _with_evidence(
    value: Value | Record, record: Record, name: str, has_evidence: bool
) -> tuple[Value | Record, Evidence]:
    extracted, entries = record.found.get(name, ()), record.evidence.get(name, ())
    if not isinstance(value, Record):
        own = (entry for one, entry in zip(extracted, entries, strict=False) if one == value)
        return value, next(own, Evidence(spell(value), 0, 0, Place(), CORRECTION, 1.0))
    is_single = not record.cls.properties[name].count.many
    for index, one in enumerate(extracted):
        if isinstance(one, Record) and one.cls is value.cls and (is_single or one.id == value.id):
            base, entry = one, entries[index : index + 1]
            break
    else:
        base, entry = replace(value, found={}, warnings=[]), []
    inner = _overlaid(base, {prop: value.found.get(prop, ()) for prop in value.cls.properties}, has_evidence)
    return inner, entry[0] if entry else Evidence("", 0, 0, Place(), CORRECTION, 1.0)
