"""The rows that outline a table and say so in no word: the headings of its sections, and sums without a label."""

import re
from collections.abc import Iterator, Sequence
from math import isclose

from ontobase.document.sheet import Row
from ontobase.readers.data.header import Cells, filled

_FIGURE = re.compile(r"[^\w-]{0,3}(-?\d[\d,.' ]{0,24}?)(?:[.,](\d\d?))?(?: ?[^\w\s])?")
_LEAST_WIDTH = 3


def has_sections(rows: Sequence[Cells]) -> bool:
    """Whether the lone cells that open rows are headings. One may as well be a record of which only a name is known."""
    at = [index for index, cells in enumerate(rows[:-1]) if is_lone(cells) and filled(rows[index + 1]) >= _LEAST_WIDTH]
    full = [cells[0] for cells in rows if filled(cells) >= _LEAST_WIDTH]
    if not at or len(full) <= len(at):
        return False
    looks = {_look(text) for text in full}
    is_unlike = all(_look(rows[index][0]) not in looks for index in at)
    return (at[0] == 0 and (len(at) > 1 or is_unlike)) or (len(at) > 1 and is_unlike)


def is_lone(cells: Cells) -> bool:
    return bool(cells and cells[0]) and not any(cells[1:])


def _look(text: str) -> tuple[bool, bool, bool, bool]:
    return bool(text), any(map(str.isdigit, text)), text.isupper(), text.endswith(":")


def sum_rows(rows: Sequence[Row]) -> Iterator[int]:
    """The numbers of the rows of nothing but figures that add up the table, or the section, above them."""
    records: list[Cells] = []
    start = 0
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        ends_section = not (following and following.cells[:1] != [""] and not is_lone(following.cells))
        if is_lone(row.cells):
            start = len(records)
        elif (
            ends_section
            and _is_bare(row.cells, records)
            and (_adds_up(row.cells, records[start:]) or _adds_up(row.cells, records))
        ):
            start = len(records)
            yield row.number
        else:
            records.append(row.cells)


def is_among_records(rows: Sequence[Row], at: int) -> bool:
    """Whether a row has fuller ones on both sides, and no sum of those above it."""
    cells = [row.cells for row in rows]
    is_between = 0 < at < len(rows) - 1 and filled(cells[at + 1]) >= filled(cells[at - 1]) > filled(cells[at])
    return is_between and not _adds_up(cells[at], cells[:at], fewest=1)


def _is_bare(cells: Cells, above: Sequence[Cells]) -> bool:
    """Whether it lacks the first cell, which the records have."""
    return (
        cells[:1] == [""]
        and bool(above)
        and all(one[0] for one in above[-5:])
        and all(map(_FIGURE.fullmatch, filter(None, cells)))
    )


def _adds_up(cells: Cells, above: Sequence[Cells], fewest: int = 2) -> bool:
    for column, cell in enumerate(cells):
        parts = [part for one in above if (part := _number(one[column]))] if cell else []
        if len(parts) >= fewest and isclose(sum(parts), _number(cell), abs_tol=0.011):
            return True
    return False


def _number(text: str) -> float:
    """Near enough for a check of sums: a mark before the last one or two digits is the decimal mark."""
    figure = _FIGURE.fullmatch(text)
    return float(f"{re.sub(r'[^-0-9]', '', figure[1]) or 0}.{figure[2] or 0}") if figure else 0.0
