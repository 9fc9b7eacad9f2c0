"""OpenDocument spreadsheets. calamine gives neither their merged cells nor their currencies."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any
from zipfile import ZipFile

from ontobase.document.sheet import cell_of
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import check_width
from ontobase.readers.data.number_formats import percent, shown_with, with_unit
from ontobase.readers.data.worksheet import Worksheet, stored_text
from ontobase.readers.data.xlsx_formats import elements
from ontobase.readers.office import locked

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CLOCK = re.compile(r"PT([01]?\d|2[0-3])H(\d\d?)M(\d\d?(?:\.\d+)?)S")
_YEAR = re.compile(r"(?!0000)\d{4}-")
"""One that a date can have. A large number in a cell that is formatted as a date has another."""
_FIGURE = re.compile(r"\d(?:[\d.,'’\s]*\d)?")
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_MAX_ROWS = 1 << 24  # as in LibreOffice


def ods_worksheets(archive: ZipFile) -> Iterator[Worksheet]:
    if "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise locked()
    worksheet, index, hidden = Worksheet(""), 0, set()
    for element in elements(archive, "content.xml", "style", "table", "table-row"):
        if element.tag == f"{_TABLE}table-row":
            index = _add_rows(worksheet, index, element)
        elif element.tag == f"{_TABLE}table":
            worksheet.name = element.get(f"{_TABLE}name", "")
            if element.get(f"{_TABLE}style-name") not in hidden:
                yield worksheet
            worksheet, index = Worksheet(""), 0
        elif any(child.get(f"{_TABLE}display") == "false" for child in element):
            hidden.add(element.get(f"{_STYLE}name"))


def _count(element: Any, attribute: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{attribute}", 1)))


def _add_rows(worksheet: Worksheet, index: int, row: Any) -> int:
    """Add a row as often as it is repeated, and give the index of the next. Empty cells often repeat to the edge."""
    cells: list[str] = []
    column = 0
    for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
        repeats = _count(cell, "columns-repeated")
        if text := _text(cell):
            check_width(column + repeats)
            cells += [""] * (column - len(cells)) + [text] * repeats
            if cell.get(f"{_OFFICE}value") and "." in text:
                worksheet.fraction_columns.update(range(column, column + repeats))
            last = (index + _count(cell, "rows-spanned") - 1, column + _count(cell, "columns-spanned") - 1)
            if last != (index, column):
                worksheet.merges.append(((index, column), last))
        column += repeats
    end = index + _count(row, "rows-repeated")
    if cells and end > _MAX_ROWS:
        raise SourceError(Cause.TOO_LARGE, f"a worksheet has more than {_MAX_ROWS:,} rows")
    if cells:
        worksheet.add(index, cells, end - index)
    return end


def _text(cell: Any) -> str:
    shown = cell_of("\n".join(map(_paragraph, cell.iterchildren(f"{_TEXT}p"))))
    kind = cell.get(f"{_OFFICE}value-type")
    stored = cell.get(f"{_OFFICE}{kind}-value") if kind in ("date", "time", "boolean") else cell.get(f"{_OFFICE}value")
    if not stored or kind == "string" or re.fullmatch(r"0\d+|#.*", shown):
        return shown
    if kind == "date":
        return stored_text(datetime.fromisoformat(stored)) if _YEAR.match(stored) else shown
    if kind == "time" and (clock := _CLOCK.fullmatch(stored)):
        span = timedelta(hours=int(clock[1]), minutes=int(clock[2]), seconds=round(float(clock[3]), 3))
        return stored_text((datetime.min + span).time())
    if kind in ("time", "boolean"):
        return cell_of(stored)
    number, currency = stored_text(float(stored)), cell.get(f"{_OFFICE}currency")
    if kind == "percentage":
        return percent(number)
    if currency:
        return with_unit(cell_of(currency), number)
    return with_own(number) if (with_own := shown_with(_FIGURE.sub("", shown, count=1).lstrip("-"))) else number


def _paragraph(element: Any) -> str:
    inner = ((_SPACES.get(child.tag) or _paragraph(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
