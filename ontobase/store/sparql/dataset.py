"""The data of a query: its statements, its prefixes, and what an ontology's names stand for in it."""

import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, QuerySolutions, Store

from ontobase.ontology.model import Ontology, namespace_of
from ontobase.output.vocabulary import COMMON_PREFIXES, OWL, RDF, RDFS, equivalences, own_prefixes
from ontobase.store.keys import ENTITY, RECORD

_ONTOLOGY_NAMESPACE = re.compile(namespace_of("[^#]+"))
_EQUIVALENCES = (OWL["equivalentProperty"], OWL["equivalentClass"])


class Dataset:
    """A store, with the prefixes that each of its files declares."""

    def __init__(self, store: Store, file_prefixes: Sequence[dict[str, str]], ontology: Ontology | None) -> None:
        self.store = store
        self._ontology = ontology
        self._file_prefixes = file_prefixes

    @property
    def graphs(self) -> dict[str, Any]:
        """The options that tell Oxigraph which graphs the query runs on."""
        return {}

    @cached_property
    def prefixes(self) -> dict[str, str]:
        """Those that a query need not declare. The ontology's win over a file's, and earlier files over later ones."""
        prefixes = COMMON_PREFIXES | ({"": self.namespaces[0]} if self.namespaces else {})
        for declared in reversed(self._file_prefixes):
            prefixes |= declared
        return prefixes | (own_prefixes(self._ontology) if self._ontology else {})

    @cached_property
    def namespaces(self) -> list[str]:
        """The namespace of the ontology that was given, or else of each that the data was extracted with."""
        if self._ontology:
            return [self._ontology.namespace]
        iris = [*(declared.get("", "") for declared in self._file_prefixes), *self.equivalents, *sorted(self.terms)]
        return list(dict.fromkeys(match[0] for iri in iris if (match := _ONTOLOGY_NAMESPACE.match(iri))))

    @cached_property
    def equivalents(self) -> dict[str, list[str]]:
        """For each IRI in an ontology's own namespace, the foreign IRIs that its values are written under."""
        stated = (quad.triple for relation in _EQUIVALENCES for quad in self._quads(predicate=relation))
        found: dict[str, list[str]] = {}
        for own, _, other in [*(equivalences(self._ontology) if self._ontology else ()), *sorted(stated, key=str)]:
            if isinstance(other, NamedNode) and isinstance(own, NamedNode) and _ONTOLOGY_NAMESPACE.match(own.value):
                found.setdefault(own.value, []).append(other.value)
        return found

    @cached_property
    def terms(self) -> dict[str, int]:
        """The properties and classes that the default graph uses, and how often."""
        solutions = self.store.query("SELECT ?t (COUNT(*) AS ?n) { { ?s ?t ?o } UNION { ?s a ?t } } GROUP BY ?t")
        assert isinstance(solutions, QuerySolutions)
        return {term.value: int(count.value) for term, count in solutions if isinstance(term, NamedNode)}

    def planned(self, sparql: str) -> str:
        """A query that means the same, in the form that is fastest here."""
        return sparql

    def mentions(self, node: NamedNode, graph: DefaultGraph | None = None) -> bool:
        """Whether the data uses an IRI, in this graph or in any, and does more than tie it to a name."""
        patterns = ((None, node, None), (node, None, None), (None, None, node))
        quads = chain.from_iterable(self.store.quads_for_pattern(s, p, o, graph) for s, p, o in patterns)
        return any(quad.predicate == node or quad.predicate not in _EQUIVALENCES for quad in quads)

    def entry_name(self, node: NamedNode) -> str | None:
        """The label of a lexicon entry. Records can have labels too, but unlike entries they have a class."""
        if node.value.startswith((RECORD, ENTITY)):
            return None
        labels = [quad.object.value for quad in self._quads(node, RDFS["label"]) if isinstance(quad.object, Literal)]
        return min(labels) if labels and not any(self._quads(node, RDF["type"])) else None

    def gather(self, iris: Collection[str], under: str) -> str:
        """An IRI that has all that is stated under several properties or classes; the given one, if it can be."""
        self.store.extend(list(copies(self.stating(iris), iris, NamedNode(under), DefaultGraph())))
        return under

    def stating(self, iris: Iterable[str]) -> Iterator[Quad]:
        """The statements that have one of these as their property or their class."""
        for node in map(NamedNode, iris):
            yield from self.store.quads_for_pattern(None, node, None, DefaultGraph())
            yield from self.store.quads_for_pattern(None, RDF["type"], node, DefaultGraph())

    def _quads(self, subject: NamedNode | None = None, predicate: NamedNode | None = None) -> Iterable[Quad]:
        return self.store.quads_for_pattern(subject, predicate, None)


def copies(
    quads: Iterable[Quad], iris: Container[str], under: NamedNode, graph: NamedNode | DefaultGraph
) -> Iterator[Quad]:
    """Of those whose property or class is one of the `iris`, with another in its place."""
    for subject, predicate, value, _ in quads:
        if predicate.value in iris:
            yield Quad(subject, under, value, graph)
        elif predicate == RDF["type"] and isinstance(value, NamedNode) and value.value in iris:
            yield Quad(subject, predicate, under, graph)
