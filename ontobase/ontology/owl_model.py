"""What an OWL or RDFS file declares. Entities refer to each other by IRI, in the order of the file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ontobase.ontology.triples import local_name


@dataclass(frozen=True, slots=True)
class Allowed:
    """The values that a range or a restriction allows, with unions and intersections opened."""

    types: tuple[str, ...] = ()
    """Classes or datatypes."""
    individuals: tuple[str, ...] = ()
    literals: tuple[str, ...] = ()
    facets: tuple[tuple[str, str], ...] = ()
    """Such as ("minInclusive", "1") and ("pattern", "[A-Z]+")."""


@dataclass(frozen=True, slots=True)
class Restriction:
    """What a class says of one property. `most` is None where there is no limit."""

    property: str
    least: int = 0
    most: int | None = None
    allowed: Allowed = Allowed()
    is_qualified: bool = False
    """Whether it speaks only of the values in `allowed`, so that there may be others."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Entity:
    """Anything with an IRI. An individual's `parents` are its classes."""

    iri: str
    labels: tuple[str, ...] = ()
    """English and untagged ones first; among those, preferred labels before alternative ones."""
    comments: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    equivalents: tuple[str, ...] = ()
    is_deprecated: bool = False
    is_imported: bool = False

    @property
    def name(self) -> str:
        return local_name(self.iri)


@dataclass(frozen=True, slots=True, kw_only=True)
class OwlClass(Entity):
    """A named class. The members of a union that defines it have it among their `parents`; owl:Thing is left out."""

    restrictions: tuple[Restriction, ...] = ()
    enumeration: tuple[str, ...] = ()
    """The individuals of its owl:oneOf."""
    key: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class OwlProperty(Entity):
    """A property. One of RDFS is an object property if its ranges are all classes."""

    kind: Literal["object", "datatype"]
    domains: tuple[str, ...] = ()
    allowed: Allowed = Allowed()
    inverses: tuple[str, ...] = ()
    is_functional: bool = False
    is_inverse_functional: bool = False

    @property
    def ranges(self) -> tuple[str, ...]:
        return self.allowed.types


@dataclass(frozen=True)
class OwlGraph:
    """An ontology's entities by their IRIs. `header` is the ontology itself, where the file declares it."""

    classes: Mapping[str, OwlClass]
    properties: Mapping[str, OwlProperty]
    individuals: Mapping[str, Entity]
    header: Entity | None = None
    prefixes: Mapping[str, str] = field(default_factory=dict)

    def ancestors(self, iri: str) -> list[str]:
        """All that a class or property descends from, the nearest first. A cycle is followed once."""
        found = {iri: None}
        for current in (queue := [iri]):
            entity = self.classes.get(current) or self.properties.get(current)
            new = [parent for parent in (entity.parents if entity else ()) if parent not in found]
            found.update(dict.fromkeys(new))
            queue += new
        return queue[1:]
