"""OWL/XML as the triples that the W3C's "Mapping to RDF Graphs" gives for it.

Axioms that say nothing of a record's shape, such as property chains and rules, are passed over.
"""

from itertools import pairwise
from urllib.parse import urljoin

from lxml.etree import QName, _Element

from ontobase.ontology.triples import OWL, RDF, RDFS, TYPE, XSD, Node, Text, Triples

_XML = "{http://www.w3.org/XML/1998/namespace}"
_DECLARED = {
    "Class": OWL + "Class",
    "Datatype": RDFS + "Datatype",
    "ObjectProperty": OWL + "ObjectProperty",
    "DataProperty": OWL + "DatatypeProperty",
    "AnnotationProperty": OWL + "AnnotationProperty",
    "NamedIndividual": OWL + "NamedIndividual",
}
# The tables below have the elements' names without "Object" and "Data".
_TRAITS = {"FunctionalProperty", "InverseFunctionalProperty", "SymmetricProperty", "TransitiveProperty"}
_RELATIONS = {
    "SubClassOf": RDFS + "subClassOf",
    "SubPropertyOf": RDFS + "subPropertyOf",
    "PropertyDomain": RDFS + "domain",
    "PropertyRange": RDFS + "range",
    "InverseProperties": OWL + "inverseOf",
    "EquivalentClasses": OWL + "equivalentClass",
    "EquivalentProperties": OWL + "equivalentProperty",
    "DatatypeDefinition": OWL + "equivalentClass",
}
_LISTS = {"UnionOf": OWL + "unionOf", "IntersectionOf": OWL + "intersectionOf", "OneOf": OWL + "oneOf"}
_LIST_AXIOMS = {"HasKey": OWL + "hasKey", "DisjointUnion": OWL + "disjointUnionOf"}
_RESTRICTIONS = {"SomeValuesFrom": "someValuesFrom", "AllValuesFrom": "allValuesFrom", "HasValue": "hasValue"}
_COUNTS = {
    "MinCardinality": ("minCardinality", "minQualifiedCardinality"),
    "MaxCardinality": ("maxCardinality", "maxQualifiedCardinality"),
    "ExactCardinality": ("cardinality", "qualifiedCardinality"),
}


def add_owl_xml(root: _Element, base: str, into: Triples) -> None:
    prefixes = {prefix.get("name", ""): prefix.get("IRI", "") for prefix in root.iterchildren(f"{{{OWL}}}Prefix")}
    into.prefixes = prefixes | into.prefixes
    ontology = root.get("ontologyIRI") or base
    into.add(ontology, TYPE, OWL + "Ontology")
    reader = _Reader(into, root.get(_XML + "base") or ontology, prefixes)
    for element in root:
        reader.axiom(element, ontology)


def _kind(element: _Element) -> str:
    name = QName(element).localname
    return name if name.startswith("Datatype") else name.replace("Object", "").replace("Data", "")


def _operands(element: _Element) -> list[_Element]:
    return [child for child in element if _kind(child) != "Annotation"]


class _Reader:
    def __init__(self, triples: Triples, base: str, prefixes: dict[str, str]) -> None:
        self.triples = triples
        self.base = base
        self.prefixes = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD} | prefixes
        self.anonymous: dict[str, str] = {}

    def axiom(self, element: _Element, ontology: str) -> None:
        add = self.triples.add
        match _kind(element), [self._node(child) for child in _operands(element)]:
            case "Import", _:
                add(ontology, OWL + "imports", (element.text or "").strip())
            case "Annotation", [str(predicate), value]:
                add(ontology, predicate, value)
            case "Declaration", [str(entity)]:
                add(entity, TYPE, _DECLARED.get(QName(_operands(element)[0]).localname, RDFS + "Resource"))
            case "AnnotationAssertion" | "PropertyAssertion", [str(predicate), str(subject), value]:
                add(subject, predicate, value)
            case "ClassAssertion", [cls, str(individual)]:
                add(individual, TYPE, cls)
            case "DisjointClasses", classes:
                self.triples.blank({TYPE: OWL + "AllDisjointClasses", OWL + "members": self.triples.new_list(classes)})
            case kind, [str(prop)] if kind in _TRAITS:
                add(prop, TYPE, OWL + kind)
            case kind, [str(cls), *members] if kind in _LIST_AXIOMS:
                add(cls, _LIST_AXIOMS[kind], self.triples.new_list(members))
            case kind, nodes if kind in _RELATIONS:
                for subject_node, value in pairwise(nodes):
                    add(str(subject_node), _RELATIONS[kind], value)

    def _node(self, element: _Element) -> Node:
        kind, text = _kind(element), element.text or ""
        if kind == "Literal":
            return Text(text, element.get("datatypeIRI", XSD + "string"), element.get(_XML + "lang", ""))
        if kind == "IRI" or "IRI" in element.attrib:
            return self._resolved(element.get("IRI", text.strip()))
        if kind == "AbbreviatedIRI" or "abbreviatedIRI" in element.attrib:
            prefix, _, name = element.get("abbreviatedIRI", text.strip()).partition(":")
            return self.prefixes.get(prefix, prefix + ":") + name
        if kind == "AnonymousIndividual":
            return self.anonymous.setdefault(element.get("nodeID", ""), self.triples.blank())
        return self.triples.blank(self._expression(element, kind, [self._node(child) for child in _operands(element)]))

    def _resolved(self, iri: str) -> str:
        if ":" in iri.partition("#")[0]:
            return iri
        # urljoin drops an empty fragment, and does not resolve against a URN.
        return self.base.partition("#")[0] + iri if iri.startswith("#") else urljoin(self.base, iri)

    def _expression(self, element: _Element, kind: str, parts: list[Node]) -> dict[str, Node]:
        if kind in _LISTS:
            return {_LISTS[kind]: self.triples.new_list(parts)}
        if not parts:
            return {}
        if kind == "DatatypeRestriction":
            return {OWL + "onDatatype": parts[0], OWL + "withRestrictions": self.triples.new_list(parts[1:])}
        if kind == "FacetRestriction":
            return {element.get("facet", ""): parts[0]}
        if kind in _RESTRICTIONS:
            return {OWL + "onProperty": parts[0], OWL + _RESTRICTIONS[kind]: parts[-1]}
        if kind in _COUNTS:
            qualifier = {OWL + "onClass": parts[1]} if parts[1:] else {}
            number = Text(element.get("cardinality", ""))
            return {OWL + "onProperty": parts[0], OWL + _COUNTS[kind][bool(qualifier)]: number, **qualifier}
        return {OWL + "inverseOf": parts[0]} if kind == "InverseOf" else {}
