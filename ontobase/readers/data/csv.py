"""Delimited text: CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, compress, dropwhile, islice, repeat, takewhile, tee
from typing import TextIO

from ontobase.document.builder import is_clean
from ontobase.document.sheet import FORMULA_START, Aside, Row, Rows, Sheet, cells_of, spaced
from ontobase.readers.data import Dialect, open_text
from ontobase.readers.data.grid import Grid, grid_sheets
from ontobase.readers.data.header import votes
from ontobase.sources import Source

DELIMITERS = ",;\t|"
LONGEST_CELL = 20_000_000
_NO_DELIMITER = "\x1f"
_SNIFFED = 20_000
_BLOCK = 100
_DECLARATION = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+(?:(?<= )".+)?)"\s*')
"""All of `"A "red" lamp"`, but not of `"Oh" and "Ah"`."""
_GUARDED = re.compile(rf"""^(?:="(.*)"$|'(?={FORMULA_START}|0\d\d+$))""")
"""How an export keeps a spreadsheet from taking `007` for a number, or `+1 415` for a formula."""


def read_csv(source: Source, dialect: Dialect) -> Iterator[Sheet]:
    with open_text(source) as file:
        declared = _DECLARATION.match(file.readline(20))
    with open_text(source) as file:
        delimiter = dialect.delimiter or (declared[1] if declared else delimiter_of(file.read(_SNIFFED)))

    def rows() -> Iterator[Row]:
        with open_text(source) as file:
            yield from csv_rows(islice(_lines(file), bool(declared), None), delimiter or _NO_DELIMITER)

    return grid_sheets(Grid("", Rows(rows), lambda row, column: f"cell={row},{column + 1}"), dialect.header)


def _lines(file: TextIO) -> Iterator[str]:
    return iter(partial(file.readline, 2 * LONGEST_CELL), "")


def delimiter_of(text: str) -> str | None:
    """The one under which the rows are most alike, and their cells look most like values. None for one column."""
    present = [mark for mark in DELIMITERS if mark in text]
    # A delimiter parts the header too, where the marks inside the cells under it begin a row later.
    starts = {mark: start for mark in present if (start := _start_of_like_rows(text, mark))}
    first = min(starts.values(), default=0)
    rivals = [mark for mark in present if mark not in starts and first and _parts_rows_around(text, mark, first)]
    earliest = [mark for mark in starts if starts[mark] == first] + rivals or present
    best = _most_consistent(text, earliest) if earliest[1:] else next(iter(earliest), None)
    return None if best is None or _is_one_column(text, best) else best


def _start_of_like_rows(text: str, mark: str) -> int | None:
    """The first row that a mark parts, if it parts the next ones alike."""
    rows = dropwhile(lambda row: len(row.cells) < 2, csv_rows(text.splitlines(keepends=True), mark))
    first = list(islice(rows, 10))
    return first[0].number if first[1:] and len({len(row.cells) for row in first}) == 1 else None


def _parts_rows_around(text: str, mark: str, number: int) -> bool:
    """Whether a mark parts a row and the one before, as the delimiter of a table with ragged rows would."""
    rows = takewhile(lambda row: row.number <= number, csv_rows(text.splitlines(keepends=True), mark))
    return [len(row.cells) > 1 for row in deque(rows, maxlen=2)] == [True, True]


def _most_consistent(text: str, marks: list[str]) -> str | None:
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    whole_lines = text[: text.rfind("\n") + 1] if len(text) == _SNIFFED and "\n" in text else text
    dialects = [SimpleDialect(mark, '"', "") for mark in marks]
    scores = ConsistencyDetector().compute_consistency_scores(whole_lines.replace("\0", ""), dialects)
    return max(dialects, key=lambda one: scores[one].Q or 0).delimiter


def _is_one_column(text: str, mark: str) -> bool:
    """Under a lone header, `Doe, Jo` is one cell. Under a title there would be a header, of words without spaces."""
    first, *rest = [row.cells for row in csv_rows(text.splitlines(keepends=True), mark)] or [[]]
    if len(first) != 1:
        return False
    parted = [cells for cells in rest if len(cells) > 1]
    is_prose = mark != "\t" and text.count(mark) == text.count(f"{mark} ") and all(len(cells) < 3 for cells in parted)
    in_numbers = mark == "," and not re.search(r"(?<!\d),(?! )|,(?![\d ])|,.*,\d+,", text)
    return not parted or (is_prose and not votes(parted[0], parted[1:])[0]) or in_numbers


def csv_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The rows that hold anything. A stray quote costs no other row than its own."""
    return chain.from_iterable(_blocks(iter(lines), delimiter))


def _blocks(lines: Iterator[str], delimiter: str) -> Iterator[Iterable[Row]]:
    """Many rows at a time, so that one look at them all shows that none needs cleaning."""
    csv.field_size_limit(LONGEST_CELL)
    read, number = partial(csv.reader, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    while True:
        # `behind` stays at the start of the block, to find the line at which a misquoted row starts.
        (lines, behind), block = tee(lines), list[list[str]]()
        try:
            block.extend(islice(read(lines), _BLOCK))
        except csv.Error:
            deque(islice(read(lines := behind), len(block)), maxlen=0)
            yield _numbered(block, number)
            yield _misquoted(number + len(block), next(lines).rstrip("\r\n"), delimiter)
            number += 1
        else:
            if not block:
                return
            del behind
            yield _numbered(block, number)
        number += len(block)


def _numbered(block: list[list[str]], first: int) -> Iterator[Row]:
    joined = spaced(chain.from_iterable(block))
    if ('"' in joined and '="' in joined) or ("'" in joined and " '" in f" {joined}"):
        block = [cells_of([_GUARDED.sub(r"\1", cell) for cell in cells]) for cells in block]
    elif not is_clean(joined):
        block = list(map(cells_of, block))
    # Without the call of Python that `Row` makes.
    return compress(map(tuple.__new__, repeat(Row), enumerate(block, first)), map(any, block))


def _misquoted(number: int, line: str, delimiter: str) -> Iterable[Row]:
    if len(line) > LONGEST_CELL:
        return [Aside.lost(number, [], f"it has a cell of more than {LONGEST_CELL:,} characters")]
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):  # Databases and Spark put a backslash before a quote, and do not double it.
        return _numbered(list(read([line.replace('\\"', '""')], strict=True)), number)
    if line.count('"') % 2:
        return [Aside.lost(number, cells_of([line]), "a quoted cell is not closed")]
    cells, as_typed = next(read([line])), next(read([line], quoting=csv.QUOTE_NONE))
    if len(cells) == len(as_typed):  # No quote guards a delimiter, so those inside a cell are part of its text.
        cells = [quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(one)) else one for one in as_typed]
    return _numbered([cells], number)
