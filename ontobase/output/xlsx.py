"""Rows as an Excel workbook. What a typed cell cannot hold exactly is written as text."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError, OverlappingRange
from xlsxwriter.utility import xl_rowcol_to_cell

from ontobase.document.found import FoundTable
from ontobase.errors import OutputError
from ontobase.output.cells import Cell, Rows, cell_text, looks_like_formula

_MOST_ROWS = 1_048_576
_MOST_COLUMNS = 16_384
_MOST_UTF16_UNITS = 32_767
_MOST_DECIMAL_PLACES = 30
# A piece of this many characters fits a cell even if each takes two UTF-16 units.
_PIECE_LENGTH = 16_000
# Excel has no earlier years, and counts a 29 February in 1900 that other programs do not.
_FIRST_DAY = date(1900, 3, 1).toordinal()
# The clock would make each run's bytes differ.
_CREATED = datetime(2000, 1, 1)
_COLUMN_WIDTH = 20
_LONG_TEXT_SHEET = "Long text"


def write_xlsx(header: Sequence[str], rows: Rows, stream: BinaryIO) -> None:
    if len(header) > _MOST_COLUMNS:
        raise OutputError(f"{len(header)} columns are more than a worksheet holds; write csv or jsonl")
    with _book(stream, row_by_row=True) as book:
        book.add_rows(header, rows)


def write_sheets(tables: Iterable[FoundTable], stream: BinaryIO) -> None:
    """A sheet for each table, and a last one that says where each came from."""
    # Cells cannot be merged over rows that have been written out already.
    with _book(stream, row_by_row=False) as book:
        origins: list[list[Cell]] = []
        for number, table in enumerate(tables, 1):
            book.add_table(f"Table {number}", table)
            origins.append([f"Table {number}", table.source, table.page])
        book.add_rows(["sheet", "_source", "page"], origins, "Sources")


@contextmanager
def _book(stream: BinaryIO, row_by_row: bool) -> Iterator["_Book"]:
    # A zip file written straight to a pipe has other bytes than one written to a disk.
    with TemporaryDirectory(prefix="ontobase-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "book.xlsx")
        book = _Book(path, row_by_row)
        yield book
        book.close()
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, stream)


class _Book:
    def __init__(self, path: Path, row_by_row: bool) -> None:
        self._workbook = Workbook(path, {"constant_memory": row_by_row, "tmpdir": path.parent, "use_zip64": True})
        self._workbook.set_properties({"created": _CREATED})
        self._style = cache(lambda **properties: self._workbook.add_format(properties))
        self._long_texts = 0

    def add_rows(self, header: Sequence[str], rows: Rows, name: str = "Data") -> None:
        sheet = self._new_sheet(name, header)
        for index, row in enumerate(rows):
            full_sheets, line = divmod(index, _MOST_ROWS - 1)
            if full_sheets and not line:
                sheet = self._new_sheet(f"{name} {full_sheets + 1}", header)
            for column, cell in enumerate(row):
                if cell is not None:
                    self._write_cell(sheet, line + 1, column, cell)

    def add_table(self, name: str, table: FoundTable) -> None:
        if table.width > _MOST_COLUMNS or max(cell.row + cell.rowspan for cell in table.cells) > _MOST_ROWS:
            raise OutputError(f"a table of {table.source} is larger than a worksheet; write csv or jsonl")
        sheet = self._workbook.add_worksheet(name)
        sheet.set_column(0, table.width - 1, _COLUMN_WIDTH)
        for row, col, rowspan, colspan, text in table.cells:
            if rowspan * colspan > 1:
                # A web page's cells may overlap, and those of a worksheet may not.
                with suppress(OverlappingRange):
                    sheet.merge_range(row, col, row + rowspan - 1, col + colspan - 1, "")
            self._write_text(sheet, row, col, cell_text(text), row < table.header_rows)

    def close(self) -> None:
        try:
            self._workbook.close()
        except FileCreateError as error:
            raise OutputError(f"cannot write the workbook's temporary files: {error}") from error

    def _new_sheet(self, name: str, header: Sequence[str]) -> Any:
        sheet = self._workbook.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        for column, title in enumerate(header):
            sheet.set_column(column, column, max(_COLUMN_WIDTH, len(title) + 2))
            sheet.write_string(0, column, title, self._style(bold=True))
        return sheet

    def _write_cell(self, sheet: Any, line: int, column: int, cell: Cell) -> None:
        if isinstance(cell, bool):
            sheet.write_boolean(line, column, cell)
        elif number_format := _number_format(cell):
            sheet.write_number(line, column, cell, self._style(num_format=number_format))
        elif time_format := _time_format(cell):
            sheet.write_datetime(line, column, cell, self._style(num_format=time_format))
        else:
            self._write_text(sheet, line, column, cell_text(cell))

    def _write_text(self, sheet: Any, line: int, column: int, text: str, is_bold: bool = False) -> None:
        if len(text.encode("utf-16-le")) > 2 * _MOST_UTF16_UNITS:
            text = self._set_aside(text, f"{sheet.name}!{xl_rowcol_to_cell(line, column)}")
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter takes such a string for its own markup, and would write it unescaped.
            sheet.write_rich_string(line, column, text[0], text[1], text[2:])
        else:
            # The quote prefix keeps text from turning into a formula when its cell is edited.
            is_quoted = looks_like_formula(text)
            style = self._style(quote_prefix=is_quoted, bold=is_bold) if is_quoted or is_bold else None
            sheet.write_string(line, column, text, style)

    def _set_aside(self, text: str, address: str) -> str:
        """Spread a text over a row of another sheet, and return what its own cell shows."""
        workbook = self._workbook
        sheet = workbook.get_worksheet_by_name(_LONG_TEXT_SHEET) or workbook.add_worksheet(_LONG_TEXT_SHEET)
        pieces = [text[start : start + _PIECE_LENGTH] for start in range(0, len(text), _PIECE_LENGTH)]
        if len(pieces) >= _MOST_COLUMNS or self._long_texts >= _MOST_ROWS:
            raise OutputError(f"the text of {address} is more than a workbook holds; write csv or jsonl")
        for column, piece in enumerate([address, *pieces]):
            self._write_text(sheet, self._long_texts, column, piece)
        self._long_texts += 1
        return f"{pieces[0]}… [whole text in row {self._long_texts} of the sheet {_LONG_TEXT_SHEET}]"


def _number_format(cell: Cell) -> str | None:
    """The format that shows a number's own decimal places, if Excel's 15 digits can hold it."""
    if isinstance(cell, float):
        return "General"
    if not isinstance(cell, int | Decimal) or Decimal(f"{float(Decimal(cell)):.15g}") != cell:
        return None
    places = len(cell_text(cell).partition(".")[2])
    return f"{0:.{places}f}" if places <= _MOST_DECIMAL_PLACES else "General"


def _time_format(cell: Cell) -> str | None:
    """The format of a date, time or duration, if Excel can hold it."""
    if isinstance(cell, datetime | time) and (cell.tzinfo or cell.microsecond):
        return None
    if isinstance(cell, date) and cell.toordinal() >= _FIRST_DAY:
        return "yyyy-mm-dd hh:mm:ss" if isinstance(cell, datetime) else "yyyy-mm-dd"
    if isinstance(cell, timedelta) and cell.days >= 0 and not cell.microseconds:
        return "[h]:mm:ss"
    return "hh:mm:ss" if isinstance(cell, time) else None
