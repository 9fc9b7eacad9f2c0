"""Where in its source a piece of text stands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import cos, sin
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in the page's own unit."""


@dataclass(frozen=True, slots=True)
class Leaf:
    """A page, as it stands upright."""

    number: int
    width: float
    height: float
    skew: float = 0
    """How far its lines fall to the right, in radians."""
    turn: int = 0
    """How far the source's page was turned, clockwise in degrees."""
    draw: "Callable[[], Image] | None" = None
    """Gives the page's picture before that turn, if the source has one."""
    is_turned: bool = False
    """Whether the boxes of its turned words are given as `turned` makes them."""
    rules: tuple[Box, ...] = field(default=(), compare=False, repr=False)
    """The lines that may be the edges of a form's fields, as they were scanned."""

    def __reduce__(self) -> tuple[Any, ...]:
        """The way to the picture leads through an open source, and cannot be saved."""
        return Leaf, (self.number, self.width, self.height, self.skew, self.turn)

    def levelled(self, box: Box) -> Box:
        return self._swung(box, -self.skew)

    def as_scanned(self, box: Box) -> Box:
        return self._swung(box, self.skew) if self.skew else box

    def _swung(self, box: Box, angle: float) -> Box:
        """Moved around the middle of the page, at the same size."""
        left, top, right, bottom = box
        x, y = (left + right - self.width) / 2, (top + bottom - self.height) / 2
        across, down = x * cos(angle) - y * sin(angle) - x, x * sin(angle) + y * cos(angle) - y
        return left + across, top + down, right + across, bottom + down

    @staticmethod
    def turned(box: Box, angle: int) -> Box:
        """Clockwise about the origin, by the nearest number of quarter turns."""
        for _ in range(round(angle / 90) % 4):
            box = -box[3], box[0], -box[1], box[2]
        return box


@dataclass(frozen=True, slots=True)
class Place:
    """A path in markup or a line of a text file; in a paged document, a page and a box."""

    path: str | None = None
    page: int | None = None
    box: Box | None = None
    printed: str | None = None
    """The words as the page has them, where they were broken, spaced out or set with ligatures."""
    leaf: Leaf | None = field(default=None, compare=False, repr=False)
