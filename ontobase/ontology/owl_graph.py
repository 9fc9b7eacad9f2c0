"""Read an OWL or RDFS file into its classes, properties and individuals. There is no reasoner."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from ontobase.ontology.owl_imports import Closure, read_with_imports
from ontobase.ontology.owl_model import Allowed, Entity, OwlClass, OwlGraph, OwlProperty, Restriction
from ontobase.ontology.triples import BUILT_IN, DCTERMS, OWL, RDF, RDFS, SKOS, TYPE, XSD, Node, Text, is_iri, local_name

T = TypeVar("T")


def _schema_org(*names: str) -> tuple[str, ...]:
    return tuple(f"{scheme}://schema.org/{name}" for scheme in ("http", "https") for name in names)


_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_DCAM = "http://purl.org/dc/dcam/"
_LABELS = (SKOS + "prefLabel", RDFS + "label", SKOS + "altLabel", SKOS + "hiddenLabel", _OBO + "hasExactSynonym")
_COMMENTS = (RDFS + "comment", SKOS + "definition", DCTERMS + "description")
_DOMAINS = (RDFS + "domain", _DCAM + "domainIncludes", *_schema_org("domainIncludes"))
_RANGES = (RDFS + "range", _DCAM + "rangeIncludes", *_schema_org("rangeIncludes"))
_SUPERSEDED = _schema_org("supersededBy")
_DATATYPE_KINDS = {RDFS + "Datatype", *_schema_org("DataType")}
_LITERALS = {RDFS + "Literal", OWL + "real", OWL + "rational"}
_LITERALS |= {RDF + name for name in ("PlainLiteral", "langString", "XMLLiteral", "HTML")}
_LITERALS |= set(_schema_org("Text", "URL", "Number", "Integer", "Float", "Boolean", "Date", "DateTime", "Time"))
_CLASS_KINDS = {OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"}
_OBJECT_KINDS = {OWL + f"{kind}Property" for kind in ("Object", "InverseFunctional", "Symmetric", "Transitive")}
_PROPERTY_KINDS = _OBJECT_KINDS | {RDF + "Property", OWL + "DatatypeProperty", OWL + "FunctionalProperty"}
_UNIONS = (OWL + "unionOf", OWL + "disjointUnionOf")


def read_owl(path: Path) -> OwlGraph:
    """Read RDF/XML, Turtle, N-Triples, JSON-LD or OWL/XML, and the imports that lie beside it.

    Raises `OntologyError` for a file that cannot be read.
    """
    return owl_graph(read_with_imports(path))


def owl_graph(closure: Closure) -> OwlGraph:
    return _Reader(closure).graph()


def _unique(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def _english_first(texts: list[Text]) -> tuple[str, ...]:
    ordered = sorted(texts, key=lambda text: text.language.partition("-")[0].lower() not in ("", "en"))
    return _unique(" ".join(text.value.split()) for text in ordered if text.value.strip())


class _Reader:
    def __init__(self, closure: Closure) -> None:
        self.closure = closure
        self.triples = closure.triples
        self.kinds = {node: set(self.triples.iris(node, TYPE)) for node in self.triples.subjects if is_iri(node)}
        self.links: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        """Relations that are stated of one entity, or of none, and hold of another."""
        for subject in self.triples.subjects:
            self._link(subject)

    def graph(self) -> OwlGraph:
        named = [iri for iri in self.kinds if not iri.startswith(BUILT_IN)]
        properties = {iri: self._property(iri) for iri in named if self._is_property(iri)}
        classes = {iri: self._class(iri) for iri in named if self._is_class(iri)}
        restrictions = [restriction for cls in classes.values() for restriction in cls.restrictions]
        for restriction in restrictions:
            if restriction.property not in properties:
                properties[restriction.property] = self._property(restriction.property, restriction.allowed)
        # RDFS needs no declarations: what stands as a parent, a domain or a range is a class.
        used = [iri for cls in classes.values() for iri in cls.parents]
        used += [iri for prop in properties.values() for iri in (*prop.domains, *prop.ranges)]
        classes |= {iri: self._class(iri) for iri in used if iri not in classes and not self._is_datatype(iri)}
        others = [iri for iri in named if iri not in classes and iri not in properties]
        individuals = {iri: self._individual(iri) for iri in others if self._is_individual(iri)}
        header = next((Entity(**self._common(iri)) for iri in others if OWL + "Ontology" in self.kinds[iri]), None)
        return OwlGraph(classes, properties, individuals, header, self.triples.prefixes)

    def _link(self, subject: str) -> None:
        triples = self.triples
        if not is_iri(subject):
            return
        for relation in ("inverseOf", "equivalentClass", "equivalentProperty"):
            for other in triples.iris(subject, OWL + relation):
                self.links[relation, subject].append(other)
                self.links[relation, other].append(subject)
        for definition in self._definitions(subject):
            for member in filter(is_iri, triples.members(definition, *_UNIONS)):
                self.links["parent", str(member)].append(subject)

    def _linked(self, relation: str, iri: str) -> tuple[str, ...]:
        return _unique(other for other in self.links.get((relation, iri), ()) if other != iri)

    def _definitions(self, iri: Node) -> list[Node]:
        """OWL 1 defines a class on its own node, and OWL 2 on an equivalent blank one."""
        return [iri, *(node for node in self.triples.values(iri, OWL + "equivalentClass") if not is_iri(node))]

    def _is_datatype(self, iri: str) -> bool:
        return iri.startswith(XSD) or iri in _LITERALS or not _DATATYPE_KINDS.isdisjoint(self.kinds.get(iri, ()))

    def _is_class(self, iri: str) -> bool:
        is_used = self.kinds[iri] & _CLASS_KINDS or self.triples.values(iri, RDFS + "subClassOf")
        return bool(is_used) and not self._is_datatype(iri)

    def _is_property(self, iri: str) -> bool:
        if OWL + "AnnotationProperty" in self.kinds[iri]:
            return OWL + "DatatypeProperty" in self.kinds[iri] or OWL + "ObjectProperty" in self.kinds[iri]
        return bool(self.kinds[iri] & _PROPERTY_KINDS or self.triples.values(iri, *_DOMAINS, *_RANGES))

    def _is_individual(self, iri: str) -> bool:
        is_typed = any(kind == OWL + "NamedIndividual" or not kind.startswith(BUILT_IN) for kind in self.kinds[iri])
        return (is_typed or OWL + "Thing" in self.kinds[iri]) and OWL + "Ontology" not in self.kinds[iri]

    def _common(self, iri: str) -> dict[str, Any]:
        is_marked = any(text.value in ("true", "1") for text in self.triples.texts(iri, OWL + "deprecated"))
        return {
            "iri": iri,
            "labels": _english_first(self.triples.texts(iri, *_LABELS)),
            "comments": _english_first(self.triples.texts(iri, *_COMMENTS)),
            "is_deprecated": is_marked or bool(self.triples.values(iri, *_SUPERSEDED)),
            "is_imported": iri in self.kinds and iri not in self.closure.own,
        }

    def _individual(self, iri: str) -> Entity:
        return Entity(**self._common(iri), parents=self._named(self.triples.values(iri, TYPE)))

    def _named(self, nodes: Iterable[Node]) -> tuple[str, ...]:
        return _unique(str(node) for node in nodes if is_iri(node) and not str(node).startswith(BUILT_IN))

    def _class(self, iri: str) -> OwlClass:
        stated = [*self.triples.values(iri, RDFS + "subClassOf"), *self._definitions(iri)[1:]]
        conditions = self._opened([*stated, *self.triples.members(iri, OWL + "intersectionOf")], OWL + "intersectionOf")
        restrictions = [self._restriction(node) for node in conditions if self.triples.iris(node, OWL + "onProperty")]
        listed = [member for node in (iri, *stated) if node == iri or not is_iri(node) for member in self._one_of(node)]
        return OwlClass(
            **self._common(iri),
            parents=tuple(other for other in self._named([*conditions, *self._linked("parent", iri)]) if other != iri),
            equivalents=self._linked("equivalentClass", iri),
            restrictions=_unique(restrictions),
            enumeration=self._named(listed),
            key=self._named(next(map(self.triples.items, self.triples.values(iri, OWL + "hasKey")), [])),
        )

    def _one_of(self, node: Node) -> list[Node]:
        return self.triples.members(node, OWL + "oneOf")

    def _opened(self, nodes: list[Node], *operators: str) -> list[Node]:
        """The nodes and, at any depth, the operands of the blank ones among them."""
        found = dict.fromkeys(nodes)
        for node in (queue := list(found)):
            new = [] if is_iri(node) else [part for part in self.triples.members(node, *operators) if part not in found]
            found.update(dict.fromkeys(new))
            queue += new
        return list(found)

    def _restriction(self, node: Node) -> Restriction:
        values = self.triples.values
        some = values(node, OWL + "someValuesFrom", OWL + "hasValue")
        qualifiers = values(node, OWL + "someValuesFrom", OWL + "onClass", OWL + "onDataRange")
        allowed = self._allowed([*qualifiers, *values(node, OWL + "allValuesFrom")], values(node, OWL + "hasValue"))
        exact = self._numbers(node, "cardinality", "qualifiedCardinality")
        return Restriction(
            self.triples.iris(node, OWL + "onProperty")[0],
            max([int(bool(some)), *exact, *self._numbers(node, "minCardinality", "minQualifiedCardinality")]),
            min([*exact, *self._numbers(node, "maxCardinality", "maxQualifiedCardinality")], default=None),
            allowed,
            bool(some or qualifiers) and allowed != Allowed(),
        )

    def _numbers(self, node: Node, *names: str) -> list[int]:
        texts = [text.value.strip() for text in self.triples.texts(node, *(OWL + name for name in names))]
        return [int(text) for text in texts if text.isdecimal() and len(text) < 10]

    def _allowed(self, nodes: list[Node], listed: Iterable[Node] = ()) -> Allowed:
        triples = self.triples
        defined = [part for node in nodes if self._is_datatype(str(node)) for part in self._definitions(node)]
        parts = self._opened([*nodes, *defined], OWL + "unionOf", OWL + "intersectionOf")
        bases = [base for part in parts for base in triples.iris(part, OWL + "onDatatype")]
        types = [str(part) for part in (*parts, *bases) if is_iri(part)]
        members = [
            *listed,
            *(member for part in parts if part in defined or not is_iri(part) for member in self._one_of(part)),
        ]
        facets = [facet for part in parts for facet in triples.members(part, OWL + "withRestrictions")]
        return Allowed(
            _unique(iri for iri in types if self._is_datatype(iri) or not iri.startswith(BUILT_IN)),
            self._named(members),
            _unique(member.value for member in members if isinstance(member, Text)),
            tuple(
                (local_name(name), text.value)
                for facet in facets
                for name in triples.subjects.get(str(facet), {})
                for text in triples.texts(facet, name)
            ),
        )

    def _property(self, iri: str, used_with: Allowed | None = None) -> OwlProperty:
        kinds = self.kinds.get(iri, set())
        allowed = self._allowed(self.triples.values(iri, *_RANGES))
        shown = used_with or allowed
        holds_things = bool(shown.types or shown.individuals) and not any(map(self._is_datatype, shown.types))
        is_object = kinds & _OBJECT_KINDS or holds_things
        return OwlProperty(
            **self._common(iri),
            kind="object" if is_object and OWL + "DatatypeProperty" not in kinds else "datatype",
            parents=self._named(self.triples.values(iri, RDFS + "subPropertyOf")),
            equivalents=self._linked("equivalentProperty", iri),
            domains=self._named(self._allowed(self.triples.values(iri, *_DOMAINS)).types),
            allowed=allowed,
            inverses=self._linked("inverseOf", iri),
            is_functional=OWL + "FunctionalProperty" in kinds,
            is_inverse_functional=OWL + "InverseFunctionalProperty" in kinds,
        )
