"""Bringing an index up to date: the entities that some changes touch are described anew, and all else stays.

The index itself tells what a source or a record gave to it, so nothing need be kept of the rows that are gone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, Store

from ontobase.ontology.model import Ontology
from ontobase.output.statements import statement_lines
from ontobase.output.vocabulary import OB, PROV, RDF, RDFS
from ontobase.store.entities import Entities
from ontobase.store.keys import ENTITY, RECORD
from ontobase.store.sparql.indexing import Summary, ambiguous, gathered, heading

_ALWAYS_AMENDED = 200
_MOST_SHARE = 0.2
"""Of the things in an index. To amend one costs several times what it costs in a new index."""
_MOST_LAYERED = 0.03
_ORIGINS = (PROV["wasDerivedFrom"], OB["mergedFrom"])


class OutgrownError(Exception):
    """The index is better made anew. It may be half amended."""


class Amendment:
    def __init__(self, store: Store, summary: Summary, entities: Entities, ontologies: Mapping[str, Ontology]) -> None:
        self._store, self._summary, self._entities, self._ontologies = store, summary, entities, ontologies
        self._most = _ALWAYS_AMENDED + _MOST_SHARE * summary.things

    def apply(self, changed: Sequence[str], earlier_names: Mapping[str, str]) -> Summary:
        """`changed` has IRIs of sources, records and entities. `earlier_names` is `Entities.names` as it was."""
        if heading(self._ontologies) != self._summary.heading or len(changed) > self._most:
            raise OutgrownError
        subjects = self._with_their_nodes(chain(self._touched(changed), self._renamed(earlier_names)))
        shared = ambiguous(self._store, self._summary)
        old, new = {quad for one in subjects for quad in self._about(NamedNode(one))}, self._described(subjects)
        new.update([copy for iris in shared for copy in gathered(new, iris)])
        removed, added = self._remove(old - new), [quad for quad in new - old if quad not in self._store]
        self._store.extend(added)
        terms = Counter(self._summary.terms) + Counter(_terms(added)) - Counter(_terms(removed))
        summary = replace(self._summary, terms=dict(terms), amended=self._summary.amended + len(added) + len(removed))
        if ambiguous(self._store, summary) != shared:
            raise OutgrownError
        return self._compacted(summary)

    def _compacted(self, summary: Summary) -> Summary:
        """Amendments pile up in layers that every look-up must search. To flatten them takes a pass over it all."""
        self._store.flush()
        if summary.amended < _ALWAYS_AMENDED + _MOST_LAYERED * sum(summary.terms.values()):
            return summary
        self._store.optimize()
        return replace(summary, amended=0)

    def _touched(self, changed: Iterable[str]) -> Iterator[str]:
        """What each went into before, and what it goes into now."""
        for iri in changed:
            yield from (subject for origin in _ORIGINS for subject in self._having(origin, iri))
            yield from (iri, *self._entities.names_in(iri))

    def _renamed(self, earlier: Mapping[str, str]) -> Iterator[str]:
        """The entities that were joined or parted, and the things that link to them."""
        for own in {own for own, _ in earlier.items() ^ self._entities.names.items()}:
            before, now = earlier.get(own, own), self._entities.names.get(own, own)
            if before != now:
                yield from (before, now, *self._having(None, before))

    def _with_their_nodes(self, subjects: Iterable[str]) -> set[str]:
        """An entity is described at once with its amounts, its conflicts and the records without a key inside it."""
        found: set[str] = set()
        for subject in subjects:
            waiting = [subject]
            while waiting:
                if (one := waiting.pop()) not in found:
                    found.add(one)
                    waiting += self._neighbours(one)
            if len(found) > self._most:
                raise OutgrownError
        return found

    def _neighbours(self, subject: str) -> Iterator[str]:
        node, is_entity = NamedNode(subject), subject.startswith(ENTITY) and "/" not in subject
        if not subject.startswith((RECORD, ENTITY)):
            return
        for _, predicate, value, _ in self._store.quads_for_pattern(node, None, None, DefaultGraph()):
            is_inside = isinstance(value, NamedNode) and value.value.startswith((RECORD, f"{subject}/"))
            if is_inside and predicate not in _ORIGINS:
                yield value.value
        inward = self._store.quads_for_pattern(None, OB["conflictOf"] if is_entity else None, node, DefaultGraph())
        yield from (holder.value for holder, predicate, _, _ in inward if predicate not in _ORIGINS)

    def _described(self, subjects: Iterable[str]) -> set[Quad]:
        """By way of a store, which spells each number as the index does."""
        store = Store()
        for name, ontology in self._ontologies.items():
            records = filter(None, (self._entities.linked_one(subject, name) for subject in subjects))
            lines = statement_lines(records, ontology, evidence=False, has_graphs=False)
            store.load("".join(lines), RdfFormat.N_TRIPLES, lenient=True)
        return set(store)

    def _remove(self, quads: set[Quad]) -> set[Quad]:
        """With the labels of the lexicon entries that only these used. Returns all that it removed."""
        for quad in quads:
            self._store.remove(quad)
        values = {quad.object for quad in quads if isinstance(quad.object, NamedNode)}
        labels = {label for one in values if not one.value.startswith((RECORD, ENTITY)) for label in self._unused(one)}
        for quad in labels:
            self._store.remove(quad)
        return quads | labels

    def _unused(self, entry: NamedNode) -> list[Quad]:
        labels = list(self._store.quads_for_pattern(entry, RDFS["label"], None))
        if len(labels) > 1:  # Nothing here tells which of its names are still in use.
            raise OutgrownError
        return [] if labels and any(self._having(None, entry.value)) else labels

    def _about(self, subject: NamedNode) -> Iterator[Quad]:
        return self._store.quads_for_pattern(subject, None, None)

    def _having(self, predicate: NamedNode | None, iri: str) -> Iterator[str]:
        quads = self._store.quads_for_pattern(None, predicate, NamedNode(iri), DefaultGraph())
        return (subject.value for subject, *_ in quads)


def _terms(quads: Iterable[Quad]) -> Iterator[str]:
    """As `Dataset.terms` counts them."""
    for _, predicate, value, graph in quads:
        if isinstance(graph, DefaultGraph):
            yield predicate.value
            yield from [value.value] if predicate == RDF["type"] else ()
