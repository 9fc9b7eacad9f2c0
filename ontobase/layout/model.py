"""What every reader of pages gives: words, rules and outlines, in the page's own unit, from its top left corner."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ontobase.document.place import Place

if TYPE_CHECKING:
    from PIL.Image import Image

TICKED, UNTICKED = "☒", "☐"
"""The words that stand for drawn tick boxes."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def centre(self) -> float:
        """Half way across."""
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        """Half way down."""
        return (self.top + self.bottom) / 2

    def holds(self, inner: "Box", slack: float = 0) -> bool:
        is_within_sides = self.left - slack <= inner.left and inner.right <= self.right + slack
        return is_within_sides and self.top - slack <= inner.top and inner.bottom <= self.bottom + slack

    def holds_middle(self, other: "Box", slack: float = 0) -> bool:
        is_within_sides = self.left - slack < other.centre < self.right + slack
        return is_within_sides and self.top - slack < other.middle < self.bottom + slack

    def touches(self, other: "Box", slack: float = 0) -> bool:
        is_across = other.left < self.right + slack and other.right > self.left - slack
        return is_across and other.top < self.bottom + slack and other.bottom > self.top - slack

    def edges(self) -> "tuple[Box, Box, Box, Box]":
        """As rules."""
        left, top, right, bottom = self
        level = Box(left, top, right, top), Box(left, bottom, right, bottom)
        return *level, Box(left, top, left, bottom), Box(right, top, right, bottom)

    def rounded(self) -> "Box":
        """As users see it."""
        return Box(round(self.left, 1), round(self.top, 1), round(self.right, 1), round(self.bottom, 1))


def around(boxes: Iterable[tuple[float, float, float, float]]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def across(one: Box, other: Box) -> float:
    """How much of their widths two boxes share. It is negative where there is a gap."""
    return min(one.right, other.right) - max(one.left, other.left)


def alongside(one: Box, other: Box) -> float:
    """How much of their heights two boxes share. It is negative where there is a gap."""
    return min(one.bottom, other.bottom) - max(one.top, other.top)


class Word(NamedTuple):
    """As it stands in the source. Where the source boxes only whole lines, it is a line's text, with its spaces."""

    text: str
    box: Box
    size: float
    """That of its font or, where none is known, its height."""
    is_bold: bool = False
    font: str = ""
    region: str = ""
    """The source's name for the block that it is in, if it has one."""
    angle: int = 0
    """How far it is turned from level, anticlockwise in degrees: 90 reads upwards."""
    printed: str = ""
    """Its letters as they are set, if the reader had to close them up."""
    is_apart: bool = False
    """Whether the source shows it to start a cell, however near the word before it stands."""
    is_struck: bool = False


class Property(NamedTuple):
    """What a file states besides its text: of itself or, with a page in its place, in a form field."""

    name: str
    value: str
    place: Place


@dataclass(eq=False)
class Geometry:
    """One page, turned upright."""

    number: int
    """From 1."""
    width: float
    height: float
    words: list[Word]
    rules: list[Box] = field(default_factory=list)
    """Level and upright lines, each as a thin box."""
    outlines: dict[str, Box] = field(default_factory=dict)
    """The regions that the source draws, empty ones too, by their names."""
    shades: list[Box] = field(default_factory=list)
    """Filled rectangles that are too thick for rules, and not white."""
    curves: list[Box] = field(default_factory=list)
    """The bounds of drawn shapes that have curved or slanting sides."""
    pictures: list[Box] = field(default_factory=list)
    turn: int = 0
    """How far the source's page was turned to stand upright, clockwise in degrees."""
    warnings: list[str] = field(default_factory=list)
    """What the reader had to guess or leave out."""
    properties: list[Property] = field(default_factory=list)
    draw: "Callable[[], Image] | None" = None
    """Gives the page's picture as it is before `turn`, at any scale."""
    skimmed_words: int = 0
    """How many it has, if it was skimmed. `words` may then be whole lines, and only some of them."""
    may_have_tables: bool = True
    """False where it was skimmed for its running text."""

    @property
    def word_count(self) -> int:
        return self.skimmed_words or sum(word.text.count(" ") + 1 for word in self.words)


@dataclass(eq=False)
class GridCell:
    row: int
    column: int
    rows: int
    columns: int
    box: Box
    words: list[Word]
    """In reading order; none in an empty cell."""
    is_header: bool = False


@dataclass(eq=False)
class Grid:
    """A table on one page. Its cells are in the order of their rows, then of their columns."""

    box: Box
    cells: list[GridCell]
    marks: list[Word] = field(default_factory=list)
    """The page's words in it that are typed rules or leading dots. Any other text of theirs is in the cells."""
    is_register: bool = False
    """Whether it is a form that was filled in by hand, with a record in each row."""
