"""Newspapers: from the words of pages to articles. Only the quick look is here, as most pages need no more."""

from collections import Counter
from itertools import pairwise

from ontobase.layout.running import Page

_FEWEST_WORDS = 120
_FEWEST_LINES = 3
_NARROWEST_COLUMN = 7
"""In font sizes."""


def has_columns(page: Page) -> bool:
    """Whether lines start in mid-sentence along three edges or more."""
    words, size = page.geometry.words, page.size
    if len(words) < _FEWEST_WORDS:
        return False
    starts = Counter(
        round(word.box.left / size)
        for before, word in pairwise(words)
        if not -size < word.box.left - before.box.right < 0.8 * size and word.text[0].islower()
    )
    count, last = 0, float("-inf")
    for edge in sorted(starts):
        if edge - last >= _NARROWEST_COLUMN and starts[edge] + starts[edge + 1] >= _FEWEST_LINES:
            count, last = count + 1, edge
    return count > 2
