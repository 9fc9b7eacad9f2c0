"""From the rows of a column to paragraphs, in which what was only wrapped is one line again."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from ontobase.layout.lines import Line
from ontobase.layout.model import TICKED, UNTICKED
from ontobase.layout.order import Rows
from ontobase.values.lines import LABEL, start_alike
from ontobase.values.words import open_words

BULLET = re.compile(r"(?:[-*•·–▪■●◦‣\uf000-\uf0ff]|\d{1,2}[.)]|\(?[a-z]\)|\[\d+\]) ")
_BROKEN = re.compile(r"\w[-‐\xad¬⸗]$")
_UNSPACED = re.compile("[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]{2}")
_LEADERS = re.compile(r"(?:\. ?){5}")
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
    ends_sections: bool = False
    is_kicker: bool = False
    """Whether it belongs to the heading under it."""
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


def paragraphs_of(rows: Rows, body_size: float, is_printout: bool = False) -> list[Paragraph]:
    gaps = sorted((below[0].top - above[0].bottom) / below[0].size for above, below in pairwise(rows))
    widest_gap = min(max(gaps[len(gaps) // 4], 0), 1.4) + 0.4 if len(gaps) > 1 else 0.9
    paragraphs: list[Paragraph] = []
    ends = [(row[-1].right, 0.1 * row[-1].size * row[-1].text[:1].islower()) for row in rows]
    widest, _ = max(ends)
    has_prose = any(
        below[0].text[0].islower() and is_full(above[-1], below[0], widest) for above, below in pairwise(rows)
    )
    if is_printout and not has_prose:
        # Its paragraphs of one line each look like one that is double-spaced, which no web page is.
        widest_gap = min(widest_gap, 0.9)
    for index, row in enumerate(map(_with_bullet_joined, rows)):
        line, last = row[0], paragraphs[-1].last if paragraphs else None
        margin = _justified_edge(ends[max(index - 4, 0) : index + 3]) or widest
        fields = [[one] for one in row]
        if last is None or line.top - last.bottom > widest_gap * line.size or not is_set_alike(last, line):
            paragraphs.append(Paragraph([fields], margin, follows_break=last is None))
            continue
        paragraph = paragraphs[-1]
        is_under = len(row) == 1 and (len(paragraph.rows[-1]) == 1 or abs(line.left - last.left) < line.size)
        is_bold_title = (
            len(paragraph.rows) == 1 and last.is_bold and len(last.text) > 45 and is_full(last, line, margin)
        )
        is_title = (line.size > 1.25 * body_size or is_bold_title) and _is_title_wrapped(last, line)
        is_prose = len(paragraph.rows[-1][-1]) > 1
        # The longest line of a column is always full. After a full stop, that alone shows nothing.
        may_wrap = has_prose or is_prose or last.text[-1] != "."
        is_indented = is_prose and is_under and 0.7 < (line.left - last.left) / line.size < 5
        if is_indented and last.text[-1] in ".!?”":
            paragraphs.append(Paragraph([fields], margin))
        elif is_under and (is_title or (may_wrap and wraps(last, line, margin, is_prose))):
            paragraph.add([fields], is_wrapped=True)
            paragraph.margin = margin
        else:
            paragraph.add([fields], is_wrapped=False)
    return paragraphs


def _with_bullet_joined(row: list[Line]) -> list[Line]:
    if len(row) == 2 and BULLET.fullmatch(f"{row[0].text} ") and row[1].left - row[0].right < 4 * row[1].size:
        return [Line([*row[0].words, *row[1].words], row[0].leaf)]
    return row


def _justified_edge(ends: list[tuple[float, float]]) -> float | None:
    """Where several lines of prose end exactly, and no other goes further. Each end comes with its leeway."""
    end, _ = max(ends)
    return end if sum([end - right < leeway for right, leeway in ends]) > 1 else None


def is_set_alike(one: Line, other: Line) -> bool:
    """Sizes that OCR gives are rough."""
    return max(one.size, other.size) < (1.12 if one.words[0].font else 1.45) * min(one.size, other.size)


def _is_title_wrapped(line: Line, following: Line) -> bool:
    is_open = len(line.text) > 10 or following.text[0].islower() or following.text.isupper()
    is_plain = not (LABEL.match(following.text) or _FIGURE.search(following.text) or BULLET.match(following.text))
    return is_plain and bool(line.words[0].font) and line.is_bold == following.is_bold and is_open


def is_full(line: Line, following: Line, margin: float) -> bool:
    """Whether the next word would not have fitted."""
    box = following.words[0].box
    share = len(following.text.partition(" ")[0]) / len(following.words[0].text)
    return line.right + line.size + box.width * share > margin


def starts_anew(line: Line, following: Line) -> bool:
    text = following.text
    if BULLET.match(text) or text.startswith((TICKED, UNTICKED)) or line.text.endswith(":"):
        return True
    return bool(LABEL.match(text)) and (text[0].isupper() or bool(LABEL.match(line.text)))


def is_broken(line: Line) -> bool:
    """Whether it ends inside a word or a code. A price may end in a dash too, as in 45,-."""
    return bool(_BROKEN.search(line.text[-2:]))


def is_unspaced(line: Line, following: Line) -> bool:
    """Chinese and Japanese have no spaces, so none stands for the end of a line."""
    return bool(_UNSPACED.fullmatch(line.text[-1] + following.text[0]))


def wraps(line: Line, following: Line, margin: float, is_prose: bool) -> bool:
    """Whether the following line goes on with a line. `is_prose` says that the one before wrapped to it."""
    word = following.text.partition(" ")[0]
    if line.text.count(".") > 4 and _LEADERS.search(line.text):
        return False
    if is_broken(line) and word[:1].isalnum() and not word.endswith(":"):
        return not line.text[-2].isdigit() or is_full(line, following, margin)
    if starts_anew(line, following) or line.right - line.left < _NARROWEST_PROSE * line.size:
        return False
    if is_unspaced(line, following):
        return line.right + 2 * line.size > margin and line.text[-1] != "。" and "：" not in following.text[:12]
    if line.text.rpartition(" ")[2] in open_words():
        return True
    is_filled = is_full(line, following, margin)
    if word.islower() and word.rstrip(".,;:)").replace("-", "").isalpha():
        return is_filled or (line.text[-1] not in ".!?" and len(line.text) >= 30 and not LABEL.match(line.text))
    if is_filled and line.is_bold == following.is_bold and is_prose and (line.text[-1] != "." or len(line.text) > 45):
        return True
    if not is_filled or line.is_bold != following.is_bold or start_alike(line.text, following.text):
        return False
    # The longest line of any list is full, so it takes the small words of prose, or a justified edge, as well.
    small_words = sum(one.isalpha() and one.islower() for one in line.text.split())
    is_justified = abs(line.right - margin) < 0.1 * line.size > abs(following.right - margin)
    is_closed = line.text[-1] in ".!?" and len(line.text) < 60
    return (is_justified and line.text.count(" ") > 1) or (
        small_words >= 3 and not is_closed and not LABEL.match(line.text)
    )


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
        if opens > 0 or (opens and LABEL.match(after.first.text)):
            return opens < 0
        together, apart = len(before.rows) + len(after.rows), (len(before.rows), len(after.rows))
        if _opening(before.first) == _opening(after.first) and LABEL.match(after.first.text):
            return False
        return self._lengths[together] >= min(self._lengths[length] for length in apart) or (
            len(self._lengths) <= 2 and self._lengths.total() == 2 and _opening(before.first) != _opening(after.first)
        )


def _opening(line: Line) -> tuple[bool, str]:
    label = LABEL.match(line.text)
    return line.words[0].is_bold, label[0] if label else "9" if line.text[:1].isdigit() else ""
