"""Records to JSON Lines, tables, spreadsheets, web pages and RDF.

Each writer is imported where it is used, so that a run pays only for the libraries of its own format.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from io import BytesIO
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO

from ontobase.errors import UsageError
from ontobase.files import whole_file
from ontobase.formats import RDF_FORMATS, RECORD_FORMATS, check_format, format_for
from ontobase.output.jsonl import to_json, write_json_records

if TYPE_CHECKING:
    import pandas
    import rdflib

    from ontobase.ontology.model import Class, Ontology
    from ontobase.records.model import Record

__all__ = ["RECORD_FORMATS", "format_for", "to_dataframe", "to_graph", "to_json", "whole_file", "write_records"]


def write_records(
    records: Iterable[Record], stream: BinaryIO, format: str, ontology: Ontology, cls: Class, *, evidence: bool = False
) -> None:
    """Write records of `cls` and its subclasses as they arrive; only `table` holds them all. The stream stays open."""
    if format == "xml":
        raise UsageError("xml needs a profile, such as --profile dublin-core; for RDF, write turtle")
    check_format(format, RECORD_FORMATS)
    if format == "jsonl":
        write_json_records(records, stream, evidence)
    elif format == "html":
        from ontobase.output.html_records import write_html

        write_html(records, stream, ontology.name)
    elif format == "sql":
        from ontobase.output.sql import write_sql

        write_sql(records, stream, ontology, cls)
    elif format in RDF_FORMATS:
        from ontobase.output.rdf import write_rdf

        write_rdf(records, stream, format, ontology, evidence)
    else:
        from ontobase.output.grid import write_grid

        write_grid(records, stream, format, ontology, cls, evidence)


class Lines:
    """Spells records apart from all others, as a worker has them, and writes what was spelt."""

    def __init__(self, format: str, ontology: Ontology, cls: Class, evidence: bool) -> None:
        self._format, self._ontology, self._evidence = format, ontology, evidence
        spelt = {"turtle": "ntriples", "trig": "nquads", "jsonld": "nquads"}.get(format, format)
        self._spell = partial(write_records, format=spelt, ontology=ontology, cls=cls, evidence=evidence)
        self._spell([], stream := BytesIO())
        self._header = stream.getvalue()

    @staticmethod
    def can_spell(format: str, ontology: Ontology) -> bool:
        """Whether that gives the same bytes. In RDF, an entry with an IRI is labelled only where it first comes."""
        if format not in RDF_FORMATS:
            return format in ("jsonl", "csv")
        frames = (prop.frame for cls in ontology.classes.values() for prop in cls.properties.values())
        return not any(frame.recognizer or any(entry.iri for entry in frame.lexicon) for frame in frames)

    def __call__(self, records: Iterable[Record]) -> bytes:
        self._spell(records, stream := BytesIO())
        return stream.getvalue().removeprefix(self._header)

    def write(self, texts: Iterable[bytes], stream: BinaryIO) -> None:
        texts = chain([self._header], texts)
        if self._format in RDF_FORMATS:
            from ontobase.output.rdf import write_lines

            write_lines(texts, stream, self._format, self._ontology, self._evidence)
        else:
            stream.writelines(texts)


def to_graph(records: Iterable[Record], ontology: Ontology) -> rdflib.Graph:
    """The graph that the RDF formats write, without evidence, and with the ontology's prefixes bound."""
    from ontobase.output.graph import records_to_graph

    return records_to_graph(records, ontology)


def to_dataframe(records: Iterable[Record], ontology: Ontology, cls: Class) -> pandas.DataFrame:
    """A row for each record, with the columns of CSV. Numbers get numeric dtypes, and lists stay lists."""
    from ontobase.output.dataframe import records_to_dataframe

    return records_to_dataframe(records, ontology, cls)
