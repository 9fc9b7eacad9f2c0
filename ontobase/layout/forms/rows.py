"""What stands level on a page that may be a little askew, and the till rolls that are read row by row."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ontobase.layout.model import Box, Geometry, Word, across
from ontobase.values.words import names

FIGURE = re.compile(
    r"(?<![\d.,:/%])[-−(]?(?:\d{1,3}(?:[,.'\xa0\u202f]\d{3})+|\d{1,3}(?: \d{3})+(?=,)|\d+)"
    r"[.,]\d\d(?![.,:/]?\d| ?%)[-)]?"
)
"""A sum as accounts print it, with two decimals."""

_SLOPES = sorted((step / 200 for step in range(-8, 9)), key=abs)
_WIDEST_SLIP = 36
"""In heights of its print. A till prints 32 to 56 letters to the line."""
_MOST_WORDS = 3000
_GAP = 1.3
_GAP_IN_TEXT = 2.2
_SPLIT_SUM = re.compile(r"\d(?:[.,] | [.,])\d\d$")
_LOST_POINT = re.compile(r"(\D{1,3})\d+ \d\d")
_LEADING_GROUP = re.compile(r"[-−]?\d{1,3}")
_FURTHER_GROUPS = re.compile(r"\d{3}(?: \d{3})*,\d\d(?!\d)")
_ROUGH_SUM = re.compile(r"\d(?: ?[.,]|\. )\d\d(?![.,]?\d)")
_TAX_CODE = 4


def level_rows(boxes: Sequence[Box]) -> list[list[int]]:
    """The indexes of boxes, in rows from the top and each from the left."""
    if not boxes:
        return []
    size = median(box.height for box in boxes) or 1
    slope = max(_SLOPES, key=lambda slope: _sharpness(boxes, slope, size))
    levels = [_level(box, slope) for box in boxes]
    order = sorted(range(len(boxes)), key=levels.__getitem__)
    rows = {index: [index] for index in order}
    # The closest neighbours join first, so that a stray word cannot tie two rows together.
    for upper, lower in sorted(pairwise(order), key=lambda pair: levels[pair[1]] - levels[pair[0]]):
        above, below = rows[upper], rows[lower]
        height = max(size, min(boxes[one].height for one in (upper, lower)))
        is_level = levels[lower] - levels[upper] < 0.7 * height and levels[below[-1]] - levels[above[0]] < height
        if is_level and not any(_are_stacked(boxes[one], boxes[other]) for one in above[-20:] for other in below[:20]):
            above += below
            rows[above[-1]] = rows[lower] = above
    firsts = (rows[index] for index in order if rows[index][0] == index)
    return [sorted(row, key=lambda index: boxes[index].left) for row in firsts]


def _level(box: Box, slope: float) -> float:
    return (box.top + box.bottom - slope * (box.left + box.right)) / 2


def _sharpness(boxes: Sequence[Box], slope: float, size: float) -> float:
    levels = sorted(_level(box, slope) for box in boxes)
    return sum(max(0, 1 - 2 * (lower - upper) / size) for upper, lower in pairwise(levels)) - 10 * abs(slope)


def _are_stacked(one: Box, other: Box) -> bool:
    return across(one, other) > 0.5 * min(one.width, other.width)


def slip_rows(page: Geometry) -> list[list[list[Word]]] | None:
    """A till roll's rows, each as its pieces of text. It has no columns to follow and no wrapped lines to join."""
    words = [word for word in page.words if not word.angle] if 8 < len(page.words) < _MOST_WORDS else []
    if not words or page.width > 1.2 * page.height or not _is_slip(words, page.rules):
        return None
    rows = [[words[index] for index in row] for row in level_rows([word.box for word in words])]
    pieces = [_pieces(row) for row in rows]
    sums = sum(len(row) > 1 and bool(FIGURE.search(" ".join(word.text for word in row[-1]))) for row in pieces)
    return pieces if sums and not _is_prose(rows) and not _is_table(pieces) else None


def _is_prose(rows: list[list[Word]]) -> bool:
    texts = (" ".join(word.text for word in row).split() for row in rows)
    return sum(sum(one.isalpha() and one.islower() for one in text) > 3 for text in texts) > len(rows) / 4


def _is_table(rows: list[list[list[Word]]]) -> bool:
    """Its rows are alike from the top, where a receipt has a letterhead."""
    width, count = Counter(map(len, rows)).most_common(1)[0]
    return width > 1 and count > 0.6 * len(rows) and any(len(row) == width for row in rows[:3])


def _is_slip(words: list[Word], rules: list[Box]) -> bool:
    worded = [word for word in words if len(word.text) > 2] or words
    lefts, rights = sorted(word.box.left for word in worded), sorted(word.box.right for word in worded)
    stray = len(worded) // 20
    width, size = rights[-1 - stray] - lefts[stray], median(word.size for word in worded)
    if width > _WIDEST_SLIP * size:
        return False
    height = max(word.box.bottom for word in words) - min(word.box.top for word in words)
    upright = sum(rule.height > 3 * size > rule.width for rule in rules)
    return height > 0.6 * width and upright < 3 and len(_ROUGH_SUM.findall(" ".join(word.text for word in words))) > 1


def _pieces(row: list[Word]) -> list[list[Word]]:
    """Parted at wide gaps, and before the sum that ends the row, however close it stands."""
    row = [part for word in _with_thousands(_with_sums_whole(row)) for part in _with_sum_apart(word)]
    last = max((index for index, word in enumerate(row) if FIGURE.search(word.text)), default=None)
    if last is not None and sum(len(word.text) for word in row[last + 1 :]) > _TAX_CODE:
        last = None
    size = median(word.size for word in row)
    gap = size * (_GAP if last is not None or any(":" in word.text for word in row) else _GAP_IN_TEXT)
    pieces = [[row[0]]]
    for index, (before, word) in enumerate(pairwise(row), 1):
        opens_sum = index == last or (index + 1 == last and _is_currency(word.text))
        is_joined = word.text.startswith(":") or (index == last and _is_currency(before.text))
        if not is_joined and (opens_sum or word.box.left - before.box.right > gap):
            pieces.append([])
        pieces[-1].append(word)
    return pieces


def _with_sums_whole(row: list[Word]) -> list[Word]:
    """In a till's type the point takes a digit's room, and OCR reads a space beside it or in its place."""
    if len(row) < 2 or " " in row[-1].text or row[-1].box.left - row[-2].box.right > row[-2].size:
        return row
    *others, units, cents = row
    both = f"{units.text} {cents.text}"
    if (lost := _LOST_POINT.fullmatch(both)) and _is_currency(lost[1]):
        both = both.replace(" ", ".")
    elif units.text.endswith(",") or not _SPLIT_SUM.search(both):
        return row
    box = units.box._replace(right=cents.box.right)
    return [*others, units._replace(text=both.replace(" ", ""), box=box, printed=f"{units.text} {cents.text}")]


def _with_thousands(row: list[Word]) -> list[Word]:
    """`1 234,56` is one sum. A count stands further from its price than a space is wide."""
    joined: list[Word] = []
    for word in reversed(row):
        after = joined[-1] if joined and _LEADING_GROUP.fullmatch(word.text) else None
        if after and _FURTHER_GROUPS.match(after.text) and after.box.left - word.box.right < 0.75 * word.size:
            word = word._replace(text=f"{word.text} {joined.pop().text}", box=word.box._replace(right=after.box.right))
        joined.append(word)
    return joined[::-1]


def _is_currency(text: str) -> bool:
    return text in names("currencies") and (text.isupper() or not text.isalpha())


def _with_sum_apart(word: Word) -> list[Word]:
    """Where the source boxes whole lines, a closing sum gets its share of the box."""
    head, _, tail = word.text.rpartition(" ")
    while _FURTHER_GROUPS.match(tail) and _LEADING_GROUP.fullmatch(group := head.rpartition(" ")[2]):
        head, tail = head.rpartition(" ")[0], f"{group} {tail}"
    if not head or not FIGURE.search(tail) or _is_currency(head):
        return [word]
    edge = word.box.left + word.box.width * (len(head) + 0.5) / len(word.text)
    return [
        word._replace(text=head, box=word.box._replace(right=edge)),
        word._replace(text=tail, box=word.box._replace(left=edge)),
    ]
