"""The runs of lines that may be a table: several phrases on a line, with gaps that go on from line to line."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ontobase.layout.tables.columns import Column, find_columns, place, shared_gaps
from ontobase.layout.tables.phrases import Line, extent, phrases_of
from ontobase.layout.tables.sides import two_sides
from ontobase.layout.tables.strokes import Stroke, between

_MOST_PLAIN_LINES = 8


def find_runs(lines: Sequence[Line], level: Sequence[Stroke]) -> Iterator[list[Line]]:
    done = index = 0
    while index < len(lines):
        end = _end(lines, index, level) if _is_row(lines[index]) else index
        if end - index < 2:
            index += 1
            continue
        core = _without_notes(lines[index:end], level)
        end = index + len(core)
        above = _lines_above(lines[done:index], core, level)
        below = _lines_below(lines[end : end + _MOST_PLAIN_LINES], core, level)
        run = [*above, *core, *below]
        if sides := two_sides(run, level):
            yield from (one for side in sides for one in find_runs(side, level))
        else:
            yield run
        done = index = end + len(below)


def _is_row(line: Line) -> bool:
    return line.is_split and not line.is_item and not line.phrases[0].is_caption


def _em(line: Line) -> float:
    return line.phrases[0].size


def _end(lines: Sequence[Line], start: int, level: Sequence[Stroke]) -> int:
    """The index after the last row of the run that begins with a row."""
    rows, end, plain = [lines[start]], start + 1, 0
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if line.phrases[0].is_caption or plain > _MOST_PLAIN_LINES or _is_far(line, lines[index - 1], rows, level):
            break
        if _blocks(line, rows[-4:]) and not _is_subheading(lines[index : index + 3], rows):
            break
        if not _is_row(line):
            plain += line.left < rows[-1].phrases[0].right
        elif _begins_another(line, lines[end - 1 : index], rows, level):
            break
        else:
            rows.append(line)
            end, plain = index + 1, 0
    return end


def _is_far(line: Line, before: Line, rows: Sequence[Line], level: Sequence[Stroke]) -> bool:
    """High rows have one rule between them, where two tables would have two."""
    pause = (line.top - before.bottom) / _em(line)
    if pause <= 3.2:
        return False
    is_ruled = len(_wide_rules(rows[-1:], level, before.middle, line.middle)) == 1
    return pause > 7 or not (
        is_ruled and len(line.phrases) == len(rows[-1].phrases) and _agreement(line, rows[-2:]) == 1
    )


def _blocks(line: Line, rows: Sequence[Line]) -> bool:
    """Whether it runs from the first column over most of the gaps."""
    gaps = shared_gaps(rows) or shared_gaps(rows[-1:])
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
    """After a pause come other columns, or a header. `since` has the last row and the plain lines after it."""
    pause = (line.top - since[0].bottom) / _em(line)
    if _is_first_header(line, rows) and (pause > 1.2 or _is_under_top_rule(line, rows, level)):
        return True
    if pause < 1.2:
        return False
    if len(rows) < 3:
        is_open = not _wide_rules([line], level, rows[0].top - 2 * _em(line), rows[0].middle)
        is_other = is_open and pause > 1.8 and _agreement(line, rows) < 0.5
        return len(since) == 1 and (is_other or (len(rows) == 1 and pause > 2.2))
    is_repeat = [one.text for one in line.phrases[1:]] == [one.text for one in rows[0].phrases[1:]]
    is_other = max(_agreement(line, rows[-8:]), _agreement(line, rows[:3])) <= 0.5
    return is_other or (is_repeat and not line.phrases[-1].is_figure)


def _is_first_header(line: Line, rows: Sequence[Line]) -> bool:
    """It names more columns than what is above it has, such as the addresses on an invoice."""
    is_wider = all(len(row.phrases) < len(line.phrases) for row in rows[-8:])
    return is_wider and rows[-1].left < line.phrases[0].right and not any(one.is_figure for one in line.phrases)


def _is_under_top_rule(line: Line, rows: Sequence[Line], level: Sequence[Stroke]) -> bool:
    rules = _wide_rules([line], level, rows[0].top - 3 * _em(line), line.middle)
    return bool(rules) and rules[0] > rows[-1].middle


def _without_notes(core: Sequence[Line], level: Sequence[Stroke]) -> Sequence[Line]:
    """Under the last rule of a table of figures, what has none is a note."""
    foot = max(_wide_rules(core, level, core[0].middle, core[-1].middle), default=core[-1].middle + 1)
    above = [line for line in core if line.middle < foot]
    counted = [line.middle for line in core if sum(one.is_figure for one in line.phrases[1:]) > 0.4 * len(line.phrases)]
    return above if len(counted) > 1 and counted[-1] < foot else core


def _wide_rules(core: Sequence[Line], level: Sequence[Stroke], top: float, bottom: float) -> list[float]:
    box = extent(phrases_of(core))
    lengths: dict[float, float] = {}
    for rule in between(level, top, bottom):
        lengths[rule.at] = lengths.get(rule.at, 0) + max(0, min(rule.end, box.right) - max(rule.start, box.left))
    return [y for y, length in lengths.items() if length > 0.9 * box.width]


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
    ends = (at for at, line in enumerate(taken) if not _is_rest(line, [core[-1], *taken][at], core, columns))
    return taken[: next(ends, len(taken))]


def _is_rest(line: Line, upper: Line, core: Sequence[Line], columns: Sequence[Column]) -> bool:
    """It goes on with a sentence, with a label that filled its column, or closer than rows follow each other."""
    first, label = line.phrases[0], upper.phrases[0]
    if first.text[0].islower() or first.first or upper.left > columns[0].right:
        return True
    if not first.text[0].isalpha() or first.size < 0.8 * label.size or first.left < label.left - first.size / 2:
        return False
    step = min((after.middle - before.middle for before, after in pairwise(filter(_is_row, core))), default=0)
    was_full = label.is_wordy and label.right + first.words[0].box.right - first.left > columns[0].right
    return (was_full and not label.words[-1].text.islower()) or line.middle - upper.middle < 0.7 * step
