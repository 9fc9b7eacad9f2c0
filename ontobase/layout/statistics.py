"""What is usual on a page or in a document, against which a heading stands out."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ontobase.layout.model import Word


class Statistics(NamedTuple):
    body_size: float
    """Half of the letters are at most so large."""
    is_body_bold: bool
    letters: int


def statistics_of(words: Iterable[Word]) -> Statistics:
    sizes = defaultdict[float, int](int)
    bold = 0
    for word in words:
        sizes[word.size] += len(word.text)
        bold += word.is_bold and len(word.text)
    letters, smaller = sum(sizes.values()), 0
    for size in sorted(sizes):
        smaller += sizes[size]
        if 2 * smaller >= letters:
            return Statistics(max(size, 0.1), 3 * bold > 2 * letters, letters)
    return Statistics(1, False, 0)
