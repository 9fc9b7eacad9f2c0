"""Gold in CSV: the reverse of `output/grid.py`, from rows to the objects that JSON Lines would hold."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from ontobase.document.sheet import Aside
from ontobase.evaluation.model import SOURCE, UNLABELLED, GoldProblem
from ontobase.evaluation.names import known_name
from ontobase.ontology.model import Class, Ontology
from ontobase.output.columns import column_names
from ontobase.readers.data.csv import DELIMITERS, csv_rows, delimiter_of

_HEADER = re.compile(rf'^(?:.*[{DELIMITERS}])?[^\S\n]*"? *{SOURCE} *"?[^\S\n]*(?:[{DELIMITERS}].*)?$', re.I | re.M)
_LIST_ITEM = re.compile(r'\s*(\[*)(?:"((?:[^"]|"")*)"|([^;]*?))(\]*)\s*(?:;|\Z)')

_Items = str | list["_Items"]


class GoldTable:
    """The rows under the first line that has a `_source` cell. What stands above it is a title."""

    def __init__(self, text: str, ontology: Ontology, cls: Class) -> None:
        header = _HEADER.search(text)
        if not header:
            raise GoldProblem(1, f"no header has a {SOURCE} column. Gold is CSV or JSON Lines, as extract writes them.")
        self._ontology, self._cls = ontology, cls
        self._text = text[header.start() :]
        self._first_line = text.count("\n", 0, header.start()) + 1
        # The header alone, as the semicolons and apostrophes in the cells below would pass for the dialect's.
        self.delimiter = delimiter_of(header[0]) or ","

    def objects(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """The number of each row, as a spreadsheet counts, and its object."""
        (header_line, header), *rows = self._rows()
        columns = self._columns(header, header_line)
        for line, cells in rows:
            record: dict[str, Any] = {}
            for title, column, cell in zip_longest(header, columns, cells, fillvalue=""):
                if cell and not title:
                    raise GoldProblem(line, f"{cell!r} is under no header. Quote a cell that holds {self.delimiter!r}.")
                if column:
                    self._place(record, self._cls, column.split("."), cell, line)
            yield line, record

    def _rows(self) -> Iterator[tuple[int, Sequence[str]]]:
        for row in csv_rows(io.StringIO(self._text), self.delimiter):
            if isinstance(row, Aside):
                raise GoldProblem(self._first_line + row.number - 1, f"{row.problem}.")
            yield self._first_line + row.number - 1, row.cells

    def _columns(self, header: Sequence[str], line: int) -> list[str]:
        known = frozenset([*column_names(self._ontology, self._cls), UNLABELLED])
        columns = [(known_name(title, known, line) or "") if title else "" for title in header]
        if twice := next((column for column in columns if column and columns.count(column) > 1), None):
            raise GoldProblem(line, f"there are two columns {twice}. Join several values with ; in one cell.")
        return columns

    def _place(
        self, record: dict[str, Any], cls: Class, path: list[str], cell: _Items, line: int, is_split: bool = False
    ) -> None:
        """Put a cell at its dotted path. It is split once, at the first property that holds several values."""
        name, *rest = path
        prop = self._ontology.family_properties(cls).get(name)
        is_list = prop is not None and prop.count.many
        if is_list and isinstance(cell, str):
            cell, is_split = [cell] if is_split else _split(cell, line), True
        if prop is None or prop.nested is None:
            record[name] = cell
            return
        inner = record.setdefault(name, [])
        for index, item in enumerate(cell if is_list else [cell]):
            if index == len(inner):
                inner.append({})
            self._place(inner[index], self._ontology.classes[prop.nested], rest, item, line, is_split)


def _split(cell: str, line: int) -> list[_Items]:
    """`a; "b; c"; [d; e]` as nested lists."""
    open_lists: list[list[_Items]] = [[]]
    for item in _LIST_ITEM.finditer(cell):
        opening, quoted, plain, closing = item.groups()
        for _ in opening:
            inner: list[_Items] = []
            open_lists[-1].append(inner)
            open_lists.append(inner)
        closed = min(len(closing), len(open_lists) - 1)
        open_lists[-1].append((plain if quoted is None else quoted.replace('""', '"')) + closing[closed:])
        del open_lists[len(open_lists) - closed :]
        if item.end() == len(cell):
            break
    if len(open_lists) > 1:
        raise GoldProblem(line, f"a [ is not closed in {cell!r}. Put an item that starts with [ in double quotes.")
    return open_lists[0]
