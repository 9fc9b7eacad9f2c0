"""Rows as CSV that is safe to open in a spreadsheet."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import BinaryIO

from ontobase.output.cells import Cell, Rows, cell_text, looks_like_formula


def write_csv(header: Sequence[str], rows: Rows, stream: BinaryIO) -> None:
    write_fields((map(csv_field, row) for row in chain([header], rows)), stream)


def write_fields(rows: Iterable[Iterable[str]], stream: BinaryIO) -> None:
    csv.writer(codecs.getwriter("utf-8")(stream)).writerows(rows)


def csv_field(cell: Cell) -> str:
    text = cell_text(cell)
    return f"'{text}" if looks_like_formula(text) and not isinstance(cell, int | Decimal | float) else text
