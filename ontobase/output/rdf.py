"""Statements in RDF's file formats."""

from collections.abc import Iterable
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, Triple, serialize

from ontobase.ontology.model import Ontology
from ontobase.output.statements import parsed, statement_lines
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
    texts = statement_lines(records, ontology, evidence, has_graphs=SYNTAXES[format].supports_datasets)
    write_lines(map(str.encode, texts), stream, format, ontology, evidence)


def write_lines(texts: Iterable[bytes], stream: BinaryIO, format: str, ontology: Ontology, evidence: bool) -> None:
    """From statements that are spelt already: as N-Quads, or as N-Triples for a format without named graphs."""
    if format in ("ntriples", "nquads"):
        stream.writelines(texts)
        return
    prefixes = (COMMON_PREFIXES if evidence else RECORD_PREFIXES) | own_prefixes(ontology)
    write_statements(parsed(texts), stream, format, prefixes)


def write_statements(items: Iterable[Triple | Quad], stream: BinaryIO, format: str, prefixes: dict[str, str]) -> None:
    """Write statements as they arrive."""
    syntax = SYNTAXES[format]
    serialize(items, stream, syntax, prefixes=prefixes)  # type: ignore[arg-type]  # The stub forbids a mixture.
    if format == "jsonld":
        stream.write(b"\n")
