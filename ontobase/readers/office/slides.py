"""What the readers of slide decks share."""

from collections.abc import Iterable
from typing import NamedTuple

from ontobase.document.code import Role
from ontobase.document.place import Box
from ontobase.readers.office.flow import Group

_RANKS = {Role.TITLE: 0, Role.HEADER: 2, Role.DATE: 2, Role.FOOTER: 2, Role.PAGE_NUMBER: 2, Role.NOTE: 3}
_SAME_HEIGHT = 8
"""In points. Shapes that were lined up by eye differ by less."""


class Frame(NamedTuple):
    """Takes the coordinates inside a group of shapes to the slide's."""

    left: float = 0
    top: float = 0
    across: float = 1
    down: float = 1

    @classmethod
    def between(cls, inner: Box, outer: Box) -> "Frame":
        across, down = ((outer[at + 2] - outer[at]) / ((inner[at + 2] - inner[at]) or 1) for at in (0, 1))
        return cls(outer[0] - inner[0] * across, outer[1] - inner[1] * down, across, down)

    def place(self, box: Box) -> Box:
        left, right = (round(self.left + x * self.across, 1) for x in box[0::2])
        top, bottom = (round(self.top + y * self.down, 1) for y in box[1::2])
        return left, top, right, bottom


def in_reading_order(shapes: Iterable[tuple[Role, Group]]) -> list[Group]:
    """Files list shapes from back to front. They are read from the title down, and level ones from the left."""
    placed: list[tuple[int, float, float, Group]] = []
    level = float("-inf")
    for role, shape in sorted(shapes, key=lambda one: one[1].box[1] if one[1].box else 0):
        left, top = shape.box[:2] if shape.box else (0, 0)
        level = top if top - level > _SAME_HEIGHT else level
        placed.append((_RANKS.get(role, 1), level, left, shape))
    return [one[3] for one in sorted(placed, key=lambda one: one[:3])]
