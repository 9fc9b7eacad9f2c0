"""What the workbook formats share: stored values as text, merged cells, and addresses such as `Prices!C5`."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import compress, count

from ontobase.document.sheet import Row, cell_of
from ontobase.errors import Cause, SourceError
from ontobase.readers.data.grid import Grid
from ontobase.values.model import spell

MAX_CELLS = 100_000_000
_MAX_MERGED_CELLS = 5_000_000
FREE_AREA = 1_000_000
"""A worksheet of no more places than this is not worth closing up."""

Position = tuple[int, int]
"""A row's and a column's index."""


def stored_text(value: str | bool | int | float | date | time | timedelta) -> str:
    """Dates in ISO 8601, and numbers with the 15 digits that a spreadsheet keeps, so that none is ambiguous."""
    if isinstance(value, str):
        return cell_of(value)
    if isinstance(value, float):
        text = str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{value:.15g}"
        return spell(Decimal(text)) if "e" in text else text
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    return f"-{spell(-value)}" if isinstance(value, timedelta) and value.days < 0 else spell(value)


def column_letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


@dataclass
class Worksheet:
    name: str
    merges: list[tuple[Position, Position]] = field(default_factory=list)
    """The first and last cell of each, where the file has them."""
    fraction_columns: set[int] = field(default_factory=set)
    columns: list[int] | None = None
    """Where unused columns are left out, the index that each of the others had."""
    _rows: dict[int, list[str]] = field(default_factory=dict)
    _size: int = 0
    _stated_at: dict[Position, Position] = field(default_factory=dict)

    def add(self, index: int, cells: list[str], repeats: int = 1) -> None:
        self._size += (len(cells) + 20) * repeats  # A row costs as much memory as that many cells.
        _check_size(self._size)
        if any(cells):
            self._rows[index] = cells
            for repeat in range(index + 1, index + repeats):
                self._rows[repeat] = cells.copy()

    def grid(self) -> Grid:
        if not self.columns and self._width * len(self._rows) > FREE_AREA:
            self._close_up()
        width = self._width
        _check_size(width * len(self._rows))
        for cells in self._rows.values():
            cells += [""] * (width - len(cells))
        self._spread_merges(width)
        rows = [Row(index + 1, cells) for index, cells in self._rows.items()]
        return Grid(self.name, rows, self._address, self.fraction_columns)

    @property
    def _width(self) -> int:
        return max(map(len, self._rows.values()), default=0)

    def _close_up(self) -> None:
        """Leave out the unused columns, or one stray cell far to the right would lengthen every row."""
        used = sorted({at for cells in self._rows.values() for at in compress(count(), cells)})
        if self._width > 2 * len(used):
            for cells in self._rows.values():
                cells[:] = map(cells.__getitem__, used[: bisect_left(used, len(cells))])
            self.fraction_columns = {at for at, column in enumerate(used) if column in self.fraction_columns}
            self.columns = used

    def _place_of(self, column: int) -> int:
        """In the rows, of a column of the file or, if that is left out, of the next."""
        return bisect_left(self.columns, column) if self.columns else column

    def _spread_merges(self, width: int) -> None:
        """A merged cell's value holds for all that it covers, but a title across the table stays one cell."""
        margin = min((cells.index(next(filter(None, cells))) for cells in self._rows.values()), default=0)
        height, covered = max(self._rows, default=0) + 1, 0
        for (top, first), (bottom, last) in self.merges:
            cells, left, right = self._rows.get(top, []), self._place_of(first), self._place_of(last + 1) - 1
            if (
                left >= len(cells)
                or not cells[left]
                or (left == margin and cells.count("") == width - 1 and right > left)
            ):
                continue
            rows, columns = range(top, min(bottom + 1, height)), range(left, min(right + 1, width))
            if (covered := covered + len(rows) * len(columns)) > _MAX_MERGED_CELLS:
                raise SourceError(Cause.TOO_LARGE, f"a worksheet has more than {_MAX_MERGED_CELLS:,} merged cells")
            for row in filter(self._rows.__contains__, rows):
                self._rows[row][columns.start : columns.stop] = [cells[left]] * len(columns)
                self._stated_at.update(((row, column), (top, left)) for column in columns)

    def _address(self, number: int, column: int) -> str:
        row, column = self._stated_at.get((number - 1, column), (number - 1, column))
        name = self.name if re.fullmatch(r"\w+", self.name) else "'" + self.name.replace("'", "''") + "'"
        return f"{name}!{column_letters(self.columns[column] if self.columns else column)}{row + 1}"


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise SourceError(Cause.TOO_LARGE, f"a worksheet has more than {MAX_CELLS:,} cells")
