"""Found tables as JSON Lines, CSV, a workbook, or text for a terminal."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import BinaryIO

from ontobase.document.found import FoundTable
from ontobase.formats import ROW_FORMATS, check_format
from ontobase.output.cells import visible
from ontobase.output.csv_rows import csv_field, write_fields
from ontobase.output.jsonl import json_text

_HARMLESS = re.compile(r"-|-\d[\d.,]*(?:[eE][-+]?\d+| ?%)?")
"""A spreadsheet takes these for a dash and a negative number, not for formulas."""


def write_found_tables(tables: Iterable[FoundTable], stream: BinaryIO, format: str) -> None:
    check_format(format, ROW_FORMATS)
    if format == "xlsx":
        from ontobase.output.xlsx import write_sheets

        write_sheets(tables, stream)
        return
    write = {"jsonl": _write_line, "csv": _write_csv, "table": _write_text}[format]
    for index, table in enumerate(tables):
        if index and format != "jsonl":
            stream.write(b"\r\n" if format == "csv" else b"\n")
        write(table, stream)


def _write_line(table: FoundTable, stream: BinaryIO) -> None:
    """Cell by cell, so that a long table is not in memory a second time."""
    stream.write(f'{{"_source": {json_text(table.source)}, "page": {table.page}, "cells": ['.encode())
    for index, (row, col, rowspan, colspan, text) in enumerate(table.cells):
        place = f'"row": {row}, "col": {col}, "rowspan": {rowspan}, "colspan": {colspan}'
        stream.write(f'{", " if index else ""}{{{place}, "text": {json_text(text)}}}'.encode())
    stream.write(b"]}\n")


def _write_csv(table: FoundTable, stream: BinaryIO) -> None:
    write_fields(([one if _HARMLESS.fullmatch(one) else csv_field(one) for one in row] for row in table.rows()), stream)


def _write_text(table: FoundTable, stream: BinaryIO) -> None:
    from ontobase.output.table import write_table

    stream.write(f"{visible(table.source)}{f', page {table.page}' if table.box else ''}\n".encode())
    write_table(table.headers(), islice(table.rows(), table.header_rows, None), stream)
