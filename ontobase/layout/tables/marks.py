"""Lines that are typed, not drawn: rows of dashes, the bars between cells, and the dots that lead to a figure."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontobase.layout.model import Box, Word

_MARKS = re.compile(r"(?=[-.…·_=─━═—+|│])(?:(?:\. ?){4,}|(?:[…·] ?){2,}|[-_=─━═—+]{5,}|^[|│]$)")
_LEADERS = ".…·"
_LEAST_DOTS = 4


class Sorted(NamedTuple):
    words: list[Word]
    """With what is left of those that had marks in them."""
    marked: list[Word]
    rules: list[Box]


def without_marks(words: list[Word], em: float) -> Sorted:
    found = Sorted([], [], [])
    dots: list[Word] = []
    for word in words:
        if dots and not (word.text in _LEADERS and 0 <= word.box.left - dots[-1].box.left < 1.5 * max(em, word.size)):
            (found.marked if len(dots) >= _LEAST_DOTS else found.words).extend(dots)
            dots = []
        if word.text in _LEADERS:
            dots.append(word)
        elif word.text.isalnum() or word.angle or not _MARKS.search(word.text):
            found.words.append(word)
        else:
            found.marked.append(word)
            found.words.extend(_remains(word))
            found.rules.extend(_as_rule(word))
    (found.marked if len(dots) >= _LEAST_DOTS else found.words).extend(dots)
    return found


def _remains(word: Word) -> Iterator[Word]:
    """Where its letters stand is not known, so they are taken to be of the usual width."""
    first, *others = (text.strip() for text in _MARKS.split(word.text))
    left, top, right, bottom = word.box
    step = min(0.5 * word.size, 0.8 * (right - left) / max(1, len(first) + len(others[-1])))
    if first:
        yield word._replace(text=first, box=Box(left, top, left + step * len(first), bottom))
    if rest := " ".join(filter(None, others)):
        yield word._replace(text=rest, box=Box(max(left, right - step * len(rest)), top, right, bottom))


def _as_rule(word: Word) -> Iterator[Box]:
    left, top, right, bottom = word.box
    if len(word.text) == 1:
        yield Box((left + right) / 2, top - 0.1 * word.size, (left + right) / 2, bottom + 0.1 * word.size)
    elif _MARKS.fullmatch(word.text) and word.text[0] not in _LEADERS:
        yield Box(left, (top + bottom) / 2, right, (top + bottom) / 2)
