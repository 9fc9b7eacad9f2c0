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

    A row has one main line. Between two main lines the row ends where the text is least likely to go on, and
    wherever it surely does not, which leaves a subheading as a row of its own.
    """
    pitches = sorted(after.middle - before.middle for before, after in pairwise(lines))
    pitch = max(pitches[len(pitches) // 4], min(line.bottom - line.top for line in lines)) if pitches else 0
    breaks = [0.0, *(_break(lines, index, columns, pitch) for index in range(1, len(lines)))]
    mains = _main_lines(lines, breaks)
    starts = {0, *ruled}
    if len(ruled) < 2 or len(mains) > 1.5 * (len(ruled) + 1):
        starts.update(index for index, score in enumerate(breaks) if score >= _SURE)
    for before, after in pairwise(mains):
        if starts.isdisjoint(range(before + 1, after + 1)):
            starts.add(max(range(before + 1, after + 1), key=lambda index: (breaks[index], index)))
    return [list(lines[start:end]) for start, end in pairwise([*sorted(starts), len(lines)])]


def _main_lines(lines: Sequence[Line], breaks: Sequence[float]) -> list[int]:
    """Those with figures, and those that begin afresh in the first column and in another."""
    figure_columns = _figure_columns(lines)
    return [
        index
        for index, line in enumerate(lines)
        if any(one.first in figure_columns and one.first == one.last for one in line.phrases)
        or (line.is_split and line.phrases[0].first == 0 and (not index or breaks[index] > 0))
    ]


def _figure_columns(lines: Sequence[Line]) -> set[int]:
    balance: dict[int, int] = {}
    for line in lines:
        for phrase in line.phrases:
            balance[phrase.first] = balance.get(phrase.first, 0) + (1 if phrase.is_figure else -1)
    return {column for column, surplus in balance.items() if surplus > 0 and column}


def _break(lines: Sequence[Line], index: int, columns: Sequence[Column], pitch: float) -> float:
    """How sure it is that a line begins a new row. Below zero it goes on with the row above."""
    before, line = lines[index - 1], lines[index]
    distance = (line.middle - before.middle) / pitch if pitch else 1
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
    ending = upper.words[-1].text
    if ending[-1] in ",-/&–" or ending in words("conjunctions") or ending in words("prepositions"):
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
    return 1 if was_full else _SURE
