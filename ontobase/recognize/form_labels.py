"""Labels that name a line by where both stand on a printed page."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ontobase.document.labels import LONGEST_LABEL
from ontobase.document.model import Document
from ontobase.layout.forms import Form
from ontobase.recognize.alignment import heads_column, is_caption, numbered_boxes, pointed_to, without_rates
from ontobase.recognize.finder import Finder
from ontobase.recognize.keywords import Label
from ontobase.recognize.labelled import Labelled, is_sum, label_of, whole_line
from ontobase.recognize.targets import HEADED_ROLES

_BOX_HINT = 0.6

Fields = dict[int, Labelled]
"""What one label names, by line."""


class _Box(NamedTuple):
    label: Label
    lines: list[int]


def form_of(document: Document, finder: Finder, worded: Iterable[int]) -> Form | None:
    """Of what a document says of itself, only a labelled title, name, date or detail is found by its place."""
    if not document.is_paged:
        return None
    heads = (document.lines[line].partition(":")[0] for line in worded)
    named = (one for head in heads if len(head) <= LONGEST_LABEL for one in label_of(finder, head).named)
    is_wanted = not finder.has_only_roles or any(one.frame.role not in HEADED_ROLES for one in named)
    return Form(document) if is_wanted else None


def boxed_fields(form: Form, finder: Finder) -> dict[int, Fields]:
    """By caption. Unless their captions name properties, they may as well be numbered things, such as lots."""
    boxes = {
        caption: _Box(_box_label(finder, form.document.lines[caption][start:]), lines)
        for caption, (start, lines) in numbered_boxes(form).items()
    }
    if len({target for box in boxes.values() for target in box.label.named}) < 2:
        return {}
    return {
        caption: {
            line: Labelled(*whole_line(form.document, line), label, line_index=index)
            for index, line in enumerate(lines)
        }
        for caption, (label, lines) in boxes.items()
    }


def _box_label(finder: Finder, caption: str) -> Label:
    """Half of a form's captions have `number` or `name` in them, so a hint names nothing there."""
    label = label_of(finder, caption)
    return label._replace(named={one: strength for one, strength in label.named.items() if strength > _BOX_HINT})


def aligned_fields(form: Form, finder: Finder, label_lines: Collection[int]) -> dict[int, Fields]:
    """By label, for those that their place settles. One whose field was left empty names nothing."""
    settled: dict[int, Fields] = {}
    for line in (line for line in label_lines if line in form.spots):
        text = form.document.lines[line]
        label = label_of(finder, without_rates(text))
        if _heads_several(form, line, label):
            continue
        value = pointed_to(form, line, label_lines)
        if value is not None and not heads_column(form, line, value):
            is_sure = label.is_pure or text.endswith(":") or form.ends_in_figure(value)
            settled[line] = {value: Labelled(*whole_line(form.document, value), label, is_sure=is_sure)}
        elif value is None and (text.endswith(":") or form.enclosure(line)):
            settled[line] = {}
    return settled


def _heads_several(form: Form, line: int, label: Label) -> bool:
    """Whether it is a table's header or a list's heading, which the document's structure shows better."""
    cell, has_figure = form.document.cell(line), is_caption(form, line)
    if cell and (cell.is_header or cell.first == cell.last) and not (has_figure and is_sum(label)):
        return True
    is_of_list = any(one.most != 1 for one in label.named) and not has_figure
    return is_of_list and not (form.document.lines[line].endswith(":") and form.right_of(line))
