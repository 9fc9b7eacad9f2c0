"""The JSON that data frames are saved as: a list or an object for each column, or `columns` beside the rows."""

from collections.abc import Callable
from typing import Any

from ontobase.document.sheet import Row
from ontobase.readers.data.grid import Grid
from ontobase.readers.data.nested import Steps
from ontobase.readers.data.tree import Tree, row_cells


def frame_grid(top: dict[str, Tree], path_of: Callable[[Steps], str]) -> Grid | None:
    names = list(top)
    if isinstance(top.get("columns"), list) and (key := next((one for one in names if _are_rows(top[one])), None)):
        return _grid([top["columns"], *top[key]], lambda row, column: path_of([(key, row), (None, column)]))
    keys = [list(own) if isinstance(own, dict) else isinstance(own, list) and range(len(own)) for own in top.values()]
    if len(names) < 2 or not keys[0] or any(own != keys[0] for own in keys):
        return None
    indexes: list[Any] = list(keys[0])
    rows = [[own[index] for own in top.values()] for index in indexes]
    if any(isinstance(cell, dict | list) for row in rows for cell in row):
        return None

    def address(row: int, column: int) -> str:
        index = indexes[row]
        return path_of([(names[column], None), (index, None) if isinstance(index, str) else (None, index)])

    return _grid([names, *rows], address)


def _are_rows(value: Tree) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def _grid(rows: list[list[Tree]], address: Callable[[int, int], str]) -> Grid:
    """`address` counts the rows under the header from 0."""
    filled = [Row(number, cells) for number, row in enumerate(rows, 1) if any(cells := row_cells(row))]
    return Grid("", filled, lambda number, column: address(max(0, number - 2), column), range(len(rows[0])))
