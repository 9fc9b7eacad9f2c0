"""What the steps of this package ask of a line of handwriting, and of the lines in a cell."""

from collections.abc import Sequence
from statistics import fmean

from ontobase.layout.model import Box, Word, across, alongside


def centre(box: Box) -> float:
    return (box.left + box.right) / 2


def middle(box: Box) -> float:
    return (box.top + box.bottom) / 2


def width(box: Box) -> float:
    return box.right - box.left


def height(box: Box) -> float:
    return box.bottom - box.top


def is_upright(line: Word) -> bool:
    return len(line.text) > 3 and height(line.box) > 1.2 * width(line.box)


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
        return sorted(lines, key=lambda line: centre(line.box))
    levels: list[list[Word]] = []
    for line in sorted(lines, key=lambda line: (middle(line.box), line.box.left, line.text)):
        if not levels or not all(_are_beside(line.box, other.box) for other in levels[-1]):
            levels.append([])
        levels[-1].append(line)
    return [line for level in levels for line in sorted(level, key=lambda line: line.box.left)]


def _are_beside(one: Box, other: Box) -> bool:
    is_level = alongside(one, other) > 0.6 * min(height(one), height(other))
    return is_level and across(one, other) < 0.3 * min(width(one), width(other))
