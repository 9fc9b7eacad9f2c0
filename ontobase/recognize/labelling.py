"""What the labels of a document name: the fields of each line, from all the kinds of label."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from ontobase.document.labels import LONGEST_LABEL, inline_fields, namings
from ontobase.document.model import Cell, Kind, Table, Trait
from ontobase.document.sections import items_under, text_of
from ontobase.document.ticks import Choice, choices_in
from ontobase.recognize.code_labels import coded_fields
from ontobase.recognize.form_labels import aligned_fields, boxed_fields, form_of
from ontobase.recognize.keywords import Label, Occurrence, Sense, Word
from ontobase.recognize.label_lines import WIDEST_NESTED, find_label_lines
from ontobase.recognize.labelled import Labelled, label_of, whole_line
from ontobase.recognize.levels import joined_headers
from ontobase.recognize.reader import Reader
from ontobase.recognize.targets import Target


class Labelling:
    def __init__(self, reader: Reader, occurrences: Mapping[int, list[Occurrence]]) -> None:
        self._reader = reader
        self._document = document = reader.document
        self._finder = finder = reader.finder
        self._fields: dict[int, list[Labelled]] = {}
        self._items: dict[int, Labelled] = {}
        self._answers: dict[int, list[Labelled]] = {}
        self.continuations: set[int] = set()
        """The second and later lines of list items."""
        self.form = form_of(document, finder, occurrences)
        choices = choices_in(document)
        self.options = {line: own for choice in choices for line, own in choice.options.items()}
        """The captions of each line's tick boxes."""
        boxes = boxed_fields(self.form, finder) if self.form else {}
        self.captions = boxes.keys()
        """The lines that are printed on a form, and hold no value."""
        # In a numbered form, nothing but a box's own caption names what is in it.
        boxed = {line: [field] for own in boxes.values() for line, field in own.items()}
        found = find_label_lines(document, finder, occurrences, self.form, self.options)
        self.label_lines = {line: None for line in found if line not in boxes and line not in boxed}
        """The lines that are nothing but a label."""
        self._add_label_lines()
        self.label_lines |= dict.fromkeys(boxes)
        self._fields |= boxed
        self._add_doubtful_sections(occurrences)
        self._fields |= {line: [item] for line, item in self._items.items()}
        self._add(coded_fields(document, finder, self.label_lines))
        for choice in choices:
            self._add_choice(choice)

    def _add(self, fields: Iterable[tuple[int, Labelled]]) -> None:
        for line, field in fields:
            self._fields.setdefault(line, []).append(field)

    def _add_label_lines(self) -> None:
        """On a printed page a label's place speaks first, and then the document's structure."""
        document = self._document
        aligned = aligned_fields(self.form, self._finder, self.label_lines) if self.form else {}
        self._add(field for own in aligned.values() for field in own.items())
        for naming in namings(document, dict(self.label_lines), aligned):
            self._add_naming(*naming)
        for table in dict.fromkeys(cell.table for line in self.label_lines if (cell := document.cell(line))):
            self._add_levels(table)

    def _add_doubtful_sections(self, occurrences: Mapping[int, list[Occurrence]]) -> None:
        """Those under a heading that only starts with a keyword."""
        document = self._document
        for line, ((start, end, _), *_) in occurrences.items():
            if start == 0 and line not in self.label_lines and document.owners[line].traits & Trait.HEADING:
                self._add_section(line, label_of(self._finder, document.lines[line][:end]), needs_pattern=True)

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
            span = whole_line(document, line)
            field = Labelled(*span, label, "label", None, is_sure, position, is_item, is_open_ended and index > 0)
            self._fields.setdefault(line, []).append(field)

    def _add_levels(self, table: Table) -> None:
        """Where a header's levels name a target only together, that outweighs what each says by itself."""
        for header, label in joined_headers(self._document, table, partial(label_of, self._finder)).items():
            self.label_lines[header.first] = None
            below = (one for one in table.column(header.column) if one.row > header.row and one.columns == 1)
            for cell in (one for one in below if one.start >= 0 and one.first not in self.label_lines):
                for index, line in enumerate(range(cell.first, cell.last + 1)):
                    span = whole_line(self._document, line)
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
                field = Labelled(*whole_line(self._document, line), label, "label", None, True, index, True, index > 0)
                self._items[line] = field._replace(more_lines=(len(lines) - 1) * is_text)
            self.continuations.update(lines[1:] if is_text else ())

    def _among_headers(self, label: Label, cell: Cell) -> Label:
        """`Name` beside `Relation` is a relative's name, and not the record's."""
        others = [one for one in cell.table.rows[cell.row][:WIDEST_NESTED] if one is not cell and one.start >= 0]
        texts = (self._document.text[one.start : min(one.end, one.start + LONGEST_LABEL)] for one in others)
        named = [target for text in texts for target in label_of(self._finder, text).named]
        if not named or not all(target.in_nested_list for target in named):
            return label
        path = named[0].name.rpartition(".")[0]
        own = [target for target in (*label.named, *label.mentioned) if target.name.rpartition(".")[0] == path]
        return label._replace(named=dict.fromkeys(own[:1], 1.0)) if own else label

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
