"""Worksheets with a few cells far from the others.

calamine takes 32 bytes for each place in the rectangle around a worksheet's cells, so one stray cell can cost
gigabytes. It is given a copy of such a workbook, in which the unused rows and columns are closed up.
"""

import io
import re
from typing import BinaryIO, NamedTuple
from zipfile import ZipFile

from ontobase.readers.data.worksheet import FREE_AREA, column_index, column_letters

_ALWAYS_SEARCHED = 1_000_000
"""A part of more bytes is believed when it states its extent, which not every program does truly."""
_EXTENT = re.compile(rb'<(?:\w+:)?dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,7})"')
_CELL = re.compile(rb'(<(?:\w+:)?c\s(?:[^<>]*?\s)?r=")([A-Z]{1,3})(\d{1,7})(?=")')
_ANY_CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")


class Used(NamedTuple):
    """The indexes that the rows and columns of a closed-up worksheet had."""

    rows: list[int]
    columns: list[int]


def closed_up(archive: ZipFile) -> tuple[BinaryIO, dict[str, Used]] | None:
    """The copy, and what was used of each part that it changes. None if no worksheet needs it."""
    sheets = (name for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name))
    sparse = {name: used for name in sheets if (used := _used_if_sparse(archive, name))}
    if not sparse:
        return None
    with ZipFile(copy := io.BytesIO(), "w") as target:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            target.writestr(name, _renumbered(content, sparse[name]) if name in sparse else content)
    return copy, sparse


def _used_if_sparse(archive: ZipFile, name: str) -> Used | None:
    size = archive.getinfo(name).file_size
    most = max(FREE_AREA, size)  # A cell takes some 30 bytes, so few of more places can be filled.
    if size > _ALWAYS_SEARCHED:
        with archive.open(name) as part:
            extent = _EXTENT.search(part.read(4096))
        if not extent or (column_index(extent[1].decode()) + 1) * int(extent[2]) <= most:
            return None
    content = archive.read(name)
    cells = _CELL.findall(content)
    rows = sorted(int(number) - 1 for number in {cell[2] for cell in cells})
    columns = sorted(column_index(letters.decode()) for letters in {cell[1] for cell in cells})
    if not cells or (rows[-1] + 1) * (columns[-1] + 1) <= most:
        return None
    # A cell that states no place follows the one before it.
    return Used(rows, columns) if len(cells) == len(_ANY_CELL.findall(content)) else None


def _renumbered(content: bytes, used: Used) -> bytes:
    numbers = {row + 1: at for at, row in enumerate(used.rows, 1)}
    letters = {column_letters(column).encode(): column_letters(at).encode() for at, column in enumerate(used.columns)}
    return _CELL.sub(lambda cell: b"%s%s%d" % (cell[1], letters[cell[2]], numbers[int(cell[3])]), content)
