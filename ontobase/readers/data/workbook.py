"""Workbooks: xlsx, xlsb, xls and ods. Hidden worksheets are passed over."""

import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, BinaryIO

import python_calamine as calamine
from lxml import etree

from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import Dialect
from ontobase.readers.data.grid import grid_sheets
from ontobase.readers.data.ods import ods_worksheets
from ontobase.readers.data.worksheet import Worksheet, stored_text
from ontobase.readers.data.xlsx_formats import Formats, NumberFormats
from ontobase.readers.data.xlsx_gaps import Used, closed_up
from ontobase.sources import Source

MAX_UNPACKED = 2_000_000_000
MAX_RATIO = 200
"""Sheets pack to a tenth or a twentieth. It is asked only of those that unpack to more than `_SMALL`."""
_SMALL = 50_000_000


def read_workbook(source: Source, dialect: Dialect) -> Iterator[Sheet]:
    try:
        with source.open() as file:
            grids = [worksheet.grid() for worksheet in _worksheets(file)]
    except calamine.PasswordError:
        raise SourceError(Cause.LOCKED, "it is protected by a password; save a copy without one") from None
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        ValueError,
        KeyError,
        RuntimeError,
    ) as error:
        if "limit exceeded" in str(error):
            raise SourceError(Cause.TOO_LARGE, f"a worksheet is too large: {error}") from None
        raise SourceError(Cause.DAMAGED, f"it is damaged, or no workbook: {error}") from None
    for grid in grids:
        yield from grid_sheets(grid, dialect.header)


def _worksheets(file: BinaryIO) -> Iterator[Worksheet]:
    if file.read(2) != b"PK":
        yield from _excel_worksheets(file, None, {})
        return
    with zipfile.ZipFile(file) as archive:
        _check_size(archive)
        if "content.xml" in archive.namelist():
            yield from ods_worksheets(archive)
        else:
            closed, used = closed_up(archive) or (file, {})
            yield from _excel_worksheets(closed, NumberFormats(archive), used)


def _check_size(archive: zipfile.ZipFile) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    packed = sum(member.compress_size for member in archive.infolist())
    if unpacked > min(MAX_UNPACKED, max(_SMALL, MAX_RATIO * packed)):
        detail = f"it unpacks to {unpacked // 1_000_000:,} MB: more than 2 GB, or than {MAX_RATIO} times its size"
        raise SourceError(Cause.TOO_LARGE, detail)
    # This fails too where a part is larger than it says.
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"its part {damaged} does not unpack")


def _excel_worksheets(file: BinaryIO, formats: NumberFormats | None, used: dict[str, Used]) -> Iterator[Worksheet]:
    file.seek(0)
    with calamine.CalamineWorkbook.from_filelike(file) as book:
        for about in book.sheets_metadata:
            if about.typ == calamine.SheetTypeEnum.WorkSheet and about.visible == calamine.SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                if sheet.start:
                    own = used.get(formats.part(about.name)) if formats and used else None
                    yield _excel_worksheet(sheet, formats.of_sheet(about.name) if formats else {}, own)


def _excel_worksheet(sheet: calamine.CalamineSheet, formats: Formats, used: Used | None) -> Worksheet:
    worksheet = Worksheet(sheet.name, merges=sheet.merged_cell_ranges)
    if used:
        worksheet.columns = columns = used.columns
        formats = {at: formats[column] for at, column in enumerate(columns) if column in formats}
        worksheet.merges = [
            ((top, bisect_left(columns, first)), (bottom, bisect_left(columns, last + 1) - 1))
            for (top, first), (bottom, last) in worksheet.merges
        ]
    left = sheet.start[1] if sheet.start else 0
    rows: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for index, stored in zip(used.rows if used else count(), rows, strict=False):
        if stored.count("") == len(stored):
            continue
        cells = [""] * left
        for value in stored:
            text = value.value if isinstance(value, calamine.CellError) else stored_text(value)
            if type(value) in (int, float):
                worksheet.number_columns.add(column := len(cells))
                text = shown(text) if column in formats and (shown := formats[column].get(index)) else text
            cells.append(text)
        worksheet.add(index, cells)
    return worksheet
