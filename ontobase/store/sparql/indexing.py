"""What the SPARQL index holds: the merged view's statements, copies under ambiguous names, and counts of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice

from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, Store

from ontobase.ontology.model import Ontology
from ontobase.output.statements import statement_lines
from ontobase.output.vocabulary import OB, PROV, equivalences, own_prefixes
from ontobase.store.entities import Entities
from ontobase.store.sparql.dataset import Dataset, copies

_CHUNK = 40_000_000
_SAMPLE = 20_000
_COMMON_FROM = 20


@dataclass(frozen=True)
class Summary:
    """What a query needs to know of an index, and would take long to find out."""

    prefixes: list[dict[str, str]]
    heading: str
    """All that it has from the ontologies themselves."""
    terms: dict[str, int]
    common: dict[str, int]
    """About how often the commonest pairs of a property and a value occur. Only the speed of a query rests on it."""
    amended: int = 0
    """How many statements were added or removed since it was last compacted."""

    @property
    def things(self) -> int:
        return self.terms.get(PROV["wasDerivedFrom"].value, 0)


def load_statements(store: Store, entities: Entities, ontologies: Mapping[str, Ontology]) -> list[dict[str, str]]:
    """Add the merged view to a store, and return each ontology's prefixes."""
    for name, ontology in ontologies.items():
        for chunk in _chunks(statement_lines(entities.linked(name), ontology, evidence=False, has_graphs=False)):
            store.bulk_load(chunk, RdfFormat.N_TRIPLES, lenient=True)
    return [own_prefixes(one) for one in ontologies.values()]


def fill(store: Store, entities: Entities, ontologies: Mapping[str, Ontology]) -> Summary:
    prefixes = load_statements(store, entities, ontologies)
    dataset = Dataset(store, prefixes, None)
    summary = Summary(prefixes, heading(ontologies), dataset.terms, _common(store, sum(dataset.terms.values())))
    for iris in ambiguous(store, summary):
        store.bulk_extend(gathered(dataset.stating(iris), iris))
    return summary


def heading(ontologies: Mapping[str, Ontology]) -> str:
    return repr([(own_prefixes(one), list(map(str, equivalences(one)))) for one in ontologies.values()])


def ambiguous(store: Store, summary: Summary) -> set[frozenset[str]]:
    """The IRIs of each name that has several, in one ontology or over all of them."""
    dataset, meanings = Dataset(store, summary.prefixes, None), dict[tuple[str, str], set[str]]()
    dataset.terms = summary.terms
    for own in {*dataset.equivalents, *dataset.terms}:
        for namespace in (one for one in dataset.namespaces if own.startswith(one)):
            used = dataset.terms.keys() & {own, *dataset.equivalents.get(own, ())}
            for scope in (namespace, ""):
                meanings.setdefault((scope, own.removeprefix(namespace)), set()).update(used)
    return {frozenset(iris) for iris in meanings.values() if len(iris) > 1}


def gathering(iris: Iterable[str]) -> NamedNode:
    """The IRI that stands for any of these, and the graph in which it does."""
    return OB["any-" + blake2b(" ".join(sorted(iris)).encode(), digest_size=8).hexdigest()]


def gathered(quads: Iterable[Quad], iris: frozenset[str]) -> Iterator[Quad]:
    return copies(quads, iris, gathering(iris), gathering(iris))


def _common(store: Store, total: int) -> dict[str, int]:
    """On the disk, statements stand in the order of their subjects' hashes, so the first ones are a fair sample."""
    sample = islice(store.quads_for_pattern(None, None, None, DefaultGraph()), _SAMPLE)
    counts = Counter(f"{quad.predicate} {quad.object}" for quad in sample)
    size = counts.total()
    return {pair: count * total // size for pair, count in counts.items() if count >= _COMMON_FROM}


def _chunks(texts: Iterable[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for text in texts:
        chunk += text.encode()
        if len(chunk) > _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
