"""SHACL shapes for the RDF that an ontology's records are written in.

What extraction never writes is a violation. A missing required value is a warning, since a record is kept without
it. Lexicons and patterns are not checked, since a labelled value is taken even if they do not know it.
"""

import math
from decimal import Decimal

from ontobase.ontology.model import Frame, Ontology, Property
from ontobase.ontology.rdf_values import Predicate, datatypes, has_entry_iris, has_value_nodes, predicates, unit_iri
from ontobase.ontology.triples import RDF, TYPE, XSD, Node, Text, Triples

SH = "http://www.w3.org/ns/shacl#"

_NUMERIC = ("integer", "number", "money", "quantity", "year")

Constraints = dict[str, Node]


def shacl_triples(ontology: Ontology) -> Triples:
    shapes = _Shapes(ontology)
    names = {cls.iri: cls.name for cls in reversed(list(ontology.classes.values()))}
    for iri, declared in predicates(ontology).items():
        shapes.add(f"urn:ontobase:{ontology.name}:shapes#{names[iri]}", iri, declared)
    return shapes.triples


def _integer(number: int) -> Text:
    return Text(str(number), XSD + "integer")


def _limits(frame: Frame) -> Constraints:
    if not frame.range or frame.type not in _NUMERIC or frame.lexicon or frame.recognizer:
        return {}
    ends = {"minInclusive": frame.range.low, "maxInclusive": frame.range.high}
    return {
        SH + name: _integer(int(end)) if end.is_integer() else Text(f"{Decimal(repr(end)):f}", XSD + "decimal")
        for name, end in ends.items()
        if math.isfinite(end)
    }


class _Shapes:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.triples = Triples()
        own = {"shape": f"urn:ontobase:{ontology.name}:shapes#", "": ontology.namespace}
        self.triples.prefixes = {**ontology.prefixes, "rdf": RDF, "xsd": XSD, "sh": SH, **own}

    def add(self, shape: str, class_iri: str, declared: list[Predicate]) -> None:
        self.triples.add(shape, TYPE, SH + "NodeShape")
        self.triples.add(shape, SH + "targetClass", class_iri)
        constraints = [one for predicate in declared for one in self._property_shapes(predicate)]
        beside = [prop for predicate in declared for prop in predicate.properties if prop.unit_beside]
        constraints += {prop.name: self._unit(prop) for prop in beside}.values()
        self.triples.add(shape, SH + "property", *map(self.triples.blank, constraints))

    def _property_shapes(self, predicate: Predicate) -> list[Constraints]:
        name, count = predicate.properties[0].name, predicate.count
        path: Constraints = {SH + "path": predicate.iri}
        most: Constraints = {} if count.most is None else {SH + "maxCount": _integer(count.most)}
        choices = [choice for prop in predicate.properties for choice in self._choices(prop)]
        allowed = path | {SH + "name": Text(name)} | most | self._any_of(choices)
        required: Constraints = {
            SH + "minCount": _integer(count.least),
            SH + "severity": SH + "Warning",
            SH + "message": Text(f"{name} is required, and too few values were found"),
        }
        return [allowed, path | required] if count.least else [allowed]

    def _choices(self, prop: Property) -> list[Constraints]:
        if prop.nested:
            return [{SH + "class": self.ontology.classes[prop.nested].iri}]
        literals = [{SH + "datatype": XSD + name} | _limits(prop.frame) for name in datatypes(prop.frame)]
        literals = literals or [{SH + "nodeKind": SH + "Literal"}]
        entries: list[Constraints] = [{SH + "nodeKind": SH + "IRI"}] if has_entry_iris(prop.frame) else []
        if not has_value_nodes(prop):
            return [*entries, *literals]
        value: Constraints = {SH + "path": RDF + "value", SH + "minCount": _integer(1), SH + "maxCount": _integer(1)}
        node = self.triples.blank()
        parts = (value | self._any_of(literals), self._unit(prop))
        self.triples.add(node, SH + "property", *map(self.triples.blank, parts))
        return [{SH + "node": node}, *entries, *(literals if prop.frame.lexicon or prop.frame.recognizer else ())]

    def _unit(self, prop: Property) -> Constraints:
        path = unit_iri(self.ontology, prop)
        return {SH + "path": path, SH + "maxCount": _integer(1), SH + "datatype": XSD + "string"}

    def _any_of(self, choices: list[Constraints]) -> Constraints:
        distinct = list({tuple(choice.items()): choice for choice in choices}.values())
        if len(distinct) == 1:
            return distinct[0]
        return {SH + "or": self.triples.new_list(map(self.triples.blank, distinct))}
