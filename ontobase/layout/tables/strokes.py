"""A page's rules, with their pieces and doubles joined, and the frames that they form."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontobase.layout.grouping import merged
from ontobase.layout.model import Box
from ontobase.similarity.grouping import Sets

_MOST_SHADES = 1500
"""More are the tiles of a picture."""


class Stroke(NamedTuple):
    at: float
    """The height of a level one, or how far to the right an upright one is."""
    start: float
    end: float


class Strokes(NamedTuple):
    """Each list is sorted."""

    level: list[Stroke]
    upright: list[Stroke]

    def box(self) -> Box:
        across = [x for one in self.level for x in one[1:]] + [one.at for one in self.upright]
        down = [y for one in self.upright for y in one[1:]] + [one.at for one in self.level]
        return Box(min(across), min(down), max(across), max(down))


def find_strokes(rules: Sequence[Box], em: float) -> Strokes:
    level, upright = [], []
    for left, top, right, bottom in rules:
        if right - left >= bottom - top:
            level.append(Stroke((top + bottom) / 2, left, right))
        else:
            upright.append(Stroke((left + right) / 2, top, bottom))
    return Strokes(_joined(level, em), _joined(upright, em))


def shade_edges(shades: Sequence[Box], em: float) -> list[Box]:
    """As rules. Word processors shade each line of a shaded cell once more, and that is no edge."""
    large = [one for one in shades if min(one.width, one.height) > 0.8 * em][:_MOST_SHADES]
    outer = [one for one in large if not any(_is_line_of(one, other, em) for other in large)]
    return [edge for one in outer for edge in one.edges()]


def _is_line_of(one: Box, cell: Box, em: float) -> bool:
    slack = 0.1 * em
    if one.top < cell.top - slack or one.bottom > cell.bottom + slack:
        return False
    return slack < one.left - cell.left < 1.5 * em and slack < cell.right - one.right < 1.5 * em


def _joined(pieces: list[Stroke], em: float) -> list[Stroke]:
    strokes: list[Stroke] = []
    for track in tracks(sorted(pieces), 0.35 * em):
        at = (track[0].at + track[-1].at) / 2
        spans = merged((piece[1:] for piece in track), 0.3 * em)
        strokes += (Stroke(at, start, end) for start, end in spans if end - start > 0.7 * em)
    return strokes


def tracks(strokes: Sequence[Stroke], tolerance: float) -> Iterator[Sequence[Stroke]]:
    """Sorted strokes, in groups that lie on one straight line."""
    first = 0
    for index in range(1, len(strokes) + 1):
        if (
            index == len(strokes)
            or strokes[index].at - strokes[index - 1].at > tolerance
            or strokes[index].at - strokes[first].at > 2 * tolerance
        ):
            yield strokes[first:index]
            first = index


def between(strokes: Sequence[Stroke], low: float, high: float) -> Sequence[Stroke]:
    return strokes[bisect_left(strokes, (low,)) : bisect_right(strokes, (high,))]


def is_parted(strokes: Sequence[Stroke], low: float, high: float, place: float) -> bool:
    """Whether a stroke between `low` and `high` passes through a place along its length."""
    index = bisect_left(strokes, (low,))
    while index < len(strokes) and strokes[index].at < high:
        if strokes[index].start <= place <= strokes[index].end:
            return True
        index += 1
    return False


def frames(strokes: Strokes, em: float) -> list[Strokes]:
    """The sets of strokes that touch each other, the smallest first."""
    reach = 0.45 * em
    sets = Sets[int]()
    for index, (x, top, bottom) in enumerate(strokes.upright, len(strokes.level)):
        for other in range(bisect_left(strokes.level, (top - reach,)), bisect_right(strokes.level, (bottom + reach,))):
            if strokes.level[other].start - reach <= x <= strokes.level[other].end + reach:
                sets.join(index, other)
    found: dict[int, Strokes] = {}
    for index, stroke in enumerate(strokes.level + strokes.upright):
        found.setdefault(sets.find(index), Strokes([], []))[index >= len(strokes.level)].append(stroke)
    return sorted((one for one in found.values() if one.level and one.upright), key=lambda one: one.box().area)
