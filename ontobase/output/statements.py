"""Records as RDF statements. Each subject's come together, which is what makes Turtle readable.

They are made as lines of N-Quads, since making a `Triple` costs more than all the rest of a row's way from a table.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from urllib.parse import quote

from pyoxigraph import NamedNode, Quad, RdfFormat, Triple, parse

from ontobase.ontology.model import Class, Ontology, Property
from ontobase.output.annotations import annotation_triples
from ontobase.output.literals import term_text
from ontobase.output.vocabulary import PROV, RDF, RDFS, Namespace, equivalences, term
from ontobase.records.model import Record
from ontobase.values.model import Amount, Term, Value

_DESCRIBED = frozenset({Record, Term, Amount})
"""The values of which more may be said."""


def statements(records: Iterable[Record], ontology: Ontology, evidence: bool) -> Iterator[Quad]:
    """Those of the records in the default graph and, if asked for, those of their evidence in named graphs."""
    for text in statement_lines(records, ontology, evidence, has_graphs=True):
        yield from parse(text, RdfFormat.N_QUADS)


def statement_lines(records: Iterable[Record], ontology: Ontology, evidence: bool, has_graphs: bool) -> Iterator[str]:
    """A text for each record. Without graphs it is N-Triples."""
    yield "".join(f"{triple} .\n" for triple in equivalences(ontology))
    yield from map(_Describer(Namespace(ontology.namespace), evidence, has_graphs).describe, records)


class _Describer:
    def __init__(self, namespace: Namespace, evidence: bool, has_graphs: bool) -> None:
        self._namespace, self._evidence, self._has_graphs = namespace, evidence, has_graphs
        self._labelled: set[tuple[str, str]] = set()

    def describe(self, record: Record) -> str:
        types, predicates = _terms_of(record.cls)
        own, further = ["", *types], ""
        for name, values in record.found.items():
            if len(values) == 1 and type(value := values[0]) not in _DESCRIBED:
                own.append(f"{predicates[name]} {term_text(value)} .\n")  # type: ignore[arg-type]
                continue
            prop = record.cls.properties[name]
            own += [f"{predicates[name]} {_object(record, prop, at, one)} .\n" for at, one in enumerate(values)]
            if isinstance(values[0], Amount) and prop.unit_beside:
                own += self._unit(prop, values[0])
            else:
                further += "".join(self._describe_values(record, prop, values))
        own.append(_derivation(record.source_iri))
        text = f"<{record.id}> ".join(own) + further
        return text + "".join(self._evidence_lines(record)) if self._evidence else text

    def _describe_values(self, record: Record, prop: Property, values: Sequence[Value | Record]) -> Iterator[str]:
        for index, value in enumerate(values):
            if isinstance(value, Record):
                yield self.describe(value)
            elif isinstance(value, Term):
                yield from self._label(value)
            elif isinstance(value, Amount):
                said = [f"{RDF['value']} {term_text(value.value)} .\n", *self._unit(prop, value)]
                yield from (f"{_object(record, prop, index, value)} {rest}" for rest in said)

    def _unit(self, prop: Property, amount: Amount) -> list[str]:
        return [f"{self._namespace[prop.name + '_unit']} {term_text(amount.unit)} .\n"] if amount.unit else []

    def _label(self, entry: Term) -> Iterator[str]:
        if (entry.iri, entry) not in self._labelled:
            self._labelled.add((entry.iri, entry))
            yield f"{term(entry.iri)} {RDFS['label']} {term_text(str(entry))} .\n"

    def _evidence_lines(self, record: Record) -> Iterator[str]:
        source = NamedNode(record.source_iri)
        for name, entries in record.evidence.items():
            prop = record.cls.properties[name]
            for index, (value, entry) in enumerate(zip(record.found[name], entries, strict=True)):
                claim = _triple(f"<{record.id}> {term(prop.iri)} {_object(record, prop, index, value)} .")
                graph = NamedNode(f"{_value_iri(record, prop, index)}/evidence")
                ending = f" {graph} .\n" if self._has_graphs else " .\n"
                yield from (f"{triple}{ending}" for triple in annotation_triples(graph, claim, entry, source))


def _triple(line: str) -> Triple:
    triple: Triple = next(parse(line, RdfFormat.N_TRIPLES)).triple
    return triple


@lru_cache(maxsize=1024)
def _terms_of(cls: Class) -> tuple[list[str], dict[str, str]]:
    """What is said of every record of a class, and the predicate of each property."""
    types = [f"{RDF['type']} {term(one.iri)} .\n" for one in cls.lineage()]
    return types, {name: str(term(prop.iri)) for name, prop in cls.properties.items()}


@lru_cache(maxsize=16)
def _derivation(source_iri: str) -> str:
    return f"{PROV['wasDerivedFrom']} {NamedNode(source_iri)} .\n"


def _object(record: Record, prop: Property, index: int, value: Value | Record) -> str:
    if isinstance(value, Record):
        return f"<{value.id}>"
    if isinstance(value, Amount):
        return term_text(value.value) if prop.unit_beside else f"<{_value_iri(record, prop, index)}>"
    return term_text(value)


def _value_iri(record: Record, prop: Property, index: int) -> str:
    return f"{record.id}/{quote(prop.name)}/{index + 1}"
