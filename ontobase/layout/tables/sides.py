"""Two tables side by side, which a run of lines takes for one."""

from collections.abc import Sequence

from ontobase.layout.tables.columns import shared_gaps
from ontobase.layout.tables.phrases import Line, extent, find_lines, phrases_of
from ontobase.layout.tables.strokes import Stroke, between

_MOST_SEAMS = 12

_Gap = tuple[float, float]


def two_sides(lines: Sequence[Line], level: Sequence[Stroke]) -> list[list[Line]]:
    """The lines of the left and of the right table, or nothing. Each has at least two columns."""
    gaps = shared_gaps(lines)
    box, em = extent(phrases_of(lines)), lines[0].phrases[0].size
    rules = between(level, box.top - em, box.bottom + em)
    widest = max((end - start for start, end in gaps), default=0)
    for gap in sorted(gaps[1:-1], key=lambda gap: gap[0] - gap[1])[:_MOST_SEAMS]:
        is_crossed = any(rule.start < gap[0] and rule.end > gap[1] for rule in rules)
        has_own_rules = sum(rule.start < box.left + em and gap[0] - em < rule.end < gap[1] for rule in rules) > 1
        is_apart = gap[1] - gap[0] >= widest and _have_own_rows(_parted(lines, gap))
        if _repeats(lines[0], gap) or (not is_crossed and (has_own_rules or is_apart)):
            return _parted(lines, gap)
    return []


def _parted(lines: Sequence[Line], gap: _Gap) -> list[list[Line]]:
    return [find_lines(one for one in phrases_of(lines) if (one.right <= gap[0]) == side) for side in (True, False)]


def _repeats(header: Line, gap: _Gap) -> bool:
    """The header begins again after the gap, with the name of the first column."""
    left = [one.text for one in header.phrases if one.right <= gap[0]]
    right = [one.text for one in header.phrases[len(left) :]]
    return len(left) > 1 and left == right[: len(left)] and not any(one.is_figure for one in header.phrases)


def _have_own_rows(sides: list[list[Line]]) -> bool:
    """Both are labels and then figures, and one is longer."""
    return len(sides[0]) != len(sides[1]) and all(
        2 * sum(line.phrases[-1].is_figure and not line.phrases[0].is_figure for line in side) > len(side)
        for side in sides
    )
