"""The OWL classes that are a choice among known things, and those things as a lexicon's entries."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from ontobase.ontology.iris import Abbreviator
from ontobase.ontology.owl_frames import is_entry
from ontobase.ontology.owl_model import Entity, OwlClass
from ontobase.ontology.owl_shapes import LABEL, Shapes, is_name
from ontobase.ontology.triples import local_name


class KnownThings:
    def __init__(self, shapes: Shapes, iris: Abbreviator) -> None:
        self._shapes = shapes
        self._iris = iris
        self._members = self._members_of_classes()
        self.lists_values = cache(self._lists_values)

    def _members_of_classes(self) -> defaultdict[str, list[Entity]]:
        """The individuals and the subclasses under each class."""
        members = defaultdict(list)
        for entity in (*self._shapes.graph.individuals.values(), *self._shapes.graph.classes.values()):
            above = [iri for parent in entity.parents for iri in (parent, *self._shapes.ancestors.get(parent, ()))]
            for iri in dict.fromkeys(above) if not entity.is_deprecated else ():
                members[iri].append(entity)
        return members

    def _lists_values(self, iri: str) -> bool:
        """Whether a class stands for a choice among known things, of which a record says no more than which."""
        cls, shape = self._shapes.graph.classes.get(iri), self._shapes.shapes.get(iri)
        if cls is None or cls.enumeration:
            return cls is not None
        fields = shape.own.values() if shape else ()
        has_values = any(one.prop.kind == "datatype" and not is_name(one.prop, cls) for one in fields)
        if has_values or self._shapes.named_frames(cls)[:1] == ["person"]:
            return False
        has_individuals = any(not isinstance(member, OwlClass) for member in self._members[iri])
        below = filter(None, (self._shapes.shapes.get(member.iri) for member in (cls, *self._members[iri])))
        is_bare = all(one.prop.kind == "object" or one.prop is LABEL for sub in below for one in sub.own.values())
        return has_individuals or (is_bare and len(self._members[iri]) > 1)

    def listed(self, iri: str) -> list[Entity]:
        cls = self._shapes.graph.classes.get(iri)
        if cls and cls.enumeration:
            return [self.entity(member) for member in cls.enumeration]
        individuals = [member for member in self._members[iri] if not isinstance(member, OwlClass)]
        return individuals or [member for member in self._members[iri] if member.iri != iri]

    def entity(self, iri: str) -> Entity:
        return self._shapes.graph.individuals.get(iri) or self._shapes.graph.classes.get(iri) or Entity(iri=iri)

    def entries(self, members: list[Entity]) -> list[Any]:
        entries: dict[str, dict[str, Any]] = {}
        for member in members:
            if spellings := list(filter(is_entry, _spellings(member))):
                synonyms = {"synonyms": spellings[1:]} if spellings[1:] else {}
                entries[member.iri] = {"name": spellings[0], **synonyms, **self._iris.key(member.iri)}
        return list(entries.values())


def _spellings(member: Entity) -> list[str]:
    """Its labels or, without any, its name in words: `MountainBike` is written Mountain Bike."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_+", " ", local_name(member.iri)).strip()
    return list(member.labels or dict.fromkeys([spaced, member.name.replace("_", " ").strip()]))
