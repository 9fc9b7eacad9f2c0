"""Records laid flat: the columns that an ontology gives, and what a record has in each."""

from collections.abc import Iterator
from typing import Any

from ontobase.ontology.model import Class, Ontology, Property
from ontobase.output.cells import cell_text
from ontobase.output.jsonl import identity
from ontobase.records.model import Evidence, Record, RecordWarning
from ontobase.values.model import Value

# Extraction nests a class at most once inside itself.
_MOST_VISITS = 2


def column_names(ontology: Ontology, cls: Class) -> list[str]:
    """Every column that a record of this class or of a subclass can fill."""
    properties = dict.fromkeys(_class_columns(ontology, cls, (cls.name,)))
    review = ["_review"] if ontology.validation else []
    return ["_id", "_type", "_source", "_confidence", *review, *properties, "_warnings"]


def _class_columns(ontology: Ontology, cls: Class, path: tuple[str, ...]) -> Iterator[str]:
    # Two subclasses may give one name different shapes, so each one's own property counts.
    for prop in dict.fromkeys(prop for member in ontology.family(cls) for prop in member.properties.values()):
        yield from _property_columns(ontology, prop, path)


def _property_columns(ontology: Ontology, prop: Property, path: tuple[str, ...]) -> list[str]:
    if prop.nested is None:
        return [prop.name, f"{prop.name}_unit"] if prop.unit_beside else [prop.name]
    if path.count(prop.nested) >= _MOST_VISITS:
        return []
    nested = ontology.classes[prop.nested]
    kind = ["_type"] if len(ontology.family(nested)) > 1 else []
    return [f"{prop.name}.{name}" for name in (*kind, *_class_columns(ontology, nested, (*path, nested.name)))]


def leaves(
    ontology: Ontology, cls: Class, path: tuple[Property, ...] = ()
) -> Iterator[tuple[str, tuple[Property, ...]]]:
    """The dotted name of each property that holds values, with the properties on the way to it."""
    for prop in ontology.family_properties(cls).values():
        if prop.nested is None:
            yield ".".join(one.name for one in (*path, prop)), (*path, prop)
        elif sum(one.nested == prop.nested for one in path) < _MOST_VISITS:
            yield from leaves(ontology, ontology.classes[prop.nested], (*path, prop))


def column_values(record: Record) -> dict[str, Any]:
    """A record's values by column. Under a list of nested records, each has a place, which is None if it has none."""
    warnings = [_describe(prefix, warning) for prefix, part in parts(record) for warning in part.warnings]
    warnings += [text for prefix, part in parts(record) if part.conflicts for text in conflict_texts(part, prefix)]
    return identity(record) | _dotted(record) | {"_review": record.review, "_warnings": warnings}


def parts(record: Record, prefix: str = "") -> Iterator[tuple[str, Record]]:
    """A record and all those inside it, each with the prefix of its columns."""
    yield prefix, record
    for name, values in record.found.items():
        if record.cls.properties[name].nested:
            for value in values:
                if isinstance(value, Record):
                    yield from parts(value, f"{prefix}{name}.")


def read_values(record: Record) -> Iterator[tuple[str, Property, Value, Evidence]]:
    """Each value of a record that has evidence, at any depth, with its dotted name."""
    for prefix, part in parts(record):
        for name, values in part.found.items():
            for value, entry in zip(values, part.evidence[name], strict=True):
                if not isinstance(value, Record):
                    yield prefix + name, part.cls.properties[name], value, entry


def _dotted(record: Record) -> dict[str, Any]:
    values = {"_type": record.type, **record.flat()}
    for name in record.found:
        if record.cls.properties[name].nested:
            values |= {f"{name}.{inner}": value for inner, value in _aligned(values.pop(name)).items()}
    return values


def _aligned(nested: Record | list[Record]) -> dict[str, Any]:
    if not isinstance(nested, list):
        return _dotted(nested)
    rows = [_dotted(record) for record in nested]
    return {name: [row.get(name) for row in rows] for name in set().union(*rows)}


def conflict_texts(record: Record, prefix: str = "") -> Iterator[str]:
    """The values of a merged record that are not shown, in words."""
    for name, conflicts in (record.conflicts or {}).items():
        for other in conflicts[len(record.found.get(name, ())) :]:
            sources = ", ".join(dict.fromkeys(one.source for one in other.given_by))
            yield f"{prefix}{name}: another value in {sources} ({value_text(other.value)})"


def value_text(value: Value | Record) -> str:
    if isinstance(value, Record):
        return ", ".join(value_text(one) for own in value.found.values() for one in own)
    return cell_text(value)


def _describe(prefix: str, warning: RecordWarning) -> str:
    return f"{prefix}{warning.property}: {warning.cause}" + (f" ({warning.text})" if warning.text else "")
