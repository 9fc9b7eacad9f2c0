"""The cells of a table that is drawn as a frame of level and upright rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from ontobase.layout.model import Box, Grid, GridCell, around
from ontobase.layout.tables.columns import Column, find_columns
from ontobase.layout.tables.headers import is_data
from ontobase.layout.tables.phrases import FIGURE, Line, Phrase, find_lines, reading_order
from ontobase.layout.tables.rows import find_rows
from ontobase.layout.tables.strokes import Stroke, Strokes, is_parted, tracks
from ontobase.similarity.grouping import Sets

_MOST_LEVELS = 5
_MOST_PLACES = 50_000
"""More than a page can hold text for: such a frame is graph paper or hatching."""


class Lattice:
    """The places between a frame's rules. Places with no rule between them are one cell."""

    def __init__(self, frame: Strokes, phrases: list[Phrase], em: float) -> None:
        box = frame.box()
        self._frame, self._phrases, self._reach = frame, phrases, 0.6 * em
        self._xs = _edges(frame.upright, box.left, box.right, self._reach)
        self._ys = _edges(frame.level, box.top, box.bottom, self._reach)
        self._drop_captions()
        for phrase in self._phrases:
            phrase.first = phrase.last = _index(self._xs, phrase.centre)

    @property
    def phrases(self) -> list[Phrase]:
        return self._phrases

    def _bands(self) -> list[list[Phrase]]:
        bands: list[list[Phrase]] = [[] for _ in self._ys[1:]]
        for phrase in self._phrases:
            bands[_index(self._ys, phrase.middle)].append(phrase)
        return bands

    def _drop_captions(self) -> None:
        """A frame may hold the table's title and notes too."""
        bands = self._bands()
        first, end = 0, len(bands)
        while first < end and self._is_aside(bands[first], first):
            first += 1
        while first < end and self._is_aside(bands[end - 1], end - 1):
            end -= 1
        self._ys = self._ys[first : end + 1]
        self._phrases = [phrase for band in bands[first:end] for phrase in band]

    def _is_aside(self, band: list[Phrase], row: int) -> bool:
        if not band:
            return True
        if is_parted(self._frame.upright, self._xs[0] + self._reach, self._xs[-1] - self._reach, self._middle(row)):
            return False
        lines = find_lines(band)
        return lines[0].phrases[0].is_caption or (any(one.is_wordy for one in band) and len(lines) == len(band))

    def _middle(self, row: int) -> float:
        return (self._ys[row] + self._ys[row + 1]) / 2

    def hides_columns(self) -> bool:
        """Whether white space parts columns that no rule does."""
        by_column: dict[int, list[Phrase]] = {}
        for phrase in self._phrases:
            if self._xs[phrase.first] - self._reach < phrase.left and not self._is_open(phrase):
                by_column.setdefault(phrase.first, []).append(phrase)
        for lines in map(find_lines, by_column.values()):
            split = [line for line in lines if sum(len(one.text) > 1 or one.is_figure for one in line.phrases) > 1]
            split = [line for line in split if line.phrases[-1].is_figure or len(line.phrases[0].text) > 2]
            if len(split) >= max(2, 0.55 * len(lines)) and len(find_columns(split)) > 1:
                return True
        return len(by_column) < 2

    def goes_on_among(self, phrases: Iterable[Phrase]) -> bool:
        """Whether rows of figures follow that it does not enclose, as under a header that alone is framed."""
        foot, reach = self._ys[-1], self._reach
        below = [
            one for one in phrases if foot < one.middle < foot + 7 * reach and self._xs[0] < one.centre < self._xs[-1]
        ]
        for line in find_lines(below)[:2]:
            columns = {_index(self._xs, one.centre) for one in line.phrases}
            is_row = len(columns) >= max(2, 0.7 * (len(self._xs) - 1)) and line.phrases[-1].is_figure
            if is_row and len(self._ys) < 5 and not any(map(is_data, find_lines(self._phrases))):
                return True
        return False

    def is_drawn_whole(self) -> bool:
        """Whether nearly every place has its own sides, as it has not where only some rows or columns are shaded."""
        reach, rows = self._reach, range(len(self._ys) - 1)
        sides = [
            is_parted(self._frame.upright, x - reach, x + reach, self._middle(y)) for x in self._xs[1:-1] for y in rows
        ]
        return len(rows) > 2 and sum(sides) > 0.75 * len(sides)

    def _is_open(self, phrase: Phrase) -> bool:
        return phrase.right > self._xs[phrase.first + 1] + self._reach

    def grid(self) -> Grid | None:
        if len(self._xs) * len(self._ys) > _MOST_PLACES or not self._phrases:
            return None
        unruled = self._hidden_rows()
        self._ys = sorted([*self._ys, *unruled])
        cells = list(self._cells(set(unruled)))
        return _compacted(cells) if any(cell.words for cell in cells) else None

    def _hidden_rows(self) -> list[float]:
        """Where rows meet with no rule between them: a band has several lines of figures, each with its label."""
        columns = [Column(*pair) for pair in pairwise(self._xs)]
        bands = [find_lines(band) for band in self._bands()]
        edges: list[float] = []
        for index, lines in enumerate(bands):
            is_whole_body = len(bands) <= 3 and index == min(1, len(bands) - 1)
            if _holds_rows(lines, is_whole_body) or (_holds_paragraphs(lines) and self._is_closed(index)):
                rows = find_rows(lines, columns, set())
                edges += ((upper[-1].middle + lower[0].middle) / 2 for upper, lower in pairwise(rows))
        return edges

    def _is_closed(self, row: int) -> bool:
        """Whether no cell reaches into a band from above or below."""
        return all(
            y in (self._ys[0], self._ys[-1])
            or is_parted(self._frame.level, y - self._reach, y + self._reach, (left + right) / 2)
            for y in self._ys[row : row + 2]
            for left, right in pairwise(self._xs)
        )

    def _cells(self, unruled: set[float]) -> Iterator[GridCell]:
        xs, ys, width = self._xs, self._ys, len(self._xs) - 1
        content: dict[int, list[Phrase]] = {}
        for phrase in self._phrases:
            content.setdefault(_index(ys, phrase.middle) * width + phrase.first, []).append(phrase)
        for places in self._rooms(unruled):
            for top, left, bottom, right in self._divided(places, content):
                own = product(range(top, bottom), range(left, right))
                words = reading_order([one for y, x in own for one in content.get(y * width + x, ())])
                box = Box(xs[left], ys[top], xs[right], ys[bottom])
                yield GridCell(top, left, bottom - top, right - left, box, words)

    def _rooms(self, unruled: set[float]) -> list[list[int]]:
        xs, ys, width, reach = self._xs, self._ys, len(self._xs) - 1, self._reach
        sets = Sets[int]()
        for row, column in product(range(len(ys) - 1), range(width)):
            x, y, place = xs[column], ys[row], row * width + column
            if column and not is_parted(self._frame.upright, x - reach, x + reach, self._middle(row)):
                sets.join(place, place - 1)
            centre = (x + xs[column + 1]) / 2
            if row and y not in unruled and not is_parted(self._frame.level, y - reach, y + reach, centre):
                sets.join(place, place - width)
        rooms: dict[int, list[int]] = {}
        for place in range(width * (len(ys) - 1)):
            rooms.setdefault(sets.find(place), []).append(place)
        return list(rooms.values())

    def _divided(self, places: list[int], content: dict[int, list[Phrase]]) -> Iterator[tuple[int, int, int, int]]:
        """A room is one cell, unless its text keeps to rules that are drawn only elsewhere in the frame."""
        width = len(self._xs) - 1
        rows, columns = sorted({one // width for one in places}), sorted({one % width for one in places})
        if len(rows) * len(columns) > len(places):
            yield from ((y, x, y + 1, x + 1) for y, x in (divmod(one, width) for one in places))
            return
        phrases = [phrase for place in places for phrase in content.get(place, ())]
        for top, bottom in pairwise(self._row_cuts(rows, phrases)):
            own = [one for one in phrases if top <= _index(self._ys, one.middle) < bottom]
            yield from ((top, left, bottom, right) for left, right in pairwise(self._column_cuts(columns, own)))

    def _row_cuts(self, rows: list[int], phrases: list[Phrase]) -> list[int]:
        if len(rows) > 1 and len({_index(self._ys, one.middle) for one in phrases}) > max(1, 0.7 * len(rows)):
            is_clear = not any(
                one.top + one.size / 4 < self._ys[row] < one.bottom - one.size / 4 for one in phrases for row in rows
            )
            if is_clear and (len(rows) > 3 or all(one.is_figure for one in phrases)):
                return [*rows, rows[-1] + 1]
        return [rows[0], rows[-1] + 1]

    def _column_cuts(self, columns: list[int], phrases: list[Phrase]) -> list[int]:
        if len(columns) < 2 or len({one.first for one in phrases}) < 2:
            return [columns[0], columns[-1] + 1]
        slack = self._reach / 2
        clear = [
            x for x in columns[1:] if not any(one.left + slack < self._xs[x] < one.right - slack for one in phrases)
        ]
        return [columns[0], *clear, columns[-1] + 1]


def _edges(strokes: Sequence[Stroke], low: float, high: float, reach: float) -> list[float]:
    """The outer rules may be missing."""
    ends = [Stroke(low, 0, 0), *strokes, Stroke(high, 0, 0)]
    edges = [(track[0].at + track[-1].at) / 2 for track in tracks(ends, reach * 0.9)]
    return edges if len(edges) > 1 else [low, high]


def _index(edges: Sequence[float], place: float) -> int:
    return bisect_right(edges, place, 1, len(edges) - 1) - 1


def _labelled(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.is_split and line.phrases[0].first == 0]


def _starts(lines: Sequence[Line]) -> list[Line]:
    return [line for line in _labelled(lines) if not line.phrases[0].text[0].islower()]


def _holds_rows(lines: Sequence[Line], is_whole_body: bool) -> bool:
    if len(lines) < 2:
        return False
    data = [one for one in _labelled(lines) if is_data(one) and any(own.text[0] not in "([" for own in one.phrases[1:])]
    return len(data) > 1 or (is_whole_body and max(len(_starts(lines)), sum(map(is_data, lines))) > 3)


def _holds_paragraphs(lines: Sequence[Line]) -> bool:
    """Rows of text, with a blank line across the table before each."""
    spaced = [line for above, line in pairwise(lines) if line.top - above.bottom > 0.8 * line.phrases[0].size]
    starts = _starts(lines)
    return len(starts) > 1 and all(line in spaced for line in starts[1:])


def _compacted(cells: list[GridCell]) -> Grid:
    """Without the rows and columns that have no text of their own, such as those between double rules."""
    filled = [cell for cell in cells if cell.words]
    rows = _needed([(cell.row, cell.row + cell.rows) for cell in filled])
    columns = _needed([(cell.column, cell.column + cell.columns) for cell in filled])
    for cell in cells:
        bottom, right = bisect_left(rows, cell.row + cell.rows), bisect_left(columns, cell.column + cell.columns)
        cell.row, cell.column = bisect_left(rows, cell.row), bisect_left(columns, cell.column)
        cell.rows, cell.columns = bottom - cell.row, right - cell.column
    kept = sorted((cell for cell in cells if cell.rows and cell.columns), key=lambda cell: (cell.row, cell.column))
    _mark_header(kept, len(rows))
    return Grid(around(cell.box for cell in kept), kept)


def _needed(spans: list[tuple[int, int]]) -> list[int]:
    """The fewest tracks that leave each span one."""
    needed: list[int] = []
    for start, end in sorted(spans, key=lambda span: span[1]):
        if not needed or needed[-1] < start:
            needed.append(end - 1)
    return needed


def _mark_header(cells: list[GridCell], height: int) -> None:
    """The first row, and the rows that divide its cells."""
    filled = [cell for cell in cells if cell.words]
    is_form = 2 * sum(map(_is_field, filled)) > len(filled)
    depth = 1 if not is_form and _is_header([cell for cell in filled if cell.row == 0]) else 0
    starts = {(cell.row, cell.column) for cell in cells if cell.words and not FIGURE.fullmatch(cell.words[0].text)}
    for cell in cells:
        if cell.row < depth:
            below = cell.row + cell.rows
            is_over_columns = cell.column > 0 and cell.columns > 1 and bool(cell.words)
            is_divided = is_over_columns and ((below, 0) not in starts or (below, cell.column + 1) in starts)
            depth = min(max(depth, below + is_divided), max(1, height - 1), _MOST_LEVELS)
            cell.is_header = True


def _is_field(cell: GridCell) -> bool:
    """A box of a form, with its number or its label in other type than its value."""
    first, last = cell.words[0], cell.words[-1]
    is_numbered = len(cell.words) > 1 and first.text[0].isdigit() and first.text[-1] == "."
    return is_numbered or first.is_bold > last.is_bold or first.size < 0.85 * last.size


def _is_header(row: list[GridCell]) -> bool:
    """A record has figures, and a form has labels with their values after or under them."""
    phrases = [Phrase(cell.words) for cell in row]
    for cell, phrase in zip(row, phrases, strict=True):
        phrase.first = cell.column
    bold = [word.is_bold for cell in row for word in cell.words]
    if not row or all(bold):
        return bool(row)
    is_form = (len(row) < 4 and bold[0] and not bold[-1]) or (phrases[0].text[-1] == ":" != phrases[-1].text[-1])
    return not is_form and not is_data(Line(phrases))
