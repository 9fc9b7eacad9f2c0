"""Pages as one text, whose paragraphs and tables go on over breaks. A long one is cut into parts."""

import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontobase.document.model import Document, Trait
from ontobase.layout.continued import LongTable, says_continued
from ontobase.layout.elements import elements_of, turned_paragraphs
from ontobase.layout.lines import Line
from ontobase.layout.model import Property
from ontobase.layout.paragraphs import Habits, Paragraph, is_set_alike, wraps
from ontobase.layout.printouts import mark_banner, mark_kickers, mark_tail
from ontobase.layout.running import Page, RunningText, with_running_text
from ontobase.layout.writing import Element, document_of, lines_in, prominence

PART_WORDS = 60_000
"""A document with more is cut. The last quarter of them waits for the next part, which so is never tiny."""
_MOST_FOOTNOTES = 8
_FULL_PAGE = 0.7
"""Text that ends higher on its page was ended on purpose."""


def flowed(pages: Iterable[Page]) -> Iterator[Document]:
    flow = _Flow()
    for page in with_running_text(pages):
        flow.add(page)
        if flow.words > PART_WORDS:
            yield flow.cut()
    yield flow.finish()


class _Flow:
    """The elements of the pages that are in no document yet."""

    def __init__(self) -> None:
        self.words = 0
        self._elements: list[Element] = []
        self._turned: list[Element] = []
        """These wait until they would not come between the halves of something."""
        self._running = RunningText()
        self._is_printout = False
        self._properties: list[Property] = []
        self._warnings: list[str] = []
        self._open_page = -1
        """The number of the last page, if it was filled to its foot."""

    def add(self, page: Page) -> None:
        geometry = page.geometry
        self.words += len(geometry.words) + 1
        elements = list(elements_of(page))
        self._is_printout |= page.is_printout
        if page.is_printout and geometry.number == 1:
            mark_banner(elements, geometry.height)
        foot = max((line.bottom for element in elements for line in lines_in(element)), default=0)
        follows = self._open_page == geometry.number - 1
        if self._elements and elements and not self._running.changes(page):
            self._join_tables(elements, page, follows)
        for index, element in enumerate(elements):
            self._add(element, is_full=follows or index > 0)
        self._turned += turned_paragraphs(page)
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
            at = max(range(at, max(at - 30, 0), -1), key=lambda index: prominence(elements[index]), default=at)
        self._elements = elements[at:]
        self.words = sum(map(_words_in, self._elements))
        carried = self._running.carried(_page_of(elements[at]) if elements[at:] else sys.maxsize)
        document = self._document(elements[:at])
        self._running = carried
        return document

    def finish(self) -> Document:
        elements = _mended(self._elements)
        if self._is_printout:
            mark_kickers(elements)
            mark_tail(elements)
        return self._document([*elements, *self._turned])

    def _document(self, elements: list[Element]) -> Document:
        headers, footers = list[Element](), list[Element]()
        pages = list(map(_page_of, elements))
        for line in reversed(self._running.changing()):
            elements.insert(bisect_left(pages, line.leaf.number), Paragraph([[[line]]], line.right))
        # A browser's stamp is not searched at all: its date is that of the printing.
        traits = Trait.MARGIN | Trait.NAVIGATION * self._is_printout
        for line in self._running.constant():
            side = headers if line.bottom < line.leaf.height / 4 else footers
            side.append(Paragraph([[[line]]], line.right, traits=traits))
        document = document_of([*headers, *elements, *footers], self._properties)
        document.warnings = self._warnings
        self._properties, self._warnings = [], []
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


def _page_of(element: Element) -> int:
    return next((line.leaf.number for line in lines_in(element)), 0)


def _words_in(element: Element) -> int:
    return sum(len(line.words) for line in lines_in(element))


def _free_row(table: LongTable, near: int) -> int:
    """The last row up to one that no cell reaches into from above."""
    free = reach = 0
    for index, row in enumerate(table.rows[: near + 1]):
        free = index if reach <= index else free
        reach = max([reach, *(index + cell.span[0] for cell in row)])
    return free if 2 * free > near else max(near, 1)
