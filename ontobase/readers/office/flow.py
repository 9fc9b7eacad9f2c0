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
_EAST_ASIAN = re.compile("[\u2e80-\ud7af]")


def role_of_style(name: str) -> Settings:
    found = _BUILT_IN.fullmatch(name.lower())
    return {"role": Role(found[1] or found[2] or Role.CONTENTS)} if found else {}


def field_kind(instruction: str) -> str:
    return "".join(instruction.split(maxsplit=1)[:1]).upper()


def style_of(settings: Settings, is_east_asian: bool = False) -> Style:
    """A run has up to three languages, and its script says which of them applies."""
    script = "east_asian" if is_east_asian else "right_to_left" if settings.get("is_right_to_left") else "language"
    language = settings.get(script, "")
    settings = settings | {"language": "" if language == "x-none" else language}
    return Style._make([settings.get(name, default) for name, default in Style._field_defaults.items()])


def is_east_asian(text: str) -> bool:
    return not text.isascii() and _EAST_ASIAN.search(text) is not None
