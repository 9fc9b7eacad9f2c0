"""From pages to documents. A long one comes in parts, so that it need not be in memory whole."""

import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

from ontobase.document.model import Document, Trait
from ontobase.document.place import Leaf
from ontobase.layout.articles import has_columns
from ontobase.layout.continued import LongTable, says_continued
from ontobase.layout.forms import field_rules
from ontobase.layout.forms_boxes import boxed_fields
from ontobase.layout.forms_rows import slip_rows
from ontobase.layout.forms_ticks import with_tick_boxes
from ontobase.layout.lines import Line, lines_of, rows_of, turned_level
from ontobase.layout.model import Box, Geometry, Grid, Property
from ontobase.layout.order import in_reading_order
from ontobase.layout.paragraphs import Habits, Paragraph, is_set_alike, paragraphs_of, wraps
from ontobase.layout.registers import find_registers
from ontobase.layout.running import Page, RunningText, with_running_text
from ontobase.layout.skew import skew_of, straightened
from ontobase.layout.statistics import statistics_of
from ontobase.layout.tables import find_grids
from ontobase.layout.writing import Element, document_of, lines_in

PART_WORDS = 60_000
"""A document with more is cut. The last quarter of them waits for the next part, which so is never tiny."""
_MOST_FOOTNOTES = 8
_FULL_PAGE = 0.7
"""Text that ends higher on its page was ended on purpose."""


def documents_of(pages: Iterable[Geometry], is_paper: bool = False) -> Iterator[Document]:
    """A page of a register or a newspaper is a part by itself. With `is_paper`, every page is a newspaper's."""
    read = (
        _register_page(page, grids)
        if not (is_paper or page.skimmed_words) and (grids := find_registers(page))
        else _measured(page)
        for page in pages
    )
    is_empty = True
    for are_parts, own in groupby(_with_newspaper_pages(read, is_paper), lambda one: isinstance(one, Document)):
        is_empty = False
        if are_parts:
            yield from (one for one in own if isinstance(one, Document))
        else:
            yield from _flowed(one for one in own if isinstance(one, Page))
    if is_empty:
        yield from _flowed(())


def _with_newspaper_pages(pages: Iterator[Page | Document], is_paper: bool) -> Iterator[Page | Document]:
    for first in pages:
        if isinstance(first, Page) and not first.geometry.skimmed_words and (is_paper or has_columns(first)):
            break
        yield first
    else:
        return
    from ontobase.layout.articles.pages import NewsPage
    from ontobase.layout.articles.papers import elements_of, with_articles

    for one in with_articles(chain([first], pages), is_paper):
        if not isinstance(one, NewsPage):
            yield one
            continue
        turned = replace(one.geometry, words=[word for word in one.geometry.words if word.angle])
        around = _turned_paragraphs(Page(turned, one.sheet.leaf, one.sheet.em))
        document = document_of([*elements_of(one, finds_tables=not is_paper), *around], turned.properties)
        document.warnings, document.stories = turned.warnings, document.stories or []
        yield document


def _flowed(pages: Iterable[Page]) -> Iterator[Document]:
    flow = _Flow()
    for page in with_running_text(pages):
        flow.add(page)
        if flow.words > PART_WORDS:
            yield flow.cut()
    yield flow.finish()


def _register_page(geometry: Geometry, grids: list[Grid]) -> Document:
    """Its titles and the notes in its margins come first. Its grids follow the page's skew, so it is not levelled."""
    leaf = Leaf(geometry.number, geometry.width, geometry.height, 0, geometry.turn, geometry.draw)
    taken = {word for grid in grids for cell in grid.cells for word in cell.words}
    loose = [word for word in geometry.words if word not in taken and word.text.strip()]
    page = Page(replace(geometry, words=loose, rules=[], outlines={}), leaf, statistics_of(geometry.words).body_size)
    around = [*_elements(page), *_turned_paragraphs(page)]
    document = document_of([*around, *(LongTable.of(grid, leaf) for grid in grids)], geometry.properties)
    document.warnings = geometry.warnings
    return document


def _measured(page: Geometry) -> Page:
    page = with_tick_boxes(page)
    leaf = Leaf(page.number, page.width, page.height, skew_of(page), page.turn, page.draw, rules=field_rules(page))
    page = replace(page, words=[word for word in page.words if word.text.strip()])
    return Page(straightened(page, leaf), leaf, statistics_of(page.words).body_size)


def _elements(page: Page) -> Iterator[Element]:
    """What is level or in a table, in reading order. It leaves the page with the other words."""
    geometry = page.geometry
    if (rows := slip_rows(geometry)) and not page.is_printout and not _has_typeset_table(geometry):
        geometry.words = [word for word in geometry.words if word.angle]
        yield Paragraph([[[Line(piece, page.leaf)] for piece in row] for row in rows], geometry.width)
        return
    grids = [grid for grid in find_grids(geometry) if grid.cells] if geometry.may_have_tables else []
    taken = {word.box for grid in grids for cell in grid.cells for word in cell.words}
    taken.update(word.box for grid in grids for word in grid.marks)
    loose = [word for word in geometry.words if word.box not in taken]
    geometry.words = [word for word in loose if word.angle]
    lines = lines_of([word for word in loose if not word.angle], geometry.rules, page.leaf)
    rules = [rule for rule in geometry.rules if rule.right - rule.left > 8 * page.size][:500]
    above = None
    for found in (one for band in _bands(lines, grids, rules) for one in in_reading_order(*band, page.size)):
        above = None if isinstance(found, Grid) else above
        if isinstance(found, Grid) and (fields := boxed_fields(found, geometry.rules)):
            boxes = (rows_of(lines_of(cell.words, [], page.leaf)) for cell in fields)
            yield from (Paragraph([[[line] for line in row] for row in own], found.box.right) for own in boxes)
            continue
        if isinstance(found, Grid):
            yield LongTable.of(found, page.leaf)
            continue
        for paragraph in paragraphs_of(found, page.size):
            paragraph.is_ruled_off = above is not None and any(_parts(one, above, paragraph.first) for one in rules)
            above = paragraph.last
            yield paragraph


def _bands(lines: list[Line], grids: list[Grid], rules: list[Box]) -> list[tuple[list[Line], list[Grid]]]:
    """No column runs on through a rule that is as wide as all the text."""
    left, right = min((one.left for one in lines), default=0), max((one.right for one in lines), default=0)
    edges = sorted(one.top for one in rules if one.left <= left and right <= one.right)
    bands: dict[int, tuple[list[Line], list[Grid]]] = {}
    for line in lines:
        bands.setdefault(bisect_left(edges, (line.top + line.bottom) / 2), ([], []))[0].append(line)
    for grid in grids:
        bands.setdefault(bisect_left(edges, (grid.box.top + grid.box.bottom) / 2), ([], []))[1].append(grid)
    return [bands[at] for at in sorted(bands)]


def _has_typeset_table(page: Geometry) -> bool:
    """A narrow price list has sums at the ends of its rows too, but a till has no room for five columns."""
    grids = find_grids(page) if page.words[0].font else []
    return any(len({cell.column for cell in grid.cells}) > 4 for grid in grids)


def _parts(rule: Box, above: Line, below: Line) -> bool:
    """An underline does not."""
    return (
        above.bottom + 0.3 * above.size < rule.top < below.top and rule.left < below.right and below.left < rule.right
    )


def _turned_paragraphs(page: Page) -> Iterator[Paragraph]:
    """Text that runs up or down is read by itself. What slants across the page is a watermark."""
    leaf = replace(page.leaf, is_turned=True)
    for angle, own in groupby(sorted(page.geometry.words, key=lambda word: word.angle), lambda word: word.angle):
        if 10 < angle % 90 < 80:
            page.running.append(((line := Line(list(own), page.leaf)).text, line))
        else:
            yield from paragraphs_of(rows_of(lines_of(list(map(turned_level, own)), [], leaf)), page.size)


class _Flow:
    """The elements of the pages that are in no document yet."""

    def __init__(self) -> None:
        self.words = 0
        self._elements: list[Element] = []
        self._turned: list[Element] = []
        """These wait until they would not come between the halves of something."""
        self._running = RunningText()
        self._running_traits = Trait.MARGIN
        """A browser's stamp is not searched at all: its date is that of the printing."""
        self._properties: list[Property] = []
        self._warnings: list[str] = []
        self._open_page = -1
        """The number of the last page, if it was filled to its foot."""

    def add(self, page: Page) -> None:
        geometry = page.geometry
        self.words += len(geometry.words) + 1
        elements = list(_elements(page))
        if page.is_printout:
            self._running_traits = Trait.MARGIN | Trait.NAVIGATION
            _mark_banner(elements if geometry.number == 1 else [], geometry.height)
        foot = max((line.bottom for element in elements for line in lines_in(element)), default=0)
        follows = self._open_page == geometry.number - 1
        if self._elements and elements and not self._running.changes(page):
            self._join_tables(elements, page, follows)
        for index, element in enumerate(elements):
            self._add(element, is_full=follows or index > 0)
        self._turned += _turned_paragraphs(page)
        self._running.add(page)
        self._properties += geometry.properties
        self._warnings += geometry.warnings
        self._open_page = geometry.number if foot > _FULL_PAGE * geometry.height else -geometry.number

    def _join_tables(self, elements: list[Element], page: Page, is_full: bool) -> None:
        """Take from a page's elements what belongs to the table that the page before ends with."""
        if abs(self._open_page) != page.leaf.number - 1:
            return
        ends, starts = (
            len(own) > 1 and isinstance(edge := own[at], Paragraph) and says_continued(edge)
            for own, at in ((self._elements, -1), (elements, 0))
        )
        before, after = self._elements[-1 - ends], elements[starts]
        if isinstance(before, LongTable):
            if is_full and not starts and isinstance(after, Paragraph) and before.take_end_of_cell(after):
                del elements[0]
                if not elements:
                    return
                after = elements[0]
            if not (before.go_on_with(after) if isinstance(after, LongTable) else before.take_rest(after)):
                return
            notes = [*([self._elements.pop()] if ends else []), *elements[:starts]]
            page.running += [(line.text, line) for note in notes for line in lines_in(note)]
            del elements[: starts + 1]
            while isinstance(after, Paragraph) and elements and isinstance(after := elements[0], Paragraph):
                if not before.take_rest(after):
                    break
                del elements[0]
        elif isinstance(after, LongTable) and is_full and not (ends or starts) and after.take_start(before):
            self._elements.pop()

    def _add(self, element: Element, is_full: bool) -> None:
        """`is_full` is false at the top of a page, if the one before was not filled."""
        before = self._elements[-1] if self._elements else None
        if isinstance(element, Paragraph) and element.follows_break:
            if unfinished := self._unfinished(element, is_full):
                unfinished.add(element.rows, is_wrapped=True)
                unfinished.margin = element.margin
                return
            element.follows_break = isinstance(before, Paragraph) and _is_after_break(before.last, element.first)
        self._elements += [*self._turned, element]
        self._turned = []

    def _unfinished(self, rest: Paragraph, is_full: bool) -> Paragraph | None:
        """The paragraph whose last line wraps to this one's first. Footnotes may stand between the two."""
        first = rest.first
        is_mid_sentence = first.text[0].islower()
        if len(rest.rows[0]) > 1 or not (is_full or is_mid_sentence):
            return None
        for before in reversed(self._elements[-_MOST_FOOTNOTES if is_mid_sentence else -1 :]):
            if not isinstance(before, Paragraph):
                return None
            last, is_prose = before.last, len(before.rows[-1][-1]) > 1
            if last.size > 0.95 * first.size and not last.text.isdigit():
                is_next = _is_after_break(last, first) and last.is_bold == first.is_bold
                return before if is_next and wraps(last, first, before.margin, is_prose) else None
        return None

    def cut(self) -> Document:
        """Before a heading, if there is one near the place. A table that is cut gives its header to both parts."""
        self._elements = elements = _mended(self._elements)
        kept, at = 0, len(elements)
        while at and kept < PART_WORDS / 4:
            at -= 1
            kept += _words_in(elements[at])
        if elements and isinstance(long := elements[at], LongTable) and kept > PART_WORDS / 2:
            row = _free_row(long, len(long.rows) * 3 // 4)
            elements[at : at + 1] = [
                replace(long, rows=long.rows[:row]),
                replace(long, rows=long.header + long.rows[row:]),
            ]
            at += 1
        elif elements and isinstance(long, Paragraph) and kept > PART_WORDS / 2:
            row = len(long.rows) * 3 // 4
            elements[at : at + 1] = [replace(long, rows=own) for own in (long.rows[:row], long.rows[row:]) if own]
            at += 1
        else:
            at = max(range(at, max(at - 30, 0), -1), key=lambda index: _prominence(elements[index]), default=at)
        self._elements = elements[at:]
        self.words = sum(map(_words_in, self._elements))
        carried = self._running.carried(_page_of(elements[at]) if elements[at:] else sys.maxsize)
        document = self._document(elements[:at])
        self._running = carried
        return document

    def finish(self) -> Document:
        return self._document([*_mended(self._elements), *self._turned])

    def _document(self, elements: list[Element]) -> Document:
        headers, footers = list[Element](), list[Element]()
        pages = list(map(_page_of, elements))
        for line in reversed(self._running.changing()):
            elements.insert(bisect_left(pages, line.leaf.number), Paragraph([[[line]]], line.right))
        for line in self._running.constant():
            side = headers if line.bottom < line.leaf.height / 4 else footers
            side.append(Paragraph([[[line]]], line.right, traits=self._running_traits))
        document = document_of([*headers, *elements, *footers], self._properties)
        document.warnings = self._warnings
        self._properties, self._warnings = [], []
        return document


def _mark_banner(elements: list[Element], height: float) -> None:
    """On a web page, what stands above the main heading is the site's."""
    sizes = [_prominence(element)[0] for element in elements]
    at = sizes.index(max(sizes)) if sizes else 0
    if at and sum(size > 0.95 * sizes[at] for size in sizes) == 1 and next(lines_in(elements[at])).top < height / 3:
        for element in elements[:at]:
            if isinstance(element, Paragraph):
                element.traits |= Trait.MARGIN


def _is_after_break(last: Line, first: Line) -> bool:
    is_elsewhere = first.leaf is not last.leaf or (first.top < last.top and first.left > last.left)
    return is_elsewhere and is_set_alike(last, first)


def _mended(elements: list[Element]) -> list[Element]:
    """With the paragraphs joined that a break cut between two of their lines."""
    habits = Habits([one for one in elements if isinstance(one, Paragraph)])
    mended: list[Element] = []
    for element in elements:
        before = mended[-1] if mended else None
        if isinstance(element, Paragraph) and element.follows_break and isinstance(before, Paragraph):
            element.follows_break = False
            if habits.goes_on(before, element):
                before.add(element.rows, is_wrapped=False)
                before.margin = element.margin
                continue
        mended.append(element)
    return mended


def _page_of(element: Element) -> int:
    return next((line.leaf.number for line in lines_in(element)), 0)


def _words_in(element: Element) -> int:
    return sum(len(line.words) for line in lines_in(element))


def _prominence(element: Element) -> tuple[float, bool]:
    return (element.first.size, element.first.is_bold) if isinstance(element, Paragraph) else (0, False)


def _free_row(table: LongTable, near: int) -> int:
    """The last row up to one that no cell reaches into from above."""
    free = reach = 0
    for index, row in enumerate(table.rows[: near + 1]):
        free = index if reach <= index else free
        reach = max([reach, *(index + cell.span[0] for cell in row)])
    return free if 2 * free > near else max(near, 1)
