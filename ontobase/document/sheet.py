"""A sheet: rows of cell texts under named columns. Every data file is read as sheets, whatever its format."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

SAMPLE_ROWS = 1000
SAMPLED_FROM = 100_000
"""The sample is drawn from this many first rows, so that the first record of a huge table comes soon."""

LIST_MARKS = "\x1f\x1e\x1d\x1c"
"""What parts the items of a list in a cell: the first mark for a column's outermost list, and so on inwards."""
_LIST_MARK = re.compile(f"[{LIST_MARKS}]")


class ForeignKey(NamedTuple):
    sheet: str
    column: str


@dataclass(frozen=True)
class Column:
    header: str
    """As written, with the levels of `path` joined. No two columns of a sheet have the same."""
    path: tuple[str, ...]
    """The header's levels from the top, or the nested keys. It is empty where the source gives the column no name."""
    references: ForeignKey | None = None
    lists: tuple[int, ...] = ()
    """The lengths of the beginnings of `path` that are lists: `(1,)` for the `price` of each of a row's `items`.

    The cells of the columns under one list have an item each for every member of it, empty or not.
    """


class Row(NamedTuple):
    number: int
    """From 1, as a spreadsheet program counts: titles, headers and empty rows count too."""
    cells: Sequence[str]
    """One for each column, without space at its ends. An empty one is `""`."""


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    """The worksheet's, table's or list's name. It is empty where the format has none."""
    columns: tuple[Column, ...]
    rows: Iterable[Row]
    """They can be gone through any number of times, and a long table is read anew each time."""
    title: str = ""
    """What stands above the header."""

    @cached_property
    def sample(self) -> Sequence[Row]:
        """Rows from all over the table, in their order: always the same ones, and all of a short table."""
        numbered = enumerate(islice(self.rows, SAMPLED_FROM))
        # Fibonacci hashing spreads the choice evenly, and falls in step with no rhythm of the rows.
        chosen = nsmallest(SAMPLE_ROWS, numbered, key=lambda item: item[0] * 2654435769 & 0xFFFFFFFF)
        return [row for _, row in sorted(chosen, key=lambda item: item[0])]

    def values(self, index: int) -> list[str]:
        """The texts of a column in the sample, without the empty ones, and with each item of a list for itself."""
        return [item for row in self.sample for item in items(row.cells[index])]


def items(cell: str) -> list[str]:
    """The texts in a cell: one, none, or those of a list at any depth."""
    return [item for item in _LIST_MARK.split(cell) if item]
