"""An ontology as OWL 2 DL: axioms that are true of its records, and annotations that carry all the rest."""

import re
from collections import Counter, defaultdict
from typing import Any

from ontobase.ontology import owl_annotations as ob
from ontobase.ontology.model import MAIN, Class, Ontology, Property
from ontobase.ontology.owl_spec import Spec, count_text
from ontobase.ontology.rdf_values import (
    Predicate,
    datatypes,
    has_entry_iris,
    has_value_nodes,
    predicates,
    unit_iri,
)
from ontobase.ontology.triples import BUILT_IN, OWL, RDF, RDFS, SKOS, TYPE, XSD, Node, Text, Triples
from ontobase.ontology.yaml_text import yaml_text

PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "skos": SKOS, "ob": ob.OB}

_OBJECT, _DATA, _ANNOTATION = (OWL + f"{kind}Property" for kind in ("Object", "Datatype", "Annotation"))
_KEYWORD = SKOS + "altLabel"
# OWL 2 has no datatype for a date, a time or a duration. Each of these has all the values of those after it.
_OWL_DATATYPES = {("string",), ("integer",), ("decimal", "integer"), ("boolean",), ("anyURI",)}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def owl_triples(ontology: Ontology) -> Triples:
    return _Export(ontology).triples


def plain_text(text: str) -> Text:
    return Text(_NOT_IN_XML.sub(" ", text).strip())


def _yaml(data: Spec) -> Text:
    return Text(yaml_text(data).rstrip("\n"))


def _kind(prop: Property) -> str:
    if prop.iri.startswith((*BUILT_IN, ob.OB)) or prop.iri == _KEYWORD:
        return _ANNOTATION
    return _OBJECT if prop.nested or has_value_nodes(prop) or has_entry_iris(prop.frame) else _DATA


class _Export:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.triples = Triples()
        self.triples.prefixes = {**ontology.prefixes, **PREFIXES, "": ontology.namespace}
        self._header = ontology.namespace.removesuffix("#")
        self._predicates = predicates(ontology)
        self._specs = {
            name: cls for file in ontology.definition.values() for name, cls in file.get("classes", {}).items()
        }
        self._class_uses = Counter(cls.iri for cls in ontology.classes.values())
        self._uses: defaultdict[str, list[tuple[Class, Property]]] = defaultdict(list)
        for cls in ontology.classes.values():
            for prop in cls.own_properties:
                self._uses[prop.iri].append((cls, prop))
        # OWL 2 DL lets no property hold both things and literals, but for an annotation property.
        kinds = {iri: {_kind(prop) for _, prop in uses} for iri, uses in self._uses.items()}
        self._kinds = {iri: min(found) if len(found) == 1 else _ANNOTATION for iri, found in kinds.items()}

        self._add_header()
        for cls in ontology.classes.values():
            self._add_class(cls)
        for iri, declared in self._predicates.items():
            for predicate in declared:
                self._add_restrictions(iri, predicate)
        for iri, uses in self._uses.items():
            self._add_property(iri, uses)

    def _add_header(self) -> None:
        add = self.triples.add
        add(self._header, TYPE, OWL + "Ontology")
        self._describe(self._header, self.ontology.name, {"description": self.ontology.description}, ())
        for name, spec in self.ontology.definition.items():
            outline = spec | {"classes": list(spec.get("classes", ()))}
            add(
                self._header,
                *((ob.DEFINITION, _yaml(outline)) if name == MAIN else (ob.IMPORTED, _yaml({name: outline}))),
            )
        add(self._header, ob.FORMAT_VERSION, Text(ob.VERSION))
        for iri in (
            ob.FORMAT_VERSION,
            ob.DEFINITION,
            ob.IMPORTED,
            ob.CLASS_DEFINITION,
            ob.DATA_FRAME,
            ob.IS_DERIVED,
            _KEYWORD,
        ):
            add(iri, TYPE, _ANNOTATION)

    def _describe(self, iri: str, name: str, spec: Spec, keywords: tuple[str, ...]) -> None:
        self.triples.add(iri, RDFS + "label", Text(name))
        if spec.get("description"):
            self.triples.add(iri, RDFS + "comment", plain_text(spec["description"]))
        # Not those that a reference to a lexicon stands for, which would come back as keywords of their own.
        written = spec.get("keywords", [])
        written = [written] if isinstance(written, str) else written
        self.triples.add(iri, _KEYWORD, *(plain_text(word) for word in keywords if word in written))

    def _add_class(self, cls: Class) -> None:
        spec = self._specs.get(cls.name, {})
        annotation = spec | {"properties": list(spec.get("properties", ()))}
        if not cls.iri.startswith(BUILT_IN):
            self.triples.add(cls.iri, TYPE, OWL + "Class")
            self._describe(cls.iri, cls.name, spec, cls.keywords)
            # Of classes that share an IRI, the parent and key of one need not be true of the other.
            if self._class_uses[cls.iri] == 1:
                stated = [*self._add_parent(cls), *(self._add_key(cls) if spec.get("key") else ())]
                annotation = {key: value for key, value in annotation.items() if key not in stated}
        self.triples.add(cls.iri, ob.CLASS_DEFINITION, _yaml({cls.name: annotation}))
        for prop in cls.own_properties:
            self.triples.add(prop.iri, ob.DATA_FRAME, _yaml({f"{cls.name}.{prop.name}": self._data_frame(cls, prop)}))

    def _add_parent(self, cls: Class) -> list[str]:
        """Returns the keys that the axioms now say exactly."""
        if not cls.superclass or cls.superclass.iri.startswith(BUILT_IN):
            return []
        self.triples.add(cls.iri, RDFS + "subClassOf", cls.superclass.iri)
        return ["extends"] if self._class_uses[cls.superclass.iri] == 1 else []

    def _add_key(self, cls: Class) -> list[str]:
        parts = [cls.properties[name] for name in cls.key]
        if any(self._kinds[prop.iri] == _ANNOTATION for prop in parts):
            return []
        self.triples.add(cls.iri, OWL + "hasKey", self.triples.new_list(prop.iri for prop in parts))
        return ["key"] if all(self._uses[prop.iri] == [(cls, prop)] for prop in parts) else []

    def _written(self, cls: Class, prop: Property) -> Spec:
        spec: Any = self._specs.get(cls.name, {}).get("properties", {}).get(prop.name)
        return {"frame": spec} if isinstance(spec, str) else dict(spec or {})

    def _data_frame(self, cls: Class, prop: Property) -> Spec:
        spec = self._written(cls, prop) | {"count": count_text(prop.count.least, prop.count.most)}
        stated = next(one for one in self._predicates[cls.iri] if one.iri == prop.iri)
        if self._is_restricted(cls.iri, prop.iri) and stated.count == prop.count:
            del spec["count"]
        return spec

    def _is_restricted(self, class_iri: str, iri: str) -> bool:
        return self._kinds[iri] != _ANNOTATION and not class_iri.startswith(BUILT_IN)

    def _add_restrictions(self, class_iri: str, predicate: Predicate) -> None:
        if not self._is_restricted(class_iri, predicate.iri):
            return
        least, most = predicate.count.least, predicate.count.most
        counts = {"cardinality": least} if least == most else {"minCardinality": least, "maxCardinality": most}
        said: dict[str, Node] = {name: Text(str(n), XSD + "nonNegativeInteger") for name, n in counts.items() if n}
        if not self._is_own(predicate.iri):
            said["allValuesFrom"] = self._range(list(predicate.properties))
        for name, value in said.items():
            restriction = {TYPE: OWL + "Restriction", OWL + "onProperty": predicate.iri, OWL + name: value}
            self.triples.add(class_iri, RDFS + "subClassOf", self.triples.blank(restriction))

    def _is_own(self, iri: str) -> bool:
        """Another vocabulary's property gets no domain or range, which would hold for everyone who uses it."""
        return iri.startswith("urn:ontobase:")

    def _add_property(self, iri: str, uses: list[tuple[Class, Property]]) -> None:
        if iri.startswith(BUILT_IN):
            return
        self.triples.add(iri, TYPE, self._kinds[iri])
        for cls, prop in uses:
            self._describe(iri, prop.name, self._written(cls, prop), prop.frame.keywords)
            if prop.has_unit and unit_iri(self.ontology, prop) not in self._uses:
                self._add_derived(unit_iri(self.ontology, prop), _DATA)
                self.triples.add(unit_iri(self.ontology, prop), RDFS + "range", XSD + "string")
        if self._is_own(iri) and self._kinds[iri] != _ANNOTATION:
            self.triples.add(iri, RDFS + "domain", self._union([cls.iri for cls, _ in uses]))
            self.triples.add(iri, RDFS + "range", self._range([prop for _, prop in uses]))

    def _add_derived(self, iri: str, kind: str) -> None:
        self.triples.add(iri, TYPE, kind)
        self.triples.add(iri, ob.IS_DERIVED, Text("true", XSD + "boolean"))

    def _range(self, properties: list[Property]) -> str:
        if self._kinds[properties[0].iri] == _OBJECT:
            return self._union([self._class_of_values(prop) for prop in properties])
        types = {datatypes(prop.frame) for prop in properties}
        return XSD + min(types)[0] if len(types) == 1 and types <= _OWL_DATATYPES else RDFS + "Literal"

    def _class_of_values(self, prop: Property) -> str:
        if prop.nested:
            return self.ontology.classes[prop.nested].iri
        listed = [entry for entry in prop.frame.lexicon if entry.iri and not entry.iri.startswith(BUILT_IN)]
        if not listed:
            return OWL + "Thing"
        iri = f"{self.ontology.namespace}{prop.name}.Value"  # No declared name has a full stop.
        self._add_derived(iri, OWL + "Class")
        for entry in listed:
            self.triples.add(str(entry.iri), TYPE, OWL + "NamedIndividual", iri)
            if entry.iri not in self._uses and entry.iri not in self._class_uses:
                self.triples.add(str(entry.iri), RDFS + "label", plain_text(entry.name))
                self.triples.add(str(entry.iri), _KEYWORD, *map(plain_text, entry.synonyms))
        return iri

    def _union(self, iris: list[str]) -> str:
        members = list(dict.fromkeys(iris))
        if any(iri.startswith(BUILT_IN) for iri in members):
            return OWL + "Thing"
        if len(members) == 1:
            return members[0]
        return self.triples.blank({TYPE: OWL + "Class", OWL + "unionOf": self.triples.new_list(members)})
