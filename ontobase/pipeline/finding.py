"""A source's tables: found on its pages, or taken from its markup or its sheets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from ontobase import readers
from ontobase.document.found import FoundCell, FoundTable
from ontobase.document.model import Block, Cell, Document, Kind, Trait
from ontobase.document.sheet import Aside, Column, Sheet, items
from ontobase.errors import Cause, SourceError
from ontobase.layout.elements import as_it_lies, measured
from ontobase.layout.model import Geometry, Grid, Word
from ontobase.layout.registers import find_registers
from ontobase.layout.running import Page, with_running_text
from ontobase.layout.spelling import Vocabulary, typed
from ontobase.layout.tables import find_grids
from ontobase.readers.data import Dialect
from ontobase.sources import Source

MOST_CELLS = 5_000_000
"""A table is held in memory whole."""


def tables_of(source: Source, dialect: Dialect, warn: Callable[[str], None]) -> Iterator[FoundTable]:
    if readers.page_format(source):
        yield from _from_pages(readers.read_geometry(source), source.name, warn)
    elif format := readers.data_format(source, dialect):
        for sheet in readers.data.read_as(format, source, dialect):
            yield from _from_sheet(sheet, source.name, warn)
    else:
        for document in readers.read_source(source):
            for warning in document.warnings:
                warn(warning)
            yield from _from_document(document, source.name)


def _from_pages(pages: Iterable[Geometry], name: str, warn: Callable[[str], None]) -> Iterator[FoundTable]:
    """A running header is no row of the table under it."""
    registers: dict[int, list[Grid]] = {}

    def prepared(page: Geometry) -> Page:
        for warning in page.warnings:
            warn(warning)
        registers[page.number] = find_registers(page)
        return as_it_lies(page) if registers[page.number] else measured(page)

    for page in with_running_text(map(prepared, pages)):
        yield from _from_grids(registers.pop(page.leaf.number) or find_grids(page.geometry), page, name)


def _from_grids(grids: list[Grid], page: Page, name: str) -> Iterator[FoundTable]:
    vocabulary = Vocabulary(page.geometry.words)
    for grid in grids:
        cells = [
            FoundCell(cell.row, cell.column, cell.rows, cell.columns, text)
            for cell in grid.cells
            if (text := _text(cell.words, vocabulary))
        ]
        depth = max((cell.row + cell.rows for cell in grid.cells if cell.is_header), default=0)
        if cells:
            yield FoundTable(name, page.leaf.number, cells, depth, page.leaf.as_scanned(grid.box))


def _text(words: list[Word], vocabulary: Vocabulary) -> str:
    pieces = []
    for index, word in enumerate(words):
        after = words[index + 1] if index + 1 < len(words) else None
        if after and len(word.text) > 1 and word.text[-1] in "-\xad¬" and _is_below(after, word):
            # Cells are seldom hyphenated, except where one word is too long for them.
            is_alone = not index or _is_below(word, words[index - 1])
            may_go = is_alone or word.text[-1] != "-" or vocabulary.has(word.text[:-1] + after.text)
            pieces.append(typed(word.text[:-1]) + (vocabulary.joint(word.text, after.text) or ("" if may_go else "-")))
        else:
            pieces.append(f"{typed(word.text)} ")
    return "".join(pieces).strip()


def _is_below(word: Word, other: Word) -> bool:
    return word.box.top > other.box.top + other.size / 2


def _from_sheet(sheet: Sheet, name: str, warn: Callable[[str], None]) -> Iterator[FoundTable]:
    """Totals and subheadings are rows of it. The notes under it are not."""
    depth = max((len(column.path) for column in sheet.columns), default=0)
    cells = sorted(_header_cells(sheet.columns, depth))
    end = len(cells)
    for index, row in enumerate((row for row in sheet.body if any(row.cells)), depth):
        own = [FoundCell(index, col, 1, 1, "; ".join(items(text))) for col, text in enumerate(row.cells) if items(text)]
        cells += own
        if isinstance(row, Aside) and row.problem:
            warn(f"row {row.number}: {row.problem}")
        if not isinstance(row, Aside) or row.problem or len(own) > 1:
            end = len(cells)
        if len(cells) > MOST_CELLS:
            raise SourceError(Cause.TOO_LARGE, f"it has a table of more than {MOST_CELLS:,} cells; use `extract`")
    if end:
        yield FoundTable(name, 1, cells[:end], depth)


def _header_cells(columns: Sequence[Column], depth: int) -> Iterator[FoundCell]:
    for level in range(depth):
        start = 0
        for (path, is_lowest), group in groupby((one.path[: level + 1], len(one.path) == level + 1) for one in columns):
            width = len(list(group))
            if is_lowest:
                yield from (FoundCell(level, start + step, depth - level, 1, path[-1]) for step in range(width))
            elif len(path) > level:
                yield FoundCell(level, start, 1, width, path[-1])
            start += width


def _from_document(document: Document, name: str) -> Iterator[FoundTable]:
    waiting = [document.root]
    while waiting:
        block = waiting.pop()
        waiting += reversed(block.children)
        is_table = block.kind is Kind.TABLE and not block.traits & Trait.NAVIGATION
        if is_table and _holds_data(cells := list(_below(block, Kind.CELL)), block):
            yield _from_cells([cell for cell in cells if isinstance(cell, Cell)], document, name)


def _below(block: Block, kind: Kind) -> Iterator[Block]:
    """The outermost blocks of a kind inside one."""
    waiting = block.children[::-1]
    while waiting:
        if (one := waiting.pop()).kind is kind:
            yield one
        else:
            waiting += reversed(one.children)


def _holds_data(blocks: list[Block], table: Block) -> bool:
    """One that only lays out a page has a single row or column and no header, or is mostly other tables."""
    cells = [cell for cell in blocks if isinstance(cell, Cell)]
    nested = sum(inner.end - inner.start for inner in _below(table, Kind.TABLE))
    is_wide = len({cell.row for cell in cells}) > 1 and len({cell.column for cell in cells}) > 1
    is_headed = any(cell.is_header for cell in cells)
    return (is_headed and len(cells) > 1) or (is_wide and 2 * nested < table.end - table.start)


def _from_cells(cells: list[Cell], document: Document, name: str) -> FoundTable:
    first, height = cells[0].row, len(cells[0].table.rows)
    found = [
        FoundCell(
            cell.row - first,
            cell.column,
            min(cell.rows, height - cell.row),
            cell.columns,
            " ".join(document.text[cell.start : cell.end].split()),
        )
        for cell in cells
    ]
    header_rows = min((cell.row for cell in cells if not cell.is_header), default=first) - first
    run = document.code.main_run(cells[0].start, cells[0].end)
    return FoundTable(name, run.page if run and document.code.is_slides else 1, found, header_rows)
