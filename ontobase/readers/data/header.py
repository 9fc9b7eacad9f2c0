"""Which of a grid's first rows are its header, and what they call the columns."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ontobase.document.sheet import Aside, Row
from ontobase.values.texts import is_placeholder
from ontobase.values.units import currency_of, unit_of
from ontobase.values.words import words

_MOST_TITLE_ROWS = 30
_MOST_LEVELS = 4
_COMPARED_ROWS = 100
_FIGURE = re.compile(r"\W{0,3}\d[\d\W]*(?:[^\W\d]{1,3}\W?)?|[A-Z]{3} ?\d[\d\W]*")
_DIGIT = re.compile(r"\d")

Cells = Sequence[str]


class Header(NamedTuple):
    """Indexes of rows. Titles stand before `start`; where there is no header, `end` is `start`."""

    start: int
    end: int
    is_guess: bool = False


def filled(cells: Cells) -> int:
    return len(cells) - cells.count("")


def find_header(rows: Sequence[Row], number: int | None = None) -> Header:
    """`number` is the header's row, as the caller gives it."""
    if number:
        at = next((index for index, row in enumerate(rows) if row.number >= number), len(rows) - 1)
        return Header(at, at + 1)
    grid = [() if isinstance(row, Aside) else row.cells for row in rows[: _MOST_TITLE_ROWS + _COMPARED_ROWS]]
    start = _first_of_table(grid, rows)
    if number == 0:
        return Header(start, start)
    end = start + 1
    while start and end - start < _MOST_LEVELS and _is_level_above(grid[start - 1], grid[start]):
        start -= 1
    while end < len(grid) - 1 and end - start < _MOST_LEVELS and _goes_on(grid[end - 1], grid[end], grid[end + 1 :]):
        end += 1
    if end - start > 1:
        return Header(start, end)
    as_header, as_row = votes(grid[start], grid[end:])
    return Header(start, start) if as_row > 2 * as_header else Header(start, end, is_guess=not as_header)


def _first_of_table(grid: Sequence[Cells], rows: Sequence[Row]) -> int:
    """The first row that is not much emptier than the fuller ones, as titles and remarks are."""
    counts = [filled(cells) for cells in grid]
    usual = sorted(counts)[len(counts) * 3 // 4]
    is_narrow = usual < 2
    for index, count in enumerate(counts[: min(_MOST_TITLE_ROWS, len(counts) - 1)]):
        first = next(filter(None, grid[index]), "")
        is_apart = rows[index + 1].number > rows[index].number + 1
        is_remark = count <= 2 and (first.endswith(":") or first.startswith("# "))
        if is_narrow:
            # Only a gap tells a title from the header of a single column, or of one that is nearly so.
            goes_on = index + 2 < len(rows) and rows[index + 2].number == rows[index + 1].number + 1
            titles = next((at for at in range(index, min(4, len(rows) - 2)) if _ends_titles(rows, at)), None)
            if count > 1 or titles is None or not (goes_on or titles > index):
                return index
        elif (
            2 * count > usual
            and count > 1
            and not (count < usual and (is_remark or _is_outdone(grid, index, is_apart)))
        ):
            return index
    return len(grid) - 1 if len(grid) <= _MOST_TITLE_ROWS and counts[-1] > max(1, counts[0]) else 0


def _ends_titles(rows: Sequence[Row], at: int) -> bool:
    """A gap, with a short line under it and one of several words above."""
    above, below = (" ".join(rows[index].cells).split() for index in (at, at + 1))
    is_header = votes(rows[at + 1].cells, [row.cells for row in rows[at + 2 : at + 20]])[0] > 0
    is_title = len(above) > max(2, len(below)) and not _DIGIT.search("".join(below))
    return rows[at + 1].number > rows[at].number + 1 and (is_header or is_title)


def _is_outdone(grid: Sequence[Cells], index: int, is_apart: bool) -> bool:
    """`Supplier, Acme` is no header if a fuller one comes soon."""
    fuller = next(
        (at for at in range(index + 1, min(len(grid), index + 8)) if filled(grid[at]) > filled(grid[index])), None
    )
    if fuller is None:
        return False
    as_header, as_row = votes(grid[fuller], grid[fuller + 1 :])
    return not as_row and (as_header > 0 or (is_apart and filled(grid[index]) == 2))


def votes(cells: Cells, below: Sequence[Cells]) -> tuple[int, int]:
    """How many columns show a row to be their header, and how many to be like the rest."""
    as_header = as_row = repeats = 0
    counts_up = _counts_up(cells)
    for index, cell in enumerate(cells):
        column = [row[index] for row in below if index < len(row) and not is_placeholder(row[index])]
        if is_placeholder(cell) or (counts_up and cell.isdecimal()):
            as_header += cell.isdecimal()
        elif not column:
            as_row += not below and _FIGURE.fullmatch(cell) is not None
        elif _DIGIT.search(cell):
            as_row += _shape(cell) in set(map(_shape, column))
        elif _are_figures(column):
            as_header += 1
        else:
            repeats += cell in column and cells not in below and not _is_reworded(cells, below)
    # A header may come again in its column, as where a feature is ticked with its own name.
    return as_header, as_row + (repeats if not as_header and 2 * repeats >= len(cells) else 0)


def _is_reworded(cells: Cells, below: Sequence[Cells]) -> bool:
    """Whether a row comes again with a few cells changed, as the header of a long table does."""
    return any(2 * sum(map(str.__eq__, cells, row)) > len(cells) for row in below)


def _counts_up(cells: Cells) -> bool:
    """Years, or sizes, as the headers of columns."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) <= 4]
    steps = {after - before for before, after in pairwise(numbers)}
    if len(numbers) > 1 and all(1800 <= number <= 2100 for number in numbers):
        return steps in ({1}, {-1}) or (len(numbers) > 2 and (min(steps) > 0 or max(steps) < 0))
    return len(numbers) > 3 and steps == {1}


def _are_figures(column: Sequence[str]) -> bool:
    return 10 * sum(_DIGIT.search(cell) is not None for cell in column) >= 7 * len(column)


def _shape(cell: str) -> str:
    if _FIGURE.fullmatch(cell):
        return re.sub(r"-?\d[\d.,'’\xa0]*", "9", cell)
    return re.sub(r"[^\W\d]", "a", _DIGIT.sub("9", cell))


def _is_level_above(upper: Cells, lower: Cells) -> bool:
    """Each of its cells spans several of the lower ones, or has nothing else under it."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    used = [index for index, (_, under) in enumerate(pairs) if under]
    starts = [index for index, (cell, _) in enumerate(pairs) if cell and (not index or cell != pairs[index - 1][0])]
    if not used or not starts or (len(starts) == 1 and starts[0] <= used[0]):
        return False  # That is a title.
    spans = [
        (start, bisect_left(used, end) - bisect_left(used, start)) for start, end in pairwise([*starts, len(pairs)])
    ]
    return (
        all(width > 1 or pairs[start][1] in ("", pairs[start][0]) for start, width in spans)
        and any(width > 1 for _, width in spans)
        and not any(_FIGURE.fullmatch(cell) for cell in lower if not _counts_up(list(dict.fromkeys(lower))))
    )


def _goes_on(upper: Cells, lower: Cells, below: Sequence[Cells]) -> bool:
    """Whether the row under a header is a further level of it, or gives its units."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    if _is_level_above(upper, lower):
        return any(cell and under in ("", cell) for cell, under in pairs) or votes(lower, below)[0] > 0
    under_figures = (
        not cell.strip("-–—") or _are_figures([row[at] for row in below if any(row[at : at + 1])])
        for at, cell in enumerate(lower)
    )
    return _are_units(lower) and all(under_figures)


def _are_units(cells: Cells) -> bool:
    units = [cell.strip("()[]") for cell in cells if cell.strip("-–—")]
    return len(cells) > len(units) > 0 and all(
        unit_of(unit) or currency_of(unit) or unit.lower() in words("counting units") for unit in units
    )


def paths(levels: Sequence[Cells], width: int) -> list[tuple[str, ...]]:
    """Each column's levels. An upper cell reaches right over the empty ones, as far as the cell above it does."""
    grid = [[" ".join(cell.split("\n")) for cell in (*cells, *[""] * width)[:width]] for cells in levels]
    if len(grid) > 1 and _are_units(grid[-1]):
        units = [cell.strip("()[]-–—") for cell in grid.pop()]
        grid[-1] = [f"{cell} ({unit})" if cell and unit else cell for cell, unit in zip(grid[-1], units, strict=True)]
    for depth, level in enumerate(grid[:-1]):
        for index in range(1, width):
            is_same_group = all(above[index] == above[index - 1] for above in grid[:depth])
            has_below = all(
                any(below[at] not in ("", level[at]) for below in grid[depth + 1 :]) for at in (index - 1, index)
            )
            if not level[index] and is_same_group and has_below:
                level[index] = level[index - 1]
    return [tuple(dict.fromkeys(level[index] for level in grid if level[index])) for index in range(width)]


def distinct(headers: Iterable[str]) -> list[str]:
    """`Phone`, `Phone (2)`."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for header in headers:
        own = header
        while own in taken:
            repeats[header] += 1
            own = f"{header} ({repeats[header] + 1})"
        taken[own] = None
    return list(taken)
