"""Paragraphs and tables, told to a document's builder."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby, pairwise

from ontobase.document.articles import ArticleBlock, ArticleKind, Passage, Role, Story
from ontobase.document.builder import BLANK_LINE, NEWLINE, SPACE, TAB, Builder
from ontobase.document.model import PAGE, Cell, Document, Item, Kind, Statement, Table, Trait
from ontobase.layout.continued import LongTable, TableCell
from ontobase.layout.lines import Line
from ontobase.layout.model import Property, Word
from ontobase.layout.paragraphs import (
    BULLET,
    Field,
    Paragraph,
    is_broken,
    is_full,
    is_set_alike,
    is_unspaced,
    starts_anew,
)
from ontobase.layout.places import WordPlaces
from ontobase.layout.spelling import Vocabulary, typed
from ontobase.layout.statistics import statistics_of


@dataclass(eq=False)
class StoryText:
    """An article, an advert or a masthead."""

    kind: ArticleKind
    paper: str | None
    fields: list[tuple[Role, Field]]
    blocks: list[ArticleBlock]


Element = Paragraph | LongTable
_LONGEST_HEADING = 200
_LONGEST_BOLD_HEADING = 80
_LONGEST_VALUE = 300
_STORY_HEADINGS = {Role.HEADLINE: "h2", Role.SUBHEAD: "h3"}


def lines_in(element: Element | StoryText) -> Iterator[Line]:
    if isinstance(element, Paragraph):
        return (line for row in element.rows for field in row for line in field)
    if isinstance(element, StoryText):
        return (line for _, field in element.fields for line in field)
    return (line for row in element.rows for cell in row for line in cell.lines)


def prominence(element: Element) -> tuple[float, bool]:
    return (element.first.size, element.first.is_bold) if isinstance(element, Paragraph) else (0, False)


def document_of(elements: Sequence[Element | StoryText], properties: list[Property]) -> Document:
    writer = _Writer(elements)
    for at, element in enumerate(elements):
        if isinstance(element, Paragraph):
            if element.is_kicker and isinstance(heading := elements[at + 1], Paragraph):
                writer.enter_section(heading)
            elif not (isinstance(above := elements[at - 1], Paragraph) and above.is_kicker):
                writer.enter_section(element)
            writer.add_paragraph(element)
        elif isinstance(element, StoryText):
            writer.add_story(element)
        else:
            writer.add_table(element)
    writer.leave_sections(0)
    writer.places.properties_from = writer.builder.length
    items = writer.add_properties(properties)
    document = writer.builder.finish(writer.places)
    document.items, document.is_paged = items, True
    document.stories = writer.stories or None
    document.registers = list(writer.registers)
    document.code.find_runs = partial(writer.places.runs, document.text)
    document.code.page_size = next(((leaf.width, leaf.height) for leaf in writer.places.leaves), None)
    document.title = document.of_page("name")
    return document


class _Writer:
    def __init__(self, elements: Sequence[Element | StoryText]) -> None:
        self.builder, self.places = Builder(), WordPlaces()
        self.registers: dict[Table, None] = {}
        self.stories: list[Story] = []
        words = [word for element in elements for line in lines_in(element) for word in line.words]
        self._sections: list[int] = []
        self._boxed, self._since_rule, self._since_heading = 0, 3, 0
        self._usual, self._vocabulary = statistics_of(words), Vocabulary(words)
        sizes = {self._step(one.first) for one in elements if isinstance(one, Paragraph) and self._is_large(one)}
        self._levels = {step: min(level, 3) for level, step in enumerate(sorted(sizes, reverse=True), 1)}

    def _step(self, line: Line) -> int:
        return round((8 if line.words[0].font else 2) * line.size / self._usual.body_size)

    def _is_large(self, paragraph: Paragraph) -> bool:
        first = paragraph.first
        if paragraph.traits or first.size < (1.14 if first.words[0].font else 1.4) * self._usual.body_size:
            return False
        is_short = len(paragraph.rows) <= 3 and sum(len(one.text) for one in lines_in(paragraph)) <= _LONGEST_HEADING
        return is_short and all(len(row) == 1 for row in paragraph.rows) and sum(map(str.isalpha, first.text)) > 1

    def _is_bold_heading(self, paragraph: Paragraph) -> bool:
        """Whether its first row is one."""
        lines, *others = paragraph.rows[0]
        if others or paragraph.traits or self._usual.is_body_bold or not all(line.is_bold for line in lines):
            return False
        text = " ".join(line.text for line in lines)
        is_alone = len(paragraph.rows) == 1 or not paragraph.rows[1][0][0].is_bold
        return is_alone and len(text) <= _LONGEST_BOLD_HEADING and ":" not in text and any(map(str.isalpha, text))

    def enter_section(self, paragraph: Paragraph) -> None:
        """A heading and what follows it are one block, up to the next heading that is no smaller."""
        self._leave_box(paragraph)
        if paragraph.traits or paragraph.ends_sections:
            self.leave_sections(0)
        elif (is_large := self._is_large(paragraph)) or self._is_bold_heading(paragraph):
            level = self._levels[self._step(paragraph.first)] if is_large else 4
            self.leave_sections(level)
            self._sections.append(level)
            self._boxed = level if level > 1 and self._since_rule < 3 else 0
            self._since_heading = 0
            self.builder.open(Kind.GROUP, f"section{level}")

    def _leave_box(self, paragraph: Paragraph) -> None:
        """A heading close under a rule is that of a card, which the next rule ends, unless that only underlines it."""
        self._since_heading += 1
        self._since_rule = 0 if paragraph.is_ruled_off else self._since_rule + 1
        if paragraph.is_ruled_off and self._boxed and self._since_heading > 1:
            self.leave_sections(self._boxed)
            self._boxed = 0

    def leave_sections(self, level: int) -> None:
        while self._sections and self._sections[-1] >= level:
            self._sections.pop()
            self.builder.close()

    def add_paragraph(self, paragraph: Paragraph) -> None:
        builder, rows = self.builder, paragraph.rows
        builder.owe(BLANK_LINE)
        if paragraph.is_ruled_off:
            builder.rule()
        if self._is_large(paragraph):
            for (field,) in rows:
                self._add_heading(field, self._levels[self._step(paragraph.first)])
            return
        if len(rows) == 1 and self._is_bold_heading(paragraph):
            self._add_heading(rows[0][0], 4)
            return
        builder.open(Kind.PARAGRAPH, "running" if paragraph.traits else "p", paragraph.traits)
        if self._is_bold_heading(paragraph):
            self._add_heading(rows[0][0], 4)
            rows = rows[1:]
        for row in rows:
            self._add_row(row)
        builder.close()

    def _add_heading(self, field: Field, level: int) -> None:
        self.builder.open(Kind.HEADING, f"h{level}", Trait.HEADING)
        self._add_field(field, shows_bold=False)
        self.builder.close()

    def _add_row(self, row: list[Field]) -> None:
        builder, is_item = self.builder, BULLET.match(row[0][0].text)
        builder.owe(NEWLINE)
        builder.open(Kind.ITEM if is_item else Kind.GROUP if len(row) > 1 else Kind.INLINE, "li" if is_item else "line")
        for field in row:
            builder.owe(TAB)
            self._add_field(field)
        builder.close()

    def add_story(self, text: StoryText) -> None:
        builder, story = self.builder, Story([], text.blocks, text.kind, text.paper)
        builder.open(Kind.GROUP, "article", Trait.MARGIN * (text.kind is ArticleKind.MASTHEAD))
        for role, field in text.fields:
            builder.owe(BLANK_LINE)
            level = _STORY_HEADINGS.get(role)
            block = builder.open(Kind.HEADING, level, Trait.HEADING) if level else builder.open(Kind.PARAGRAPH, "p")
            self._add_field(field, shows_bold=not level)
            builder.close()
            story.passages += [Passage(role, block.start, block.end)] if block.start >= 0 else []
        builder.close()
        self.stories += [story] if story.passages else []

    def add_table(self, table: LongTable) -> None:
        builder = self.builder
        margins: dict[tuple[int, int], float] = {}
        for cell in (cell for row in table.rows for cell in row):
            for line in cell.lines:
                key = line.leaf.number, cell.column
                margins[key] = max(margins.get(key, 0), line.right)
        builder.owe(BLANK_LINE)
        builder.open(Kind.TABLE, "table")
        for index, row in enumerate(table.rows):
            builder.open_row("tr")
            for cell in row:
                block = builder.open_cell(header=cell.is_header, span=cell.span)
                if cell.place and isinstance(block, Cell):
                    block.table.places[block] = cell.place
                    self.registers[block.table] = None
                for number, field in enumerate(_fields_of(cell, margins, is_top=not index)):
                    builder.owe(NEWLINE if number else 0)
                    self._add_field(field)
                builder.close()
            builder.close()
        builder.close()

    def _add_field(self, lines: Field, shows_bold: bool = True) -> None:
        pieces = [
            piece for line, following in pairwise([*lines, None]) if line for piece in self._pieces(line, following)
        ]
        bold = Trait.BOLD if shows_bold and not self._usual.is_body_bold else 0
        for traits, own in groupby(pieces, lambda piece: bold * piece[1].is_bold | Trait.STRUCK * piece[1].is_struck):
            texts, words, places = zip(*own, strict=True)
            text = "".join(texts)
            if traits:
                self.builder.open(Kind.INLINE, "s" if traits & Trait.STRUCK else "b", traits)
            self.builder.add(text)
            self.places.starts += accumulate(map(len, texts[:-1]), initial=self.builder.length - len(text.rstrip()))
            self.places.words += words
            self.places.leaves += [line.leaf for line in places]
            if traits:
                self.builder.close()
        self.builder.owe(SPACE)

    def _pieces(self, line: Line, following: Line | None) -> list[tuple[str, Word, Line]]:
        """Each word's text, with the space after it."""
        pieces = [(f"{text} ", word, line) for word in line.words if (text := typed(word.text))]
        if following and pieces and is_broken(line):
            last = line.words[-1]
            pieces[-1] = typed(last.text[:-1]) + self._vocabulary.joint(last.text, following.words[0].text), last, line
        elif following and pieces and is_unspaced(line, following):
            pieces[-1] = pieces[-1][0].rstrip(), pieces[-1][1], line
        return pieces

    def add_properties(self, properties: list[Property]) -> list[Item]:
        """As a web page's embedded data: `name: value` lines after the text, and the document's own item last."""
        items = [Item([], []), Item([PAGE], [])]
        for name, value, place in properties:
            name, value = typed(name), typed(value)
            if name and value and len(value) <= _LONGEST_VALUE >= len(name):
                self.builder.leaf(Kind.PARAGRAPH, "data", f"{name}: {value}", Trait.NAVIGATION, place)
                items[place.page is None].statements.append(Statement(name, self.builder.line_count - 1, True))
        return [item for item in items if item.statements]


def _fields_of(cell: TableCell, margins: dict[tuple[int, int], float], is_top: bool) -> Iterable[Field]:
    """A cell's lines are one text, unless they are a list, or a form's label and its value."""
    fields = [cell.lines[:1]] if cell.lines else []
    for line, following in pairwise(cell.lines):
        is_filled = is_full(line, following, margins[line.leaf.number, cell.column])
        reads_on = is_filled or is_top or cell.is_header or not following.text[0].isupper() or line.text[-1] == ","
        is_alike = is_set_alike(line, following) and line.is_bold == following.is_bold
        if cell.place or is_broken(line) or (reads_on and is_alike and not starts_anew(line, following)):
            fields[-1].append(following)
        else:
            fields.append([following])
    return fields
