"""The header among bare lines: where it ends, and which of its lines make one heading."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ontobase.layout.model import Box, Word, across, alongside, around
from ontobase.layout.registers.writing import (
    digit_share,
    has_digit,
    is_broken,
    is_upright,
)

_MOST_LINES = 150


@dataclass(eq=False)
class Heading:
    lines: list[Word]
    box: Box

    def is_over(self, other: "Heading") -> bool:
        is_higher = self.box.middle < other.box.top and self.box.bottom < other.box.middle
        return is_higher and across(self.box, other.box) > 0.25 * min(self.box.width, other.box.width)


def header_and_body(lines: Sequence[Word]) -> tuple[list[Word], list[Word]]:
    """Both without the titles and page numbers above them.

    The table begins where many lines first stand side by side. Headings have hardly any figures, and a gap under them.
    """
    lines = sorted(lines, key=lambda line: (line.box.middle, line.box.left, line.text))
    level = _first_full_level(lines[:_MOST_LINES])
    lines = [line for line in lines if not _is_title(line, level, lines)]
    bottoms = list(accumulate((line.box.bottom for line in lines), max))
    tops = list(accumulate((line.box.top for line in reversed(lines)), min))[::-1]
    figures = accumulate(has_digit(line.text) and not is_upright(line) for line in lines)
    share = digit_share([line.text for line in lines])
    gaps = {
        at: tops[at] - bottoms[at - 1]
        for at, count in enumerate(figures, 1)
        if 2 < at < min(_MOST_LINES, len(lines) / 1.5) and lines[at].box.top > level and count <= min(3, share * at / 3)
    }
    widest = max(gaps.values(), default=0)
    cut = next((at for at, gap in gaps.items() if gap >= widest - 0.3 * abs(widest)), 0)
    return (lines[:cut], lines[cut:]) if cut else ([], [line for line in lines if line.box.bottom > level])


def _first_full_level(lines: Sequence[Word]) -> float:
    levels = [line.box.middle for line in lines]
    counts = [sum(line.box.top <= level <= line.box.bottom for line in lines) for level in levels]
    enough = min(max(counts), max(3, 0.45 * max(counts)))
    return next(level for level, count in zip(levels, counts, strict=True) if count >= enough)


def _is_title(line: Word, level: float, lines: Sequence[Word]) -> bool:
    """Above the headings, a line with a figure, or one that reaches over half of them."""
    if line.box.bottom > level:
        return False
    crossing = [other for other in lines[:_MOST_LINES] if other.box.top <= level <= other.box.bottom]
    is_far = level - line.box.bottom > 5 * line.box.height
    return is_far or has_digit(line.text) or 2 * sum(across(line.box, one.box) > 0 for one in crossing) > len(crossing)


def headings_of(lines: Sequence[Word]) -> list[Heading]:
    headings: list[Heading] = []
    for line in sorted(lines, key=lambda line: line.box.left if is_upright(line) else line.box.middle):
        own = (one for one in headings if _goes_on(one.lines[-1], line))
        if heading := min(own, key=lambda one: abs(one.box.centre - line.box.centre), default=None):
            heading.lines.append(line)
            heading.box = around([heading.box, line.box])
        else:
            headings.append(Heading([line], line.box))
    return headings


def _goes_on(last: Word, line: Word) -> bool:
    one, other = last.box, line.box
    if is_upright(last) or is_upright(line):
        is_close = across(one, other) > 0.25 * min(one.width, other.width)
        return is_upright(last) and is_upright(line) and is_close and alongside(one, other) > 0.5 * other.height
    is_centred = abs(one.centre - other.centre) < (0.4 if is_broken(last) else 0.2) * max(one.width, other.width)
    return is_centred and -alongside(one, other) < 0.7 * one.height
