"""A sheet: rows of cell texts under named columns. Every data file is read as sheets, whatever its format."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from itertools import islice
from operator import itemgetter
from typing import NamedTuple, TypeVar

from ontobase.document.builder import LONGEST_LINE, clean, is_clean

T = TypeVar("T")

SAMPLE_ROWS = 1000
SAMPLED_FROM = 100_000
"""The sample is drawn from this many first rows, so that the first record of a huge table comes soon."""

LIST_MARKS = "\x1f\x1e\x1d\x1c"
"""What parts the items of a list in a cell: the first mark for a column's outermost list, and so on inwards."""
_LIST_MARK = re.compile(f"[{LIST_MARKS}]")
_PIECE = re.compile(f".{{1,{LONGEST_LINE}}}[^ ]*")
FORMULA_START = r"(?:[\t\r]|\s*[-+=@－＋＝＠])"
"""A spreadsheet computes a text that starts so."""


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
    holds_fractions: bool = False
    """Whether the source stores fractions in it as numbers, so that `1.234` is not open to another reading."""
    is_borrowed: bool = False
    """Whether it comes from a row that this one refers to, or from the document around the list."""


class Row(NamedTuple):
    number: int
    """From 1, as a spreadsheet program counts: titles, headers and empty rows count too."""
    cells: Sequence[str]
    """One for each column, without space at its ends. An empty one is `""`."""


class Aside(Row):
    """What stands among the rows and is no record: a title, a note, a total. Its cells keep to no columns."""

    problem = ""
    """Set where it is data that could not be read."""

    @classmethod
    def lost(cls, number: int, cells: Sequence[str], problem: str) -> "Aside":
        aside = cls(number, cells)
        aside.problem = problem
        return aside


Member = tuple[int, ...]
"""An item's index in each of the lists around it, from the outermost."""


@dataclass(frozen=True)
class Rows:
    """Rows that are read anew whenever they are gone through."""

    read: Callable[[], Iterator[Row]]

    def __iter__(self) -> Iterator[Row]:
        return self.read()


def _locate_cell(row: Row, column: int, member: Member) -> str:
    return f"cell={row.number},{column + 1}"


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    """The worksheet's, table's or list's name. It is empty where the format has none."""
    columns: tuple[Column, ...]
    body: Iterable[Row]
    """All under the header, asides too. It can be gone through any number of times."""
    head: Sequence[Row] = ()
    """The titles, as asides, and then the rows of the header."""
    locate: Callable[[Row, int, Member], str] = _locate_cell
    """Where in the source a cell, or an item in it, stands."""
    related: frozenset[str] = frozenset()
    """The names of the sheets that hold some of the same data, seen from another side."""
    header_is_guess: bool = False
    """Whether nothing but its place tells the header from the rows."""

    @property
    def rows(self) -> Iterator[Row]:
        """Those that are records. A long table is read anew each time."""
        return (row for row in self.body if type(row) is Row)

    @property
    def title(self) -> str:
        """What stands above the header."""
        return " ".join(cell for row in self.head if isinstance(row, Aside) for cell in row.cells if cell)

    @cached_property
    def sample(self) -> Sequence[Row]:
        """Rows from all over the table, `abridged`."""
        return list(map(abridged, drawn(islice(self.rows, SAMPLED_FROM), SAMPLE_ROWS)))

    def values(self, index: int) -> list[str]:
        """The texts of a column in the sample, without the empty ones, and with each item of a list for itself."""
        return [item for row in self.sample for item in items(row.cells[index])]


def drawn(things: Iterable[T], most: int) -> list[T]:
    """Some from all over, in their order: always the same ones, and all if they are few."""
    # Fibonacci hashing spreads the choice evenly, and falls in step with no rhythm of the rows.
    chosen = nsmallest(most, enumerate(things), key=lambda item: item[0] * 2654435769 & 0xFFFFFFFF)
    return [thing for _, thing in sorted(chosen, key=itemgetter(0))]


def abridged(row: Row) -> Row:
    """For telling what a table holds, which the start of a huge cell shows as well as the whole."""
    if max(map(len, row.cells), default=0) <= LONGEST_LINE:
        return row
    return row._replace(cells=[cell[:LONGEST_LINE].rstrip() for cell in row.cells])


def items(cell: str) -> list[str]:
    """The texts in a cell: one, none, or those of a list at any depth."""
    return [item for item in _LIST_MARK.split(cell) if item]


def members(cell: str, depth: int, start: int = 0, member: Member = ()) -> Iterator[tuple[Member, int, str]]:
    """Each item of a cell whose lists nest so deep, with its offset in the cell."""
    if len(member) == min(depth, len(LIST_MARKS)):
        if cell:
            yield member, start, cell
        return
    for index, item in enumerate(cell.split(LIST_MARKS[len(member)])):
        yield from members(item, depth, start, (*member, index))
        start += len(item) + 1


def cell_of(text: str) -> str:
    """A text as a cell holds it: cleaned as any document's text is, but with its line breaks."""
    if is_clean(text):
        return text
    lines = text.encode("utf-8", "replace").decode().splitlines()
    return "\n".join(filter(None, map(clean if len(text) <= LONGEST_LINE else _clean_piecewise, lines)))


def _clean_piecewise(line: str) -> str:
    """All the words of a huge line at once would take ten times its memory."""
    return spaced(clean(piece[0]) for piece in _PIECE.finditer(line))


def cells_of(texts: list[str]) -> list[str]:
    return texts if is_clean(spaced(texts)) else list(map(cell_of, texts))


def spaced(texts: Iterable[str]) -> str:
    """Many texts as one, which `is_clean` only if each of them is. Most are, and one look at them all shows it."""
    return " ".join(filter(None, texts))
