"""The runs of lines that may be a table: several phrases on a line, with gaps that go on from line to line."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ontobase.layout.tables.columns import find_columns, place
from ontobase.layout.tables.headers import is_data
from ontobase.layout.tables.phrases import Line, extent, find_lines, phrases_of
from ontobase.layout.tables.strokes import Stroke, between, merged

_MOST_PLAIN_LINES = 6


def find_runs(lines: Sequence[Line], level: Sequence[Stroke]) -> Iterator[list[Line]]:
    done = index = 0
    while index < len(lines):
        end = _end(lines, index, level) if _is_row(lines[index]) else index
        if end - index < 2:
            index += 1
            continue
        core = lines[index:end]
        above = _lines_above(lines[done:index], core, level)
        below = _lines_below(lines[end : end + _MOST_PLAIN_LINES], core, level)
        yield from _side_by_side([*above, *core, *below], level)
        done = index = end + len(below)


def _is_row(line: Line) -> bool:
    """A number or a mark before a line of text does not make it a row."""
    first, *others = line.phrases
    is_marked = (
        len(others) == 1
        and others[0].is_wordy
        and len(first.text) < 4
        and first.right + 3 * first.size > others[0].left
    )
    return bool(others) and not is_marked and not first.is_caption


def _em(line: Line) -> float:
    return line.phrases[0].size


def _end(lines: Sequence[Line], start: int, level: Sequence[Stroke]) -> int:
    """The index after the last row of the run that begins with a row."""
    rows, end = [lines[start]], start + 1
    for index in range(start + 1, len(lines)):
        line, before = lines[index], lines[index - 1]
        if line.top - before.bottom > 3.2 * _em(line) or line.phrases[0].is_caption or index - end > _MOST_PLAIN_LINES:
            break
        if _blocks(line, rows[-4:]) and not _is_subheading(lines[index : index + 3], rows):
            break
        if _is_row(line):
            if _begins_another(line, lines[end - 1 : index], rows, level):
                break
            rows.append(line)
            end = index + 1
    return end


def _gaps(rows: Sequence[Line]) -> list[tuple[float, float]]:
    spans = merged((one.left, one.right) for one in phrases_of(rows))
    return [(before[1], after[0]) for before, after in pairwise(spans)]


def _blocks(line: Line, rows: Sequence[Line]) -> bool:
    """Whether it runs from the first column over most of the gaps."""
    gaps = _gaps(rows) or _gaps(rows[-1:])
    shut = sum(any(one.left < start and one.right > end for one in line.phrases) for start, end in gaps)
    return bool(gaps) and line.left < gaps[0][0] and 2 * shut > len(gaps) and len(line.phrases) <= max(1, len(gaps) / 2)


def _is_subheading(lines: Sequence[Line], rows: Sequence[Line]) -> bool:
    """A long line after which the same columns go on."""
    following = next((line for line in lines[1:] if line.is_split), None)
    if following is None or len(following.phrases) < 3 or not following.phrases[-1].is_figure:
        return False
    return not lines[0].phrases[-1].text.endswith((".", ":")) and _agreement(following, rows[-3:]) > 0.7


def _agreement(line: Line, rows: Sequence[Line]) -> float:
    """The share of a line's phrases that are flush with one in the rows, or centred under it."""
    others, slack = phrases_of(rows), 0.6 * _em(line)
    return sum(
        any(
            abs(one.left - other.left) < slack
            or abs(one.right - other.right) < slack
            or abs(one.centre - other.centre) < slack
            for other in others
        )
        for one in line.phrases
    ) / len(line.phrases)


def _begins_another(line: Line, since: Sequence[Line], rows: Sequence[Line], level: Sequence[Stroke]) -> bool:
    """After a pause come other columns, or the first header once more."""
    pause = line.top - since[0].bottom
    if pause < 1.2 * _em(line):
        return False
    if len(rows) == len(since) == 1 and pause > 2.2 * _em(line):
        return True
    if len(rows) < 3:
        is_ruled = any(
            rule.end - rule.start > line.right - line.left - _em(line)
            for rule in between(level, rows[0].top - 2 * _em(line), rows[0].middle)
        )
        return not is_ruled and pause > 1.8 * _em(line) and _agreement(line, rows) < 0.5 and len(since) < 2
    is_repeat = [one.text for one in line.phrases[1:]] == [one.text for one in rows[0].phrases[1:]]
    return (is_repeat and not line.phrases[-1].is_figure) or _agreement(line, rows[-8:]) <= 0.5 > _agreement(
        line, rows[:3]
    ) - 0.01


def _wide_rules(core: Sequence[Line], level: Sequence[Stroke], top: float, bottom: float) -> list[float]:
    box = extent(phrases_of(core))
    lengths: dict[float, float] = {}
    for rule in between(level, top, bottom):
        lengths[rule.at] = lengths.get(rule.at, 0) + max(0, min(rule.end, box.right) - max(rule.start, box.left))
    return [y for y, length in lengths.items() if length > 0.9 * (box.right - box.left)]


def _lines_above(before: Sequence[Line], core: Sequence[Line], level: Sequence[Stroke]) -> list[Line]:
    """Headers over several columns, and the first lines of wrapped ones."""
    columns = find_columns(core)
    taken: list[Line] = []
    lower = core[0]
    for line in reversed(before[-4:]):
        if len(columns) < 2 or line.phrases[0].is_caption or lower.top - line.bottom > 1.5 * _em(line):
            break
        if _wide_rules(core, level, line.middle, lower.middle):
            return taken
        is_over_figures = line.left > columns[0].right and line.right < columns[-1].right + 3 * _em(line)
        if not is_over_figures and (line.right > columns[1].left or lower.top - line.bottom > 0.5 * _em(line)):
            break
        taken.insert(0, lower := line)
    if _wide_rules(core, level, lower.top - 1.5 * _em(lower), lower.middle):
        return taken
    rest = before[: len(before) - len(taken)]
    if rest and rest[-1].phrases[0].is_caption and lower.top - rest[-1].bottom < 0.5 * _em(lower):
        taken = taken[1:]
    while taken and (taken[0].left < columns[0].right or _is_centred(taken[0], core)):
        del taken[0]
    return taken


def _is_centred(line: Line, core: Sequence[Line]) -> bool:
    box = extent(phrases_of(core))
    return abs(line.left + line.right - box.left - box.right) < 2 * _em(line)


def _lines_below(after: Sequence[Line], core: Sequence[Line], level: Sequence[Stroke]) -> list[Line]:
    """The rest of the last row's wrapped cells."""
    columns = find_columns(core)
    taken: list[Line] = []
    upper = core[-1]
    for line in after if len(columns) > 1 else ():
        place([line], columns)
        first = line.phrases[0]
        if first.first != first.last or first.is_caption or line.top - upper.bottom > 0.6 * _em(line):
            break
        if _wide_rules(core, level, upper.middle, line.middle):
            return taken
        taken.append(upper := line)
    if taken and _wide_rules(core, level, upper.middle, upper.bottom + _em(upper)):
        return taken
    is_centred_row = core[-1].left > columns[0].right if columns else False
    for index, line in enumerate(taken):
        if not (line.phrases[0].text[0].islower() or line.phrases[0].first or (is_centred_row and not index)):
            return taken[:index]
    return taken


def _side_by_side(lines: list[Line], level: Sequence[Stroke]) -> Iterator[list[Line]]:
    gaps = _gaps(lines)
    for gap in gaps[1:-1]:
        sides = [[one for one in phrases_of(lines) if (one.right <= gap[0]) == side] for side in (True, False)]
        left, right = map(find_lines, sides)
        is_widest = gap[1] - gap[0] >= max(end - start for start, end in gaps)
        if _are_two(left, right, gap, is_widest, level):
            yield from find_runs(left, level)
            yield from find_runs(right, level)
            return
    yield lines


def _are_two(
    left: list[Line], right: list[Line], gap: tuple[float, float], is_widest: bool, level: Sequence[Stroke]
) -> bool:
    """The right side has labels of its own, and besides the same header, rules of its own or other rows."""
    if 2 * sum(line.is_split and not line.phrases[0].is_figure for line in right) <= len(right) - 1:
        return False
    if [one.text for one in left[0].phrases] == [one.text for one in right[0].phrases] and left[0].is_split:
        return True
    em = _em(left[0])
    rules = between(level, left[0].top - em, left[-1].bottom + em)
    if any(rule.start < gap[0] and rule.end > gap[1] for rule in rules):
        return False
    if sum(rule.start < left[-1].left + em and gap[0] - em < rule.end < gap[1] for rule in rules) > 1:
        return True
    columns = find_columns(right)
    if not is_widest or len(columns) < 2:
        return False
    place(right, columns)
    ends_in_figures = 2 * sum(line.is_split and line.phrases[-1].is_figure for line in left) > len(left)
    return ends_in_figures and 2 * sum(map(is_data, right)) > len(right) and abs(len(left) - len(right)) > 0
