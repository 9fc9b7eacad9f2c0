"""Scans that lie slightly askew are measured by their lines, and their boxes moved to where they would be if level."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap
from math import atan
from operator import eq
from statistics import linear_regression, median

from ontobase.document.place import Leaf
from ontobase.layout.model import Box, Geometry, Word

_LEAST, _MOST = 0.003, 0.15


def skew_of(page: Geometry) -> float:
    """How far its lines fall to the right, in radians."""
    slopes: list[float] = []
    for run in _runs(page.words):
        if len(run) > 2 and (length := (run[-1].box.right - run[0].box.left) / max(run[0].size, 0.1)) > 8:
            xs, ys = [one.box.left + one.box.right for one in run], [one.box.top + one.box.bottom for one in run]
            # A typeset line is level, although the next cell of its table may stand half a line lower.
            is_level = ys[0] == ys[-1] or (run[0].font and 2 * sum(starmap(eq, pairwise(ys))) >= len(ys) - 1)
            slopes += [0 if is_level else linear_regression(xs, ys).slope] * min(int(length / 8), 20)
    slope = median(slopes) if len(slopes) > 2 else 0
    return atan(slope) if _LEAST < abs(slope) < _MOST else 0


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    """OCR gives the words of a line one after the other."""
    run: list[Word] = []
    for word in words:
        if run:
            last, box = run[-1].box, word.box
            is_next = last.left < box.left < last.right + 4 * word.size and last.right < box.right
            if word.angle or not is_next or abs(box.top + box.bottom - last.top - last.bottom) > 1.4 * word.size:
                yield run
                run = []
        run.append(word)
    yield run


def straightened(page: Geometry, leaf: Leaf) -> Geometry:
    if not leaf.skew:
        return page

    def level(box: Box) -> Box:
        return Box(*leaf.levelled(box))

    return replace(
        page,
        words=[word._replace(box=level(word.box)) for word in page.words],
        rules=list(map(level, page.rules)),
        pictures=list(map(level, page.pictures)),
        outlines={name: level(box) for name, box in page.outlines.items()},
    )
