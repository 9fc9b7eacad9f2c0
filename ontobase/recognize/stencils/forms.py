"""A form stencil on a document: find the pages that bear its name, and give each line there to a caption."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import inf

from ontobase.document.model import Document
from ontobase.layout.grouping import in_levels
from ontobase.ontology.model import FormStencil
from ontobase.recognize.stencils.captions import Caption, captions_on, letters_of, wordings_of
from ontobase.recognize.stencils.filling import Filling, Span, Window
from ontobase.recognize.stencils.sheet import Row, Sheet, Word, is_level, page_at, sheet_at

_MOST_MENTIONS = 20
_WIDEST_SPACE = 1.2
_WIDEST_GAP = 3.5
"""From one line of a value to the next, in heights of a word, where no rule closes its box."""


@lru_cache(maxsize=256)
def _names(stencil: FormStencil) -> re.Pattern[str]:
    spelled = (r"\W{0,3}".join(re.findall(r"[^\W\d_]+|\d+", name)) for name in stencil.names)
    return re.compile(rf"(?<![^\W\d])(?:{'|'.join(spelled)})(?!\w)", re.IGNORECASE)


def is_named_in(stencil: FormStencil, text: str) -> bool:
    return _names(stencil).search(text) is not None


def seems_to_be(stencil: FormStencil, text: str) -> bool:
    """Whether a page's bare text has the captions of most fields, as a table of contents has not."""
    letters = letters_of.__wrapped__(text)
    found = sum(any(one in letters for one in wordings_of(own.captions)) for own in stencil.fields.values())
    return 2 * found > len(stencil.fields)


def form_fillings(document: Document, stencils: list[FormStencil]) -> Iterator[Filling]:
    """One for each stencil and each page that names it."""
    sheets: dict[int, Sheet] = {}
    for stencil in stencils:
        mentions = [one.start() for one in islice(_names(stencil).finditer(document.text), _MOST_MENTIONS)]
        for page, offset in {_page_of(document, offset): offset for offset in reversed(mentions)}.items():
            if page not in sheets:
                sheets[page] = sheet_at(document, offset)
            yield _filling(document, stencil, sheets[page], offset)


def _page_of(document: Document, offset: int) -> int:
    """Where the text flows, a stretch of lines stands in for a page."""
    return page_at(document, offset) or -(document.line_at(offset) // 50)


def _filling(document: Document, stencil: FormStencil, sheet: Sheet, named_at: int) -> Filling:
    captions = captions_on(sheet, stencil, named_at)
    contents = _Boxes(sheet, captions).contents(stencil)
    filling = Filling(stencil)
    for name, field in stencil.fields.items():
        wordings = wordings_of(field.captions)
        if own := [one for one in captions if one.wording in wordings]:
            filling.windows[name] = [Window(_spans(document, contents[one]), field.pattern, one.note) for one in own]
    filling.marks_found, filling.marks_missing = len(filling.windows), len(stencil.fields) - len(filling.windows)
    filling.covered = {document.line_at(word.start) for one in captions for word in (*one.words, *contents[one])}
    return filling


def _in_order(words: list[Word]) -> Iterator[Word]:
    lines = in_levels(sorted(words, key=lambda one: one.middle), lambda line, word: is_level(line[-1], word))
    return (word for line in lines for word in sorted(line, key=lambda one: one.box.left))


def _spans(document: Document, words: list[Word]) -> list[Span]:
    spans: list[Span] = []
    last = None
    for word in _in_order(words):
        is_near = last and is_level(last, word) and word.box.left - last.box.right < _WIDEST_SPACE * word.box.height
        if last and is_near and document.text[last.end : word.start] == " ":
            spans[-1] = spans[-1][0], word.end
        else:
            spans.append((word.start, word.end))
        last = word
    return spans


def _left_of_box(caption: Caption, sheet: Sheet) -> float:
    """A caption may be indented or centred, and its value not."""
    edge = sheet.edge_before(caption.first)
    return caption.first.box.left - sheet.size if edge is None else edge + sheet.size / 2


class _Boxes:
    """A box reaches right and down from its caption, to a rule or to the next caption."""

    def __init__(self, sheet: Sheet, captions: list[Caption]) -> None:
        self._sheet, self._captions, self._size = sheet, captions, sheet.size
        self._contents: dict[Caption, list[Word]] = {one: [] for one in captions}
        self._lefts = {one: _left_of_box(one, sheet) for one in captions}
        # An underline starts no further left than the text, and so is not taken for a box's edge.
        self._edges = {
            one: sheet.level_rules(one.first.box.left - 0.03 * sheet.size, one.words[-1].middle, inf)
            for one in captions
        }

    def contents(self, stencil: FormStencil) -> dict[Caption, list[Word]]:
        printed = {word for one in self._captions for word in one.words}
        ends = {one.words[-1]: one for one in self._captions}
        loose = []
        for row in self._sheet.rows:
            if not (rest := [word for word in row if word not in printed]):
                continue
            if owner := next((ends[word] for word in row if word in ends), None) or self._owner(rest[0]):
                self._contents[owner] += rest
            elif not is_named_in(stencil, " ".join(word.text for word in rest)):
                loose.append(rest)
        self._add_from_next_cells(loose)
        return self._contents

    def _owner(self, word: Word) -> Caption | None:
        """The caption that is furthest right, unless it is long done and another has come since."""
        before = [one for one in self._captions if self._comes_before(one, word)]
        reaching = [one for one in before if self._is_inside(one, word) and not self._is_cut_off(one, before)]
        near = [one for one in reaching if self._gap(one, word) < _WIDEST_GAP]
        ruled = [one for one in reaching if self._edges[one]]
        return max(near or ruled, key=lambda one: one.first.box.left, default=None)

    def _comes_before(self, caption: Caption, word: Word) -> bool:
        return (
            self._lefts[caption] < word.box.left + self._size and caption.first.middle < word.middle + 0.5 * self._size
        )

    def _is_inside(self, caption: Caption, word: Word) -> bool:
        is_under_it = any(edge < word.middle for edge in self._edges[caption][:1])
        return not is_under_it and not self._is_beside(caption, word)

    def _is_beside(self, caption: Caption, word: Word) -> bool:
        left, right = sorted((caption.first.box.right, word.box.left + 0.2 * self._size))
        return word.box.left > caption.first.box.right and self._sheet.has_upright_rule(left, right, word.middle)

    def _is_cut_off(self, caption: Caption, others: list[Caption]) -> bool:
        left, middle = self._lefts[caption], caption.first.middle
        return any(
            one.first.middle > middle + 0.5 * self._size and self._lefts[one] > left - 2 * self._size for one in others
        )

    def _gap(self, caption: Caption, word: Word) -> float:
        return (word.middle - (self._contents[caption] or caption.words)[-1].middle) / self._size

    def _add_from_next_cells(self, loose: list[Row]) -> None:
        """A caption that has a cell to itself names the cell on its right or, failing that, the one under it."""
        empty = [one for one in self._captions if not self._contents[one]]
        for is_next in (self._is_in_cell_beside, self._is_in_cell_under):
            rest = []
            for row in loose:
                owners = [one for one in empty if is_next(one, row[0])]
                if owner := max(owners, key=lambda one: one.first.box.left, default=None):
                    self._contents[owner] += row
                else:
                    rest.append(row)
            loose, empty = rest, [one for one in empty if not self._contents[one]]

    def _is_in_cell_beside(self, caption: Caption, word: Word) -> bool:
        first = caption.first
        top, bottom = sorted((first.middle, word.middle))
        is_in_band = bool(self._edges[caption]) and not self._sheet.level_rules(first.box.left, top, bottom)
        return (is_in_band or is_level(first, word)) and self._is_beside(caption, word)

    def _is_in_cell_under(self, caption: Caption, word: Word) -> bool:
        edges = self._edges[caption]
        lower = [edge for edge in edges if edge > edges[0] + 0.5 * self._size]
        is_between = bool(lower) and edges[0] < word.middle < lower[0]
        return is_between and self._comes_before(caption, word) and not self._is_beside(caption, word)
