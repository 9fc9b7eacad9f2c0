"""Which lines of a table's body make one row. The phrases have their columns already."""

from collections.abc import Sequence
from itertools import pairwise

from ontobase.layout.tables.columns import Column
from ontobase.layout.tables.phrases import BULLET, Line, Phrase
from ontobase.values.words import words

Row = list[Line]

_SURE = 2.0


def has_figures(line: Line) -> bool:
    return any(phrase.first > 0 and phrase.is_figure for phrase in line.phrases)


def find_rows(lines: Sequence[Line], columns: Sequence[Column], ruled: set[int]) -> list[Row]:
    """`ruled` has the lines with a rule above them.

    A row has one main line. Where rules or wider spacing part nearly all main lines, they alone end rows. Otherwise a
    row ends wherever the text surely does not go on, which leaves a subheading as a row of its own.
    """
    distances = _distances(lines)
    breaks = [0.0, *(_break(lines, index, columns, distances[index]) for index in range(1, len(lines)))]
    figures = _figure_lines(lines)
    mains = sorted({*figures, *(at for at, score in enumerate(breaks) if _begins_afresh(lines, at, score))})
    spaced = {index for index, distance in enumerate(distances) if distance > 1.2} | ruled
    if len(ruled) > 1 and len(mains) <= 1.5 * (len(ruled) + 1):
        starts, mains = set(ruled), figures
    elif len(spaced) > 1 and sum(not _parts(spaced, *pair) for pair in pairwise(mains)) < len(mains) / 6:
        starts = spaced | _subheading_ends(lines, spaced, breaks)
    else:
        starts = ruled | {index for index, score in enumerate(breaks) if score >= _SURE}
    for before, after in pairwise(mains):
        if not _parts(starts, before, after):
            starts.add(max(range(before + 1, after + 1), key=lambda index: (breaks[index], index)))
    starts.add(0)
    starts.update([index for index in figures if index - 1 in starts and _is_under_heading(lines, index, starts)])
    return [list(lines[start:end]) for start, end in pairwise([*sorted(starts), len(lines)])]


def _parts(starts: set[int], before: int, after: int) -> bool:
    return not starts.isdisjoint(range(before + 1, after + 1))


def _distances(lines: Sequence[Line]) -> list[float]:
    """From the line above, as a multiple of what is usual among the closer lines."""
    steps = [after.middle - before.middle for before, after in pairwise(lines)]
    whole = sorted(step * (1 + _overlaps(*pair)) for step, pair in zip(steps, pairwise(lines), strict=True))
    usual = max(whole[len(whole) // 4], min(line.phrases[0].size for line in lines)) if steps else 1
    return [1, *(step / usual for step in steps)]


def _overlaps(before: Line, after: Line) -> bool:
    """They are half a line apart, as cells of one and of two lines are when both are centred in their row."""
    return after.middle - before.middle < 0.75 * min(before.phrases[0].size, after.phrases[0].size)


def _subheading_ends(lines: Sequence[Line], starts: set[int], breaks: Sequence[float]) -> set[int]:
    firsts = (index for index in {0, *starts} if index + 1 < len(lines) and not lines[index].is_split)
    return {index + 1 for index in firsts if breaks[index + 1] > _SURE}


def _is_under_heading(lines: Sequence[Line], index: int, starts: set[int]) -> bool:
    """A heading may fill its column as a wrapped label does, but in running case the label goes on with no capital."""
    above, label = lines[index - 1].phrases[0], lines[index].phrases[0]
    if lines[index - 1].is_split or above.first or label.first or not (index + 1 in starts or index + 1 == len(lines)):
        return False
    return label.text[0].isupper() and above.words[-1].text.islower() and not _is_unfinished(above)


def _is_unfinished(phrase: Phrase) -> bool:
    ending = phrase.text.rpartition(" ")[2]
    return ending[-1] in ",-/&–" or any(ending in words(one) for one in ("conjunctions", "prepositions", "articles"))


def _begins_afresh(lines: Sequence[Line], index: int, score: float) -> bool:
    """It has a new label in the first column, and something beside it."""
    line, label = lines[index], lines[index].phrases[0]
    if not line.is_split or label.first:
        return False
    pairs = pairwise(lines[max(0, index - 1) : index + 2])
    if any(_overlaps(*pair) and any(map(has_figures, pair)) for pair in pairs):
        return has_figures(line)
    above = lines[index - 1].phrases[0]
    return (
        not index
        or score > 0
        or (label.is_figure and above.is_figure)
        or (above.first > 0 and not label.text[0].islower())
    )


def _figure_lines(lines: Sequence[Line]) -> list[int]:
    """Those with something in a column of figures."""
    columns = _figure_columns(lines)
    return [at for at, line in enumerate(lines) if any(one.first == one.last in columns for one in line.phrases)]


def _figure_columns(lines: Sequence[Line]) -> set[int]:
    balance: dict[int, int] = {}
    for line in lines:
        for phrase in line.phrases:
            balance[phrase.first] = balance.get(phrase.first, 0) + (1 if phrase.is_figure else -1)
    return {column for column, surplus in balance.items() if surplus > 0 and column}


def _break(lines: Sequence[Line], index: int, columns: Sequence[Column], distance: float) -> float:
    """How sure it is that a line begins a new row. Below zero it goes on with the row above."""
    before, line = lines[index - 1], lines[index]
    spacing = 2.5 if distance > 1.6 else 1.5 if distance > 1.2 else -3 if distance < 0.7 else 0
    above = {one.first: one for earlier in lines[max(0, index - 2) : index] for one in earlier.phrases}
    pairs = [(above[one.first], one) for one in line.phrases if one.first in above]
    texts = [_text_break(upper, lower, columns) for upper, lower in pairs if not (upper.is_figure and lower.is_figure)]
    if (_is_over_figures(line) and has_figures(before)) or (_is_over_figures(before) and has_figures(line)):
        return _SURE
    return spacing + (sum(texts) / len(texts) if texts else _SURE if pairs or not before.is_split else 0)


def _is_over_figures(line: Line) -> bool:
    """A subheading over several columns."""
    return 0 < line.phrases[0].first < line.phrases[0].last and not has_figures(line)


def _text_break(upper: Phrase, lower: Phrase, columns: Sequence[Column]) -> float:
    if upper.words[-1].is_bold != lower.words[0].is_bold or upper.text.endswith(":") or upper.is_figure:
        return 3
    if _is_unfinished(upper):
        return -2
    if BULLET.match(lower.text):
        return -1
    first_word = lower.words[0].box.right - lower.left if " " not in lower.words[0].text else 3 * lower.size
    room = columns[upper.last].right - columns[upper.first].left - upper.width
    was_full = first_word + lower.size > room and " " in upper.text
    if lower.text[0].islower() or lower.text[0] == "(":
        return -2 if was_full or not upper.text[0].islower() else 0.5
    if lower.left < upper.left - 0.4 * lower.size and lower.first == 0:
        return _SURE
    is_short_label = upper.text.rpartition(" ")[2].islower() and upper.width < 12 * upper.size
    return 1 if was_full and not is_short_label else _SURE
