"""What the steps of this package ask of a line of handwriting, and of the lines in a cell."""

from collections.abc import Sequence
from statistics import fmean

from ontobase.layout.grouping import in_levels
from ontobase.layout.model import Box, Word, across, alongside


def is_upright(line: Word) -> bool:
    return len(line.text) > 3 and line.box.height > 1.2 * line.box.width


def is_broken(line: Word) -> bool:
    return line.text.endswith(("¬", "-", "=", "⸗")) and line.text[-2:-1].isalpha()


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_figure(text: str) -> bool:
    return has_digit(text) and len(text) < 8 and not any(map(str.isalpha, text))


def digit_share(texts: Sequence[str]) -> float:
    return fmean(map(has_digit, texts)) if texts else 0


def in_reading_order(lines: Sequence[Word]) -> list[Word]:
    """From the top, and from the left where lines stand side by side, as upright ones do."""
    if 2 * sum(map(is_upright, lines)) > len(lines):
        return sorted(lines, key=lambda line: line.box.centre)
    from_top = sorted(lines, key=lambda line: (line.box.middle, line.box.left, line.text))
    levels = in_levels(from_top, lambda level, line: all(_are_beside(line.box, other.box) for other in level))
    return [line for level in levels for line in sorted(level, key=lambda line: line.box.left)]


def _are_beside(one: Box, other: Box) -> bool:
    is_level = alongside(one, other) > 0.6 * min(one.height, other.height)
    return is_level and across(one, other) < 0.3 * min(one.width, other.width)
