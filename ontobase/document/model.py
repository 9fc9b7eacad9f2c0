"""A document and its blocks."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from operator import attrgetter
from typing import Any, Final, NamedTuple

from ontobase.document.articles import Story
from ontobase.document.code import Code
from ontobase.document.place import Place


class Kind(Enum):
    GROUP = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    LIST = auto()
    ITEM = auto()
    TERM = auto()
    DEFINITION = auto()
    TABLE = auto()
    ROW = auto()
    CELL = auto()
    INLINE = auto()


_INLINE = Kind.INLINE
"""An enum's member is slow to look up."""


class Trait:
    """The roles and styles of a block, which its descendants share. Plain bits, as `enum.Flag` is too slow here."""

    NAVIGATION: Final = 1
    """Menus, and other text that is not searched for values."""
    MARGIN: Final = 2
    """Around the content: a site's banner, sidebar or footer, a page's running header."""
    HIDDEN: Final = 4
    METADATA: Final = 8
    """About the document: its title in the browser, a message's sender and date."""
    SIGNATURE: Final = 16
    QUOTED: Final = 32
    STRUCK: Final = 64
    HEADING: Final = 128
    BOLD: Final = 256
    LINK: Final = 512
    FOOTER: Final = 1024
    """The part of the margin that is least likely to be about the content."""
    CONTROL: Final = 2048
    """On a button."""


class Block:
    """A part of a document. It holds the text from `start` to `end`, which lies on lines `first` to `last`."""

    __slots__ = (
        "children",
        "end",
        "first",
        "handle",
        "kind",
        "last",
        "names",
        "parent",
        "path",
        "start",
        "tag",
        "traits",
    )

    end: int
    first: int
    last: int
    path: str

    def __init__(self, kind: Kind, tag: str, parent: Block | None, traits: int, names: str, handle: Any) -> None:
        self.kind = kind
        self.tag = tag
        """What the source calls this sort of block. Blocks that are alike have the same tag."""
        self.parent = parent
        self.traits = traits
        self.names = names
        """Words that the source's code attaches to it, such as class names."""
        self.handle = handle
        """For the reader alone, to say later where the block was."""
        self.children: list[Block] = []
        self.start = -1

    def lineage(self) -> Iterator[Block]:
        """This block, then each one around it."""
        block: Block | None = self
        while block:
            yield block
            block = block.parent

    def children_in(self, start: int, end: int) -> list[Block]:
        """The children that start in a span."""
        return self.children[
            bisect_left(self.children, start, key=_START) : bisect_left(self.children, end, key=_START)
        ]

    def tag_path(self) -> str:
        """Equal for blocks that stand in like surroundings."""
        if not hasattr(self, "path"):
            around = self.parent.tag_path() if self.parent else ""
            self.path = around if self.kind is _INLINE else f"{self.tag}/{around}"
        return self.path


class Cell(Block):
    """A table's cell. An empty one is in its table but not in the tree."""

    __slots__ = ("column", "columns", "is_header", "row", "rows", "table")

    table: Table
    row: int
    column: int
    rows: int
    columns: int
    is_header: bool


@dataclass(eq=False)
class Table:
    """The cells that start in each row, with their places on the grid."""

    rows: list[list[Cell]] = field(default_factory=list)
    spanning: dict[int, list[Cell]] = field(default_factory=dict)
    """By row, the cells that reach into it from above."""
    places: dict[Cell, Place] = field(default_factory=dict)
    """In a register, the page and box of each cell, empty ones too."""
    _columns: dict[int, list[Cell]] | None = None

    def columns(self) -> dict[int, list[Cell]]:
        """For each column in which a cell starts, from the left, the cells that cover it, from the top."""
        if self._columns is None:
            starts = sorted({cell.column for row in self.rows for cell in row})
            self._columns = {start: [] for start in starts}
            for cell in (cell for row in self.rows for cell in row):
                for at in range(bisect_left(starts, cell.column), bisect_left(starts, cell.column + cell.columns)):
                    self._columns[starts[at]].append(cell)
        return self._columns

    def column(self, index: int) -> list[Cell]:
        return self.columns().get(index, [])


class Statement(NamedTuple):
    """A line that reads `name: value`."""

    name: str
    line: int
    is_shown: bool = False
    """Whether it repeats what the page shows, and so is written for people and not for programs."""


class Item(NamedTuple):
    """What a source's embedded data says of one thing."""

    types: list[str]
    statements: list[Statement]
    is_listed: bool = False
    """Whether the data has it as a member of a list."""


PAGE: Final = "WebPage"
"""The type of the item that tells of the page itself: its `name`, its `url` and its `publisher`."""

Locator = Callable[["Document", int, int], Place]
_START = attrgetter("start")


@dataclass(eq=False)
class Document:
    """A source, or one part of a source that is read part by part.

    The text is a sequence of lines, each ended by a newline or, between cells, by a tab. No value or keyword crosses
    the end of a line, so readers join what is only wrapped.
    """

    text: str
    root: Block
    lines: list[str]
    starts: list[int]
    """Where each line starts in the text."""
    owners: list[Block]
    """The innermost block at the start of each line."""
    ruled: set[int]
    """The lines that have a rule drawn above them."""
    names: dict[str, list[Block]]
    """The blocks that have `names`, by those names."""
    locator: Locator
    title: str = ""
    language: str | None = None
    """The locale that the source declares, such as `de-CH`."""
    items: list[Item] = field(default_factory=list)
    code: Code = field(default_factory=Code)
    icons: dict[int, str] = field(default_factory=dict)
    """By line, what the icon before it stands for."""
    warnings: list[str] = field(default_factory=list)
    """What the reader had to guess or leave out."""
    file_name: str = ""
    address: str = ""
    """Where it was fetched from, if it was."""
    link_target: Callable[[Block], str] | None = None
    """Gives what a link leads to, as written. It is only asked where a property takes web addresses."""
    known: dict[str, str] = field(default_factory=dict)
    """What a manifest says of the source, by the names of properties."""
    is_paged: bool = False
    registers: list[Table] = field(default_factory=list)
    """Its tables, where it is a page of a form that has a record in each row."""
    stories: list[Story] | None = None
    """Its masthead, articles and adverts, where it is a newspaper's page."""

    def stated(self, item: Item, name: str) -> str:
        """The first value that an item has under a name, if any."""
        return next((self.lines[one.line][len(name) + 2 :] for one in item.statements if one.name == name), "")

    def name_of(self, item: Item) -> str:
        return self.stated(item, "name") or self.stated(item, "title")

    @property
    def page_item(self) -> Item:
        """What the page's embedded data says of the page itself."""
        return self.items[-1] if self.items and self.items[-1].types == [PAGE] else Item([PAGE], [])

    def of_page(self, name: str) -> str:
        return self.stated(self.page_item, name)

    @property
    def host(self) -> str:
        """The site that the page says it is on, if it does."""
        return self.of_page("url").partition("//")[2].partition("/")[0].lower().removeprefix("www.")

    @cached_property
    def words(self) -> frozenset[str]:
        """As they are written."""
        return frozenset(self.text.replace(",", " ").replace(". ", " ").split())

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def line_span(self, line: int) -> tuple[int, int]:
        return self.starts[line], self.starts[line] + len(self.lines[line])

    def holder(self, line: int) -> Block:
        """The paragraph, cell or other block that a line is a line of."""
        block = self.owners[line]
        while block.kind is _INLINE and block.parent:
            block = block.parent
        return block

    def text_in(self, cell: Cell) -> str:
        return self.text[cell.start : cell.end] if cell.start >= 0 else ""

    def cell(self, line: int) -> Cell | None:
        """The cell that a line is in, unless it is far inside one, as in a table that only lays out a page."""
        block: Block | None = self.holder(line)
        for _ in range(4):
            if block is None or isinstance(block, Cell):
                return block
            block = block.parent
        return None

    def block_around(self, line: int, start: int, end: int) -> Block:
        """The innermost block that holds all of a span, which starts on the given line."""
        block = self.owners[line]
        while block.end < end and block.parent:
            block = block.parent
        while block.children:
            child = block.children[bisect_right(block.children, start, key=_START) - 1]
            if child.start > start or child.end < end:
                break
            block = child
        return block

    def place(self, start: int, end: int) -> Place:
        return self.locator(self, start, end)
