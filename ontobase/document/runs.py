"""A sheet as text, part by part: a run of rows under their header, with a tab after each cell but the last."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice

from ontobase.document.builder import LONGEST_LINE
from ontobase.document.model import Block, Cell, Document, Kind, Table
from ontobase.document.place import Place
from ontobase.document.sheet import LIST_MARKS, Aside, Member, Row, Sheet

_MOST_ROWS = 250
_MOST_CELLS = 100_000
_SHOWN_MARKS = str.maketrans(LIST_MARKS, ";" * len(LIST_MARKS))


def runs_of(sheet: Sheet) -> Iterator["Run"]:
    body, size = iter(sheet.body), max(1, min(_MOST_ROWS, _MOST_CELLS // max(1, len(sheet.columns))))
    yield Run(sheet, sheet.head, list(islice(body, size)))
    header = [row for row in sheet.head if not isinstance(row, Aside)]
    while rows := list(islice(body, size)):
        yield Run(sheet, header, rows)


def first_rows(sheet: Sheet, most: int) -> "Run":
    return Run(sheet, sheet.head, list(islice(sheet.body, most)))


class Run:
    def __init__(self, sheet: Sheet, head: Sequence[Row], body: list[Row]) -> None:
        self.sheet = sheet
        self.rows = [*head, *body]
        self.first = len(head)
        """The index of the first row under the header."""
        self.lines = ["\t".join(row.cells).rstrip("\t") for row in self.rows]
        """The text of each row."""
        if any(column.lists for column in sheet.columns):
            self.lines = [line.translate(_SHOWN_MARKS) for line in self.lines]
        self.text = "\n".join(self.lines)
        self._last_starts: tuple[int, list[int]] = -1, []

    def indexes_of(self, kind: type[Row]) -> list[int]:
        """Of the rows under the header that are records, or that are asides."""
        return [index for index, row in enumerate(self.rows[self.first :], self.first) if type(row) is kind]

    @cached_property
    def starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.lines[:-1]], initial=0))

    def cell_starts(self, index: int) -> list[int]:
        """Those of the last row are kept, as each of a wide row's values asks for them."""
        if self._last_starts[0] != index:
            lengths = [len(cell) + 1 for cell in self.rows[index].cells[:-1]]
            self._last_starts = index, list(accumulate(lengths, initial=self.starts[index]))
        return self._last_starts[1]

    def cell_at(self, index: int, offset: int) -> tuple[int, int]:
        """The column of an offset in a row, and how far into that cell it is."""
        starts = self.cell_starts(index)
        column = bisect_right(starts, offset) - 1
        return column, offset - starts[column]

    def header_span(self, column: int) -> tuple[int, int] | None:
        """Where the lowest level of a column's header is written."""
        for index in reversed(range(self.first)):
            row = self.rows[index]
            if not isinstance(row, Aside) and row.cells[column]:
                start = self.cell_starts(index)[column]
                return start, start + len(row.cells[column])
        return None

    def _locate(self, document: Document, start: int, end: int) -> Place:
        index = bisect_right(self.starts, start) - 1
        return self.place_in_cell(index, *self.cell_at(index, start))

    def place_in_cell(self, index: int, column: int, offset: int) -> Place:
        row = self.rows[index]
        depth = 0 if isinstance(row, Aside) else len(self.sheet.columns[column].lists)
        member = _member_after(row.cells[column][:offset], depth) if depth else ()
        # A key is no value of the source, so the nearest place is its value in the first row.
        stated = row if row.number or index + 1 == len(self.rows) else self.rows[index + 1]
        return Place(self.sheet.locate(stated, column, member))

    def bare_document(self) -> Document:
        """Its text and places, for those who know the cells already."""
        root = Block(Kind.GROUP, "", None, 0, "", None)
        root.start, root.end, root.first, root.last = 0, len(self.text), 0, 0
        return Document(self.text, root, [], [], [], set(), {}, self._locate)

    def document(self) -> Document:
        """A table, like that of a web page."""
        document, cells = self.bare_document(), Table()
        table = Block(Kind.TABLE, "table", document.root, 0, "", None)
        for index, row in enumerate(self.rows):
            block = Block(Kind.ROW, "tr", table, 0, "", None)
            own = enumerate(zip(row.cells, self.cell_starts(index), strict=False))
            cells.rows.append(
                [_cell(document, block, cells, column, start, len(text)) for column, (text, start) in own]
            )
            _close(block, [cell for cell in cells.rows[-1] if cell.start >= 0])
            table.children += [block] * bool(block.children)
        _close(table, table.children)
        _close(document.root, [table] * bool(table.children))
        document.root.start, document.root.end = 0, len(self.text)
        if not document.lines:
            document.lines, document.starts, document.owners = [""], [0], [document.root]
        return document


def _member_after(before: str, depth: int) -> Member:
    member = []
    for mark in LIST_MARKS[:depth]:
        member.append(before.count(mark))
        before = before.rpartition(mark)[2]
    return tuple(member)


def _cell(document: Document, row: Block, table: Table, column: int, start: int, length: int) -> Cell:
    cell = Cell(Kind.CELL, "cell", row, 0, "", None)
    cell.table, cell.row, cell.column, cell.is_header = table, len(table.rows), column, False
    cell.rows = cell.columns = 1
    if length:
        cell.start, cell.end, cell.first = start, start + length, len(document.lines)
        for offset, line in _lines(document.text[cell.start : cell.end]):
            document.lines.append(line)
            document.starts.append(start + offset)
            document.owners.append(cell)
        cell.last = len(document.lines) - 1
    return cell


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Work on a line grows faster than its length, so a huge one is broken."""
    start = 0
    while start < len(text):
        limit = start + LONGEST_LINE
        end = text.find("\n", start, limit)
        if end < 0:
            end = len(text) if len(text) <= limit else max(text.rfind(" ", start, limit), 0) or limit
        yield start, text[start:end]
        start = end + text[end : end + 1].isspace()


def _close(block: Block, children: Sequence[Block]) -> None:
    block.children = list(children)
    if children:
        block.start, block.first = children[0].start, children[0].first
        block.end, block.last = children[-1].end, children[-1].last
