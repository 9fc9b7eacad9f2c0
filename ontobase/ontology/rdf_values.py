"""What records look like in RDF, for OWL and SHACL to describe."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ontobase.ontology.model import Class, Count, Frame, Ontology, Property

_DATATYPES = {
    "integer": ("integer",),
    "year": ("integer",),
    "date": ("date", "gYearMonth", "gYear", "gMonthDay", "dateTime"),
    "time": ("time",),
    "duration": ("duration",),
    "boolean": ("boolean",),
    "url": ("anyURI",),
    **dict.fromkeys(("number", "money", "quantity"), ("decimal", "integer")),
}


def datatypes(frame: Frame) -> tuple[str, ...]:
    """The XML Schema types of a frame's values. None are known for one in Python."""
    if frame.recognizer:
        return ()
    own = _DATATYPES.get(frame.type, ("string",))
    # A lexicon's entry gives its name, whatever the type.
    return tuple(dict.fromkeys((*own, "string"))) if frame.lexicon else own


def has_entry_iris(frame: Frame) -> bool:
    return any(entry.iri for entry in frame.lexicon) or (frame.base is not None and has_entry_iris(frame.base))


def has_value_nodes(prop: Property) -> bool:
    """Whether each of its amounts is a node with a value and a unit."""
    return prop.has_unit and not prop.unit_beside


def unit_iri(ontology: Ontology, prop: Property) -> str:
    return f"{ontology.namespace}{prop.name}_unit"


@dataclass(frozen=True)
class Predicate:
    """What holds of one predicate for everything of one RDF type."""

    iri: str
    properties: tuple[Property, ...]
    count: Count


def predicates(ontology: Ontology) -> dict[str, list[Predicate]]:
    """By the IRI of each class, the predicates that it declares.

    Classes may share an IRI, and so may properties. A record also has the types of its superclasses, whose
    properties it may redefine. What is said of a type must be true of all these.
    """
    typed: defaultdict[str, list[Class]] = defaultdict(list)
    declared: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for cls in ontology.classes.values():
        declared[cls.iri] |= dict.fromkeys(prop.iri for prop in cls.own_properties)
        for ancestor in cls.lineage():
            typed[ancestor.iri].append(cls)
    return {type_iri: [_predicate(iri, typed[type_iri]) for iri in iris] for type_iri, iris in declared.items()}


def _predicate(iri: str, classes: list[Class]) -> Predicate:
    groups = [[prop for prop in cls.properties.values() if prop.iri == iri] for cls in classes]
    # Two properties may have the same value, which is one triple.
    least = min(max((prop.count.least for prop in group), default=0) for group in groups)
    properties = tuple(dict.fromkeys(prop for group in groups for prop in group))
    is_unlimited = any(prop.count.most is None for prop in properties)
    return Predicate(iri, properties, Count(least, None if is_unlimited else max(map(_most, groups))))


def _most(properties: Iterable[Property]) -> int:
    return sum(prop.count.most or 0 for prop in properties)
