"""Records as a web page, each source's beside its text."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from typing import BinaryIO

from ontobase.output.cells import cell_text
from ontobase.output.columns import conflict_texts
from ontobase.output.html_leaves import source_view
from ontobase.output.html_page import Mark, escaped, link, write_page
from ontobase.records.model import Evidence, Record

_NO_EVIDENCE = "<p>To see the document here, extract with evidence.</p>"


def write_html(records: Iterable[Record], stream: BinaryIO, ontology_name: str) -> None:
    write_page(f"Records of {ontology_name}", _sources(records), stream)


def _sources(records: Iterable[Record]) -> Iterator[str]:
    document = 0
    for document, ((source, text), own) in enumerate(groupby(records, lambda one: (one.source, one.source_text)), 1):
        yield f'<h2>{escaped(source)}</h2>\n<div class="pair"><div>'
        marks: list[Mark] = []
        for number, record in enumerate(own, 1):
            marks += marks_of(record)
            yield f"<article>{record_markup(document, number, record)}</article>"
        yield f"</div>{source_view(document, text, marks) if text else _NO_EVIDENCE}</div>"
    if not document:
        yield "<p>No record was found.</p>"


def marks_of(record: Record, prefix: str = "") -> Iterator[Mark]:
    """Where each value was read, under its dotted name."""
    for name, entries in record.evidence.items():
        for value, entry in zip(record.found[name], entries, strict=True):
            if isinstance(value, Record):
                yield from marks_of(value, f"{prefix}{name}.")
            elif _is_in_its_text(record, entry):
                yield Mark(entry.start, entry.end, prefix + name, True, entry.place)


def _is_in_its_text(record: Record, entry: Evidence) -> bool:
    """A merged record is shown beside one of its sources."""
    return entry.source is None or entry.source.source_iri == record.source_iri


def record_markup(document: int, number: int, record: Record) -> str:
    heading = f"<h3>{escaped(record.type)} {number} <small>confidence {record.confidence:.2f}</small></h3>"
    heading += '<p class="warning"><b>Marked for review</b></p>' if record.review else ""
    return heading + _values(document, record)


def _values(document: int, record: Record) -> str:
    rows = (
        f"<tr><th>{escaped(name)}</th><td>{''.join(_property(document, record, name))}</td></tr>"
        for name in record.found
    )
    warnings = [f"{one.property}{f' {one.text!r}' if one.text else ''}: {one.cause}" for one in record.warnings]
    warnings += conflict_texts(record)
    return f"<table>{''.join(rows)}</table>" + "".join(f'<p class="warning">{escaped(one)}</p>' for one in warnings)


def _property(document: int, record: Record, name: str) -> Iterator[str]:
    for value, entry in zip_longest(record.found[name], record.evidence.get(name, ())):
        if isinstance(value, Record):
            yield _values(document, value)
        else:
            text = cell_text(value)
            sureness = f'<small title="confidence">{entry.confidence:.2f}</small>' if entry else ""
            shown = link(document, entry.start, text) if entry and _is_in_its_text(record, entry) else escaped(text)
            elsewhere = entry and entry.source and not _is_in_its_text(record, entry) and entry.source.source
            yield f"<div>{sureness}{shown}{f' <i>in {escaped(elsewhere)}</i>' if elsewhere else ''}</div>"
