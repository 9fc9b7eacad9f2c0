"""The page that a form is on, as printed lines and rules, however its text was put in reading order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from ontobase.document.model import Cell, Document, Table, Trait
from ontobase.layout.model import Box
from ontobase.values.words import names

BOX_NUMBER = re.compile(r"(?:\d\d?[a-z]?|S[a-f])[.,]")
"""OCR often reads `5a.` as `Sa.`."""
_NUMBERED = re.compile(rf"{BOX_NUMBER.pattern}(?= ?[^\W\d_a-z][^\W\d_])")
_WORD = re.compile(r"[^\s|]+")
_MOST_WORDS = 3000
_LINES_AROUND = 150
_SIZE, _LETTER, _STEP = 10, 5, 12
_CELL = 100_000
"""Where the text flows, it is set in type of those measures, and in cells that any text fits into."""


class Word(NamedTuple):
    start: int
    end: int
    text: str
    box: Box

    @property
    def middle(self) -> float:
        return self.box.middle


Row = list[Word]
"""Words that stand level and close together."""


@dataclass
class Sheet:
    rows: list[Row]
    """From the top."""
    rules: list[Box]
    size: float
    """The usual height of a word."""

    def __post_init__(self) -> None:
        self._level = [one for one in self.rules if one.width > one.height]
        self._upright = [one for one in self.rules if one.width <= one.height]

    def has_upright_rule(self, left: float, right: float, y: float) -> bool:
        return any(left < one.centre < right and one.top <= y <= one.bottom for one in self._upright)

    def edge_before(self, word: Word) -> float | None:
        """The upright rule to a word's left, if no text stands between them."""
        x, y = word.box.left + 0.2 * self.size, word.middle
        edge = max((one.centre for one in self._upright if one.centre < x and one.top <= y <= one.bottom), default=None)
        beside = (row[-1] for row in self.rows if is_level(row[-1], word) and row[-1].box.right < x)
        return None if edge is None or any(one.box.left > edge for one in beside) else edge

    def level_rules(self, x: float, top: float, bottom: float) -> list[float]:
        heights = (one.middle for one in self._level if one.left <= x <= one.right)
        return sorted(y for y in heights if top < y < bottom)


def sheet_at(document: Document, offset: int) -> Sheet:
    """A form that a word processor made may run over two pages."""
    if page := page_at(document, offset):
        before, own, after = (_sheet(*_printed(document, number)) for number in (page - 1, page, page + 1))
        return _stacked(own, after) or _stacked(before, own) or own
    line = document.line_at(offset)
    return _sheet(*_typeset(document, range(len(document.lines))[max(0, line - _LINES_AROUND) : line + _LINES_AROUND]))


def page_at(document: Document, offset: int) -> int | None:
    is_printed = document.is_paged and not document.code.is_slides
    return document.place(offset, offset + 1).page if is_printed else None


def _sheet(words: list[Word], rules: list[Box]) -> Sheet:
    sheet = Sheet([], rules, median([one.box.height for one in words] or [_SIZE]))
    sheet.rows = _rows(words[:_MOST_WORDS], sheet)
    return sheet


def box_number(row: Row) -> int | None:
    """That of the box which a row opens, if it opens one. `14. March 2018` does not."""
    found = _NUMBERED.match(" ".join(word.text for word in row[:2]))
    is_day = len(row) > 1 and row[1].text.lower().rstrip(".,") in names("months") and row[-1].text[-1].isdigit()
    return number_in(found[0]) if found and not is_day else None


def number_in(text: str) -> int:
    """That which `12.`, `5a.` or `7.AUTHOR` opens with."""
    return int("".join(takewhile(str.isdecimal, text.replace("S", "5", 1))))


def _stacked(upper: Sheet, lower: Sheet) -> Sheet | None:
    """Two pages as one, if the numbers of their boxes run on."""
    first, second = (list(filter(None, map(box_number, one.rows))) for one in (upper, lower))
    if not (first and second and 0 <= min(second) - max(first) <= 1):
        return None
    foot = max(one.bottom for one in (*upper.rules, upper.rows[-1][0].box))
    shift = foot + upper.size - min(one.top for one in (*lower.rules, lower.rows[0][0].box))

    def moved(box: Box) -> Box:
        return box._replace(top=box.top + shift, bottom=box.bottom + shift)

    rows = [[word._replace(box=moved(word.box)) for word in row] for row in lower.rows]
    return Sheet(upper.rows + rows, [*upper.rules, *map(moved, lower.rules)], upper.size)


def _words_in(document: Document, line: int) -> Iterator[re.Match[str]]:
    is_shown = not document.owners[line].traits & (Trait.NAVIGATION | Trait.HIDDEN)
    return _WORD.finditer(document.text, *document.line_span(line)) if is_shown else iter(())


def _printed(document: Document, page: int) -> tuple[list[Word], list[Box]]:
    words, leaves = [], {}

    def box_at(offset: int) -> Box | None:
        place = document.place(offset, offset + 1)
        if not (place.box and place.leaf and place.page == page):
            return None
        leaves[page] = place.leaf
        return Box(*place.leaf.levelled(place.box))

    for line, text in enumerate(document.lines):
        start, end = document.line_span(line)
        for word in _words_in(document, line) if text and (box_at(start) or box_at(end - 1)) else ():
            if first := box_at(word.start()):
                right = max(first.right, (box_at(word.end() - 1) or first).right)
                words.append(Word(*word.span(), word[0], first._replace(right=right)))
    return words, [Box(*leaf.levelled(rule)) for leaf in leaves.values() for rule in leaf.rules]


def _typeset(document: Document, lines: range) -> tuple[list[Word], list[Box]]:
    """Text that flows has no places, so it is given some. A table's cells become ruled boxes."""
    words, rules, tops = list[Word](), list[Box](), dict[Table, float]()
    x = y = foot = 0.0
    for line in lines:
        start = document.starts[line]
        if cell := document.cell(line):
            box = _box_of(cell, tops.setdefault(cell.table, foot + _STEP))
            rules += box.edges() if line == cell.first else ()
            x, y, foot = box.left + _SIZE, box.top + _STEP * (line - cell.first + 1), max(foot, box.bottom)
        elif start and document.text[start - 1] == "\t":
            x += _CELL
        else:
            x, y, foot = _SIZE, foot + _STEP, foot + _STEP
        for word in _words_in(document, line):
            left, right = (x + _LETTER * (at - start) for at in word.span())
            words.append(Word(*word.span(), word[0], Box(left, y, right, y + _SIZE)))
    return words, rules


def _box_of(cell: Cell, table_top: float) -> Box:
    left, top = cell.column * _CELL, table_top + cell.row * _CELL
    return Box(left, top, left + cell.columns * _CELL, top + cell.rows * _CELL)


def _rows(words: list[Word], sheet: Sheet) -> list[Row]:
    rows: list[Row] = []
    unfinished: list[Row] = []
    for word in sorted(words, key=lambda one: one.box.left):
        unfinished = [row for row in unfinished if word.box.left - row[-1].box.right < 5 * sheet.size]
        if row := next((row for row in unfinished if _goes_on(row, word, sheet)), None):
            row.append(word)
        else:
            rows.append([word])
            unfinished.append(rows[-1])
    return sorted(rows, key=lambda row: (row[0].middle, row[0].box.left))


def is_level(one: Word, other: Word) -> bool:
    return abs(one.middle - other.middle) < 0.5 * max(word.box.height for word in (one, other))


def _goes_on(row: Row, word: Word, sheet: Sheet) -> bool:
    last = row[-1]
    if not is_level(last, word):
        return False
    # A tab often follows a box's number, and a number after a gap opens the next box.
    reach = 5 if len(row) == 1 and BOX_NUMBER.fullmatch(last.text) else 0.7 if BOX_NUMBER.fullmatch(word.text) else 1.2
    is_near = word.box.left - last.box.right < reach * max(sheet.size, last.box.height)
    return is_near and not sheet.has_upright_rule(
        last.box.right - 0.2 * sheet.size, word.box.left + 0.2 * sheet.size, word.middle
    )
