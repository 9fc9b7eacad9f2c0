"""A paged document's lines as a form has them: what stands beside a line, what under it, and what in its box."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ontobase.document.model import Document, Trait
from ontobase.layout.forms.rows import FIGURE, level_rows
from ontobase.layout.model import Box, Geometry, across

_LOOK = 6
"""How many rows away a neighbour may be: those of other columns come between."""
_TALLEST_BOX = 12
_MOST_EDGES = 1000


def field_rules(page: Geometry) -> tuple[Box, ...]:
    """A page with very many is a chart or a map."""
    return tuple(page.rules) if len(page.rules) <= _MOST_EDGES else ()


class Spot(NamedTuple):
    page: int
    box: Box
    first: Box
    """That of its first word. A line that was wrapped stands level with others by this."""

    @property
    def size(self) -> float:
        return self.first.height

    def first_row(self, skew: float) -> Box:
        """At the height that it would have on a level page."""
        drop = -skew * self.first.centre
        return Box(self.first.left, self.first.top + drop, self.box.right, self.first.bottom + drop)


class Form:
    """Lines are given by their numbers. A page's rows are worked out when they are first asked for."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.spots: dict[int, Spot] = {}
        self._lines: dict[int, list[int]] = {}
        self._rows: dict[int, list[list[int]]] = {}
        self._row_index: dict[int, int] = {}
        self._rules: dict[int, list[Box]] = {}
        self._skews: dict[int, float] = {}
        for line, text in enumerate(document.lines):
            start = document.starts[line]
            is_content = text and not document.owners[line].traits & Trait.NAVIGATION
            if is_content and (place := document.place(start, start + len(text))).box and place.page:
                if place.page not in self._rules:
                    self._rules[place.page] = [Box(*rule) for rule in place.leaf.rules] if place.leaf else []
                    self._skews[place.page] = place.leaf.skew if place.leaf else 0
                self.spots[line] = Spot(place.page, Box(*place.box), self.box_at(start) or Box(*place.box))
                self._lines.setdefault(place.page, []).append(line)

    def box_at(self, offset: int) -> Box | None:
        box = self.document.place(offset, offset + 1).box
        return Box(*box) if box else None

    def rows(self, page: int) -> list[list[int]]:
        if page not in self._rows:
            lines = self._lines.get(page, [])
            firsts = [self.spots[line].first_row(self._skews[page]) for line in lines]
            self._rows[page] = [[lines[index] for index in row] for row in level_rows(firsts)]
            self._row_index |= {line: index for index, row in enumerate(self._rows[page]) for line in row}
        return self._rows[page]

    def row_index(self, line: int) -> int:
        self.rows(self.spots[line].page)
        return self._row_index[line]

    def row(self, line: int) -> list[int]:
        return self.rows(self.spots[line].page)[self._row_index[line]]

    def right_of(self, line: int) -> list[int]:
        row = self.row(line)
        return row[row.index(line) + 1 :]

    def left_of(self, line: int) -> list[int]:
        row = self.row(line)
        return row[: row.index(line)]

    def below(self, line: int, reach: float = 1.3) -> int | None:
        """The next line down that shares some of its width, within so many heights of its print."""
        return self._neighbour(line, 1, reach)

    def above(self, line: int, reach: float = 1.3) -> int | None:
        return self._neighbour(line, -1, reach)

    def stack(self, line: int) -> Iterator[int]:
        """The lines that follow close under a line, until a rule parts them."""
        while (lower := self.below(line)) is not None and not self.are_parted(line, lower):
            yield (line := lower)

    def _neighbour(self, line: int, step: int, reach: float) -> int | None:
        spot = self.spots[line]
        rows, at = self.rows(spot.page), self._row_index[line]
        for row in rows[at + 1 : at + 1 + _LOOK] if step > 0 else reversed(rows[max(0, at - _LOOK) : at]):
            other = max(row, key=lambda other: across(spot.box, self.spots[other].box))
            box = self.spots[other].box
            if across(spot.box, box) > 0:
                gap = max(box.top - spot.box.bottom, spot.box.top - box.bottom)
                return other if gap <= reach * max(spot.size, self.spots[other].size) else None
        return None

    def are_parted(self, upper: int, lower: int) -> bool:
        """Whether a box's edge runs between two lines. The line that a value is written on is none."""
        return self.enclosure(upper) != self.enclosure(lower)

    def enclosure(self, line: int) -> Box | None:
        """The box that is drawn around a line, if it is as small as a form's field."""
        spot = self.spots[line]
        x, y = spot.first.centre, spot.first.middle
        rules = self._rules[spot.page]
        level = [one.top for one in rules if one.left < x < one.right and one.height < spot.size]
        upright = [one.left for one in rules if one.top < y < one.bottom and one.width < spot.size]
        sides = (
            max((at for at in upright if at < x), default=None),
            max((at for at in level if at < y), default=None),
            min((at for at in upright if at > x), default=None),
            min((at for at in level if at > y), default=None),
        )
        left, top, right, bottom = sides
        if left is None or top is None or right is None or bottom is None or bottom - top > _TALLEST_BOX * spot.size:
            return None
        return Box(left, top, right, bottom)

    def in_box_with(self, line: int) -> list[int]:
        """The lines that come after a line in its box."""
        box, spot = self.enclosure(line), self.spots[line]
        if box is None:
            return []
        rows, at = self.rows(spot.page), self._row_index[line]
        later = [*self.right_of(line), *(other for row in rows[at + 1 : at + 1 + _TALLEST_BOX] for other in row)]
        return [other for other in later if box.holds_middle(self.spots[other].first)]

    def ends_in_figure(self, line: int) -> bool:
        """Whether a line is a sum, with no more than a currency and a tax code beside it."""
        text = self.document.lines[line]
        return (
            len(text) < 30
            and (figure := FIGURE.search(text)) is not None
            and max(figure.start(), len(text) - figure.end()) <= 5
        )

    @cached_property
    def figures(self) -> list[int]:
        """Of each row that has sums, the last, from the top."""
        lines = {line for line in self.spots if self.ends_in_figure(line)}
        pages = sorted({self.spots[line].page for line in lines})
        return [own[-1] for page in pages for row in self.rows(page) if (own := [one for one in row if one in lines])]
