"""What every reader of office files gives: paragraphs, tables and groups of them, in reading order."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from ontobase.document.code import Role, Style
from ontobase.document.place import Box

PAGE_BREAK: Final = "\f"
LAID_OUT_BREAK: Final = "\x1c"
"""Where a page ended when the file was last laid out."""
TICKED, UNTICKED = "☒", "☐"

Piece = tuple[str, Style]
"""Its text may hold tabs, line ends and the breaks above."""
Settings = dict[str, Any]
"""Some fields of a `Style`, as one level of inheritance sets them."""


class Paragraph(NamedTuple):
    pieces: list[Piece]
    path: str
    is_item: bool = False


class Group(NamedTuple):
    """A slide, a shape, a text box, a content control, a header or a note."""

    tag: str
    content: Iterable["Node"]
    path: str
    name: str = ""
    """What its author called it, which may label its text."""
    traits: int = 0
    box: Box | None = None
    slide: int = 0


@dataclass
class TableCell:
    content: list["Node"]
    rows: int = 1
    columns: int = 1
    is_header: bool = False


class Table(NamedTuple):
    rows: Iterable[Sequence[TableCell]]
    """Without the cells that another one spans."""
    path: str


Node = Paragraph | Group | Table


@dataclass
class Flow:
    body: Iterable[Node]
    apart: Callable[[], Iterable[Node]] = tuple
    """Headers, footers and notes. They are asked for after as much of the body as is wanted."""
    properties: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By name, each one's value and path."""
    slide_size: tuple[float, float] | None = None
    warnings: list[str] = field(default_factory=list)


# Files keep the built-in styles under these names, whatever the language of the program's menus.
_BUILT_IN = re.compile(r"(title|subtitle|date|header|footer)|(heading) ?\d+|(?:toc|contents) ?\d+")


def role_of_style(name: str) -> Settings:
    found = _BUILT_IN.fullmatch(name.lower())
    return {"role": Role(found[1] or found[2] or Role.CONTENTS)} if found else {}


def field_kind(instruction: str) -> str:
    return "".join(instruction.split(maxsplit=1)[:1]).upper()


class Merges:
    """Joins cells that say only that they continue the one above."""

    def __init__(self) -> None:
        self._above: dict[int, TableCell] = {}

    def row(self, cells: Iterable[tuple[int, TableCell, bool]]) -> list[TableCell]:
        """Each cell comes with where it starts, and whether it continues."""
        kept, above, self._above = [], self._above, {}
        for start, cell, continues in cells:
            if continues and start in above:
                above[start].rows += 1
                self._above[start] = above[start]
            else:
                kept.append(cell)
                self._above[start] = cell
        return kept
