"""Reading order: lines are stacked into blocks, and the page is cut between blocks, into columns and into bands."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, islice, pairwise
from string import digits

from ontobase.layout.grouping import by_columns, merged, stacks_of
from ontobase.layout.lines import Line, rows_of
from ontobase.layout.model import Grid

_LINE_GAP = 0.8
"""The most between two lines of a block, in font sizes."""
_DEEPEST = 40
_MOST_TANGLED = 300

Rows = list[list[Line]]
"""A column, or a stretch of the page that has none: each row has the lines that are read across."""


@dataclass(eq=False, slots=True)
class _Block:
    left: float
    top: float
    right: float
    bottom: float
    lines: list[Line]
    grid: Grid | None = None


def in_reading_order(lines: list[Line], grids: list[Grid], size: float) -> list[Rows | Grid]:
    """`size` is that of the page's body text."""
    blocks = [*sorted(_blocks(lines), key=lambda one: one.top), *(_Block(*grid.box, [], grid) for grid in grids)]
    return list(_Cutter(size).read(blocks, 0)) if blocks else []


def _blocks(lines: list[Line]) -> Iterator[_Block]:
    for stack in stacks_of(lines, _LINE_GAP, lambda line, other: other.left < line.right and line.left < other.right):
        starts = [at for at, (line, lower) in enumerate(pairwise(stack), 1) if not 0.75 < lower.size / line.size < 1.33]
        for start, end in pairwise([0, *starts, len(stack)]):
            own = stack[start:end]
            left, right = min([one.left for one in own]), max([one.right for one in own])
            yield _Block(left, own[0].top, right, own[-1].bottom, own)


class _Cutter:
    def __init__(self, size: float) -> None:
        self._size = size

    def read(self, blocks: list[_Block], depth: int) -> Iterator[Rows | Grid]:
        if len(blocks) > 1 and depth < _DEEPEST:
            if len(columns := self._columns(blocks)) > 1:
                for column in columns:
                    yield from self.read(column, depth + 1)
                return
            if len(bands := self._bands(blocks)) > 1:
                yield from self._read_bands(bands, depth)
                return
        if len(blocks) <= _MOST_TANGLED and _has_prose_side_by_side(blocks):
            yield from (block.grid or rows_of(block.lines) for block in _untangled(blocks, self._size))
        else:
            yield from _across(blocks)

    def _read_bands(self, bands: list[list[_Block]], depth: int) -> Iterator[Rows | Grid]:
        """Columns may have gaps at the same height, so bands that share a gutter are tried together first."""
        plain: list[_Block] = []
        for group in self._sharing_gutters(bands):
            together = [block for band in group for block in band]
            are_columns = 1 < len(group) < len(bands) and len(self._columns(together)) > 1
            for part in [together] if are_columns else group:
                if not _has_prose_side_by_side(part) and len(self._columns(part)) == 1:
                    plain += part
                    continue
                yield from _across(plain)
                yield from self.read(part, depth + 1)
                plain = []
        yield from _across(plain)

    def _bands(self, blocks: list[_Block]) -> list[list[_Block]]:
        bands: list[list[_Block]] = []
        reach = float("-inf")
        for block in sorted(blocks, key=lambda one: one.top):
            if block.top > reach - 0.3 * self._size:
                bands.append([])
            bands[-1].append(block)
            reach = max(reach, block.bottom)
        return bands

    def _sharing_gutters(self, bands: list[list[_Block]]) -> Iterator[list[list[_Block]]]:
        group, spans = [bands[0]], _spans(bands[0], [])
        for above, band in pairwise(bands):
            joined = _spans(band, spans)
            gap = (band[0].top - max(block.bottom for block in above)) / self._size
            # Two authors' addresses over two columns are not the columns' tops.
            is_head = gap > 2 and any(map(_is_prose, band)) and not any(_is_prose(one) for own in group for one in own)
            if len(spans) > 1 and len(joined) > 1 and (gap < 3 or len(_spans(band, [])) > 1) and not is_head:
                group.append(band)
                spans = joined
            else:
                yield group
                group, spans = [band], _spans(band, [])
        yield group

    def _columns(self, blocks: list[_Block]) -> list[list[_Block]]:
        starts = [left for left, _ in _spans(blocks, [])]
        strips: list[list[_Block]] = [[] for _ in starts]
        for block in blocks:
            at = bisect_left(starts, block.left)
            strips[at if starts[at : at + 1] == [block.left] else at - 1].append(block)
        columns = [list(strips[0])]
        for before, strip in pairwise(strips):
            if _are_columns(columns[-1], before, strip):
                columns.append([])
            columns[-1] += strip
        return columns


def _spans(blocks: list[_Block], taken: list[tuple[float, float]]) -> list[tuple[float, float]]:
    return merged([*taken, *((block.left, block.right) for block in blocks)])


def _are_columns(column: list[_Block], before: list[_Block], strip: list[_Block]) -> bool:
    """Whether a gap parts two texts. Otherwise it is read across, as between labels and values or items and prices."""
    left, right = ([line for block in side for line in block.lines] for side in (before, strip))
    if any(block.grid for block in (*before, *strip)):
        return all(len(lines) > 2 or any(one.grid for one in side) for lines, side in ((left, before), (right, strip)))
    if min(len(left), len(right)) < 2 or 2 * sum(line.text.endswith(":") for line in left) > len(left):
        return False
    if 2 * sum(line.text.startswith(":") for line in right) > len(right):
        return False
    if _is_running_text(right) and _is_running_text([line for block in column for line in block.lines]):
        return True
    if _is_sidebar(left, strip) or _is_sidebar(right, before):
        return True
    if _is_wordy(left) and _is_wordy(right) and all(_has_values(side) for side in (left, right)):
        return True
    edge = min(block.left for block in strip)
    level = sum(row[0].left < edge <= row[-1].left for row in rows_of([*left, *right]))
    return level < 0.5 * min(len(left), len(right)) and _is_wordy(left) and _is_wordy(right)


def _is_wordy(lines: list[Line]) -> bool:
    text = "".join([line.text for line in lines[:40]])
    # Counting letters is slow, so it stops when there are enough.
    least = int(1.2 * sum(map(text.count, digits)))
    return len(text) > 6 * len(lines[:40]) and any(islice(compress(text, map(str.isalpha, text)), least, None))


def _is_running_text(lines: list[Line]) -> bool:
    return sum(len(line.text) for line in lines) >= 20 * len(lines) and _is_wordy(lines)


def _is_prose(block: _Block) -> bool:
    lines = block.lines
    return len(lines) > 3 and 2 * sum(one.text[0].islower() for one in lines) >= len(lines) and _is_running_text(lines)


def _is_sidebar(lines: list[Line], beside: list[_Block]) -> bool:
    """Labels beside prose are few, and stand where its paragraphs start."""
    prose = list(filter(_is_prose, beside))
    amid = sum(any(block.lines[1].bottom < line.top < block.bottom for block in prose) for line in lines[:100])
    return amid > 2 and _is_wordy(lines)


def _has_values(lines: list[Line]) -> bool:
    """Labels have few figures, so two sides that both have them say things of their own."""
    return 4 * sum(": " in line.text or any(map(str.isdigit, line.text[3:])) for line in lines) >= len(lines)


def _has_prose_side_by_side(blocks: list[_Block]) -> bool:
    prose = [block for block in blocks if len(block.lines) > 3 and _is_running_text(block.lines)]
    prose += [block for block in blocks if block.grid] if any(map(_is_prose, prose)) else []
    return any(other.top < one.bottom for one, other in pairwise(sorted(prose, key=lambda block: block.top)))


def _across(blocks: list[_Block]) -> Iterator[Rows | Grid]:
    rows = rows_of(line for block in blocks for line in block.lines)
    for block in sorted((one for one in blocks if one.grid), key=lambda one: (one.top, one.left)):
        above = sum(row[0].top < block.top for row in rows)
        yield from filter(None, (rows[:above], block.grid))
        rows = rows[above:]
    if rows:
        yield rows


def _untangled(blocks: list[_Block], size: float) -> Iterator[_Block]:
    """Where no straight cut gets through, as in a newspaper."""
    return by_columns(
        sorted(blocks, key=lambda block: (block.left, block.top)),
        lambda one, other: one.top < other.top and min(one.right, other.right) - max(one.left, other.left) > size / 2,
    )
