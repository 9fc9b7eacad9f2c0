"""Rows from bare lines.

Each two lines that follow one another in a column speak for or against a rule between them. The rules are then drawn
so that the pairs which stay in one cell have least against them.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median
from typing import NamedTuple

from ontobase.layout.model import Word
from ontobase.layout.registers.writing import is_broken, is_figure

_MOST_LINES = 150
"""In one row."""
_WEIGHTS = {
    "two figures": 2.0,
    "hyphen": -2.0,
    "hanging indent": -3.0,
    "sentence goes on": -1.0,
    "ends an indent": 2.0,
    "stops short": 1.0,
    "row of one cell": 1.2,
    "cell starts low": 0.05,
}
"""Beside that of the distance, which is from -1 to 1."""


class _Line(NamedTuple):
    place: float
    column: int
    against: float
    """What speaks against its being in one cell with the line above it."""
    word: Word


def rows_of(columns: Sequence[Sequence[Word]]) -> list[list[list[Word]]]:
    """The lines of each cell of each row."""
    columns = [sorted(own, key=lambda line: line.box.middle) for own in columns]
    size = median(line.box.height for own in columns for line in own) or 1
    apart = _least_step(columns) or size
    # A lone column of figures numbers the entries, and has the year among them.
    are_counts = sum(map(_holds_figures, columns)) > 1
    clues = [list(_clues(own, apart, size, are_counts and _holds_figures(own))) for own in columns]
    shifts = [0.0] * len(columns)
    # The two pages of a book are seldom level with each other, which a first reading shows.
    for _ in range(2):
        lines = sorted(
            _Line(word.box.middle - shifts[at], at, against, word)
            for at, own in enumerate(columns)
            for word, against in zip(own, clues[at], strict=False)
        )
        rows = [_by_column(lines[start:end], len(columns)) for start, end in pairwise(_cuts(lines, size))]
        shifts = _shifts(rows)
    for at in range(len(columns)):
        _even_out(rows, at)
    return rows


def _even_out(rows: Sequence[Sequence[list[Word]]], column: int) -> None:
    """Where each row has one line, a flourish may have drawn a line's box into the next row."""
    if fmean(len(row[column]) == 1 for row in rows) < 0.7:
        return
    for upper, lower in pairwise(rows):
        lines = upper[column] + lower[column]
        if len(lines) == 2 and not (upper[column] and lower[column]):
            levels = [median(line.box.middle for cell in row for line in cell) for row in (upper, lower)]
            reach = 0.15 * (levels[1] - levels[0])
            if all(one.box.top - reach < at < one.box.bottom + reach for one, at in zip(lines, levels, strict=True)):
                upper[column][:], lower[column][:] = lines[:1], lines[1:]


def _steps(lines: Sequence[Word]) -> list[float]:
    return [b.box.middle - a.box.middle for a, b in pairwise(lines)]


def _least_step(columns: Sequence[Sequence[Word]]) -> float:
    """The step from a line to the next at which they are as likely in two rows as in one."""
    fullest = max(map(len, columns))
    steps = sorted(step for own in columns if 3 * len(own) >= fullest for step in _steps(own))
    # Most of a column's length lies between rows, however many lines its cells have.
    half = sum(steps) / 2
    usual = next((step for step, total in zip(steps, accumulate(steps), strict=True) if total >= half), 0)
    counts = sorted(step for own in columns if _holds_figures(own) for step in _steps(own))
    return min(0.6 * usual, 0.75 * counts[len(counts) // 4]) if len(counts) > 3 else 0.6 * usual


def _holds_figures(lines: Sequence[Word]) -> bool:
    return len(lines) > 2 and fmean(is_figure(line.text) or len(line.text) < 2 for line in lines) > 0.8


def _clues(lines: Sequence[Word], apart: float, size: float, is_counted: bool) -> Iterator[float]:
    yield 0
    margin = max((line.box.right for line in lines), default=0)
    is_prose = bool(lines) and median(len(line.text) for line in lines) > 25
    for (above, line), indent in zip(pairwise(lines), _indents(lines, 0.7 * size), strict=True):
        step = line.box.middle - above.box.middle
        clues = {
            "two figures": is_counted and is_figure(above.text) and is_figure(line.text) and 2 * step > size,
            "hyphen": is_broken(above),
            "hanging indent": is_prose and indent > 0,
            "ends an indent": is_prose and indent < 0,
            "stops short": is_prose and margin - above.box.right > 0.6 * above.box.width,
            "sentence goes on": is_prose and (above.text.endswith(",") or line.text[:1].isdigit()),
        }
        distance = max(-1, min(1, 2 * (step - apart) / apart))
        yield distance + sum(_WEIGHTS[clue] for clue, holds in clues.items() if holds)


def _indents(lines: Sequence[Word], least: float) -> Iterator[int]:
    """For each line but the first, 1 where it hangs under a long one, and -1 where it goes back to the left."""
    indent = 0
    for above, line in pairwise(lines):
        shift = line.box.left - above.box.left
        # What starts beyond the middle of the line above is set to the right, as the word before a sum is.
        hangs = (shift > least or indent > 0) and len(above.text) > 20 and line.box.left < above.box.centre
        indent = -1 if shift < -least else int(hangs)
        yield indent


def _cuts(lines: Sequence[_Line], size: float) -> list[int]:
    """Where each row starts among the lines, and where the last one ends."""
    costs, starts = [0.0, *[float("inf")] * len(lines)], [0] * (len(lines) + 1)
    for start, first in enumerate(lines):
        cost, begun = costs[start], set()
        for end, line in enumerate(lines[start : start + _MOST_LINES], start + 1):
            low = _WEIGHTS["cell starts low"] * (line.place - first.place) / size
            cost += line.against if line.column in begun else min(low, 0.15)
            begun.add(line.column)
            total = cost + 0.3 + _WEIGHTS["row of one cell"] * (len(begun) == 1)
            if total < costs[end]:
                costs[end], starts[end] = total, start
    cuts = [len(lines)]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    return cuts[::-1]


def _by_column(lines: Sequence[_Line], count: int) -> list[list[Word]]:
    cells: list[list[Word]] = [[] for _ in range(count)]
    for line in lines:
        cells[line.column].append(line.word)
    return cells


def _shifts(rows: Sequence[Sequence[Sequence[Word]]]) -> list[float]:
    """How much lower than its rows each column's writing starts."""
    offsets: list[list[float]] = [[] for _ in rows[0]]
    for row in rows:
        starts = {at: cell[0].box.middle for at, cell in enumerate(row) if cell}
        level = median(starts.values())
        for at, start in starts.items():
            offsets[at].append(start - level)
    return [median(own) if len(own) > 2 else 0 for own in offsets]
