"""What the readers of slide decks share."""

from collections.abc import Iterable

from ontobase.document.code import Role
from ontobase.readers.office.flow import Group

_RANKS = {Role.TITLE: 0, Role.HEADER: 2, Role.DATE: 2, Role.FOOTER: 2, Role.PAGE_NUMBER: 2, Role.NOTE: 3}
_SAME_HEIGHT = 8
"""In points. Shapes that were lined up by eye differ by less."""


def in_reading_order(shapes: Iterable[tuple[Role, Group]]) -> list[Group]:
    """Files list shapes from back to front. They are read from the title down, and level ones from the left."""
    placed: list[tuple[int, float, float, Group]] = []
    level = float("-inf")
    for role, shape in sorted(shapes, key=lambda one: one[1].box[1] if one[1].box else 0):
        left, top = shape.box[:2] if shape.box else (0, 0)
        level = top if top - level > _SAME_HEIGHT else level
        placed.append((_RANKS.get(role, 1), level, left, shape))
    return [one[3] for one in sorted(placed, key=lambda one: one[:3])]
