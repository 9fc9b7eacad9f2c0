"""Columns from bare lines. The writing and the headings each propose some, and correct each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import fmean

from ontobase.layout.model import Box, Word, across, alongside, around
from ontobase.layout.registers.header import Heading

_VALLEY = 0.25
"""Two columns are parted where at most this share of the thinner one's lines reach."""


@dataclass(eq=False)
class Column:
    box: Box
    """Only its left and right count."""
    lines: list[Word] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    """From the top. An upper one may be shared with the neighbours."""


def columns_of(body: Sequence[Word], headings: Sequence[Heading]) -> list[Column]:
    """From the left."""
    lowest = [one for one in headings if not any(one.is_over(other) for other in headings)]
    headed = [Column(one.box, headings=[one]) for one in sorted(lowest, key=lambda one: one.box.centre)]
    strays = [pile for pile in _piles(body) if not _put_under(headed, pile)]
    strays = [pile for pile in strays if not _put_beside(headed, pile)]
    columns = [*(part for column in headed for part in _side_by_side(column)), *strays]
    upper = [one for one in headings if one not in lowest]
    for column in columns if headings else ():
        bottom = max(one.box.bottom for one in headings)
        blank = Heading([], column.box._replace(top=bottom, bottom=bottom))
        column.headings = _with_those_above(column.headings[0] if column.headings else blank, upper)
    for column in columns:
        column.box = _extent(column.lines) if len(column.lines) > 2 else column.box
    return sorted(columns, key=lambda one: one.box.centre)


def _with_those_above(heading: Heading, upper: Sequence[Heading]) -> list[Heading]:
    """Each heading is under one other: the lowest of those that cover about as much of it as any does."""
    over = {one: across(one.box, heading.box) for one in upper if one.is_over(heading)}
    near = [one for one, shared in over.items() if shared >= 0.6 * max(over.values())]
    direct = [one for one in near if not any(one.is_over(other) for other in near)]
    return [*_with_those_above(max(direct, key=over.__getitem__), upper), heading] if direct else [heading]


def _side_by_side(column: Column) -> list[Column]:
    """Piles of figures that share a heading and fill the same rows have each lost a heading of their own."""
    if not column.headings or len(piles := _piles(column.lines)) < 2:
        return [column]
    are_figures = all(len(pile.lines) > 2 and all(len(line.text) < 5 for line in pile.lines) for pile in piles)
    level = (
        sum(any(alongside(a.box, b.box) > 0 for b in piles[1].lines) for a in piles[0].lines[:50]) if are_figures else 0
    )
    return [Column(pile.box, pile.lines, column.headings) for pile in piles] if level > 2 else [column]


def _extent(lines: Sequence[Word]) -> Box:
    """Where most of the lines are."""
    lefts, rights = sorted(line.box.left for line in lines), sorted(line.box.right for line in lines)
    return Box(lefts[len(lines) // 4], 0, rights[-1 - len(lines) // 4], 0)


def _piles(lines: Sequence[Word]) -> list[Column]:
    """The lines that stand under one another."""
    piles: list[Column] = []
    for own in _parted(list(lines)) if lines else ():
        pile = Column(_extent(own), own)
        # Ditto marks and short last lines keep to one side of a column.
        if piles and across(piles[-1].box, pile.box) > 0.6 * min(piles[-1].box.width, pile.box.width):
            own = piles.pop().lines + own
        piles.append(Column(_extent(own), own))
    return piles


def _parted(lines: list[Word]) -> Iterator[list[Word]]:
    """Handwriting runs over the rules, so only the middle of each line counts."""
    waiting = [lines]
    while waiting:
        own = waiting.pop()
        edges = sorted((one.box.centre - side * _reach(one.box), side) for one in own for side in (1, -1))
        depths = list(accumulate(side for _, side in edges))
        before, after = list(accumulate(depths, max)), list(accumulate(reversed(depths), max))[::-1]
        valleys = ((depths[at] / max(1, min(before[at], after[at])), at) for at in range(1, len(edges) - 2))
        share, at = min(valleys, default=(1, 0))
        cut = (edges[at][0] + edges[at + 1][0]) / 2
        left, right = [one for one in own if one.box.centre < cut], [one for one in own if one.box.centre >= cut]
        if share <= _VALLEY and left and right:
            waiting += [right, left]
        else:
            yield own


def _reach(box: Box) -> float:
    return max(0.3 * box.width, box.width / 2 - 1.5 * box.height)


def _put_under(headed: Sequence[Column], pile: Column) -> bool:
    """Give a pile to the heading over it. Under several, it is that many columns which have run together."""
    near = [one for one in headed if across(one.box, pile.box) > 0.15 * min(one.box.width, pile.box.width)]
    if not near:
        return False
    inside = [one for one in near if pile.box.left < one.box.centre < pile.box.right]
    spanning = (sum(line.box.left < one.box.centre < line.box.right for one in inside) > 1 for line in pile.lines)
    if len(inside) < 2 or fmean(spanning) > 0.2:
        inside = [max(near, key=lambda one: across(one.box, pile.box))]
    for line in pile.lines:
        min(inside, key=lambda one: abs(one.box.centre - line.box.centre)).lines.append(line)
    return True


def _put_beside(headed: Sequence[Column], pile: Column) -> bool:
    """A pile with no heading belongs to the next heading, if that has little under it or the pile is a stray."""
    if not headed:
        return False
    nearest = max(headed, key=lambda one: across(one.box, pile.box))
    reach = around([nearest.box, *(line.box for line in nearest.lines)])
    is_unused = 4 * len(nearest.lines) <= len(pile.lines) and -across(nearest.box, pile.box) < nearest.box.width
    if is_taken := is_unused or across(reach, pile.box) > 0.7 * pile.box.width:
        nearest.lines += pile.lines
    return is_taken
