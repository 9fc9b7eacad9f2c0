"""Grids from bare lines of handwriting: straighten the page, take off the header, find the columns, then the rows."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean, median

from ontobase.layout.model import Box, Geometry, Grid, GridCell, Word, around
from ontobase.layout.registers.columns import Column, columns_of
from ontobase.layout.registers.header import Heading, header_and_body, headings_of
from ontobase.layout.registers.rows import rows_of
from ontobase.layout.registers.skew import Skew, skew_of
from ontobase.layout.registers.twins import Contents, table_starts
from ontobase.layout.registers.writing import in_reading_order

MOST_LINES = 5000
_FEWEST_LINES = 12
_FEWEST_ROWS = 3
_FEWEST_COLUMNS = 3

Rows = list[list[list[Word]]]


def grids_of_lines(page: Geometry) -> list[Grid]:
    """None unless the source boxes whole lines, and nearly all of the page is such tables."""
    written = [word for word in page.words if word.text.strip() and word.box.width > 0 and word.box.height > 0]
    if not _are_entries(written):
        return []
    skew = skew_of([word.box for word in written])
    sources = {word._replace(box=skew.undone(word.box)): word for word in written}
    header, body = header_and_body(list(sources))
    if len(header) + len(body) < 0.85 * len(sources):
        return []
    tables = [(own, rows_of([one.lines for one in own])) for own in _tables(columns_of(body, headings_of(header)))]
    if not tables or not all(_is_register(rows) and _keep_apart(own) for own, rows in tables):
        return []
    return [_as_on_page(list(_cells(own, rows)), skew, sources) for own, rows in tables]


def _are_entries(words: Sequence[Word]) -> bool:
    """Whole lines, short ones, and in no known font."""
    if not _FEWEST_LINES <= len(words) <= MOST_LINES or fmean(bool(word.font) for word in words) > 0.5:
        return False
    return fmean(" " in word.text for word in words) > 0.05 and median(len(word.text) for word in words) <= 25


def _keep_apart(columns: Sequence[Column]) -> bool:
    """On a receipt or a letter, many lines run on under the lines of another column."""
    middles = [median(line.box.centre for line in one.lines) for one in columns if len(one.lines) > 2]
    lines = [line for one in columns for line in one.lines]
    wide = [line for line in lines if sum(line.box.left < at < line.box.right for at in middles) > 1]
    return sum(len(line.text) for line in wide) < 0.1 * sum(len(line.text) for line in lines)


def _tables(columns: Sequence[Column]) -> list[Sequence[Column]]:
    contents = [
        Contents(" ".join(line.text for one in own.headings for line in one.lines), [line.text for line in own.lines])
        for own in columns
    ]
    tables = (columns[start:end] for start, end in pairwise([*table_starts(contents), len(columns)]))
    return [own for own in tables if any(one.lines for one in own)]


def _is_register(rows: Rows) -> bool:
    """Receipts, letters and columns of prose have few rows that reach over several columns."""
    full = [row for row in rows if sum(map(bool, row)) >= _FEWEST_COLUMNS]
    usual = [column for column in zip(*full, strict=True) if 2 * sum(map(bool, column)) > len(full)]
    depths = [median(len(cell) for cell in column if cell) for column in usual]
    is_full = len(full) >= max(_FEWEST_ROWS, 0.5 * len(rows)) and len(usual) >= _FEWEST_COLUMNS
    return is_full and median(depths) <= 4


def _cells(columns: Sequence[Column], rows: Rows) -> Iterator[GridCell]:
    between = [(a.box.right + b.box.left) / 2 for a, b in pairwise(columns)]
    written = [line.box for one in columns for line in one.lines]
    outer = around([*written, *(heading.box for one in columns for heading in one.headings)])
    xs = sorted([outer.left, *between, outer.right])
    bands = [around(line.box for cell in row for line in cell) for row in rows]
    ys = sorted([bands[0].top, *((a.bottom + b.top) / 2 for a, b in pairwise(bands)), bands[-1].bottom])
    levels = _levels(columns)
    depth = max(map(len, levels))
    yield from _header_cells(levels, xs, min(outer.top, ys[0]), ys[0])
    for row, own in enumerate(rows):
        for column, lines in enumerate(own):
            box = Box(xs[column], ys[row], xs[column + 1], ys[row + 1])
            yield GridCell(depth + row, column, 1, 1, box, in_reading_order(lines))


def _levels(columns: Sequence[Column]) -> list[list[tuple[Heading, ...]]]:
    """Each column's header cells from the top. The headings over the very same columns are one cell."""
    reach: dict[Heading, list[int]] = {}
    for at, column in enumerate(columns):
        for heading in column.headings:
            reach.setdefault(heading, []).append(at)
    return [[tuple(same) for _, same in groupby(column.headings, reach.get)] for column in columns]


def _header_cells(
    levels: Sequence[Sequence[tuple[Heading, ...]]], xs: Sequence[float], top: float, bottom: float
) -> Iterator[GridCell]:
    depth = max(map(len, levels))
    ys = [top + (bottom - top) * row / max(1, depth) for row in range(depth + 1)]
    for row in range(depth):
        # The lowest heading of a column reaches down to the body.
        keys = [(own[row] if row < len(own) else (), len(own) == row + 1) for own in levels]
        for (headings, is_lowest), same in groupby(range(len(levels)), keys.__getitem__):
            if not headings:
                continue
            columns, end = list(same), depth if is_lowest else row + 1
            box = Box(xs[columns[0]], ys[row], xs[columns[-1] + 1], ys[end])
            ordered = sorted(headings, key=lambda one: one.box.middle)
            lines = [line for one in ordered for line in in_reading_order(one.lines)]
            yield GridCell(row, columns[0], end - row, len(columns), box, lines, is_header=True)


def _as_on_page(cells: list[GridCell], skew: Skew, sources: dict[Word, Word]) -> Grid:
    for cell in cells:
        cell.box = skew.redone(cell.box).rounded()
        cell.words = [sources[word] for word in cell.words]
    return Grid(around(cell.box for cell in cells), cells, is_register=True)
