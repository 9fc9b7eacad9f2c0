"""A document's first page, as pieces of text that each stand by themselves and are set in one way."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from math import inf

from ontobase.document.code import Role, Run
from ontobase.document.model import Cell, Document, Kind, Trait
from ontobase.document.place import Box
from ontobase.values.bylines import as_given_name
from ontobase.values.words import words

MOST_PIECES = 300
_MOST_LINES = 1000
_LONG_TITLE = 250
_LARGEST_BODY, _SHEET_HEIGHT = 16.0, 842
_FLOWING_PIECES = 80
_FLOWING_PAGE = 3000
"""The characters on a page, where the source does not say where it ends."""
_UNSEEN = Trait.NAVIGATION | Trait.HIDDEN | Trait.STRUCK | Trait.METADATA | Trait.CONTROL
_STRESSED = Trait.BOLD | Trait.HEADING
_LONGEST_SECTION_HEADING = 60
_APART = (Role.HEADER, Role.FOOTER, Role.PAGE_NUMBER)
_HEADING_SIZES = {"h1": 24.0, "h2": 18.0, "h3": 14.0}
"""As a browser shows them, beside text of 12 points."""
_OCR_FONTS = ("", "GlyphLessFont")
"""A scan has none, and the text that Tesseract lays over one in a PDF has this."""
_CAPTION = re.compile(r"[^\W\d]+(?: [^\W\d]+)?\.?")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@dataclass(eq=False)
class Piece:
    """A printed line or, where the text flows, a paragraph or what a break ends."""

    line: int
    start: int
    end: int
    text: str
    size: float
    is_bold: bool
    traits: int
    style: str = ""
    """The role that the source gives it, such as `title`."""
    box: Box | None = None
    group: int = 0
    """Where the text flows, the same for pieces that nothing stands between."""
    is_centred: bool = False
    is_prose: bool = False
    is_by_ocr: bool = False
    """Its size is then a guess, which differs from line to line."""

    @cached_property
    def words(self) -> list[str]:
        return plain_words(self.text)

    @property
    def is_margin(self) -> bool:
        return bool(self.traits & Trait.MARGIN) or self.style in _APART

    @property
    def is_section_heading(self) -> bool:
        return (
            len(self.text) < _LONGEST_SECTION_HEADING
            and " ".join(self.words) in words("section headings")
            and self.text[0] != "("
        )

    @property
    def is_greeting(self) -> bool:
        is_short = not self.is_prose and len(self.words) < 8
        return is_short and not words("greetings").isdisjoint((*self.words[:1], " ".join(self.words[:2])))

    def is_set_like(self, other: "Piece") -> bool:
        slack = 0.15 if self.is_by_ocr else 0.05
        return abs(self.size - other.size) <= slack * self.size and self.is_bold == other.is_bold


class FrontPage:
    def __init__(self, document: Document) -> None:
        self.document = document
        is_printed = document.is_paged and not document.code.is_slides
        self.pieces = list(islice(_printed(document) if is_printed else _flowing(document), MOST_PIECES))
        """From the top."""
        prose = {line: _is_prose(document.lines[line]) for line in {piece.line for piece in self.pieces}}
        for piece in self.pieces:
            # A long title has as many small words, but it is set off and has no full stop.
            is_set_off = (piece.is_bold or piece.is_centred) and len(text := document.lines[piece.line]) < _LONG_TITLE
            piece.is_prose = prose[piece.line] and not (is_set_off and "." not in text)
        self.body_size = _body_size(self.pieces, _largest_body(document))
        self.largest = max(self.pieces, key=lambda piece: piece.size, default=None)
        self.ranks = {piece: rank for rank, piece in enumerate(self.pieces)}

    def piece_at(self, offset: int) -> Piece | None:
        return next((piece for piece in self.pieces if piece.start <= offset < piece.end), None)

    def is_field(self, piece: Piece) -> bool:
        """Plain text with a neighbour in its row, as in a table or a form. It says one thing by itself."""
        start, end = self.document.line_span(piece.line)
        is_plain = piece.size <= self.body_size and not (piece.is_bold or piece.style)
        text = self.document.text
        is_numbered = start > 0 and self.document.lines[piece.line - 1][:9].replace(" ", "").isdigit()  # A manuscript.
        return is_plain and "\t" in text[max(0, start - 1 + is_numbered) : end + 1]

    def under(self, piece: Piece, reach: float = 1.3) -> Piece | None:
        """What follows closely. `reach` is in font sizes."""
        return self._neighbour(piece, self.pieces[self.ranks[piece] + 1 :][:8], reach)

    def above(self, piece: Piece, reach: float = 1.3) -> Piece | None:
        return self._neighbour(piece, self.pieces[: self.ranks[piece]][:-9:-1], reach)

    def left_of(self, piece: Piece) -> Piece | None:
        """What stands before it in its row, after a tab."""
        rank = self.ranks[piece]
        before = self.pieces[rank - 1] if rank else None
        if before and before.box and piece.box:
            return before if abs(before.box[3] - piece.box[3]) < piece.size / 2 else None
        return before if before and self.document.text[before.end : piece.start] == "\t" else None

    def _neighbour(self, piece: Piece, others: list[Piece], reach: float) -> Piece | None:
        for other in others:
            if not (piece.box and other.box):
                return other if other.group == piece.group or reach > 2 else None
            gap = max(other.box[1] - piece.box[3], piece.box[1] - other.box[3])
            is_mark = not other.words and other.line != piece.line and (len(other.text) < 4 or other.size < piece.size)
            if other.box[0] < piece.box[2] and piece.box[0] < other.box[2] and not is_mark and gap > -piece.size / 2:
                return other if gap < reach * max(piece.size, other.size) else None
        return None


def _body_size(pieces: list[Piece], largest: float) -> float:
    """On a cover most letters may be the title's, so there it is the size of the lesser lines."""
    sizes = Counter[float]()
    for piece in (one for one in pieces if one.is_prose):
        sizes[piece.size] += len(piece.text)
    if sizes:
        return max(sizes, key=sizes.__getitem__)
    lesser = sorted(piece.size for piece in pieces if piece.words and not piece.is_margin)
    return min(lesser[len(lesser) // 3], largest) if lesser else 12.0


def _largest_body(document: Document) -> float:
    """In proportion to an upright sheet of paper. Slides and posters have no such bound."""
    width, height = document.code.page_size or (0, _SHEET_HEIGHT)
    return _LARGEST_BODY * height / _SHEET_HEIGHT if width < height else inf


def _is_prose(text: str) -> bool:
    small = sum(map(str.islower, text[:600].split()))
    is_closed = text.endswith((".", "。"))
    return (small > 24 or (small > 9 and is_closed)) or (len(text) > 50 and "。" in text)


def _printed(document: Document) -> Iterator[Piece]:
    page = min((run.page for run in document.code.runs), default=1)
    runs = [run for run in document.code.runs if run.page == page]
    usual = sorted(run.style.size for run in runs)[len(runs) // 2] if runs else 0
    rows: list[list[Run]] = []
    for line, own in groupby(runs, lambda run: document.line_at(run.start)):
        # Numbered lines, or large words that stand far apart, can be taken for a table.
        if (first := next(own)).style.size > 1.15 * usual or not _is_in_list_of_things(document, line):
            rows.append([first])
            for run in own:
                if not _goes_on(rows[-1], run):
                    rows.append([])
                rows[-1].append(run)
    rows.sort(key=lambda row: (row[0].style.is_turned, round(_box(row[0])[3] / 3), _box(row[0])[0]))
    return (_piece_of(document, row) for row in rows)


def _box(run: Run) -> Box:
    assert run.box
    return run.box


def _goes_on(row: list[Run], run: Run) -> bool:
    last, box, size = _box(row[-1]), _box(run), max(row[0].style.size, run.style.size)
    widest = 2 if run.style.font in _OCR_FONTS else 1.1
    return abs(box[3] - last[3]) < 0.7 * size and -size < box[0] - last[2] < widest * size


def _piece_of(document: Document, row: list[Run]) -> Piece:
    start, line = row[0].start, document.line_at(row[0].start)
    size = row[0].style.size
    if len(row) > 1:
        size = max(one.style.size for one in [one for one in row if _length(one) > 1] or row)  # not a drop capital's
    while len(row) > 1 and row[-1].style.size < 0.8 * size and _length(row[-1]) < 2:  # a footnote's mark
        row = row[:-1]
    text = document.text[start : min(row[-1].end, document.line_span(line)[1])]
    is_bold = 2 * sum([one.end - one.start for one in row if one.style.is_bold]) > len(text)
    traits = document.owners[line].traits | (Trait.MARGIN if row[0].style.is_turned else 0)
    box = _box(row[0]) if len(row) == 1 else _around(row)
    width = document.code.page_size[0] if document.code.page_size else 0
    is_centred = abs(box[0] + box[2] - width) < 0.03 * width and box[0] > 0.2 * width
    piece = Piece(line, start, start + len(text), text, size, is_bold, traits, box=box, is_centred=is_centred)
    piece.is_by_ocr = row[0].style.font in _OCR_FONTS
    return piece


def _around(row: list[Run]) -> Box:
    lefts, tops, rights, bottoms = zip(*map(_box, row), strict=True)
    return lefts[0], min(tops), rights[-1], max(bottoms)


def _length(run: Run) -> int:
    return run.end - run.start


def _flowing(document: Document) -> list[Piece]:
    """Slides keep their shapes in any order, so theirs is that from the top."""
    code, pieces = document.code, list[tuple[float, Piece]]()
    page = min((run.page for run in code.runs[:200] if run.style.role not in _APART), default=1)
    count = length = group = 0
    before: object = None
    # Where most is struck through, the whole has been withdrawn, and still has its title.
    is_withdrawn = 2 * sum(run.style.is_struck for run in code.runs[:200]) > len(code.runs[:200])
    unseen = _UNSEEN & ~Trait.STRUCK if is_withdrawn else _UNSEEN
    for line, text in enumerate(document.lines[:_MOST_LINES]):
        start, end = document.line_span(line)
        traits = document.block_around(line, start, end).traits if text else 0
        is_full = count >= _FLOWING_PIECES or length > _FLOWING_PAGE
        if (
            not text
            or traits & unseen
            or _is_in_list_of_things(document, line)
            or (is_full and not traits & Trait.MARGIN)
        ):
            before = None
            continue
        run, holder = code.main_run(start, end), document.holder(line)
        if run and ((run.page != page and run.style.role not in _APART) or run.style.role is Role.NOTE):
            continue
        around = (holder if holder.kind is Kind.CELL else holder.parent) if run else holder
        group, before = group + (around is not before or document.text[start - 1] == "\t"), around
        piece = _flowing_piece(document, line, traits, run)
        piece.group = group
        pieces.append((run.box[1] if run and run.box else 0, piece))
        if not traits & Trait.MARGIN:
            count, length = count + 1, length + len(text)
    return [piece for _, piece in sorted(pieces, key=lambda pair: pair[0])]


def _is_in_list_of_things(document: Document, line: int) -> bool:
    """The rows under a header tell of other things than the document, whatever their columns are called."""
    rows = cell.table.rows if (cell := document.cell(line)) else []
    blocks = document.root.children
    return len(rows) > 2 and ((len(blocks) == 1 and blocks[0].kind is Kind.TABLE) or _is_header(document, rows[0]))


def _is_header(document: Document, row: list[Cell]) -> bool:
    """Marked as one, or three or more short captions."""
    captions = (one.start >= 0 and _CAPTION.fullmatch(document.text, one.start, one.end) for one in row)
    marked = (one.is_header and (one.start < 0 or _WORD.search(document.text, one.start, one.end)) for one in row)
    if len(row) == 2 and document.is_paged and not document.code.is_slides:
        # In print, the first row of labels and values may look like a header too.
        value = plain_words(document.text[row[1].start : row[1].end]) if all(marked) and all(captions) else []
        return bool(value) and not (value[1:] and as_given_name(value[0]))
    return (len(row) > 1 and all(marked)) or (len(row) > 2 and all(captions))


def _flowing_piece(document: Document, line: int, traits: int, run: Run | None) -> Piece:
    start, end = document.line_span(line)
    if run is None:
        size, role = _HEADING_SIZES.get(document.holder(line).tag, 12.0), "heading" * bool(traits & Trait.HEADING)
        return Piece(line, start, end, document.lines[line], size, bool(traits & _STRESSED), traits, role)
    style, last = run.style, document.code.runs_in(start, end)[-1]
    if last.style.is_raised and last.start > start and end - last.start < 4 and last is not run:  # a footnote's mark
        end = end if document.text[last.start : end].isalpha() else last.start
    text = document.text[start:end].rstrip()
    piece = Piece(line, start, start + len(text), text, style.size or 12.0, style.is_bold, traits, style.role)
    piece.is_centred = style.is_centred
    return piece
