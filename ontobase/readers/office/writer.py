"""From a flow to a document: the one place where office files get their blocks, pages and places."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontobase.document.builder import BLANK_LINE, MAX_COLUMN_SPAN, NEWLINE, SPACE, TAB, Builder
from ontobase.document.code import Role, Run, Style
from ontobase.document.model import Document, Kind, Trait
from ontobase.document.place import Box, Place
from ontobase.errors import Cause, SourceError
from ontobase.readers.office.flow import LAID_OUT_BREAK, PAGE_BREAK, Flow, Group, Node, Paragraph, Table
from ontobase.readers.office.symbols import as_shown
from ontobase.sources.reading import Reading

FULL_PAGE = 5000
"""In a file that does not say where its pages end, one ends with the paragraph that takes it past so many letters."""
MAX_CHARACTERS = 50_000_000
_BREAKS = re.compile(f"([\t\n{PAGE_BREAK}{LAID_OUT_BREAK}])")
_LEADS_ON = re.compile(r"(?:.*[:：]|\W|\(?\w{1,2}[.)]|[\d.]+\.)")
"""A label, a bullet or an item's number: a tab after it only indents."""
_UNPRINTED = re.compile("[\0-\x08\x0e-\x1b\x7f\ud800-\udfff\uf000-\uf0ff]")
"""With the private letters by which Wingdings and its like draw bullets."""
_TRAITS = {
    **dict.fromkeys((Role.TITLE, Role.HEADING), Trait.HEADING),
    Role.HEADER: Trait.MARGIN,
    Role.FOOTER: Trait.MARGIN | Trait.FOOTER,
    Role.PAGE_NUMBER: Trait.MARGIN | Trait.NAVIGATION,
    Role.CONTENTS: Trait.NAVIGATION,
}
_PLAIN = Style()


def document_of(flow: Flow, reading: Reading) -> Document:
    writer = _Writer(reading)
    builder = writer.builder
    builder.open(Kind.GROUP, "body")
    writer.write(flow.body)
    builder.close()
    if not builder.length and not any(map(reading.wants, range(1, writer.page + 1))):
        reading.numbers(writer.page)
    writer.write_apart(flow.apart())
    warnings = [] if builder.length else ["it holds no text; pictures in it are not read"]
    for name, (value, path) in flow.properties.items():
        builder.add_property(name, _UNPRINTED.sub("", value), path)
    builder.code.page_size, builder.code.is_slides = flow.slide_size, flow.slide_size is not None
    document = builder.finish(_locate, language=_main_language(builder.code.runs))
    document.is_paged = builder.code.is_slides
    document.warnings = [*flow.warnings, *warnings]
    return document


def _each_margin_once(nodes: Iterable[Node]) -> Iterator[Node]:
    """Every section may have its own copy of a header or a footer."""
    seen = set()
    for node in nodes:
        if isinstance(node, Group) and node.tag in (Role.HEADER, Role.FOOTER):
            texts: list[str] = []
            node = node._replace(content=_kept(node.content, texts))
            if not any(texts) or (margin := (node.tag, "".join(texts))) in seen:
                continue
            seen.add(margin)
        yield node


def _kept(nodes: Iterable[Node], texts: list[str]) -> list[Node]:
    """Readers give their nodes only once. These can be read again, and their text is added to `texts`."""
    kept: list[Node] = []
    for node in nodes:
        if isinstance(node, Paragraph):
            texts += [text for text, _ in node.pieces]
        elif isinstance(node, Group):
            node = node._replace(content=_kept(node.content, texts))
        else:
            rows = [[replace(cell, content=_kept(cell.content, texts)) for cell in row] for row in node.rows]
            node = node._replace(rows=rows)
        kept.append(node)
    return kept


def _main_language(runs: list[Run]) -> str | None:
    """That of nearly all the text, if there is one."""
    lengths = Counter[str]()
    for start, end, style, _, _ in runs:
        lengths[style.language] += end - start
    return next((tag for tag, length in lengths.items() if tag and length > 0.8 * lengths.total()), None)


def _locate(document: Document, start: int, end: int) -> Place:
    blocks = document.block_around(document.line_at(start), start, end).lineage()
    path = next((block.handle for block in blocks if block.handle), None)
    runs = document.code.runs_in(start, end) if document.code.is_slides else []
    path = path or next(
        (block.handle for block in document.owners[document.line_at(start)].lineage() if block.handle), None
    )
    # Only slides have sure numbers. A word processor's pages depend on the fonts of the machine that shows them.
    return Place(path, runs[0].page, runs[0].box) if runs else Place(path)


def _traits(style: Style) -> int:
    return style.is_bold * Trait.BOLD | style.is_struck * Trait.STRUCK | style.is_hidden * Trait.HIDDEN


class _Writer:
    def __init__(self, reading: Reading) -> None:
        self.builder = Builder()
        self.reading = reading
        self.last_page = max(chosen.stop for chosen in reading.pages) - 1 if reading.pages else sys.maxsize
        self.page = 1
        self.is_wanted = reading.wants(1)
        self.filled = 0
        """How many letters the page has so far."""
        self.is_estimating = True
        self.may_turn = True
        self.box: Box | None = None

    def write_apart(self, nodes: Iterable[Node]) -> None:
        """Headers are on the first page as on any other."""
        self.page = min(chosen.start for chosen in self.reading.pages) if self.reading.pages else 1
        self.is_wanted, self.may_turn = True, False
        self.write(_each_margin_once(nodes))

    def write(self, nodes: Iterable[Node]) -> None:
        builder, in_list = self.builder, False
        for node in nodes:
            if in_list != (type(node) is Paragraph and node.is_item):
                builder.close() if in_list else builder.open(Kind.LIST, "list")
                in_list = not in_list
            if isinstance(node, Paragraph):
                self._paragraph(node)
            elif isinstance(node, Table):
                self._table(node)
            else:
                self._group(node)
            if self.page > self.last_page:
                break
        if in_list:
            builder.close()

    def _go_to(self, page: int) -> None:
        self.page, self.filled, self.is_wanted = page, 0, self.reading.wants(page)

    def _turn_page(self) -> None:
        """A break is often recorded twice, as typed and as laid out, so a page without text is not counted."""
        if self.filled and self.may_turn:
            self._go_to(self.page + 1)

    def _group(self, group: Group) -> None:
        if group.slide:
            self._go_to(group.slide)
            self.may_turn = False
            if not self.is_wanted:
                return
        around, self.box = self.box, group.box or self.box
        self.builder.open(Kind.GROUP, group.tag, group.traits, group.name, group.path)
        self.write(group.content)
        self.builder.close()
        self.box = around

    def _table(self, table: Table) -> None:
        builder, could_turn = self.builder, self.may_turn
        builder.open(Kind.TABLE, "table", handle=table.path)
        for row in table.rows:
            page = self.page
            builder.open_row("tr")
            for cell in row:
                span = (max(1, cell.rows), max(1, min(cell.columns, MAX_COLUMN_SPAN)))
                builder.open_cell(header=cell.is_header, span=span)
                self._cell(cell.content)
                builder.close()
                self.may_turn = could_turn and self.page == page  # Each cell of a row records the same break.
            builder.close()
            self.may_turn = could_turn
            if self.page > self.last_page:
                break
        builder.close()

    def _cell(self, content: list[Node]) -> None:
        """A cell always has a paragraph. An only one is the cell itself, as in any other format."""
        content = [node for node in content if not isinstance(node, Paragraph) or node.pieces]
        if len(content) == 1 and isinstance(only := content[0], Paragraph):
            self.builder.block.handle = only.path
            self._pieces(only, 0)
        else:
            self.write(content)

    def _paragraph(self, paragraph: Paragraph) -> None:
        builder = self.builder
        if not paragraph.pieces:
            builder.owe(BLANK_LINE)
            return
        style = paragraph.pieces[-1][1]
        traits = _TRAITS.get(style.role, 0)
        if traits & Trait.HEADING:
            block = builder.open(Kind.HEADING, self._rank(style), traits)
        else:
            block = builder.open(*((Kind.ITEM, "li") if paragraph.is_item else (Kind.PARAGRAPH, "p")), traits)
        block.handle = paragraph.path
        self._pieces(paragraph, traits)
        builder.close()
        if block.start < 0:
            builder.owe(BLANK_LINE)

    def _rank(self, style: Style) -> str:
        """As on a web page, the title outranks the headings. The titles of later slides are such headings."""
        if style.role is Role.TITLE:
            return "h1" if self.page == 1 else "h2"
        return f"h{min(9, int(style.name[-1]) + 1)}" if style.name[-1:].isdecimal() else "h2"

    def _pieces(self, paragraph: Paragraph, around: int) -> None:
        """Editors cut words into pieces at every change that they track, so like neighbours are joined first."""
        texts: list[str] = []
        current = _PLAIN
        for text, style in paragraph.pieces:
            if style is not current and style != current:
                if texts:
                    self._run("".join(texts), current)
                texts, current = [], style
            texts.append(text)
        self._run("".join(texts), current)
        if self.is_estimating and self.filled > FULL_PAGE:
            self._turn_page()
        if self.builder.length > MAX_CHARACTERS:
            raise SourceError(Cause.TOO_LARGE, f"it holds more than {MAX_CHARACTERS:,} characters")

    def _run(self, text: str, style: Style) -> None:
        builder, text = self.builder, as_shown(text, style.font)
        traits, name = _traits(style), "" if style.field.isupper() else style.field
        if traits or name:
            builder.open(Kind.INLINE, "b" if style.is_bold else "span", traits, name)
        if style.is_hidden or (style.is_raised and text[:1].isdigit()):  # A mark must not lengthen a number.
            builder.owe(SPACE)
        for part in (text,) if text.isprintable() else _BREAKS.split(_UNPRINTED.sub("", text)):
            if len(part) == 1 and _BREAKS.match(part):
                self._break(part)
            elif part:
                self.filled += 0 if part.isspace() else len(part)
                if self.is_wanted:
                    builder.add_run(part, style, self.page, self.box)
        if traits or name:
            builder.close()

    def _break(self, mark: str) -> None:
        builder = self.builder
        if mark == "\t":
            builder.owe(SPACE if builder.pieces and _LEADS_ON.fullmatch(builder.pieces[-1]) else TAB)
        elif mark == "\n":
            builder.owe(BLANK_LINE if builder.owed >= NEWLINE and builder.block.start >= 0 else NEWLINE)
        else:
            if mark == PAGE_BREAK:
                builder.owe(NEWLINE)
            else:
                self.is_estimating = False
            self._turn_page()
