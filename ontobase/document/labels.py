"""Labels: the text that names other text, in a line, a table or a list.

Structure alone often leaves open what is a label, so the caller says which lines read like one.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from ontobase.document.model import Block, Cell, Document, Kind, Table, Trait

LONGEST_LABEL = 48
_COLON = re.compile(r"(?<!\d):(?!//)|:(?!\d|//)|：| = |\.{4,}")
_FIELD_BREAK = re.compile(r".*(?:[;|•·]|[,.!](?= )| [-–—/](?= ))")
_DIGITS = re.compile(r"[$€£¥]\d|\d\D{0,5}\d\D{0,2}\d")
_TITLE_BREAK = re.compile(r" [-–—:»>]+ |\s*[|｜·•]\s*|: ")
_ASIDE = re.compile(r"\([^()]*\)")
_LEADING_MARKS = re.compile(r"^(?:[ ,;:|•·*—▢☐]|–(?![\d$€£]))+")
"""A dash that touches a figure is its minus."""
_LONGEST_LIST = 200
_WIDEST_FORM = 12


class Field(NamedTuple):
    """Offsets in a line: a label, and the value that follows it."""

    label_start: int
    label_end: int
    start: int
    end: int


def inline_fields(line: str, known_labels: dict[int, int]) -> list[Field]:
    """The `label: value` pairs of a line. `known_labels` gives the start of each keyword by its end."""
    labels: list[tuple[int, int, int]] = []
    for colon in _COLON.finditer(line):
        end = colon.start() - (line[colon.start() - 1 : colon.start()] == " ")
        floor = labels[-1][2] if labels else 0
        start = _label_start(line, floor, end, known_labels.get(end, known_labels.get(end - 1)))
        if start is not None:
            labels.append((start, end, colon.end()))
    ends = [start for start, _, _ in labels[1:]] + [len(line)]
    return [
        Field(start, end, *trimmed(line, value, stop)) for (start, end, value), stop in zip(labels, ends, strict=False)
    ]


def _label_start(line: str, floor: int, end: int, known: int | None) -> int | None:
    window = max(floor, end - LONGEST_LABEL)
    cut = _FIELD_BREAK.match(line, window, end if known is None else max(window, known))
    # After a first label, a colon with no break before it is part of the value: "Title: Dune: Part Two".
    start = cut.end() if cut else 0 if window == 0 else None
    if (
        start is not None
        and not holds_value(line[start:end])
        and 0 < len(line[start:end].split()) <= (3 if floor else 6)
    ):
        start, _ = trimmed(line, start, end)
        return start if any(map(str.isalpha, line[start:end])) or known is not None else None
    return known if known is not None and known >= floor else None


def title_parts(title: str) -> list[str]:
    """A page's title is often its subject, its section and its site's name, with marks between them."""
    return _TITLE_BREAK.split(title)


def holds_value(text: str) -> bool:
    """`Filed 3/4/2021:` states a date, while `Phone 2:` and `Price (2021):` are only labels."""
    return _DIGITS.search(_ASIDE.sub("", text)) is not None


def trimmed(line: str, start: int, end: int) -> tuple[int, int]:
    """A span without the spaces, bullets and separators at its ends."""
    text = line[start:end]
    if text[:1].isalnum() and text[-1].isalnum():
        return start, end
    kept = _LEADING_MARKS.sub("", text, count=1)
    kept = kept.removeprefix("- ")
    start += len(text) - len(kept)
    return start, start + len(kept.rstrip(" ,;:|•·*–—/").removesuffix(" -"))


class Naming(NamedTuple):
    """A label, as a span of the text, and the lines that it names."""

    start: int
    end: int
    lines: list[int]
    is_open_ended: bool = False
    """Whether only the first line is surely named, and the rest only if the label is that of a list."""


def namings(document: Document, labels: Collection[int], settled: Collection[int] = ()) -> Iterator[Naming]:
    """What the given lines name. Where one heads a table's column or row, the other headers are labels too."""
    tables: dict[Table, dict[Cell, None]] = {}
    grids: dict[Block, list[int]] = {}
    for line in labels:
        if line in settled:
            continue
        cell = document.cell(line)
        if cell and cell.end - cell.start <= LONGEST_LABEL and _is_only_label(document, cell, line):
            tables.setdefault(cell.table, {})[cell] = None
        elif (row := _outermost(document, line).parent) and row.last - row.first < 30:
            grids.setdefault(row, []).append(line)
        else:
            yield _following(document, line, labels)
    for table, cells in tables.items():
        yield from _table_namings(document, table, cells)
    for row, lines in grids.items():
        yield from list(_grid_namings(row, lines, labels)) or (_following(document, line, labels) for line in lines)


def _is_only_label(document: Document, cell: Cell, line: int) -> bool:
    """Whether a cell is a label, and does not hold one with its value under it."""
    rows = cell.table.rows
    if len(rows[cell.row]) == 1 and cell.first < cell.last:
        return False
    return cell.first == cell.last or cell.is_header or (cell.row == 0 and not document.lines[line].endswith(":"))


def _outermost(document: Document, line: int) -> Block:
    """The largest block that is just this line."""
    block = document.owners[line]
    while block.parent and block.parent.first == block.parent.last:
        block = block.parent
    return block


def _following(document: Document, line: int, labels: Collection[int]) -> Naming:
    """The lines after a label, to the end of the list or paragraph that they start."""
    own = _outermost(document, line)
    tile = own if own.first < own.last else own.parent
    is_caption = tile and tile.parent and (tile.first, tile.last) == (line - 1, line) and line - 1 not in labels
    if is_caption and not document.lines[line].endswith(":"):  # A figure, with what it is under it.
        return Naming(*document.line_span(line), [line - 1], is_open_ended=True)
    count = len(document.lines)
    first = line + 1 + (line + 2 < count and not document.lines[line + 1])
    named: list[int] = []
    if first < count:
        scope = next(block for block in document.holder(first).lineage() if block.last > first or not block.parent)
        for following in range(first, min(scope.last + 1, first + _LONGEST_LIST)):
            owner = document.owners[following]
            opens_section = owner.traits & Trait.HEADING and (named or not document.lines[line].endswith(":"))
            text = document.lines[following]
            if following in labels or not text or opens_section or document.holder(following).kind is Kind.TERM:
                break
            if named and owner.traits & Trait.CONTROL:
                break
            if text.endswith(":") or (named and ": " in text[:25] and document.holder(following).kind is not Kind.ITEM):
                break
            named.append(following)
    return Naming(*document.line_span(line), named, is_open_ended=True)


def _grid_namings(header: Block, lines: list[int], labels: Collection[int]) -> Iterator[Naming]:
    """A table that is built of plain blocks: a row of labels, and after it rows with as many children."""
    width = len(header.children)
    if len(lines) < 2 or not any(line + 1 in lines for line in lines) or header.last - header.first + 1 != width:
        return
    block = header
    while block.parent and block.parent.last == header.last:
        block = block.parent
    siblings = block.parent.children if block.parent else []
    following = (
        siblings[at] for at in range(bisect_right(siblings, header.start, key=lambda one: one.start), len(siblings))
    )
    after = takewhile(lambda sibling: sibling.first not in labels, following)
    rows = [row for sibling in after for row in _rows_of_width(sibling, width, header.children[0].tag, 3)]
    for index, label in enumerate(header.children if rows else ()):
        cells = [row.children[index] for row in rows]
        yield Naming(label.start, label.end, [cell.first for cell in cells if cell.last - cell.first < 3])


def _rows_of_width(block: Block, width: int, tag: str, depth: int) -> Iterator[Block]:
    alike = len({(child.tag, child.names, len(child.children)) for child in block.children}) == 1
    is_list_of_rows = alike and len(block.children[0].children) == width
    if len(block.children) == width and block.children[0].tag == tag and not is_list_of_rows:
        yield block
    elif depth:
        for child in block.children:
            yield from _rows_of_width(child, width, tag, depth - 1)


def _lines_of(blocks: Iterable[Block]) -> list[int]:
    return [line for block in blocks if block.start >= 0 for line in range(block.first, block.last + 1)]


def _table_namings(document: Document, table: Table, labels: Collection[Cell]) -> Iterator[Naming]:
    in_row, in_column = Counter(cell.row for cell in labels), Counter(cell.column for cell in labels)
    header_rows: set[int] = set()
    header_columns: set[int] = set()
    for cell in labels:
        if not _points_right(document, cell) and _heads_column(cell, in_row[cell.row], in_column[cell.column], labels):
            header_rows.add(cell.row)
        else:
            header_columns.add(cell.column)
    levels: list[list[Cell]] = []
    for top, bottom in pairwise([*sorted(header_rows), len(table.rows)]):
        levels.append(table.rows[top])
        if bottom == top + 1:
            continue
        rows = table.rows[top + 1 : bottom]
        is_stacked = _is_stacked(levels, rows, labels)
        for index, level in enumerate(levels):
            yield from _column_namings(level, rows[index :: len(levels)] if is_stacked else rows)
        levels = []
    for row in table.rows:
        if row and row[0].row not in header_rows:
            yield from _row_namings(row, header_columns, labels if header_rows else None)


def _is_stacked(levels: list[list[Cell]], rows: list[list[Cell]], labels: Collection[Cell]) -> bool:
    """Whether a header of several rows belongs to records of as many. Otherwise its levels name the same rows."""
    are_full = all(
        sum(cell in labels for cell in level) > 1 and all(cell.rows == 1 for cell in level) for level in levels
    )
    return are_full and all(len(row) == len(levels[index % len(levels)]) for index, row in enumerate(rows))


def _points_right(document: Document, cell: Cell) -> bool:
    """A label with a colon names the cell beside it, unless that is a label too."""
    right = next(
        (one for one in cell.table.rows[cell.row][:_WIDEST_FORM] if one.column > cell.column and one.start >= 0), None
    )
    return document.text[cell.end - 1] == ":" and right is not None and document.text[right.end - 1] != ":"


def _heads_column(cell: Cell, in_row: int, in_column: int, labels: Collection[Cell]) -> bool:
    rows = cell.table.rows
    row = rows[cell.row]
    right = next((other for other in row if other.column > cell.column and other.start >= 0), None)
    below = next(
        (other for later in rows[cell.row + 1 : cell.row + 2] for other in later if other.column == cell.column), None
    )
    if right is None:
        return len(row) != 2 or cell.column > 0
    if cell.is_header and not right.is_header and right not in labels:
        return False
    if (right in labels) != (below in labels):
        return right in labels
    if in_row != in_column:
        # A header that is repeated down a long table has as many labels in its column as in its row.
        return in_row > in_column or right in labels
    is_top = all(len(earlier) < len(row) for earlier in rows[max(0, cell.row - 3) : cell.row])
    return right.is_header or (is_top and len(rows) > cell.row + 1 and (len(row) > 2 or cell.column > 0))


def _column_namings(headers: list[Cell], rows: list[list[Cell]]) -> Iterator[Naming]:
    columns: dict[int, list[Cell]] = {}
    for row in rows:
        for cell in row:
            if not (cell.columns > 1 and len(row) == 1):  # A row of one wide cell is a subheading or a note.
                columns.setdefault(cell.column, []).append(cell)
    for header in headers:
        if header.start >= 0 and header.end - header.start <= LONGEST_LABEL:
            covered = range(header.column, header.column + header.columns)
            yield Naming(
                header.start, header.end, _lines_of(cell for index in covered for cell in columns.get(index, ()))
            )


def _row_namings(row: list[Cell], header_columns: set[int], only: Collection[Cell] | None) -> Iterator[Naming]:
    places = [index for index, cell in enumerate(row) if cell.column in header_columns and cell.start >= 0]
    for index, stop in pairwise([*places, len(row)]):
        header = row[index]
        if header.end - header.start <= LONGEST_LABEL and (only is None or header in only):
            yield Naming(header.start, header.end, _lines_of(row[index + 1 : stop]))
