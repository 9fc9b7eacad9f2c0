"""A table as `tables` gives it, whichever format it was in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple


class FoundCell(NamedTuple):
    row: int
    col: int
    """Both count from 0."""
    rowspan: int
    colspan: int
    text: str


@dataclass(frozen=True)
class FoundTable:
    source: str
    page: int
    """From 1. A source without pages is one page."""
    cells: Sequence[FoundCell]
    """Those that have text, row by row."""
    header_rows: int = 0
    box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom, in the page's own unit."""

    @property
    def width(self) -> int:
        return max(cell.col + cell.colspan for cell in self.cells)

    def rows(self) -> Iterator[list[str]]:
        """All of one length. A spanning cell's text stands in the first place that it covers."""
        width, done = self.width, 0
        for index, cells in groupby(self.cells, attrgetter("row")):
            yield from ([""] * width for _ in range(done, index))
            texts, done = [""] * width, index + 1
            for cell in cells:
                texts[cell.col] = cell.text
            yield texts

    def headers(self) -> list[str]:
        """For each column, the levels of its header, joined."""
        levels: list[list[str]] = [[] for _ in range(self.width)]
        for cell in (one for one in self.cells if one.row < self.header_rows):
            for level in levels[cell.col : cell.col + cell.colspan]:
                level.append(cell.text)
        return [" / ".join(level) for level in levels]
