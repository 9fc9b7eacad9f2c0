"""A register on a page as a run of a sheet, whose cells point into the page's text and have their boxes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from ontobase.document.model import Cell, Document
from ontobase.document.place import Place
from ontobase.document.runs import Run
from ontobase.document.sheet import Aside, Column, Row, Sheet


@dataclass(frozen=True)
class Entry:
    """A row of a register."""

    cells: Sequence[Cell | None]
    """The one that covers each column."""
    stated: Sequence[Cell | None]
    """The one whose text holds for each column: its own, or one above that a ditto mark stands for."""
    is_record: bool = True


class Register(Run):
    def __init__(self, document: Document, header: Sequence[Entry], body: Sequence[Entry]) -> None:
        self.page, self.header, self.body = document, header, body
        self._entries = [*header, *body]
        rows = [
            (Row if entry.is_record else Aside)(number, [self.text_of(cell) for cell in entry.stated])
            for number, entry in enumerate(self._entries, 1)
        ]
        sheet = Sheet("", self._columns(), rows[len(header) :], rows[: len(header)])
        super().__init__(sheet, sheet.head, rows[len(header) :])
        self.text = document.text
        self.lines = [self.text[start:end] for start, end in self._spans]

    def text_of(self, cell: Cell | None) -> str:
        return self.page.text[cell.start : cell.end] if cell and cell.start >= 0 else ""

    def _columns(self) -> tuple[Column, ...]:
        columns: dict[str, Column] = {}
        width = len(self._entries[0].cells)
        for at in range(width):
            # A heading over most of the table is its title.
            levels = (cell for cell, _ in groupby(entry.cells[at] for entry in self.header))
            texts = (self.text_of(cell) for cell in levels if cell and 3 * cell.columns <= 2 * width)
            path = tuple(" ".join(text.split()) for text in texts if text)
            header = " ".join(path) or f"column {at + 1}"
            header = f"{header} (column {at + 1})" if header in columns else header
            columns[header] = Column(header, path)
        return tuple(columns.values())

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        """Of what is written in each row itself."""
        spans = [(0, 0)]
        for entry in self._entries:
            row = max(cell.row for cell in entry.cells if cell)
            own = [cell for cell in entry.cells if cell and cell.row == row and cell.start >= 0]
            spans.append((own[0].start, own[-1].end) if own else (spans[-1][1], spans[-1][1]))
        return spans[1:]

    @cached_property
    def starts(self) -> list[int]:
        return [start for start, _ in self._spans]

    def cell_starts(self, index: int) -> list[int]:
        return [cell.start if cell and cell.start >= 0 else self.starts[index] for cell in self._entries[index].stated]

    def bare_document(self) -> Document:
        return self.page

    def place(self, index: int, columns: Iterable[int]) -> Place | None:
        """Around some cells of a row, written in or not."""
        places = [cell.table.places[cell] for at in columns if (cell := self._entries[index].cells[at])]
        if not (boxes := [place.box for place in places if place.box]):
            return None
        left, top, right, bottom = zip(*boxes, strict=True)
        return Place(page=places[0].page, box=(min(left), min(top), max(right), max(bottom)))
