"""Statements in RDF's file formats."""

from collections.abc import Iterable
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, Triple, serialize

from ontobase.ontology.model import Ontology
from ontobase.output.statements import statement_lines, statements
from ontobase.output.vocabulary import COMMON_PREFIXES, RECORD_PREFIXES, own_prefixes
from ontobase.records.model import Record

SYNTAXES = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "nquads": RdfFormat.N_QUADS,
    "trig": RdfFormat.TRIG,
    "jsonld": RdfFormat.JSON_LD,
}


def write_rdf(records: Iterable[Record], stream: BinaryIO, format: str, ontology: Ontology, evidence: bool) -> None:
    if format in ("ntriples", "nquads"):
        stream.writelines(map(str.encode, statement_lines(records, ontology, evidence, format == "nquads")))
        return
    prefixes = (COMMON_PREFIXES if evidence else RECORD_PREFIXES) | own_prefixes(ontology)
    write_statements(statements(records, ontology, evidence), stream, format, prefixes)


def write_statements(items: Iterable[Triple | Quad], stream: BinaryIO, format: str, prefixes: dict[str, str]) -> None:
    """Write statements as they arrive. A format without named graphs gets them all in its one graph."""
    syntax = SYNTAXES[format]
    if not syntax.supports_datasets:
        items = (item.triple if isinstance(item, Quad) else item for item in items)
    serialize(items, stream, syntax, prefixes=prefixes)  # type: ignore[arg-type]  # The stub forbids a mixture.
    if format == "jsonld":
        stream.write(b"\n")
