"""Grids from the outlines of cells.

No line of a photographed book is straight, so nothing is measured against the whole page. The edges of neighbours are
joined into rules, and a rule's number is that of the cells before it.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from operator import attrgetter
from statistics import fmean, median

from ontobase.layout.model import Box, Geometry, Grid, GridCell, Word, across, alongside, around
from ontobase.layout.registers.twins import Contents, table_starts
from ontobase.layout.registers.writing import digit_share, in_reading_order

MOST_CELLS = 10_000
_FEWEST_CELLS = 6
_SLACK = 0.45
"""How far the edges of neighbours may be apart and still be one rule, as a share of the smaller cell."""

Pair = tuple[int, int]


def grids_of_outlines(page: Geometry) -> list[Grid]:
    if not _FEWEST_CELLS <= len(page.outlines) <= MOST_CELLS:
        return []
    # A rule that was drawn twice leaves a row of slivers.
    sliver = max(0, 0.15 * median(min(box.width, box.height) for box in page.outlines.values()))
    outlines = {name: box for name, box in page.outlines.items() if min(box.width, box.height) > sliver}
    if not outlines:
        return []
    lines: dict[str, list[Word]] = defaultdict(list)
    for word in page.words:
        lines[word.region] += [word] * bool(word.text.strip())
    names = sorted(outlines, key=outlines.__getitem__)
    grids = []
    for table in _tables([outlines[name] for name in names], [bool(lines[name]) for name in names]):
        cells = _cells([outlines[names[at]] for at in table], [lines[names[at]] for at in table])
        grids += _side_by_side(_with_header(_without_gaps(cells))) if _is_lattice(cells) else []
    return grids


def _flipped(boxes: Iterable[Box]) -> list[Box]:
    """With rows for columns, so that what is written for one direction serves the other."""
    return [Box(box.top, box.left, box.bottom, box.right) for box in boxes]


def _touching(boxes: Sequence[Box]) -> Iterator[Pair]:
    """Each box with those that stand against its right edge."""
    usual, whole = median(min(box.width, box.height) for box in boxes), around(boxes)
    step = max(usual, whole.height / 500)
    bands: dict[int, list[tuple[float, int]]] = defaultdict(list)
    reaches = [range(int(box.top // step), int(box.bottom // step) + 1) for box in boxes]
    for left, at in sorted((box.left, at) for at, box in enumerate(boxes)):
        for band in reaches[at]:
            bands[band].append((left, at))
    for at, box in enumerate(boxes):
        low, high = ((box.right + side * _SLACK * min(box.width, usual), 0) for side in (-1, 1))
        level = (bands[band] for band in reaches[at])
        for other in sorted({other for own in level for _, other in own[bisect(own, low) : bisect(own, high)]}):
            near = boxes[other]
            is_level = alongside(box, near) > 0.5 * min(box.height, near.height)
            if is_level and box.right - near.left < _SLACK * near.width:
                yield at, other


def _facing(boxes: Sequence[Box], touching: Sequence[Pair]) -> Iterator[Pair]:
    """The cells that face each other across the gutter of a book."""
    closed_right, closed_left = {a for a, _ in touching}, {b for _, b in touching}
    opening = [at for at in range(len(boxes)) if at not in closed_left]
    for at, box in enumerate(boxes):
        beyond = (other for other in opening if boxes[other].left > box.right) if at not in closed_right else ()
        level = [other for other in beyond if alongside(box, boxes[other]) > 0.5 * min(box.height, boxes[other].height)]
        nearest = min((boxes[other].left for other in level), default=0)
        yield from ((at, other) for other in level if boxes[other].left < nearest + _SLACK * boxes[other].width)


def _offsets(one: Box, other: Box) -> tuple[float, float]:
    """Of the tops and of the bottoms of two boxes that stand side by side, as shares of the lower one's height."""
    size = min(one.height, other.height)
    return abs(one.top - other.top) / size, abs(one.bottom - other.bottom) / size


def _members(boxes: Sequence[Box], has_text: Sequence[bool]) -> set[int]:
    """A note in the margin shares fewer corners with cells than a cell does. The gutter of a book is no cell either."""
    beside, below = list(_touching(boxes)), list(_touching(flipped := _flipped(boxes)))
    members = set(range(len(boxes)))
    for _ in range(2):
        corners: dict[int, set[Pair]] = defaultdict(set)
        for pairs, own in ((beside, boxes), (below, flipped)):
            for a, b in (pair for pair in pairs if members.issuperset(pair)):
                for end in (end for end, offset in enumerate(_offsets(own[a], own[b])) if offset < _SLACK):
                    corners[a].add((1, end) if own is boxes else (end, 1))
                    corners[b].add((0, end) if own is boxes else (end, 0))
        members = {at for at, shared in corners.items() if len(shared) > 2}
    neighbours, tallest = Counter(at for pair in beside for at in pair), around(boxes).height
    return {at for at in members if has_text[at] or neighbours[at] < 8 or 2 * boxes[at].height < tallest}


def _tables(boxes: Sequence[Box], has_text: Sequence[bool]) -> Iterator[list[int]]:
    """The boxes of each table, from the top."""
    table: list[int] = []
    bottom = 0.0
    for at in sorted(_members(boxes, has_text), key=lambda at: (boxes[at].top, at)):
        if table and boxes[at].top > bottom + _SLACK * boxes[at].height:
            yield table
            table = []
        bottom = max(bottom, boxes[at].bottom) if table else boxes[at].bottom
        table.append(at)
    if table:
        yield table


def _cells(boxes: Sequence[Box], lines: Sequence[list[Word]]) -> list[GridCell]:
    flipped = _flipped(boxes)
    beside, below = list(_touching(boxes)), list(_touching(flipped))
    beside += list(_facing(boxes, beside))
    places = zip(_spans(boxes, beside, below), _spans(flipped, below, beside), boxes, lines, strict=True)
    cells: dict[Pair, GridCell] = {}
    for (top, bottom), (left, right), box, own in places:
        cell = cells.setdefault((top, left), GridCell(top, left, max(1, bottom - top), max(1, right - left), box, []))
        cell.words = in_reading_order([*cell.words, *own])
    return [cells[place] for place in sorted(cells)]


class _Rules:
    """The edges that are one rule. Box n has the edges 2n and 2n + 1, which never are."""

    def __init__(self, count: int) -> None:
        self.of_edge = [[edge] for edge in range(2 * count)]

    def join(self, one: int, other: int) -> None:
        small, large = sorted((self.of_edge[one], self.of_edge[other]), key=len)
        if small is not large and not any(self.of_edge[edge ^ 1] is large for edge in small):
            large += small
            for edge in small:
                self.of_edge[edge] = large


def _spans(boxes: Sequence[Box], beside: Sequence[Pair], below: Sequence[Pair]) -> list[Pair]:
    """The numbers of the rules at the top and at the bottom of each box."""
    links = [(abs(boxes[a].bottom - boxes[b].top) / boxes[a].height, 2 * a + 1, 2 * b) for a, b in below]
    for a, b in beside:
        offsets = enumerate(_offsets(boxes[a], boxes[b]))
        links += [(offset, 2 * a + end, 2 * b + end) for end, offset in offsets if offset < _SLACK]
    rules = _Rules(len(boxes))
    for _, one, other in sorted(links):
        rules.join(one, other)
    places = [place for box in boxes for place in (box.top, box.bottom)]
    distinct = {rule[0]: rule for rule in rules.of_edge}.values()
    numbers: dict[int, int] = {}
    passed: list[tuple[float, int]] = []
    for place, rule in sorted((fmean(places[edge] for edge in rule), rule) for rule in distinct):
        after = [numbers[edge ^ 1] + 1 for edge in rule if edge & 1 and edge ^ 1 in numbers]
        # A rule with no cell before it, as where a cell is missing, goes by its place.
        number = max(after) if after else passed[-1][1] if passed else 0
        numbers |= dict.fromkeys(rule, number)
        passed.append((place, number))
    return [(numbers[2 * at], numbers[2 * at + 1]) for at in range(len(boxes))]


def _is_lattice(cells: Sequence[GridCell]) -> bool:
    """The blocks of a newspaper touch too, but they do not line up, and they leave gaps."""
    rows, columns = max(one.row + one.rows for one in cells), max(one.column + one.columns for one in cells)
    is_filled = 0.85 < sum(one.rows * one.columns for one in cells) / (rows * columns) < 1.15
    is_regular = sum(one.rows == one.columns == 1 for one in cells) > 0.6 * len(cells)
    gaps = [-across(a.box, b.box) / a.box.height for a, b in pairwise(cells) if a.row == b.row]
    is_brief = median(len(" ".join(word.text for word in one.words)) for one in cells) < 100
    return rows > 2 and len(gaps) > 2 and is_filled and is_regular and is_brief and median(gaps) < 0.1


def _without_gaps(cells: Sequence[GridCell]) -> list[GridCell]:
    """Each place in one cell. A span gives way to the cell that it runs into, and a missing cell is an empty one."""
    covered = {(one.row, one.column): one for one in cells}
    for one in cells:
        places = list(product(range(one.row, one.row + one.rows), range(one.column, one.column + one.columns)))
        if any(covered.get(place, one) is not one for place in places):
            one.rows = one.columns = 1
        else:
            covered |= dict.fromkeys(places, one)
    rows, columns = (max(own) + 1 for own in zip(*covered, strict=True))
    missing = [place for place in product(range(rows), range(columns)) if place not in covered]
    return sorted(
        [*cells, *(_blank(place, covered, rows, columns) for place in missing)], key=attrgetter("row", "column")
    )


def _blank(place: Pair, covered: dict[Pair, GridCell], rows: int, columns: int) -> GridCell:
    """As high as the nearest cell in its row, and as wide as the nearest in its column."""
    row, column = place
    beside = ((row, at) for at in sorted(range(columns), key=lambda at: abs(at - column)))
    above = ((at, column) for at in sorted(range(rows), key=lambda at: abs(at - row)))
    any_cell = next(iter(covered.values()))
    high, wide = (next(filter(None, map(covered.get, own)), any_cell).box for own in (beside, above))
    return GridCell(row, column, 1, 1, Box(wide.left, high.top, wide.right, high.bottom), [])


def _texts(cells: Iterable[GridCell]) -> list[str]:
    return [" ".join(word.text for word in one.words) for one in cells if one.words]


def _with_header(cells: list[GridCell]) -> list[GridCell]:
    """The header is the first row and all that its cells span or are parted into, unless it looks like the others."""
    first = min((one.row for one in cells if one.words), default=0)
    end = first + 1
    for one in cells:
        if one.row < end:
            is_parted = one.columns > 1 and one.words and _are_subheadings(one, cells)
            end = max(end, one.row + one.rows + bool(is_parted))
        if end > first + 6:
            end = first + 1
            break
    header, body = _texts(one for one in cells if one.row < end), _texts(one for one in cells if one.row >= end)
    if header and digit_share(header) <= max(0.15, 0.4 * digit_share(body)):
        for one in cells:
            one.is_header = one.row < end
    return cells


def _are_subheadings(over: GridCell, cells: Sequence[GridCell]) -> bool:
    row, columns = over.row + over.rows, range(over.column, over.column + over.columns)
    under = _texts(one for one in cells if one.row == row and one.column in columns)
    return len(under) > 1 and digit_share(under) < 0.3


def _side_by_side(cells: list[GridCell]) -> list[Grid]:
    count = max(one.column + one.columns for one in cells)
    columns: list[list[GridCell]] = [[] for _ in range(count)]
    for one in cells:
        columns[one.column].append(one)
    contents = [
        Contents(" ".join(_texts(one for one in own if one.is_header)), _texts(one for one in own if not one.is_header))
        for own in columns
    ]
    parts = (
        [replace(one, column=one.column - start) for one in cells if start <= one.column < end]
        for start, end in pairwise([*table_starts(contents), count])
    )
    return [Grid(around(one.box for one in part), part, is_register=True) for part in parts]
