"""How a page leans. Columns and rows lean each for themselves, since the camera seldom stood square to the book."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ontobase.layout.model import Box

_SLOPES = sorted((step / 400 for step in range(-24, 25)), key=abs)
"""To about three degrees."""


class Skew(NamedTuple):
    sideways: float
    """How far a column moves to the right for each step down."""
    downwards: float
    """How far a row sinks for each step to the right."""

    def undone(self, box: Box) -> Box:
        return _moved(box, -self.sideways * box.middle, -self.downwards * box.centre)

    def redone(self, box: Box) -> Box:
        scale = 1 - self.sideways * self.downwards
        x = (box.centre + self.sideways * box.middle) / scale
        y = (box.middle + self.downwards * box.centre) / scale
        return _moved(box, x - box.centre, y - box.middle)


def _moved(box: Box, x: float, y: float) -> Box:
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def skew_of(boxes: Sequence[Box]) -> Skew:
    columns = [(box.centre, box.width / 2, box.middle) for box in boxes]
    rows = [(box.middle, min(box.height, box.width) / 3, box.centre) for box in boxes]
    sideways, downwards = (max(_SLOPES, key=lambda slope: _sharpness(own, slope)) for own in (columns, rows))
    return Skew(sideways, downwards)


def _sharpness(stretches: Sequence[tuple[float, float, float]], slope: float) -> float:
    """How high the stretches pile up. Each is a middle, half a length, and a place in the other direction."""
    edges = sorted((at - slope * other - side * half, side) for at, half, other in stretches for side in (1, -1))
    total, depth = 0.0, 0
    for (start, step), (end, _) in pairwise(edges):
        depth += step
        total += depth * depth * (end - start)
    return round(total, 3)
