"""What the rows of a register say: which of them are records, and which earlier cell a ditto mark stands for."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby
from statistics import median

from ontobase.document.model import Cell, Document, Table
from ontobase.document.register import Entry, Register
from ontobase.document.sheet import Row
from ontobase.values.bylines import as_given_name
from ontobase.values.dittos import Dittos, has_dittos
from ontobase.values.words import words

_WORD = re.compile(r"[^\W\d_]+(?::[^\W\d_]+)?")
_END_ROWS = 3


def registers_of(document: Document) -> Iterator[Register]:
    """Tables that stand side by side with the same columns are one list."""
    tables = [_entries(table) for table in document.registers]
    for _, same in groupby(tables, lambda table: (len(table[0]), len([*table[0], *table[1]][0].cells))):
        own = list(same)
        yield _resolved(Register(document, own[0][0], [entry for _, body in own for entry in body]))


def with_first_row_as_header(register: Register) -> Register:
    return Register(register.page, register.body[:1], register.body[1:])


def _entries(table: Table) -> tuple[list[Entry], list[Entry]]:
    """Those of the header, and those of the body. Text that spans columns counts in the first."""
    cells = [cell for row in table.rows for cell in row]
    rows: list[list[Cell | None]] = [[None] * max(cell.column + cell.columns for cell in cells) for _ in table.rows]
    for cell in cells:
        for row in rows[cell.row : cell.row + cell.rows]:
            row[cell.column : cell.column + cell.columns] = [cell] * cell.columns
    entries = [Entry(row, [one if one and one.column == at else None for at, one in enumerate(row)]) for row in rows]
    end = max((cell.row + 1 for cell in cells if cell.is_header), default=0)
    header, body = ([one for one in own if any(one.cells)] for own in (entries[:end], entries[end:]))
    return header, body


def _resolved(register: Register) -> Register:
    body, columns = [], zip(*(row.cells for row in register.rows[register.first :]), strict=True)
    dittos = {at: Dittos[Cell](by_hand=True) for at, own in enumerate(columns) if has_dittos(own, by_hand=True)}
    headings = [row.cells for row in register.sheet.head]
    sums = _unlabelled_sums(register.rows[register.first :])
    written = [row for row in register.rows[register.first :] if any(row.cells)]
    ends = written[:_END_ROWS] + written[-_END_ROWS:]
    for entry, row in zip(register.body, register.rows[register.first :], strict=True):
        is_heading = _numbers_the_columns(row.cells) or (any(row.cells) and row.cells in headings)
        if is_heading or row in sums or _is_sum(row.cells, row in ends):
            body.append(replace(entry, is_record=False))
            continue
        stated = [dittos[at].meant(row.cells[at], own) if at in dittos else own for at, own in enumerate(entry.stated)]
        body.append(replace(entry, stated=stated))
    return Register(register.page, register.header, body)


def _is_sum(cells: Sequence[str], is_at_an_end: bool) -> bool:
    """A row whose only words say that it sums up or carries forward. Where sums are usual, they may be misread."""
    said = [word for cell in cells for word in _WORD.findall(cell.lower()) if len(word) > 2]
    known = [word for group in ("totals", "carried sums") for phrase in words(group) for word in phrase.split()]
    if not 0 < len(said) <= 8:
        return False
    # Carrie and Iva are people.
    telling = [word for word in said if get_close_matches(word, known, 1, 0.82 if is_at_an_end else 1)]
    return 2 * len(telling) > len(said) and not any(map(as_given_name, telling))


def _unlabelled_sums(rows: Sequence[Row]) -> list[Row]:
    """A first or last row with hardly a word, whose counts are mostly over twice those of any row between."""
    written = [row for row in rows if any(map(_count, row.cells))]
    most = [max(map(_count, column)) for column in zip(*(row.cells for row in written[1:-1]), strict=True)]

    def is_far_above(row: Row) -> bool:
        larger = [
            count > 2 * other for count, other in zip(map(_count, row.cells), most, strict=True) if count and other
        ]
        return sum(larger) >= max(3, 0.6 * len(larger)) and len(_WORD.findall(" ".join(row.cells))) <= 4

    return list(filter(is_far_above, (written[0], written[-1]))) if len(written) > 5 else []


def _count(text: str) -> int:
    figure = text.rstrip(".,")
    return int(figure) if figure.isdecimal() and len(figure) < 10 else 0


def _numbers_the_columns(cells: Sequence[str]) -> bool:
    numbers = [cell.strip(".()") for cell in cells if cell]
    return len(numbers) > max(3, len(cells) / 2) and numbers == [str(number + 1) for number in range(len(numbers))]


def as_matched(register: Register, matched: Collection[int], leading: int | None) -> tuple[Register, list[str]]:
    """The register once it is known which columns matter, and the texts of the rows that are only notes.

    `leading` is a column that every record needs. Where it is often blank, it is written only when it changes.
    """
    rows = register.rows[register.first :]
    counts = [sum(any(map(str.isalnum, row.cells[at])) for at in matched) for row in rows]
    written = [count for count, entry in zip(counts, register.body, strict=True) if count and entry.is_record]
    if not written:
        return register, []
    least = 2 if max(written) > 2 and median([count for count in written if count > 1]) > 2 else 1
    least = least if 4 * sum(count > 1 for count in written) > len(written) else 1
    body = [
        replace(one, is_record=one.is_record and count >= least)
        for one, count in zip(register.body, counts, strict=True)
    ]
    notes = [
        " ".join(filter(None, row.cells))
        for row, entry, count in zip(rows, register.body, counts, strict=True)
        if entry.is_record and 0 < count < least
    ]
    return Register(register.page, register.header, _filled_down(register, body, leading)), notes


def _filled_down(register: Register, body: list[Entry], column: int | None) -> list[Entry]:
    if column is None:
        return body
    is_blank = [not register.text_of(entry.stated[column]) for entry in body if entry.is_record]
    if 5 * sum(is_blank) < len(is_blank) or sum(is_blank) < 2:
        return body
    filled, above = [], None
    for entry in body:
        if entry.is_record:
            above = entry.stated[column] if register.text_of(entry.stated[column]) else above
            entry = replace(entry, stated=[above if at == column else cell for at, cell in enumerate(entry.stated)])
        filled.append(entry)
    return filled
