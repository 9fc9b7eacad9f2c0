"""Records as RDF statements. Each subject's come together, which is what makes Turtle readable.

They are made as lines of N-Quads, a property at a time over many records: making a `Triple` for each would cost more
than all the rest of a row's way from a table.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, repeat
from operator import attrgetter
from urllib.parse import quote

from pyoxigraph import NamedNode, Quad, RdfFormat, parse

from ontobase.ontology.model import Ontology, Property
from ontobase.output.annotations import annotation_lines
from ontobase.output.cells import type_of
from ontobase.output.columns import value_text
from ontobase.output.literals import term_text, term_texts
from ontobase.output.pieces import Piece, each_text, whole_text
from ontobase.output.vocabulary import OB, PROV, RDF, RDFS, Namespace, equivalences, term
from ontobase.records.batch import Batch, Held
from ontobase.records.model import Record
from ontobase.values.model import Amount, Term, Value

_BATCH = 125


def statements(records: Iterable[Record], ontology: Ontology, evidence: bool) -> Iterator[Quad]:
    """Those of the records in the default graph and, if asked for, those of their evidence in named graphs."""
    return parsed(statement_lines(records, ontology, evidence, has_graphs=True))


def parsed(texts: Iterable[str | bytes]) -> Iterator[Quad]:
    """Their IRIs were checked when they were spelt."""
    return chain.from_iterable(parse(text, RdfFormat.N_QUADS, lenient=True) for text in texts)


def statement_lines(records: Iterable[Record], ontology: Ontology, evidence: bool, has_graphs: bool) -> Iterator[str]:
    """A text for each batch of one source's records. Without graphs it is N-Triples."""
    yield "".join(f"{triple} .\n" for triple in equivalences(ontology))
    describer = _Describer(Namespace(ontology.namespace), evidence, has_graphs)
    for own in [records] if isinstance(records, Batch) else _in_batches(records):
        yield whole_text(describer.describe(own), len(own))


def _in_batches(records: Iterable[Record]) -> Iterator[Sequence[Record]]:
    for _, own in groupby(records, attrgetter("source_iri")):
        while batch := list(islice(own, _BATCH)):
            yield batch


class _Describer:
    def __init__(self, namespace: Namespace, evidence: bool, has_graphs: bool) -> None:
        self._namespace, self._evidence, self._has_graphs = namespace, evidence, has_graphs
        self._labelled: set[tuple[str, str]] = set()

    def describe(self, records: Sequence[Record]) -> list[Piece]:
        if isinstance(records, Batch):
            return list(self._describe_alike(records))
        classes = list(map(attrgetter("cls"), records))
        batches = [Batch.of([one for one in records if one.cls is cls]) for cls in dict.fromkeys(classes)]
        if len(batches) == 1:
            return self.describe(batches[0])
        texts = {batch.cls: each_text(self.describe(batch), len(batch)) for batch in batches}
        return [list(map(next, map(texts.__getitem__, classes)))]

    def _describe_alike(self, batch: Batch) -> Iterator[Piece]:
        for cls in batch.cls.lineage():
            yield from ("<", batch.ids, f"> {RDF['type']} {term(cls.iri)} .\n")
        for name, held, _ in batch.flat():
            yield from self._own_lines(batch, name, held)
        if any(map(attrgetter("review"), batch.likes)):
            mark = f" {OB['review']} {term_text(True)} .\n"
            yield [f"<{record.id}>{mark}" if record.review else "" for record in batch]
        yield from ("<", batch.ids, f"> {PROV['wasDerivedFrom']} {NamedNode(batch.likes[0].source_iri)} .\n")
        if any(map(attrgetter("merged_from"), batch.likes)):
            yield ["".join(_provenance_lines(record)) for record in batch]
        for name, held in batch.found.items():
            yield from self._further_lines(batch, batch.cls.properties[name], held)
        if any(map(attrgetter("conflicts"), batch.likes)):
            yield ["".join(self._conflict_lines(record)) for record in batch]
        if self._evidence:
            yield ["".join(self._evidence_lines(record)) for record in batch]

    def _own_lines(self, batch: Batch, name: str, held: Held) -> Iterator[Piece]:
        prop = batch.cls.properties.get(name)
        texts: Sequence[str]
        if isinstance(held.values, Batch):
            before, texts, after = "<", held.values.ids, ">"
        elif prop and (prop.nested or isinstance(held.values[0], Amount)):
            nodes = (_object(one, prop, *pair) for one in batch for pair in enumerate(one.found.get(name, ())))
            before, texts, after = "", list(nodes), ""
        else:
            before, texts, after = term_texts(held.values)
        before, after = f"> {term(prop.iri) if prop else self._namespace[name]} {before}", f"{after} .\n"
        if held.is_one_each:
            yield from ("<", batch.ids, before, texts, after)
        else:
            owners = chain.from_iterable(map(repeat, batch.ids, held.counts))
            yield _joined([f"<{one}{before}{text}{after}" for one, text in zip(owners, texts, strict=True)], held)

    def _further_lines(self, batch: Batch, prop: Property, held: Held) -> Iterator[Piece]:
        """What there is to say of the values themselves."""
        if isinstance(held.values, Batch):
            pieces = self.describe(held.values)
            yield from pieces if held.is_one_each else [_joined(each_text(pieces, len(held.values)), held)]
        elif prop.nested:
            yield _joined(self._nested_texts(held.values), held)
        elif isinstance(held.values[0], Amount) and not prop.unit_beside:
            yield ["".join(self._amount_lines(record, prop)) for record in batch]
        elif type_of(held.values) in (Term, None):
            yield _joined([self._label(value) if isinstance(value, Term) else "" for value in held.values], held)

    def _nested_texts(self, records: Sequence[Record]) -> Iterator[str]:
        """In a merged view they may be of several sources, and one without values is a link to an entity."""
        for source, own in groupby(records, lambda one: one.found and one.source_iri):
            alike = list(own)
            yield from each_text(self.describe(alike) if source else [""], len(alike))

    def _amount_lines(self, record: Record, prop: Property) -> Iterator[str]:
        for index, amount in enumerate(record.found.get(prop.name, ())):
            assert isinstance(amount, Amount)
            node = _object(record, prop, index, amount)
            yield f"{node} {RDF['value']} {term_text(amount.value)} .\n"
            if amount.unit:
                yield f"{node} {self._namespace[prop.name + '_unit']} {term_text(amount.unit)} .\n"

    def _label(self, entry: Term) -> str:
        if (entry.iri, entry) in self._labelled:
            return ""
        self._labelled.add((entry.iri, entry))
        return f"{term(entry.iri)} {RDFS['label']} {term_text(str(entry))} .\n"

    def _conflict_lines(self, record: Record) -> Iterator[str]:
        """A node for each of the rival values. They are not stated of the record, or sums would count them all."""
        for name, conflicts in (record.conflicts or {}).items():
            prop = record.cls.properties[name]
            for number, conflict in enumerate(conflicts, 1):
                node, value = f"<{record.id}/{quote(name)}/conflict/{number}>", conflict.value
                yield f"{node} {OB['conflictOf']} <{record.id}> .\n{node} {OB['property']} {term(prop.iri)} .\n"
                if isinstance(value, Amount):
                    yield f"{node} {OB['unit']} {term_text(value.unit)} .\n" if value.unit else ""
                    value = value.value
                plain = value_text(value) if isinstance(value, Record) else value
                yield f"{node} {RDF['value']} {term_text(plain)} .\n"
                for source in dict.fromkeys(one.source_iri for one in conflict.given_by):
                    yield f"{node} {PROV['wasQuotedFrom']} <{source}> .\n"
                yield self._label(value) if isinstance(value, Term) else ""

    def _evidence_lines(self, record: Record) -> Iterator[str]:
        for name, entries in record.evidence.items():
            prop = record.cls.properties[name]
            for index, (value, entry) in enumerate(zip(record.found[name], entries, strict=True)):
                claim = f"<{record.id}>", f"<{prop.iri}>", _object(record, prop, index, value)
                graph = f"{_value_iri(record, prop, index)}/evidence"
                ending = f" <{graph}> .\n" if self._has_graphs else " .\n"
                source = f"<{(entry.source or record).source_iri}>"
                yield ending.join(annotation_lines(graph, claim, entry, source)) + ending


def _provenance_lines(record: Record) -> Iterator[str]:
    for source in dict.fromkeys(one.source_iri for one in record.merged_from if one.source_iri != record.source_iri):
        yield f"<{record.id}> {PROV['wasDerivedFrom']} <{source}> .\n"
    yield from (f"<{record.id}> {OB['mergedFrom']} <{one.record}> .\n" for one in record.merged_from)


def _joined(texts: Iterable[str], held: Held) -> list[str]:
    """From a text for each value to one for each record."""
    return list(map("".join, held.parted(texts)))


def _object(record: Record, prop: Property, index: int, value: Value | Record) -> str:
    if isinstance(value, Record):
        return f"<{value.id}>"
    if isinstance(value, Amount):
        return term_text(value.value) if prop.unit_beside else f"<{_value_iri(record, prop, index)}>"
    return term_text(value)


def _value_iri(record: Record, prop: Property, index: int) -> str:
    return f"{record.id}/{quote(prop.name)}/{index + 1}"
