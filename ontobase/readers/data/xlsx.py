"""Excel's zipped workbooks, xlsx and xlsb."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, BinaryIO
from zipfile import ZipFile

import python_calamine as calamine

from ontobase.errors import Cause, SourceError
from ontobase.readers.data.worksheet import Worksheet, stored_text
from ontobase.readers.data.xlsx_formats import Formats, NumberFormats
from ontobase.readers.data.xlsx_gaps import Used, closed_up


def xlsx_worksheets(file: BinaryIO, archive: ZipFile) -> Iterator[Worksheet]:
    formats, (file, used) = NumberFormats(archive), closed_up(archive) or (file, {})
    file.seek(0)
    try:
        with calamine.CalamineWorkbook.from_filelike(file) as book:
            for name in _visible(book):
                sheet = book.get_sheet_by_name(name, load_merged_cells=True)
                if sheet.start:
                    yield _worksheet(sheet, formats.of_sheet(name), used.get(formats.part(name)) if used else None)
    except calamine.CalamineError as error:
        if "limit exceeded" in str(error):
            raise SourceError(Cause.TOO_LARGE, f"a worksheet is too large: {error}") from None
        raise ValueError(error) from None


def _visible(book: calamine.CalamineWorkbook) -> list[str]:
    wanted = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
    return [about.name for about in book.sheets_metadata if (about.typ, about.visible) == wanted]


def _worksheet(sheet: calamine.CalamineSheet, formats: Formats, used: Used | None) -> Worksheet:
    worksheet = Worksheet(sheet.name, merges=sheet.merged_cell_ranges, columns=used.columns if used else None)
    if used:
        formats = {at: formats[column] for at, column in enumerate(used.columns) if column in formats}
    left = sheet.start[1] if sheet.start else 0
    rows: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for index, stored in zip(used.rows if used else count(), rows, strict=False):
        if stored.count("") == len(stored):
            continue
        cells = [""] * left
        for value in stored:
            text = value.value if isinstance(value, calamine.CellError) else stored_text(value)
            if type(value) in (int, float):
                column = len(cells)
                text = shown(text) if column in formats and (shown := formats[column].get(index)) else text
                if "." in text:
                    worksheet.fraction_columns.add(column)
            cells.append(text)
        worksheet.add(index, cells)
    return worksheet
