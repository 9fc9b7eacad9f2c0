"""A PDF page's words. A call into PDFium costs a microsecond, so letters are asked for singly only where need be."""

import re
from collections import Counter
from collections.abc import Iterator
from ctypes import addressof, c_double, c_void_p, cast, create_string_buffer
from math import atan2, degrees, hypot, inf
from struct import Struct
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontobase.layout.model import Word
from ontobase.readers.pdf_calls import by_address
from ontobase.readers.pdf_effects import as_drawn, is_pictorial, rejoined
from ontobase.readers.pdf_skim import LINE_END_HYPHEN, Skim
from ontobase.readers.pdf_tex import GONE, with_tex_letters
from ontobase.readers.pdf_view import View

_WORD = re.compile(f"[^\\s{LINE_END_HYPHEN}]+[{LINE_END_HYPHEN}]?")
_CLOSE_DIGIT = re.compile(r"[0-9](?<=[^ ].)(?![^ ])")
_BOLD = re.compile(r"bold|black|heavy|demi|[-,.]b[di]?$|cmbx|sfbx|-medi(?:ital)?$", re.IGNORECASE)
_PRIVATE = re.compile("[\uf000-\uf0ff]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_OCR_FONT = ("GlyphLessFont", False)
_FORCE_BOLD = 1 << 18
_ASCENT, _DESCENT = 0.8, 0.2
_TALL_LETTER = 0.7
_SAMPLED_LETTERS = 60
_WIDEST_GAP = 0.5
"""Within a word, in font sizes."""

_RECT, _MATRIX = Struct("4f"), Struct("6f")
_object_at = by_address(raw.FPDFText_GetTextObject)
_letter_box = by_address(raw.FPDFText_GetLooseCharBox)
_object_box = by_address(raw.FPDFText_GetRect)
_matrix_at = by_address(raw.FPDFText_GetMatrix)
_size_at = by_address(raw.FPDFText_GetFontSize)
_code_at = by_address(raw.FPDFText_GetUnicode)
_font_of = by_address(raw.FPDFTextObj_GetFont)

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
    def __init__(self, page: pdfium.PdfPage, letters: pdfium.PdfTextPage, skim: Skim | None) -> None:
        self._letters = letters.raw
        self._address = cast(letters.raw, c_void_p).value
        self._rect, self._matrix = create_string_buffer(_RECT.size), create_string_buffer(_MATRIX.size)
        self._rect_address, self._matrix_address = addressof(self._rect), addressof(self._matrix)
        self._styles: dict[int | None, _Style] = {}
        self._fonts: dict[int | None, tuple[str, bool]] = {}
        self._sizes: dict[tuple[int | None, float], float] = {}
        self._untyped = 0.0
        """The share of its spaces that PDFium has put in."""
        self.text = text = with_tex_letters(_text_of(letters), self._bounds, self._font_name)
        found = self._found(text, skim)
        self.view = View(page.get_bbox(), _turn(found, page.get_rotation()))
        found = list(map(self._with_its_space, found)) if _OCR_FONT in self._fonts.values() else found
        words = [self._word(self._spelt(text, start, end, style), bounds, style) for start, end, bounds, style in found]
        for index in _cell_starts(words, self._unspaced(text, found, words)):
            words[index] = words[index]._replace(is_apart=True)
        words = rejoined(words, self._spread(text, found, words))
        self.words = [word for word in words if self.view.shows(word.box)]

    def _found(self, text: str, skim: Skim | None) -> list[_Piece]:
        found: list[_Piece] = []
        for start, end, is_by_words in skim.stretches(text) if skim else [(0, len(text), True)]:
            found += self._words(text, start, end) if is_by_words else self._phrases(text, start, end)
        return found

    def _words(self, text: str, start: int, end: int) -> list[_Piece]:
        return [one for word in _WORD.finditer(text, start, end) for one in self._pieces(*word.span())]

    def _phrases(self, text: str, start: int, end: int) -> list[_Piece]:
        """A line, or as much of it at a time as is in one type."""
        middle = text.find(" ", (start + end) // 2, end)
        if middle < 0 and (middle := text.rfind(" ", start, end)) < 0:
            return list(self._pieces(start, end))
        whole = self._as_one(text, start, end)
        return [whole] if whole else self._phrases(text, start, middle) + self._phrases(text, middle + 1, end)

    def _as_one(self, text: str, start: int, end: int) -> _Piece | None:
        """Several words, if they are level, start and end in one type, and have no raised digit and no wide gap."""
        style, last = self._style(start), self._style(end - 1)
        if style.angle or (style is not last and not self._is_even(text, start, end, style)):
            return None
        bounds = _union(self._bounds(start), self._bounds(end - 1))
        is_dense = 0.25 < (bounds[2] - bounds[0]) / ((end - start) * style.size or 1) < 0.62
        return (start, end, bounds, style) if is_dense else None

    def _is_even(self, text: str, start: int, end: int, style: _Style) -> bool:
        tried = (self._style(at) for at in (end - 1, *(one.start() for one in _CLOSE_DIGIT.finditer(text, start, end))))
        first = 2 if text[start].islower() else 0  # In the middle of a sentence, another font only stresses a word.
        is_alike = all(one[first:4] == style[first:4] and abs(one.y - style.y) < 0.1 * style.size for one in tried)
        return is_alike and not self._has_gap(start, end, style.size)

    def _has_gap(self, start: int, end: int, size: float) -> bool:
        """Between the text objects that a span is made of."""
        left, right, other = c_double(), c_double(), c_double()
        sides, reached = [addressof(one) for one in (left, other, right, other)], inf
        for index in range(raw.FPDFText_CountRects(self._letters, start, end - start)):
            _object_box(self._address, index, *sides)
            if left.value - reached > size:
                return True
            reached = right.value
        return False

    def _with_its_space(self, piece: _Piece) -> _Piece:
        """Tesseract fits a word and the space after it into the word's box, which leaves gaps as in a table."""
        start, end, bounds, style = piece
        has_space = style[:2] == _OCR_FONT and self.text[end : end + 1] == " " and self._style(end) is style
        return (start, end, _union(bounds, self._bounds(end)), style) if has_space else piece

    def _unspaced(self, text: str, found: list[_Piece], words: list[Word]) -> list[int]:
        """The words that were put in their place with no space typed before them, on a page whose spaces are typed."""
        spaced = [at for at in range(1, len(found)) if text[found[at][0] - 1] == " "]
        near = [at for at in spaced if words[at].box.left - words[at - 1].box.right < 0.75 * words[at].size]

        sample = near[:: len(near) // 40 + 1]
        self._untyped = sum(self._is_untyped(found[at]) for at in sample) / (len(sample) or 1)
        if self._untyped > 0.9:
            return []
        return [at for at in spaced if found[at][3] is not found[at - 1][3] and self._is_untyped(found[at])]

    def _is_untyped(self, piece: _Piece) -> bool:
        return bool(raw.FPDFText_IsGenerated(self._letters, piece[0] - 1))

    def _spread(self, text: str, found: list[_Piece], words: list[Word]) -> list[int]:
        """The small letters that PDFium took for new words, as their line was spread to fill a narrow column."""
        short = (at for at in range(1, len(found)) if len(words[at].text) < 3 or len(words[at - 1].text) < 3)
        small = (at for at in short if text[found[at][0] - 1] == " " and text[found[at][0]].islower())
        # Some printers type no spaces in some fonts, so short words such as "at the" look the same.
        spread = (
            at
            for at in small
            if any(len(one.text) == 1 and one.text not in "aAI&" for one in words[max(0, at - 3) : at + 3])
        )
        return [at for at in spread if self._is_untyped(found[at])] if self._untyped < 0.3 else []

    def _bounds(self, index: int) -> _Bounds:
        _letter_box(self._address, index, self._rect_address)
        left, top, right, bottom = _RECT.unpack(self._rect)
        return left, bottom, right, top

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
            size, angle, x, y = self._setting(index)
            if (size < 2 or size > 40) and angle % 90 == 0:
                size = self._true_size(index, _font_of(owner), size, angle)
            font, is_bold = self._font(owner)
            style = self._styles[owner] = _Style(font, is_bold, round(size, 2), angle, x, y)
        return style

    def _setting(self, index: int) -> tuple[float, int, float, float]:
        """A letter's size and angle as they are stated, and a point on its baseline."""
        _matrix_at(self._address, index, self._matrix_address)
        a, b, c, d, x, y = _MATRIX.unpack(self._matrix)
        stated = _size_at(self._address, index)
        size = abs(stated * (a * d - b * c)) / (hypot(a, b) or 1)
        return size, round(degrees(atan2(b, a) if stated >= 0 else atan2(-b, -a))) % 360, x, y

    def _true_size(self, index: int, font: int | None, size: float, angle: int) -> float:
        """A Type 3 font has a scale of its own, which shows in the height of its tall letters."""
        if (font, size) not in self._sizes:
            near = range(index, min(index + _SAMPLED_LETTERS, len(self.text)))
            own = (at for at in near if at == index or (self.text[at].isalnum() and self._font_at(at) == font))
            sides = (self._bounds(at) for at in own if abs(self._setting(at)[0] - size) <= 0.1 * size)
            heights = sorted(right - left if angle % 180 else top - bottom for left, bottom, right, top in sides)
            tall = heights[len(heights) * 9 // 10]
            self._sizes[font, size] = size if tall / 2 < size < 2 * tall else max(tall / _TALL_LETTER, 0.1)
        return self._sizes[font, size]

    def _font_name(self, index: int) -> str:
        return self._font(_object_at(self._address, index))[0]

    def _font_at(self, index: int) -> int | None:
        font: int | None = _font_of(_object_at(self._address, index))
        return font

    def _font(self, owner: int | None) -> tuple[str, bool]:
        if (key := _font_of(owner)) not in self._fonts:
            font, buffer = cast(key or 0, raw.FPDF_FONT), create_string_buffer(256)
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
            text = as_drawn(text, font) if _PRIVATE.search(text) else text
        elif len(text) == 1 and is_pictorial(font):
            text = as_drawn(text, font)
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
    address = cast(letters.raw, c_void_p).value
    return "".join([chr(min(_code_at(address, index), 0x10FFFF)) for index in range(count)])


def _printable(text: str) -> str:
    text = re.sub(f"[{LINE_END_HYPHEN}]", "-", text.replace(GONE, ""))
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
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
