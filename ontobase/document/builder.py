"""Readers describe a source to a builder, which keeps the text, its lines and its blocks in step."""

import re
from itertools import accumulate
from typing import Any, Final
from unicodedata import is_normalized, normalize

from ontobase.document.code import Code, Property, Run, Style
from ontobase.document.model import Block, Cell, Document, Kind, Locator, Table, Trait
from ontobase.document.place import Box

NOTHING: Final = 0
SPACE: Final = 1
TAB: Final = 2
NEWLINE: Final = 3
BLANK_LINE: Final = 4
_SEPARATORS = ("", " ", "\t", "\n", "\n\n")

LONGEST_LINE = 8000
MAX_SPANNING_CELLS = 50
"""How many cells may reach into one row from above."""
MAX_COLUMN_SPAN = 1000  # as in HTML
_INLINE, _TABLE, _ROW, _CELL = Kind.INLINE, Kind.TABLE, Kind.ROW, Kind.CELL
_INVISIBLE = re.compile("[\0\x1a\xad\u200b\u200e\u200f\u2060\ufeff]|\x1b\\[[0-9;]*m")
"""Also the padding of fixed-width exports, the end mark of DOS files, and a terminal's colours."""
_FULL_WIDTH_NUMBER = re.compile("[０-９]+(?:[．，／：－][０-９]+)*")
_GROUPING_SPACE = re.compile(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}(?!\d))")
_NEEDS_CARE = re.compile(r"[\0\x1a\x1b\xad\u200b\u200e\u200f\u2060\ufeff０-９\xa0\u2009\u202f](?:(?<!\s)|\d{3})")
"""Any of the above. Most no-break spaces stand between words."""


def clean(text: str) -> str:
    """One space between words. A no-break space is kept only inside a number, where it shows digits to be grouped."""
    text = normalize("NFC", text)  # macOS and some PDF writers save an accent apart from its letter.
    if not _NEEDS_CARE.search(text):
        return " ".join(text.split())
    text = _FULL_WIDTH_NUMBER.sub(lambda number: normalize("NFKC", number[0]), _INVISIBLE.sub("", text))
    pieces = _GROUPING_SPACE.split(text)
    return "\xa0".join([" ".join(piece.split()) for piece in pieces])


def is_clean(text: str) -> bool:
    """A quick look: if true, `clean` would change nothing."""
    is_spaced = text.isprintable() and "  " not in text and text == text.strip()
    return is_spaced and (text.isascii() or (is_normalized("NFC", text) and not _FULL_WIDTH_NUMBER.search(text)))


class Builder:
    """Separators are owed, not written, until more text comes: so blocks start and end at their words."""

    def __init__(self, handle: Any = None) -> None:
        self.root = self.block = Block(Kind.GROUP, "", None, 0, "", handle)
        self.owed = NEWLINE
        self.pieces: list[str] = []
        self.names: dict[str, list[Block]] = {}
        self.icons: dict[int, str] = {}
        self.code = Code()
        self._length = self._line_start = 0
        self._owners: list[Block] = []
        self._ruled: set[int] = set()
        self._rule_owed = False
        self._tables: dict[Block, Table] = {}

    @property
    def line_count(self) -> int:
        return len(self._owners)

    @property
    def length(self) -> int:
        return self._length

    def open(self, kind: Kind, tag: str, traits: int = 0, names: str = "", handle: Any = None) -> Block:
        parent = self.block
        self.block = block = Block(kind, tag, parent, parent.traits | traits, names, handle)
        if kind is not _INLINE and self.owed < NEWLINE:
            self.owed = NEWLINE
        return block

    def close(self) -> None:
        block = self.block
        parent = self.block = block.parent or block
        if block.start >= 0:
            block.end = self._length
            block.last = len(self._owners) - 1
            parent.children.append(block)
            if block.names:
                self.names.setdefault(block.names, []).append(block)
        if block.kind is not _INLINE:
            self.owed = NEWLINE if self.owed < NEWLINE else self.owed
        elif block.traits & ~parent.traits & Trait.HIDDEN:  # A hidden sort key must not run into what is shown.
            self.owe(SPACE)

    def add(self, text: str) -> None:
        """Add running text, in which any white space is one space."""
        if len(text) > LONGEST_LINE:
            self._add_long(text)
            return
        words = " ".join(text.split()) if text.isascii() else clean(text)
        owed = self.owed
        if not words:
            if text.isspace() and not owed:
                self.owed = SPACE
            return
        if not owed and text[0].isspace():
            owed = SPACE
        if owed:
            self._separate(NEWLINE if owed == SPACE and self._length - self._line_start > 2 * LONGEST_LINE else owed)
        block: Block | None = self.block
        while block is not None and block.start < 0:
            block.start = self._length
            block.first = len(self._owners) - 1
            block = block.parent
        self.pieces.append(words)
        self._length += len(words)
        self.owed = SPACE if text[-1].isspace() else NOTHING

    def add_run(self, text: str, style: Style, page: int = 1, box: Box | None = None) -> None:
        """Add running text, and keep how it is set."""
        pieces, start = self.pieces, self._length
        count = len(pieces)
        self.add(text)
        if len(pieces) > count:
            start += len(pieces[count]) if pieces[count].isspace() else 0
            self.code.runs.append(Run(start, self._length, style, page, box))

    def add_property(self, name: str, value: str, handle: Any = None) -> None:
        """Embedded properties are mostly stale, so they are kept out of the search for values."""
        if value := clean(value[: LONGEST_LINE // 2]):
            self.leaf(Kind.PARAGRAPH, "property", f"{name[:100]}: {value}", Trait.METADATA | Trait.NAVIGATION, handle)
            self.code.properties[name] = Property(value, self._length - len(value), self._length)

    def _add_long(self, text: str) -> None:
        """Work on a line grows faster than its length, so a huge one is broken, at a sentence's end if it has one."""
        start = 0
        while len(text) - start > LONGEST_LINE:
            low, high = start + LONGEST_LINE // 2, start + LONGEST_LINE
            end = next((at + 1 for mark in (". ", "; ", " ") if (at := text.rfind(mark, low, high)) > 0), high)
            self.add(text[start:end])
            self.owe(NEWLINE)
            start = end
        self.add(text[start:])

    def _separate(self, owed: int) -> None:
        if self.pieces:
            self.pieces.append(_SEPARATORS[owed])
            self._length += 1
            if owed == BLANK_LINE:
                self._length += 1
                self._owners.append(self.root)
        if owed > SPACE:
            if self._rule_owed:
                self._ruled.add(len(self._owners))
                self._rule_owed = False
            self._owners.append(self.block)
            self._line_start = self._length

    def leaf(self, kind: Kind, tag: str, text: str, traits: int = 0, handle: Any = None) -> None:
        self.open(kind, tag, traits | (Trait.HEADING if kind is Kind.HEADING else 0), "", handle)
        self.add(text)
        self.close()

    def owe(self, separator: int) -> None:
        if self.owed < separator:
            self.owed = separator

    def rule(self) -> None:
        self.owed = BLANK_LINE
        self._rule_owed = True

    def open_row(self, tag: str, traits: int = 0, names: str = "", handle: Any = None) -> Block:
        """Start a row of the table that is open."""
        around = next((block for block in self.block.lineage() if block.kind is _TABLE), self.block)
        row = self.open(_ROW, tag, traits, names, handle)
        table = self._tables[row] = self._tables[around] = self._tables.get(around) or Table()
        index = len(table.rows)
        above = [*table.rows[-1], *table.spanning.get(index - 1, ())] if table.rows else []
        if reaching := [cell for cell in above if cell.row + cell.rows > index]:
            table.spanning[index] = sorted(reaching, key=lambda cell: cell.column)[:MAX_SPANNING_CELLS]
        table.rows.append([])
        return row

    def open_cell(
        self, traits: int = 0, names: str = "", handle: Any = None, header: bool = False, span: tuple[int, int] = (1, 1)
    ) -> Block:
        """Start a cell of the row that is open. `span` is how many rows and columns it covers."""
        row = self.block
        table = self._tables.get(row)
        if table is None:
            return self.open(Kind.GROUP, "cell", traits, names, handle)
        cells = table.rows[-1]
        self.block = cell = Cell(_CELL, "cell", row, row.traits | traits, names, handle)
        cell.table, cell.row, cell.is_header = table, len(table.rows) - 1, header
        cell.rows, cell.columns = span
        cell.column = cells[-1].column + cells[-1].columns if cells else 0
        for above in table.spanning.get(cell.row, ()):
            if above.column <= cell.column < above.column + above.columns:
                cell.column = above.column + above.columns
        cells.append(cell)
        if row.start >= 0:
            self.owed = TAB
        return cell

    def finish(self, locator: Locator, title: str = "", language: str | None = None) -> Document:
        text = "".join(self.pieces)
        root = self.root
        root.start, root.end, root.first, root.last = 0, len(text), 0, max(0, len(self._owners) - 1)
        lines = text.replace("\t", "\n").split("\n")
        starts = list(accumulate([len(line) + 1 for line in lines[:-1]], initial=0))
        owners = self._owners or [root]
        document = Document(text, root, lines, starts, owners, self._ruled, self.names, locator, title, language)
        document.icons, document.code = self.icons, self.code
        return document
