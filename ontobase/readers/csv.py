"""Delimited text: CSV and TSV."""

import csv
import io
from collections.abc import Iterator

import clevercsv

from ontobase.document.sheet import Column, Row, Sheet


def csv_sheets(text: str) -> Iterator[Sheet]:
    dialect = clevercsv.Sniffer().sniff(text[:10_000], delimiters=",;\t|")
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=(dialect.delimiter if dialect else None) or ",")
    filled = [Row(number, [cell.strip() for cell in cells]) for number, cells in enumerate(lines, 1) if any(cells)]
    if filled:
        header, *rows = filled
        width = len(header.cells)
        columns = tuple(Column(name, (name,) if name else ()) for name in header.cells)
        yield Sheet("", columns, [Row(number, [*cells, *[""] * width][:width]) for number, cells in rows])
