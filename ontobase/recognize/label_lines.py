"""Which of the lines with a keyword are nothing but a label. The others are values, names or sentences."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from ontobase import values
from ontobase.document.labels import LONGEST_LABEL, holds_value
from ontobase.document.model import Cell, Document, Kind, Trait
from ontobase.document.ticks import Option
from ontobase.layout.forms import Form
from ontobase.recognize.alignment import is_caption, without_rates
from ontobase.recognize.finder import Finder
from ontobase.recognize.headers import FIGURES
from ontobase.recognize.keywords import Label, Occurrence, Sense
from ontobase.recognize.labelled import is_sum, label_of
from ontobase.values.texts import is_placeholder
from ontobase.values.words import words

WIDEST_NESTED = 20
"""How many columns a table of nested records is taken to have at most."""
_YEAR = re.compile(r"\b(?:19|20)\d\d(?:[-–/]\d\d)?\b")
_MEASURES = frozenset(FIGURES) - {"money"}


def find_label_lines(
    document: Document,
    finder: Finder,
    occurrences: Mapping[int, list[Occurrence]],
    form: Form | None,
    options: Mapping[int, Sequence[Option]],
) -> list[int]:
    judge = _Judge(document, finder, form, options)
    return [line for line, own in occurrences.items() if judge.is_label(line) and not judge.is_entry(line, own)]


class _Judge:
    def __init__(
        self, document: Document, finder: Finder, form: Form | None, options: Mapping[int, Sequence[Option]]
    ) -> None:
        self._document = document
        self._label_of = partial(label_of, finder)
        self._form = form
        self._options = options

    def is_label(self, line: int) -> bool:
        document = self._document
        text = document.lines[line]
        if self._names_a_rate(line):
            return True
        if len(text) > LONGEST_LABEL or ": " in text or line in self._options:
            return False
        if not self._form and holds_value(text) and not self._is_dated_header(line):
            return False
        label = self._label_of(text)
        if not label.named and (not label.barred or self._is_in_list_row(line)):
            return False
        if (
            self._form
            and is_sum(label)
            and is_caption(self._form, line)
            and (label.is_pure or not _is_item(document, line))
        ):
            return True
        if self._form and holds_value(text) and not self._is_dated_header(line):
            return False
        cell = document.cell(line)
        is_header = text.endswith(":") or (cell and (cell.is_header or cell.row == 0))
        if not is_header and cell and cell.column and values.read("boolean", text):
            return False  # "No" is an answer here, and not short for "number".
        if not is_header and label.named and all(target.frame.type == "boolean" for target in label.named):
            return self._is_answered(line)
        if text.endswith(":") or (cell and cell.is_header) or document.holder(line).kind is Kind.TERM:
            return True
        traits = document.owners[line].traits
        if traits & Trait.METADATA or (traits & Trait.LINK and not (cell and cell.row < 2)):
            return False
        if traits & Trait.HEADING and not label.named and text.count(" ") == 1 and self._bars_figures(label, line):
            return False  # `Grand Opening` has an `unless` word, but no figure under it to bar.
        if traits & Trait.HEADING and self._heads_a_list(label, text):
            return True
        if label.is_pure or not cell:
            return label.is_pure or self._stands_among_labels(line) or self._heads_a_figure(line, label)
        return self._is_plain_header(line, cell)

    def _is_dated_header(self, line: int) -> bool:
        """The year in `Population 2020` says which figures stand under it."""
        cell = self._document.cell(line)
        is_top = cell is not None and cell.is_header and cell.row < 2 and len(cell.table.rows[cell.row]) > 1
        bare = _YEAR.sub("", self._document.lines[line]) if is_top else ""
        label = self._label_of(bare) if bare and not holds_value(bare) else None
        return label is not None and label.is_pure and all(one.frame.type in FIGURES for one in label.named)

    def _is_answered(self, line: int) -> bool:
        """`Furnished` in a list of features says yes by itself, and is a label only over a yes or a no."""
        answer = "".join(self._document.lines[line + 1 : line + 2])
        captions = [answer[one.start : one.end] for one in self._options.get(line + 1, ())[:1]]
        return any(values.read("boolean", text) for text in (answer, *captions)) or bool(
            answer and is_placeholder(answer)
        )

    def _is_plain_header(self, line: int, cell: Cell) -> bool:
        """`Hotel Miramar` in a first row is no header if the row has figures in it."""
        document, text, row = self._document, self._document.lines[line], cell.parent or cell
        is_placed = cell.row == 0 or bool(document.owners[line].traits & Trait.BOLD)
        has_figures = cell.row == 0 and row.end - row.start < 1000 and holds_value(document.text[row.start : row.end])
        is_plain = len(text.split()) <= 3 and not any(map(str.isdigit, text))
        return is_placed and is_plain and cell.last - cell.first < 2 and not has_figures

    def _heads_a_figure(self, line: int, label: Label) -> bool:
        """`Eventual height`, in bold over `2.5m`, is a label although it says more than a keyword."""
        document = self._document
        text, below = document.lines[line], "".join(document.lines[line + 1 : line + 2])
        if not (document.owners[line].traits & Trait.BOLD and text.count(" ") == 1 and below[:1].isdigit()):
            return False
        last = self._label_of(text.rpartition(" ")[2]).named
        return len(below) < 20 and any(last.get(one) == 1 and one.frame.type in _MEASURES for one in label.named)

    def _names_a_rate(self, line: int) -> bool:
        """`VAT 20%` in a table's row of totals is a label, for all its figure."""
        text, cell = self._document.lines[line], self._document.cell(line)
        if self._form or "%" not in text or cell is None or len(text) > LONGEST_LABEL or _is_item(self._document, line):
            return False
        label = self._label_of(bare := without_rates(text))
        is_last = cell is cell.table.rows[cell.row][-1]
        return bool(label.named) and is_sum(label) and not (is_last or holds_value(bare))

    def _is_in_list_row(self, line: int) -> bool:
        """`Gift card` is an item and no payment, in a row that fills all the columns of a nested list."""
        document, cell = self._document, self._document.cell(line)
        if cell is None or not cell.row or not _is_item(document, line):
            return False
        header, row = (cell.table.rows[at][:WIDEST_NESTED] for at in (0, cell.row))
        if len(header) != len(row) or any(one.start < 0 for one in (*header, *row)):
            return False
        labels = (self._label_of(document.text[one.start : one.end][:LONGEST_LABEL]) for one in header)
        listed = {target for label in labels for target in label.named if target.in_nested_list}
        return len(listed) > 2

    def _bars_figures(self, label: Label, line: int) -> bool:
        """Whether it bars only figures, and words follow it."""
        below = next(filter(None, self._document.lines[line + 1 : line + 3]), "")
        return not any(map(str.isdigit, below[:20])) and all(
            one.frame.type not in values.TEXT_TYPES for one in label.barred
        )

    def _stands_among_labels(self, line: int) -> bool:
        """`Applicant name` is a label in a form's column of them, though it says more than a keyword."""
        form, lines = self._form, self._document.lines
        if not form or line not in form.spots or len(lines[line].split()) > 4 or not form.right_of(line):
            return False
        beside = (one for one in (form.above(line, reach=4), form.below(line, reach=4)) if one is not None)
        labels = (self._label_of(lines[one]) for one in beside if form.right_of(one))
        return any(label.named and label.is_pure for label in labels)

    def _heads_a_list(self, label: Label, text: str) -> bool:
        """`Hotel amenities` is about amenities, as its last word says, and `Condition report` about the condition."""
        *others, last = text.split()
        if last.lower() in words("label endings") and self._label_of(" ".join(others)).is_pure:
            return all(one.is_open_text and one.frame.type == "text" for one in label.named)
        own = self._label_of(last).named
        is_list = bool(own) and all(
            one.most != 1 and one.is_open_text and strength == 1 for one, strength in own.items()
        )
        return is_list and len(others) < 3 and own.keys() == label.named.keys()

    def is_entry(self, line: int, occurrences: list[Occurrence]) -> bool:
        """`Room A` is a value, although all that it says is a keyword."""
        start, end, meanings = occurrences[0]
        return end - start == len(self._document.lines[line]) and any(one.sense is Sense.ENTRY for one in meanings)


def _is_item(document: Document, line: int) -> bool:
    """Whether a line is in a table's row that has several other cells filled, as a row of totals has not."""
    cell = document.cell(line)
    return cell is not None and sum(one.start >= 0 for one in cell.table.rows[cell.row]) > 2
