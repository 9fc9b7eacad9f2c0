"""A PDF page's words. A call into PDFium costs a microsecond, so letters are asked for singly only where need be."""

import re
from collections import Counter
from collections.abc import Iterator
from ctypes import CFUNCTYPE, addressof, c_int, c_void_p, cast, create_string_buffer
from math import atan2, degrees, hypot
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontobase.layout.model import Word
from ontobase.readers.pdf_view import View

_LINE_END_HYPHEN = "\x02\ufffe"  # as PDFium marks it
_WORD = re.compile(f"[^\\s{_LINE_END_HYPHEN}]+[{_LINE_END_HYPHEN}]?")
_BOLD = re.compile(r"bold|black|heavy|demi|[-,.]b[di]?$|cmbx|sfbx|-medi(?:ital)?$", re.IGNORECASE)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FORCE_BOLD = 1 << 18
_ASCENT, _DESCENT = 0.8, 0.2
_WIDEST_GAP = 0.5
"""Within a word, in font sizes."""

# With plain addresses, these take a third of the time that typed pointers do.
_object_at = CFUNCTYPE(c_void_p, c_void_p, c_int)(cast(raw.FPDFText_GetTextObject, c_void_p).value or 0)
_letter_box = CFUNCTYPE(c_int, c_void_p, c_int, c_void_p)(cast(raw.FPDFText_GetLooseCharBox, c_void_p).value or 0)

_Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top."""


class _Style(NamedTuple):
    font: str
    is_bold: bool
    size: float
    angle: int
    """Anticlockwise, in degrees."""
    x: float
    y: float
    """With `x`, a point on the baseline."""


_Piece = tuple[int, int, _Bounds, _Style]
"""A word, from one index to another."""


class PageText:
    def __init__(self, page: pdfium.PdfPage, letters: pdfium.PdfTextPage) -> None:
        self._letters = letters.raw
        self._address = cast(letters.raw, c_void_p).value
        self._rect, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._rect_address = addressof(self._rect)
        self._styles: dict[int | None, _Style] = {}
        self._fonts: dict[bytes, tuple[str, bool]] = {}
        text = _text_of(letters)
        found = [one for word in _WORD.finditer(text) for one in self._pieces(*word.span())]
        self.view = View(page.get_bbox(), _turn(found, page.get_rotation()))
        words = [self._word(self._spelt(text, start, end, style), bounds, style) for start, end, bounds, style in found]
        for index in _cell_starts(words, self._unspaced(text, found, words)):
            words[index] = words[index]._replace(is_apart=True)
        self.words = [word for word in words if self.view.shows(word.box)]

    def _unspaced(self, text: str, found: list[_Piece], words: list[Word]) -> list[int]:
        """The words that were put in their place with no space typed before them, on a page whose spaces are typed."""
        spaced = [at for at in range(1, len(found)) if text[found[at][0] - 1] == " "]
        near = [at for at in spaced if words[at].box.left - words[at - 1].box.right < 0.75 * words[at].size]

        def is_untyped(at: int) -> bool:
            return bool(raw.FPDFText_IsGenerated(self._letters, found[at][0] - 1))

        sample = near[:: len(near) // 40 + 1]
        if sum(map(is_untyped, sample)) > 0.9 * len(sample):
            return []
        return [at for at in spaced if found[at][3] is not found[at - 1][3] and is_untyped(at)]

    def _bounds(self, index: int) -> _Bounds:
        _letter_box(self._address, index, self._rect_address)
        rect = self._rect
        return rect.left, rect.bottom, rect.right, rect.top

    def _pieces(self, start: int, end: int) -> Iterator[_Piece]:
        """What has no space in it is one word, unless its letters stand apart."""
        style, bounds = self._style(start), self._bounds(start)
        if end - start > 1:
            last = self._bounds(end - 1)
            whole = _union(bounds, last)
            along, across = whole[2] - whole[0], whole[3] - whole[1]
            if style.angle % 180 == 90:
                along, across = across, along
            if along < (0.62 * (end - start) + 0.5) * style.size and across < 1.7 * style.size:
                yield start, end, whole, style
                return
        for index in range(start + 1, end):
            letter = self._bounds(index)
            gap = max(letter[0] - bounds[2], bounds[0] - letter[2], letter[1] - bounds[3], bounds[1] - letter[3])
            if gap > _WIDEST_GAP * style.size:
                yield start, index, bounds, style
                start, bounds, style = index, letter, self._style(index)
            else:
                bounds = _union(bounds, letter)
        yield start, end, bounds, style

    def _spelt(self, text: str, start: int, end: int, style: _Style) -> str:
        """Raised digits at its end stay raised, or a footnote's mark would make 451 of 45."""
        raised = end
        while raised - 1 > start and text[raised - 1] in "0123456789" and not style.angle:
            own = self._style(raised - 1)
            if own.size > 0.85 * style.size or own.y < style.y + 0.15 * style.size:
                break
            raised -= 1
        return text[start:end] if raised == end else text[start:raised] + text[raised:end].translate(_RAISED)

    def _style(self, index: int) -> _Style:
        owner = _object_at(self._address, index)
        if (style := self._styles.get(owner)) is None:
            matrix = self._matrix
            raw.FPDFText_GetMatrix(self._letters, index, matrix)
            stated = raw.FPDFText_GetFontSize(self._letters, index)
            a, b = (matrix.a, matrix.b) if stated >= 0 else (-matrix.a, -matrix.b)
            size = abs(stated * (matrix.a * matrix.d - matrix.b * matrix.c)) / (hypot(a, b) or 1)
            angle = round(degrees(atan2(b, a))) % 360
            if (size < 2 or size > 40) and angle % 90 == 0:  # A Type 3 font has a scale of its own.
                left, bottom, right, top = self._bounds(index)
                height = right - left if angle % 180 else top - bottom
                size = size if height / 2 < size < 2 * height else max(height, 0.1)
            font, is_bold = self._font(owner)
            style = self._styles[owner] = _Style(font, is_bold, round(size, 2), angle, matrix.e, matrix.f)
        return style

    def _font(self, owner: int | None) -> tuple[str, bool]:
        font = raw.FPDFTextObj_GetFont(cast(owner or 0, raw.FPDF_PAGEOBJECT))
        if (key := bytes(font)) not in self._fonts:
            buffer = create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
            name = buffer.value.decode("utf-8", "replace").rpartition("+")[2]
            self._fonts[key] = name, bool(_BOLD.search(name) or max(raw.FPDFFont_GetFlags(font), 0) & _FORCE_BOLD)
        return self._fonts[key]

    def _word(self, text: str, bounds: _Bounds, style: _Style) -> Word:
        font, is_bold, size, angle, x, y = style
        left, bottom, right, top = bounds
        # Fonts state all sorts of heights, so the words of a line agree only if theirs come from the baseline.
        if angle % 180 == 0 and bottom - size / 2 <= y <= top:
            bottom = y - size * (_ASCENT if angle else _DESCENT)
            top = bottom + size
        elif angle % 180 == 90 and left - size / 2 <= x <= right + size / 2:
            left = x - size * (_ASCENT if angle == 90 else _DESCENT)
            right = left + size
        if not text.isprintable():
            text = _printable(text)
        angle = (angle - self.view.turn) % 360
        box = self.view.box(left, bottom, right, top)
        return Word(text, box, size, is_bold, font, "", angle if 10 < angle < 350 else 0)


def _cell_starts(words: list[Word], unspaced: list[int]) -> Iterator[int]:
    """A browser prints cells no further apart than words. They start under each other, or under a centred header."""
    rows: dict[int, list[Word]] = {}
    step = 2.5 * words[unspaced[0]].size + 1 if unspaced else 1
    for at in unspaced:
        rows.setdefault(int(words[at].box.top / step), []).append(words[at])

    def around(word: Word) -> Iterator[Word]:
        row = int(word.box.top / step)
        near = (one for level in (row - 1, row, row + 1) for one in rows.get(level, ())[:100])
        return (one for one in near if word.size / 2 < abs(one.box.top - word.box.top) < step)

    def is_flush(word: Word) -> bool:
        return any(abs(one.box.left - word.box.left) < 0.1 for one in around(word))

    for at in unspaced:
        word = words[at]
        if 0.15 * word.size < word.box.left - words[at - 1].box.right < 2.5 * word.size:
            under = (one for one in around(word) if one.box.left < word.box.right and word.box.left < one.box.right)
            if is_flush(word) or (word.is_bold and any(map(is_flush, under))):
                yield at


def _text_of(letters: pdfium.PdfTextPage) -> str:
    """A character for each of PDFium's indexes."""
    count = letters.count_chars()
    text: str = letters.get_text_range(errors="replace") if count > 0 else ""
    if len(text) == count:
        return text
    return "".join([chr(min(raw.FPDFText_GetUnicode(letters.raw, index), 0x10FFFF)) for index in range(count)])


def _printable(text: str) -> str:
    text = re.sub(f"[{_LINE_END_HYPHEN}]", "-", text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\0-\x1f\x7f-\x9f\uffff]", "\ufffd", text)


def _union(one: _Bounds, other: _Bounds) -> _Bounds:
    return (
        one[0] if one[0] < other[0] else other[0],
        one[1] if one[1] < other[1] else other[1],
        one[2] if one[2] > other[2] else other[2],
        one[3] if one[3] > other[3] else other[3],
    )


def _turn(found: list[_Piece], stated: int) -> int:
    """The one that makes most of the text level. That which the page states is preferred."""
    letters = Counter({stated: 0})
    for start, end, _, style in found:
        if (style.angle + 10) % 90 <= 20:
            letters[(style.angle + 10) // 90 % 4 * 90] += end - start
    letters[stated] *= 2
    return letters.most_common(1)[0][0]
