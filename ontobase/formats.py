"""The formats of each kind of result, and how a result's `write` tells which is meant."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ontobase.errors import UsageError
from ontobase.files import Target, opened

EXTENSIONS = {
    "text": (".txt",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv",),
    "xlsx": (".xlsx",),
    "sql": (".sql",),
    "html": (".html", ".htm"),
    "markdown": (".md", ".markdown"),
    "yaml": (".yaml", ".yml"),
    "json": (".json", ".srj"),
    "xml": (".xml", ".srx"),
    "tsv": (".tsv",),
    "turtle": (".ttl",),
    "ntriples": (".nt",),
    "nquads": (".nq",),
    "trig": (".trig",),
    "jsonld": (".jsonld",),
    "rdfxml": (".owl", ".rdf", ".xml"),
}

ROW_FORMATS = ("table", "jsonl", "csv", "xlsx")
RDF_FORMATS = ("turtle", "ntriples", "nquads", "trig", "jsonld")
RECORD_FORMATS = (*ROW_FORMATS, "sql", "html", *RDF_FORMATS)
RECORD_AND_PROFILE_FORMATS = (*RECORD_FORMATS, "xml")
SOLUTION_FORMATS = ("json", "xml", "tsv")
RESULT_FORMATS = (*ROW_FORMATS, *SOLUTION_FORMATS, *RDF_FORMATS)
QUALITY_FORMATS = (*ROW_FORMATS, "text")
REPORT_FORMATS = ("table", "jsonl")
"""For results that are no plain rows: scores with mistakes, and matches."""
EXPLANATION_FORMATS = ("text", "jsonl", "html")
ARTICLE_FORMATS = ("table", "jsonl", "csv", "html")
DIGEST_FORMATS = ("markdown", "jsonl", "html")
ONTOLOGY_FORMATS = ("turtle", "rdfxml", "ntriples", "jsonld")


def format_for(path: str | os.PathLike[str], known: Collection[str] = RECORD_AND_PROFILE_FORMATS) -> str:
    """The format that a file's extension stands for."""
    formats = {extension: name for name in known for extension in EXTENSIONS.get(name, ())}
    if format := formats.get(os.path.splitext(path)[1].lower()):
        return format
    raise UsageError(f"cannot tell a format from the name {path}; give --format, or use {', '.join(formats)}")


def check_format(format: str, known: Collection[str]) -> None:
    if format not in known:
        raise UsageError(f"there is no format {format!r}; use one of {', '.join(known)}")


@contextmanager
def writing(
    target: Target, format: str | None, known: Collection[str], default: str = "jsonl"
) -> Iterator[tuple[BinaryIO, str]]:
    """The stream to write to, and the format: the stated one, or else that of a file's name, or else `default`."""
    format = format or (format_for(target, known) if isinstance(target, str | os.PathLike) else default)
    check_format(format, known)
    with opened(target) as stream:
        yield stream, format
