"""Tables as a document has them: one may go on over pages, with or without its header."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from ontobase.document.place import Leaf, Place
from ontobase.layout.lines import Line
from ontobase.layout.model import Grid, Word
from ontobase.layout.paragraphs import Paragraph, is_full
from ontobase.values.words import words as function_words

_NOTES = "|".join(map(re.escape, sorted(function_words("continuation notes"))))
_CONTINUED = re.compile(rf"(?:^|[(\[,:–—-] ?)(?:{_NOTES})\b[^\d]{{0,25}}$", re.IGNORECASE)
_FIGURE = re.compile(r"\d")


@dataclass(eq=False, slots=True)
class TableCell:
    column: int
    span: tuple[int, int]
    """How many rows and columns it covers."""
    is_header: bool
    lines: list[Line]
    place: Place | None = None
    """Set in a register."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


Row = list[TableCell]


@dataclass(eq=False)
class LongTable:
    rows: list[Row]
    columns: list[tuple[float, float]]
    """From where to where each reaches, on the last page."""

    @classmethod
    def of(cls, grid: Grid, leaf: Leaf) -> "LongTable":
        rows: list[Row] = [[] for _ in range(max(cell.row for cell in grid.cells) + 1)]
        columns = [(grid.box.left, grid.box.left)] * max(cell.column + cell.columns for cell in grid.cells)
        for cell in grid.cells:
            lines = [Line([one], leaf) for one in cell.words] if grid.is_register else _cell_lines(cell.words, leaf)
            place = Place(page=leaf.number, box=cell.box, leaf=leaf) if grid.is_register else None
            rows[cell.row].append(TableCell(cell.column, (cell.rows, cell.columns), cell.is_header, lines, place))
            if cell.columns == 1:
                left, right = columns[cell.column] if columns[cell.column][1] > grid.box.left else cell.box[::2]
                columns[cell.column] = min(left, cell.box.left), max(right, cell.box.right)
        return cls(rows, columns)

    @property
    def header(self) -> list[Row]:
        """The rows that name the columns, where that is marked or there is no figure in the first."""
        marked = next((at for at, row in enumerate(self.rows) if not any(one.is_header for one in row)), 0)
        if marked and all(one.is_header or not one.lines for row in self.rows[:marked] for one in row):
            return self.rows[:marked]
        return [] if any(_FIGURE.search(cell.text) for cell in self.rows[0]) else self.rows[:1]

    def column_of(self, left: float, right: float) -> int | None:
        """The one column that some text stands in."""
        shares = [min(right, end) - max(left, start) for start, end in self.columns]
        best = max(range(len(shares)), key=shares.__getitem__)
        return best if shares[best] > 0 and sum(max(share, 0) for share in shares) < 1.25 * shares[best] else None

    def go_on_with(self, other: "LongTable") -> bool:
        """Take the rows of the table that the next page starts with, if it is the same table."""
        repeated = 0
        while repeated < min(len(self.rows), len(other.rows), 6) and _same(self.rows[repeated], other.rows[repeated]):
            repeated += 1
        # Forms that are filled in alike start with equal rows, and are no table that goes on.
        if repeated > max(len(self.header), 1) or (not repeated and self._is_other_header(other.rows[0])):
            return False
        rows = other.rows[repeated:]
        if len(other.columns) == len(self.columns) and (repeated or _are_as_wide(self.columns, other.columns)):
            self.columns = other.columns
        elif (fitted := self._fitted([[cell.lines for cell in row if cell.lines] for row in rows])) is None:
            return False
        else:
            rows = fitted
        self._extend([[replace(cell, is_header=False) for cell in row] for row in rows])
        return True

    def take_rest(self, paragraph: Paragraph) -> bool:
        """The last row or two, alone on their page, are too few to have been seen as a table."""
        rows = self._fitted(paragraph.rows) if len(paragraph.rows[0]) > 1 else None
        if rows and _same(rows[0], self.rows[0]):
            del rows[0]
        elif not rows or self._is_other_header(rows[0]) or not self._is_filled(rows[0]):
            return False
        for row in rows:
            self._extend([row])
        return True

    def take_end_of_cell(self, paragraph: Paragraph) -> bool:
        """The lines of one cell that the break cut off stand above the next page's rows, and were not seen as one."""
        if any(len(row) > 1 for row in paragraph.rows):
            return False
        rows = self._fitted([[[line for (field,) in paragraph.rows for line in field]]])
        return bool(rows and self._mend(rows[0]))

    def take_start(self, paragraph: Paragraph) -> bool:
        """And so are a header and a row at the foot of the page before."""
        rows = self._fitted(paragraph.rows)
        if not rows or not all(map(self._is_filled, rows)):
            return False
        start = LongTable(rows, self.columns)
        if not start.go_on_with(self):
            return False
        self.rows = start.rows
        return True

    def _is_filled(self, row: Row) -> bool:
        return sum(bool(cell.lines) for cell in row) >= max(2, 0.6 * len(self.columns))

    def _is_other_header(self, row: Row) -> bool:
        """It has words in all the columns in which this table has figures."""
        body = self.rows[1:][-5:]
        figures = [{cell.column for cell in own if _FIGURE.search(cell.text)} for own in body]
        numeric = {column for own in figures for column in own if 2 * sum(column in one for one in figures) > len(body)}
        texts = [cell.text for cell in row if cell.column in numeric and cell.lines]
        is_bold = [all(line.is_bold for cell in own for line in cell.lines) for own in (row, *body[-1:])]
        return is_bold == [True, False] or (
            bool(texts) and all(len(one) > 2 and not _FIGURE.search(one) for one in texts)
        )

    def _fitted(self, rows: list[list[list[Line]]]) -> list[Row] | None:
        fitted = []
        for fields in rows:
            row = [TableCell(column, (1, 1), False, []) for column in range(len(self.columns))]
            for lines in fields:
                column = self.column_of(min(one.left for one in lines), max(one.right for one in lines))
                if column is None or row[column].lines:
                    return None
                row[column].lines = list(lines)
            fitted.append(row)
        return fitted

    def _extend(self, rows: list[Row]) -> None:
        self.rows += rows[1:] if rows and self._mend(rows[0]) else rows

    def _mend(self, row: Row) -> bool:
        """Make the last row whole, if the break cut it in two and this is its rest."""
        if len(row) != len(self.rows[-1]):
            return False
        filled = [(cell, above) for cell, above in zip(row, self.rows[-1], strict=True) if cell.lines]
        is_rest = all(above.lines and self._reads_on(above, cell) for cell, above in filled)
        if not is_rest or 2 * len(filled) > sum(bool(cell.lines) for cell in self.rows[-1]):
            return False
        for cell, above in filled:
            above.lines += cell.lines
        return True

    def _reads_on(self, above: TableCell, cell: TableCell) -> bool:
        """With a small letter, or after a full line in a column whose cells wrap."""
        if cell.text[0].islower():
            return True
        last, first = above.lines[-1], cell.lines[0]
        column = [one.lines for row in self.rows[-100:] for one in row if one.column == above.column]
        wrapped = [line.right for lines in column for line in lines[:-1] if line.leaf.number == last.leaf.number]
        return bool(wrapped) and last.is_bold == first.is_bold and is_full(last, first, max(wrapped))


def says_continued(paragraph: Paragraph) -> bool:
    return len(paragraph.rows) == 1 and len(paragraph.rows[0][-1]) <= 2 and bool(_CONTINUED.search(paragraph.last.text))


def _same(row: Row, other: Row) -> bool:
    own, theirs = ("".join(cell.text for cell in one).replace(" ", "").lower() for one in (row, other))
    return own == theirs != ""


def _are_as_wide(columns: list[tuple[float, float]], others: list[tuple[float, float]]) -> bool:
    """Facing pages have different margins, so only the distances between columns count."""
    reach = 0.12 * (columns[-1][1] - columns[0][0])
    shifts = [(sum(other) - sum(own)) / 2 for own, other in zip(columns, others, strict=True)]
    return all(abs(one - other) < reach for one, other in pairwise(shifts))


def _cell_lines(words: list[Word], leaf: Leaf) -> list[Line]:
    if len(words) < 2:
        return [Line(words, leaf)] if words else []
    count, numbers = 0, [0]
    for before, word in pairwise(words):
        count += word.box.left < before.box.left or word.box.top > before.box.bottom - 0.3 * word.size
        numbers.append(count)
    return [
        Line([word for _, word in own], leaf)
        for _, own in groupby(zip(numbers, words, strict=True), lambda one: one[0])
    ]
