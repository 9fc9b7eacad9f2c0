"""Tables, from the ways in which the formats give their spans."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from ontobase.errors import Cause, SourceError
from ontobase.readers.office.flow import Node, Table, TableCell

MAX_NESTING = 30
_SAME_EDGE = 30
"""In twentieths of a point."""


class Merges:
    """Joins cells that say only that they continue the one above."""

    def __init__(self) -> None:
        self._above: dict[int, TableCell] = {}

    def row(self, cells: Iterable[tuple[int, TableCell, bool]]) -> list[TableCell]:
        """Each cell comes with where it starts, and whether it continues."""
        kept, above, self._above = [], self._above, {}
        for start, cell, continues in cells:
            if continues and start in above:
                above[start].rows += 1
                self._above[start] = above[start]
            else:
                kept.append(cell)
                self._above[start] = cell
        return kept


class Edges:
    """The lines of a grid, where cells give only their own measures."""

    def __init__(self, measures: Iterable[float], slack: float) -> None:
        self._slack = slack
        self._edges: list[float] = []
        for measure in sorted(set(measures)):
            if not self._edges or measure - self._edges[-1] > slack:
                self._edges.append(measure)

    def index(self, measure: float) -> int:
        return bisect_left(self._edges, measure - self._slack)


class CellShape(NamedTuple):
    right: int = 0
    joins_left: bool = False
    joins_above: bool = False


class RowShape(NamedTuple):
    cells: tuple[CellShape, ...] = ()
    is_header: bool = False
    is_deleted: bool = False


@dataclass
class _Level:
    rows: list[tuple[RowShape, list[list[Node]]]] = field(default_factory=list)
    cells: list[list[Node]] = field(default_factory=list)
    content: list[Node] = field(default_factory=list)


class Nesting:
    """RTF and binary Word files have no tables, only paragraphs at some depth, and marks that end cells and rows."""

    def __init__(self) -> None:
        self._levels = [_Level()]

    def _at(self, depth: int) -> _Level:
        if depth > MAX_NESTING:
            raise SourceError(Cause.TOO_DEEP, f"its tables are nested more than {MAX_NESTING} deep")
        while len(self._levels) > max(depth, 0) + 1:
            if self._levels[-1].cells or self._levels[-1].content:
                self.end_row(len(self._levels) - 1, RowShape())
            table = _table(self._levels.pop().rows)
            self._levels[-1].content.append(table)
        self._levels += [_Level() for _ in range(len(self._levels), depth + 1)]
        return self._levels[-1]

    def add(self, nodes: Iterable[Node], depth: int) -> None:
        self._at(depth).content.extend(nodes)

    def end_cell(self, depth: int) -> None:
        level = self._at(depth)
        level.cells.append(level.content)
        level.content = []

    def end_row(self, depth: int, shape: RowShape) -> None:
        level = self._at(depth)
        if not shape.is_deleted:
            level.rows.append((shape, level.cells + [level.content] * bool(level.content)))
        level.cells, level.content = [], []

    def finished(self, is_end: bool = False) -> list[Node]:
        """What is whole since this was last asked."""
        top = self._at(0) if is_end else self._levels[0]
        nodes, top.content = top.content, []
        return nodes


def _table(rows: list[tuple[RowShape, list[list[Node]]]]) -> Table:
    # Rows of as many cells are one grid, even where their borders were dragged apart.
    is_regular = len({len(contents) for _, contents in rows}) == 1
    edges = Edges((cell.right for shape, _ in rows for cell in shape.cells), _SAME_EDGE)
    merges, made = Merges(), []
    for shape, contents in rows:
        cells: list[tuple[int, TableCell, bool]] = []
        column = 0
        for content, own in zip_longest(contents, shape.cells[: len(contents)]):
            own = own or CellShape()
            columns = 1 if is_regular else max(1, edges.index(own.right) + 1 - column)
            if own.joins_left and cells:
                cells[-1][1].columns += columns
            else:
                cells.append((column, TableCell(content, 1, columns, shape.is_header), own.joins_above))
            column += columns
        made.append(merges.row(cells))
    return Table(made, "")
