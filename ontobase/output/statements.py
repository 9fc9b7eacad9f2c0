"""Records as RDF statements. Each subject's come together, which is what makes Turtle readable.

They are made as lines of N-Quads, a property at a time over many records: making a `Triple` for each would cost more
than all the rest of a row's way from a table.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, repeat
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from ontobase.ontology.model import Ontology, Property
from ontobase.output.annotations import annotation_lines
from ontobase.output.columns import value_text
from ontobase.output.literals import term_texts, value_to_term
from ontobase.output.vocabulary import OB, PROV, RDF, RDFS, Namespace, equivalences, term
from ontobase.records.model import Record
from ontobase.values.model import Amount, Term, Value

_BATCH = 125

Pieces = Iterable[str]
"""A piece of text for each record of a batch."""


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
    for _, own in groupby(records, attrgetter("source_iri")):
        while batch := list(islice(own, _BATCH)):
            yield "".join(describer.describe(batch))


class _Describer:
    def __init__(self, namespace: Namespace, evidence: bool, has_graphs: bool) -> None:
        self._namespace, self._evidence, self._has_graphs = namespace, evidence, has_graphs
        self._labelled: set[tuple[str, str]] = set()

    def describe(self, records: Sequence[Record]) -> list[str]:
        """A text for each record."""
        classes = list(map(attrgetter("cls"), records))
        texts = {
            cls: self._describe_alike([one for one in records if one.cls is cls]) for cls in dict.fromkeys(classes)
        }
        return list(map(next, map(texts.__getitem__, classes)))

    def _describe_alike(self, records: list[Record]) -> Iterator[str]:
        cls, subjects = records[0].cls, [f"<{record.id}>" for record in records]
        types = (repeat(f" {RDF['type']} {term(one.iri)} .\n") for one in cls.lineage())
        own: list[Pieces] = [piece for said in types for piece in (subjects, said)]
        further: list[Pieces] = []
        found = [record.found for record in records]
        for name, prop in cls.properties.items():
            lists = [one.get(name, ()) for one in found]
            if values := list(chain.from_iterable(lists)):
                own += self._own_lines(records, subjects, prop, lists, values)
                if not {Record, Term, Amount}.isdisjoint(map(type, values)):
                    further += self._further_lines(records, prop, lists, values)
        if any(map(attrgetter("review"), records)):
            mark = f" {OB['review']} {value_to_term(True)} .\n"
            own.append([f"<{record.id}>{mark}" if record.review else "" for record in records])
        own += subjects, repeat(f" {PROV['wasDerivedFrom']} {NamedNode(records[0].source_iri)} .\n")
        if any(map(attrgetter("merged_from"), records)):
            own.append(["".join(_provenance_lines(record)) for record in records])
        if any(map(attrgetter("conflicts"), records)):
            further.append(["".join(self._conflict_lines(record)) if record.conflicts else "" for record in records])
        further += [["".join(self._evidence_lines(record)) for record in records]] if self._evidence else []
        return map("".join, zip(*own, *further, strict=False))

    def _own_lines(
        self, records: list[Record], subjects: list[str], prop: Property, lists: list[Sequence[Any]], values: list[Any]
    ) -> Iterator[Pieces]:
        texts: Iterable[str]
        is_amount = isinstance(values[0], Amount)
        if prop.nested or (is_amount and not prop.unit_beside):
            nodes = (
                _object(one, prop, *pair) for one, own in zip(records, lists, strict=True) for pair in enumerate(own)
            )
            before, texts, after = "", map(str, nodes), ""
        else:
            before, texts, after = term_texts([one.value for one in values] if is_amount else values)
        before, after = f" {term(prop.iri)} {before}", f"{after} .\n"
        if len(values) == len(lists) and all(lists):
            yield from (subjects, repeat(before), texts, repeat(after))
        else:
            owners = chain.from_iterable(map(repeat, subjects, map(len, lists)))
            yield _joined([f"{one}{before}{text}{after}" for one, text in zip(owners, texts, strict=True)], lists)
        if is_amount and prop.unit_beside:
            units = {unit: self._unit(prop, unit) for unit in {one.unit for one in values} if unit}
            pairs = zip(subjects, lists, strict=True)
            yield [subject + units[own[0].unit] if own and own[0].unit else "" for subject, own in pairs]

    def _unit(self, prop: Property, unit: str) -> str:
        return f" {self._namespace[prop.name + '_unit']} {value_to_term(unit)} .\n"

    def _further_lines(
        self, records: list[Record], prop: Property, lists: list[Sequence[Any]], values: list[Any]
    ) -> Iterator[Pieces]:
        """What there is to say of the values themselves."""
        if prop.nested:
            yield _joined(list(self._nested_texts(values)), lists)
        elif not isinstance(values[0], Amount):
            yield _joined([self._label(value) if isinstance(value, Term) else "" for value in values], lists)
        elif not prop.unit_beside:
            yield ["".join(self._amount_lines(record, prop)) for record in records]

    def _nested_texts(self, records: list[Record]) -> Iterator[str]:
        """In a merged view they may be of several sources, and one without values is a link to an entity."""
        for source, own in groupby(records, lambda one: one.found and one.source_iri):
            alike = list(own)
            yield from self.describe(alike) if source else [""] * len(alike)

    def _amount_lines(self, record: Record, prop: Property) -> Iterator[str]:
        for index, amount in enumerate(record.found.get(prop.name, ())):
            assert isinstance(amount, Amount)
            node = _object(record, prop, index, amount)
            yield f"{node} {RDF['value']} {value_to_term(amount.value)} .\n"
            yield f"{node}{self._unit(prop, amount.unit)}" if amount.unit else ""

    def _label(self, entry: Term) -> str:
        if (entry.iri, entry) in self._labelled:
            return ""
        self._labelled.add((entry.iri, entry))
        return f"{term(entry.iri)} {RDFS['label']} {value_to_term(str(entry))} .\n"

    def _conflict_lines(self, record: Record) -> Iterator[str]:
        """A node for each of the rival values. They are not stated of the record, or sums would count them all."""
        for name, conflicts in (record.conflicts or {}).items():
            prop = record.cls.properties[name]
            for number, conflict in enumerate(conflicts, 1):
                node, value = f"<{record.id}/{quote(name)}/conflict/{number}>", conflict.value
                yield f"{node} {OB['conflictOf']} <{record.id}> .\n{node} {OB['property']} {term(prop.iri)} .\n"
                if isinstance(value, Amount):
                    yield f"{node} {OB['unit']} {value_to_term(value.unit)} .\n" if value.unit else ""
                    value = value.value
                plain = value_text(value) if isinstance(value, Record) else value
                yield f"{node} {RDF['value']} {value_to_term(plain)} .\n"
                for source in dict.fromkeys(one.source_iri for one in conflict.given_by):
                    yield f"{node} {PROV['wasQuotedFrom']} <{source}> .\n"
                yield self._label(value) if isinstance(value, Term) else ""

    def _evidence_lines(self, record: Record) -> Iterator[str]:
        subject = str(NamedNode(record.id))
        for name, entries in record.evidence.items():
            prop = record.cls.properties[name]
            for index, (value, entry) in enumerate(zip(record.found[name], entries, strict=True)):
                source = NamedNode((entry.source or record).source_iri)
                claim = subject, str(term(prop.iri)), str(_object(record, prop, index, value))
                graph = NamedNode(f"{_value_iri(record, prop, index)}/evidence")
                ending = f" {graph} .\n" if self._has_graphs else " .\n"
                yield ending.join(annotation_lines(graph.value, claim, entry, str(source))) + ending


def _provenance_lines(record: Record) -> Iterator[str]:
    for source in dict.fromkeys(one.source_iri for one in record.merged_from if one.source_iri != record.source_iri):
        yield f"<{record.id}> {PROV['wasDerivedFrom']} <{source}> .\n"
    yield from (f"<{record.id}> {OB['mergedFrom']} <{one.record}> .\n" for one in record.merged_from)


def _joined(texts: list[str], lists: list[Sequence[Any]]) -> list[str]:
    """From a text for each value to one for each record."""
    each = iter(texts)
    return [next(each) if len(own) == 1 else "".join(islice(each, len(own))) for own in lists]


def _object(record: Record, prop: Property, index: int, value: Value | Record) -> NamedNode | Literal:
    if isinstance(value, Record):
        return NamedNode(value.id)
    if isinstance(value, Amount):
        return value_to_term(value.value) if prop.unit_beside else NamedNode(_value_iri(record, prop, index))
    return value_to_term(value)


def _value_iri(record: Record, prop: Property, index: int) -> str:
    return f"{record.id}/{quote(prop.name)}/{index + 1}"
