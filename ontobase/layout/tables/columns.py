"""Columns, from the white space that runs down between phrases."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ontobase.layout.grouping import merged
from ontobase.layout.model import Word
from ontobase.layout.tables.phrases import FIGURE, Line, Phrase, phrases_of

_MOST_COLUMNS = 100
"""More are the labels of a map or a plan."""
_THOUSANDS = re.compile(r"(?:^|[^\d.,])\d{1,3} \d{3}(?!\d|,\d{3})[^ ]*$")


class Column(NamedTuple):
    left: float
    right: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


def find_columns(lines: Sequence[Line]) -> list[Column]:
    """What a few phrases cross, such as headers over several columns, still parts them."""
    split = [line for line in lines if line.is_split]
    cuts = _valleys(split)
    if len(cuts) >= _MOST_COLUMNS:
        return []
    while (idle := _idle_cut(split, cuts)) is not None:
        del cuts[idle]
    members: dict[int, list[Phrase]] = {}
    for phrase in phrases_of(split):
        if (index := bisect_right(cuts, phrase.left)) == bisect_left(cuts, phrase.right):
            members.setdefault(index, []).append(phrase)
    return [Column(min(one.left for one in own), max(one.right for one in own)) for _, own in sorted(members.items())]


def shared_gaps(lines: Sequence[Line]) -> list[tuple[float, float]]:
    """The stretches that no phrase covers, from the left."""
    spans = merged((one.left, one.right) for one in phrases_of(lines))
    return [(before[1], after[0]) for before, after in pairwise(spans)]


def _valleys(lines: Sequence[Line]) -> list[float]:
    """The places that at most half as many phrases cover as cover the peak on either side."""
    steps = sorted(step for one in phrases_of(lines) for step in ((one.left, 1), (one.right, -1)))
    cuts: list[float] = []
    depth = peak = 0
    lowest: tuple[int, float, float] | None = None
    for (x, step), (following, _) in pairwise(steps):
        depth += step
        if lowest and depth > lowest[0] and depth >= 2 * lowest[0] + (lowest[0] > 2):
            cuts.append(lowest[2])
            peak, lowest = depth, None
        peak = max(peak, depth)
        if 2 * depth + (depth > 2) <= peak and following > x:
            here = (depth, x - following, (x + following) / 2)
            lowest = min(lowest or here, here)
    return cuts


def _idle_cut(lines: Sequence[Line], cuts: list[float]) -> int | None:
    """A cut that only parts a header from its figures, or the two halves of a stray phrase."""
    filled = [
        {index for one in line.phrases if (index := bisect_right(cuts, one.left)) == bisect_left(cuts, one.right)}
        for line in lines
    ]
    counts = Counter(index for own in filled for index in own)
    together = Counter(index for own in filled for index in own if index + 1 in own)
    headed = set().union(*filled[: max(1, min(3, len(lines) // 4))])
    edges = sorted(edge for one in phrases_of(lines) for edge in (one.left, one.right))
    idle = [
        (min(counts[index], counts[index + 1]), _clearance(edges, cuts[index]), index)
        for index in range(len(cuts))
        if not together[index]
        or (len(lines) > 5 and any(counts[side] == 1 and side not in headed for side in (index, index + 1)))
    ]
    return min(idle)[2] if idle else None


def _clearance(edges: list[float], cut: float) -> float:
    index = bisect_left(edges, cut)
    return min(abs(edge - cut) for edge in edges[max(0, index - 1) : index + 1])


def place(lines: Sequence[Line], columns: Sequence[Column]) -> None:
    """Give each phrase the columns that it reaches into, or else the nearest."""
    lefts, rights = [one.left for one in columns], [one.right for one in columns]
    for phrase in phrases_of(lines):
        slack = min(0.3 * phrase.size, phrase.width / 3)
        first, last = bisect_right(rights, phrase.left + slack), bisect_left(lefts, phrase.right - slack) - 1
        if first > last:
            is_after = last < 0 or (first < len(lefts) and lefts[first] - phrase.right < phrase.left - rights[last])
            first = last = min(first, len(lefts) - 1) if is_after else last
        phrase.first, phrase.last = first, last


def part_figures(line: Line) -> Line:
    """Figures may stand as close as words do, and still be in two columns."""
    if all(len(phrase.words) == 1 for phrase in line.phrases):
        return line
    return Line(part for phrase in line.phrases for part in _cut(phrase, _figure_gaps(phrase.words)))


def _figure_gaps(words: Sequence[Word]) -> list[int]:
    figures = [FIGURE.fullmatch(word.text) is not None and any(map(str.isdigit, word.text)) for word in words]
    return [
        index
        for index, (before, after) in enumerate(pairwise(words), 1)
        if all(figures[index - 1 :])
        and before.text[-1] not in ",;-–/"
        and after.text[0] not in "([/"
        and after.size > 0.85 * before.size < before.size < after.size / 0.85
        and (after.box.left - before.box.right > 0.65 * after.size or _are_two_numbers(before.text, after.text))
    ]


def _are_two_numbers(before: str, after: str) -> bool:
    return not _THOUSANDS.search(f"{before} {after}") and all(re.search(r"\d[.,–]\d", one) for one in (before, after))


def part_at_columns(line: Line, columns: Sequence[Column]) -> Line:
    """Cut the phrases that have a wide space, or one before a figure, just where two columns meet."""
    return Line(
        part
        for phrase in line.phrases
        for part in _cut(phrase, list(_column_gaps(phrase, columns)) if phrase.first < phrase.last else [])
    )


def _column_gaps(phrase: Phrase, columns: Sequence[Column]) -> Iterator[int]:
    slack = 0.3 * phrase.size
    gaps = [after.box.left - before.box.right for before, after in pairwise(phrase.words)]
    for index, (before, after) in enumerate(pairwise(phrase.words), 1):
        is_wider = len(gaps) == 1 or gaps[index - 1] > 1.3 * min(gaps) or FIGURE.fullmatch(after.text)
        is_apart = gaps[index - 1] > 0.42 * phrase.size and is_wider
        if is_apart or (FIGURE.fullmatch(after.text) and FIGURE.fullmatch(before.text)):
            for one, other in pairwise(columns[phrase.first : phrase.last + 1]):
                if before.box.right < other.left + slack and after.box.left > one.right - slack:
                    yield index
                    break


def _cut(phrase: Phrase, places: list[int]) -> list[Phrase]:
    if not places:
        return [phrase]
    return [Phrase(phrase.words[start:end]) for start, end in pairwise([0, *places, len(phrase.words)])]
