"""Workbooks: xlsx, xlsb, xls and ods. Hidden worksheets are passed over."""

import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import Dialect
from ontobase.readers.data.grid import grid_sheets
from ontobase.readers.data.ods import ods_worksheets
from ontobase.readers.data.worksheet import Worksheet
from ontobase.readers.data.xlsx import xlsx_worksheets
from ontobase.sources import Source

MAX_UNPACKED = 2_000_000_000
MAX_RATIO = 200
"""Sheets pack to a tenth or a twentieth. It is asked only of those that unpack to more than `_SMALL`."""
_SMALL = 50_000_000
_DAMAGE = zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, ValueError, KeyError, RuntimeError


def read_workbook(source: Source, dialect: Dialect) -> Iterator[Sheet]:
    try:
        with source.open() as file:
            grids = [worksheet.grid() for worksheet in _worksheets(file)]
    except _DAMAGE as error:
        raise SourceError(Cause.DAMAGED, f"it is damaged, or no workbook: {error}") from None
    for grid in grids:
        yield from grid_sheets(grid, dialect.header)


def _worksheets(file: BinaryIO) -> Iterator[Worksheet]:
    if file.read(2) != b"PK":
        from ontobase.readers.data.xls import xls_worksheets

        yield from xls_worksheets(file)
        return
    with zipfile.ZipFile(file) as archive:
        _check_size(archive)
        yield from ods_worksheets(archive) if "content.xml" in archive.namelist() else xlsx_worksheets(file, archive)


def _check_size(archive: zipfile.ZipFile) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    packed = sum(member.compress_size for member in archive.infolist())
    if unpacked > min(MAX_UNPACKED, max(_SMALL, MAX_RATIO * packed)):
        detail = f"it unpacks to {unpacked // 1_000_000:,} MB: more than 2 GB, or than {MAX_RATIO} times its size"
        raise SourceError(Cause.TOO_LARGE, detail)
    # This fails too where a part is larger than it says.
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"its part {damaged} does not unpack")
