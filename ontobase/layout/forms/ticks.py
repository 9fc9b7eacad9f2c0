"""Tick boxes that are drawn, as the characters that others type."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from ontobase.layout.model import TICKED, UNTICKED, Box, Geometry, Word
from ontobase.values.words import words

_MOST_STROKES = 4000


def with_tick_boxes(page: Geometry) -> Geometry:
    """The page with a word for each small square that has a caption, and without its strokes and its cross."""
    if len(page.rules) < 4 or not page.words:
        return page
    size = median(word.size for word in page.words)
    strokes = [one for one in page.rules if 0.5 * size < max(one.width, one.height) < 2.2 * size]
    squares = list(dict.fromkeys(_squares(strokes))) if len(strokes) < _MOST_STROKES else []
    marks = {one: mark for one in squares if _stands_alone(one, page.rules) and (mark := _mark(one, page, size))}
    if not marks:
        return page

    def is_free(box: Box) -> bool:
        return not any(_is_within(box, square) for square in marks)

    return replace(
        page,
        words=[word for word in page.words if is_free(word.box)]
        + [Word(mark, box, size) for box, mark in marks.items()],
        rules=list(filter(is_free, page.rules)),
        curves=list(filter(is_free, page.curves)),
        shades=list(filter(is_free, page.shades)),
    )


def _squares(strokes: list[Box]) -> Iterator[Box]:
    strokes = sorted(strokes, key=lambda one: one.top)
    tops = [one.top for one in strokes]
    for top in (one for one in strokes if one.width > one.height):
        side = top.width
        slack, left, right, low = side / 5, top.left, top.right, top.top + side
        near = strokes[bisect_left(tops, top.top - slack) : bisect_right(tops, low + slack)]
        wanted = (Box(left, top.top, left, low), Box(right, top.top, right, low), Box(left, low, right, low))
        if all(any(_is_like(one, edge, slack) for one in near) for edge in wanted):
            yield Box(left, top.top, right, low)


def _is_like(one: Box, other: Box, slack: float) -> bool:
    return all(abs(own - theirs) <= slack for own, theirs in zip(one, other, strict=True))


def _is_within(box: Box, square: Box) -> bool:
    """A tick may overshoot its box."""
    side = square.width
    return square.holds_middle(box, side / 8) and box.width < 1.8 * side and box.height < 2.2 * side


def _stands_alone(square: Box, rules: list[Box]) -> bool:
    """A table's cell, or one of a row of boxes for letters, has rules that go on from it."""
    slack = square.width / 8
    return all(_is_within(one, square) for one in rules if square.touches(one, slack))


def _mark(square: Box, page: Geometry, size: float) -> str | None:
    level = [word for word in page.words if word.box.top < square.bottom and word.box.bottom > square.top]
    inside = [word for word in level if _is_within(word.box, square)]
    shades = [one for one in page.shades if _is_within(one, square)]
    is_legend = any(_is_like(one, square, square.width / 12) for one in shades)
    has_caption = any(
        max(word.box.left - square.right, square.left - word.box.right) < 12 * size
        for word in level
        if word not in inside
    )
    are_ticks = all(word.text.lower() in words("tick marks") or "dingbat" in word.font.lower() for word in inside)
    if is_legend or not has_caption or not are_ticks:
        return None
    return TICKED if inside or shades or any(_is_within(one, square) for one in page.curves) else UNTICKED
