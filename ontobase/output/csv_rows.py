"""Rows as CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import StringIO
from itertools import islice
from typing import BinaryIO

from ontobase.output.cells import Cell, Rows, cell_text, cell_texts, has_formula, looks_like_formula, type_of

_BATCH = 250


def write_csv(header: Sequence[str], rows: Rows, stream: BinaryIO) -> None:
    write_fields([map(csv_field, header)], stream)
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        write_fields(zip(*map(_fields, zip(*batch, strict=True)), strict=True), stream)


def write_fields(rows: Iterable[Iterable[str]], stream: BinaryIO) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        csv.writer(text := StringIO(newline="")).writerows(batch)
        stream.write(text.getvalue().encode())


def csv_field(cell: Cell) -> str:
    text = cell_text(cell)
    return f"'{text}" if looks_like_formula(text) and not isinstance(cell, int | Decimal | float) else text


def _fields(column: Sequence[Cell]) -> Iterable[str]:
    texts = cell_texts(column, type_of(column))
    return map(csv_field, column) if has_formula(texts) else texts
