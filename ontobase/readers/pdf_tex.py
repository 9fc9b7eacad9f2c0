"""The letters of TeX's older fonts, which have no accented ones and often do not say what their ligatures are.

The text keeps its length, since PDFium is asked for each letter by its index.
"""

import re
from collections.abc import Callable, Iterator
from unicodedata import normalize

GONE = "\u200b"
"""It stands for what is no longer a letter by itself."""

_CODES = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x19", "ﬀﬁﬂﬃﬄﬀﬁﬂﬃﬄß", strict=True))
"""In the encodings OT1 and T1, which only the fonts without a name are sure to have."""
_CODE = re.compile(r"[\x0b-\x0f\x19\x1b-\x1f](?:(?<=[\x0c\r\x1c\x1d])(?=[a-z])(?!c\b)|(?<=[A-Za-z][^\r]))")
_CONTROL = re.compile("[\0\1\3-\x08\x0b\x0c\x0e-\x1f]")
_MARKS = {"`\x12": "\u0300", "´\x13": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘\x15": "\u0306"}
_MARKS |= {"˙": "\u0307", "¨\x7f": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ\x14": "\u030c", "¸\x18": "\u0327"}
_ACCENTS = {accent: mark for accents, mark in _MARKS.items() for accent in accents}
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_DOTLESS = {"ı": "i", "\x10": "i"}
_LINE = 150
"""PDFium may put an accent as late as at the end of its line."""

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top."""


def with_tex_letters(text: str, bounds: Callable[[int], Bounds], font: Callable[[int], str]) -> str:
    # A font that gives only the numbers of its glyphs has far more such codes.
    if _CODE.search(text) and 20 * len(_CONTROL.findall(text)) <= max(len(text), 60):
        text = _CODE.sub(lambda code: code[0] if font(code.start()) else _CODES[code[0]], text)
    if not _ACCENT.search(text):
        return text
    letters = list(text)
    for accent in _ACCENT.finditer(text):
        if _put_on_letter(letters, accent.start(), bounds):
            _close_gap(letters, accent.start(), bounds)
    return "".join(letters)


def _put_on_letter(letters: list[str], at: int, bounds: Callable[[int], Bounds]) -> bool:
    left, bottom, right, _ = bounds(at)
    for index in _near(letters, at):
        letter = normalize("NFC", _DOTLESS.get(letters[index], letters[index]) + _ACCENTS[letters[at]])
        if len(letter) == 1 and letter.isalpha():
            start, low, end, high = bounds(index)
            if start < (left + right) / 2 < end and -0.6 < (bottom - low) / (high - low or 1) < 1.4:
                letters[index] = letter
                return True
    return False


def _near(letters: list[str], at: int) -> Iterator[int]:
    """An accent that is in its place touches its letter."""
    before, after = ("".join(letters[side : side + 1]).strip() for side in (at - 1, at + 1))
    is_astray = not after and not (before and letters[at] == "`")
    yield from range(at + 1, min(at + (4 if is_astray else 2), len(letters)))
    yield from range(at - 1, max(at - (_LINE if is_astray else 2), -1), -1)


def _close_gap(letters: list[str], at: int, bounds: Callable[[int], Bounds]) -> None:
    """PDFium puts spaces around an accent that is astray, even inside a word."""
    start, end = at, at + 1
    while start and letters[start - 1].isspace() and at - start < 4:
        start -= 1
    while end < len(letters) and letters[end].isspace() and end - at < 4:
        end += 1
    is_inside = end - start == 1 or (start > 0 and end < len(letters) and _touch(bounds(start - 1), bounds(end)))
    letters[at] = " "
    if is_inside:
        letters[start:end] = GONE * (end - start)


def _touch(one: Bounds, other: Bounds) -> bool:
    height = max(one[3] - one[1], other[3] - other[1])
    return abs(other[0] - one[2]) < 0.18 * height and abs(other[1] - one[1]) < 0.4 * height
