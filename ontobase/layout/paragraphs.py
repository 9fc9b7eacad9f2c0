"""From the rows of a column to paragraphs, in which what was only wrapped is one line again."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ontobase.layout.lines import Line
from ontobase.layout.model import TICKED, UNTICKED
from ontobase.layout.order import Rows
from ontobase.values.words import words

BULLET = re.compile(r"(?:[-*•·–▪■●◦‣\uf000-\uf0ff]|\d{1,2}[.)]|\(?[a-z]\)|\[\d+\]) ")
_LABEL = re.compile(r"[^\W\d][\w/&'(). -]{0,24}:(?:\s|$)")
_BROKEN = re.compile(r"\w[-‐\xad¬⸗]$")
_FIGURE = re.compile(r"\d")
_NARROWEST_PROSE = 9
"""In font sizes."""

Field = list[Line]
"""Text that reads on without a break, in the lines that it was wrapped to."""


@dataclass(eq=False)
class Paragraph:
    rows: list[list[Field]]
    """Each has several fields where wide gaps part its text."""
    margin: float
    """The right edge of the column that it ends in."""
    follows_break: bool = False
    """Whether it is the first of a column or page, so that no gap shows if it goes on with the one before."""
    is_ruled_off: bool = False
    traits: int = 0

    @property
    def first(self) -> Line:
        return self.rows[0][0][0]

    @property
    def last(self) -> Line:
        return self.rows[-1][-1][-1]

    def add(self, rows: list[list[Field]], is_wrapped: bool) -> None:
        if is_wrapped:
            self.rows[-1][-1] += rows[0][0]
        self.rows += rows[is_wrapped:]


def paragraphs_of(rows: Rows, body_size: float) -> list[Paragraph]:
    gaps = sorted((below[0].top - above[0].bottom) / below[0].size for above, below in pairwise(rows))
    widest_gap = min(max(gaps[len(gaps) // 4], 0), 1.4) + 0.4 if len(gaps) > 1 else 0.9
    margin = _margin(rows)
    paragraphs: list[Paragraph] = []
    for row in rows:
        line, last = row[0], paragraphs[-1].last if paragraphs else None
        fields = [[one] for one in row]
        if last is None or line.top - last.bottom > widest_gap * line.size or not is_set_alike(last, line):
            paragraphs.append(Paragraph([fields], margin, follows_break=last is None))
            continue
        paragraph = paragraphs[-1]
        is_under = len(row) == 1 and (len(paragraph.rows[-1]) == 1 or abs(line.left - last.left) < line.size)
        is_title = line.size > 1.25 * body_size and _is_title_wrapped(last, line)
        if is_under and (is_title or wraps(last, line, margin)):
            paragraph.add([fields], is_wrapped=True)
        elif len(paragraph.rows[-1][-1]) > 1 and is_under and 0.7 < (line.left - last.left) / line.size < 5:
            paragraphs.append(Paragraph([fields], margin))  # Its first line is indented.
        else:
            paragraph.add([fields], is_wrapped=False)
    return paragraphs


def _margin(rows: Rows) -> float:
    """A few lines may stand out of their column."""
    ends = sorted(row[-1].right for row in rows)
    shared = [end for end, further in zip(ends, ends[2:], strict=False) if further - end < rows[0][0].size / 2]
    return shared[-1] if shared and ends[-1] - shared[-1] < 6 * rows[0][0].size and len(shared) > 3 else ends[-1]


def is_set_alike(one: Line, other: Line) -> bool:
    """Sizes that OCR gives are rough."""
    return max(one.size, other.size) < (1.12 if one.words[0].font else 1.45) * min(one.size, other.size)


def _is_title_wrapped(line: Line, following: Line) -> bool:
    is_plain = not (_LABEL.match(following.text) or _FIGURE.search(following.text) or BULLET.match(following.text))
    return is_plain and bool(line.words[0].font) and line.is_bold == following.is_bold and len(line.text) > 10


def is_full(line: Line, following: Line, margin: float) -> bool:
    """Whether the next word would not have fitted."""
    box = following.words[0].box
    share = len(following.text.partition(" ")[0]) / len(following.words[0].text)
    return line.right + line.size + (box.right - box.left) * share > margin


def starts_anew(line: Line, following: Line) -> bool:
    text = following.text
    if BULLET.match(text) or text.startswith((TICKED, UNTICKED)) or line.text.endswith(":"):
        return True
    return bool(_LABEL.match(text)) and (text[0].isupper() or bool(_LABEL.match(line.text)))


def is_broken(line: Line) -> bool:
    """Whether it ends inside a word or a code. A price may end in a dash too, as in 45,-."""
    return bool(_BROKEN.search(line.text[-2:]))


def wraps(line: Line, following: Line, margin: float) -> bool:
    """Whether a line was only wrapped, so that the following one goes on with it."""
    word = following.text.partition(" ")[0]
    if is_broken(line) and word[:1].isalnum() and not word.endswith(":"):
        return not line.text[-2].isdigit() or is_full(line, following, margin)
    if starts_anew(line, following) or line.right - line.left < _NARROWEST_PROSE * line.size:
        return False
    if line.text.rpartition(" ")[2] in _open_words():
        return True
    is_filled = is_full(line, following, margin)
    if word.islower() and word.rstrip(".,;:)").replace("-", "").isalpha():
        return is_filled or (line.text[-1] not in ".!?" and len(line.text) >= 30 and not _LABEL.match(line.text))
    if not is_filled or line.is_bold != following.is_bold or _shape(line.text) == _shape(following.text) != "a a a ":
        return False
    # The longest line of any list is full, so it takes the small words of prose, or a justified edge, as well.
    small_words = sum(one.isalpha() and one.islower() for one in line.text.split())
    is_justified = abs(line.right - margin) < 0.1 * line.size > abs(following.right - margin)
    is_closed = line.text[-1] in ".!?" and len(line.text) < 60
    return (is_justified and len(line.words) > 2) or (
        small_words >= 3 and not is_closed and not _LABEL.match(line.text)
    )


def _shape(text: str) -> str:
    return re.sub(r"\d", "9", re.sub(r"[^\W\d]+", "a", text[:40]))[:6]


@cache
def _open_words() -> frozenset[str]:
    """Words that cannot end a sentence."""
    groups = map(words, ("prepositions", "articles", "conjunctions"))
    return frozenset().union(*groups).difference(("on", "plus", "am", "e", "y"))


class Habits:
    """How a document's paragraphs start and how long they are, which tells whether one goes on after a break."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self._opens: Counter[tuple[bool, str]] = Counter()
        for paragraph in paragraphs:
            self._opens[_opening(paragraph.first)] += not paragraph.follows_break
            self._opens.subtract(_opening(row[0][0]) for row in paragraph.rows[1:])
        self._lengths = Counter(len(paragraph.rows) for paragraph in paragraphs)

    def goes_on(self, before: Paragraph, after: Paragraph) -> bool:
        opens = self._opens[_opening(after.first)]
        if opens > 0 or (opens and _LABEL.match(after.first.text)):
            return opens < 0
        together, apart = len(before.rows) + len(after.rows), (len(before.rows), len(after.rows))
        if _opening(before.first) == _opening(after.first) and _LABEL.match(after.first.text):
            return False
        return self._lengths[together] >= min(self._lengths[length] for length in apart) or (
            len(self._lengths) <= 2 and self._lengths.total() == 2 and _opening(before.first) != _opening(after.first)
        )


def _opening(line: Line) -> tuple[bool, str]:
    label = _LABEL.match(line.text)
    return line.words[0].is_bold, label[0] if label else "9" if line.text[:1].isdigit() else ""
