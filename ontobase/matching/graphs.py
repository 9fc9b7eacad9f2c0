"""An ontology's classes and properties as a schema, for matching it with another ontology."""

from collections.abc import Iterable

from ontobase.matching.schema import Element, Role, Schema
from ontobase.ontology.model import Ontology
from ontobase.ontology.owl_model import Entity, OwlGraph, OwlProperty
from ontobase.ontology.triples import local_name

_VALUE_TYPES = {
    "date": "date", "dateTime": "date", "gYear": "year", "time": "time", "boolean": "boolean", "anyURI": "url",
    "int": "integer", "integer": "integer", "nonNegativeInteger": "integer", "positiveInteger": "integer",
    "decimal": "number", "float": "number", "double": "number",
}  # fmt: skip


class _Graph:
    def __init__(self) -> None:
        self.elements: dict[str, Element] = {}

    def link(self, iri: str, relation: str, others: Iterable[str]) -> None:
        one = self.elements.get(iri)
        for other in filter(None, map(self.elements.get, others)) if one else ():
            assert one
            one.neighbours.setdefault(relation, []).append(other)
            if relation == "parent":
                other.neighbours.setdefault("child", []).append(one)

    def schema(self) -> Schema:
        for one in self.elements.values():
            around = ("parent",) if one.role is Role.CLASS else ("domain", "range")
            one.implied = tuple(other.names[0] for link in around for other in one.neighbours.get(link, ())[:3])
        return Schema(list(self.elements.values()), is_graph=True)


def of_owl(owl: OwlGraph) -> Schema:
    graph = _Graph()
    entities: list[Entity] = [*owl.classes.values(), *owl.properties.values()]
    graph.elements = {one.iri: _element(one) for one in entities if not one.is_deprecated}
    for entity in entities:
        graph.link(entity.iri, "parent", entity.parents)
    for iri, prop in owl.properties.items():
        inverses = [owl.properties[one] for one in prop.inverses if one in owl.properties]
        graph.link(iri, "domain", prop.domains or [cls for one in inverses for cls in one.ranges])
        graph.link(iri, "range", prop.ranges or [cls for one in inverses for cls in one.domains])
    return graph.schema()


def _element(entity: Entity) -> Element:
    names = tuple(dict.fromkeys((*entity.labels[:1], entity.name, *entity.labels[1:6])))
    if not isinstance(entity, OwlProperty):
        return Element(entity.iri, names, role=Role.CLASS)
    if entity.kind == "object":
        return Element(entity.iri, names, role=Role.RELATION)
    return Element(
        entity.iri, names, value_type=next((_VALUE_TYPES.get(local_name(one)) for one in entity.ranges), None)
    )


def of_ontology(ontology: Ontology) -> Schema:
    graph = _Graph()
    classes = ontology.classes.values()
    for cls in classes:
        graph.elements[cls.iri] = Element(cls.iri, (cls.name, *cls.keywords), role=Role.CLASS)
        for prop in cls.properties.values():
            role, names = Role.RELATION if prop.nested else Role.VALUE, (prop.name, *prop.frame.keywords)
            graph.elements.setdefault(prop.iri, Element(prop.iri, names, role=role, value_type=prop.frame.type))
    for cls in classes:
        graph.link(cls.iri, "parent", [cls.superclass.iri] if cls.superclass else [])
        for prop in cls.properties.values():
            graph.link(prop.iri, "domain", [cls.iri])
            graph.link(prop.iri, "range", [ontology.classes[prop.nested].iri] if prop.nested else [])
    return graph.schema()
