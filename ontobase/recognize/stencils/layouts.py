"""A layout stencil on a document: each field from where it begins to where it ends."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ontobase.document.model import Trait
from ontobase.ontology.model import LayoutField, LayoutStencil, Phrase
from ontobase.recognize.front.page import FrontPage, Piece
from ontobase.recognize.patterns import Match
from ontobase.recognize.stencils.filling import Filling, Span, Window

Find = Callable[[Phrase, str], list[Match]]

_LATER_LINES = 200
_MOST_LINES = 100
_WIDEST_GAP = 3
"""Between lines of one font, in font sizes."""
_PARAGRAPH_GAP = 0.9
_MARKS = " :–—-"


class _Spot(NamedTuple):
    """A line by its rank, and an offset in its text."""

    rank: int
    offset: int = 0


class Lines:
    """The first page from the top, and then the lines that come after it, of which no type size is known."""

    def __init__(self, page: FrontPage, find: Find) -> None:
        self._page, self._find = page, find
        self._pieces = [*page.pieces, *islice(_later_pieces(page), _LATER_LINES)]

    def filling(self, stencil: LayoutStencil) -> Filling:
        filling, ends = Filling(stencil), dict[str, _Spot]()
        for name, field in stencil.fields.items():
            beginning = self._beginning(field, ends)
            rows, end, is_closed = self._rows(field, beginning) if beginning else ([], None, False)
            marks = [bool(beginning)] * bool(field.at or field.after) + [is_closed] * (field.extent is None)
            filling.marks_found += marks.count(True)
            filling.marks_missing += marks.count(False)
            # With nothing else to end it, a field whose closing line is missing would take the whole page.
            if rows and end and (is_closed or field.extent):
                filling.windows[name], ends[name] = [Window(rows, field.pattern)], end
        return filling

    def _beginning(self, field: LayoutField, ends: dict[str, _Spot]) -> _Spot | None:
        if field.follows:
            return self._next_text(ends[field.follows]) if field.follows in ends else None
        if not (phrase := field.at or field.after):
            return self._next_text(_Spot(-1), is_inside=False)
        for rank, piece in enumerate(self._pieces):
            for match in self._find(phrase, piece.text)[:1]:
                return _Spot(rank, match.start) if field.at else self._next_text(_Spot(rank, match.reach))
        return None

    def _next_text(self, spot: _Spot, is_inside: bool = True) -> _Spot | None:
        """The rest of a line or, where there is none, the next line."""
        text = self._pieces[spot.rank].text if is_inside else ""
        if rest := text[spot.offset :].lstrip(_MARKS):
            return _Spot(spot.rank, len(text) - len(rest))
        following = self._following(spot.rank, is_beside=True) if is_inside else self._next_in_order(spot.rank)
        return None if following is None else _Spot(following)

    def _next_in_order(self, rank: int) -> int | None:
        return next((at for at in range(rank + 1, len(self._pieces)) if not self._pieces[at].is_margin), None)

    def _following(self, rank: int, is_beside: bool = False) -> int | None:
        """On a printed page a field stays in its column. With `is_beside`, it may begin to the right."""
        piece, following = self._pieces[rank], self._next_in_order(rank)
        if is_beside and following is not None and _is_in_row(piece, self._pieces[following]):
            return following
        under = self._page.under(piece, reach=_WIDEST_GAP) if piece.box else None
        return self._page.ranks[under] if under else following

    def _rows(self, field: LayoutField, beginning: _Spot) -> tuple[list[Span], _Spot, bool]:
        """Its lines, where it ends, and whether `before` ended it."""
        rows, (rank, offset), end = list[Span](), beginning, beginning
        while True:
            piece = self._pieces[rank]
            closings = self._find(field.before, piece.text) if field.before else []
            stop = next((one.start for one in closings if one.start >= offset), None)
            if text := piece.text[offset:stop].rstrip():
                rows.append((piece.start + offset, piece.start + offset + len(text)))
                end = _Spot(rank, offset + len(text))
            following = self._following(rank)
            if stop is not None or following is None or len(rows) == _MOST_LINES:
                return rows, end, stop is not None
            if not self._goes_on(field, piece, self._pieces[following]):
                return rows, end, False
            rank, offset = following, 0

    def _goes_on(self, field: LayoutField, piece: Piece, following: Piece) -> bool:
        if field.extent in (None, "line"):
            return field.extent is None
        if piece not in self._page.ranks or following not in self._page.ranks:
            return False  # After the first page, a line is a whole paragraph.
        if field.extent == "font":
            is_alike = following.is_set_like(piece) and self._face(following) == self._face(piece)
            return is_alike and self._page.under(piece, _WIDEST_GAP) is following
        is_heading = bool(following.traits & Trait.HEADING) and not piece.traits & Trait.HEADING
        return self._page.under(piece, _PARAGRAPH_GAP) is following and not is_heading

    def _face(self, piece: Piece) -> tuple[str, bool] | None:
        run = self._page.document.code.main_run(piece.start, piece.end)
        return (run.style.font, run.style.is_italic) if run else None


def _is_in_row(piece: Piece, other: Piece) -> bool:
    return bool(piece.box and other.box and abs(piece.box[3] - other.box[3]) < 0.5 * piece.size)


def _later_pieces(page: FrontPage) -> Iterator[Piece]:
    document = page.document
    last = max((piece.line for piece in page.pieces if not piece.is_margin), default=-1)
    for line in range(last + 1, len(document.lines)):
        text, traits = document.lines[line], document.owners[line].traits
        if text and not traits & (Trait.NAVIGATION | Trait.HIDDEN | Trait.METADATA | Trait.MARGIN):
            yield Piece(line, *document.line_span(line), text, page.body_size, False, traits)
