"""From pages to documents. A long one comes in parts, so that it need not be in memory whole."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ontobase.document.model import Document, Trait
from ontobase.document.place import Leaf
from ontobase.layout.continued import LongTable, says_continued
from ontobase.layout.lines import Line, lines_of, rows_of, turned_level
from ontobase.layout.model import Box, Geometry, Grid, Property
from ontobase.layout.order import in_reading_order
from ontobase.layout.paragraphs import Habits, Paragraph, is_set_alike, paragraphs_of, wraps
from ontobase.layout.running import Page, with_running_text
from ontobase.layout.skew import skew_of, straightened
from ontobase.layout.statistics import statistics_of
from ontobase.layout.tables import find_grids
from ontobase.layout.writing import Element, document_of, lines_in

PART_WORDS = 60_000
"""A document with more is cut. The last quarter of them waits for the next part, which so is never tiny."""
_FULL_PAGE = 0.7
"""Text that ends higher on its page was ended on purpose."""


def documents_of(pages: Iterable[Geometry]) -> Iterator[Document]:
    flow = _Flow()
    for page in with_running_text(map(_measured, pages)):
        flow.add(page)
        if flow.words > PART_WORDS:
            yield flow.cut()
    yield flow.finish()


def _measured(page: Geometry) -> Page:
    leaf = Leaf(page.number, page.width, page.height, skew_of(page), page.turn, page.draw)
    page = replace(page, words=[word for word in page.words if word.text.strip()])
    return Page(straightened(page, leaf), leaf, statistics_of(page.words).body_size)


def _elements(page: Page) -> Iterator[Element]:
    """What is level or in a table, in reading order. It leaves the page with the other words."""
    geometry = page.geometry
    grids = [grid for grid in find_grids(geometry) if grid.cells]
    taken = {word.box for grid in grids for cell in grid.cells for word in cell.words}
    loose = [word for word in geometry.words if word.box not in taken]
    geometry.words = [word for word in loose if word.angle]
    lines = lines_of([word for word in loose if not word.angle], geometry.rules, page.leaf)
    rules = [rule for rule in geometry.rules if rule.right - rule.left > 8 * page.size][:500]
    for found in in_reading_order(lines, grids, page.size):
        if isinstance(found, Grid):
            yield LongTable.of(found, page.leaf)
            continue
        above = None
        for paragraph in paragraphs_of(found, page.size):
            paragraph.is_ruled_off = above is not None and any(_parts(one, above, paragraph.first) for one in rules)
            above = paragraph.last
            yield paragraph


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
        self._running: dict[str, Line] = {}
        self._properties: list[Property] = []
        self._warnings: list[str] = []
        self._open_page = -1
        """The number of the last page, if it was filled to its foot."""

    def add(self, page: Page) -> None:
        geometry = page.geometry
        self.words += len(geometry.words) + 1
        elements = list(_elements(page))
        foot = max((line.bottom for element in elements for line in lines_in(element)), default=0)
        follows = self._open_page == geometry.number - 1
        if self._elements and elements:
            self._join_tables(elements, page, follows)
        for index, element in enumerate(elements):
            self._add(element, may_go_on=follows or index > 0)
        self._turned += _turned_paragraphs(page)
        for key, line in page.running:
            self._running.setdefault(key, line)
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

    def _add(self, element: Element, may_go_on: bool) -> None:
        before = self._elements[-1] if self._elements else None
        if isinstance(element, Paragraph) and element.follows_break:
            element.follows_break = isinstance(before, Paragraph) and _is_after_break(before.last, element.first)
            if isinstance(before, Paragraph) and element.follows_break:
                is_plain = len(element.rows[0]) == 1 and before.last.is_bold == element.first.is_bold
                if (
                    is_plain
                    and (may_go_on or element.first.text[0].islower())
                    and wraps(before.last, element.first, before.margin)
                ):
                    before.add(element.rows, is_wrapped=True)
                    before.margin = element.margin
                    return
                element.follows_break = may_go_on or self._open_page < 0
        self._elements += [*self._turned, element]
        self._turned = []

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
        return self._document(elements[:at])

    def finish(self) -> Document:
        return self._document([*_mended(self._elements), *self._turned])

    def _document(self, elements: list[Element]) -> Document:
        """Running headers come first and footers last, each once, so that they come between nothing."""
        headers, footers = list[Element](), list[Element]()
        for line in self._running.values():
            side = headers if line.bottom < line.leaf.height / 4 else footers
            side.append(Paragraph([[[line]]], line.right, traits=Trait.MARGIN))
        document = document_of([*headers, *elements, *footers], self._properties)
        document.warnings = self._warnings
        self._running, self._properties, self._warnings = {}, [], []
        return document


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
