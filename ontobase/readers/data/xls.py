"""Excel's binary workbooks. calamine would give no number formats, and fill the whole rectangle around the cells."""

import io
import re
import struct
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any, BinaryIO

import xlrd

from ontobase.readers.data.number_formats import shown_by
from ontobase.readers.data.worksheet import Worksheet, stored_text
from ontobase.readers.office import locked
from ontobase.readers.office.compound import Compound

_DAY_AFTER_9999 = 2_958_466
_DAMAGE = xlrd.XLRDError, struct.error, OSError, AssertionError, LookupError, TypeError, AttributeError, OverflowError
"""xlrd checks little, so damage shows as whatever goes wrong next."""
_CLOCK = re.compile(r'^[^"]*?(?:(?P<elapsed>\[(?:h+|m+|s+)\])|s\.0)', re.IGNORECASE)
"""xlrd takes `[h]` and `m:ss.000` for formats of numbers."""


def xls_worksheets(file: BinaryIO) -> Iterator[Worksheet]:
    try:
        compound = Compound(file)
        if "EncryptedPackage" in compound:  # An xlsx file with a password.
            raise locked()
        if not (content := compound.stream("Workbook") or compound.stream("Book")):
            raise ValueError("it has no worksheets")
        options = {"formatting_info": True, "ragged_rows": True, "on_demand": True, "logfile": io.StringIO()}
        book = xlrd.open_workbook(file_contents=content, **options)
        yield from _Book(book).worksheets()
    except _DAMAGE as error:
        raise locked() if "encrypted" in str(error) else ValueError(str(error) or "a record is out of place") from None


class _Book:
    def __init__(self, book: Any) -> None:
        self._book = book
        formats = (book.format_map.get(style.format_key) for style in book.xf_list)
        codes = [(one.format_str or "") if one else "" for one in formats]
        self._shown, self._clocks = list(map(shown_by, codes)), list(map(_CLOCK.search, codes))

    def worksheets(self) -> Iterator[Worksheet]:
        for index in range(self._book.nsheets):
            if not (sheet := self._book.sheet_by_index(index)).visibility:
                yield self._worksheet(sheet)
            self._book.unload_sheet(index)

    def _worksheet(self, sheet: Any) -> Worksheet:
        merges = [((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in sheet.merged_cells]
        worksheet = Worksheet(sheet.name, merges)
        for index in range(sheet.nrows):
            texts = list(map(self._text, sheet.row(index)))
            numbers = (at for at, kind in enumerate(sheet.row_types(index)) if kind == xlrd.XL_CELL_NUMBER)
            worksheet.fraction_columns.update(at for at in numbers if "." in texts[at])
            worksheet.add(index, texts)
        return worksheet

    def _text(self, cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        if cell.ctype not in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            return stored_text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
        if (moment := self._moment(cell)) is not None:
            return stored_text(moment)
        text, shown = stored_text(cell.value), self._shown[cell.xf_index]
        return shown(text) if shown else text

    def _moment(self, cell: Any) -> datetime | time | timedelta | None:
        days, clock = cell.value, self._clocks[cell.xf_index]
        if not (clock or cell.ctype == xlrd.XL_CELL_DATE) or abs(days) >= _DAY_AFTER_9999 - 1462 * self._book.datemode:
            return None
        if clock and clock["elapsed"]:
            return timedelta(milliseconds=round(days * 86_400_000))
        moment: datetime | None = xlrd.xldate_as_datetime(days, self._book.datemode) if days >= 0 else None
        return moment.time() if moment and days < 1 else moment
