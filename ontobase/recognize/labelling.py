"""The labels of a document, matched to targets. Keywords meet labels here and nowhere else."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from ontobase import values
from ontobase.document.labels import LONGEST_LABEL, holds_value, inline_fields, namings, trimmed
from ontobase.document.model import Block, Cell, Document, Kind, Table, Trait
from ontobase.document.sections import items_under, text_of
from ontobase.document.ticks import Choice, choices_in
from ontobase.layout.forms import Form
from ontobase.recognize.alignment import heads_column, is_caption, numbered_boxes, pointed_to, without_rates
from ontobase.recognize.finder import Finder
from ontobase.recognize.keywords import Label, Occurrence, Sense, Word, read_label
from ontobase.recognize.levels import joined_headers
from ontobase.recognize.reader import Reader
from ontobase.recognize.targets import HEADED_ROLES, Target, name_words
from ontobase.values.texts import is_placeholder
from ontobase.values.words import words

_MOST_NAMED_LINES = 3
_WIDEST_NESTED = 20
_TAILS = ("value", "text")
"""`price-value` names what `price` does."""
_BOX_HINT = 0.6
_FIGURES = ("quantity", "integer", "number", "duration")


class Labelled(NamedTuple):
    """A stretch of a line, with the label that names it."""

    start: int
    end: int
    label: Label
    clue: str = "label"
    label_span: tuple[int, int] | None = None
    """Where the label stands, if that is in the same line."""
    is_sure: bool = True
    """Whether the structure shows it to be a label, whatever it says."""
    line_index: int = 0
    """Which of the lines in its cell, or under its label, this is."""
    is_item: bool = False
    """Whether it is one of several lines that each hold one value of a list."""
    is_later_item: bool = False
    more_lines: int = 0
    """Over how many more lines that item runs."""

    def label_covers(self, offset: int) -> bool:
        return self.label_span is not None and self.label_span[0] <= offset < self.label_span[1]


@lru_cache(maxsize=16384)
def label_of(finder: Finder, text: str) -> Label:
    return read_label(text, finder.vocabulary.find(text))


@lru_cache(maxsize=16384)
def _label_of_names(finder: Finder, names: str) -> Label | None:
    """The class name that best names a target. Only its end counts: `price-box` is no price, `ad-price` is one."""
    labels = [label for name in names.split() if (label := _label_of_name(finder, name))]
    return max(labels, key=lambda label: max(label.named.values(), default=2)) if labels else None


@lru_cache(maxsize=16384)
def _label_of_name(finder: Finder, name: str) -> Label | None:
    if not ((low := name.lower()).endswith(finder.keyword_endings) or low.endswith(_TAILS)):
        return None
    parts = name_words(name)
    if len(parts) > 1 and parts[-1] in _TAILS:
        parts.pop()
    last = label_of(finder, "".join(parts[-1:]))
    return label_of(finder, " ".join(parts[-3:])) if last.named or last.barred else None


class Labelling:
    def __init__(self, reader: Reader, occurrences: Mapping[int, list[Occurrence]]) -> None:
        self._reader = reader
        self._document = document = reader.document
        self._finder = reader.finder
        self._items: dict[int, Labelled] = {}
        self.continuations: set[int] = set()
        """The second and later lines of list items."""
        self._fields: dict[int, list[Labelled]] = {}
        self.form = Form(document) if document.is_paged and self._may_be_form(occurrences) else None
        choices = choices_in(document)
        self.options = {line: own for choice in choices for line, own in choice.options.items()}
        """The captions of each line's tick boxes."""
        self._answers: dict[int, list[Labelled]] = {}
        self.label_lines = {
            line: None for line, own in occurrences.items() if self._is_label(line) and not self._is_entry(line, own)
        }
        """The lines that are nothing but a label."""
        boxes = self._numbered_boxes()
        self.captions = boxes.keys()
        """The lines that are printed on a form, and hold no value."""
        # In a numbered form, nothing but a box's own caption names what is in it.
        for line, (_, lines) in boxes.items():
            for inside in (line, *lines):
                self.label_lines.pop(inside, None)
        aligned = self._add_aligned(self.form) if self.form else ()
        for naming in namings(document, dict(self.label_lines), aligned):
            self._add_naming(naming.start, naming.end, naming.lines, naming.is_open_ended)
        for table in dict.fromkeys(cell.table for line in self.label_lines if (cell := document.cell(line))):
            self._add_levels(table)
        for line, (start, lines) in boxes.items():
            self._add_box(line, start, lines)
        for line, own in occurrences.items():
            if own[0][0] == 0 and line not in self.label_lines and document.owners[line].traits & Trait.HEADING:
                self._add_section(line, label_of(self._finder, document.lines[line][: own[0][1]]), needs_pattern=True)
        self._fields |= {line: [item] for line, item in self._items.items()}
        self._add_code_names()
        self._add_icons()
        for choice in choices:
            self._add_choice(choice)

    def _may_be_form(self, lines: Iterable[int]) -> bool:
        """Of what a document says of itself, only a labelled title, name, date or detail is found by its place."""
        if not self._finder.has_only_roles:
            return True
        heads = (self._document.lines[line].partition(":")[0] for line in lines)
        named = (one for head in heads if len(head) <= LONGEST_LABEL for one in label_of(self._finder, head).named)
        return any(one.frame.role not in HEADED_ROLES for one in named)

    def _add_aligned(self, form: Form) -> set[int]:
        """Name what labels point to by their place on the page. Those that this settles are returned."""
        document, settled = self._document, set[int]()
        for line in [line for line in self.label_lines if line in form.spots]:
            text, cell = document.lines[line], document.cell(line)
            label = label_of(self._finder, without_rates(text))
            heads_list = any(one.most != 1 for one in label.named) and not is_caption(form, line)
            if (
                cell
                and not (is_caption(form, line) and self._is_sum(label))
                and (cell.is_header or cell.first == cell.last)
            ):
                continue
            if heads_list and not (text.endswith(":") and form.right_of(line)):
                continue
            value = pointed_to(form, line, self.label_lines)
            if value is not None and not heads_column(form, line, value):
                span = trimmed(document.lines[value], 0, len(document.lines[value]))
                is_sure = label.is_pure or text.endswith(":") or form.ends_in_figure(value)
                self._fields.setdefault(value, []).append(Labelled(*span, label, is_sure=is_sure))
                settled.add(line)
            elif value is None and (text.endswith(":") or form.enclosure(line)):
                settled.add(line)  # Its field was left empty.
        return settled

    def _numbered_boxes(self) -> dict[int, tuple[int, list[int]]]:
        """Unless their captions name properties, they may as well be numbered things, such as lots."""
        boxes = numbered_boxes(self.form) if self.form else {}
        named = {target for line, (start, _) in boxes.items() for target in self._box_label(line, start).named}
        return boxes if len(named) > 1 else {}

    def _box_label(self, caption: int, start: int) -> Label:
        """Half of a form's captions have `number` or `name` in them, so a hint names nothing there."""
        label = label_of(self._finder, self._document.lines[caption][start:])
        return label._replace(named={one: strength for one, strength in label.named.items() if strength > _BOX_HINT})

    def _add_box(self, caption: int, start: int, lines: list[int]) -> None:
        label = self._box_label(caption, start)
        self.label_lines[caption] = None
        for index, line in enumerate(lines):
            span = trimmed(self._document.lines[line], 0, len(self._document.lines[line]))
            self._fields[line] = [Labelled(*span, label, line_index=index)]

    def _is_sum(self, label: Label) -> bool:
        return all(one.frame.type == "money" for one in (*label.named, *label.barred))

    def _add_choice(self, choice: Choice) -> None:
        """A question names only what is ticked. Beside the items of a list, empty boxes are bullets."""
        lines, first = self._document.lines, choice.first
        asked = label_of(self._finder, lines[first][slice(*choice.question)]) if choice.question else None
        label = asked or next((field.label for field in self._fields.get(first, ())), None)
        is_blank = not any(one.is_ticked for own in choice.options.values() for one in own)
        is_list = not label or any(one.most != 1 and not one.frame.lexicon for one in label.named)
        for line, own in choice.options.items():
            if is_blank and is_list and not asked:
                self.options[line] = [
                    one for one in own if label_of(self._finder, lines[line][one.start : one.end]).named
                ]
            elif label and label.named:
                span = choice.question if line == first else None
                ticked = [
                    Labelled(one.start, one.end, label, label_span=span, is_item=True) for one in own if one.is_ticked
                ]
                self._fields[line] = self._answers[line] = ticked or [Labelled(0, 0, label, label_span=span)]

    def _is_label(self, line: int) -> bool:
        document = self._document
        text = document.lines[line]
        if self._names_a_rate(line):
            return True
        if len(text) > LONGEST_LABEL or ": " in text or line in self.options or (not self.form and holds_value(text)):
            return False
        label = label_of(self._finder, text)
        if not label.named and (not label.barred or self._is_in_list_row(line)):
            return False
        if (
            self.form
            and self._is_sum(label)
            and is_caption(self.form, line)
            and (label.is_pure or not _is_item(document, line))
        ):
            return True
        if self.form and holds_value(text):
            return False
        cell = document.cell(line)
        is_header = text.endswith(":") or (cell and (cell.is_header or cell.row == 0))
        if not is_header and cell and cell.column and values.read("boolean", text):
            return False  # "No" is an answer here, and not short for "number".
        if not is_header and label.named and all(target.frame.type == "boolean" for target in label.named):
            # "Furnished" in a list of features says yes by itself.
            answer = "".join(document.lines[line + 1 : line + 2])
            is_asked = line + 1 in self.options and bool(
                values.read("boolean", answer[slice(*self.options[line + 1][0][:2])])
            )
            return is_asked or bool(values.read("boolean", answer)) or (bool(answer) and is_placeholder(answer))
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
        # "Hotel Miramar" in a first row is no header if the row has figures in it.
        row = cell.parent or cell
        is_placed = cell.row == 0 or bool(traits & Trait.BOLD)
        has_figures = cell.row == 0 and row.end - row.start < 1000 and holds_value(document.text[row.start : row.end])
        is_plain = len(text.split()) <= 3 and not any(map(str.isdigit, text))
        return is_placed and is_plain and cell.last - cell.first < 2 and not has_figures

    def _heads_a_figure(self, line: int, label: Label) -> bool:
        """`Eventual height`, in bold over `2.5m`, is a label although it says more than a keyword."""
        document = self._document
        text, below = document.lines[line], "".join(document.lines[line + 1 : line + 2])
        if not (document.owners[line].traits & Trait.BOLD and text.count(" ") == 1 and below[:1].isdigit()):
            return False
        last = label_of(self._finder, text.rpartition(" ")[2]).named
        return len(below) < 20 and any(last.get(one) == 1 and one.frame.type in _FIGURES for one in label.named)

    def _names_a_rate(self, line: int) -> bool:
        """`VAT 20%` in a table's row of totals is a label, for all its figure."""
        text, cell = self._document.lines[line], self._document.cell(line)
        if self.form or "%" not in text or cell is None or len(text) > LONGEST_LABEL or _is_item(self._document, line):
            return False
        label = label_of(self._finder, bare := without_rates(text))
        is_last = cell is cell.table.rows[cell.row][-1]
        return bool(label.named) and self._is_sum(label) and not (is_last or holds_value(bare))

    def _is_in_list_row(self, line: int) -> bool:
        """`Gift card` is an item and no payment, in a row that fills all the columns of a nested list."""
        document, cell = self._document, self._document.cell(line)
        if cell is None or not cell.row or not _is_item(document, line):
            return False
        header, row = (cell.table.rows[at][:_WIDEST_NESTED] for at in (0, cell.row))
        if len(header) != len(row) or any(one.start < 0 for one in (*header, *row)):
            return False
        labels = (label_of(self._finder, document.text[one.start : one.end][:LONGEST_LABEL]) for one in header)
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
        form, lines = self.form, self._document.lines
        if not form or line not in form.spots or len(lines[line].split()) > 4 or not form.right_of(line):
            return False
        beside = (one for one in (form.above(line, reach=4), form.below(line, reach=4)) if one is not None)
        labels = (label_of(self._finder, lines[one]) for one in beside if form.right_of(one))
        return any(label.named and label.is_pure for label in labels)

    def _heads_a_list(self, label: Label, text: str) -> bool:
        """`Hotel amenities` is about amenities, as its last word says, and `Condition report` about the condition."""
        *others, last = text.split()
        if last.lower() in words("label endings") and label_of(self._finder, " ".join(others)).is_pure:
            return all(one.is_open_text and one.frame.type == "text" for one in label.named)
        own = label_of(self._finder, last).named
        is_list = bool(own) and all(
            one.most != 1 and one.is_open_text and strength == 1 for one, strength in own.items()
        )
        return is_list and len(others) < 3 and own.keys() == label.named.keys()

    def _is_entry(self, line: int, occurrences: list[Occurrence]) -> bool:
        """`Room A` is a value, although all that it says is a keyword."""
        start, end, meanings = occurrences[0]
        return end - start == len(self._document.lines[line]) and any(one.sense is Sense.ENTRY for one in meanings)

    def _add_naming(self, start: int, end: int, lines: list[int], is_open_ended: bool) -> None:
        document = self._document
        text = document.text[start:end].replace("\n", " ")
        label, label_line = label_of(self._finder, text), document.line_at(start)
        if (cell := document.cell(label_line)) and len(label.mentioned) > len(label.named):
            label = self._among_headers(label, cell)
        is_sure = not is_open_ended or text.endswith(":") or document.holder(label_line).kind is Kind.TERM
        is_sure = is_sure or max(label.named.values(), default=0) == 1
        if not is_open_ended:
            self.label_lines.update(dict.fromkeys(range(label_line, document.line_at(end) + 1)))
        elif not label.named and document.holder(label_line).kind is Kind.HEADING:
            pass  # A heading such as "Holidays" bars the whole list under it.
        elif all(target.most == 1 for target in label.named):
            lines = lines[:1]
        elif self._add_section(label_line, label, bool(lines) and document.holder(label_line).kind is not Kind.HEADING):
            return
        for index, line in enumerate(lines):
            cell = None if is_open_ended else document.cell(line)
            position = line - cell.first if cell else index if is_open_ended else 0
            is_item = cell.last > cell.first if cell else is_open_ended and len(lines) > 1
            span = trimmed(document.lines[line], 0, len(document.lines[line]))
            field = Labelled(*span, label, "label", None, is_sure, position, is_item, is_open_ended and index > 0)
            self._fields.setdefault(line, []).append(field)

    def _add_levels(self, table: Table) -> None:
        """Where a header's levels name a target only together, that outweighs what each says by itself."""
        for header, label in joined_headers(self._document, table, partial(label_of, self._finder)).items():
            self.label_lines[header.first] = None
            below = (one for one in table.column(header.column) if one.row > header.row and one.columns == 1)
            for cell in (one for one in below if one.start >= 0 and one.first not in self.label_lines):
                for index, line in enumerate(range(cell.first, cell.last + 1)):
                    span = trimmed(self._document.lines[line], 0, len(self._document.lines[line]))
                    self._fields[line] = [Labelled(*span, label, line_index=index, is_item=cell.last > cell.first)]

    def _add_section(self, heading: int, label: Label, needs_pattern: bool) -> bool:
        """Label the items of the list under a heading, if it has one. A doubtful heading needs a pattern's support."""
        target = next((one for one in label.named if one.most != 1), None)
        has_pattern = bool(target and target.frame.phrases and target.frame.type == "text")
        if target is None or (needs_pattern and not has_pattern):
            return False

        def ends(line: int) -> bool:
            text, is_heading = self._document.lines[line], self._document.owners[line].traits & Trait.HEADING
            is_barred = (is_heading or line in self.label_lines) and target in label_of(self._finder, text).barred
            return bool(is_barred) or (line in self.label_lines and not has_pattern)

        knows = partial(self._reader.knows, target)
        items = items_under(self._document, heading, ends, knows if has_pattern else None)
        if (sum(knows(text_of(self._document, one)) for one in items) if needs_pattern else len(items)) < 2:
            return False
        self._add_items(items, label, is_text=target.frame.type == "text" and not target.frame.lexicon)
        return True

    def _add_items(self, items: list[range], label: Label, is_text: bool) -> None:
        for index, lines in enumerate(items):
            for line in lines[:1] if is_text else lines:
                text = self._document.lines[line]
                field = Labelled(*trimmed(text, 0, len(text)), label, "label", None, True, index, True, index > 0)
                self._items[line] = field._replace(more_lines=(len(lines) - 1) * is_text)
            self.continuations.update(lines[1:] if is_text else ())

    def _add_icons(self) -> None:
        document = self._document
        for line, icon in document.icons.items():
            label = label_of(self._finder, icon.replace("-", " ").removesuffix(" icon"))
            if label.named and label.is_pure and line < len(document.lines) and line not in self.label_lines:
                span = trimmed(document.lines[line], 0, len(document.lines[line]))
                self._fields.setdefault(line, []).append(Labelled(*span, label, "icon", None, False))

    def _among_headers(self, label: Label, cell: Cell) -> Label:
        """`Name` beside `Relation` is a relative's name, and not the record's."""
        others = [one for one in cell.table.rows[cell.row][:_WIDEST_NESTED] if one is not cell and one.start >= 0]
        texts = (self._document.text[one.start : min(one.end, one.start + LONGEST_LABEL)] for one in others)
        named = [target for text in texts for target in label_of(self._finder, text).named]
        if not named or not all(target.in_nested_list for target in named):
            return label
        path = named[0].name.rpartition(".")[0]
        own = [target for target in (*label.named, *label.mentioned) if target.name.rpartition(".")[0] == path]
        return label._replace(named=dict.fromkeys(own[:1], 1.0)) if own else label

    def _add_code_names(self) -> None:
        document = self._document
        for names, blocks in document.names.items():
            label = _label_of_names(self._finder, names)
            if label is None:
                continue
            for block in blocks:
                if block.last - block.first < _MOST_NAMED_LINES and not block.traits & Trait.NAVIGATION:
                    self._add_named_block(block, label)

    def _add_named_block(self, block: Block, label: Label) -> None:
        lines = [line for line in range(block.first, block.last + 1) if line not in self.label_lines]
        for index, line in enumerate(lines):
            offset, text = self._document.starts[line], self._document.lines[line]
            start, end = trimmed(text, max(0, block.start - offset), min(len(text), block.end - offset))
            field = Labelled(start, end, label, "code name", None, False, index, len(lines) > 1)
            self._fields.setdefault(line, []).append(field)

    def naming_lines(self) -> Iterator[int]:
        """The lines that a label gives to some target."""
        return filter(self.names, self._fields)

    def is_labelled(self, line: int) -> bool:
        """Whether a header or a label above says what a line is, even if that is no target."""
        return any(field.is_sure for field in self._fields.get(line, ()))

    def names(self, line: int, at: int | None = None) -> list[Target]:
        """The targets that the labels of a line, or of one offset in it, name."""
        if not (fields := self._fields.get(line)):
            return []
        return [target for one in fields if at is None or one.start <= at < one.end for target in one.label.named]

    def _marked_labels(self, line: int) -> dict[int, int]:
        """The starts, by their ends, of the elements in a line that end in a colon."""
        document, (start, end) = self._document, self._document.line_span(line)
        children = document.block_around(line, start, end).children_in(start, end)
        blocks = (block for child in children for block in (child, *child.children[:1]) if block.end <= end)
        return {
            one.end - start - 1: one.start - start
            for one in blocks
            if one.end - one.start < 30 and document.text[one.end - 1] == ":"
        }

    def fields(self, line: int, keywords: list[Word]) -> list[Labelled]:
        """All that labels a line or its parts. A label in the line overrules those from outside it."""
        text, outer = self._document.lines[line], self._fields.get(line, [])
        if line in self.label_lines:
            return [Labelled(0, 0, label_of(self._finder, text), label_span=(0, len(text)))]
        if line in self._answers:
            return self._answers[line]
        if ":" not in text and "：" not in text and " = " not in text and "...." not in text:
            return _strongest(outer)
        known = {word.end: word.start for word in keywords if word.sense is not Sense.HINT or word.start == 0}
        if text.count(":") > 1:
            known |= self._marked_labels(line)
        inner = [
            Labelled(start, end, label_of(self._finder, text[label_start:label_end]), "label", (label_start, label_end))
            for label_start, label_end, start, end in inline_fields(text, known)
        ]
        overruled = (
            inner
            and inner[0].label_span
            and inner[0].label_span[0] <= 2
            and (inner[0].label.named or inner[0].label.barred)
        )
        return inner + ([] if overruled else _strongest(outer))


def _is_item(document: Document, line: int) -> bool:
    """Whether a line is in a table's row that has several other cells filled, as a row of totals has not."""
    cell = document.cell(line)
    return cell is not None and sum(one.start >= 0 for one in cell.table.rows[cell.row]) > 2


def _strongest(fields: list[Labelled]) -> list[Labelled]:
    """A column's header and its cells' class name are one reason, not two."""
    if len(fields) < 2:
        return fields
    kept: list[Labelled] = []
    for field in fields:
        if field.clue == "label" or not any(
            field.label.named.keys() & other.label.named.keys() and field.start < other.end and other.start < field.end
            for other in kept
        ):
            kept.append(field)
    return kept
