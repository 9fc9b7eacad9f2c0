"""Which lines a label points to on a page: those in its box, the one to its right, or the one under it."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile

from ontobase.document.labels import LONGEST_LABEL, holds_value
from ontobase.document.model import Trait
from ontobase.layout.forms import Form

_RATE = re.compile(r"[\d.,]+ ?%")
_OWN_LABEL = re.compile(r"[^\W\d][^:]{0,24}(?<!\d):(?: |$)")
_BOX_NUMBER = re.compile(r"\d\d?[a-z]?\. ?(?=[^\W\d][^:\d]{0,70}:?$)")
_LEAST_BOXES = 4
_LONGEST_VALUE = 90
_MOST_LINES = 6


def numbered_boxes(form: Form) -> dict[int, tuple[int, list[int]]]:
    """An official form numbers its boxes, across as well as down. By caption: where its words start, and its lines."""
    document = form.document
    numbered = {line: found.end() for line in form.spots if (found := _BOX_NUMBER.match(document.lines[line]))}
    if len(numbered) < _LEAST_BOXES or len({form.spots[line].box.left // 100 for line in numbered}) < 2:
        return {}
    boxes = {}
    for line, start in numbered.items():
        cell = document.cell(line)
        if cell.first == line if cell else form.enclosure(line):
            rest = range(line + 1, cell.last + 1) if cell else form.in_box_with(line)
            boxes[line] = start, list(takewhile(lambda one: one not in numbered, rest))
    return boxes if len(boxes) >= _LEAST_BOXES else {}


def is_caption(form: Form, line: int) -> bool:
    """Any few words before a sum name it, as `Total incl. 6% VAT` does."""
    text = form.document.lines[line]
    if line not in form.spots or len(text) > LONGEST_LABEL or holds_value(without_rates(text)):
        return False
    return _figure_beside(form, line) is not None


def _figure_beside(form: Form, line: int) -> int | None:
    """The last before the next words. A long caption may have its sum alone in the next row."""
    right = form.right_of(line)
    own = list(takewhile(lambda one: form.ends_in_figure(one) or not _is_worded(form.document.lines[one]), right))
    if (figures := list(filter(form.ends_in_figure, own))) or own != right:
        return figures[-1] if figures else None
    following = line + 1
    while following in form.spots and following <= line + 2 and len(form.document.lines[following]) < 4:
        following += 1
    is_lone = following in form.spots and form.ends_in_figure(following) and not form.left_of(following)
    return following if is_lone and form.spots[following].box.left > form.spots[line].box.left else None


def _is_worded(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 3


def without_rates(caption: str) -> str:
    return _RATE.sub("", caption)


def pointed_to(form: Form, line: int, labels: Collection[int]) -> int | None:
    """The line that a label's value starts in."""

    def is_value(other: int | None) -> bool:
        return other is not None and _may_be_value(form, other, labels)

    if (figure := _figure_beside(form, line)) is not None:
        return figure
    boxed, box, spot = form.in_box_with(line), form.enclosure(line), form.spots[line]
    if boxed and is_value(boxed[0]):
        return boxed[0]
    if box and not boxed and box.bottom - spot.box.bottom > 1.5 * spot.size > spot.box.top - box.top:
        return None  # The room for its value is in its box, and is empty.
    right, below = next(iter(form.right_of(line)), None), form.below(line, reach=1.8)
    if right is not None and is_value(right) and not (is_value(below) and _heads_its_field(form, line, right, labels)):
        return right
    if below is not None and form.ends_in_figure(below):  # Figures are flush right.
        below = [one for one in form.row(below) if one == below or form.above(one, reach=1.8) == line][-1]
    # What stands under an empty field is the value of the label to its own left.
    is_taken = below is not None and any(one in labels for one in form.left_of(below)[-1:])
    return below if is_value(below) and not is_taken else None


def heads_column(form: Form, label: int, value: int) -> bool:
    """Whether a label stands over a column of figures, of which none is its one value."""
    lower = form.below(value, reach=2.5)
    is_column = form.ends_in_figure(value) and lower is not None and form.ends_in_figure(lower)
    return is_column and form.row(value) != form.row(label) and len(form.row(label)) > 1


def _may_be_value(form: Form, line: int, labels: Collection[int]) -> bool:
    return line not in labels and not _OWN_LABEL.match(form.document.lines[line])


def _heads_its_field(form: Form, label: int, right: int, labels: Collection[int]) -> bool:
    """Whether what is to a label's right is another caption or another column, and not its value."""
    lines, below = form.document.lines, form.below(label, reach=1.8)
    assert below is not None
    if any(one in labels for one in form.left_of(label)[-1:]):
        return True
    if _look(form, right) == _look(form, label) != _look(form, below):
        return True
    spot, other = form.spots[label], form.spots[right]
    is_far = other.box.left - spot.box.right > 12 * spot.size and _look(form, below) != _look(form, label)
    return is_far or (len(lines[right]) > _LONGEST_VALUE and not lines[label].endswith(":"))


def _look(form: Form, line: int) -> tuple[int, int]:
    document = form.document
    start = document.starts[line]
    return document.block_around(line, start, start + 1).traits & Trait.BOLD, round(form.spots[line].size)


def continuation(form: Form, line: int, start: int, labels: Collection[int]) -> list[int]:
    """The further lines of a labelled value that starts at an offset: those in its box, or flush under it."""
    first, size = form.box_at(start), form.spots[line].size
    is_alone = start == form.document.starts[line]

    def goes_on(other: int) -> bool:
        is_own = not (form.ends_in_figure(other) or _is_next_row(form, line, other))
        return is_own and _may_be_value(form, other, labels)

    def is_flush(other: int) -> bool:
        beside = form.left_of(other)[-1:] if is_alone and form.left_of(line) else []
        # Beside a column of labels, a row that has one starts another field.
        has_label = any(
            abs(form.spots[one].box.left - form.spots[form.left_of(line)[-1]].box.left) < size for one in beside
        )
        is_field = has_label and form.left_of(line)[-1] in labels
        is_aligned = first is not None and abs(form.spots[other].box.left - first.left) < 0.6 * size
        return is_aligned and not is_field and _look(form, other)[0] == _look(form, line)[0] * is_alone

    return list(takewhile(goes_on, form.in_box_with(line) or takewhile(is_flush, _close_under(form, line))))[
        :_MOST_LINES
    ]


def _is_next_row(form: Form, line: int, other: int) -> bool:
    """The rest of a value stands alone in its row. The next record of a table does not."""
    cell, lower = form.document.cell(line), form.document.cell(other)
    if cell is None or lower is None or (cell.table is lower.table and cell.row == lower.row):
        return False
    return sum(one.start >= 0 for one in lower.table.rows[lower.row]) > 1


def _close_under(form: Form, line: int) -> Iterator[int]:
    for lower in form.stack(line):
        upper, spot = form.spots[line], form.spots[lower]
        if spot.box.top - upper.box.bottom > 0.8 * upper.size or spot.size < 0.75 * upper.size:
            return
        yield (line := lower)
