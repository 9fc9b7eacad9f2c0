"""From a grid of cells to its tables: titles, header, records, totals and notes."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, filterfalse, islice, pairwise, zip_longest

from ontobase.document.sheet import Aside, Column, Member, Row, Rows, Sheet, abridged
from ontobase.readers.data import check_width
from ontobase.readers.data.header import Cells, distinct, filled, find_header, paths, votes
from ontobase.readers.data.outline import has_sections, is_among_records, is_lone, sum_rows
from ontobase.values.dittos import Dittos, has_dittos
from ontobase.values.texts import is_placeholder
from ontobase.values.words import words

HEAD_ROWS = 2000
"""These show a table's columns. A grid that is no longer is also searched for further tables."""
_TAIL_ROWS = 30
_BLOCK = 100
_SECTION = "Section"
_COMPARED_ROWS = 20
_SUM = re.compile(r"\D{0,4}\d[\d\W]*\D{0,6}|")
_FOOTNOTE = re.compile(r"\W+|(?:[*†©]|# |\(?\d\) ).*|\(\d+ [\w ]+\)", re.DOTALL)
_RULE = re.compile(r"[-=+_ ]{5,}")
_SENTENCE = re.compile(r"(?:\S+ ){2,}\S+[.!]")


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Iterable[Row]
    """Those that hold anything, of any length."""
    address: Callable[[int, int], str]
    """From a row's number and a column's index to a place."""
    fraction_columns: Collection[int] = ()


def grid_sheets(grid: Grid, header_row: int | None = None) -> Iterator[Sheet]:
    head = list(islice(grid.rows, HEAD_ROWS))
    check_width(max((len(row.cells) for row in head), default=0))
    if len(head) == HEAD_ROWS:
        yield _sheet(grid, head, header_row)
    elif head:
        starts = [0] if header_row is not None else list(_table_starts(list(map(abridged, head))))
        for start, end in pairwise([*starts, len(head)]):
            yield _sheet(replace(grid, rows=head[start:end]), head[start:end], header_row)


def _table_starts(rows: Sequence[Row]) -> Iterator[int]:
    """A further table stands after a gap, under a header that is nothing like the rows above."""
    yield 0
    body = find_header(rows).end
    for index in range(1, len(rows) - 1):
        if index > body and rows[index].number > rows[index - 1].number + 1:
            at = index + (filled(rows[index].cells) == 1)
            above = [row.cells for row in rows[max(body, index - _COMPARED_ROWS) : index]]
            if _is_new_header(rows[at].cells, above, [row.cells for row in rows[at + 1 : at + 4]]):
                yield index
                body = at + 1


def _is_new_header(cells: Cells, above: Sequence[Cells], below: Sequence[Cells]) -> bool:
    if filled(cells) < 2 or any(cell and (is_placeholder(cell) or any(map(str.isdigit, cell))) for cell in cells):
        return False
    over_below, like_below = votes(cells, below)
    under_above, _ = votes(cells, above)
    is_reshaped = _used(above) != _used([cells]) == _used(below)
    return not like_below and over_below > 0 and (is_reshaped or (over_below > 1 and under_above > 1))


def _used(rows: Iterable[Cells]) -> list[int]:
    return [index for index, column in enumerate(zip_longest(*rows, fillvalue="")) if any(column)]


def _sheet(grid: Grid, first_rows: list[Row], header_row: int | None) -> Sheet:
    shown = list(map(abridged, first_rows))
    start, end, is_guess = find_header(shown, header_row)
    records = [row for row in shown[end:] if not isinstance(row, Aside)]
    levels = [row.cells for row in first_rows[start:end]]
    body = [row.cells for row in records]
    # A few rows that are longer than the header have a stray delimiter; they make no column.
    width = max([*map(len, levels), *sorted(map(len, body))[(len(body) - 1) // 2 if levels else -1 :][:1]], default=0)
    used = [index for index in _used([*levels, *body]) if index < width]
    named = paths(levels, width)
    headers = distinct(" ".join(named[index]) or f"column {place}" for place, index in enumerate(used, 1))
    columns = [
        Column(header, named[index], holds_fractions=index in grid.fraction_columns)
        for header, index in zip(headers, used, strict=True)
    ]
    table = _Table(used, width, levels)
    table.learn_outline(records)

    def locate(row: Row, column: int, member: Member) -> str:
        if column == len(used) and not isinstance(row, Aside):
            return grid.address(table.heading_over(row.number), used[0])
        return grid.address(row.number, column if isinstance(row, Aside) else used[column])

    titles = [row if isinstance(row, Aside) else Aside(*row) for row in first_rows[:start]]
    head = [*titles, *(Row(row.number, table.picked(row.cells)) for row in first_rows[start:end])]
    dittos = [at for at, own in enumerate(zip(*map(table.picked, body), strict=True)) if has_dittos(own)]
    rows = Rows(lambda: table.with_sections(_without_dittos(table.body(islice(grid.rows, end, None)), dittos)))
    if table.has_sections:
        header = distinct([*headers, _SECTION])[-1]
        columns.append(Column(header, (_SECTION,)))
        head = [
            row if isinstance(row, Aside) else Row(row.number, [*row.cells, header * (row is head[-1])]) for row in head
        ]
    return Sheet(grid.name, tuple(columns), rows, head, locate, header_is_guess=is_guess)


def _without_dittos(rows: Iterator[Row], columns: list[int]) -> Iterator[Row]:
    def filled_in() -> Iterator[Row]:
        dittos = {at: Dittos[str]() for at in columns}
        for row in rows:
            if type(row) is Row:
                cells = (dittos[at].meant(one, one) or "" if at in dittos else one for at, one in enumerate(row.cells))
                row = Row(row.number, list(cells))
            yield row

    return filled_in() if columns else rows


class _Table:
    """Tells records from the other rows under a header, and fits them to its columns."""

    def __init__(self, used: list[int], width: int, levels: list[Cells]) -> None:
        self._used, self._width, self._levels = used, width, levels
        self._unused = sorted(set(range(width)).difference(used))
        self.has_sections, self._sums = False, set[int]()
        self._headings, self._lone_total = [0], 0

    def learn_outline(self, first_rows: list[Row]) -> None:
        rows = [Row(row.number, self.picked(row.cells)) for row in first_rows]
        self.has_sections, self._sums = has_sections([row.cells for row in rows]), set(sum_rows(rows))
        totals = [at for at, row in enumerate(rows) if "" in row.cells and _is_total(row.cells)]
        # Subtotals come more than once. `Total` is a company too.
        if len(totals) == 1 and is_among_records(rows, totals[0]):
            self._lone_total = rows[totals[0]].number

    def with_sections(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Each record gets a last cell, with the heading that it stands under."""

        def extended() -> Iterator[Row]:
            heading = ""
            for row in rows:
                if not isinstance(row, Aside):
                    row = Row(row.number, [*row.cells, heading])
                elif not row.problem and is_lone(cells := self.picked(row.cells)):
                    heading = cells[0].rstrip(":")
                    self._headings += [row.number] * (row.number > self._headings[-1])
                yield row

        return extended() if self.has_sections else rows

    def heading_over(self, number: int) -> int:
        return self._headings[bisect_left(self._headings, number) - 1] or number

    def picked(self, cells: Cells) -> list[str]:
        return [cells[index] if index < len(cells) else "" for index in self._used]

    def body(self, rows: Iterable[Row]) -> Iterator[Row]:
        return chain.from_iterable(self._blocks(iter(rows)))

    def _blocks(self, rows: Iterator[Row]) -> Iterator[Iterable[Row]]:
        tail: list[Row] = []
        while block := list(islice(rows, _BLOCK)):
            tail += block if self._are_records(block) else chain.from_iterable(map(self._fitted, block))
            yield tail[:-_TAIL_ROWS]
            del tail[:-_TAIL_ROWS]
        yield self._with_notes(tail)

    def _are_records(self, block: list[Row]) -> bool:
        """A quick look: if true, `_fitted` would change none."""
        rows = [row.cells for row in block]
        if self._unused or set(map(len, rows)) != {self._width} or any(level in rows for level in self._levels):
            return False
        gapped = list(filterfalse(all, rows))
        return not gapped or not (self.has_sections or self._sums or any(map(_is_total, gapped)))

    def _fitted(self, row: Row) -> Iterator[Row]:
        if isinstance(row, Aside):
            yield row
            return
        cells = self.picked(row.cells)
        if row.number == self._lone_total:
            yield Aside.lost(*row, "it reads as a total, though it stands among the records and adds none up")
        elif (
            row.cells in self._levels
            or (len(row.cells) == 1 and _RULE.fullmatch(row.cells[0]))
            or ("" in cells and _is_total(cells))
            or row.number in self._sums
            or (self.has_sections and is_lone(cells) and not any(row.cells[self._width :]))
        ):
            yield Aside(*row)
        elif any(row.cells[self._width :]):
            # Which of its values have moved to the next column, nothing shows.
            problem = (
                f"it has {len(row.cells)} cells under {self._width} headers; quote a cell that holds the delimiter"
            )
            yield Aside.lost(*row, problem)
        else:
            yield Row(row.number, cells)
            if any(row.cells[index] for index in self._unused if index < len(row.cells)):
                stray = [cell if index in self._unused else "" for index, cell in enumerate(row.cells)]
                yield Aside.lost(row.number, stray, "it has a cell under no header")

    def _with_notes(self, tail: list[Row]) -> Iterator[Row]:
        """Under the last record may stand totals, and lone cells that are set apart or read as a remark."""
        end = len(tail)
        while end > 1 and (isinstance(tail[end - 1], Aside) or self._may_end(tail[end - 1].cells)):
            end -= 1
        # Where gaps stand between the records too, one sets nothing apart.
        has_gaps = any(after.number > before.number + 1 for before, after in pairwise(tail[:end]))
        most_spaces = max((row.cells[0].count(" ") for row in tail[:end] if row.cells), default=0)
        is_over = False
        for index, row in enumerate(tail):
            if index >= end and not isinstance(row, Aside):
                before = tail[index - 1]
                is_apart = not has_gaps and row.number > before.number + 1 and row.cells[0].count(" ") > most_spaces
                is_apart = is_apart or (isinstance(before, Aside) and _is_total(before.cells))
                is_over = is_over or is_apart or _is_total(row.cells) or _is_note(row.cells)
                if is_over:
                    row = self._as_aside(row)
                elif _SENTENCE.fullmatch(row.cells[0]) and row.cells[0].count(" ") > most_spaces:
                    row = Aside.lost(*self._as_aside(row), "it reads as a note under the table")
            yield row

    def _may_end(self, cells: Cells) -> bool:
        if len(cells) == 1:
            return _opens_note(cells[0])
        return (filled(cells) == 1 and cells[0] != "") or _is_total(cells) or _opens_note(cells[0])

    def _as_aside(self, row: Row) -> Aside:
        cells = dict(zip(self._used, row.cells, strict=True))
        return Aside(row.number, [cells.get(index, "") for index in range(self._width)])


def _is_total(cells: Cells) -> bool:
    label = next(filter(None, cells), "")
    if len(label) > 20 or label.lower().rstrip(": %.,0123456789") not in words("totals"):
        return False
    return filled(cells) > 1 and all(cell is label or _SUM.fullmatch(cell) for cell in cells)


def _opens_note(text: str) -> bool:
    return ":" in text and text.partition(":")[0].partition(" ")[0].lower() in words("note openers")


def _is_note(cells: Cells) -> bool:
    return _opens_note(cells[0]) or _FOOTNOTE.fullmatch(cells[0]) is not None
